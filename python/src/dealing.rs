//! `generate`, `survey` and `read`.

use crate::board::Board;
use crate::input::Reader;
use crate::keywords::Keywords;
use crate::running::{Messages, raise, with_engine};
use crate::table::Table;
use boardsift::generators::{Generator, Options};
use boardsift::run::{Dealing, IfExists, Job, LevelOptions, MessageKind, Share, Source, Summary};
use boardsift::{Game, Puzzle};
use pyo3::exceptions::{PyTypeError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyList};
use std::path::PathBuf;

fn seed(py: Python, keywords: &mut Keywords) -> PyResult<u64> {
    let fresh = || py.import("secrets")?.call_method1("randbits", (32,))?.extract();
    keywords.number("seed", 0)?.map_or_else(fresh, Ok)
}

fn generator(game: Game, seed: u64, budget: u64, keywords: &mut Keywords) -> PyResult<Generator> {
    let preset = keywords.take("preset").map(|name| Options::preset(&name.to_string()));
    let mut options = preset.transpose().map_err(raise)?.unwrap_or_default();
    if let Some(mask) = keywords.take("mask") {
        let Puzzle::LianLianKan(mask, _) = Reader::default().puzzle(&mask).map_err(raise)? else {
            return Err(PyValueError::new_err("`mask` is no Lian Lian Kan board"));
        };
        (options.mask, options.rows, options.cols) = (Some(mask), None, None);
    }
    (options.rules, options.budget) =
        (keywords.rules()?.over(options.rules).map_err(raise)?, budget);
    keywords.apply(|name, text| options.set(name, text))?;
    Generator::new(game, &options, seed).map_err(raise)
}

fn level_options(game: Game, keywords: &mut Keywords) -> PyResult<LevelOptions> {
    let mut options = LevelOptions::default();
    keywords.apply(|name, text| options.set(name, text))?;
    if game == Game::LianLianKan {
        Ok(options)
    } else {
        Err(PyValueError::new_err(format!("levels belong to lianliankan, not to {game}")))
    }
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
    let (game, mut keywords): (Game, _) = (game.parse().map_err(raise)?, Keywords::new(options));
    let (seed, threads, count) =
        (seed(py, &mut keywords)?, keywords.threads()?, keywords.number("count", 0)?);
    let shares = |text: &str| {
        let (first, last) = text.split_once('-').unwrap_or((text, text));
        first.parse().ok().zip(last.parse().ok())
    };
    let difficulty = keywords.parsed("difficulty", "a share, or a pair of them", shares)?;
    let mut task = boardsift::run::Task::default();
    keywords.apply(|name, text| {
        if ["budget", "player"].contains(&name) { task.set(name, text) } else { Ok(false) }
    })?;
    let mut dealing = match (keywords.take("levels"), keywords.take("reshuffle")) {
        (None, None) => Dealing::generated(generator(game, seed, task.budget, &mut keywords)?, 10),
        (Some(_), Some(_)) => {
            return Err(PyValueError::new_err("give `levels` or `reshuffle`, not both"));
        }
        (levels, positions) => {
            let mut options = Options::default();
            options.budget = task.budget;
            keywords.apply(|name, text| {
                if ["verdict", "unambiguous"].contains(&name) {
                    options.set(name, text)
                } else {
                    Ok(false)
                }
            })?;
            let (files, stock) = (
                keywords.files(levels.as_ref().or(positions.as_ref()).expect("one is given"))?,
                level_options(game, &mut keywords)?,
            );
            if levels.is_some() {
                Dealing::levels(files, stock, &options, seed)
            } else {
                Dealing::reshuffled(files, &options, seed)
            }
        }
    };
    keywords.finish("generate")?;
    (dealing.count, dealing.difficulty, dealing.player) =
        (count.unwrap_or(dealing.count), difficulty, task.player);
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
    let (game, mut keywords): (Option<Game>, _) =
        (game.map(str::parse).transpose().map_err(raise)?, Keywords::new(options));
    let (has_seed, levels) = (keywords.has("seed"), keywords.take("levels"));
    let (seed, threads) = (seed(py, &mut keywords)?, keywords.threads()?);
    let half_width = |text: &str| {
        text.parse().ok().filter(|share| (1e-9..=0.5).contains(share)).map(Share::count_for)
    };
    let count = match (
        keywords.number("count", 1)?,
        keywords.parsed("precision", "a share up to 0.5", half_width)?,
    ) {
        (Some(_), Some(_)) => {
            return Err(PyValueError::new_err("give `count` or `precision`, not both"));
        }
        (count, enough) => count.or(enough),
    };
    let out: Option<PathBuf> = keywords.take("out").map(|out| out.extract()).transpose()?;
    let shard = keywords.parsed("shard", "a part such as \"3/8\"", |text| text.parse().ok())?;
    let if_exists = match (keywords.switch("force")?, keywords.switch("resume")?) {
        (true, true) => return Err(PyValueError::new_err("give `force` or `resume`, not both")),
        (true, _) => IfExists::Replace,
        (_, true) => IfExists::Resume,
        _ => IfExists::Refuse,
    };
    if !has_seed && (shard.is_some() || if_exists == IfExists::Resume) {
        return Err(PyValueError::new_err("`shard` and `resume` need a `seed`"));
    }
    let task = keywords.task(levels.is_none())?;
    let source = match (&levels, game) {
        (Some(paths), _) => {
            let (files, stock) = (
                keywords.files(paths)?,
                level_options(game.unwrap_or(Game::LianLianKan), &mut keywords)?,
            );
            Source::levels(files, stock, count.unwrap_or(1000), seed)
        }
        (None, Some(game)) => Source::generated(
            generator(game, seed, task.budget, &mut keywords)?,
            count.unwrap_or(100_000),
        ),
        (None, None) => return Err(PyTypeError::new_err("survey() needs a game, or `levels`")),
    };
    keywords.finish("survey")?;
    let mut job = Job::new(source);
    (job.task, job.out, job.shard, job.if_exists) = (task, out, shard, if_exists);
    let (summary, messages) = with_engine(py, threads, |engine| engine.run(job))?;
    messages.warn(py)?;
    match levels {
        Some(_) => Table::new(Summary::LEVELS_HEADER, summary.levels()).into_dict(py),
        None => Table::new(Summary::HEADER, summary.rows()).into_dict(py),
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
    let (threads, files) = (keywords.threads()?, keywords.files(paths)?);
    keywords.finish("read")?;
    let (found, messages) = with_engine(py, threads, |engine| engine.read(files))?;
    boards(py, found.into_iter(), &messages)
}
