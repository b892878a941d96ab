//! Solves one board, and works out the extra columns that were asked for.

use crate::lianliankan::analysis::{PLAYOUTS, lucky_games, openings};
use crate::lianliankan::{self, Move};
use crate::{Puzzle, Verdict, matrix};
use serde::{Deserialize, Serialize};
use std::time::Instant;

/// A column that costs time, and so is written only on request.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, clap::ValueEnum)]
#[serde(rename_all = "lowercase")]
pub enum Column {
    /// Matrix: the runner's moves under best play
    Turns,
    /// Lian Lian Kan: moves that clear the board
    Solution,
    /// Lian Lian Kan: the number of legal first moves
    Openings,
    /// Lian Lian Kan: the share of 100 seeded random games that clear the board
    Luck,
    /// The solver's work, the same on every machine
    Nodes,
    /// The solver's time in microseconds
    Micros,
}

impl Column {
    pub fn name(self) -> &'static str {
        match self {
            Self::Turns => "turns",
            Self::Solution => "solution",
            Self::Openings => "openings",
            Self::Luck => "luck",
            Self::Nodes => "nodes",
            Self::Micros => "micros",
        }
    }

    /// How many times as long a board takes with these columns as without, roughly.
    pub fn effort(columns: &[Self]) -> usize {
        if columns.contains(&Self::Luck) { 128 } else { 1 }
    }

    /// One of its numbers as the files write it. Luck is counted in games and shown as a share.
    pub fn show(self, number: u64) -> String {
        match self {
            Self::Luck => format!("{:.2}", number as f64 / f64::from(PLAYOUTS)),
            _ => number.to_string(),
        }
    }
}

/// All that is known about one solved board.
pub struct Measures {
    pub verdict: Verdict,
    pub nodes: u64,
    pub moves: Vec<Move>,
    /// The number in each column that was asked for, where it has one.
    pub numbers: Vec<Option<u64>>,
}

#[inline]
pub fn measure(puzzle: &Puzzle, budget: u64, columns: &[Column]) -> Measures {
    let start = columns.contains(&Column::Micros).then(Instant::now);
    let ((verdict, nodes), moves) = match puzzle {
        Puzzle::LianLianKan(board, rules) if columns.contains(&Column::Solution) => {
            let outcome = lianliankan::solve(board, *rules, budget);
            ((outcome.verdict, outcome.nodes), outcome.moves)
        }
        _ => (puzzle.verdict_and_nodes(budget), Vec::new()),
    };
    let micros = start.map(|start| start.elapsed().as_micros() as u64);
    let number = |column: &Column| match (column, puzzle) {
        (Column::Nodes, _) => Some(nodes),
        (Column::Micros, _) => micros,
        (Column::Turns, Puzzle::Matrix(board)) if verdict != Verdict::Trapped => {
            matrix::turns(board).map(u64::from)
        }
        (Column::Openings, Puzzle::LianLianKan(board, rules)) => {
            Some(openings(board, *rules).len() as u64)
        }
        (Column::Luck, Puzzle::LianLianKan(..)) if verdict == Verdict::No => Some(0),
        (Column::Luck, Puzzle::LianLianKan(board, rules)) => {
            Some(lucky_games(board, *rules, PLAYOUTS).into())
        }
        _ => None,
    };
    let numbers =
        if columns.is_empty() { Vec::new() } else { columns.iter().map(number).collect() };
    Measures { verdict, nodes, moves, numbers }
}
