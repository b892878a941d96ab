//! What the library does with a [`Reading`]: checks it, and reads one board from memory.

use super::forms::line;
use super::levels::check_filter;
use super::{Content, Context, Entry, MOST_PADDING, Reader, Reading, Syntax};
use crate::error::{Error, Result, ensure};
use crate::lianliankan::{Board, Rules};
use crate::{Game, Puzzle};

impl Reading {
    /// Refuses options that contradict each other, and a filter that does not compile.
    pub fn check(&self) -> Result<(), Error> {
        let Self { game, format, empty, stone, .. } = *self;
        ensure!(
            stone != empty || stone == Self::default().stone,
            Options,
            "`empty` and `stone` are both {empty}; give each its own number"
        );
        ensure!(
            game.zip(format).is_none_or(|(game, form)| form.holds(game)),
            Options,
            "that `format` does not hold that `game`; leave one out"
        );
        ensure!(self.padding <= MOST_PADDING, Options, "the limit of `padding` is {MOST_PADDING}");
        ensure!(self.map.is_some() || !self.raw, Options, "`raw` is for a filter; pass `map` too");
        self.map.as_deref().map_or(Ok(()), check_filter)
    }

    /// The one board that `text` holds, as rows joined by `/` or in any form of a file.
    pub fn parse(&self, text: &str, rules: Rules) -> Result<Puzzle> {
        match self.bare_board(text, rules) {
            Some(entry) => puzzle_of(entry),
            None => self.parse_file(text, rules).map(|(puzzle, ..)| puzzle),
        }
    }

    /// The entry of a text that is nothing but rows joined by `/`.
    pub(crate) fn bare_board(&self, text: &str, rules: Rules) -> Option<Entry> {
        let text = text.trim();
        let is_bare =
            self.format.is_none() && self.map.is_none() && !text.contains(['\n', '\r', ' ', ',']);
        is_bare.then(|| self.unpadded(line::entry(text, 0, self.game, rules)))
    }

    /// The one board in a file's text, its level's name, and the notes on it.
    #[doc(hidden)]
    pub fn parse_file(&self, text: &str, rules: Rules) -> Result<(Puzzle, String, Vec<String>)> {
        self.check()?;
        let context = Context::new(self.clone(), rules, crate::Stop::new());
        let (entry, notes) = only_entry(text, &context)?;
        let puzzle = entry.puzzle().map_err(|invalid| Error::board(invalid.reason()))?.clone();
        Ok((puzzle, entry.name(), notes))
    }

    /// The Lian Lian Kan board with these numbers, row by row.
    pub fn parse_numbers(&self, cols: usize, numbers: &[i64], rules: Rules) -> Result<Puzzle> {
        ensure!(
            self.game != Some(Game::Matrix),
            Board,
            "a Matrix board is written in characters, not numbers"
        );
        let board = Board::from_numbers(cols, numbers, [self.empty, self.stone])?;
        puzzle_of(self.unpadded(Entry::new(0, Puzzle::LianLianKan(board, rules))))
    }

    fn unpadded(&self, entry: Entry) -> Entry {
        if self.padding > 0 { entry.without_padding(self.padding) } else { entry }
    }
}

fn puzzle_of(entry: Entry) -> Result<Puzzle> {
    match entry.content {
        Content::Board(puzzle) => Ok(puzzle),
        _ => entry.puzzle().cloned().map_err(|invalid| Error::board(invalid.message)),
    }
}

/// The entry of a text that must have just one, and the notes on it.
pub fn only_entry(text: &str, context: &Context) -> Result<(Entry, Vec<String>)> {
    let mut entries = Reader::of_bytes(text, Syntax::Text, context);
    let first = entries.next().ok_or_else(|| Error::board("the text holds no board"))?;
    let is_alone = first.puzzle().is_err() || entries.next().is_none();
    ensure!(is_alone, Board, "the text holds more than one board");
    Ok((first, entries.take_notes().into_iter().map(|note| note.text).collect()))
}

#[test]
fn numbers_are_read_as_their_text_is() {
    crate::testing::for_cases(1, 500, |dice| {
        let (cols, most) = (dice.between(3, 9), dice.pick(&[9, 40]));
        let (empty, format) = (dice.pick(&[0, 5]), Some(super::Form::Numbers));
        let reading = Reading { empty, format, ..Reading::default() };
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
