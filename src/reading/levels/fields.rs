//! The values of a level's keys, in the ways that files write them.

use super::json;
use crate::error::{Error, Result};
use crate::generators::Dealer;
use crate::parameters::Setting;
use crate::reading::cells::integer;
use serde_json::Value;
use std::borrow::Cow;

/// A level's fields, where `null` is an absent one.
pub struct Fields<'a>(pub &'a Value);

impl<'a> Fields<'a> {
    pub fn get<T>(
        &self,
        key: &str,
        expected: &str,
        read: impl Fn(&'a Value) -> Option<T>,
    ) -> Result<Option<T>> {
        let value = Some(&self.0[key]).filter(|value| !value.is_null());
        let wrong = |value: &Value| {
            Error::board(format!("its {key} is {:.60}, expected {expected}", value.to_string()))
        };
        value.map(|value| read(value).ok_or_else(|| wrong(value))).transpose()
    }

    pub fn count(&self, key: &str) -> Result<Option<usize>> {
        self.get(key, "a whole number", count)
    }
}

/// XML and some exporters write numbers as text.
pub fn whole(value: &Value) -> Option<i64> {
    value.as_i64().or_else(|| {
        value
            .as_str()
            .map_or_else(|| integer(&format!("{}", value.as_f64()?)), |text| integer(text.trim()))
    })
}

pub fn count(value: &Value) -> Option<usize> {
    whole(value)?.try_into().ok()
}

pub fn counts(value: &Value) -> Option<Vec<usize>> {
    match value.as_str() {
        Some(text) => text
            .split([' ', ',', ';', '[', ']'])
            .filter(|word| !word.is_empty())
            .map(|word| word.parse().ok())
            .collect(),
        None => value.as_array()?.iter().map(count).collect(),
    }
}

/// The array that some text spells out, as a spreadsheet's cell does. Any other value is itself.
pub fn spelt_out(value: &Value) -> Cow<'_, Value> {
    // Brackets alone may be cards.
    let is_array = |text: &&str| {
        text.starts_with('[') && text.contains(|c: char| ",\"'".contains(c) || c.is_ascii_digit())
    };
    // JSON5 is read into jaq's values, which a build without filters is spared.
    let parse = |text: &str| match cfg!(feature = "filters") {
        true => json::read(1, text, None).ok().map(|array| json::to_json(&array)),
        false => serde_json::from_str(text).ok(),
    };
    let parsed = value.as_str().map(str::trim).filter(is_array).and_then(parse);
    parsed.map_or(Cow::Borrowed(value), Cow::Owned)
}

/// One value of a cell or several, as `empty` has them.
pub fn cell_values(value: &Value) -> Option<Vec<Value>> {
    let numbers = |text: &str| -> Option<Vec<Value>> {
        let words = text.split([',', ';', ' ']).filter(|word| !word.is_empty());
        words.map(|word| word.parse::<i64>().ok().map(Value::from)).collect()
    };
    let values = match spelt_out(value).into_owned() {
        Value::Array(values) => values,
        one => one.as_str().and_then(numbers).filter(|all| all.len() > 1).unwrap_or(vec![one]),
    };
    let is_cell =
        |it: &Value| it.is_null() || it.is_boolean() || it.is_string() || whole(it).is_some();
    values.iter().all(is_cell).then_some(values)
}

/// A list of `[row, column]`, which may well be off the board.
pub fn cell_list(value: &Value) -> Option<Vec<[i64; 2]>> {
    let cell = |cell: &Value| match cell.as_array()?.as_slice() {
        [row, col] => Some([whole(row)?, whole(col)?]),
        _ => None,
    };
    if value == "[]" {
        return Some(Vec::new());
    }
    spelt_out(value).as_array()?.iter().map(cell).collect()
}

pub fn dealer(value: &Value) -> Option<Dealer> {
    Dealer::parse(&value.as_str()?.trim().to_ascii_lowercase()).ok()
}

pub fn share(value: &Value) -> Option<f64> {
    let written = |text: &str| match text.trim().replace(',', ".").split_once('%') {
        Some((percent, "")) => percent.trim().parse().ok().map(|percent: f64| percent / 100.0),
        _ => text.trim().replace(',', ".").parse().ok(),
    };
    value.as_f64().or_else(|| written(value.as_str()?)).filter(|share| (0.0..=1.0).contains(share))
}

pub fn switch(value: &Value) -> Option<bool> {
    match value.to_string().trim_matches('"').to_ascii_lowercase().as_str() {
        "true" | "yes" | "1" => Some(true),
        "false" | "no" | "0" => Some(false),
        _ => None,
    }
}
