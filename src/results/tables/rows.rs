//! The rows of `verdicts.csv`.
//!
//! Only the source, the reason and the extra columns can hold users' text, and they go through the `csv` crate. The
//! other fields are numbers and fixed words, and are copied straight into the buffer: a row has to
//! cost less than the tenth of a microsecond that solving its board does.

use super::value::{Value, field};
use crate::base::text::without_mark;
use crate::input::USUAL_COLUMNS;
use crate::lianliankan::Move;
use crate::puzzle::Facts;
use crate::request::task::{Column, Task};
use crate::results::measures::Measures;
use crate::{Game, Puzzle, Verdict};
use std::sync::Arc;

impl Task {
    /// The names of the columns of `verdicts.csv`, and so of [`Row::values`]. Those in
    /// [`keep`](Self::keep) follow them.
    pub fn header(&self) -> Vec<&'static str> {
        USUAL_COLUMNS
            .into_iter()
            .chain(self.distinct_columns().into_iter().map(Column::name))
            .collect()
    }

    pub(crate) fn header_line(&self) -> String {
        let names = self.header().into_iter().chain(self.keep.iter().map(String::as_str));
        Vec::from_iter(names.map(|name| String::from_utf8_lossy(&field(name)).into_owned()))
            .join(",")
            + "\n"
    }
}

/// What a run found for one board.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Row {
    /// A file's name, `stdin`, `seed:S`, or `boards` for an iterator.
    pub source: Arc<str>,
    /// The board's number in its source, from 1.
    pub index: u64,
    /// The line that it starts on, if it comes from text.
    pub line: Option<u64>,
    /// The board and its verdict. `None` is an invalid entry.
    pub solved: Option<(Puzzle, Verdict)>,
    /// For people: why it is `no`, `unknown` or invalid.
    pub reason: String,
    pub(crate) game: Option<Game>,
    pub(crate) extras: Vec<Value>,
}

impl Row {
    /// Its fields, in the order of [`Task::header`].
    pub fn values(&self) -> Vec<Value> {
        let puzzle = self.solved.as_ref().map(|(puzzle, _)| puzzle);
        let mut values = Vec::with_capacity(USUAL_COLUMNS.len() + self.extras.len());
        values.extend([
            Value::text(self.source.to_string()),
            Value::Count(self.index),
            self.line.map_or(Value::Empty, Value::Count),
            Value::text(self.game.map_or("", Game::name)),
            puzzle.map_or(Value::Empty, |puzzle| Value::text(puzzle.rules_text())),
            Value::text(self.solved.as_ref().map_or("invalid", |(_, verdict)| verdict.name())),
            Value::text(self.reason.clone()),
        ]);
        values.extend(puzzle.map_or([None; 6], |puzzle| sizes(&puzzle.facts())).map(Value::count));
        values.push(puzzle.map_or(Value::Empty, |puzzle| {
            let mut text = Vec::with_capacity(128);
            puzzle.write_rows(b'/', &mut text);
            Value::text(String::from_utf8(text).unwrap_or_default())
        }));
        values.extend_from_slice(&self.extras);
        values
    }
}

#[inline]
fn sizes(&Facts { rows, cols, walls, phones, cards, kinds }: &Facts) -> [Option<usize>; 6] {
    [Some(rows), Some(cols), Some(walls), phones, cards, kinds]
}

/// The fields of the extra columns. An invalid entry has no measures, and `name` is its level's.
#[inline]
pub fn extras(task: &Task, measures: Option<&Measures>, name: &str) -> Vec<Value> {
    let rounded = |mean: f64| Value::Number((mean * 1e6).round_ties_even() / 1e6);
    let value = |index: usize, column: Column| match column {
        Column::Name => Some(Value::text(name.to_owned())),
        Column::Solution => Some(Value::text(Move::spell_line(&measures?.moves))),
        Column::Stuck => Some(rounded(measures?.games.means()?[0])),
        Column::Shuffles => Some(rounded(measures?.games.means()?[1])),
        Column::Finished => Some(rounded(measures?.games.finished_share()?)),
        Column::Cause | Column::Canonical | Column::Proof => {
            Some(Value::text(measures?.texts[index].clone()))
        }
        Column::Luck => Some(Value::Number(measures?.numbers[index]? as f64 / 100.0)),
        Column::Turns | Column::Openings | Column::Nodes | Column::Micros => {
            measures?.numbers[index].map(Value::Count)
        }
    };
    let extra = |(index, &column)| value(index, column).unwrap_or(Value::Empty);
    task.columns.iter().enumerate().map(extra).collect()
}

/// The fields of the kept columns. They are written out once, for all the rows that share them.
pub struct KeptFields {
    pub values: Vec<Value>,
    /// Each with a comma before it.
    written: Vec<u8>,
}

impl KeptFields {
    /// The fields after the last of `texts` are empty.
    pub fn new<'a>(task: &Task, texts: impl Iterator<Item = &'a String>) -> Self {
        let mut values = Vec::from_iter(texts.map(|text| Value::text(text.clone())));
        values.resize(task.keep.len(), Value::Empty);
        let mut written = Vec::new();
        write_fields(&values, &mut written);
        Self { values, written }
    }
}

#[inline]
fn write_fields(values: &[Value], out: &mut Vec<u8>) {
    for value in values {
        out.push(b',');
        out.extend(value.to_field(short_decimal));
    }
}

/// With two decimals, or up to six where those are needed.
fn short_decimal(number: f64) -> String {
    let text = format!("{number:.6}");
    text[..text.trim_end_matches('0').len().max(text.len() - 4)].to_owned()
}

/// A row that has been read back from a file.
pub struct StoredRow<'a>(pub &'a csv::StringRecord);

impl StoredRow<'_> {
    /// The field that stands under `name`; empty if the row is too short.
    pub fn get(&self, name: &str) -> &str {
        let place = USUAL_COLUMNS.iter().position(|&column| column == name);
        without_mark(place.and_then(|place| self.0.get(place)).unwrap_or_default())
    }

    /// The field of one of the task's extra columns, if it has that one.
    pub fn extra(&self, task: &Task, column: Column) -> Option<&str> {
        self.0
            .get(USUAL_COLUMNS.len() + task.columns.iter().position(|&own| own == column)?)
            .map(without_mark)
    }

    pub fn kept(&self, task: &Task) -> Vec<String> {
        let fields = self.0.iter().skip(USUAL_COLUMNS.len() + task.columns.len());
        fields.map(|field| without_mark(field).to_owned()).collect()
    }

    /// `None` for an invalid entry.
    pub fn puzzle(&self) -> Option<Puzzle> {
        Puzzle::from_columns(self.get("game").parse().ok()?, self.get("rules"), self.get("board"))
            .ok()
    }
}

/// Where an entry came from.
#[derive(Clone, Copy)]
pub struct Origin<'a> {
    /// As [`field`] gives it.
    pub source: &'a [u8],
    pub index: u64,
    /// 0 for none.
    pub line: u64,
}

/// Appends rows to a buffer.
pub struct RowWriter {
    pub out: Vec<u8>,
}

impl RowWriter {
    /// Ends a row that [`Self::solved`] or [`Self::invalid`] has begun.
    #[inline]
    pub fn end(&mut self, extras: &[Value], kept: &KeptFields) {
        write_fields(extras, &mut self.out);
        if !kept.written.is_empty() {
            self.out.extend_from_slice(&kept.written);
        }
        self.out.push(b'\n');
    }

    #[inline]
    pub fn solved(
        &mut self,
        origin: Origin,
        (puzzle, rules): (&Puzzle, &str),
        facts: &Facts,
        verdict: Verdict,
        reason: &str,
    ) {
        self.start(origin, Some(puzzle.game()));
        self.word(rules);
        self.word(verdict.name());
        self.text(reason);
        self.sizes(facts);
        puzzle.write_rows(b'/', &mut self.out);
    }

    pub fn invalid(&mut self, origin: Origin, game: Option<Game>, reason: &str) {
        self.start(origin, game);
        self.word(",invalid");
        self.text(reason);
        self.out.extend_from_slice(b",,,,,,");
    }

    #[inline]
    fn start(&mut self, origin: Origin, game: Option<Game>) {
        self.out.extend_from_slice(origin.source);
        self.out.push(b',');
        self.word(itoa::Buffer::new().format(origin.index));
        if origin.line != 0 {
            self.out.extend_from_slice(itoa::Buffer::new().format(origin.line).as_bytes());
        }
        self.out.push(b',');
        self.word(game.map_or("", Game::name));
    }

    #[inline]
    fn sizes(&mut self, facts: &Facts) {
        for number in sizes(facts) {
            match number {
                None => self.out.push(b','),
                Some(n @ 0..10) => self.out.extend_from_slice(&[b'0' + n as u8, b',']),
                Some(n @ 10..100) => {
                    self.out.extend_from_slice(&[b'0' + n as u8 / 10, b'0' + n as u8 % 10, b','])
                }
                Some(n) => self.word(itoa::Buffer::new().format(n)),
            }
        }
    }

    #[inline(always)]
    fn word(&mut self, word: &str) {
        self.out.extend_from_slice(word.as_bytes());
        self.out.push(b',');
    }

    #[inline]
    fn text(&mut self, text: &str) {
        if !text.is_empty() {
            self.out.extend(field(text));
        }
        self.out.push(b',');
    }
}
