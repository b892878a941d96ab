//! Reasoning that needs "removing cards never breaks a link", so none of it runs under gravity.
//! Ice keeps that true: a frozen card counts as linked to nothing until a card beside it has gone.

use super::deal::{CardPair, Cards, Deal};
use crate::lianliankan::field::{Cross, Field};
use crate::lianliankan::meter::Meter;
use std::ops::Range;

/// A position in which cards stay where they were dealt.
#[derive(Clone)]
pub struct StaticPosition<'a> {
    pub deal: &'a Deal,
    pub cards: Cards,
    pub field: Field,
    /// The kinds that may have cards left.
    pub kinds: u64,
}

impl<'a> StaticPosition<'a> {
    pub fn new(deal: &'a Deal, cards: Cards) -> Self {
        Self { deal, cards, field: deal.field_at_home(&cards), kinds: deal.every_kind() }
    }

    /// Takes a card away, or puts it back.
    #[inline]
    pub fn flip(&mut self, card: usize) {
        self.cards.flip(card);
        self.field.flip(self.deal.homes[card]);
    }

    #[inline]
    pub fn flip_pair(&mut self, pair: CardPair) {
        pair.into_iter().for_each(|card| self.flip(card.into()));
    }

    /// The cells that a link from the card's home can reach first: none while it is frozen.
    #[inline(always)]
    pub fn cross(&self, card: usize) -> Cross {
        let spot = self.deal.homes[card];
        match self.deal.thawers(card) {
            Some(thawers) if thawers.iter().all(|&thawer| self.cards.has(thawer)) => {
                Cross { spot, cols: 0, rows: 0 }
            }
            _ => self.field.cross(spot),
        }
    }

    /// Appends every legal move to `moves`.
    #[cfg(test)]
    pub fn list_moves(&self, moves: &mut Vec<CardPair>, meter: &mut Meter) {
        for kind in &self.deal.kinds {
            for card in kind.clone().filter(|&card| self.cards.has(card)) {
                meter.add(1 + card - kind.start);
                let cross = self.cross(card);
                let links = |&partner: &usize| {
                    self.cards.has(partner) && self.field.joins(&cross, &self.cross(partner))
                };
                moves.extend(
                    (kind.start..card).filter(links).map(|partner| [partner as u16, card as u16]),
                );
            }
        }
    }

    /// Removes whatever links first until nothing does, and tells whether that cleared the board.
    pub fn play_greedily(&mut self, played: &mut Vec<CardPair>, meter: &mut Meter) -> bool {
        self.for_kinds_until_stable(|at, kind| at.remove_linked(kind, played, meter));
        self.cards.is_empty()
    }

    /// Removes each kind that can be removed whole without touching another.
    ///
    /// Sound: the other kinds' moves in any solution stay legal with these cards gone.
    pub fn make_safe_moves(&mut self, played: &mut Vec<CardPair>, meter: &mut Meter) {
        self.for_kinds_until_stable(|at, mut kind| {
            let mark = played.len();
            while at.remove_linked(kind.clone(), played, meter) {}
            if kind.any(|card| at.cards.has(card)) {
                played.drain(mark..).for_each(|pair| at.flip_pair(pair));
            }
            played.len() > mark
        });
    }

    /// The relaxed closure: a card vanishes once it links to the home of an allowed partner,
    /// whether or not that partner is still there. It stops early if a card of `watched` vanishes,
    /// and tells whether one did.
    ///
    /// Sound: by induction, every card that a real game with allowed pairs removes vanishes here
    /// too. So if any card is left, no such game clears the board. If none is, nothing is proved.
    #[inline]
    pub fn dissolve(
        &mut self,
        allowed: impl Fn(usize, usize) -> bool,
        watched: &Cards,
        meter: &mut Meter,
    ) -> bool {
        let mut seen = false;
        self.for_kinds_until_stable(|at, kind| {
            let mut changed = false;
            for card in kind.clone() {
                if seen || !at.cards.has(card) {
                    continue;
                }
                let cross = at.cross(card);
                let mut partners = (card + 1..kind.end).chain((kind.start..card).rev());
                if partners.any(|partner| {
                    meter.add(1);
                    allowed(card, partner) && at.field.joins(&cross, &at.cross(partner))
                }) {
                    at.flip(card);
                    seen = watched.has(card);
                    changed = true;
                }
            }
            changed
        });
        seen
    }

    /// The cards that no order of moves from here can free.
    pub fn deadlocked(&self, meter: &mut Meter) -> Cards {
        let mut rest = self.clone();
        rest.dissolve(|_, partner| self.cards.has(partner), &Cards::default(), meter);
        rest.cards
    }

    /// Calls `step` on the kinds in turn until it has changed nothing for a whole round.
    #[inline]
    fn for_kinds_until_stable(&mut self, mut step: impl FnMut(&mut Self, Range<usize>) -> bool) {
        let mut waiting = self.kinds;
        let mut index = 0;
        while waiting != 0 {
            index = (index + waiting.rotate_right(index).trailing_zeros()) % 64;
            let kind = &self.deal.kinds[index as usize];
            waiting &= !(1 << index);
            if step(self, kind.clone()) {
                if !kind.clone().any(|card| self.cards.has(card)) {
                    self.kinds &= !(1 << index);
                }
                waiting = self.kinds;
            }
            index += 1;
        }
    }

    /// Gives each card of `kind` one chance to leave, and tells whether any did.
    fn remove_linked(
        &mut self,
        kind: Range<usize>,
        played: &mut Vec<CardPair>,
        meter: &mut Meter,
    ) -> bool {
        let mark = played.len();
        for card in kind.clone() {
            if !self.cards.has(card) {
                continue;
            }
            let cross = self.cross(card);
            let partner = (card + 1..kind.end).find(|&partner| {
                meter.add(1);
                self.cards.has(partner) && self.field.joins(&cross, &self.cross(partner))
            });
            if let Some(partner) = partner {
                let pair = [card as u16, partner as u16];
                self.flip_pair(pair);
                played.push(pair);
            }
        }
        played.len() > mark
    }
}
