//! Plays games by the plain rules: one that is claimed to clear a board, or all that there are.

use super::table::{Piece, Table};
use super::{Failure, Work};
use crate::lianliankan::{Board, Move, Rules};
use std::collections::HashSet;

/// The memory that a search may fill with the positions that it has seen.
const MOST_BYTES: usize = 256 << 20;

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

/// Tries every order of moves. Cards leave in pairs, so a kind with an odd count needs no search.
pub fn is_clearable(board: &Board, rules: Rules, work: &mut Work) -> Result<bool, Failure> {
    let table = Table::new(board, rules);
    Ok(table.kinds().iter().all(|cards| cards.len() % 2 == 0)
        && search(&table, 0, &mut HashSet::new(), work)?)
}

/// A position's number of cards tells the moves that led to it, and so the phase of the movement.
fn search(
    table: &Table,
    played: usize,
    seen: &mut HashSet<Vec<Piece>>,
    work: &mut Work,
) -> Result<bool, Failure> {
    work.spend(Work::LINK + 2 * table.pieces.len())?;
    let bytes = seen.len() * (96 + size_of_val(&table.pieces[..]));
    work.hold(bytes)?;
    if bytes > MOST_BYTES {
        return Err(Failure::TooLong);
    } else if !table.has_cards() || !seen.insert(table.pieces.clone()) {
        return Ok(!table.has_cards());
    }
    for cards in table.kinds() {
        for (a, b) in cards
            .iter()
            .enumerate()
            .flat_map(|(place, &a)| cards[..place].iter().map(move |&b| (a, b)))
        {
            work.spend(Work::LINK / 2)?;
            if table.fault_of(a, b).is_none() {
                let mut next = table.clone();
                next.play([a, b], played);
                if search(&next, played + 1, seen, work)? {
                    return Ok(true);
                }
            }
        }
    }
    Ok(false)
}
