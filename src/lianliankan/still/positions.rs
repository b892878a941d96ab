//! Depth-first search over positions. It is complete, and shares no learning with the pairing
//! search, so the tests hold that one to it on boards too large for the reference.

use super::Solution;
use super::deal::{CardPair, Cards, Deal};
use super::monotone::StaticPosition;
use crate::base::memory::MEGABYTE;
use crate::base::rng::SeededRng;
use crate::lianliankan::memo::Memo;
use crate::lianliankan::meter::{Meter, SearchAborted};

/// Each run starts again in a new random order, but what was proved lost stays proved.
pub struct PositionSearch<'a> {
    deal: &'a Deal,
    lost: Memo,
    rng: SeededRng,
    /// The moves from the start to the position in hand.
    line: Vec<CardPair>,
    /// The untried moves of every position along the line.
    moves: Vec<CardPair>,
}

impl<'a> PositionSearch<'a> {
    pub fn new(deal: &'a Deal) -> Self {
        let lost = Memo::new(deal.homes.len().div_ceil(64), 512 * MEGABYTE);
        Self { deal, lost, rng: SeededRng::new(0, 0), line: Vec::new(), moves: Vec::new() }
    }

    pub fn run(&mut self, meter: &mut Meter) -> Result<Solution, SearchAborted> {
        self.line.clear();
        self.moves.clear();
        Ok(self.wins(self.deal.all, meter)?.then(|| self.line.clone()))
    }

    /// On success `line` holds the whole solution.
    fn wins(&mut self, start: Cards, meter: &mut Meter) -> Result<bool, SearchAborted> {
        if start.is_empty() {
            return Ok(true);
        }
        meter.add(16);
        if self.lost.contains(&start.0) {
            return Ok(false);
        }
        meter.check()?;
        let won = match self.simplify(start, meter) {
            None => false,
            Some(cards) if cards == start => self.has_winning_move(start, meter)?,
            Some(cards) => self.wins(cards, meter)?,
        };
        if !won {
            self.lost.insert(&start.0, meter)?;
        }
        Ok(won)
    }

    /// The position after the safe moves, or `None` if it is deadlocked.
    #[inline(never)]
    fn simplify(&mut self, cards: Cards, meter: &mut Meter) -> Option<Cards> {
        let mut at = StaticPosition::new(self.deal, cards);
        at.make_safe_moves(&mut self.line, meter);
        (at.cards != cards || at.deadlocked(meter).is_empty()).then_some(at.cards)
    }

    fn has_winning_move(&mut self, cards: Cards, meter: &mut Meter) -> Result<bool, SearchAborted> {
        let (depth, first) = (self.line.len(), self.moves.len());
        StaticPosition::new(self.deal, cards).list_moves(&mut self.moves, meter);
        while self.moves.len() > first {
            let pair = self.moves.swap_remove(self.rng.between(first, self.moves.len() - 1));
            self.line.push(pair);
            if self.wins(cards.without(pair), meter)? {
                return Ok(true);
            }
            self.line.truncate(depth);
        }
        Ok(false)
    }
}
