//! A file's text as the documents that a filter is given.

use super::{Syntax, json, unity, yaml};
use crate::input::forms::level_table::typed;
use crate::input::keys::repeated;
use crate::input::lines::{Fault, Lines, NOT_UTF8, Rest};
use crate::input::notes::Notes;
use crate::input::table::{CsvTable, Row};
use jaq_fmts::read::xml;
use jaq_json::{Map, Num, Val};
use serde::Deserialize;
use std::io::Cursor;

/// A document and its line, or the line at fault and the cause. The line is 0 where it is not known.
pub type Document = Result<(u64, Val), (u64, String)>;

impl Syntax {
    /// `can_matter` tells the keys that must not be repeated with another value.
    pub(super) fn documents(
        self,
        file: &Rest,
        can_matter: fn(&str) -> bool,
        notes: &mut Notes,
    ) -> Vec<Document> {
        let text = file.text.as_str();
        match (self, file.bad_line) {
            (Self::JsonLines, _) => json_lines(file, can_matter),
            (Self::Table, _) => {
                table(file, notes).unwrap_or_else(|fault| vec![Err((fault.line, fault.message))])
            }
            (_, Some(line)) => vec![Err((line, NOT_UTF8.to_owned()))],
            (Self::Json, _) => {
                let document = read_json(1, &json::without_fences(text.to_owned()), can_matter);
                vec![document.map(|value| (0, value))]
            }
            (Self::Xml, _) => {
                let nodes = xml::parse_many(text).collect::<Result<_, _>>();
                all(nodes.map_err(|error| (0, format!("found bad XML: {error}"))))
            }
            (Self::Yaml, _) => all(yaml::read(text, can_matter)),
            (Self::Unity, _) => all(unity::read(text, can_matter)),
            (Self::Toml, _) => all(read_toml(text)),
            (Self::Text | Self::Workbook, _) => vec![Ok((0, text.replace("\r\n", "\n").into()))],
        }
    }
}

/// `line` is the one that the text starts on.
pub fn read_json(
    line: u64,
    text: &str,
    can_matter: fn(&str) -> bool,
) -> Result<Val, (u64, String)> {
    let parsed = json::read(line, text)?;
    match parsed.repeated_keys.iter().find(|(key, _)| can_matter(key)) {
        Some((key, _)) => Err((line, repeated(key))),
        None => Ok(parsed.value),
    }
}

fn json_lines(file: &Rest, can_matter: fn(&str) -> bool) -> Vec<Document> {
    let text = json::without_fences(file.text.clone());
    let read = |(line, span): json::Span| match &text[span] {
        damaged if file.is_damaged(damaged) => Err((line, NOT_UTF8.to_owned())),
        value => read_json(line, value, can_matter).map(|value| (line, value)),
    };
    json::spans(&text, true)
        .map_or_else(|fault| vec![Err(fault)], |all| all.into_iter().map(read).collect())
}

/// One array with an object for each row. What is no row cannot be in it, and comes after it.
fn table(file: &Rest, notes: &mut Notes) -> Result<Vec<Document>, Fault> {
    let mut lines = Lines::new(Box::new(Cursor::new(file.text.clone())));
    let mut table = CsvTable::under_any_header(&mut lines, notes)?;
    let (mut objects, mut faults) = (Vec::new(), Vec::new());
    while let Some(row) = table.next(&mut lines, notes)? {
        match row {
            Row::Header => {}
            Row::Invalid { line, message } => faults.push(Err((line, message))),
            Row::Fields { line, .. } => match object_of_row(&table, file) {
                Ok(object) => objects.push(object),
                Err(cause) => faults.push(Err((line, cause))),
            },
        }
    }
    Ok([Ok((0, objects.into_iter().collect()))].into_iter().chain(faults).collect())
}

/// A field that the row lacks takes no room, and is `null` to a filter all the same.
fn object_of_row(table: &CsvTable, file: &Rest) -> Result<Val, String> {
    let mut object = Map::default();
    for (name, field) in
        table.fields().filter(|(name, field)| !name.is_empty() || !field.is_empty())
    {
        if file.is_damaged(field) {
            return Err(NOT_UTF8.to_owned());
        }
        let value = Val::deserialize(typed(field)).unwrap_or_default();
        let earlier = object.insert(name.to_owned().into(), value.clone());
        if earlier.is_some_and(|earlier| earlier != value) && !name.is_empty() {
            return Err(repeated(name));
        }
    }
    Ok(Val::obj(object))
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
            toml::Value::Table(fields) => Val::obj(
                fields.into_iter().map(|(key, field)| (key.into(), convert(field))).collect(),
            ),
        }
    }
    let table = text.parse::<toml::Table>().map_err(|error| {
        let line = |at: usize| text.bytes().take(at).filter(|&byte| byte == b'\n').count() + 1;
        let line = error.span().map_or(0, |span| line(span.start) as u64);
        (line, format!("found bad TOML: {}", error.message()))
    })?;
    Ok(vec![convert(toml::Value::Table(table))])
}
