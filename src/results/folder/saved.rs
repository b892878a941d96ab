//! The files of a results folder, and how to read them back.

use super::manifest::Manifest;
use crate::base::error::{OrIo, Result, ensure};
use crate::input::files::ResultsDetector;
use crate::request::task::Task;
use crate::results::stats::tally::Tally;
use serde::{Deserialize, Serialize};
use std::fs::{self, File};
use std::io::{self, BufRead, BufReader, Read};
use std::path::{Path, PathBuf};

const VERDICTS: &str = "verdicts.csv";
const COMPRESSED: &str = "verdicts.csv.zst";
pub const BY: &str = "by.csv";
/// Takes the place of `verdicts.csv` under `--no-verdicts`, if some board is `unknown`.
pub const UNKNOWN: &str = "unknown.csv";
pub const INPUTS: &str = "inputs.csv";
pub const LEVELS: &str = "levels.csv";
pub const CONDITIONS: &str = "conditions.csv";
/// What `suite` writes beside its tests.
pub const KILLS: &str = "kills.csv";
pub const SUMMARY: &str = "summary.csv";
pub const PAGE: &str = "report.html";
pub const TALLY: &str = "tally.json";
pub const RUN: &str = "run.json";
/// The subfolder in which a run waits until it can replace earlier results.
pub const STAGING: &str = ".boardsift-next";
/// What formats 1 to 3 called it. Such a folder is ours only if it holds a run.
pub const OLD_STAGING: &str = ".next";

/// How a walk over input folders knows results when it meets them.
pub const RESULTS: ResultsDetector = ResultsDetector { is_folder: holds_run, is_file: is_result };

/// The files that a run writes, in the order in which staged ones are moved into place. Any other
/// file beside them is the user's own, but for a `by.csv` that is [ours](has_own_breakdown).
pub fn files(run: &Manifest) -> Vec<&'static str> {
    let has_inputs = run.runs().iter().any(|run| run.request.input().is_some());
    let (levels, inputs) = (run.has_levels().then_some(LEVELS), has_inputs.then_some(INPUTS));
    levels
        .into_iter()
        .chain(run.has_conditions().then_some(CONDITIONS))
        .chain([TALLY, rows_name(run)])
        .chain(inputs)
        .chain([SUMMARY, PAGE, RUN])
        .collect()
}

/// The files of the run in `dir` that are there, `run.json` being the last.
pub fn files_in(dir: &Path) -> Vec<&'static str> {
    let Some(run) = manifest_in(dir) else { return Vec::new() };
    let all = has_own_breakdown(dir).then_some(BY).into_iter().chain(files(&run));
    all.filter(|name| dir.join(name).exists()).collect()
}

/// Whether the folder has a `by.csv` whose header is the one that we write.
pub fn has_own_breakdown(dir: &Path) -> bool {
    let header = File::open(dir.join(BY))
        .ok()
        .and_then(|file| BufReader::new(file.take(1 << 16)).lines().next()?.ok());
    header.is_some_and(|header| header.ends_with(",verdict,count,total,share,low,high"))
}

/// Whether the folder has the `kills.csv` of a suite.
pub fn has_own_kills(dir: &Path) -> bool {
    fs::read(dir.join(KILLS)).is_ok_and(|text| text.starts_with(b"test,solution,outcome"))
}

pub fn is_compressed(run: &Manifest) -> bool {
    rows_name(run) == COMPRESSED
}

/// What the run in a folder says of itself, if that can be read.
pub fn manifest_in(dir: &Path) -> Option<Manifest> {
    Manifest::parse(&fs::read(dir.join(RUN)).ok()?).ok()
}

fn is_result(path: &Path) -> bool {
    // Most paths end otherwise, and are spared being taken apart.
    let bytes = path.as_os_str().as_encoded_bytes();
    if ![".csv", ".json", ".zst"].iter().any(|end| bytes.ends_with(end.as_bytes())) {
        return false;
    }
    let (Some(dir), Some(name)) = (path.parent(), path.file_name()) else { return false };
    let may_be_ours =
        [LEVELS, CONDITIONS, TALLY, VERDICTS, COMPRESSED, UNKNOWN, INPUTS, SUMMARY, RUN, BY]
            .iter()
            .any(|&own| name == own);
    // The files of a newer release cannot be told apart from the user's.
    let is_of_run = || manifest_in(dir).is_none() || files_in(dir).iter().any(|&own| name == own);
    name == KILLS && has_own_kills(dir) || may_be_ours && holds_run(dir) && is_of_run()
}

/// Fails if `path` is a results folder that kept the rows of only some verdicts, or the file of those
/// rows. Counting them would give wrong shares.
pub fn ensure_every_row(path: &Path) -> Result<()> {
    let is_folder = path.is_dir();
    let dir = if is_folder { Some(path) } else { path.parent() };
    let Some(run) = dir.and_then(manifest_in) else { return Ok(()) };
    let (Task { only, .. }, shown) = (&run.request.task, path.display());
    let has_its_rows = is_folder || path.ends_with(rows_name(&run));
    ensure!(
        only.is_empty() || !has_its_rows,
        Options,
        "{shown} has rows for only some of its boards, so they cannot be counted; summary.csv has the totals, or run it again without `only`"
    );
    Ok(())
}

/// Whether `path` is the file of a run's rows, and their verdicts decided which boards are in it.
pub fn has_chosen_rows(path: &Path) -> bool {
    let may_be_rows = [VERDICTS, COMPRESSED].iter().any(|name| path.ends_with(name));
    let run = path.parent().filter(|_| may_be_rows).and_then(manifest_in);
    run.is_some_and(|run| !run.request.task.only.is_empty() || run.chooses_verdicts())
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

    /// Fails if its rows are there and compressed, and their checksums show damage.
    pub fn verify_compressed_rows(&self) -> Result<()> {
        if is_compressed(&self.manifest) && self.rows_path().exists() {
            let cannot_read = || format!("{} is damaged", self.rows_path().display());
            io::copy(&mut self.rows()?, &mut io::sink()).or_io(cannot_read)?;
        }
        Ok(())
    }

    /// [`Self::rows`], parsed.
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
