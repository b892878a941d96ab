//! Keywords as the text of their flags, so that the library parses and checks both alike.

use crate::board::Board;
use crate::running::raise;
use boardsift::embed::{CorpusOutput, Destination, MOST_CONDITIONS, load_filter, provide_text};
use boardsift::lianliankan::Holes;
use boardsift::pipeline::{Command, Settings};
use boardsift::run::Task;
use boardsift::{Error, ErrorKind, Puzzle};
use pyo3::exceptions::{PyTypeError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::{PyBool, PyDict, PyFloat, PyList, PyRange, PyRangeMethods, PyString, PyTuple};
use std::path::PathBuf;

/// The keywords that have not been used yet. `None` is one that was not given.
pub struct Keywords<'py>(Vec<(String, Bound<'py, PyAny>)>);

impl<'py> Keywords<'py> {
    pub fn new(given: Option<&Bound<'py, PyDict>>) -> Self {
        let given = given.into_iter().flatten().filter(|(_, value)| !value.is_none());
        Self(given.map(|(name, value)| (name.to_string(), value)).collect())
    }

    pub fn has(&self, name: &str) -> bool {
        self.0.iter().any(|(given, _)| given == name)
    }

    pub fn take(&mut self, name: &str) -> Option<Bound<'py, PyAny>> {
        Some(self.0.remove(self.0.iter().position(|(given, _)| given == name)?).1)
    }

    /// `expected` says what `read` takes.
    fn parsed<T>(
        &mut self,
        name: &str,
        expected: &str,
        read: impl Fn(&str) -> Option<T>,
    ) -> PyResult<Option<T>> {
        let Some(value) = self.take(name) else { return Ok(None) };
        let wrong = || PyValueError::new_err(format!("{name}= is {value:?}, expected {expected}"));
        read(&text(name, &value)?).map(Some).ok_or_else(wrong)
    }

    pub fn switch(&mut self, name: &str) -> PyResult<bool> {
        Ok(self.parsed(name, "True or False", |text| text.parse().ok())?.unwrap_or(false))
    }

    /// 0 stands for every core.
    pub fn threads(&mut self) -> PyResult<usize> {
        let read = |text: &str| text.parse().ok().filter(|threads| (1..=1024).contains(threads));
        Ok(self.parsed("threads", "a number from 1 to 1024", read)?.unwrap_or(0))
    }

    /// The default one, unless the keyword is there.
    pub fn budget(&mut self) -> PyResult<u64> {
        let mut task = Task::default();
        let given = self.take("budget").map(|value| text("budget", &value)).transpose()?;
        given.map(|text| task.set("budget", &text)).transpose().map_err(raise).map(|_| task.budget)
    }

    /// `out`, `force` and `resume`.
    pub fn destination(&mut self) -> PyResult<Destination> {
        let out = self.take("out").map(|out| out.extract()).transpose()?;
        Ok(Destination {
            out,
            usual_parent: None,
            force: self.switch("force")?,
            resume: self.switch("resume")?,
        })
    }

    /// `out`, and with it `format`, `per_file` and `force`.
    pub fn corpus_output(&mut self) -> PyResult<CorpusOutput> {
        let out: Option<PathBuf> = self.take("out").map(|out| out.extract()).transpose()?;
        let per_file = self.parsed("per_file", "a whole number", |text| text.parse().ok())?;
        let force = self.switch("force")?;
        if out.is_none() {
            let is_idle = per_file.is_some() || force;
            return if is_idle {
                Err(PyValueError::new_err("per_file= and force= need out="))
            } else {
                Ok(CorpusOutput::default())
            };
        }
        let format = self.parsed("format", "judge, csv or json", |text| text.parse().ok())?;
        Ok(CorpusOutput { format, out, per_file, force })
    }

    pub fn obstacles(&mut self) -> PyResult<Obstacles> {
        let lists_holes = self.has("hole_cells");
        let mut cells = |name: &str| {
            let cells: Option<PyResult<Vec<[usize; 2]>>> =
                self.take(name).map(|value| value.extract());
            let wrong =
                |_| PyValueError::new_err(format!("{name}= is a list of (row, column) from 0"));
            PyResult::Ok(
                cells.transpose().map_err(wrong)?.into_iter().flatten().map(Into::into).collect(),
            )
        };
        let (frozen, sliding, holes) =
            (cells("frozen_cells")?, cells("sliding_stones")?, cells("hole_cells")?);
        let read = |text: &str| {
            [Holes::Stop, Holes::Skip].into_iter().find(|sort| sort.to_string() == text)
        };
        let sort = lists_holes
            .then(|| self.parsed("holes", "stop or skip, for hole_cells=", read))
            .transpose()?;
        match sort {
            Some(None) => {
                Err(PyValueError::new_err("hole_cells= needs holes='stop' or holes='skip'"))
            }
            sort => {
                Ok(Obstacles { frozen, sliding, holes: sort.flatten().map(|sort| (sort, holes)) })
            }
        }
    }

    /// All that are left, as the options of `command`. `function` is the one that was called.
    pub fn into_settings(self, function: &str, command: Command) -> PyResult<Settings> {
        let mut settings = Settings::new(command);
        for (name, value) in self.0 {
            let flag = if name == "columns" { "with".to_owned() } else { name.replace('_', "-") };
            let texts = match name.as_str() {
                "levels" | "reshuffle" => {
                    sources(&value, &mut settings)?.into_iter().map(Into::into).collect()
                }
                "vary" => variations(&value)?.into_iter().map(Into::into).collect(),
                _ => vec![std::ffi::OsString::from(text(&name, &value)?)],
            };
            if texts.is_empty() {
                return Err(PyValueError::new_err(format!("{name}= is empty")));
            } else if texts.into_iter().any(|text| settings.set(&flag, text).is_err()) {
                let words = format!("{function}() got an unexpected keyword argument '{name}'");
                return Err(PyTypeError::new_err(words));
            }
        }
        load_filter(&mut settings).map_err(raise)?;
        Ok(settings)
    }
}

/// The cells, inside any padding, that the keywords freeze, loosen or make holes of.
pub struct Obstacles {
    frozen: Vec<(usize, usize)>,
    sliding: Vec<(usize, usize)>,
    holes: Option<(Holes, Vec<(usize, usize)>)>,
}

impl Obstacles {
    pub fn put_on(self, board: Board) -> Result<Board, Error> {
        if self.frozen.is_empty() && self.sliding.is_empty() && self.holes.is_none() {
            return Ok(board);
        }
        let Puzzle::LianLianKan(cards, rules) = board.puzzle.clone() else {
            let words = "only Lian Lian Kan has ice, sliding stones and holes";
            return Err(Error::new(ErrorKind::Options, words));
        };
        let mut cards = cards.with_frozen(self.frozen)?.with_sliding_stones(self.sliding)?;
        if let Some((sort, cells)) = self.holes {
            cards = cards.with_holes(sort, cells)?;
        }
        Ok(board.changed_to(Puzzle::LianLianKan(cards, rules)))
    }
}

/// One path or several. Levels that are given as dicts become a text in the settings, with a name for a path.
fn sources(value: &Bound<PyAny>, settings: &mut Settings) -> PyResult<Vec<PathBuf>> {
    const NAME: &str = "<levels>";
    let is_level = |value: &Bound<PyAny>| value.is_instance_of::<PyDict>();
    if !is_level(value) && !value.get_item(0).is_ok_and(|first| is_level(&first)) {
        return paths(value);
    }
    provide_text(settings, NAME, to_json(value)?);
    Ok(vec![NAME.into()])
}

pub fn to_json(levels: &Bound<PyAny>) -> PyResult<String> {
    levels.py().import("boardsift._results")?.call_method1("to_json", (levels,))?.extract()
}

/// One path or several.
pub fn paths(value: &Bound<PyAny>) -> PyResult<Vec<PathBuf>> {
    let paths = value.extract::<PathBuf>().map(|path| vec![path]).or_else(|_| value.extract());
    paths.map_err(|_| PyTypeError::new_err("expected a path or a list of paths"))
}

/// A pair or a `range` is a range, and a list of columns is joined by commas.
fn text(name: &str, value: &Bound<PyAny>) -> PyResult<String> {
    if value.is_instance_of::<PyList>() || value.is_instance_of::<PyTuple>() {
        let parts = value
            .try_iter()?
            .map(|part| Ok(part?.str()?.to_string()))
            .collect::<PyResult<Vec<_>>>()?;
        return Ok(parts.join(if ["columns", "keep", "only"].contains(&name) { "," } else { "-" }));
    }
    Ok(
        if let Ok(range) = value.cast::<PyRange>()
            && range.step()? == 1
        {
            format!("{}-{}", range.start()?, range.stop()?.saturating_sub(1))
        } else if let Ok(number) = value.cast::<PyFloat>() {
            number.value().to_string()
        } else if !value.is_instance_of::<PyString>()
            && (value.is_instance_of::<PyBool>() || value.extract::<bool>().is_ok())
        {
            value.is_truthy()?.to_string()
        } else {
            value.str()?.to_string()
        },
    )
}

/// The texts of `--vary`, from a dict of names and their values, or from those texts themselves.
fn variations(value: &Bound<PyAny>) -> PyResult<Vec<String>> {
    let Ok(by_name) = value.cast::<PyDict>() else {
        let texts = value.extract::<String>().map(|text| vec![text]).or_else(|_| value.extract());
        let advice = "vary= is a dict, such as {'rows': range(6, 11)}";
        return texts.map_err(|_| PyTypeError::new_err(advice));
    };
    let variation = |(name, values): (Bound<PyAny>, Bound<PyAny>)| {
        if let Ok((low, high)) = values.extract::<(u64, u64)>()
            && name.str()? != "outside"
        {
            return Err(PyValueError::new_err(format!(
                "vary= has a pair for {name}, which could be a range or two values; write range({low}, {}) or [{low}, {high}]",
                high.saturating_add(1)
            )));
        }
        let is_one = values.is_instance_of::<PyString>() || values.try_iter().is_err();
        // One more than the limit on conditions is enough to be refused.
        let all = match is_one {
            true => vec![Ok(values)],
            false => values.try_iter()?.take(MOST_CONDITIONS + 1).collect(),
        };
        let texts = all.into_iter().map(|value| text("vary", &value?));
        Ok(format!("{name}={}", texts.collect::<PyResult<Vec<_>>>()?.join(",")))
    };
    by_name.iter().map(variation).collect()
}

/// Gives the settings the paths or the levels that they are to read.
pub fn add_sources(value: &Bound<PyAny>, settings: &mut Settings) -> PyResult<()> {
    for path in sources(value, settings)? {
        settings.add_path(path);
    }
    Ok(())
}
