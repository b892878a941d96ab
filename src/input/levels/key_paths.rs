//! The keys of a file, for someone who is about to write its filter.

use super::advice::step_to;
use super::filter::deep_stack;
use super::{DOCUMENT_BYTES, Syntax, json};
use crate::Stop;
use crate::input::lines::Rest;
use crate::input::notes::Notes;
use serde_json::Value;

const MOST_PATHS: usize = 60;
/// The items of an array, and the documents of a file, that are looked at.
const MOST_ITEMS: usize = 20;

/// The path to each value that has no keys inside it, as a filter writes it, with the start of the
/// first such value. Empty for a file that cannot be parsed.
pub fn key_paths(name: &str, text: &str) -> Vec<(String, String)> {
    let Some(room) = deep_stack::room_for(&[text]).ok().filter(|_| text.len() <= DOCUMENT_BYTES)
    else {
        return Vec::new();
    };
    let (syntax, text) =
        (Syntax::of(name.as_ref()), Rest { text: text.to_owned(), bad_line: None });
    let list = move || {
        let (documents, mut paths) =
            (syntax.documents(&text, |_| false, &mut Notes::default()), Vec::new());
        for (_, document) in documents.into_iter().flatten().take(MOST_ITEMS) {
            add_paths(&json::to_json(&document), "", &mut paths);
        }
        paths
    };
    deep_stack::run(room, &Stop::new(), list).ok().and_then(Result::ok).unwrap_or_default()
}

fn add_paths(value: &Value, path: &str, paths: &mut Vec<(String, String)>) {
    let whole = if path.is_empty() { "." } else { path };
    match value {
        _ if paths.len() >= MOST_PATHS => {}
        Value::Object(fields) => {
            for (key, field) in fields {
                add_paths(field, &format!("{path}{}", step_to(key)), paths);
            }
        }
        Value::Array(items) if items.iter().any(Value::is_object) => {
            for item in items.iter().filter(|item| item.is_object()).take(MOST_ITEMS) {
                add_paths(item, &format!("{whole}[]"), paths);
            }
        }
        _ if paths.iter().any(|(known, _)| known == whole) => {}
        _ => paths.push((whole.to_owned(), format!("{:.40}", value.to_string()))),
    }
}

#[test]
fn each_path_is_listed_once_with_its_first_value() {
    let text = r#"{"stages": [{"w": 4, "my tiles": [[1, 2]]}, {"w": 6, "h": 2}]}"#;
    let paths = Vec::from_iter(key_paths("a.json", text).into_iter().map(|(a, b)| a + "=" + &b));
    assert_eq!(paths, [r#".stages[]."my tiles"=[[1,2]]"#, ".stages[].w=4", ".stages[].h=2"]);
}
