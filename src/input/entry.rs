//! What reading gives: an entry for each board, and for each stretch that should have been one.

use super::Note;
use super::rules::Overruled;
use crate::base::row_col::RowCol;
use crate::base::text::quoted;
use crate::generators::Stock;
use crate::lianliankan::{Board, Holes, Move, Rules};
use crate::{Error, Game, Puzzle, Verdict};
use serde_json::{Map, Value};

/// Consecutive entries of one source.
#[derive(Debug, Default)]
pub struct Part {
    /// A file's name, or `seed:S`.
    pub source: String,
    /// The number of the first entry within the source, from 1.
    pub first: u64,
    pub entries: Vec<Entry>,
    pub notes: Vec<Note>,
    /// The folder that a file is in.
    pub folder: Option<String>,
    /// When checking, the answer file's line for each entry, as far as it has any.
    pub answers: Option<Vec<String>>,
}

/// A board, or what stands in the place of one.
#[derive(Clone, Debug)]
pub struct Entry {
    /// The line that it starts on, or 0 if it has none.
    pub line: u64,
    pub content: Content,
    pub overruled: Overruled,
    /// What it, or a flag, says that cards do at its empty cells. A fast path leaves out a flag of `fill`.
    pub holes: Option<Holes>,
    /// Its verdict, in a run that takes those from its input.
    pub claim: Option<Verdict>,
    /// Present if it was written as a level.
    pub keys: Option<Box<LevelKeys>>,
}

#[derive(Clone, Debug)]
pub enum Content {
    Board(Puzzle),
    /// A level that is dealt afresh for each game. The board's cards mark the cells to deal into.
    Shape(Box<(Board, Rules)>),
    Invalid(Box<Invalid>),
}

impl Entry {
    #[inline]
    pub fn new(line: u64, puzzle: Puzzle) -> Self {
        Self {
            line,
            content: Content::Board(puzzle),
            overruled: Overruled::default(),
            holes: None,
            claim: None,
            keys: None,
        }
    }

    pub fn invalid(game: Option<Game>, line: u64, message: impl Into<String>) -> Self {
        let invalid = Box::new(Invalid { game, line, message: message.into() });
        Self {
            line,
            content: Content::Invalid(invalid),
            overruled: Overruled::default(),
            holes: None,
            claim: None,
            keys: None,
        }
    }

    /// For a board that starts on `line`. An error in one row is put on the line that `line_of` gives.
    pub fn of_error(
        game: Game,
        line: u64,
        line_of: impl Fn(usize) -> Option<u64>,
        error: &Error,
    ) -> Self {
        let at_fault = error.row().and_then(line_of).unwrap_or(line);
        Self { line, ..Self::invalid(Some(game), at_fault, error.to_string()) }
    }

    /// The board to solve, or why there is none.
    #[inline]
    pub fn puzzle(&self) -> Result<&Puzzle, Box<Invalid>> {
        match &self.content {
            Content::Board(puzzle) => Ok(puzzle),
            Content::Shape(_) => Err(self.refusal_of_shape()),
            Content::Invalid(invalid) => Err(invalid.clone()),
        }
    }

    /// As [`Self::puzzle`], without a copy.
    pub fn into_puzzle(self) -> Result<Puzzle, Box<Invalid>> {
        match self.content {
            Content::Board(puzzle) => Ok(puzzle),
            Content::Shape(_) => Err(self.refusal_of_shape()),
            Content::Invalid(invalid) => Err(invalid),
        }
    }

    #[cold]
    fn refusal_of_shape(&self) -> Box<Invalid> {
        let message = format!(
            "{}: it is a shape, which the game deals as it runs; measure it with `boardsift survey` and `levels`",
            self.keys.as_ref().map(|keys| keys.label()).unwrap_or_default()
        );
        Box::new(Invalid { game: Some(Game::LianLianKan), line: self.line, message })
    }

    /// Empty unless it is a level that has one.
    pub fn name(&self) -> String {
        self.keys.as_ref().map(|keys| keys.name()).unwrap_or_default()
    }

    /// All in it that a run's results depend on, as text to take a digest of.
    pub fn spelt_out(&self) -> String {
        let content = match &self.content {
            Content::Board(puzzle) => format!("{puzzle} {}", puzzle.rules_text()),
            Content::Shape(shape) => format!("shape {} {}", shape.0, shape.0.rules_text(shape.1)),
            Content::Invalid(_) => "invalid".to_owned(),
        };
        let stock =
            self.keys.as_ref().map(|keys| serde_json::json!([keys.stock, keys.max_shuffles]));
        format!("{content} {} {}", stock.unwrap_or_default(), self.name())
    }

    /// Adds to the message of an invalid entry.
    pub fn with_advice(mut self, advice: &str) -> Self {
        if let Content::Invalid(invalid) = &mut self.content {
            invalid.message += advice;
        }
        self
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

/// What a level has beside its cells and its rules.
#[derive(Clone, Debug, Default)]
pub struct LevelKeys {
    /// Its place in its file, from 1.
    pub number: u64,
    /// Text, a number or `null`.
    pub name: Value,
    pub stock: Stock,
    pub padding: usize,
    /// The sort of holes that it was read with, even if it has none.
    pub holes: Option<Holes>,
    /// Whether it says which of its empty cells they are.
    pub lists_holes: bool,
    pub difficulty: Option<f64>,
    pub max_shuffles: Option<u64>,
    pub ids: Option<WrittenIds>,
    /// Moves that it says will clear it. They have not been replayed.
    pub solution: Vec<Move>,
    /// The whole level, if ids are kept and it could not be read.
    pub unread: Option<Value>,
    /// Present if a filter gave it: the keys that it has as `null`.
    pub null_keys: Option<Vec<&'static str>>,
    /// The values of the columns or keys that the run keeps.
    pub kept: Vec<String>,
    /// The keys that are not read, and those that go into its deals as they are.
    pub other_keys: Map<String, Value>,
}

/// The values that a level's cells were written with, as far as it has them.
#[derive(Clone, Debug, Default)]
pub struct WrittenIds {
    pub empty: Option<Value>,
    pub stone: Option<Value>,
    pub extra: ExtraIds,
    /// By the name that its board has for each kind.
    pub kinds: std::collections::HashMap<String, Value>,
    /// Its key `values`.
    pub listed: Option<Vec<Value>>,
}

/// What a level has if it writes its empty cells, or its stones, with more than one id.
#[derive(Clone, Debug, Default, serde::Serialize, serde::Deserialize)]
pub struct ExtraIds {
    /// Each cell of such a sort, padding included, with its symbol and its id. They are in reading order.
    pub cells: Vec<(RowCol, u8, Value)>,
    /// The id of a stone that has slid to another cell.
    pub sliding: Option<Value>,
}

impl LevelKeys {
    pub fn name(&self) -> String {
        match &self.name {
            Value::Null => String::new(),
            name => name.as_str().map_or_else(|| name.to_string(), str::to_owned),
        }
    }

    /// What messages call the level.
    pub fn label(&self) -> String {
        match self.name().as_str() {
            "" => format!("level {}", self.number),
            name => format!("level {}, {}", self.number, quoted(name)),
        }
    }
}
