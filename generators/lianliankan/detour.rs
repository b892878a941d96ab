//! Boards that break link searches which visit each cell once, by its shortest path.

use super::Setup;
use crate::Verdict;
use crate::dice::Dice;
use crate::generators::family::{climb, first_of};
use crate::lianliankan::analysis::openings;
use crate::lianliankan::board::EMPTY;
use crate::lianliankan::reference::{Point, link};
use crate::lianliankan::{Board, Move, Rules};
use std::collections::VecDeque;

/// A clearable board on which every opening move is a detour, so one is needed.
pub fn make(setup: &Setup, dice: &mut Dice) -> Option<Board> {
    let rules = setup.options.rules;
    let score = |board: &Board| {
        let moves = openings(board, rules);
        if moves.is_empty() || moves.len() > 2 {
            return -2 * moves.len().max(3) as i32;
        }
        let faults: i32 = moves.iter().map(|&opening| 2 - deviousness(board, rules, opening)).sum();
        if faults == 0 && setup.verdict(board) != Verdict::Yes { -1 } else { -faults }
    };
    first_of(3000, || {
        let roomy = |board: &Board| {
            (8..=20).contains(&board.cards()) && board.cells().len() >= board.cards() + 6
        };
        let start = first_of(100, || {
            Some(setup.plain.deal(dice)).filter(|board| roomy(board) && board.kinds() >= 4)
        })?;
        climb(start, 1500, 0, |board| setup.swap(board, dice), score)
    })
}

/// 2 for a move that only a two-turn link allows and a breadth-first search can miss; 1 for any
/// other that needs two turns; else 0.
fn deviousness(board: &Board, rules: Rules, opening: Move) -> i32 {
    if link(board, rules, opening).is_none_or(|corners| corners.len() < 2) {
        return 0;
    }
    const ORDERS: [[Point; 4]; 2] =
        [[(1, 0), (0, 1), (0, -1), (-1, 0)], [(0, -1), (-1, 0), (1, 0), (0, 1)]];
    let missed = |order: &[Point; 4]| {
        let Move { from, to } = opening;
        turns_on_first_path(board, order, from, to) > 2
            && turns_on_first_path(board, order, to, from) > 2
    };
    1 + i32::from(ORDERS.iter().any(missed))
}

/// The turns on the shortest path that a breadth-first search finds first; 0 if it finds none.
fn turns_on_first_path(
    board: &Board,
    order: &[Point; 4],
    from: (usize, usize),
    to: (usize, usize),
) -> usize {
    let (rows, cols) = (board.rows(), board.cols());
    let mut seen = vec![false; rows * cols];
    let mut queue = VecDeque::from([(from, None, 0)]);
    while let Some(((row, col), heading, turns)) = queue.pop_front() {
        for &step in order {
            let next = (row.wrapping_add_signed(step.0), col.wrapping_add_signed(step.1));
            let turns = turns + usize::from(heading.is_some_and(|heading| heading != step));
            if next == to {
                return turns;
            }
            if next.0 < rows && next.1 < cols {
                let cell = next.0 * cols + next.1;
                if board.cells()[cell] == EMPTY && !std::mem::replace(&mut seen[cell], true) {
                    queue.push_back((next, Some(step), turns));
                }
            }
        }
    }
    0
}
