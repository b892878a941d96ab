//! JSON from a pipe, a whole value at a time, so that each level can be answered as it comes.

use super::{MOST_BYTES, json};
use crate::reading::lines::{Fault, Lines};

/// A value of more lines is no question from a running game, and is read with all that follows it.
const MOST_LINES: usize = 10_000;

/// Some whole lines of a file.
pub struct Piece {
    pub lines_before: u64,
    pub text: String,
}

/// Cuts a pipe's JSON into pieces.
#[derive(Default)]
pub struct Pieces {
    /// Whether some value has come on one line, as each does from a game that asks questions.
    has_had_one_line: bool,
}

impl Pieces {
    /// The lines up to the first that closes all their brackets, or `None` at the end of the input.
    pub fn next(&mut self, lines: &mut Lines) -> Result<Option<Piece>, Fault> {
        let mut piece = Piece { lines_before: 0, text: String::new() };
        let (mut depth, mut last_line) = (0, None);
        for count in 0..MOST_LINES {
            let line = match lines.peek(count) {
                Ok(Some(line)) if line.is_utf8() => line,
                Ok(None) if count == 0 => return Ok(None),
                _ => break,
            };
            match last_line.replace(line.number) {
                None => piece.lines_before = line.number - 1,
                Some(last) => piece.text += &"\n".repeat((line.number - last) as usize),
            }
            piece.text += line.text();
            depth += json::open_brackets(line.text());
            // Such a game would wait for ever, if a line that it cut short were taken to go on.
            let is_cut_short = count == 0
                && self.has_had_one_line
                && depth > 0
                && !line.text().ends_with(['{', '[', ',', ':']);
            if is_cut_short || depth <= 0 && is_whole(&piece.text) {
                self.has_had_one_line |= count == 0;
                lines.take(count + 1);
                return Ok(Some(piece));
            }
        }
        Ok(Some(Piece { lines_before: 0, text: lines.rest(MOST_BYTES)? }))
    }
}

/// A comment may run over several lines. One that is still open hides the bracket that is added here.
fn is_whole(text: &str) -> bool {
    json::open_brackets(&format!("{text}\n]")) < 0
        && json::spans(text, false).map_or(true, |spans| !spans.is_empty() || text.ends_with(']'))
}

#[test]
fn pieces_give_the_entries_of_the_whole_text() {
    use crate::reading::{Context, Reader, Syntax};
    const VALUES: [&str; 8] = [
        "{\"grid\": [[1,1],[2,2]]}",
        "{\n\"name\": \"]}\", // }\n\"grid\": [\n\"AB\",\n\"BA\"]\n}",
        "/* {\n} } */ {\"grid\": \"AA/BB\"}",
        "{\"grid\": [[1],[2,2]]}",
        "{\"grid\": 1 2}",
        "[[3,3]] [[4,4]]",
        "// nothing",
        "",
    ];
    crate::testing::for_cases(1, 300, |dice| {
        let values = Vec::from_iter((0..dice.below(6)).map(|_| dice.pick(&VALUES)));
        let text = [&VALUES[..1], &values].concat().join(dice.pick(&["\n", "\r\n"]));
        let reader = || Reader::of_bytes(text.clone(), Syntax::Text, &Context::default());
        let mut piped = reader();
        let pieces = Vec::from_iter(std::iter::from_fn(|| piped.next_promptly()));
        assert_eq!(format!("{pieces:?}"), format!("{:?}", Vec::from_iter(reader())), "{text}");
    });
}
