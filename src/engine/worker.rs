//! The work done on one chunk: solve its boards, check them, make their rows, count them.

use super::feed::{Chunk, ConditionJob, LevelJob, Place, Retry};
use super::measure::{ShuffleAllowance, measure};
use super::twins::Solved;
use super::{Message, MessageKind};
use crate::base::rng::scramble;
use crate::base::text::quoted;
use crate::input::{Invalid, NoteKind, Part};
use crate::lianliankan::players::{Games, Series};
use crate::lianliankan::{self, Rules};
use crate::request::task::{Column, Task};
use crate::results::measures::Measures;
use crate::results::stats::counts::{Counts, slot};
use crate::results::stats::levels::CardsLeft;
use crate::results::stats::repeated_boards::key_of;
use crate::results::stats::tally::{GameTally, Tally};
use crate::results::tables::rows::{KeptFields, Origin, Row, RowWriter, extras};
use crate::results::tables::value::field;
use crate::{Game, Puzzle, Stop, Verdict};
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, OnceLock};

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
    /// Present if the boards were read, so that their rules may differ and they may be repeated. It
    /// has the highest hash that can still be in the run's sample of them.
    pub highest_hash: Option<&'a AtomicU64>,
}

impl Worker<'_> {
    pub fn solve(
        &self,
        Chunk { place, progress, parts, audit, level, condition, selection, retry }: Chunk,
    ) -> ChunkResult {
        let is_retry = retry.is_some();
        let Retry { rows_before, finished_share } = retry.unwrap_or_default();
        let mut work = ChunkWork {
            worker: self,
            is_retry,
            has_condition: condition.is_some(),
            finished_share,
            csv: RowWriter { out: rows_before },
            result: ChunkResult { place, progress, ..ChunkResult::default() },
            level,
            source: "".into(),
            name: String::new(),
            kept: KeptFields::new(self.task, condition.iter().map(|job| &job.tally.label)),
            rules: SpeltRules::default(),
        };
        if self.wants_csv && self.task.has_every_row() {
            work.csv.out.reserve(176 * parts.iter().map(|part| part.entries.len()).sum::<usize>());
        }
        (work.result.tally.audit, work.result.tally.selection) = (audit, selection);
        parts.iter().for_each(|part| work.part(part));
        work.result.tally.levels.extend(work.level.map(|level| (level.ordinal, level.tally)));
        if let Some(ConditionJob { ordinal, mut tally }) = condition {
            // All of the chunk's boards are the condition's.
            let counted = work.result.tally.games.get(&tally.game);
            (tally.counts, tally.games) =
                counted.map(|all| (all.all, all.games)).unwrap_or_default();
            work.result.tally.conditions.insert(ordinal, tally);
        }
        ChunkResult { csv: work.csv.out, ..work.result }
    }
}

struct ChunkWork<'a> {
    worker: &'a Worker<'a>,
    is_retry: bool,
    /// Whether the boards are of one condition, whose label is then all that `kept` holds.
    has_condition: bool,
    /// In a retry, the one that the first run found.
    finished_share: Option<f64>,
    csv: RowWriter,
    result: ChunkResult,
    level: Option<LevelJob>,
    /// The source, the name, the kept values and the rules of the entry in hand.
    source: Arc<str>,
    name: String,
    kept: KeptFields,
    rules: SpeltRules,
}

/// Rules with their texts, which take longer to write than most boards take to solve.
#[derive(Default)]
struct SpeltRules {
    rules: Rules,
    has_obstacles: bool,
    as_given: String,
    canonical: String,
    /// Without any obstacles.
    rule_set: String,
}

impl SpeltRules {
    #[inline]
    fn change_to(&mut self, puzzle: &Puzzle) {
        let (rules, has_obstacles) = (puzzle.rules(), puzzle.has_obstacles());
        if has_obstacles
            || self.has_obstacles
            || !rules.gravity.is_spelt_as(self.rules.gravity)
            || rules != self.rules
        {
            let [as_given, canonical] =
                [rules, rules.canonical()].map(|spelt| puzzle.spelt_with(spelt));
            *self = Self {
                rules,
                has_obstacles,
                as_given,
                canonical,
                rule_set: rules.canonical().to_string(),
            };
        }
    }
}

impl ChunkWork<'_> {
    fn part(&mut self, part: &Part) {
        let Worker { task, stop, .. } = *self.worker;
        let findings = part.notes.iter().filter(|note| note.kind == NoteKind::Finding);
        self.result.tally.findings += findings.count() as u64;
        self.result.messages.extend(Message::notes(part));
        let source = field(&part.source);
        self.source = part.source.as_str().into();
        // By the number of the game.
        let mut in_folder = [Counts::default(); Game::ALL.len()];
        let has_names = task.columns.contains(&Column::Name) || task.expect.is_some();
        for (index, entry) in (part.first..).zip(&part.entries).take_while(|_| !stop.is_requested())
        {
            let origin = Origin { source: &source, index, line: entry.line };
            if has_names {
                self.name = self
                    .level
                    .as_ref()
                    .map_or_else(|| entry.name(), |level| level.tally.name.clone());
            }
            if !task.keep.is_empty() && !self.has_condition {
                self.kept = KeptFields::new(task, entry.keys.iter().flat_map(|keys| &keys.kept));
            }
            match entry.puzzle() {
                Ok(puzzle) => {
                    let verdict = match (&self.level, entry.claim) {
                        (Some(_), _) => self.deal_of_level(part, origin, puzzle),
                        (None, Some(claim)) => {
                            self.board(part, origin, puzzle, &Measures::claimed(claim))
                        }
                        (None, None) => {
                            let max_shuffles =
                                entry.keys.as_ref().and_then(|keys| keys.max_shuffles);
                            let allowance =
                                ShuffleAllowance { max_shuffles, known_share: self.finished_share };
                            self.board(
                                part,
                                origin,
                                puzzle,
                                &measure(puzzle, allowance, task, stop),
                            )
                        }
                    };
                    in_folder[puzzle.game() as usize].0[slot(verdict)] += 1;
                }
                Err(invalid) => self.invalid(origin, &invalid),
            }
        }
        for (&game, tally) in &mut self.result.tally.games {
            if let (Some(folder), 1..) = (&part.folder, in_folder[game as usize].total()) {
                *tally.folders.entry(folder.clone()).or_default() += in_folder[game as usize];
            }
        }
    }

    /// Solves and plays a deal, unless another level with the same deals has done so, and counts it for the level too.
    fn deal_of_level(&mut self, part: &Part, origin: Origin, puzzle: &Puzzle) -> Verdict {
        let Worker { task, stop, .. } = *self.worker;
        let level = self.level.as_mut().expect("the chunk is of a level");
        let max_shuffles = level.tally.max_shuffles;
        let series =
            Series { count: level.games, seed: scramble(level.seed) ^ origin.index, max_shuffles };
        let allowance = ShuffleAllowance { max_shuffles, known_share: self.finished_share };
        let solve = || {
            let (mut games, mut cells) = (Games::default(), Vec::new());
            if let Puzzle::LianLianKan(board, rules) = puzzle {
                games = task.player.play_and_watch(board, *rules, series, stop, |cell| {
                    cells.resize(board.cells().len(), 0);
                    cells[cell] += 1;
                });
            }
            let left = CardsLeft { games: games.stuck, cells };
            Solved { measures: measure(puzzle, allowance, task, stop), games, left }
        };
        let (shared, own) = (level.shared_deals.clone(), OnceLock::new());
        let place = shared.as_ref().and_then(|places| places.get(origin.index as usize - 1));
        let Solved { measures, games, left } = place.unwrap_or(&own).get_or_init(solve);
        level.tally.counts.0[slot(measures.verdict)] += 1;
        level.tally.games += *games;
        if left.games > 0 && measures.verdict != Verdict::Unknown {
            level.tally.left.get_or_insert_default()[slot(measures.verdict)].add(left);
        }
        self.board(part, origin, puzzle, measures)
    }

    #[inline]
    fn board(
        &mut self,
        part: &Part,
        origin: Origin,
        puzzle: &Puzzle,
        measures: &Measures,
    ) -> Verdict {
        let Worker { task, wants_rows, wants_csv, .. } = *self.worker;
        let (facts, game, verdict) = (puzzle.facts(), puzzle.game(), measures.verdict);
        if task.expect.is_some() || part.answers.is_some() {
            self.compare(part, origin, puzzle, measures);
        }
        self.rules.change_to(puzzle);
        if (wants_csv || wants_rows) && task.has_row_for(verdict) {
            let reason = reason(puzzle, measures, task.budget);
            let mut extras = extras(task, Some(measures), &self.name);
            if wants_csv {
                self.csv.solved(origin, (puzzle, &self.rules.as_given), &facts, verdict, &reason);
                self.csv.end(&extras, &self.kept);
            }
            if wants_rows {
                extras.extend_from_slice(&self.kept.values);
                let (solved, game) = (Some((puzzle.clone(), verdict)), Some(game));
                self.result.rows.push(Row { solved, game, extras, ..self.row(origin, reason) });
            }
        }
        let Tally { digest, games, .. } = &mut self.result.tally;
        let hash = (!self.is_retry).then(|| digest.add(puzzle, &self.rules.canonical));
        let tally = games.entry(game).or_insert_with(|| GameTally::new(game, &task.columns));
        tally.add(&part.source, origin.index, puzzle, &facts, measures);
        if let (Some(highest_hash), Puzzle::LianLianKan(board, _)) =
            (self.worker.highest_hash, puzzle)
        {
            match tally.rule_sets.get_mut(&self.rules.rule_set) {
                Some(counts) => counts.0[slot(verdict)] += 1,
                None => {
                    tally.rule_sets.entry(self.rules.rule_set.clone()).or_default().0
                        [slot(verdict)] += 1
                }
            }
            hash.map(|hash| key_of(puzzle, hash))
                .filter(|&hash| hash <= highest_hash.load(Relaxed))
                .into_iter()
                .for_each(|hash| tally.repeated.add(hash, board));
        }
        verdict
    }

    fn invalid(&mut self, origin: Origin, invalid: &Invalid) {
        let file = self.level.as_ref().map_or(&*self.source, |level| &level.tally.source);
        let (message, task) = (Message::invalid(file, invalid), self.worker.task);
        self.result.tally.add_invalid(invalid.game, &message.text);
        self.result.messages.push(message);
        if !task.no_verdicts {
            let (reason, mut extras) = (invalid.reason(), extras(task, None, &self.name));
            self.csv.invalid(origin, invalid.game, &reason);
            self.csv.end(&extras, &self.kept);
            extras.extend_from_slice(&self.kept.values);
            let row = Row { game: invalid.game, extras, ..self.row(origin, reason) };
            self.result.rows.extend(self.worker.wants_rows.then_some(row));
        }
    }

    fn row(&self, Origin { index, line, .. }: Origin, reason: String) -> Row {
        let (source, line) = (self.source.clone(), (line > 0).then_some(line));
        Row { source, index, line, solved: None, reason, game: None, extras: Vec::new() }
    }

    /// Makes a finding of a verdict that is not the one in the answers, or not the one expected.
    fn compare(&mut self, part: &Part, origin: Origin, puzzle: &Puzzle, measures: &Measures) {
        let (Origin { index, line, .. }, verdict, task) =
            (origin, measures.verdict, self.worker.task);
        let says_the_same = |answer: &str| {
            [verdict.judge_line(), verdict.name()]
                .iter()
                .any(|name| name.eq_ignore_ascii_case(answer))
        };
        let checked =
            match part.answers.as_ref().map(|answers| answers.get((index - part.first) as usize)) {
                Some(None) => Some("the answer file has no line for it".to_owned()),
                Some(Some(answer)) if !says_the_same(answer) => {
                    Some(format!("the answer file says {}", quoted(answer)))
                }
                _ => None,
            };
        let expected = task
            .expect
            .filter(|&wanted| wanted != verdict)
            .map(|wanted| format!("{wanted} was expected"));
        for difference in checked.into_iter().chain(expected) {
            let reason = reason(puzzle, measures, task.budget);
            let why = if reason.is_empty() { reason } else { format!(" ({reason})") };
            let name = if self.name.is_empty() {
                String::new()
            } else {
                format!(", {},", quoted(&self.name))
            };
            let text = format!("board {index}{name} is {verdict}{why}, but {difference}: {puzzle}");
            self.result.messages.push(Message::new(
                MessageKind::Difference,
                &part.source,
                line,
                &text,
            ));
            self.result.tally.findings += 1;
        }
    }
}

/// Empty where the verdict speaks for itself.
#[inline]
fn reason(puzzle: &Puzzle, measures: &Measures, budget: u64) -> String {
    match puzzle {
        _ if measures.is_claimed => String::new(),
        Puzzle::LianLianKan(board, rules) => {
            lianliankan::reason(board, *rules, measures.verdict, measures.nodes, budget)
        }
        Puzzle::Matrix(_) => String::new(),
    }
}
