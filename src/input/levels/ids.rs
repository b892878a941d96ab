//! The values by which a level writes its cells, so that its deals can be given back in them.

use crate::base::row_col::RowCol;
use crate::input::cells::Written;
use crate::input::key_types::{CellList, Grid, Ids};
use crate::input::keys::Keys;
use crate::input::legend::Legend;
use crate::input::{ExtraIds, WrittenIds};
use crate::lianliankan::board::{EMPTY, STONE, Token};
use serde_json::Value;
use std::collections::HashMap;

/// `rows` are those of its grid, if it has one.
pub fn written_ids(keys: &Keys, rows: &[Vec<Written>], legend: &Legend) -> WrittenIds {
    let [empty, stone] = [&keys.empty, &keys.stone].map(|ids| ids.as_ref()?.0.first().cloned());
    let listed = keys.values.as_ref().map(|Ids(ids)| ids.clone());
    let mut ids = WrittenIds { empty, stone, listed, ..WrittenIds::default() };
    // `"5"` and `true` are read as numbers, but go back as they came.
    let items = keys.grid.iter().filter_map(|Grid(grid)| grid.as_array()).flatten();
    let cells =
        items.flat_map(|item| item.as_array().map_or(std::slice::from_ref(item), Vec::as_slice));
    let originals: HashMap<String, &Value> =
        cells.filter_map(|cell| Some((Written::of(cell)?.text(), cell))).collect();
    let value_of = |cell: &Written| match (originals.get(&cell.text()), cell) {
        (Some(&original), _) => original.clone(),
        (None, &Written::Number(number)) => number.into(),
        (None, Written::Text(text)) => text.as_str().into(),
        (None, _) => cell.text().into(),
    };
    let mut without_cards = Vec::new();
    for (row, cells) in rows.iter().enumerate() {
        for (col, cell) in cells.iter().enumerate() {
            let (symbol, first) = match legend.token(cell) {
                Ok(Token::Empty) => (EMPTY, &mut ids.empty),
                Ok(Token::Stone) => (STONE, &mut ids.stone),
                Ok(Token::Kind(name)) => {
                    ids.kinds.entry(name).or_insert_with(|| value_of(cell));
                    continue;
                }
                Err(_) => continue,
            };
            first.get_or_insert_with(|| value_of(cell));
            without_cards.push(((row, col), symbol, value_of(cell)));
        }
    }
    ids.extra = extra_ids(without_cards, &ids, keys);
    ids
}

fn extra_ids(mut cells: Vec<(RowCol, u8, Value)>, ids: &WrittenIds, keys: &Keys) -> ExtraIds {
    for (sort, first) in [(EMPTY, &ids.empty), (STONE, &ids.stone)] {
        let first = first.as_ref().and_then(Written::of);
        if cells.iter().all(|(_, symbol, id)| *symbol != sort || Written::of(id) == first) {
            cells.retain(|(_, symbol, _)| *symbol != sort);
        }
    }
    let slides = |&(row, col): &RowCol| {
        keys.sliding_stones
            .iter()
            .any(|CellList(listed)| listed.contains(&[row as i64, col as i64]))
    };
    let sliding = cells.iter().find(|(cell, symbol, _)| *symbol == STONE && slides(cell));
    ExtraIds { sliding: sliding.map(|(_, _, id)| id.clone()), cells }
}
