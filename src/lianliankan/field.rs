//! The link test for boards of any size, on one bit mask per row and per column.
//!
//! ```text
//! bit  0 | 1    | 2 .. cols+1 | cols+2 | beyond
//!   shut | ring | the board   | ring   | shut       The ring is shut too without outside links.
//! ```

use super::board::{MAX_SIDE, STONE};
use super::{Board, Rules};
use crate::base::bits::ones;
use crate::base::row_col::RowCol;

const MARGIN: usize = 2;
pub const LINES: usize = MAX_SIDE + 2 * MARGIN;

/// A cell, in the field's own coordinates.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct FieldCell {
    pub row: u8,
    pub col: u8,
}

impl FieldCell {
    pub fn new(row: usize, col: usize) -> Self {
        Self { row: (row + MARGIN) as u8, col: (col + MARGIN) as u8 }
    }

    /// The row and column on the board.
    pub fn cell(self) -> RowCol {
        (usize::from(self.row) - MARGIN, usize::from(self.col) - MARGIN)
    }
}

/// A spot with the cells that a first segment from it can end on, its own included.
#[derive(Clone, Copy, Default)]
pub struct Cross {
    pub spot: FieldCell,
    /// Columns, along its row.
    pub cols: u64,
    /// Rows, along its column.
    pub rows: u64,
}

impl Cross {
    /// The rows and columns that it reaches, in one word. Spots that share none have no link.
    #[inline]
    pub fn lines(&self) -> u64 {
        self.cols | self.rows.rotate_left(32)
    }

    #[inline]
    pub fn is_beside(&self, other: &Self) -> bool {
        self.spot.row.abs_diff(other.spot.row) + self.spot.col.abs_diff(other.spot.col) == 1
    }
}

/// Which cells stop a link.
#[derive(Clone)]
pub struct Field {
    rows: [u64; LINES],
    cols: [u64; LINES],
}

impl Field {
    /// The board's edge and stones, without its cards.
    pub fn bare(board: &Board, rules: Rules) -> Self {
        let ring = usize::from(rules.outside);
        let shut = |length: usize| !(((1 << (length + 2 * ring)) - 1) << (MARGIN - ring));
        let mut field =
            Self { rows: [shut(board.cols()); LINES], cols: [shut(board.rows()); LINES] };
        for cell in memchr::memchr_iter(STONE, board.cells()) {
            field.flip(FieldCell::new(cell / board.cols(), cell % board.cols()));
        }
        field
    }

    /// Puts a card on an empty spot, or takes it away.
    #[inline]
    pub fn flip(&mut self, FieldCell { row, col }: FieldCell) {
        self.rows[usize::from(row)] ^= 1 << col;
        self.cols[usize::from(col)] ^= 1 << row;
    }

    /// Makes a spot taken or empty, whichever it was.
    #[inline(always)]
    pub fn set(&mut self, FieldCell { row, col }: FieldCell, is_taken: bool) {
        let change = (self.rows[usize::from(row)] >> col ^ u64::from(is_taken)) & 1;
        self.rows[usize::from(row)] ^= change << col;
        self.cols[usize::from(col)] ^= change << row;
    }

    #[inline]
    pub fn cross(&self, spot: FieldCell) -> Cross {
        let cols = free_run(self.rows[usize::from(spot.row)], spot.col);
        let rows = free_run(self.cols[usize::from(spot.col)], spot.row);
        Cross { spot, cols, rows }
    }

    /// Whether a link joins two different spots, whatever they hold.
    ///
    /// Its first and last segments are parallel and may have no length, so it exists if some line
    /// that both spots reach is empty between them.
    #[inline]
    pub fn joins(&self, a: &Cross, b: &Cross) -> bool {
        let (cols, rows) = (a.cols & b.cols, a.rows & b.rows);
        cols | rows != 0
            && (is_bridged(cols, &self.cols, a.spot.row, b.spot.row)
                || is_bridged(rows, &self.rows, a.spot.col, b.spot.col))
    }

    /// The columns and the rows along which a link joins two spots.
    #[inline(always)]
    pub fn bridges(&self, a: &Cross, b: &Cross) -> [u64; 2] {
        let across = |lines: &[u64; LINES], a: u8, b: u8| {
            lines[usize::from(a.min(b)) + 1..usize::from(a.max(b)).max(usize::from(a.min(b)) + 1)]
                .iter()
                .fold(0, |taken, line| taken | line)
        };
        let (mut cols, mut rows) = (a.cols & b.cols, a.rows & b.rows);
        if cols | rows != 0 {
            cols &= !across(&self.rows, a.spot.row, b.spot.row);
            rows &= !across(&self.cols, a.spot.col, b.spot.col);
        }
        [cols, rows]
    }

    #[cfg(test)]
    pub fn links(&self, a: FieldCell, b: FieldCell) -> bool {
        self.joins(&self.cross(a), &self.cross(b))
    }
}

/// Bit `at`, and the unbroken zeros of `line` on both sides of it.
#[inline]
fn free_run(line: u64, at: u8) -> u64 {
    let own = 1_u64 << at;
    let (below, above) = (line & (own - 1), line & !(2 * own - 1));
    (above & above.wrapping_neg()) - (2 << (below | 1).ilog2())
}

/// Whether one of `candidates` among `lines` is empty strictly between bits `a` and `b`.
#[inline]
fn is_bridged(candidates: u64, lines: &[u64; LINES], a: u8, b: u8) -> bool {
    let (a, b) = (1_u64 << a, 1_u64 << b);
    let between = ((a - 1) ^ (b - 1)) & !(a | b);
    ones(candidates).any(|line| lines[line] & between == 0)
}
