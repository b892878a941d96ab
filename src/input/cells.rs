//! The one splitter of cells: what parts a row, and what each part says.

use crate::base::text::{characters, quoted, width};
use crate::lianliankan::board::is_punctuation;
use serde_json::Value;

/// A cell as it was written. A level's own keys match any sort by its text.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Written {
    Number(i64),
    /// A word, or one character of a row that has no separators.
    Text(String),
    Blank,
}

impl Written {
    /// An item of an array. `None` for a list, an object or a fraction.
    pub fn of(value: &Value) -> Option<Self> {
        match value {
            Value::Null => Some(Self::Blank),
            Value::Bool(truth) => Some(Self::Number((*truth).into())),
            Value::String(text) => Some(Self::of_text(text)),
            _ => whole_number(value).map(Self::Number),
        }
    }

    /// What stands between two separators.
    pub fn of_text(text: &str) -> Self {
        match integer(text.trim()) {
            Some(number) => Self::Number(number),
            None if text.is_empty() => Self::Blank,
            None => Self::Text(text.to_owned()),
        }
    }

    pub fn text(&self) -> String {
        match self {
            Self::Number(number) => number.to_string(),
            Self::Text(text) => text.replace(['\u{fe0e}', '\u{fe0f}'], ""),
            Self::Blank => String::new(),
        }
    }

    /// Whether it is text of more than one character.
    pub fn is_word(&self) -> bool {
        matches!(self, Self::Text(text) if width(text) > 1)
    }
}

/// A cell for each character.
pub fn by_character(row: &str) -> Vec<Written> {
    characters(row).map(|character| Written::Text(character.to_owned())).collect()
}

/// The cells of a row that is one string: one for each character, unless it has separators.
/// A character that `is_named`, as a level's `empty` can name a space, is a cell and no separator.
pub fn of_row(row: &str, is_named: impl Fn(char) -> bool) -> Result<Vec<Written>, String> {
    let row = row.trim_matches(|character: char| character.is_whitespace() && !is_named(character));
    let is_number = |field: &&str| integer(field).is_some();
    let mut fields = match split(row, |mark| !is_named(mark)) {
        // Among letters, a space or a bar may well be meant as a cell.
        Some((' ' | '\t', fields)) if !fields.iter().all(is_number) => {
            return Ok(by_character(row));
        }
        Some(('|', fields))
            if !fields.iter().all(|field| is_number(field) || width(field) == 1) =>
        {
            return Ok(by_character(row));
        }
        Some((_, fields)) => fields,
        None => return Ok(by_character(row)),
    };
    fields.pop_if(|last| last.is_empty());
    let cell = |field: &str| match Written::of_text(field) {
        Written::Text(word) if word.contains(is_punctuation) => {
            Err(format!("found {}, expected a cell; write a list as JSON does", quoted(&word)))
        }
        cell => Ok(cell),
    };
    fields.into_iter().map(cell).collect()
}

/// The separator of a row and the fields that it parts, or `None` if the row has no separator that
/// is `allowed`. Spaces part a row only if nothing else does.
pub fn split(row: &str, allowed: impl Fn(char) -> bool) -> Option<(char, Vec<&str>)> {
    // Tabs around a row of spaced numbers only indent it.
    let has_tabs = row.trim().contains('\t') || !row.trim().contains(' ');
    let marks = [';', ',', '|'].into_iter().chain(has_tabs.then_some('\t'));
    let is_expected = |field: &str| field.is_empty() || integer(field).is_some();
    match separator(row, marks.filter(|&mark| allowed(mark)), is_expected) {
        // Markdown draws a bar on each side of a table's row.
        Some('|') => {
            let inner = row.trim().strip_prefix('|').and_then(|rest| rest.strip_suffix('|'));
            Some(('|', fields(inner.unwrap_or(row), '|').collect()))
        }
        Some(mark) => Some((mark, fields(row, mark).collect())),
        None => (allowed(' ') && row.trim().contains(char::is_whitespace))
            .then(|| (' ', row.split_whitespace().collect())),
    }
}

/// The one of `marks` that parts the fields of `line`, if it has any of them.
///
/// That is the mark by which the largest share of the fields `is_expected`, and the first of equals.
/// Where no field is expected under any mark, it is the one that gives the most fields.
pub fn separator(
    line: &str,
    marks: impl IntoIterator<Item = char>,
    is_expected: impl Fn(&str) -> bool,
) -> Option<char> {
    let score = |mark: char| {
        let (all, expected) = fields(line, mark).fold((0, 0), |(all, expected), field| {
            (all + 1, expected + u64::from(is_expected(field)))
        });
        ((expected << 32) / all, if expected == 0 { all } else { 0 })
    };
    let present = marks.into_iter().filter(|&mark| line.contains(mark));
    present.reduce(|best, mark| if score(mark) > score(best) { mark } else { best })
}

/// What stands between the marks, without the spaces and the quotes around it.
pub fn fields(line: &str, mark: char) -> impl Iterator<Item = &str> {
    line.split(mark).map(|field| field.trim().trim_matches('"').trim())
}

/// An integer, also as spreadsheets write it: `3.0`, `3,00`, `3E+00`, or with a typeset minus.
pub fn integer(text: &str) -> Option<i64> {
    text.parse().ok().or_else(|| {
        let plain = text.replace('\u{2212}', "-").replace(',', ".");
        // Three digits after the mark may be thousands.
        let is_clear = plain.split_once('.').is_none_or(|(_, fraction)| fraction.len() != 3);
        let number: f64 = plain.parse().ok().filter(|_| is_clear)?;
        (number.fract() == 0.0 && number.abs() < 1e15).then_some(number as i64)
    })
}

/// A value that is an integer, or text that spells one, as XML and some exporters write it.
pub fn whole_number(value: &Value) -> Option<i64> {
    match value {
        Value::String(text) => integer(text.trim()),
        _ => value.as_i64().or_else(|| integer(&value.as_f64()?.to_string())),
    }
}

#[test]
fn the_separator_is_the_mark_that_makes_sense_of_the_line() {
    let mark = |line| split(line, |_| true).map(|(mark, _)| mark);
    let lines = ["1,0;2,0", "1,0\t2,0", "1,\t2,\t3", "\t1 2", "12"];
    assert_eq!(lines.map(mark), [Some(';'), Some('\t'), Some(','), Some(' '), None]);
}
