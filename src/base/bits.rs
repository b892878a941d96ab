//! Bit tricks that both games use.

use wide::u8x16;

/// The positions of the set bits of `set`, lowest first.
#[inline]
pub fn ones(mut set: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lowest = (set != 0).then(|| set.trailing_zeros() as usize);
        set &= set.wrapping_sub(1);
        lowest
    })
}

/// A hash for tables that compare whole keys. It is the same on every machine.
#[inline(always)]
pub fn hash(words: &[u64]) -> u32 {
    let mix = |hash: u64, &word: &u64| {
        let mixed = hash ^ word;
        (mixed ^ mixed >> 32).wrapping_mul(0x9e37_79b9_7f4a_7c15)
    };
    (mix(words.iter().fold(0, mix), &0) >> 32) as u32
}

/// Starts to fetch `_item` into the cache.
#[inline(always)]
pub fn prefetch<T>(_item: &T) {
    // SAFETY: SSE is part of x86-64, and a prefetch reads nothing.
    #[cfg(target_arch = "x86_64")]
    unsafe {
        use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        _mm_prefetch(std::ptr::from_ref(_item).cast(), _MM_HINT_T0);
    }
}

/// Bit `i` of the result tells whether `bytes[i]` is `wanted`.
#[inline]
pub fn positions_of(wanted: u8, bytes: &[u8; 64]) -> u64 {
    let (blocks, _) = bytes.as_chunks::<16>();
    blocks.iter().rev().fold(0, |set, block| set << 16 | u64::from(compare(block, &[wanted; 16])))
}

/// Bit `i` of the result tells whether `a[i]` is `b[i]`, for at least the first `count` bits.
/// Both must have 32 bytes or more.
#[inline(always)]
pub fn same_bytes(a: &[u8], b: &[u8], count: usize) -> u64 {
    let ((a, _), (b, _)) = (a[..32].as_chunks(), b[..32].as_chunks());
    let high = if count > 16 { compare(&a[1], &b[1]) } else { 0 };
    u64::from(high) << 16 | u64::from(compare(&a[0], &b[0]))
}

/// Bit `i` tells whether `bytes[i]` is below `bound`.
#[inline(always)]
pub fn bytes_below(bytes: &[u8], bound: u8, count: usize) -> u64 {
    let mut capped = [0; 32];
    for (capped, byte) in capped.iter_mut().zip(&bytes[..32]) {
        *capped = (bound - 1).min(*byte);
    }
    same_bytes(bytes, &capped, count)
}

#[inline(always)]
fn compare(a: &[u8; 16], b: &[u8; 16]) -> u16 {
    u8x16::new(*a).simd_eq(u8x16::new(*b)).to_bitmask() as u16
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::rng::SeededRng;

    fn compare_plainly(a: &[u8; 16], b: &[u8; 16]) -> u16 {
        a.iter().zip(b).rev().fold(0, |set, (a, b)| set << 1 | u16::from(a == b))
    }

    #[test]
    fn the_vector_comparison_matches_the_plain_one() {
        let mut rng = SeededRng::new(1, 0);
        for _ in 0..1000 {
            let [a, b] = [(); 2].map(|()| std::array::from_fn(|_| rng.pick(&[0, b'#', 0xff])));
            assert_eq!(compare(&a, &b), compare_plainly(&a, &b));
        }
    }
}
