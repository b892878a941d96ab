//! Bit tricks that both games use.

/// The positions of the set bits of `set`, lowest first.
#[inline]
pub fn ones(mut set: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lowest = (set != 0).then(|| set.trailing_zeros() as usize);
        set &= set.wrapping_sub(1);
        lowest
    })
}

/// Bit `i` of the result tells whether `bytes[i]` is `wanted`.
#[inline]
pub fn positions_of(wanted: u8, bytes: &[u8; 64]) -> u64 {
    let (blocks, _) = bytes.as_chunks::<16>();
    blocks.iter().rev().fold(0, |set, block| set << 16 | u64::from(in_block(wanted, block)))
}

#[cfg(target_arch = "x86_64")]
#[inline]
fn in_block(wanted: u8, block: &[u8; 16]) -> u16 {
    use std::arch::x86_64::{_mm_cmpeq_epi8, _mm_loadu_si128, _mm_movemask_epi8, _mm_set1_epi8};
    // SAFETY: SSE2 is part of x86-64, and the load reads exactly the 16 bytes of `block`.
    unsafe {
        let block = _mm_loadu_si128(block.as_ptr().cast());
        _mm_movemask_epi8(_mm_cmpeq_epi8(block, _mm_set1_epi8(wanted as i8))) as u16
    }
}

#[cfg(not(target_arch = "x86_64"))]
use in_block_plain as in_block;

#[cfg(any(test, not(target_arch = "x86_64")))]
fn in_block_plain(wanted: u8, block: &[u8; 16]) -> u16 {
    block.iter().rev().fold(0, |set, &byte| set << 1 | u16::from(byte == wanted))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::dice::Dice;

    #[test]
    fn the_vector_comparison_matches_the_plain_one() {
        let mut dice = Dice::new(1, 0);
        for _ in 0..1000 {
            let block = std::array::from_fn(|_| [0, b'#', 0xff][dice.below(3)]);
            for wanted in [0, b'#', 0xff] {
                assert_eq!(in_block(wanted, &block), in_block_plain(wanted, &block));
            }
        }
    }
}
