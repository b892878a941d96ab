//! `boardsift.Board`, as the value that the other files take and give.

use boardsift::Puzzle;
use boardsift::embed::{MatrixPlay, outcome_of, replayed, spell_solution};
use boardsift::lianliankan::{Move, Outcome};
use pyo3::prelude::*;
use std::hash::{Hash, Hasher};
use std::sync::{Arc, OnceLock};

/// Two cells, each a row and a column from 0.
pub type Pair = ((usize, usize), (usize, usize));

/// A board of either game, with its rules. It never changes: `play` returns a new one.
///
/// It is made from a string, a list of rows, an array, a level as a dict, or another board. `str` gives its rows
/// joined by `/`, as in the `board` column.
#[pyclass(module = "boardsift", frozen, eq, hash)]
#[derive(Clone)]
pub struct Board {
    pub puzzle: Puzzle,
    /// The name of the level that it was read from, or "".
    #[pyo3(get)]
    pub name: String,
    /// Matrix: the steps since `puzzle`, while they lead to a position that no board can hold.
    pub steps: Vec<Pair>,
    /// Lian Lian Kan: the `yes`, once that is proved. Copies with the same puzzle share it.
    pub proved: Arc<OnceLock<Outcome>>,
}

impl Board {
    pub fn of(puzzle: Puzzle, name: String) -> Self {
        Self { puzzle, name, steps: Vec::new(), proved: Arc::default() }
    }

    /// With these moves, which clear it unless there are none.
    pub fn with_solution(self, solution: Vec<Move>) -> Self {
        let proved =
            if solution.is_empty() { OnceLock::new() } else { outcome_of(solution).into() };
        Self { proved: Arc::new(proved), ..self }
    }

    /// The moves that are known to clear it.
    pub fn solution(&self) -> &[Move] {
        self.proved.get().map_or(&[], |outcome| &outcome.moves)
    }

    /// The same board with other rules or obstacles. It keeps its solution if that still clears it.
    pub fn changed_to(self, puzzle: Puzzle) -> Self {
        if puzzle == self.puzzle {
            return Self { puzzle, ..self };
        }
        let solution = replayed(&puzzle, &spell_solution(self.solution()));
        Self { puzzle, ..self }.with_solution(solution)
    }

    /// `None` for Lian Lian Kan.
    pub fn chase(&self) -> Option<MatrixPlay> {
        let Puzzle::Matrix(board) = &self.puzzle else { return None };
        self.steps.iter().try_fold(MatrixPlay::new(*board), |game, &step| game.after(step)).ok()
    }
}

impl PartialEq for Board {
    fn eq(&self, other: &Self) -> bool {
        self.puzzle == other.puzzle && self.chase() == other.chase()
    }
}

impl Hash for Board {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.puzzle.hash(state);
    }
}
