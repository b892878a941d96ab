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

/// The lines up to the first that closes all their brackets, or `None` at the end of the input.
pub fn next_piece(lines: &mut Lines) -> Result<Option<Piece>, Fault> {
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
        if depth <= 0 && is_whole(&piece.text) {
            lines.take(count + 1);
            return Ok(Some(piece));
        }
    }
    Ok(Some(Piece { lines_before: 0, text: lines.rest(MOST_BYTES)? }))
}

/// A comment may run over several lines. One that is still open hides the bracket that is added here.
fn is_whole(text: &str) -> bool {
    json::open_brackets(&format!("{text}\n]")) < 0
        && json::spans(text, false).map_or(true, |spans| !spans.is_empty() || text.ends_with(']'))
}
