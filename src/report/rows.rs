//! The rows of `verdicts.csv`.
//!
//! Only the source, the reason and the name can hold users' text, and they go through the `csv` crate. The
//! other fields are numbers and fixed words, and are copied straight into the buffer: a row has to
//! cost less than the tenth of a microsecond that solving its board does.

use super::value::{Value, field};
use crate::game::Facts;
use crate::task::{Column, Measures, Task};
use crate::text::without_mark;
use crate::{Game, Puzzle, Verdict};
use std::sync::Arc;

const HEADER: [&str; 14] = [
    "source", "index", "line", "game", "rules", "verdict", "reason", "rows", "cols", "walls",
    "phones", "cards", "kinds", "board",
];

impl Task {
    /// The names of the columns of `verdicts.csv`, and so of [`Row::values`].
    pub fn header(&self) -> Vec<&'static str> {
        HEADER.into_iter().chain(self.distinct_columns().into_iter().map(Column::name)).collect()
    }

    pub(crate) fn header_line(&self) -> String {
        self.header().join(",") + "\n"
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
        let mut values = Vec::with_capacity(HEADER.len() + self.extras.len());
        values.extend([
            Value::text(self.source.to_string()),
            Value::Count(self.index),
            self.line.map_or(Value::Empty, Value::Count),
            Value::text(self.game.map_or("", Game::name)),
            puzzle.map_or(Value::Empty, |puzzle| Value::text(puzzle.rules().to_string())),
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

/// With two decimals, or up to six where those are needed.
fn short_decimal(number: f64) -> String {
    let text = format!("{number:.6}");
    text[..text.trim_end_matches('0').len().max(text.len() - 4)].to_owned()
}

/// A row that has been read back from a file.
pub struct Stored<'a>(pub &'a csv::StringRecord);

impl Stored<'_> {
    /// The field that stands under `name`; empty if the row is too short.
    pub fn get(&self, name: &str) -> &str {
        let place = HEADER.iter().position(|&column| column == name);
        without_mark(place.and_then(|place| self.0.get(place)).unwrap_or_default())
    }

    /// The field of one of the task's extra columns, if it has that one.
    pub fn extra(&self, task: &Task, column: Column) -> Option<&str> {
        self.0
            .get(HEADER.len() + task.columns.iter().position(|&own| own == column)?)
            .map(without_mark)
    }

    /// `None` for an invalid entry.
    pub fn puzzle(&self) -> Option<Puzzle> {
        Puzzle::from_line(
            self.get("game").parse().ok()?,
            self.get("rules").parse().ok()?,
            self.get("board"),
        )
        .ok()
    }
}

/// Where an entry came from.
#[derive(Clone, Copy)]
pub struct Place<'a> {
    /// As [`field`] gives it.
    pub source: &'a [u8],
    pub index: u64,
    /// 0 for none.
    pub line: u64,
}

/// Appends rows to a buffer.
pub struct Rows<'a> {
    pub out: Vec<u8>,
    pub task: &'a Task,
    /// That of the level in hand.
    pub name: String,
}

impl Rows<'_> {
    /// The text of each extra column. An invalid entry has no measures.
    pub fn extras(&self, measures: Option<&Measures>) -> impl Iterator<Item = (Column, String)> {
        let text = move |index: usize, column: Column| match column {
            Column::Name => Some(self.name.clone()),
            Column::Solution => {
                Some(measures?.moves.iter().map(ToString::to_string).collect::<Vec<_>>().join(" "))
            }
            Column::Stuck => Some(short_decimal(measures?.games.means()?[0])),
            Column::Shuffles => Some(short_decimal(measures?.games.means()?[1])),
            _ => Some(column.show_number(measures?.numbers[index]?)),
        };
        self.task
            .columns
            .iter()
            .enumerate()
            .map(move |(index, &column)| (column, text(index, column).unwrap_or_default()))
    }

    #[inline]
    fn end(&mut self, measures: Option<&Measures>) {
        if !self.task.columns.is_empty() {
            let fields: Vec<u8> = self
                .extras(measures)
                .flat_map(|(_, text)| [b','].into_iter().chain(field(&text)))
                .collect();
            self.out.extend(fields);
        }
        self.out.push(b'\n');
    }

    #[inline]
    pub fn solved(
        &mut self,
        place: Place,
        (puzzle, rules): (&Puzzle, &str),
        facts: &Facts,
        measures: &Measures,
        reason: &str,
    ) {
        self.start(place, Some(puzzle.game()));
        self.word(rules);
        self.word(measures.verdict.name());
        self.text(reason);
        self.sizes(facts);
        puzzle.write_rows(b'/', &mut self.out);
        self.end(Some(measures));
    }

    pub fn invalid(&mut self, place: Place, game: Option<Game>, reason: &str) {
        self.start(place, game);
        self.word(",invalid");
        self.text(reason);
        self.out.extend_from_slice(b",,,,,,");
        self.end(None);
    }

    #[inline]
    fn start(&mut self, place: Place, game: Option<Game>) {
        self.out.extend_from_slice(place.source);
        self.out.push(b',');
        self.word(itoa::Buffer::new().format(place.index));
        if place.line != 0 {
            self.out.extend_from_slice(itoa::Buffer::new().format(place.line).as_bytes());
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
