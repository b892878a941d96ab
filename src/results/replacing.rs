//! The one rule for files that are in the way: they are replaced only with `force`, and the refusal
//! without it names them all.

use crate::base::error::{Result, ensure};
use std::path::Path;

/// Fails if there are `files` to replace in `dir`, and that is not forced. `other_ways` stands in the
/// advice after `force`, and is empty or starts with a comma.
pub fn ensure_may_replace(
    dir: &Path,
    files: &[impl AsRef<str>],
    force: bool,
    other_ways: &str,
) -> Result<()> {
    ensure!(
        force || files.is_empty(),
        Occupied,
        "{} already holds {}; pass `force` to replace {}{other_ways}, or choose another `out`",
        dir.display(),
        listed(files.iter().map(AsRef::as_ref).collect()),
        if files.len() == 1 { "that" } else { "those" }
    );
    Ok(())
}

/// The names, with each long run of numbered files as its first and its last.
fn listed(mut names: Vec<&str>) -> String {
    fn numbered(name: &str) -> Option<(&str, u64)> {
        let (stem, extension) = name.split_once('.')?;
        Some((extension, stem.parse().ok()?))
    }
    names.sort_by_key(|&name| (numbered(name), name));
    names.dedup();
    let follows = |a: &&str, b: &&str| {
        numbered(a).zip(numbered(b)).is_some_and(|(a, b)| (a.0, a.1.saturating_add(1)) == b)
    };
    let words = names.chunk_by(follows).map(|run| match run {
        [first, .., last] if run.len() > 12 => format!("{first} to {last}"),
        _ => run.join(", "),
    });
    Vec::from_iter(words).join(", ")
}

#[test]
fn every_file_is_named_or_lies_in_a_named_run() {
    let mut names = Vec::from_iter((1..=20).chain([22]).map(|number| format!("{number:03}.in")));
    names.extend(["kills.csv", "001.ans", "002.ans"].map(String::from));
    assert_eq!(
        listed(names.iter().map(String::as_str).collect()),
        "kills.csv, 001.ans, 002.ans, 001.in to 020.in, 022.in"
    );
}
