//! The caller's callbacks, and handing results to them.

use super::worker::{ChunkResult, Worker};
use super::{Message, MessageKind, Progress};
use crate::Stop;
use crate::base::error::{OrIo, Result};
use crate::request::task::Task;
use crate::results::stats::tally::Tally;
use crate::results::summary::Summary;
use crate::results::tables::rows::Row;
use std::io::Write;
use std::path::Path;
use std::sync::atomic::AtomicU64;

type Callback<'a, T> = Box<dyn FnMut(&T) + Send + 'a>;

/// Runs jobs, and tells its caller what happens.
///
/// The callbacks are called one at a time and in input order, from any of the threads.
pub struct Engine<'a> {
    pub(crate) stop: Stop,
    pub(crate) on_progress: Callback<'a, Progress>,
    pub(crate) on_message: Callback<'a, Message>,
    on_row: Option<Callback<'a, Row>>,
    out: Option<Box<dyn Write + Send + 'a>>,
    /// Tells the file behind `out`, which must not be read as input.
    pub(crate) is_output: Box<dyn Fn(&Path) -> bool + Send + Sync>,
}

impl Default for Engine<'_> {
    fn default() -> Self {
        Self {
            stop: Stop::new(),
            on_progress: Box::new(|_| ()),
            on_message: Box::new(|_| ()),
            on_row: None,
            out: None,
            is_output: Box::new(|_| false),
        }
    }
}

impl<'a> Engine<'a> {
    /// An engine that tells nothing and is never stopped.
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

    /// Calls this with each invalid entry, failed check and note.
    pub fn on_message(self, callback: impl FnMut(&Message) + Send + 'a) -> Self {
        Self { on_message: Box::new(callback), ..self }
    }

    /// Calls this with the row of each board that this process works on. Under
    /// `no-verdicts`, only `unknown` boards have one, and under `only` those and its verdicts.
    pub fn on_row(self, callback: impl FnMut(&Row) + Send + 'a) -> Self {
        Self { on_row: Some(Box::new(callback)), ..self }
    }

    /// Writes the rows here as CSV, or the lines of `judge`.
    pub fn write_to(self, out: impl Write + Send + 'a) -> Self {
        Self { out: Some(Box::new(out)), ..self }
    }

    /// A worker that makes only the forms of rows that someone takes.
    pub(crate) fn worker<'w>(
        &self,
        task: &'w Task,
        highest_hash: Option<&'w AtomicU64>,
        stop: &'w Stop,
    ) -> Worker<'w> {
        Worker {
            task,
            stop,
            highest_hash,
            wants_rows: self.on_row.is_some(),
            wants_csv: self.out.is_some(),
        }
    }

    /// Takes the result of the next chunk.
    pub(crate) fn record(
        &mut self,
        result: &ChunkResult,
        tally: &mut Tally,
        progress: &mut Progress,
    ) -> Result<()> {
        result.messages.iter().for_each(&mut self.on_message);
        self.write(&result.csv)?;
        if let Some(on_row) = &mut self.on_row {
            result.rows.iter().for_each(on_row);
        }
        tally.merge(&result.tally);
        progress.done += result.progress;
        (self.on_progress)(progress);
        Ok(())
    }

    pub(crate) fn write(&mut self, lines: &[u8]) -> Result<()> {
        let Some(out) = &mut self.out else { return Ok(()) };
        out.write_all(lines).and_then(|()| out.flush()).or_io(|| "cannot write the output")
    }

    /// Passes on a message about the whole run.
    pub(crate) fn tell(&mut self, text: impl Into<String>) {
        (self.on_message)(&Message::of_run(MessageKind::Run, text.into()));
    }

    /// Passes on a note that is about no one line.
    pub(crate) fn note(&mut self, text: String) {
        (self.on_message)(&Message::of_run(MessageKind::Note, format!("note: {text}")));
    }

    /// Tells of findings that are about no one file.
    pub(crate) fn report_findings(&mut self, findings: Vec<String>) {
        for text in findings {
            (self.on_message)(&Message::of_run(MessageKind::Finding, text));
        }
    }

    /// Tells of the findings that only the whole run can show, such as a level that fails a gate.
    pub(crate) fn conclude(&mut self, summary: Summary) -> Summary {
        self.report_findings(summary.input_findings());
        for (level, text) in summary.failed_levels() {
            (self.on_message)(&Message::new(MessageKind::Difference, &level.label(), 0, &text));
        }
        summary
    }
}
