//! Rows as a dict of columns.

use boardsift::run::{Summary, Task, Value};
use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyList};

/// Each column as runs of one value, so that Python makes an object once for each run.
pub struct Table {
    columns: Vec<(String, Vec<(Value, usize)>)>,
    /// The column whose text is `true` or `false`.
    switch: Option<&'static str>,
}

impl Table {
    pub fn new(header: &[&str], rows: Vec<Vec<Value>>) -> Self {
        let columns = header.iter().map(|&name| (name.to_owned(), Vec::new())).collect();
        let mut table = Self { columns, switch: None };
        rows.into_iter().for_each(|row| table.push(row));
        table
    }

    /// For the rows of `verdicts.csv`.
    pub fn of_task(task: &Task) -> Self {
        Self::new(
            &Vec::from_iter(task.header().into_iter().chain(task.keep.iter().map(String::as_str))),
            Vec::new(),
        )
    }

    /// `levels.csv` for a survey of levels, `conditions.csv` for an experiment, and `summary.csv` for
    /// any other run.
    pub fn of_summary(summary: &Summary) -> Self {
        match (summary.levels(), summary.conditions()) {
            (levels, _) if !levels.is_empty() => Self::new(Summary::LEVELS_HEADER, levels),
            (_, rows) if !rows.is_empty() => {
                Self { switch: Some("outside"), ..Self::new(&summary.conditions_header(), rows) }
            }
            _ => Self::new(Summary::HEADER, summary.rows()),
        }
    }

    pub fn push(&mut self, row: Vec<Value>) {
        for ((_, runs), value) in self.columns.iter_mut().zip(row) {
            match runs.last_mut() {
                Some((last, count)) if *last == value => *count += 1,
                _ => runs.push((value, 1)),
            }
        }
    }

    /// What does not apply is `None`.
    pub fn into_dict(self, py: Python) -> PyResult<Bound<PyDict>> {
        let dict = py.import("boardsift._results")?.call_method0("Table")?.cast_into::<PyDict>()?;
        for (name, runs) in self.columns {
            let column = PyList::empty(py);
            for (value, count) in runs {
                let object = match value {
                    Value::Count(count) => count.into_py_any(py)?,
                    Value::Number(number) => number.into_py_any(py)?,
                    Value::Text(text) if self.switch == Some(name.as_str()) => {
                        (text == "true").into_py_any(py)?
                    }
                    Value::Text(text) => text.into_py_any(py)?,
                    _ => py.None(),
                };
                (0..count).try_for_each(|_| column.append(&object))?;
            }
            py.check_signals()?;
            dict.set_item(name, column)?;
        }
        Ok(dict)
    }
}
