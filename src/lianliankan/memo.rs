//! A bounded memory of lost positions: a transposition table.

use super::meter::{Meter, SearchAborted};
use crate::base::bits::{hash, prefetch};

/// The positions that share a bucket.
const SLOTS: usize = 4;
/// One word of each position in a bucket, so that all are compared at once.
type Words = [u64; SLOTS];

/// Whole positions are stored, never hashes of them, so a hit is always right. One that finds its
/// bucket full evicts another, which only costs time. An all-zero slot is free: the cleared board
/// is never lost.
pub struct Memo {
    width: usize,
    /// Each bucket is `width` of these in a row.
    words: Vec<Words>,
    /// A power of two.
    buckets: usize,
    most_bytes: usize,
    inserted: usize,
}

/// Where a position would be stored. It holds until the next insertion.
#[derive(Clone, Copy)]
pub struct Bucket(usize);

impl Memo {
    /// For positions that their first `width` words tell apart. It stops growing at `most_bytes`.
    pub fn new(width: usize, most_bytes: usize) -> Self {
        let (width, buckets) = (width.max(1), 16);
        Self { width, words: vec![[0; SLOTS]; buckets * width], buckets, most_bytes, inserted: 0 }
    }

    /// It also starts to fetch what [`Self::has_in`] will read.
    #[inline(always)]
    pub fn bucket(&self, position: &[u64]) -> Bucket {
        let start = (hash(&position[..self.width]) as usize & (self.buckets - 1)) * self.width;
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
    #[cfg(test)]
    pub fn contains(&self, position: &[u64]) -> bool {
        self.has_in(self.bucket(position), position)
    }

    #[inline]
    pub fn insert(&mut self, position: &[u64], meter: &mut Meter) -> Result<(), SearchAborted> {
        self.inserted += 1;
        if 2 * self.inserted > 3 * self.buckets
            && 2 * size_of_val(&self.words[..]) <= self.most_bytes
        {
            self.grow(meter)?;
        }
        self.store(position);
        Ok(())
    }

    /// Doubles the table in place: a bucket's positions stay in it, or go to its twin in the new half.
    fn grow(&mut self, meter: &mut Meter) -> Result<(), SearchAborted> {
        let (width, half) = (self.width, self.words.len());
        meter.reserve(&mut self.words, half)?;
        self.words.resize(2 * half, [0; SLOTS]);
        self.buckets *= 2;
        let (mut bucket, mut position) = (vec![[0; SLOTS]; width], vec![0; width]);
        for start in (0..half).step_by(width) {
            bucket.fill([0; SLOTS]);
            bucket.swap_with_slice(&mut self.words[start..start + width]);
            for slot in 0..taken(&bucket) {
                position.iter_mut().zip(&bucket).for_each(|(word, stored)| *word = stored[slot]);
                self.store(&position);
            }
        }
        Ok(())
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

#[test]
fn it_never_claims_a_position_that_it_was_not_given() {
    let (mut memo, position) =
        (Memo::new(3, usize::MAX), |number: u64| [number / 4 + 1, 0, number % 4]);
    let meter = &mut Meter::new(u64::MAX);
    (0..20_000).step_by(2).for_each(|number| memo.insert(&position(number), meter).unwrap());
    let (given, others): (Vec<u64>, Vec<u64>) =
        (0..20_000).filter(|&n| memo.contains(&position(n))).partition(|n| n % 2 == 0);
    assert!(!memo.contains(&[0; 3]) && !Memo::new(1, 0).contains(&[0]));
    assert!(others.is_empty() && given.len() > 9000, "{} remembered", given.len());
}
