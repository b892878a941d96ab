//! Reads boards from a caller's values, the same way for every language.

use crate::error::{Result, ensure};
use crate::reading::Context;
use crate::reading::single::{self, Single};
use crate::request::Settings;
use crate::{Puzzle, Stop};
use serde_json::Value;

/// Reads boards as some settings say.
pub struct BoardReader {
    context: Context,
}

/// A board that has been read.
pub struct ReadBoard {
    /// The board, with its rules.
    pub puzzle: Puzzle,
    /// Its level's name, or nothing.
    pub name: String,
    /// The notes on how it was read.
    pub notes: Vec<String>,
}

impl BoardReader {
    /// Fails if the settings contradict each other.
    pub fn new(settings: &Settings) -> Result<Self> {
        Ok(Self { context: settings.request()?.context(&Stop::new()) })
    }

    /// Rows joined by `/`, or the text of a file that has one board.
    pub fn text(&self, text: &str) -> Result<ReadBoard> {
        ReadBoard::of(single::of_text(text, &self.context)?)
    }

    /// A level, or an array of rows.
    pub fn value(&self, given: Value) -> Result<ReadBoard> {
        self.refuse_options_for_text()?;
        ReadBoard::of(single::of_value(given, &self.context)?)
    }

    /// The numbers of a Lian Lian Kan board, row by row.
    #[inline]
    pub fn numbers(&self, cols: usize, numbers: &[i64]) -> Result<Puzzle> {
        self.refuse_options_for_text()?;
        single::of_numbers(cols, numbers, &self.context)
    }

    fn refuse_options_for_text(&self) -> Result<()> {
        let is_for_text =
            self.context.reading.map.is_some() || self.context.reading.format.is_some();
        ensure!(!is_for_text, Options, "`format` and `map` are for text and levels, not for rows");
        Ok(())
    }

    /// A board that was read earlier takes on the rules that are named now.
    pub fn again(&self, puzzle: &Puzzle) -> Result<Puzzle> {
        let reading = &self.context.reading;
        let reads_cells = reading.padding > 0
            || reading.named_ids() != [None; 2]
            || reading.map.is_some()
            || reading.format.is_some();
        ensure!(
            !reads_cells,
            Options,
            "a Board's cells have been read already; leave out `empty`, `stone`, `padding`, `format` and `map`"
        );
        let is_its_game = reading.game.is_none_or(|game| game == puzzle.game());
        ensure!(is_its_game, Options, "that Board is of another `game`");
        Ok(match puzzle {
            Puzzle::LianLianKan(board, own) => {
                let rules = self.context.rule_flags.or(crate::reading::NamedRules::of(*own));
                Puzzle::LianLianKan(board.clone(), rules.filled_in())
            }
            other => other.clone(),
        })
    }
}

impl ReadBoard {
    fn of(mut read: Single) -> Result<Self> {
        let (name, notes) = (read.entry.name(), std::mem::take(&mut read.notes));
        Ok(Self { puzzle: read.into_puzzle()?, name, notes })
    }
}
