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
mod chase;
mod duel;
mod kernel;
pub(crate) mod many;
pub(crate) mod play;
pub(crate) mod reference;
pub(crate) mod shortcuts;
pub(crate) mod squares;
pub(crate) mod steps;
#[cfg(test)]
mod tests;

pub use board::{Board, Cell};

use crate::Verdict;
use crate::base::simd::bytes::compiled;
use crate::base::simd::{Simd, VectorWork, Vectors};
use chase::Chase;
use shortcuts::Race;

/// Decides the game exactly: [`Verdict::Escape`], [`Verdict::Eliminated`] or [`Verdict::Trapped`].
pub fn solve(board: &Board) -> Verdict {
    solve_counting(board).0
}

/// The runner's moves when the winner ends the game as soon as it can and the loser delays.
/// `None` if the runner is trapped.
pub fn turns(board: &Board) -> Option<u32> {
    let (verdict, sweeps) = Simd::chosen().solve(board, shortcuts::region(board));
    (verdict != Verdict::Trapped).then_some(sweeps)
}

/// The verdict, and the kernel's sweeps for it: 0 where a shortcut settles the board.
#[inline]
pub(crate) fn solve_counting(board: &Board) -> (Verdict, u32) {
    Simd::chosen().with_vectors(Solve(board))
}

struct Solve<'a>(&'a Board);

impl VectorWork for Solve<'_> {
    type Output = (Verdict, u32);

    #[inline(always)]
    fn run<V: Vectors>(self) -> Self::Output {
        compiled::<V, _>(
            #[inline(always)]
            || solve_with::<V>(self.0),
        )
    }
}

#[inline(always)]
fn solve_with<V: Vectors>(board: &Board) -> (Verdict, u32) {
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
    let is_duel = shortcuts::has_one_agent_in_region(board, region);
    if is_duel && region & board.phones == 0 {
        return (Verdict::Trapped, 0);
    }
    let board = shortcuts::with_short_ends(board, region);
    if is_duel {
        let (escapes, sweeps) = duel::escapes(&board);
        return (if escapes { Verdict::Escape } else { Verdict::Trapped }, sweeps);
    }
    let capture = if board.open.count_ones() as usize <= chase::MOST_SQUARES {
        Chase::of(&board).capture::<V>()
    } else {
        let capture_near = |squares| shortcuts::close_quarters(&board, squares)?.capture::<V>();
        // With more room, fewer of the runner's steps count as escapes.
        capture_near(safe).or_else(|| capture_near(squares::spread(safe)))
    };
    match capture {
        Some(sweeps) => (Verdict::Eliminated, sweeps),
        None => Simd::chosen().solve(&board, board.open),
    }
}
