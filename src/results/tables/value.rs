//! A field of a table, and tables as CSV.

use std::borrow::Cow;

use crate::base::text::FORMULA_STARTS;

/// One field of a row.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Value {
    /// The column does not apply.
    Empty,
    /// A whole number.
    Count(u64),
    /// A share or a mean.
    Number(f64),
    /// Anything else, as it is: only CSV files mark text that looks like a formula.
    Text(Cow<'static, str>),
}

impl Value {
    pub(crate) fn text(text: impl Into<Cow<'static, str>>) -> Self {
        Some(text.into()).filter(|text| !text.is_empty()).map_or(Self::Empty, Self::Text)
    }

    pub(crate) fn count(count: Option<usize>) -> Self {
        count.map_or(Self::Empty, |count| Self::Count(count as u64))
    }

    /// As a finished CSV field.
    pub(crate) fn to_field(&self, show_number: fn(f64) -> String) -> Vec<u8> {
        match self {
            Self::Empty => Vec::new(),
            Self::Count(count) => count.to_string().into_bytes(),
            Self::Number(number) => show_number(*number).into_bytes(),
            Self::Text(text) => field(text),
        }
    }
}

/// A whole CSV file. Shares and means get six significant digits.
pub fn to_csv(header: &[&str], rows: impl IntoIterator<Item = Vec<Value>>) -> Vec<u8> {
    let names = header.iter().map(|&name| Value::text(name.to_owned())).collect();
    [names].into_iter().chain(rows).flat_map(|row| to_line(&row)).collect()
}

/// One line of such a file.
pub fn to_line(row: &[Value]) -> Vec<u8> {
    let mut line = Vec::from_iter(row.iter().map(|value| value.to_field(six_digits))).join(&b',');
    line.push(b'\n');
    line
}

/// Users' text as a finished CSV field, marked so that a spreadsheet never runs it.
pub fn field(text: &str) -> Vec<u8> {
    let text = if text.starts_with(FORMULA_STARTS) && !is_signed_number(text) {
        format!("'{text}")
    } else {
        text.to_owned()
    };
    if !text.contains([',', '"', '\r', '\n']) {
        return text.into_bytes();
    }
    let mut writer = csv::Writer::from_writer(Vec::new());
    writer.write_record([text.as_bytes()]).expect("memory takes any write");
    let mut record = writer.into_inner().expect("memory takes any write");
    record.pop();
    record
}

/// As in `-1` or `-0.5`, which a spreadsheet takes for a number and no formula.
fn is_signed_number(text: &str) -> bool {
    let has_digits = text
        .strip_prefix(['-', '+'])
        .is_some_and(|rest| rest.starts_with(|c: char| c.is_ascii_digit()));
    has_digits && text.replacen(',', ".", 1).parse::<f64>().is_ok()
}

/// Never with an exponent.
fn six_digits(number: f64) -> String {
    let rounded = format!("{number:.5e}");
    let exponent: i32 =
        rounded.rsplit('e').next().and_then(|digits| digits.parse().ok()).unwrap_or(0);
    let decimals = (5 - exponent).max(0) as usize;
    if number == 0.0 { "0".to_owned() } else { format!("{number:.decimals$}") }
}

#[test]
fn shares_have_six_significant_digits() {
    let written = [0.0, 1.0, 0.5, 1.0 / 3.0, 0.099_999_99, 1.234_567e-8].map(six_digits);
    assert_eq!(written, ["0", "1.00000", "0.500000", "0.333333", "0.100000", "0.0000000123457"]);
}

#[test]
fn only_what_could_be_a_formula_is_marked() {
    let marked = |text: &str| field(text).starts_with(b"'");
    assert_eq!(["-1", "-0.5", "+2", "-1e-3", "7"].map(marked), [false; 5]);
    assert_eq!(["-1+2", "-A1", "-inf", "=1", "-", "@1", "\t1"].map(marked), [true; 7]);
}
