//! Reads a finished run's rows back, so that its `unknown` boards can be solved again.

use super::piece::{Piece, Task};
use super::rows::{self, without_mark};
use super::saved::Saved;
use crate::corpus::{Entry, Part};
use crate::{Game, Puzzle, Verdict};
use anyhow::{Context, Result};
use csv::StringRecord;
use std::io::Read;

/// The most rows that are copied in one piece.
const STRETCH: usize = 1024;

/// Decided rows to copy, and then perhaps one board to solve.
#[derive(Default)]
pub struct Stretch {
    decided: Vec<u8>,
    undecided: Option<Part>,
}

/// The stretches of a run's rows.
pub struct Stretches {
    records: csv::StringRecordsIntoIter<Box<dyn Read + Send>>,
    is_generated: bool,
}

impl Stretches {
    pub fn new(saved: &Saved) -> Result<Self> {
        let records =
            csv::ReaderBuilder::new().has_headers(false).from_reader(saved.rows()?).into_records();
        Ok(Self { records, is_generated: saved.manifest.seed.is_some() })
    }

    fn read(&mut self) -> Result<Option<Stretch>> {
        let (mut decided, mut undecided) = (csv::Writer::from_writer(Vec::new()), None);
        for record in self.records.by_ref().take(STRETCH) {
            let record = record?;
            if rows::get(&record, "verdict") == Some(Verdict::Unknown.name()) {
                undecided = Some(part(&record, self.is_generated).context("a row is damaged")?);
                break;
            }
            decided.write_record(&record)?;
        }
        let stretch = Stretch { decided: decided.into_inner()?, undecided };
        Ok((!stretch.decided.is_empty() || stretch.undecided.is_some()).then_some(stretch))
    }
}

impl Iterator for Stretches {
    type Item = Result<Stretch>;

    fn next(&mut self) -> Option<Self::Item> {
        self.read().context("cannot read the earlier run's rows").transpose()
    }
}

/// The board of a row, placed as it was in the first run.
fn part(record: &StringRecord, is_generated: bool) -> Option<Part> {
    let [source, index, line, rules, board] =
        ["source", "index", "line", "rules", "board"].map(|name| rows::get(record, name));
    let puzzle = Puzzle::from_line(Game::LianLianKan, rules?.parse().ok()?, board?).ok()?;
    let entries = vec![Entry { line: line?.parse().unwrap_or(0), content: Ok(puzzle) }];
    let source = without_mark(source?);
    let folder = Part::folder_of(source).filter(|_| !is_generated);
    Some(Part {
        source: source.to_owned(),
        folder,
        first: index?.parse().ok()?,
        entries,
        ..Part::default()
    })
}

/// The stretch's rows, with the undecided one solved under `task`.
pub fn work(task: &Task, stretch: Result<Stretch>) -> Piece {
    match stretch {
        Ok(Stretch { decided, undecided }) => {
            let piece = task.run(undecided.as_slice(), undecided.is_some().into());
            Piece { rows: [decided, piece.rows].concat(), ..piece }
        }
        Err(error) => Piece { failure: Some(format!("{error:#}")), ..Piece::default() },
    }
}
