//! From a failing batch to the shortest sequence of the simplest boards that fails alike.

use super::simpler;
use super::trial::{Case, Failure, Fault, Outcome, Subject};
use anyhow::Result;
use rayon::prelude::*;
use std::time::{Duration, Instant};

/// Any program should take this many boards in one input. A failure that needs more is put down
/// to the size of our batch.
pub const FAIR_BATCH: usize = 20;

pub struct Shrinker<'a> {
    pub subject: &'a Subject,
    pub deadline: Instant,
    /// About what a run of one board takes, and what each further board adds.
    pub usual_time: (Duration, Duration),
}

impl Shrinker<'_> {
    /// `None` if the program is not to blame.
    pub fn shrink(&self, failure: Failure) -> Result<Option<Failure>> {
        let failure = match failure.fault {
            Fault::TimeOut => self.find_slow(&failure.cases, Some(&failure))?,
            _ => Some(failure),
        };
        let Some(mut failure) = failure else { return Ok(None) };
        if failure.fault == Fault::TimeOut {
            // A hang shrinks much faster under a short limit, if the result then holds under the real one.
            let hasty = self.minimise(failure.clone(), |boards| self.short_timeout(boards))?;
            let puzzles = |failure: &Failure| {
                Vec::from_iter(failure.cases.iter().map(|case| case.puzzle.clone()))
            };
            let confirmed = match puzzles(&hasty) == puzzles(&failure) {
                true => Some(hasty),
                false => self.subject.fails(Fault::TimeOut, &hasty.cases, self.subject.timeout)?,
            };
            if let Some(confirmed) = confirmed {
                return Ok(Some(confirmed).filter(|failure| failure.cases.len() <= FAIR_BATCH));
            }
        }
        failure = self.minimise(failure, |_| self.subject.timeout)?;
        // A sequence that is still long only because time ran out stands as it is.
        let stands = failure.cases.len() <= FAIR_BATCH
            || failure.fault != Fault::TimeOut && !self.has_time();
        Ok(stands.then_some(failure))
    }

    fn has_time(&self) -> bool {
        Instant::now() < self.deadline
    }

    /// Long enough that running out of it is suspicious.
    fn short_timeout(&self, boards: usize) -> Duration {
        let usual = self.usual_time.0 + self.usual_time.1 * boards as u32;
        self.subject.timeout.min(Duration::from_millis(60) + 3 * usual)
    }

    /// Looks for a part of some slow boards that is itself to blame. `known` is their time-out
    /// under the real limit, if that has been seen.
    fn find_slow(&self, cases: &[Case], known: Option<&Failure>) -> Result<Option<Failure>> {
        let mut passed = Duration::ZERO;
        for half in cases.chunks(cases.len().div_ceil(2)).filter(|_| cases.len() > 1) {
            match self.subject.try_on(half, self.short_timeout(half.len()))? {
                Outcome::Passed(cost) => passed += cost.time,
                Outcome::Failed(failure) if failure.fault != Fault::TimeOut => {
                    return Ok(Some(failure));
                }
                Outcome::Failed(_) => match self.find_slow(half, None)? {
                    None if self.has_time() => passed += self.subject.timeout,
                    found => return Ok(found),
                },
            }
        }
        // Either one board is left, or the halves are quick and only their sum hangs.
        if 4 * passed >= self.subject.timeout {
            return Ok(None);
        }
        known.map_or_else(
            || self.subject.fails(Fault::TimeOut, cases, self.subject.timeout),
            |known| Ok(Some(known.clone())),
        )
    }

    fn minimise(
        &self,
        mut failure: Failure,
        timeout: impl Fn(usize) -> Duration + Sync,
    ) -> Result<Failure> {
        // The first of `candidates` that still fails.
        let fault = failure.fault;
        let first_failing =
            |count: usize, candidate: &(dyn Fn(usize) -> Option<Vec<Case>> + Sync)| {
                let attempt = |index: usize| {
                    let cases =
                        candidate(index).filter(|cases| !cases.is_empty() && self.has_time())?;
                    self.subject.fails(fault, &cases, timeout(cases.len())).transpose()
                };
                let indices = (0..count).into_par_iter().by_exponential_blocks();
                indices.find_map_first(attempt).transpose()
            };

        let (cases, at) = (&failure.cases, failure.culprit);
        let guesses = [at..at + 1, at.saturating_sub(1)..at + 1, 0..at + 1];
        let guess = |index: usize| {
            Some(cases[guesses[index].clone()].to_vec()).filter(|guess| guess.len() < cases.len())
        };
        if let Some(shorter) = first_failing(guesses.len(), &guess)? {
            failure = shorter;
        }
        loop {
            let mut cut = failure.cases.len() / 2;
            while cut > 0 && self.has_time() {
                let cases = &failure.cases;
                let without = |index: usize| {
                    let end = cases.len().min((index + 1) * cut);
                    Some([&cases[..index * cut], &cases[end..]].concat())
                };
                match first_failing(cases.len().div_ceil(cut), &without)? {
                    Some(shorter) => failure = shorter,
                    None => cut /= 2,
                }
            }
            if failure.cases.len() > FAIR_BATCH {
                return Ok(failure);
            }
            let mut has_shrunk = false;
            for place in (0..failure.cases.len()).rev() {
                while self.has_time() {
                    let (cases, boards) =
                        (&failure.cases, simpler::than(&failure.cases[place].puzzle));
                    let with = |index: usize| {
                        let simpler = self.subject.scope.case(boards[index].clone())?;
                        Some([&cases[..place], &[simpler], &cases[place + 1..]].concat())
                    };
                    let Some(smaller) = first_failing(boards.len(), &with)? else { break };
                    (failure, has_shrunk) = (smaller, true);
                }
            }
            if !has_shrunk || failure.cases.len() == 1 {
                return Ok(failure);
            }
        }
    }
}
