//! The work done on one chunk: solve its boards, check them, format their rows, count them.

use super::measure::{Column, Measures, measure};
use super::messages::{Message, Sort};
use super::rows::{Place, Rows, field};
use super::tally::{Counts, GameTally, Tally, slot};
use crate::corpus::{Invalid, Part, quoted};
use crate::lianliankan::analysis::Cause;
use crate::{Game, Puzzle, Verdict, stop};
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use std::time::Instant;

/// What one chunk adds to the results.
#[derive(Debug, Default, Serialize, Deserialize)]
pub struct Piece {
    #[serde(serialize_with = "to_text", deserialize_with = "from_text")]
    pub rows: Vec<u8>,
    pub tally: Tally,
    pub messages: Vec<Message>,
    /// In the progress bar's unit.
    pub progress: u64,
    /// The time that it took to make.
    pub micros: u64,
    /// Why the run cannot go past this piece.
    pub failure: Option<String>,
}

fn to_text<S: Serializer>(rows: &[u8], out: S) -> Result<S::Ok, S::Error> {
    out.serialize_str(&String::from_utf8_lossy(rows))
}

fn from_text<'de, D: Deserializer<'de>>(input: D) -> Result<Vec<u8>, D::Error> {
    String::deserialize(input).map(String::into_bytes)
}

/// What to work out for each board.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Task {
    pub budget: u64,
    pub columns: Vec<Column>,
    /// Whether every board gets a row. If not, only the `unknown` ones do.
    pub verdicts: bool,
    pub expect: Option<Verdict>,
}

impl Task {
    pub fn run(&self, parts: &[Part], progress: u64) -> Piece {
        let start = Instant::now();
        let entries: usize = parts.iter().map(|part| part.entries.len()).sum();
        let out = Vec::with_capacity(if self.verdicts { 144 * entries } else { 0 });
        let rows = Rows { out, columns: &self.columns };
        let mut work = Work { task: self, rows, tally: Tally::default(), messages: Vec::new() };
        parts.iter().for_each(|part| work.part(part));
        let Work { rows, tally, messages, .. } = work;
        Piece {
            rows: rows.out,
            tally,
            messages,
            progress,
            micros: start.elapsed().as_micros() as u64,
            failure: None,
        }
    }
}

struct Work<'a> {
    task: &'a Task,
    rows: Rows<'a>,
    tally: Tally,
    messages: Vec<Message>,
}

impl Work<'_> {
    fn part(&mut self, part: &Part) {
        self.tally.findings += part.notes.iter().filter(|note| note.is_finding).count() as u64;
        self.messages.extend(Message::notes(part));
        let source = field(&part.source);
        // By the number of the game.
        let mut in_folder = [Counts::default(); Game::ALL.len()];
        for (offset, entry) in part.entries.iter().enumerate().take_while(|_| !stop::requested()) {
            let place =
                Place { source: &source, index: part.first + offset as u64, line: entry.line };
            match &entry.content {
                Ok(puzzle) => {
                    let verdict = self.board(part, place, puzzle);
                    in_folder[puzzle.game() as usize].0[slot(verdict)] += 1;
                }
                Err(invalid) => self.invalid(part, place, invalid),
            }
        }
        for (&game, tally) in &mut self.tally.games {
            if let (Some(folder), 1..) = (&part.folder, in_folder[game as usize].total()) {
                *tally.folders.entry(folder.clone()).or_default() += in_folder[game as usize];
            }
        }
    }

    #[inline]
    fn board(&mut self, part: &Part, place: Place, puzzle: &Puzzle) -> Verdict {
        let Task { budget, columns, verdicts, expect } = self.task;
        let (facts, measures) = (puzzle.facts(), measure(puzzle, *budget, columns));
        let verdict = measures.verdict;
        if expect.is_some() || part.answers.is_some() {
            self.compare(part, place, puzzle, &measures);
        }
        if *verdicts || verdict == Verdict::Unknown {
            self.rows.solved(place, puzzle, &facts, &measures, &reason(puzzle, &measures));
        }
        let tally = self
            .tally
            .games
            .entry(puzzle.game())
            .or_insert_with(|| GameTally::new(puzzle.game(), columns));
        tally.add(&part.source, place.index, puzzle, &facts, &measures);
        verdict
    }

    fn invalid(&mut self, part: &Part, place: Place, invalid: &Invalid) {
        let message = Message::invalid(&part.source, invalid);
        self.tally.add_invalid(invalid.game, &message.text);
        self.messages.push(message);
        if self.task.verdicts {
            let line =
                if invalid.line == 0 { String::new() } else { format!("line {}: ", invalid.line) };
            self.rows.invalid(place, invalid.game, &(line + &invalid.message));
        }
    }

    fn compare(&mut self, part: &Part, place: Place, puzzle: &Puzzle, measures: &Measures) {
        let verdict = measures.verdict;
        let says_the_same = |answer: &str| {
            [verdict.judge_line(), verdict.name()]
                .iter()
                .any(|ours| ours.eq_ignore_ascii_case(answer))
        };
        let answer =
            part.answers.as_ref().map(|answers| answers.get((place.index - part.first) as usize));
        let checked = match answer {
            Some(None) => Some("the answer file has no line for it".to_owned()),
            Some(Some(answer)) if !says_the_same(answer) => {
                Some(format!("the answer file says {}", quoted(answer)))
            }
            _ => None,
        };
        let expected = self
            .task
            .expect
            .filter(|&wanted| wanted != verdict)
            .map(|wanted| format!("{wanted} was expected"));
        for difference in [checked, expected].into_iter().flatten() {
            let reason = reason(puzzle, measures);
            let why = if reason.is_empty() { reason } else { format!(" ({reason})") };
            let text =
                format!("board {} is {verdict}{why}, but {difference}: {puzzle}", place.index);
            self.messages.push(Message::new(Sort::Difference, &part.source, place.line, &text));
            self.tally.findings += 1;
        }
    }
}

/// Empty where the verdict speaks for itself.
#[inline]
fn reason(puzzle: &Puzzle, measures: &Measures) -> String {
    match (puzzle, measures.verdict) {
        (Puzzle::LianLianKan(board, rules), Verdict::No) => {
            Cause::of(board, *rules).describe(board)
        }
        (_, Verdict::Unknown) => {
            format!("the search used up its budget of {} nodes", measures.nodes)
        }
        _ => String::new(),
    }
}
