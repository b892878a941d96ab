//! Layers of positions in one block of memory, the last of which is *open*: it takes each new
//! position once.
//!
//! Every move removes two cards, so a position can only repeat within its own layer, and only the
//! open layer needs a hash table. Whole keys are compared, so a collision costs only time.

use super::space::{LANES, Moves, Space};
use super::trail::Origin;
use crate::base::bits::{hash, ones, prefetch};
use crate::lianliankan::meter::{Meter, SearchAborted};
use std::hint::select_unpredictable;
use std::ops::Range;

/// So many children wait while their slots are fetched into the cache.
const WAITING: usize = 128;

/// Records, which are counted from the start of the block.
pub struct Layers {
    /// The words in a record.
    stride: usize,
    words: Vec<u64>,
    /// The first record of the open layer.
    open: usize,
    /// Linear probing over a power of two of slots, of which at most five eighths are used. A slot
    /// holds 0, or a number from 1 in the open layer. Its spare high bits repeat those of the hash.
    slots: Vec<u32>,
    /// Children that are yet to be looked up, and their hashes.
    waiting: Vec<u64>,
    hashes: [u32; WAITING + LANES],
    waiting_count: usize,
}

impl Layers {
    /// For keys of `width` words.
    pub fn new(width: usize) -> Self {
        Self {
            stride: width + 1,
            words: Vec::new(),
            open: 0,
            slots: Vec::new(),
            waiting: vec![0; (WAITING + LANES) * (width + 1)],
            hashes: [0; WAITING + LANES],
            waiting_count: 0,
        }
    }

    /// Leaves one closed layer, with this one position.
    pub fn start_from(&mut self, key: &[u64], meter: &mut Meter) -> Result<(), SearchAborted> {
        self.words.clear();
        meter.reserve(&mut self.words, self.stride)?;
        self.words.extend(key.iter().chain(&[0]));
        (self.open, self.waiting_count) = (1, 0);
        self.reserve_for(1, meter)
    }

    #[inline(always)]
    pub fn records(&self, range: Range<usize>) -> &[u64] {
        &self.words[range.start * self.stride..range.end * self.stride]
    }

    /// The number of records in closed layers.
    #[inline(always)]
    pub fn closed(&self) -> usize {
        self.open
    }

    #[inline(always)]
    pub fn closed_bytes(&self) -> usize {
        self.open * self.stride * size_of::<u64>()
    }

    #[inline(always)]
    pub fn open_bytes(&self) -> usize {
        size_of_val(&self.words[..]) - self.closed_bytes()
    }

    /// Readies the open layer, which must be empty, for the children of so many parents.
    pub fn reserve_for(&mut self, parents: usize, meter: &mut Meter) -> Result<(), SearchAborted> {
        // Small layers can grow much faster than large ones, and spare slots cost them little.
        self.clear_slots((5 * parents / 2).max(8 * parents.clamp(8, 2048)), meter)
    }

    /// Closes the open layer, drops some earlier records, and returns the size of that layer.
    #[inline(always)]
    pub fn close(
        &mut self,
        dropped: Range<usize>,
        meter: &mut Meter,
    ) -> Result<usize, SearchAborted> {
        self.take_in_waiting(meter)?;
        let size = self.words.len() / self.stride - self.open;
        self.words.drain(dropped.start * self.stride..dropped.end * self.stride);
        self.open = self.words.len() / self.stride;
        Ok(size)
    }

    /// Adds to the open layer what `moves` lead to from the batch that starts at record `first`.
    /// `marks` has the trail's mark for each position of the batch.
    #[inline(always)]
    pub fn add_children<S: Space>(
        &mut self,
        space: &mut S,
        (first, played): (usize, usize),
        marks: &[u32; LANES],
        moves: &[Moves],
        meter: &mut Meter,
    ) -> Result<(), SearchAborted> {
        // The usual size gets code of its own, in which the loops over words are unrolled.
        match self.stride {
            3 => self.add_children_of_stride(3, space, (first, played), marks, moves, meter),
            other => {
                self.add_children_of_stride(other, space, (first, played), marks, moves, meter)
            }
        }
    }

    #[inline(always)]
    fn add_children_of_stride(
        &mut self,
        stride: usize,
        space: &mut impl Space,
        (first, played): (usize, usize),
        marks: &[u32; LANES],
        moves: &[Moves],
        meter: &mut Meter,
    ) -> Result<(), SearchAborted> {
        let (width, mut children) = (stride - 1, 0);
        for &Moves { id, lanes } in moves {
            let (mut count, mask) = (self.waiting_count, self.slots.len() - 1);
            for lane in ones(lanes.into()) {
                let parent = &self.words[(first + lane) * stride..][..width];
                let child = &mut self.waiting[count * stride..][..stride];
                space.play(parent, played, id, &mut child[..width]);
                child[width] = Origin::new(id, marks[lane % LANES]).0;
                self.hashes[count] = hash(&child[..width]);
                prefetch(&self.slots[self.hashes[count] as usize & mask]);
                count += 1;
            }
            children += count - self.waiting_count;
            self.waiting_count = count;
            if count >= WAITING {
                self.take_in_waiting(meter)?;
            }
        }
        // A table that has outgrown the caches is slower.
        let misses = self.slots.len().ilog2().saturating_sub(17) as usize / 2;
        meter.add(children * (2 + width / 2 + misses + space.steps_to_play()));
        Ok(())
    }

    #[inline(never)]
    fn take_in_waiting(&mut self, meter: &mut Meter) -> Result<(), SearchAborted> {
        match self.stride {
            2 => self.take_in_with_stride(2, meter),
            3 => self.take_in_with_stride(3, meter),
            other => self.take_in_with_stride(other, meter),
        }
    }

    /// Of a position's origins, the highest is kept.
    #[inline(always)]
    fn take_in_with_stride(
        &mut self,
        stride: usize,
        meter: &mut Meter,
    ) -> Result<(), SearchAborted> {
        let (count, width) = (std::mem::take(&mut self.waiting_count), stride - 1);
        let mut size = self.words.len() / stride - self.open;
        if 8 * (size + count) > 5 * self.slots.len() {
            self.rebuild_slots(2 * (size + count), meter)?;
        }
        meter.reserve(&mut self.words, count * stride)?;
        let Self { words, slots, waiting, hashes, open, .. } = self;
        let (mask, slots) = (slots.len() as u32 - 1, &mut slots[..]);
        let start_of = |slot: u32| (*open + (slot & mask) as usize - 1) * stride;
        for &hash in &hashes[..count] {
            // Most children that are known already are found in their first slot.
            let slot = slots[(hash & mask) as usize];
            let is_likely = (slot != 0) & ((slot ^ hash) & !mask == 0);
            prefetch(&words[select_unpredictable(is_likely, start_of(slot.max(1)), 0)]);
        }
        for (child, &hash) in waiting.chunks_exact(stride).zip(&hashes[..count]) {
            let mut index = hash & mask;
            loop {
                let slot = slots[index as usize];
                if slot == 0 {
                    size += 1;
                    slots[index as usize] = hash & !mask | size as u32;
                    words.extend_from_slice(child);
                    break;
                }
                if (slot ^ hash) & !mask == 0 {
                    let known = &mut words[start_of(slot)..][..stride];
                    if (0..width).fold(0, |differs, word| differs | known[word] ^ child[word]) == 0
                    {
                        known[width] = known[width].max(child[width]);
                        break;
                    }
                }
                index = (index + 1) & mask;
            }
        }
        Ok(())
    }

    fn clear_slots(&mut self, at_least: usize, meter: &mut Meter) -> Result<(), SearchAborted> {
        let count = at_least.next_power_of_two();
        self.slots.clear();
        meter.reserve(&mut self.slots, count)?;
        self.slots.resize(count, 0);
        Ok(())
    }

    #[inline(never)]
    fn rebuild_slots(&mut self, at_least: usize, meter: &mut Meter) -> Result<(), SearchAborted> {
        self.clear_slots(at_least, meter)?;
        let (mask, layer) = (self.slots.len() as u32 - 1, &self.words[self.open * self.stride..]);
        for (number, record) in (1..).zip(layer.chunks_exact(self.stride)) {
            let hash = hash(&record[..self.stride - 1]);
            let mut index = hash & mask;
            while self.slots[index as usize] != 0 {
                index = (index + 1) & mask;
            }
            self.slots[index as usize] = hash & !mask | number;
        }
        meter.add(layer.len());
        Ok(())
    }
}
