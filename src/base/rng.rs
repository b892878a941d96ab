//! Seeded random choices that never change.
//!
//! The boards that a seed gives are a promise. `rand` fixes the output of its named generators
//! but not its ranges and shuffles, so those two are defined here.

use rand::rngs::Xoshiro256PlusPlus;
use rand::{Rng, SeedableRng};

/// One of the 2^64 independent random streams of a seed.
#[derive(Clone)]
pub struct SeededRng(Xoshiro256PlusPlus);

impl SeededRng {
    /// Stream number `stream` of `seed`. Distinct pairs start from distinct states.
    #[inline]
    pub fn new(seed: u64, stream: u64) -> Self {
        let key = scramble(seed);
        let first = scramble(key ^ stream);
        let words = [first, scramble(first), scramble(first ^ key), scramble(!first)];
        let mut state = [0; 32];
        state.copy_from_slice(words.map(u64::to_le_bytes).as_flattened());
        Self(Xoshiro256PlusPlus::from_seed(state))
    }

    /// 64 random bits.
    #[inline]
    pub fn bits(&mut self) -> u64 {
        self.0.next_u64()
    }

    /// A number in `0..bound`, with a bias below `bound / 2^64`.
    #[inline]
    pub fn below(&mut self, bound: usize) -> usize {
        ((u128::from(self.bits()) * bound as u128) >> 64) as usize
    }

    /// A number in `low..=high`.
    #[inline]
    pub fn between(&mut self, low: usize, high: usize) -> usize {
        low + self.below(high - low + 1)
    }

    /// True once in `times`.
    pub fn one_in(&mut self, times: usize) -> bool {
        self.below(times) == 0
    }

    /// One of `items`, which must not be empty.
    pub fn pick<T: Copy>(&mut self, items: &[T]) -> T {
        items[self.below(items.len())]
    }

    /// Puts `items` in a uniformly random order.
    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.below(last + 1));
        }
    }
}

/// A seed from the operating system, short enough to type and exact in any JSON reader.
#[cfg(feature = "batch")]
pub fn fresh_seed() -> u64 {
    u64::from(rand::make_rng::<Xoshiro256PlusPlus>().next_u32())
}

/// One step of SplitMix64: a bijection that spreads each input bit over the whole word.
#[inline]
pub fn scramble(word: u64) -> u64 {
    let word = word.wrapping_add(0x9e37_79b9_7f4a_7c15);
    let word = (word ^ word >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let word = (word ^ word >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    word ^ word >> 31
}
