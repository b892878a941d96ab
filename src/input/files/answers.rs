//! The `.ans` or `.out` file beside an input.

use super::decode;
use crate::input::lines::Lines;
use std::path::{Path, PathBuf};

/// The path of an input's answers, if it has any.
pub fn answers_beside(input: &Path) -> Option<PathBuf> {
    let (plain, _) = crate::input::levels::unpacked(input);
    let mut names = ["", ".gz", ".zst"].into_iter().flat_map(|packing| {
        ["ans", "out", "ANS", "OUT"]
            .map(|extension| plain.with_extension(format!("{extension}{packing}")))
    });
    names.find(|path| path != input && path.is_file())
}

/// The expected judge lines, one for each board.
pub struct Answers {
    pub path: PathBuf,
    lines: Lines,
}

impl Answers {
    /// Fails with a message for the user.
    pub fn beside(input: &Path) -> Result<Self, String> {
        let path = answers_beside(input)
            .ok_or("there is no .ans or .out file beside it to check against")?;
        let text = decode::open(&path, Default::default())
            .map_err(|error| format!("cannot read {}: {error}", path.display()))?;
        let mut lines = Lines::new(text);
        lines.drop_tab_rows();
        Ok(Self { path, lines })
    }
}

impl Iterator for Answers {
    type Item = String;

    /// An unreadable rest counts as missing answers, which are reported.
    fn next(&mut self) -> Option<String> {
        Some(self.lines.next().ok()??.text().to_owned())
    }
}
