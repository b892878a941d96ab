//! What a run has to say beside its rows.

use crate::base::text::printable_line;
use crate::base::wording::{Mention, Wording};
use crate::input::{Invalid, Note, NoteKind, Part};
use serde::{Deserialize, Serialize};

/// What a [`Message`] is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum MessageKind {
    /// An entry that is no board. It is a finding.
    Invalid,
    /// Something wrong with a file as a whole.
    Finding,
    /// How some doubtful input was read.
    Note,
    /// A verdict that is not the one in the answers, or the one expected. It is a finding.
    Difference,
    /// Something to know about the whole run.
    Run,
}

/// One line for people.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Message {
    /// What it is about.
    pub kind: MessageKind,
    /// It starts with the file and the line, where there are any. The wording may change.
    pub text: String,
    /// The length of that start, in which nothing is an option.
    #[serde(default)]
    place_length: usize,
}

impl Message {
    /// `line` is 0 for a file as a whole.
    pub(crate) fn new(kind: MessageKind, source: &str, line: u64, text: &str) -> Self {
        let line = if line == 0 { String::new() } else { format!(":{line}") };
        let label = if kind == MessageKind::Note { "note: " } else { "" };
        // A file's name must not be able to steer the terminal.
        let place = printable_line(&format!("{source}{line}: {label}"));
        Self { kind, place_length: place.len(), text: place + &printable_line(text) }
    }

    /// A message that is about no one file.
    pub(crate) fn of_run(kind: MessageKind, text: String) -> Self {
        Self { kind, text, place_length: 0 }
    }

    /// Its text, with each option that it names as `spell` writes it.
    pub fn spelt(&self, spell: impl Fn(&Mention) -> String) -> String {
        let (place, rest) =
            self.text.split_at_checked(self.place_length).unwrap_or(("", &self.text));
        Wording::new(rest).after(place.to_owned()).spelt(spell)
    }

    pub(crate) fn invalid(source: &str, invalid: &Invalid) -> Self {
        Self::new(MessageKind::Invalid, source, invalid.line, &invalid.message)
    }

    pub(crate) fn note(source: &str, note: &Note) -> Self {
        let kind = match note.kind {
            NoteKind::Finding => MessageKind::Finding,
            _ => MessageKind::Note,
        };
        Self::new(kind, source, note.line, &note.text)
    }

    /// The part's notes that belong to no board.
    pub(crate) fn notes(part: &Part) -> impl Iterator<Item = Self> {
        part.notes.iter().map(|note| Self::note(&part.source, note))
    }
}
