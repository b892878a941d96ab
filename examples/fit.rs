//! Fits the playouts' policies on generated deals, and prints the rows of `FITTED` in
//! `src/lianliankan/sliding/policy.rs`. It starts from the rows that are there.
//!
//! ```text
//! cargo run --release --example fit -- TRIALS [STYLE]...
//! ```
//!
//! Each trial moves every number up or down at random, solves one hard deal with that policy and
//! with its opposite, and takes a small step towards the one that was quicker.

use boardsift::generators::{Generator, Options};
use boardsift::tuning::policy::{KNOBS, Knob, Policy, Style};
use boardsift::tuning::{Layout, SeededRng, nodes_to_win};
use boardsift::{Error, Game, Puzzle};

const SEED: u64 = 20_000_003;
/// A deal that is won within the first of these budgets teaches nothing; none gets more than the second.
const EASY: u64 = 3000;
const BUDGET: u64 = 40_000;
const TRIALS_PER_DEAL: u64 = 6;

/// Rows, columns and a movement.
type Course = (usize, usize, &'static str);

/// What each style is fitted on, in turn.
const COURSES: [(Style, &[Course]); 5] = [
    (Style::Short, &[(9, 16, "down"), (8, 18, "down")]),
    (Style::Long, &[(7, 16, "left"), (6, 14, "left"), (7, 16, "left"), (8, 16, "left")]),
    (Style::Gathering, &[(9, 16, "gather-x"), (8, 16, "gather-x")]),
    (Style::TwoWays, &[(12, 8, "up+left"), (12, 8, "down+gather-x"), (8, 12, "down+left")]),
    (Style::Other, &[(9, 16, "split-x"), (9, 16, "split-y"), (9, 16, "down/left")]),
];

/// How far a trial moves each cost, and the least that it moves each other number.
const REACH: [f64; KNOBS] = [
    60.0, 150.0, 80.0, 60.0, 80.0, 12.0, 10.0, 50.0, 50.0, 50.0, 16.0, 16.0, 16.0, 40.0, 40.0,
    60.0, 16.0, 16.0, 3.0, 3.0, 20.0, 1.0, 8.0, 60.0, 50.0, 15.0, 20.0, 2.0,
];

fn main() -> Result<(), Error> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let trials = arguments.first().and_then(|count| count.parse().ok()).unwrap_or(10_000);
    for (style, course) in COURSES {
        if arguments.len() < 2 || arguments.contains(&format!("{style:?}")) {
            println!("{:?}, // {style:?}", fit(style, course, trials)?.0);
        }
    }
    Ok(())
}

fn fit(style: Style, course: &[Course], trials: u64) -> Result<Policy, Error> {
    let generator = |&(rows, cols, movement): &Course| {
        let mut options = Options::preset("onet")?;
        (options.rows, options.cols) = (Some(rows.into()), Some(cols.into()));
        options.rules.gravity = movement.parse()?;
        Generator::new(Game::LianLianKan, &options, SEED + trials)
    };
    let generators = course.iter().map(generator).collect::<Result<Vec<_>, _>>()?;
    let (mut numbers, mut rng, mut done) =
        (style.policy().0.map(f64::from), SeededRng::new(SEED, 0), 0);
    for (index, generator) in (1..).zip(generators.iter().cycle()) {
        let Puzzle::LianLianKan(board, rules) = generator.board(index)? else { continue };
        let layout = Layout::new(&board, rules);
        let is_easy = || nodes_to_win(&layout, rounded(numbers), 0, EASY).is_some();
        if is_easy() || generator.board(index)?.verdict(3 * EASY) == boardsift::Verdict::No {
            continue;
        }
        for _ in 0..TRIALS_PER_DEAL {
            done += 1;
            let rate = 0.004 + 0.03 * (1.0 - done as f64 / trials as f64).max(0.0);
            if !try_once(&layout, &mut numbers, rate, &mut rng) {
                break;
            }
        }
        if done >= trials {
            break;
        }
    }
    Ok(rounded(numbers))
}

/// Returns whether either policy won the deal.
fn try_once(layout: &Layout, numbers: &mut [f64; KNOBS], rate: f64, rng: &mut SeededRng) -> bool {
    let is_cost = |knob: usize| knob <= Knob::Needed as usize;
    let chances = [Knob::Afresh, Knob::Late, Knob::Undo, Knob::Restart].map(|knob| knob as usize);
    let most = |knob: usize| if chances.contains(&knob) { 250.0 } else { 4000.0 };
    let change: [f64; KNOBS] = std::array::from_fn(|knob| {
        let reach = if is_cost(knob) { REACH[knob] } else { REACH[knob].max(0.35 * numbers[knob]) };
        rng.pick(&[reach, -reach])
    });
    let moved = |by: f64| -> [f64; KNOBS] {
        std::array::from_fn(|knob| {
            (numbers[knob] + by * change[knob])
                .clamp(if is_cost(knob) { f64::MIN } else { 0.0 }, most(knob))
        })
    };
    let nodes = [1.0, -1.0].map(|by| nodes_to_win(layout, rounded(moved(by)), rng.bits(), BUDGET));
    // The root weighs the slow wins, which take the time, without leaving all to their luck.
    let [with, against] = nodes.map(|nodes| (nodes.unwrap_or(2 * BUDGET) as f64 / 4000.0).sqrt());
    *numbers = moved(rate * (against - with));
    nodes != [None, None]
}

fn rounded(numbers: [f64; KNOBS]) -> Policy {
    Policy(numbers.map(|number| number.round() as i32))
}
