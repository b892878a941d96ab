//! Holds a file to the contest's statement, byte for byte.

use crate::Game;
use crate::base::text::quoted;
use crate::lianliankan::board::CONTEST_SIDE;
use crate::matrix::Board;
use crate::matrix::board::{FEWEST_WALLS, SIDE, SYMBOLS};
use std::io::{self, BufRead, Read};

/// Longer than any line that a statement allows.
const LONGEST_LINE: u64 = 64;

/// Why a file failed.
pub enum Failure {
    /// The first violation, and its line.
    Violation(u64, String),
    Io(io::Error),
}

/// The number of boards in a file that keeps to the statement.
pub fn validate(game: Game, input: impl BufRead) -> Result<u64, Failure> {
    let mut lines = Exact { input, number: 0 };
    let boards = match game {
        Game::Matrix => matrix(&mut lines)?,
        Game::LianLianKan => lianliankan(&mut lines)?,
    };
    lines.number += 1;
    match lines.input.fill_buf().map_err(Failure::Io)? {
        [] => Ok(boards),
        _ => Err(lines.violation("found more text, expected the end of the file".to_owned())),
    }
}

fn matrix(lines: &mut Exact<impl BufRead>) -> Result<u64, Failure> {
    let count = lines.parse("the number of boards, at least 1", |text| {
        number(text).filter(|&count| count > 0)
    })?;
    for _ in 0..count {
        let first = lines.number + 1;
        let rows = (0..SIDE).map(|_| lines.row(SIDE, SYMBOLS)).collect::<Result<Vec<_>, _>>()?;
        let walls = Board::from_rows(&rows)
            .map_err(|error| Failure::Violation(first, error.to_string()))?
            .walls();
        if walls < FEWEST_WALLS {
            return Err(Failure::Violation(
                first,
                format!("found {walls} walls, expected at least {FEWEST_WALLS}"),
            ));
        }
        lines.parse("a blank line after the board", |text| text.is_empty().then_some(()))?;
    }
    Ok(count)
}

fn lianliankan(lines: &mut Exact<impl BufRead>) -> Result<u64, Failure> {
    let size = |text: &str| {
        let (rows, cols) = text.split_once(' ')?;
        let sides = [number(rows)? as usize, number(cols)? as usize];
        (sides == [0, 0] || sides.iter().all(|side| (2..=CONTEST_SIDE).contains(side)))
            .then_some(sides)
    };
    let mut count = 0;
    while let [rows @ (1..), cols] = lines.parse("ROWS COLS from 2 to 10, or 0 0", size)? {
        (0..rows).try_for_each(|_| lines.row(cols, "*ABCD").map(drop))?;
        count += 1;
    }
    Ok(count)
}

/// Plain decimal: no sign, and no leading zero.
fn number(text: &str) -> Option<u64> {
    text.parse().ok().filter(|number: &u64| number.to_string() == text)
}

/// Lines that must each end in one LF.
struct Exact<R> {
    input: R,
    number: u64,
}

impl<R: BufRead> Exact<R> {
    fn violation(&self, message: String) -> Failure {
        Failure::Violation(self.number, message)
    }

    fn parse<T>(&mut self, expected: &str, read: impl Fn(&str) -> Option<T>) -> Result<T, Failure> {
        let mut bytes = Vec::new();
        (&mut self.input).take(LONGEST_LINE).read_until(b'\n', &mut bytes).map_err(Failure::Io)?;
        self.number += 1;
        let line = String::from_utf8_lossy(&bytes);
        let text = line.strip_suffix('\n');
        let found = match (text, read(text.unwrap_or(&line))) {
            (Some(_), Some(value)) => return Ok(value),
            _ if line.is_empty() => "the end of the file".to_owned(),
            (None, Some(_)) => {
                return Err(
                    self.violation("found the end of the file, expected a line end".to_owned())
                );
            }
            _ if line.ends_with("\r\n") => {
                return Err(self.violation("found a CRLF line end, expected LF alone".to_owned()));
            }
            _ => quoted(text.unwrap_or(&line)),
        };
        Err(self.violation(format!("found {found}, expected {expected}")))
    }

    fn row(&mut self, width: usize, symbols: &str) -> Result<String, Failure> {
        self.parse(&format!("a row of {width} characters from {symbols}"), |text| {
            (text.len() == width && text.chars().all(|c| symbols.contains(c)))
                .then(|| text.to_owned())
        })
    }
}
