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
use crate::lianliankan::{self, Rules};
use crate::{Error, Game, Puzzle};
use serde::{Deserialize, Serialize};
use std::collections::VecDeque;
use std::io::Read;

/// How a file writes its boards.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, clap::ValueEnum)]
#[serde(rename_all = "lowercase")]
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
    pub fn holds(self, game: Game) -> bool {
        match self {
            Self::Verdicts | Self::Line => true,
            Self::Matrix => game == Game::Matrix,
            Self::Json | Self::Sized | Self::Numbers | Self::Grid => game == Game::LianLianKan,
        }
    }
}

/// What the user has said about the input.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Reading {
    pub game: Option<Game>,
    pub format: Option<Form>,
    /// The numbers that stand for an empty cell and for a stone.
    pub empty: i64,
    pub stone: i64,
}

impl Default for Reading {
    fn default() -> Self {
        Self { game: None, format: None, empty: 0, stone: -1 }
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

/// The start of some text from the input, safe to print.
pub fn quoted(text: &str) -> String {
    let start: String = text.chars().take(40).collect();
    format!("{start:?}{}", if start.len() < text.len() { "..." } else { "" })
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
        };
        Self { input, state: State::Start { is_json }, is_empty: true }
    }

    /// The remarks made since the last call.
    pub fn take_notes(&mut self) -> Vec<Note> {
        std::mem::take(&mut self.input.notes)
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
            Ok(Some(entry)) => Some(entry),
            Ok(None) => {
                self.state = State::Ended;
                was_empty.then(|| {
                    Entry::invalid(
                        None,
                        0,
                        "the file holds no boards; if it should, name its form with --format",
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
