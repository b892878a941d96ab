//! Deals that are made clearable by swapping cards.

use super::wanted::FIRST_BUDGET;
use super::{Drawn, Generator, Setup};
use crate::base::error::{Result, bail};
use crate::base::rng::SeededRng;
use crate::lianliankan::Board;
use crate::lianliankan::mend::{Mended, Mender, Unmended};
use crate::{Puzzle, Verdict};

/// The games that are played on a fresh deal, and on one that somebody has made and wants changed little.
const GAMES: usize = 4;
const GAMES_ON_FIXED_DEAL: usize = 256;
/// Where each deal leaves other cells spare, so many are tried.
const MOST_DEALS: usize = 200;
/// What dealing a board and setting up its search counts as, in nodes.
const NODES_OF_A_DEAL: u64 = 50;

impl Generator {
    /// The deal that `rng` gives, mended. If the options ask for a `yes` too, deals are first tried as they are.
    pub(super) fn mended(&self, rng: &mut SeededRng) -> Result<Drawn> {
        let mut nodes_left = self.options.verdict.map_or(0, |_| self.options.budget);
        let mut puzzle = self.make(|| Verdict::Yes, rng)?;
        while nodes_left > 0 && !self.stop().is_requested() {
            let found = puzzle.try_solve(nodes_left.min(FIRST_BUDGET), self.stop(), true)?;
            if found.verdict == Verdict::Yes {
                return Ok(Drawn { puzzle, solution: found.moves });
            }
            nodes_left = nodes_left.saturating_sub(found.nodes + NODES_OF_A_DEAL);
            puzzle = self.make(|| Verdict::Yes, rng)?;
        }
        for _ in 0..MOST_DEALS {
            match self.mend(&puzzle, GAMES, rng)? {
                Some(drawn) => return Ok(drawn),
                None if self.has_fixed_cells(&puzzle) => break,
                None => puzzle = self.make(|| Verdict::Yes, rng)?,
            }
        }
        bail!(
            NotFound,
            "no deal that can be cleared turned up; raise `budget`, or change the level"
        )
    }

    /// A fixed deal as it is, if that is proved clearable, and otherwise mended.
    pub(crate) fn mended_if_needed(&self, puzzle: Puzzle) -> Result<Drawn> {
        let found = puzzle.try_solve(self.options.budget, self.stop(), true)?;
        if found.verdict == Verdict::Yes {
            return Ok(Drawn { puzzle, solution: found.moves });
        }
        match self.mend(&puzzle, GAMES_ON_FIXED_DEAL, &mut SeededRng::new(self.seed, 0))? {
            Some(drawn) => Ok(drawn),
            None => bail!(NotFound, "no swaps that let it be cleared turned up; raise `budget`"),
        }
    }

    /// A candidate for some difficulty, mended.
    pub(super) fn mended_candidate(
        &self,
        puzzle: &Puzzle,
        rng: &mut SeededRng,
    ) -> Result<Option<Drawn>> {
        self.mend(puzzle, GAMES, rng)
    }

    /// Fails if it is proved that no deal of this generator can be cleared. `puzzle` is one of them.
    pub(super) fn ensure_some_arrangement_clears(&self, puzzle: &Puzzle) -> Result<()> {
        let Puzzle::LianLianKan(board, _) = puzzle else { return Ok(()) };
        let mender = Mender { budget: self.options.budget.min(FIRST_BUDGET), ..self.mender(0) };
        match mender.order_of_cells(board) {
            Err(Unmended::Hopeless(error)) if self.has_fixed_cells(puzzle) => Err(error),
            _ => Ok(()),
        }
    }

    /// It fails if it proves that no deal of this generator can be cleared.
    fn mend(&self, puzzle: &Puzzle, games: usize, rng: &mut SeededRng) -> Result<Option<Drawn>> {
        let Puzzle::LianLianKan(board, rules) = puzzle else { return Ok(None) };
        let mended = self.mender(games).mend(board, rng);
        self.stop().check()?;
        match mended {
            Ok(Mended { board, solution }) => {
                Ok(Some(Drawn { puzzle: Puzzle::LianLianKan(board, *rules), solution }))
            }
            Err(Unmended::Hopeless(error)) if self.has_fixed_cells(puzzle) => Err(error),
            Err(_) => Ok(None),
        }
    }

    fn mender(&self, games: usize) -> Mender<'_> {
        let keeps_frozen = matches!(&self.setup, Setup::Shape(shape, _) if shape.keeps_frozen());
        let (rules, budget) = (self.options.rules, self.options.budget);
        Mender { rules, games, keeps_frozen, budget, stop: self.stop() }
    }

    /// Whether all its deals fill the very cells that this one does.
    fn has_fixed_cells(&self, puzzle: &Puzzle) -> bool {
        let is_full = |outline: Board| Some(outline.cards()) == puzzle.facts().cards;
        self.options.cards.is_none() && self.outline().is_some_and(is_full)
    }
}
