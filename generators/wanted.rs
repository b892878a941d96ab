//! Draws boards until one is proved to be as the options ask.

use super::{Drawn, FIXED_BUDGET, Generator, Options, Setup};
use crate::base::error::{Result, bail};
use crate::base::rng::SeededRng;
use crate::lianliankan::{Gravity, Move};
use crate::{Puzzle, Verdict};

/// How long to look for a board with the wanted verdict, in nodes or their like.
const PATIENCE: u64 = 5_000_000;
/// The nodes that the first candidates get, where cards slide.
pub const FIRST_BUDGET: u64 = 50_000;
/// After so many lost deals, it is worth asking whether any deal can be cleared.
const TRIES_BEFORE_DOUBT: u64 = 100;

/// What became of one candidate.
pub(crate) struct Trial {
    /// Present if it is as the options ask. It has moves if that is a `yes`.
    pub solution: Option<Vec<Move>>,
    /// What it counts against [`PATIENCE`].
    effort: u64,
}

impl Generator {
    pub(super) fn first_wanted(
        &self,
        index: u64,
        rng: &mut SeededRng,
        all_tries: &mut u64,
    ) -> Result<Drawn> {
        let (wanted, mut spent, mut tries) = (self.options.verdict, 0, 0);
        while spent < PATIENCE && !self.stop().is_requested() {
            let puzzle =
                self.make(|| wanted.unwrap_or_else(|| self.verdict_in_turn(index)), rng)?;
            let Trial { solution, effort } = self.trial(&puzzle, tries)?;
            *all_tries += 1;
            if let Some(solution) = solution {
                return Ok(Drawn { puzzle, solution });
            }
            if tries == TRIES_BEFORE_DOUBT && wanted == Some(Verdict::Yes) {
                self.ensure_some_arrangement_clears(&puzzle)?;
            }
            // A shape has one size, so a hundred thousand deals tell all that millions would.
            let least = if matches!(self.setup, Setup::Shape(..)) { 50 } else { 1 };
            spent += self.family().effort.pow(2).clamp(least, 20_000) as u64 + effort;
            tries += 1;
        }
        self.stop().check()?;
        let wanted = wanted
            .map_or("an unambiguous verdict".to_owned(), |wanted| format!("the verdict {wanted}"));
        bail!(
            NotFound,
            "no board with {wanted} turned up in {tries} tries; change the options or the family"
        )
    }

    /// Tries to prove that a candidate is as the options ask, after so many `tries` of others.
    ///
    /// Where cards slide, another deal is cheaper than a long search, so the budget starts low.
    pub(crate) fn trial(&self, puzzle: &Puzzle, tries: u64) -> Result<Trial> {
        let Options { verdict: wanted, unambiguous, rules, .. } = self.options;
        if wanted.is_none() && !unambiguous {
            return Ok(Trial { solution: Some(Vec::new()), effort: 0 });
        }
        let slides = rules.gravity != Gravity::None;
        let most = if wanted.is_some() { self.options.budget } else { FIXED_BUDGET };
        let budget = most.min(if slides { FIRST_BUDGET << (tries / 32).min(16) } else { most });
        let found = puzzle.try_solve(budget, self.stop(), wanted == Some(Verdict::Yes))?;
        let verdict = found.verdict;
        let mut is_wanted = wanted.map_or(verdict != Verdict::Unknown, |wanted| wanted == verdict);
        if let (Puzzle::LianLianKan(board, _), true) = (puzzle, is_wanted && unambiguous) {
            let other = Puzzle::LianLianKan(board.clone(), rules.with_other_border());
            is_wanted = other.try_solve(budget, self.stop(), false)?.verdict == verdict;
        }
        let effort = found.nodes.min(if slides { FIRST_BUDGET / 2 } else { PATIENCE / 8 });
        Ok(Trial { solution: is_wanted.then_some(found.moves), effort })
    }
}
