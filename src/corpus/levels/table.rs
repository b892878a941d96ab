//! CSV files with a header, as rows of named fields.

use super::Found;
use super::level::KEYS;
use crate::text::without_mark;
use serde_json::Value;

/// The fields of each row by their names in the header, or what is wrong with it, with its line.
pub type Rows = Vec<(u64, Result<Vec<(String, String)>, String>)>;

/// The separator that the line has most of.
fn separator(header: &str) -> u8 {
    [b'|', b'\t', b';', b',']
        .into_iter()
        .max_by_key(|&mark| header.bytes().filter(|&byte| byte == mark).count())
        .unwrap_or(b',')
}

/// Whether the line is the header of a table of levels.
pub fn starts(header: &str) -> bool {
    let cells = || {
        header.split(char::from(separator(header))).map(|cell| cell.trim().trim_matches('"').trim())
    };
    let has = |name: &str| cells().any(|cell| cell.eq_ignore_ascii_case(name));
    has("rows") && has("cols") && !has("board")
}

pub fn rows(text: &str) -> Result<Rows, (u64, String)> {
    let text = text.replace("\r\n", "\n").replace('\r', "\n");
    let is_filled = |line: &&str| !line.starts_with("sep=") && line.contains(char::is_alphanumeric);
    let mut parser = csv::ReaderBuilder::new();
    parser
        .delimiter(separator(text.lines().find(is_filled).unwrap_or_default()))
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
                rows.push((line, Err(format!(
                        "found {} fields under a header of {}; put quotes round text that has a separator",
                        record.len(),
                        header.len()
                    ))));
            }
            Some(header) => {
                let fields = header.iter().zip(record.iter().chain(std::iter::repeat("")));
                rows.push((
                    line,
                    Ok(fields.map(|(name, field)| (name.to_owned(), field.to_owned())).collect()),
                ));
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
    let whole = super::super::forms::integer(field).map(Value::from);
    let number = || field.parse().ok().and_then(serde_json::Number::from_f64).map(Value::from);
    whole
        .or_else(number)
        .unwrap_or_else(|| if field.is_empty() { Value::Null } else { without_mark(field).into() })
}

/// One level a row. Its keys may be in any letter case, and its name and grid stay as they were written.
pub fn levels(text: &str) -> Result<Vec<Found>, (u64, String)> {
    let field = |(name, field): (String, String)| match KEYS
        .iter()
        .find(|key| key.eq_ignore_ascii_case(&name))
    {
        Some(&key @ ("name" | "grid")) => (key.to_owned(), without_mark(&field).into()),
        key => (key.map_or(name, |&key| key.to_owned()), typed(&field)),
    };
    let filled =
        |fields: Vec<(String, String)>| fields.into_iter().filter(|(_, field)| !field.is_empty());
    Ok(rows(text)?
        .into_iter()
        .map(|(line, fields)| (line, fields.map(|fields| filled(fields).map(field).collect())))
        .collect())
}
