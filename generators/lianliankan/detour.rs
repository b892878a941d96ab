//! Boards that break link searches which visit each cell once, by its shortest path.

use super::Setup;
use crate::Verdict;
use crate::base::rng::SeededRng;
use crate::base::row_col::{PathPoint, RowCol};
use crate::generators::family::{climb, first_of};
use crate::lianliankan::analysis::openings;
use crate::lianliankan::board::EMPTY;
use crate::lianliankan::reference::link;
use crate::lianliankan::{Board, Move};
use std::collections::VecDeque;

/// A clearable board on which every opening move is a detour, so one is needed. Which links a
/// search misses depends on the order of its four directions, so each board draws an order.
pub fn make(setup: &Setup, rng: &mut SeededRng) -> Option<Board> {
    let rules = setup.options.rules;
    let mut order = [(1, 0), (0, 1), (0, -1), (-1, 0)];
    rng.shuffle(&mut order);
    let score = |board: &Board| {
        let moves = openings(board, rules);
        if moves.is_empty() || moves.len() > 2 {
            return -2 * moves.len().max(3) as i32;
        }
        let faults: i32 =
            moves.iter().map(|&opening| 2 - ends_that_miss(board, &order, opening)).sum();
        let turns_twice =
            |&opening: &Move| link(board, rules, opening).is_some_and(|corners| corners.len() == 2);
        if faults == 0 && !(moves.iter().all(turns_twice) && setup.verdict(board) == Verdict::Yes) {
            -1
        } else {
            -faults
        }
    };
    let is_roomy = |board: &Board| {
        (8..=16).contains(&board.cards())
            && (board.cards() + 6..=36).contains(&board.cells().len())
            && board.kinds() >= 4
    };
    first_of(1000, &setup.stop, || {
        let start = first_of(1000, &setup.stop, || Some(setup.plain.deal(rng)).filter(is_roomy))?;
        climb(start, 1500, 0, &setup.stop, |board| setup.swap(board, rng), score)
    })
}

/// From how many of its two ends the search misses the move.
fn ends_that_miss(board: &Board, order: &[PathPoint; 4], Move { from, to }: Move) -> i32 {
    i32::from(!is_found(board, order, from, to)) + i32::from(!is_found(board, order, to, from))
}

/// The faulty search: breadth first, with each cell kept for the first path that reaches it, even
/// if a later one would arrive with a turn to spare.
fn is_found(board: &Board, order: &[PathPoint; 4], from: RowCol, to: RowCol) -> bool {
    let (rows, cols) = (board.rows(), board.cols());
    let mut seen = vec![false; rows * cols];
    let mut queue = VecDeque::from([(from, None, 0)]);
    while let Some(((row, col), heading, turns)) = queue.pop_front() {
        for &step in order {
            let next = (row.wrapping_add_signed(step.0), col.wrapping_add_signed(step.1));
            let turns = turns + usize::from(heading.is_some_and(|heading| heading != step));
            if turns > 2 || next.0 >= rows || next.1 >= cols {
                continue;
            }
            if next == to {
                return true;
            }
            let cell = next.0 * cols + next.1;
            if board.cells()[cell] == EMPTY && !std::mem::replace(&mut seen[cell], true) {
                queue.push_back((next, Some(step), turns));
            }
        }
    }
    false
}
