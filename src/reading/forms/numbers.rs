//! Levels as rows of integers, from a game's data file or a spreadsheet.

use super::exports::{self, Margin};
use super::input::Input;
use crate::Error;
use crate::lianliankan::Board;
use crate::lianliankan::board::{MAX_SIDE, Token};
use crate::reading::cells::{integer, separator, split};
use crate::reading::lines::{Fault, Line};
use crate::reading::{Entry, Reading};
use crate::text::quoted;
use std::collections::BTreeSet;

/// The cells of a row. Where there is a comma, semicolon or tab, a cell may be empty.
fn cells(line: &Line) -> Vec<&str> {
    let text = line.with_tabs();
    // Tabs around a row of spaced numbers only indent it.
    let has_tabs = line.text().contains('\t') || !line.text().contains(' ');
    let marks = [';', ','].into_iter().chain(has_tabs.then_some('\t'));
    match separator(text, marks, |cell| cell.is_empty() || integer(cell).is_some()) {
        Some(mark) => split(text, mark).collect(),
        None => text.split_whitespace().collect(),
    }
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

pub fn token(number: i64, reading: &Reading) -> Token {
    match number {
        _ if number == reading.empty => Token::Empty,
        _ if number == reading.stone => Token::Stone,
        _ => Token::Kind(number.to_string()),
    }
}

fn tokens(cells: &[&str], reading: &Reading) -> Result<Vec<Token>, String> {
    let read = |cell: &str| match integer(cell) {
        Some(number) => Ok(token(number, reading)),
        None if cell.is_empty() => Ok(Token::Empty),
        None => Err(format!("found {}, expected an integer", quoted(cell))),
    };
    cells.iter().copied().take(MAX_SIDE + 1).map(read).collect()
}

fn is_blank_row(line: &Line) -> bool {
    cells(line).iter().all(|cell| cell.is_empty())
}

/// Whether the first level has ended, with every card paired, so that no later row can join it.
pub fn is_whole(lines: &[Line], next: u64, reading: &Reading) -> bool {
    let rows = &lines[lines.iter().take_while(|line| is_title(line)).count()..];
    let level = &rows[..if rows.is_empty() { 0 } else { board_length(rows, reading).0 }];
    let table: Vec<_> = level.iter().map(cells).collect();
    level.len() > 1
        && level[level.len() - 1].number + 1 < next
        && board(&table, reading).is_ok_and(|board| board.odd_kind().is_none())
}

/// A spreadsheet saves a blank line as `,,,`. That is what such a row is, unless the rows around it
/// write their empty cells as blanks too.
fn drop_blank_rows(input: &mut Input) {
    loop {
        let lines = input.lines.preview(2 * MAX_SIDE + 2);
        let lines = &lines[lines.iter().take_while(|line| is_title(line)).count()..];
        let is_together =
            |above: &Line, below: &Line| below.number == above.number + 1 && !is_title(below);
        let stretch = lines.chunk_by(is_together).next().unwrap_or_default();
        let filled = stretch.iter().filter(|line| !is_blank_row(line));
        let table: Vec<_> = filled.map(cells).collect();
        let is_past_the_last = table.is_empty() && input.has_read_a_level;
        let last = stretch.last().map_or(0, |line| line.number);
        let writes_no_blanks =
            is_past_the_last || !table.is_empty() && !exports::has_blank_cells(&table);
        if !writes_no_blanks
            || !input.lines.drop_peeked(|line| line.number <= last && is_blank_row(line))
        {
            return;
        }
    }
}

pub fn read(input: &mut Input) -> Result<Option<Entry>, Fault> {
    drop_blank_rows(input);
    input.has_read_a_level = true;
    let reading = input.reading.clone();
    let Some(first) = input.lines.peek(0)?.cloned() else { return Ok(None) };
    if is_title(&first) {
        input.lines.next()?;
        if input.lines.peek(0)?.is_none_or(|below| !is_row(below)) {
            let message = format!("found {}, expected a row of integers", quoted(first.text()));
            return Ok(Some(Entry::invalid(Some(crate::Game::LianLianKan), first.number, message)));
        }
        input.skip_title(&first);
    }
    let lines = input.lines.preview(MAX_SIDE + 1);
    let (length, spans_blank) = board_length(lines, &reading);
    input.lines.peek(length)?;
    let mut rows = input.lines.take(length);
    if let [height, width] = cells(&rows[0])[..]
        && let Some(below) = rows.get(1).map(|row| cells(row).len())
        && (integer(height), integer(width)) == (Some(rows.len() as i64 - 1), Some(below as i64))
    {
        if below != 2 {
            input.skip_title(&rows.remove(0));
        } else if rows.len() > 2 {
            let text = "read the first row as cards; if it is the size, remove it";
            input.remark(rows[0].number, text);
        }
    }
    if spans_blank {
        let text = "read on past a blank line, because the rows make a level only together";
        input.remark(rows[0].number, text);
    }
    if length > MAX_SIDE {
        super::grid::skip_rest_of_block(input, &rows)?;
    }
    let (kept, table) = table(input, &rows);
    Ok(Some(input.cards(kept[0].number, kept, board(&table, &reading))))
}

/// The rows that are no padding, and their cells.
fn table<'a>(input: &mut Input, rows: &'a [Line]) -> (&'a [Line], Vec<Vec<&'a str>>) {
    // A row that is cut short here is still too wide, even without a separator at its end.
    let row_cells = |row: &'a Line| cells(row).iter().copied().take(MAX_SIDE + 2).collect();
    let mut table: Vec<Vec<&str>> = rows.iter().map(row_cells).collect();
    let mut note = |text: &str| input.remark(rows[0].number, text);
    match exports::margin(&table) {
        Margin::Padding(kept, width) if rows.len() <= MAX_SIDE => {
            note("ignored the blanks around the level; for empty cells there, write their number");
            table.iter_mut().for_each(|row| row.truncate(width));
            return (&rows[kept.clone()], table[kept].to_vec());
        }
        Margin::Cells => {
            note("read the blanks around the level as empty cells, which links may use")
        }
        _ if rows.iter().any(is_blank_row) => {
            note(
                "read a row of blanks as empty cells, since other cells are blank too; if it parts two levels, make it an empty line",
            );
        }
        _ => {}
    }
    (rows, table)
}

fn board(table: &[Vec<&str>], reading: &Reading) -> Result<Board, Error> {
    let read_row = |(row, cells): (usize, &Vec<&str>)| {
        tokens(cells, reading).map_err(|why| Error::in_row(row, why))
    };
    let tokens = table.iter().enumerate().map(read_row).collect::<Result<Vec<_>, _>>()?;
    let board = Board::from_tokens(&tokens)?;
    let is_level_without_header = || {
        let rest = Board::from_tokens(&tokens[1..]);
        board.odd_kind().is_some() && rest.is_ok_and(|rest| rest.odd_kind().is_none())
    };
    if reading.format.is_none()
        && (exports::has_index(table) || exports::has_header(table) && is_level_without_header())
    {
        return Err(Error::board(
            "found what may be the numbers of columns or rows; remove them, or pass `format=numbers` if they are cards",
        ));
    }
    Ok(board)
}

/// How many of `lines` the first board has, and whether it goes on past a blank line.
///
/// A title or a blank line ends a board. But a level has two rows or more and pairs of cards, so
/// blocks of one width that are a level only together are read together.
fn board_length(lines: &[Line], reading: &Reading) -> (usize, bool) {
    let after_blank = |index: usize| lines[index].number > lines[index - 1].number + 1;
    let ends = (1..lines.len())
        .filter(|&index| after_blank(index) || is_title(&lines[index]))
        .chain([lines.len()]);
    let ends: Vec<usize> = ends.collect();

    let width = cells(&lines[0]).len();
    let goes_on = |index: usize| {
        index < lines.len() && is_row(&lines[index]) && cells(&lines[index]).len() == width
    };
    let (mut odd, mut start, mut longest) = (BTreeSet::new(), 0, ends[0]);
    for (block, &end) in ends.iter().enumerate() {
        for token in lines[start..end]
            .iter()
            .flat_map(|line| tokens(&cells(line), reading).unwrap_or_default())
        {
            if let Token::Kind(name) = token
                && !odd.remove(&name)
            {
                odd.insert(name);
            }
        }
        // A lone row belongs with the rows next to it, as in a double-spaced file.
        let lone_row = end == start + 1 || ends.get(block + 1) == Some(&(end + 1));
        if goes_on(end) && lone_row && end == longest {
            longest = ends[block + 1];
        } else if odd.is_empty() {
            return (end, block > 0);
        }
        if !goes_on(end) {
            break;
        }
        start = end;
    }
    (longest, longest > ends[0])
}
