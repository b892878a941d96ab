//! Solves one board, and works out the extra columns that were asked for.

use crate::check::prove_until;
use crate::lianliankan::analysis::openings;
use crate::lianliankan::players::{Games, LUCK_GAMES, Series, lucky_games};
use crate::lianliankan::{self, Cause, Meter};
use crate::request::task::{Column, Task};
use crate::results::measures::Measures;
use crate::{Puzzle, Stop, Verdict, matrix};
use std::time::Instant;

/// A row with a longer proof could not be read back.
const LONGEST_PROOF: usize = 1_000_000;

/// What decides a board's `finished` share, beside the task.
#[derive(Clone, Copy)]
pub struct ShuffleAllowance {
    /// The shuffles that its level allows.
    pub max_shuffles: Option<u64>,
    /// In a retry, the share that the first run found. Its row does not say what its level allows.
    pub known_share: Option<f64>,
}

#[inline]
pub fn measure(puzzle: &Puzzle, allowance: ShuffleAllowance, task: &Task, stop: &Stop) -> Measures {
    let (budget, columns) = (task.budget, &task.columns);
    let has_clock = !cfg!(all(target_family = "wasm", target_os = "unknown"));
    let start = (has_clock && columns.contains(&Column::Micros)).then(Instant::now);
    let ((verdict, nodes), moves) = match puzzle {
        Puzzle::LianLianKan(board, rules) if columns.contains(&Column::Solution) => {
            let outcome =
                lianliankan::decide(board, *rules, Meter::until(budget, Some(stop)), true);
            ((outcome.verdict, outcome.nodes), outcome.moves)
        }
        _ => (puzzle.verdict_and_nodes(budget, Some(stop)), Vec::new()),
    };
    let micros = start.map(|start| start.elapsed().as_micros() as u64);
    let games = match puzzle {
        Puzzle::LianLianKan(board, rules) if task.has_games() => {
            let max_shuffles = allowance.max_shuffles.or(task.max_shuffles);
            let mut games = task.player.play(
                board,
                *rules,
                Series { count: task.games, seed: 0, max_shuffles },
                stop,
            );
            if let Some(share) = allowance.known_share {
                games.finished = (share.clamp(0.0, 1.0) * games.played as f64).round() as u64;
                games.unfinished = games.played - games.finished;
            }
            games
        }
        _ => Games::default(),
    };
    let hundredths = |sum: u64| (100 * sum + games.played / 2).checked_div(games.played);
    let number = |column: &Column| match (column, puzzle) {
        (Column::Nodes, _) => Some(nodes),
        (Column::Micros, _) => micros,
        (Column::Stuck, _) => hundredths(games.stuck),
        (Column::Shuffles, _) => hundredths(games.shuffles),
        (Column::Finished, _) => hundredths(games.finished),
        (Column::Turns, Puzzle::Matrix(board)) if verdict != Verdict::Trapped => {
            matrix::turns(board).map(u64::from)
        }
        (Column::Openings, Puzzle::LianLianKan(board, rules)) => {
            Some(openings(board, *rules).len() as u64)
        }
        (Column::Luck, Puzzle::LianLianKan(..)) if verdict == Verdict::No => Some(0),
        (Column::Luck, Puzzle::LianLianKan(board, rules)) => {
            Some(lucky_games(board, *rules, LUCK_GAMES, stop).into())
        }
        _ => None,
    };
    let text = |column: &Column| match (column, puzzle) {
        (Column::Proof, _) if verdict == Verdict::No => prove_until(puzzle, budget, stop)
            .filter(|proof| proof.len() <= LONGEST_PROOF)
            .unwrap_or_default(),
        (Column::Canonical, _) => puzzle.canonical(),
        (Column::Cause, Puzzle::LianLianKan(board, rules)) if verdict == Verdict::No => {
            Cause::of_lost(board, *rules).word().to_owned()
        }
        _ => String::new(),
    };
    let (numbers, texts) = match columns.is_empty() {
        true => Default::default(),
        false => columns.iter().map(|column| (number(column), text(column))).unzip(),
    };
    Measures { verdict, nodes, moves, games, numbers, texts, is_claimed: false }
}
