//! A file's text as the documents that a filter is given.

use super::remarks::Remarks;
use super::{Syntax, json, table, yaml};
use jaq_fmts::read::xml;
use jaq_json::{Num, Val};
use serde::Deserialize;

/// A document and its line, or the line at fault and the cause. The line is 0 where it is not known.
pub type Document = Result<(u64, Val), (u64, String)>;

impl Syntax {
    pub(super) fn documents(self, text: &str, remarks: &mut Remarks) -> Vec<Document> {
        match self {
            Self::Json | Self::Tiled => vec![json::read(1, text, Some(remarks)).map(|it| (0, it))],
            Self::JsonLines => {
                let read = |(line, span): json::Span| {
                    json::read(line, &text[span], Some(remarks)).map(|value| (line, value))
                };
                json::spans(text, true).map_or_else(
                    |fault| vec![Err(fault)],
                    |all| all.into_iter().map(read).collect(),
                )
            }
            Self::Xml => {
                let nodes = xml::parse_many(text).collect::<Result<_, _>>();
                all(nodes.map_err(|error| (0, format!("found bad XML: {error}"))))
            }
            Self::Yaml => all(yaml::read(text, remarks)),
            Self::Toml => all(read_toml(text)),
            Self::Table => {
                let field = |(name, field): (String, String)| {
                    (name.into(), Val::deserialize(table::typed(&field)).unwrap_or_default())
                };
                let object = |fields: Vec<_>| Val::obj(fields.into_iter().map(field).collect());
                let row = |(line, fields): (u64, Result<_, String>)| {
                    fields.map(object).map_err(|cause| (line, cause))
                };
                let (good, bad): (Vec<_>, Vec<_>) = match table::rows(text, &[], remarks) {
                    Ok(rows) => rows.into_iter().map(row).partition(Result::is_ok),
                    Err(fault) => return vec![Err(fault)],
                };
                // What is no row cannot be in the array, and comes after it.
                let array = Ok((0, good.into_iter().flatten().collect()));
                [array]
                    .into_iter()
                    .chain(bad.into_iter().filter_map(Result::err).map(Err))
                    .collect()
            }
            Self::Text => vec![Ok((0, text.replace("\r\n", "\n").into()))],
        }
    }
}

fn all(parsed: Result<Vec<Val>, (u64, String)>) -> Vec<Document> {
    match parsed {
        Ok(documents) => documents.into_iter().map(|document| Ok((0, document))).collect(),
        Err((line, cause)) => vec![Err((line, cause + "; `raw` gives a filter the file as text"))],
    }
}

/// Dates and times become text.
fn read_toml(text: &str) -> Result<Vec<Val>, (u64, String)> {
    fn convert(value: toml::Value) -> Val {
        match value {
            toml::Value::String(text) => text.into(),
            toml::Value::Datetime(time) => time.to_string().into(),
            toml::Value::Integer(number) => Val::Num(Num::from_integral(number)),
            toml::Value::Float(number) => number.into(),
            toml::Value::Boolean(truth) => truth.into(),
            toml::Value::Array(items) => items.into_iter().map(convert).collect(),
            toml::Value::Table(fields) => {
                Val::obj(fields.into_iter().map(|(key, it)| (key.into(), convert(it))).collect())
            }
        }
    }
    let table = text.parse::<toml::Table>().map_err(|error| {
        let line = |at: usize| text.bytes().take(at).filter(|&byte| byte == b'\n').count() + 1;
        let line = error.span().map_or(0, |span| line(span.start) as u64);
        (line, format!("found bad TOML: {}", error.message()))
    })?;
    Ok(vec![convert(toml::Value::Table(table))])
}
