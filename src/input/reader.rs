//! The entries of one file, whatever its form.

use super::forms::board_table::BoardTable;
use super::forms::input::Input;
use super::forms::spacing::Spacing;
use super::forms::stream::Stream;
use super::forms::{detect, grid, level_table, matrix, numbers, sized};
use super::levels::{Found, MOST_BYTES, Syntax, filter, level};
use super::lines::{Fault, Lines, Mark};
use super::table::{self, CsvTable};
use super::{Context, Entry, Form, Note, Reading};
use crate::Puzzle;
use crate::lianliankan::Rules;
use encoding_rs_io::DecodeReaderBytesBuilder;
use std::io::{Cursor, Read};

/// The bytes as UTF-8, by their byte order mark.
pub fn decoded(bytes: impl Read + Send + 'static) -> Box<dyn Read + Send> {
    Box::new(DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(bytes))
}

/// The forms that have a fast path for cleanly written boards.
#[derive(Clone, Copy)]
pub enum CleanReader {
    Matrix,
    Sized(Rules),
}

impl CleanReader {
    /// The clean board at the start of some bytes, with the bytes and the lines that it takes.
    #[inline(always)]
    pub fn read(self, bytes: &[u8]) -> Option<(Puzzle, usize, usize)> {
        match self {
            Self::Matrix => matrix::read_clean(bytes),
            Self::Sized(rules) => sized::read_clean(bytes, rules),
        }
    }
}

/// The form that is being read, with what its reader remembers.
enum State {
    Start,
    Matrix(matrix::Count),
    Sized,
    Numbers(Spacing),
    Grid(Spacing),
    Stream(Box<Stream>),
    BoardTable(Box<BoardTable>),
    LevelTable(Box<CsvTable>),
    /// The levels that a filter has given.
    Filtered(std::vec::IntoIter<Found>),
    Ended,
}

/// The entries of one file. One that should hold boards and does not gets an invalid entry.
pub struct Reader {
    input: Input,
    state: State,
    syntax: Syntax,
    /// Whether it has yet to find any board, or to say that there is none.
    is_empty: bool,
}

impl Reader {
    pub fn new(text: Box<dyn Read + Send>, syntax: Syntax, context: &Context) -> Self {
        Self {
            input: Input::new(Lines::new(text), context),
            state: State::Start,
            syntax,
            is_empty: true,
        }
    }

    /// For the bytes of a whole file.
    pub fn of_bytes(bytes: impl Into<Vec<u8>>, syntax: Syntax, context: &Context) -> Self {
        Self::new(decoded(Cursor::new(bytes.into())), syntax, context)
    }

    /// Whether [`Self::take_notes`] would give any.
    #[inline]
    pub fn has_notes(&self) -> bool {
        !self.input.notes.is_empty()
    }

    /// The notes that were made since the last call.
    pub fn take_notes(&mut self) -> Vec<Note> {
        self.input.notes.take()
    }

    /// As [`Self::take_notes`], with those that would otherwise wait for the end of the file.
    pub fn take_all_notes(&mut self) -> Vec<Note> {
        self.input.notes.sum_up();
        self.take_notes()
    }

    /// A kept field of the last entry, if that is a row of a table and has no keys.
    #[inline]
    pub fn kept_field(&self, place: usize) -> &str {
        match &self.state {
            State::BoardTable(table) => table.kept_field(place),
            _ => "",
        }
    }

    /// Whether the next entry may have to wait for a pipe's writer.
    #[inline]
    pub fn may_wait(&mut self) -> bool {
        let has_more_in_hand =
            matches!(&self.state, State::Stream(stream) if stream.has_more_in_hand());
        !has_more_in_hand && self.input.queue.is_empty() && self.input.lines.may_wait()
    }

    /// The next entry as soon as it is whole, with no look at what may follow it.
    pub fn next_promptly(&mut self) -> Option<Entry> {
        self.input.is_prompt = true;
        while self.looks_ahead() && self.may_wait() && !self.input.lines.ends_at_pause {
            self.input.lines.ends_at_pause = true;
            if !self.has_whole_entry() {
                self.input.lines.ends_at_pause = false;
                self.input.lines.wait();
            }
        }
        let entry = self.next();
        self.input.lines.ends_at_pause = false;
        self.input.notes.name_unread_keys();
        entry
    }

    /// Whether reading an entry would look at the lines after it.
    fn looks_ahead(&self) -> bool {
        match self.state {
            State::Start => self.way_by_options().is_none(),
            State::Matrix(_) | State::Sized | State::Numbers(_) | State::Grid(_) => true,
            _ => false,
        }
    }

    fn has_whole_entry(&mut self) -> bool {
        let found = match self.state {
            State::Matrix(_) => Some((Form::Matrix, 0)),
            State::Sized => Some((Form::Sized, 0)),
            State::Numbers(_) => Some((Form::Numbers, 0)),
            State::Grid(_) => Some((Form::Grid, 0)),
            _ => detect::find(&mut self.input).ok().flatten(),
        };
        let Some((form, titles)) = found else { return false };
        let count = self.input.lines.preview(titles + 64).len();
        let next = self.input.lines.next_number();
        let lines = &self.input.lines.preview(count)[titles..];
        match form {
            Form::Matrix => matrix::is_whole(lines),
            Form::Sized => sized::is_whole(lines),
            Form::Numbers => numbers::is_whole(lines, next),
            Form::Grid => grid::is_whole(lines, next),
            Form::Line | Form::Json | Form::Verdicts | Form::Levels => true,
        }
    }

    /// Where the next entry starts and the form's fast path, if that could read on from here alone.
    pub fn clean_start(&mut self) -> Option<(Mark, CleanReader)> {
        let read = match self.state {
            State::Matrix(_) => CleanReader::Matrix,
            State::Sized => CleanReader::Sized(self.input.context.verbatim_rules()?),
            _ => return None,
        };
        let (offset, line) = self.input.lines.position()?;
        self.input.queue.is_empty().then_some((Mark { offset, line, boards: 0 }, read))
    }

    /// Goes on from `mark`, up to which others have read. `text` starts there.
    pub fn jump(&mut self, mark: Mark, text: Box<dyn Read + Send>) {
        self.input.lines.jump(mark.offset, mark.line, text);
        self.input.count += mark.boards;
        if let State::Matrix(count) = &mut self.state {
            count.found += mark.boards;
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
            State::Sized => sized::read(input),
            State::Numbers(spacing) => numbers::read(input, *spacing),
            State::Grid(spacing) => grid::read(input, *spacing),
            State::Stream(stream) => stream.read(input),
            State::BoardTable(table) => table.read(input),
            State::LevelTable(table) => level_table::read(input, table),
            State::Filtered(levels) => {
                let entry =
                    |found| level::entry(found, input.count + 1, &input.context, &mut input.notes);
                Ok(levels.next().map(entry))
            }
            State::Ended => Ok(None),
            State::Start => {
                self.state = self.start()?;
                self.input.lines.ends_at_pause &= self.looks_ahead();
                self.read()
            }
        }
    }

    /// How the file is to be read, if the options or its extension say so.
    fn way_by_options(&self) -> Option<KnownForm> {
        let Reading { format, map, raw, .. } = &self.input.context.reading;
        let syntax = match (format, self.syntax) {
            (_, Syntax::Workbook) => return Some(KnownForm::Refuse),
            _ if *raw => Syntax::Text,
            (Some(Form::Json), syntax) if syntax != Syntax::JsonLines => Syntax::Json,
            (Some(Form::Levels), _) => Syntax::Table,
            (_, syntax) if map.is_some() => syntax,
            (None | Some(Form::Json), syntax)
                if !matches!(syntax, Syntax::Table | Syntax::Text) =>
            {
                syntax
            }
            _ => return None,
        };
        Some(match syntax {
            _ if map.is_some() => KnownForm::Filter(syntax),
            Syntax::Json | Syntax::JsonLines => {
                KnownForm::Json { is_by_line: syntax == Syntax::JsonLines }
            }
            Syntax::Table => KnownForm::LevelTable,
            _ => KnownForm::Filter(syntax),
        })
    }

    #[cold]
    fn start(&mut self) -> Result<State, Fault> {
        let (way, input) = (self.way_by_options(), &mut self.input);
        input.notes.keys_not_found.clone_from(&input.context.keep);
        let form = match way {
            None => detect::form(input)?,
            Some(KnownForm::Refuse) => {
                let message = "found a spreadsheet's own file, which is not read; save it as CSV";
                return Err(Fault { line: 0, message: message.to_owned() });
            }
            Some(KnownForm::Filter(syntax)) => return start_filter(input, syntax),
            Some(KnownForm::Json { is_by_line }) => {
                input.lines.drop_tab_rows();
                return Ok(State::Stream(Box::new(Stream::new(is_by_line))));
            }
            Some(KnownForm::LevelTable) => {
                return Ok(State::LevelTable(Box::new(CsvTable::under_any_header(
                    &mut input.lines,
                    &mut input.notes,
                )?)));
            }
        };
        if form != Some(Form::Numbers) {
            input.lines.drop_tab_rows();
        }
        // A contest file may end before its first board.
        self.is_empty &= form != Some(Form::Sized) || input.lines.peek(0)?.is_none();
        Ok(match form {
            Some(Form::Json | Form::Line) => State::Stream(Box::default()),
            Some(Form::Levels) => State::LevelTable(Box::new(table_at(input)?.0)),
            Some(Form::Verdicts) => {
                let (table, line) = table_at(input)?;
                State::BoardTable(Box::new(BoardTable::new(table, line, input)?))
            }
            Some(Form::Matrix) => State::Matrix(matrix::Count::default()),
            Some(Form::Sized) => State::Sized,
            Some(Form::Numbers) => State::Numbers(numbers::spacing(input)),
            Some(Form::Grid) => State::Grid(grid::spacing(input)),
            None => State::Ended,
        })
    }

    #[cold]
    fn end(&mut self) {
        self.state = State::Ended;
        self.input.notes.sum_up();
    }

    #[cold]
    fn without_boards(&self) -> Entry {
        let message = match self.input.context.reading.map {
            Some(_) => "the file holds no boards: the filter yields nothing".to_owned(),
            None => format!(
                "the file holds no boards, or none in its first {} lines; if it holds levels in a form of its own, read them with a `map`",
                detect::TITLE_LINES
            ),
        };
        Entry::invalid(None, 0, message)
    }
}

/// The ways to read a file whose form need not be told from its text.
enum KnownForm {
    Json { is_by_line: bool },
    LevelTable,
    Filter(Syntax),
    Refuse,
}

/// The table whose header is the next line, and the number of that line.
fn table_at(input: &mut Input) -> Result<(CsvTable, u64), Fault> {
    let header = input.lines.peek(0)?;
    let (line, separator) =
        header.map_or((1, b','), |line| (line.number, table::separator_of(line.with_tabs())));
    Ok((CsvTable::new(&mut input.lines, separator)?, line))
}

fn start_filter(input: &mut Input, syntax: Syntax) -> Result<State, Fault> {
    let filtered = filter::run(input.lines.rest(MOST_BYTES)?, syntax, &input.context);
    let (levels, notes) = filtered.map_err(|(line, message)| Fault { line, message })?;
    input.notes = notes;
    input.notes.keys_not_found.clone_from(&input.context.keep);
    Ok(State::Filtered(levels.into_iter()))
}

impl Iterator for Reader {
    type Item = Entry;

    #[inline]
    fn next(&mut self) -> Option<Entry> {
        let read = self.read();
        let was_empty = std::mem::take(&mut self.is_empty);
        self.input.count += 1;
        match read {
            Ok(Some(entry)) => Some(entry),
            Ok(None) => {
                self.end();
                was_empty.then(|| self.without_boards())
            }
            Err(Fault { line, message }) => {
                self.end();
                Some(Entry::invalid(None, line, message))
            }
        }
    }
}
