//! How far two cards of a skyline are from a link: how many cards must go before each kind of link
//! is open. A distance of 0 is exact, and is what makes a move legal. The rest guide the beam.
//!
//! Above each stack is a free *shaft*, and the ring outside adds one at either side. So a link that
//! turns does it in a shaft, above the stacks, or under the floor:
//!
//! ```text
//!   . . . .     A and D link over the top, and E and G under the floor.
//!   . A . .     C and A link through a shaft: C steps right into it, and A comes across at its level.
//!   B C . D     B and C are neighbours.
//!   E F G H
//! ```

use super::batch::{Batch, Card, NEVER};
use super::terrain::{CandidatePair, Motion, Terrain};
use crate::base::simd::Vectors;
use crate::base::simd::bytes::Bytes;

/// How the stacks of a candidate's cards lie to each other.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Relation {
    Same,
    Next,
    Apart,
    /// It differs from lane to lane.
    Varying,
}

impl Relation {
    #[inline(always)]
    pub fn of(terrain: &Terrain, CandidatePair { stacks: [a, b], .. }: CandidatePair) -> Self {
        match (&terrain.motion, b - a) {
            (Motion::Drifting { .. }, _) => Self::Varying,
            (_, 0) => Self::Same,
            (_, 1) => Self::Next,
            _ => Self::Apart,
        }
    }
}

/// The distances of one candidate. In a lane where a card is gone, they mean nothing.
pub struct Distances<V: Vectors> {
    /// The masks of the lanes in which the cards share a stack, and in which stacks lie between theirs.
    pub is_same: Bytes<V>,
    pub is_apart: Bytes<V>,
    /// The differences of their stacks and of their heights.
    pub run: Bytes<V>,
    pub rise: Bytes<V>,
    pub as_neighbours: Bytes<V>,
    pub through_shaft: Bytes<V>,
    pub over_top: Bytes<V>,
    pub under_floor: Bytes<V>,
    /// The least of those four.
    pub least: Bytes<V>,
}

/// Measures candidates in one batch.
pub struct Ruler<'a, V: Vectors> {
    terrain: &'a Terrain<'a>,
    batch: &'a Batch<V>,
    /// The highest level along which a link may run.
    ceiling: Bytes<V>,
    /// What is added to the way under the floor.
    floor: Bytes<V>,
}

impl<'a, V: Vectors> Ruler<'a, V> {
    #[inline(always)]
    pub fn new(terrain: &'a Terrain<'a>, batch: &'a Batch<V>) -> Self {
        let is_walled = u8::from(!terrain.layout.rules.outside);
        let ceiling = Bytes::splat(terrain.layout.length as u8 - is_walled);
        Self { terrain, batch, ceiling, floor: Bytes::splat(NEVER * is_walled) }
    }

    /// `relation` must be the candidate's. Where it is a constant, most of the work falls away.
    #[inline(always)]
    pub fn measure(&self, candidate: CandidatePair, relation: Relation) -> Distances<V> {
        let (CandidatePair { cards, stacks, .. }, batch) = (candidate, self.batch);
        let (a, b) = (&batch.fallen(cards[0], stacks[0]), &batch.fallen(cards[1], stacks[1]));
        let (none, all) = (Bytes::ZERO, Bytes::ALL);
        match relation {
            Relation::Same => self.between(a, b, [all, none], none),
            Relation::Next => self.between(a, b, [none, none], none),
            Relation::Apart => self.between(a, b, [none, all], batch.barrier(candidate)),
            Relation::Varying => {
                let (a, b) = (batch.drifted(cards[0]), batch.drifted(cards[1]));
                let is_in_order = a.stack.at_most(b.stack);
                let (a, b) = (Card::select(is_in_order, a, b), Card::select(is_in_order, b, a));
                let is_apart = Bytes::splat(2).at_most(b.stack - a.stack);
                let barrier = is_apart & self.barrier_on_slopes(&a, &b);
                self.between(&a, &b, [a.stack.equals(b.stack), is_apart], barrier)
            }
        }
    }

    /// Where levels slide, the stacks only rise or only fall on each side of the terrain's seam. So
    /// the highest between two cards is beside one of them, or at the seam. A stack beside a card may
    /// be taken for as high as that card, since no link between the two runs lower.
    #[inline(always)]
    fn barrier_on_slopes(&self, a: &Card<V>, b: &Card<V>) -> Bytes<V> {
        let mut highest = (a.height + a.right).max(b.height + b.left);
        for stack in self.terrain.seam.clone() {
            let number = Bytes::splat(stack as u8);
            let is_outside = number.at_most(a.stack) | b.stack.at_most(number);
            highest = highest.max(self.batch.stacks[stack + 1].and_not(is_outside));
        }
        highest
    }

    /// `a`'s stack is not to the right of `b`'s, and `barrier` is the highest stack between them.
    #[inline(always)]
    fn between(
        &self,
        a: &Card<V>,
        b: &Card<V>,
        [is_same, is_apart]: [Bytes<V>; 2],
        barrier: Bytes<V>,
    ) -> Distances<V> {
        let (one, never) = (Bytes::splat(1), Bytes::splat(NEVER));
        let upper = a.height.max(b.height);
        let rise = upper - a.height.min(b.height);
        let is_b_upper = upper.equals(b.height);

        // The lower card enters a shaft: its own, the one towards the upper card, or the one on its
        // other side, from which the link must cross back over its stack. The upper card comes across
        // at its own level, which can never pass the lower card's level in its own stack.
        let towards = is_b_upper.select(a.right, b.left);
        let away = is_b_upper.select(a.left, b.right);
        let depth = is_b_upper.select(a.depth, b.depth);
        let crossing_back = away + (depth + one).saturating_sub(rise);
        let across = barrier.saturating_sub(upper) + towards.min(depth).min(crossing_back);
        let through_shaft = is_same.select(towards.min(away), across);

        let above_ceiling = barrier.max(upper + one).saturating_sub(self.ceiling);
        let over_top = is_same.select(never, a.depth + b.depth + above_ceiling);
        let under_floor = is_same.select(never, a.height + b.height + self.floor);
        // A mask's lanes are -1.
        let as_neighbours = is_apart.select(never, rise + is_same);
        Distances {
            is_same,
            is_apart,
            run: b.stack - a.stack,
            rise,
            as_neighbours,
            through_shaft,
            over_top,
            under_floor,
            least: as_neighbours.min(through_shaft).min(over_top.min(under_floor)),
        }
    }
}

/// A deal's candidates by their relation, so that each list is measured by code without branches.
pub struct CandidatePairs {
    lists: [Vec<CandidatePair>; 4],
    /// Working space for those that are worth measuring in one batch.
    chosen: Vec<CandidatePair>,
}

impl CandidatePairs {
    pub fn new(terrain: &Terrain) -> Self {
        let mut lists: [Vec<CandidatePair>; 4] = Default::default();
        for &candidate in &terrain.candidates {
            lists[Relation::of(terrain, candidate) as usize].push(candidate);
        }
        Self { lists, chosen: terrain.candidates.clone() }
    }

    /// Calls `visit` with each candidate that `is_wanted`. Returns the steps that measuring them takes.
    #[inline(always)]
    pub fn for_each(
        &mut self,
        is_wanted: impl Fn(CandidatePair, Relation) -> bool,
        mut visit: impl FnMut(CandidatePair, Relation),
    ) -> usize {
        self.for_each_of(Relation::Same, &is_wanted, &mut visit)
            + self.for_each_of(Relation::Next, &is_wanted, &mut visit)
            + self.for_each_of(Relation::Apart, &is_wanted, &mut visit)
            + 2 * self.for_each_of(Relation::Varying, &is_wanted, &mut visit)
    }

    #[inline(always)]
    fn for_each_of(
        &mut self,
        relation: Relation,
        is_wanted: &impl Fn(CandidatePair, Relation) -> bool,
        visit: &mut impl FnMut(CandidatePair, Relation),
    ) -> usize {
        let (chosen, mut count) = (&mut self.chosen[..], 0);
        for &candidate in &self.lists[relation as usize] {
            chosen[count] = candidate;
            count += usize::from(is_wanted(candidate, relation));
        }
        for &candidate in &chosen[..count] {
            visit(candidate, relation);
        }
        count
    }
}
