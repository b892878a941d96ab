//! What the benchmarks, the fitting programs, the fuzz targets and the bindings need. None of it is promised.

use crate::lianliankan::{self, Board, Outcome, Rules};
use crate::matrix::reference::{Position, Values};
use crate::{Puzzle, Verdict};
#[cfg(feature = "batch")]
use {
    crate::ordered,
    crate::reading::{Content, Context, Form, Reader, Syntax},
    std::sync::atomic::Ordering,
};

#[cfg(feature = "batch")]
pub use crate::corpus::looks_like_file_name;
pub use crate::dice::Dice;
pub use crate::lianliankan::sliding::skyline::{Style as SkylineStyle, training::Trainer};
pub use crate::lianliankan::sliding::{layout::Layout, nodes_to_win, policy};
pub use crate::matrix::steps::Game as MatrixGame;
#[cfg(feature = "filters")]
pub use crate::reading::levels::key_paths;
#[cfg(feature = "pipeline")]
pub use crate::{
    pipeline::by_level::{LevelSurvey, ListedLevel},
    pipeline::in_own_ids::{Notation, read_lines},
    reading::decoded,
};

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

/// Reads the `rules` and `board` columns of a row.
pub fn from_columns(game: crate::Game, rules: &str, board: &str) -> Result<Puzzle, crate::Error> {
    Puzzle::from_columns(game, rules, board)
}

/// The `reason` column, for what a search within this budget found.
pub fn reason(board: &Board, rules: Rules, found: &Outcome, budget: u64) -> String {
    lianliankan::reason(board, rules, found.verdict, found.nodes, budget)
}

/// As [`check::verdict`](crate::check::verdict), for a verdict's name and until a stop is requested.
pub fn check_claim(
    puzzle: &Puzzle,
    [verdict, solution, proof]: [&str; 3],
    budget: u64,
    stop: &crate::Stop,
) -> Result<crate::check::Checked, crate::Error> {
    let verdict = Verdict::named(verdict)
        .ok_or_else(|| crate::Error::options(format!("there is no verdict {verdict:?}")))?;
    Ok(crate::check::Claim { verdict, solution, proof }.check(puzzle, budget, stop))
}

/// The names of a command's options.
#[cfg(feature = "pipeline")]
pub fn option_names(command: crate::pipeline::Command) -> Vec<&'static str> {
    command.options().into_iter().map(|flag| flag.name).collect()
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

pub use crate::lianliankan::search::Search;

/// The verdict within a budget, with one search left out.
pub fn solve_without(board: &Board, rules: Rules, budget: u64, left_out: Option<Search>) -> Verdict {
    lianliankan::decide(board, rules, lianliankan::Meter::new(budget).without(left_out), false).verdict
}
