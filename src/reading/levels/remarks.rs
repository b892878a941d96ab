//! The notes on one file of levels. What many levels have in common is said once.

use crate::reading::{Note, NoteKind};
use crate::text::{counted, quoted};
use std::collections::BTreeMap;

/// A remark is made of this many levels, and then only counted.
const MOST_ALIKE: u64 = 3;
/// The different remarks that are kept track of, and the unread keys that are named.
const MOST_REMARKS: usize = 1000;
const MOST_KEYS: usize = 50;

#[derive(Default)]
pub struct Remarks {
    /// Those that have yet to be passed on.
    pub notes: Vec<Note>,
    counts: BTreeMap<String, (NoteKind, u64)>,
    /// Each with the key of ours that it resembles, and whether a note has named it.
    unread_keys: BTreeMap<String, (Option<&'static str>, bool)>,
    /// The keys to keep that no level has had so far.
    pub keys_not_found: Vec<String>,
}

impl Remarks {
    /// `label` names a level, or is empty.
    pub fn of_level(&mut self, kind: NoteKind, line: u64, label: &str, text: &str) {
        if self.counts.len() >= MOST_REMARKS && !self.counts.contains_key(text) {
            return;
        }
        let (_, count) = self.counts.entry(text.to_owned()).or_insert((kind, 0));
        *count += 1;
        if *count <= MOST_ALIKE {
            let text = if label.is_empty() { text.to_owned() } else { format!("{label}: {text}") };
            self.notes.push(Note { kind, line, text });
        }
    }

    pub fn add(&mut self, line: u64, text: &str) {
        self.of_level(NoteKind::Remark, line, "", text);
    }

    pub fn repeated_key(&mut self, line: u64, key: &str) {
        self.add(line, &format!("the key {} appears twice; its last value counts", quoted(key)));
    }

    pub fn unread_key(&mut self, key: &str, resembled: Option<&'static str>) {
        if self.unread_keys.len() <= MOST_KEYS && !self.unread_keys.contains_key(key) {
            self.unread_keys.insert(key.to_owned(), (resembled, false));
        }
    }

    /// Adds a note on the unread keys that none has named yet.
    pub fn name_unread_keys(&mut self) {
        let unnamed = self.unread_keys.iter_mut().filter(|(_, (_, is_named))| !is_named);
        let keys = Vec::from_iter(unnamed.map(|(key, (resembled, is_named))| {
            *is_named = true;
            (key.as_str(), *resembled)
        }));
        if keys.is_empty() {
            return;
        }
        let name = |(key, resembled): &(&str, Option<&str>)| match *resembled {
            Some(ours) if ours == *key => {
                format!("{} (its value is not of the usual type)", quoted(key))
            }
            Some(ours) => format!("{} (ours is {ours})", quoted(key)),
            None => quoted(key),
        };
        let text = format!(
            "these keys were not read: {}{}; if one of them changes the game, translate it with a `map`",
            Vec::from_iter(keys.iter().take(MOST_KEYS).map(name)).join(", "),
            if keys.len() > MOST_KEYS { " and more" } else { "" }
        );
        self.notes.push(Note { kind: NoteKind::Remark, line: 0, text });
    }

    /// Adds the notes that wait for the end of the file.
    pub fn sum_up(&mut self) {
        self.name_unread_keys();
        for key in std::mem::take(&mut self.keys_not_found) {
            self.add(0, &format!("no level has a key {} to `keep`", quoted(&key)));
        }
        for (text, (kind, count)) in std::mem::take(&mut self.counts) {
            if count > MOST_ALIKE {
                let text = format!("{}: {text}", counted(count - MOST_ALIKE, "more time"));
                self.notes.push(Note { kind, line: 0, text });
            }
        }
    }
}
