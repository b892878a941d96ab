//! Text in; boards, levels and notes out. Only [`files`] opens a file.
//!
//! An input has one reading, or none: whatever could change a verdict or a share is read, or makes
//! its entry invalid. Each form only finds a board's cells and its keys. [`keys`] gives the keys
//! their types, and [`content`] makes the board of both, for every form alike.

mod audit;
mod cell_lists;
mod cells;
#[cfg(feature = "batch")]
mod clean_file;
mod content;
mod context;
mod entry;
#[cfg(feature = "batch")]
pub mod files;
mod forms;
mod holes;
mod key_types;
mod keys;
mod legend;
pub mod levels;
pub mod lines;
mod notes;
mod options;
mod reader;
mod record;
#[cfg(test)]
mod round_trip;
mod rules;
pub mod single;
mod table;
#[cfg(test)]
mod tests;
mod totals;

pub use audit::Audit;
pub use context::{Context, Purpose};
pub use entry::{Content, Entry, ExtraIds, Invalid, LevelKeys, Part, WrittenIds};
pub use holes::unlisted_holes;
pub use levels::Syntax;
pub use notes::{Note, NoteKind};
pub use options::{Form, MOST_PADDING, Reading};
pub use reader::{CleanReader, Reader, decoded};
pub use rules::{NamedRules, RULES_FILE};

/// The columns that every row of results has.
pub const USUAL_COLUMNS: [&str; 14] = [
    "source", "index", "line", "game", "rules", "verdict", "reason", "rows", "cols", "walls",
    "phones", "cards", "kinds", "board",
];

/// What rows can be counted by though they have no column for it, as the summary's groups are.
pub const DERIVED_COLUMNS: [&str; 2] = ["folder", "size"];
