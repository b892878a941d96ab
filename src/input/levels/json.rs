//! JSON with comments and trailing commas, cut into its levels so that each has its own line and
//! a fault costs only that level.

use super::DOCUMENT_BYTES;
use super::parsed::{DEEPEST, Parsed};
use crate::input::lines::is_fence;
use jaq_json::{Num, Val};
use serde_json::Value;
use std::ops::Range;

/// The line that some text starts on, and where it lies.
pub type Span = (u64, Range<usize>);

/// Brackets, commas and the starts of other values, with their lines; not what is in strings or comments.
fn marks(text: &str) -> impl Iterator<Item = Span> {
    let (bytes, mut at, mut line) = (text.as_bytes(), 0, 1);
    std::iter::from_fn(move || {
        loop {
            let (start, first_line, rest) =
                (at, line, bytes.get(at..).filter(|rest| !rest.is_empty())?);
            let past = |end: &[u8]| {
                memchr::memmem::find(&rest[2..], end)
                    .map_or(rest.len(), |found| found + 2 + end.len())
            };
            let (length, is_mark) = match *rest {
                [b'/', b'/', ..] => {
                    (2 + rest[2..].iter().take_while(|byte| !b"\r\n".contains(byte)).count(), false)
                }
                [b'/', b'*', ..] => (past(b"*/"), false),
                [quote @ (b'"' | b'\''), ..] => {
                    let mut length = 1;
                    while rest.get(length).is_some_and(|&byte| byte != quote && byte != b'\n') {
                        length += 1 + usize::from(rest[length] == b'\\');
                    }
                    (rest.len().min(length + 1), true)
                }
                _ => text[at..]
                    .chars()
                    .next()
                    .map(|c| (c.len_utf8(), !c.is_whitespace() && !"\u{feff}\u{1a}".contains(c)))?,
            };
            at += length;
            let ends_line = |&at: &usize| {
                matches!(bytes[at..], [b'\n' | b'\r', ..]) && !bytes[at..].starts_with(b"\r\n")
            };
            line += (start..at).filter(ends_line).count() as u64;
            if is_mark {
                return Some((first_line, start..at));
            }
        }
    })
}

/// The brackets that the text opens, less those that it closes.
pub fn open_brackets(text: &str) -> i64 {
    let change = |(_, mark): Span| match &text[mark] {
        "[" | "{" => 1,
        "]" | "}" => -1,
        _ => 0,
    };
    marks(text).map(change).sum()
}

/// Whether the text is an array of objects.
pub fn is_list(text: &str) -> bool {
    marks(text).take(2).map(|(_, mark)| &text[mark]).eq(["[", "{"])
}

/// Whether a first line is so plainly JSON that it can be no title.
pub fn starts(line: &str) -> bool {
    let start: String = line.chars().filter(|c| !c.is_whitespace()).take(3).collect();
    start == "[" || ["{", "[{", "[[", "[\"", "['"].iter().any(|mark| start.starts_with(mark))
}

/// Whether a line among positions begins a value or a comment.
pub fn opens(line: &str) -> bool {
    ["{", "[", "//", "/*"].iter().any(|mark| line.starts_with(mark))
}

/// Whether the text ends in a mark that something must follow.
pub fn promises_more(text: &str) -> bool {
    marks(text).last().is_some_and(|(_, mark)| ["{", "[", ",", ":"].contains(&&text[mark]))
}

/// A comment may run over several lines. One that is still open hides the bracket that is added here.
pub fn ends_in_comment(text: &str) -> bool {
    text.contains("/*") && open_brackets(&format!("{text}\n]")) == open_brackets(text)
}

/// The text with a blank line for each edge of a Markdown code block.
pub fn without_fences(text: String) -> String {
    if !text.contains("```") && !text.contains("~~~") {
        return text;
    }
    let is_edge = |line: &str| is_fence(&line.trim().replacen("~~~", "```", 1));
    text.split_inclusive('\n').map(|line| if is_edge(line) { "\n" } else { line }).collect()
}

/// Where each value lies. An array of objects counts as its items; `by_line` takes one value a line.
pub fn spans(text: &str, by_line: bool) -> Result<Vec<Span>, (u64, String)> {
    let top = usize::from(!by_line && is_list(text));
    let (mut spans, mut depth, mut is_open) = (Vec::<Span>::new(), 0, false);
    for (line, mark) in marks(text) {
        if by_line && spans.last().is_some_and(|(first, _)| *first != line) {
            (depth, is_open) = (0, false);
        }
        let (byte, before) = (text.as_bytes()[mark.start], depth);
        match byte {
            b'[' | b'{' if depth == DEEPEST => {
                return Err((line, format!("found JSON nested past the limit of {DEEPEST}")));
            }
            b'[' | b'{' => depth += 1,
            b']' | b'}' => depth = depth.saturating_sub(1),
            _ => {}
        }
        let is_frame = top == 1 && matches!((byte, before), (b'[', 0) | (b']', 1));
        match spans.last_mut() {
            _ if is_frame || byte == b',' && depth <= top => is_open = false,
            last => {
                match last.filter(|_| is_open) {
                    Some((_, span)) => span.end = mark.end,
                    None => spans.push((line, mark)),
                }
                is_open = depth > top || !b"]}".contains(&byte);
            }
        }
    }
    if top == 1 && depth == 1 {
        // The missing bracket may mean that the file was cut short.
        spans.extend(marks(text).last().map(|(line, _)| (line, text.len()..text.len())));
    }
    Ok(spans)
}

/// `line` is the one that the text starts on. The error has the line at fault.
pub fn read(line: u64, text: &str) -> Result<Parsed, (u64, String)> {
    if text.len() > DOCUMENT_BYTES {
        let limit = DOCUMENT_BYTES >> 20;
        return Err((line, format!("found more JSON in one value than the limit of {limit} MiB")));
    }
    json5::from_str(text).map_err(|error| {
        let (below, cause) = (error.position().map_or(0, |at| at.line as u64), error.to_string());
        let cause = cause.split(" at line ").next().unwrap_or_default();
        (line + below, format!("found bad JSON: {cause}"))
    })
}

pub fn key_text(key: &Val) -> String {
    match key {
        Val::TStr(bytes) | Val::BStr(bytes) => String::from_utf8_lossy(bytes).into_owned(),
        other => other.to_string(),
    }
}

/// `NaN` and `Infinity` become text, since as `null` they would pass for absent keys. What is
/// nested past [`DEEPEST`], which no level reads, does become `null`.
pub fn to_json(value: &Val) -> Value {
    fn convert(value: &Val, depth: usize) -> Value {
        match value {
            _ if depth > DEEPEST => Value::Null,
            &Val::Num(Num::Int(number)) => number.into(),
            &Val::Num(Num::Float(number)) if number.is_finite() => number.into(),
            Val::TStr(_) | Val::BStr(_) => key_text(value).into(),
            Val::Arr(items) => items.iter().map(|item| convert(item, depth + 1)).collect(),
            Val::Obj(fields) => fields
                .iter()
                .map(|(key, field)| (key_text(key), convert(field, depth + 1)))
                .collect(),
            _ => serde_json::from_str(&key_text(value)).unwrap_or_else(|_| key_text(value).into()),
        }
    }
    convert(value, 0)
}
