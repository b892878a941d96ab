//! Questions about results: `report`, `compare`, `check` and `check_verdict`.

use crate::input::Reader;
use crate::keywords::{Keywords, paths};
use crate::running::{interruptibly, raise, with_engine};
use crate::table::Table;
use boardsift::embed::{self, check_claim};
use boardsift::pipeline::Command;
use boardsift::run::{CheckCounts, Comparison, IfExists, MessageKind};
use pyo3::prelude::*;
use pyo3::types::PyDict;
use std::path::PathBuf;

fn if_exists(force: bool) -> IfExists {
    if force { IfExists::Replace } else { IfExists::Refuse }
}

/// Return the totals of a results folder, as `boardsift report` does.
///
/// With `out`, join several folders there, or make a folder of CSV files of verdicts.
///
/// With `by`, which names one column or two, return the columns of by.csv.
#[pyfunction]
#[pyo3(signature = (folders, *, by = None, out = None, force = false))]
pub fn report<'py>(
    py: Python<'py>,
    folders: &Bound<PyAny>,
    by: Option<&Bound<PyAny>>,
    out: Option<PathBuf>,
    force: bool,
) -> PyResult<Bound<'py, PyDict>> {
    let names = |by: &Bound<PyAny>| match by.extract::<String>() {
        Ok(text) => Ok(text.split(',').map(|name| name.trim().to_owned()).collect()),
        Err(_) => by.extract::<Vec<String>>(),
    };
    let (folders, by) = (paths(folders)?, by.map(names).transpose()?);
    let (table, messages) = with_engine(py, 1, |engine| {
        let (out, by) = (out.as_deref(), by.as_deref());
        Ok(match embed::report(engine, &folders, out, if_exists(force), by)? {
            (_, Some(breakdown)) => Table::new(&breakdown.header(), breakdown.rows()),
            (summary, None) => Table::of_summary(&summary),
        })
    })?;
    messages.warn(py).and_then(|()| table.into_dict(py))
}

/// Compare two results folders or CSV files of the same boards, and return the columns of compare.csv.
///
/// The result's `differences` has each share's change, with its paired 95% interval. Files are written
/// only if `out` names a folder.
#[pyfunction]
#[pyo3(signature = (before, after, *, out = None, force = false))]
pub fn compare(
    py: Python,
    before: PathBuf,
    after: PathBuf,
    out: Option<PathBuf>,
    force: bool,
) -> PyResult<Bound<PyDict>> {
    let (comparison, messages) = with_engine(py, 1, |engine| {
        engine.compare(&before, &after, out.as_deref(), if_exists(force))
    })?;
    messages.warn(py)?;
    let differences =
        Table::new(Comparison::DIFFERENCES_HEADER, comparison.differences()).into_dict(py)?;
    let counts = Table::new(Comparison::HEADER, comparison.counts()).into_dict(py)?;
    counts.setattr("differences", differences).map(|()| counts)
}

/// Check the verdicts in results folders and CSV files, and return the columns that `boardsift check` prints.
#[pyfunction]
#[pyo3(signature = (paths, **options))]
#[pyo3(text_signature = "(paths, *, outside=None, inside=None, gravity=None, override=None, \
    budget=None, game=None, empty=None, stone=None, padding=None, holes=None, threads=None)")]
pub fn check<'py>(
    py: Python<'py>,
    paths: &Bound<PyAny>,
    options: Option<&Bound<PyDict>>,
) -> PyResult<Bound<'py, PyDict>> {
    let mut keywords = Keywords::new(options);
    let (threads, budget, paths) = (keywords.threads()?, keywords.budget()?, self::paths(paths)?);
    let mut settings = keywords.into_settings("check", Command::Check)?;
    paths.iter().for_each(|path| _ = settings.add_path(path));
    let mut table = Table::new(CheckCounts::HEADER, Vec::new());
    let (_, mut messages) = with_engine(py, threads, |engine| {
        embed::check(engine, &settings, budget, |row| table.push(row.to_vec()))
    })?;
    // A row that could not be read says so itself.
    messages.0.retain(|message| message.kind != MessageKind::Invalid);
    messages.warn(py)?;
    table.into_dict(py)
}

/// Check one board's verdict, with any `solution` or `proof` as those columns have them.
///
/// Return the status, which is "checked", "refuted" or "unchecked", and the reason for it.
#[pyfunction]
#[pyo3(signature = (board, verdict, *, solution = None, proof = None, **options))]
#[pyo3(text_signature = "(board, verdict, *, solution=None, proof=None, outside=None, \
    inside=None, gravity=None, budget=None)")]
pub fn check_verdict(
    board: &Bound<PyAny>,
    verdict: &str,
    solution: Option<&str>,
    proof: Option<&str>,
    options: Option<&Bound<PyDict>>,
) -> PyResult<(String, String)> {
    let mut keywords = Keywords::new(options);
    let budget = keywords.budget()?;
    let settings = keywords.into_settings("check_verdict", Command::Rules)?;
    let puzzle = Reader::new(&settings).and_then(|reader| reader.puzzle(board)).map_err(raise)?;
    let claim = [verdict, solution.unwrap_or_default(), proof.unwrap_or_default()];
    let checked = interruptibly(board.py(), 1, |stop| check_claim(&puzzle, claim, budget, &stop))?;
    Ok((checked.status.to_string(), checked.detail))
}
