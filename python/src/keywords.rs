//! Keywords as the text of their flags, so that the library parses and checks both alike.

use crate::running::raise;
use boardsift::Error;
use boardsift::lianliankan::Rules;
use boardsift::run::{Column, Files, Reading, Task};
use pyo3::exceptions::{PyTypeError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::{PyBool, PyDict, PyFloat, PyList, PyRange, PyRangeMethods, PyString, PyTuple};
use std::path::PathBuf;

/// The keywords that have not been used yet. `None` is one that was not given.
pub struct Keywords<'py>(Vec<(String, Bound<'py, PyAny>)>);

/// The rules that were named, which are laid over a board's own.
#[derive(Default)]
pub struct NamedRules(Vec<(String, String)>);

impl NamedRules {
    pub fn over(&self, mut rules: Rules) -> Result<Rules, Error> {
        self.0.iter().try_for_each(|(name, text)| rules.set(name, text).map(drop)).map(|()| rules)
    }
}

impl<'py> Keywords<'py> {
    pub fn new(given: Option<&Bound<'py, PyDict>>) -> Self {
        Self(
            given
                .into_iter()
                .flatten()
                .filter(|(_, value)| !value.is_none())
                .map(|(name, value)| (name.to_string(), value))
                .collect(),
        )
    }

    pub fn has(&self, name: &str) -> bool {
        self.0.iter().any(|(given, _)| given == name)
    }

    pub fn take(&mut self, name: &str) -> Option<Bound<'py, PyAny>> {
        Some(self.0.remove(self.0.iter().position(|(given, _)| given == name)?).1)
    }

    /// `expected` says what `read` takes.
    pub fn parsed<T>(
        &mut self,
        name: &str,
        expected: &str,
        read: impl Fn(&str) -> Option<T>,
    ) -> PyResult<Option<T>> {
        let Some(value) = self.take(name) else { return Ok(None) };
        let wrong = || PyValueError::new_err(format!("`{name}` is {value:?}, expected {expected}"));
        read(&text(name, &value)?).map(Some).ok_or_else(wrong)
    }

    pub fn number(&mut self, name: &str, least: u64) -> PyResult<Option<u64>> {
        self.parsed(name, &format!("a whole number from {least} on"), |text| {
            text.parse().ok().filter(|&number| number >= least)
        })
    }

    pub fn switch(&mut self, name: &str) -> PyResult<bool> {
        Ok(self.parsed(name, "True or False", |text| text.parse().ok())?.unwrap_or(false))
    }

    /// 0 stands for every core.
    pub fn threads(&mut self) -> PyResult<usize> {
        let read = |text: &str| text.parse().ok().filter(|threads| (1..=1024).contains(threads));
        Ok(self.parsed("threads", "a number from 1 to 1024", read)?.unwrap_or(0))
    }

    /// Uses up each keyword that `set` knows by its flag's name.
    pub fn apply(
        &mut self,
        mut set: impl FnMut(&str, &str) -> Result<bool, Error>,
    ) -> PyResult<()> {
        for (name, value) in std::mem::take(&mut self.0) {
            let flag = if name == "columns" { "with".to_owned() } else { name.replace('_', "-") };
            let is_used = set(&flag, &text(&name, &value)?);
            if !is_used.map_err(|error| {
                PyValueError::new_err(error.to_string().replacen(&flag, &name, 1))
            })? {
                self.0.push((name, value));
            }
        }
        Ok(())
    }

    pub fn rules(&mut self) -> PyResult<NamedRules> {
        let mut named = NamedRules::default();
        if self.switch("inside")? {
            if self.switch("outside")? {
                return Err(PyValueError::new_err("`inside` and `outside` are both true"));
            }
            named.0.push(("outside".to_owned(), false.to_string()));
        }
        self.apply(|name, text| {
            let is_rule = Rules::default().set(name, text)?;
            named.0.extend(is_rule.then(|| (name.to_owned(), text.to_owned())));
            Ok(is_rule)
        })?;
        Ok(named)
    }

    pub fn reading(&mut self) -> PyResult<Reading> {
        let mut reading = Reading::default();
        self.apply(|name, text| reading.set(name, text))?;
        if let Some(path) = reading.map.as_ref().and_then(|filter| filter.strip_prefix('@')) {
            reading.map =
                Some(std::fs::read_to_string(path)?.trim_start_matches('\u{feff}').to_owned());
        }
        reading.check().map(|()| reading).map_err(raise)
    }

    /// One path or several, to be read as the other keywords say.
    pub fn files(&mut self, paths: &Bound<PyAny>) -> PyResult<Files> {
        let paths = paths.extract::<PathBuf>().map(|path| vec![path]).or_else(|_| paths.extract());
        let mut files = Files::new(
            paths.map_err(|_| PyTypeError::new_err("expected a path or a list of paths"))?,
        );
        (files.reading, files.rules) =
            (self.reading()?, self.rules()?.over(Rules::default()).map_err(raise)?);
        Ok(files)
    }

    /// Naming a player or a number of games asks for their columns, if they `would_be_idle` otherwise.
    pub fn task(&mut self, would_be_idle: bool) -> PyResult<Task> {
        let (mut task, wanted) = (Task::default(), [Column::Stuck, Column::Shuffles]);
        let has_player = would_be_idle && (self.has("player") || self.has("games"));
        self.apply(|name, text| task.set(name, text))?;
        if has_player && !task.columns.iter().any(|column| wanted.contains(column)) {
            task.columns.extend(wanted);
        }
        Ok(task)
    }

    /// Fails if any is left.
    pub fn finish(self, function: &str) -> PyResult<()> {
        let unexpected = |(name, _): &(String, _)| {
            PyTypeError::new_err(format!(
                "{function}() got an unexpected keyword argument '{name}'"
            ))
        };
        self.0.first().map(unexpected).map_or(Ok(()), Err)
    }
}

/// A pair or a `range` is a range, and a list of columns is joined by commas.
fn text(name: &str, value: &Bound<PyAny>) -> PyResult<String> {
    if value.is_instance_of::<PyList>() || value.is_instance_of::<PyTuple>() {
        let parts = value
            .try_iter()?
            .map(|part| Ok(part?.str()?.to_string()))
            .collect::<PyResult<Vec<_>>>()?;
        return Ok(parts.join(if name == "columns" { "," } else { "-" }));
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
