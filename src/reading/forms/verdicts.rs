//! A CSV file with a `board` column, such as a `verdicts.csv` that a spreadsheet has saved again.

use super::input::Input;
use super::line;
use crate::lianliankan::Rules;
use crate::lianliankan::board::{Obstacle, split_obstacles};
use crate::reading::levels::fields::switch;
use crate::reading::lines::{Fault, MAX_LINE};
use crate::reading::{Entry, LevelKeys, cells, sheet};
use crate::text::{quoted, without_mark};
use crate::{Error, Game, Puzzle};
use csv::{ReaderBuilder, StringRecord, Trim};
use std::collections::VecDeque;

/// The columns that are read.
const COLUMNS: [&str; 7] = ["board", "game", "rules", "rows", "name", "outside", "gravity"];
/// Those that only describe a board or its verdict.
const IDLE_COLUMNS: [&str; 5] = ["cols", "index", "proof", "solution", "verdict"];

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
    /// The places of the [`COLUMNS`].
    columns: [Option<usize>; COLUMNS.len()],
    /// Those of the columns that the run keeps.
    kept: Vec<Option<usize>>,
    delimiter: u8,
    width: usize,
}

impl Rows {
    pub fn new(input: &mut Input) -> Result<Self, Fault> {
        let delimiter =
            input.lines.peek(0)?.and_then(|header| delimiter(header.text())).unwrap_or(b',');
        let mut parser = ReaderBuilder::new();
        parser.delimiter(delimiter).has_headers(false).flexible(true).trim(Trim::All);
        let (parser, record) = (parser.from_reader(VecDeque::new()), StringRecord::new());
        let mut rows = Self {
            parser,
            record,
            columns: Default::default(),
            kept: Vec::new(),
            delimiter,
            width: 0,
        };
        let (line, is_whole) = rows.next_record(input)?.unwrap_or((1, true));
        let refuse = |message: &str| Err(Fault { line, message: message.to_owned() });
        rows.read_header(input);
        match rows.columns[0] {
            _ if !is_whole => return refuse(sheet::UNCLOSED_QUOTE),
            None => return refuse("found no column named board in the header"),
            Some(_)
                if input.context.has_verdicts
                    && sheet::column(&rows.record, "verdict").is_none() =>
            {
                return refuse("found no column named verdict in the header");
            }
            Some(_) => rows.remark_on_header(input, line),
        }
        Ok(rows)
    }

    fn read_header(&mut self, input: &Input) {
        self.kept =
            input.context.keep.iter().map(|name| sheet::column(&self.record, name)).collect();
        self.columns = COLUMNS.map(|name| sheet::column(&self.record, name));
        self.width = self.record.len();
    }

    fn remark_on_header(&self, input: &mut Input, line: u64) {
        if self.columns[2].is_some()
            && input.rules != Rules::default()
            && input.context.overrides.is_none()
        {
            input.remark(line, "each row is solved under its own rules, not the command line's; `override` changes that");
        }
        for (name, _) in
            input.context.keep.clone().iter().zip(&self.kept).filter(|(_, place)| place.is_none())
        {
            input.remark(line, format!("it has no column {} to `keep`", quoted(name)));
        }
        for text in sheet::repeated_columns(&self.record, &COLUMNS) {
            input.remark(line, text);
        }
        let is_unread = |&(place, name): &(usize, &str)| {
            let is_idle = IDLE_COLUMNS.iter().any(|idle| idle.eq_ignore_ascii_case(name));
            !name.is_empty()
                && !is_idle
                && !self.columns.iter().chain(&self.kept).any(|it| *it == Some(place))
        };
        let unread = self.record.iter().enumerate().filter(is_unread);
        let unread = Vec::from_iter(unread.take(50).map(|(_, name)| quoted(name)));
        let is_own_file = self.record.iter().take(3).eq(["source", "index", "line"]);
        if !unread.is_empty() && !is_own_file {
            input.remark(line, format!("these columns were not read: {}", unread.join(", ")));
        }
    }

    /// Parses the next record, and returns the line that it starts on and whether it is whole. One
    /// whose quote is never closed takes that line alone.
    fn next_record(&mut self, input: &mut Input) -> Result<Option<(u64, bool)>, Fault> {
        let Some(start) = input.lines.peek(0)?.map(|line| line.number) else { return Ok(None) };
        let (mut count, mut bytes, mut is_open) = (0, 0, Some(false));
        while count == 0 || is_open == Some(true) {
            is_open = input.lines.peek(count)?.filter(|_| bytes <= MAX_LINE).and_then(|line| {
                bytes += line.with_tabs().len();
                sheet::is_quoted_after(count > 0, line.with_tabs(), self.delimiter)
            });
            count += 1;
        }
        if is_open.is_none() {
            return input.lines.next().map(|_| Some((start, false)));
        }
        for line in input.lines.take(count) {
            self.parser.get_mut().extend(line.with_tabs().bytes().chain([b'\n']));
        }
        let read = self.parser.read_record(&mut self.record);
        let is_whole = read.map_err(|error| Fault { line: start, message: error.to_string() })?;
        Ok(Some((start, is_whole)))
    }

    pub fn read(&mut self, input: &mut Input) -> Result<Option<Entry>, Fault> {
        while let Some((line, is_whole)) = self.next_record(input)? {
            let board = self.columns[0].and_then(|place| self.record.get(place));
            if !is_whole {
                let keys = Some(Box::default());
                return Ok(Some(Entry {
                    keys,
                    ..Entry::invalid(None, line, sheet::UNCLOSED_QUOTE)
                }));
            } else if board.is_some_and(|board| board.contains('/')) {
                return Ok(Some(self.entry(line, input)));
            } else if self.record.iter().all(str::is_empty) {
                continue;
            } else if board.is_some_and(|it| it.trim_matches('"').eq_ignore_ascii_case("board")) {
                // Joined files repeat the header.
                self.read_header(input);
            } else if sheet::is_called_total(&self.record) {
                input.remark(line, "skipped a row of totals");
            } else {
                return Ok(Some(self.entry(line, input)));
            }
        }
        Ok(None)
    }

    fn entry(&self, line: u64, input: &Input) -> Entry {
        let [board, game, rules, rows, name, outside, gravity] =
            self.columns.map(|place| self.record.get(place?));
        let entry = match (board, settings(game, [rules, outside, gravity], input)) {
            (None, _) => {
                let message =
                    format!("found {} columns, expected {}", self.record.len(), self.width);
                Entry::invalid(None, line, message)
            }
            (_, Err(error)) => Entry::invalid(None, line, error.to_string()),
            (Some(""), Ok((game, ..))) => Entry::invalid(game, line, "the row has no board"),
            (Some(board), Ok((game, ..)))
                if is_mangled(board, rows, input.context.has_verdicts) =>
            {
                let found = format!("found {}, expected rows joined by /", quoted(board));
                Entry::invalid(game, line, found + "; a spreadsheet may have changed it")
            }
            (Some(board), Ok((game, rules, obstacles))) => {
                let entry = line::entry(board.trim_start_matches('\''), line, game, rules);
                match entry.puzzle() {
                    Ok(Puzzle::LianLianKan(board, _)) if !obstacles.is_empty() => {
                        let puzzle = board
                            .clone()
                            .with_obstacles(&obstacles)
                            .map(|it| Puzzle::LianLianKan(it, rules));
                        Entry::from_rows(Game::LianLianKan, line, &[], puzzle)
                    }
                    _ => entry,
                }
            }
        };
        let keys = (name.is_some() || !self.kept.is_empty()).then(|| {
            let field = |place: &Option<usize>| {
                without_mark(place.and_then(|it| self.record.get(it)).unwrap_or_default())
                    .to_owned()
            };
            let name = name.filter(|name| !name.is_empty()).map(without_mark).into();
            let (padding, kept) = (input.reading.padding, self.kept.iter().map(field).collect());
            Box::new(LevelKeys { name, padding, kept, ..LevelKeys::default() })
        });
        Entry { keys, ..entry }
    }
}

/// A spreadsheet takes `11/22` for a date. Only a board that is said to have one row has no `/`, or
/// one that has a verdict and no digit.
fn is_mangled(board: &str, rows: Option<&str>, has_verdict: bool) -> bool {
    let found = board.split('/').count();
    let may_be_one_row = has_verdict && !board.contains(|c: char| c.is_ascii_digit());
    rows.and_then(|rows| rows.parse().ok())
        .map_or(found == 1 && !may_be_one_row, |rows: usize| rows != found)
}

/// A row's own game and rules. Without those columns, the command line's apply.
fn settings(
    game: Option<&str>,
    [rules, outside, gravity]: [Option<&str>; 3],
    input: &Input,
) -> Result<(Option<Game>, Rules, Vec<Obstacle>), Error> {
    let game =
        game.filter(|name| !name.is_empty()).map(|name| name.to_lowercase().parse()).transpose()?;
    let (mut rules, obstacles) = rules
        .map_or(Ok((input.rules, Vec::new())), |words| split_obstacles(&words.to_lowercase()))?;
    if let Some(text) = outside.filter(|text| !text.is_empty()) {
        let wrong =
            || Error::board(format!("its outside is {}, expected true or false", quoted(text)));
        rules.outside = switch(&text.into()).ok_or_else(wrong)?;
    }
    if let Some(text) = gravity.filter(|text| !text.is_empty()) {
        rules.gravity = text.parse()?;
    }
    Ok((game.or(input.reading.game), rules, obstacles))
}
