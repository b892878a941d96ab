//! Files of boards: paths and bytes in, boards out, and the writing of test files.

mod answers;
mod chunks;
mod decode;
mod forms;
mod lines;
mod listing;
mod streams;
pub mod strict;
pub mod test_files;
#[cfg(test)]
mod tests;

pub use chunks::{Chunk, Part, Plan};
pub use decode::STDIN;
pub use forms::{Entry, Form, Invalid, Reading, quoted};
pub use listing::{File, Listing, Results, is_same_path};
pub use streams::Shares;

use crate::lianliankan::Rules;
use anyhow::{Context, Result, ensure};
use std::path::Path;

/// Entry number `index`, from 1, of a file or of a board written out in the place of a file's
/// name. Also tells whether more entries follow it.
pub fn read_one(name: &Path, index: u64, reading: Reading, rules: Rules) -> Result<(Entry, bool)> {
    let text = name.to_str().filter(|text| {
        text.contains(['/', '\n'])
            && !name.ancestors().any(Path::exists)
            && !listing::has_board_extension(name)
    });
    let written = text.and_then(|text| read_bytes(text.into(), reading, rules).next());
    if let Some(entry) = written.filter(|entry| {
        entry.content.as_ref().map_or_else(|invalid| invalid.game.is_some(), |_| true)
    }) {
        ensure!(index == 1, "a board that is written out has no --index {index}");
        return Ok((entry, false));
    }
    ensure!(!name.is_dir(), "{} is a folder; name one of its files", name.display());
    let text = decode::open(name, Default::default()).with_context(|| {
        format!("cannot open {}; give a file, or a board as rows joined by /", name.display())
    })?;
    let mut entries = forms::Reader::new(text, decode::is_json(name), reading, rules);
    let earlier = entries.by_ref().take(index as usize - 1).count();
    let entry = entries.next().with_context(|| {
        format!("{} has no board {index}; the last is {earlier}", name.display())
    })?;
    Ok((entry, entries.next().is_some()))
}

/// The entries that `bytes` hold, as if they were a file.
pub fn read_bytes(bytes: Vec<u8>, reading: Reading, rules: Rules) -> impl Iterator<Item = Entry> {
    forms::Reader::new(decode::text(std::io::Cursor::new(bytes)), false, reading, rules)
}
