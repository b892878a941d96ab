//! Picks a few tests that between them kill every solution that can be killed.

use super::boards::CaseMaker;
use super::coverage;
use super::existing::Existing;
use super::hunt::{Hunt, Limits, hunt};
use super::program::Cost;
use super::scope::Scope;
use super::shrink::FAIR_BATCH;
use super::trial::{Case, Failure, Fault, Subject, Test};
use crate::{Game, Stop};
use anyhow::{Result, ensure};
use rayon::prelude::*;
use std::cmp::Reverse;

/// A test that is too slow for a solution holds its boards this many times, so that it is too slow
/// for it on a faster judge as well.
const TIME_MARGIN: usize = 3;

/// What a solution does on a test.
#[derive(Clone, Copy)]
pub struct Grade {
    /// `None` is a pass.
    pub fault: Option<Fault>,
    pub cost: Cost,
}

/// A test, and the grade of each solution.
pub struct Judged {
    pub test: Test,
    pub grades: Vec<Grade>,
}

impl Judged {
    pub fn kills(&self, solution: usize) -> bool {
        self.grades[solution].fault.is_some()
    }
}

/// What to build a suite from.
pub struct SuitePlan<'a> {
    pub game: Game,
    pub scope: &'a Scope,
    /// That of the boards to hunt among.
    pub family: &'a str,
    pub seed: u64,
    /// The solutions to kill, and after them the accepted ones.
    pub solutions: &'a [Subject],
    pub to_kill: usize,
    /// For each solution's hunt.
    pub limits: Limits,
    pub stop: &'a Stop,
}

/// The graded tests.
pub struct Suite {
    pub existing: Vec<Judged>,
    /// The tests that were hunted for, and then those of [`coverage`].
    pub new: Vec<Judged>,
}

/// The most tests that a suite has beside those that were found for a solution.
pub fn most_covering_tests(game: Game) -> usize {
    // `mixed` gets none, and there is one for the extremes and with cards one for odd counts.
    crate::generators::families(game).count() - 1 + if game == Game::Matrix { 1 } else { 2 }
}

/// Hunts for each solution that survives the `existing` tests, the accepted ones too. `on_hunt` is told whose turn it is.
pub fn build(brief: &SuitePlan, existing: Vec<Existing>, on_hunt: impl Fn(usize)) -> Result<Suite> {
    let SuitePlan { game, scope, family, seed, solutions, to_kill, stop, .. } = *brief;
    let boards = CaseMaker::new(game, scope, family, seed, stop)?;
    let covering = coverage::tests(game, scope, seed, stop)?;
    ensure!(!covering.is_empty(), "no board of those sizes turned up; widen the ranges");
    // A mistake in the last command must not wait for the others' hunts.
    for solution in solutions {
        let first = &covering[0].cases[..1];
        if let Some(crash) = solution.fails(Fault::Crash, first, solution.timeout / 4)? {
            solution.ensure_started(&crash)?;
        }
    }
    let existing =
        existing.into_iter().map(|found| judge(found.test, Some(found.input), solutions));
    let existing = existing.collect::<Result<Vec<_>>>()?;
    // Taking the other rule for the border is no reason to look no further into an accepted solution.
    let is_settled = |solution: usize| {
        let mut faults = existing.iter().filter_map(|test| test.grades[solution].fault);
        faults.any(|fault| solution < to_kill || fault != Fault::OtherBorder)
    };
    let alive = Vec::from_iter((0..solutions.len()).filter(|&solution| !is_settled(solution)));
    let (mut for_killing, mut for_accepted) = (Vec::new(), Vec::new());
    for &index in &alive {
        on_hunt(index);
        if let Some(failure) =
            best_failure(hunt(&solutions[index], &boards, &brief.limits, |_| ())?)
        {
            let (found, purpose) = match index.checked_sub(to_kill) {
                None => (&mut for_killing, format!("found for solution {}", index + 1)),
                Some(place) => (&mut for_accepted, format!("found for accepted {}", place + 1)),
            };
            found.push(judge(Test { purpose, cases: with_margin(failure) }, None, solutions)?);
        }
        stop.check()?;
    }
    let targets = Vec::from_iter(alive.into_iter().filter(|&solution| solution < to_kill));
    let found = fewest(for_killing, &targets).into_iter().chain(for_accepted);
    let covering = covering.into_iter().map(|test| judge(test, None, solutions));
    Ok(Suite { existing, new: found.map(Ok).chain(covering).collect::<Result<_>>()? })
}

/// A fault under either rule for the border, or else a board on which the two rules differ.
fn best_failure(Hunt { failures, ambiguity, .. }: Hunt) -> Option<Failure> {
    let mut under_either =
        failures.into_iter().filter(|(failure, _)| failure.fault != Fault::OtherBorder);
    under_either.next().or(ambiguity).map(|(failure, _)| failure)
}

fn with_margin(Failure { fault, cases, .. }: Failure) -> Vec<Case> {
    let times = if fault == Fault::TimeOut { TIME_MARGIN.min(FAIR_BATCH / cases.len()) } else { 1 };
    vec![cases; times.max(1)].concat()
}

/// `input` is the test's file, if it has one.
fn judge(test: Test, input: Option<Vec<u8>>, solutions: &[Subject]) -> Result<Judged> {
    let grade = |solution: &Subject| {
        let input = input.clone().unwrap_or_else(|| solution.input(&test.cases));
        let outcome = solution.try_on_input(&input, &test.cases, solution.timeout)?;
        Ok(Grade { fault: outcome.fault(), cost: outcome.cost() })
    };
    Ok(Judged { grades: solutions.par_iter().map(grade).collect::<Result<_>>()?, test })
}

/// Takes the test that kills the most `targets` that are still alive, until none does; then drops any that
/// the later ones have made needless.
fn fewest(mut tests: Vec<Judged>, targets: &[usize]) -> Vec<Judged> {
    let own_kills = |test: &Judged, others: &[Judged]| {
        let is_alive = |target: usize| !others.iter().any(|other| other.kills(target));
        targets.iter().filter(|&&target| test.kills(target) && is_alive(target)).count()
    };
    let mut chosen = Vec::new();
    while let Some(best) = (0..tests.len()).min_by_key(|&index| {
        (Reverse(own_kills(&tests[index], &chosen)), tests[index].test.cases.len())
    }) {
        chosen.push(tests.remove(best));
    }
    for index in (0..chosen.len()).rev() {
        let test = chosen.remove(index);
        if own_kills(&test, &chosen) > 0 {
            chosen.insert(index, test);
        }
    }
    chosen
}

#[test]
fn the_fewest_tests_kill_all_that_any_does() {
    let test = |kills: &str| Judged {
        test: Test { purpose: kills.to_owned(), cases: Vec::new() },
        grades: kills
            .bytes()
            .map(|kill| Grade {
                fault: (kill == b'x').then_some(Fault::Crash),
                cost: Cost::default(),
            })
            .collect(),
    };
    let chosen = fewest(
        [".xxxx..", "xxx....", "x......", "...xxx.", "......x"].map(test).into(),
        &[0, 1, 2, 3, 4, 5],
    );
    assert_eq!(
        Vec::from_iter(chosen.iter().map(|judged| &judged.test.purpose)),
        ["xxx....", "...xxx."]
    );
}
