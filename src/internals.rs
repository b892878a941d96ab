//! What the benchmarks and the fuzz target need. None of it is part of the public interface.

use crate::corpus::{self, Reading};
use crate::lianliankan::{self, Rules};
use crate::matrix::reference::{Position, Values};
use crate::{Puzzle, Verdict, ordered};
use std::sync::atomic::Ordering;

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

/// The boards in a file's bytes, with `None` for each invalid one.
pub fn read(bytes: Vec<u8>, is_json: bool) -> impl Iterator<Item = Option<Puzzle>> {
    let reading = Reading { format: is_json.then_some(corpus::Form::Json), ..Reading::default() };
    corpus::read_bytes(bytes, reading, Rules::default()).map(|entry| entry.content.ok())
}

/// The seconds that this process's batches have spent reading and splitting, and writing.
pub fn serial_seconds() -> [f64; 2] {
    [&ordered::PULLING, &ordered::PASSING_ON]
        .map(|nanos| nanos.load(Ordering::Relaxed) as f64 / 1e9)
}

/// A whole input file for the judge. The boards must be of one game, and there must be some.
pub fn judge_input(puzzles: &[Puzzle]) -> Vec<u8> {
    puzzles[0].game().judge_input(puzzles)
}
