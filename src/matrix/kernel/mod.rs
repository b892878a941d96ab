//! The bit-parallel solver, and the choice of instruction set for it.

mod lanes;
mod sweep;
#[cfg(target_arch = "x86_64")]
mod x86;

use super::Board;
use crate::Verdict;
use std::sync::OnceLock;

/// The variable that caps the instruction set.
const VARIABLE: &str = "BOARDSIFT_SIMD";

/// An instruction set that this processor has. Only [`Simd::available`] makes one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Simd(Level);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Level {
    Portable,
    #[cfg(target_arch = "x86_64")]
    Avx2,
    #[cfg(target_arch = "x86_64")]
    Avx512,
}

impl Simd {
    /// The names that the variable takes, slowest first.
    pub const NAMES: [&str; 3] = ["portable", "avx2", "avx512"];

    /// What this processor can run, slowest first.
    pub fn available() -> Vec<Self> {
        let levels = [
            (Level::Portable, true),
            #[cfg(target_arch = "x86_64")]
            (Level::Avx2, is_x86_feature_detected!("avx2")),
            #[cfg(target_arch = "x86_64")]
            (Level::Avx512, is_x86_feature_detected!("avx512f")),
        ];
        levels.into_iter().filter(|&(_, present)| present).map(|(level, _)| Self(level)).collect()
    }

    /// The fastest set within the cap that `BOARDSIFT_SIMD` names.
    pub fn from_environment() -> Result<Self, String> {
        let cap = std::env::var(VARIABLE).unwrap_or_default().to_ascii_lowercase();
        let most = match Self::NAMES.iter().position(|&name| name == cap) {
            Some(position) => position,
            None if cap.is_empty() => usize::MAX,
            None => return Err(format!("{VARIABLE} is {cap:?}; use {}", Self::NAMES.join(", "))),
        };
        let best = Self::available().into_iter().rfind(|simd| simd.0 as usize <= most);
        Ok(best.unwrap_or(Self(Level::Portable)))
    }

    /// The set that the solver uses. The binary refuses a bad cap; the library plays safe.
    pub fn chosen() -> Self {
        static CHOSEN: OnceLock<Simd> = OnceLock::new();
        *CHOSEN.get_or_init(|| Self::from_environment().unwrap_or(Self(Level::Portable)))
    }

    /// The name that `BOARDSIFT_SIMD` knows it by.
    pub fn name(self) -> &'static str {
        Self::NAMES[self.0 as usize]
    }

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
        match self.0 {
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
