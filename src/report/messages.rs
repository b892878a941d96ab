//! What is said on standard error about single boards and files.

use crate::corpus::{Invalid, Note, Part};
use crate::text::say;
use anyhow::Context;
use indicatif::ProgressBar;
use serde::{Deserialize, Serialize};
use std::io::{IsTerminal, Write};

/// How many messages of one repetitive sort are shown.
const MOST_SHOWN: u64 = 20;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Sort {
    Invalid,
    /// Something wrong with a file as a whole.
    Finding,
    Note,
    /// A failed `--check` or `--expect`. These are never capped.
    Difference,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Message {
    pub sort: Sort,
    pub text: String,
}

impl Message {
    /// `line` is 0 for a file as a whole.
    pub fn new(sort: Sort, source: &str, line: u64, text: &str) -> Self {
        let line = if line == 0 { String::new() } else { format!(":{line}") };
        let label = if sort == Sort::Note { "note: " } else { "" };
        // A file's name must not be able to steer the terminal.
        let text = format!("{source}{line}: {label}{text}").replace(char::is_control, "\u{fffd}");
        Self { sort, text }
    }

    pub fn invalid(source: &str, invalid: &Invalid) -> Self {
        Self::new(Sort::Invalid, source, invalid.line, &invalid.message)
    }

    pub fn note(source: &str, note: &Note) -> Self {
        let sort = if note.is_finding { Sort::Finding } else { Sort::Note };
        Self::new(sort, source, note.line, &note.text)
    }

    /// The part's remarks that belong to no board.
    pub fn notes(part: &Part) -> impl Iterator<Item = Self> {
        part.notes.iter().map(|note| Self::note(&part.source, note))
    }
}

/// Shows messages above a progress bar, and says at the end how many it held back.
pub struct Messenger {
    pub bar: ProgressBar,
    seen: [u64; 4],
}

impl Messenger {
    pub fn new(bar: ProgressBar) -> Self {
        Self { bar, seen: [0; 4] }
    }

    pub fn show(&mut self, message: &Message) {
        let seen = &mut self.seen[message.sort as usize];
        *seen += 1;
        if *seen <= MOST_SHOWN || message.sort == Sort::Difference {
            self.bar.suspend(|| say(&message.text));
        }
    }

    /// Writes whole lines to standard output, without tangling them in the bar if they share a screen.
    pub fn write_data(&self, lines: &[u8]) -> anyhow::Result<()> {
        let write = || std::io::stdout().write_all(lines);
        let shares_screen = !self.bar.is_hidden() && std::io::stdout().is_terminal();
        if shares_screen { self.bar.suspend(write) } else { write() }
            .context("cannot write to standard output")
    }

    /// Whether anything but a note has been shown.
    pub fn has_findings(&self) -> bool {
        self.seen.iter().sum::<u64>() > self.seen[Sort::Note as usize]
    }

    pub fn finish(&self) {
        self.bar.finish_and_clear();
        for (sort, what) in
            [(Sort::Invalid, "invalid boards"), (Sort::Finding, "findings"), (Sort::Note, "notes")]
        {
            if let more @ 1.. = self.seen[sort as usize].saturating_sub(MOST_SHOWN) {
                say(format!("... and {more} more {what}"));
            }
        }
    }
}
