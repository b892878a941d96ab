//! From the paths on the command line to the files to read, in a fixed order.

use super::decode::STDIN;
use super::rules_file;
use crate::base::error::{OrIo, Result, bail};
use crate::input::levels::{self, Syntax, last_extension, unpacked};
use crate::input::{NamedRules, RULES_FILE};
use rayon::prelude::*;
use same_file::Handle;
use std::borrow::Cow;
use std::collections::{BTreeMap, BTreeSet};
use std::ffi::OsStr;
use std::fs::{DirEntry, ReadDir};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// In a folder, files with these extensions or with none are read.
const EXTENSIONS: [&str; 7] = ["in", "txt", "lvl", "csv", "tsv", "json", "jsonl"];

/// The types of file that are read, or that a filter is given, in words for help and messages.
pub fn types_read(is_mapped: bool) -> String {
    let of_levels = levels::EXTENSIONS.into_iter().map(|(extension, _)| extension);
    let more = of_levels.filter(|extension| is_mapped && !EXTENSIONS.contains(extension));
    let all = Vec::from_iter(EXTENSIONS.into_iter().chain(more));
    format!(".{} and files with no extension", all.join(", ."))
}

/// A large folder's entries are not all held at once.
const SIFTED_AT_ONCE: usize = 2048;

/// What messages and rows call standard input.
pub const STDIN_SOURCE: &str = "stdin";

/// A file to read.
#[derive(Clone, Debug)]
pub struct File {
    pub path: PathBuf,
    /// Why it cannot be read, if the walk has found that out.
    pub problem: Option<Box<str>>,
    /// What the rules file beside it names.
    pub folder_rules: NamedRules,
    /// Its contents, if they were given, and are not on the disk.
    pub text: Option<Arc<String>>,
    /// How a run that is resumed spelt its path.
    pub known_as: Option<Box<str>>,
    /// Whether it was named, and not found by a walk, which takes plain files alone.
    is_named: bool,
}

impl File {
    pub fn at(path: PathBuf) -> Self {
        Self {
            path,
            problem: None,
            folder_rules: NamedRules::default(),
            text: None,
            known_as: None,
            is_named: true,
        }
    }

    /// With the rules of its folder. If those cannot be read, neither can its boards.
    fn under(self, rules: &Result<NamedRules>) -> Self {
        match rules {
            Ok(rules) => Self { folder_rules: *rules, ..self },
            Err(error) => Self { problem: Some(error.to_string().into()), ..self },
        }
    }

    /// What rows and messages call it.
    pub fn name(&self) -> Cow<'_, str> {
        match &self.known_as {
            Some(name) => Cow::Borrowed(name),
            None if self.path.as_os_str() == STDIN => STDIN_SOURCE.into(),
            // Rows and digests must not differ by system.
            None if cfg!(windows) => self.path.to_string_lossy().replace('\\', "/").into(),
            None => self.path.to_str().map_or_else(|| self.path.to_string_lossy(), Cow::Borrowed),
        }
    }

    /// Whether it is standard input, a pipe or the like, which can be read only once.
    pub fn is_stream(&self) -> bool {
        self.path == Path::new(STDIN)
            || self.path.metadata().is_ok_and(|metadata| !metadata.is_file() && !metadata.is_dir())
    }

    /// Whether a walk found it, and it is plain text that is not packed.
    pub fn is_plain_text(&self) -> bool {
        !self.is_named && matches!(&*last_extension(&self.path), "in" | "txt" | "")
    }

    /// Whether reading it may mean waiting for another program, or for typing.
    pub fn is_piped(&self) -> bool {
        let is_redirected = || {
            Handle::stdin()
                .and_then(|handle| handle.as_file().metadata())
                .is_ok_and(|metadata| metadata.is_file())
        };
        self.is_named && self.is_stream() && !(self.path == Path::new(STDIN) && is_redirected())
    }
}

/// What marks a folder as a results folder, and the files that belong to one.
#[derive(Clone, Copy)]
pub struct ResultsDetector {
    pub is_folder: fn(&Path) -> bool,
    pub is_file: fn(&Path) -> bool,
}

#[derive(Default)]
pub struct Listing {
    pub files: Vec<File>,
    /// Hidden files, other extensions, results folders and links to folders.
    pub skipped: usize,
    /// The extensions of the files that were skipped.
    pub other_types: BTreeSet<String>,
}

impl Listing {
    /// Fails on a missing path, on a folder with nothing to read, and on a file that `is_output`.
    pub fn new(
        paths: &[PathBuf],
        texts: &BTreeMap<String, String>,
        is_mapped: bool,
        results: ResultsDetector,
        is_output: &(dyn Fn(&Path) -> bool + Sync),
    ) -> Result<Self> {
        let (mut listing, mut rules_of_folders) = (Self::default(), BTreeMap::new());
        for path in paths {
            let cannot_open = || format!("cannot open {}; check the path", path.display());
            if let Some(text) = path.to_str().and_then(|name| texts.get(name)) {
                listing
                    .files
                    .push(File { text: Some(text.clone().into()), ..File::at(path.clone()) });
            } else if path != Path::new(STDIN) && path.metadata().or_io(cannot_open)?.is_dir() {
                listing.add_folder(path, is_mapped, results, is_output)?;
            } else if is_output(path) {
                let path = path.display();
                bail!(Options, "{path} is both an input and the output; redirect to another file");
            } else if let Some(dir) = path.parent().filter(|_| path != Path::new(STDIN)) {
                let rules = rules_of_folders.entry(dir).or_insert_with(|| rules_file::read(dir));
                // A shell's `*` names the rules file too.
                listing.files.extend(
                    (!path.ends_with(RULES_FILE)).then(|| File::at(path.clone()).under(rules)),
                );
            } else {
                listing.files.push(File::at(path.clone()));
            }
        }
        Ok(listing)
    }

    fn add_folder(
        &mut self,
        root: &Path,
        is_mapped: bool,
        results: ResultsDetector,
        is_output: &(dyn Fn(&Path) -> bool + Sync),
    ) -> Result<()> {
        // Only the results themselves are skipped, so that levels kept beside them are not hidden.
        let is_result = |path: &Path| is_output(path) || (results.is_file)(path);
        let mut found = Self::walk(root, is_mapped, &is_result);
        if found.files.is_empty() {
            let hint = if (results.is_folder)(root) {
                "it holds results; to solve them again, name its verdicts.csv".to_owned()
            } else {
                let types = types_read(is_mapped);
                let or_filter = if is_mapped { "" } else { ", or pass `map`" };
                format!("only {types} are read; name others one by one{or_filter}")
            };
            bail!(Options, "no boards in {}: {hint}", root.display());
        }
        sort_by_component(&mut found.files, root);
        *self = std::mem::take(self).joined(found);
        Ok(())
    }

    /// One thread lists each folder, and all of them sift its entries. Links to folders are not followed.
    fn walk(dir: &Path, is_mapped: bool, is_result: &(dyn Fn(&Path) -> bool + Sync)) -> Self {
        let rules = rules_file::read(dir);
        let sift = |mut found: Self, entry: DirEntry| {
            let (path, sort) = (entry.path(), entry.file_type().ok());
            let name = path.file_name().unwrap_or_default();
            // A link to a missing file counts as one, so that it is reported. A pipe or device does not.
            let is_file = || {
                sort.is_some_and(|sort| sort.is_file())
                    || path.metadata().map_or(true, |target| target.is_file())
            };
            if is_hidden(name) {
                found.skipped += 1;
            } else if sort.is_some_and(|sort| sort.is_dir()) {
                return found.joined(Self::walk(&path, is_mapped, is_result));
            } else if name == RULES_FILE || name.as_encoded_bytes().ends_with(b".ans") {
                // These belong to the boards beside them, so nobody needs to hear that they were passed over.
                return found;
            } else if let Some(extension) = other_type(name.as_ref(), is_mapped) {
                found.skipped += 1;
                found.other_types.extend(Some(extension).filter(|extension| !extension.is_empty()));
            } else if is_file() && !is_result(&path) {
                found.files.push(File { is_named: false, ..File::at(path) }.under(&rules));
            } else {
                found.skipped += 1;
            }
            found
        };
        let sift_all = |mut entries: ReadDir| {
            let mut found = Self::default();
            loop {
                let batch =
                    entries.by_ref().take(SIFTED_AT_ONCE).collect::<io::Result<Vec<_>>>()?;
                if batch.is_empty() {
                    return Ok(found);
                }
                let sifted = batch.into_par_iter().fold(Self::default, sift);
                found = found.joined(sifted.reduce(Self::default, Self::joined));
            }
        };
        dir.read_dir().and_then(sift_all).unwrap_or_else(|error| {
            let problem = Some(format!("cannot list the folder: {error}").into());
            Self { files: vec![File { problem, ..File::at(dir.to_owned()) }], ..Self::default() }
        })
    }

    fn joined(mut self, later: Self) -> Self {
        // Taking the first list whole spares a copy of it.
        if self.files.is_empty() {
            self.files = later.files;
        } else {
            self.files.extend(later.files);
        }
        self.skipped += later.skipped;
        self.other_types.extend(later.other_types);
        self
    }
}

/// The file's extension, unless files with it are read.
fn other_type(path: &Path, is_mapped: bool) -> Option<String> {
    let extension = unpacked(path).1;
    let is_read = extension.is_empty()
        || EXTENSIONS.contains(&&*extension)
        || is_mapped && !matches!(Syntax::of(path), Syntax::Text | Syntax::Workbook);
    (!is_read).then(|| extension.into_owned())
}

/// Whether a walk takes a file of this name, when there is no filter.
pub fn is_read_in_folder(path: &Path) -> bool {
    !path.file_name().is_some_and(is_hidden) && other_type(path, false).is_none()
}

fn is_hidden(name: &OsStr) -> bool {
    name.as_encoded_bytes().starts_with(b".")
}

/// Whether both paths exist and lead to the same place.
pub fn is_same_path(a: &Path, b: &Path) -> bool {
    // Opening a pipe could wait for ever.
    let can_open = |path: &Path| path.is_file() || path.is_dir();
    can_open(a) && can_open(b) && same_file::is_same_file(a, b).unwrap_or(false)
}

/// Whether the name ends as files of boards do, packed or not.
pub fn has_board_extension(path: &Path) -> bool {
    EXTENSIONS.contains(&&*unpacked(path).1)
}

/// Sorts the files under `root`. A first pass by the start of each path has them nearly in order
/// without going back to the paths, which lie all over memory.
fn sort_by_component(files: &mut [File], root: &Path) {
    files.sort_by_cached_key(|file| {
        let below = file.path.as_os_str().as_encoded_bytes().iter().skip(root.as_os_str().len());
        let mut start = [0; 16];
        for (place, &byte) in start.iter_mut().zip(below) {
            *place = if std::path::is_separator(char::from(byte)) { 0 } else { byte };
        }
        u128::from_be_bytes(start)
    });
    files.sort_by(|a, b| by_component(&a.path, &b.path));
}

/// The order of a walk that sorts each folder by name; much quicker than comparing `Path`s.
fn by_component(a: &Path, b: &Path) -> std::cmp::Ordering {
    let [a, b] = [a, b].map(|path| path.as_os_str().as_encoded_bytes());
    let rank = |byte: u8| (!std::path::is_separator(char::from(byte)), byte);
    // Paths of one folder share a long start, which is passed over eight bytes at a time.
    let words = a.as_chunks::<8>().0.iter().zip(b.as_chunks::<8>().0);
    let shared = 8 * words.take_while(|(x, y)| x == y).count();
    match a[shared..].iter().zip(&b[shared..]).find(|(x, y)| x != y) {
        Some((&x, &y)) => rank(x).cmp(&rank(y)),
        None => a.len().cmp(&b.len()),
    }
}

#[test]
fn files_are_sorted_as_their_paths_are() {
    crate::base::testing::for_cases(1, 200, |rng| {
        let path = |_| {
            let names =
                (0..rng.between(1, 3)).map(|_| rng.pick(&["a", "a-b", "a.b", "a-very-long-name"]));
            Path::new("root").join(PathBuf::from_iter(names))
        };
        let mut paths = Vec::from_iter((0..20).map(path));
        let mut files = Vec::from_iter(paths.iter().cloned().map(File::at));
        sort_by_component(&mut files, Path::new("root"));
        paths.sort();
        assert_eq!(Vec::from_iter(files.into_iter().map(|file| file.path)), paths);
    });
}
