//! The fast searches for a *skyline*: a game without stones in which every move lets whole lines of
//! cards fall, and may then slide each level sideways. Its positions are rows of stacks.
//!
//! The board is turned so that stacks stand upright. Positions are looked at 32 at a time, one in
//! each lane of a vector, with no branch that depends on a position.

mod batch;
pub mod beam;
mod lessons;
mod links;
pub mod terrain;
#[cfg(test)]
pub mod tests;
pub mod training;
mod value;

use super::layout::PlacePair;
use super::space::{LANES, MoveId, Moves, Space};
use super::trail::Origin;
use crate::base::simd::Vectors;
use crate::base::simd::bytes::Bytes;
use crate::lianliankan::meter::Meter;
use batch::Batch;
use links::{CandidatePairs, Relation, Ruler};
pub use terrain::Style;
use terrain::{Motion, Terrain};
pub use value::trained;

/// A skyline as a [`Space`].
pub struct Skyline<'a, V: Vectors> {
    terrain: &'a Terrain<'a>,
    candidates: CandidatePairs,
    batch: Box<Batch<V>>,
    /// The positions of the batch as they were one move earlier, once a sweep has needed them.
    earlier: Option<(Vec<u64>, Box<Batch<V>>)>,
}

impl<'a, V: Vectors> Skyline<'a, V> {
    pub fn new(terrain: &'a Terrain<'a>) -> Self {
        Self {
            terrain,
            candidates: CandidatePairs::new(terrain),
            batch: Batch::new(terrain),
            earlier: None,
        }
    }

    /// Appends every legal move of a batch. Returns the steps that this took.
    #[inline(never)]
    fn list_legal_moves(
        &mut self,
        records: &[u64],
        played: usize,
        moves: &mut Vec<Moves>,
    ) -> usize {
        if let (0, Some(openings)) = (played, &self.terrain.openings) {
            moves.extend(openings.iter().map(|&(id, _)| Moves { id, lanes: 1 }));
            return openings.len();
        }
        self.batch.load(self.terrain, records)
            + Self::compiled(
                #[inline(always)]
                || {
                    self.batch.note_lanes(self.terrain, records);
                    self.list_links(moves)
                },
            )
    }

    #[inline(always)]
    fn list_links(&mut self, moves: &mut Vec<Moves>) -> usize {
        let (terrain, batch) = (self.terrain, &*self.batch);
        // Cards that are not neighbours link only if each has an open side.
        let exposed_in = match &terrain.motion {
            Motion::Falling { stacks, .. } => batch.exposed_in(stacks),
            Motion::Drifting { .. } => batch.left_in,
        };
        let (ruler, mut count) = (Ruler::new(self.terrain, batch), moves.len());
        moves.resize(count + self.terrain.candidates.len(), Moves::default());
        let room = &mut moves[..];
        let measured = self.candidates.for_each(
            #[inline(always)]
            |candidate, relation| {
                let lanes = if relation == Relation::Apart { &exposed_in } else { &batch.left_in };
                lanes[usize::from(candidate.cards[0])] & lanes[usize::from(candidate.cards[1])] != 0
            },
            #[inline(always)]
            |candidate, relation| {
                let is_linked = ruler.measure(candidate, relation).least.equals(Bytes::ZERO);
                let lanes = is_linked.lanes() & batch.lanes_with(candidate);
                room[count] = Moves { id: candidate.id.into(), lanes };
                count += usize::from(lanes != 0);
            },
        );
        moves.truncate(count);
        terrain.cards() / 2 + measured
    }

    /// Where cards only fall, most moves give the same position in either order. This leaves out the
    /// orders that are not needed, as sleep sets do.
    ///
    /// Say that a position came from an earlier one by its last move. A move is left out if its id
    /// is lower than the last move's, if it was legal in the earlier position too, and if neither of
    /// its cards lay under one of the last move's. Played first, it would not have moved those two,
    /// and would only have lowered stacks, so the last move would still have been legal. So its result
    /// follows by a higher move from another position, as [`Space::list_moves`] requires.
    #[inline(always)]
    fn drop_reordered_moves(
        &mut self,
        records: &[u64],
        bits: &[[u64; 4]],
        moves: &mut [Moves],
    ) -> usize {
        let terrain = self.terrain;
        let (keys, earlier) = self.earlier.get_or_insert_with(|| (Vec::new(), Batch::new(terrain)));
        // Ids are halved until they fit in a byte. Where that makes two equal, neither is left out.
        let rank = |id: MoveId| {
            (id >> (terrain.candidates.len() / 128).checked_ilog2().unwrap_or(0)) as u8
        };
        let mut last_ranks = Bytes::<V>::ZERO;
        records.clone_into(keys);
        for (lane, record) in keys.chunks_exact_mut(terrain.start.len() + 1).enumerate() {
            let last_move = Origin::of(record).last_move();
            record
                .iter_mut()
                .zip(&bits[last_move as usize])
                .for_each(|(word, taken)| *word ^= taken);
            last_ranks.0[lane % LANES] = rank(last_move);
        }
        let steps = earlier.load(terrain, keys);
        let ruler = Ruler::new(terrain, earlier);
        for Moves { id, lanes } in moves.iter_mut() {
            let candidate = terrain.candidates[*id as usize];
            let mut reasons_to_play =
                ruler.measure(candidate, Relation::of(terrain, candidate)).least;
            for (card, stack) in candidate.cards.into_iter().zip(candidate.stacks) {
                let depth_then = earlier.fallen(card, stack).depth;
                reasons_to_play =
                    reasons_to_play | depth_then ^ self.batch.fallen(card, stack).depth;
            }
            let is_not_lower = last_ranks.at_most(Bytes::splat(rank(*id)));
            *lanes &= !(reasons_to_play | is_not_lower).equals(Bytes::ZERO).lanes();
        }
        steps + 3 * moves.len()
    }
}

impl<V: Vectors> Space for Skyline<'_, V> {
    const BATCH: usize = LANES;

    #[inline(always)]
    fn compiled<T>(work: impl FnOnce() -> T) -> T {
        crate::base::simd::bytes::compiled::<V, T>(work)
    }

    #[inline(always)]
    fn width(&self) -> usize {
        self.terrain.start.len()
    }

    #[inline(always)]
    fn game_length(&self) -> usize {
        self.terrain.layout.pairs
    }

    fn key_after(&mut self, line: &[MoveId]) -> Vec<u64> {
        let mut key = self.terrain.start.clone();
        for (played, &id) in line.iter().enumerate() {
            self.play(&key.clone(), played, id, &mut key);
        }
        key
    }

    #[inline(always)]
    fn list_moves(
        &mut self,
        batch: &[u64],
        played: usize,
        moves: &mut Vec<Moves>,
        meter: &mut Meter,
    ) {
        let first = moves.len();
        meter.add(self.list_legal_moves(batch, played, moves));
        // A root's last move counts as 0, so it loses none. The deal itself need not be a skyline.
        if let (Motion::Falling { bits, .. }, 2..) = (&self.terrain.motion, played) {
            meter.add(self.drop_reordered_moves(batch, bits, &mut moves[first..]));
        }
    }

    #[inline(always)]
    fn play(&mut self, key: &[u64], played: usize, id: MoveId, child: &mut [u64]) {
        self.terrain.play::<V>(key, played, id, child);
    }

    #[inline(always)]
    fn steps_to_play(&self) -> usize {
        self.width() / 4
    }

    fn to_places(&self, line: &[MoveId]) -> Vec<PlacePair> {
        self.terrain.to_places(line)
    }
}
