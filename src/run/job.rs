//! What to run, and getting it ready.

use super::recorder::Run;
use super::rereading::ensure_read_alike;
use super::{Engine, Files, IfExists, LevelOptions, Shard, Summary, Task};
use crate::Puzzle;
use crate::error::{Result, bail};
use crate::generators::Generator;
use crate::pipeline::feed::{Feed, Given};
use crate::request::Request;
use crate::store::folder::Claim;
use crate::store::inputs::ensure_outside;
use crate::store::manifest::Manifest;
use crate::store::saved::Saved;
use std::path::PathBuf;

/// Where a run's boards come from.
pub struct Source<'a> {
    request: Request,
    /// No request can describe these.
    given: Option<Given<'a>>,
}

impl<'a> Source<'a> {
    /// The generator's boards from 1 to `count`.
    pub fn generated(generator: Generator, count: u64) -> Self {
        Self { request: Request::of_generator(&generator, count), given: None }
    }

    /// The boards in files. What is no board gets an `invalid` row.
    pub fn files(files: Files) -> Self {
        Self { request: files.into_request(), given: None }
    }

    /// The levels in files: `count` deals of each shape, and each fixed deal once. A player plays
    /// `count` games of each level, and [`Summary::levels`] has the figures.
    pub fn levels(files: Files, options: LevelOptions, count: u64, seed: u64) -> Self {
        Self { request: files.into_levels(options, count, seed), given: None }
    }

    /// Any boards. An error gets an `invalid` row. Such a run cannot be resumed or cut into shards.
    pub fn boards(boards: impl IntoIterator<Item = Result<Puzzle>, IntoIter: Send + 'a>) -> Self {
        Self { request: Request::default(), given: Some(Given(Box::new(boards.into_iter()))) }
    }
}

/// Boards, what to work out for them, and where to keep the results.
#[non_exhaustive]
pub struct Job<'a> {
    source: Source<'a>,
    /// What to work out for each board.
    pub task: Task,
    /// Do only this part of the boards. [`Engine::join`] puts the parts together.
    pub shard: Option<Shard>,
    /// The results folder to write.
    pub out: Option<PathBuf>,
    /// What to do if that folder holds results.
    pub if_exists: IfExists,
    /// Write `verdicts.csv.zst` in place of `verdicts.csv`.
    pub compress: bool,
}

impl<'a> Job<'a> {
    /// All the boards, with the default task and no folder.
    pub fn new(source: Source<'a>) -> Self {
        Self {
            source,
            task: Task::default(),
            shard: None,
            out: None,
            if_exists: IfExists::Refuse,
            compress: false,
        }
    }

    pub(crate) fn of(out: Option<PathBuf>, if_exists: IfExists, request: Request) -> Self {
        let (task, shard, compress) = (request.task.clone(), request.shard, request.compress);
        Self { source: Source { request, given: None }, task, shard, out, if_exists, compress }
    }

    /// The seed of its boards, if they are random.
    #[doc(hidden)]
    pub fn seed(&self) -> Option<u64> {
        self.source.request.seed
    }
}

impl Engine<'_> {
    /// Solves the job's boards.
    pub fn run(&mut self, job: Job) -> Result<Summary> {
        let run = self.open(job)?;
        self.finish(run)
    }

    /// Checks the job and takes its folder, but solves nothing.
    pub(crate) fn open<'j>(&mut self, job: Job<'j>) -> Result<Run<'j>> {
        let Job { source: Source { request, given }, task, shard, out, if_exists, compress } = job;
        let (mut request, stop) =
            (Request { task, shard, compress, ..request }.checked()?, self.stop.child());
        let (mut files, resumes) = (self.list(&request, &stop)?, if_exists == IfExists::Resume);
        let skips_boards = resumes || shard.is_some();
        if resumes && out.is_none() {
            bail!(Options, "`resume` needs the `out` of the run to go on with");
        } else if compress && out.is_none() {
            bail!(Options, "`compress` is for a results folder; pass `out`");
        } else if skips_boards && given.is_some() {
            bail!(Options, "`resume` and `shard` need files or a generator");
        } else if files.has_stream && (skips_boards || files.plan.check) {
            let advice = "save the input first";
            bail!(Options, "`check`, `resume` and `shard` need files, not a stream; {advice}");
        }
        if let Some(dir) = &out {
            ensure_outside(&files.listing.files, dir, &Manifest::new(request.clone()))?;
        }
        let mut inputs = None;
        if let (Some(dir), Some(input)) = (&out, &mut request.input) {
            let stamps = files.stamp(if resumes { Saved::latest(dir)? } else { None })?;
            input.digest = (!files.has_stream).then(|| stamps.digest());
            input.filtered = (!files.has_stream).then(|| files.digest_of_filtered()).flatten();
            inputs = Some(stamps);
        }
        let remark = files.remark();
        let mut feed: Box<dyn Feed> = match given {
            Some(given) => Box::new(given),
            None if request.is_random() => self.feed(&request, &stop, || files.parts())?,
            None => Box::new(files),
        };
        // A folder is made only now, once there is something to put in it.
        let claim = out.map(|dir| Claim::new(&dir, if_exists)).transpose()?;
        let manifest = Manifest::new(request);
        if let Some(saved) = claim.as_ref().and_then(|claim| claim.saved.as_ref())
            && !saved.manifest.finished
            && manifest.ensure_same_work(&saved.manifest).is_ok()
        {
            ensure_read_alike(saved, &mut *feed).map_err(|error| error.within("cannot resume"))?;
        }
        Ok(Run { remark, ..Run::new(feed, manifest, claim, inputs, stop)? })
    }
}
