//! The keys of a level, and the other spellings that pass for them.

use super::fields::{cell_list, cell_values, count, counts, dealer, share, spelt_out, switch};
use super::json::{key_text, to_json};
use super::remarks::Remarks;
use jaq_json::Val;
use serde_json::{Map, Value};

/// Whether a value is of the type that a key takes.
type Suits = fn(&Value) -> bool;

const NUMBER: Suits = |value| count(value).is_some();
const VALUES: Suits = |value| cell_values(value).is_some();

const CELLS: Suits = |value| cell_list(value).is_some();

/// A value of another type is an error under these.
const STRICT_KEYS: [(&str, Suits); 15] = [
    ("name", |value| value.is_string() || value.is_number()),
    ("grid", |value| value.is_string() || value.is_array()),
    ("rows", NUMBER),
    ("cols", NUMBER),
    ("empty", VALUES),
    ("stone", VALUES),
    ("fill", VALUES),
    ("kinds", NUMBER),
    ("copies", NUMBER),
    ("cards", NUMBER),
    ("counts", |value| counts(value).is_some()),
    ("outside", |value| switch(value).is_some()),
    ("gravity", Value::is_string),
    ("padding", NUMBER),
    ("difficulty", |value| share(value).is_some()),
];

/// Files that use one of these for something else must keep working, so there it stays unread.
const LENIENT_KEYS: [(&str, Suits); 8] = [
    ("dealer", |value| dealer(value).is_some()),
    ("max_shuffles", NUMBER),
    ("values", |value| spelt_out(value).is_array() && cell_values(value).is_some()),
    ("fill_cells", CELLS),
    ("empty_cells", CELLS),
    ("stone_cells", CELLS),
    ("sliding_stones", CELLS),
    ("frozen_cells", CELLS),
];

fn keys() -> impl Iterator<Item = &'static (&'static str, Suits)> {
    STRICT_KEYS.iter().chain(&LENIENT_KEYS)
}

pub fn names() -> Vec<&'static str> {
    keys().map(|&(name, _)| name).collect()
}

/// The key that has the same letters, as `frozen_cells` has those of `frozenCells`.
pub fn resembled(key: &str) -> Option<&'static str> {
    let letters = |text: &str| text.replace(['_', '-', ' '], "").to_ascii_lowercase();
    let own = letters(key);
    LENIENT_KEYS.iter().map(|&(name, _)| name).find(|name| letters(name) == own)
}

/// Whether a level's field is read.
pub fn is_read(key: &str, value: &Value) -> bool {
    STRICT_KEYS.iter().any(|&(name, _)| name == key)
        || LENIENT_KEYS
            .iter()
            .any(|&(name, suits)| name == key && (value.is_null() || suits(value)))
}

/// The levels that a value stands for: the items of an array of them, or else itself. An array of
/// rows is one level.
pub fn levels_in(value: &Val, line: u64, remarks: &mut Remarks) -> Vec<Value> {
    let is_level = |item: &Val| match item {
        Val::Arr(rows) => matches!(rows.first(), Some(Val::Arr(_))),
        _ => matches!(item, Val::Obj(_)),
    };
    match value {
        Val::Arr(items) if items.iter().any(is_level) => {
            items.iter().map(|item| to_level(item, line, remarks)).collect()
        }
        _ => vec![to_level(value, line, remarks)],
    }
}

fn to_level(level: &Val, line: u64, remarks: &mut Remarks) -> Value {
    let Val::Obj(fields) = level else { return to_json(level) };
    respelt(fields.iter().map(|(key, it)| (key_text(key), to_json(it))).collect(), line, remarks)
}

/// A key in another letter case, or with spaces around it, gets its exact spelling. It stays as it is
/// beside that spelling, and where its value shows that the file means something else by it.
pub fn respelt(fields: Vec<(String, Value)>, line: u64, remarks: &mut Remarks) -> Value {
    let absent =
        Vec::from_iter(keys().filter(|(name, _)| fields.iter().all(|(key, _)| key != name)));
    let mut object = Map::new();
    for (key, value) in fields {
        let meant = absent.iter().find(|(name, suits)| {
            name.eq_ignore_ascii_case(key.trim()) && (value.is_null() || suits(&value))
        });
        let key = meant.map_or(key, |(name, _)| (*name).to_owned());
        if object.insert(key.clone(), value).is_some() {
            remarks.repeated_key(line, &key);
        }
    }
    Value::Object(object)
}
