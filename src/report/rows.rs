//! The rows of `verdicts.csv`.
//!
//! Only the source and the reason can hold users' text, and they go through the `csv` crate. The
//! other fields are numbers and fixed words, and are copied straight into the buffer: a row has to
//! cost less than the tenth of a microsecond that solving its board does.

use super::measure::{Column, Measures};
use crate::game::Facts;
use crate::lianliankan::Rules;
use crate::{Game, Puzzle};
use std::borrow::Cow;

const HEADER: &str =
    "source,index,line,game,rules,verdict,reason,rows,cols,walls,phones,cards,kinds,board";
/// What a spreadsheet takes for the start of a formula.
const FORMULA_STARTS: [char; 6] = ['=', '+', '-', '@', '\t', '\r'];

/// The field of a row that stands under `name`.
pub fn get<'a>(row: &'a csv::StringRecord, name: &str) -> Option<&'a str> {
    row.get(HEADER.split(',').position(|column| column == name)?)
}

pub fn header(columns: &[Column]) -> String {
    let names = [HEADER].into_iter().chain(columns.iter().map(|column| column.name()));
    names.collect::<Vec<_>>().join(",") + "\n"
}

/// Users' text, marked so that a spreadsheet never runs it.
pub fn as_text(text: &str) -> Cow<'_, str> {
    if text.starts_with(FORMULA_STARTS) { format!("'{text}").into() } else { text.into() }
}

/// Undoes [`as_text`].
pub fn without_mark(field: &str) -> &str {
    field.strip_prefix('\'').filter(|text| text.starts_with(FORMULA_STARTS)).unwrap_or(field)
}

/// Users' text as a finished CSV field.
pub fn field(text: &str) -> Vec<u8> {
    let text = as_text(text);
    if !text.contains([',', '"', '\r', '\n']) {
        return text.into_owned().into_bytes();
    }
    let mut writer = csv::Writer::from_writer(Vec::new());
    writer.write_record([text.as_bytes()]).expect("memory takes any write");
    let mut record = writer.into_inner().expect("memory takes any write");
    record.pop();
    record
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
    pub columns: &'a [Column],
}

impl Rows<'_> {
    #[inline]
    pub fn solved(
        &mut self,
        place: Place,
        puzzle: &Puzzle,
        facts: &Facts,
        measures: &Measures,
        reason: &str,
    ) {
        self.start(place, Some(puzzle.game()));
        if puzzle.rules() != Rules::default() {
            self.out.extend_from_slice(puzzle.rules().to_string().as_bytes());
        }
        self.out.push(b',');
        self.word(measures.verdict.name());
        self.text(reason);
        self.sizes(facts);
        puzzle.write_rows(b'/', &mut self.out);
        for (column, number) in self.columns.iter().zip(&measures.numbers) {
            let value = match number {
                Some(number) => column.show(*number),
                None if *column == Column::Solution => {
                    measures.moves.iter().map(ToString::to_string).collect::<Vec<_>>().join(" ")
                }
                None => String::new(),
            };
            self.out.push(b',');
            self.out.extend_from_slice(value.as_bytes());
        }
        self.out.push(b'\n');
    }

    pub fn invalid(&mut self, place: Place, game: Option<Game>, reason: &str) {
        self.start(place, game);
        self.word(",invalid");
        self.text(reason);
        self.out.extend(std::iter::repeat_n(b',', 6 + self.columns.len()));
        self.out.push(b'\n');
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
        let &Facts { rows, cols, walls, phones, cards, kinds } = facts;
        for number in [Some(rows), Some(cols), Some(walls), phones, cards, kinds] {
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
