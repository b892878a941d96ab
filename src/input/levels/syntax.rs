//! What a file's name says about how it is written.

use std::borrow::Cow;
use std::path::Path;

/// How a file of levels is written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Syntax {
    Json,
    JsonLines,
    Xml,
    Yaml,
    Unity,
    Toml,
    Table,
    Text,
    /// The own file of a spreadsheet program, which is never read.
    Workbook,
}

pub const EXTENSIONS: [(&str, Syntax); 13] = [
    ("json", Syntax::Json),
    ("jsonl", Syntax::JsonLines),
    ("json5", Syntax::Json),
    ("ldtk", Syntax::Json),
    ("tmj", Syntax::Json),
    ("xml", Syntax::Xml),
    ("tmx", Syntax::Xml),
    ("asset", Syntax::Unity),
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
        let other = if WORKBOOKS.contains(&&*extension) { Self::Workbook } else { Self::Text };
        found.map_or(other, |&(_, syntax)| syntax)
    }
}

/// The extension in lower case; empty if there is none.
pub fn last_extension(path: &Path) -> Cow<'_, str> {
    let extension = path.extension().unwrap_or_default().to_string_lossy();
    let has_capitals = extension.bytes().any(|byte| byte.is_ascii_uppercase());
    if has_capitals { extension.to_ascii_lowercase().into() } else { extension }
}

/// The path as it would be once unpacked, and its extension in lower case.
pub fn unpacked(path: &Path) -> (Cow<'_, Path>, Cow<'_, str>) {
    match last_extension(path) {
        packing if packing == "gz" || packing == "zst" => {
            let inner = path.with_extension("");
            let extension = last_extension(&inner).into_owned();
            (inner.into(), extension.into())
        }
        extension => (path.into(), extension),
    }
}
