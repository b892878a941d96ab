//! The files of a results folder, and how to read them back.

use super::manifest::Manifest;
use super::piece::Piece;
use super::rows;
use super::tally::Tally;
use crate::batch::Ticket;
use crate::corpus::Results;
use anyhow::{Context, Result, ensure};
use serde::{Deserialize, Serialize};
use std::fs::{self, File};
use std::io::{self, Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};

const VERDICTS: &str = "verdicts.csv";
/// Takes the place of `verdicts.csv` under `--no-verdicts`, if some board is `unknown`.
pub const UNKNOWN: &str = "unknown.csv";
pub const INPUTS: &str = "inputs.csv";
pub const SUMMARY: &str = "summary.csv";
pub const PAGE: &str = "report.html";
pub const TALLY: &str = "tally.json";
pub const RUN: &str = "run.json";
/// In the order in which staged files are moved into place.
pub const FILES: [&str; 7] = [TALLY, VERDICTS, UNKNOWN, INPUTS, SUMMARY, PAGE, RUN];
pub const STAGING: &str = ".next";

/// How a walk over input folders knows results when it meets them.
pub const RESULTS: Results = Results { is_folder: holds_run, files: &FILES };

pub fn holds_run(dir: &Path) -> bool {
    let mut start = String::new();
    let read =
        File::open(dir.join(RUN)).and_then(|file| file.take(4096).read_to_string(&mut start));
    read.is_ok() && start.contains("\"format_version\"")
}

/// `tally.json`: how far a run has come.
#[derive(Debug, Default, Serialize, Deserialize)]
pub struct State<P = Piece> {
    #[serde(flatten)]
    pub tally: Tally,
    /// The length of the rows' file, header included.
    pub bytes: u64,
    /// Present until the run has finished. Only the version that wrote it can go on from it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub resume: Option<Resume<P>>,
}

#[derive(Debug, Default, Serialize, Deserialize)]
pub struct Resume<P = Piece> {
    /// The last chunk that is counted and written.
    pub after: Option<Ticket>,
    pub progress: u64,
    /// Later chunks that were done while an earlier one was not.
    pub ahead: Vec<(Ticket, P)>,
}

/// A results folder that has been read.
pub struct Saved {
    pub dir: PathBuf,
    pub manifest: Manifest,
    pub state: State,
}

impl Saved {
    pub fn read(dir: &Path) -> Result<Self> {
        let load = || {
            let text = fs::read(dir.join(RUN)).context(
                "cannot read its run.json; name a folder that survey or solve --out wrote",
            )?;
            let manifest = Manifest::parse(&text).context("cannot use its run.json")?;
            let state = match fs::read(dir.join(TALLY)) {
                Err(error) if error.kind() == io::ErrorKind::NotFound && !manifest.finished => {
                    State { resume: Some(Resume::default()), ..State::default() }
                }
                text => serde_json::from_slice(&text.context("cannot read its tally.json")?)
                    .context("its tally.json is damaged")?,
            };
            anyhow::Ok(Self { dir: dir.to_owned(), manifest, state })
        };
        load().with_context(|| dir.display().to_string())
    }

    /// The run that `--resume` would go on with.
    pub fn latest(dir: &Path) -> Result<Option<Self>> {
        [dir.join(STAGING), dir.to_owned()]
            .iter()
            .find(|dir| dir.join(RUN).exists())
            .map(|dir| Self::read(dir))
            .transpose()
    }

    pub fn ensure_finished(&self) -> Result<()> {
        ensure!(
            self.manifest.finished,
            "{} is unfinished; run its command again with --resume",
            self.dir.display()
        );
        Ok(())
    }

    pub fn rows_path(&self) -> PathBuf {
        self.dir.join(rows_name(&self.manifest))
    }

    /// The rows without their header, if they are as the run left them.
    pub fn rows(&self) -> Result<Box<dyn Read + Send>> {
        if self.state.bytes == 0 {
            return Ok(Box::new(io::empty()));
        }
        let path = self.rows_path();
        let mut file =
            File::open(&path).with_context(|| format!("cannot read {}", path.display()))?;
        let unchanged = file.metadata()?.len() == self.state.bytes;
        ensure!(
            unchanged,
            "{} has changed since its run; put the original back, or delete it",
            path.display()
        );
        file.seek(SeekFrom::Start(rows::header(&self.manifest.task.columns).len() as u64))?;
        Ok(Box::new(file))
    }
}

pub fn rows_name(manifest: &Manifest) -> &'static str {
    if manifest.task.verdicts { VERDICTS } else { UNKNOWN }
}
