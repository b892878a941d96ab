//! A short search over packed positions. The general searches take over where it gives up.
//!
//! Its two cuts, safe moves and the relaxed closure, are proved in `still/monotone.rs`.

use super::rays::{beside, linked};
use super::{Packed, Record, singles};
use crate::lianliankan::board::CONTEST_KINDS;
use crate::lianliankan::meter::{Meter, SearchAborted};
use rustc_hash::FxHashSet;

/// A kind with more cards than this counts as part of the sea around a knot.
const KNOT_CARDS: u32 = 8;
/// What each of the two searches may spend before the general ones are the better bet.
const NODES: u64 = 300;
/// What the meter is charged for one position.
const STEPS: usize = 256;

/// Whether the board can be cleared, or `None` if a short search cannot tell.
#[inline]
pub fn solve(
    start: Packed,
    record: &mut Record,
    meter: &mut Meter,
) -> Result<Option<bool>, SearchAborted> {
    // Relaxing a kind only adds moves. If the board is lost even so, it is lost, and the search
    // has been spared every order of the sea's cards.
    let sea = start.kinds.map(|kind| if kind.count_ones() > KNOT_CARDS { kind } else { 0 });
    if sea != [0; CONTEST_KINDS] {
        let mut relaxed = Search { sea, lost: FxHashSet::default() };
        let mut unwanted = Record::new(false);
        if meter.allow(NODES, |meter| relaxed.wins(start, &mut unwanted, meter))? == Some(false) {
            return Ok(Some(false));
        }
    }
    let mut exact = Search { sea: [0; CONTEST_KINDS], lost: FxHashSet::default() };
    meter.allow(NODES, |meter| exact.wins(start, record, meter))
}

struct Search {
    /// For each relaxed kind, the cells where its cards started; nothing for the other kinds.
    sea: [u128; CONTEST_KINDS],
    lost: FxHashSet<u128>,
}

impl Search {
    fn wins(
        &mut self,
        mut at: Packed,
        record: &mut Record,
        meter: &mut Meter,
    ) -> Result<bool, SearchAborted> {
        meter.check()?;
        meter.add(STEPS);
        let mark = record.mark();
        self.make_safe_moves(&mut at, record);
        if at.cards() == 0 {
            return Ok(true);
        }
        // A position is never met again below itself, so one that has been seen is lost.
        if self.lost.insert(at.cards()) {
            if at.clears_greedily(self.lost.len() as u32, record) {
                return Ok(true);
            }
            if !self.is_deadlocked(at) && self.has_winning_move(at, record, meter)? {
                return Ok(true);
            }
        }
        record.rewind(mark);
        Ok(false)
    }

    fn has_winning_move(
        &mut self,
        at: Packed,
        record: &mut Record,
        meter: &mut Meter,
    ) -> Result<bool, SearchAborted> {
        // Scarce kinds first: they make the knots.
        let mut kinds: [usize; CONTEST_KINDS] = std::array::from_fn(|kind| kind);
        kinds.sort_by_key(|&kind| at.kinds[kind].count_ones());
        for kind in kinds {
            let cards = if self.sea[kind] == 0 { at.kinds[kind] } else { continue };
            let mut movable = linked(cards, cards, at.empty);
            for card in singles(movable) {
                movable ^= card;
                for partner in singles(linked(card, movable, at.empty)) {
                    let (mut next, mark) = (at, record.mark());
                    next.remove(kind, card | partner);
                    record.push(card, partner);
                    if self.lost.contains(&next.cards()) || !self.wins(next, record, meter)? {
                        record.rewind(mark);
                    } else {
                        return Ok(true);
                    }
                }
            }
        }
        Ok(false)
    }

    fn make_safe_moves(&self, at: &mut Packed, record: &mut Record) {
        let mut before = !at.empty;
        while before != at.empty {
            before = at.empty;
            for (kind, &places) in self.sea.iter().enumerate() {
                let cards = at.kinds[kind];
                if places != 0 {
                    at.dissolve(kind, places);
                } else if cards != 0 && cards & !beside(at.empty | cards) == 0 {
                    at.clear_kind(kind, record);
                }
            }
        }
    }

    fn is_deadlocked(&self, start: Packed) -> bool {
        let (mut at, mut before) = (start, !start.empty);
        while before != at.empty {
            before = at.empty;
            for kind in 0..CONTEST_KINDS {
                at.dissolve(kind, start.kinds[kind] | self.sea[kind]);
            }
        }
        at.cards() != 0
    }
}

impl Packed {
    /// Removes each card of `kind` that links to another of `places`, whether or not it holds a card.
    fn dissolve(&mut self, kind: usize, places: u128) {
        self.remove(kind, self.kinds[kind] & beside(places));
        if self.kinds[kind] != 0 {
            self.remove(kind, linked(places, self.kinds[kind], self.empty));
        }
    }
}
