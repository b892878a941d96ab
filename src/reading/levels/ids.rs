//! The values by which a level writes its cells, so that its deals can be given back in them.

use super::fields::{Fields, cell_values, spelt_out};
use super::legend::{Legend, Written};
use crate::lianliankan::board::Token;
use crate::reading::WrittenIds;
use serde_json::Value;
use std::collections::HashMap;

/// `rows` are those of its grid, if it has one.
pub fn written_ids(fields: &Fields, rows: &[Vec<Written>], legend: &Legend) -> WrittenIds {
    let first_of = |key: &str| {
        let named = Some(&fields.0[key]).filter(|value| !value.is_null());
        cell_values(named?)?.into_iter().next()
    };
    let mut ids =
        WrittenIds { empty: first_of("empty"), stone: first_of("stone"), ..WrittenIds::default() };
    ids.listed = Some(&fields.0["values"]).filter(|it| !it.is_null()).and_then(cell_values);
    // `"5"` and `true` are read as numbers, but go back as they came.
    let grid = spelt_out(&fields.0["grid"]);
    let items = grid.as_array().into_iter().flatten();
    let cells =
        items.flat_map(|item| item.as_array().map_or(std::slice::from_ref(item), Vec::as_slice));
    let originals: HashMap<String, &Value> =
        cells.filter_map(|it| Some((Written::of(it)?.text(), it))).collect();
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
