//! The contest's Lian Lian Kan input: `ROWS COLS`, then the rows.

use super::input::{Input, line_of, refused};
use super::numbers;
use crate::base::text::{self, quoted};
use crate::input::Entry;
use crate::input::content::{are_clean, entry_of_characters};
use crate::input::lines::{Fault, Line, MAX_LINE};
use crate::lianliankan::board::{MAX_SIDE, check_size};
use crate::lianliankan::{Board, Rules};
use crate::{Error, Game, Puzzle};

/// Splits a leading number from `text`. One too large for a `usize` is as large as can be.
fn number(text: &str) -> Option<(usize, &str)> {
    let (digits, rest) = text.split_at(text.bytes().take_while(u8::is_ascii_digit).count());
    (!digits.is_empty()).then(|| (digits.parse().unwrap_or(usize::MAX), rest.trim_start()))
}

/// The rows and columns that `text` starts with, and what follows them.
fn split_header(text: &str) -> Option<(usize, usize, &str)> {
    // Joining a file that has no final line end glues its `0 0` to the next header.
    let glued =
        text.strip_prefix("0 0").filter(|rest| rest.starts_with(|c| ('1'..='9').contains(&c)));
    let (rows, rest) = number(glued.unwrap_or(text))?;
    let (cols, rest) = number(rest)?;
    Some((rows, cols, rest))
}

/// A header, alone or with the cells running on after it.
fn is_header(text: &str) -> bool {
    let starts_cells = |c: char| c.is_ascii_alphabetic() || "*#.".contains(c);
    split_header(text).is_some_and(|(_, _, rest)| rest.chars().next().is_none_or(starts_cells))
}

pub fn starts(lines: &[Line]) -> bool {
    let Some(header) = lines.first().map(Line::text).filter(|text| is_header(text)) else {
        return false;
    };
    // Two numbers above more numbers are a row of those, unless a board follows an empty file's end.
    !lines.get(1).is_some_and(numbers::is_row)
        || header == "0 0" && lines.len() > 2 && starts(&lines[1..])
}

/// Whether the first header has been followed by its rows, or by another header.
pub fn is_whole(lines: &[Line]) -> bool {
    let mut texts =
        lines.iter().map(Line::text).skip_while(|text| !is_header(text) || *text == "0 0");
    let Some((rows, cols, "")) = texts.next().and_then(split_header) else { return false };
    let is_all_cells = |text: &str| Some(text::width(text)) == rows.checked_mul(cols);
    texts
        .enumerate()
        .any(|(row, text)| row + 1 >= rows || is_header(text) || row == 0 && is_all_cells(text))
}

pub fn read(input: &mut Input) -> Result<Option<Entry>, Fault> {
    let (rules, (line, bytes)) = (input.context.verbatim_rules(), input.lines.raw());
    if let Some((puzzle, length, lines)) = rules.and_then(|rules| read_clean(bytes, rules)) {
        input.lines.skip_raw(length, lines);
        return Ok(Some(Entry::new(line, puzzle)));
    }
    loop {
        if let Some(junk) = input.skip_until(Game::LianLianKan, is_header)? {
            return Ok(Some(junk));
        }
        let Some(header) = input.lines.next()? else { return Ok(None) };
        match split_header(header.text()) {
            Some((0, 0, "")) => {}
            Some((rows, cols, "")) => return read_rows(input, header.number, rows, cols).map(Some),
            _ => {
                read_run_on(input, &header)?;
                if let Some(entry) = input.queue.pop_front() {
                    return Ok(Some(entry));
                }
            }
        }
    }
}

/// The fast path: a header, exactly its rows, and the next header or the end mark.
pub fn read_clean(bytes: &[u8], rules: Rules) -> Option<(Puzzle, usize, usize)> {
    fn side(bytes: &[u8]) -> Option<(usize, &[u8])> {
        match *bytes {
            [tens @ b'1'..=b'9', units @ b'0'..=b'9', ..] => {
                Some((usize::from((tens - b'0') * 10 + units - b'0'), &bytes[2..]))
            }
            [units @ b'1'..=b'9', ..] => Some((usize::from(units - b'0'), &bytes[1..])),
            _ => None,
        }
    }
    let (rows, rest) = side(bytes)?;
    let (cols, rest) = side(rest.strip_prefix(b" ")?)?;
    let line_end: &[u8] = if rest.starts_with(b"\r") { b"\r\n" } else { b"\n" };
    let (text, after) =
        rest.strip_prefix(line_end)?.split_at_checked(rows * (cols + line_end.len()))?;
    if !after.starts_with(b"0 0\n") {
        side(side(after)?.1.strip_prefix(b" ")?)
            .filter(|(_, end)| matches!(end, [b'\r' | b'\n', ..]))?;
    }
    let mut cells = Vec::with_capacity(rows * cols);
    let mut clean = rows.max(cols) <= MAX_SIDE;
    for line in text.chunks_exact(cols + line_end.len()) {
        cells.extend_from_slice(&line[..cols]);
        clean &= line[cols] == line_end[0] && line[line.len() - 1] == b'\n';
    }
    let board = (clean & are_clean(&cells)).then(|| Board::from_symbols(cols, cells))?;
    Some((Puzzle::LianLianKan(board, rules), bytes.len() - after.len(), rows + 1))
}

fn read_rows(input: &mut Input, line: u64, height: usize, width: usize) -> Result<Entry, Fault> {
    if let Err(error) = check_written_size(height, width, input) {
        // Refuse before reading on; the rows of a board this large are not worth a message each.
        while input.lines.peek(0).ok().flatten().is_some_and(|row| !is_header(row.text())) {
            input.lines.next()?;
        }
        return Ok(refused(line, error.to_string()));
    }
    let (mut rows, mut found) = (Vec::new(), 0);
    loop {
        let next = match input.lines.peek(0) {
            Err(fault) if found < height => return Err(fault),
            next => next.ok().flatten().map(Line::text),
        };
        // Past the promised rows, only something of their shape counts as one too many.
        let is_row =
            |text: &str| found < height || text::width(text) == width && !text.contains(' ');
        if !next.is_some_and(|text| !is_header(text) && is_row(text)) {
            break;
        }
        rows.extend(input.lines.next()?.filter(|_| found < height));
        found += 1;
    }
    let width_of = |row: &Line| text::width(row.text());
    Ok(
        if let ([cells], true) = (&rows[..], height > 1 && found == 1)
            && width_of(cells) == height * width
        {
            from_cells(cells.text(), [height, width], line, input)
        } else if found != height {
            refused(line, format!("{height} rows were promised and {found} found"))
        } else if let Some(row) = rows.iter().position(|row| width_of(row) != width) {
            let error = Error::row_width(row, width_of(&rows[row]), width);
            Entry::of_error(Game::LianLianKan, line, line_of(&rows), &error)
        } else {
            input.cards(line, &rows)
        },
    )
}

/// The limit is on the cells inside any padding.
fn check_written_size(rows: usize, cols: usize, input: &Input) -> Result<(), Error> {
    let inner =
        |side: usize| side.saturating_sub(2 * input.context.reading.padding).max(side.min(1));
    check_size(inner(rows), inner(cols))
}

/// Text whose line breaks were lost. Kinds must be letters, since digits start the next header.
fn read_run_on(input: &mut Input, first: &Line) -> Result<(), Fault> {
    let mut text = first.text().to_owned();
    while text.len() < MAX_LINE && input.lines.peek(0)?.is_some_and(|line| !is_header(line.text()))
    {
        text.extend(input.lines.next()?.iter().flat_map(|line| [" ", line.text()]));
    }
    let mut rest = text.as_str();
    while let Some((rows, cols, after)) = split_header(rest) {
        let (cells, next) =
            after.split_at(after.find(|c: char| c.is_ascii_digit()).unwrap_or(after.len()));
        if (rows, cols, cells) != (0, 0, "") {
            let entry = from_cells(cells, [rows, cols], first.number, input);
            input.queue.push_back(entry);
        }
        rest = next;
    }
    if !rest.is_empty() {
        let message = format!("found {}, expected ROWS COLS", quoted(rest));
        input.queue.push_back(Entry::invalid(Some(Game::LianLianKan), first.number, message));
    }
    Ok(())
}

/// A board whose rows follow one another on one line.
fn from_cells(text: &str, [rows, cols]: [usize; 2], line: u64, input: &mut Input) -> Entry {
    let cells: Vec<&str> = text.split_whitespace().flat_map(text::characters).collect();
    if let Err(error) = check_written_size(rows, cols, input) {
        return refused(line, error.to_string());
    } else if cells.len() != rows * cols {
        return refused(line, format!("found {} cells, expected {rows}x{cols}", cells.len()));
    }
    let rows = Vec::from_iter(cells.chunks(cols).map(<[&str]>::concat));
    entry_of_characters(&rows, line, |_| None, &input.context, &mut input.notes)
}
