//! A bounded memory of lost positions.

use std::ops::Range;
use xxhash_rust::xxh3::xxh3_64;

/// The table stops growing here; from then on a new position may evict an old one.
const MOST_BYTES: usize = 1 << 28;
/// How many slots in a row a position may be stored in.
const PROBES: usize = 4;

/// Whole positions are stored, never hashes of them, so a hit is always right. Forgetting one
/// only costs time. An all-zero slot is free: the empty position is never lost.
pub struct Memo {
    width: usize,
    slots: Vec<u8>,
    inserted: usize,
}

impl Memo {
    /// For positions that their first `width` bytes tell apart.
    pub fn new(width: usize) -> Self {
        let width = width.max(1);
        Self { width, slots: vec![0; 16 * width], inserted: 0 }
    }

    pub fn contains(&self, position: &[u8]) -> bool {
        let key = &position[..self.width];
        self.slots[self.bucket(key)].chunks_exact(self.width).any(|slot| slot == key)
    }

    pub fn insert(&mut self, position: &[u8]) {
        self.inserted += 1;
        if self.inserted > self.slots.len() / (2 * self.width) && 2 * self.slots.len() <= MOST_BYTES
        {
            let larger = vec![0; 2 * self.slots.len()];
            let old = std::mem::replace(&mut self.slots, larger);
            old.chunks_exact(self.width)
                .filter(|key| !is_free(key))
                .for_each(|key| self.store(key));
        }
        self.store(&position[..self.width]);
    }

    fn store(&mut self, key: &[u8]) {
        let range = self.bucket(key);
        let bucket = &mut self.slots[range];
        let slot = bucket.chunks_exact(self.width).position(is_free);
        bucket[slot.unwrap_or(self.inserted % PROBES) * self.width..][..self.width]
            .copy_from_slice(key);
    }

    fn bucket(&self, key: &[u8]) -> Range<usize> {
        let starts = (self.slots.len() / self.width - PROBES + 1) as u64;
        let first = (((xxh3_64(key) >> 32) * starts) >> 32) as usize;
        first * self.width..(first + PROBES) * self.width
    }
}

fn is_free(slot: &[u8]) -> bool {
    slot.iter().fold(0, |any, byte| any | byte) == 0
}

#[test]
fn it_never_claims_a_position_that_it_was_not_given() {
    let (mut memo, position) = (Memo::new(3), |number: u32| (number + 1).to_le_bytes());
    (0..20_000).step_by(2).for_each(|number| memo.insert(&position(number)));
    let (given, others): (Vec<u32>, Vec<u32>) =
        (0..20_000).filter(|&n| memo.contains(&position(n))).partition(|n| n % 2 == 0);
    assert!(others.is_empty() && given.len() > 9000, "{} remembered", given.len());
}
