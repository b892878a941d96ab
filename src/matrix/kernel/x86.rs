//! [`Lanes`] for AVX2 and AVX-512.
//!
//! Both vector types are private to this file and are used only under the entry point that
//! enables their instruction set. That is what makes each intrinsic below safe to call.

use super::lanes::Lanes;
use super::sweep;
use crate::Verdict;
use crate::matrix::Board;
use std::arch::x86_64::*;
use std::mem::transmute;

#[target_feature(enable = "avx2")]
pub fn solve_avx2<const N: usize>(board: &Board, region: u64) -> (Verdict, u32) {
    sweep::solve::<Avx2, 4, N>(board, region)
}

#[target_feature(enable = "avx512f")]
pub fn solve_avx512<const N: usize>(board: &Board, region: u64) -> (Verdict, u32) {
    sweep::solve::<Avx512, 8, N>(board, region)
}

/// The methods that differ between the two sets only in the names of their intrinsics.
macro_rules! lanewise {
    ($width:literal, $raw:ty, $left:ident, $right:ident, $($method:ident = $op:ident),*) => {
        #[inline(always)]
        fn load(sets: &[u64; $width]) -> Self {
            // SAFETY: both types have this size, and every bit pattern is valid in both.
            Self(unsafe { transmute::<[u64; $width], $raw>(*sets) })
        }

        #[inline(always)]
        fn store(self) -> [u64; $width] {
            // SAFETY: as in `load`.
            unsafe { transmute::<$raw, [u64; $width]>(self.0) }
        }

        #[inline(always)]
        fn shifts(self) -> [Self; 4] {
            let v = self.0;
            // SAFETY: the entry point enables the instruction set.
            unsafe { [Self($left(v, 1)), Self($right(v, 1)), Self($left(v, 8)), Self($right(v, 8))] }
        }

        $(
            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                // SAFETY: the entry point enables the instruction set.
                Self(unsafe { $op(self.0, other.0) })
            }
        )*
    };
}

#[derive(Clone, Copy)]
struct Avx2(__m256i);

impl Lanes<4> for Avx2 {
    lanewise! {
        4, __m256i, _mm256_slli_epi64, _mm256_srli_epi64,
        and = _mm256_and_si256, or = _mm256_or_si256, xor = _mm256_xor_si256
    }

    #[inline(always)]
    fn transpose(mut block: [Self; 4]) -> [Self; 4] {
        // SAFETY: the entry point enables AVX2.
        unsafe {
            for i in [0, 2] {
                let (a, b) = (block[i].0, block[i + 1].0);
                block[i].0 = _mm256_unpacklo_epi64(a, b);
                block[i + 1].0 = _mm256_unpackhi_epi64(a, b);
            }
            for i in [0, 1] {
                let (a, b) = (block[i].0, block[i + 2].0);
                block[i].0 = _mm256_permute2x128_si256(a, b, 0x20);
                block[i + 2].0 = _mm256_permute2x128_si256(a, b, 0x31);
            }
        }
        block
    }
}

#[derive(Clone, Copy)]
struct Avx512(__m512i);

impl Lanes<8> for Avx512 {
    lanewise! {
        8, __m512i, _mm512_slli_epi64, _mm512_srli_epi64,
        and = _mm512_and_si512, or = _mm512_or_si512, xor = _mm512_xor_si512
    }

    /// Three perfect shuffles: each rotates the six bits of (vector, lane) by one place.
    #[inline(always)]
    fn transpose(mut block: [Self; 8]) -> [Self; 8] {
        let low = Self::load(&[0, 8, 1, 9, 2, 10, 3, 11]).0;
        let high = Self::load(&[4, 12, 5, 13, 6, 14, 7, 15]).0;
        for _ in 0..3 {
            let before = block;
            for i in 0..4 {
                let (a, b) = (before[i].0, before[i + 4].0);
                // SAFETY: the entry point enables AVX-512F.
                unsafe {
                    block[2 * i].0 = _mm512_permutex2var_epi64(a, low, b);
                    block[2 * i + 1].0 = _mm512_permutex2var_epi64(a, high, b);
                }
            }
        }
        block
    }
}
