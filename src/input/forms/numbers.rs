//! Levels as rows of integers, from a game's data file or a spreadsheet.

use super::exports::{self, Margin};
use super::input::{Input, line_of, refused};
use super::spacing::{LINES_TO_TELL, Spacing};
use crate::base::text::quoted;
use crate::input::cells::{Written, integer, split};
use crate::input::content::keyless_entry;
use crate::input::lines::{Fault, Line};
use crate::input::{Entry, Reading};
use crate::{Error, Game};
use std::collections::BTreeSet;

/// The cells of a row. Unless spaces part them, a cell may be blank.
fn cells(line: &Line) -> Vec<&str> {
    split(line.with_tabs(), |_| true).map_or_else(|| vec![line.text()], |(_, cells)| cells)
}

/// Two cells or more, most of those that are filled being integers.
pub fn is_row(line: &Line) -> bool {
    let cells = cells(line);
    let words = cells.iter().filter(|cell| !cell.is_empty() && integer(cell).is_none()).count();
    let filled = cells.iter().filter(|cell| !cell.is_empty()).count();
    cells.len() >= 2 && (words == 0 || 2 * words < filled)
}

/// A line that starts with a word, as `Level 3` does. Any other line among rows is a damaged row.
fn is_title(line: &Line) -> bool {
    let first = cells(line).into_iter().find(|cell| !cell.is_empty()).unwrap_or_default();
    !is_row(line) && first.chars().filter(|c| c.is_alphabetic()).count() >= 3
}

/// Whether the line names each column of `row`, as above a table of sizes. A title has another
/// shape, and labels such as `A,B,C` or `col1,col2` only count a board's columns.
pub fn is_header(line: &Line, row: &Line) -> bool {
    let (names, text) = (cells(line), line.text().to_lowercase());
    let stems: BTreeSet<_> = names
        .iter()
        .map(|name| name.trim_end_matches(|c: char| c.is_ascii_digit()))
        .filter(|stem| !stem.is_empty())
        .collect();
    let are_names = stems.len() > 1
        && stems.iter().any(|stem| stem.len() > 1)
        && names.iter().all(|name| integer(name).is_none());
    let are_sizes = [["row", "col"], ["width", "height"]]
        .iter()
        .any(|words| words.iter().all(|word| text.contains(word)));
    let is_separated = text.contains([',', ';', '\t'])
        && names.iter().filter(|name| !name.is_empty()).count() * 3 > names.len() * 2;
    are_names && names.len() == cells(row).len() && (is_separated || are_sizes)
}

/// A row with a typing error starts a level too, if it has a number and the shape of the next.
pub fn starts(lines: &[Line]) -> bool {
    let has_number = |line: &Line| cells(line).into_iter().any(|cell| integer(cell).is_some());
    match lines {
        [first, ..] if is_row(first) => {
            lines.iter().take_while(|line| is_row(line)).any(has_number)
                || lines.iter().all(|line| is_row(line) && !line.text().is_empty())
        }
        [first, next, ..] => {
            has_number(first)
                && !is_title(first)
                && is_row(next)
                && cells(first).len() == cells(next).len()
        }
        _ => false,
    }
}

fn is_blank_row(line: &Line) -> bool {
    cells(line).iter().all(|cell| cell.is_empty())
}

/// Whether a blank line has ended the first level. `next` is the number of the line after `lines`.
pub fn is_whole(lines: &[Line], next: u64) -> bool {
    let level = first_level(without_titles(lines), Spacing::SINGLE);
    level.len() > 1 && level[level.len() - 1].number + 1 < next
}

fn without_titles(lines: &[Line]) -> &[Line] {
    &lines[lines.iter().take_while(|line| is_title(line)).count()..]
}

/// The leading `lines`, up to a title or a blank line.
fn first_level(lines: &[Line], spacing: Spacing) -> &[Line] {
    let block = spacing.blocks(lines).next().unwrap_or_default();
    &block[..block.iter().skip(1).position(is_title).map_or(block.len(), |title| title + 1)]
}

/// A spreadsheet saves a blank line as `,,,`. That is what such a row is, unless the rows around it
/// write their empty cells as blanks too.
fn drop_blank_rows(input: &mut Input) {
    loop {
        let (ahead, has_had_level) = (2 * input.longest_side() + 2, input.count > 0);
        let stretch = first_level(without_titles(input.lines.preview(ahead)), Spacing::SINGLE);
        let table = Vec::from_iter(stretch.iter().filter(|line| !is_blank_row(line)).map(cells));
        let last = stretch.last().map_or(0, |line| line.number);
        let writes_no_blanks =
            if table.is_empty() { has_had_level } else { !exports::has_blank_cells(&table) };
        if !writes_no_blanks
            || !input.lines.drop_peeked(|line| line.number <= last && is_blank_row(line))
        {
            return;
        }
    }
}

pub fn spacing(input: &mut Input) -> Spacing {
    drop_blank_rows(input);
    Spacing::of(input.lines.preview(LINES_TO_TELL), is_row)
}

pub fn read(input: &mut Input, spacing: Spacing) -> Result<Option<Entry>, Fault> {
    drop_blank_rows(input);
    let Some(first) = input.lines.peek(0)?.cloned() else { return Ok(None) };
    if is_title(&first) {
        input.lines.next()?;
        if input.lines.peek(0)?.is_none_or(|below| !is_row(below)) {
            let message = format!("found {}, expected a row of integers", quoted(first.text()));
            return Ok(Some(refused(first.number, message)));
        } else if let Some(refusal) = input.skip_title(&first) {
            return Ok(Some(refusal));
        }
    }
    // There may be a row that gives the size, too.
    let too_many = input.longest_side() + 2;
    let length = first_level(input.lines.preview(too_many), spacing).len();
    let has_more = input.lines.peek(length)?.is_some();
    let mut rows = input.lines.take(length);
    if length == too_many {
        super::grid::skip_rest_of_block(input, &rows, spacing)?;
    }
    if starts_with_size(&rows) && cells(&rows[1]).len() != 2 {
        input.notes.skip_title(&rows.remove(0));
    }
    let line = rows[0].number;
    if let Some(fault) = spacing.fault_of(&rows) {
        return Ok(Some(refused(line, fault)));
    }
    let (rows, table) = without_margin(input, &rows);
    let is_alone = input.count == 0 && !has_more;
    Ok(Some(match written(&table) {
        Err(error) => Entry::of_error(Game::LianLianKan, line, line_of(rows), &error),
        Ok(cells) => match doubt(rows, &table, is_alone, &input.context.reading) {
            Some(doubt) => refused(line, doubt),
            None => keyless_entry(
                cells,
                rows[0].number,
                line_of(rows),
                &input.context,
                &mut input.notes,
            ),
        },
    }))
}

/// Whether the first row is two numbers that give the size of the rest.
fn starts_with_size(rows: &[Line]) -> bool {
    let [first, second, ..] = rows else { return false };
    let size = [rows.len() - 1, cells(second).len()].map(|side| Some(side as i64));
    cells(first).into_iter().map(integer).eq(size)
}

/// The rows that are no margin, and their cells.
fn without_margin<'a>(input: &mut Input, rows: &'a [Line]) -> (&'a [Line], Vec<Vec<&'a str>>) {
    // A row that is cut short here is still too wide, even without a separator at its end.
    let longest = input.longest_side();
    let mut table = Vec::from_iter(
        rows.iter().map(|row| Vec::from_iter(cells(row).into_iter().take(longest + 2))),
    );
    let mut note = |text: &str| input.notes.add(rows[0].number, text);
    match exports::margin(&table) {
        Margin::Padding(kept, width) if rows.len() <= longest => {
            note("ignored the blanks around the level; for empty cells there, write their number");
            table.iter_mut().for_each(|row| row.truncate(width));
            return (&rows[kept.clone()], table[kept].to_vec());
        }
        Margin::Cells => {
            note("read the blanks around the level as empty cells, which links may use")
        }
        _ if rows.iter().any(is_blank_row) => {
            note("read a row of blanks as empty cells, since other cells are blank too")
        }
        _ => {}
    }
    (rows, table)
}

fn written(table: &[Vec<&str>]) -> Result<Vec<Vec<Written>>, Error> {
    let cell = |row: usize, text: &str| match Written::of_text(text) {
        Written::Text(_) => {
            Err(Error::in_row(row, format!("found {}, expected an integer", quoted(text))))
        }
        cell => Ok(cell),
    };
    table
        .iter()
        .enumerate()
        .map(|(row, cells)| cells.iter().map(|text| cell(row, text)).collect())
        .collect()
}

/// Why the table should not be solved as a level, although it may parse as one. It `is_alone` if
/// its file has no other.
fn doubt(
    rows: &[Line],
    table: &[Vec<&str>],
    is_alone: bool,
    reading: &Reading,
) -> Option<&'static str> {
    let pairs_off = |rows: &[Vec<&str>]| {
        let numbers = rows.iter().flatten().filter_map(|cell| integer(cell));
        let mut odd = BTreeSet::new();
        for kind in numbers.filter(|number| ![reading.empty, reading.stone].contains(number)) {
            if !odd.remove(&kind) {
                odd.insert(kind);
            }
        }
        odd.is_empty()
    };
    if reading.format.is_some() {
        None
    } else if table.len() == 1 && !is_alone && (table[0].len() == 2 || !pairs_off(table)) {
        Some(
            "found a single row among levels, which a blank line may have cut off; remove that line, or pass `format=numbers` if the row is a level",
        )
    } else if table.len() > 2
        && starts_with_size(rows)
        && (pairs_off(&table[1..]) || !pairs_off(table))
    {
        Some(
            "found a first row that may be the size; remove it, or pass `format=numbers` if it is cards",
        )
    } else if has_inner_blank_row(table) {
        Some(
            "found a row of blanks, which may be empty cells or part two levels; make it an empty line, or pass `format=numbers` if it is cells",
        )
    } else if exports::has_row_numbers(table)
        && !pairs_off(table)
        && pairs_off(&Vec::from_iter(table.iter().map(|row| row[1..].to_vec())))
        || exports::has_index(table)
        || exports::has_header(table) && !pairs_off(table) && pairs_off(&table[1..])
    {
        Some(
            "found what may be the numbers of columns or rows; remove them, or pass `format=numbers` if they are cards",
        )
    } else {
        None
    }
}

/// Whether a row of blanks has two filled rows or more on each side, so that those could be two levels.
fn has_inner_blank_row(table: &[Vec<&str>]) -> bool {
    let stretches = table.split(|row| row.iter().all(|cell| cell.is_empty()));
    stretches.filter(|rows| rows.len() > 1).count() > 1
}
