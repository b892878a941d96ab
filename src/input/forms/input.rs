//! What each form's reader works with.

use super::titles;
use crate::Game;
use crate::base::text::quoted;
use crate::input::content::entry_of_characters;
use crate::input::lines::{Fault, Line, Lines};
use crate::input::notes::Notes;
use crate::input::{Context, Entry};
use crate::lianliankan::board::MAX_SIDE;
use std::collections::VecDeque;

pub struct Input {
    pub lines: Lines,
    pub context: Context,
    pub notes: Notes,
    /// Entries that were read together and wait their turn.
    pub queue: VecDeque<Entry>,
    /// The entries that have been handed out.
    pub count: u64,
    /// Whether the writer of a pipe may be waiting for the answer to each board.
    pub is_prompt: bool,
    /// The line of the last title that was skipped.
    pub last_title: Option<u64>,
}

impl Input {
    pub fn new(lines: Lines, context: &Context) -> Self {
        let (notes, queue) = (Notes::default(), VecDeque::new());
        Self {
            lines,
            context: context.clone(),
            notes,
            queue,
            count: 0,
            is_prompt: false,
            last_title: None,
        }
    }

    /// The most rows or columns that a board can be written with.
    pub fn longest_side(&self) -> usize {
        MAX_SIDE + 2 * self.context.reading.padding
    }

    /// Skips a title with a note, unless it could change a verdict. It is then an invalid entry.
    pub fn skip_title(&mut self, title: &Line) -> Option<Entry> {
        let refusal = titles::refusal(title);
        if refusal.is_none() {
            self.notes.skip_title(title);
            self.last_title = Some(title.number);
        }
        refusal
    }

    /// Uses up the lines before the next one that `fits`. One such line is a title; more, or any
    /// at the end, are an invalid entry, so that nothing is dropped unseen.
    pub fn skip_until(
        &mut self,
        game: Game,
        fits: impl Fn(&str) -> bool,
    ) -> Result<Option<Entry>, Fault> {
        let (mut first, mut count) = (None, 0);
        while self.lines.peek(0)?.is_some_and(|line| !fits(line.text())) {
            first = first.or(self.lines.next()?);
            count += 1;
        }
        let Some(first) = first else { return Ok(None) };
        if count == 1 && self.lines.peek(0)?.is_some() {
            return Ok(self.skip_title(&first));
        }
        let message = format!("found {}, expected a {} board", quoted(first.text()), game.title());
        Ok(Some(Entry::invalid(Some(game), first.number, message)))
    }

    /// The Lian Lian Kan board that starts on `line`, whose rows have one character a cell.
    pub fn cards(&mut self, line: u64, rows: &[Line]) -> Entry {
        entry_of_characters(rows, line, line_of(rows), &self.context, &mut self.notes)
    }
}

/// Gives the line of each of these rows.
pub fn line_of(rows: &[Line]) -> impl Fn(usize) -> Option<u64> {
    |row| rows.get(row).map(|line| line.number)
}

/// The entry of a Lian Lian Kan board that cannot be read.
pub fn refused(line: u64, message: impl Into<String>) -> Entry {
    Entry::invalid(Some(Game::LianLianKan), line, message)
}
