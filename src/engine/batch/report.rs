//! Summaries of stored runs.

use super::plan::RunPlan;
use super::rereading::ensure_shards_read_alike;
use crate::base::error::{Error, Result, bail, ensure};
use crate::base::parameters::Setting;
use crate::base::text::{quoted, without_mark};
use crate::engine::Engine;
use crate::input::files::{STDIN, folder_of, is_same_path};
use crate::input::{DERIVED_COLUMNS, Form, USUAL_COLUMNS};
use crate::request::task::Column;
use crate::request::{BoardSource, Input, Request};
use crate::results::folder::join;
use crate::results::folder::saved::{Saved, ensure_every_row};
use crate::results::folder::writer::{self, IfExists};
use crate::results::summary::Summary;
use crate::results::tables::breakdown::{Breakdown, Counter};
use crate::results::tables::rows::StoredRow;
use crate::{Stop, Verdict};
use std::borrow::Cow;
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
        dirs.iter().try_for_each(|file| ensure_every_row(file))?;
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
    saved.ensure_rows().and_then(|()| ensure_every_row(dir))?;
    ensure!(matches!(columns, [_] | [_, _]), Options, "`by` takes one column or two");
    let task = &saved.manifest.request.task;
    let header =
        Vec::from_iter(task.header().into_iter().chain(task.keep.iter().map(String::as_str)));
    let find = |name: &String| {
        ensure!(name != "verdict", Options, "`by` always counts by verdict; name another column");
        let is_named = |column: &&str| column.eq_ignore_ascii_case(name);
        let place = header.iter().position(is_named);
        let found = place.map(|place| header[place]).or(DERIVED_COLUMNS.into_iter().find(is_named));
        found.map(|name| CountedColumn { name, place }).ok_or_else(|| {
            let advice = if Column::parse(name).is_ok() {
                format!("run it again with `with={name}`")
            } else {
                format!("it has {}", [&header[..], &DERIVED_COLUMNS].concat().join(", "))
            };
            Error::options(format!("{} has no column {}; {advice}", dir.display(), quoted(name)))
        })
    };
    let columns = columns.iter().map(find).collect::<Result<Vec<_>>>()?;
    let (mut counter, tally) = (Counter::default(), &saved.state.tally);
    for record in saved.records()? {
        let record = stop.check().and(record)?;
        let row = StoredRow(&record);
        let Some(verdict) = Verdict::named(row.get("verdict")) else { continue };
        let [first, second] = [0, 1]
            .map(|axis| columns.get(axis).map(|column| column.value_in(&row)).unwrap_or_default());
        let condition = record.iter().next_back().filter(|_| !tally.conditions.is_empty());
        counter.add([&first, &second], verdict, condition.unwrap_or_default())?;
    }
    let names = columns.iter().map(|column| column.name.to_owned());
    let breakdown = counter.finish(names.collect(), tally);
    writer::add_breakdown(&saved, &breakdown, if_exists == IfExists::Replace).map(|()| breakdown)
}

/// A column to count by, and its place in a row unless it is only derived.
struct CountedColumn<'a> {
    name: &'a str,
    place: Option<usize>,
}

impl CountedColumn<'_> {
    /// A user's own column wins over the derived one of its name.
    fn value_in<'r>(&self, row: &'r StoredRow) -> Cow<'r, str> {
        let own = without_mark(self.place.and_then(|place| row.0.get(place)).unwrap_or_default());
        match self.name {
            "size" if own.is_empty() => format!("{}x{}", row.get("rows"), row.get("cols")).into(),
            // Only a board from a file has a line, and so a folder.
            "folder" if own.is_empty() && !row.get("line").is_empty() => {
                folder_of(row.get("source")).unwrap_or_default().into()
            }
            _ => own.into(),
        }
    }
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
