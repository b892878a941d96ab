//! Files of boards: paths in, entries out.

mod answers;
mod blocks;
mod chunks;
mod decode;
mod listing;
mod pipe;
pub mod rules_file;
mod streams;
pub mod strict;

pub use answers::{Answers, answers_beside};
pub use chunks::{FileChunk, ReadPlan, folder_of};
pub use decode::{STDIN, open_text, read_text};
pub use listing::{File, Listing, ResultsDetector, is_same_path, types_read};
pub use streams::Census;

use super::{Context, Entry, Note, Reader, Syntax};
use crate::base::error::{Error, OrIo, Result, ensure};
use crate::lianliankan;
use std::path::Path;

/// One entry out of a file.
pub struct Picked {
    pub entry: Entry,
    /// The notes made while reading it.
    pub notes: Vec<Note>,
    pub has_more: bool,
}

/// Whether text that could be a board written out is more likely the name of a file of boards. A last
/// row such as `A.IN` ends as those names do, so rows whose cards all pair off count as a board.
pub fn looks_like_file_name(text: &str) -> bool {
    let pairs_off = |board: lianliankan::Board| board.rows() > 1 && board.odd_kind().is_none();
    listing::has_board_extension(Path::new(text)) && !text.parse().is_ok_and(pairs_off)
}

/// Entry number `index`, from 1, of a file or of a board written out in the place of a file's name.
pub fn read_one(name: &Path, index: u64, context: &Context) -> Result<Picked> {
    // A path starts with a folder that exists. But `..` always does, and is a row of empty cells too.
    let mut folders = name.ancestors().filter(|path| path.exists());
    let starts_with_dots =
        folders.next().map(|path| path != name && path.file_name().is_none() && path.is_relative());
    let text = name.to_str().filter(|text| {
        text.contains(['/', '\n']) && starts_with_dots != Some(false) && !looks_like_file_name(text)
    });
    let written = text.and_then(|text| Reader::of_bytes(text, Syntax::Text, context).next());
    let is_board = |entry: &Entry| {
        entry
            .puzzle()
            .err()
            .is_none_or(|invalid| invalid.game.is_some() && starts_with_dots.is_none())
    };
    if let Some(entry) = written.filter(is_board) {
        ensure!(index == 1, Options, "a board that is written out has no `index={index}`");
        return Ok(Picked { entry, notes: Vec::new(), has_more: false });
    }
    ensure!(!name.is_dir(), Options, "{} is a folder; name one of its files", name.display());
    let text = open_text(name).or_io(|| {
        format!("cannot open {}; give a file, or a board as rows joined by /", name.display())
    })?;
    let mut entries = Reader::new(text, Syntax::of(name), &rules_file::context_for(name, context)?);
    let earlier = entries.by_ref().take(index as usize - 1).count();
    if earlier > 0 {
        entries.take_all_notes();
    }
    let entry = entries.next().ok_or_else(|| {
        Error::options(format!("{} has no board {index}; the last is {earlier}", name.display()))
    })?;
    Ok(Picked { entry, notes: entries.take_all_notes(), has_more: entries.next().is_some() })
}
