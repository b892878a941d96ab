//! A solver that a game keeps beside it.

use super::{Board, Meter, Move, Outcome, Play, Rules, decide};
use crate::{Stop, Verdict};

/// Solves boards and gives hints, within a budget and until it is stopped.
///
/// ```
/// use boardsift::lianliankan::{DEFAULT_BUDGET, Play, Rules, Solver};
///
/// let mut play = Play::new("ABB/A**".parse()?, Rules::default());
/// let mut solver = Solver::new(DEFAULT_BUDGET);
/// while let Ok(hint) = solver.hint(&play) {
///     play.play(hint)?;
/// }
/// assert_eq!(play.board().cards(), 0);
/// # Ok::<(), boardsift::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Solver {
    budget: u64,
    stop: Stop,
    /// The positions of the last solution behind a hint, each with its move.
    line: Vec<(Play, Move)>,
}

impl Solver {
    /// A solver that spends at most `budget` nodes on each call; `u64::MAX` is no limit.
    pub fn new(budget: u64) -> Self {
        Self { budget, stop: Stop::new(), line: Vec::new() }
    }

    /// Makes searches end with [`Verdict::Unknown`] once `stop` is requested. To go on after
    /// that, give it a new one.
    pub fn stop_on(&mut self, stop: Stop) {
        self.stop = stop;
    }

    /// As [`solve`](super::solve).
    pub fn solve(&mut self, board: &Board, rules: Rules) -> Outcome {
        decide(board, rules, Meter::until(self.budget, Some(&self.stop)), true)
    }

    /// A move after which the board can still be cleared. If there is none to give, the verdict
    /// says why: `Yes` for a board that is clear already, `No`, or `Unknown`.
    ///
    /// A player who follows the hints costs one search, and so never meets `Unknown` half way.
    pub fn hint(&mut self, play: &Play) -> Result<Move, Verdict> {
        if let Some(&(_, known)) = self.line.iter().find(|(position, _)| position == play) {
            return Ok(known);
        }
        let outcome = self.solve(play.board(), play.rules());
        let first = outcome.moves.first().copied().ok_or(outcome.verdict)?;
        let mut position = play.clone();
        self.line.clear();
        for step in outcome.moves {
            self.line.push((position.clone(), step));
            position.play(step).expect("a solution's moves are legal");
        }
        Ok(first)
    }
}
