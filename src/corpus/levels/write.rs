//! Deals as levels that are read back as they were written.

use super::Level;
use crate::lianliankan::board::{EMPTY, STONE, is_card, kind_of};
use crate::lianliankan::{Board, Rules};
use serde_json::{Value, json};

/// One line of JSON: the level's name, its grid with any padding, its rules, and its other keys.
pub fn json_deal(board: &Board, rules: Rules, level: &Level, aim: Option<f64>) -> String {
    let own_number =
        |symbol: u8| board.name_of(symbol).parse::<i64>().ok().filter(|&number| number > 0);
    let has_numbers =
        board.cells().iter().all(|&cell| !is_card(cell) || own_number(cell).is_some());
    let number = |&cell: &u8| match cell {
        EMPTY => 0,
        STONE => -1,
        _ => own_number(cell).filter(|_| has_numbers).unwrap_or(kind_of(cell) as i64 + 1),
    };
    let (side, edge) =
        (vec![0; level.padding], vec![vec![0; board.cols() + 2 * level.padding]; level.padding]);
    let rows = board
        .cells()
        .chunks(board.cols())
        .map(|row| [&side[..], &Vec::from_iter(row.iter().map(number)), &side].concat());
    let fields = [
        ("name", level.name.clone()),
        ("outside", rules.outside.into()),
        ("gravity", rules.gravity.to_string().into()),
        ("padding", json!(Some(level.padding).filter(|&rings| rings > 0))),
        ("difficulty", json!(aim.map(|aim| (aim * 1e6).round() / 1e6))),
        ("grid", json!([&edge[..], &Vec::from_iter(rows), &edge].concat())),
    ];
    let own = fields.iter().filter(|(_, value)| !value.is_null()).map(|(key, value)| (*key, value));
    let fields = own.chain(level.other_keys.iter().map(|(key, value)| (key.as_str(), value)));
    format!(
        "{{{}}}",
        fields
            .map(|(key, value)| format!("{}: {value}", Value::from(key)))
            .collect::<Vec<_>>()
            .join(", ")
    )
}
