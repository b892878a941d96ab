//! Which cells of a board are holes, and of which sort.

use super::Context;
use super::key_types::CellList;
use super::keys::Keys;
use crate::base::error::{Error, ErrorKind, Result, ensure};
use crate::base::row_col::RowCol;
use crate::lianliankan::{Board, Holes};

/// The sort that a board names for itself. `listed` is that of the holes in its `rules` column.
pub fn own_sort(keys: &Keys, listed: Option<Holes>) -> Result<Option<Holes>> {
    let keyed = keys.holes.flatten();
    let agree = keyed.or(listed) == listed.or(keyed);
    ensure!(agree, Board, "its rules disagree with its holes; keep one");
    Ok(keyed.or(listed))
}

/// Gives the board holes of this `sort`: those that it lists, or else all its empty cells. It has those
/// of its `rules` column already, and its `padding` has been cut off.
pub fn with_holes(
    board: Board,
    sort: Option<Holes>,
    keys: &Keys,
    padding: usize,
    context: &Context,
) -> Result<Board> {
    let inward = |&[row, col]: &[i64; 2]| (row as usize - padding, col as usize - padding);
    let keyed: Option<Vec<RowCol>> =
        keys.hole_cells.as_ref().map(|CellList(cells)| cells.iter().map(inward).collect());
    let listed = keyed.or(Some(board.hole_cells()).filter(|cells| !cells.is_empty()));
    let Some(sort) = sort.filter(|&sort| sort != Holes::Fill) else {
        let is_overridden = context.overrides && context.reading.holes.is_some();
        let lists_some = listed.is_some_and(|cells| !cells.is_empty());
        ensure!(
            !lists_some || is_overridden,
            Board,
            "its hole_cells need `holes` to be stop or skip"
        );
        return if lists_some { board.with_holes(Holes::Fill, []) } else { Ok(board) };
    };
    let empty = board.empty_cells();
    if context.purpose.is_mid_game && listed.is_none() && !empty.is_empty() {
        return Err(unlisted_holes());
    }
    board.with_holes(sort, listed.unwrap_or(empty))
}

/// Why a position in mid-game cannot take its empty cells for its holes.
pub fn unlisted_holes() -> Error {
    Error::new(
        ErrorKind::Board,
        "in mid-game, a hole looks like a cell whose card has left; list the holes under the key hole_cells",
    )
}
