//! Tries a program on rounds of batches until it fails, or the time is up.

use super::boards::{CaseMaker, SMALL_FIRST};
use super::program::{Cost, WALL};
use super::shrink::{FAIR_BATCH, Shrinker};
use super::slowest::Slowest;
use super::trial::{Case, Failure, Fault, Outcome, Subject, USUAL_BUDGET};
use crate::Game;
use anyhow::Result;
use rayon::prelude::*;
use std::collections::HashSet;
use std::time::{Duration, Instant};

const LARGEST_BATCH: usize = 1000;
/// Variants never leave fewer than this many of a limited count to boards that are made afresh.
const FEWEST_FRESH: u64 = 4096;
/// Looking for the slowest boards takes at most one part in this many of the time.
const CLIMBING_PART: u32 = 6;
/// Boards of the family `deep` are few and quick to make, and a variant of one is seldom another. So
/// beside their share of the fresh boards, different ones take the place of variants: so many for each fresh
/// board, for as long as they have had no more than one part in so many of the time.
const DEEP_PER_FRESH: u64 = 8;
const DEEP_PART: u32 = 8;
/// What a round of batches should take beside the program's start, making the boards included.
const ROUND: Duration = Duration::from_millis(250);

/// When to stop looking, and how long each shrinking may take.
pub struct Limits {
    pub boards: u64,
    pub time: Option<Duration>,
    pub shrinking: Duration,
    /// Go on after a failure, to look for other outcomes.
    pub keep_going: bool,
}

/// How far a hunt came.
#[derive(Default)]
pub struct Hunt {
    /// The boards that the program got right.
    pub passed: u64,
    /// The first of each outcome, shrunk, with the boards that had passed by then.
    pub failures: Vec<(Failure, u64)>,
    /// A failure that only shows the program to take the other rule for the border. The hunt then went
    /// on under that rule, so any [`Fault::OtherBorder`] among the failures has its verdicts.
    pub ambiguity: Option<(Failure, u64)>,
    /// The program does not keep to that other rule either.
    pub wavers: bool,
}

/// Tries the program on batches of boards, one batch a thread, on the current rayon pool. If it is
/// stopped, it returns what it has.
pub fn hunt(
    subject: &Subject,
    boards: &CaseMaker,
    limits: &Limits,
    on_passed: impl Fn(u64),
) -> Result<Hunt> {
    let mut hunter = Hunter {
        subject,
        boards,
        limits,
        hunt: Hunt::default(),
        start: Instant::now(),
        size: 1,
        most: LARGEST_BATCH,
        usual_time: None,
        made: 0,
        fresh: 0,
        making_time: Duration::ZERO,
        climbing_time: Duration::ZERO,
        deep: DeepBoards::default(),
        slowest: Slowest::default(),
    };
    while hunter.made < limits.boards && (hunter.made == 0 || hunter.goes_on()) {
        let round = Instant::now();
        let cases = hunter.next_cases();
        match hunter.try_batches(&cases, round) {
            Err(error) if !subject.stop.is_requested() => return Err(error),
            _ => on_passed(hunter.hunt.passed),
        }
    }
    Ok(hunter.hunt)
}

struct Hunter<'a> {
    subject: &'a Subject,
    boards: &'a CaseMaker,
    limits: &'a Limits,
    hunt: Hunt,
    /// It moves on by the time that shrinking takes.
    start: Instant,
    /// The boards in a batch, and the most that it may grow to. That is lowered whenever a batch
    /// fails through its size alone.
    size: usize,
    most: usize,
    /// The time of the quickest run, and that of a board in the latest.
    usual_time: Option<(Duration, Duration)>,
    /// All the boards so far, and those of them that are fresh, which is to say no variants.
    made: u64,
    fresh: u64,
    /// What the fresh boards have taken, on all threads together.
    making_time: Duration,
    climbing_time: Duration,
    slowest: Slowest,
    deep: DeepBoards,
}

/// What has been tried of the family `deep`.
#[derive(Default)]
struct DeepBoards {
    made: u64,
    time: Duration,
    /// Their canonical texts.
    seen: HashSet<String>,
}

impl Hunter<'_> {
    fn is_satisfied(&self) -> bool {
        !self.limits.keep_going && !self.hunt.failures.is_empty()
    }

    fn goes_on(&self) -> bool {
        self.limits.time.is_none_or(|time| self.start.elapsed() < time)
            && !self.subject.stop.is_requested()
            && !self.is_satisfied()
    }

    /// A slow program shows its wrong answers on small boards, so those get their turn first.
    fn seeks_slowness(&self) -> bool {
        let is_late = self.limits.time.is_some_and(|time| self.start.elapsed() > time / 4);
        self.most_variants() > 0 && (self.fresh >= SMALL_FIRST || is_late)
    }

    /// For each fresh board. A Matrix board has fewer that differ much, and is quicker to make.
    fn most_variants(&self) -> u64 {
        let worth_trying = if self.subject.game == Game::Matrix { 24 } else { 199 };
        (self.limits.boards / FEWEST_FRESH).saturating_sub(1).min(worth_trying)
    }

    /// As many as the program answers in half the time that a fresh board takes to make. So a slow
    /// program, whose time is better spent on fresh boards, gets few.
    fn variants_per_board(&self) -> u64 {
        let Some((_, answering)) = self.usual_time else { return 0 };
        let affordable =
            self.making_time.div_duration_f64(2 * answering) / self.fresh.max(1) as f64;
        (affordable as u64).max(self.seeks_slowness().into()).min(self.most_variants())
    }

    /// A batch for each thread: fresh boards, variants of those and of the slowest, and deep ones.
    fn next_cases(&mut self) -> Vec<Case> {
        let threads = rayon::current_num_threads();
        let count = (self.limits.boards - self.made).min((self.size * threads) as u64);
        let (fresh, start) = (count.div_ceil(1 + self.variants_per_board()), Instant::now());
        let make =
            |index: u64| (self.made == 0 || self.goes_on()).then(|| self.boards.case(index))?;
        let cases: Vec<Case> =
            (self.fresh + 1..self.fresh + fresh + 1).into_par_iter().filter_map(make).collect();
        self.making_time += start.elapsed() * fresh.min(threads as u64) as u32;
        let deep = self.new_deep_cases((DEEP_PER_FRESH * fresh).min((count - fresh) / 2));
        let varied = self.made + fresh + deep.len() as u64..self.made + count;
        let slowest = self.seeks_slowness().then_some(&self.slowest);
        let vary = |index: u64| self.boards.variant(index, &cases, slowest);
        let variants: Vec<Case> = varied.into_par_iter().filter_map(vary).collect();
        (self.made, self.fresh) = (self.made + count, self.fresh + fresh);
        [cases, deep, variants].concat()
    }

    /// Up to `most`, none of which has been tried in any image.
    fn new_deep_cases(&mut self, most: u64) -> Vec<Case> {
        let (start, first) = (Instant::now(), self.deep.made + 1);
        let time_left = (self.start.elapsed() / DEEP_PART).saturating_sub(self.deep.time);
        let most = if self.boards.has_deep_cases() { most } else { 0 };
        let make =
            |index: u64| (start.elapsed() < time_left).then(|| self.boards.deep_case(index))?;
        let mut cases: Vec<Case> = (first..first + most).into_par_iter().filter_map(make).collect();
        cases.retain(|case| self.deep.seen.insert(case.puzzle.canonical()));
        (self.deep.made, self.deep.time) =
            (self.deep.made + most, self.deep.time + start.elapsed());
        cases
    }

    fn try_batches(&mut self, cases: &[Case], round: Instant) -> Result<()> {
        let subject = self.subject;
        let outcomes = cases
            .par_chunks(self.size)
            .map(|batch| Ok((batch, subject.try_on(batch, subject.timeout)?)));
        let outcomes: Vec<(&[Case], Outcome)> = outcomes.collect::<Result<_>>()?;
        let start_up = self.usual_time.map_or(Duration::ZERO, |(start_up, _)| start_up);
        let mut room = (ROUND + 2 * WALL * start_up).div_duration_f64(round.elapsed());
        let (mut passed, had_ambiguity) = (Vec::new(), self.hunt.ambiguity.is_some());
        for (batch, outcome) in outcomes {
            let size = batch.len();
            match outcome {
                _ if self.is_satisfied() => break,
                // The other batches were made under the rule that the program does not take.
                _ if self.hunt.ambiguity.is_some() != had_ambiguity => return Ok(()),
                Outcome::Passed(Cost { time, cpu, .. }) => {
                    passed.push((cpu, batch));
                    let start_up = self.usual_time.map_or(time, |(start_up, _)| start_up.min(time));
                    self.usual_time = Some((start_up, (time - start_up) / size as u32));
                    self.hunt.passed += size as u64;
                    let allowed = subject.timeout.saturating_sub(start_up) / 4;
                    room = room.min(allowed.div_duration_f64(time - start_up));
                }
                Outcome::Failed(failure) => {
                    // A known fault hides whatever else is in its batch.
                    room = room.min(0.5);
                    self.look_into(failure, size)?;
                }
            }
        }
        let fewest = if self.hunt.failures.is_empty() { 8 } else { 1 };
        self.size = ((self.size as f64 * room.min(4.0)) as usize).max(fewest).min(self.most);
        passed.retain(|_| self.hunt.ambiguity.is_some() == had_ambiguity);
        let slowest = passed.into_iter().max_by_key(|&(cpu, _)| cpu);
        slowest.map_or(Ok(()), |(cpu, batch)| self.climb(batch, cpu))
    }

    /// Notes the slowest board of a batch that took `cpu` to pass, if there is time for that.
    fn climb(&mut self, batch: &[Case], cpu: Duration) -> Result<()> {
        let has_time = self.goes_on() && CLIMBING_PART * self.climbing_time < self.start.elapsed();
        if !has_time || !self.seeks_slowness() {
            return Ok(());
        }
        let (start, (start_up, _)) = (Instant::now(), self.usual_time.unwrap_or_default());
        let failure = self.slowest.add_from(batch, cpu, start_up, self.subject)?;
        self.climbing_time += start.elapsed();
        failure.map_or(Ok(()), |failure| self.look_into(failure, batch.len()))
    }

    fn look_into(&mut self, failure: Failure, size: usize) -> Result<()> {
        self.hunt.wavers |= failure.fault == Fault::OtherBorder && self.hunt.ambiguity.is_some();
        let is_new = |failure: &Failure| {
            let mut known = self.hunt.failures.iter().map(|(known, _)| known.fault.outcome());
            self.is_ambiguity(failure) || known.all(|outcome| outcome != failure.fault.outcome())
        };
        if !is_new(&failure) {
            return Ok(());
        }
        if self.hunt.passed == 0 {
            self.subject.ensure_started(&failure)?;
        }
        let (start, usual_time) = (Instant::now(), self.usual_time.unwrap_or_default());
        let shrunk =
            Shrinker { subject: self.subject, deadline: start + self.limits.shrinking, usual_time }
                .shrink(failure.clone());
        let kept = match &shrunk {
            Ok(None) => {
                self.most =
                    if failure.fault == Fault::TimeOut { size.div_ceil(2) } else { FAIR_BATCH };
                None
            }
            Ok(Some(shrunk)) => Some(shrunk.clone()).filter(is_new),
            // Stopped half way: the batch stands, unless its size may be all that is wrong.
            Err(_) => Some(failure).filter(|failure| failure.fault != Fault::TimeOut),
        };
        self.start += start.elapsed() * u32::from(kept.is_some());
        match kept {
            Some(failure) if self.is_ambiguity(&failure) => self.take_other_border(failure)?,
            Some(failure) => self.keep(failure),
            None => {}
        }
        shrunk.map(drop)
    }

    fn is_ambiguity(&self, failure: &Failure) -> bool {
        failure.fault == Fault::OtherBorder && self.hunt.ambiguity.is_none()
    }

    /// Goes on under the rule that the program seems to take. One answer that fits that rule can be a
    /// plain mistake, so boards on which the two rules differ come first, before a fault can end the hunt.
    fn take_other_border(&mut self, ambiguity: Failure) -> Result<()> {
        self.hunt.ambiguity = Some((ambiguity, self.hunt.passed));
        let Some(boards) = self.boards.under_other_border() else {
            self.made = self.limits.boards;
            return Ok(());
        };
        (self.boards, self.fresh, self.making_time) = (boards, 0, Duration::ZERO);
        (self.slowest, self.deep) = Default::default();
        let (subject, telling) = (self.subject, boards.telling_cases(self.limits.shrinking)?);
        if !telling.is_empty()
            && let Outcome::Failed(failure) = subject.try_on(&telling, subject.timeout)?
        {
            self.look_into(failure, telling.len())?;
        }
        Ok(())
    }

    fn keep(&mut self, mut failure: Failure) {
        // It is a fault under either rule, so it is told under the one that was asked for.
        if self.hunt.ambiguity.is_some() && failure.fault != Fault::OtherBorder {
            let cases = failure.cases.iter().map(|case| case.under_other_border(USUAL_BUDGET));
            failure.cases = cases.collect::<Option<_>>().unwrap_or(failure.cases);
        }
        self.hunt.failures.push((failure, self.hunt.passed));
    }
}
