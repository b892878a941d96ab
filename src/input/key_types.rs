//! The types of a level's keys, each with the ways in which files write it.

use super::cells::{Written, whole_number};
use super::levels::json;
use crate::base::parameters::Setting;
use crate::generators::Dealer;
use crate::lianliankan::{Gravity, Holes};
use serde_json::Value;
use std::borrow::Cow;

pub trait KeyType: Sized {
    /// The error has words that follow "its KEY is VALUE".
    fn read(value: &Value) -> Result<Self, String>;
}

fn expected(what: &str) -> String {
    format!(", expected {what}")
}

impl KeyType for usize {
    fn read(value: &Value) -> Result<Self, String> {
        let count = whole_number(value).and_then(|number| number.try_into().ok());
        count.ok_or_else(|| expected("a whole number"))
    }
}

impl KeyType for bool {
    fn read(value: &Value) -> Result<Self, String> {
        match value.to_string().trim_matches('"').to_ascii_lowercase().as_str() {
            "true" | "yes" | "1" => Ok(true),
            "false" | "no" | "0" => Ok(false),
            _ => Err(expected("true or false")),
        }
    }
}

impl KeyType for Dealer {
    fn read(value: &Value) -> Result<Self, String> {
        let dealer = value.as_str().and_then(|name| Self::parse(&name.trim().to_lowercase()).ok());
        dealer.ok_or_else(|| expected("even, random or covering"))
    }
}

/// Empty text names no movement.
impl KeyType for Option<Gravity> {
    fn read(value: &Value) -> Result<Self, String> {
        match value.as_str().ok_or_else(|| expected("text such as \"down\""))? {
            "" => Ok(None),
            text => text.parse().map(Some).map_err(|error| format!(": {error}")),
        }
    }
}

/// Empty text names no choice.
impl KeyType for Option<Holes> {
    fn read(value: &Value) -> Result<Self, String> {
        match value.as_str().map(|name| name.trim().to_lowercase()).as_deref() {
            Some("") => Ok(None),
            name => name
                .and_then(|name| Holes::parse(name).ok())
                .map(Some)
                .ok_or_else(|| expected("stop, skip or fill")),
        }
    }
}

/// Text or a number.
pub struct Name(pub Value);

impl KeyType for Name {
    fn read(value: &Value) -> Result<Self, String> {
        let is_name = value.is_string() || value.is_number();
        is_name.then(|| Self(value.clone())).ok_or_else(|| expected("text or a number"))
    }
}

/// Cells, nested or joined in any way.
pub struct Grid(pub Value);

impl KeyType for Grid {
    fn read(value: &Value) -> Result<Self, String> {
        let is_grid = value.is_string() || value.is_array();
        let grid = is_grid.then(|| Self(spelt_out(value).into_owned()));
        grid.ok_or_else(|| expected("an array of rows, or a string"))
    }
}

/// One id of a cell, or several.
pub struct Ids(pub Vec<Value>);

impl KeyType for Ids {
    fn read(value: &Value) -> Result<Self, String> {
        let numbers = |text: &str| -> Option<Vec<Value>> {
            let words = text.split([',', ';', ' ']).filter(|word| !word.is_empty());
            words.map(|word| word.parse::<i64>().ok().map(Value::from)).collect()
        };
        let ids = match spelt_out(value).into_owned() {
            Value::Array(ids) => ids,
            one => one.as_str().and_then(numbers).filter(|all| all.len() > 1).unwrap_or(vec![one]),
        };
        let are_ids = ids.iter().all(|id| Written::of(id).is_some());
        are_ids.then_some(Self(ids)).ok_or_else(|| expected("a value or an array of them"))
    }
}

/// The number of cards of each kind.
pub struct Counts(pub Vec<usize>);

impl KeyType for Counts {
    fn read(value: &Value) -> Result<Self, String> {
        let counts: Option<_> = match value {
            Value::String(text) => {
                let words = text.split([' ', ',', ';', '[', ']']).filter(|word| !word.is_empty());
                words.map(|word| word.parse().ok()).collect()
            }
            Value::Array(items) => items.iter().map(|item| usize::read(item).ok()).collect(),
            _ => None,
        };
        counts.map(Self).ok_or_else(|| expected("an array of whole numbers"))
    }
}

/// Rows and columns, which may well be off the board.
pub struct CellList(pub Vec<[i64; 2]>);

impl KeyType for CellList {
    fn read(value: &Value) -> Result<Self, String> {
        let cell = |cell: &Value| match cell.as_array()?.as_slice() {
            [row, col] => Some([whole_number(row)?, whole_number(col)?]),
            _ => None,
        };
        let cells = spelt_out(value).as_array().and_then(|items| items.iter().map(cell).collect());
        cells.map(Self).ok_or_else(|| expected("an array of [row, column]"))
    }
}

/// A share from 0 to 1, which may be written as a percentage.
pub struct Share(pub f64);

impl KeyType for Share {
    fn read(value: &Value) -> Result<Self, String> {
        let written = |text: &str| match text.trim().replace(',', ".").split_once('%') {
            Some((percent, "")) => percent.trim().parse().ok().map(|percent: f64| percent / 100.0),
            _ => text.trim().replace(',', ".").parse().ok(),
        };
        let share = value.as_f64().or_else(|| written(value.as_str()?));
        let share = share.filter(|share| (0.0..=1.0).contains(share)).map(Self);
        share.ok_or_else(|| expected("the share of games to get stuck, from 0 to 1"))
    }
}

/// The array that some text spells out, as a spreadsheet's cell does. Any other value is itself.
pub fn spelt_out(value: &Value) -> Cow<'_, Value> {
    // JSON5 is read into jaq's values, which a build without filters is spared.
    let parse = |text: &str| match cfg!(feature = "filters") {
        true => json::read(1, text).ok().map(|array| json::to_json(&array.value)),
        false => serde_json::from_str(text).ok(),
    };
    let parsed = value.as_str().map(str::trim).filter(|text| text.starts_with('[')).and_then(parse);
    parsed.map_or(Cow::Borrowed(value), Cow::Owned)
}
