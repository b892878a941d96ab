//! A `verdicts.csv` as input, even after a spreadsheet has saved it again.

use super::input::Input;
use super::line;
use crate::lianliankan::Rules;
use crate::reading::Entry;
use crate::reading::cells;
use crate::reading::lines::{Fault, MAX_LINE};
use crate::text::quoted;
use crate::{Error, Game};
use csv::{ReaderBuilder, StringRecord, Trim};
use std::collections::VecDeque;

fn is_column(cell: &str, name: &str) -> bool {
    cell.trim().trim_matches('"').trim().eq_ignore_ascii_case(name)
}

/// The delimiter of a header that has a `board` column.
pub fn delimiter(header: &str) -> Option<u8> {
    let (delimiter, found) = cells::header(header, &["board"]);
    let is_table = header.as_bytes().contains(&delimiter) || header == "board";
    (is_table && !found.is_empty()).then_some(delimiter)
}

/// Whether the line is a whole record with a board.
pub fn is_whole(line: &str) -> bool {
    line.contains('/') && line.matches('"').count().is_multiple_of(2)
}

/// The rows below the header. Records are fed to the parser one at a time, which bounds its memory.
pub struct Rows {
    parser: csv::Reader<VecDeque<u8>>,
    record: StringRecord,
    /// The places of the columns `board`, `game`, `rules` and `rows`.
    columns: [Option<usize>; 4],
    delimiter: u8,
    width: usize,
}

impl Rows {
    pub fn new(input: &mut Input) -> Result<Self, Fault> {
        let delimiter =
            input.lines.peek(0)?.and_then(|header| delimiter(header.text())).unwrap_or(b',');
        let mut parser = ReaderBuilder::new();
        parser.delimiter(delimiter).has_headers(false).flexible(true).trim(Trim::All);
        let parser = parser.from_reader(VecDeque::new());
        let mut rows =
            Self { parser, record: StringRecord::new(), columns: [None; 4], delimiter, width: 0 };
        let line = rows.next_record(input)?.unwrap_or(1);
        rows.read_header();
        if rows.columns[2].is_some() && input.rules != Rules::default() {
            input.remark(line, "each row is solved under its own rules, not the command line's");
        }
        let message = "found no column named board in the header".to_owned();
        rows.columns[0].map(|_| rows).ok_or(Fault { line, message })
    }

    fn read_header(&mut self) {
        let place = |name: &str| self.record.iter().position(|cell| is_column(cell, name));
        (self.columns, self.width) =
            (["board", "game", "rules", "rows"].map(place), self.record.len());
    }

    /// Parses the next record, and returns the line that it starts on.
    fn next_record(&mut self, input: &mut Input) -> Result<Option<u64>, Fault> {
        let (mut start, mut quotes) = (None, 0);
        while start.is_none() || quotes % 2 == 1 {
            let (Some(line), true) = (input.lines.next()?, self.parser.get_ref().len() <= MAX_LINE)
            else {
                let message = "found a quote that is never closed".to_owned();
                return start.map_or(Ok(None), |line| Err(Fault { line, message }));
            };
            start.get_or_insert(line.number);
            // A quote in the middle of a field is only a character.
            if quotes > 0
                || line.text().split(char::from(self.delimiter)).any(|field| field.starts_with('"'))
            {
                quotes += line.text().matches('"').count();
            }
            self.parser.get_mut().extend(line.with_tabs().bytes().chain([b'\n']));
        }
        let line = start.unwrap_or_default();
        let fault = |message: String| Fault { line, message };
        match self.parser.read_record(&mut self.record) {
            Ok(true) if !self.parser.is_done() => Ok(start),
            Ok(_) => Err(fault("found a quote that is never closed".to_owned())),
            Err(error) => Err(fault(error.to_string())),
        }
    }

    pub fn read(&mut self, input: &mut Input) -> Result<Option<Entry>, Fault> {
        while let Some(line) = self.next_record(input)? {
            let [board, game, rules, rows] = self.columns.map(|place| self.record.get(place?));
            if self.record.iter().all(str::is_empty) {
                continue;
            }
            // Joined files repeat the header.
            if board.is_some_and(|board| is_column(board, "board")) {
                self.read_header();
                continue;
            }
            let entry = match (board, settings(game, rules, input)) {
                (None, _) => {
                    let message =
                        format!("found {} columns, expected {}", self.record.len(), self.width);
                    Entry::invalid(None, line, message)
                }
                (_, Err(error)) => Entry::invalid(None, line, error.to_string()),
                (Some(""), Ok((game, _))) => Entry::invalid(game, line, "the row has no board"),
                (Some(board), Ok((game, _))) if is_mangled(board, rows) => {
                    let found = format!("found {}, expected rows joined by /", quoted(board));
                    Entry::invalid(game, line, found + "; a spreadsheet may have changed it")
                }
                (Some(board), Ok((game, rules))) => {
                    line::entry(board.trim_start_matches('\''), line, game, rules)
                }
            };
            return Ok(Some(entry));
        }
        Ok(None)
    }
}

/// A spreadsheet takes `11/22` for a date. Only a board that is said to have one row has no `/`.
fn is_mangled(board: &str, rows: Option<&str>) -> bool {
    let found = board.split('/').count();
    rows.and_then(|rows| rows.parse().ok()).map_or(found == 1, |rows: usize| rows != found)
}

/// A row's own game and rules. Without those columns, the command line's apply.
fn settings(
    game: Option<&str>,
    rules: Option<&str>,
    input: &Input,
) -> Result<(Option<Game>, Rules), Error> {
    let game =
        game.filter(|name| !name.is_empty()).map(|name| name.to_lowercase().parse()).transpose()?;
    let rules = rules.map(|words| words.to_lowercase().parse()).transpose()?;
    Ok((game.or(input.reading.game), rules.unwrap_or(input.rules)))
}
