//! What should be a level, as some file or filter has it.

use super::json::{key_text, to_json};
use crate::base::text::quoted;
use jaq_json::Val;
use serde_json::Value;

#[derive(PartialEq)]
pub struct Found {
    /// The line that it starts on, or 0 where that is not known.
    pub line: u64,
    pub body: Body,
    /// The names that it had twice, with different values, of which only the last is left.
    pub repeated: Vec<String>,
    /// Whether it is an item of its document, and not the whole.
    pub is_listed: bool,
}

#[derive(PartialEq)]
pub enum Body {
    /// An object or a row: its names and values.
    Fields(Vec<(String, Value)>),
    /// An array of rows, and nothing else.
    Rows(Value),
    /// What is wrong with it. It `is_meant` as a level if its file is known to hold levels.
    Fault { message: String, is_meant: bool },
}

impl Found {
    fn new(line: u64, body: Body) -> Self {
        Self { line, body, repeated: Vec::new(), is_listed: false }
    }

    pub fn of_fields(line: u64, fields: Vec<(String, Value)>) -> Self {
        Self::new(line, Body::Fields(fields))
    }

    pub fn fault(line: u64, message: impl Into<String>) -> Self {
        Self::new(line, Body::Fault { message: message.into(), is_meant: true })
    }

    pub fn of_value(line: u64, value: Value) -> Self {
        match value {
            Value::Object(fields) => Self::of_fields(line, fields.into_iter().collect()),
            rows if rows[0].is_array() || rows[0].is_string() => Self::new(line, Body::Rows(rows)),
            other => {
                let message = format!(
                    "found {}, expected a level: an object with a grid, or with rows and cols",
                    quoted(&other.to_string())
                );
                Self::new(line, Body::Fault { message, is_meant: false })
            }
        }
    }

    /// The items of an array of levels, or else the value itself. An array of rows is one level.
    pub fn all_in(value: &Val, line: u64) -> Vec<Self> {
        let is_level = |item: &Val| match item {
            Val::Arr(rows) => matches!(rows.first(), Some(Val::Arr(_))),
            _ => matches!(item, Val::Obj(_)),
        };
        let found = |level: &Val| match level {
            Val::Obj(fields) => {
                let fields = fields.iter().map(|(name, value)| (key_text(name), to_json(value)));
                Self::of_fields(line, fields.collect())
            }
            _ => Self::of_value(line, to_json(level)),
        };
        match value {
            Val::Arr(items) if items.iter().any(is_level) => {
                items.iter().map(|item| Self { is_listed: true, ..found(item) }).collect()
            }
            _ => vec![found(value)],
        }
    }

    pub fn is_fault(&self) -> bool {
        matches!(self.body, Body::Fault { .. })
    }
}
