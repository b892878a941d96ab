//! Text in; boards, levels and notes out. It opens no file.

mod cells;
mod entry;
mod forms;
pub mod levels;
pub mod lines;
mod options;
mod reader;
mod single;
#[cfg(test)]
mod tests;

pub use entry::{Content, Entry, Invalid, LevelKeys, Note, NoteKind, Part};
pub use levels::Syntax;
pub use options::{Form, Reading};
pub use reader::{CleanReader, Context, Reader, decoded};
