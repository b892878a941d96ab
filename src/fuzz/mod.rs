//! Finds and shrinks an input on which another program is wrong, crashes or is slow.

mod boards;
mod coverage;
mod processes;
mod program;
mod shrink;
mod simpler;
pub mod suite;
mod trial;

pub use boards::CaseMaker;
pub use processes::Guardian;
pub use program::{End, WALL};
pub use trial::{Failure, Fault, Subject, answers};

use anyhow::Result;
use rayon::prelude::*;
use shrink::{FAIR_BATCH, Shrinker};
use std::time::{Duration, Instant};
use trial::{Case, Outcome};

const LARGEST_BATCH: usize = 1000;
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
}

/// Tries the program on batches of boards, one batch a thread, on the current rayon pool. If it is
/// stopped, it returns what it has.
pub fn hunt(
    subject: &Subject,
    boards: &CaseMaker,
    limits: &Limits,
    on_passed: impl Fn(u64),
) -> Result<Hunt> {
    let (hunt, start, most) = (Hunt::default(), Instant::now(), LARGEST_BATCH);
    let mut hunter = Hunter { subject, limits, hunt, start, size: 1, most, usual_time: None };
    let mut made = 0;
    while made < limits.boards && (made == 0 || hunter.goes_on()) {
        let round = Instant::now();
        let count = (limits.boards - made).min((hunter.size * rayon::current_num_threads()) as u64);
        let make = |index: u64| (made == 0 || hunter.goes_on()).then(|| boards.case(index))?;
        let cases: Vec<Case> =
            (made + 1..made + count + 1).into_par_iter().filter_map(make).collect();
        made += count;
        match hunter.try_batches(&cases, round) {
            Err(error) if !subject.stop.is_requested() => return Err(error),
            _ => on_passed(hunter.hunt.passed),
        }
    }
    Ok(hunter.hunt)
}

struct Hunter<'a> {
    subject: &'a Subject,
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

    fn try_batches(&mut self, cases: &[Case], round: Instant) -> Result<()> {
        let subject = self.subject;
        let outcomes = cases
            .par_chunks(self.size)
            .map(|batch| Ok((batch.len(), subject.try_on(batch, subject.timeout)?)));
        let outcomes: Vec<(usize, Outcome)> = outcomes.collect::<Result<_>>()?;
        let start_up = self.usual_time.map_or(Duration::ZERO, |(start_up, _)| start_up);
        let mut room = (ROUND + 2 * WALL * start_up).div_duration_f64(round.elapsed());
        for (size, outcome) in outcomes {
            match outcome {
                _ if self.is_satisfied() => break,
                Outcome::Passed(time) => {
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
        Ok(())
    }

    fn look_into(&mut self, failure: Failure, size: usize) -> Result<()> {
        let is_new = |failure: &Failure| {
            let mut known = self.hunt.failures.iter().map(|(known, _)| known.fault.outcome());
            known.all(|outcome| outcome != failure.fault.outcome())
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
        self.hunt.failures.extend(kept.map(|failure| (failure, self.hunt.passed)));
        shrunk.map(drop)
    }
}
