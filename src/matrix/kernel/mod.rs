//! The bit-parallel solver.

mod lanes;
mod sweep;
#[cfg(target_arch = "x86_64")]
mod x86;

use super::Board;
use crate::Verdict;
use crate::base::simd::{Level, Simd};

impl Simd {
    /// Solves the game on the squares of `region`, which must hold the runner.
    ///
    /// Returns the verdict and the sweeps of the last fixed point. Unless the verdict is
    /// `Trapped`, that is the length of the game in turns.
    pub fn solve(self, board: &Board, region: u64) -> (Verdict, u32) {
        match (region | board.agents).count_ones() {
            0..=8 => self.solve_in_rows::<8>(board, region),
            9..=16 => self.solve_in_rows::<16>(board, region),
            17..=24 => self.solve_in_rows::<24>(board, region),
            25..=32 => self.solve_in_rows::<32>(board, region),
            _ => self.solve_in_rows::<64>(board, region),
        }
    }

    /// Not inlined, so that a small table never pays for the stack frame of a large one.
    #[inline(never)]
    fn solve_in_rows<const N: usize>(self, board: &Board, region: u64) -> (Verdict, u32) {
        match self.level() {
            Level::Portable => sweep::solve::<lanes::Portable, 2, N>(board, region),
            // SAFETY: `available` detected AVX2 before it made this value.
            #[cfg(target_arch = "x86_64")]
            Level::Avx2 => unsafe { x86::solve_avx2::<N>(board, region) },
            // SAFETY: `available` detected AVX-512F before it made this value.
            #[cfg(target_arch = "x86_64")]
            Level::Avx512 => unsafe { x86::solve_avx512::<N>(board, region) },
        }
    }
}
