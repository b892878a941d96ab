//! Where the cards of a position lie, and which of them link.

use super::deal::{Cards, Deal, Pair};
use super::field::{Cross, Field, Spot};
use crate::lianliankan::Move;
use crate::lianliankan::meter::Meter;

/// Working space in which one position at a time is laid out, to find its moves.
pub struct MoveFinder<'a> {
    pub deal: &'a Deal,
    /// The position that `field` and `spots` show.
    cards: Cards,
    field: Field,
    spots: Vec<Spot>,
    /// For each chute, whether its cards are yet to slide.
    unsettled: Vec<bool>,
    crosses: Vec<(u16, Cross)>,
}

impl<'a> MoveFinder<'a> {
    pub fn new(deal: &'a Deal) -> Self {
        Self {
            deal,
            cards: deal.all,
            field: deal.field_at_home(&deal.all),
            spots: deal.homes.clone(),
            unsettled: vec![true; deal.chutes.len()],
            crosses: Vec::new(),
        }
    }

    /// Cards slide after every move but not before the first, so only a full deal is left as dealt.
    ///
    /// A settled chute that holds the same cards as in the last position looks the same, and is kept.
    fn lay_out(&mut self, cards: &Cards) {
        let deal = self.deal;
        if !deal.has_gravity() || *cards == deal.all {
            self.spots.copy_from_slice(&deal.homes);
            self.field = deal.field_at_home(cards);
            self.unsettled.fill(true);
        } else {
            self.cards
                .differing(cards)
                .iter()
                .for_each(|card| self.unsettled[deal.chute_of[card]] = true);
            for (chute, unsettled) in deal.chutes.iter().zip(&mut self.unsettled) {
                if std::mem::take(unsettled) {
                    chute.settle(cards, &mut self.spots, &mut self.field);
                }
            }
        }
        self.cards = *cards;
    }

    /// Appends every legal move of the position to `moves`.
    pub fn list_moves(&mut self, cards: &Cards, moves: &mut Vec<Pair>, meter: &mut Meter) {
        self.lay_out(cards);
        let field = &self.field;
        let mut steps = 64 + self.spots.len();
        let (mut kinds, mut kind_end) = (self.deal.kinds.iter(), 0);
        for card in cards.iter() {
            while card >= kind_end {
                kind_end = kinds.next().map_or(usize::MAX, |kind| kind.end);
                self.crosses.clear();
            }
            let cross = field.cross(self.spots[card]);
            let partners = self.crosses.iter().filter(|(_, other)| field.joins(&cross, other));
            moves.extend(partners.map(|&(partner, _)| [partner, card as u16]));
            steps += self.crosses.len();
            self.crosses.push((card as u16, cross));
        }
        meter.add(steps);
    }

    /// The moves, on the board as it stands before each, that take `pairs` in order with [`Deal::after`].
    pub fn moves(&mut self, pairs: &[Pair]) -> Vec<Move> {
        let mut cards = self.deal.all;
        let play = |&pair: &Pair| {
            self.lay_out(&cards);
            cards = self.deal.after(&cards, pair);
            let [a, b] = pair.map(|card| self.spots[usize::from(card)].cell());
            Move::new(a, b)
        };
        pairs.iter().map(play).collect()
    }
}
