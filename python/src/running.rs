//! Runs the engine away from the interpreter, which can still interrupt it.

use boardsift::run::{Engine, Message, MessageKind};
use boardsift::{Error, ErrorKind, Stop};
use pyo3::exceptions::{PyFileExistsError, PyMemoryError, PyOSError, PyUserWarning, PyValueError};
use pyo3::prelude::*;
use std::ffi::CString;
use std::time::Duration;

const POLL: Duration = Duration::from_millis(40);
/// The messages of one call that are kept.
const MOST_MESSAGES: usize = 20;

pub fn raise(error: Error) -> PyErr {
    match error.kind() {
        ErrorKind::Io => PyOSError::new_err(error.to_string()),
        ErrorKind::Memory => PyMemoryError::new_err(error.to_string()),
        ErrorKind::Occupied => PyFileExistsError::new_err(error.to_string()),
        _ => PyValueError::new_err(error.to_string()),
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
        let category = py.get_type::<PyUserWarning>();
        self.0.iter().try_for_each(|message| {
            PyErr::warn(py, &category, &CString::new(message.text.as_str())?, 1)
        })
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
