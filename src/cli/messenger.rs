//! Shows on the terminal what the engine tells: progress, messages, and rows that have no folder.

use super::progress;
use super::streams::{self, say};
use crate::Stop;
use crate::base::text::printable;
use crate::engine::{Engine, Message, MessageKind, Progress};
use indicatif::ProgressBar;
use std::io::{self, IsTerminal, Write};
use std::sync::OnceLock;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

/// The kinds of message that could come by the million, and how many of each are shown.
const CAPPED: [(MessageKind, &str); 3] = [
    (MessageKind::Invalid, "invalid boards"),
    (MessageKind::Finding, "findings"),
    (MessageKind::Note, "notes"),
];
const MOST_SHOWN: u64 = 20;

/// The display of one run.
pub struct Messenger {
    /// Follows the signals. It is also requested when the reader of the rows has gone.
    pub stop: Stop,
    bar: OnceLock<ProgressBar>,
    seen: [AtomicU64; CAPPED.len()],
}

impl Messenger {
    pub fn new(stop: &Stop) -> Self {
        Self { stop: stop.child(), bar: OnceLock::new(), seen: Default::default() }
    }

    /// The display of the same run's next part, with a bar of its own.
    pub fn for_next_part(&self) -> Self {
        Self { stop: self.stop.clone(), bar: OnceLock::new(), seen: Default::default() }
    }

    pub fn engine(&self) -> Engine<'_> {
        let mut engine = Engine::new().stop_on(self.stop.clone());
        engine.is_output = Box::new(streams::output_test());
        engine
            .on_progress(|progress| self.advance(progress))
            .on_message(|message| self.show(message))
    }

    /// Standard output. If its reader goes, the work stops, unless its exit code `is_awaited`.
    pub fn stdout(&self, is_awaited: bool) -> impl Write + Send {
        Data { messenger: self, is_awaited, is_terminal: io::stdout().is_terminal() }
    }

    pub fn advance(&self, progress: &Progress) {
        self.bar.get_or_init(|| progress::bar(progress)).set_position(progress.done);
    }

    pub fn show(&self, message: &Message) {
        let capped = CAPPED.iter().position(|&(kind, _)| kind == message.kind);
        if capped.is_none_or(|kind| self.seen[kind].fetch_add(1, Relaxed) < MOST_SHOWN) {
            self.above_bar(|| streams::tell(message));
        }
    }

    /// Whether an invalid board or another finding about a file has come by.
    pub fn has_findings(&self) -> bool {
        self.seen[..2].iter().any(|seen| seen.load(Relaxed) > 0)
    }

    /// Clears the bar, and says how many messages were held back.
    pub fn finish(&self) {
        self.bar.get().inspect(|bar| bar.finish_and_clear());
        for (seen, (_, what)) in self.seen.iter().zip(CAPPED) {
            if let more @ 1.. = seen.load(Relaxed).saturating_sub(MOST_SHOWN) {
                say(format!("... and {more} more {what}"));
            }
        }
    }

    fn above_bar<T>(&self, write: impl FnOnce() -> T) -> T {
        match self.bar.get().filter(|bar| !bar.is_hidden()) {
            Some(bar) => bar.suspend(write),
            None => write(),
        }
    }
}

struct Data<'a> {
    messenger: &'a Messenger,
    is_awaited: bool,
    is_terminal: bool,
}

impl Write for Data<'_> {
    fn write(&mut self, lines: &[u8]) -> io::Result<usize> {
        let has_bar = self.messenger.bar.get().is_some_and(|bar| !bar.is_hidden());
        let shown = self.is_terminal.then(|| printable(&String::from_utf8_lossy(lines)));
        let write = || streams::write(shown.as_ref().map_or(lines, String::as_bytes));
        let is_read =
            if has_bar && self.is_terminal { self.messenger.above_bar(write) } else { write() }?;
        if !is_read && !self.is_awaited {
            self.messenger.stop.request();
        }
        Ok(lines.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
