//! Questions about one board.

use crate::base::error::{Error, Result};
use crate::check::{self, Checked, Claim};
use crate::lianliankan::{self, Board, Move, Outcome, Rules};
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

/// As in the `solution` column.
pub fn spell_solution(moves: &[Move]) -> String {
    Move::spell_line(moves)
}

/// What stands for a search, where moves that clear the board are known already.
pub fn outcome_of(solution: Vec<Move>) -> Outcome {
    Outcome { verdict: Verdict::Yes, moves: solution, nodes: 0 }
}

/// The moves of a `solution` column if they clear the board, and otherwise none.
pub fn replayed(puzzle: &Puzzle, solution: &str) -> Vec<Move> {
    let Puzzle::LianLianKan(board, rules) = puzzle else { return Vec::new() };
    let clears = |moves: &Vec<Move>| !moves.is_empty() && check::clears(board, *rules, moves);
    Move::parse_line(solution).ok().filter(clears).unwrap_or_default()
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
