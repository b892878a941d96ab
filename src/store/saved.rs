//! The files of a results folder, and how to read them back.

use super::manifest::Manifest;
use crate::corpus::Results;
use crate::error::{OrIo, Result, ensure};
use crate::stats::tally::Tally;
use serde::{Deserialize, Serialize};
use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

const VERDICTS: &str = "verdicts.csv";
const COMPRESSED: &str = "verdicts.csv.zst";
pub const BY: &str = "by.csv";
/// Takes the place of `verdicts.csv` under `--no-verdicts`, if some board is `unknown`.
pub const UNKNOWN: &str = "unknown.csv";
pub const INPUTS: &str = "inputs.csv";
pub const LEVELS: &str = "levels.csv";
/// What `suite` writes beside its tests.
pub const KILLS: &str = "kills.csv";
pub const SUMMARY: &str = "summary.csv";
pub const PAGE: &str = "report.html";
pub const TALLY: &str = "tally.json";
pub const RUN: &str = "run.json";
const FILES: [&str; 9] = [LEVELS, TALLY, VERDICTS, COMPRESSED, UNKNOWN, INPUTS, SUMMARY, PAGE, RUN];
pub const STAGING: &str = ".next";

/// How a walk over input folders knows results when it meets them.
pub const RESULTS: Results = Results { is_folder: holds_run, is_file: is_result };

/// A run's files, in the order in which staged ones are moved into place. Beside a run that writes
/// none, a `levels.csv` or a `verdicts.csv.zst` is the user's own.
pub fn files(run: Option<&Manifest>) -> Vec<&'static str> {
    let is_own = |name: &&str| match *name {
        LEVELS => run.is_some_and(Manifest::has_levels),
        COMPRESSED => run.is_some_and(is_compressed),
        _ => true,
    };
    FILES.into_iter().filter(is_own).collect()
}

pub fn is_compressed(run: &Manifest) -> bool {
    rows_name(run) == COMPRESSED
}

/// What the run in a folder says of itself, if that can be read.
pub fn manifest_in(dir: &Path) -> Option<Manifest> {
    Manifest::parse(&fs::read(dir.join(RUN)).ok()?).ok()
}

fn is_result(path: &Path) -> bool {
    let (Some(dir), Some(name)) = (path.parent(), path.file_name()) else { return false };
    let lists_kills =
        || fs::read(path).is_ok_and(|text| text.starts_with(b"test,solution,outcome"));
    name == KILLS && lists_kills()
        || FILES.iter().chain([&BY]).any(|&own| name == own)
            && holds_run(dir)
            && (name != LEVELS || manifest_in(dir).is_some_and(|run| run.has_levels()))
}

pub fn holds_run(dir: &Path) -> bool {
    let mut start = String::new();
    let read =
        File::open(dir.join(RUN)).and_then(|file| file.take(4096).read_to_string(&mut start));
    read.is_ok() && start.contains("\"format_version\"")
}

/// `tally.json`: how far a run has come.
#[derive(Debug, Default, Serialize, Deserialize)]
pub struct State<A = serde_json::Value> {
    /// The identity of the run that it counts.
    #[serde(default)]
    pub run: String,
    #[serde(flatten)]
    pub tally: Tally,
    /// The length of the rows' file, header included.
    pub bytes: u64,
    /// Present until the run has finished.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub resume: Option<Resume<A>>,
}

/// The tally says how many entries are done, so any version can go on from it.
#[derive(Debug, Default, Serialize, Deserialize)]
pub struct Resume<A> {
    /// Later chunks that were done while an earlier one was not. Only their own version reads them.
    pub ahead: Vec<A>,
}

/// A results folder that has been read, and whose files belong together.
pub struct Saved {
    pub dir: PathBuf,
    pub manifest: Manifest,
    pub state: State,
}

impl Saved {
    pub fn ensure_finished(&self) -> Result<()> {
        let dir = self.dir.display();
        ensure!(
            self.manifest.finished,
            Damaged,
            "{dir} is unfinished; finish it by repeating the command that began it, with `resume`"
        );
        Ok(())
    }

    /// Fails unless it has a row for each of its boards.
    pub fn ensure_rows(&self) -> Result<()> {
        let has_rows = !self.manifest.request.task.no_verdicts
            && self.state.bytes > 0
            && self.rows_path().exists();
        let dir = self.dir.display();
        ensure!(
            has_rows,
            Options,
            "{dir} has no rows, only their statistics; run it again without `no-verdicts`"
        );
        Ok(())
    }

    pub fn rows_path(&self) -> PathBuf {
        self.dir.join(rows_name(&self.manifest))
    }

    /// The rows that the tally counts, without their header, if they are as the run left them.
    pub fn rows(&self) -> Result<Box<dyn Read + Send>> {
        let (path, bytes) = (self.rows_path(), self.state.bytes);
        if bytes == 0 {
            return Ok(Box::new(io::empty()));
        }
        let cannot_read = || format!("cannot read {}", path.display());
        let file = File::open(&path).or_io(cannot_read)?;
        let length = file.metadata().or_io(cannot_read)?.len();
        ensure!(
            length == bytes || length > bytes && self.state.resume.is_some(),
            Damaged,
            "{} is {} than its run left it; put the original back, or run it again with `force`",
            path.display(),
            if length < bytes { "shorter" } else { "longer" }
        );
        let mut text: Box<dyn Read + Send> = match is_compressed(&self.manifest) {
            true => Box::new(zstd::Decoder::new(file.take(bytes)).or_io(cannot_read)?),
            false => Box::new(file.take(bytes)),
        };
        let mut header = self.manifest.request.task.header_line().into_bytes();
        text.read_exact(&mut header).or_io(cannot_read).map(|()| text)
    }

    /// The same, parsed.
    pub fn records(
        &self,
    ) -> Result<impl Iterator<Item = Result<csv::StringRecord>> + Send + use<>> {
        let reader = csv::ReaderBuilder::new().has_headers(false).from_reader(self.rows()?);
        let path = self.rows_path();
        Ok(reader
            .into_records()
            .map(move |record| record.or_io(|| format!("cannot read {}", path.display()))))
    }
}

pub fn rows_name(manifest: &Manifest) -> &'static str {
    match manifest.request.compress {
        _ if manifest.request.task.no_verdicts => UNKNOWN,
        true => COMPRESSED,
        false => VERDICTS,
    }
}
