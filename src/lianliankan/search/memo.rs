//! A bounded memory of lost positions.

use super::deal::Cards;
use crate::dice::scramble;

/// The table stops growing at 256 MiB; from then on a new position may evict an old one.
const MOST_WORDS: usize = 1 << 25;
/// How many slots in a row a position may be stored in.
const PROBES: usize = 4;

/// Whole positions are stored, never hashes of them, so a hit is always right. Forgetting one
/// only costs time. An all-zero slot is free: the empty position is never lost.
pub struct Memo {
    width: usize,
    slots: Vec<u64>,
    inserted: usize,
}

impl Memo {
    pub fn new(cards: usize) -> Self {
        let width = cards.div_ceil(64).max(1);
        Self { width, slots: vec![0; 64 * width], inserted: 0 }
    }

    pub fn contains(&self, cards: &Cards) -> bool {
        let key = &cards.0[..self.width];
        self.slots[self.bucket(key)].chunks_exact(self.width).any(|slot| slot.iter().eq(key))
    }

    pub fn insert(&mut self, cards: &Cards) {
        self.inserted += 1;
        if 2 * self.inserted * self.width > self.slots.len() && 2 * self.slots.len() <= MOST_WORDS {
            let larger = vec![0; 2 * self.slots.len()];
            let old = std::mem::replace(&mut self.slots, larger);
            old.chunks_exact(self.width)
                .filter(|key| !is_free(key))
                .for_each(|key| self.store(key));
        }
        self.store(&cards.0[..self.width]);
    }

    fn store(&mut self, key: &[u64]) {
        let range = self.bucket(key);
        let bucket = &mut self.slots[range];
        let slot = bucket.chunks_exact(self.width).position(is_free);
        bucket[slot.unwrap_or(self.inserted % PROBES) * self.width..][..self.width]
            .copy_from_slice(key);
    }

    fn bucket(&self, key: &[u64]) -> std::ops::Range<usize> {
        let hash = key.iter().fold(0, |hash, &word| scramble(hash ^ word));
        let starts = (self.slots.len() / self.width - PROBES + 1) as u64;
        let first = (((hash >> 32) * starts) >> 32) as usize;
        first * self.width..(first + PROBES) * self.width
    }
}

fn is_free(slot: &[u64]) -> bool {
    slot.iter().all(|&word| word == 0)
}
