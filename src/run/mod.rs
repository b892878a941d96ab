//! The engine: boards in, and out come rows in order, a summary, and if wanted a results folder.
//!
//! ```
//! use boardsift::run::{Engine, Job, Source};
//! use boardsift::{Puzzle, Verdict};
//!
//! let boards = ["AB/BA", "AA/BB"].map(|text| Ok(Puzzle::LianLianKan(text.parse()?, Default::default())));
//! let mut verdicts = Vec::new();
//! let summary = Engine::new()
//!     .on_row(|row| verdicts.extend(row.solved.as_ref().map(|(_, verdict)| *verdict)))
//!     .run(Job::new(Source::boards(boards)))?;
//! assert_eq!((summary.boards(), verdicts), (2, vec![Verdict::No, Verdict::Yes]));
//! # Ok::<(), boardsift::Error>(())
//! ```
//!
//! It works on the current rayon pool, so `pool.install` chooses the threads; no result depends on
//! their number. It never prints, and keeps no state outside the [`Engine`].

mod deal;
mod feed;
mod files;
mod job;
mod judge;
mod message;
mod pack;
mod recorder;
mod report;
mod retry;
mod summary;
mod worker;

pub use crate::corpus::{Form, Reading};
pub use crate::report::rows::Row;
pub use crate::report::value::Value;
pub use crate::stats::interval::Share;
pub use crate::store::folder::IfExists;
pub use crate::store::pack::LevelOptions;
pub use crate::store::shard::Shard;
pub use crate::task::{Column, Task};
pub use deal::Dealing;
pub(crate) use deal::Dealt;
pub use files::Files;
pub use job::{Job, Source};
pub use message::{Message, MessageKind};
pub use summary::Summary;

use crate::Stop;
use crate::error::Result;
use std::io::Write;

/// How far a run has come.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Progress {
    /// What has been done, by this process or before it resumed.
    pub done: u64,
    /// What there is to do in all, if that is known.
    pub total: Option<u64>,
    /// What the two count.
    pub unit: Unit,
}

/// What [`Progress`] counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Unit {
    /// Boards, invalid ones included.
    Boards,
    /// Bytes of the files as they are on disk.
    Bytes,
    /// Files.
    Files,
}

type Callback<'a, T> = Box<dyn FnMut(&T) + Send + 'a>;

/// Runs jobs, and tells its caller what happens.
///
/// The callbacks are called one at a time and in input order, from any of the threads.
pub struct Engine<'a> {
    stop: Stop,
    on_progress: Callback<'a, Progress>,
    on_message: Callback<'a, Message>,
    on_row: Option<Callback<'a, Row>>,
    out: Option<Box<dyn Write + Send + 'a>>,
}

impl Default for Engine<'_> {
    fn default() -> Self {
        Self {
            stop: Stop::new(),
            on_progress: Box::new(|_| ()),
            on_message: Box::new(|_| ()),
            on_row: None,
            out: None,
        }
    }
}

impl<'a> Engine<'a> {
    /// One that tells nothing and is never stopped.
    pub fn new() -> Self {
        Self::default()
    }

    /// Ends a run soon after `stop` is requested, with a summary that is not finished. Before any
    /// board is under way, it fails with [`ErrorKind::Stopped`](crate::ErrorKind::Stopped) instead.
    pub fn stop_on(self, stop: Stop) -> Self {
        Self { stop, ..self }
    }

    /// Calls this at the start of a run, and after every few boards.
    pub fn on_progress(self, callback: impl FnMut(&Progress) + Send + 'a) -> Self {
        Self { on_progress: Box::new(callback), ..self }
    }

    /// Calls this with each invalid entry, failed check and remark.
    pub fn on_message(self, callback: impl FnMut(&Message) + Send + 'a) -> Self {
        Self { on_message: Box::new(callback), ..self }
    }

    /// Calls this with the row of each board that this process works on. Under
    /// [`Task::no_verdicts`], only `unknown` boards have one.
    pub fn on_row(self, callback: impl FnMut(&Row) + Send + 'a) -> Self {
        Self { on_row: Some(Box::new(callback)), ..self }
    }

    /// Writes the rows here as CSV, or the lines of [`Self::judge`].
    pub fn write_to(self, out: impl Write + Send + 'a) -> Self {
        Self { out: Some(Box::new(out)), ..self }
    }

    /// Solves the job's boards.
    pub fn run(&mut self, job: Job) -> Result<Summary> {
        let run = self.open(job)?;
        self.finish(run)
    }

    fn tell(&mut self, text: impl Into<String>) {
        (self.on_message)(&Message { kind: MessageKind::Run, text: text.into() });
    }
}
