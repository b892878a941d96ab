//! A bounded memory of lost positions.

/// The positions that share a bucket.
const SLOTS: usize = 4;
/// One word of each position in a bucket, so that all are compared at once.
type Words = [u64; SLOTS];

/// The table stops growing at 512 MiB.
const MOST_BYTES: usize = 1 << 29;

/// Whole positions are stored, never hashes of them, so a hit is always right. One that finds its
/// bucket full evicts another, which only costs time. An all-zero slot is free: the cleared board
/// is never lost.
pub struct Memo {
    width: usize,
    /// Each bucket is `width` of these in a row.
    words: Vec<Words>,
    buckets: usize,
    inserted: usize,
}

/// Where a position would be stored. It holds until the next insertion.
#[derive(Clone, Copy)]
pub struct Bucket(usize);

impl Memo {
    /// For positions that their first `width` words tell apart.
    pub fn new(width: usize) -> Self {
        let (width, buckets) = (width.max(1), 16);
        Self { width, words: vec![[0; SLOTS]; buckets * width], buckets, inserted: 0 }
    }

    /// It also starts to fetch what [`Self::has_in`] will read.
    #[inline(always)]
    pub fn bucket(&self, position: &[u64]) -> Bucket {
        let mix =
            |hash: u64, &word: &u64| (hash ^ hash >> 32 ^ word).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        let hash = mix(position[..self.width].iter().fold(0, mix), &0);
        let start = (((hash >> 32) * self.buckets as u64) >> 32) as usize * self.width;
        prefetch(&self.words[start][0]);
        prefetch(&self.words[start + self.width - 1][SLOTS - 1]);
        Bucket(start)
    }

    #[inline(always)]
    pub fn has_in(&self, Bucket(start): Bucket, position: &[u64]) -> bool {
        let (mut differences, mut any) = ([0; SLOTS], 0);
        for (stored, &word) in self.words[start..][..self.width].iter().zip(position) {
            differences = std::array::from_fn(|slot| differences[slot] | stored[slot] ^ word);
            any |= word;
        }
        differences.iter().fold(false, |found, &difference| found | (difference == 0)) & (any != 0)
    }

    #[inline]
    pub fn contains(&self, position: &[u64]) -> bool {
        self.has_in(self.bucket(position), position)
    }

    #[inline]
    pub fn insert(&mut self, position: &[u64]) {
        self.inserted += 1;
        if 2 * self.inserted > 3 * self.buckets && 2 * size_of_val(&self.words[..]) <= MOST_BYTES {
            self.grow();
        }
        self.store(position);
    }

    fn grow(&mut self) {
        self.buckets *= 2;
        let old = std::mem::replace(&mut self.words, vec![[0; SLOTS]; self.buckets * self.width]);
        let mut position = vec![0; self.width];
        for bucket in old.chunks_exact(self.width) {
            for slot in 0..taken(bucket) {
                position.iter_mut().zip(bucket).for_each(|(word, stored)| *word = stored[slot]);
                self.store(&position);
            }
        }
    }

    #[inline]
    fn store(&mut self, position: &[u64]) {
        let Bucket(start) = self.bucket(position);
        let bucket = &mut self.words[start..][..self.width];
        let slot =
            Some(taken(bucket)).filter(|&free| free < SLOTS).unwrap_or(self.inserted % SLOTS);
        bucket.iter_mut().zip(position).for_each(|(stored, &word)| stored[slot] = word);
    }
}

/// The slots in use, which are the first ones.
#[inline]
fn taken(bucket: &[Words]) -> usize {
    let or = |any: Words, stored: &Words| std::array::from_fn(|slot| any[slot] | stored[slot]);
    bucket.iter().fold([0; SLOTS], or).iter().map(|&any| usize::from(any != 0)).sum()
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
