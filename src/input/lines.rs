//! Text as numbered lines, with a look ahead and in bounded memory.

use crate::base::text::width;
use std::borrow::Cow;
use std::collections::VecDeque;
use std::io::{ErrorKind, Read};

/// The longest line.
pub const MAX_LINE: usize = 1 << 20;
/// The buffer starts small, for small files, and grows to this as reads fill it.
const USUAL_BUFFER: usize = 1 << 16;

/// More bytes than any board takes, with the lines that its reader looks ahead at.
const PLENTY: usize = 1 << 14;

/// Why the rest of a file cannot be read.
#[derive(Clone, Debug)]
pub struct Fault {
    pub line: u64,
    pub message: String,
}

pub const NOT_UTF8: &str = "found bytes that are not UTF-8; save it as UTF-8";

/// Many lines of a file as one text.
#[derive(Default)]
pub struct Rest {
    /// Bytes that are not UTF-8 have been replaced.
    pub text: String,
    /// The first line that had such bytes.
    pub bad_line: Option<u64>,
}

impl Rest {
    /// Whether some bytes of this piece of the text had to be replaced.
    pub fn is_damaged(&self, piece: &str) -> bool {
        self.bad_line.is_some() && piece.contains(char::REPLACEMENT_CHARACTER)
    }
}

/// A place in a text, between two boards.
#[derive(Clone, Copy, Debug)]
pub struct Mark {
    pub offset: u64,
    pub line: u64,
    /// The boards before it that others have read.
    pub boards: u64,
}

/// A line that is not blank.
#[derive(Clone, Debug)]
pub struct Line {
    /// From 1, blank lines included.
    pub number: u64,
    /// Without its line end.
    raw: String,
    /// Where it starts in the input.
    offset: u64,
    /// False if some of its bytes had to be replaced.
    is_utf8: bool,
}

impl Line {
    pub fn text(&self) -> &str {
        self.raw.trim_matches(is_padding)
    }

    pub fn is_utf8(&self) -> bool {
        self.is_utf8
    }

    /// Without the spaces around it. Tabs stay, since they may enclose empty cells.
    pub fn with_tabs(&self) -> &str {
        self.raw.trim_matches(|c| c != '\t' && is_padding(c))
    }

    pub fn as_written(&self) -> &str {
        &self.raw
    }
}

impl AsRef<str> for Line {
    fn as_ref(&self) -> &str {
        self.text()
    }
}

/// Spaces of any sort, the zero-width one, the byte order mark of a joined file, and DOS's end mark.
fn is_padding(c: char) -> bool {
    c.is_whitespace() || matches!(c, '\u{200b}' | '\u{feff}' | '\u{1a}')
}

/// The edge of a Markdown code block, which is copied along with a board and counts as blank.
pub fn is_fence(text: &str) -> bool {
    let is_language = |name: &str| name.bytes().all(|byte| byte.is_ascii_alphanumeric());
    text.strip_prefix("```").is_some_and(|rest| is_language(rest.trim_start_matches('`').trim()))
}

/// Lines end at LF, CRLF or CR.
pub struct Lines {
    input: Box<dyn Read + Send>,
    buffer: Vec<u8>,
    /// The bytes of `buffer` that have been read but not yet made into lines.
    start: usize,
    end: usize,
    /// Where `buffer` starts in the input.
    base: u64,
    /// The number of the line at `start`.
    number: u64,
    ended: bool,
    fault: Option<Fault>,
    ahead: VecDeque<Line>,
    /// Whether a line of tabs alone is a row of empty cells, and not blank.
    keeps_tab_rows: bool,
    /// The number and the length of the last line that was not blank.
    last_row: Option<(u64, usize)>,
    /// Whether a `~~~` fence is open.
    is_fenced: bool,
    /// Whether the input is a pipe whose writer has paused.
    has_paused: bool,
    /// Take a pause for the end of the input, and do not wait.
    pub ends_at_pause: bool,
}

impl Lines {
    pub fn new(input: Box<dyn Read + Send>) -> Self {
        let (buffer, ahead) = (vec![0; 1 << 12], VecDeque::new());
        Self {
            input,
            buffer,
            start: 0,
            end: 0,
            base: 0,
            number: 1,
            ended: false,
            fault: None,
            ahead,
            keeps_tab_rows: true,
            last_row: None,
            is_fenced: false,
            has_paused: false,
            ends_at_pause: false,
        }
    }

    /// From now on, a line of nothing but tabs is blank.
    pub fn drop_tab_rows(&mut self) {
        self.keeps_tab_rows = false;
        self.ahead.retain(|line| !line.text().is_empty());
    }

    /// The line `skip` lines after the next, without using any up.
    pub fn peek(&mut self, skip: usize) -> Result<Option<&Line>, Fault> {
        while self.ahead.len() <= skip {
            match self.read_line()? {
                Some(line) => self.ahead.push_back(line),
                None => break,
            }
        }
        Ok(self.ahead.get(skip))
    }

    /// The start of the next line, even of one that is too long to be read.
    pub fn start_of_next(&mut self) -> Result<String, Fault> {
        match self.peek(0).map(|line| line.map_or("", Line::text).to_owned()) {
            Err(_) if self.end - self.start > MAX_LINE => {
                Ok(String::from_utf8_lossy(&self.buffer[self.start..][..MAX_LINE]).into_owned())
            }
            start => start,
        }
    }

    /// As many of the next `count` lines as can be read. A fault shows when they have been used up.
    pub fn preview(&mut self, count: usize) -> &[Line] {
        let _ = self.peek(count.saturating_sub(1));
        let count = count.min(self.ahead.len());
        &self.ahead.make_contiguous()[..count]
    }

    pub fn next(&mut self) -> Result<Option<Line>, Fault> {
        self.peek(0)?;
        Ok(self.ahead.pop_front())
    }

    /// Uses up lines that have been peeked at.
    pub fn take(&mut self, count: usize) -> Vec<Line> {
        self.ahead.drain(..count.min(self.ahead.len())).collect()
    }

    /// For fast paths: the number of the next line, blank or not, and the bytes at hand from its
    /// start on. There may be few or none, and the caller then goes line by line.
    #[inline]
    pub fn raw(&mut self) -> (u64, &[u8]) {
        if let Some(first) = self.ahead.front() {
            if first.offset < self.base {
                return (first.number, &[]);
            }
            (self.start, self.number) = ((first.offset - self.base) as usize, first.number);
            self.ahead.clear();
        }
        (self.number, &self.buffer[self.start..self.end])
    }

    /// The offset and the number of the next line, unless some lines have been peeked at.
    pub fn position(&self) -> Option<(u64, u64)> {
        self.ahead.is_empty().then_some((self.base + self.start as u64, self.number))
    }

    /// Goes on with `input`, which starts at this offset and line.
    pub fn jump(&mut self, offset: u64, number: u64, input: Box<dyn Read + Send>) {
        (self.base, self.number, self.input) = (offset, number, input);
        (self.start, self.end, self.ended) = (0, 0, false);
    }

    /// Uses up whole lines of what [`Self::raw`] gave.
    #[inline]
    pub fn skip_raw(&mut self, bytes: usize, lines: usize) {
        self.start += bytes;
        self.number += lines as u64;
    }

    /// All the text that is left, after a blank line for each line that has been used up.
    pub fn rest(&mut self, most_bytes: usize) -> Result<Rest, Fault> {
        let (mut bytes, mut number) = (Vec::new(), 1);
        let bad_line = self.ahead.iter().find(|line| !line.is_utf8).map(|line| line.number);
        let peeked = self.ahead.drain(..).map(|line| (line.number, line.raw));
        for (next, text) in peeked.chain([(self.number, String::new())]) {
            bytes.extend(std::iter::repeat_n(b'\n', (next - number) as usize).chain(text.bytes()));
            number = next;
        }
        loop {
            bytes.extend_from_slice(&self.buffer[self.start..self.end]);
            self.start = self.end;
            if bytes.len() > most_bytes {
                let limit = most_bytes >> 20;
                let message = format!("found more text of levels than the limit of {limit} MiB");
                return Err(self.fault(message));
            } else if self.ended {
                break;
            }
            self.fill()?;
        }
        Ok(match String::from_utf8(bytes) {
            Ok(text) => Rest { text, bad_line },
            Err(error) => {
                let good = &error.as_bytes()[..error.utf8_error().valid_up_to()];
                let line = 1 + memchr::memchr_iter(b'\n', good).count() as u64;
                let text = String::from_utf8_lossy(error.as_bytes()).into_owned();
                Rest { text, bad_line: bad_line.or(Some(line)) }
            }
        })
    }

    /// Drops the lines that have been peeked at and that `is_blank` picks. Returns whether there were any.
    pub fn drop_peeked(&mut self, is_blank: impl Fn(&Line) -> bool) -> bool {
        let before = self.ahead.len();
        self.ahead.retain(|line| !is_blank(line));
        self.ahead.len() < before
    }

    /// Whether reading a board may have to wait for a pipe's writer.
    #[inline]
    pub fn may_wait(&mut self) -> bool {
        while self.end - self.start < PLENTY && !self.ended && self.fault.is_none() {
            if self.has_paused {
                return true;
            }
            let _ = self.fill();
        }
        false
    }

    /// Waits until the writer goes on. A fault shows when the lines before it have been used up.
    pub fn wait(&mut self) {
        let _ = self.fill();
    }

    /// The number of the first line that has not arrived whole, once all before it have been peeked at.
    pub fn next_number(&self) -> u64 {
        self.number
    }

    fn read_line(&mut self) -> Result<Option<Line>, Fault> {
        let mut searched = 0;
        loop {
            let rest = &self.buffer[self.start..self.end];
            let found = memchr::memchr3(b'\n', b'\r', 0, &rest[searched..]).map(|at| searched + at);
            let length = found.unwrap_or(rest.len());
            let ending = match rest[length..] {
                [0, ..] => return Err(self.fault("found binary data, expected text".into())),
                _ if length > MAX_LINE => {
                    return Err(self.fault("found a line longer than the limit of 1 MiB".into()));
                }
                [b'\r', b'\n', ..] => 2,
                // An LF may follow the CR in the next read.
                [] | [b'\r'] if self.has_paused && self.ends_at_pause => return Ok(None),
                [] | [b'\r'] if !self.ended => {
                    searched = length;
                    self.fill()?;
                    continue;
                }
                [] if length == 0 => return Ok(None),
                [] => 0,
                _ => 1,
            };
            let text = String::from_utf8_lossy(&rest[..length]);
            let (offset, is_utf8) =
                (self.base + self.start as u64, matches!(text, Cow::Borrowed(_)));
            let line = Line { number: self.number, raw: text.into_owned(), offset, is_utf8 };
            let Some(is_tilde_fence) = self.is_tilde_fence(&line, length + ending)? else {
                return Ok(None);
            };
            self.skip_raw(length + ending, 1);
            (searched, self.is_fenced) = (0, self.is_fenced ^ is_tilde_fence);
            let is_blank =
                if self.keeps_tab_rows { line.with_tabs() } else { line.text() }.is_empty();
            if !is_blank && !is_fence(line.text()) && !is_tilde_fence {
                self.last_row = Some((line.number, line.text().len()));
                return Ok(Some(line));
            }
        }
    }

    /// `~~~` is a fence too, but `~` is also a kind. Among rows of its own width it is a row, unless
    /// it is on top and another closes it. `line` is the next one, and takes `length` bytes.
    ///
    /// `None` means that the lines which would tell have not come through the pipe yet.
    fn is_tilde_fence(&mut self, line: &Line, length: usize) -> Result<Option<bool>, Fault> {
        let Some(language) = line.text().strip_prefix("~~~") else { return Ok(Some(false)) };
        let is_word = language.trim().bytes().all(|byte| byte.is_ascii_lowercase());
        let is_on_top = self
            .last_row
            .is_none_or(|(number, above)| number + 1 < line.number || above != line.text().len());
        if self.is_fenced || !is_word || !is_on_top {
            return Ok(Some(self.is_fenced && language.is_empty()));
        }
        let mut at = length;
        while at < MAX_LINE {
            let rest = &self.buffer[self.start + at..self.end];
            let end = memchr::memchr2(b'\n', b'\r', rest);
            let Some(end) = end.or((self.ended || rest.len() > MAX_LINE).then_some(rest.len()))
            else {
                if self.has_paused && self.ends_at_pause {
                    return Ok(None);
                }
                self.fill()?;
                continue;
            };
            let below = String::from_utf8_lossy(&rest[..end]);
            let below = below.trim_matches(is_padding);
            if at == length && !rest.is_empty() && width(below) != width(line.text()) {
                return Ok(Some(true));
            } else if below.starts_with("~~~") || end == rest.len() {
                return Ok(Some(below == "~~~"));
            }
            at += end + 1;
        }
        Ok(Some(false))
    }

    fn fill(&mut self) -> Result<(), Fault> {
        if let Some(fault) = &self.fault {
            return Err(fault.clone());
        }
        if self.end == self.buffer.len() {
            self.buffer.copy_within(self.start..self.end, 0);
            self.base += self.start as u64;
            (self.start, self.end) = (0, self.end - self.start);
            if self.buffer.len() < USUAL_BUFFER || self.end > self.buffer.len() / 2 {
                self.buffer.resize(4 * self.buffer.len(), 0);
            }
        }
        self.has_paused = false;
        match self.input.read(&mut self.buffer[self.end..]) {
            Ok(0) => self.ended = true,
            Ok(count) => self.end += count,
            Err(error) if error.kind() == ErrorKind::Interrupted => {}
            Err(error) if error.kind() == ErrorKind::WouldBlock => self.has_paused = true,
            Err(error) => {
                let fault = self.fault(format!("cannot read on: {error}"));
                return Err(self.fault.insert(fault).clone());
            }
        }
        Ok(())
    }

    fn fault(&self, message: String) -> Fault {
        Fault { line: self.number, message }
    }
}
