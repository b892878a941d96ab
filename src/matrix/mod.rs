//! Matrix (UVa 10358): a runner races two agents for a phone on an 8x8 board.
//!
//! ```
//! use boardsift::{Verdict, matrix};
//!
//! let board = "AA.M...P/########/########/########/########/########/########/########".parse()?;
//! assert_eq!(matrix::solve(&board), Verdict::Escape);
//! assert_eq!(matrix::turns(&board), Some(4));
//! # Ok::<(), boardsift::Error>(())
//! ```

pub(crate) mod board;
mod duel;
mod kernel;
pub(crate) mod play;
pub(crate) mod reference;
pub(crate) mod shortcuts;
pub(crate) mod squares;
#[cfg(test)]
mod tests;

pub use board::{Board, Cell};

use crate::Verdict;
use crate::simd::Simd;
use shortcuts::Race;

/// Captures come first: among the boards that the shortcuts leave, they are the most common.
const BOTH: &[Verdict] = &[Verdict::Eliminated, Verdict::Escape];

/// Decides the game exactly: [`Verdict::Escape`], [`Verdict::Eliminated`] or [`Verdict::Trapped`].
pub fn solve(board: &Board) -> Verdict {
    solve_counting(board).0
}

/// The runner's moves when the winner ends the game as soon as it can and the loser delays.
/// `None` if the runner is trapped.
pub fn turns(board: &Board) -> Option<u32> {
    let (verdict, sweeps) = Simd::chosen().solve(board, shortcuts::region(board), BOTH);
    (verdict != Verdict::Trapped).then_some(sweeps)
}

/// The verdict, and the kernel's sweeps for it: 0 where a shortcut settles the board.
#[inline]
pub(crate) fn solve_counting(board: &Board) -> (Verdict, u32) {
    let Race::Lost(safe) = shortcuts::race(board) else {
        return (Verdict::Escape, 0);
    };
    let region = shortcuts::region(board);
    if region & board.agents == 0 {
        // Nobody can catch the runner, and it would have won the race to any phone in reach.
        return (Verdict::Trapped, 0);
    }
    if shortcuts::is_cornered(safe, region) {
        return (Verdict::Eliminated, 0);
    }
    let is_duel = shortcuts::is_endless_chase(board, region);
    if is_duel && region & board.phones == 0 {
        return (Verdict::Trapped, 0);
    }
    let board = shortcuts::with_short_ends(board, region);
    if is_duel {
        let (escapes, sweeps) = duel::escapes(&board);
        return (if escapes { Verdict::Escape } else { Verdict::Trapped }, sweeps);
    }
    // The kernel's work grows with the square of its rows, which come in eights.
    let rows = |board: &Board| board.open.count_ones().div_ceil(8);
    let small = shortcuts::close_quarters(&board, safe).filter(|small| rows(small) < rows(&board));
    match small.map(|small| Simd::chosen().solve(&small, small.open, &[Verdict::Eliminated])) {
        Some((Verdict::Eliminated, sweeps)) => (Verdict::Eliminated, sweeps),
        _ => Simd::chosen().solve(&board, board.open, BOTH),
    }
}
