//! What each form's reader works with.

use crate::lianliankan::{self, Rules};
use crate::reading::lines::{Fault, Line, Lines};
use crate::reading::{Context, Entry, Note, NoteKind, Reading};
use crate::text::quoted;
use crate::{Error, Game, Puzzle};
use std::collections::VecDeque;

pub struct Input {
    pub lines: Lines,
    pub reading: Reading,
    pub rules: Rules,
    pub context: Context,
    pub notes: Vec<Note>,
    /// Entries that were read together and wait their turn.
    pub queue: VecDeque<Entry>,
    pub has_read_a_level: bool,
}

impl Input {
    /// Far more notes than anyone reads are dropped, so that a file of them takes no memory.
    pub fn note(&mut self, kind: NoteKind, line: u64, text: impl Into<String>) {
        if self.notes.len() < if kind == NoteKind::Finding { 2000 } else { 1000 } {
            self.notes.push(Note { kind, line, text: text.into() });
        }
    }

    pub fn remark(&mut self, line: u64, text: impl Into<String>) {
        self.note(NoteKind::Remark, line, text);
    }

    pub fn skip_title(&mut self, title: &Line) {
        self.remark(title.number, format!("skipped the title {}", quoted(title.text())));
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
            self.skip_title(&first);
            return Ok(None);
        }
        let message = format!("found {}, expected a {} board", quoted(first.text()), game.title());
        Ok(Some(Entry::invalid(Some(game), first.number, message)))
    }

    pub fn cards(
        &self,
        line: u64,
        rows: &[Line],
        board: Result<lianliankan::Board, Error>,
    ) -> Entry {
        let puzzle = board.map(|board| Puzzle::LianLianKan(board, self.rules));
        Entry::from_rows(Game::LianLianKan, line, rows, puzzle)
    }
}
