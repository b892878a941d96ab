//! What is known about one solved board.

use crate::Verdict;
use crate::lianliankan::Move;
use crate::lianliankan::players::Games;

/// All that is known about one solved board.
pub struct Measures {
    pub verdict: Verdict,
    pub nodes: u64,
    pub moves: Vec<Move>,
    pub games: Games,
    /// The number in each column that was asked for, where it has one.
    pub numbers: Vec<Option<u64>>,
    /// The text in each column that was asked for, where that takes some working out.
    pub texts: Vec<String>,
    /// Whether the verdict was taken from a file, so that nothing else is known.
    pub is_claimed: bool,
}

impl Measures {
    pub fn claimed(verdict: Verdict) -> Self {
        let (moves, games, numbers, texts) = Default::default();
        Self { verdict, nodes: 0, moves, games, numbers, texts, is_claimed: true }
    }
}
