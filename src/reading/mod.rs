//! Text in; boards, levels and notes out. It opens no file.

mod cells;
mod context;
mod entry;
mod forms;
pub mod levels;
pub mod lines;
mod options;
mod reader;
mod sheet;
pub mod single;
#[cfg(test)]
mod tests;

pub use context::Context;
pub use entry::{Content, Entry, Invalid, LevelKeys, Note, NoteKind, Part, WrittenIds};
pub use forms::line::clean as clean_line;
pub use levels::Syntax;
pub use options::{Form, MOST_PADDING, Overrides, Reading};
pub use reader::{CleanReader, Reader, decoded};
