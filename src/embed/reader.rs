//! Reads boards from a caller's values, the same way for every language.

use super::Notation;
use crate::base::error::{Result, ensure};
use crate::check;
use crate::input::levels::OwnIds;
use crate::input::single::{self, Single};
use crate::input::{Context, LevelKeys};
use crate::lianliankan::Move;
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
    /// Its level's `solution`, if that does clear it.
    pub solution: Vec<Move>,
    /// The notes on how it was read.
    pub notes: Vec<String>,
    /// How it was written, if the reader [keeps that](BoardReader::keeping_notation).
    pub notation: Notation,
}

impl BoardReader {
    /// Fails if the settings contradict each other.
    pub fn new(settings: &Settings) -> Result<Self> {
        Ok(Self { context: settings.request()?.context(&Stop::new()) })
    }

    /// Keeps the ids and the keys that each board was written with, so that it can be written back.
    pub fn keeping_notation(mut self) -> Self {
        self.context.purpose.keeps_ids = true;
        self
    }

    /// Takes the settings' rules for the boards that name none, and makes no note of the others.
    pub fn with_rules_as_defaults(mut self) -> Self {
        self.context.folder_rules = std::mem::take(&mut self.context.rule_flags);
        self
    }

    /// Rows joined by `/`, or the text of a file that has one board.
    pub fn text(&self, text: &str) -> Result<ReadBoard> {
        self.finish(single::of_text(text, &self.context)?)
    }

    /// A level, an array of rows, or a string of rows that are parted by `/` or by line ends.
    pub fn value(&self, given: Value) -> Result<ReadBoard> {
        self.refuse_options_for_text()?;
        self.finish(single::of_value(given, &self.context)?)
    }

    /// The numbers of a Lian Lian Kan board, row by row.
    #[inline]
    pub fn numbers(&self, cols: usize, numbers: &[i64]) -> Result<Puzzle> {
        self.refuse_options_for_text()?;
        single::of_numbers(cols, numbers, &self.context)
    }

    /// Hands on each board of a text that has one a line, as the `board` column writes them.
    pub fn lines(&self, text: &str, mut take: impl FnMut(&Puzzle)) -> Result<()> {
        for (number, line) in (1..).zip(text.lines()).filter(|(_, line)| !line.trim().is_empty()) {
            // Lines with no `/` are more likely the rows of one board than boards of one row.
            ensure!(
                line.contains('/'),
                Board,
                "line {number}: expected a board as rows joined by /"
            );
            let read = single::of_line(line.trim(), &self.context).and_then(Single::into_puzzle);
            take(&read.map_err(|error| error.within(format_args!("line {number}")))?);
        }
        Ok(())
    }

    fn refuse_options_for_text(&self) -> Result<()> {
        let is_for_text =
            self.context.reading.map.is_some() || self.context.reading.format.is_some();
        ensure!(!is_for_text, Options, "`format` and `map` are for text and levels, not for rows");
        Ok(())
    }

    /// A board that was read earlier takes on the rules that are named now.
    pub fn again(&self, puzzle: &Puzzle, notation: &Notation) -> Result<Puzzle> {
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
                let rules = self.context.rule_flags.or(crate::input::NamedRules::of(*own));
                let listed = Some(board.hole_cells())
                    .filter(|cells| !cells.is_empty() || notation.has_settled_holes());
                let board = match reading.holes {
                    Some(sort) => board
                        .clone()
                        .with_holes(sort, listed.unwrap_or_else(|| board.empty_cells()))?,
                    None => board.clone(),
                };
                Puzzle::LianLianKan(board, rules.filled_in())
            }
            other => other.clone(),
        })
    }

    fn finish(&self, mut read: Single) -> Result<ReadBoard> {
        let Context { reading, purpose, .. } = &self.context;
        let (name, notes) = (read.entry.name(), std::mem::take(&mut read.notes));
        let claimed = read.entry.keys.as_mut().map(|keys| std::mem::take(&mut keys.solution));
        let holes = read.entry.holes;
        let plain = || LevelKeys { padding: reading.padding, holes, ..LevelKeys::default() };
        let keys =
            purpose.keeps_ids.then(|| read.entry.keys.take().map_or_else(plain, |keys| *keys));
        let puzzle = read.into_puzzle()?;
        let notation = match (keys, &puzzle) {
            (None, _) => Notation::default(),
            (Some(keys), Puzzle::Matrix(_)) => Notation::new(&keys, None),
            (Some(keys), Puzzle::LianLianKan(board, _)) => {
                Notation::new(&keys, Some(OwnIds::of_deal(board, &keys, reading)?))
            }
        };
        notation.check_rules(puzzle.rules())?;
        let clears = |moves: &Vec<Move>| matches!(&puzzle, Puzzle::LianLianKan(board, rules) if !moves.is_empty() && check::clears(board, *rules, moves));
        let solution = claimed.filter(clears).unwrap_or_default();
        Ok(ReadBoard { puzzle, solution, name, notes, notation })
    }
}
