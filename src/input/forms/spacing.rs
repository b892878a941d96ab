//! The one rule for blank lines among rows: each ends a board, unless the file is double-spaced.

use crate::input::lines::Line;

/// The lines that are looked at to tell whether a file is double-spaced.
pub const LINES_TO_TELL: usize = 200;

/// How many lines a row lies below the one before it, in one board.
#[derive(Clone, Copy)]
pub struct Spacing(u64);

impl Spacing {
    pub const SINGLE: Self = Self(1);

    /// The least of the gaps between rows, so a file is double-spaced only if every row has a blank
    /// line after it.
    pub fn of(lines: &[Line], is_row: impl Fn(&Line) -> bool) -> Self {
        let mut least = None;
        for pair in lines.windows(2).filter(|pair| pair.iter().all(&is_row)) {
            if *least.insert(gap(pair).min(least.unwrap_or(u64::MAX))) == 1 {
                break;
            }
        }
        Self(least.unwrap_or(1))
    }

    /// The stretches of `lines` that no blank line parts, beyond those of the spacing itself.
    pub fn blocks(self, lines: &[Line]) -> impl Iterator<Item = &[Line]> {
        lines.chunk_by(move |above, below| self.joins(above.number, below.number))
    }

    pub fn joins(self, above: u64, below: u64) -> bool {
        below - above <= self.0
    }

    /// Why these rows cannot be read, if they lack the blank lines that those before them had.
    pub fn fault_of(self, rows: &[Line]) -> Option<&'static str> {
        rows.windows(2).any(|pair| gap(pair) < self.0).then_some(
            "found rows without blank lines between them, where the rows above have some; space them all alike",
        )
    }
}

fn gap(pair: &[Line]) -> u64 {
    pair[1].number - pair[0].number
}
