//! What to say about a document that holds no level: its keys, and a filter to start from.

use super::xml_advice;
use crate::base::text::quoted;
use serde_json::Value;

pub const LEVEL: &str = "{name: .NAME, rows: .ROWS, cols: .COLS, kinds: .KINDS}";
pub const KEYS_SHOWN: usize = 16;
/// An id's top four bits say how the tile is flipped. An infinite map has no size, and keeps its cells in chunks.
const TILED: &str = r#".. | select(.type? == "tilelayer") | {name, cols: .width, grid: (if .chunks then error("turn off Infinite in Map Properties") elif .data | isarray then .data | map(. % 268435456) else error("save the layer as CSV") end)}"#;

pub const SCRIPT_HINT: &str = r#"found a script, and no board; pick out its levels with `raw` and a `map` such as 'capture("=\\s*(?<all>\\[[\\s\\S]*\\])").all | fromjson5[]'"#;

/// Whether the line starts to declare a list or an object, as in `const levels = [`.
pub fn is_declaration(line: &str) -> bool {
    let starts_value = |text: &str| text.trim_start().starts_with(['[', '{']);
    let has_name = |text: &str| text.chars().filter(char::is_ascii_alphabetic).count() >= 3;
    let is_exported = ["export default", "return "].iter().any(|word| line.starts_with(word));
    is_exported && line.contains(['[', '{'])
        || line.contains([' ', ',', ':'])
            && line
                .split_once('=')
                .is_some_and(|(name, value)| has_name(name) && starts_value(value))
}

fn keys_of(value: &Value) -> String {
    let key = |(key, value): (&String, &Value)| {
        format!("{key:.30}{}", if value.is_null() { " (null)" } else { "" })
    };
    value.as_object().into_iter().flatten().take(KEYS_SHOWN).map(key).collect::<Vec<_>>().join(", ")
}

/// `first` is the document, or its first item if it `is_listed`.
pub fn no_level(first: &Value, is_listed: bool, is_mapped: bool) -> String {
    let found = match first {
        Value::Object(fields) if !fields.is_empty() => format!("the keys {}", keys_of(first)),
        _ => quoted(&first.to_string()),
    };
    if is_mapped {
        return format!(
            "the filter yields no level, but {found}; a level is an object with a grid, or rows and cols"
        );
    }
    if first["layers"].is_array() && first["tilewidth"].is_number() {
        return format!(
            "found a Tiled map; take a level from each layer with a `map` such as '{TILED}'"
        );
    }
    if first["t"].is_string() && (first["c"].is_array() || first["a"].is_object()) {
        return xml_advice::no_level(first);
    }
    if let Some(fields) = first["MonoBehaviour"].as_object() {
        let own = fields.keys().filter(|key| *key == "m_Name" || !key.starts_with("m_"));
        return format!(
            "found a Unity asset with the keys {}; say which is which, with a `map` such as '.MonoBehaviour | {LEVEL}', or with grid: (.GRID | fromhex(4))",
            Vec::from_iter(own.take(KEYS_SHOWN).map(|key| format!("{key:.30}"))).join(", ")
        );
    }
    let top = if is_listed { ".[]" } else { "" };
    let (inner, path) = match first_list(first, 3).filter(|_| !is_listed) {
        Some((path, item)) => (format!(", and under {path} the keys {}", keys_of(item)), path),
        None => (String::new(), top.to_owned()),
    };
    let filter = if path.is_empty() { LEVEL.to_owned() } else { format!("{path} | {LEVEL}") };
    format!(
        "found no level, but {found}{inner}; say which is which, with a `map` such as '{filter}', or with grid: .GRID"
    )
}

/// The path to the items of an array of objects, and the first of those.
fn first_list(value: &Value, depth: usize) -> Option<(String, &Value)> {
    value.as_object().filter(|_| depth > 0)?.iter().find_map(|(key, value)| {
        let (rest, item) = value
            .get(0)
            .filter(|item| item.is_object())
            .map(|item| ("[]".to_owned(), item))
            .or_else(|| first_list(value, depth - 1))?;
        Some((step_to(key) + &rest, item))
    })
}

/// The filter that picks this key out of an object.
pub fn step_to(key: &str) -> String {
    let is_plain = key.starts_with(|c: char| c.is_ascii_alphabetic())
        && key.chars().all(|c| c.is_ascii_alphanumeric() || c == '_');
    if is_plain { format!(".{key}") } else { format!(".{}", Value::from(key)) }
}
