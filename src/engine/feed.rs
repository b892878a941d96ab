//! What the engine asks of a source of boards, and the two simplest sources.

use super::twins::SharedDeals;
use crate::Puzzle;
use crate::base::error::Result;
use crate::generators::Generator;
use crate::input::{Audit, Entry, Part};
use crate::puzzle::CHUNK_EFFORT;
use crate::request::Shard;
use crate::results::stats::conditions::ConditionTally;
use crate::results::stats::levels::LevelTally;
use crate::results::stats::selection::Selection;
use serde::{Deserialize, Serialize};
use std::ops::Range;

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

/// Which entries a chunk holds. It is the same when a run is resumed.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Place {
    pub stream: usize,
    pub entries: Range<u64>,
}

/// The boards that one worker takes at a time.
#[derive(Default)]
pub struct Chunk {
    pub place: Place,
    /// In the unit of the feed's [`Progress`].
    pub progress: u64,
    pub parts: Vec<Part>,
    /// Of the input that was read for it.
    pub audit: Audit,
    /// The level that they are deals of, in a survey of levels.
    pub level: Option<LevelJob>,
    /// The condition that they belong to, in an experiment.
    pub condition: Option<ConditionJob>,
    /// Present if they were chosen by their verdicts.
    pub selection: Option<Selection>,
    pub retry: Option<Retry>,
}

/// A condition's place in its experiment, and its empty tally.
#[derive(Clone)]
pub struct ConditionJob {
    pub ordinal: u64,
    pub tally: ConditionTally,
}

/// A first run has left the chunk's board undecided, and counted all else about it.
#[derive(Default)]
pub struct Retry {
    /// That run's rows that go before the board's own.
    pub rows_before: Vec<u8>,
    /// The board's `finished` share in that run.
    pub finished_share: Option<f64>,
}

/// What a survey of levels wants of a chunk.
#[derive(Clone)]
pub struct LevelJob {
    /// The level's place in the pack, and its empty tally.
    pub ordinal: u64,
    pub tally: LevelTally,
    /// The games to play on each deal, and their seed.
    pub games: u64,
    pub seed: u64,
    pub shared_deals: Option<SharedDeals>,
}

impl Chunk {
    /// The only stream's chunk of these entries.
    pub fn of(entries: Range<u64>, part: Part) -> Self {
        let (progress, place) = (entries.end - entries.start, Place { stream: 0, entries });
        Self { place, progress, parts: vec![part], ..Self::default() }
    }
}

/// A chunk that has been handed to a worker. Making its boards is part of the work.
pub type ChunkLoader<'a> = Box<dyn FnOnce() -> Result<Chunk> + 'a>;

pub type Stream<'a> = Box<dyn Iterator<Item = ChunkLoader<'a>> + Send + 'a>;
pub type Streams<'a> = Box<dyn Iterator<Item = Stream<'a>> + Send + 'a>;

pub fn one_stream<'a>(
    loaders: impl Iterator<Item = impl FnOnce() -> Result<Chunk> + 'a> + Send + 'a,
) -> Streams<'a> {
    let loaders = loaders.map(|loader| Box::new(loader) as ChunkLoader);
    Box::new(std::iter::once(Box::new(loaders) as Stream))
}

/// Where a run starts, and how much work a board is.
#[derive(Clone, Copy)]
pub struct FeedStart {
    pub shard: Option<Shard>,
    /// The entries of the shard that are done.
    pub done: u64,
    /// How many times its usual effort a board will take.
    pub effort: usize,
}

impl FeedStart {
    /// The entries that are left out of `total`, counted from 0, and the progress before them.
    pub fn rest_of(self, total: u64) -> (Range<u64>, Progress) {
        let all = Shard::range(self.shard, total);
        let progress =
            Progress { done: self.done, total: Some(all.end - all.start), unit: Unit::Boards };
        (all.start.saturating_add(self.done).min(all.end)..all.end, progress)
    }

    /// As [`Self::rest_of`], for small surveys of these sizes that follow each other in one run.
    pub fn rest_of_each(self, sizes: Vec<u64>) -> (impl Iterator<Item = Stretch> + Send, Progress) {
        let (rest, progress) = self.rest_of(sizes.iter().copied().fold(0, u64::saturating_add));
        let stretch = move |passed: &mut u64, (ordinal, size): (usize, u64)| {
            let before = std::mem::replace(passed, passed.saturating_add(size));
            let [from, to] = [rest.start, rest.end].map(|cut| cut.saturating_sub(before).min(size));
            Some(Stretch { ordinal, before, wanted: from..to })
        };
        (sizes.into_iter().enumerate().scan(0, stretch), progress)
    }
}

/// One of the small surveys of a run: a level of a pack, or a condition of an experiment.
pub struct Stretch {
    pub ordinal: usize,
    /// The entries of the earlier ones.
    pub before: u64,
    /// Those of its own entries that are left, counted from 0.
    pub wanted: Range<u64>,
}

/// A source of boards that is ready to be read.
pub trait Feed: Send {
    /// The chunks that are left, in streams that can be read side by side.
    fn streams(&mut self, start: FeedStart) -> Result<(Streams<'_>, Progress)>;
}

/// Cuts boards, counted from 0, into chunks of indices, which count from 1.
pub fn chunks(boards: Range<u64>, effort: usize) -> impl Iterator<Item = Range<u64>> + Send {
    let (end, size) = (boards.end, (CHUNK_EFFORT / effort).max(1));
    boards
        .step_by(size)
        .map(move |start| start + 1..end.min(start.saturating_add(size as u64)).saturating_add(1))
}

pub struct GeneratedFeed {
    pub generator: Generator,
    pub count: u64,
}

impl Feed for GeneratedFeed {
    fn streams(&mut self, start: FeedStart) -> Result<(Streams<'_>, Progress)> {
        let (generator, (boards, progress)) = (&self.generator, start.rest_of(self.count));
        let chunks = chunks(boards, generator.effort() * start.effort);
        let loaders = chunks.map(move |indices| move || generated_chunk(generator, indices, 0));
        Ok((one_stream(loaders), progress))
    }
}

/// The generator's boards with these indices, which come after `before` other entries of the run.
pub fn generated_chunk(generator: &Generator, indices: Range<u64>, before: u64) -> Result<Chunk> {
    let (count, mut tries) = (indices.end - indices.start, 0);
    let (source, entries) =
        (format!("seed:{}", generator.seed()), Vec::with_capacity(count as usize));
    let mut part = Part { source, first: indices.start, entries, ..Part::default() };
    for index in indices.clone() {
        part.entries.push(Entry::new(0, generator.draw(index, &mut tries)?.puzzle));
    }
    let selection = generator.chooses_verdicts().then(|| match generator.options().verdict {
        Some(verdict) => Selection { verdicts: [verdict].into(), kept: count, tries },
        None => Selection::default(),
    });
    Ok(Chunk { selection, ..Chunk::of(before + indices.start..before + indices.end, part) })
}

/// The caller's own boards.
pub struct GivenBoards<'a>(pub Box<dyn Iterator<Item = Result<Puzzle>> + Send + 'a>);

impl Feed for GivenBoards<'_> {
    fn streams(&mut self, start: FeedStart) -> Result<(Streams<'_>, Progress)> {
        let (fewest, most) = self.0.size_hint();
        let total = (Some(fewest) == most).then_some(fewest as u64);
        let (mut boards, mut first) = (self.0.by_ref().fuse(), 1);
        let loaders = std::iter::from_fn(move || {
            let (mut entries, mut effort) = (Vec::new(), 0);
            while effort < CHUNK_EFFORT
                && let Some(board) = boards.next()
            {
                effort += board.as_ref().map_or(1, Puzzle::effort) * start.effort;
                entries.push(match board {
                    Ok(puzzle) => Entry::new(0, puzzle),
                    Err(error) => Entry::invalid(None, 0, error.to_string()),
                });
            }
            let indices = first..first + entries.len() as u64;
            let part = Part { source: "boards".to_owned(), first, entries, ..Part::default() };
            first = indices.end;
            (!indices.is_empty()).then_some(|| Ok(Chunk::of(indices, part)))
        });
        Ok((one_stream(loaders), Progress { done: 0, total, unit: Unit::Boards }))
    }
}
