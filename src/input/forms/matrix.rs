//! Matrix boards: eight rows each, after an optional count.

use super::input::{Input, line_of};
use crate::input::Entry;
use crate::input::lines::{Fault, Line};
use crate::matrix::Board;
use crate::matrix::board::{SIDE, is_symbol};
use crate::{Game, Puzzle};

/// The most wrong letters that a board can have and still be told by its other rows.
const MOST_SLIPS: usize = 3;

/// The count that the boards in hand stand under.
#[derive(Default)]
pub struct Count {
    /// The count's line and value.
    promised: Option<(u64, String)>,
    pub found: u64,
}

impl Count {
    fn close(&mut self, input: &mut Input) {
        let Self { promised, found } = std::mem::take(self);
        if let Some((line, count)) = promised.filter(|(_, count)| count.parse() != Ok(found)) {
            let boards = if found == 1 { "board follows" } else { "boards follow" };
            let text = format!("the count is {count:.30} but {found} {boards}");
            input.notes.add_finding(line, text);
        }
    }
}

fn is_count(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

/// About eight characters, all of them Matrix's.
fn fits(text: &str) -> bool {
    text.len().abs_diff(SIDE) <= 2 && text.chars().all(is_symbol)
}

/// Mostly Matrix's characters, so a row even if a damaged one.
fn resembles_row(text: &str) -> bool {
    2 * text.chars().filter(|&c| is_symbol(c)).count() > text.chars().count()
}

/// Whether `rows` are a Matrix board, even a damaged one, and so must not be solved as cards.
pub fn resembles(all_rows: &[impl AsRef<str>]) -> bool {
    let rows = || all_rows.iter().take(SIDE).map(AsRef::as_ref);
    // A level may have rows of stones or of empty cells. More cards than slips explain give it away.
    let width = rows().next().map(str::len);
    let cells = rows().filter(|row| Some(row.len()) == width && !row.contains(' '));
    let cards = cells.flat_map(str::chars).filter(|&c| c.is_alphanumeric() && !is_symbol(c));
    let has_rows =
        rows().next().is_some_and(fits) || 2 * rows().filter(|row| fits(row)).count() >= SIDE;
    has_rows && cards.count() <= MOST_SLIPS || has_pieces(all_rows)
}

/// Whether `rows` are about 8x8, with one runner and two agents. Floor or walls that are written with
/// other characters leave that as it is.
pub fn has_pieces(rows: &[impl AsRef<str>]) -> bool {
    let rows = || rows.iter().take(SIDE).map(AsRef::as_ref);
    let count = |symbol: u8| {
        rows().flat_map(str::bytes).filter(|byte| byte.eq_ignore_ascii_case(&symbol)).count()
    };
    let square =
        || rows().filter(|row| row.chars().count().abs_diff(SIDE) <= 2).count() >= SIDE - 2;
    square() && count(b'M') == 1 && count(b'A') == 2
}

pub fn starts(lines: &[Line]) -> bool {
    let rows =
        if lines.first().is_some_and(|line| is_count(line.text()) && line.text().len() != SIDE) {
            &lines[1..]
        } else {
            lines
        };
    let is_row = |line: &Line| {
        let text = line.text();
        resembles_row(text) || text.chars().count() == SIDE && !text.contains(' ')
    };
    rows.first().is_some_and(is_row) && resembles(rows)
}

/// Whether the rows of the first board have all come, or a count has ended it.
pub fn is_whole(lines: &[Line]) -> bool {
    let mut rows = lines.iter().map(Line::text).skip_while(|text| !resembles_row(text));
    rows.clone().count() >= SIDE || rows.any(is_count)
}

#[inline]
pub fn read(input: &mut Input, count: &mut Count) -> Result<Option<Entry>, Fault> {
    let (line, bytes) = input.lines.raw();
    if let Some((puzzle, length, lines)) = read_clean(bytes) {
        input.lines.skip_raw(length, lines);
        count.found += 1;
        return Ok(Some(Entry::new(line, puzzle)));
    }
    read_any(input, count)
}

/// The fast path: a legal board in upper case and one blank line.
#[inline(always)]
pub fn read_clean(bytes: &[u8]) -> Option<(Puzzle, usize, usize)> {
    let (board, length) = match bytes.get(SIDE)? {
        b'\n' => with_line_ends(bytes, b"\n")?,
        _ => with_line_ends(bytes, b"\r\n")?,
    };
    Some((Puzzle::Matrix(board), length, SIDE + 1))
}

/// Reads a board whose rows are joined by `/`.
#[inline]
pub fn read_clean_line(text: &str) -> Option<Puzzle> {
    const LENGTH: usize = SIDE * (SIDE + 1) - 1;
    let mut bytes = [b'/'; LENGTH + 2];
    bytes[..LENGTH].copy_from_slice(<&[u8; LENGTH]>::try_from(text.as_bytes()).ok()?);
    with_line_ends(&bytes, b"/").map(|(board, _)| Puzzle::Matrix(board))
}

#[inline(always)]
fn with_line_ends<const END: usize>(bytes: &[u8], line_end: &[u8; END]) -> Option<(Board, usize)> {
    let length = SIDE * (SIDE + END) + END;
    let text = bytes.get(..length)?;
    let mut cells = [0; SIDE * SIDE];
    let mut clean = text.ends_with(line_end);
    for (row, line) in cells.chunks_exact_mut(SIDE).zip(text.chunks_exact(SIDE + END)) {
        row.copy_from_slice(&line[..SIDE]);
        clean &= line.ends_with(line_end);
    }
    Some((Board::from_cells(&cells).filter(|_| clean)?, length))
}

#[inline(never)]
fn read_any(input: &mut Input, count: &mut Count) -> Result<Option<Entry>, Fault> {
    loop {
        let Some(first) = input.lines.peek(0)? else {
            count.close(input);
            return Ok(None);
        };
        if is_count(first.text()) {
            let promised = Some((first.number, first.text().to_owned()));
            count.close(input);
            count.promised = promised;
            input.lines.next()?;
        } else if resembles_row(first.text()) || starts(input.lines.preview(SIDE)) {
            break;
        } else if let Some(junk) =
            input.skip_until(Game::Matrix, |text| is_count(text) || resembles_row(text))?
        {
            return Ok(Some(junk));
        }
    }
    let length = board_length(input.lines.preview(3 * SIDE));
    if length < SIDE {
        // A board cut short by a fault is reported as that fault.
        input.lines.peek(length)?;
    }
    let rows = input.lines.take(length);
    let entry = match Board::from_rows(&rows) {
        Ok(board) => Entry::new(rows[0].number, Puzzle::Matrix(board)),
        Err(error) => Entry::of_error(Game::Matrix, rows[0].number, line_of(&rows), &error),
    };
    let reading = &input.context.reading;
    let could_be_cards =
        count.promised.is_none() && reading.format.is_none() && reading.game.is_none();
    let advice = if could_be_cards { "; if this is Lian Lian Kan, pass `format=grid`" } else { "" };
    count.found += 1;
    Ok(Some(entry.with_advice(advice)))
}

/// How many of `lines` the first board has. That is eight wherever blank lines allow it; but if
/// they set off a block with a row or two more or less, the damage must end with that block.
fn board_length(lines: &[Line]) -> usize {
    let ends_rows = |(index, line): (usize, &Line)| {
        index > 0 && is_count(line.text()) || index >= SIDE && !resembles_row(line.text())
    };
    let rows = &lines[..lines.iter().enumerate().position(ends_rows).unwrap_or(lines.len())];
    if rows.len() <= SIDE {
        return rows.len();
    }
    let gap_before = |index: usize| rows[index].number - rows[index - 1].number;
    let usual_gap = (1..SIDE).map(gap_before).min().unwrap_or(1);
    let mut breaks =
        (1..rows.len()).filter(|&index| gap_before(index) > usual_gap).chain([rows.len()]);
    match (breaks.next(), breaks.next()) {
        _ if gap_before(SIDE) > usual_gap => SIDE,
        (Some(first), next) if first <= SIDE + 2 && next.is_none_or(|next| next % SIDE != 0) => {
            first
        }
        _ => SIDE,
    }
}
