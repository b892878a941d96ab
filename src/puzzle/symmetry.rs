//! Mirroring and turning a rectangle of cells.

use crate::base::row_col::RowCol;

/// One of the eight ways to mirror or turn a rectangle.
#[derive(Clone, Copy)]
pub struct Symmetry {
    flips_rows: bool,
    flips_cols: bool,
    swaps_axes: bool,
}

impl Symmetry {
    pub fn all() -> impl Iterator<Item = Self> {
        (0..8).map(|bits| Self {
            flips_rows: bits & 1 > 0,
            flips_cols: bits & 2 > 0,
            swaps_axes: bits & 4 > 0,
        })
    }

    pub fn swap(self, (row, col): RowCol) -> RowCol {
        if self.swaps_axes { (col, row) } else { (row, col) }
    }

    /// Where a cell of a board of this size goes.
    pub fn moves(self, (row, col): RowCol, (rows, cols): RowCol) -> RowCol {
        let flip = |flips: bool, at: usize, side: usize| if flips { side - 1 - at } else { at };
        self.swap((flip(self.flips_rows, row, rows), flip(self.flips_cols, col, cols)))
    }

    pub fn applied_to<T: Copy>(self, cells: &[T], size: RowCol) -> Vec<T> {
        let (mut moved, (_, new_cols)) = (cells.to_vec(), self.swap(size));
        for (cell, &contents) in cells.iter().enumerate() {
            let (row, col) = self.moves((cell / size.1, cell % size.1), size);
            moved[row * new_cols + col] = contents;
        }
        moved
    }
}
