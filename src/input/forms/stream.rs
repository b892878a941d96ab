//! Positions one after another: values of JSON, and lines of rows joined by `/`.
//!
//! Each is read as soon as it is whole, so a game on a pipe gets its answer at once. A line that is
//! neither costs only itself.

use super::input::Input;
use super::line;
use crate::base::text::quoted;
use crate::input::levels::{Found, MOST_BYTES, json, level};
use crate::input::lines::{Fault, Line, NOT_UTF8, Rest};
use crate::input::{Entry, Form};
use std::collections::VecDeque;

/// A value of more lines is no question from a running game, and is read with all that follows it.
const MOST_LINES: usize = 10_000;

#[derive(Default)]
pub struct Stream {
    /// Whether each value is known to take one line.
    is_by_line: bool,
    /// The lines of JSON in hand, and the number of those before them.
    piece: Rest,
    lines_before: u64,
    /// Where their values lie. Each is parsed when its turn comes.
    spans: std::vec::IntoIter<json::Span>,
    is_listed: bool,
    /// The rest of an array of levels.
    waiting: VecDeque<Found>,
}

impl Stream {
    pub fn new(is_by_line: bool) -> Self {
        Self { is_by_line, ..Self::default() }
    }

    /// Whether the next entry is in text that has been read already.
    pub fn has_more_in_hand(&self) -> bool {
        !self.waiting.is_empty() || self.spans.len() > 0
    }

    pub fn read(&mut self, input: &mut Input) -> Result<Option<Entry>, Fault> {
        loop {
            if let Some(found) = self.waiting.pop_front() {
                return Ok(Some(level::entry(
                    found,
                    input.count + 1,
                    &input.context,
                    &mut input.notes,
                )));
            } else if let Some(span) = self.spans.next() {
                self.parse(span);
                continue;
            }
            match input.lines.peek(0).map(|next| next.map(|line| json::opens(line.text()))) {
                Ok(None) => return Ok(None),
                Ok(Some(false)) => {
                    return Ok(input.lines.next()?.map(|line| entry_of_line(&line, input)));
                }
                // JSON may have longer lines than any other form.
                Err(fault) if !json::opens(&input.lines.start_of_next()?) => return Err(fault),
                _ => self.take_piece(input)?,
            }
        }
    }

    fn parse(&mut self, (line, span): json::Span) {
        let (line, text) = (self.lines_before + line, &self.piece.text[span]);
        let parsed = if self.piece.is_damaged(text) {
            Err((line, NOT_UTF8.to_owned()))
        } else {
            json::read(line, text)
        };
        match parsed {
            Ok(parsed) => {
                let repeated = parsed.repeated_top_keys();
                self.waiting.extend(Found::all_in(&parsed.value, line).into_iter().map(|found| {
                    Found { repeated: repeated.clone(), is_listed: self.is_listed, ..found }
                }));
            }
            Err((line, cause)) => self.waiting.push_back(Found::fault(line, cause)),
        }
    }

    fn take_piece(&mut self, input: &mut Input) -> Result<(), Fault> {
        (self.piece, self.lines_before) = match self.whole_value(input) {
            Some(piece) => piece,
            None => {
                let Rest { text, bad_line } = input.lines.rest(MOST_BYTES)?;
                (Rest { text: json::without_fences(text), bad_line }, 0)
            }
        };
        self.is_listed = json::is_list(&self.piece.text);
        match json::spans(&self.piece.text, self.is_by_line) {
            Ok(spans) => self.spans = spans.into_iter(),
            Err((line, cause)) => {
                self.waiting.push_back(Found::fault(self.lines_before + line, cause))
            }
        }
        Ok(())
    }

    /// Uses up the lines up to the first that closes all their brackets, unless there are too many.
    fn whole_value(&self, input: &mut Input) -> Option<(Rest, u64)> {
        let first = input.lines.peek(0).ok()??.number;
        let (mut piece, mut depth, mut last) = (Rest::default(), 0, first);
        for count in 0..MOST_LINES {
            let line = input.lines.peek(count).ok()??;
            piece.text.extend(std::iter::repeat_n('\n', (line.number - last) as usize));
            piece.text += line.text();
            piece.bad_line = piece.bad_line.or((!line.is_utf8()).then_some(line.number));
            (depth, last) = (depth + json::open_brackets(line.text()), line.number);
            let is_cut_short =
                count == 0 && depth > 0 && (self.is_by_line || breaks_off(&piece.text, input));
            if is_cut_short || depth <= 0 && !json::ends_in_comment(&piece.text) {
                input.lines.take(count + 1);
                return Some((piece, first - 1));
            }
        }
        None
    }
}

/// Whether a first line, whose brackets are open, is a value that was cut short.
///
/// A game on a pipe would wait for ever if such a line were taken to go on, so there the next line is
/// looked at only if this one promises it.
fn breaks_off(first: &str, input: &mut Input) -> bool {
    let promises_more = json::promises_more(first);
    if !promises_more && input.is_prompt {
        return true;
    }
    let Ok(Some(next)) = input.lines.peek(1) else { return false };
    let is_level = |text: &str| text.starts_with('{') && text.contains("grid");
    is_level(first) && is_level(next.text())
        || !promises_more && !next.text().starts_with([',', ':', ']', '}', '/'])
}

fn entry_of_line(line: &Line, input: &mut Input) -> Entry {
    let text = line.text();
    if !line.is_utf8() {
        Entry::invalid(None, line.number, NOT_UTF8)
    } else if line::fits(text) || input.context.reading.format == Some(Form::Line) {
        line::entry(text, line.number, &input.context, &mut input.notes)
    } else {
        let message =
            format!("found {}, expected rows joined by /, or a level in JSON", quoted(text));
        Entry::invalid(None, line.number, message)
    }
}

#[test]
fn a_pipe_gives_the_entries_that_a_file_does() {
    use crate::input::{Context, Reader, Syntax};
    const VALUES: [(&str, usize); 12] = [
        ("{\"grid\": [[1,1],[2,2]]}", 1),
        ("{\n\"name\": \"]}\", // }\n\"grid\": [\n\"AB\",\n\"BA\"]\n}", 1),
        ("/* {\n} } */ {\"grid\": \"AA/BB\"}", 1),
        ("{\"grid\": [[1],[2,2]]}", 1),
        ("{\"grid\": 1 2}", 1),
        ("{\"grid\": [\"AB\"\nAA/BB", 2),
        ("{\"grid\": [[1,1],\n{\"grid\": [\"AA\"]}", 2),
        ("[[3,3]] [[4,4]]", 2),
        ("A*/*A", 1),
        ("AB/B", 1),
        ("// nothing", 0),
        ("", 0),
    ];
    crate::base::testing::for_cases(1, 300, |rng| {
        let picked = Vec::from_iter((0..rng.below(6)).map(|_| rng.pick(&VALUES)));
        let (values, counts): (Vec<_>, Vec<_>) =
            [&VALUES[..1], &picked].concat().into_iter().unzip();
        let text = values.join(rng.pick(&["\n", "\r\n"]));
        let reader = || Reader::of_bytes(text.clone(), Syntax::Text, &Context::default());
        let mut piped = reader();
        let entries = Vec::from_iter(std::iter::from_fn(|| piped.next_promptly()));
        assert_eq!(entries.len(), counts.iter().sum::<usize>(), "{text}");
        assert_eq!(format!("{entries:?}"), format!("{:?}", Vec::from_iter(reader())), "{text}");
    });
}
