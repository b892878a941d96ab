//! YAML, with its merge keys applied and its aliases held to the limit of a file.

use super::DOCUMENT_BYTES;
use super::remarks::Remarks;
use jaq_json::{Map, Val};
use saphyr_parser::{Event, Parser};
use std::collections::{HashMap, HashSet};

/// The documents, or the line at fault and the cause.
pub fn read(text: &str, remarks: &mut Remarks) -> Result<Vec<Val>, (u64, String)> {
    inspect(text, remarks)?;
    let documents = jaq_fmts::read::yaml::parse_many(text).map(|it| it.map(|it| merged(&it)));
    documents.collect::<Result<_, _>>().map_err(|error| (0, format!("found bad YAML: {error}")))
}

/// A sequence or a mapping that has not ended yet.
struct Open {
    anchor: usize,
    /// The size of all that came before it.
    start: usize,
    /// `None` for a sequence.
    keys: Option<HashSet<String>>,
    children: usize,
}

/// Notes the keys that are repeated, and adds up the size that the text would have with each alias
/// written out. A few lines of aliases to aliases can stand for gigabytes.
fn inspect(text: &str, remarks: &mut Remarks) -> Result<(), (u64, String)> {
    let (mut open, mut sizes, mut size) = (Vec::<Open>::new(), HashMap::new(), 0);
    for event in Parser::new_from_str(text) {
        let (event, span) = event.map_err(|error| {
            (error.marker().line() as u64, format!("found bad YAML: {}", error.info()))
        })?;
        let (line, start) = (span.start.line() as u64, size);
        let (anchor, start) = match &event {
            &Event::SequenceStart(anchor, _) | &Event::MappingStart(anchor, _) => {
                let keys = matches!(event, Event::MappingStart(..)).then(HashSet::new);
                open.push(Open { anchor, start, keys, children: 0 });
                continue;
            }
            Event::SequenceEnd | Event::MappingEnd => {
                open.pop().map_or((0, start), |ended| (ended.anchor, ended.start))
            }
            Event::Alias(anchor) => {
                size += sizes.get(anchor).unwrap_or(&0);
                (0, start)
            }
            Event::Scalar(text, _, anchor, _) => {
                if let Some(Open { keys: Some(keys), children, .. }) = open.last_mut()
                    && *children % 2 == 0
                    && !keys.insert(text.to_string())
                {
                    remarks.repeated_key(line, text);
                }
                size += text.len();
                (*anchor, start)
            }
            _ => continue,
        };
        size += 1;
        sizes.insert(anchor, size - start);
        open.last_mut().into_iter().for_each(|parent| parent.children += 1);
        if size > DOCUMENT_BYTES {
            let limit = DOCUMENT_BYTES >> 20;
            return Err((
                line,
                format!("its aliases stand for more than the limit of {limit} MiB"),
            ));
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
