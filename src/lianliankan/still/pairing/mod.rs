//! Search over who pairs with whom, which is all that matters without gravity.
//!
//! It plays greedily, each free choice being a decision "these two are partners". When no allowed
//! move is left it finds a small knot among the remaining cards and learns why that knot holds, so
//! the choices that had nothing to do with it are never tried again on its account.

mod clauses;
mod knot;
mod partners;
pub mod refutation;

use super::Solution;
use super::deal::{CardPair, Deal};
use super::monotone::StaticPosition;
use crate::base::bits::ones;
use crate::lianliankan::field::Cross;
use crate::lianliankan::meter::{Meter, SearchAborted};
use clauses::{Clauses, Literal};
use partners::Partners;

/// Conflicts between restarts.
const PATIENCE: u32 = 64;

/// A search that can be run a little at a time.
pub struct Pairing<'a> {
    partners: Partners,
    clauses: Clauses,
    at: StaticPosition<'a>,
    /// The moves made, each with the number of decisions in force at the time.
    played: Vec<(CardPair, usize)>,
    crosses: Vec<(usize, Cross)>,
    conflicts: u32,
}

impl<'a> Pairing<'a> {
    /// No solution has any of the pairs that are `ruled_out`, each of which has its own variable.
    pub fn new(deal: &'a Deal, ruled_out: &[CardPair]) -> Self {
        let (partners, mut clauses) = Partners::new(deal);
        ruled_out.iter().for_each(|&[a, b]| {
            clauses.fix(Literal::new(partners.variable(a.into(), b.into()), false))
        });
        let at = StaticPosition::new(deal, deal.all);
        Self { partners, clauses, at, played: Vec::new(), crosses: Vec::new(), conflicts: 0 }
    }

    pub fn run(&mut self, meter: &mut Meter) -> Result<Solution, SearchAborted> {
        loop {
            meter.check()?;
            let conflict = if let Some(conflict) = self.clauses.propagate(meter) {
                conflict
            } else if let Some(variable) = self.play_until_choice(meter) {
                self.clauses.decide(Literal::new(variable, true));
                continue;
            } else if self.at.cards.is_empty() {
                return Ok(Some(self.played.iter().map(|&(pair, _)| pair).collect()));
            } else {
                knot::ways_out(&self.at, &self.partners, &self.clauses, meter).1
            };
            if !self.clauses.learn(conflict, |_| ()) {
                return Ok(None);
            }
            self.conflicts += 1;
            if self.conflicts.is_multiple_of(PATIENCE) {
                let had = self.clauses.most_bytes();
                self.clauses.restart();
                meter.set_aside(self.clauses.most_bytes() - had)?;
            }
            while let Some((pair, _)) =
                self.played.pop_if(|(_, level)| *level > self.clauses.level())
            {
                self.at.flip_pair(pair);
            }
            self.at.kinds = self.at.deal.every_kind();
        }
    }

    /// Removes the linked pairs that are known to be partners, then picks a linked pair that may be.
    fn play_until_choice(&mut self, meter: &mut Meter) -> Option<u32> {
        let deal = self.at.deal;
        loop {
            let (mark, mut best) = (self.played.len(), None);
            for index in ones(self.at.kinds) {
                self.crosses.clear();
                for card in deal.kinds[index].clone() {
                    if self.at.cards.has(card) {
                        meter.add(1 + self.crosses.len());
                        self.look_at(card, &mut best);
                    }
                }
                if self.crosses.is_empty() {
                    self.at.kinds &= !(1 << index);
                }
            }
            if self.played.len() == mark {
                return best;
            }
        }
    }

    /// Tries `card` with the earlier cards of its kind, which are in `crosses`.
    #[inline]
    fn look_at(&mut self, card: usize, best: &mut Option<u32>) {
        let cross = self.at.cross(card);
        for (index, (partner, other)) in self.crosses.iter().enumerate() {
            let variable = self.partners.variable(card, *partner);
            if self.clauses.is(variable, false) || !self.at.field.joins(&cross, other) {
                continue;
            }
            if self.clauses.is(variable, true) {
                let pair = [*partner as u16, card as u16];
                self.at.flip_pair(pair);
                self.played.push((pair, self.clauses.level()));
                self.crosses.swap_remove(index);
                return;
            }
            let activity = |variable: u32| self.clauses.activity[variable as usize];
            if best.is_none_or(|best| activity(variable) > activity(best)) {
                *best = Some(variable);
            }
        }
        self.crosses.push((card, cross));
    }
}
