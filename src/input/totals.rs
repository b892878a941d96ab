//! The row of totals that ends some spreadsheets.

use super::cells::integer;

/// What such a row calls itself.
const NAMES: [&str; 10] = [
    "total",
    "totals",
    "grand total",
    "subtotal",
    "summe",
    "gesamt",
    "итого",
    "合计",
    "总计",
    "合計",
];

/// What the columns of the rows so far add up to.
#[derive(Default)]
pub struct Sums(Vec<f64>);

impl Sums {
    pub fn add<'a>(&mut self, row: impl Iterator<Item = &'a str>) {
        for (column, field) in row.enumerate() {
            if let Some(number) = number(field) {
                if self.0.len() <= column {
                    self.0.resize(column + 1, 0.0);
                }
                self.0[column] += number;
            }
        }
    }

    /// Whether every filled field of the row, but for its name, is the sum of its column.
    pub fn are_given_by<'a>(&self, row: impl Iterator<Item = &'a str>) -> bool {
        let is_sum = |(column, field): &(usize, &str)| {
            let sum = self.0.get(*column).copied().unwrap_or(0.0);
            number(field).is_some_and(|total| (total - sum).abs() <= 1e-9 * sum.abs())
        };
        row.enumerate().filter(|field| !field.1.is_empty() && !is_sum(field)).count() == 1
    }
}

/// Whether the first field that is neither blank nor a number calls the row a total.
pub fn is_called_total<'a>(mut row: impl Iterator<Item = &'a str>) -> bool {
    let name = row.find(|field| !field.is_empty() && number(field).is_none());
    let name = name.filter(|name| name.len() < 16);
    name.is_some_and(|name| NAMES.contains(&name.trim_end_matches(':').to_lowercase().as_str()))
}

fn number(field: &str) -> Option<f64> {
    field.bytes().next_back().filter(u8::is_ascii_digit)?;
    integer(field).map(|whole| whole as f64).or_else(|| field.replace(',', ".").parse().ok())
}
