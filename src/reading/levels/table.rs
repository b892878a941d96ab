//! CSV files with a header, as rows of named fields.

use super::remarks::Remarks;
use super::{Found, keys};
use crate::reading::{cells, sheet};
use crate::text::{quoted, without_mark};
use csv::StringRecord;
use serde_json::Value;

/// The lines that are looked through for the header.
const MOST_TITLES: usize = 20;

/// The fields of each row by their names in the header, or what is wrong with it, with its line.
pub type Rows = Vec<(u64, Result<Vec<(String, String)>, String>)>;

/// Whether the line is the header of a table of levels.
pub fn starts(header: &str) -> bool {
    let (separator, found) = cells::header(header, &["rows", "cols", "grid", "board"]);
    let has_grid = found.contains(&"grid")
        && cells::split(header, separator.into()).filter(|cell| !cell.is_empty()).count() > 1;
    (has_grid || found.contains(&"rows") && found.contains(&"cols")) && !found.contains(&"board")
}

fn parser(separator: u8) -> csv::ReaderBuilder {
    let mut parser = csv::ReaderBuilder::new();
    parser.delimiter(separator).has_headers(false).flexible(true).trim(csv::Trim::All);
    parser
}

/// The place of the header among the lines, and the separator.
///
/// Unless its names tell it, it is the first line that is no title. A title is one cell above wider
/// rows, or is narrower than a line of names below it.
fn find_header(lines: &[&str]) -> (usize, u8) {
    let announced = lines.iter().take(MOST_TITLES).find_map(|it| sheet::announced_separator(it));
    let separator = |line: &str| announced.unwrap_or_else(|| cells::header(line, &keys::names()).0);
    let filled = lines.iter().enumerate().filter(|(_, line)| !sheet::is_void(line));
    let filled: Vec<(usize, &&str)> = filled.take(MOST_TITLES).collect();
    let shape = |&(_, line): &(usize, &&str)| {
        let mut reader = parser(separator(line)).from_reader(line.as_bytes());
        let record = reader.records().flatten().next().unwrap_or_default();
        let places = record.iter().enumerate().filter(|(_, cell)| !cell.is_empty());
        let places = Vec::from_iter(places.map(|(place, _)| place));
        let has_names = record.iter().all(|cell| cells::integer(cell).is_none());
        (if places.len() > 1 { places[places.len() - 1] } else { 0 }, has_names)
    };
    let shapes: Vec<_> = filled.iter().map(shape).collect();
    let is_header = |&at: &usize| {
        let is_wider = |&(last, has_names): &(usize, bool)| has_names && last > shapes[at].0;
        shapes[at].0 > 0 && !shapes.get(at + 1).is_some_and(is_wider)
    };
    let known = filled.iter().position(|(_, line)| starts(line));
    let at = known.or_else(|| (0..shapes.len()).find(is_header)).unwrap_or(0);
    filled.get(at).map_or((lines.len(), b','), |&(place, line)| (place, separator(line)))
}

/// Each record with its line. One whose quote is never closed is `None`, and costs one line.
fn records(lines: &[&str], first: usize, separator: u8) -> Vec<(u64, Option<StringRecord>)> {
    let (mut starts, mut whole, mut start) = (Vec::new(), String::new(), first);
    while start < lines.len() {
        let mut is_open = Some(false);
        let last = lines[start..].iter().position(|line| {
            is_open = sheet::is_quoted_after(is_open == Some(true), line, separator);
            is_open != Some(true)
        });
        let last = last.filter(|_| is_open.is_some()).map(|offset| start + offset);
        if !lines[start].is_empty() {
            starts.push((start as u64 + 1, last.is_some()));
            whole.extend(last.map(|last| lines[start..=last].join("\n") + "\n"));
        }
        start = last.unwrap_or(start) + 1;
    }
    let mut parsed = parser(separator).from_reader(whole.as_bytes()).into_records().flatten();
    let record = |(line, is_whole): (u64, bool)| (line, is_whole.then(|| parsed.next()).flatten());
    starts.into_iter().map(record).collect()
}

/// The columns that are `known` get that spelling, whatever their letter case.
pub fn rows(text: &str, known: &[&str], remarks: &mut Remarks) -> Result<Rows, (u64, String)> {
    let text = text.replace("\r\n", "\n").replace('\r', "\n");
    let lines: Vec<&str> = text.lines().collect();
    let (first, separator) = find_header(&lines);
    for (line, title) in (1..).zip(&lines[..first]).filter(|(_, it)| !sheet::is_void(it)) {
        remarks.add(line, &format!("skipped the title {}", quoted(title)));
    }
    let mut records = records(&lines, first, separator).into_iter();
    let Some((line, header)) = records.next() else { return Ok(Vec::new()) };
    let header = header.ok_or((line, sheet::UNCLOSED_QUOTE.to_owned()))?;
    sheet::repeated_columns(&header, known).iter().for_each(|text| remarks.add(line, text));
    let names = column_names(&header, known);
    let (mut rows, mut sums) = (Vec::new(), Sums::default());
    for (line, record) in records {
        let Some(record) = record else {
            rows.push((line, Err(sheet::UNCLOSED_QUOTE.to_owned())));
            continue;
        };
        if record == header || record.iter().all(str::is_empty) || record[0].starts_with("sep=") {
            continue;
        } else if sheet::is_called_total(&record) {
            if sums.are_totalled_by(&record) {
                remarks.add(line, "skipped a row of totals");
                continue;
            }
            remarks.add(line, "read a row as a level, although its name suggests totals");
        }
        if record.iter().skip(header.len()).any(|field| !field.is_empty()) {
            let found = format!("found {} fields under a header of {}", record.len(), header.len());
            rows.push((line, Err(found + "; put quotes round text that has a separator")));
            continue;
        }
        let fields = names.iter().zip(record.iter().chain(std::iter::repeat("")));
        let named =
            |(name, field): (&Option<String>, &str)| Some((name.clone()?, field.to_owned()));
        rows.push((line, Ok(fields.filter_map(named).collect())));
        sums.add(record);
    }
    Ok(rows)
}

/// `None` for a column that a later one hides.
fn column_names(header: &StringRecord, known: &[&str]) -> Vec<Option<String>> {
    let mut names: Vec<_> = header.iter().map(|name| Some(name.to_owned())).collect();
    for &name in known {
        let Some(chosen) = sheet::column(header, name) else { continue };
        let is_exact = &header[chosen] == name;
        let is_hidden = |it: &String| it == name || !is_exact && it.eq_ignore_ascii_case(name);
        names.iter_mut().for_each(|other| drop(other.take_if(|other| is_hidden(other))));
        names[chosen] = Some(name.to_owned());
    }
    names
}

/// What the rows so far add up to.
#[derive(Default)]
struct Sums {
    /// Of each column: over all the rows, and over those since the last total.
    columns: Vec<[i64; 2]>,
    last_row: StringRecord,
}

impl Sums {
    fn add(&mut self, row: StringRecord) {
        self.columns.resize(self.columns.len().max(row.len()), [0; 2]);
        for (sums, cell) in self.columns.iter_mut().zip(&row) {
            *sums = sums.map(|sum| sum.saturating_add(cells::integer(cell).unwrap_or(0)));
        }
        self.last_row = row;
    }

    /// A level may be called Total too. But it has numbers where the others do, and they are no sums.
    fn are_totalled_by(&mut self, row: &StringRecord) -> bool {
        let number = |place: usize| row.get(place).and_then(cells::integer);
        let is_sum = |(place, sums): (usize, &[i64; 2])| {
            number(place).is_some_and(|number| number != 0 && sums.contains(&number))
        };
        let lacks_number = |(place, above): (usize, &str)| {
            cells::integer(above).is_some() && number(place).is_none()
        };
        let is_total = self.columns.iter().enumerate().any(is_sum)
            || self.last_row.iter().enumerate().any(lacks_number)
            || row.iter().filter(|cell| !cell.is_empty()).count() == 1;
        self.columns.iter_mut().filter(|_| is_total).for_each(|sums| sums[1] = 0);
        is_total
    }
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

/// One level a row. Its name, its grid and the columns to `keep` stay as they were written.
pub fn levels(
    text: &str,
    keep: &[String],
    remarks: &mut Remarks,
) -> Result<Vec<Found>, (u64, String)> {
    let field = |(key, field): (String, String)| {
        let is_text = ["name", "grid"].contains(&key.as_str())
            || keep.iter().any(|it| it.eq_ignore_ascii_case(&key));
        (key, if is_text { without_mark(&field).into() } else { typed(&field) })
    };
    let level = |fields: Vec<(String, String)>| {
        fields.into_iter().filter(|(_, field)| !field.is_empty()).map(field).collect()
    };
    let rows = rows(text, &keys::names(), remarks)?;
    Ok(rows.into_iter().map(|(line, fields)| (line, fields.map(level))).collect())
}
