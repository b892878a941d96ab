//! The forms that boards are written in, one reader to a file.

mod detect;
mod exports;
mod grid;
mod line;
mod matrix;
mod numbers;
mod reader;
mod single;
mod sized;
mod verdicts;

pub use numbers::integer;
pub use reader::{CleanReader, Reader};

use super::levels::{Level, check_filter};
use super::lines::{Fault, Line, Lines};
use crate::error::ensure;
use crate::lianliankan::{self, Rules};
use crate::parameters::{parameters, settings_by_name};
use crate::text::quoted;
use crate::{Error, Game, Puzzle};
use serde::{Deserialize, Serialize};
use std::collections::VecDeque;

/// How a file writes its boards.
#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    Serialize,
    Deserialize,
    strum::EnumMessage,
    strum::IntoStaticStr,
    strum::VariantArray,
)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
#[non_exhaustive]
pub enum Form {
    /// Levels as objects, or as arrays of rows of numbers
    Json,
    /// A CSV file with a `board` column
    Verdicts,
    /// A CSV file of levels, with `rows`, `cols` and `kinds` columns
    Levels,
    /// Rows of .#PAM, after an optional count
    Matrix,
    /// ROWS COLS, then the rows
    Sized,
    /// Rows of integers
    Numbers,
    /// One board a line, its rows joined by /
    Line,
    /// A bare rectangle of characters
    Grid,
}

impl Form {
    /// Whether boards of `game` can be written in it.
    pub(crate) fn holds(self, game: Game) -> bool {
        match self {
            Self::Verdicts | Self::Line => true,
            Self::Matrix => game == Game::Matrix,
            Self::Json | Self::Levels | Self::Sized | Self::Numbers | Self::Grid => {
                game == Game::LianLianKan
            }
        }
    }
}

settings_by_name!(Form);

parameters! {
    /// How to read files of boards.
    #[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
    #[serde(default)]
    pub struct Reading {
        /// Read every board as this game (default: told from the input).
        game: Option<Game> = None => "game" "GAME",
        /// Read every file in this form (default: told from the input).
        format: Option<Form> = None => "format" "NAME",
        /// The number that stands for an empty cell (default: 0).
        empty: i64 = 0 => "empty" "N",
        /// The number that stands for a stone (default: -1, unless that is empty).
        stone: i64 = -1 => "stone" "N",
        /// Cut off this many outer rings, which are only room for links and must be empty. Links
        /// may then run outside.
        padding: usize = 0 => "padding" "N" LianLianKan,
        /// Run this jq filter on each file, and take every value that it yields as a level; @FILE
        /// reads the filter from a file.
        map: Option<String> = None => "map" "FILTER",
        /// Give the filter each file as one string, whatever its type.
        raw: bool = false => "raw" "",
    }
}

impl Reading {
    /// Refuses options that contradict each other, and a filter that does not compile.
    pub fn check(&self) -> Result<(), Error> {
        let Self { game, format, empty, stone, .. } = *self;
        ensure!(
            stone != empty || stone == Self::default().stone,
            Options,
            "`empty` and `stone` are both {empty}; give each its own number"
        );
        ensure!(
            game.zip(format).is_none_or(|(game, form)| form.holds(game)),
            Options,
            "that `format` does not hold that `game`; leave one out"
        );
        ensure!(self.map.is_some() || !self.raw, Options, "`raw` is for a filter; pass `map` too");
        self.map.as_deref().map_or(Ok(()), check_filter)
    }
}

/// A stretch of input that should have been a board.
#[derive(Clone, Debug)]
pub struct Invalid {
    pub game: Option<Game>,
    /// The line at fault, or 0 for the file as a whole.
    pub line: u64,
    pub message: String,
}

impl Invalid {
    /// As rows give it.
    pub fn reason(&self) -> String {
        if self.line == 0 {
            self.message.clone()
        } else {
            format!("line {}: {}", self.line, self.message)
        }
    }
}

/// A board, or what stands in the place of one.
#[derive(Clone, Debug)]
pub struct Entry {
    /// The line that it starts on, or 0 if it has none.
    pub line: u64,
    pub content: Result<Puzzle, Box<Invalid>>,
    pub level: Option<Box<Level>>,
}

impl Entry {
    #[inline]
    pub fn new(line: u64, puzzle: Puzzle) -> Self {
        Self { line, content: Ok(puzzle), level: None }
    }

    /// Empty unless it is a level that has one.
    pub fn name(&self) -> String {
        self.level.as_ref().map(|level| level.name()).unwrap_or_default()
    }

    pub fn invalid(game: Option<Game>, line: u64, message: impl Into<String>) -> Self {
        Self {
            line,
            content: Err(Box::new(Invalid { game, line, message: message.into() })),
            level: None,
        }
    }

    fn without_padding(self, rings: usize) -> Self {
        let Ok(Puzzle::LianLianKan(board, rules)) = &self.content else { return self };
        let cut = board
            .without_padding(rings)
            .map(|board| Puzzle::LianLianKan(board, Rules { outside: true, ..*rules }));
        Self::from_rows(Game::LianLianKan, self.line, &[], cut)
    }

    /// The outcome of reading `rows`, with any error placed on its row's line.
    fn from_rows(game: Game, line: u64, rows: &[Line], read: Result<Puzzle, Error>) -> Self {
        let content = read.map_err(|error| {
            let at_fault = error.row().and_then(|row| rows.get(row)).map_or(line, |row| row.number);
            Box::new(Invalid { game: Some(game), line: at_fault, message: error.to_string() })
        });
        Self { line, content, level: None }
    }
}

/// A remark on the input that belongs to no board.
#[derive(Clone, Debug)]
pub struct Note {
    pub line: u64,
    pub text: String,
    /// Whether it makes the command exit with 1.
    pub is_finding: bool,
}

/// What each form's reader works with.
struct Input {
    lines: Lines,
    reading: Reading,
    rules: Rules,
    notes: Vec<Note>,
    /// Entries that were read together and wait their turn.
    queue: VecDeque<Entry>,
    has_read_a_level: bool,
}

impl Input {
    /// Far more notes than anyone reads are dropped, so that a file of them takes no memory.
    fn note(&mut self, line: u64, text: String, is_finding: bool) {
        if self.notes.len() < 1000 || is_finding && self.notes.len() < 2000 {
            self.notes.push(Note { line, text, is_finding });
        }
    }

    fn skip_title(&mut self, title: &Line) {
        self.note(title.number, format!("skipped the title {}", quoted(title.text())), false);
    }

    /// Uses up the lines before the next one that `fits`. One such line is a title; more, or any
    /// at the end, are an invalid entry, so that nothing is dropped unseen.
    fn skip_until(
        &mut self,
        game: Game,
        fits: impl Fn(&str) -> bool,
    ) -> Result<Option<Entry>, Fault> {
        let (mut first, mut count) = (None, 0);
        while self.lines.peek(0)?.is_some_and(|line| !fits(line.text())) {
            first = first.or(self.lines.next()?);
            count += 1;
        }
        let Some(first) = first else { return Ok(None) };
        if count == 1 && self.lines.peek(0)?.is_some() {
            self.skip_title(&first);
            return Ok(None);
        }
        let message = format!("found {}, expected a {} board", quoted(first.text()), game.title());
        Ok(Some(Entry::invalid(Some(game), first.number, message)))
    }

    fn cards(&self, line: u64, rows: &[Line], board: Result<lianliankan::Board, Error>) -> Entry {
        let puzzle = board.map(|board| Puzzle::LianLianKan(board, self.rules));
        Entry::from_rows(Game::LianLianKan, line, rows, puzzle)
    }
}
