//! Files of boards: paths and bytes in, boards out, and the writing of test files.

mod answers;
mod blocks;
mod chunks;
mod decode;
mod forms;
mod judge_format;
mod levels;
mod lines;
mod listing;
mod pipe;
mod streams;
pub mod strict;
pub mod test_files;
#[cfg(test)]
mod tests;

pub use answers::answers_beside;
pub use chunks::{Chunk, OfLevel, Part, Plan};
pub use decode::{STDIN, read_text};
pub use forms::{Entry, Form, Invalid, Note, Reading};
pub use levels::{Level, ONE_KIND, json_deal};
pub use listing::{File, Listing, Output, Results, is_same_path, types_read};
pub use streams::Census;

use crate::Stop;
use crate::error::{Error, OrIo, Result, ensure};
use crate::lianliankan::Rules;
use std::path::Path;

/// One entry out of a file.
pub struct Picked {
    pub entry: Entry,
    /// The remarks made while reading it.
    pub notes: Vec<Note>,
    pub has_more: bool,
}

/// Entry number `index`, from 1, of a file or of a board written out in the place of a file's name.
pub fn read_one(name: &Path, index: u64, reading: Reading, rules: Rules) -> Result<Picked> {
    let text = name.to_str().filter(|text| {
        text.contains(['/', '\n'])
            && !name.ancestors().any(Path::exists)
            && !listing::has_board_extension(name)
    });
    let written = text.and_then(|text| read_bytes(text.into(), reading.clone(), rules).next());
    if let Some(entry) = written.filter(|entry| {
        entry.content.as_ref().map_or_else(|invalid| invalid.game.is_some(), |_| true)
    }) {
        ensure!(index == 1, Options, "a board that is written out has no `index={index}`");
        return Ok(Picked { entry, notes: Vec::new(), has_more: false });
    }
    ensure!(!name.is_dir(), Options, "{} is a folder; name one of its files", name.display());
    let text = decode::open(name, Default::default()).or_io(|| {
        format!("cannot open {}; give a file, or a board as rows joined by /", name.display())
    })?;
    let mut entries = forms::Reader::new(text, decode::syntax(name), reading, rules, Stop::new());
    let earlier = entries.by_ref().take(index as usize - 1).count();
    entries.take_notes();
    let entry = entries.next().ok_or_else(|| {
        Error::options(format!("{} has no board {index}; the last is {earlier}", name.display()))
    })?;
    Ok(Picked { entry, notes: entries.take_notes(), has_more: entries.next().is_some() })
}

/// The entries that `bytes` hold, as if they were a file.
pub fn read_bytes(bytes: Vec<u8>, reading: Reading, rules: Rules) -> impl Iterator<Item = Entry> {
    forms::Reader::new(
        decode::text(std::io::Cursor::new(bytes)),
        levels::Syntax::Text,
        reading,
        rules,
        Stop::new(),
    )
}
