//! `boardsift.Board`, as the value that the other files take and give.

use boardsift::Puzzle;
use pyo3::prelude::*;
use std::hash::{Hash, Hasher};

/// Two cells, each a row and a column from 0.
pub type Pair = ((usize, usize), (usize, usize));

/// A board of either game, with its rules. It never changes: `play` returns a new one.
///
/// It is made from a string, a list of rows, an array or another board. `str` gives its rows
/// joined by `/`, as in the `board` column.
#[pyclass(module = "boardsift", frozen, eq, hash)]
pub struct Board {
    pub puzzle: Puzzle,
    /// The name of the level that it was read from, or "".
    #[pyo3(get)]
    pub name: String,
}

impl PartialEq for Board {
    fn eq(&self, other: &Self) -> bool {
        self.puzzle == other.puzzle
    }
}

impl Hash for Board {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.puzzle.hash(state);
    }
}
