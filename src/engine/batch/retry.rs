//! Solves a finished run's `unknown` boards again, and copies the rest of its rows.

use super::run::Run;
use crate::Verdict;
use crate::base::error::{Error, ErrorKind, OrIo, Result, ensure};
use crate::engine::feed::{
    Chunk, ConditionJob, Feed, FeedStart, LevelJob, Place, Retry, Streams, one_stream,
};
use crate::engine::{Engine, Progress, Unit};
use crate::input::files::{folder_of, is_same_path};
use crate::input::{Entry, LevelKeys, Part};
use crate::request::digest_of;
use crate::request::task::{Column, Task};
use crate::results::folder::inputs::Inputs;
use crate::results::folder::join;
use crate::results::folder::manifest::Manifest;
use crate::results::folder::saved::Saved;
use crate::results::folder::writer::{FolderLock, IfExists};
use crate::results::stats::conditions::ConditionTally;
use crate::results::stats::levels::LevelTally;
use crate::results::summary::Summary;
use crate::results::tables::rows::StoredRow;
use csv::StringRecord;
use std::collections::HashMap;
use std::path::Path;

/// The most rows that are copied in one chunk.
const STRETCH: usize = 1024;

/// See [`Engine::retry`].
pub fn retry(
    engine: &mut Engine,
    dir: &Path,
    budget: u64,
    out: &Path,
    if_exists: IfExists,
) -> Result<Summary> {
    let first = read_first(dir, budget, out)?;
    let checked = |run: &Manifest| {
        run.request.task.expect.is_some() || run.request.input().is_some_and(|input| input.check)
    };
    if first.manifest.runs().iter().any(checked) {
        engine.tell("note: `check` and `expect` are not applied again; for that, solve it all with the larger `budget`");
    }
    let (mut manifest, mut tally) = (first.manifest.upgraded(), first.state.tally.clone());
    let results =
        serde_json::to_vec(&(first.manifest.identity_digest(), &tally, first.state.bytes));
    manifest.retry_with(budget);
    (manifest.retry_of, manifest.finished) = (Some(digest_of(&results.unwrap_or_default())), false);
    let undecided = tally.unknown_count();
    tally.forget_unknown();
    tally.findings = 0;

    let progress = Progress { done: 0, total: Some(undecided), unit: Unit::Boards };
    // The first run has played each level's games.
    let of_level = |(&ordinal, level): (&u64, &LevelTally)| {
        let tally = LevelTally { name: level.name.clone(), ..LevelTally::default() };
        (level.id(), LevelJob { ordinal, tally, games: 0, seed: 0, shared_deals: None })
    };
    let levels: HashMap<_, _> = tally.levels.iter().map(of_level).collect();
    ensure!(
        levels.len() == tally.levels.len(),
        Mismatch,
        "two of the runs that it joins read files of one name; retry each by itself"
    );
    let of_condition = |(&ordinal, counted): (&u64, &ConditionTally)| {
        let tally = ConditionTally::new(counted.game, &counted.label);
        (counted.label.clone(), ConditionJob { ordinal, tally })
    };
    let conditions = tally.conditions.iter().map(of_condition).collect();
    let (records, task) = (Box::new(first.records()?), manifest.request.task.clone());
    let mut feed = RetryFeed { records, read: 0, progress, task, levels, conditions };
    let lock = FolderLock::new(out, if_exists)?;
    let begun =
        lock.saved.as_ref().filter(|saved| saved.state.bytes > 0 || saved.state.resume.is_none());
    if let Some(saved) = begun.filter(|saved| manifest.ensure_same_work(&saved.manifest).is_ok()) {
        feed.skip_done(saved, tally.boards())?;
    }
    let is_fresh = begun.is_none();
    let (inputs, stop) = (Inputs::read(dir)?, engine.stop.child());
    let mut run = Run::new(Box::new(feed), manifest, Some(lock), inputs, stop)?;
    if is_fresh {
        run.tally = tally;
    }
    run.finish(engine)
}

fn read_first(dir: &Path, budget: u64, out: &Path) -> Result<Saved> {
    if let [.., inner] = &join::find(&[dir.to_owned()])?[..] {
        ensure!(
            inner == dir,
            Options,
            "that holds other results folders; name one, such as {}",
            inner.display()
        );
    }
    let first = Saved::read(dir)?;
    first.ensure_finished()?;
    let had = first.manifest.request.task.budget;
    ensure!(budget > had, Options, "that run had a budget of {had}; give a larger `budget`");
    ensure!(
        !is_same_path(dir, out),
        Options,
        "{} is the input; choose another `out`",
        out.display()
    );
    let is_filtered = |run: &Manifest| {
        run.request.generators().any(|generator| generator.options().verdict.is_some())
    };
    ensure!(
        !first.manifest.runs().iter().any(is_filtered),
        Options,
        "with `verdict` the budget chose the boards, and none is unknown; survey them again with the larger `budget`"
    );
    ensure!(
        first.state.bytes > 0 || first.state.tally.unknown_count() == 0,
        Damaged,
        "{} was joined without its rows, so its unknown boards are not there",
        dir.display()
    );
    Ok(first)
}

/// The first run's rows, in stretches of decided ones that each end with one to solve.
struct RetryFeed {
    records: Box<dyn Iterator<Item = Result<StringRecord>> + Send>,
    read: u64,
    task: Task,
    /// By the `source` of their rows.
    levels: HashMap<String, LevelJob>,
    /// By their labels.
    conditions: HashMap<String, ConditionJob>,
    progress: Progress,
}

fn is_undecided(record: &StringRecord) -> bool {
    StoredRow(record).get("verdict") == Verdict::Unknown.name()
}

impl RetryFeed {
    /// Passes the rows that the `saved` retry has done, and checks that they are of these boards.
    fn skip_done(&mut self, saved: &Saved, decided_at_first: u64) -> Result<()> {
        let other_run = || {
            let text = format!(
                "cannot resume {}: it retries another run; start again with `force`",
                saved.dir.display()
            );
            Error::new(ErrorKind::Mismatch, text)
        };
        let retried =
            saved.state.tally.boards().checked_sub(decided_at_first).ok_or_else(other_run)?;
        for own in saved.records()? {
            let own = own?;
            // Where not every board gets a row, an undecided one may have lost its own.
            loop {
                let first = self.pass_row()?.ok_or_else(other_run)?;
                let is_same =
                    |name: &&str| StoredRow(&own).get(name) == StoredRow(&first).get(name);
                if ["source", "index", "rules", "board"].iter().all(is_same) {
                    break;
                } else if self.task.has_every_row() || !is_undecided(&first) {
                    return Err(other_run());
                }
            }
        }
        while self.progress.done < retried && !self.task.has_every_row() {
            self.pass_row()?.filter(is_undecided).ok_or_else(other_run)?;
        }
        if self.progress.done == retried { Ok(()) } else { Err(other_run()) }
    }

    /// Counts the first run's next row as done.
    fn pass_row(&mut self) -> Result<Option<StringRecord>> {
        let record = self.records.next().transpose()?;
        self.read += u64::from(record.is_some());
        self.progress.done += u64::from(record.as_ref().is_some_and(is_undecided));
        Ok(record)
    }

    fn next_stretch(&mut self) -> Result<Chunk> {
        let (mut decided, mut parts) = (csv::Writer::from_writer(Vec::new()), Vec::new());
        let (start, mut finished_share, mut condition) = (self.read, None, None);
        let cannot_copy = || "cannot copy the first run's rows";
        for record in self.records.by_ref().take(STRETCH) {
            let record = record?;
            self.read += 1;
            if is_undecided(&record) {
                let damaged =
                    || Error::new(ErrorKind::Damaged, "a row of the first run is damaged");
                parts.push(part(&StoredRow(&record), &self.task).ok_or_else(damaged)?);
                let finished =
                    StoredRow(&record).extra(&self.task, Column::Finished).map(str::parse);
                finished_share = finished.and_then(Result::ok);
                let label = StoredRow(&record).kept(&self.task).pop().unwrap_or_default();
                condition = self.conditions.get(&label).cloned();
                break;
            }
            decided.write_record(&record).or_io(cannot_copy)?;
        }
        let decided =
            decided.into_inner().map_err(|error| error.into_error()).or_io(cannot_copy)?;
        Ok(Chunk {
            place: Place { stream: 0, entries: start..self.read },
            progress: parts.len() as u64,
            level: parts.first().and_then(|part: &Part| self.levels.get(&part.source)).cloned(),
            condition,
            parts,
            retry: Some(Retry { rows_before: decided, finished_share }),
            ..Chunk::default()
        })
    }
}

impl Feed for RetryFeed {
    fn streams(&mut self, _: FeedStart) -> Result<(Streams<'_>, Progress)> {
        let progress = self.progress;
        let loaders = std::iter::from_fn(move || {
            let (start, chunk) = (self.read, self.next_stretch());
            (self.read > start || chunk.is_err()).then_some(|| chunk)
        });
        Ok((one_stream(loaders), progress))
    }
}

/// The board of a row, placed as it was in the first run.
fn part(row: &StoredRow, task: &Task) -> Option<Part> {
    let (source, line) = (row.get("source").to_owned(), row.get("line").parse().ok());
    let name = row.extra(task, Column::Name).unwrap_or_default().into();
    let keys = Some(Box::new(LevelKeys { name, kept: row.kept(task), ..LevelKeys::default() }));
    let entries = vec![Entry { keys, ..Entry::new(line.unwrap_or(0), row.puzzle()?) }];
    // Only a board from a file has a line, and so a folder.
    let folder = folder_of(&source).filter(|_| line.is_some());
    Some(Part { source, folder, first: row.get("index").parse().ok()?, entries, ..Part::default() })
}
