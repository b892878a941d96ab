//! Runs a batch into a results folder or onto standard output.

use super::folder::Folder;
use super::messages::Messenger;
use super::piece::{Piece, Task};
use super::rows;
use super::saved::{Resume, State};
use super::tally::Tally;
use crate::batch::progress::{self, Unit};
use crate::batch::{self, Sink, Ticket};
use anyhow::{Context, Result, bail};
use rayon::ThreadPool;
use std::collections::BTreeMap;
use std::io::{self, Write};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

/// Pieces that wait behind a slow one are saved once redoing them would take this long.
const WORTH_SAVING_MICROS: u64 = 200_000;

/// How a run ended.
pub struct Ending {
    pub tally: Tally,
    pub finished: bool,
    /// The boards done by this process, and the time that it took.
    pub pace: (u64, Duration),
}

pub struct Recorder {
    /// `None` writes the rows to standard output.
    folder: Option<Folder>,
    tally: Tally,
    /// `None` if an earlier process has finished the run.
    resume: Option<Resume>,
    messenger: Messenger,
}

impl Recorder {
    pub fn to_stdout(task: &Task) -> Result<Self> {
        io::stdout()
            .write_all(rows::header(&task.columns).as_bytes())
            .context("cannot write the rows")?;
        Ok(Self::new(None, State { resume: Some(Resume::default()), ..State::default() }))
    }

    /// Goes on from `saved`, or else starts with the counts of `first`.
    pub fn to_folder(mut folder: Folder, saved: Option<State>, first: Tally) -> Result<Self> {
        let is_fresh = |state: &State| state.bytes == 0 && state.resume.is_some();
        let fresh = State { tally: first, bytes: 0, resume: Some(Resume::default()) };
        let state = saved.filter(|state| !is_fresh(state)).unwrap_or(fresh);
        if state.resume.is_some() {
            folder.start_rows()?;
        }
        Ok(Self::new(Some(folder), state))
    }

    fn new(folder: Option<Folder>, State { tally, resume, .. }: State) -> Self {
        Self { folder, tally, resume, messenger: Messenger::new(indicatif::ProgressBar::hidden()) }
    }

    /// Makes a piece of every chunk that is not done yet. `total` is what their progress adds up to.
    pub fn run<S: Iterator + Send>(
        mut self,
        pool: &ThreadPool,
        (unit, total): (Unit, Option<u64>),
        streams: impl Iterator<Item = S> + Send,
        work: impl Fn(S::Item) -> Piece + Sync,
    ) -> Result<Ending> {
        let (start, earlier_boards) = (Instant::now(), self.tally.boards());
        let mut finished = true;
        if let Some(resume) = &mut self.resume {
            let (after, ahead) =
                (resume.after, Mutex::new(BTreeMap::from_iter(resume.ahead.drain(..))));
            self.messenger = Messenger::new(progress::bar(unit, resume.progress, total));
            let saved = |ticket: Ticket| ahead.lock().ok()?.remove(&ticket);
            let result = batch::run(
                pool,
                streams,
                after,
                |ticket, chunk| saved(ticket).unwrap_or_else(|| work(chunk)),
                &mut self,
            );
            self.messenger.finish();
            finished = result?;
        }
        let pace = (self.tally.boards() - earlier_boards, start.elapsed());
        if let Some(folder) = self.folder {
            folder.close(&self.tally, finished)?;
        }
        Ok(Ending { tally: self.tally, finished, pace })
    }
}

impl Sink for Recorder {
    type Item = Piece;

    fn bytes(piece: &Piece) -> usize {
        let messages: usize = piece.messages.iter().map(|message| 64 + message.text.len()).sum();
        piece.rows.capacity() + piece.tally.bytes() + messages
    }

    fn accept(&mut self, ticket: Ticket, piece: &Piece) -> Result<()> {
        if let Some(failure) = &piece.failure {
            bail!("{failure}");
        }
        match &mut self.folder {
            Some(folder) => folder.write_all(&piece.rows).with_context(|| folder.cannot_write())?,
            None => self.messenger.write_data(&piece.rows)?,
        }
        piece.messages.iter().for_each(|message| self.messenger.show(message));
        self.messenger.bar.inc(piece.progress);
        self.tally.merge(&piece.tally);
        if let Some(resume) = &mut self.resume {
            resume.after = Some(ticket);
            resume.progress += piece.progress;
        }
        Ok(())
    }

    fn tick(&mut self, waiting: &[(Ticket, Arc<Piece>)]) -> Result<()> {
        let (Some(folder), Some(Resume { after, progress, .. })) = (&mut self.folder, &self.resume)
        else {
            return Ok(());
        };
        let is_costly =
            waiting.iter().map(|(_, piece)| piece.micros).sum::<u64>() > WORTH_SAVING_MICROS;
        let ahead = waiting
            .iter()
            .filter(|_| is_costly)
            .map(|(ticket, piece)| (*ticket, &**piece))
            .collect();
        folder.checkpoint(&self.tally, Some(Resume { after: *after, progress: *progress, ahead }))
    }
}
