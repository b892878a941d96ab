//! The legal moves of a position, and one that wins.

use super::lianliankan::{cell, describe_move};
use super::{to_json, to_text};
use crate::lianliankan::{self, Move, Play, Solver};
use crate::matrix::steps::MatrixPlay as Chase;
use crate::{Puzzle, Stop, Verdict, matrix};
use serde_json::{Value, json};

/// What `boardsift hint` says of one board.
pub struct Hint {
    verdict: &'static str,
    /// Why there is no winning move, if there is none.
    reason: String,
    /// Each in words and as JSON.
    moves: Vec<(String, Value)>,
    /// The place of a winning one among them.
    winning: Option<usize>,
}

impl Hint {
    /// Searches within `budget` nodes. In Matrix the moves are the runner's.
    pub fn new(puzzle: &Puzzle, budget: u64, stop: &Stop) -> Self {
        match puzzle {
            Puzzle::Matrix(board) => Self::for_runner(board),
            Puzzle::LianLianKan(board, rules) => {
                let mut solver = Solver::new(budget);
                solver.stop_on(stop.clone());
                let outcome = solver.solve(board, *rules);
                let links = Play::new(board.clone(), *rules).moves();
                let reason = match outcome.verdict {
                    Verdict::Yes if links.is_empty() => "the board is clear".to_owned(),
                    verdict => lianliankan::reason(board, *rules, verdict, outcome.nodes, budget),
                };
                let first = outcome.moves.first().map(|step| Move::new(step.from, step.to));
                Self {
                    verdict: outcome.verdict.name(),
                    reason,
                    moves: links
                        .iter()
                        .map(|link| describe_move(board, link.cards, &link.corners))
                        .collect(),
                    winning: links.iter().position(|link| Some(link.cards) == first),
                }
            }
        }
    }

    fn for_runner(board: &matrix::Board) -> Self {
        let (verdict, game) = (matrix::solve(board), Chase::new(*board));
        let (steps, hint) =
            (game.steps(), (verdict == Verdict::Escape).then(|| game.hint()).flatten());
        let describe = |&(from, to)| {
            let (from, to) = (cell(from), cell(to));
            let words = if from == to { "waits".to_owned() } else { format!("to {}", to_text(to)) };
            (format!("runner {words}"), json!({ "from": to_json(from), "to": to_json(to) }))
        };
        Self {
            verdict: verdict.name(),
            reason: if hint.is_some() { "" } else { "the runner cannot force an escape" }
                .to_owned(),
            moves: steps.iter().map(describe).collect(),
            winning: steps.iter().position(|&step| Some(step) == hint),
        }
    }

    /// What is no board gets an answer too, so that a program which asks never waits in vain.
    pub fn invalid(reason: &str) -> Self {
        Self { verdict: "invalid", reason: reason.to_owned(), moves: Vec::new(), winning: None }
    }

    /// One line.
    pub fn to_json(&self) -> String {
        let moves = Vec::from_iter(self.moves.iter().map(|(_, json)| json));
        let hint = self.winning.map(|place| moves[place]);
        let answer =
            json!({ "verdict": self.verdict, "reason": self.reason, "moves": moves, "hint": hint });
        format!("{answer}\n")
    }

    /// The verdict, and below it a line for each move.
    pub fn to_text(&self) -> String {
        let said = self.winning.map_or(self.reason.as_str(), |_| "the move with * wins");
        let mut text = format!("{}: {said}\n", self.verdict);
        for (place, (words, _)) in self.moves.iter().enumerate() {
            text += &format!("{} {words}\n", if Some(place) == self.winning { '*' } else { ' ' });
        }
        text
    }
}
