//! What Python can do with a `boardsift.Board`.

use crate::board::{Board, Pair};
use crate::input::{Reader, whole_puzzle};
use crate::keywords::Keywords;
use crate::running::raise;
use boardsift::embed::{from_columns, replayed, spell_solution};
use boardsift::lianliankan::{Move, Play};
use boardsift::pipeline::Command;
use boardsift::{Game, Puzzle};
use pyo3::IntoPyObjectExt;
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::PyDict;

/// What pickling keeps: the board, its `rules` column unless it is Matrix's, its name and its kinds' names.
type State = (String, Option<String>, String, Vec<(char, String)>);
/// And beside those, any frozen cells and sliding stones that its rules do not list, and its steps.
type Extras = (Vec<(usize, usize)>, Vec<(usize, usize)>, Vec<Pair>);

impl Board {
    fn cards(&self) -> Option<Play> {
        let Puzzle::LianLianKan(board, rules) = &self.puzzle else { return None };
        Some(Play::new(board.clone(), *rules))
    }
}

/// In either of the ways that `play` takes.
fn read_move(first: &Bound<PyAny>, second: Option<[usize; 2]>) -> PyResult<Pair> {
    let from_text = |text: String| {
        let (from, to) = text.split_once('-')?;
        // A `Move` puts its cells in reading order, and a step has a direction.
        let cell = |cell: &str| format!("{cell}-{cell}").parse::<Move>().ok().map(|pair| pair.from);
        cell(from.trim()).zip(cell(to.trim()))
    };
    let cells = second
        .map_or_else(|| first.extract(), |second| first.extract().map(|first| [first, second]));
    let pair = cells.ok().map(|[a, b]: [[usize; 2]; 2]| (a.into(), b.into()));
    pair.or_else(|| from_text(first.extract().ok()?)).ok_or_else(|| {
        PyValueError::new_err("expected a move as two (row, column) from 0, or as 'r1c1-r1c2'")
    })
}

#[pymethods]
impl Board {
    #[new]
    #[pyo3(signature = (board, **options))]
    #[pyo3(text_signature = "(board, *, outside=None, inside=None, gravity=None, \
    frozen_cells=None, sliding_stones=None, hole_cells=None, game=None, format=None, empty=None, \
    stone=None, padding=None, holes=None, map=None, raw=None, override=None)")]
    fn new(board: &Bound<PyAny>, options: Option<&Bound<PyDict>>) -> PyResult<Self> {
        let mut keywords = Keywords::new(options);
        let obstacles = keywords.obstacles()?;
        let reader =
            Reader::new(&keywords.into_settings("Board", Command::Read)?).map_err(raise)?;
        reader.board(board).and_then(|board| obstacles.put_on(board)).map_err(raise)
    }

    /// "matrix" or "lianliankan".
    #[getter]
    fn game(&self) -> String {
        self.puzzle.game().to_string()
    }

    /// As in the `rules` column. A movement in phases starts with the one after the next move.
    #[getter]
    fn rules(&self) -> String {
        self.puzzle.rules_text()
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

    /// The (row, column) of each frozen card.
    #[getter]
    fn frozen_cells(&self) -> Vec<(usize, usize)> {
        self.cards().map(|play| play.board().frozen()).unwrap_or_default()
    }

    /// The rows and columns of the stones that slide.
    #[getter]
    fn sliding_stones(&self) -> Vec<(usize, usize)> {
        self.cards().map(|play| play.board().sliding_stones()).unwrap_or_default()
    }

    /// "stop" or "skip", or "fill" if it has no holes.
    #[getter]
    fn holes(&self) -> String {
        self.cards().map_or("fill".to_owned(), |play| play.board().holes().to_string())
    }

    /// The (row, column) of each hole.
    #[getter]
    fn hole_cells(&self) -> Vec<(usize, usize)> {
        self.cards().map(|play| play.board().hole_cells()).unwrap_or_default()
    }

    /// As in the `canonical` column.
    #[getter]
    fn canonical(&self) -> PyResult<String> {
        Ok(whole_puzzle(self).map_err(raise)?.canonical())
    }

    /// Every legal move, as two (row, column) from 0.
    ///
    /// In Matrix a move is one piece's step, from where it stands to where it goes, which may be the
    /// same square. The runner moves, and then each agent, in either order.
    #[getter]
    fn moves(&self) -> Vec<Pair> {
        let links = self.cards().into_iter().flat_map(|play| play.moves());
        links
            .map(|link| (link.cards.from, link.cards.to))
            .chain(self.chase().into_iter().flat_map(|game| game.steps()))
            .collect()
    }

    /// The board after a move, given whole, as its two cells, or as 'r1c1-r1c2', which counts from 1.
    /// An illegal one raises ValueError.
    #[pyo3(signature = (r#move, other = None))]
    fn play(&self, r#move: &Bound<PyAny>, other: Option<[usize; 2]>) -> PyResult<Self> {
        let (step, name) = (read_move(r#move, other)?, self.name.clone());
        if let Some(mut play) = self.cards() {
            let cards = play.play(Move::new(step.0, step.1)).map_err(raise)?.cards;
            let rest = self.solution().strip_prefix(&[cards]).unwrap_or_default();
            let puzzle = Puzzle::LianLianKan(play.board().clone(), play.rules());
            return Ok(Self::of(puzzle, name).with_solution(rest.to_vec()));
        }
        let game = self.chase().map(|game| game.after(step)).transpose().map_err(raise)?;
        Ok(match game.and_then(|game| game.as_board()) {
            Some(board) => Self::of(Puzzle::Matrix(board), name),
            None => Self { steps: [&self.steps[..], &[step]].concat(), ..self.clone() },
        })
    }

    /// The picture that a notebook shows.
    fn _repr_svg_(&self) -> String {
        self.chase().map_or_else(|| self.puzzle.to_svg(), |game| game.to_svg())
    }

    fn __str__(&self) -> String {
        self.chase().map_or_else(|| self.puzzle.to_string(), |game| game.to_string())
    }

    fn __repr__(&self) -> String {
        let outside = if self.outside() { ", outside=True" } else { "" };
        let gravity = Some(self.gravity())
            .filter(|gravity| gravity != "none")
            .map(|gravity| format!(", gravity='{gravity}'"));
        let list = |name: &str, cells: Vec<_>| {
            if cells.is_empty() { String::new() } else { format!(", {name}={cells:?}") }
        };
        let obstacles = list("frozen_cells", self.frozen_cells())
            + &list("sliding_stones", self.sliding_stones())
            + &list(&format!("holes='{}', hole_cells", self.holes()), self.hole_cells());
        let steps = String::from_iter(self.steps.iter().map(|step| format!(".play({step:?})")));
        format!(
            "Board('{}'{outside}{}{obstacles}){steps}",
            self.puzzle,
            gravity.unwrap_or_default()
        )
    }

    fn __reduce__<'py>(
        &self,
        py: Python<'py>,
    ) -> PyResult<(Bound<'py, PyAny>, (State, Extras, String))> {
        let names = self.cards().map(|play| play.board().names());
        let rules = names.as_ref().map(|_| self.puzzle.rules_text());
        let state = (self.puzzle.to_string(), rules, self.name.clone(), names.unwrap_or_default());
        let extras = (Vec::new(), Vec::new(), self.steps.clone());
        let solution = spell_solution(self.solution());
        Ok((py.get_type::<Self>().getattr("_restore")?, (state, extras, solution)))
    }

    /// A pickle of 0.2.0 has no extras, and one of 0.3.0 no solution.
    #[classmethod]
    #[pyo3(signature = (state, extras = None, solution = ""))]
    fn _restore(
        _: &Bound<pyo3::types::PyType>,
        state: State,
        extras: Option<Extras>,
        solution: &str,
    ) -> PyResult<Self> {
        let ((text, rules, name, names), (frozen, sliding, steps)) =
            (state, extras.unwrap_or_default());
        let game = if rules.is_some() { Game::LianLianKan } else { Game::Matrix };
        let puzzle = || match from_columns(game, &rules.unwrap_or_default(), &text)? {
            Puzzle::LianLianKan(board, rules) => {
                let board = board.with_names(names).with_frozen(frozen)?;
                Ok(Puzzle::LianLianKan(board.with_sliding_stones(sliding)?, rules))
            }
            other => Ok(other),
        };
        let puzzle = puzzle().map_err(raise)?;
        let solution = replayed(&puzzle, solution);
        Ok(Self { steps, ..Self::of(puzzle, name).with_solution(solution) })
    }
}
