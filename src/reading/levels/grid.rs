//! A level's cells: its `grid`, read with its `empty`, `stone` and `fill`, or else its size.

use super::fields::{Fields, whole};
use crate::error::{Error, Result, bail, ensure};
use crate::lianliankan::Board;
use crate::lianliankan::board::{self, Token, check_size, inside_padding};
use crate::reading::cells::{integer, separator};
use crate::reading::{NoteKind, Reading};
use crate::text::{characters, quoted};
use serde_json::Value;

/// A cell as it was written. A level's own keys match either sort by its text.
#[derive(Clone)]
enum Written {
    Number(i64),
    Text(String),
    Blank,
}

impl Written {
    fn of(value: &Value) -> Option<Self> {
        Some(match value {
            Value::Null => Self::Blank,
            Value::Bool(truth) => Self::Number((*truth).into()),
            _ => whole(value)
                .map(Self::Number)
                .or_else(|| Some(Self::Text(value.as_str()?.to_owned())))?,
        })
    }

    fn text(&self) -> String {
        match self {
            Self::Number(number) => number.to_string(),
            Self::Text(text) => text.replace(['\u{fe0e}', '\u{fe0f}'], ""),
            Self::Blank => String::new(),
        }
    }
}

/// What each value of a grid stands for.
struct Legend<'a> {
    empty: Option<Vec<String>>,
    stone: Option<Vec<String>>,
    fill: Option<Vec<String>>,
    reading: &'a Reading,
    is_shape: bool,
}

impl Legend<'_> {
    fn is_named(&self, text: &str) -> [bool; 3] {
        [&self.empty, &self.stone, &self.fill]
            .map(|values| values.iter().flatten().any(|value| value == text))
    }

    fn token(&self, cell: &Written) -> Result<Token, String> {
        let text = cell.text();
        let usual = || match *cell {
            Written::Number(number) if number == self.reading.empty => Ok(Token::Empty),
            Written::Number(number) if number == self.reading.stone => Ok(Token::Stone),
            Written::Number(_) => Ok(Token::Kind(text.clone())),
            _ if text.is_empty() => Ok(Token::Empty),
            _ => board::token(&text),
        };
        let slot = Token::Kind("A".to_owned());
        match self.is_named(&text) {
            [true, false, false] => Ok(Token::Empty),
            [false, true, false] => Ok(Token::Stone),
            [false, false, true] => Ok(slot),
            [false, false, false] => match usual()? {
                Token::Empty if self.empty.is_none() || text.is_empty() => Ok(Token::Empty),
                Token::Stone if self.stone.is_none() => Ok(Token::Stone),
                _ if self.fill.is_some() => Err(format!(
                    "found {}, which is none of its empty, stone and fill",
                    quoted(&text)
                )),
                _ if self.is_shape => Ok(slot),
                _ => Ok(Token::Kind(text)),
            },
            _ => Err(format!("{} is more than one of its empty, stone and fill", quoted(&text))),
        }
    }

    /// A row that is one string has a cell for each character, unless it has separators.
    fn split(&self, row: &str) -> Vec<Written> {
        let is_unnamed = |c: char| self.is_named(&c.to_string()) == [false; 3];
        let row = row.trim_matches(|c: char| c.is_whitespace() && is_unnamed(c));
        let cell = |word: &str| {
            integer(word).map_or_else(|| Written::Text(word.to_owned()), Written::Number)
        };
        let has_spaced_numbers = row.contains(char::is_whitespace)
            && is_unnamed(' ')
            && row.split_whitespace().all(|word| integer(word).is_some());
        // These two may well be cards or empty cells, unless they stand between numbers.
        let parts_numbers = |mark: char| row.split(mark).all(|word| integer(word.trim()).is_some());
        let may_part =
            |&mark: &char| is_unnamed(mark) && (";,".contains(mark) || parts_numbers(mark));
        let marks =
            [';', ',', '|', '_'].into_iter().filter(|mark| row.contains(*mark) && may_part(mark));
        match separator(row, marks, |cell| integer(cell).is_some()) {
            Some(mark) => row.split_terminator(mark).map(|word| cell(word.trim())).collect(),
            None if has_spaced_numbers => row.split_whitespace().map(cell).collect(),
            None => characters(row).map(|text| Written::Text(text.to_owned())).collect(),
        }
    }

    fn row(&self, row: &Value) -> Result<Vec<Written>, String> {
        let unexpected = |value: &Value, what: &str| {
            format!("found {}, expected {what}", quoted(&value.to_string()))
        };
        match row {
            Value::String(text) => Ok(self.split(text)),
            Value::Array(cells) => cells
                .iter()
                .map(|cell| Written::of(cell).ok_or_else(|| unexpected(cell, "an integer")))
                .collect(),
            _ => Err(unexpected(row, "a row")),
        }
    }
}

/// The board without its padding. A shape's cards are all of one kind.
pub fn board(
    fields: &Fields,
    reading: &Reading,
    (is_shape, padding): (bool, usize),
    remarks: &mut Vec<(NoteKind, &str)>,
) -> Result<Board> {
    let size = [fields.count("rows")?, fields.count("cols")?];
    if fields.0["grid"].is_null() {
        let remark = (NoteKind::Remark, "its grid is null, so it is a full rectangle");
        remarks.extend(fields.0.get("grid").map(|_| remark));
        let [Some(rows), Some(cols)] = size else {
            bail!(Board, "without a grid it needs both rows and cols")
        };
        let [rows, cols] = [rows, cols].map(|side| side.saturating_sub(padding.saturating_mul(2)));
        return check_size(rows, cols).map(|()| Board::from_symbols(cols, vec![b'A'; rows * cols]));
    }
    let values = |value: &Value| {
        let values = value.as_array().map_or(std::slice::from_ref(value), Vec::as_slice);
        values.iter().map(|value| Some(Written::of(value)?.text())).collect()
    };
    let [empty, stone, fill] = ["empty", "stone", "fill"]
        .map(|key| fields.get(key, "a value or an array of them", values));
    let legend = Legend { empty: empty?, stone: stone?, fill: fill?, reading, is_shape };
    let in_row = |error: Error| match error.row() {
        Some(row) => Error::board(format!("in row {}, {error}", row + 1)),
        None => error,
    };
    let rows = rows(&fields.0["grid"], size, &legend).map_err(in_row)?;
    let is_zero = |cell: &Written| matches!(cell, Written::Text(text) if text == "0");
    if legend.is_named("0") == [false; 3]
        && legend.empty.is_none()
        && rows.iter().flatten().any(is_zero)
    {
        let text = "read 0 in a string as a card; if it is empty, give the key empty";
        remarks.push((NoteKind::Remark, text));
    }
    let tokens = |(index, row): (usize, &Vec<Written>)| {
        row.iter().map(|cell| legend.token(cell).map_err(|why| Error::in_row(index, why))).collect()
    };
    let outer = [rows.len(), rows.iter().map(Vec::len).max().unwrap_or(0)];
    let [height, width] =
        outer.map(|side| side.saturating_sub(padding.saturating_mul(2)).max(side.min(1)));
    check_size(height, width)?;
    let tokens = rows.iter().enumerate().map(tokens).collect::<Result<Vec<Vec<_>>>>();
    let inner = tokens
        .and_then(|tokens| inside_padding(&tokens, padding, &Token::Empty))
        .and_then(|inner| Board::from_tokens(&inner))
        .map_err(in_row)?;
    for (name, said, found) in
        [("rows", size[0], [outer[0], height]), ("cols", size[1], [outer[1], width])]
    {
        if let Some(said) = said.filter(|said| !found.contains(said)) {
            bail!(Board, "its {name} is {said}, but its grid has {}", found[0]);
        }
    }
    Ok(inner)
}

fn rows(grid: &Value, size: [Option<usize>; 2], legend: &Legend) -> Result<Vec<Vec<Written>>> {
    // Strings of one cell each are a flat array only where the size says so.
    let is_flat = |items: &[Value]| match &items[0] {
        Value::Array(_) => false,
        Value::String(_) => {
            size[1].is_some_and(|cols| cols > 1)
                && items.iter().all(|item| {
                    item.as_str().is_some_and(|text| {
                        crate::text::width(text) <= 1
                            || integer(text).is_some() && Some(text.len()) != size[1]
                    })
                })
        }
        _ => true,
    };
    let flat = match grid {
        Value::Array(items) if items.is_empty() || !is_flat(items) => {
            return items
                .iter()
                .enumerate()
                .map(|(index, row)| legend.row(row).map_err(|why| Error::in_row(index, why)))
                .collect();
        }
        Value::String(text) if text.trim().contains(is_row_end(text)) => {
            return Ok(text
                .split(is_row_end(text))
                .filter(|row| !row.trim().is_empty())
                .map(|row| legend.split(row))
                .collect());
        }
        _ => legend.row(grid).map_err(|why| Error::board(format!("in its grid, {why}")))?,
    };
    let cols = size[1].or(size[0].and_then(|rows| flat.len().checked_div(rows)));
    let Some(cols @ 1..) = cols else { bail!(Board, "its grid is flat, so it needs cols") };
    ensure!(
        flat.len() % cols == 0,
        Board,
        "its grid has {} cells, which make no whole rows of {cols}",
        flat.len()
    );
    Ok(flat.chunks(cols).map(<[Written]>::to_vec).collect())
}

/// In a grid that is one string, `|` and `;` end rows where commas part the cells.
fn is_row_end(text: &str) -> impl Fn(char) -> bool {
    let has_commas = text.contains(',');
    move |c| "\n/".contains(c) || has_commas && "|;".contains(c)
}
