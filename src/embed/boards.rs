//! Questions about one board.

use crate::base::error::{Error, Result};
use crate::check::{Checked, Claim};
use crate::lianliankan::{self, Board, Outcome, Rules};
use crate::{Explanation, Game, Puzzle, Stop, Verdict};
use serde_json::Value;

/// Reads the `rules` and `board` columns of a row.
pub fn from_columns(game: Game, rules: &str, board: &str) -> Result<Puzzle> {
    Puzzle::from_columns(game, rules, board)
}

/// The `reason` column, for what a search within this budget found.
pub fn reason(board: &Board, rules: Rules, found: &Outcome, budget: u64) -> String {
    lianliankan::reason(board, rules, found.verdict, found.nodes, budget)
}

/// What [`Explanation::to_json`] writes, as a value.
pub fn explanation_details(explanation: &Explanation) -> &Value {
    explanation.details()
}

/// As [`check::verdict`](crate::check::verdict), for a verdict's name and until a stop is requested.
pub fn check_claim(
    puzzle: &Puzzle,
    [verdict, solution, proof]: [&str; 3],
    budget: u64,
    stop: &Stop,
) -> Result<Checked> {
    let verdict = Verdict::named(verdict)
        .ok_or_else(|| Error::options(format!("there is no verdict {verdict:?}")))?;
    Ok(Claim { verdict, solution, proof }.check(puzzle, budget, stop))
}
