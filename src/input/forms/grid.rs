//! Bare rectangles of characters, with a blank line between them.

use super::input::{Input, refused};
use super::matrix;
use super::spacing::{LINES_TO_TELL, Spacing};
use crate::base::text::{self, characters};
use crate::input::Entry;
use crate::input::lines::{Fault, Line};
use std::collections::HashSet;

fn width(line: &Line) -> usize {
    text::width(line.text())
}

fn is_row(line: &Line) -> bool {
    width(line) > 1 && !line.text().contains(|c: char| c.is_whitespace() || c == '/')
}

/// Rows of about one width. A damaged grid must count, or it would be skipped as a title.
pub fn starts(lines: &[Line]) -> bool {
    let is_pair =
        |pair: &[Line]| pair.iter().all(is_row) && width(&pair[0]).abs_diff(width(&pair[1])) <= 2;
    let block = Spacing::of(lines, |_| true).blocks(lines).next().unwrap_or_default();
    is_row(&lines[0]) && block.windows(2).take(3).any(is_pair)
}

pub fn spacing(input: &mut Input) -> Spacing {
    Spacing::of(input.lines.preview(LINES_TO_TELL), is_row)
}

/// Whether a blank line has ended the first grid. `next` is the number of the line after `lines`.
pub fn is_whole(lines: &[Line], next: u64) -> bool {
    let grid = Spacing::SINGLE.blocks(lines).find(|block| block.len() > 1);
    grid.is_some_and(|block| block[block.len() - 1].number + 1 < next)
}

/// Uses up what is left of a block that is too tall, of which `rows` have been taken.
pub fn skip_rest_of_block(input: &mut Input, rows: &[Line], spacing: Spacing) -> Result<(), Fault> {
    let mut last = rows.last().map_or(0, |row| row.number);
    while let Some(next) = input.lines.peek(0)?.filter(|line| spacing.joins(last, line.number)) {
        last = next.number;
        input.lines.next()?;
    }
    Ok(())
}

pub fn read(input: &mut Input, spacing: Spacing) -> Result<Option<Entry>, Fault> {
    loop {
        let ahead = input.longest_side() + 2;
        let Some(length) = spacing.blocks(input.lines.preview(ahead)).next().map(<[Line]>::len)
        else {
            return input.lines.peek(0).map(|_| None);
        };
        let has_more = input.lines.peek(length)?.is_some();
        let mut rows = input.lines.take(length);
        skip_rest_of_block(input, &rows, spacing)?;
        let is_lone_title =
            length == 1 && has_more && !is_row(&rows[0]) && !rows[0].text().contains('/');
        if (is_lone_title || has_title(&rows))
            && let Some(refusal) = input.skip_title(&rows.remove(0))
        {
            return Ok(Some(refusal));
        }
        if let Some(first) = rows.first() {
            let doubt = spacing.fault_of(&rows).or_else(|| doubt(&rows, input));
            return Ok(Some(match doubt {
                Some(doubt) => refused(first.number, doubt),
                None => input.cards(first.number, &rows),
            }));
        }
    }
}

/// Whether the first line is in lower case, as words are, above rows that are not.
fn starts_with_word(rows: &[Line]) -> bool {
    let has_lower_case = |row: &Line| row.text().contains(char::is_lowercase);
    has_lower_case(&rows[0]) && !rows[1..].iter().any(has_lower_case)
}

/// Whether the first lines have characters of their own without a partner, at least as many as all
/// the rows below them have.
fn starts_with_strangers(rows: &[Line], lines: usize) -> bool {
    let (top, below) = rows.split_at(lines);
    let without_partner = |rows: &[Line]| {
        let mut odd = HashSet::new();
        for character in rows.iter().flat_map(|row| characters(row.text()).take(100)) {
            if !"*.-#".contains(character) && !odd.remove(character) {
                odd.insert(character.to_owned());
            }
        }
        odd
    };
    let is_new = |character: &&String| !below.iter().any(|row| row.text().contains(*character));
    without_partner(top).iter().filter(is_new).count() >= without_partner(below).len().max(1)
}

/// A first line that cannot be a row is a title, unless a slip of the finger would explain it.
fn has_title(rows: &[Line]) -> bool {
    let [first, second, _, ..] = rows else { return false };
    let (gap, has_space) = (width(first).abs_diff(width(second)), !is_row(first));
    let is_other_text = || width(first) > 2 && starts_with_strangers(rows, 1);
    let is_unlike = gap > 1 && (has_space || is_other_text());
    is_row(second) && (is_unlike || (gap > 0 || has_space) && starts_with_word(rows))
}

/// Why `rows` should not be solved as a grid, although they may parse as one.
fn doubt(rows: &[Line], input: &Input) -> Option<&'static str> {
    let reading = &input.context.reading;
    let is_underline = |place: usize| {
        let is_only_one_with =
            |mark| rows.iter().filter(|row| row.text().contains(mark)).count() == 1;
        ['-', '=']
            .into_iter()
            .any(|mark| rows[place].text().chars().all(|c| c == mark) && is_only_one_with(mark))
    };
    let is_rectangle = || rows.iter().all(|row| width(row) == width(&rows[0]));
    let may_be_titles = |lines| rows.len() >= lines + 2 && starts_with_strangers(rows, lines);
    if rows.len() < 2 {
        Some("found a single row, expected a grid of at least 2x2; a blank line ends a grid")
    } else if reading.format.is_some() {
        None
    } else if input.last_title == Some(rows[0].number - 1) && is_underline(0)
        || starts_with_word(rows) && is_underline(1)
    {
        Some(
            "found a row that may underline a title; remove it, or pass `format=grid` if it is cells",
        )
    } else if reading.game.is_none() && matrix::resembles(rows) {
        Some("found what may be a Matrix board among grids; pass `format=matrix` or `format=grid`")
    } else if is_rectangle() && [1, 2].into_iter().any(may_be_titles) {
        Some(
            "found a first row that may be a title; remove it, or pass `format=grid` if it is cards",
        )
    } else {
        None
    }
}
