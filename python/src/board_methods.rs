//! What Python can do with a `boardsift.Board`.

use crate::board::{Board, Pair};
use crate::input::Reader;
use crate::keywords::Keywords;
use crate::running::raise;
use boardsift::Puzzle;
use boardsift::lianliankan::{Move, Play};
use boardsift::pipeline::Command;
use pyo3::IntoPyObjectExt;
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::PyDict;

/// What pickling keeps: the board, its rules unless it is Matrix's, its name and its kinds' names.
type State = (String, Option<String>, String, Vec<(char, String)>);

impl Board {
    fn in_play(&self) -> PyResult<Play> {
        match &self.puzzle {
            Puzzle::LianLianKan(board, rules) => Ok(Play::new(board.clone(), *rules)),
            _ => Err(PyValueError::new_err("only a Lian Lian Kan board has moves to play")),
        }
    }
}

#[pymethods]
impl Board {
    #[new]
    #[pyo3(signature = (board, **options))]
    fn new(board: &Bound<PyAny>, options: Option<&Bound<PyDict>>) -> PyResult<Self> {
        let settings = Keywords::new(options).into_settings(board.py(), "Board", Command::Read)?;
        let reader = Reader::new(settings).map_err(raise)?;
        let name = board.cast::<Self>().map(|board| board.get().name.clone()).unwrap_or_default();
        Ok(Self { puzzle: reader.puzzle(board).map_err(raise)?, name })
    }

    /// "matrix" or "lianliankan".
    #[getter]
    fn game(&self) -> String {
        self.puzzle.game().to_string()
    }

    /// As in the `rules` column. A movement in phases starts with the one after the next move.
    #[getter]
    fn rules(&self) -> String {
        self.puzzle.rules().to_string()
    }

    /// Whether links may run outside.
    #[getter]
    fn outside(&self) -> bool {
        self.puzzle.rules().outside
    }

    /// How cards slide after a move.
    #[getter]
    fn gravity(&self) -> String {
        self.puzzle.rules().gravity.to_string()
    }

    /// The number of rows.
    #[getter]
    fn rows(&self) -> usize {
        self.__str__().split('/').count()
    }

    /// The number of columns.
    #[getter]
    fn cols(&self) -> usize {
        self.__str__().split('/').next().map_or(0, str::len)
    }

    /// A list for each row. Matrix has its characters; Lian Lian Kan has 0 for an empty cell, -1 for
    /// a stone, and kinds from 1.
    #[getter]
    fn cells(&self, py: Python) -> PyResult<Py<PyAny>> {
        match &self.puzzle {
            Puzzle::LianLianKan(board, _) => board.numbers().into_py_any(py),
            _ => Vec::from_iter(self.__str__().split('/').map(|row| Vec::from_iter(row.chars())))
                .into_py_any(py),
        }
    }

    /// Every legal move, as two (row, column) from 0.
    #[getter]
    fn moves(&self) -> PyResult<Vec<Pair>> {
        Ok(self.in_play()?.moves().iter().map(|link| (link.cards.from, link.cards.to)).collect())
    }

    /// The board after a move, given whole or as its two cells. An illegal one raises ValueError.
    #[pyo3(signature = (r#move, other = None))]
    fn play(&self, r#move: &Bound<PyAny>, other: Option<[usize; 2]>) -> PyResult<Self> {
        let cells = other
            .map_or_else(|| r#move.extract(), |other| r#move.extract().map(|first| [first, other]));
        let [a, b]: [[usize; 2]; 2] = cells
            .map_err(|_| PyValueError::new_err("expected a move as two (row, column) from 0"))?;
        let mut play = self.in_play()?;
        play.play(Move::new(a.into(), b.into())).map_err(raise)?;
        Ok(Self {
            puzzle: Puzzle::LianLianKan(play.board().clone(), play.rules()),
            name: self.name.clone(),
        })
    }

    /// The picture that a notebook shows.
    fn _repr_svg_(&self) -> String {
        self.puzzle.to_svg()
    }

    fn __str__(&self) -> String {
        self.puzzle.to_string()
    }

    fn __repr__(&self) -> String {
        let outside = if self.outside() { ", outside=True" } else { "" };
        let gravity = Some(self.gravity())
            .filter(|gravity| gravity != "none")
            .map(|gravity| format!(", gravity='{gravity}'"));
        format!("Board('{}'{outside}{})", self.puzzle, gravity.unwrap_or_default())
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<(Bound<'py, PyAny>, (State,))> {
        let (rules, names) = match &self.puzzle {
            Puzzle::LianLianKan(board, rules) => (Some(rules.to_string()), board.names()),
            _ => (None, Vec::new()),
        };
        Ok((
            py.get_type::<Self>().getattr("_restore")?,
            ((self.__str__(), rules, self.name.clone(), names),),
        ))
    }

    #[classmethod]
    fn _restore(_: &Bound<pyo3::types::PyType>, state: State) -> PyResult<Self> {
        let (text, rules, name, names) = state;
        let puzzle = || match rules {
            Some(rules) => Ok(Puzzle::LianLianKan(
                text.parse::<boardsift::lianliankan::Board>()?.with_names(names),
                rules.parse()?,
            )),
            None => text.parse().map(Puzzle::Matrix),
        };
        Ok(Self { puzzle: puzzle().map_err(raise)?, name })
    }
}
