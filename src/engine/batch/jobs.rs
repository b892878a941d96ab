//! The types in which a Rust program describes its work. Each becomes a [`Request`] once.

use super::plan::RunPlan;
use crate::Puzzle;
use crate::base::error::Result;
use crate::engine::feed::GivenBoards;
use crate::generators::{Generator, Options};
use crate::input::Reading;
use crate::lianliankan::{Player, Rules};
use crate::request::task::Task;
use crate::request::{
    BoardSource, DealOptions, Difficulty, Input, LevelOptions, Request, Sample, Shard,
};
use crate::results::folder::writer::IfExists;
use std::path::PathBuf;

/// Files and folders, and how to read them.
#[non_exhaustive]
pub struct Files {
    /// Files, folders, or `-` for standard input.
    pub paths: Vec<PathBuf>,
    /// How they are written.
    pub reading: Reading,
    /// The rules of the boards that have none of their own.
    pub rules: Rules,
    /// Compare each verdict with the `.ans` or `.out` file beside its input.
    pub check: bool,
}

impl Files {
    /// These paths, read in the usual way.
    pub fn new(paths: impl IntoIterator<Item = impl Into<PathBuf>>) -> Self {
        let paths = paths.into_iter().map(Into::into).collect();
        Self { paths, reading: Reading::default(), rules: Rules::default(), check: false }
    }

    /// A request for the boards that they hold.
    pub(crate) fn into_request(self) -> Request {
        self.into_request_for(BoardSource::Files)
    }

    fn into_request_for(self, source: impl FnOnce(Input) -> BoardSource) -> Request {
        let Self { paths, reading, rules, check } = self;
        Request::new(source(Input { paths, reading, check, ..Input::default() }), rules)
    }
}

/// Where a run's boards come from.
pub struct Source<'a> {
    request: Request,
    given: Option<GivenBoards<'a>>,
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
    /// `count` games of each level, and [`Summary::levels`](crate::run::Summary::levels) has the figures.
    pub fn levels(files: Files, options: LevelOptions, count: u64, seed: u64) -> Self {
        let sample = Sample { seed: Some(seed), count };
        let request =
            files.into_request_for(|input| BoardSource::Levels { input, options, sample });
        Self { request, given: None }
    }

    /// Any boards. An error gets an `invalid` row. Such a run cannot be resumed or cut into shards.
    pub fn boards(boards: impl IntoIterator<Item = Result<Puzzle>, IntoIter: Send + 'a>) -> Self {
        Self { request: Request::default(), given: Some(GivenBoards(Box::new(boards.into_iter()))) }
    }
}

/// Boards, what to work out for them, and where to keep the results.
#[non_exhaustive]
pub struct Job<'a> {
    source: Source<'a>,
    /// What to work out for each board.
    pub task: Task,
    /// Do only this part of the boards. [`Engine::join`](crate::run::Engine::join) puts the parts together.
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

    pub(crate) fn into_plan(self) -> RunPlan<'a> {
        let Self { source: Source { request, given }, task, shard, out, if_exists, compress } =
            self;
        RunPlan { request: Request { task, shard, compress, ..request }, given, out, if_exists }
    }
}

/// Boards to make.
#[non_exhaustive]
pub struct Dealing {
    request: Request,
    /// The boards of the generator, or of each shape.
    pub count: u64,
    /// The `stuck` shares to aim for, from the first board to the last. A level's own wins.
    pub difficulty: Option<(f64, f64)>,
    /// Who gets stuck.
    pub player: Player,
}

impl Dealing {
    /// The generator's boards from 1 to `count`.
    pub fn generated(generator: Generator, count: u64) -> Self {
        let request = Request::of_generator(&generator, count);
        Self { count, difficulty: None, player: request.task.player, request }
    }

    /// A deal of each shape in the files; a fixed deal is kept as it is. Of `options`, only
    /// `verdict`, `unambiguous` and `budget` count.
    pub fn levels(files: Files, levels: LevelOptions, options: &Options, seed: u64) -> Self {
        let sample = Sample { seed: Some(seed), count: 1 };
        let source = |input| BoardSource::Levels { input, options: levels, sample };
        Self::one_of_each(files.into_request_for(source), options)
    }

    /// Each position in the files, with its own cards dealt again over its own cells.
    pub fn reshuffled(files: Files, options: &Options, seed: u64) -> Self {
        let sample = Sample { seed: Some(seed), count: 1 };
        let source = |input| BoardSource::Reshuffles { input, sample };
        Self::one_of_each(files.into_request_for(source), options)
    }

    fn one_of_each(mut request: Request, options: &Options) -> Self {
        let Options { verdict, unambiguous, budget, .. } = *options;
        request.dealing = Some(DealOptions { verdict, unambiguous, ..DealOptions::default() });
        request.task.budget = budget;
        Self { count: 1, difficulty: None, player: request.task.player, request }
    }

    pub(crate) fn into_request(self) -> Request {
        let Self { mut request, count, difficulty, player } = self;
        let difficulty = difficulty.map(|(first, last)| Difficulty { first, last });
        request.dealing.get_or_insert_default().difficulty = difficulty;
        request.task.player = player;
        if let Some(sample) = request.source.sample_mut() {
            sample.count = count;
        }
        request
    }
}
