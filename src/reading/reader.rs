//! The entries of one file, whatever its form.

use super::forms::input::Input;
use super::forms::{detect, grid, line, matrix, numbers, sized, verdicts};
use super::levels::{Levels, MOST_BYTES, Syntax, json, piped};
use super::lines::{Fault, Lines, Mark};
use super::{Context, Entry, Form, Note, Reading};
use crate::Puzzle;
use crate::lianliankan::Rules;
use encoding_rs_io::DecodeReaderBytesBuilder;
use std::collections::VecDeque;
use std::io::{Cursor, Read};

/// The bytes as UTF-8, by their byte order mark.
pub fn decoded(bytes: impl Read + Send + 'static) -> Box<dyn Read + Send> {
    Box::new(DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(bytes))
}

/// The forms that have a fast path for cleanly written boards.
#[derive(Clone, Copy)]
pub enum CleanReader {
    Matrix,
    Sized,
}

impl CleanReader {
    /// The clean board at the start of some bytes, with the bytes and the lines that it takes.
    #[inline(always)]
    pub fn read(self, bytes: &[u8], rules: Rules) -> Option<(Puzzle, usize, usize)> {
        match self {
            Self::Matrix => matrix::read_clean(bytes),
            Self::Sized => sized::read_clean(bytes, rules),
        }
    }
}

enum State {
    Start,
    Levels(Box<Levels>),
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
    syntax: Syntax,
    /// Present if it reads JSON a value at a time, and not to its end.
    pieces: Option<piped::Pieces>,
}

impl Reader {
    pub fn new(text: Box<dyn Read + Send>, syntax: Syntax, context: &Context) -> Self {
        let (reading, rules, context) = (context.reading.clone(), context.rules, context.clone());
        let (lines, notes, queue) = (Lines::new(text), Vec::new(), VecDeque::new());
        let input = Input { lines, reading, rules, context, notes, queue, has_read_a_level: false };
        Self { input, state: State::Start, form: None, is_empty: true, syntax, pieces: None }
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

    /// The remarks made since the last call.
    pub fn take_notes(&mut self) -> Vec<Note> {
        std::mem::take(&mut self.input.notes)
    }

    /// The same, with those that would otherwise wait for the end of the file.
    pub fn take_all_notes(&mut self) -> Vec<Note> {
        if let State::Levels(levels) = &mut self.state {
            levels.sum_up(&mut self.input.notes);
        }
        self.take_notes()
    }

    /// Whether the next entry may have to wait for a pipe's writer.
    #[inline]
    pub fn may_wait(&mut self) -> bool {
        self.input.queue.is_empty() && self.input.lines.may_wait()
    }

    /// The next entry as soon as it is whole, with no look at what may follow it.
    pub fn next_promptly(&mut self) -> Option<Entry> {
        if matches!(self.state, State::Start) {
            self.pieces = self.starts_with_json().then(Default::default);
        }
        while self.pieces.is_none() && self.may_wait() && !self.input.lines.ends_at_pause {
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

    /// Where the next entry starts and the form's fast path, if that could read on from here alone.
    pub fn clean_start(&mut self) -> Option<(Mark, CleanReader)> {
        let read = match (&self.state, self.form?) {
            (State::Matrix(_), _) => CleanReader::Matrix,
            (State::Simple(_), Form::Sized) => CleanReader::Sized,
            _ => return None,
        };
        let (offset, line) = self.input.lines.position()?;
        (self.input.queue.is_empty() && self.input.reading.padding == 0)
            .then_some((Mark { offset, line, boards: 0 }, read))
    }

    /// Goes on from `mark`, up to which others have read. `text` starts there.
    pub fn jump(&mut self, mark: Mark, text: Box<dyn Read + Send>) {
        self.input.lines.jump(mark.offset, mark.line, text);
        if let State::Matrix(count) = &mut self.state {
            count.found += mark.boards;
        }
    }

    /// Whether it is JSON that no filter has to see whole.
    fn starts_with_json(&mut self) -> bool {
        match self.syntax_of_levels() {
            Some(syntax) => syntax == Syntax::Json && self.input.reading.map.is_none(),
            None => {
                self.input.reading.format.is_none()
                    && self.input.lines.start_of_next().is_ok_and(|line| json::starts(&line))
            }
        }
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
            Form::Json | Form::Levels => false,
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
            State::Levels(levels) => {
                while let Some(pieces) = &mut self.pieces
                    && levels.is_used_up()
                    && let Some(piece) = pieces.next(&mut input.lines)?
                {
                    levels.go_on(piece);
                }
                let entry = levels.next(&input.context, &mut input.notes);
                if self.pieces.is_some() && levels.is_used_up() {
                    levels.name_unread_keys(&mut input.notes);
                }
                Ok(entry)
            }
            State::Start => {
                self.state = self.start()?;
                self.read()
            }
        }
    }

    /// Without its padding, which a level has lost already, and under any rules that override its own.
    #[cold]
    fn adjusted(&self, entry: Entry) -> Entry {
        let padding = self.input.reading.padding;
        let is_padded = padding > 0 && !matches!(self.state, State::Levels(_));
        let entry = if is_padded { entry.without_padding(padding) } else { entry };
        entry.overridden(self.input.context.overrides)
    }

    /// How the file is written, if the options or its extension say that it holds levels.
    fn syntax_of_levels(&self) -> Option<Syntax> {
        let Reading { format, map, raw, .. } = &self.input.reading;
        match (format, self.syntax) {
            _ if *raw => Some(Syntax::Text),
            (Some(Form::Json), syntax) if syntax != Syntax::JsonLines => Some(Syntax::Json),
            (Some(Form::Levels), _) => Some(Syntax::Table),
            (_, syntax) if map.is_some() => Some(syntax),
            (None | Some(Form::Json), syntax)
                if !matches!(syntax, Syntax::Table | Syntax::Text) =>
            {
                Some(syntax)
            }
            _ => None,
        }
    }

    fn start_levels(&mut self, syntax: Syntax) -> Result<State, Fault> {
        let text = match &mut self.pieces {
            Some(pieces) => pieces
                .next(&mut self.input.lines)?
                .map(|piece| "\n".repeat(piece.lines_before as usize) + &piece.text)
                .unwrap_or_default(),
            None => self.input.lines.rest(MOST_BYTES)?,
        };
        let levels = Levels::new(text, syntax, &self.input.context);
        let levels = levels.map_err(|refusal| self.input.queue.push_back(refusal));
        Ok(State::Levels(Box::new(levels.unwrap_or_default())))
    }

    #[cold]
    fn start(&mut self) -> Result<State, Fault> {
        if let Some(syntax) = self.syntax_of_levels() {
            return self.start_levels(syntax);
        }
        let input = &mut self.input;
        let form = detect::form(input)?;
        self.form = form;
        let has_keys = matches!(form, None | Some(Form::Json | Form::Levels | Form::Verdicts));
        if !has_keys && !input.context.keep.is_empty() {
            input.remark(0, "it has no columns or keys to `keep`");
        }
        if form != Some(Form::Numbers) {
            input.lines.drop_tab_rows();
        }
        // A contest file may end before its first board.
        self.is_empty &= form != Some(Form::Sized) || input.lines.peek(0)?.is_none();
        Ok(match form {
            Some(Form::Json) => return self.start_levels(Syntax::Json),
            Some(Form::Levels) => return self.start_levels(Syntax::Table),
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
            Ok(Some(entry))
                if self.input.reading.padding == 0 && self.input.context.overrides.is_none() =>
            {
                Some(entry)
            }
            Ok(Some(entry)) => Some(self.adjusted(entry)),
            Ok(None) => {
                self.state = State::Ended;
                let lines = detect::TITLE_LINES;
                was_empty.then(|| Entry::invalid(None, 0, format!("the file holds no boards, or none in its first {lines} lines; if it holds levels in a form of its own, read them with a `map`")))
            }
            Err(Fault { line, message }) => {
                self.state = State::Ended;
                Some(Entry::invalid(None, line, message))
            }
        }
    }
}
