//! A fingerprint of a collection of boards. It is stored, so it must never change.

use crate::Puzzle;
use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_64_with_seed;

/// The sum of the boards' XXH3 hashes, so neither their order nor any cut into parts matters.
/// `None` for a run that was stored without one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Digest(Option<u64>);

/// That of no boards.
impl Default for Digest {
    fn default() -> Self {
        Self(Some(0))
    }
}

impl Digest {
    pub fn unknown() -> Self {
        Self(None)
    }

    /// Adds a board under the rules with this text, and returns its hash.
    #[inline]
    pub fn add(&mut self, puzzle: &Puzzle, rules: &str) -> u64 {
        let hash = hash_of(puzzle, rules);
        self.merge(Self(Some(hash)));
        hash
    }

    #[inline]
    pub fn merge(&mut self, other: Self) {
        self.0 = self.0.zip(other.0).map(|(a, b)| a.wrapping_add(b));
    }

    pub fn from_text(text: Option<&str>) -> Self {
        Self(text.and_then(|text| u64::from_str_radix(text, 16).ok()))
    }

    /// `None` unless it is known.
    pub fn text(self) -> Option<String> {
        self.0.map(|sum| format!("{sum:016x}"))
    }
}

/// The hash of a board under the rules with this text.
#[inline]
pub fn hash_of(puzzle: &Puzzle, rules: &str) -> u64 {
    match puzzle {
        Puzzle::Matrix(board) => {
            let sets = [board.open, board.phones, board.runner, board.agents];
            xxh3_64_with_seed(sets.map(u64::to_le_bytes).as_flattened(), 0)
        }
        Puzzle::LianLianKan(board, _) => xxh3_64_with_seed(
            board.cells(),
            xxh3_64_with_seed(rules.as_bytes(), board.cols() as u64),
        ),
    }
}
