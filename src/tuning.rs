//! What the benchmarks, the fitting programs and the fuzz targets need. None of it is promised.

use crate::lianliankan::{self, Board, Rules};
use crate::matrix::reference::{Position, Values};
use crate::{Puzzle, Verdict};
#[cfg(feature = "batch")]
use {
    crate::engine::batch::ordered,
    crate::input::{Content, Context, Form, Reader, Syntax},
    std::sync::atomic::Ordering,
};

pub use crate::base::rng::SeededRng;
pub use crate::lianliankan::search::Search;
pub use crate::lianliankan::sliding::skyline::{Style as SkylineStyle, training::Trainer};
pub use crate::lianliankan::sliding::{layout::Layout, nodes_to_win, policy};

/// The verdict of the game's plain reference solver.
pub fn reference_verdict(puzzle: &Puzzle) -> Verdict {
    match puzzle {
        Puzzle::Matrix(board) => Values::new(board).outcome(Position::start(board)).0,
        Puzzle::LianLianKan(board, rules)
            if lianliankan::reference::is_clearable(board, *rules) =>
        {
            Verdict::Yes
        }
        Puzzle::LianLianKan(..) => Verdict::No,
    }
}

/// The boards in a file's bytes, with `None` for each invalid one. If it `is_json`, it is read as from a pipe.
#[cfg(feature = "batch")]
pub fn read(bytes: Vec<u8>, is_json: bool) -> impl Iterator<Item = Option<Puzzle>> {
    let mut context = Context::default();
    context.reading.format = is_json.then_some(Form::Json);
    let mut reader = Reader::of_bytes(bytes, Syntax::Text, &context);
    let next = move || if is_json { reader.next_promptly() } else { reader.next() };
    std::iter::from_fn(next).map(|entry| match entry.content {
        Content::Board(puzzle) => Some(puzzle),
        _ => None,
    })
}

/// The seconds that this process's batches have spent reading and splitting, and writing.
#[cfg(feature = "batch")]
pub fn serial_seconds() -> [f64; 2] {
    [&ordered::PULLING, &ordered::PASSING_ON]
        .map(|nanos| nanos.load(Ordering::Relaxed) as f64 / 1e9)
}

/// A whole input file for the judge. The boards must be of one game, and there must be some.
#[cfg(feature = "batch")]
pub fn judge_input(puzzles: &[Puzzle]) -> Vec<u8> {
    puzzles[0].game().judge_input(puzzles)
}

/// What a search within the budget finds, with one of its parts left out.
pub fn solve_without(
    board: &Board,
    rules: Rules,
    budget: u64,
    left_out: Option<Search>,
) -> lianliankan::Outcome {
    lianliankan::decide(board, rules, lianliankan::Meter::new(budget).without(left_out), false)
}
