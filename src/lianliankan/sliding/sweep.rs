//! Breadth-first search over every position, a layer at a time. It is what proves `no`.
//!
//! It keeps only the layer that it is reading and the one that it is filling. If the second
//! outgrows memory, the rest of the first is put off: the sweep goes on from the children that it
//! has, and comes back. Some positions are then searched twice, and none is missed.

use super::Solution;
use super::layers::Layers;
use super::space::{LANES, MoveId, Moves, Space};
use super::trail::{Origin, ROOT, Trail};
use crate::base::memory::MEGABYTE;
use crate::lianliankan::meter::{Meter, SearchAborted};

/// The memory that a sweep plans for.
#[derive(Clone, Copy)]
pub struct SweepMemory {
    /// For its layers. Their table takes up to a third as much again.
    pub bytes: usize,
    /// For its trail. Later positions carry the mark of their last ancestor that has one.
    pub marks: usize,
}

impl SweepMemory {
    pub const USUAL: Self = Self { bytes: 448 * MEGABYTE, marks: 1 << 18 };
}

/// A closed layer, or what is left of it.
struct Unread {
    size: usize,
    played: usize,
}

/// A search that can be run a little at a time.
pub struct Sweep {
    room: SweepMemory,
    layers: Layers,
    /// In the order in which they lie in `layers`. The last one is being read.
    unread: Vec<Unread>,
    /// How many records of that one have been read.
    read: usize,
    /// The moves from the deal to the sweep's root.
    opening: Vec<MoveId>,
    trail: Trail,
    moves: Vec<Moves>,
    /// The sizes of its last three layers, the newest last.
    sizes: [usize; 3],
}

impl Sweep {
    /// A sweep that starts from the deal, which must have cards.
    pub fn new(
        space: &mut impl Space,
        room: SweepMemory,
        meter: &mut Meter,
    ) -> Result<Self, SearchAborted> {
        let mut sweep = Self {
            room,
            layers: Layers::new(space.width()),
            unread: Vec::new(),
            read: 0,
            opening: Vec::new(),
            trail: Trail::default(),
            moves: Vec::new(),
            sizes: [1; 3],
        };
        sweep.start(space, &[], meter).map(|()| sweep)
    }

    /// Forgets its search, and turns to the position after `opening`, which must have cards left.
    fn start(
        &mut self,
        space: &mut impl Space,
        opening: &[MoveId],
        meter: &mut Meter,
    ) -> Result<(), SearchAborted> {
        opening.clone_into(&mut self.opening);
        (self.unread, self.read) = (vec![Unread { size: 1, played: opening.len() }], 0);
        self.trail.clear();
        meter.add(16 + opening.len() * (8 + space.steps_to_play()));
        self.layers.start_from(&space.key_after(opening), meter)
    }

    /// The size of its newest layer, in per cent of the one two moves earlier. The nearer this is to
    /// 100, the nearer the sweep is to its widest layer, and so to its end.
    pub fn growth(&self) -> u64 {
        match self.unread.len() {
            // It has found that the deal can be won, and is only looking for the moves.
            _ if !self.opening.is_empty() => 0,
            // A layer has outgrown memory.
            2.. => u64::MAX,
            _ => 100 * self.sizes[2] as u64 / self.sizes[0].max(1) as u64,
        }
    }

    pub fn run<S: Space>(
        &mut self,
        space: &mut S,
        meter: &mut Meter,
    ) -> Result<Solution, SearchAborted> {
        loop {
            let cleared = S::compiled(
                #[inline(always)]
                || self.reach_the_end(space, meter),
            )?;
            let Some(origin) = cleared else { return Ok(None) };
            let mut line = [&self.opening[..], &self.trail.line_to(origin.mark())].concat();
            if line.len() + 1 == space.game_length() {
                line.push(origin.last_move());
                return Ok(Some(space.to_places(&line)));
            }
            // The trail ends early, at a position that can be won. A sweep from there is far smaller.
            self.start(space, &line, meter)?;
        }
    }

    /// The origin of the cleared board, if it can be reached.
    #[inline(always)]
    fn reach_the_end(
        &mut self,
        space: &mut impl Space,
        meter: &mut Meter,
    ) -> Result<Option<Origin>, SearchAborted> {
        while let Some(&Unread { size, played }) = self.unread.last() {
            let start = self.layers.closed() - size;
            if played == space.game_length() {
                return Ok(Some(Origin::of(self.layers.records(start..start + 1))));
            }
            while self.read < size && self.layers.open_bytes() <= self.most_open_bytes() {
                meter.check()?;
                self.read += self.expand(space, start + self.read..start + size, played, meter)?;
            }
            let children = self.layers.close(start..start + self.read, meter)?;
            self.unread.pop();
            self.sizes = [self.sizes[1], self.sizes[2], children];
            let rest = Unread { size: size - std::mem::take(&mut self.read), played };
            let layers = [rest, Unread { size: children, played: played + 1 }];
            self.unread.extend(layers.into_iter().filter(|layer| layer.size > 0));
            let parents = self.unread.last().map_or(0, |layer| layer.size);
            self.layers.reserve_for(
                parents.min(self.most_open_bytes() / (8 * space.width() + 8)),
                meter,
            )?;
        }
        Ok(None)
    }

    /// A layer may take two thirds of what is free, so that there is some for those after it.
    #[inline(always)]
    fn most_open_bytes(&self) -> usize {
        self.room.bytes.saturating_sub(self.layers.closed_bytes()) / 3 * 2
    }

    /// Adds the children of the first batch of some records, and returns the size of that batch.
    #[inline(always)]
    fn expand<S: Space>(
        &mut self,
        space: &mut S,
        records: std::ops::Range<usize>,
        played: usize,
        meter: &mut Meter,
    ) -> Result<usize, SearchAborted> {
        let (first, size) = (records.start, records.len().min(S::BATCH));
        let batch = self.layers.records(first..first + size);
        self.moves.clear();
        space.list_moves(batch, played, &mut self.moves, meter);

        let (depth, mut marks) = (played - self.opening.len(), [ROOT; LANES]);
        // The root's children always get marks, so that a win always lengthens the opening.
        let has_room = depth == 1 || self.trail.marks() < self.room.marks;
        if depth > 0 {
            for (mark, record) in marks.iter_mut().zip(batch.chunks_exact(space.width() + 1)) {
                let origin = Origin::of(record);
                *mark = if has_room { self.trail.enter(origin, meter)? } else { origin.mark() };
            }
        }
        self.layers.add_children(space, (first, played), &marks, &self.moves, meter)?;
        Ok(size)
    }
}

#[cfg(test)]
mod tests {
    use super::super::layout::PlacePair;
    use super::*;

    /// A game of three free choices, after which there is no last move. A real deal has many ways to
    /// each position, and so would hide one that a sweep had lost.
    struct Tree {
        choices: u32,
        leaves_read: u32,
    }

    impl Space for Tree {
        const BATCH: usize = 1;

        fn compiled<T>(work: impl FnOnce() -> T) -> T {
            work()
        }

        fn width(&self) -> usize {
            1
        }

        fn game_length(&self) -> usize {
            4
        }

        fn key_after(&mut self, line: &[MoveId]) -> Vec<u64> {
            vec![line.iter().fold(1, |key, &id| 64 * key + u64::from(id))]
        }

        fn list_moves(&mut self, _: &[u64], played: usize, all: &mut Vec<Moves>, _: &mut Meter) {
            match played {
                ..3 => all.extend((0..self.choices).map(|id| Moves { id, lanes: 1 })),
                _ => self.leaves_read += 1,
            }
        }

        fn play(&mut self, key: &[u64], _: usize, id: MoveId, child: &mut [u64]) {
            child[0] = 64 * key[0] + u64::from(id);
        }

        fn steps_to_play(&self) -> usize {
            1
        }

        fn to_places(&self, _: &[MoveId]) -> Vec<PlacePair> {
            Vec::new()
        }
    }

    #[test]
    fn a_sweep_that_is_short_of_memory_loses_no_position() {
        for (choices, bytes) in
            (1..=33).flat_map(|choices| [0, 1000, 10_000].map(|bytes| (choices, bytes)))
        {
            let (tree, meter) = (&mut Tree { choices, leaves_read: 0 }, &mut Meter::new(u64::MAX));
            let mut sweep =
                Sweep::new(tree, SweepMemory { bytes, ..SweepMemory::USUAL }, meter).unwrap();
            assert_eq!(sweep.run(tree, meter).unwrap(), None);
            assert_eq!(tree.leaves_read, choices.pow(3), "{choices} choices in {bytes} bytes");
        }
    }
}
