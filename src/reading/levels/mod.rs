//! Levels: objects that give a deal or a shape, with a name and rules of their own.

mod documents;
mod fields;
mod filter;
mod grid;
mod hint;
pub mod json;
mod level;
pub mod table;
mod write;

pub use documents::{EXTENSIONS, Syntax};
pub use filter::check_filter;
pub use write::json_deal;

use super::{Entry, Note, Reading};
use crate::Stop;
use crate::lianliankan::Rules;
use serde_json::Value;

/// The most text of levels in one file, and the most that is parsed as one document.
pub const MOST_BYTES: usize = 256 << 20;
const DOCUMENT_BYTES: usize = 16 << 20;

/// What should be a level, and the line that it starts on. That is 0 where it is not known.
type Found = (u64, Result<Value, String>);

enum Items {
    /// Where each lies in some JSON, to be parsed when its turn comes.
    Unparsed(String, std::vec::IntoIter<json::Span>),
    Parsed(std::vec::IntoIter<Found>),
}

impl Iterator for Items {
    type Item = Found;

    fn next(&mut self) -> Option<Found> {
        match self {
            Self::Unparsed(text, spans) => {
                spans.next().map(|(line, span)| json::parse(line, &text[span]))
            }
            Self::Parsed(found) => found.next(),
        }
    }
}

/// The levels of one file.
pub struct Levels {
    items: Items,
    /// Those that were read to see whether there is any level, and the rest of an array of them.
    waiting: std::collections::VecDeque<Found>,
    count: u64,
}

impl Levels {
    /// Fails with the entry that stands for a file which has no level.
    pub fn new(
        text: String,
        syntax: Syntax,
        reading: &Reading,
        stop: &Stop,
    ) -> Result<Self, Entry> {
        let refuse = |(line, message): (u64, String)| Entry::invalid(None, line, message);
        let items = match (&reading.map, syntax) {
            (None, Syntax::Json | Syntax::JsonLines) => {
                let spans = json::spans(&text, syntax == Syntax::JsonLines).map_err(refuse)?;
                Items::Unparsed(text, spans.into_iter())
            }
            (None, Syntax::Table) => {
                Items::Parsed(table::levels(&text).map_err(refuse)?.into_iter())
            }
            (map, _) => {
                let found = filter::run(map.as_deref().unwrap_or("."), &text, syntax, stop);
                Items::Parsed(found.map_err(refuse)?.into_iter())
            }
        };
        let mut levels = Self { items, waiting: Default::default(), count: 0 };
        let may_be_level = |(_, found): &Found| found.as_ref().map_or(true, level::is_level);
        while levels.waiting.len() < 1000
            && let Some(found) = levels.items.next()
        {
            let new = levels.waiting.len();
            levels.waiting.extend(flattened(found));
            if levels.waiting.range(new..).any(may_be_level) {
                return Ok(levels);
            }
        }
        let is_xml = syntax == Syntax::Xml && reading.map.is_none();
        let values =
            || levels.waiting.iter().filter_map(|(line, it)| Some((*line, it.as_ref().ok()?)));
        let tells_most =
            |(_, it): &(u64, &Value)| it.is_object() && (!is_xml || it["t"].is_string());
        let (line, first) = values().find(tells_most).or(values().next()).unzip();
        let is_listed = syntax == Syntax::Table
            || matches!(&levels.items, Items::Unparsed(text, _) if json::is_list(text));
        Err(refuse((line.unwrap_or(0), hint::no_level(first, is_listed, reading.map.is_some()))))
    }

    pub fn next(
        &mut self,
        reading: &Reading,
        rules: Rules,
        notes: &mut Vec<Note>,
    ) -> Option<Entry> {
        if self.waiting.is_empty() {
            self.waiting.extend(flattened(self.items.next()?));
        }
        let (line, found) = self.waiting.pop_front()?;
        self.count += 1;
        Some(level::entry(found, (line, self.count), reading, rules, notes))
    }
}

/// An array of levels as its items. An array of rows is one level.
fn flattened((line, found): Found) -> Vec<Found> {
    match found {
        Ok(Value::Array(items))
            if items.iter().any(|item| item.is_object() || item[0].is_array()) =>
        {
            items.into_iter().map(|item| (line, Ok(item))).collect()
        }
        found => vec![(line, found)],
    }
}
