//! The choice of instruction set. No result depends on it.

pub mod bytes;
#[cfg(test)]
mod tests;
mod vectors;

#[cfg(test)]
pub(crate) use vectors::{Portable, call_with_vectors};
pub use vectors::{VectorWork, Vectors};

use std::sync::OnceLock;

/// The variable that caps the instruction set.
const VARIABLE: &str = "BOARDSIFT_SIMD";

/// An instruction set that this processor has. Only [`Simd::available`] makes one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Simd(Level);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Level {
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
            (Level::Avx2, x86::has_avx2()),
            #[cfg(target_arch = "x86_64")]
            (Level::Avx512, x86::has_avx2() && x86::has_avx512()),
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

    /// The set that the solvers use. The binary refuses a bad cap; the library plays safe.
    #[inline]
    pub fn chosen() -> Self {
        static CHOSEN: OnceLock<Simd> = OnceLock::new();
        *CHOSEN.get_or_init(|| Self::from_environment().unwrap_or(Self(Level::Portable)))
    }

    /// The name that `BOARDSIFT_SIMD` knows it by.
    pub fn name(self) -> &'static str {
        Self::NAMES[self.0 as usize]
    }

    #[inline]
    pub fn level(self) -> Level {
        self.0
    }

    /// Does `work`, with whatever is inlined into it compiled for this instruction set.
    #[inline(always)]
    pub fn run<T>(self, work: impl FnOnce() -> T) -> T {
        match self.0 {
            Level::Portable => work(),
            // SAFETY: `available` detected these features before it made this value.
            #[cfg(target_arch = "x86_64")]
            Level::Avx2 => unsafe { x86::with_avx2(work) },
            // SAFETY: `available` detected these features before it made this value.
            #[cfg(target_arch = "x86_64")]
            Level::Avx512 => unsafe { x86::with_avx512(work) },
        }
    }
}

#[cfg(target_arch = "x86_64")]
pub mod x86 {
    /// A test for some features, and a function that is compiled with them.
    macro_rules! features {
        ($has:ident, $with:ident: $($feature:tt),+) => {
            pub fn $has() -> bool {
                $(is_x86_feature_detected!($feature))&&+
            }

            $(#[target_feature(enable = $feature)])+
            pub fn $with<T>(work: impl FnOnce() -> T) -> T {
                work()
            }
        };
    }

    features!(has_avx2, with_avx2: "avx2", "bmi1", "bmi2", "lzcnt", "popcnt");
    features!(has_avx512, with_avx512: "avx512f", "avx512bw", "avx512vl", "bmi1", "bmi2", "lzcnt", "popcnt");
}
