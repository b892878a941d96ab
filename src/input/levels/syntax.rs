//! What a file's name says about how it is written.

use std::path::{Path, PathBuf};

/// How a file of levels is written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Syntax {
    Json,
    JsonLines,
    Xml,
    Yaml,
    Toml,
    Table,
    Text,
    /// The own file of a spreadsheet program, which is never read.
    Workbook,
}

pub const EXTENSIONS: [(&str, Syntax); 9] = [
    ("json", Syntax::Json),
    ("jsonl", Syntax::JsonLines),
    ("tmj", Syntax::Json),
    ("xml", Syntax::Xml),
    ("yaml", Syntax::Yaml),
    ("yml", Syntax::Yaml),
    ("toml", Syntax::Toml),
    ("csv", Syntax::Table),
    ("tsv", Syntax::Table),
];

const WORKBOOKS: [&str; 5] = ["xlsx", "xlsm", "xls", "ods", "numbers"];

impl Syntax {
    /// By a file's extension, in any letter case, and under that of any packing.
    pub fn of(path: &Path) -> Self {
        let (_, extension) = unpacked(path);
        let found = EXTENSIONS.iter().find(|(known, _)| *known == extension);
        let other =
            if WORKBOOKS.contains(&extension.as_str()) { Self::Workbook } else { Self::Text };
        found.map_or(other, |&(_, syntax)| syntax)
    }
}

/// The extension in lower case; empty if there is none.
pub fn last_extension(path: &Path) -> String {
    path.extension().map_or_else(String::new, |text| text.to_string_lossy().to_ascii_lowercase())
}

/// The path as it would be once unpacked, and its extension in lower case.
pub fn unpacked(path: &Path) -> (PathBuf, String) {
    let packed = matches!(last_extension(path).as_str(), "gz" | "zst");
    let inner = if packed { path.with_extension("") } else { path.to_owned() };
    let extension = last_extension(&inner);
    (inner, extension)
}
