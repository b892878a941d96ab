//! Takes the results of chunks in order: into the tally, the folder and the caller's callbacks.

use super::feed::{Feed, Order, Place, Start};
use super::worker::{ChunkResult, Worker};
use super::{Engine, Progress, Summary};
use crate::Stop;
use crate::error::{OrIo, Result};
use crate::ordered::{self, Sink};
use crate::stats::tally::Tally;
use crate::store::folder::{Claim, Folder};
use crate::store::manifest::Manifest;
use crate::store::saved::Resume;
use std::collections::HashMap;
use std::io::Write;
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

/// Results that wait behind a slow one are saved once redoing them would take this long.
const WORTH_SAVING_MICROS: u64 = 200_000;

/// A job that is ready to run.
pub struct Run<'j> {
    pub feed: Box<dyn Feed + 'j>,
    manifest: Manifest,
    folder: Option<Folder>,
    pub tally: Tally,
    /// `None` if an earlier process has done all the work.
    ahead: Option<HashMap<Place, ChunkResult>>,
    /// Follows the caller's, and is also requested by a failure.
    stop: Stop,
}

impl<'j> Run<'j> {
    pub fn new(
        feed: Box<dyn Feed + 'j>,
        manifest: Manifest,
        claim: Option<Claim>,
        stop: Stop,
    ) -> Result<Self> {
        stop.check()?;
        let mut run = Self {
            feed,
            manifest,
            folder: None,
            tally: Tally::default(),
            ahead: Some(HashMap::new()),
            stop,
        };
        let Some(claim) = claim else { return Ok(run) };
        let has_same_solver =
            claim.saved.as_ref().is_some_and(|saved| saved.manifest.has_solver_of(&run.manifest));
        let (mut folder, state) = claim.open(run.manifest.clone())?;
        if let Some(state) = state {
            run.tally = state.tally;
            run.ahead = state.resume.map(|resume| {
                let saved = resume.ahead.into_iter().filter(|_| has_same_solver);
                let results =
                    saved.filter_map(|saved| serde_json::from_value::<ChunkResult>(saved).ok());
                results
                    .filter(|result| !result.place.entries.is_empty())
                    .map(|result| (result.place.clone(), result))
                    .collect()
            });
        }
        if run.ahead.is_some() {
            folder.start_rows()?;
        }
        run.folder = Some(folder);
        Ok(run)
    }

    pub fn unfinished_folder(&self) -> Option<&Folder> {
        self.folder.as_ref().filter(|_| self.ahead.is_some())
    }
}

impl Engine<'_> {
    /// Solves what is left of the run, and closes its folder.
    pub(crate) fn finish(&mut self, run: Run) -> Result<Summary> {
        let gate = run.manifest.gate();
        let Run {
            mut feed,
            manifest: Manifest { task, shard, .. },
            mut folder,
            mut tally,
            ahead,
            stop,
        } = run;
        let (earlier_boards, mut finished) = (tally.boards(), true);
        if let Some(mut ahead) = ahead {
            let (streams, progress) =
                feed.streams(Start { shard, done: tally.entries(), effort: task.effort() })?;
            self.write(task.header_line().as_bytes())?;
            (self.on_progress)(&progress);
            let (wants_rows, wants_csv) =
                (self.on_row.is_some(), self.out.is_some() || folder.is_some());
            // What was saved has no rows but those of the CSV file.
            ahead.retain(|_, _| !wants_rows);
            let (worker, ahead) =
                (Worker { task: &task, stop: &stop, wants_rows, wants_csv }, Mutex::new(ahead));
            let work = |order: Order| match order() {
                Ok(boards) => {
                    match ahead.lock().ok().and_then(|mut ahead| ahead.remove(&boards.place)) {
                        Some(saved) => ChunkResult { progress: boards.progress, ..saved },
                        None => worker.fill(boards),
                    }
                }
                Err(failure) => ChunkResult { failure: Some(failure), ..ChunkResult::default() },
            };
            let (folder, tally) = (folder.as_mut(), &mut tally);
            let mut recorder = Recorder {
                engine: self,
                folder,
                tally,
                progress,
                stop: &stop,
                next_checkpoint: Instant::now(),
            };
            finished = ordered::run(&stop, streams, work, &mut recorder)?;
        }
        let caveat = folder.as_ref().and_then(|folder| folder.manifest.version_caveat());
        feed.remark().into_iter().chain(caveat).for_each(|text| self.tell(text));
        let dir = folder.map(|folder| folder.close(&tally, finished)).transpose()?;
        Ok(self.judged(Summary {
            solved_now: tally.boards() - earlier_boards,
            tally,
            finished,
            gate,
            dir,
        }))
    }

    pub(super) fn write(&mut self, lines: &[u8]) -> Result<()> {
        let written =
            self.out.iter_mut().try_for_each(|out| out.write_all(lines).and_then(|()| out.flush()));
        written.or_io(|| "cannot write the output".to_owned())
    }
}

struct Recorder<'r, 'e> {
    engine: &'r mut Engine<'e>,
    folder: Option<&'r mut Folder>,
    tally: &'r mut Tally,
    progress: Progress,
    stop: &'r Stop,
    next_checkpoint: Instant,
}

impl Sink for Recorder<'_, '_> {
    type Item = ChunkResult;

    fn bytes(result: &ChunkResult) -> usize {
        let messages: usize = result.messages.iter().map(|message| 64 + message.text.len()).sum();
        result.csv.capacity() + 320 * result.rows.len() + result.tally.bytes() + messages
    }

    fn accept(&mut self, result: &ChunkResult) -> Result<()> {
        if let Some(failure) = &result.failure {
            return Err(failure.clone());
        }
        if let Some(folder) = &mut self.folder {
            folder.write_all(&result.csv).or_io(|| folder.cannot_write())?;
        }
        result.messages.iter().for_each(&mut self.engine.on_message);
        self.engine.write(&result.csv)?;
        if let Some(on_row) = &mut self.engine.on_row {
            result.rows.iter().for_each(on_row);
        }
        self.tally.merge(&result.tally);
        self.progress.done += result.progress;
        (self.engine.on_progress)(&self.progress);
        Ok(())
    }

    fn tick(&mut self, waiting: &[Arc<ChunkResult>]) -> Result<()> {
        let start = Instant::now();
        let is_due = start >= self.next_checkpoint || self.stop.is_requested();
        let Some(folder) = self.folder.as_mut().filter(|_| is_due) else { return Ok(()) };
        let is_costly =
            waiting.iter().map(|result| result.micros).sum::<u64>() > WORTH_SAVING_MICROS;
        let worth_saving = waiting.iter().filter(|result| is_costly && result.failure.is_none());
        folder.checkpoint(
            self.tally,
            Some(Resume { ahead: worth_saving.map(Arc::as_ref).collect() }),
        )?;
        // However large the tally grows, saving it takes a small part of the time.
        self.next_checkpoint = start + (20 * start.elapsed()).min(Duration::from_secs(60));
        Ok(())
    }
}
