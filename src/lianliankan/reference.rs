//! The rules written plainly, cell by cell, and an exhaustive solver on top of them.
//!
//! The fast paths are tested against this, and `explain` draws its links from it.

use super::board::{EMPTY, Mark, is_card};
use super::movement::Slide;
use super::{Board, Holes, Move, Rules};
use crate::base::row_col::{PathPoint, RowCol};
use std::collections::HashSet;

const DIRECTIONS: [PathPoint; 4] = [(0, 1), (1, 0), (0, -1), (-1, 0)];

/// The corners of a link between the two cells, with as few turns and then steps as possible.
/// The cells' contents are not looked at.
pub fn link(board: &Board, rules: Rules, Move { from, to }: Move) -> Option<Vec<PathPoint>> {
    let [from, to] = [from, to].map(|(row, col)| (row as isize, col as isize));
    // Each walk is its start, its corners so far, and its number of steps.
    let mut walks = vec![(vec![from], 0)];
    for _segment in 0..3 {
        let mut longer = Vec::new();
        let mut arrived = Vec::new();
        for (points, steps) in &walks {
            let last = points[points.len() - 1];
            let came_along_row = points.iter().rev().nth(1).map(|before| before.0 == last.0);
            for (down, right) in DIRECTIONS.into_iter().filter(|d| Some(d.0 == 0) != came_along_row)
            {
                for length in 1.. {
                    let at = (last.0 + down * length, last.1 + right * length);
                    if at == to {
                        arrived.push((steps + length, points[1..].to_vec()));
                    }
                    if at == to || !is_passable(board, rules, at) {
                        break;
                    }
                    if points.len() < 3 {
                        longer.push(([&points[..], &[at]].concat(), steps + length));
                    }
                }
            }
        }
        if let Some((_, corners)) = arrived.into_iter().min() {
            return Some(corners);
        }
        walks = longer;
    }
    None
}

fn symbol_at(board: &Board, (row, col): PathPoint) -> Option<u8> {
    let (rows, cols) = (board.rows() as isize, board.cols() as isize);
    let inside = (0..rows).contains(&row) && (0..cols).contains(&col);
    inside.then(|| board.cells()[(row * cols + col) as usize])
}

fn is_passable(board: &Board, rules: Rules, at: PathPoint) -> bool {
    let in_ring = || {
        (-1..=board.rows() as isize).contains(&at.0) && (-1..=board.cols() as isize).contains(&at.1)
    };
    symbol_at(board, at).map_or_else(|| rules.outside && in_ring(), |symbol| symbol == EMPTY)
}

/// Every two cards of one kind, linked or not, and frozen or not.
pub fn pairs(board: &Board) -> impl Iterator<Item = Move> {
    let (cells, cols) = (board.cells(), board.cols());
    (0..cells.len()).filter(|&a| is_card(cells[a])).flat_map(move |a| {
        let partners = (a + 1..cells.len()).filter(move |&b| cells[a] == cells[b]);
        partners.map(move |b| Move::new((a / cols, a % cols), (b / cols, b % cols)))
    })
}

/// Every legal move.
pub fn moves(board: &Board, rules: Rules) -> impl Iterator<Item = Move> {
    let is_loose = |(row, col): RowCol| board.is_loose(row * board.cols() + col);
    pairs(board).filter(move |&pair| {
        is_loose(pair.from) && is_loose(pair.to) && link(board, rules, pair).is_some()
    })
}

/// The board after the move and the first phase of the movement. Legality is not checked.
pub fn play(board: &Board, rules: Rules, Move { from, to }: Move) -> Board {
    let cols = board.cols();
    let thawed = board.without_cards([from, to].map(|(row, col)| row * cols + col));
    let (mut cells, mut marks) = (thawed.cells().to_vec(), thawed.marks());
    for Slide { way, area } in &rules.gravity.phases(board.rows(), cols)[0] {
        let (down, right) = way.offset();
        let is_inside = |row: usize, col: usize| area[0].contains(&row) && area[1].contains(&col);
        let below = |cell: usize| {
            let (row, col) = (cell / cols, cell % cols);
            let next = (row.wrapping_add_signed(down), col.wrapping_add_signed(right));
            (is_inside(row, col) && is_inside(next.0, next.1)).then(|| next.0 * cols + next.1)
        };
        let mut slid = true;
        while std::mem::take(&mut slid) {
            for cell in 0..cells.len() {
                let slides = match marks[cell] {
                    Mark::Plain => is_card(cells[cell]),
                    Mark::Frozen | Mark::Hole(_) => false,
                    Mark::Sliding => true,
                };
                let mut ahead = std::iter::successors(below(cell), |&next| below(next));
                let next = ahead.find(|&next| marks[next] != Mark::Hole(Holes::Skip));
                let is_free = |&next: &usize| cells[next] == EMPTY && marks[next] == Mark::Plain;
                if let Some(next) = next.filter(|_| slides).filter(is_free) {
                    cells.swap(cell, next);
                    marks.swap(cell, next);
                    slid = true;
                }
            }
        }
    }
    board.with_marks(cells, marks)
}

/// Whether some order of moves clears the board. Only small boards finish.
pub fn is_clearable(board: &Board, rules: Rules) -> bool {
    fn search(board: &Board, rules: Rules, seen: &mut HashSet<(Board, Rules)>) -> bool {
        board.cards() == 0
            || seen.insert((board.clone(), rules))
                && moves(board, rules)
                    .any(|next| search(&play(board, rules, next), rules.after_move(), seen))
    }
    search(board, rules, &mut HashSet::new())
}
