//! The work done on one chunk: solve its boards, check them, format their rows, count them.

use super::feed::{Boards, Place};
use super::{Message, MessageKind, Row, Task, Value};
use crate::corpus::{Invalid, Part};
use crate::dice::scramble;
use crate::lianliankan::{Cause, Rules, why_unknown};
use crate::report::rows::{self, Rows};
use crate::report::value::field;
use crate::stats::tally::{Counts, GameTally, Tally, slot};
use crate::task::{Column, Measures, measure};
use crate::text::quoted;
use crate::{Error, Game, Puzzle, Stop, Verdict};
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use std::sync::Arc;
use std::time::Instant;

/// What one chunk adds to the results.
#[derive(Debug, Default, Serialize, Deserialize)]
pub struct ChunkResult {
    pub place: Place,
    #[serde(serialize_with = "to_text", deserialize_with = "from_text")]
    pub csv: Vec<u8>,
    #[serde(skip)]
    pub rows: Vec<Row>,
    pub tally: Tally,
    pub messages: Vec<Message>,
    #[serde(skip)]
    pub progress: u64,
    /// The time that it took to make.
    pub micros: u64,
    /// Why the run cannot go past this chunk.
    #[serde(skip)]
    pub failure: Option<Error>,
}

fn to_text<S: Serializer>(rows: &[u8], out: S) -> Result<S::Ok, S::Error> {
    out.serialize_str(&String::from_utf8_lossy(rows))
}

fn from_text<'de, D: Deserializer<'de>>(input: D) -> Result<Vec<u8>, D::Error> {
    String::deserialize(input).map(String::into_bytes)
}

pub struct Worker<'a> {
    pub task: &'a Task,
    pub stop: &'a Stop,
    pub wants_rows: bool,
    pub wants_csv: bool,
}

impl Worker<'_> {
    pub fn fill(&self, Boards { place, progress, parts, copied: mut out }: Boards) -> ChunkResult {
        let start = Instant::now();
        let mut result = ChunkResult { place, progress, ..ChunkResult::default() };
        if self.wants_csv && !self.task.no_verdicts {
            out.reserve(144 * parts.iter().map(|part| part.entries.len()).sum::<usize>());
        }
        let csv = Rows { out, task: self.task, name: String::new() };
        let mut work = Work {
            worker: self,
            csv,
            result: &mut result,
            source: "".into(),
            rules: Default::default(),
        };
        parts.iter().for_each(|part| work.part(part));
        ChunkResult { csv: work.csv.out, micros: start.elapsed().as_micros() as u64, ..result }
    }
}

struct Work<'a> {
    worker: &'a Worker<'a>,
    csv: Rows<'a>,
    result: &'a mut ChunkResult,
    /// That of the part in hand.
    source: Arc<str>,
    /// The last rules that were met, their text, and their canonical text.
    rules: (Rules, String, String),
}

impl Work<'_> {
    fn part(&mut self, part: &Part) {
        self.result.tally.findings +=
            part.notes.iter().filter(|note| note.is_finding).count() as u64;
        self.result.messages.extend(Message::notes(part));
        let source = field(&part.source);
        self.source = part.source.as_str().into();
        // By the number of the game.
        let mut in_folder = [Counts::default(); Game::ALL.len()];
        let (stop, mut level) =
            (self.worker.stop, part.level.as_ref().map(|level| level.tally.clone()));
        let has_names =
            self.worker.task.columns.contains(&Column::Name) || self.worker.task.expect.is_some();
        for (offset, entry) in part.entries.iter().enumerate().take_while(|_| !stop.is_requested())
        {
            let place = rows::Place {
                source: &source,
                index: part.first + offset as u64,
                line: entry.line,
            };
            if has_names {
                self.csv.name = part
                    .level
                    .as_ref()
                    .map_or_else(|| entry.name(), |level| level.tally.name.clone());
            }
            match &entry.content {
                Ok(puzzle) => {
                    let verdict = self.board(part, place, puzzle);
                    if let (Some(level), Some(of), Puzzle::LianLianKan(board, rules)) =
                        (&mut level, &part.level, puzzle)
                    {
                        let games = (of.games.0, scramble(of.games.1) ^ place.index);
                        level.counts.0[slot(verdict)] += 1;
                        level.games += self.worker.task.player.play(board, *rules, games, stop);
                    }
                    in_folder[puzzle.game() as usize].0[slot(verdict)] += 1;
                }
                Err(invalid) => self.invalid(part, place, invalid),
            }
        }
        self.result.tally.levels.extend(part.level.as_ref().map(|of| of.ordinal).zip(level));
        for (&game, tally) in &mut self.result.tally.games {
            if let (Some(folder), 1..) = (&part.folder, in_folder[game as usize].total()) {
                *tally.folders.entry(folder.clone()).or_default() += in_folder[game as usize];
            }
        }
    }

    #[inline]
    fn board(&mut self, part: &Part, place: rows::Place, puzzle: &Puzzle) -> Verdict {
        let Worker { task, stop, wants_rows, wants_csv } = *self.worker;
        let (facts, measures) = (puzzle.facts(), measure(puzzle, task, stop));
        let verdict = measures.verdict;
        if task.expect.is_some() || part.answers.is_some() {
            self.compare(part, place, puzzle, &measures);
        }
        let rules = puzzle.rules();
        if rules != self.rules.0 || !rules.gravity.is_spelt_as(self.rules.0.gravity) {
            self.rules = (rules, rules.to_string(), rules.canonical().to_string());
        }
        if (wants_csv || wants_rows) && (!task.no_verdicts || verdict == Verdict::Unknown) {
            let reason = reason(puzzle, &measures, task.budget);
            if wants_csv {
                self.csv.solved(place, (puzzle, &self.rules.1), &facts, &measures, &reason);
            }
            if wants_rows {
                let (solved, game) = (Some((puzzle.clone(), verdict)), Some(puzzle.game()));
                let extras = self.csv.extras(Some(&measures)).map(typed).collect();
                self.result.rows.push(Row { solved, game, extras, ..self.row(place, reason) });
            }
        }
        let tally = &mut self.result.tally;
        if !part.is_retried {
            tally.digest.add(puzzle, &self.rules.2);
        }
        let of_game = tally
            .games
            .entry(puzzle.game())
            .or_insert_with(|| GameTally::new(puzzle.game(), &task.columns));
        of_game.add(&part.source, place.index, puzzle, &facts, &measures);
        verdict
    }

    fn invalid(&mut self, part: &Part, place: rows::Place, invalid: &Invalid) {
        let message = Message::invalid(
            part.level.as_ref().map_or(&part.source, |of| &of.tally.source),
            invalid,
        );
        self.result.tally.add_invalid(invalid.game, &message.text);
        self.result.messages.push(message);
        let task = self.worker.task;
        if !task.no_verdicts {
            let reason = invalid.reason();
            self.csv.invalid(place, invalid.game, &reason);
            if self.worker.wants_rows {
                let extras = self.csv.extras(None).map(typed).collect();
                self.result.rows.push(Row {
                    game: invalid.game,
                    extras,
                    ..self.row(place, reason)
                });
            }
        }
    }

    fn row(&self, place: rows::Place, reason: String) -> Row {
        let (source, line) = (self.source.clone(), (place.line > 0).then_some(place.line));
        Row {
            source,
            index: place.index,
            line,
            solved: None,
            reason,
            game: None,
            extras: Vec::new(),
        }
    }

    fn compare(&mut self, part: &Part, place: rows::Place, puzzle: &Puzzle, measures: &Measures) {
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
            .worker
            .task
            .expect
            .filter(|&wanted| wanted != verdict)
            .map(|wanted| format!("{wanted} was expected"));
        for difference in [checked, expected].into_iter().flatten() {
            let reason = reason(puzzle, measures, self.worker.task.budget);
            let why = if reason.is_empty() { reason } else { format!(" ({reason})") };
            let name = if self.csv.name.is_empty() {
                String::new()
            } else {
                format!(", {},", quoted(&self.csv.name))
            };
            let text = format!(
                "board {}{name} is {verdict}{why}, but {difference}: {puzzle}",
                place.index
            );
            self.result.messages.push(Message::new(
                MessageKind::Difference,
                &part.source,
                place.line,
                &text,
            ));
            self.result.tally.findings += 1;
        }
    }
}

/// An extra column's text as what it stands for.
fn typed((column, text): (Column, String)) -> Value {
    let number =
        text.parse().map(Value::Count).ok().or_else(|| text.parse().map(Value::Number).ok());
    number
        .filter(|_| column != Column::Solution && column != Column::Name)
        .unwrap_or_else(|| Value::text(text))
}

/// Empty where the verdict speaks for itself.
#[inline]
fn reason(puzzle: &Puzzle, measures: &Measures, budget: u64) -> String {
    match (puzzle, measures.verdict) {
        (Puzzle::LianLianKan(board, rules), Verdict::No) => {
            Cause::of(board, *rules).describe(board)
        }
        (_, Verdict::Unknown) => why_unknown(measures.nodes, budget),
        _ => String::new(),
    }
}
