//! Solves chunks on every thread, and takes their results in order: into the tally, the folder and
//! the caller's callbacks.

use super::ordered::{self, Sink};
use crate::base::error::Result;
use crate::engine::feed::{ChunkLoader, Feed, FeedStart, Place};
use crate::engine::worker::ChunkResult;
use crate::engine::{Engine, Progress};
use crate::request::Request;
use crate::results::folder::inputs::Inputs;
use crate::results::folder::manifest::Manifest;
use crate::results::folder::rows_file::frame_of;
use crate::results::folder::saved::{INPUTS, Resume, is_compressed};
use crate::results::folder::writer::{Folder, FolderLock};
use crate::results::stats::tally::Tally;
use crate::results::summary::Summary;
use crate::{Game, Stop};
use std::collections::HashMap;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

/// Results that wait behind a slow one are saved once redoing them would take this long.
const WORTH_SAVING: Duration = Duration::from_millis(200);

/// An order that is ready to run.
pub struct Run<'j> {
    pub(super) feed: Box<dyn Feed + 'j>,
    pub(super) manifest: Manifest,
    pub(super) folder: Option<Folder>,
    pub(super) tally: Tally,
    /// The chunks that an earlier process did out of turn. `None` if it has done all the work.
    pub(super) ahead: Option<HashMap<Place, ChunkResult>>,
    /// What to say about the files that were passed over, when the run is over.
    pub(super) skipped: Option<String>,
    /// Follows the caller's, and is also requested by a failure.
    pub(super) stop: Stop,
}

impl<'j> Run<'j> {
    pub fn new(
        feed: Box<dyn Feed + 'j>,
        manifest: Manifest,
        lock: Option<FolderLock>,
        inputs: Option<Inputs>,
        stop: Stop,
    ) -> Result<Self> {
        stop.check()?;
        let (tally, ahead) = (Tally::default(), Some(HashMap::new()));
        let mut run = Self { feed, manifest, folder: None, tally, ahead, skipped: None, stop };
        let Some(lock) = lock else { return Ok(run) };
        let has_same_solver =
            lock.saved.as_ref().is_some_and(|saved| saved.manifest.has_solver_of(&run.manifest));
        let (mut folder, state) = lock.open(run.manifest.clone())?;
        if let Some(state) = state {
            run.tally = state.tally;
            run.ahead = state.resume.map(|resume| {
                let saved = resume.ahead.into_iter().filter(|_| has_same_solver);
                let results =
                    saved.filter_map(|json| serde_json::from_value::<ChunkResult>(json).ok());
                let results = results.filter(|result| !result.place.entries.is_empty());
                results.map(|result| (result.place.clone(), result)).collect()
            });
        }
        if run.ahead.is_some() {
            folder.start_rows()?;
            inputs.iter().try_for_each(|inputs| folder.write_file(INPUTS, &inputs.to_csv()))?;
        }
        Ok(Self { folder: Some(folder), ..run })
    }

    /// Solves what is left of the run, and closes its folder.
    pub fn finish(self, engine: &mut Engine) -> Result<Summary> {
        let Run { mut feed, manifest, mut folder, mut tally, ahead, skipped, stop } = self;
        let Request { task, shard, .. } = &manifest.request;
        let (earlier_boards, mut finished) = (tally.boards(), true);
        if let Some(mut ahead) = ahead {
            let start = FeedStart { shard: *shard, done: tally.entries(), effort: task.effort() };
            let (streams, progress) = feed.streams(start)?;
            engine.write(task.header_line().as_bytes())?;
            (engine.on_progress)(&progress);
            let are_read = !manifest.runs().iter().all(|run| run.request.is_random());
            let highest_hash = AtomicU64::new(u64::MAX);
            let mut worker = engine.worker(task, are_read.then_some(&highest_hash), &stop);
            worker.wants_csv |= folder.is_some();
            // What was saved has no rows but those of the CSV file.
            ahead.retain(|_, _| !worker.wants_rows);
            let ahead = Mutex::new(ahead);
            let compresses = folder.as_ref().is_some_and(|folder| is_compressed(&folder.manifest));
            let work = |load: ChunkLoader| {
                let (start, chunk) = (Instant::now(), load()?);
                Ok(match ahead.lock().ok().and_then(|mut ahead| ahead.remove(&chunk.place)) {
                    Some(saved) => {
                        let result = ChunkResult { progress: chunk.progress, ..saved };
                        Done { result, frame: Vec::new(), time: WORTH_SAVING }
                    }
                    None => {
                        let result = worker.solve(chunk);
                        let frame = if compresses { frame_of(&result.csv) } else { Vec::new() };
                        Done { result, frame, time: start.elapsed() }
                    }
                })
            };
            let (folder, tally, next_checkpoint) = (folder.as_mut(), &mut tally, Instant::now());
            let mut recorder = Recorder {
                engine,
                folder,
                tally,
                progress,
                stop: &stop,
                highest_hash: &highest_hash,
                next_checkpoint,
            };
            finished = ordered::run(&stop, streams, work, &mut recorder)?;
        }
        let manifest =
            folder.as_ref().map_or_else(|| manifest.sealed(), |folder| folder.manifest.clone());
        skipped.into_iter().chain(manifest.version_caveat()).for_each(|text| engine.tell(text));
        let dir = folder.map(|folder| folder.close(&tally, finished)).transpose()?;
        let (provenance, solved_now) = (manifest.provenance(), tally.boards() - earlier_boards);
        Ok(engine.conclude(Summary { tally, finished, provenance, dir, solved_now }))
    }
}

/// A chunk that a worker has finished.
struct Done {
    result: ChunkResult,
    /// Its rows as a zstd frame, if the worker has compressed them.
    frame: Vec<u8>,
    time: Duration,
}

struct Recorder<'r, 'e> {
    engine: &'r mut Engine<'e>,
    folder: Option<&'r mut Folder>,
    tally: &'r mut Tally,
    progress: Progress,
    stop: &'r Stop,
    /// Tells the workers which boards can still come into the sample of repeats.
    highest_hash: &'r AtomicU64,
    next_checkpoint: Instant,
}

impl Sink for Recorder<'_, '_> {
    /// An error says why the run cannot go past that chunk.
    type Item = Result<Done>;

    fn bytes(item: &Self::Item) -> usize {
        let Ok(Done { result, frame, .. }) = item else { return 0 };
        let messages: usize = result.messages.iter().map(|message| 64 + message.text.len()).sum();
        result.csv.capacity()
            + frame.capacity()
            + 320 * result.rows.len()
            + result.tally.bytes()
            + messages
    }

    fn accept(&mut self, item: &Self::Item) -> Result<()> {
        let Done { result, frame, .. } = item.as_ref().map_err(Clone::clone)?;
        if let Some(folder) = &mut self.folder {
            folder.append(&result.csv, frame)?;
        }
        self.engine.record(result, self.tally, &mut self.progress)?;
        if let Some(deals) = self.tally.games.get(&Game::LianLianKan) {
            self.highest_hash.store(deals.repeated.highest_hash(), Relaxed);
        }
        Ok(())
    }

    fn tick(&mut self, waiting: &[Arc<Self::Item>]) -> Result<()> {
        let start = Instant::now();
        let is_due = start >= self.next_checkpoint || self.stop.is_requested();
        let Some(folder) = self.folder.as_mut().filter(|_| is_due) else { return Ok(()) };
        let waiting = || waiting.iter().filter_map(|item| item.as_ref().as_ref().ok());
        let is_costly = waiting().map(|done| done.time).sum::<Duration>() >= WORTH_SAVING;
        let ahead = waiting().filter(|_| is_costly).map(|done| &done.result).collect();
        folder.checkpoint(self.tally, Some(Resume { ahead }))?;
        // However large the tally grows, saving it takes a small part of the time.
        self.next_checkpoint = start + (20 * start.elapsed()).min(Duration::from_secs(60));
        Ok(())
    }
}
