//! What there is to say about one file, beside its entries. What many boards share is said once.
//!
//! A note is only for what cannot change a result, and for a default that the manual gives.

use super::lines::Line;
use crate::base::text::{counted, quoted};
use std::collections::BTreeMap;

/// A note is made this many times, and then only counted.
const MOST_ALIKE: u64 = 3;
/// Far more notes than anyone reads are dropped, so that a file of them takes no memory.
const MOST_NOTES: usize = 1000;
/// The unread keys that are named.
pub const MOST_KEYS: usize = 50;

/// Something to say about the input that makes no entry invalid.
#[derive(Clone, Debug)]
pub struct Note {
    pub kind: NoteKind,
    /// 0 for the file as a whole.
    pub line: u64,
    pub text: String,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum NoteKind {
    /// Something was skipped, or a default was applied.
    Plain,
    /// These keys or columns were not read.
    UnreadKeys(Vec<String>),
    /// A column or key that the run keeps is not there.
    NothingToKeep,
    /// A fixed deal looks as if it were meant as a shape.
    MayBeShape,
    /// A fault of the file, which makes the command exit with 1.
    Finding,
}

#[derive(Default)]
pub struct Notes {
    waiting: Vec<Note>,
    /// How often each text has come up.
    counts: BTreeMap<String, (NoteKind, u64)>,
    /// Each with whether a note has named it.
    unread_keys: BTreeMap<String, bool>,
    /// The keys to keep that no level has had so far.
    pub keys_not_found: Vec<String>,
}

impl Notes {
    pub fn add(&mut self, line: u64, text: &str) {
        self.add_about("", NoteKind::Plain, line, text);
    }

    /// `label` names a level, or is empty.
    pub fn add_about(&mut self, label: &str, kind: NoteKind, line: u64, text: &str) {
        if self.counts.len() >= MOST_NOTES && !self.counts.contains_key(text) {
            return;
        }
        let (_, count) = self.counts.entry(text.to_owned()).or_insert((kind.clone(), 0));
        *count += 1;
        if *count <= MOST_ALIKE {
            let text = if label.is_empty() { text.to_owned() } else { format!("{label}: {text}") };
            self.waiting.push(Note { kind, line, text });
        }
    }

    pub fn add_finding(&mut self, line: u64, text: String) {
        if self.waiting.len() < 2 * MOST_NOTES {
            self.waiting.push(Note { kind: NoteKind::Finding, line, text });
        }
    }

    pub fn skip_title(&mut self, title: &Line) {
        self.add(title.number, &format!("skipped the title {}", quoted(title.text())));
    }

    pub fn add_unread_key(&mut self, key: &str) {
        if self.unread_keys.len() <= MOST_KEYS && !self.unread_keys.contains_key(key) {
            self.unread_keys.insert(key.to_owned(), false);
        }
    }

    /// Adds a note on the unread keys that none has named yet.
    pub fn name_unread_keys(&mut self) {
        let mut keys = Vec::new();
        for (key, is_named) in &mut self.unread_keys {
            keys.extend((!std::mem::replace(is_named, true)).then(|| key.clone()));
        }
        if !keys.is_empty() {
            let text = about_unread_keys(&keys);
            self.waiting.push(Note { kind: NoteKind::UnreadKeys(keys), line: 0, text });
        }
    }

    /// Adds the notes that wait for the end of the file.
    pub fn sum_up(&mut self) {
        self.name_unread_keys();
        for key in std::mem::take(&mut self.keys_not_found) {
            let text = format!("it has no column or key {} to `keep`", quoted(&key));
            self.add_about("", NoteKind::NothingToKeep, 0, &text);
        }
        for (text, (kind, count)) in std::mem::take(&mut self.counts) {
            if count > MOST_ALIKE {
                let text = format!("{}: {text}", counted(count - MOST_ALIKE, "more time"));
                self.waiting.push(Note { kind, line: 0, text });
            }
        }
    }

    #[inline]
    pub fn is_empty(&self) -> bool {
        self.waiting.is_empty()
    }

    /// The notes that were added since the last call.
    pub fn take(&mut self) -> Vec<Note> {
        std::mem::take(&mut self.waiting)
    }
}

/// The words of the note that names these keys.
pub fn about_unread_keys(keys: &[String]) -> String {
    let names = Vec::from_iter(keys.iter().take(MOST_KEYS).map(|key| quoted(key))).join(", ");
    let more = if keys.len() > MOST_KEYS { " and more" } else { "" };
    format!(
        "these keys or columns were not read: {names}{more}; if one of them changes the game, translate it with a `map`"
    )
}
