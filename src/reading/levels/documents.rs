//! A file's text as the documents that a filter is given.

use super::{json, table};
use jaq_fmts::read::{toml, xml, yaml};
use jaq_json::Val;
use serde::Deserialize;

/// How a file of levels is written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Syntax {
    Json,
    JsonLines,
    Xml,
    Yaml,
    Toml,
    Table,
    Text,
}

pub const EXTENSIONS: [(&str, Syntax); 8] = [
    ("json", Syntax::Json),
    ("jsonl", Syntax::JsonLines),
    ("xml", Syntax::Xml),
    ("yaml", Syntax::Yaml),
    ("yml", Syntax::Yaml),
    ("toml", Syntax::Toml),
    ("csv", Syntax::Table),
    ("tsv", Syntax::Table),
];

/// A document and its line, or the line at fault and the cause. The line is 0 where it is not known.
pub type Document = Result<(u64, Val), (u64, String)>;

impl Syntax {
    /// By a file's extension, in any letter case.
    pub fn of(extension: &str) -> Self {
        let found = EXTENSIONS.iter().find(|(known, _)| known.eq_ignore_ascii_case(extension));
        found.map_or(Self::Text, |&(_, syntax)| syntax)
    }

    pub(super) fn documents(self, text: &str) -> Vec<Document> {
        match self {
            Self::Json => vec![json::read(1, text).map(|value| (0, value))],
            Self::JsonLines => match json::spans(text, true) {
                Ok(spans) => spans
                    .into_iter()
                    .map(|(line, span)| json::read(line, &text[span]).map(|value| (line, value)))
                    .collect(),
                Err(fault) => vec![Err(fault)],
            },
            Self::Xml => all("XML", xml::parse_many(text)),
            Self::Yaml => all("YAML", yaml::parse_many(text)),
            Self::Toml => all("TOML", [toml::parse(text)]),
            Self::Table => {
                let field = |(name, field): (String, String)| {
                    (name.into(), Val::deserialize(table::typed(&field)).unwrap_or_default())
                };
                let object = |fields: Vec<_>| Val::obj(fields.into_iter().map(field).collect());
                let row = |(line, fields): (u64, Result<_, String>)| {
                    fields.map(object).map_err(|cause| (line, cause))
                };
                let (good, bad): (Vec<_>, Vec<_>) = match table::rows(text) {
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

fn all<E: std::fmt::Display>(
    name: &str,
    parsed: impl IntoIterator<Item = Result<Val, E>>,
) -> Vec<Document> {
    let advice = "`raw` gives the filter the file as text";
    match parsed.into_iter().collect::<Result<Vec<_>, _>>() {
        Ok(documents) => documents.into_iter().map(|document| Ok((0, document))).collect(),
        Err(error) => vec![Err((0, format!("found bad {name}: {error}; {advice}")))],
    }
}
