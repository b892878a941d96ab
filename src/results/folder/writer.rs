//! Writes a results folder so that it survives a kill or a power cut at any moment.
//!
//! Rows are appended to one file. Every other file is replaced whole, by renaming. `tally.json`
//! says how many bytes of rows it has counted, so resuming cuts the rows back to that length and
//! goes on. `run.json` is written first, and says `finished` only after all else is in place.
//! Each file reaches the disk before the one that vouches for it does.
//! A run that replaces earlier results is staged in a subfolder, and they stay until it has finished.

use super::disk::{lock, remove, rename, replace};
use super::figures;
use super::manifest::Manifest;
use super::rows_file::RowsFile;
use super::saved::{
    BY, CONDITIONS, LEVELS, OLD_STAGING, PAGE, RUN, Resume, STAGING, SUMMARY, Saved, State, TALLY,
    UNKNOWN, files, files_in, has_own_breakdown, holds_run, is_compressed, manifest_in, rows_name,
};
use crate::base::error::{OrIo, Result, bail, ensure};
use crate::results::page::{self, Page};
use crate::results::replacing::ensure_may_replace;
use crate::results::stats::tally::Tally;
use crate::results::tables::breakdown::Breakdown;
use crate::results::tables::{conditions, levels, summary, value};
use serde::Serialize;
use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

/// What to do if the results folder holds results already.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum IfExists {
    /// Fail with [`ErrorKind::Occupied`](crate::ErrorKind::Occupied).
    Refuse,
    /// Replace them. Finished results stay until the new run has finished too; unfinished ones go at once.
    Replace,
    /// Go on with them, if they are of the same run.
    Resume,
}

/// A results folder that is locked, so that no other process can write it, and not yet changed.
pub struct FolderLock {
    dir: PathBuf,
    if_exists: IfExists,
    /// The run to go on with.
    pub saved: Option<Saved>,
    /// Whether the command at hand can `resume`, so that messages may suggest it.
    pub can_resume: bool,
    lock: File,
}

impl FolderLock {
    pub fn new(dir: &Path, if_exists: IfExists) -> Result<Self> {
        let lock = lock(dir)?;
        let saved = if if_exists == IfExists::Resume { Saved::latest(dir)? } else { None };
        Ok(Self { dir: dir.to_owned(), if_exists, saved, can_resume: true, lock })
    }

    /// Makes room for the run, after checking that the folder can take it. Returns the state to go
    /// on from too, if there is one.
    pub fn open(self, manifest: Manifest) -> Result<(Folder, Option<State>)> {
        let (work, manifest) = match &self.saved {
            Some(saved) => (saved.dir.clone(), continuation(saved, manifest)?),
            None => (self.make_room(&manifest)?, manifest.sealed()),
        };
        let state = self.saved.map(|saved| saved.state);
        let bytes = state.as_ref().map_or(0, |state| state.bytes);
        let (dir, can_resume, _lock) = (self.dir, self.can_resume, self.lock);
        let folder = Folder { dir, work, manifest, rows: None, bytes, can_resume, _lock };
        if !folder.manifest.finished {
            folder.write_manifest()?;
            // It counted the rows that there were then.
            if has_own_breakdown(&folder.work) && state.is_some() {
                remove(&folder.work.join(BY)).or_io(|| folder.cannot_write())?;
            }
        }
        Ok((folder, state))
    }

    /// The folder to work in.
    fn make_room(&self, run: &Manifest) -> Result<PathBuf> {
        let dir = &self.dir;
        let in_the_way =
            files(run).into_iter().filter(|name| dir.join(name).symlink_metadata().is_ok());
        let replaced = Vec::from_iter(in_the_way.chain(files_in(dir)));
        let resume = if self.can_resume && holds_run(dir) {
            ", `resume` to go on with that run"
        } else {
            ""
        };
        ensure_may_replace(dir, &replaced, self.if_exists == IfExists::Replace, resume)?;
        let make = || {
            remove_staged(dir)?;
            if replaced.is_empty() {
                Ok(dir.clone())
            } else if manifest_in(dir).is_some_and(|earlier| !earlier.finished) {
                remove_run(dir).map(|()| dir.clone())
            } else {
                fs::create_dir(dir.join(STAGING)).map(|()| dir.join(STAGING))
            }
        };
        make().or_io(|| format!("cannot write in {}", dir.display()))
    }
}

/// Removes the files of the run in `dir`, and no others.
fn remove_run(dir: &Path) -> io::Result<()> {
    // Without its run.json, what is left cannot be mistaken for results meanwhile.
    files_in(dir).iter().rev().try_for_each(|name| remove(&dir.join(name)))?;
    figures::remove_own(dir)
}

/// Removes a staged run that was abandoned, or whose files have been moved into place.
fn remove_staged(dir: &Path) -> io::Result<()> {
    let old_staging = dir.join(OLD_STAGING);
    if holds_run(&old_staging) {
        remove_run(&old_staging)?;
        // It stays if anything else is in it.
        let _ = fs::remove_dir(old_staging);
    }
    if dir.join(STAGING).exists() { fs::remove_dir_all(dir.join(STAGING)) } else { Ok(()) }
}

/// The manifest under which `saved` goes on, if `asked` is the same run and its rows are whole.
fn continuation(saved: &Saved, asked: Manifest) -> Result<Manifest> {
    let (stored, dir) = (&saved.manifest, saved.dir.display());
    if let Err(differences) = asked.ensure_same_work(stored) {
        bail!(
            Mismatch,
            "cannot resume {dir}: {differences}\nIt was started as: {}",
            stored.command
        );
    }
    saved.rows()?;
    ensure!(
        saved.state.bytes > 0 || !stored.finished || stored.request.task.no_verdicts,
        Damaged,
        "{dir} has no verdicts.csv; run it again with `force`"
    );
    if stored.finished {
        return Ok(stored.clone());
    }
    ensure!(
        stored.has_solver_of(&asked) || !stored.has_chosen_boards(),
        Mismatch,
        "cannot resume {dir}: the solver of boardsift {} chose its boards, and this one would choose others; finish it with that version, or start again with `force`",
        stored.program_version
    );
    let mut run = stored.upgraded();
    run.retry_of = asked.retry_of;
    if let Some((ours, asked)) = run.request.source.input_mut().zip(asked.request.input().cloned())
    {
        (ours.digest, ours.filtered) = (asked.digest, ours.filtered.take().or(asked.filtered));
    }
    // Its tally.json holds the identity that it has had so far.
    Ok(if stored.identity.is_empty() { run.sealed() } else { run })
}

/// A results folder being written.
pub struct Folder {
    dir: PathBuf,
    /// `dir`, or the subfolder in which the run is staged.
    work: PathBuf,
    pub manifest: Manifest,
    rows: Option<RowsFile>,
    /// The length of the rows' file at the last checkpoint.
    bytes: u64,
    can_resume: bool,
    _lock: File,
}

impl Folder {
    /// Opens the rows' file, without whatever lies beyond the last checkpoint.
    pub fn start_rows(&mut self) -> Result<()> {
        let path = self.work.join(rows_name(&self.manifest));
        let rows = RowsFile::open(&path, self.bytes, is_compressed(&self.manifest));
        self.rows = Some(rows.or_io(|| format!("cannot write {}", path.display()))?);
        if self.bytes == 0 {
            self.append(self.manifest.request.task.header_line().as_bytes(), &[])?;
        }
        Ok(())
    }

    /// As [`RowsFile::append`].
    pub fn append(&mut self, rows: &[u8], frame: &[u8]) -> Result<()> {
        self.rows
            .iter_mut()
            .try_for_each(|file| file.append(rows, frame))
            .or_io(|| self.cannot_write())
    }

    pub fn cannot_write(&self) -> String {
        let flag = if self.can_resume { "`resume`" } else { "`force`" };
        format!(
            "cannot write the results in {}; make room there, then pass {flag}",
            self.dir.display()
        )
    }

    pub fn write_file(&self, name: &str, contents: &[u8]) -> Result<()> {
        replace(&self.work, name, contents).or_io(|| self.cannot_write())
    }

    /// Makes all that has been written so far survive a kill or a power cut.
    pub fn checkpoint(
        &mut self,
        tally: &Tally,
        resume: Option<Resume<impl Serialize>>,
    ) -> Result<()> {
        let length = self.rows.as_mut().map(RowsFile::make_durable).transpose();
        self.bytes = length.or_io(|| self.cannot_write())?.unwrap_or(self.bytes);
        let (run, bytes) = (self.manifest.identity.clone(), self.bytes);
        let state = State { run, tally: tally.clone(), bytes, resume };
        let written =
            replace(&self.work, TALLY, &serde_json::to_vec(&state).or_io(|| self.cannot_write())?);
        // While the old one is held open, it still counts whole rows, and the run can go on.
        let is_held = cfg!(windows) && state.resume.is_some() && self.work.join(TALLY).exists();
        if is_held { Ok(()) } else { written.or_io(|| self.cannot_write()) }
    }

    /// Writes the summary and the page, and moves staged files into place. An unfinished run must
    /// have made its last checkpoint. Returns where the files are.
    pub fn close(mut self, tally: &Tally, finished: bool) -> Result<PathBuf> {
        let ends_now = finished && !self.manifest.finished;
        if ends_now {
            self.write_last_tally(tally)?;
            (self.manifest.finished, self.manifest.boards) = (true, tally.digest.text());
        }
        write_reports(&self.work, &self.manifest, tally).or_io(|| self.cannot_write())?;
        if ends_now {
            self.write_manifest()?;
        }
        self.rows = None;
        if finished && self.work != self.dir {
            self.move_into_place().or_io(|| self.cannot_write())?;
        }
        Ok(if finished { self.dir } else { self.work })
    }

    fn write_last_tally(&mut self, tally: &Tally) -> Result<()> {
        let has_no_rows = self.manifest.request.task.no_verdicts && tally.unknown_count() == 0;
        if has_no_rows {
            (self.rows, self.bytes) = (None, 0);
        }
        self.checkpoint(tally, None::<Resume<()>>)?;
        if has_no_rows {
            remove(&self.work.join(UNKNOWN)).or_io(|| self.cannot_write())
        } else {
            Ok(())
        }
    }

    fn move_into_place(&self) -> io::Result<()> {
        remove_run(&self.dir)?;
        figures::move_own(&self.work, &self.dir)?;
        for name in files(&self.manifest).iter().filter(|name| self.work.join(name).exists()) {
            rename(&self.work.join(name), &self.dir.join(name))?;
        }
        let _ = fs::remove_dir(&self.work);
        remove_staged(&self.dir)
    }

    fn write_manifest(&self) -> Result<()> {
        let text =
            serde_json::to_string_pretty(&self.manifest).or_io(|| self.cannot_write())? + "\n";
        self.write_file(RUN, text.as_bytes())
    }
}

/// Writes a saved run's summary and page again, where they are.
pub fn refresh(saved: &Saved) -> Result<()> {
    let _lock = lock(&saved.dir)?;
    write_reports(&saved.dir, &saved.manifest, &saved.state.tally)
        .or_io(|| format!("cannot write in {}", saved.dir.display()))
}

/// Writes `by.csv`, and the page with its charts.
pub fn add_breakdown(
    Saved { dir, manifest, state }: &Saved,
    breakdown: &Breakdown,
    force: bool,
) -> Result<()> {
    let _lock = lock(dir)?;
    let is_users = dir.join(BY).symlink_metadata().is_ok() && !has_own_breakdown(dir);
    ensure!(
        force || !is_users,
        Occupied,
        "{} already holds a {BY} that is not ours; move it, or pass `force` to replace it",
        dir.display()
    );
    let page =
        page::render(&manifest.provenance(), &state.tally, manifest.finished, Some(breakdown));
    replace(dir, BY, &value::to_csv(&breakdown.header(), breakdown.rows()))
        .and_then(|()| write_page(dir, &page))
        .or_io(|| format!("cannot write in {}", dir.display()))
}

fn write_reports(dir: &Path, manifest: &Manifest, tally: &Tally) -> io::Result<()> {
    let rows = summary::rows(tally, manifest.finished);
    replace(dir, SUMMARY, &value::to_csv(&summary::HEADER, rows))?;
    if manifest.has_levels() {
        replace(dir, LEVELS, &value::to_csv(&levels::HEADER, levels::rows(tally)))?;
    }
    let provenance = manifest.provenance();
    if manifest.has_conditions() {
        let header = conditions::header(&provenance.varied, tally);
        replace(dir, CONDITIONS, &value::to_csv(&header, conditions::rows(tally)))?;
    }
    write_page(dir, &page::render(&provenance, tally, manifest.finished, None))
}

fn write_page(dir: &Path, page: &Page) -> io::Result<()> {
    figures::replace_own(dir, &page.figures)?;
    replace(dir, PAGE, page.html.as_bytes())
}
