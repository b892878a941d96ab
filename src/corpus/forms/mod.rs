//! The forms that boards are written in, one reader to a file.

mod detect;
mod exports;
mod grid;
mod json;
mod line;
mod matrix;
mod numbers;
mod sized;
mod verdicts;

use super::lines::{Fault, Line, Lines};
use crate::error::ensure;
use crate::lianliankan::{self, Rules};
use crate::parameters::{parameters, settings_by_name};
use crate::text::quoted;
use crate::{Error, Game, Puzzle};
use serde::{Deserialize, Serialize};
use std::collections::VecDeque;
use std::io::Read;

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
    /// An array of rows of numbers
    Json,
    /// A CSV file with a `board` column
    Verdicts,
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
            Self::Json | Self::Sized | Self::Numbers | Self::Grid => game == Game::LianLianKan,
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
    }
}

impl Reading {
    /// Refuses options that contradict each other.
    pub(crate) fn check(&self) -> Result<(), Error> {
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
        Ok(())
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

/// A board, or what stands in the place of one.
#[derive(Clone, Debug)]
pub struct Entry {
    /// The line that it starts on, or 0 if it has none.
    pub line: u64,
    pub content: Result<Puzzle, Box<Invalid>>,
}

impl Entry {
    pub fn invalid(game: Option<Game>, line: u64, message: impl Into<String>) -> Self {
        Self { line, content: Err(Box::new(Invalid { game, line, message: message.into() })) }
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
        Self { line, content }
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

enum State {
    Start { is_json: bool },
    Matrix(matrix::Count),
    Verdicts(Box<verdicts::Rows>),
    Simple(fn(&mut Input) -> Result<Option<Entry>, Fault>),
    Ended,
}

/// The entries of one file. One that should hold boards and does not gets an invalid entry.
pub struct Reader {
    input: Input,
    state: State,
    form: Option<Form>,
    is_empty: bool,
}

impl Reader {
    pub fn new(text: Box<dyn Read + Send>, is_json: bool, reading: Reading, rules: Rules) -> Self {
        let input = Input {
            lines: Lines::new(text),
            reading,
            rules,
            notes: Vec::new(),
            queue: VecDeque::new(),
            has_read_a_level: false,
        };
        Self { input, state: State::Start { is_json }, form: None, is_empty: true }
    }

    /// Whether [`Self::take_notes`] would give any.
    #[inline]
    pub fn has_notes(&self) -> bool {
        !self.input.notes.is_empty()
    }

    /// The remarks made since the last call.
    pub fn take_notes(&mut self) -> Vec<Note> {
        std::mem::take(&mut self.input.notes)
    }

    /// Whether the next entry may have to wait for a pipe's writer.
    #[inline]
    pub fn may_wait(&mut self) -> bool {
        self.input.queue.is_empty() && self.input.lines.may_wait()
    }

    /// The next entry as soon as it is whole, with no look at what may follow it.
    pub fn next_promptly(&mut self) -> Option<Entry> {
        while self.may_wait() && !self.input.lines.ends_at_pause {
            self.input.lines.ends_at_pause = true;
            if !self.has_whole_entry() {
                self.input.lines.ends_at_pause = false;
                self.input.lines.wait();
            }
        }
        let entry = self.next();
        self.input.lines.ends_at_pause = false;
        entry
    }

    fn has_whole_entry(&mut self) -> bool {
        let input = &mut self.input;
        let found = self.form.map(|form| (form, 0)).or_else(|| detect::find(input).ok()?);
        let Some((form, titles)) = found else { return false };
        let count = input.lines.preview(titles + 64).len();
        let next = input.lines.next_number();
        let lines = &input.lines.preview(count)[titles..];
        match form {
            Form::Matrix => matrix::is_whole(lines),
            Form::Sized => sized::is_whole(lines),
            Form::Numbers => numbers::is_whole(lines, next, &input.reading),
            Form::Grid => grid::is_whole(lines, next),
            Form::Line => !lines.is_empty(),
            Form::Verdicts => lines.iter().any(|line| verdicts::is_whole(line.text())),
            Form::Json => false,
        }
    }

    #[inline]
    fn read(&mut self) -> Result<Option<Entry>, Fault> {
        let input = &mut self.input;
        if !input.queue.is_empty() {
            return Ok(input.queue.pop_front());
        }
        match &mut self.state {
            State::Matrix(count) => matrix::read(input, count),
            State::Simple(read) => read(input),
            State::Verdicts(rows) => rows.read(input),
            State::Ended => Ok(None),
            &mut State::Start { is_json } => {
                self.state = self.start(is_json)?;
                self.read()
            }
        }
    }

    #[cold]
    fn start(&mut self, is_json: bool) -> Result<State, Fault> {
        let input = &mut self.input;
        let form = detect::form(input, is_json)?;
        self.form = form;
        if form != Some(Form::Numbers) {
            input.lines.drop_tab_rows();
        }
        // A contest file may end before its first board.
        self.is_empty &= form != Some(Form::Sized) || input.lines.peek(0)?.is_none();
        Ok(match form {
            Some(Form::Json) => State::Simple(json::read),
            Some(Form::Verdicts) => State::Verdicts(Box::new(verdicts::Rows::new(input)?)),
            Some(Form::Matrix) => State::Matrix(matrix::Count::default()),
            Some(Form::Sized) => State::Simple(sized::read),
            Some(Form::Numbers) => State::Simple(numbers::read),
            Some(Form::Line) => State::Simple(line::read),
            Some(Form::Grid) => State::Simple(grid::read),
            None => State::Ended,
        })
    }
}

impl Iterator for Reader {
    type Item = Entry;

    #[inline]
    fn next(&mut self) -> Option<Entry> {
        let read = self.read();
        let was_empty = std::mem::take(&mut self.is_empty);
        match read {
            Ok(Some(entry)) if self.input.reading.padding > 0 => {
                Some(entry.without_padding(self.input.reading.padding))
            }
            Ok(Some(entry)) => Some(entry),
            Ok(None) => {
                self.state = State::Ended;
                was_empty.then(|| {
                    Entry::invalid(
                        None,
                        0,
                        format!("the file holds no boards, or none in its first {} lines; if it should, name its form with `format`", detect::TITLE_LINES),
                    )
                })
            }
            Err(Fault { line, message }) => {
                self.state = State::Ended;
                Some(Entry::invalid(None, line, message))
            }
        }
    }
}
