//! The one reader of CSV files: a header, and then one row at a time.
//!
//! The `csv` crate parses each record that is not plain. It is fed one at a time, so that a row is answered as soon as
//! it is whole, and a quote that is never closed costs only its own line.

use super::cells::{self, integer};
use super::keys::{Key, has_letters_of};
use super::lines::{Fault, Line, Lines, MAX_LINE};
use super::notes::Notes;
use super::record::Record;
use super::totals::{Sums, is_called_total};
use csv::StringRecord;
use std::collections::VecDeque;

/// What may part the columns, the likeliest first.
const SEPARATORS: [char; 4] = [',', ';', '\t', '|'];
/// The lines that are looked through for a header of unknown names.
const MOST_TITLES: usize = 20;
const UNCLOSED_QUOTE: &str = "found a quote that is never closed";

pub const BOARD: &str = "board";

pub struct CsvTable {
    parser: csv::Reader<VecDeque<u8>>,
    separator: u8,
    header: Vec<String>,
    /// The place of the `board` column, if there is one.
    board: Option<usize>,
    parsed: StringRecord,
    record: Record,
    sums: Sums,
}

pub enum Row {
    /// Its fields are [`CsvTable::fields`]. If it `is_damaged`, some of their bytes were not UTF-8.
    Fields {
        line: u64,
        is_damaged: bool,
    },
    /// Files that were joined repeat their header, perhaps with other columns.
    Header,
    Invalid {
        line: u64,
        message: String,
    },
}

impl CsvTable {
    /// The next line is the header.
    pub fn new(lines: &mut Lines, separator: u8) -> Result<Self, Fault> {
        let (parser, parsed) =
            (parser(separator).from_reader(VecDeque::new()), StringRecord::new());
        let (header, record, sums) = Default::default();
        let mut table = Self { parser, separator, header, board: None, parsed, record, sums };
        if let Some(Row::Invalid { line, message }) = table.read_record(lines)? {
            return Err(Fault { line, message });
        }
        table.take_as_header();
        Ok(table)
    }

    /// For a file whose columns may have any names. The titles above its header are skipped.
    pub fn under_any_header(lines: &mut Lines, notes: &mut Notes) -> Result<Self, Fault> {
        let (titles, separator) = find_any_header(lines.preview(MOST_TITLES));
        let titles = lines.take(titles);
        titles
            .iter()
            .filter(|title| !is_void(title.text()))
            .for_each(|title| notes.skip_title(title));
        Self::new(lines, separator)
    }

    fn take_as_header(&mut self) {
        let name = |field: &str| field.trim().trim_matches('"').trim().to_owned();
        self.header = self.record.iter().map(name).collect();
        (self.board, self.sums) = (self.places_of(BOARD).first().copied(), Sums::default());
    }

    pub fn header(&self) -> &[String] {
        &self.header
    }

    /// The columns that have the letters of `name`.
    pub fn places_of(&self, name: &str) -> Vec<usize> {
        (0..self.header.len()).filter(|&place| has_letters_of(&self.header[place], name)).collect()
    }

    /// A field of the row in hand. One that the row lacks is blank.
    #[inline]
    pub fn field(&self, place: usize) -> &str {
        self.record.get(place)
    }

    /// The fields that the row in hand has, each with its column's name.
    pub fn fields(&self) -> impl Iterator<Item = (&str, &str)> {
        self.header.iter().map(String::as_str).zip(self.record.iter())
    }

    /// Skips blank rows, the rule under a Markdown table's header, and a last row of totals.
    pub fn next(&mut self, lines: &mut Lines, notes: &mut Notes) -> Result<Option<Row>, Fault> {
        loop {
            let row = self.read_record(lines)?;
            let Some(Row::Fields { line, .. }) = row else { return Ok(row) };
            let fields = || self.record.iter();
            let invalid = |message: String| Ok(Some(Row::Invalid { line, message }));
            if self.record.len() > self.header.len()
                && fields().skip(self.header.len()).any(|field| !field.is_empty())
            {
                let (found, columns) = (self.record.len(), self.header.len());
                return invalid(format!(
                    "found {found} fields under a header of {columns}; put quotes round text that has a separator"
                ));
            }
            if self.board.is_none_or(|place| !self.field(place).bytes().any(|byte| byte == b'/')) {
                let is_rule =
                    |field: &str| self.separator == b'|' && field.chars().all(|c| "-:".contains(c));
                if fields().all(|field| field.is_empty() || is_rule(field))
                    || self.field(0).starts_with("sep=")
                {
                    continue;
                } else if self.is_header_again() {
                    self.take_as_header();
                    return Ok(Some(Row::Header));
                } else if is_called_total(fields()) {
                    if !self.may_be_totals() || !is_at_end(lines)? {
                        return invalid(
                            "found a row called a total that is not the last, or whose numbers are not the sums of their columns; remove it, or rename it if it is a level".to_owned(),
                        );
                    }
                    notes.add(line, "skipped a row of totals");
                    continue;
                }
            }
            if self.board.is_none() {
                self.sums.add(self.record.iter());
            }
            return Ok(row);
        }
    }

    /// Whether a row that is called a total can be nothing else. Among boards it must have no board,
    /// and among levels its numbers must be the sums of their columns.
    fn may_be_totals(&self) -> bool {
        match self.board.map(|place| self.field(place)) {
            Some(board) => board.is_empty() || is_called_total([board].into_iter()),
            None => self.sums.are_given_by(self.record.iter()),
        }
    }

    /// A row that repeats the header, or that is made of the names of our columns.
    fn is_header_again(&self) -> bool {
        let fields = || self.record.iter().filter(|field| !field.is_empty());
        let names = self.header.iter().filter(|name| !name.is_empty());
        fields().eq(names.map(String::as_str))
            || fields().all(|field| integer(field).is_none())
                && fields().filter(|field| is_known_column(field)).count() > 1
                && self.board.is_some() == fields().any(|field| has_letters_of(field, BOARD))
    }

    #[inline]
    fn read_record(&mut self, lines: &mut Lines) -> Result<Option<Row>, Fault> {
        let (line, bytes) = lines.raw();
        let Some(length) = self.record.set_if_plain(bytes, self.separator) else {
            return self.parse_record(lines);
        };
        lines.skip_raw(length, 1);
        Ok(Some(Row::Fields { line, is_damaged: false }))
    }

    fn parse_record(&mut self, lines: &mut Lines) -> Result<Option<Row>, Fault> {
        let Some(line) = lines.peek(0)?.map(|first| first.number) else { return Ok(None) };
        let (mut count, mut bytes, mut is_open) = (0, 0, Some(false));
        while count == 0 || is_open == Some(true) {
            is_open = lines.peek(count)?.filter(|_| bytes <= MAX_LINE).and_then(|next| {
                bytes += next.as_written().len();
                is_quoted_after(count > 0, next.with_tabs(), self.separator)
            });
            count += 1;
        }
        if is_open.is_none() {
            lines.next()?;
            return Ok(Some(Row::Invalid { line, message: UNCLOSED_QUOTE.to_owned() }));
        }
        let mut is_damaged = false;
        for (index, next) in lines.take(count).iter().enumerate() {
            // Inside quotes, the spaces around a line are part of its field.
            let text = match index {
                _ if count == 1 => next.with_tabs(),
                0 => next.as_written().trim_start_matches([' ', '\u{feff}']),
                _ => next.as_written(),
            };
            self.parser.get_mut().extend(text.as_bytes());
            self.parser.get_mut().push_back(b'\n');
            is_damaged |= !next.is_utf8();
        }
        let read = self.parser.read_record(&mut self.parsed);
        read.map_err(|error| Fault { line, message: error.to_string() })?;
        self.record.set(self.parsed.iter());
        Ok(Some(Row::Fields { line, is_damaged }))
    }
}

fn parser(separator: u8) -> csv::ReaderBuilder {
    let mut parser = csv::ReaderBuilder::new();
    parser.delimiter(separator).has_headers(false).flexible(true);
    parser
}

fn is_known_column(name: &str) -> bool {
    Key::named(name).is_some()
        || [BOARD, "game", "rules"].iter().any(|ours| has_letters_of(name, ours))
}

fn is_at_end(lines: &mut Lines) -> Result<bool, Fault> {
    while lines.peek(0)?.is_some_and(|line| is_void(line.text())) {
        lines.next()?;
    }
    Ok(lines.peek(0)?.is_none())
}

/// The separator of a header, which is the one that brings out the most names of ours.
pub fn separator_of(header: &str) -> u8 {
    cells::separator(header, SEPARATORS, is_known_column).unwrap_or(',') as u8
}

/// Whether the line has a column with this name.
pub fn has_column(header: &str, name: &str) -> bool {
    let has_it = |mark: char| cells::fields(header, mark).any(|field| has_letters_of(field, name));
    SEPARATORS.into_iter().any(has_it) && has_it(separator_of(header).into())
}

/// The number of lines above the header, and its separator.
///
/// Unless our names tell it, it is the first line that is no title. A title is one cell above wider
/// rows, or is narrower than a line of names below it.
fn find_any_header(lines: &[Line]) -> (usize, u8) {
    let announced = lines.iter().find_map(|line| announced_separator(line.text()));
    let separator = |line: &Line| announced.unwrap_or_else(|| separator_of(line.with_tabs()));
    let filled = Vec::from_iter(lines.iter().enumerate().filter(|(_, line)| !is_void(line.text())));
    let last_column_and_has_names = |&(_, line): &(usize, &Line)| {
        let mut reader = parser(separator(line)).from_reader(line.with_tabs().as_bytes());
        let record = reader.records().flatten().next().unwrap_or_default();
        let places = (0..record.len()).filter(|&place| !record[place].trim().is_empty());
        let has_names = record.iter().all(|field| integer(field.trim()).is_none());
        (places.skip(1).last().unwrap_or(0), has_names)
    };
    let shapes = Vec::from_iter(filled.iter().map(last_column_and_has_names));
    let is_header = |&at: &usize| {
        let is_wider = |&(last, has_names): &(usize, bool)| has_names && last > shapes[at].0;
        shapes[at].0 > 0 && !shapes.get(at + 1).is_some_and(is_wider)
    };
    let known = filled.iter().position(|(_, line)| names_levels(line.text()));
    let at = known.or_else(|| (0..shapes.len()).find(is_header)).unwrap_or(0);
    filled.get(at).map_or((lines.len(), b','), |&(place, line)| (place, separator(line)))
}

/// Whether the line is the header of a table of boards.
pub fn names_boards(header: &str) -> bool {
    header == BOARD || header.contains(SEPARATORS) && has_column(header, BOARD)
}

/// Whether the line is the header of a table of levels.
pub fn names_levels(header: &str) -> bool {
    let names =
        || cells::fields(header, separator_of(header).into()).filter(|name| !name.is_empty());
    let has_size = || has_column(header, "rows") && has_column(header, "cols");
    header.contains(SEPARATORS)
        && (has_column(header, "grid") && names().count() > 1 || has_size())
        && !has_column(header, BOARD)
}

/// The separator that a line such as `sep=;` announces.
fn announced_separator(line: &str) -> Option<u8> {
    let mark = line.trim_matches(['"', ' ']).strip_prefix("sep=")?;
    Some(mark.bytes().next().filter(u8::is_ascii).unwrap_or(b'\t'))
}

/// Whether the line says nothing: it announces the separator, or has only empty cells.
pub fn is_void(line: &str) -> bool {
    announced_separator(line).is_some() || line.chars().all(|c| ",;|\" \t".contains(c))
}

/// Whether a quoted field is open after this line, given whether one was before it.
///
/// `None` means that the one which was open has met a quote that cannot be its end, since more text
/// follows in the same field. That quote opens another field, and the first was never closed.
fn is_quoted_after(mut was_open: bool, mut rest: &str, separator: u8) -> Option<bool> {
    let (separator, mut is_open) = (char::from(separator), was_open);
    while rest.contains('"') {
        if !is_open && let Some(inside) = rest.strip_prefix('"') {
            (is_open, rest) = (true, inside);
            continue;
        }
        if is_open {
            rest = rest.split_once('"')?.1;
            if let Some(after_doubled) = rest.strip_prefix('"') {
                rest = after_doubled;
                continue;
            }
        }
        let (tail, next_field) = rest.split_once(separator).unwrap_or((rest, ""));
        if was_open && !tail.trim().is_empty() {
            return None;
        }
        (was_open, is_open, rest) = (false, false, next_field);
    }
    Some(is_open)
}

#[test]
fn a_quote_stays_open_only_until_a_field_ends() {
    let after = |was_open, line| is_quoted_after(was_open, line, b',');
    for (line, is_open) in [(r#"a,"b,c",d"#, false), (r#"5" wide,b"#, false), (r#"a,"b"""#, true)] {
        assert_eq!(after(false, line), Some(is_open), "{line}");
    }
    let continued = ["b,c", r#"b",c"#, r#"b","c"#, r#""Cave",2"#].map(|line| after(true, line));
    assert_eq!(continued, [Some(true), Some(false), Some(true), None]);
}

#[test]
fn the_separator_is_the_one_that_brings_out_our_names() {
    assert_eq!(["Board;notes, if any, here", "a|b|c, or d"].map(separator_of), *b";|");
}
