//! Boards as Python gives them: text, rows, arrays and `Board`s.

use crate::board::Board;
use boardsift::lianliankan::Rules;
use boardsift::pipeline::Settings;
use boardsift::run::{Files, Reading};
use boardsift::{Error, ErrorKind, Puzzle};
use numpy::{Element, PyReadonlyArrayDyn, PyUntypedArray, PyUntypedArrayMethods};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyDict, PyList, PyString};

/// More rows or cells than this are past any board's limit, and are not looked at.
const MOST_ITEMS: usize = 2000;

pub type Puzzles<'a> = Box<dyn Iterator<Item = Result<Puzzle, Error>> + Send + 'a>;

fn invalid(message: String) -> Error {
    Error::new(ErrorKind::Board, message)
}

fn unexpected(value: &Bound<PyAny>, expected: &str) -> Error {
    let sort = value.get_type().name().map(|name| name.to_string()).unwrap_or_default();
    invalid(format!("found a value of type {sort}, expected {expected}"))
}

/// How the keywords say that boards are to be read.
pub struct Reader {
    settings: Settings,
    reading: Reading,
    rules: Rules,
}

impl Reader {
    pub fn new(settings: Settings) -> Result<Self, Error> {
        let Files { reading, rules, .. } = settings.files(Vec::new())?;
        Ok(Self { settings, reading, rules })
    }

    pub fn puzzle(&self, board: &Bound<PyAny>) -> Result<Puzzle, Error> {
        if let Ok(board) = board.cast::<Board>() {
            return Ok(match &board.get().puzzle {
                Puzzle::LianLianKan(board, rules) => {
                    Puzzle::LianLianKan(board.clone(), self.settings.rules_over(*rules)?)
                }
                other => other.clone(),
            });
        }
        if let Ok(text) = board.cast::<PyString>() {
            return self.reading.parse(&text.to_string_lossy(), self.rules);
        }
        match as_array(board).map_err(|error| invalid(error.to_string()))? {
            Some(array) if !has_kind(&array, "UO") => {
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

    /// Gives `work` the boards of an integer array that must have these `dimensions`.
    pub fn with_array<T>(
        &self,
        array: &Bound<PyUntypedArray>,
        dimensions: usize,
        work: impl FnOnce(Puzzles) -> PyResult<T>,
    ) -> PyResult<T> {
        if array.ndim() != dimensions {
            let expected = if dimensions == 2 { "(rows, cols)" } else { "(n, rows, cols)" };
            return Err(PyValueError::new_err(format!(
                "found an array of shape {}, expected {expected}",
                array.getattr("shape")?
            )));
        }
        // This copies only an array that is strided, unaligned or in the other byte order.
        let native = array.getattr("dtype")?.call_method1("newbyteorder", ("=",))?;
        let array = array.py().import("numpy")?.call_method1("require", (array, &native, "CAE"))?;
        macro_rules! try_types {
            ($($integer:ty),+) => {$(
                if let Ok(typed) = array.extract::<PyReadonlyArrayDyn<$integer>>() {
                    return work(self.puzzles(typed.as_slice()?, typed.shape()));
                }
            )+};
        }
        try_types!(i64, i32, i16, i8, u64, u32, u16, u8);
        Err(PyValueError::new_err(format!("found an array of {native}, expected one of integers")))
    }

    fn puzzles<'a, T: Element + Copy + TryInto<i64>>(
        &'a self,
        cells: &'a [T],
        shape: &[usize],
    ) -> Puzzles<'a> {
        let (outer, &[rows, cols]) = shape.split_last_chunk().expect("its shape was checked");
        let count = outer.iter().product();
        let mut numbers = Vec::new();
        Box::new((0..count).map(move |index: usize| {
            let (cells, mut fits) = (&cells[index * rows * cols..][..rows * cols], true);
            numbers.clear();
            let widen = |&cell: &T| cell.try_into().inspect_err(|_| fits = false).unwrap_or(0);
            numbers.extend(cells.iter().map(widen));
            if fits {
                self.reading.parse_numbers(cols, &numbers, self.rules)
            } else {
                Err(invalid("found a number past 2**63".to_owned()))
            }
        }))
    }
}

/// NumPy is imported only for an object that can become an array, so it is no dependency.
pub fn as_array<'py>(value: &Bound<'py, PyAny>) -> PyResult<Option<Bound<'py, PyUntypedArray>>> {
    if value.is_instance_of::<PyList>() || !value.hasattr("__array__")? {
        return Ok(None);
    }
    Ok(Some(value.py().import("numpy")?.call_method1("asarray", (value,))?.cast_into()?))
}

/// Whether its type is of one of these kinds, by NumPy's letters.
pub fn has_kind(array: &Bound<PyUntypedArray>, kinds: &str) -> bool {
    kinds.as_bytes().contains(&numpy::PyArrayDescrMethods::kind(&array.dtype()))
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
