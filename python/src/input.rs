//! Boards as Python gives them: text, rows, arrays, levels and `Board`s.

use crate::arrays::{TEXT_OR_OBJECTS, as_array, has_kind};
use crate::board::Board;
use crate::keywords::to_json;
use crate::running::{as_keyword, warn};
use boardsift::embed::{BoardReader, ReadBoard, spelt};
use boardsift::pipeline::Settings;
use boardsift::{Error, ErrorKind, Puzzle};
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyDict, PyString};
use serde_json::Value;

/// More rows or cells than this are past any board's limit, and are not looked at.
const MOST_ITEMS: usize = 2000;

pub type Puzzles<'a> = Box<dyn Iterator<Item = Result<Puzzle, Error>> + Send + 'a>;

pub fn invalid(message: String) -> Error {
    Error::new(ErrorKind::Board, message)
}

fn unexpected(value: &Bound<PyAny>, expected: &str) -> Error {
    let sort = value.get_type().name().map(|name| name.to_string()).unwrap_or_default();
    invalid(format!("found a value of type {sort}, expected {expected}"))
}

/// Fails for a game of Matrix that has been played to a position which no board can hold.
pub fn whole_puzzle(board: &Board) -> Result<&Puzzle, Error> {
    let words = "in this game of Matrix the agents are to move, or two things share a square; only solve() takes it";
    if board.steps.is_empty() { Ok(&board.puzzle) } else { Err(invalid(words.to_owned())) }
}

/// Hands Python's values to the library's reader.
pub struct Reader(pub BoardReader);

impl Reader {
    pub fn new(settings: &Settings) -> Result<Self, Error> {
        BoardReader::new(settings).map(Self)
    }

    /// A `Board` takes on the rules that were named. A level keeps its own, unless they override them.
    pub fn board(&self, value: &Bound<PyAny>) -> Result<Board, Error> {
        let refuse = |error: PyErr| invalid(error.value(value.py()).to_string());
        let ReadBoard { puzzle, solution, name, notes, .. } =
            if let Ok(board) = value.cast::<Board>() {
                return Ok(board
                    .get()
                    .clone()
                    .changed_to(self.0.again(&board.get().puzzle, &Default::default())?));
            } else if let Ok(text) = value.cast::<PyString>() {
                self.0.text(&text.to_string_lossy())?
            } else if value.is_instance_of::<PyDict>() {
                self.0.text(&to_json(value).map_err(refuse)?)?
            } else {
                match as_array(value).map_err(refuse)? {
                    Some(array) if !has_kind(&array, TEXT_OR_OBJECTS) => {
                        let first = self.with_array(&array, 2, |mut puzzles| Ok(puzzles.next()));
                        let first = first.map_err(refuse)?;
                        let puzzle = first
                            .unwrap_or_else(|| Err(invalid("the array is empty".to_owned())))?;
                        return Ok(Board::of(puzzle, String::new()));
                    }
                    array => self.of_rows(array.as_ref().map_or(value, Bound::as_any))?,
                }
            };
        notes
            .iter()
            .try_for_each(|note| warn(value.py(), &spelt(note, as_keyword)))
            .map_err(refuse)?;
        Ok(Board::of(puzzle, name).with_solution(solution))
    }

    pub fn puzzle(&self, value: &Bound<PyAny>) -> Result<Puzzle, Error> {
        let board = self.board(value)?;
        whole_puzzle(&board).map(drop).map(|()| board.puzzle)
    }

    fn of_rows(&self, board: &Bound<PyAny>) -> Result<ReadBoard, Error> {
        let rows = items(board, "a board: a string, a list of rows, an array or a Board")?;
        let row = |row: &Bound<PyAny>| match row.extract::<String>() {
            Ok(text) => Ok(Value::from(text)),
            Err(_) => items(row, "a row")?.iter().map(cell).collect(),
        };
        self.0.value(rows.iter().map(row).collect::<Result<Value, Error>>()?)
    }
}

fn items<'py>(value: &Bound<'py, PyAny>, expected: &str) -> Result<Vec<Bound<'py, PyAny>>, Error> {
    let is_other = value.is_instance_of::<PyBytes>() || value.is_instance_of::<PyDict>();
    let items = value.try_iter().and_then(|items| items.take(MOST_ITEMS).collect::<PyResult<_>>());
    items.ok().filter(|_| !is_other).ok_or_else(|| unexpected(value, expected))
}

fn cell(cell: &Bound<PyAny>) -> Result<Value, Error> {
    if let Ok(text) = cell.cast::<PyString>() {
        Ok(text.to_string_lossy().into())
    } else if cell.is_none() {
        Ok(Value::Null)
    } else {
        let number = cell.extract::<i64>().map(Value::from);
        number.map_err(|_| unexpected(cell, "an integer of up to 64 bits"))
    }
}
