//! CSV files with a header, as rows of named fields.

use super::Found;
use super::level::KEYS;
use crate::reading::cells;
use crate::text::without_mark;
use serde_json::Value;

/// The fields of each row by their names in the header, or what is wrong with it, with its line.
pub type Rows = Vec<(u64, Result<Vec<(String, String)>, String>)>;

/// Whether the line is the header of a table of levels.
pub fn starts(header: &str) -> bool {
    let (_, found) = cells::header(header, &["rows", "cols", "board"]);
    found.contains(&"rows") && found.contains(&"cols") && !found.contains(&"board")
}

pub fn rows(text: &str) -> Result<Rows, (u64, String)> {
    let text = text.replace("\r\n", "\n").replace('\r', "\n");
    let is_filled = |line: &&str| !line.starts_with("sep=") && line.contains(char::is_alphanumeric);
    let mut parser = csv::ReaderBuilder::new();
    parser
        .delimiter(cells::header(text.lines().find(is_filled).unwrap_or_default(), &KEYS).0)
        .has_headers(false)
        .flexible(true)
        .trim(csv::Trim::All);
    let (mut header, mut rows) = (None::<csv::StringRecord>, Vec::new());
    for record in parser.from_reader(text.as_bytes()).into_records() {
        let record = record.map_err(|error| {
            (error.position().map_or(0, csv::Position::line), error.to_string())
        })?;
        // A record's position is that of the blank lines before it.
        let blanks = |at: &csv::Position| {
            text.bytes().skip(at.byte() as usize).take_while(|&byte| byte == b'\n').count() as u64
        };
        let line = record.position().map_or(0, |at| at.line() + blanks(at));
        match &header {
            _ if record.iter().all(str::is_empty) || record[0].starts_with("sep=") => {}
            // A title has one field, above rows that have more.
            None if record.len() > 1
                && record.iter().filter(|field| !field.is_empty()).count() == 1 => {}
            None => header = Some(record),
            Some(header) if *header == record => {}
            Some(header) if record.iter().skip(header.len()).any(|field| !field.is_empty()) => {
                let found =
                    format!("found {} fields under a header of {}", record.len(), header.len());
                rows.push((line, Err(found + "; put quotes round text that has a separator")));
            }
            Some(header) => {
                let fields = record.iter().chain(std::iter::repeat("")).map(str::to_owned);
                rows.push((line, Ok(header.iter().map(str::to_owned).zip(fields).collect())));
            }
        }
    }
    Ok(rows)
}

/// A number where it is one, and `null` for a blank. A leading zero, as in `007`, marks text.
pub fn typed(field: &str) -> Value {
    if matches!(field.as_bytes(), [b'0', b'0'..=b'9', ..]) {
        return field.into();
    }
    let whole = cells::integer(field).map(Value::from);
    let number = || field.parse().ok().and_then(serde_json::Number::from_f64).map(Value::from);
    whole
        .or_else(number)
        .unwrap_or_else(|| if field.is_empty() { Value::Null } else { without_mark(field).into() })
}

/// One level a row. Its keys may be in any letter case, and its name and grid stay as they were written.
pub fn levels(text: &str) -> Result<Vec<Found>, (u64, String)> {
    let key = |name: &str| KEYS.into_iter().find(|key| key.eq_ignore_ascii_case(name));
    let field = |(name, field): (String, String)| match key(&name) {
        Some(key @ ("name" | "grid")) => (key.to_owned(), without_mark(&field).into()),
        key => (key.map_or(name, str::to_owned), typed(&field)),
    };
    let level = |fields: Vec<(String, String)>| {
        fields.into_iter().filter(|(_, field)| !field.is_empty()).map(field).collect()
    };
    Ok(rows(text)?.into_iter().map(|(line, fields)| (line, fields.map(level))).collect())
}
