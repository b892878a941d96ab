//! Boards as Python gives them: text, rows, arrays and `Board`s.

use crate::arrays::{TEXT_OR_OBJECTS, as_array, has_kind};
use crate::board::Board;
use crate::keywords::to_json;
use crate::running::warn;
use boardsift::lianliankan::Rules;
use boardsift::pipeline::Settings;
use boardsift::run::{Files, Reading};
use boardsift::{Error, ErrorKind, Puzzle};
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyDict, PyString};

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
    let words = "in this game of Matrix the agents are to move, or two things share a square; only `solve` takes it";
    if board.steps.is_empty() { Ok(&board.puzzle) } else { Err(invalid(words.to_owned())) }
}

/// How the keywords say that boards are to be read.
pub struct Reader {
    settings: Settings,
    pub reading: Reading,
    pub rules: Rules,
}

impl Reader {
    pub fn new(settings: Settings) -> Result<Self, Error> {
        let Files { reading, rules, .. } = settings.files(Vec::new())?;
        Ok(Self { settings, reading, rules })
    }

    /// A `Board` takes on the rules that were named. A level keeps its own, unless they override them.
    pub fn board(&self, value: &Bound<PyAny>) -> Result<Board, Error> {
        let (mut board, takes_rules) = if let Ok(board) = value.cast::<Board>() {
            (board.get().clone(), true)
        } else if value.is_instance_of::<PyDict>() {
            let refuse = |error: PyErr| invalid(error.value(value.py()).to_string());
            let (puzzle, name, notes) =
                self.reading.parse_file(&to_json(value).map_err(refuse)?, self.rules)?;
            notes.iter().try_for_each(|note| warn(value.py(), note)).map_err(refuse)?;
            (Board::of(puzzle, name), self.settings.is_on("override")?)
        } else {
            (Board::of(self.written(value)?, String::new()), false)
        };
        if let (Puzzle::LianLianKan(_, rules), true) = (&mut board.puzzle, takes_rules) {
            *rules = self.settings.rules_over(*rules)?;
        }
        Ok(board)
    }

    pub fn puzzle(&self, value: &Bound<PyAny>) -> Result<Puzzle, Error> {
        let board = self.board(value)?;
        whole_puzzle(&board).map(drop).map(|()| board.puzzle)
    }

    fn written(&self, board: &Bound<PyAny>) -> Result<Puzzle, Error> {
        if let Ok(text) = board.cast::<PyString>() {
            return self.reading.parse(&text.to_string_lossy(), self.rules);
        }
        match as_array(board).map_err(|error| invalid(error.value(board.py()).to_string()))? {
            Some(array) if !has_kind(&array, TEXT_OR_OBJECTS) => {
                let first = self.with_array(&array, 2, |mut puzzles| Ok(puzzles.next()));
                first
                    .map_err(|error| invalid(error.value(board.py()).to_string()))?
                    .unwrap_or_else(|| Err(invalid("the array is empty".to_owned())))
            }
            array => self.of_rows(array.as_ref().map_or(board, Bound::as_any)),
        }
    }

    fn of_rows(&self, board: &Bound<PyAny>) -> Result<Puzzle, Error> {
        let rows = items(board, "a board: a string, a list of rows, an array or a Board")?;
        let cells = |row: &Bound<'_, PyAny>| {
            Ok::<_, Error>(items(row, "a row")?.into_iter().map(Bound::unbind).collect::<Vec<_>>())
        };
        if let Some(lines) = rows.iter().map(line).collect::<Option<Vec<_>>>() {
            let has_numbers = lines.iter().any(|line| line.trim().contains([' ', ',']));
            return self
                .reading
                .parse(&lines.join(if has_numbers { "\n" } else { "/" }), self.rules);
        }
        let rows = rows.iter().map(cells).collect::<Result<Vec<_>, _>>()?;
        let cols = rows.first().map_or(0, Vec::len);
        if let Some(row) = rows.iter().find(|row| row.len() != cols) {
            return Err(invalid(format!("found a row of width {}, expected {cols}", row.len())));
        }
        let number = |cell: &Py<PyAny>| {
            cell.extract(board.py())
                .map_err(|_| unexpected(cell.bind(board.py()), "an integer of up to 64 bits"))
        };
        let numbers = rows.iter().flatten().map(number).collect::<Result<Vec<i64>, _>>()?;
        self.reading.parse_numbers(cols, &numbers, self.rules)
    }
}

fn items<'py>(value: &Bound<'py, PyAny>, expected: &str) -> Result<Vec<Bound<'py, PyAny>>, Error> {
    let is_other = value.is_instance_of::<PyBytes>() || value.is_instance_of::<PyDict>();
    let items = value.try_iter().and_then(|items| items.take(MOST_ITEMS).collect::<PyResult<_>>());
    items.ok().filter(|_| !is_other).ok_or_else(|| unexpected(value, expected))
}

/// A row that is text, or a list of single characters. Among those, `"0"` could be either a kind or empty.
fn line(row: &Bound<PyAny>) -> Option<String> {
    let character = |cell: &Bound<PyAny>| {
        cell.extract::<String>()
            .ok()
            .filter(|text| !text.is_ascii() || text.len() == 1 && text != "0")
    };
    row.extract().ok().or_else(|| items(row, "").ok()?.iter().map(character).collect())
}
