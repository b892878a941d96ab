//! Levels as JSON: an array of rows of numbers, or an array of such levels.

use super::{Entry, Input, Reading, numbers, quoted};
use crate::Error;
use crate::corpus::lines::{Fault, MAX_LINE};
use crate::lianliankan::Board;
use crate::lianliankan::board::Token;
use serde_json::Value;

/// Reads the whole file, which is why its size is limited. `serde_json` limits the nesting.
pub fn read(input: &mut Input) -> Result<Option<Entry>, Fault> {
    let (mut text, mut numbers) = (String::new(), Vec::new());
    while let Some(line) = input.lines.next()? {
        text.extend([line.text(), "\n"]);
        numbers.push(line.number);
        if text.len() > MAX_LINE {
            let message = "found more JSON than the limit of 1 MiB".to_owned();
            return Err(Fault { line: line.number, message });
        }
    }
    let Some(&first) = numbers.first() else { return Ok(None) };
    let value: Value = serde_json::from_str(&text).map_err(|error| {
        let line = numbers.get(error.line().saturating_sub(1)).or(numbers.last());
        let problem = error.to_string();
        let problem = problem.split(" at line ").next().unwrap_or_default();
        Fault {
            line: line.copied().unwrap_or(first),
            message: format!("found bad JSON: {problem}"),
        }
    })?;
    if !value[0].is_array() {
        let message = "the file holds no boards: expected a JSON array of rows of numbers; if one is inside, save it alone";
        return Ok(Some(Entry::invalid(None, first, message)));
    }
    let levels = value.as_array().filter(|_| value[0][0].is_array());
    for level in levels.map_or(std::slice::from_ref(&value), Vec::as_slice) {
        input.queue.push_back(input.cards(first, &[], board(level, &input.reading)));
    }
    Ok(input.queue.pop_front())
}

fn board(level: &Value, reading: &Reading) -> Result<Board, Error> {
    let unexpected = |value: &Value, expected: &str| {
        Error::board(format!("found {}, expected {expected}", quoted(&value.to_string())))
    };
    let token = |cell: &Value| match numbers::integer(cell.to_string().trim_matches('"')) {
        Some(number) => Ok(numbers::token(number, reading)),
        None if cell.is_null() => Ok(Token::Empty),
        None => Err(unexpected(cell, "an integer")),
    };
    let row = |row: &Value| {
        row.as_array().ok_or_else(|| unexpected(row, "a row"))?.iter().map(token).collect()
    };
    let rows = level.as_array().ok_or_else(|| unexpected(level, "an array of rows"))?;
    Board::from_tokens(&rows.iter().map(row).collect::<Result<Vec<_>, _>>()?).map_err(|error| {
        match error.row() {
            Some(row) => Error::board(format!("in row {}, {error}", row + 1)),
            None => error,
        }
    })
}
