//! Cuts a level's `grid` into rows of cells, however it is nested or joined.

use super::fields::spelt_out;
use super::legend::{Legend, Written};
use crate::error::{Error, Result, bail, ensure};
use crate::lianliankan::board::MAX_SIDE;
use crate::reading::cells::{integer, separator};
use crate::text::{characters, quoted, width};
use serde_json::Value;

/// The level's `rows` and `cols`, where it has them.
pub type Size = [Option<usize>; 2];

pub fn rows(
    grid: &Value,
    size: Size,
    legend: &Legend,
    remarks: &mut Vec<&str>,
) -> Result<Vec<Vec<Written>>> {
    let each = |rows: &[Value]| {
        let read = |(index, it)| row(it, legend).map_err(|why| Error::in_row(index, why));
        rows.iter().enumerate().map(read).collect()
    };
    let grid = &*spelt_out(grid);
    match grid {
        Value::Array(items) if items.is_empty() || !is_flat(items, size) => {
            let doubt = "read each string of its grid as a row; if each is one cell, write its rows as arrays";
            remarks.extend((!legend.is_shape && may_be_cells(items, size)).then_some(doubt));
            return each(items);
        }
        Value::String(text) if text.trim().contains(is_row_end(text)) => {
            let lines = text.split(is_row_end(text)).filter(|row| !row.trim().is_empty());
            return each(&Vec::from_iter(lines.map(Value::from)));
        }
        _ => {}
    }
    let words = long_words(grid, legend);
    if let Some(words) = &words
        && are_rows(words, size, remarks)?
    {
        return each(&Vec::from_iter(words.iter().map(|word| Value::from(word.as_str()))));
    }
    let flat = row(grid, legend).map_err(|why| Error::board(format!("in its grid, {why}")))?;
    let cols = size[1].or(size[0].and_then(|rows| flat.len().checked_div(rows)));
    let Some(cols @ 1..) = cols else {
        let or_rows =
            if words.is_some() { "; if each value is a whole row, give it rows" } else { "" };
        bail!(Board, "its grid is flat, so it needs cols{or_rows}")
    };
    ensure!(
        flat.len() % cols == 0,
        Board,
        "its grid has {} cells, which make no whole rows of {cols}",
        flat.len()
    );
    Ok(flat.chunks(cols).map(<[Written]>::to_vec).collect())
}

/// Strings of one cell each are a flat array only where the size says so.
fn is_flat(items: &[Value], [_, cols]: Size) -> bool {
    let is_cell =
        |text: &str| width(text) <= 1 || integer(text).is_some() && Some(text.len()) != cols;
    match &items[0] {
        Value::Array(_) => false,
        Value::String(_) => {
            cols.is_some_and(|cols| cols > 1)
                && items.iter().all(|it| it.as_str().is_some_and(is_cell))
        }
        _ => true,
    }
}

/// Whether strings that pass for rows would make a deal as cells too: whole rows, with each kind in pairs.
fn may_be_cells(items: &[Value], size: Size) -> bool {
    let [None, Some(cols @ 2..=MAX_SIDE)] = size else { return false };
    let is_paired = |item: &Value| items.iter().filter(|other| *other == item).count() % 2 == 0;
    (cols..=MAX_SIDE).contains(&items.len())
        && items.len().is_multiple_of(cols)
        && items.iter().all(|item| item.is_string() && is_paired(item))
}

/// In a grid that is one string, `|` and `;` end rows where commas part the cells.
fn is_row_end(text: &str) -> impl Fn(char) -> bool {
    let has_commas = text.contains(',');
    move |c| "\n/".contains(c) || has_commas && "|;".contains(c)
}

/// The values of a flat grid as they were written, if some are long enough to be rows themselves:
/// `"AABB,CCDD"`, or the numbers that YAML makes of unquoted digits.
fn long_words(grid: &Value, legend: &Legend) -> Option<Vec<String>> {
    let word =
        |item: &Value| item.as_u64().map(|it| it.to_string()).or(item.as_str().map(Into::into));
    let words: Vec<String> = match grid {
        Value::String(text) => {
            let is_mark = |mark: &&str| text.contains(mark) && legend.is_unnamed(mark);
            let mark = [",", ";", "|"].into_iter().find(is_mark)?;
            text.trim().split_terminator(mark).map(|word| word.trim().to_owned()).collect()
        }
        _ => grid.as_array()?.iter().map(word).collect::<Option<_>>()?,
    };
    let is_negative = |word: &String| integer(word).is_some_and(|number| number < 0);
    (words.iter().any(|word| width(word) > 1) && !words.iter().any(is_negative)).then_some(words)
}

/// Whether the size shows that each of those words is a row, and not a cell.
fn are_rows(words: &[String], size: Size, remarks: &mut Vec<&str>) -> Result<bool> {
    Ok(match size {
        [Some(rows), None] if rows == words.len() => {
            remarks.push("read each value of its grid as a row; if each is one cell, give it cols");
            true
        }
        [Some(rows), Some(2..)] => rows == words.len(),
        [None, Some(cols)] if words.iter().all(|word| width(word) == cols) => {
            let may_be_cells = words.len().is_multiple_of(cols);
            let is_alone = |word: &String| words.iter().filter(|other| *other == word).count() == 1;
            ensure!(
                words.len() != cols || cols > 64 || !words.iter().any(is_alone),
                Board,
                "each value of its grid may be a row or one cell; give it rows"
            );
            let doubt = "read each value of its grid as one cell; if each is a row, give it rows";
            remarks.extend(may_be_cells.then_some(doubt));
            !may_be_cells
        }
        _ => false,
    })
}

fn row(row: &Value, legend: &Legend) -> Result<Vec<Written>, String> {
    let unexpected = |value: &Value, what: &str| {
        format!("found {}, expected {what}", quoted(&value.to_string()))
    };
    let has_commas = row.as_str().is_some_and(|text| text.contains(','));
    let listed = has_commas.then(|| spelt_out(row));
    match listed.as_deref().unwrap_or(row) {
        Value::String(text) => split(text, legend),
        Value::Number(digits) if digits.is_u64() => split(&digits.to_string(), legend),
        Value::Array(cells) => cells
            .iter()
            .map(|cell| Written::of(cell).ok_or_else(|| unexpected(cell, "an integer")))
            .collect(),
        _ => Err(unexpected(row, "a row")),
    }
}

/// A row that is one string has a cell for each character, unless it has separators.
fn split(row: &str, legend: &Legend) -> Result<Vec<Written>, String> {
    let is_unnamed = |c: char| legend.is_unnamed(&c.to_string());
    let row = row.trim_matches(|c: char| c.is_whitespace() && is_unnamed(c));
    let has_spaced_numbers = row.contains(char::is_whitespace)
        && is_unnamed(' ')
        && row.split_whitespace().all(|word| integer(word).is_some());
    // These two may well be cards or empty cells, unless they stand between numbers.
    let parts_numbers = |mark: char| row.split(mark).all(|word| integer(word.trim()).is_some());
    let may_part = |&mark: &char| is_unnamed(mark) && (";,".contains(mark) || parts_numbers(mark));
    let marks =
        [';', ',', '|', '_'].into_iter().filter(|mark| row.contains(*mark) && may_part(mark));
    match separator(row, marks, |cell| integer(cell).is_some()) {
        Some(mark) => row.split_terminator(mark).map(|word| cell(word.trim())).collect(),
        None if has_spaced_numbers => row.split_whitespace().map(cell).collect(),
        None => Ok(characters(row).map(|text| Written::Text(text.to_owned())).collect()),
    }
}

/// A bracket at one end only is part of a list that could not be read, and no card's name.
fn cell(word: &str) -> Result<Written, String> {
    if word.len() > 1 && word.starts_with(['[', '{', '(']) != word.ends_with([']', '}', ')']) {
        return Err(format!("found {}, expected a cell; write a list as JSON does", quoted(word)));
    }
    Ok(integer(word).map_or_else(|| Written::Text(word.to_owned()), Written::Number))
}
