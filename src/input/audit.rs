//! What only the whole input of a run can show: a flag that no board obeyed, or a key that a filter
//! never filled. An audit is stored in `tally.json`, so its fields are part of the results format.

use super::notes::{MOST_KEYS, about_unread_keys};
use super::{Content, Entry, NoteKind, Part};
use crate::Puzzle;
use serde::{Deserialize, Serialize};
use std::collections::{BTreeMap, BTreeSet};

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Audit {
    /// The Lian Lian Kan boards and shapes.
    boards: u64,
    /// For each rule flag, how many of those have overruled it.
    overruled: BTreeMap<String, u64>,
    /// The levels that a filter gave.
    filtered_levels: u64,
    /// For each key, how many of those have `null` there.
    null_keys: BTreeMap<String, u64>,
    /// The first in alphabetical order, so that it does not matter where the input was cut.
    unread_keys: BTreeSet<String>,
}

impl Audit {
    pub fn of(parts: &[Part]) -> Self {
        let mut audit = Self::of_entries(parts.iter().flat_map(|part| &part.entries));
        for note in parts.iter().flat_map(|part| &part.notes) {
            if let NoteKind::UnreadKeys(keys) = &note.kind {
                audit.add_unread_keys(keys);
            }
        }
        audit
    }

    pub fn of_entries<'a>(entries: impl IntoIterator<Item = &'a Entry>) -> Self {
        let mut audit = Self::default();
        for entry in entries {
            if matches!(entry.content, Content::Board(Puzzle::LianLianKan(..)) | Content::Shape(_))
            {
                audit.boards += 1;
                entry.overruled.flags().for_each(|flag| add(&mut audit.overruled, flag, 1));
            }
            if let Some(null_keys) = entry.keys.as_ref().and_then(|keys| keys.null_keys.as_ref()) {
                audit.filtered_levels += 1;
                null_keys.iter().for_each(|key| add(&mut audit.null_keys, key, 1));
            }
        }
        audit
    }

    pub fn merge(&mut self, other: &Self) {
        self.boards += other.boards;
        self.filtered_levels += other.filtered_levels;
        other.overruled.iter().for_each(|(flag, &count)| add(&mut self.overruled, flag, count));
        other.null_keys.iter().for_each(|(key, &count)| add(&mut self.null_keys, key, count));
        self.add_unread_keys(&other.unread_keys);
    }

    fn add_unread_keys<'a>(&mut self, keys: impl IntoIterator<Item = &'a String>) {
        self.unread_keys.extend(keys.into_iter().cloned());
        while self.unread_keys.len() > MOST_KEYS + 1 {
            self.unread_keys.pop_last();
        }
    }

    pub fn is_empty(&self) -> bool {
        *self == Self::default()
    }

    /// In words. They hold only if it has seen all the input of its run.
    pub fn findings(&self) -> Vec<String> {
        let idle_flags = self.overruled.iter().filter(|(_, count)| **count == self.boards);
        let idle_flags = idle_flags.map(|(flag, _)| {
            format!(
                "`{flag}` had no effect, since every board names another rule of its own; pass `override` to let it win, or leave it out"
            )
        });
        let null_keys = self.null_keys.iter().filter(|(_, count)| **count == self.filtered_levels);
        let null_keys = null_keys.map(|(key, _)| {
            format!("the `map` gives {key} as null for every level; correct its path, or leave that key out")
        });
        idle_flags.chain(null_keys).collect()
    }

    /// The note on the keys that were not read, if there are any.
    pub fn note(&self) -> Option<String> {
        let keys = Vec::from_iter(self.unread_keys.iter().cloned());
        (!keys.is_empty()).then(|| about_unread_keys(&keys))
    }
}

fn add(counts: &mut BTreeMap<String, u64>, name: &str, more: u64) {
    match counts.get_mut(name) {
        Some(count) => *count += more,
        None => drop(counts.insert(name.to_owned(), more)),
    }
}
