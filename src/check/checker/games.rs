//! Plays games by the plain rules: one that is claimed to clear a board, or all that there are.

use super::table::{Piece, Table};
use super::{Failure, Work};
use crate::lianliankan::{Board, Move, Rules};
use rustc_hash::FxHashSet;

/// The memory that a search may fill with positions.
const MOST_BYTES: usize = 512 << 20;
/// What the allocator and the set keep for each position.
const BYTES_BESIDE_POSITION: usize = 64;

/// Fails unless the moves are legal in turn, and clear the board.
pub fn replay(board: &Board, rules: Rules, moves: &[Move]) -> Result<(), Failure> {
    let mut table = Table::new(board, rules);
    for (played, step) in moves.iter().enumerate() {
        let wrong = |fault: &str| Failure::Wrong(format!("move {}, {step}, {fault}", played + 1));
        let cell = |(row, col): (usize, usize)| {
            (row < table.rows && col < table.cols).then(|| row * table.cols + col)
        };
        let (a, b) = cell(step.from).zip(cell(step.to)).ok_or_else(|| wrong("is off the board"))?;
        table.fault_of(a, b).map_or(Ok(()), |fault| Err(wrong(fault)))?;
        table.play([a, b], played);
    }
    if table.has_cards() {
        Err(Failure::Wrong("its moves leave cards on the board".to_owned()))
    } else {
        Ok(())
    }
}

/// Reaches every position, a move at a time. Cards leave in pairs, so a kind with an odd count needs
/// no search.
pub fn is_clearable(board: &Board, rules: Rules, work: &mut Work) -> Result<bool, Failure> {
    let mut table = Table::new(board, rules);
    let (kinds, cells) = (table.kinds(), table.pieces.len());
    if kinds.iter().any(|cards| cards.len() % 2 == 1) {
        return Ok(false);
    }
    let pairs: usize = kinds.iter().map(|cards| cards.len() * (cards.len() - 1) / 2).sum();
    let mut positions: FxHashSet<Box<[Piece]>> = FxHashSet::from_iter([table.pieces[..].into()]);
    for played in 0..kinds.iter().map(Vec::len).sum::<usize>() / 2 {
        let mut next_positions = FxHashSet::<Box<[Piece]>>::default();
        for position in &positions {
            table.pieces.copy_from_slice(position);
            let moves = table.moves();
            work.spend(cells + pairs + moves.len() * cells / 8)?;
            for cards in moves {
                table.pieces.copy_from_slice(position);
                table.play(cards, played);
                if !next_positions.contains(&table.pieces[..]) {
                    next_positions.insert(table.pieces[..].into());
                }
            }
            let bytes = (positions.len() + next_positions.len()) * (cells + BYTES_BESIDE_POSITION);
            if bytes > MOST_BYTES {
                return Err(Failure::TooLong);
            }
            work.hold(bytes)?;
        }
        positions = next_positions;
    }
    Ok(!positions.is_empty())
}
