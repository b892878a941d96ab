//! Depth-first search over positions. It is complete, given time.

use super::Solution;
use super::deal::{Cards, Deal, Pair};
use super::monotone::StaticPosition;
use crate::dice::Dice;
use crate::lianliankan::memo::Memo;
use crate::lianliankan::meter::{Meter, Spent};
use crate::memory::MEGABYTE;

/// Each run starts again in a new random order, but what was proved lost stays proved.
pub struct PositionSearch<'a> {
    deal: &'a Deal,
    lost: Memo,
    dice: Dice,
    /// The moves from the start to the position in hand.
    line: Vec<Pair>,
    /// The untried moves of every position along the line.
    moves: Vec<Pair>,
}

impl<'a> PositionSearch<'a> {
    pub fn new(deal: &'a Deal) -> Self {
        let lost = Memo::new(deal.homes.len().div_ceil(64), 512 * MEGABYTE);
        Self { deal, lost, dice: Dice::new(0, 0), line: Vec::new(), moves: Vec::new() }
    }

    pub fn run(&mut self, meter: &mut Meter) -> Result<Solution, Spent> {
        self.line.clear();
        self.moves.clear();
        Ok(self.wins(self.deal.all, meter)?.then(|| self.line.clone()))
    }

    /// On success `line` holds the whole solution.
    fn wins(&mut self, start: Cards, meter: &mut Meter) -> Result<bool, Spent> {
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

    fn has_winning_move(&mut self, cards: Cards, meter: &mut Meter) -> Result<bool, Spent> {
        let (depth, first) = (self.line.len(), self.moves.len());
        StaticPosition::new(self.deal, cards).list_moves(&mut self.moves, meter);
        while self.moves.len() > first {
            let pair = self.moves.swap_remove(self.dice.between(first, self.moves.len() - 1));
            self.line.push(pair);
            if self.wins(cards.without(pair), meter)? {
                return Ok(true);
            }
            self.line.truncate(depth);
        }
        Ok(false)
    }
}
