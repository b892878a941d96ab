//! Boards to and from NumPy's arrays.

use crate::board::Board;
use crate::input::{Puzzles, Reader, invalid, whole_puzzle};
use crate::keywords::Keywords;
use crate::running::raise;
use boardsift::Puzzle;
use boardsift::pipeline::Command;
use numpy::{
    Element, PyArray1, PyArrayDescrMethods, PyReadonlyArrayDyn, PyUntypedArray,
    PyUntypedArrayMethods,
};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyList};
use serde_json::Value;

/// NumPy's letters for the types whose items are read one at a time.
pub const TEXT_OR_OBJECTS: &str = "UTO";

/// Return the boards' `cells` as one array of shape (n, rows, cols). They must be of one game and size.
///
/// It does not hold their rules. A board with ice, sliding stones or holes raises ValueError.
#[pyfunction]
pub fn to_array<'py>(py: Python<'py>, boards: &Bound<'py, PyAny>) -> PyResult<Bound<'py, PyAny>> {
    let (mut cells, mut first, mut count) = (Vec::<i64>::new(), None, 0);
    for board in boards.try_iter()? {
        let board = py.check_signals().and(board)?;
        let rows: Vec<Vec<i64>> = match whole_puzzle(board.cast::<Board>()?.get()).map_err(raise)? {
            Puzzle::LianLianKan(board, _)
                if board.frozen().len()
                    + board.sliding_stones().len()
                    + board.hole_cells().len()
                    > 0 =>
            {
                return Err(PyValueError::new_err(format!(
                    "board {count} has ice, sliding stones or holes, which an array cannot hold; take its `cells` if you do not need those"
                )));
            }
            Puzzle::LianLianKan(board, _) => board.numbers(),
            other => other
                .to_string()
                .split('/')
                .map(|row| row.bytes().map(i64::from).collect())
                .collect(),
        };
        let sort = (
            matches!(board.cast::<Board>()?.get().puzzle, Puzzle::Matrix(_)),
            rows.len(),
            rows[0].len(),
        );
        if *first.get_or_insert(sort) != sort {
            return Err(PyValueError::new_err(format!(
                "board {count} is not of the first one's game and size"
            )));
        }
        cells.extend(rows.into_iter().flatten());
        count += 1;
    }
    let (is_matrix, rows, cols) = first.unwrap_or_default();
    py.import("numpy")?;
    let array = PyArray1::from_vec(py, cells).call_method1("reshape", ((count, rows, cols),))?;
    if is_matrix {
        array.call_method1("astype", ("u4",))?.call_method1("view", ("U1",))
    } else {
        Ok(array)
    }
}

/// Return a list of the boards in an array of shape (n, rows, cols), of integers or of single characters.
#[pyfunction]
#[pyo3(signature = (array, **options))]
#[pyo3(text_signature = "(array, *, outside=None, inside=None, gravity=None, game=None, \
    format=None, empty=None, stone=None, padding=None, holes=None, map=None, raw=None, override=None)")]
pub fn from_array(array: &Bound<PyAny>, options: Option<&Bound<PyDict>>) -> PyResult<Vec<Board>> {
    let settings = Keywords::new(options).into_settings("from_array", Command::Read)?;
    let reader = Reader::new(&settings).map_err(raise)?;
    let board = |(index, puzzle): (usize, Result<Puzzle, _>)| match array
        .py()
        .check_signals()
        .map(|()| puzzle)?
    {
        Ok(puzzle) => Ok(Board::of(puzzle, String::new())),
        Err(error) => Err(PyValueError::new_err(format!("board {index}: {error}"))),
    };
    match as_packed(array)? {
        Some(array) => {
            reader.with_array(&array, 3, |puzzles| puzzles.enumerate().map(board).collect())
        }
        None => array
            .try_iter()?
            .enumerate()
            .map(|(index, item)| board((index, reader.puzzle(&item?))))
            .collect(),
    }
}

impl Reader {
    /// Gives `work` the boards of an array, of integers or of single characters, that must have these `dimensions`.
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
        if has_kind(array.cast()?, "U") {
            let codes =
                array.call_method1("view", ("u4",))?.extract::<PyReadonlyArrayDyn<u32>>()?;
            return work(self.of_characters(codes.as_slice()?, codes.shape()));
        }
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

    fn of_characters<'a>(&'a self, codes: &'a [u32], shape: &[usize]) -> Puzzles<'a> {
        let (count, rows, cols) = (shape[0], shape[1], shape[2]);
        Box::new((0..count).map(move |index| {
            let cell = |&code: &u32| char::from_u32(code).filter(|_| code != 0).map(String::from);
            let row = |codes: &[u32]| Value::from_iter(codes.iter().map(cell));
            let board = codes[index * rows * cols..][..rows * cols].chunks(cols.max(1)).map(row);
            self.0.value(board.collect()).map(|read| read.puzzle)
        }))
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
                self.0.numbers(cols, &numbers)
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
    if value.py().import("numpy.ma")?.call_method1("is_masked", (value,))?.is_truthy()? {
        return Err(PyValueError::new_err(
            "found a masked array; say what its masked cells are, as with `.filled(0)`",
        ));
    }
    Ok(Some(value.py().import("numpy")?.call_method1("asarray", (value,))?.cast_into()?))
}

/// Whether its type is of one of these kinds, by NumPy's letters.
pub fn has_kind(array: &Bound<PyUntypedArray>, kinds: &str) -> bool {
    kinds.as_bytes().contains(&numpy::PyArrayDescrMethods::kind(&array.dtype()))
}

/// The value as an array of many boards, if its cells can be read where they lie.
pub fn as_packed<'py>(value: &Bound<'py, PyAny>) -> PyResult<Option<Bound<'py, PyUntypedArray>>> {
    let has_characters = |array: &Bound<PyUntypedArray>| {
        has_kind(array, "U") && array.ndim() == 3 && array.dtype().itemsize() == 4
    };
    Ok(as_array(value)?.filter(|array| !has_kind(array, TEXT_OR_OBJECTS) || has_characters(array)))
}
