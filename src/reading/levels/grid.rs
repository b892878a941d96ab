//! A level's board: its `grid`, or else a full rectangle of its size.

use super::cell_lists::CellLists;
use super::fields::Fields;
use super::ids::written_ids;
use super::legend::{Legend, Written};
use super::rows::{Size, rows};
use crate::error::{Error, Result, bail};
use crate::lianliankan::Board;
use crate::lianliankan::board::{Token, check_size, inside_padding};
use crate::reading::{Context, LevelKeys};

/// The board without its padding. A shape's cards are all of one kind.
pub fn board(
    fields: &Fields,
    context: &Context,
    is_shape: bool,
    keys: &mut LevelKeys,
    remarks: &mut Vec<&str>,
) -> Result<Board> {
    let size = [fields.count("rows")?, fields.count("cols")?];
    let (legend, grid) = (Legend::new(fields, &context.reading, is_shape), &fields.0["grid"]);
    if grid.is_null() {
        let is_full = fields.0["fill_cells"].is_null();
        remarks.extend(
            fields
                .0
                .get("grid")
                .filter(|_| is_full)
                .map(|_| "its grid is null, so it is a full rectangle"),
        );
        keys.ids =
            legend.ok().filter(|_| context.keeps_ids).map(|it| written_ids(fields, &[], &it));
        return of_size(fields, size, keys.padding);
    }
    let mut legend = legend?;
    let rows = rows(grid, size, &legend, remarks).map_err(in_row)?;
    remarks.extend(legend.settle(fields, &rows));
    let board = of_rows(fields, size, keys.padding, &rows, &legend)?;
    keys.ids = context.keeps_ids.then(|| written_ids(fields, &rows, &legend));
    Ok(board)
}

fn in_row(error: Error) -> Error {
    match error.row() {
        Some(row) => Error::board(format!("in row {}, {error}", row + 1)),
        None => error,
    }
}

fn of_size(fields: &Fields, size: Size, padding: usize) -> Result<Board> {
    let [Some(rows), Some(cols)] = size else {
        bail!(Board, "without a grid it needs both rows and cols")
    };
    check_size(rows.saturating_sub(2 * padding), cols.saturating_sub(2 * padding))?;
    let lists = CellLists::new(fields, [rows, cols], padding)?;
    let unlisted = if lists.has_fill { Token::Empty } else { Token::Kind("A".to_owned()) };
    let token = |cell| lists.token(cell).unwrap_or_else(|| unlisted.clone());
    let row = |row| Vec::from_iter((padding..cols - padding).map(|col| token((row, col))));
    lists.mark(Board::from_tokens(&Vec::from_iter((padding..rows - padding).map(row)))?)
}

fn of_rows(
    fields: &Fields,
    size: Size,
    padding: usize,
    rows: &[Vec<Written>],
    legend: &Legend,
) -> Result<Board> {
    let outer = [rows.len(), rows.iter().map(Vec::len).max().unwrap_or(0)];
    let [height, width] = outer.map(|side| side.saturating_sub(2 * padding).max(side.min(1)));
    check_size(height, width)?;
    let lists = CellLists::new(fields, outer, padding)?;
    let tokens = |(row, cells): (usize, &Vec<Written>)| {
        let token = |(col, cell)| lists.token((row, col)).map_or_else(|| legend.token(cell), Ok);
        cells
            .iter()
            .enumerate()
            .map(token)
            .collect::<Result<_, _>>()
            .map_err(|why| Error::in_row(row, why))
    };
    let tokens = rows.iter().enumerate().map(tokens).collect::<Result<Vec<Vec<_>>>>();
    let inner = tokens
        .and_then(|tokens| inside_padding(&tokens, padding, &Token::Empty))
        .and_then(|inner| Board::from_tokens(&inner))
        .map_err(in_row)?;
    for (name, said, found) in
        [("rows", size[0], [outer[0], height]), ("cols", size[1], [outer[1], width])]
    {
        if let Some(said) = said.filter(|said| !found.contains(said)) {
            bail!(Board, "its {name} is {said}, but its grid has {}", found[0]);
        }
    }
    lists.mark(inner)
}
