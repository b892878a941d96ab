//! Checks the rows of results folders and CSV files on every thread.

use super::ordered::{self, Sink};
use super::verdict_rows::VerdictRows;
use crate::base::error::{Result, ensure};
use crate::base::text::{counted, quoted};
use crate::check::{Checked, Claim, Status};
use crate::engine::{Engine, Message, MessageKind, Progress, Unit};
use crate::input::{Audit, Entry, Part};
use crate::puzzle::CHUNK_EFFORT;
use crate::request::Request;
use crate::results::folder::join;
use crate::results::tables::value::{Value, to_csv, to_line};
use crate::{Stop, Verdict};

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
    /// The unchecked rows that could not be read.
    pub unreadable: u64,
}

impl CheckCounts {
    /// The columns of the rows that [`Engine::check`] gives.
    pub const HEADER: &[&str] = &["source", "index", "verdict", "status", "detail"];
}

struct CheckedChunk {
    source: String,
    rows: Vec<CheckedRow>,
    notes: Vec<Message>,
    audit: Audit,
}

struct CheckedRow {
    index: u64,
    line: u64,
    verdict: String,
    /// An error says why the row could not be read.
    result: Result<Checked, String>,
}

/// See [`Engine::check`].
pub fn check_rows(
    engine: &mut Engine,
    request: &Request,
    budget: u64,
    mut on_row: impl FnMut(&[Value]) + Send,
) -> Result<CheckCounts> {
    let (paths, stop) =
        (request.input().map_or(&[][..], |input| &input.paths), engine.stop.child());
    let context = request.context(&stop);
    let (mut files, mut total) = (Vec::new(), Some(0));
    for path in paths {
        ensure!(
            !(engine.is_output)(path),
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
            .then(|| VerdictRows::open(path, &COLUMNS, &context));
        let saved = rows.transpose()?.and_then(|rows| rows.saved);
        let rows = saved.as_ref().map(|saved| saved.state.tally.entries());
        total = total.zip(rows).map(|(total, rows)| total + rows);
        if saved.is_some_and(|saved| !saved.manifest.finished) {
            let (dir, rows) = (path.display(), counted(rows.unwrap_or(0), "row"));
            engine.note(format!(
                "{dir} is unfinished, so only the {rows} that it has so far can be checked"
            ));
        }
    }
    engine.write(&to_csv(CheckCounts::HEADER, []))?;
    let progress = Progress { done: 0, total, unit: Unit::Boards };
    let mut sink = Reporter {
        engine,
        on_row: &mut on_row,
        counts: CheckCounts::default(),
        audit: Audit::default(),
        progress,
    };
    let chunks = files.iter().flat_map(|path| chunks(VerdictRows::open(path, &COLUMNS, &context)));
    let work = |chunk: Result<(Part, Vec<Vec<String>>)>| {
        let (part, fields) = chunk?;
        let numbered = (part.first..).zip(&part.entries).zip(&fields);
        let check = |((index, entry), fields): ((u64, &Entry), &Vec<String>)| {
            check_row(index, entry, fields, budget, &stop)
        };
        let rows = numbered.map(check).collect();
        let (notes, audit) = (Message::notes(&part).collect(), Audit::of_entries(&part.entries));
        Ok(CheckedChunk { source: part.source, rows, notes, audit })
    };
    ordered::run(&stop, [chunks].into_iter(), work, &mut sink)?;
    let Reporter { counts, audit, .. } = sink;
    stop.check()?;
    engine.report_findings(audit.findings());
    Ok(counts)
}

/// A file's rows a few at a time, with their fields in the [`COLUMNS`], and then any fault that ends the file.
fn chunks(
    rows: Result<VerdictRows>,
) -> impl Iterator<Item = Result<(Part, Vec<Vec<String>>)>> + Send {
    let (mut fault, mut rows, mut index) = (rows.as_ref().err().cloned(), rows.ok(), 0);
    std::iter::from_fn(move || {
        let (mut chunk, mut effort) = (Vec::new(), 0);
        while effort < CHUNK_EFFORT
            && fault.is_none()
            && let Some(row) = rows.as_mut()?.next()
        {
            let Ok(entry) = row.map_err(|error| fault = Some(error)) else { break };
            let file = rows.as_ref()?;
            let fields =
                Vec::from_iter((0..COLUMNS.len()).map(|place| file.field(place).to_owned()));
            effort += EFFORT * entry.puzzle().map_or(1, |puzzle| puzzle.effort())
                + fields[2].len() / 1000;
            index += 1;
            chunk.push((entry, fields));
        }
        if chunk.is_empty() {
            fault.take().map(Err)
        } else {
            let (file, first) = (rows.as_mut()?, index + 1 - chunk.len() as u64);
            let (entries, fields) = chunk.into_iter().unzip();
            let (source, notes) = (file.source.clone(), file.take_notes());
            Some(Ok((Part { source, first, entries, notes, ..Part::default() }, fields)))
        }
    })
}

fn check_row(index: u64, entry: &Entry, fields: &[String], budget: u64, stop: &Stop) -> CheckedRow {
    let [word, solution, proof] =
        [0, 1, 2].map(|place| fields.get(place).map_or("", String::as_str));
    let result = match (Verdict::named(word), entry.puzzle()) {
        _ if word.eq_ignore_ascii_case("invalid") => {
            Ok(Status::Unchecked.because("it claims no verdict"))
        }
        (_, Err(invalid)) => Err(invalid.message),
        (None, _) => {
            Err(format!("found {}, expected a verdict such as yes or escape", quoted(word)))
        }
        (Some(verdict), Ok(puzzle)) => {
            Ok(Claim { verdict, solution, proof }.check(puzzle, budget, stop))
        }
    };
    CheckedRow { index, line: entry.line, verdict: word.to_owned(), result }
}

struct Reporter<'r, 'e> {
    engine: &'r mut Engine<'e>,
    on_row: &'r mut (dyn FnMut(&[Value]) + Send),
    counts: CheckCounts,
    audit: Audit,
    progress: Progress,
}

impl Sink for Reporter<'_, '_> {
    type Item = Result<CheckedChunk>;

    fn bytes(item: &Self::Item) -> usize {
        item.as_ref().map_or(0, |chunk| 200 * chunk.rows.len())
    }

    fn accept(&mut self, item: &Self::Item) -> Result<()> {
        let CheckedChunk { source, rows, notes, audit } = item.as_ref().map_err(Clone::clone)?;
        notes.iter().for_each(&mut self.engine.on_message);
        self.audit.merge(audit);
        let mut lines = Vec::new();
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
