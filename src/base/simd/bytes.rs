//! Vectors of 32 bytes. Each operation stands here twice: as an AVX2 instruction, which is chosen
//! at run time, and through `wide`, which uses the vectors that the build's target always has.

use super::Vectors;
use bytemuck::cast;
#[cfg(target_arch = "x86_64")]
use std::arch::x86_64::*;
use std::marker::PhantomData;
use std::ops::{Add, BitAnd, BitOr, BitXor, Sub};
use wide::{i8x32, i16x16, u8x16, u8x32};

pub const LANES: usize = 32;

/// A byte in each lane. A *mask* has 255 in the lanes where something holds, and 0 in the others.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(C, align(32))]
pub struct Bytes<V: Vectors>(pub [u8; LANES], PhantomData<V>);

/// Returns the value of an expression of AVX2 instructions, if those are in use.
macro_rules! return_if_avx2 {
    ($instructions:expr) => {
        #[cfg(target_arch = "x86_64")]
        if V::AVX2 {
            // SAFETY: `V::AVX2` is true only on a processor that has it.
            return unsafe { $instructions };
        }
    };
}

/// Defines methods that work on two vectors lane by lane.
macro_rules! lane_by_lane {
    ($($(#[$doc:meta])* $visibility:vis fn $name:ident = $instruction:ident, $portable:expr;)+) => {$(
        $(#[$doc])*
        #[inline(always)]
        $visibility fn $name(self, other: Self) -> Self {
            return_if_avx2!(Self::new(cast($instruction(cast(self.0), cast(other.0)))));
            Self::new(cast($portable(cast(self.0), cast(other.0))))
        }
    )+};
}

/// Does `work`, with whatever is inlined into it compiled for the instructions that `V` names.
#[inline(always)]
pub fn compiled<V: Vectors, T>(work: impl FnOnce() -> T) -> T {
    return_if_avx2!(crate::base::simd::x86::with_avx2(work));
    work()
}

impl<V: Vectors> Bytes<V> {
    pub const ZERO: Self = Self::new([0; LANES]);
    /// The mask of every lane.
    pub const ALL: Self = Self::new([u8::MAX; LANES]);

    #[inline(always)]
    pub const fn new(bytes: [u8; LANES]) -> Self {
        Self(bytes, PhantomData)
    }

    lane_by_lane! {
        pub fn min = _mm256_min_epu8, u8x32::min;
        pub fn max = _mm256_max_epu8, u8x32::max;
        /// By how much it exceeds `other`, or 0.
        pub fn saturating_sub = _mm256_subs_epu8, u8x32::saturating_sub;
        /// The mask of equal lanes.
        pub fn equals = _mm256_cmpeq_epi8, u8x32::simd_eq::<u8x32>;
        /// The sum as signed bytes, which stops at their limits.
        pub fn add_signed = _mm256_adds_epi8, i8x32::saturating_add;
    }

    #[inline(always)]
    pub fn splat(byte: u8) -> Self {
        return_if_avx2!(Self::new(cast(_mm256_set1_epi8(byte as i8))));
        Self::new(cast(u8x32::splat(byte)))
    }

    #[inline(always)]
    pub fn from_words([a, b, c, d]: [u64; 4]) -> Self {
        Self::new(cast([a.to_le(), b.to_le(), c.to_le(), d.to_le()]))
    }

    #[inline(always)]
    pub fn to_words(self) -> [u64; 4] {
        let [a, b, c, d] = cast(self.0);
        [u64::from_le(a), u64::from_le(b), u64::from_le(c), u64::from_le(d)]
    }

    /// Its bits that `other` lacks.
    #[inline(always)]
    pub fn and_not(self, other: Self) -> Self {
        return_if_avx2!(Self::new(cast(_mm256_andnot_si256(cast(other.0), cast(self.0)))));
        Self::new(cast(cast::<_, u8x32>(self.0) & !cast::<_, u8x32>(other.0)))
    }

    /// The mask of lanes that are no more than `other`.
    #[inline(always)]
    pub fn at_most(self, other: Self) -> Self {
        self.min(other).equals(self)
    }

    /// For a mask: `yes` in its lanes, and `no` in the others.
    #[inline(always)]
    pub fn select(self, yes: Self, no: Self) -> Self {
        return_if_avx2!(Self::new(cast(_mm256_blendv_epi8(cast(no.0), cast(yes.0), cast(self.0)))));
        self & yes | no.and_not(self)
    }

    #[inline(always)]
    pub fn shift_right(self, bits: u8) -> Self {
        // Bytes are shifted in twos, so what one spills into the other is cleared.
        let kept = Self::splat(u8::MAX >> bits);
        return_if_avx2!(
            Self::new(cast(_mm256_srl_epi16(cast(self.0), _mm_cvtsi32_si128(bits.into())))) & kept
        );
        Self::new(cast(cast::<_, i16x16>(self.0) >> bits)) & kept
    }

    #[inline(always)]
    pub fn is_zero(self) -> bool {
        self.equals(Self::ZERO).lanes() == u32::MAX
    }

    /// For a mask: a bit for each of its lanes.
    #[inline(always)]
    pub fn lanes(self) -> u32 {
        return_if_avx2!(_mm256_movemask_epi8(cast(self.0)) as u32);
        u8x32::to_bitmask(cast(self.0))
    }

    /// The entry that each lane names. A lane must be under 16, or else 255, which gives 0.
    #[inline(always)]
    pub fn look_up(self, table: &[u8; 16]) -> Self {
        self.look_up_in_halves(Self::in_both_halves(table))
    }

    #[inline(always)]
    pub fn in_both_halves(half: &[u8; 16]) -> Self {
        return_if_avx2!(Self::new(cast(_mm256_broadcastsi128_si256(cast(*half)))));
        Self::new(cast([*half; 2]))
    }

    /// As [`Self::look_up`], where each half of the lanes has its own half of `tables`.
    #[inline(always)]
    pub fn look_up_in_halves(self, tables: Self) -> Self {
        return_if_avx2!(Self::new(cast(_mm256_shuffle_epi8(cast(tables.0), cast(self.0)))));
        let ([low, high], tables): ([u8x16; 2], [u8x16; 2]) = (cast(self.0), cast(tables.0));
        // Nearly every x86 processor has the instruction, but the build's target does not promise it.
        #[cfg(target_arch = "x86_64")]
        if is_x86_feature_detected!("ssse3") {
            // SAFETY: it has just been detected.
            let look_up = |table, lanes| unsafe { _mm_shuffle_epi8(cast(table), cast(lanes)) };
            return Self::new(cast([look_up(tables[0], low), look_up(tables[1], high)]));
        }
        Self::new(cast([tables[0].shuffle_zeroing(low), tables[1].shuffle_zeroing(high)]))
    }

    #[inline(always)]
    pub fn swap_halves(self) -> Self {
        return_if_avx2!(Self::new(cast(_mm256_permute4x64_epi64::<0b0100_1110>(cast(self.0)))));
        let [low, high]: [u8x16; 2] = cast(self.0);
        Self::new(cast([high, low]))
    }

    /// Vector `i` of the result has, in each lane, byte `i` of that lane's two words.
    #[inline(always)]
    pub fn transpose(words_of: impl Fn(usize) -> [u64; 2]) -> [Self; 16] {
        let mut rows = [Self::ZERO; 16];
        for (lane, row) in rows.iter_mut().enumerate() {
            *row = Self::from_halves(words_of(lane), words_of(lane + 16));
        }
        // Each round moves one bit of a byte's row number into its column number, and one back.
        for _ in 0..4 {
            let old = rows;
            for row in 0..8 {
                [rows[2 * row], rows[2 * row + 1]] = old[row].interleave(old[row + 8]);
            }
        }
        rows
    }

    #[inline(always)]
    fn from_halves(low: [u64; 2], high: [u64; 2]) -> Self {
        return_if_avx2!(Self::new(cast(_mm256_set_m128i(cast(high), cast(low)))));
        Self::from_words([low[0], low[1], high[0], high[1]])
    }

    /// Within each half: the first eight bytes of both vectors in turn, and then the last eight.
    #[inline(always)]
    fn interleave(self, other: Self) -> [Self; 2] {
        return_if_avx2!([
            Self::new(cast(_mm256_unpacklo_epi8(cast(self.0), cast(other.0)))),
            Self::new(cast(_mm256_unpackhi_epi8(cast(self.0), cast(other.0)))),
        ]);
        let ([a, b], [c, d]): ([u8x16; 2], [u8x16; 2]) = (cast(self.0), cast(other.0));
        [
            Self::new(cast([u8x16::unpack_low(a, c), u8x16::unpack_low(b, d)])),
            Self::new(cast([u8x16::unpack_high(a, c), u8x16::unpack_high(b, d)])),
        ]
    }
}

/// Defines operators. Sums and differences wrap round.
macro_rules! operators {
    ($($operator:ident::$name:ident = $instruction:ident;)+) => {$(
        impl<V: Vectors> $operator for Bytes<V> {
            type Output = Self;

            lane_by_lane! { fn $name = $instruction, <u8x32 as $operator>::$name; }
        }
    )+};
}

operators! {
    Add::add = _mm256_add_epi8;
    Sub::sub = _mm256_sub_epi8;
    BitAnd::bitand = _mm256_and_si256;
    BitOr::bitor = _mm256_or_si256;
    BitXor::bitxor = _mm256_xor_si256;
}

/// A sum of 16 bits for each lane, which wraps round.
#[derive(Clone, Copy, Default)]
pub struct Sums<V: Vectors> {
    even: i16x16,
    odd: i16x16,
    vectors: PhantomData<V>,
}

impl<V: Vectors> Sums<V> {
    /// Adds `factor` times each lane of `terms`, which are signed.
    #[inline(always)]
    pub fn add(&mut self, factor: u8, terms: Bytes<V>) {
        return_if_avx2!({
            let (on_even, terms) = (_mm256_set1_epi16(factor.into()), cast(terms.0));
            let on_odd = _mm256_slli_epi16::<8>(on_even);
            self.even =
                cast(_mm256_add_epi16(cast(self.even), _mm256_maddubs_epi16(on_even, terms)));
            self.odd = cast(_mm256_add_epi16(cast(self.odd), _mm256_maddubs_epi16(on_odd, terms)));
        });
        let (twos, factor) = (cast::<_, i16x16>(terms.0), i16x16::splat(factor.into()));
        self.even += (twos << 8_u8 >> 8_u8) * factor;
        self.odd += (twos >> 8_u8) * factor;
    }

    #[inline(always)]
    pub fn to_array(self) -> [i16; LANES] {
        let halves = [self.even.to_array(), self.odd.to_array()];
        std::array::from_fn(|lane| halves[lane % 2][lane / 2])
    }
}
