//! What the values of a level's grid stand for: its `empty`, `stone` and `fill`, and their defaults.

use super::fields::{Fields, cell_values, whole};
use crate::error::Result;
use crate::lianliankan::board::{self, Token};
use crate::reading::Reading;
use crate::text::quoted;
use serde_json::Value;

/// A cell as it was written. A level's own keys match either sort by its text.
#[derive(Clone)]
pub enum Written {
    Number(i64),
    Text(String),
    Blank,
}

impl Written {
    pub fn of(value: &Value) -> Option<Self> {
        Some(match value {
            Value::Null => Self::Blank,
            Value::Bool(truth) => Self::Number((*truth).into()),
            _ => whole(value)
                .map(Self::Number)
                .or_else(|| Some(Self::Text(value.as_str()?.to_owned())))?,
        })
    }

    pub fn text(&self) -> String {
        match self {
            Self::Number(number) => number.to_string(),
            Self::Text(text) => text.replace(['\u{fe0e}', '\u{fe0f}'], ""),
            Self::Blank => String::new(),
        }
    }
}

/// What each value of a grid stands for.
pub struct Legend<'a> {
    empty: Option<Vec<String>>,
    stone: Option<Vec<String>>,
    fill: Option<Vec<String>>,
    reading: &'a Reading,
    pub is_shape: bool,
}

impl<'a> Legend<'a> {
    pub fn new(fields: &Fields, reading: &'a Reading, is_shape: bool) -> Result<Self> {
        let texts = |value: &Value| {
            cell_values(value)?.iter().map(|value| Some(Written::of(value)?.text())).collect()
        };
        let [empty, stone, fill] = ["empty", "stone", "fill"]
            .map(|key| fields.get(key, "a value or an array of them", texts));
        Ok(Self { empty: empty?, stone: stone?, fill: fill?, reading, is_shape })
    }

    /// Settles what `null` and 0 mean in these cells, and returns a remark on each doubt.
    ///
    /// A key that is `null` is an absent one, as a filter gives it for a field that a level lacks.
    /// But beside cells that are `null` too, an `empty` of `null` names those.
    pub fn settle(&mut self, fields: &Fields, rows: &[Vec<Written>]) -> Vec<&'static str> {
        let has = |is_it: fn(&Written) -> bool| rows.iter().flatten().any(is_it);
        let is_null = |key: &str| fields.0.get(key).is_some_and(Value::is_null);
        let has_null = has(|cell| matches!(cell, Written::Blank));
        if has_null && is_null("empty") {
            self.empty = Some(vec![String::new()]);
        }
        let zero_is_open = self.empty.is_none() && self.is_unnamed("0");
        let zero_is_empty = zero_is_open
            && self.reading.empty == 0
            && has(|cell| matches!(cell, Written::Number(0)));
        let doubts = [
            (
                zero_is_open && has(|cell| matches!(cell, Written::Text(text) if text == "0")),
                "read 0 in a string as a card; if it is empty, give the key empty",
            ),
            (
                zero_is_empty && has_null && self.is_unnamed(""),
                "read both 0 and null as empty; if 0 is a kind, give the key empty the value null",
            ),
            (
                zero_is_empty && is_null("empty"),
                "its empty is null but no cell is, so read 0 as empty; if 0 is a kind, make its empty [null]",
            ),
            (
                !self.is_shape
                    && has(|cell| matches!(cell, Written::Number(_)))
                    && rows.iter().flatten().any(|cell| matches!(cell, Written::Text(word) if word.len() > 2 && word.is_ascii() && self.is_unnamed(word))),
                "read the words among its numbers as kinds; if they are not, name them under empty or stone",
            ),
            (
                has_null && is_null("stone") && !is_null("empty") && self.is_unnamed(""),
                "read null cells as empty; if they are stones, make its stone [null]",
            ),
            (
                has(
                    |cell| matches!(cell, Written::Number(id) if matches!(id >> 28, 1..16) && id & 0xfff_0000 == 0),
                ),
                "some ids look like Tiled's with flip bits, and were read as other kinds; to drop the bits, take each % 268435456 in a `map`",
            ),
        ];
        doubts.into_iter().filter_map(|(applies, remark)| applies.then_some(remark)).collect()
    }

    pub fn is_unnamed(&self, text: &str) -> bool {
        self.is_named(text) == [false; 3]
    }

    fn is_named(&self, text: &str) -> [bool; 3] {
        [&self.empty, &self.stone, &self.fill]
            .map(|values| values.iter().flatten().any(|value| value == text))
    }

    pub fn token(&self, cell: &Written) -> Result<Token, String> {
        let text = cell.text();
        let usual = || match *cell {
            Written::Number(number) if number == self.reading.empty => Ok(Token::Empty),
            Written::Number(number) if number == self.reading.stone => Ok(Token::Stone),
            Written::Number(_) => Ok(Token::Kind(text.clone())),
            _ if text.is_empty() => Ok(Token::Empty),
            _ => board::token(&text),
        };
        let slot = Token::Kind("A".to_owned());
        match self.is_named(&text) {
            [true, false, false] => Ok(Token::Empty),
            [false, true, false] => Ok(Token::Stone),
            [false, false, true] => Ok(slot),
            [false, false, false] => match usual()? {
                Token::Empty if self.empty.is_none() || text.is_empty() => Ok(Token::Empty),
                Token::Stone if self.stone.is_none() => Ok(Token::Stone),
                _ if self.fill.is_some() => Err(format!(
                    "found {}, which is none of its empty, stone and fill",
                    quoted(&text)
                )),
                _ if self.is_shape => Ok(slot),
                _ => Ok(Token::Kind(text)),
            },
            _ => Err(format!("{} is more than one of its empty, stone and fill", quoted(&text))),
        }
    }
}
