//! Deals as levels that are read back as they were written.

use crate::lianliankan::{Board, Rules};
use crate::reading::LevelKeys;
use serde_json::{Value, json};

/// One line of JSON: the level's name, its grid with any padding, its rules, and its other keys.
pub fn json_deal(board: &Board, rules: Rules, level: &LevelKeys, aim: Option<f64>) -> String {
    let (side, edge) =
        (vec![0; level.padding], vec![vec![0; board.cols() + 2 * level.padding]; level.padding]);
    let rows = board.numbers().into_iter().map(|row| [&side[..], &row, &side].concat());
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
    let fields = fields.map(|(key, value)| format!("{}: {value}", Value::from(key)));
    format!("{{{}}}", Vec::from_iter(fields).join(", "))
}
