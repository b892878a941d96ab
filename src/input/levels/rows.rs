//! Cuts a level's `grid` into rows of cells, however it is nested or joined.

use crate::base::error::{Error, Result, bail, ensure};
use crate::base::text::quoted;
use crate::input::cells::{self, Written};
use crate::input::key_types::spelt_out;
use crate::input::legend::Legend;
use serde_json::Value;
use std::collections::HashMap;

/// The level's `rows` and `cols`, where it has them.
type Size = [Option<usize>; 2];
type Rows = Vec<Vec<Written>>;

pub fn of_grid(grid: &Value, size: Size, legend: &Legend) -> Result<Rows> {
    let Value::String(text) = grid else {
        let items = grid.as_array().map_or(&[][..], Vec::as_slice);
        let is_nested = items.is_empty() || items.iter().any(Value::is_array);
        return if is_nested {
            check_spellings(items.iter().filter_map(Value::as_array).flatten())?;
            each_a_row(items, legend)
        } else {
            rows_or_cells(items, size, legend)
        };
    };
    // Where commas part the cells, `|` and `;` end rows too.
    let has_commas = text.contains(',');
    let ends_row = |mark: char| "\n/".contains(mark) || has_commas && "|;".contains(mark);
    if text.trim().contains(ends_row) {
        let rows = text.split(ends_row).filter(|row| !row.trim().is_empty());
        return each_a_row(&Vec::from_iter(rows.map(Value::from)), legend);
    }
    let is_separator = |mark: char| ",;|".contains(mark) && !legend.is_named(&mark.to_string());
    match cells::split(text.trim(), is_separator) {
        Some((_, mut words)) if size != [None; 2] => {
            words.pop_if(|last| last.is_empty());
            let items = Vec::from_iter(words.into_iter().map(item_of_word));
            words_are_cells(&items)?;
            rows_or_cells(&items, size, legend)
        }
        _ => in_rows(row(grid, legend).map_err(Error::board)?, size),
    }
}

/// Text that spells a number is read as that number. So two spellings of one could be two ids, or a slip.
fn check_spellings<'a>(cells: impl IntoIterator<Item = &'a Value>) -> Result<()> {
    let mut spellings = HashMap::new();
    for text in cells.into_iter().filter_map(Value::as_str) {
        let Written::Number(number) = Written::of_text(text) else { continue };
        let first = *spellings.entry(number).or_insert(text.trim());
        ensure!(
            first == text.trim(),
            Board,
            "found {} and {}, which are one number; spell them alike, or if they are two ids, put a letter before each with a `map`",
            quoted(first),
            quoted(text)
        );
    }
    Ok(())
}

/// Text that is an integer as JSON would write it is that number.
fn item_of_word(word: &str) -> Value {
    word.parse::<i64>()
        .ok()
        .filter(|number| number.to_string() == word)
        .map_or(word.into(), Value::from)
}

/// A bracket is part of a list that could not be read, and no card's name.
fn words_are_cells(items: &[Value]) -> Result<()> {
    let is_broken = |word: &&str| word.contains(crate::lianliankan::board::is_punctuation);
    match items.iter().filter_map(Value::as_str).find(is_broken) {
        Some(word) => bail!(
            Board,
            "found {} in its grid, expected a cell; write a list as JSON does",
            quoted(word)
        ),
        None => Ok(()),
    }
}

/// A flat list has two readings: each item is a row, or each is a cell. The size must tell which.
/// Strings are usually rows, and numbers cells; but YAML makes numbers of rows of digits.
fn rows_or_cells(items: &[Value], size: Size, legend: &Legend) -> Result<Rows> {
    let has_strings = items.iter().any(Value::is_string);
    let as_rows = each_a_row(items, legend);
    if has_strings && size == [None; 2] {
        return as_rows;
    }
    let as_cells = check_spellings(items)
        .and_then(|()| cells_of(items).map_err(Error::board))
        .and_then(|cells| in_rows(cells, size));
    let fits = |reading: &Result<Rows>| reading.as_ref().is_ok_and(|rows| has_size(rows, size));
    let has_wide_rows = as_rows.as_ref().is_ok_and(|rows| rows[0].len() > 1);
    match (fits(&as_rows) && has_wide_rows && size != [None; 2], &as_cells) {
        (true, Ok(cells)) if fits(&as_cells) && is_plausible(cells, has_strings, legend) => {
            bail!(
                Board,
                "each value of its grid may be a row or one cell; give it both rows and cols"
            )
        }
        (true, _) => as_rows,
        // Words that do not make the size as rows are cells only if their pairs bear that out.
        (false, Ok(cells))
            if fits(&as_cells) && (!has_strings || !has_wide_rows || are_ids(cells)) =>
        {
            as_cells
        }
        (false, _) if has_strings && has_wide_rows => as_rows,
        (false, _) => as_cells,
    }
}

/// Whether items that do well as rows could be meant as these cells instead.
fn is_plausible(cells: &Rows, has_strings: bool, legend: &Legend) -> bool {
    cells[0].len() > 1 && (!has_strings || cells.len() > 1 && !legend.is_shape && pair_off(cells))
}

/// Whether strings are more likely the ids of cells than rows whose size is wrong.
fn are_ids(cells: &Rows) -> bool {
    let are_numbers = cells.iter().flatten().all(|cell| !cell.is_word());
    cells[0].len() > 1 && (are_numbers || cells.len() > 1 && pair_off(cells))
}

fn pair_off(cells: &Rows) -> bool {
    let mut is_odd = HashMap::<String, bool>::new();
    cells.iter().flatten().for_each(|cell| *is_odd.entry(cell.text()).or_default() ^= true);
    !is_odd.into_values().any(|is_odd| is_odd)
}

fn has_size(rows: &Rows, [height, width]: Size) -> bool {
    let found_width = rows.first().map_or(0, Vec::len);
    rows.iter().all(|row| row.len() == found_width)
        && found_width > 0
        && height.is_none_or(|height| height == rows.len())
        && width.is_none_or(|width| width == found_width)
}

/// Flat cells, cut into rows by the level's size.
fn in_rows(cells: Vec<Written>, [rows, cols]: Size) -> Result<Rows> {
    let Some(cols @ 1..) = cols.or(rows.and_then(|rows| cells.len().checked_div(rows))) else {
        bail!(
            Board,
            "its grid is flat, so it needs cols; if each value is a whole row, give it rows"
        )
    };
    let count = cells.len();
    ensure!(
        count.is_multiple_of(cols),
        Board,
        "its grid has {count} cells, which make no whole rows of {cols}"
    );
    Ok(cells.chunks(cols).map(<[Written]>::to_vec).collect())
}

fn each_a_row(items: &[Value], legend: &Legend) -> Result<Rows> {
    let read = |(index, item)| row(item, legend).map_err(|why| Error::in_row(index, why));
    items.iter().enumerate().map(read).collect()
}

fn row(item: &Value, legend: &Legend) -> Result<Vec<Written>, String> {
    match &*spelt_out(item) {
        Value::String(text) => cells::of_row(text, |mark| legend.is_named(&mark.to_string())),
        Value::Number(digits) if digits.is_u64() => Ok(cells::by_character(&digits.to_string())),
        Value::Array(cells) => cells_of(cells),
        _ => Err(format!("found {}, expected a row", quoted(&item.to_string()))),
    }
}

fn cells_of(items: &[Value]) -> Result<Vec<Written>, String> {
    let unexpected =
        |item: &Value| format!("found {}, expected an integer", quoted(&item.to_string()));
    items.iter().map(|item| Written::of(item).ok_or_else(|| unexpected(item))).collect()
}
