//! Levels: objects that give a deal or a shape, with a name and rules of their own.

mod advice;
mod cell_lists;
#[cfg(feature = "filters")]
mod documents;
pub mod fields;
#[cfg_attr(not(feature = "filters"), path = "without_filters.rs")]
mod filter;
mod grid;
mod ids;
pub mod json;
#[cfg(feature = "filters")]
mod key_paths;
mod keys;
mod legend;
mod level;
mod parsed;
pub mod piped;
mod remarks;
mod rows;
mod syntax;
pub mod table;
mod write;
#[cfg(feature = "filters")]
mod yaml;

pub use advice::{SCRIPT_HINT, is_declaration};
pub use filter::check_filter;
pub use syntax::{EXTENSIONS, Syntax, last_extension, unpacked};
pub use write::{OwnIds, deal_as_level, json_deal};
#[cfg(feature = "filters")]
pub use {filter::depends_on_surroundings, key_paths::key_paths};

use super::{Context, Entry, Note};
use remarks::Remarks;
use serde_json::Value;
use std::collections::VecDeque;

/// The most text of levels in one file, and the most that is parsed as one document.
pub const MOST_BYTES: usize = 256 << 20;
const DOCUMENT_BYTES: usize = 16 << 20;

/// What should be a level, and the line that it starts on. That is 0 where it is not known.
type Found = (u64, Result<Value, String>);

/// The entries of levels that have been parsed already, numbered from `first`, and the notes on them.
pub fn entries_of(levels: Vec<Value>, first: u64, context: &Context) -> (Vec<Entry>, Vec<Note>) {
    let (mut entries, mut remarks) = (Vec::new(), Remarks::default());
    for (number, level) in (first..).zip(levels) {
        let level = match level {
            Value::Object(fields) => keys::respelt(fields.into_iter().collect(), 0, &mut remarks),
            rows => rows,
        };
        entries.push(level::entry(Ok(level), (0, number), context, &mut remarks));
    }
    remarks.sum_up();
    (entries, remarks.notes)
}

enum Items {
    /// Where each lies in some JSON, to be parsed when its turn comes.
    Unparsed(String, std::vec::IntoIter<json::Span>),
    Parsed(std::vec::IntoIter<Found>),
}

impl Default for Items {
    fn default() -> Self {
        Self::Parsed(Default::default())
    }
}

/// The levels of one file.
#[derive(Default)]
pub struct Levels {
    items: Items,
    /// Those that were read to see whether there is any level, and the rest of an array of them.
    waiting: VecDeque<Found>,
    count: u64,
    remarks: Remarks,
}

impl Levels {
    /// Fails with the entry that stands for a file which has no level.
    pub fn new(text: String, syntax: Syntax, context: &Context) -> Result<Self, Entry> {
        let refuse = |(line, message): (u64, String)| Entry::invalid(None, line, message);
        let (map, mut remarks) = (context.reading.map.as_deref(), Remarks::default());
        let items = match (map, syntax) {
            (None, Syntax::Json | Syntax::JsonLines | Syntax::Tiled) => {
                let spans = json::spans(&text, syntax == Syntax::JsonLines).map_err(refuse)?;
                Items::Unparsed(text, spans.into_iter())
            }
            (None, Syntax::Table) => Items::Parsed(
                table::levels(&text, &context.keep, &mut remarks).map_err(refuse)?.into_iter(),
            ),
            _ => {
                let found;
                (found, remarks) =
                    filter::run(map.unwrap_or("."), text, syntax, context).map_err(refuse)?;
                Items::Parsed(found.into_iter())
            }
        };
        remarks.keys_not_found = context.keep.clone();
        let mut levels = Self { items, waiting: VecDeque::new(), count: 0, remarks };
        let may_be_level = |(_, found): &Found| found.as_ref().map_or(true, level::is_level);
        let mut seen = 0;
        while seen < 1000 && levels.read_item() {
            if levels.waiting.range(seen..).any(may_be_level) {
                return Ok(levels);
            }
            seen = levels.waiting.len();
        }
        let is_xml = syntax == Syntax::Xml && map.is_none();
        let values =
            || levels.waiting.iter().filter_map(|(line, it)| Some((*line, it.as_ref().ok()?)));
        let tells_most =
            |(_, it): &(u64, &Value)| it.is_object() && (!is_xml || it["t"].is_string());
        let (line, first) = values().find(tells_most).or(values().next()).unzip();
        let is_listed = syntax == Syntax::Table
            || matches!(&levels.items, Items::Unparsed(text, _) if json::is_list(text));
        Err(refuse((line.unwrap_or(0), advice::no_level(first, is_listed, map.is_some()))))
    }

    /// Whether there is no level left in the text that it has been given.
    pub fn is_used_up(&mut self) -> bool {
        self.waiting.is_empty() && !self.read_item()
    }

    /// Goes on with some more JSON of the same file.
    pub fn go_on(&mut self, piped::Piece { lines_before, text }: piped::Piece) {
        match json::spans(&text, false) {
            Ok(mut spans) => {
                spans.iter_mut().for_each(|(line, _)| *line += lines_before);
                self.items = Items::Unparsed(text, spans.into_iter());
            }
            Err((line, cause)) => self.waiting.push_back((lines_before + line, Err(cause))),
        }
    }

    /// Adds the levels of the next item to those that wait. Returns whether there was one.
    fn read_item(&mut self) -> bool {
        let found = match &mut self.items {
            Items::Parsed(found) => found.next().map(|found| vec![found]),
            Items::Unparsed(text, spans) => spans.next().map(|(line, span)| {
                match json::read(line, &text[span], Some(&mut self.remarks)) {
                    Ok(value) => {
                        let levels = keys::levels_in(&value, line, &mut self.remarks);
                        levels.into_iter().map(|level| (line, Ok(level))).collect()
                    }
                    Err((line, cause)) => vec![(line, Err(cause))],
                }
            }),
        };
        found.map(|found| self.waiting.extend(found)).is_some()
    }

    pub fn next(&mut self, context: &Context, notes: &mut Vec<Note>) -> Option<Entry> {
        if self.is_used_up() {
            self.sum_up(notes);
        }
        let (line, found) = self.waiting.pop_front()?;
        self.count += 1;
        let entry = level::entry(found, (line, self.count), context, &mut self.remarks);
        notes.append(&mut self.remarks.notes);
        Some(entry)
    }

    /// Gives the note on the keys that have gone unread so far, with no wait for the end of the file.
    pub fn name_unread_keys(&mut self, notes: &mut Vec<Note>) {
        self.remarks.name_unread_keys();
        notes.append(&mut self.remarks.notes);
    }

    /// Gives the notes on all the levels that have been read.
    pub fn sum_up(&mut self, notes: &mut Vec<Note>) {
        self.remarks.sum_up();
        notes.append(&mut self.remarks.notes);
    }
}
