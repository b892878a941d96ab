//! The subfolder `figures`, with a file for each chart of the page.
//!
//! Which charts there are depends on the results, so each of ours ends with a checksum by which it is
//! known. Any other file there is the user's, even one of ours that was edited, and is never touched.
//! They are not synced to the disk, since `report` makes them again.

use super::disk::{remove, rename};
use std::path::{Path, PathBuf};
use std::{fs, io};

const FIGURES: &str = "figures";

/// The comment that follows the text of one of our files.
fn seal(text: &[u8]) -> String {
    format!("<!-- boardsift {:08x} -->\n", crc32fast::hash(text))
}

fn is_own(path: &Path) -> bool {
    let is_sealed = |bytes: Vec<u8>| {
        let (text, end) = bytes.split_at(bytes.len().saturating_sub(seal(b"").len()));
        end == seal(text).as_bytes()
    };
    path.extension().is_some_and(|extension| extension == "svg")
        && path.symlink_metadata().is_ok_and(|metadata| metadata.is_file())
        && fs::read(path).is_ok_and(is_sealed)
}

fn own_files(dir: &Path) -> Vec<PathBuf> {
    let entries = dir.join(FIGURES).read_dir().into_iter().flatten().flatten();
    entries.map(|entry| entry.path()).filter(|path| is_own(path)).collect()
}

/// Whether the results folder has any of our figures.
pub fn has_own(dir: &Path) -> bool {
    !own_files(dir).is_empty()
}

/// Removes our figures, and their folder if that leaves it empty.
pub fn remove_own(dir: &Path) -> io::Result<()> {
    let files = own_files(dir);
    files.iter().try_for_each(|path| remove(path))?;
    if !files.is_empty() {
        let _ = fs::remove_dir(dir.join(FIGURES));
    }
    Ok(())
}

/// Makes these, each a name and its SVG, the only figures of ours in the results folder.
pub fn replace_own(dir: &Path, figures: &[(String, String)]) -> io::Result<()> {
    remove_own(dir)?;
    let draft = dir.join(".boardsift-writing");
    figures.iter().try_for_each(|(name, svg)| {
        fs::write(&draft, [svg, seal(svg.as_bytes()).as_str()].concat())?;
        put(&draft, dir, name)
    })
}

pub fn move_own(from: &Path, to: &Path) -> io::Result<()> {
    own_files(from)
        .iter()
        .try_for_each(|path| put(path, to, &path.file_stem().unwrap_or_default().to_string_lossy()))
}

/// Moves a file among the figures, as `NAME.svg` or, where that is taken, as `NAME-2.svg` and so on.
fn put(file: &Path, dir: &Path, name: &str) -> io::Result<()> {
    let folder = dir.join(FIGURES);
    fs::create_dir_all(&folder)?;
    let mut path = folder.join(format!("{name}.svg"));
    for number in 2_u64.. {
        if path.symlink_metadata().is_err() {
            break;
        }
        path.set_file_name(format!("{name}-{number}.svg"));
    }
    rename(file, &path)
}
