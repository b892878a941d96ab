//! What to run, and getting it ready.

use super::feed::{Feed, Generated, Given};
use super::files::{Files, Listed};
use super::pack::Surveyed;
use super::recorder::Run;
use super::{Engine, IfExists, LevelOptions, Shard, Task};
use crate::error::{Result, ensure};
use crate::generators::Generator;
use crate::store::folder::Claim;
use crate::store::inputs;
use crate::store::manifest::Manifest;
use crate::store::saved::INPUTS;
use crate::{Puzzle, Stop};
use std::path::PathBuf;

/// Where a run's boards come from.
pub struct Source<'a>(Origin<'a>);

enum Origin<'a> {
    Generated(Box<Generated>),
    Files(Files),
    Given(Given<'a>),
    Levels { files: Files, options: LevelOptions, count: u64, seed: u64 },
}

impl<'a> Source<'a> {
    /// The generator's boards from 1 to `count`.
    pub fn generated(generator: Generator, count: u64) -> Self {
        Self(Origin::Generated(Box::new(Generated { generator, count })))
    }

    /// The boards in files. What is no board gets an `invalid` row.
    pub fn files(files: Files) -> Self {
        Self(Origin::Files(files))
    }

    /// The levels in files: `count` deals of each shape, and each fixed deal once. A player plays
    /// `count` games of each level, and [`Summary::levels`](super::Summary::levels) has the figures.
    pub fn levels(files: Files, options: LevelOptions, count: u64, seed: u64) -> Self {
        Self(Origin::Levels { files, options, count, seed })
    }

    /// Any boards. An error gets an `invalid` row. Such a run cannot be resumed or cut into shards.
    pub fn boards(boards: impl IntoIterator<Item = Result<Puzzle>, IntoIter: Send + 'a>) -> Self {
        Self(Origin::Given(Given(Box::new(boards.into_iter()))))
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
}

impl<'a> Job<'a> {
    /// All the boards, with the default task and no folder.
    pub fn new(source: Source<'a>) -> Self {
        Self { source, task: Task::default(), shard: None, out: None, if_exists: IfExists::Refuse }
    }
}

impl Engine<'_> {
    /// Checks the job and takes its folder, but solves nothing.
    pub(crate) fn open<'j>(&mut self, job: Job<'j>) -> Result<Run<'j>> {
        let Job { source: Source(origin), task, shard, out, if_exists } = job;
        let resumes = if_exists == IfExists::Resume;
        ensure!(
            !resumes || out.is_some(),
            Options,
            "`resume` needs the `out` of the run to go on with"
        );
        let (mut manifest, stop): (Manifest, Stop) =
            (Manifest::new(task.checked()?, shard), self.stop.child());
        let claim = || out.as_deref().map(|dir| Claim::new(dir, if_exists)).transpose();
        let list = |files: Files, has_levels: bool| {
            let files = Listed::new(files, &stop)?;
            files.ensure_readable(resumes || shard.is_some())?;
            out.iter()
                .try_for_each(|dir| inputs::ensure_outside(&files.listing.files, dir, has_levels))
                .map(|()| files)
        };
        let (feed, claim, inputs): (Box<dyn Feed>, _, _) = match origin {
            Origin::Generated(mut feed) => {
                feed.generator.stop_on(stop.clone());
                manifest.describe_generator(&feed.generator, feed.count);
                (feed, claim()?, None)
            }
            Origin::Given(feed) => {
                ensure!(
                    !resumes && shard.is_none(),
                    Options,
                    "`resume` and `shard` need files or a generator"
                );
                (Box::new(feed), claim()?, None)
            }
            Origin::Files(files) => {
                let mut feed = list(files, false)?;
                let claim = claim()?;
                let inputs =
                    claim.as_ref().map(|claim| feed.describe(&mut manifest, claim)).transpose()?;
                (Box::new(feed), claim, inputs)
            }
            Origin::Levels { files, options, count, seed } => {
                ensure!(count > 0, Options, "`count` must be at least 1");
                let mut files = list(files, true)?;
                // A new folder is made only once there are levels; a resumed run lends its files their names.
                let early = resumes.then(claim).transpose()?.flatten();
                let lent =
                    early.as_ref().map(|claim| files.describe(&mut manifest, claim)).transpose()?;
                let pack = self.read_pack(&files, &options)?;
                let claim = if resumes { early } else { claim()? };
                let fresh = claim
                    .as_ref()
                    .filter(|_| !resumes)
                    .map(|claim| files.describe(&mut manifest, claim))
                    .transpose()?;
                (manifest.seed, manifest.count, manifest.levels) =
                    (Some(seed), Some(count), Some(options));
                (
                    Box::new(Surveyed { pack, count, seed, remark: files.remark() }),
                    claim,
                    lent.or(fresh),
                )
            }
        };
        let run = Run::new(feed, manifest, claim, stop)?;
        if let (Some(folder), Some(inputs)) = (run.unfinished_folder(), inputs) {
            folder.write_file(INPUTS, &inputs.to_csv())?;
        }
        Ok(run)
    }
}
