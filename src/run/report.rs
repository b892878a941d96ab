//! Summaries of stored runs.

use super::{Engine, IfExists, Summary};
use crate::corpus::is_same_path;
use crate::error::{Result, ensure};
use crate::store::saved::Saved;
use crate::store::{folder, join};
use std::path::{Path, PathBuf};

impl Engine<'_> {
    /// The summary of the run in `dir`, finished or not. Its `summary.csv` and page are written again.
    pub fn report(&mut self, dir: &Path) -> Result<Summary> {
        let saved = Saved::read(dir)?;
        folder::refresh(&saved)?;
        let (method, finished) = (saved.manifest.method(), saved.manifest.finished);
        let (tally, dir) = (saved.state.tally, Some(saved.dir));
        Ok(self.report_failed_levels(Summary { tally, finished, method, dir, solved_now: 0 }))
    }

    /// Makes one results folder of the shards of a run, or pools different runs. Each of `dirs` is
    /// a results folder, or a folder that holds some. No board may be in two of them.
    pub fn join(&mut self, dirs: &[PathBuf], out: &Path, if_exists: IfExists) -> Result<Summary> {
        let (dirs, stop) = (join::find(dirs)?, self.stop.clone());
        ensure!(!dirs.is_empty(), Options, "there is no folder to join");
        ensure!(if_exists != IfExists::Resume, Options, "joining cannot `resume`; pass `force`");
        let is_input = dirs.iter().any(|dir| is_same_path(out, dir));
        ensure!(!is_input, Options, "{} is one of the inputs; choose another `out`", out.display());
        self.ensure_shards_read_alike(&dirs)?;
        let (tally, method) =
            join::join(&dirs, (out, if_exists), &stop, |note| self.tell(format!("note: {note}")))?;
        let dir = Some(out.to_owned());
        Ok(self.report_failed_levels(Summary { tally, finished: true, method, dir, solved_now: 0 }))
    }
}
