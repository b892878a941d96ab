//! `boardsift.Outcome`.

use crate::board::Pair;
use pyo3::prelude::*;
use pyo3::types::PyType;

type State = (String, Vec<Pair>, String, u64, Option<u32>);

/// What `solve` found.
#[pyclass(module = "boardsift", frozen, get_all)]
#[derive(Default)]
pub struct Outcome {
    /// As in the `verdict` column.
    pub verdict: String,
    /// For "yes", moves that clear the board, and for Matrix a game under best play. Each is for
    /// `Board.play` on the board as it then stands.
    pub moves: Vec<Pair>,
    /// For people: why it is "no" or "unknown", or how a game of Matrix goes.
    pub reason: String,
    /// The work of a Lian Lian Kan search.
    pub nodes: u64,
    /// Matrix: the runner's moves under best play, unless it is trapped.
    pub turns: Option<u32>,
}

#[pymethods]
impl Outcome {
    fn __repr__(&self) -> String {
        let colon = if self.reason.is_empty() { "" } else { ": " };
        format!("<Outcome {}{colon}{}>", self.verdict, self.reason)
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<(Bound<'py, PyAny>, (State,))> {
        let state =
            (self.verdict.clone(), self.moves.clone(), self.reason.clone(), self.nodes, self.turns);
        Ok((py.get_type::<Self>().getattr("_restore")?, (state,)))
    }

    #[classmethod]
    fn _restore(_: &Bound<PyType>, state: State) -> Self {
        let (verdict, moves, reason, nodes, turns) = state;
        Self { verdict, moves, reason, nodes, turns }
    }
}
