//! One level's object, as a deal or a shape.

use super::grid;
use super::hint::keys_of;
use crate::corpus::forms::{Entry, Note, Reading, integer};
use crate::error::{Error, Result, bail, ensure};
use crate::generators::Stock;
use crate::lianliankan::{Board, Rules};
use crate::text::quoted;
use crate::{Game, Puzzle};
use serde_json::{Map, Value};

/// The keys that are read.
pub const KEYS: [&str; 15] = [
    "name",
    "grid",
    "rows",
    "cols",
    "empty",
    "stone",
    "fill",
    "kinds",
    "copies",
    "cards",
    "counts",
    "outside",
    "gravity",
    "padding",
    "difficulty",
];

/// The end of the note on a deal that may be a shape.
pub const ONE_KIND: &str =
    "its cards are all of one kind, so it may be a shape; if so, give it the key kinds";

/// What a level has beside a board.
#[derive(Clone, Debug, Default)]
pub struct Level {
    /// Text, a number or `null`.
    pub name: Value,
    /// For a shape: a board whose cards mark the cells to deal into, and its rules.
    pub shape: Option<(Board, Rules)>,
    pub stock: Stock,
    pub padding: usize,
    pub difficulty: Option<f64>,
    pub other_keys: Map<String, Value>,
}

impl Level {
    pub fn name(&self) -> String {
        match &self.name {
            Value::Null => String::new(),
            name => name.as_str().map_or_else(|| name.to_string(), str::to_owned),
        }
    }

    /// What messages call the level with this number in its file.
    pub fn label(&self, number: u64) -> String {
        let name = self.name();
        if name.is_empty() {
            format!("level {number}")
        } else {
            format!("level {number}, {}", quoted(&name))
        }
    }
}

/// Whether it is meant as a level, be it a good one or not.
pub fn is_level(value: &Value) -> bool {
    value[0].is_array()
        || value[0].is_string()
        || ["grid", "rows", "cols"].iter().any(|&key| !value[key].is_null())
}

/// The entry of the level on this line and with this number. A shape is an invalid entry, to all
/// but those who look at its `level`.
pub fn entry(
    found: Result<Value, String>,
    (line, number): (u64, u64),
    reading: &Reading,
    rules: Rules,
    notes: &mut Vec<Note>,
) -> Entry {
    let (mut level, mut remarks) = (Level::default(), Vec::new());
    let read = found
        .map_err(Error::board)
        .and_then(|value| read(value, reading, rules, &mut level, &mut remarks));
    let label = level.label(number);
    notes.extend(remarks.iter().map(|text| Note {
        line,
        text: format!("{label}: {text}"),
        is_finding: false,
    }));
    let invalid = |cause: &dyn std::fmt::Display| {
        Entry::invalid(Some(Game::LianLianKan), line, format!("{label}: {cause}"))
    };
    let entry = match read {
        Ok(_) if level.shape.is_some() => invalid(
            &"it is a shape, which the game deals as it runs; measure it with `boardsift survey` and `levels`",
        ),
        Ok((board, rules)) => Entry::new(line, Puzzle::LianLianKan(board, rules)),
        Err(error) => invalid(&error),
    };
    Entry { level: Some(Box::new(level)), ..entry }
}

fn read(
    value: Value,
    reading: &Reading,
    flags: Rules,
    level: &mut Level,
    remarks: &mut Vec<&str>,
) -> Result<(Board, Rules)> {
    let is_bare = value.is_array();
    let value = if is_bare { Value::from_iter([("grid", value)]) } else { value };
    let Value::Object(fields) = &value else {
        bail!(Board, "found {}, expected an object", quoted(&value.to_string()))
    };
    let keys = Keys(&value);
    level.name = keys
        .get("name", "text or a number", |name| {
            (name.is_string() || name.is_number()).then(|| name.clone())
        })?
        .unwrap_or_default();
    ensure!(
        is_level(&value),
        Board,
        "found the keys {}, expected grid, or rows and cols",
        keys_of(&value)
    );
    level.other_keys = fields
        .iter()
        .filter(|(key, _)| !KEYS.contains(&key.as_str()))
        .map(|(key, value)| (key.clone(), value.clone()))
        .collect();
    level.difficulty = keys.get("difficulty", "the share of games to get stuck, from 0 to 1; if it means something else, drop it with a `map`", share)?;
    level.padding = keys.count("padding")?.unwrap_or(reading.padding);
    level.stock = Stock {
        kinds: keys.count("kinds")?,
        copies: keys.count("copies")?,
        cards: keys.count("cards")?,
        counts: keys.get("counts", "an array of whole numbers", counts)?,
    };
    let rules = keys.rules(flags, level.padding)?;
    let is_shape = value["grid"].is_null()
        || ["kinds", "counts", "fill"].iter().any(|&key| !value[key].is_null());
    let board = grid::board(&keys, reading, (is_shape, level.padding), remarks)?;
    if is_shape {
        level.shape = Some((board.clone(), rules));
    } else if board.kinds() == 1 && !is_bare {
        remarks.push(ONE_KIND);
    }
    Ok((board, rules))
}

/// A level's fields, where `null` is an absent one.
pub struct Keys<'a>(pub &'a Value);

impl<'a> Keys<'a> {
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

    fn rules(&self, flags: Rules, padding: usize) -> Result<Rules> {
        let outside = self.get("outside", "true or false", switch)?;
        ensure!(
            outside != Some(false) || padding == 0,
            Board,
            "its padding is room for links, but its outside is false"
        );
        let gravity = self
            .get("gravity", "text such as \"down\"", Value::as_str)?
            .filter(|text| !text.is_empty());
        let gravity = gravity.map(str::parse).transpose()?.unwrap_or(flags.gravity);
        Ok(Rules::new(outside.unwrap_or(flags.outside || padding > 0), gravity))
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

fn count(value: &Value) -> Option<usize> {
    whole(value)?.try_into().ok()
}

fn counts(value: &Value) -> Option<Vec<usize>> {
    match value.as_str() {
        Some(text) => text
            .split([' ', ',', ';', '[', ']'])
            .filter(|word| !word.is_empty())
            .map(|word| word.parse().ok())
            .collect(),
        None => value.as_array()?.iter().map(count).collect(),
    }
}

fn share(value: &Value) -> Option<f64> {
    let written = |text: &str| match text.trim().replace(',', ".").split_once('%') {
        Some((percent, "")) => percent.trim().parse().ok().map(|percent: f64| percent / 100.0),
        _ => text.trim().replace(',', ".").parse().ok(),
    };
    value.as_f64().or_else(|| written(value.as_str()?)).filter(|share| (0.0..=1.0).contains(share))
}

fn switch(value: &Value) -> Option<bool> {
    match value.to_string().trim_matches('"').to_ascii_lowercase().as_str() {
        "true" | "yes" | "1" => Some(true),
        "false" | "no" | "0" => Some(false),
        _ => None,
    }
}
