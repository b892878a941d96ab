//! A pack of levels: read whole, and then dealt as a source of boards.

use super::feed::{Chunk, Feed, OfLevel, Start, Streams, chunks, one_stream};
use super::{Engine, Message, Progress};
use crate::error::{Result, bail};
use crate::generators::{Generator, Options, Shape, Stock};
use crate::lianliankan::{Board, Rules};
use crate::reading::{Content, Entry, Invalid, LevelKeys, Note, NoteKind, Part};
use crate::request::{LevelOptions, Request};
use crate::stats::levels::LevelTally;
use crate::{Game, Puzzle};
use std::collections::HashSet;
use std::ops::Range;

/// One level of a pack, with where it was found.
pub struct PackLevel {
    pub source: String,
    pub line: u64,
    pub keys: LevelKeys,
    pub level: Level,
}

pub enum Level {
    /// It is the same in every game.
    Deal(Board, Rules),
    /// It is dealt afresh for each game.
    Shape(Shape, Rules),
    Problem(Invalid),
}

impl Level {
    /// A board of any form is a level too.
    fn new(content: Content, line: u64, keys: &LevelKeys, options: &LevelOptions) -> Self {
        let problem =
            |message| Self::Problem(Invalid { game: Some(Game::LianLianKan), line, message });
        let (outline, rules) = match content {
            Content::Shape(shape) => *shape,
            Content::Board(Puzzle::LianLianKan(board, rules)) if options.kinds.is_some() => {
                (board, rules)
            }
            Content::Board(Puzzle::LianLianKan(board, rules)) => return Self::Deal(board, rules),
            Content::Board(_) => {
                return problem("found a Matrix board, expected a level".to_owned());
            }
            Content::Invalid(invalid) => return Self::Problem(*invalid),
        };
        let (kinds, copies) =
            (keys.stock.kinds.or(options.kinds), keys.stock.copies.or(options.copies));
        match Shape::new(&outline, &Stock { kinds, copies, ..keys.stock.clone() }) {
            Ok(shape) => Self::Shape(shape, rules),
            Err(error) => problem(format!("{}: {error}", keys.label())),
        }
    }
}

impl PackLevel {
    fn empty_tally(&self) -> LevelTally {
        let (source, index, name) = (self.source.clone(), self.keys.number, self.keys.name());
        let blank = LevelTally { source, index, name, ..LevelTally::default() };
        let (shown, dealt, rules) = match &self.level {
            Level::Problem(invalid) => return LevelTally { problem: invalid.reason(), ..blank },
            Level::Deal(board, rules) => (board, board.clone(), rules),
            Level::Shape(shape, rules) => {
                (shape.outline(), shape.deal(&mut crate::dice::Dice::new(0, 0)), rules)
            }
        };
        LevelTally {
            rules: rules.to_string(),
            board: shown.to_string(),
            is_shape: matches!(self.level, Level::Shape(..)),
            sizes: Some([dealt.rows(), dealt.cols(), dealt.cards(), dealt.kinds()]),
            ..blank
        }
    }
}

impl Engine<'_> {
    /// The levels of all that the request has read, in order. Fails if there is none.
    pub(crate) fn make_pack(
        &mut self,
        parts: Vec<Part>,
        request: &Request,
    ) -> Result<Vec<PackLevel>> {
        let options = request.levels.clone().unwrap_or_default();
        let padding = request.input.as_ref().map_or(0, |input| input.reading.padding);
        let (mut pack, mut seen) = (Vec::new(), HashSet::new());
        for Part { source, first, entries, notes, .. } in parts {
            // With `kinds`, every grid is a shape already.
            let applies =
                |note: &&Note| options.kinds.is_none() || note.kind != NoteKind::MayBeShape;
            notes
                .iter()
                .filter(applies)
                .for_each(|it| (self.on_message)(&Message::note(&source, it)));
            for (number, Entry { line, content, keys }) in (first..).zip(entries) {
                let keys = keys.map_or(LevelKeys { padding, ..LevelKeys::default() }, |keys| *keys);
                let keys = LevelKeys { number, ..keys };
                // A file that is named twice still has each level once.
                if seen.insert((source.clone(), number)) {
                    let level = Level::new(content, line, &keys, &options);
                    pack.push(PackLevel { source: source.clone(), line, keys, level });
                }
            }
        }
        let is_no_level =
            |it: &PackLevel| matches!(it.level, Level::Problem(Invalid { game: None, .. }));
        match pack.first().filter(|_| pack.iter().all(is_no_level)) {
            Some(PackLevel { source, level: Level::Problem(invalid), .. }) => {
                bail!(Board, "{}", Message::invalid(source, invalid).text)
            }
            _ if pack.is_empty() => bail!(Board, "the input holds no level"),
            _ => Ok(pack),
        }
    }
}

/// Each shape's deals in turn. A fixed deal, or a level with a problem, is one entry.
pub struct Surveyed {
    pub pack: Vec<PackLevel>,
    pub count: u64,
    pub seed: u64,
}

impl Surveyed {
    fn entries(&self, found: &PackLevel) -> u64 {
        if matches!(found.level, Level::Shape(..)) { self.count } else { 1 }
    }

    fn generator(&self, shape: &Shape, rules: Rules) -> Generator {
        Generator::of_shape(shape.clone(), Options { rules, ..Options::default() }, self.seed)
    }

    /// Some of one level's deals, which come after `before` entries of earlier levels.
    fn chunk(&self, ordinal: usize, before: u64, indices: Range<u64>) -> Result<Chunk> {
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
        let (tally, games) = (found.empty_tally(), self.count / self.entries(found));
        let part = Part { source: tally.id(), first: indices.start, entries, ..Part::default() };
        let level = Some(OfLevel { ordinal: ordinal as u64, tally, games, seed: self.seed });
        Ok(Chunk { level, ..Chunk::of(before + indices.start..before + indices.end, part) })
    }
}

impl Feed for Surveyed {
    fn streams(&mut self, start: Start) -> Result<(Streams<'_>, Progress)> {
        let (this, mut before) = (&*self, 0_u64);
        let total = this.pack.iter().map(|found| this.entries(found)).fold(0, u64::saturating_add);
        let (wanted, progress) = start.rest_of(total);
        let loaders = this.pack.iter().enumerate().flat_map(move |(ordinal, found)| {
            let (first, entries) = (before, this.entries(found));
            before = before.saturating_add(entries);
            let [from, to] =
                [wanted.start, wanted.end].map(|cut| cut.saturating_sub(first).min(entries));
            let effort = match &found.level {
                Level::Shape(shape, rules) => this.generator(shape, *rules).effort(),
                Level::Deal(..) | Level::Problem(_) => 1,
            };
            let chunks = chunks(from..to, effort * start.effort);
            chunks.map(move |indices| move || this.chunk(ordinal, first, indices))
        });
        Ok((one_stream(loaders), progress))
    }
}
