//! The boards that are one step simpler than a given one, and still valid under the statement.

use crate::base::bits::ones;
use crate::lianliankan::board::{EMPTY, is_card};
use crate::lianliankan::reference::pairs;
use crate::matrix::shortcuts::{region, without_dead_ends};
use crate::{Puzzle, lianliankan, matrix};

/// The boldest steps come first. Each lowers some count and raises none, so shrinking ends.
pub fn than(puzzle: &Puzzle) -> Vec<Puzzle> {
    let mut boards: Vec<Puzzle> = match puzzle {
        Puzzle::Matrix(board) => fewer_squares(board).into_iter().map(Puzzle::Matrix).collect(),
        Puzzle::LianLianKan(board, rules) => {
            fewer_cards(board).into_iter().map(|board| Puzzle::LianLianKan(board, *rules)).collect()
        }
    };
    boards.retain(|board| board != puzzle);
    boards
}

fn fewer_squares(board: &matrix::Board) -> Vec<matrix::Board> {
    let pieces = board.runner | board.agents;
    let keep =
        |open: u64| matrix::Board { open: open | pieces, phones: board.phones & open, ..*board };
    let mut boards =
        vec![keep(0), keep(without_dead_ends(board, region(board))), keep(region(board))];
    boards.extend(ones(board.open & !pieces).map(|square| keep(board.open ^ 1 << square)));
    boards.extend(
        ones(board.phones)
            .map(|square| matrix::Board { phones: board.phones ^ 1 << square, ..*board }),
    );
    boards
}

fn fewer_cards(board: &lianliankan::Board) -> Vec<lianliankan::Board> {
    let (cells, rows, cols) = (board.cells(), board.rows(), board.cols());
    let without = |cols: usize, is_gone: &dyn Fn(usize) -> bool| {
        let kept = (0..cells.len()).filter(|&cell| !is_gone(cell)).map(|cell| cells[cell]);
        lianliankan::Board::from_symbols(cols, kept.collect())
    };
    let changed = |new: &dyn Fn(usize) -> u8| board.with_cells((0..cells.len()).map(new).collect());
    let mut kinds: Vec<u8> = cells.iter().copied().filter(|&cell| is_card(cell)).collect();
    kinds.sort_unstable();
    kinds.dedup();

    let mut boards = Vec::new();
    for &kind in &kinds {
        boards.push(changed(&|cell| if cells[cell] == kind { EMPTY } else { cells[cell] }));
    }
    boards.extend(
        (0..rows).filter(|_| rows > 2).map(|row| without(cols, &|cell| cell / cols == row)),
    );
    boards.extend(
        (0..cols).filter(|_| cols > 2).map(|col| without(cols - 1, &|cell| cell % cols == col)),
    );
    // Cutting a line mostly leaves odd counts; each such board is also tried with them evened.
    let evened: Vec<_> =
        boards.iter().filter(|board| board.odd_kind().is_some()).map(evened).collect();
    boards.extend(evened);
    for pair in pairs(board) {
        let is_gone = |cell: usize| [pair.from, pair.to].contains(&(cell / cols, cell % cols));
        boards.push(changed(&|cell| if is_gone(cell) { EMPTY } else { cells[cell] }));
    }
    for (index, &kind) in kinds.iter().enumerate() {
        let merged =
            |&lower: &u8| changed(&|cell| if cells[cell] == kind { lower } else { cells[cell] });
        boards.extend(kinds[..index].iter().map(merged));
    }
    if board.odd_kind().is_none() {
        boards.retain(|simpler| simpler.odd_kind().is_none());
    }
    boards
}

/// The board without the last card of each odd kind.
fn evened(board: &lianliankan::Board) -> lianliankan::Board {
    let mut board = board.clone();
    while let Some((kind, _)) = board.odd_kind() {
        let mut cells = board.cells().to_vec();
        cells.iter_mut().rev().filter(|cell| **cell == kind).take(1).for_each(|cell| *cell = EMPTY);
        board = board.with_cells(cells);
    }
    board
}
