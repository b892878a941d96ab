//! Checks the rows of results folders and CSV files on every thread.

use super::verdict_rows::{VerdictRow, VerdictRows};
use super::{Engine, Message, MessageKind, Progress, Unit, Value};
use crate::check::{Checked, Claim, Status};
use crate::error::{Result, ensure};
use crate::game::CHUNK_EFFORT;
use crate::lianliankan::Rules;
use crate::ordered::{self, Sink};
use crate::report::value::{to_csv, to_line};
use crate::store::join;
use crate::text::quoted;
use crate::{Stop, Verdict};
use std::path::PathBuf;

const COLUMNS: [&str; 3] = ["verdict", "solution", "proof"];
/// How many times as long as solving a board it may take to check its verdict.
const EFFORT: usize = 8;

/// How many rows got each status.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct CheckCounts {
    /// Their verdicts are right.
    pub checked: u64,
    /// Their verdicts are wrong, or their evidence does not hold.
    pub refuted: u64,
    /// They claim nothing, could not be read, or needed a larger budget.
    pub unchecked: u64,
    /// Those of the unchecked that could not be read.
    pub unreadable: u64,
}

impl CheckCounts {
    /// The columns of the rows that [`Engine::check`] gives.
    pub const HEADER: &[&str] = &["source", "index", "verdict", "status", "detail"];
}

struct CheckedRow {
    index: u64,
    line: u64,
    verdict: String,
    /// An error says why the row could not be read.
    result: Result<Checked, String>,
}

impl Engine<'_> {
    /// Checks each row of these results folders and CSV files as [`check::verdict`](crate::check::verdict)
    /// does. `rules` are for files that have no column of them. The results go to `on_row` in order, and
    /// to [`Self::write_to`] as CSV.
    pub fn check(
        &mut self,
        paths: &[PathBuf],
        rules: Rules,
        budget: u64,
        mut on_row: impl FnMut(&[Value]) + Send,
    ) -> Result<CheckCounts> {
        let (mut files, mut total, stop) = (Vec::new(), Some(0), self.stop.child());
        for path in paths {
            ensure!(
                !(self.is_output)(path),
                Options,
                "{} is both an input and the output; redirect to another file",
                path.display()
            );
            files.extend(if path.is_dir() {
                join::find(std::slice::from_ref(path))?
            } else {
                vec![path.clone()]
            });
        }
        // A path that cannot be opened is refused before any work. A pipe can be opened only once.
        for path in &files {
            let rows = (path.is_dir() || !path.exists() && path.as_os_str() != "-")
                .then(|| VerdictRows::open(path, &COLUMNS, rules, &stop));
            total = total
                .zip(rows.transpose()?.and_then(|it| it.saved))
                .map(|(total, it)| total + it.state.tally.entries());
        }
        self.write(&to_csv(CheckCounts::HEADER, []))?;
        let progress = Progress { done: 0, total, unit: Unit::Boards };
        let mut sink = Reporter {
            engine: self,
            on_row: &mut on_row,
            counts: CheckCounts::default(),
            progress,
        };
        let chunks =
            files.iter().flat_map(|path| chunks(VerdictRows::open(path, &COLUMNS, rules, &stop)));
        let work = |chunk: Result<(String, Vec<(u64, VerdictRow)>)>| {
            let (source, rows) = chunk?;
            Ok((
                source,
                rows.iter().map(|(index, row)| check_row(*index, row, budget, &stop)).collect(),
            ))
        };
        ordered::run(&stop, [chunks].into_iter(), work, &mut sink)?;
        stop.check().map(|()| sink.counts)
    }
}

/// A file's rows a few at a time, each with its number, and then any fault that ends the file.
fn chunks(
    rows: Result<VerdictRows>,
) -> impl Iterator<Item = Result<(String, Vec<(u64, VerdictRow)>)>> + Send {
    let (mut fault, mut rows, mut index) = (rows.as_ref().err().cloned(), rows.ok(), 0);
    std::iter::from_fn(move || {
        let (mut chunk, mut effort) = (Vec::new(), 0);
        while effort < CHUNK_EFFORT
            && fault.is_none()
            && let Some(row) = rows.as_mut()?.next()
        {
            let Ok(row) = row.map_err(|error| fault = Some(error)) else { break };
            effort +=
                EFFORT * row.entry.puzzle().map_or(1, |it| it.effort()) + row.field(2).len() / 1000;
            index += 1;
            chunk.push((index, row));
        }
        if chunk.is_empty() {
            fault.take().map(Err)
        } else {
            Some(Ok((rows.as_ref()?.source.clone(), chunk)))
        }
    })
}

fn check_row(index: u64, row: &VerdictRow, budget: u64, stop: &Stop) -> CheckedRow {
    let word = row.field(0);
    let result = match (Verdict::named(word), row.entry.puzzle()) {
        _ if word.eq_ignore_ascii_case("invalid") => {
            Ok(Status::Unchecked.because("it claims no verdict"))
        }
        (_, Err(invalid)) => Err(invalid.message),
        (None, _) => {
            Err(format!("found {}, expected a verdict such as yes or escape", quoted(word)))
        }
        (Some(verdict), Ok(puzzle)) => {
            Ok(Claim { verdict, solution: row.field(1), proof: row.field(2) }
                .check(puzzle, budget, stop))
        }
    };
    CheckedRow { index, line: row.entry.line, verdict: word.to_owned(), result }
}

struct Reporter<'r, 'e> {
    engine: &'r mut Engine<'e>,
    on_row: &'r mut (dyn FnMut(&[Value]) + Send),
    counts: CheckCounts,
    progress: Progress,
}

impl Sink for Reporter<'_, '_> {
    type Item = Result<(String, Vec<CheckedRow>)>;

    fn bytes(item: &Self::Item) -> usize {
        item.as_ref().map_or(0, |(_, rows)| 200 * rows.len())
    }

    fn accept(&mut self, item: &Self::Item) -> Result<()> {
        let ((source, rows), mut lines) = (item.as_ref().map_err(Clone::clone)?, Vec::new());
        for CheckedRow { index, line, verdict, result } in rows {
            let Checked { status, detail } =
                result.clone().unwrap_or_else(|why| Status::Unchecked.because(why));
            match status {
                Status::Checked => self.counts.checked += 1,
                Status::Refuted => self.counts.refuted += 1,
                Status::Unchecked => self.counts.unchecked += 1,
            }
            self.counts.unreadable += u64::from(result.is_err());
            if result.is_err() || status == Status::Refuted {
                let kind =
                    if result.is_err() { MessageKind::Invalid } else { MessageKind::Finding };
                (self.engine.on_message)(&Message::new(
                    kind,
                    source,
                    *line,
                    &format!("row {index} is {status}: {detail}"),
                ));
            }
            let row = [
                Value::text(source.clone()),
                Value::Count(*index),
                Value::text(verdict.clone()),
                Value::text(status.to_string()),
                Value::text(detail),
            ];
            (self.on_row)(&row);
            lines.extend(to_line(&row));
        }
        self.progress.done += rows.len() as u64;
        (self.engine.on_progress)(&self.progress);
        self.engine.write(&lines)
    }
}
