//! The vector interface that the kernel is written against, and its portable version.

/// `W` sets of squares, worked on at once.
///
/// Implementations mark every method `#[inline(always)]`, so that the whole kernel is compiled
/// inside the one function that enables the instruction set.
pub trait Lanes<const W: usize>: Copy {
    fn load(sets: &[u64; W]) -> Self;
    fn store(self) -> [u64; W];
    fn and(self, other: Self) -> Self;
    fn or(self, other: Self) -> Self;
    fn xor(self, other: Self) -> Self;
    /// Each lane shifted by `<< 1`, `>> 1`, `<< 8` and `>> 8`.
    fn shifts(self) -> [Self; 4];
    /// Lane `j` of vector `i` becomes lane `i` of vector `j`.
    fn transpose(block: [Self; W]) -> [Self; W];

    #[inline(always)]
    fn splat(set: u64) -> Self {
        Self::load(&[set; W])
    }
}

/// Two plain words, which the compiler keeps in an SSE2 or NEON register.
#[derive(Clone, Copy)]
pub struct Portable(u64, u64);

impl Lanes<2> for Portable {
    #[inline(always)]
    fn load(sets: &[u64; 2]) -> Self {
        Self(sets[0], sets[1])
    }

    #[inline(always)]
    fn store(self) -> [u64; 2] {
        [self.0, self.1]
    }

    #[inline(always)]
    fn and(self, other: Self) -> Self {
        Self(self.0 & other.0, self.1 & other.1)
    }

    #[inline(always)]
    fn or(self, other: Self) -> Self {
        Self(self.0 | other.0, self.1 | other.1)
    }

    #[inline(always)]
    fn xor(self, other: Self) -> Self {
        Self(self.0 ^ other.0, self.1 ^ other.1)
    }

    #[inline(always)]
    fn shifts(self) -> [Self; 4] {
        let Self(a, b) = self;
        [Self(a << 1, b << 1), Self(a >> 1, b >> 1), Self(a << 8, b << 8), Self(a >> 8, b >> 8)]
    }

    #[inline(always)]
    fn transpose([top, bottom]: [Self; 2]) -> [Self; 2] {
        [Self(top.0, bottom.0), Self(top.1, bottom.1)]
    }
}
