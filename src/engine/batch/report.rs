//! Summaries of stored runs.

use super::plan::RunPlan;
use super::rereading::ensure_shards_read_alike;
use crate::base::error::{Error, Result, bail, ensure};
use crate::base::parameters::Setting;
use crate::base::text::{quoted, without_mark};
use crate::engine::Engine;
use crate::input::files::{STDIN, is_same_path};
use crate::input::{Form, USUAL_COLUMNS};
use crate::request::task::Column;
use crate::request::{BoardSource, Input, Request};
use crate::results::folder::join;
use crate::results::folder::saved::Saved;
use crate::results::folder::writer::{self, IfExists};
use crate::results::summary::Summary;
use crate::results::tables::breakdown::{Breakdown, Counter};
use crate::results::tables::rows::StoredRow;
use crate::{Stop, Verdict};
use std::path::{Path, PathBuf};

/// See [`Engine::report`].
pub fn refresh(engine: &mut Engine, dir: &Path) -> Result<Summary> {
    let saved = Saved::read(dir)?;
    saved.verify_compressed_rows()?;
    writer::refresh(&saved)?;
    let (provenance, finished) = (saved.manifest.provenance(), saved.manifest.finished);
    let (tally, dir) = (saved.state.tally, Some(saved.dir));
    Ok(engine.conclude(Summary { tally, finished, provenance, dir, solved_now: 0 }))
}

/// As `boardsift report`: [`refresh`] for one folder with no other `out`, or else [`join_folders`].
/// CSV files become a folder, which keeps the columns that it will be counted `by`.
pub fn report(
    engine: &mut Engine,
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
        let plan = RunPlan::new(request_of_verdicts(dirs, by), out.map(Path::to_owned), if_exists);
        return plan.run(engine);
    }
    match (&join::find(dirs)?[..], out) {
        ([dir], out) if out.is_none_or(|out| is_same_path(out, dir)) => refresh(engine, dir),
        (dirs, Some(out)) => join_folders(engine, dirs, out, if_exists),
        (dirs, None) => bail!(Options, "joining {} folders needs an `out`", dirs.len()),
    }
}

/// Counts the rows of the run in `dir` by one or two of their columns. It writes `by.csv` there,
/// and draws it on the page.
/// `if_exists` is for a `by.csv` that is not ours.
pub fn count_by(
    dir: &Path,
    columns: &[String],
    if_exists: IfExists,
    stop: &Stop,
) -> Result<Breakdown> {
    let saved = Saved::read(dir)?;
    saved.ensure_rows()?;
    ensure!(matches!(columns, [_] | [_, _]), Options, "`by` takes one column or two");
    let task = &saved.manifest.request.task;
    let header =
        Vec::from_iter(task.header().into_iter().chain(task.keep.iter().map(String::as_str)));
    let place = |name: &String| {
        ensure!(name != "verdict", Options, "`by` always counts by verdict; name another column");
        header.iter().position(|column| column.eq_ignore_ascii_case(name)).ok_or_else(|| {
            let advice = if Column::parse(name).is_ok() {
                format!("run it again with `with={name}`")
            } else {
                format!("it has {}", header.join(", "))
            };
            Error::options(format!("{} has no column {}; {advice}", dir.display(), quoted(name)))
        })
    };
    let places = columns.iter().map(place).collect::<Result<Vec<_>>>()?;
    let mut counter = Counter::default();
    for record in saved.records()? {
        let record = stop.check().and(record)?;
        let values = [0, 1].map(|axis| {
            without_mark(places.get(axis).and_then(|&place| record.get(place)).unwrap_or_default())
        });
        Verdict::named(StoredRow(&record).get("verdict"))
            .map_or(Ok(()), |verdict| counter.add(values, verdict))?;
    }
    let breakdown = counter
        .finish(places.iter().map(|&place| header[place].to_owned()).collect(), &saved.state.tally);
    writer::add_breakdown(&saved, &breakdown, if_exists == IfExists::Replace).map(|()| breakdown)
}

/// See [`Engine::join`].
pub fn join_folders(
    engine: &mut Engine,
    dirs: &[PathBuf],
    out: &Path,
    if_exists: IfExists,
) -> Result<Summary> {
    let (dirs, stop) = (join::find(dirs)?, engine.stop.clone());
    ensure!(!dirs.is_empty(), Options, "there is no folder to join");
    ensure!(if_exists != IfExists::Resume, Options, "joining cannot `resume`; pass `force`");
    let is_input = dirs.iter().any(|dir| is_same_path(out, dir));
    ensure!(!is_input, Options, "{} is one of the inputs; choose another `out`", out.display());
    ensure_shards_read_alike(engine, &dirs)?;
    let (tally, provenance) =
        join::join(&dirs, (out, if_exists), &stop, |note| engine.tell(format!("note: {note}")))?;
    let dir = Some(out.to_owned());
    Ok(engine.conclude(Summary { tally, finished: true, provenance, dir, solved_now: 0 }))
}

fn request_of_verdicts(files: &[PathBuf], by: &[String]) -> Request {
    let mut input = Input { paths: files.to_vec(), takes_verdicts: true, ..Input::default() };
    input.reading.format = Some(Form::Verdicts);
    let mut request = Request::new(BoardSource::Files(input), Default::default());
    let is_usual =
        |name: &&String| USUAL_COLUMNS.iter().any(|usual| usual.eq_ignore_ascii_case(name));
    request.task.keep = by.iter().filter(|name| !is_usual(name)).cloned().collect();
    request
}
