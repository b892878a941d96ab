//! Writes a results folder so that it survives a kill or a power cut at any moment.
//!
//! Rows are appended to one file. Every other file is replaced whole, by renaming. `tally.json`
//! says how many bytes of rows it has counted, so resuming cuts the rows back to that length and
//! goes on. `run.json` is written first, and says `finished` only after all else is in place.
//! Each file reaches the disk before the one that vouches for it does.
//! A run that replaces earlier results is staged in a subfolder, and they stay until it has finished.

use super::disk::{remove, rename, replace, sync};
use super::manifest::Manifest;
use super::saved::{
    LEVELS, PAGE, RUN, Resume, STAGING, SUMMARY, Saved, State, TALLY, UNKNOWN, files, manifest_in,
    rows_name,
};
use crate::error::{OrIo, Result, bail, ensure};
use crate::report::{levels, page, summary, value};
use crate::stats::tally::Tally;
use serde::Serialize;
use std::fs::{self, File, TryLockError};
use std::io::{self, BufWriter, Seek, SeekFrom, Write};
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
pub struct Claim {
    dir: PathBuf,
    if_exists: IfExists,
    /// The run to go on with.
    pub saved: Option<Saved>,
    /// Whether the command at hand can `resume`, so that messages may suggest it.
    pub can_resume: bool,
    lock: File,
}

impl Claim {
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
            None => (self.make_room(manifest.has_levels())?, manifest.sealed()),
        };
        let state = self.saved.map(|saved| saved.state);
        let bytes = state.as_ref().map_or(0, |state| state.bytes);
        let (dir, can_resume, _lock) = (self.dir, self.can_resume, self.lock);
        let folder =
            Folder { dir, work, manifest, rows: None, bytes, flushed: bytes, can_resume, _lock };
        if !folder.manifest.finished {
            folder.write_manifest()?;
        }
        Ok((folder, state))
    }

    /// The folder to work in.
    fn make_room(&self, has_levels: bool) -> Result<PathBuf> {
        let (dir, shown) = (&self.dir, self.dir.display());
        let Some(name) =
            files(has_levels).iter().rfind(|name| dir.join(name).symlink_metadata().is_ok())
        else {
            return Ok(dir.clone());
        };
        let resume = if self.can_resume && dir.join(RUN).exists() {
            " `resume` to go on with them,"
        } else {
            ""
        };
        ensure!(
            self.if_exists == IfExists::Replace,
            Occupied,
            "{shown} already holds {name}; pass `force` to replace the results,{resume} or another `out`"
        );
        let (staging, cannot_write) = (dir.join(STAGING), || format!("cannot write in {shown}"));
        // What is there belongs to an abandoned run; if it cannot go, creating it again says so.
        let _ = fs::remove_dir_all(&staging);
        if let Some(earlier) = manifest_in(dir).filter(|earlier| !earlier.finished) {
            files(earlier.has_levels())
                .iter()
                .try_for_each(|name| remove(&dir.join(name)))
                .or_io(cannot_write)?;
            return Ok(dir.clone());
        }
        fs::create_dir(&staging).or_io(cannot_write).map(|()| staging)
    }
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
    if let Some((ours, asked)) = run.request.input.as_mut().zip(asked.request.input) {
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
    rows: Option<BufWriter<File>>,
    /// The bytes of rows given, and how many of those are known to have reached the file.
    bytes: u64,
    flushed: u64,
    can_resume: bool,
    _lock: File,
}

impl Folder {
    /// Opens the rows' file, without whatever lies beyond the last checkpoint.
    pub fn start_rows(&mut self) -> Result<()> {
        let path = self.work.join(rows_name(&self.manifest));
        // Not opened to append: on Windows such a file cannot be cut.
        let open = || {
            let mut file = File::options().create(true).truncate(false).write(true).open(&path)?;
            file.set_len(self.bytes)?;
            file.seek(SeekFrom::End(0)).map(|_| file)
        };
        let file = open().or_io(|| format!("cannot write {}", path.display()))?;
        self.rows = Some(BufWriter::with_capacity(1 << 15, file));
        if self.bytes == 0 {
            self.write_all(self.manifest.request.task.header_line().as_bytes())
                .or_io(|| self.cannot_write())?;
        }
        Ok(())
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
        self.flush().or_io(|| self.cannot_write())?;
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
        // Without its run.json the folder cannot be mistaken for the old results meanwhile.
        let had_levels = manifest_in(&self.dir).is_some_and(|earlier| earlier.has_levels());
        files(had_levels).iter().rev().try_for_each(|name| remove(&self.dir.join(name)))?;
        for name in files(true).iter().filter(|name| self.work.join(name).exists()) {
            rename(&self.work.join(name), &self.dir.join(name))?;
        }
        fs::remove_dir_all(&self.work)
    }

    fn write_manifest(&self) -> Result<()> {
        let text =
            serde_json::to_string_pretty(&self.manifest).or_io(|| self.cannot_write())? + "\n";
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
        self.guard(|rows| rows.flush().and_then(|()| sync(rows.get_ref())))?;
        self.flushed = self.bytes;
        Ok(())
    }
}

/// Writes a saved run's summary and page again, where they are.
pub fn refresh(saved: &Saved) -> Result<()> {
    let _lock = lock(&saved.dir)?;
    write_reports(&saved.dir, &saved.manifest, &saved.state.tally)
        .or_io(|| format!("cannot write in {}", saved.dir.display()))
}

fn write_reports(dir: &Path, manifest: &Manifest, tally: &Tally) -> io::Result<()> {
    let rows = summary::rows(tally, manifest.finished);
    replace(dir, SUMMARY, &value::to_csv(&summary::HEADER, rows))?;
    if manifest.has_levels() {
        replace(dir, LEVELS, &value::to_csv(&levels::HEADER, levels::rows(tally)))?;
    }
    replace(dir, PAGE, page::render(&manifest.method(), tally, manifest.finished).as_bytes())
}

/// Creates the folder and locks it. The system drops the lock when the process ends in any way.
fn lock(dir: &Path) -> Result<File> {
    let file = fs::create_dir_all(dir).and_then(|()| File::create(dir.join(".lock")));
    let file = file.or_io(|| format!("cannot write in {}; choose another `out`", dir.display()))?;
    match file.try_lock() {
        Err(TryLockError::WouldBlock) => {
            let dir = dir.display();
            bail!(Occupied, "another run is writing {dir}; wait for it, or choose another `out`")
        }
        // Some network file systems have no locks at all, and must still be usable.
        Ok(()) | Err(TryLockError::Error(_)) => Ok(file),
    }
}
