//! `generate`, `survey` and `read`.

use crate::board::Board;
use crate::input::Reader;
use crate::keywords::{self, Keywords};
use crate::running::{Messages, raise, with_engine};
use crate::table::Table;
use boardsift::Puzzle;
use boardsift::pipeline::{Command, Settings};
use boardsift::run::{Destination, MessageKind, Summary};
use pyo3::exceptions::{PyTypeError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyList};

/// The settings of a command that draws boards. Here a mask is a board, and no file.
fn settings(
    py: Python,
    (function, command): (&str, Command),
    game: Option<&str>,
    mut keywords: Keywords,
) -> PyResult<Settings> {
    let read = |mask| Reader::new(Settings::new(Command::Read))?.puzzle(&mask);
    let mask = keywords.take("mask").map(read).transpose().map_err(raise)?;
    let mut settings = keywords.into_settings(py, function, command)?;
    game.map(|game| settings.set("game", game)).transpose().map_err(raise)?;
    match mask {
        Some(Puzzle::LianLianKan(mask, _)) => {
            settings.set("mask", mask.to_string()).map_err(raise)?
        }
        Some(_) => return Err(PyValueError::new_err("`mask` is no Lian Lian Kan board")),
        None => &mut settings,
    };
    Ok(settings)
}

/// Raises the first message about something that is no board.
fn boards<'py>(
    py: Python<'py>,
    boards: impl Iterator<Item = (Puzzle, String)>,
    messages: &Messages,
) -> PyResult<Bound<'py, PyList>> {
    if let Some(invalid) = messages.0.iter().find(|message| message.kind == MessageKind::Invalid) {
        return Err(PyValueError::new_err(invalid.text.clone()));
    }
    messages.warn(py)?;
    let list = PyList::empty(py);
    { boards }.try_for_each(|(puzzle, name)| {
        py.check_signals().and_then(|()| list.append(Board { puzzle, name }))
    })?;
    Ok(list)
}

/// Return a list of random boards: those of `boardsift generate` with the same options.
///
/// `count` is 10, or with `levels` or `reshuffle` 1 of each. A range is a pair such as `(32, 56)`.
#[pyfunction]
#[pyo3(signature = (game, **options))]
pub fn generate<'py>(
    py: Python<'py>,
    game: &str,
    options: Option<&Bound<PyDict>>,
) -> PyResult<Bound<'py, PyList>> {
    let mut keywords = Keywords::new(options);
    let threads = keywords.threads()?;
    let settings = settings(py, ("generate", Command::Generate), Some(game), keywords)?;
    let dealing = settings.dealing().map_err(raise)?;
    let (dealt, messages) = with_engine(py, threads, |engine| engine.deal(dealing))?;
    boards(py, dealt.into_iter(), &messages)
}

/// Solve random boards on every core, and return the columns of summary.csv.
///
/// With `levels`, return those of levels.csv. Files are written only if `out` names a folder.
#[pyfunction]
#[pyo3(signature = (game = None, **options))]
pub fn survey<'py>(
    py: Python<'py>,
    game: Option<&str>,
    options: Option<&Bound<PyDict>>,
) -> PyResult<Bound<'py, PyDict>> {
    let mut keywords = Keywords::new(options);
    let (threads, out) = (keywords.threads()?, keywords.take("out").map(|out| out.extract()));
    let (force, resume) = (keywords.switch("force")?, keywords.switch("resume")?);
    let destination = Destination { out: out.transpose()?, usual_parent: None, force, resume };
    let settings = settings(py, ("survey", Command::Survey), game, keywords)?;
    // One table cannot hold two surveys.
    if game.is_none() && !settings.has("levels") {
        return Err(PyTypeError::new_err("survey() needs a game, or `levels`"));
    }
    let job = destination.jobs(&settings).map_err(raise)?.remove(0);
    let (summary, messages) = with_engine(py, threads, |engine| engine.run(job))?;
    messages.warn(py)?;
    match settings.has("levels") {
        true => Table::new(Summary::LEVELS_HEADER, summary.levels()).into_dict(py),
        false => Table::new(Summary::HEADER, summary.rows()).into_dict(py),
    }
}

/// Return a list of the boards in a file, a folder, or a list of those.
///
/// Anything in them that is no board raises ValueError, with its file and line.
#[pyfunction]
#[pyo3(signature = (paths, **options))]
pub fn read<'py>(
    py: Python<'py>,
    paths: &Bound<PyAny>,
    options: Option<&Bound<PyDict>>,
) -> PyResult<Bound<'py, PyList>> {
    let mut keywords = Keywords::new(options);
    let (threads, paths) = (keywords.threads()?, keywords::paths(paths)?);
    let files = keywords.into_settings(py, "read", Command::Read)?.files(paths).map_err(raise)?;
    let (found, messages) = with_engine(py, threads, |engine| engine.read(files))?;
    boards(py, found.into_iter(), &messages)
}
