//! What spreadsheets and people put in and around the records of a CSV file.

/// What the first cell of a row of totals says.
const TOTALS: [&str; 13] = [
    "total",
    "totals",
    "grand total",
    "subtotal",
    "sum",
    "average",
    "mean",
    "summe",
    "gesamt",
    "итого",
    "合计",
    "总计",
    "合計",
];

pub const UNCLOSED_QUOTE: &str = "found a quote that is never closed";

/// The separator that a line such as `sep=;` announces.
pub fn announced_separator(line: &str) -> Option<u8> {
    let mark = line.trim_matches(['"', ' ']).strip_prefix("sep=")?;
    Some(mark.bytes().next().filter(u8::is_ascii).unwrap_or(b'\t'))
}

/// Whether the line says nothing: it announces the separator, or has only empty cells.
pub fn is_void(line: &str) -> bool {
    announced_separator(line).is_some() || line.chars().all(|c| ",;|\" \t".contains(c))
}

/// Whether a quoted field is open after this line, given whether one was before it.
///
/// `None` means that the one which was open has met a quote that cannot be its end, since more text
/// follows in the same field. That quote opens another field, and the first was never closed.
pub fn is_quoted_after(mut was_open: bool, mut rest: &str, separator: u8) -> Option<bool> {
    let (separator, mut is_open) = (char::from(separator), was_open);
    while rest.contains('"') {
        if !is_open && let Some(inside) = rest.strip_prefix('"') {
            (is_open, rest) = (true, inside);
            continue;
        }
        if is_open {
            rest = rest.split_once('"')?.1;
            if let Some(after_doubled) = rest.strip_prefix('"') {
                rest = after_doubled;
                continue;
            }
        }
        let (tail, next_field) = rest.split_once(separator).unwrap_or((rest, ""));
        if was_open && !tail.trim().is_empty() {
            return None;
        }
        (was_open, is_open, rest) = (false, false, next_field);
    }
    Some(is_open)
}

/// Whether the first of these cells that is filled calls its row a total.
pub fn is_called_total<'a>(cells: impl IntoIterator<Item = &'a str>) -> bool {
    let first = cells.into_iter().find(|cell| !cell.is_empty() && cell.len() < 16);
    first.is_some_and(|cell| TOTALS.contains(&cell.trim_end_matches(':').to_lowercase().as_str()))
}

/// The place of the column that goes by `name`: the last that is spelt so, or else the last in
/// another letter case.
pub fn column(header: &csv::StringRecord, name: &str) -> Option<usize> {
    let cells = Vec::from_iter(header.iter().map(|cell| cell.trim_matches('"').trim()));
    let exact = cells.iter().rposition(|cell| *cell == name);
    exact.or_else(|| cells.iter().rposition(|cell| cell.eq_ignore_ascii_case(name)))
}

/// A remark on each column that a later one hides. Of the `known` ones, letter case does not count.
pub fn repeated_columns(header: &csv::StringRecord, known: &[&str]) -> Vec<String> {
    let mut seen = std::collections::HashSet::new();
    let spelling = |cell: &str| {
        let is_meant = |name: &&&str| {
            name.eq_ignore_ascii_case(cell) && !header.iter().any(|other| other == **name)
        };
        known.iter().find(is_meant).map_or(cell, |name| name).to_owned()
    };
    let repeated =
        header.iter().map(spelling).filter(|it| !it.is_empty() && !seen.insert(it.clone()));
    let remark = |name: String| {
        format!("the column {} appears twice; its last value counts", crate::text::quoted(&name))
    };
    repeated.map(remark).collect()
}

#[test]
fn a_quote_stays_open_only_until_a_field_ends() {
    let after = |was_open, line| is_quoted_after(was_open, line, b',');
    for (line, is_open) in [(r#"a,"b,c",d"#, false), (r#"5" wide,b"#, false), (r#"a,"b"""#, true)] {
        assert_eq!(after(false, line), Some(is_open), "{line}");
    }
    let continued = ["b,c", r#"b",c"#, r#"b","c"#, r#""Cave",2"#].map(|line| after(true, line));
    assert_eq!(continued, [Some(true), Some(false), Some(true), None]);
}
