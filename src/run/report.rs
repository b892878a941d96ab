//! Summaries of stored runs.

use super::{Breakdown, Column, Engine, Form, IfExists, Job, Summary};
use crate::Verdict;
use crate::corpus::{STDIN, is_same_path};
use crate::error::{Error, Result, bail, ensure};
use crate::parameters::Setting;
use crate::report::breakdown::Counter;
use crate::report::rows::Stored;
use crate::request::{Input, Request};
use crate::store::saved::Saved;
use crate::store::{folder, join};
use crate::task::USUAL_COLUMNS;
use crate::text::{quoted, without_mark};
use std::path::{Path, PathBuf};

impl Engine<'_> {
    /// The summary of the run in `dir`, finished or not. Its `summary.csv` and page are written again.
    pub fn report(&mut self, dir: &Path) -> Result<Summary> {
        let saved = Saved::read(dir)?;
        saved.verify_compressed_rows()?;
        folder::refresh(&saved)?;
        let (method, finished) = (saved.manifest.method(), saved.manifest.finished);
        let (tally, dir) = (saved.state.tally, Some(saved.dir));
        Ok(self.conclude(Summary { tally, finished, method, dir, solved_now: 0 }))
    }

    /// As `boardsift report`: [`Self::report`] for one folder with no other `out`, or else [`Self::join`].
    /// CSV files become a folder, which keeps the columns that it will be counted `by`.
    #[doc(hidden)]
    pub fn report_or_join(
        &mut self,
        dirs: &[PathBuf],
        out: Option<&Path>,
        if_exists: IfExists,
        by: &[String],
    ) -> Result<Summary> {
        if let Some(file) =
            dirs.iter().find(|path| path.exists() && !path.is_dir() || *path == Path::new(STDIN))
        {
            ensure!(
                !dirs.iter().any(|path| path.is_dir()),
                Options,
                "give CSV files or results folders, not both"
            );
            ensure!(
                out.is_some(),
                Options,
                "{} is a file; pass `out` for the folder to make of it",
                file.display()
            );
            return self.run(Job::of(
                out.map(Path::to_owned),
                if_exists,
                request_of_verdicts(dirs, by),
            ));
        }
        match (&join::find(dirs)?[..], out) {
            ([dir], out) if out.is_none_or(|out| is_same_path(out, dir)) => self.report(dir),
            (dirs, Some(out)) => self.join(dirs, out, if_exists),
            (dirs, None) => bail!(Options, "joining {} folders needs an `out`", dirs.len()),
        }
    }

    /// Counts the rows of the run in `dir` by one or two of their columns. It writes `by.csv` there,
    /// and draws it on the page.
    pub fn count_by(&mut self, dir: &Path, columns: &[String]) -> Result<Breakdown> {
        self.count_by_into(dir, columns, IfExists::Refuse)
    }

    /// As [`Self::count_by`]. `if_exists` is for a `by.csv` that is not ours.
    #[doc(hidden)]
    pub fn count_by_into(
        &mut self,
        dir: &Path,
        columns: &[String],
        if_exists: IfExists,
    ) -> Result<Breakdown> {
        let saved = Saved::read(dir)?;
        saved.ensure_rows()?;
        ensure!(matches!(columns, [_] | [_, _]), Options, "`by` takes one column or two");
        let task = &saved.manifest.request.task;
        let header =
            Vec::from_iter(task.header().into_iter().chain(task.keep.iter().map(String::as_str)));
        let place = |name: &String| {
            ensure!(
                name != "verdict",
                Options,
                "`by` always counts by verdict; name another column"
            );
            header.iter().position(|column| column.eq_ignore_ascii_case(name)).ok_or_else(|| {
                let advice = if Column::parse(name).is_ok() {
                    format!("run it again with `with={name}`")
                } else {
                    format!("it has {}", header.join(", "))
                };
                Error::options(format!(
                    "{} has no column {}; {advice}",
                    dir.display(),
                    quoted(name)
                ))
            })
        };
        let places = columns.iter().map(place).collect::<Result<Vec<_>>>()?;
        let mut counter = Counter::default();
        for record in saved.records()? {
            let record = self.stop.check().and(record)?;
            let values = [0, 1].map(|it| {
                without_mark(
                    places.get(it).and_then(|&place| record.get(place)).unwrap_or_default(),
                )
            });
            Verdict::named(Stored(&record).get("verdict"))
                .map_or(Ok(()), |verdict| counter.add(values, verdict))?;
        }
        let breakdown = counter.finish(
            places.iter().map(|&place| header[place].to_owned()).collect(),
            &saved.state.tally,
        );
        folder::add_breakdown(&saved, &breakdown, if_exists == IfExists::Replace)
            .map(|()| breakdown)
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
        Ok(self.conclude(Summary { tally, finished: true, method, dir, solved_now: 0 }))
    }
}

fn request_of_verdicts(files: &[PathBuf], by: &[String]) -> Request {
    let mut input = Input { paths: files.to_vec(), takes_verdicts: true, ..Input::default() };
    input.reading.format = Some(Form::Verdicts);
    let mut request = Request { input: Some(input), ..Request::default() };
    let is_usual =
        |name: &&String| USUAL_COLUMNS.iter().any(|usual| usual.eq_ignore_ascii_case(name));
    request.task.keep = by.iter().filter(|name| !is_usual(name)).cloned().collect();
    request
}
