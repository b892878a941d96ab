//! The game against a single agent, whose table is one row of the kernel's.

use super::Board;
use super::squares::spread;
use crate::base::bits::ones;

/// Whether the runner escapes from the one agent that is on `board.open`, and the sweeps that took.
///
/// It finds the kernel's least fixed point. Using each new entry at once only gets there sooner.
#[inline]
pub fn escapes(board: &Board) -> (bool, u32) {
    // For each square of the agent, from 8 on: the squares from which the runner, to move, escapes.
    // A wall is no reply, so it has them all.
    let mut wins = [!0_u64; 80];
    ones(board.open).for_each(|square| wins[8 + square] = 0);
    let start = 8 + (board.agents & board.open).trailing_zeros() as usize % 64;
    for sweeps in 1.. {
        let mut changes = 0;
        for square in ones(board.open) {
            let (at, free) = (8 + square % 64, board.open & !(1 << square));
            let (left, right) =
                (at - usize::from(square % 8 > 0), at + usize::from(square % 8 < 7));
            let good = wins[at] & wins[left] & wins[right] & wins[at - 8] & wins[at + 8]
                | board.phones & free;
            let next = spread(good) & free;
            changes |= next ^ std::mem::replace(&mut wins[at], next);
        }
        if changes == 0 || wins[start] & board.runner != 0 {
            return (wins[start] & board.runner != 0, sweeps);
        }
    }
    unreachable!("the entries only grow")
}
