//! What exporters add around a table of numbers. Read as cells, it would change the verdict.

use std::ops::Range;

/// Blank rows above or below a table, or a separator that ends each of its rows.
pub enum Margin {
    None,
    /// The table has no other blank, so only these rows, to this width, are the level.
    Padding(Range<usize>, usize),
    /// The table writes its empty cells as blanks, so the margin is taken for more of them.
    Cells,
}

pub fn margin(table: &[Vec<&str>]) -> Margin {
    let is_filled = |row: &Vec<&str>| row.iter().any(|cell| !cell.is_empty());
    let (Some(first), Some(last)) =
        (table.iter().position(is_filled), table.iter().rposition(is_filled))
    else {
        return Margin::None;
    };
    let (rows, width) = (&table[first..=last], table[first].len() - 1);
    // Some editors end every row but the last with a separator.
    let trails = rows.iter().enumerate().all(|(index, row)| {
        row.get(width..).is_some_and(|end| end == [""] || end.is_empty() && first + index == last)
    });
    let width = if trails { width } else { usize::MAX };
    if !trails && rows.len() == table.len() {
        Margin::None
    } else if rows.iter().flat_map(|row| row.iter().take(width)).any(|cell| cell.is_empty()) {
        Margin::Cells
    } else {
        Margin::Padding(first..last + 1, width)
    }
}

/// Whether some cell is blank, other than after a separator that ends each row.
pub fn has_blank_cells(table: &[Vec<&str>]) -> bool {
    !matches!(margin(table), Margin::Padding(..))
        && table.iter().flatten().any(|cell| cell.is_empty())
}

/// Whether the first row counts 0, 1, 2 and so on above other rows, as a data frame's header does.
pub fn has_header(table: &[Vec<&str>]) -> bool {
    table.len() > 2 && table[0].len() > 2 && counts_up(&table[0])
}

/// Whether the first row and the first column both count up from a blank corner.
pub fn has_index(table: &[Vec<&str>]) -> bool {
    let column = table[1..].iter().filter_map(|row| row.first());
    table.len() > 2 && table[0].strip_prefix(&[""]).is_some_and(counts_up) && counts_up(column)
}

/// Whether the first column counts up from 0 or from 1, beside two other columns or more.
pub fn has_row_numbers(table: &[Vec<&str>]) -> bool {
    let column = || table.iter().filter_map(|row| row.first().filter(|_| row.len() > 2));
    table.len() > 1
        && column().count() == table.len()
        && (counts_up(column()) || counts_up([&"0"].into_iter().chain(column())))
}

fn counts_up<'a>(cells: impl IntoIterator<Item = &'a &'a str>) -> bool {
    cells.into_iter().enumerate().all(|(index, cell)| cell.parse() == Ok(index))
}
