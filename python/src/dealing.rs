//! `generate`, `survey` and `read`.

use crate::board::Board;
use crate::input::Reader;
use crate::keywords::{self, Keywords};
use crate::running::{Finished, Messages, as_keyword, raise, run_request, with_engine};
use crate::table::Table;
use boardsift::embed::NamedDeal;
use boardsift::pipeline::{Command, Settings};
use boardsift::run::MessageKind;
use boardsift::{Puzzle, embed};
use pyo3::exceptions::{PyTypeError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyList};

/// The settings of a command that draws boards. Here a mask is a board, and no file.
fn settings(
    (function, command): (&str, Command),
    game: Option<&str>,
    mut keywords: Keywords,
) -> PyResult<Settings> {
    let read = |mask| Reader::new(&Settings::new(Command::Read))?.puzzle(&mask);
    let mask = keywords.take("mask").map(read).transpose().map_err(raise)?;
    let mut settings = keywords.into_settings(function, command)?;
    game.map(|game| settings.set("game", game)).transpose().map_err(raise)?;
    match mask {
        Some(puzzle) if puzzle.rules_text() != puzzle.rules().to_string() => {
            let words = "mask= cannot list ice, sliding stones or holes; pass it in levels=";
            return Err(PyValueError::new_err(words));
        }
        Some(Puzzle::LianLianKan(mask, _)) => {
            settings.set("mask", mask.to_string()).map_err(raise)?
        }
        Some(_) => return Err(PyValueError::new_err("mask= is no Lian Lian Kan board")),
        None => &mut settings,
    };
    Ok(settings)
}

/// Raises the first finding, since a list of boards has no place for one.
fn boards<'py>(
    list: Bound<'py, PyList>,
    boards: impl Iterator<Item = Board>,
    messages: &Messages,
) -> PyResult<Bound<'py, PyList>> {
    if let Some(invalid) = messages.0.iter().find(|message| message.kind != MessageKind::Note) {
        return Err(PyValueError::new_err(invalid.spelt(as_keyword)));
    }
    let py = list.py();
    messages.warn(py)?;
    { boards }.try_for_each(|board| py.check_signals().and_then(|()| list.append(board)))?;
    Ok(list)
}

/// Return a list of random boards: those of `boardsift generate` with the same options.
///
/// `count` is 10, or with `levels` or `reshuffle` 1 of each. A range is a pair such as `(32, 56)`.
/// Levels are paths, or dicts. The list's `seed` is the one that was given or drawn.
///
/// With `out`, write them in that folder too, with their rules. `format` then names how, and with
/// no game each one gets a subfolder.
#[pyfunction]
#[pyo3(signature = (game = None, **options))]
#[pyo3(text_signature = "(game=None, *, count=None, seed=None, preset=None, family=None, \
    verdict=None, walls=None, phones=None, rows=None, cols=None, kinds=None, cards=None, \
    copies=None, dealer=None, mask=None, unambiguous=None, levels=None, unique=None, mend=None, columns=None, \
    difficulty=None, reshuffle=None, keep_values=None, budget=None, player=None, \
    outside=None, inside=None, gravity=None, override=None, format=None, empty=None, stone=None, \
    padding=None, holes=None, map=None, raw=None, out=None, per_file=None, force=None, threads=None)")]
pub fn generate<'py>(
    py: Python<'py>,
    game: Option<&str>,
    options: Option<&Bound<PyDict>>,
) -> PyResult<Bound<'py, PyList>> {
    let mut keywords = Keywords::new(options);
    let (threads, output) = (keywords.threads()?, keywords.corpus_output()?);
    let settings = settings(("generate", Command::Generate), game, keywords)?;
    let ((seed, dealt), messages) =
        with_engine(py, threads, |engine| embed::generate(engine, &settings, &output))?;
    let list = py.import("boardsift._results")?.call_method0("Boards")?;
    list.setattr("seed", seed)?;
    let board = |deal: NamedDeal| Board::of(deal.puzzle, deal.name).with_solution(deal.solution);
    boards(list.cast_into()?, dealt.into_iter().map(board), &messages)
}

/// Solve random boards on every core, and return the columns of summary.csv.
///
/// With `levels`, return those of levels.csv. With `vary`, a dict such as `{"rows": range(6, 11)}`, return
/// those of conditions.csv. Files are written only if `out` names a folder. The
/// result's `seed` is the one that was given or drawn. `with_rows`, its `rows` are those of verdicts.csv.
#[pyfunction]
#[pyo3(signature = (game = None, **options))]
#[pyo3(text_signature = "(game=None, *, count=None, seed=None, preset=None, family=None, \
    verdict=None, walls=None, phones=None, rows=None, cols=None, kinds=None, cards=None, \
    copies=None, dealer=None, mask=None, unambiguous=None, levels=None, vary=None, precision=None, \
    at_least=None, min_finished=None, max_stuck=None, with_rows=None, outside=None, \
    inside=None, gravity=None, override=None, budget=None, columns=None, player=None, games=None, \
    max_shuffles=None, no_verdicts=None, only=None, expect=None, format=None, empty=None, \
    stone=None, padding=None, holes=None, map=None, raw=None, out=None, force=None, resume=None, \
    shard=None, compress=None, threads=None)")]
pub fn survey<'py>(
    py: Python<'py>,
    game: Option<&str>,
    options: Option<&Bound<PyDict>>,
) -> PyResult<Bound<'py, PyDict>> {
    let mut keywords = Keywords::new(options);
    let (threads, destination, with_rows) =
        (keywords.threads()?, keywords.destination()?, keywords.switch("with_rows")?);
    // One table cannot hold two surveys.
    if game.is_none() && !keywords.has("levels") {
        return Err(PyTypeError::new_err("survey() needs a game, or levels="));
    }
    let settings = settings(("survey", Command::Survey), game, keywords)?;
    let Finished { summary, seed, rows } =
        run_request(py, threads, &settings, &destination, with_rows)?;
    let table = Table::of_summary(&summary).into_dict(py)?;
    table.setattr("seed", seed)?;
    table.setattr("rows", with_rows.then(|| rows.into_dict(py)).transpose()?).map(|()| table)
}

/// Return a list of the boards in a file, a folder, a level as a dict, or a list of those.
///
/// Anything in them that is no board raises ValueError, with its file and line.
#[pyfunction]
#[pyo3(signature = (paths, **options))]
#[pyo3(text_signature = "(paths, *, outside=None, inside=None, gravity=None, override=None, \
    game=None, format=None, empty=None, stone=None, padding=None, holes=None, map=None, raw=None, \
    threads=None)")]
pub fn read<'py>(
    py: Python<'py>,
    paths: &Bound<PyAny>,
    options: Option<&Bound<PyDict>>,
) -> PyResult<Bound<'py, PyList>> {
    let mut keywords = Keywords::new(options);
    let (threads, mut settings) =
        (keywords.threads()?, keywords.into_settings("read", Command::Read)?);
    keywords::add_sources(paths, &mut settings)?;
    let (found, messages) = with_engine(py, threads, |engine| embed::read(engine, &settings))?;
    boards(
        PyList::empty(py),
        found.into_iter().map(|(puzzle, name)| Board::of(puzzle, name)),
        &messages,
    )
}
