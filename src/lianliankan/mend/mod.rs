//! Makes a deal clearable by swapping cards, with no search.
//!
//! It plays a game, and wherever that is stuck it swaps two cards so that two linked cells match.
//! Sound: links, sliding and thawing do not depend on kinds, and a swap touches no card that has left.
//! So the moves so far still hold on the deal in which those two were dealt the other way round.

mod game;
#[cfg(test)]
mod tests;

use super::board::{KINDS, is_card};
use super::sliding::layout::Layout;
use super::{Board, Cause, Meter, Move, Rules, decide};
use crate::base::error::{Error, ErrorKind, Result};
use crate::base::rng::SeededRng;
use crate::base::simd::Simd;
use crate::{Stop, Verdict};
use game::Game;

/// With ice or stones a game can end where no two cells link. After so many such games in a row, a
/// search finds an order in which the cells can be emptied.
const MOST_DEAD_ENDS: usize = 32;

/// A deal, and the moves that clear it.
pub struct Mended {
    pub board: Board,
    pub solution: Vec<Move>,
}

/// How to mend.
#[derive(Clone, Copy)]
pub struct Mender<'a> {
    pub rules: Rules,
    /// The games to play, of which the one with the fewest swaps is kept.
    pub games: usize,
    /// Whether frozen cards stay as they are, as in a shuffle.
    pub keeps_frozen: bool,
    /// The nodes for the search that follows many dead ends.
    pub budget: u64,
    pub stop: &'a Stop,
}

/// Why a deal was not mended.
pub enum Unmended {
    /// It is proved that no arrangement of its cards over its cells can be cleared.
    Hopeless(Error),
    /// It has not been, and the budget is spent.
    GivenUp,
}

impl Mender<'_> {
    pub fn mend(self, board: &Board, rng: &mut SeededRng) -> Result<Mended, Unmended> {
        ensure_even_counts(board, self.rules).map_err(Unmended::Hopeless)?;
        let layout = Layout::new(board, self.rules);
        let mut game = Game::new(&layout, self.keeps_frozen);
        let (mut best, mut fewest_swaps) = (None, usize::MAX);
        for played in (0..self.games + MOST_DEAD_ENDS).take_while(|_| !self.stop.is_requested()) {
            if Simd::chosen().run(
                #[inline(always)]
                || game.play(fewest_swaps, rng),
            ) {
                (best, fewest_swaps) = (Some(game.mended(board)), game.swaps);
            }
            if fewest_swaps == 0 || best.is_some() && played + 1 >= self.games {
                break;
            }
        }
        if let Some(best) = best {
            return Ok(best);
        }
        let order = self.order_of_cells(board)?;
        let follows = (0..MOST_DEAD_ENDS).any(|_| game.follow(&order, rng));
        follows.then(|| game.mended(board)).ok_or(Unmended::GivenUp)
    }

    /// Moves that would clear the board if all its cards were alike. Whatever clears some arrangement
    /// of its cards is such an order, so where there is none, no arrangement can be cleared.
    pub fn order_of_cells(self, board: &Board) -> Result<Vec<Move>, Unmended> {
        let alike = board.cells().iter().map(|&cell| if is_card(cell) { KINDS[0] } else { cell });
        let meter = Meter::until(self.budget, Some(self.stop));
        let outcome = decide(&board.with_cells(alike.collect()), self.rules, meter, true);
        match outcome.verdict {
            Verdict::Yes => Ok(outcome.moves),
            Verdict::No => Err(Unmended::Hopeless(hopeless(
                "its cells could not be emptied even if all were alike",
            ))),
            _ => Err(Unmended::GivenUp),
        }
    }
}

/// Fails if some kind cannot pair off, however the cards are arranged.
pub fn ensure_even_counts(board: &Board, rules: Rules) -> Result<()> {
    let cause = |_| Err(hopeless(&Cause::of_lost(board, rules).describe(board)));
    board.odd_kind().map_or(Ok(()), cause)
}

fn hopeless(cause: &str) -> Error {
    let words = format!("no arrangement of the cards can be cleared, since {cause}");
    Error::new(ErrorKind::NotFound, words)
}
