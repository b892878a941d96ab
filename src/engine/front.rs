//! The jobs that the library's users can give an [`Engine`]. Each method hands its arguments to the
//! function that does the work.

use super::{Engine, texts};
use crate::base::error::Result;
use crate::input::decoded;
use crate::request::Request;
use crate::results::summary::Summary;
use std::io::Cursor;
#[cfg(feature = "batch")]
use {
    super::batch::jobs::{Dealing, Files, Job},
    super::batch::{CheckCounts, check, compare, deal, files, judge, report, retry},
    crate::Puzzle,
    crate::lianliankan::Rules,
    crate::results::folder::writer::IfExists,
    crate::results::tables::{breakdown::Breakdown, comparison::Comparison, value::Value},
    std::path::{Path, PathBuf},
};

impl Engine<'_> {
    /// Does what the request asks, on this thread. `texts` has the name and the contents of each
    /// file that the request names. The extension of a name counts as it does for a file.
    pub fn run_texts(&mut self, request: &Request, texts: &[(&str, &str)]) -> Result<Summary> {
        texts::run_opened(self, request, &|name| {
            let (_, text) = texts.iter().find(|(given, _)| *given == name)?;
            Some(decoded(Cursor::new(text.to_string())))
        })
    }
}

#[cfg(feature = "batch")]
impl Engine<'_> {
    /// Solves the job's boards.
    pub fn run(&mut self, job: Job) -> Result<Summary> {
        job.into_plan().run(self)
    }

    /// Every board of the files, with its level's name. What is no board gets a message instead.
    pub fn read(&mut self, files: Files) -> Result<Vec<(Puzzle, String)>> {
        files::read_boards(self, &files.into_request().checked()?)
    }

    /// Makes the boards, each with its level's name. A level that cannot be read or dealt gets a
    /// message instead.
    pub fn deal(&mut self, dealing: Dealing) -> Result<Vec<(Puzzle, String)>> {
        let deals = deal::deal_boards(self, &dealing.into_request().checked()?)?;
        Ok(deals.into_iter().map(|deal| (deal.puzzle, deal.name)).collect())
    }

    /// Writes the contest judge's line for each board, and `invalid` for what is none. There is no
    /// budget, and nothing is counted but the findings, which it returns. A board from a pipe is
    /// answered as soon as it is whole.
    pub fn judge(&mut self, files: Files) -> Result<u64> {
        judge::judge(self, &files.into_request().checked()?)
    }

    /// Checks each row of these results folders and CSV files as [`check::verdict`](crate::check::verdict)
    /// does. Each of `rules` that is not the default fills in for the rows that do not name it. The
    /// results go to `on_row` in order, and to [`Self::write_to`] as CSV.
    pub fn check(
        &mut self,
        paths: &[PathBuf],
        rules: Rules,
        budget: u64,
        on_row: impl FnMut(&[Value]) + Send,
    ) -> Result<CheckCounts> {
        self.check_files(Files { rules, ..Files::new(paths) }, budget, on_row)
    }

    /// As [`Self::check`], for files that are read with options of their own.
    pub fn check_files(
        &mut self,
        files: Files,
        budget: u64,
        on_row: impl FnMut(&[Value]) + Send,
    ) -> Result<CheckCounts> {
        check::check_rows(self, &files.into_request().checked()?, budget, on_row)
    }

    /// Compares two results folders or CSV files, which must have the same boards in the same order.
    /// With `out`, it writes its tables and its page in that folder.
    pub fn compare(
        &mut self,
        before: &Path,
        after: &Path,
        out: Option<&Path>,
        if_exists: IfExists,
    ) -> Result<Comparison> {
        compare::compare(self, before, after, out, if_exists)
    }

    /// Writes to `out` the results that the finished run in `dir` would have had with a larger
    /// `budget`. Only its `unknown` boards are solved again, and `dir` is left as it is.
    pub fn retry(
        &mut self,
        dir: &Path,
        budget: u64,
        out: &Path,
        if_exists: IfExists,
    ) -> Result<Summary> {
        retry::retry(self, dir, budget, out, if_exists)
    }

    /// The summary of the run in `dir`, finished or not. Its `summary.csv` and page are written again.
    pub fn report(&mut self, dir: &Path) -> Result<Summary> {
        report::refresh(self, dir)
    }

    /// Counts the rows of the run in `dir` by one or two of their columns. It writes `by.csv` there,
    /// and draws it on the page.
    pub fn count_by(&mut self, dir: &Path, columns: &[String]) -> Result<Breakdown> {
        report::count_by(dir, columns, IfExists::Refuse, &self.stop)
    }

    /// Makes one results folder of the shards of a run, or pools different runs. Each of `dirs` is
    /// a results folder, or a folder that holds some. No board may be in two of them.
    pub fn join(&mut self, dirs: &[PathBuf], out: &Path, if_exists: IfExists) -> Result<Summary> {
        report::join_folders(self, dirs, out, if_exists)
    }
}
