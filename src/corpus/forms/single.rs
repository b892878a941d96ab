//! One board that is given in memory.

use super::{Entry, Reading, line};
use crate::corpus::read_bytes;
use crate::error::{Error, Result, ensure};
use crate::lianliankan::{Board, Rules};
use crate::{Game, Puzzle};

impl Reading {
    /// The one board that `text` holds, as rows joined by `/` or in any form of a file.
    pub fn parse(&self, text: &str, rules: Rules) -> Result<Puzzle> {
        let text = text.trim();
        if self.format.is_none() && self.map.is_none() && !text.contains(['\n', '\r', ' ', ',']) {
            return self.finish(line::entry(text, 0, self.game, rules));
        }
        self.check()?;
        let mut entries = read_bytes(text.into(), self.clone(), rules);
        let first = entries.next().ok_or_else(|| Error::board("the text holds no board"))?;
        let puzzle = first.content.map_err(|invalid| Error::board(invalid.reason()))?;
        ensure!(entries.next().is_none(), Board, "the text holds more than one board");
        Ok(puzzle)
    }

    /// The Lian Lian Kan board with these numbers, row by row.
    pub fn parse_numbers(&self, cols: usize, numbers: &[i64], rules: Rules) -> Result<Puzzle> {
        ensure!(
            self.game != Some(Game::Matrix),
            Board,
            "a Matrix board is written in characters, not numbers"
        );
        self.finish(Entry::new(
            0,
            Puzzle::LianLianKan(
                Board::from_numbers(cols, numbers, [self.empty, self.stone])?,
                rules,
            ),
        ))
    }

    fn finish(&self, entry: Entry) -> Result<Puzzle> {
        let entry = if self.padding > 0 { entry.without_padding(self.padding) } else { entry };
        entry.content.map_err(|invalid| Error::board(invalid.message))
    }
}

#[test]
fn numbers_are_read_as_their_text_is() {
    crate::testing::for_cases(1, 500, |dice| {
        let (cols, most, reading) = (
            dice.between(3, 9),
            dice.pick(&[9, 40]),
            Reading {
                empty: dice.pick(&[0, 5]),
                format: Some(super::Form::Numbers),
                ..Reading::default()
            },
        );
        let numbers: Vec<i64> =
            (0..cols * dice.between(2, 9)).map(|_| dice.below(most) as i64 - 2).collect();
        let rows: Vec<_> = numbers
            .chunks(cols)
            .map(|row| Vec::from_iter(row.iter().map(i64::to_string)).join(","))
            .collect();
        assert_eq!(
            reading.parse_numbers(cols, &numbers, Rules::default()).unwrap(),
            reading.parse(&rows.join("\n"), Rules::default()).unwrap()
        );
    });
}
