//! `inputs.csv`: the files that a run read, so that a later step can tell whether they are the same.

use super::manifest::Manifest;
use super::saved::{self, INPUTS};
use crate::base::error::{OrIo, Result, bail};
use crate::base::text::without_mark;
use crate::input::files::{File, answers_beside, is_same_path};
use crate::request::digest_of;
use crate::results::tables::value::field;
use rayon::prelude::*;
use std::collections::HashSet;
use std::io::{Read, Seek, SeekFrom};
use std::path::{Component, Path, PathBuf};
use std::time::UNIX_EPOCH;
use xxhash_rust::xxh3::xxh3_128;

/// Files are hashed in blocks of this size, so that all threads can share a large one.
const BLOCK: u64 = 1 << 18;

/// Refuses a results folder that would overwrite one of the inputs.
pub fn ensure_outside(files: &[File], dir: &Path, run: &Manifest) -> Result<()> {
    let targets: Vec<PathBuf> =
        saved::files(run).iter().map(|name| dir.join(name)).filter(|path| path.exists()).collect();
    let lengths: Vec<_> =
        targets.iter().map(|path| path.metadata().map(|metadata| metadata.len()).ok()).collect();
    let is_target = |file: &&File| {
        lengths.contains(&file.path.metadata().map(|metadata| metadata.len()).ok())
            && targets.iter().any(|target| is_same_path(target, &file.path))
    };
    if let Some(file) = files.iter().filter(|_| !targets.is_empty()).find(is_target) {
        bail!(
            Options,
            "{} is an input, and the results would overwrite it; choose another `out`",
            file.name()
        );
    }
    Ok(())
}

/// One file. A stream, or a file that cannot be read, has only its name; format 1 has no digest.
#[derive(Clone, Debug, Default, serde::Deserialize)]
#[serde(default)]
struct Stamp {
    source: String,
    bytes: String,
    modified: String,
    /// Of its contents, of its folder's rules, and of its answers where those are checked.
    digest: String,
}

impl Stamp {
    fn of(file: &File, with_answers: bool) -> Self {
        let source = file.name().into_owned();
        let stamp = || {
            let metadata = file.path.metadata().ok().filter(|_| !file.is_stream())?;
            let time = metadata.modified().ok()?.duration_since(UNIX_EPOCH).unwrap_or_default();
            let mut hashes = hash_blocks(&file.path)?;
            let answers = with_answers.then(|| answers_beside(&file.path)).flatten();
            hashes.extend(answers.and_then(|path| hash_blocks(&path)).unwrap_or_default());
            if !file.folder_rules.is_empty() {
                hashes.push(
                    xxh3_128(
                        serde_json::json!(file.folder_rules.canonical()).to_string().as_bytes(),
                    )
                    .to_le_bytes(),
                );
            }
            Some(Self {
                source: source.clone(),
                bytes: metadata.len().to_string(),
                modified: format!("{}.{:09}", time.as_secs(), time.subsec_nanos()),
                digest: digest_of(hashes.as_flattened()),
            })
        };
        stamp().unwrap_or(Self { source, ..Self::default() })
    }

    /// The path without `.` and doubled separators.
    fn path(&self) -> PathBuf {
        Path::new(&self.source).components().filter(|part| *part != Component::CurDir).collect()
    }

    fn has_contents_of(&self, other: &Self) -> bool {
        if self.digest.is_empty() || other.digest.is_empty() {
            (&self.bytes, &self.modified) == (&other.bytes, &other.modified)
        } else {
            self.digest == other.digest
        }
    }
}

fn hash_blocks(path: &Path) -> Option<Vec<[u8; 16]>> {
    let length = path.metadata().ok()?.len();
    let hash = |block: u64| {
        let mut file = std::fs::File::open(path).ok()?;
        let mut bytes = Vec::with_capacity(length.min(BLOCK) as usize);
        file.seek(SeekFrom::Start(block * BLOCK))
            .and_then(|_| file.take(BLOCK).read_to_end(&mut bytes))
            .ok()?;
        Some(xxh3_128(&bytes).to_le_bytes())
    };
    (0..length.div_ceil(BLOCK)).into_par_iter().map(hash).collect()
}

/// The files of one run, in order.
#[derive(Default)]
pub struct Inputs(Vec<Stamp>);

impl Inputs {
    /// Reads every file, on the current rayon pool.
    pub fn of(files: &[File], with_answers: bool) -> Self {
        Self(files.par_iter().map(|file| Stamp::of(file, with_answers)).collect())
    }

    /// The list in a results folder, if it has one.
    pub fn read(dir: &Path) -> Result<Option<Self>> {
        let path = dir.join(INPUTS);
        let read =
            || csv::Reader::from_path(&path)?.deserialize().collect::<Result<Vec<Stamp>, _>>();
        let stamps = path
            .exists()
            .then(read)
            .transpose()
            .or_io(|| format!("cannot read {}", path.display()))?;
        let unmarked =
            |stamp: Stamp| Stamp { source: without_mark(&stamp.source).to_owned(), ..stamp };
        Ok(stamps.map(|stamps| Self(stamps.into_iter().map(unmarked).collect())))
    }

    pub fn to_csv(&self) -> Vec<u8> {
        let mut text = b"source,bytes,modified,digest\n".to_vec();
        for Stamp { source, bytes, modified, digest } in &self.0 {
            text.extend(field(source));
            text.extend(format!(",{bytes},{modified},{digest}\n").bytes());
        }
        text
    }

    /// A digest of the files' contents in order, whatever they are called.
    pub fn digest(&self) -> String {
        digest_of(
            self.0.iter().flat_map(|stamp| [&stamp.digest, ","]).collect::<String>().as_bytes(),
        )
    }

    /// The first way in which these are not the `stored` files.
    pub fn difference_from(&self, stored: &Self) -> Option<String> {
        let is_same = |(now, then): &(&Stamp, &Stamp)| {
            now.has_contents_of(then) && now.path().file_name() == then.path().file_name()
        };
        let at = self.0.iter().zip(&stored.0).take_while(is_same).count();
        let lacks =
            |list: &Self, stamp: &Stamp| list.0.iter().all(|other| other.path() != stamp.path());
        Some(match (stored.0.get(at), self.0.get(at)) {
            (Some(old), _) if lacks(self, old) => format!("{} is gone", old.source),
            (_, Some(new)) if lacks(stored, new) => format!("{} is new", new.source),
            (old, new) => format!("{} has changed", old.or(new)?.source),
        })
    }

    /// Gives these, and the `files` that they stand for, the names that they have in `stored`.
    pub fn reuse_stored_paths(&mut self, stored: &Self, files: &mut [File]) {
        for ((now, then), file) in self.0.iter_mut().zip(&stored.0).zip(files) {
            if now.source != then.source {
                now.source.clone_from(&then.source);
                file.known_as = Some(then.source.as_str().into());
            }
        }
    }

    /// Adds another run's files. Returns the name of one that both runs read, if there is one.
    pub fn pool(&mut self, other: Self) -> Option<String> {
        let keys = |stamp: &Stamp| {
            let contents = [stamp.digest.clone(), format!("{} {}", stamp.bytes, stamp.modified)];
            contents.map(|contents| (stamp.path(), contents))
        };
        let known: HashSet<_> =
            self.0.iter().flat_map(keys).filter(|(_, key)| !key.trim().is_empty()).collect();
        let repeated =
            other.0.iter().find(|stamp| keys(stamp).iter().any(|key| known.contains(key)));
        let name = repeated.map(|stamp| stamp.source.clone());
        let is_new = |stamp: &Stamp| !keys(stamp).iter().any(|key| known.contains(key));
        self.0.extend(other.0.into_iter().filter(is_new));
        name
    }
}
