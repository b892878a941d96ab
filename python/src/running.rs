//! Runs the engine away from the interpreter, which can still interrupt it.

use crate::table::Table;
use boardsift::embed::{self, Destination};
use boardsift::pipeline::Settings;
use boardsift::run::{Engine, Message, MessageKind, Summary};
use boardsift::{Error, ErrorKind, Mention, Stop};
use pyo3::exceptions::{PyFileExistsError, PyMemoryError, PyOSError, PyUserWarning, PyValueError};
use pyo3::prelude::*;
use std::ffi::CString;
use std::time::Duration;

const POLL: Duration = Duration::from_millis(40);
/// The messages of one call that are kept.
const MOST_MESSAGES: usize = 20;

pub fn raise(error: Error) -> PyErr {
    let text = error.spelt(as_keyword);
    match (error.kind(), error.io_kind()) {
        // PyO3 picks the subclass of `OSError`, such as `FileNotFoundError`.
        (_, Some(kind)) => std::io::Error::new(kind, text).into(),
        (ErrorKind::Memory, _) => PyMemoryError::new_err(text),
        (ErrorKind::Occupied, _) => PyFileExistsError::new_err(text),
        _ => PyValueError::new_err(text),
    }
}

pub fn warn(py: Python, text: &str) -> PyResult<()> {
    PyErr::warn(py, &py.get_type::<PyUserWarning>(), &CString::new(text)?, 1)
}

/// How Python names an option in a message.
pub fn as_keyword(option: &Mention) -> String {
    let keyword = if option.name == "with" { "columns" } else { &option.name }.replace('-', "_");
    match &option.value {
        None => format!("{keyword}="),
        Some(number) if number.parse::<i64>().is_ok() => format!("{keyword}={number}"),
        Some(text) => format!("{keyword}={text:?}"),
    }
}

/// Does `work` on a pool of its own, which a forked process can do too. 0 threads is every core.
pub fn interruptibly<T: Send>(
    py: Python,
    threads: usize,
    work: impl FnOnce(Stop) -> Result<T, Error> + Send,
) -> PyResult<T> {
    let builder = rayon::ThreadPoolBuilder::new().stack_size(8 << 20).num_threads(threads);
    let pool = builder
        .build()
        .map_err(|error| PyOSError::new_err(format!("cannot start the threads: {error}")))?;
    let (stop, caller, mut result) = (Stop::new(), std::thread::current(), None);
    let (sender, done) = std::sync::mpsc::channel::<()>();
    pool.in_place_scope(|scope| {
        scope.spawn(|_| {
            result = Some(work(stop.clone()));
            drop(sender);
            caller.unpark();
        });
        let mut signal = Ok(());
        while done.try_recv() == Err(std::sync::mpsc::TryRecvError::Empty) {
            py.detach(|| std::thread::park_timeout(POLL));
            signal = signal.and_then(|()| py.check_signals()).inspect_err(|_| stop.request());
        }
        signal
    })?;
    result.expect("the scope has waited for it").map_err(raise)
}

/// The first few of each kind of what the program would say on standard error.
#[derive(Default)]
pub struct Messages(pub Vec<Message>);

impl Messages {
    pub fn keep_if(&mut self, is_wanted: bool, message: &Message) {
        if is_wanted
            && self.0.iter().filter(|kept| kept.kind == message.kind).count() < MOST_MESSAGES
        {
            self.0.push(message.clone());
        }
    }

    pub fn warn(&self, py: Python) -> PyResult<()> {
        self.0.iter().try_for_each(|message| warn(py, &message.spelt(as_keyword)))
    }
}

/// Does `work` with an engine, and returns its messages about the input too.
pub fn with_engine<T: Send>(
    py: Python,
    threads: usize,
    work: impl FnOnce(&mut Engine) -> Result<T, Error> + Send,
) -> PyResult<(T, Messages)> {
    let mut messages = Messages::default();
    let keep = |message: &Message| messages.keep_if(message.kind != MessageKind::Run, message);
    let result =
        interruptibly(py, threads, |stop| work(&mut Engine::new().stop_on(stop).on_message(keep)))?;
    Ok((result, messages))
}

/// What a `survey` or a `solve` comes to.
pub struct Finished {
    pub summary: Summary,
    pub seed: Option<u64>,
    /// Empty unless they were wanted.
    pub rows: Table,
}

/// Runs the settings' request, and warns of what it says.
pub fn run_request(
    py: Python,
    threads: usize,
    settings: &Settings,
    destination: &Destination,
    with_rows: bool,
) -> PyResult<Finished> {
    let task = embed::task(settings).map_err(raise)?;
    let (mut rows, mut messages) = (Table::of_task(&task), Messages::default());
    let (summary, seed) = interruptibly(py, threads, |stop| {
        let keep = |message: &Message| messages.keep_if(message.kind != MessageKind::Run, message);
        let mut engine = Engine::new().stop_on(stop).on_message(keep);
        if with_rows {
            engine = engine.on_row(|row| rows.push(row.values()));
        }
        embed::run(&mut engine, settings, destination)
    })?;
    messages.warn(py).map(|()| Finished { summary, seed, rows })
}
