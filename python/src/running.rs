//! Runs the engine away from the interpreter, which can still interrupt it.

use crate::table::Table;
use boardsift::run::{Engine, Job, Message, MessageKind, Summary};
use boardsift::{Error, ErrorKind, Stop};
use pyo3::exceptions::{PyFileExistsError, PyMemoryError, PyOSError, PyUserWarning, PyValueError};
use pyo3::prelude::*;
use std::ffi::CString;
use std::time::Duration;

const POLL: Duration = Duration::from_millis(40);
/// The messages of one call that are kept.
const MOST_MESSAGES: usize = 20;

pub fn raise(error: Error) -> PyErr {
    let text = with_keywords(&error.to_string());
    match (error.kind(), error.io_kind()) {
        // PyO3 picks the subclass of `OSError`, such as `FileNotFoundError`.
        (_, Some(kind)) => std::io::Error::new(kind, text).into(),
        (ErrorKind::Memory, _) => PyMemoryError::new_err(text),
        (ErrorKind::Occupied, _) => PyFileExistsError::new_err(text),
        _ => PyValueError::new_err(text),
    }
}

pub fn warn(py: Python, text: &str) -> PyResult<()> {
    PyErr::warn(py, &py.get_type::<PyUserWarning>(), &CString::new(with_keywords(text))?, 1)
}

/// The library's words, with each option that they name spelt as its keyword.
fn with_keywords(text: &str) -> String {
    let spell = |(index, part): (usize, &str)| match index % 2 {
        1 if part.split('=').next() == Some("with") => part.replacen("with", "columns", 1),
        1 if part.chars().all(|c| c.is_ascii_lowercase() || c == '-') => part.replace('-', "_"),
        _ => part.to_owned(),
    };
    Vec::from_iter(text.split('`').enumerate().map(spell)).join("`")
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
        self.0.iter().try_for_each(|message| warn(py, &message.text))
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

/// Runs the job, and warns of what it says. Its rows come back too, if they `are_wanted`.
pub fn run_job(
    py: Python,
    threads: usize,
    job: Job,
    are_wanted: bool,
) -> PyResult<(Summary, Table)> {
    let (mut rows, mut messages) = (Table::of_task(&job.task), Messages::default());
    let summary = interruptibly(py, threads, |stop| {
        let keep = |message: &Message| messages.keep_if(message.kind != MessageKind::Run, message);
        let engine = Engine::new().stop_on(stop).on_message(keep);
        if are_wanted { engine.on_row(|row| rows.push(row.values())) } else { engine }.run(job)
    })?;
    messages.warn(py).map(|()| (summary, rows))
}
