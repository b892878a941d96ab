//! The values by which a level writes its cells, so that its deals can be given back in them.

use crate::input::WrittenIds;
use crate::input::cells::Written;
use crate::input::key_types::{Grid, Ids};
use crate::input::keys::Keys;
use crate::input::legend::Legend;
use crate::lianliankan::board::Token;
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
    for cell in rows.iter().flatten() {
        let value = || match (originals.get(&cell.text()), cell) {
            (Some(&original), _) => original.clone(),
            (None, &Written::Number(number)) => number.into(),
            (None, Written::Text(text)) => text.as_str().into(),
            (None, _) => cell.text().into(),
        };
        match legend.token(cell) {
            Ok(Token::Empty) => _ = ids.empty.get_or_insert_with(value),
            Ok(Token::Stone) => _ = ids.stone.get_or_insert_with(value),
            Ok(Token::Kind(name)) => _ = ids.kinds.entry(name).or_insert_with(value),
            Err(_) => {}
        }
    }
    ids
}
