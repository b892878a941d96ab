//! What exporters add around a table of numbers. Read as cells, it would change the verdict.

/// Drops the blank cell after a separator that ends every row, or all but the last, and tells
/// whether it did. A table with other blanks writes its empty cells that way, and keeps it.
pub fn drop_trailing_separators(table: &mut [Vec<&str>]) -> bool {
    let width = table[0].len().saturating_sub(1);
    let is_full = |cells: &[&str]| cells.len() == width && !cells.contains(&"");
    let trails = |row: &Vec<&str>| row.strip_suffix(&[""]).is_some_and(is_full);
    let [above @ .., last] = &*table else { return false };
    let all_trail = above.iter().all(trails) && (trails(last) || is_full(last));
    if all_trail {
        table.iter_mut().for_each(|row| row.truncate(width));
    }
    all_trail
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

fn counts_up<'a>(cells: impl IntoIterator<Item = &'a &'a str>) -> bool {
    cells.into_iter().enumerate().all(|(index, cell)| cell.parse() == Ok(index))
}
