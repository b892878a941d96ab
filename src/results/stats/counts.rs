//! Boards counted by verdict.

use crate::Verdict;
use serde::{Deserialize, Serialize};

/// Boards by verdict, in the order of [`Game::verdicts`](crate::Game::verdicts).
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Counts(pub [u64; 3]);

impl Counts {
    pub fn total(&self) -> u64 {
        self.0.iter().sum()
    }
}

impl std::ops::AddAssign for Counts {
    fn add_assign(&mut self, other: Self) {
        self.0 = std::array::from_fn(|slot| self.0[slot] + other.0[slot]);
    }
}

/// A verdict's place in [`Counts`].
#[inline]
pub fn slot(verdict: Verdict) -> usize {
    match verdict {
        Verdict::Escape | Verdict::Yes => 0,
        Verdict::Eliminated | Verdict::No => 1,
        Verdict::Trapped | Verdict::Unknown => 2,
    }
}
