//! Bare rectangles of characters, with a blank line between them.

use super::{Entry, Input, matrix};
use crate::corpus::lines::{Fault, Line};
use crate::lianliankan::Board;
use crate::lianliankan::board::MAX_SIDE;
use crate::{Error, Game};

fn width(line: &Line) -> usize {
    line.text().chars().count()
}

fn is_row(text: &str) -> bool {
    text.chars().nth(1).is_some() && !text.contains(char::is_whitespace)
}

/// The leading `lines` that no blank line parts.
fn block(lines: &[Line]) -> &[Line] {
    lines.chunk_by(|above, below| below.number == above.number + 1).next().unwrap_or_default()
}

/// Two rows that may be ragged, but not so much as to be just words.
pub fn starts(lines: &[Line]) -> bool {
    let rows = block(lines);
    let is_pair = |pair: &[Line]| {
        pair.iter().all(|row| is_row(row.text())) && width(&pair[0]) == width(&pair[1])
    };
    is_row(lines[0].text()) && rows.windows(2).take(3).any(is_pair)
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
    if let Some(junk) = input.skip_until(Game::LianLianKan, is_row)? {
        return Ok(Some(junk));
    }
    let length = block(input.lines.preview(MAX_SIDE + 2)).len();
    input.lines.peek(length)?;
    let mut rows = input.lines.take(length);
    if rows.is_empty() {
        return Ok(None);
    }
    skip_rest_of_block(input, &rows)?;
    // A first line of another width is a title if the rest is a level, and else a damaged row.
    let is_level = |rows: &[Line]| {
        rows.len() > 1 && Board::from_rows(rows).is_ok_and(|board| board.odd_kind().is_none())
    };
    if is_level(&rows[1..]) && width(&rows[0]) != width(&rows[1]) {
        input.skip_title(&rows.remove(0));
    }
    let is_told = input.reading.format.is_some() || input.reading.game.is_some();
    let board = if rows.len() < 2 {
        Err(Error::new(
            "found a single row, expected a grid of at least 2x2; a blank line ends a grid",
        ))
    } else if !is_told && matrix::resembles(&rows) {
        Err(Error::new(
            "found what may be a Matrix board among grids; pass --format matrix or --format grid",
        ))
    } else {
        Board::from_rows(&rows)
    };
    Ok(Some(input.cards(rows[0].number, &rows, board)))
}
