//! Bare rectangles of characters, with a blank line between them.

use super::input::Input;
use super::matrix;
use crate::lianliankan::Board;
use crate::lianliankan::board::MAX_SIDE;
use crate::reading::lines::{Fault, Line};
use crate::reading::{Entry, Reading};
use crate::{Error, text};

fn width(line: &Line) -> usize {
    text::width(line.text())
}

fn is_row(text: &str) -> bool {
    text::width(text) > 1 && !text.contains(char::is_whitespace)
}

/// The leading `lines` that no blank line parts.
fn block(lines: &[Line]) -> &[Line] {
    lines.chunk_by(|above, below| below.number == above.number + 1).next().unwrap_or_default()
}

/// Rows of about one width. A damaged grid must count, or it would be skipped as a title.
pub fn starts(lines: &[Line]) -> bool {
    let is_pair = |pair: &[Line]| {
        pair.iter().all(|row| is_row(row.text())) && width(&pair[0]).abs_diff(width(&pair[1])) <= 2
    };
    is_row(lines[0].text()) && block(lines).windows(2).take(3).any(is_pair)
}

/// Whether a blank line has ended the first grid. `next` is the number of the line after `lines`.
pub fn is_whole(lines: &[Line], next: u64) -> bool {
    let mut blocks = lines.chunk_by(|above, below| below.number == above.number + 1);
    blocks
        .find(|block| block.len() > 1)
        .is_some_and(|block| block[block.len() - 1].number + 1 < next)
}

/// Uses up what is left of a block that is too tall, of which `rows` have been taken.
pub fn skip_rest_of_block(input: &mut Input, rows: &[Line]) -> Result<(), Fault> {
    let mut last = rows.last().map_or(0, |row| row.number);
    while input.lines.peek(0)?.is_some_and(|line| line.number == last + 1) {
        input.lines.next()?;
        last += 1;
    }
    Ok(())
}

pub fn read(input: &mut Input) -> Result<Option<Entry>, Fault> {
    let mut rows = Vec::new();
    while rows.is_empty() {
        let length = block(input.lines.preview(MAX_SIDE + 2)).len();
        let has_more = input.lines.peek(length)?.is_some();
        if length == 0 {
            return Ok(None);
        }
        rows = input.lines.take(length);
        skip_rest_of_block(input, &rows)?;
        if has_title(&rows) || length == 1 && has_more && !is_row(rows[0].text()) {
            input.skip_title(&rows.remove(0));
        }
    }
    let text = || rows.iter().flat_map(|row| row.text().chars());
    if text().any(|c| c == '0') && !text().any(char::is_alphabetic) {
        let note = "read 0 as a kind; if it is empty, write * or put spaces between the numbers";
        input.remark(rows[0].number, note);
    }
    let board = match doubt(&rows, &input.reading) {
        Some(doubt) => Err(Error::board(doubt)),
        None => Board::from_rows(&rows),
    };
    Ok(Some(input.cards(rows[0].number, &rows, board)))
}

fn is_level(rows: &[Line]) -> bool {
    rows.len() > 1 && Board::from_rows(rows).is_ok_and(|board| board.odd_kind().is_none())
}

/// Whether the first line is in lower case, as words are, above rows that are not.
fn starts_with_word(rows: &[Line]) -> bool {
    let has_lower_case = |row: &Line| row.text().contains(char::is_lowercase);
    has_lower_case(&rows[0]) && !rows[1..].iter().any(has_lower_case)
}

/// A first line that cannot be a row is a title, unless one slip of the finger would explain it.
fn has_title(rows: &[Line]) -> bool {
    let [first, second, _, ..] = rows else { return false };
    let (gap, has_space) = (width(first).abs_diff(width(second)), !is_row(first.text()));
    let is_unlike = gap > 1 && (has_space || is_level(&rows[1..]));
    is_row(second.text()) && (is_unlike || (gap > 0 || has_space) && starts_with_word(rows))
}

/// Why `rows` should not be solved as a grid, although they may parse as one.
fn doubt(rows: &[Line], reading: &Reading) -> Option<&'static str> {
    let is_separator = |(column, c): (usize, &str)| {
        ",;|\"".contains(c)
            && rows.iter().all(|row| text::characters(row.text()).nth(column) == Some(c))
    };
    if rows.len() < 2 {
        Some("found a single row, expected a grid of at least 2x2; a blank line ends a grid")
    } else if reading.format.is_some() {
        None
    } else if text::characters(rows[0].text()).enumerate().take(2 * MAX_SIDE).any(is_separator) {
        Some(
            "found a column of separators or quotes, which only numbers may have; remove them, or pass `format=grid` if they too are cards",
        )
    } else if reading.game.is_none() && matrix::resembles(rows) {
        Some("found what may be a Matrix board among grids; pass `format=matrix` or `format=grid`")
    } else if starts_with_word(rows) && is_level(&rows[1..]) && !is_level(rows) {
        Some(
            "found a first row that may be a title; remove it, or pass `format=grid` if it is cards",
        )
    } else {
        None
    }
}
