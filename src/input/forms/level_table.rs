//! A CSV file with one level a row.

use super::input::Input;
use crate::base::text::without_mark;
use crate::input::Entry;
use crate::input::keys::{Key, has_letters_of};
use crate::input::levels::{Found, level};
use crate::input::lines::{Fault, NOT_UTF8};
use crate::input::table::{CsvTable, Row};
use serde_json::Value;

pub fn read(input: &mut Input, table: &mut CsvTable) -> Result<Option<Entry>, Fault> {
    let found = loop {
        match table.next(&mut input.lines, &mut input.notes)? {
            None => return Ok(None),
            Some(Row::Header) => {}
            Some(Row::Invalid { line, message }) => break Found::fault(line, message),
            Some(Row::Fields { line, is_damaged: true }) => break Found::fault(line, NOT_UTF8),
            Some(Row::Fields { line, .. }) => {
                let filled = table.fields().filter(|(_, field)| !field.is_empty());
                let keep = &input.context.keep;
                let fields =
                    filled.map(|(name, field)| (name.to_owned(), value(name, field, keep)));
                break Found { is_listed: true, ..Found::of_fields(line, fields.collect()) };
            }
        }
    };
    Ok(Some(level::entry(found, input.count + 1, &input.context, &mut input.notes)))
}

/// A field of the column with this name. The key's own type makes sense of any text, so only a plain
/// integer becomes a number there. The columns to `keep` stay as they were written.
pub fn value(name: &str, field: &str, keep: &[String]) -> Value {
    let text = || without_mark(field).into();
    match Key::named(name) {
        _ if keep.iter().any(|kept| has_letters_of(name, kept)) => text(),
        Some(key) if ["name", "grid", "counts"].contains(&key.name) => text(),
        Some(_) => field.parse::<i64>().map_or_else(|_| text(), Value::from),
        None => typed(field),
    }
}

/// A number where it is one, and `null` for a blank. A leading zero, as in `007`, marks text.
pub fn typed(field: &str) -> Value {
    if matches!(field.as_bytes(), [b'0', b'0'..=b'9', ..]) {
        return field.into();
    }
    let whole = crate::input::cells::integer(field).map(Value::from);
    let number = || field.parse().ok().and_then(serde_json::Number::from_f64).map(Value::from);
    let other = || if field.is_empty() { Value::Null } else { without_mark(field).into() };
    whole.or_else(number).unwrap_or_else(other)
}
