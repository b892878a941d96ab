//! A pack of levels as a source of boards.

use super::Progress;
use super::feed::{Chunk, Feed, FeedStart, LevelJob, Streams, Stretch, chunks, one_stream};
use super::pack::{Level, PackLevel};
use super::twins::{SharedDeals, Twins};
use crate::Puzzle;
use crate::base::error::Result;
use crate::generators::{Dealer, Generator, Options, Shape, Stock};
use crate::input::{Audit, Entry, Part};
use crate::lianliankan::{Board, Move, Rules};
use crate::results::stats::levels::{Draws, LevelTally};
use std::ops::Range;

/// A level's shape if it is one, its board or outline, its rules, and the shuffles that it allows.
type TwinKey<'a> = (Option<&'a Shape>, &'a Board, Rules, Option<u64>);

impl PackLevel {
    /// Equal for levels that get the same deals, and play them alike.
    fn twin_key(&self) -> Option<TwinKey<'_>> {
        match &self.level {
            Level::Deal(board, rules) => Some((None, board, *rules, self.keys.max_shuffles)),
            Level::Shape(shape, rules) => {
                Some((Some(shape), shape.outline(), *rules, self.keys.max_shuffles))
            }
            Level::Problem(_) => None,
        }
    }

    fn empty_tally(&self, seed: u64) -> LevelTally {
        let (source, index, name) = (self.source.clone(), self.keys.number, self.keys.name());
        let blank = LevelTally { source, index, name, ..LevelTally::default() };
        let (board, shape, rules) = match &self.level {
            Level::Problem(invalid) => return LevelTally { problem: invalid.reason(), ..blank },
            Level::Deal(board, rules) => (board, None, rules),
            Level::Shape(shape, rules) => (shape.outline(), Some(shape), rules),
        };
        let [cards, kinds] = shape.map_or([board.cards(), board.kinds()], Shape::cards_and_kinds);
        let Stock { dealer, counts, .. } = &self.keys.stock;
        let has_dealer = shape.is_some() && counts.is_none();
        LevelTally {
            draws: Some(Draws { stock: shape.map_or(0, Shape::digest), seeds: vec![seed] }),
            dealer: has_dealer.then(|| (dealer.unwrap_or(Dealer::Even), dealer.is_none())),
            max_shuffles: self.keys.max_shuffles,
            rules: board.rules_text(rules),
            board: board.to_string(),
            is_shape: shape.is_some(),
            sizes: Some([board.rows(), board.cols(), cards, kinds]),
            ..blank
        }
    }
}

/// Each shape's deals in turn. A fixed deal, or a level with a problem, is one entry.
pub struct LevelFeed {
    pub pack: Vec<PackLevel>,
    /// Of all the input. The first chunk carries it, so that it is counted once.
    pub audit: Audit,
    pub count: u64,
    pub seed: u64,
    /// Whether each deal's solution or proof is kept.
    pub has_solutions: bool,
}

impl LevelFeed {
    fn entries(&self, found: &PackLevel) -> u64 {
        if matches!(found.level, Level::Shape(..)) { self.count } else { 1 }
    }

    fn generator(&self, shape: &Shape, rules: Rules) -> Generator {
        Generator::of_shape(shape.clone(), Options { rules, ..Options::default() }, self.seed)
    }

    /// Some of one level's deals, which come after `before` entries of earlier levels.
    fn chunk(
        &self,
        ordinal: usize,
        before: u64,
        indices: Range<u64>,
        shared_deals: Option<SharedDeals>,
    ) -> Result<Chunk> {
        let found = &self.pack[ordinal];
        let entries = match &found.level {
            Level::Shape(shape, rules) => {
                let generator = self.generator(shape, *rules);
                let deal = |index| Ok(Entry::new(0, generator.board(index)?));
                indices.clone().map(deal).collect::<Result<_>>()?
            }
            Level::Deal(board, rules) => {
                vec![Entry::new(0, Puzzle::LianLianKan(board.clone(), *rules))]
            }
            Level::Problem(it) => vec![Entry::invalid(it.game, it.line, &it.message)],
        };
        let (tally, games) = (found.empty_tally(self.seed), self.count / self.entries(found));
        let part = Part { source: tally.id(), first: indices.start, entries, ..Part::default() };
        let level =
            Some(LevelJob { ordinal: ordinal as u64, tally, games, seed: self.seed, shared_deals });
        let audit = if before + indices.start == 1 { self.audit.clone() } else { Audit::default() };
        Ok(Chunk { level, audit, ..Chunk::of(before + indices.start..before + indices.end, part) })
    }
}

impl Feed for LevelFeed {
    fn streams(&mut self, start: FeedStart) -> Result<(Streams<'_>, Progress)> {
        let this = &*self;
        let (stretches, progress) =
            start.rest_of_each(this.pack.iter().map(|found| this.entries(found)).collect());
        let keys = || this.pack.iter().filter_map(PackLevel::twin_key);
        let longest =
            keys().map(|(_, board, ..)| board.cards() / 2).max().filter(|_| this.has_solutions);
        let most_cells = keys().map(|(_, board, ..)| board.cells().len()).max().unwrap_or(0);
        let bytes = longest.unwrap_or(0) * size_of::<Move>() + most_cells * size_of::<u64>();
        let mut twins = Twins::new(keys(), bytes as u64);
        let loaders = stretches.flat_map(move |Stretch { ordinal, before, wanted }| {
            let found = &this.pack[ordinal];
            let effort = match &found.level {
                Level::Shape(shape, rules) => this.generator(shape, *rules).effort(),
                Level::Deal(..) | Level::Problem(_) => 1,
            };
            let chunks = chunks(wanted, effort * start.effort);
            let shared = found.twin_key().and_then(|key| twins.next(&key, this.entries(found)));
            chunks.map(move |indices| {
                let shared = shared.clone();
                move || this.chunk(ordinal, before, indices, shared)
            })
        });
        Ok((one_stream(loaders), progress))
    }
}
