//! Writes a results folder so that it survives a kill at any moment.
//!
//! Rows are appended to one file. Every other file is replaced whole, by renaming. `tally.json`
//! says how many bytes of rows it has counted, so resuming cuts the rows back to that length and
//! goes on. `run.json` is written first, and says `finished` only after all else is in place.
//! A run that replaces earlier results is staged in a subfolder, and they stay until it has finished.

use super::manifest::Manifest;
use super::piece::Piece;
use super::saved::{
    FILES, PAGE, RUN, Resume, STAGING, SUMMARY, Saved, State, TALLY, UNKNOWN, rows_name,
};
use super::tally::Tally;
use super::{page, rows, summary};
use anyhow::{Context, Result, bail, ensure};
use serde::Serialize;
use std::fs::{self, File, TryLockError};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

/// What to do with results that are already there.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Earlier {
    Refuse,
    Replace,
    Resume,
}

/// A results folder being written. No other process can open it meanwhile.
pub struct Folder {
    dir: PathBuf,
    /// `dir`, or the subfolder in which the run is staged.
    work: PathBuf,
    manifest: Manifest,
    rows: Option<BufWriter<File>>,
    /// The bytes of rows given, and how many of those are known to have reached the file.
    bytes: u64,
    flushed: u64,
    _lock: File,
}

impl Folder {
    /// Checks that the folder can take the run, and returns the earlier run if it is resumed.
    pub fn open(
        dir: &Path,
        manifest: &Manifest,
        earlier: Earlier,
    ) -> Result<(Self, Option<Saved>)> {
        let lock = lock(dir)?;
        let shown = dir.display();
        let saved = if earlier == Earlier::Resume { Saved::latest(dir)? } else { None };
        let work = if let Some(saved) = &saved {
            manifest.ensure_same_work(&saved.manifest).map_err(|differences| {
                anyhow::anyhow!(
                    "cannot resume {shown}: {differences}\nIt was started as: {}",
                    saved.manifest.command
                )
            })?;
            saved.dir.clone()
        } else if let Some(name) =
            FILES.iter().rfind(|name| dir.join(name).symlink_metadata().is_ok())
        {
            let resume = if dir.join(RUN).exists() { " --resume to go on with them," } else { "" };
            ensure!(
                earlier == Earlier::Replace,
                "{shown} already holds {name}; pass --force to replace the results,{resume} or another --out"
            );
            let staging = dir.join(STAGING);
            // What is there belongs to an abandoned run; if it cannot go, the next line says so.
            let _ = fs::remove_dir_all(&staging);
            if Saved::read(dir).is_ok_and(|earlier| !earlier.manifest.finished) {
                FILES.iter().try_for_each(|name| remove(&dir.join(name)))?;
                dir.to_owned()
            } else {
                fs::create_dir(&staging).with_context(|| format!("cannot write in {shown}"))?;
                staging
            }
        } else {
            dir.to_owned()
        };
        let bytes = saved.as_ref().map_or(0, |saved| saved.state.bytes);
        let folder = Self {
            dir: dir.to_owned(),
            work,
            manifest: manifest.clone(),
            rows: None,
            bytes,
            flushed: bytes,
            _lock: lock,
        };
        if saved.is_none() {
            folder.write_manifest(false)?;
        }
        Ok((folder, saved))
    }

    /// Opens the rows' file, without whatever lies beyond the last checkpoint.
    pub fn start_rows(&mut self) -> Result<()> {
        let path = self.work.join(rows_name(&self.manifest));
        let opened = File::options().create(true).append(true).open(&path);
        let file = opened.with_context(|| format!("cannot write {}", path.display()))?;
        let whole = file.metadata()?.len() >= self.bytes;
        ensure!(
            whole,
            "{} is shorter than the run left it; start again with --force",
            path.display()
        );
        file.set_len(self.bytes)?;
        self.rows = Some(BufWriter::with_capacity(1 << 15, file));
        if self.bytes == 0 {
            self.write_all(rows::header(&self.manifest.task.columns).as_bytes())
                .with_context(|| self.cannot_write())?;
        }
        Ok(())
    }

    pub fn cannot_write(&self) -> String {
        format!(
            "cannot write the results in {}; make room there, then pass --resume",
            self.dir.display()
        )
    }

    /// Where a file of this run is, until the run ends.
    pub fn path(&self, name: &str) -> PathBuf {
        self.work.join(name)
    }

    pub fn write_file(&self, name: &str, contents: &[u8]) -> Result<()> {
        replace(&self.work, name, contents).with_context(|| self.cannot_write())
    }

    /// Makes all that has been written so far survive a kill.
    pub fn checkpoint<P: Serialize>(
        &mut self,
        tally: &Tally,
        resume: Option<Resume<P>>,
    ) -> Result<()> {
        self.flush().with_context(|| self.cannot_write())?;
        self.write_file(
            TALLY,
            &serde_json::to_vec(&State { tally: tally.clone(), bytes: self.bytes, resume })?,
        )
    }

    /// Writes the summary and the page, and moves staged files into place. An unfinished run must
    /// have made its last checkpoint.
    pub fn close(mut self, tally: &Tally, finished: bool) -> Result<()> {
        if finished {
            let has_no_rows = !self.manifest.task.verdicts && tally.unknown_count() == 0;
            if has_no_rows {
                (self.rows, self.bytes) = (None, 0);
            }
            self.checkpoint::<Piece>(tally, None)?;
            if has_no_rows {
                remove(&self.work.join(UNKNOWN))?;
            }
        }
        self.manifest.finished = finished;
        write_reports(&self.work, &self.manifest, tally).with_context(|| self.cannot_write())?;
        self.write_manifest(finished)?;
        self.rows = None;
        if finished && self.work != self.dir {
            // Without its run.json the folder cannot be mistaken for the old results meanwhile.
            FILES.iter().rev().try_for_each(|name| remove(&self.dir.join(name)))?;
            for name in FILES.iter().filter(|name| self.work.join(name).exists()) {
                fs::rename(self.work.join(name), self.dir.join(name))?;
            }
            fs::remove_dir_all(&self.work)?;
        }
        Ok(())
    }

    fn write_manifest(&self, finished: bool) -> Result<()> {
        let text =
            serde_json::to_string_pretty(&Manifest { finished, ..self.manifest.clone() })? + "\n";
        self.write_file(RUN, text.as_bytes())
    }

    /// After a failed write, cuts the rows back to the last checkpoint, so that all are whole.
    fn guard<T>(
        &mut self,
        write: impl FnOnce(&mut BufWriter<File>) -> io::Result<T>,
    ) -> io::Result<Option<T>> {
        let result = self.rows.as_mut().map(write).transpose();
        if result.is_err()
            && let Some(rows) = self.rows.take()
        {
            let _ = rows.into_parts().0.set_len(self.flushed);
        }
        result
    }
}

/// Appends rows.
impl Write for Folder {
    fn write(&mut self, rows: &[u8]) -> io::Result<usize> {
        self.guard(|file| file.write_all(rows))?.ok_or(io::ErrorKind::NotConnected)?;
        self.bytes += rows.len() as u64;
        Ok(rows.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        self.guard(BufWriter::flush)?;
        self.flushed = self.bytes;
        Ok(())
    }
}

/// Writes a saved run's summary and page again, where they are.
pub fn refresh(saved: &Saved) -> Result<()> {
    let _lock = lock(&saved.dir)?;
    write_reports(&saved.dir, &saved.manifest, &saved.state.tally)
        .with_context(|| format!("cannot write in {}", saved.dir.display()))
}

fn write_reports(dir: &Path, manifest: &Manifest, tally: &Tally) -> Result<()> {
    replace(dir, SUMMARY, &summary::to_csv(tally, manifest.finished)?)?;
    Ok(replace(dir, PAGE, page::render(manifest, tally).as_bytes())?)
}

/// Creates the folder and locks it. The system drops the lock when the process ends in any way.
fn lock(dir: &Path) -> Result<File> {
    let file = fs::create_dir_all(dir).and_then(|()| File::create(dir.join(".lock")));
    let file =
        file.with_context(|| format!("cannot write in {}; choose another --out", dir.display()))?;
    match file.try_lock() {
        Err(TryLockError::WouldBlock) => {
            bail!("another run is writing {}; wait for it, or choose another --out", dir.display())
        }
        // Some network file systems have no locks at all, and must still be usable.
        Ok(()) | Err(TryLockError::Error(_)) => Ok(file),
    }
}

/// The folder's lock makes one fixed temporary name safe, and a kill leaves no pile of them.
fn replace(dir: &Path, name: &str, contents: &[u8]) -> io::Result<()> {
    let temporary = dir.join(".writing");
    let result =
        fs::write(&temporary, contents).and_then(|()| fs::rename(&temporary, dir.join(name)));
    result.inspect_err(|_| drop(fs::remove_file(&temporary)))
}

fn remove(path: &Path) -> io::Result<()> {
    fs::remove_file(path)
        .or_else(|error| if error.kind() == io::ErrorKind::NotFound { Ok(()) } else { Err(error) })
}
