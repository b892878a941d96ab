//! Regenerates `results/searches.csv`: what each search of Lian Lian Kan is worth, found by leaving
//! it out on the boards that it is for.

use boardsift::generators::{Generator, Options};
use boardsift::lianliankan::{Board, DEFAULT_BUDGET, Rules};
use boardsift::tuning::{Search, solve_without};
use boardsift::{Game, Puzzle, Verdict};
use std::error::Error;
use std::fmt::Write;
use std::time::Instant;

struct Corpus {
    name: &'static str,
    /// As `NAME=VALUE`, for the generator and the rules.
    options: &'static str,
    boards: u64,
    budget: u64,
    searches: &'static [Search],
}

/// 9x16, with four stones in the middle.
const AROUND_STONES: &str = "kinds=35 copies=4 outside=true gravity=down mask=\
    ................/................/................/.......##......./.......##......./\
    ................/................/................/................";

const CORPORA: [Corpus; 6] = {
    use Search::*;
    [
        Corpus {
            name: "full",
            options: "rows=10 cols=10 cards=100 kinds=4",
            boards: 200_000,
            budget: DEFAULT_BUDGET,
            searches: &[PackedGreedy],
        },
        Corpus {
            name: "knot",
            options: "family=knot rows=10 cols=10",
            boards: 3000,
            budget: DEFAULT_BUDGET,
            searches: &[PackedPositions],
        },
        Corpus {
            name: "shisen-8x18",
            options: "rows=8 cols=18 kinds=36 copies=4 outside=true",
            boards: 2000,
            budget: DEFAULT_BUDGET,
            searches: &[BitSlicedPlayouts, Pairing],
        },
        Corpus {
            name: "kshisen",
            options: "rows=8 cols=18 kinds=36 copies=4 outside=true gravity=down",
            boards: 1000,
            budget: 200_000,
            searches: &[Playouts, Stacks, Skyline, Beam, SkylineSweep],
        },
        Corpus {
            name: "onet-3",
            options: "rows=9 cols=16 kinds=36 copies=4 outside=true gravity=down",
            boards: 400,
            budget: 200_000,
            searches: &[Playouts, Stacks, Skyline, Beam, SkylineSweep],
        },
        Corpus {
            name: "stones",
            options: AROUND_STONES,
            boards: 150,
            budget: DEFAULT_BUDGET,
            searches: &[DepthFirst, GridSweep],
        },
    ]
};

fn deals(corpus: &Corpus) -> Result<Vec<(Board, Rules)>, Box<dyn Error>> {
    let mut options = Options::default();
    for (name, text) in corpus.options.split(' ').filter_map(|word| word.split_once('=')) {
        assert!(options.set(name, text)? || options.rules.set(name, text)?, "{name}");
    }
    let generator = Generator::new(Game::LianLianKan, &options, 1)?;
    let deal = |index| match generator.board(index)? {
        Puzzle::LianLianKan(board, rules) => Ok((board, rules)),
        _ => Err("expected Lian Lian Kan".into()),
    };
    (1..=corpus.boards).map(deal).collect()
}

/// The microseconds a board, as the better of two runs, and the boards that were left undecided.
fn measure(deals: &[(Board, Rules)], budget: u64, left_out: Option<Search>) -> (f64, usize) {
    let [first, second] = [(); 2].map(|()| {
        let start = Instant::now();
        let verdicts =
            deals.iter().map(|(board, rules)| solve_without(board, *rules, budget, left_out));
        let unknown = verdicts.filter(|&verdict| verdict == Verdict::Unknown).count();
        (start.elapsed().as_secs_f64() * 1e6 / deals.len() as f64, unknown)
    });
    (first.0.min(second.0), first.1)
}

fn main() -> Result<(), Box<dyn Error>> {
    let mut table = "corpus,boards,budget,left_out,micros,slowdown,unknown\n".to_owned();
    for corpus in &CORPORA {
        let (deals, mut with_all) = (deals(corpus)?, None);
        for left_out in [None].into_iter().chain(corpus.searches.iter().copied().map(Some)) {
            let (micros, unknown) = measure(&deals, corpus.budget, left_out);
            let slowdown = micros / *with_all.get_or_insert(micros);
            let (name, search) = (corpus.name, left_out.map_or("", <&str>::from));
            let row = format!(
                "{name},{},{},{search},{micros:.2},{slowdown:.2},{unknown}",
                deals.len(),
                corpus.budget
            );
            println!("{row}");
            writeln!(table, "{row}")?;
        }
    }
    Ok(std::fs::write(concat!(env!("CARGO_MANIFEST_DIR"), "/results/searches.csv"), table)?)
}
