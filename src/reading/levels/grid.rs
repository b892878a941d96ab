//! A level's board: its `grid`, or else a full rectangle of its size.

use super::fields::Fields;
use super::legend::{Legend, Written};
use super::rows::rows;
use crate::error::{Error, Result, bail};
use crate::lianliankan::Board;
use crate::lianliankan::board::{Token, check_size, inside_padding};
use crate::reading::Reading;

/// The board without its padding. A shape's cards are all of one kind.
pub fn board(
    fields: &Fields,
    reading: &Reading,
    (is_shape, padding): (bool, usize),
    remarks: &mut Vec<&str>,
) -> Result<Board> {
    let size = [fields.count("rows")?, fields.count("cols")?];
    if fields.0["grid"].is_null() {
        let remark = "its grid is null, so it is a full rectangle";
        remarks.extend(fields.0.get("grid").map(|_| remark));
        let [Some(rows), Some(cols)] = size else {
            bail!(Board, "without a grid it needs both rows and cols")
        };
        let [rows, cols] = [rows, cols].map(|side| side.saturating_sub(padding.saturating_mul(2)));
        return check_size(rows, cols).map(|()| Board::from_symbols(cols, vec![b'A'; rows * cols]));
    }
    let mut legend = Legend::new(fields, reading, is_shape)?;
    let in_row = |error: Error| match error.row() {
        Some(row) => Error::board(format!("in row {}, {error}", row + 1)),
        None => error,
    };
    let rows = rows(&fields.0["grid"], size, &legend, remarks).map_err(in_row)?;
    remarks.extend(legend.settle(fields, &rows));
    let tokens = |(index, row): (usize, &Vec<Written>)| {
        row.iter().map(|cell| legend.token(cell).map_err(|why| Error::in_row(index, why))).collect()
    };
    let outer = [rows.len(), rows.iter().map(Vec::len).max().unwrap_or(0)];
    let [height, width] =
        outer.map(|side| side.saturating_sub(padding.saturating_mul(2)).max(side.min(1)));
    check_size(height, width)?;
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
    Ok(inner)
}
