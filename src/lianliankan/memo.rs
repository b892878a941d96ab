//! A bounded memory of lost positions.

use std::ops::Range;

/// The table stops growing at 512 MiB; from then on a new position may evict an old one.
const MOST_WORDS: usize = 1 << 26;
/// How many slots in a row a position may be stored in.
const PROBES: usize = 4;

/// Whole positions are stored, never hashes of them, so a hit is always right. Forgetting one
/// only costs time. An all-zero slot is free: the cleared board is never lost.
pub struct Memo {
    width: usize,
    slots: Vec<u64>,
    /// The slots that a bucket can start at.
    starts: usize,
    inserted: usize,
}

impl Memo {
    /// For positions that their first `width` words tell apart.
    pub fn new(width: usize) -> Self {
        let width = width.max(1);
        Self { width, slots: vec![0; 64 * width], starts: 64 - PROBES + 1, inserted: 0 }
    }

    /// Starts to fetch what [`Self::contains`] will read.
    #[inline(always)]
    pub fn expect(&self, position: &[u64]) {
        let start = self.bucket(&position[..self.width]).start;
        prefetch(&self.slots[start]);
        prefetch(&self.slots[start + PROBES * self.width - 1]);
    }

    #[inline(always)]
    pub fn contains(&self, position: &[u64]) -> bool {
        let key = &position[..self.width];
        let mut at = self.bucket(key).start;
        for _ in 0..PROBES {
            if self.slots[at] == key[0] && is_same(&self.slots[at..at + self.width], key) {
                return !is_free(key);
            }
            at += self.width;
        }
        false
    }

    #[inline]
    pub fn insert(&mut self, position: &[u64]) {
        self.inserted += 1;
        if 5 * self.inserted > 2 * self.starts && 2 * self.slots.len() <= MOST_WORDS {
            let larger = vec![0; 2 * self.slots.len()];
            self.starts = larger.len() / self.width - PROBES + 1;
            let old = std::mem::replace(&mut self.slots, larger);
            old.chunks_exact(self.width)
                .filter(|key| !is_free(key))
                .for_each(|key| self.store(key));
        }
        self.store(&position[..self.width]);
    }

    #[inline]
    fn store(&mut self, key: &[u64]) {
        let start = self.bucket(key).start;
        let slot = |probe: usize| start + probe * self.width..start + (probe + 1) * self.width;
        let free = (0..PROBES).find(|&probe| is_free(&self.slots[slot(probe)]));
        let slot = slot(free.unwrap_or(self.inserted % PROBES));
        self.slots[slot].iter_mut().zip(key).for_each(|(slot, word)| *slot = *word);
    }

    #[inline(always)]
    fn bucket(&self, key: &[u64]) -> Range<usize> {
        let first = (((hash(key) >> 32) * self.starts as u64) >> 32) as usize;
        first * self.width..(first + PROBES) * self.width
    }
}

/// The same on every machine. Its high bits are the best.
#[inline(always)]
pub fn hash(key: &[u64]) -> u64 {
    key.iter().fold(0, |hash: u64, &word| {
        let mixed = (hash ^ word).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        (mixed ^ mixed >> 32).wrapping_mul(0xbf58_476d_1ce4_e5b9)
    })
}

/// Keys are too short for a call to `memcmp` to pay.
#[inline(always)]
pub fn is_same(a: &[u64], b: &[u64]) -> bool {
    a.iter().zip(b).all(|(a, b)| a == b)
}

#[inline(always)]
fn is_free(slot: &[u64]) -> bool {
    slot.iter().all(|&word| word == 0)
}

#[inline(always)]
fn prefetch(_word: &u64) {
    // SAFETY: SSE is part of x86-64, and a prefetch reads nothing.
    #[cfg(target_arch = "x86_64")]
    unsafe {
        use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        _mm_prefetch(std::ptr::from_ref(_word).cast(), _MM_HINT_T0);
    }
}

#[test]
fn it_never_claims_a_position_that_it_was_not_given() {
    let (mut memo, position) = (Memo::new(3), |number: u64| [number / 4 + 1, 0, number % 4]);
    (0..20_000).step_by(2).for_each(|number| memo.insert(&position(number)));
    let (given, others): (Vec<u64>, Vec<u64>) =
        (0..20_000).filter(|&n| memo.contains(&position(n))).partition(|n| n % 2 == 0);
    assert!(!memo.contains(&[0; 3]) && !Memo::new(1).contains(&[0]));
    assert!(others.is_empty() && given.len() > 9000, "{} remembered", given.len());
}
