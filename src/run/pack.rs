//! A pack of levels: read whole, and then dealt as a source of boards.

use super::feed::{Boards, Feed, Order, Start, Streams, chunks, one_stream};
use super::files::Listed;
use super::{Engine, LevelOptions, Message, Progress};
use crate::corpus::{Entry, Invalid, Level, ONE_KIND, OfLevel, Part};
use crate::error::{Result, bail};
use crate::generators::{Generator, Options, Shape, Stock};
use crate::lianliankan::{Board, Rules};
use crate::stats::levels::LevelTally;
use crate::{Game, Puzzle};
use std::collections::HashSet;
use std::ops::Range;

/// One level, with where it was found.
pub struct PackLevel {
    pub source: String,
    pub index: u64,
    pub line: u64,
    pub level: Level,
    pub content: Result<(Content, Rules), Invalid>,
}

pub enum Content {
    Deal(Board),
    Shape(Shape),
}

impl PackLevel {
    /// A board of any form is a level too.
    fn new(source: &str, index: u64, entry: Entry, options: &LevelOptions, padding: usize) -> Self {
        let (line, mut level) =
            (entry.line, entry.level.map_or(Level { padding, ..Level::default() }, |level| *level));
        let invalid =
            |cause: String| Invalid { game: Some(Game::LianLianKan), line, message: cause };
        let (shape, label) = (level.shape.take(), level.label(index));
        let stock = Stock {
            kinds: level.stock.kinds.or(options.kinds),
            copies: level.stock.copies.or(options.copies),
            ..level.stock.clone()
        };
        let to_shape = |outline: &Board| {
            Shape::new(outline, &stock)
                .map(Content::Shape)
                .map_err(|error| invalid(format!("{label}: {error}")))
        };
        let content = match (shape, entry.content) {
            (Some((outline, rules)), _) => to_shape(&outline).map(|shape| (shape, rules)),
            (_, Ok(Puzzle::LianLianKan(board, rules))) if options.kinds.is_some() => {
                to_shape(&board).map(|shape| (shape, rules))
            }
            (_, Ok(Puzzle::LianLianKan(board, rules))) => Ok((Content::Deal(board), rules)),
            (_, Ok(_)) => Err(invalid("found a Matrix board, expected a level".to_owned())),
            (_, Err(invalid)) => Err(*invalid),
        };
        Self { source: source.to_owned(), index, line, level, content }
    }

    /// What deals it, if it is a shape.
    fn generator(&self, seed: u64) -> Option<Generator> {
        let Ok((Content::Shape(shape), rules)) = &self.content else { return None };
        Some(Generator::of_shape(
            shape.clone(),
            Options { rules: *rules, ..Options::default() },
            seed,
        ))
    }

    fn tally(&self) -> LevelTally {
        let blank = LevelTally {
            source: self.source.clone(),
            index: self.index,
            name: self.level.name(),
            ..LevelTally::default()
        };
        let (content, rules) = match &self.content {
            Ok(content) => content,
            Err(invalid) => return LevelTally { problem: invalid.reason(), ..blank },
        };
        let (shown, dealt) = match content {
            Content::Deal(board) => (board, board.clone()),
            Content::Shape(shape) => {
                (shape.outline(), shape.deal(&mut crate::dice::Dice::new(0, 0)))
            }
        };
        let sizes = Some([dealt.rows(), dealt.cols(), dealt.cards(), dealt.kinds()]);
        LevelTally {
            rules: rules.to_string(),
            board: shown.to_string(),
            is_shape: matches!(content, Content::Shape(_)),
            sizes,
            ..blank
        }
    }
}

impl Engine<'_> {
    /// Every level of the files, in order. Fails if no file holds any.
    pub(super) fn read_pack(
        &mut self,
        files: &Listed,
        options: &LevelOptions,
    ) -> Result<Vec<PackLevel>> {
        let (mut pack, mut seen) = (Vec::new(), HashSet::new());
        for part in files.parts()? {
            // With `kinds`, a grid of one kind is a shape already.
            let notes = part
                .notes
                .iter()
                .filter(|note| options.kinds.is_none() || !note.text.ends_with(ONE_KIND));
            notes.for_each(|note| (self.on_message)(&Message::note(&part.source, note)));
            // A file that is named twice still has each level once.
            let entries = (part.first..)
                .zip(part.entries)
                .filter(|(index, _)| seen.insert((part.source.clone(), *index)));
            pack.extend(entries.map(|(index, entry)| {
                PackLevel::new(&part.source, index, entry, options, files.plan.reading.padding)
            }));
        }
        let is_no_level =
            |level: &PackLevel| level.content.as_ref().is_err_and(|invalid| invalid.game.is_none());
        match pack.first().filter(|_| pack.iter().all(is_no_level)) {
            Some(PackLevel { source, content: Err(invalid), .. }) => {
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
    pub remark: Option<String>,
}

impl Surveyed {
    fn entries(&self, level: &PackLevel) -> u64 {
        if matches!(level.content, Ok((Content::Shape(_), _))) { self.count } else { 1 }
    }

    fn boards(&self, ordinal: usize, before: u64, indices: Range<u64>) -> Result<Boards> {
        let level = &self.pack[ordinal];
        let entries = match (&level.content, level.generator(self.seed)) {
            (_, Some(generator)) => indices
                .clone()
                .map(|index| Ok(Entry::new(0, generator.board(index)?)))
                .collect::<Result<_>>()?,
            (Ok((Content::Deal(board), rules)), _) => {
                vec![Entry::new(0, Puzzle::LianLianKan(board.clone(), *rules))]
            }
            (content, _) => Vec::from_iter(
                content.as_ref().err().map(|it| Entry::invalid(it.game, it.line, &it.message)),
            ),
        };
        let of_level = OfLevel {
            ordinal: ordinal as u64,
            tally: level.tally(),
            games: (self.count / self.entries(level), self.seed),
        };
        let part = Part {
            source: of_level.tally.id(),
            first: indices.start,
            entries,
            level: Some(of_level),
            ..Part::default()
        };
        Ok(Boards::of(before + indices.start..before + indices.end, part))
    }
}

impl Feed for Surveyed {
    fn streams(&mut self, start: Start) -> Result<(Streams<'_>, Progress)> {
        let (this, mut before) = (&*self, 0_u64);
        let (wanted, progress) = start.rest_of(
            this.pack.iter().fold(0, |sum: u64, level| sum.saturating_add(this.entries(level))),
        );
        let orders = this.pack.iter().enumerate().flat_map(move |(ordinal, level)| {
            let (first, entries) = (before, this.entries(level));
            before = before.saturating_add(entries);
            let [from, to] =
                [wanted.start, wanted.end].map(|cut| cut.saturating_sub(first).min(entries));
            let effort = level.generator(0).map_or(1, |generator| generator.effort());
            chunks(from..to, effort * start.effort)
                .map(move |indices| Box::new(move || this.boards(ordinal, first, indices)) as Order)
        });
        Ok((one_stream(orders), progress))
    }

    fn remark(&self) -> Option<String> {
        self.remark.clone()
    }
}
