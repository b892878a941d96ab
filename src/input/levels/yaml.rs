//! YAML, with its merge keys applied and its aliases held to the limit of a file.

use super::DOCUMENT_BYTES;
use crate::input::keys::repeated;
use jaq_json::{Map, Val};
use saphyr_parser::{Event, Parser};
use std::collections::HashMap;
use xxhash_rust::xxh3::xxh3_64_with_seed;

/// The documents, or the line at fault and the cause. `can_matter` tells the keys that must not be
/// repeated with another value.
pub fn read(text: &str, can_matter: fn(&str) -> bool) -> Result<Vec<Val>, (u64, String)> {
    inspect(text, can_matter)?;
    let documents =
        jaq_fmts::read::yaml::parse_many(text).map(|document| document.map(|value| merged(&value)));
    documents.collect::<Result<_, _>>().map_err(|error| (0, format!("found bad YAML: {error}")))
}

/// A value, with each alias in it written out.
#[derive(Clone, Copy, Default)]
struct Node {
    size: usize,
    digest: u64,
}

/// A sequence or a mapping that has not ended yet.
#[derive(Default)]
struct Open {
    anchor: usize,
    node: Node,
    /// For a mapping, the digest of each key's value.
    values: Option<HashMap<String, u64>>,
    /// The key whose value comes next, and its line.
    key: Option<(String, u64)>,
}

/// Refuses a key that is repeated, and text that would be too large with each alias written out. A
/// few lines of aliases to aliases can stand for gigabytes.
pub fn inspect(text: &str, can_matter: fn(&str) -> bool) -> Result<(), (u64, String)> {
    let (mut open, mut anchored, mut total) =
        (Vec::<Open>::new(), HashMap::<usize, Node>::new(), 0);
    for event in Parser::new_from_str(text) {
        let (event, span) = event.map_err(|error| {
            (error.marker().line() as u64, format!("found bad YAML: {}", error.info()))
        })?;
        let (line, mut name) = (span.start.line() as u64, String::new());
        let (anchor, node) = match &event {
            &Event::SequenceStart(anchor, _) | &Event::MappingStart(anchor, _) => {
                let values = matches!(event, Event::MappingStart(..)).then(HashMap::new);
                open.push(Open { anchor, values, ..Open::default() });
                continue;
            }
            Event::SequenceEnd | Event::MappingEnd => {
                let ended = open.pop().unwrap_or_default();
                (ended.anchor, ended.node)
            }
            Event::Alias(anchor) => {
                let node = anchored.get(anchor).copied().unwrap_or_default();
                total += node.size;
                (0, node)
            }
            Event::Scalar(text, _, anchor, _) => {
                (name, total) = (text.to_string(), total + text.len() + 1);
                (
                    *anchor,
                    Node { size: text.len() + 1, digest: xxh3_64_with_seed(text.as_bytes(), 0) },
                )
            }
            _ => continue,
        };
        if total > DOCUMENT_BYTES {
            let limit = DOCUMENT_BYTES >> 20;
            return Err((
                line,
                format!("its aliases stand for more than the limit of {limit} MiB"),
            ));
        }
        anchored.insert(anchor, node);
        let Some(parent) = open.last_mut() else { continue };
        parent.node.size += node.size + 1;
        parent.node.digest = xxh3_64_with_seed(&node.digest.to_le_bytes(), parent.node.digest);
        match (&mut parent.values, parent.key.take()) {
            (None, _) => {}
            (Some(_), None) => parent.key = Some((name, line)),
            (Some(values), Some((key, line))) => {
                let differs = values
                    .insert(key.clone(), node.digest)
                    .is_some_and(|first| first != node.digest);
                if differs && can_matter(&key) {
                    return Err((line, repeated(&key)));
                }
            }
        }
    }
    Ok(())
}

/// The key `<<` lends a mapping the keys of one or more others. Its own win, and then the earlier.
fn merged(value: &Val) -> Val {
    let fields = match value {
        Val::Arr(items) => return items.iter().map(merged).collect(),
        Val::Obj(fields) => fields,
        _ => return value.clone(),
    };
    let merge_key = Val::from("<<".to_owned());
    let mut own: Map = fields.iter().map(|(key, value)| (key.clone(), merged(value))).collect();
    let lenders = match own.get(&merge_key) {
        Some(Val::Arr(lenders)) => lenders.to_vec(),
        lender => Vec::from_iter(lender.cloned()),
    };
    for lender in lenders {
        let Val::Obj(lent) = lender else { continue };
        own.shift_remove(&merge_key);
        for (key, value) in lent.iter() {
            own.entry(key.clone()).or_insert_with(|| value.clone());
        }
    }
    Val::obj(own)
}
