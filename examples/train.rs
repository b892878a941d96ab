//! Trains the weights of the beam search from nothing, on generated deals, and writes them over
//! those in the source. It trains the styles that are named, or else all of them.
//!
//! ```text
//! cargo run --release --example train -- [Low] [Tall] [Stairs] [Hill] [Walled]
//! ```

use boardsift::generators::{Generator, Options};
use boardsift::tuning::{Layout, SkylineStyle as Style, Trainer};
use boardsift::{Error, Game, Puzzle};
use rayon::prelude::*;
use std::io::{Seek, SeekFrom, Write};

/// It holds the weights of each style in turn.
const WEIGHTS: &str = "src/lianliankan/sliding/skyline/weights.bin";

/// No test, table or benchmark uses this seed.
const SEED: u64 = 20_000_003;

/// Rows, columns and a movement. Each kind has four cards.
type Course = (usize, usize, &'static str);

/// What each style is trained on.
const COURSES: [(Style, &[Course]); 5] = [
    (Style::Low, &[(9, 16, "down"), (8, 18, "down")]),
    (Style::Tall, &[(9, 16, "left"), (8, 16, "left"), (7, 16, "left"), (6, 14, "left")]),
    (Style::Stairs, &[(12, 8, "up+left"), (8, 12, "up+left"), (10, 10, "down+right")]),
    (Style::Hill, &[(12, 8, "down+gather-x"), (8, 12, "down+gather-x"), (10, 10, "down+gather-x")]),
    (Style::Walled, &[(8, 10, "down"), (10, 8, "down"), (6, 8, "down+left")]),
];

/// So many rounds, each of so many deals, with a beam of this width. Wider beams win harder deals.
const SCHEDULE: [(usize, u64, usize); 3] = [(4, 300, 24), (8, 400, 64), (8, 400, 200)];
const RATE: f32 = 0.05;

fn main() -> Result<(), Box<dyn std::error::Error + Send + Sync>> {
    let names: Vec<String> = std::env::args().skip(1).collect();
    let course_of = |name: &String| {
        let found = COURSES.into_iter().find(|(style, _)| format!("{style:?}") == *name);
        found.ok_or(format!("no style is called {name}"))
    };
    let named = names.iter().map(course_of).collect::<Result<Vec<_>, _>>()?;
    let chosen = if named.is_empty() { &COURSES[..] } else { &named };
    chosen.par_iter().with_max_len(1).try_for_each(|&(style, courses)| {
        let mut file = std::fs::File::options().write(true).open(WEIGHTS)?;
        let weights = train(style, courses)?;
        file.seek(SeekFrom::Start((style as usize * weights.len()) as u64))?;
        Ok(file.write_all(&weights)?)
    })
}

fn train(style: Style, courses: &[Course]) -> Result<Vec<u8>, Error> {
    let generator = |&(rows, cols, movement): &Course| {
        let mut options = Options::preset("onet")?;
        (options.rows, options.cols) = (Some(rows.into()), Some(cols.into()));
        options.kinds = Some((rows * cols / 4).into());
        (options.rules.outside, options.rules.gravity) =
            (style != Style::Walled, movement.parse()?);
        Generator::new(Game::LianLianKan, &options, SEED)
    };
    let generators = courses.iter().map(generator).collect::<Result<Vec<_>, _>>()?;
    let mut deals = (1..).zip(generators.iter().cycle()).map(|(index, generator)| {
        let Puzzle::LianLianKan(board, rules) = generator.board(index)? else { unreachable!() };
        Ok(Layout::new(&board, rules))
    });
    let mut trainer = Trainer::default();
    for (rounds, count, width) in SCHEDULE {
        for _ in 0..rounds {
            let deals = deals.by_ref().take(count as usize).collect::<Result<Vec<_>, Error>>()?;
            let round = trainer.train(style, &deals, width, RATE);
            println!(
                "{style:?}, width {width}: won {:.1}%, loss {:.3}",
                100.0 * round.won,
                round.loss
            );
        }
    }
    Ok(trainer.to_bytes())
}
