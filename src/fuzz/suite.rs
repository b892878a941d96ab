//! Picks a few tests that between them kill every solution that can be killed.

use super::coverage::Test;
use super::trial::Outcome;
use super::{CaseMaker, Fault, Limits, Subject, coverage, hunt};
use crate::generators::{MIXED, Options};
use crate::{Game, Stop};
use anyhow::Result;
use rayon::prelude::*;
use std::cmp::Reverse;

/// A test, and what each solution does on it. `None` is a pass.
pub struct Judged {
    pub test: Test,
    pub faults: Vec<Option<Fault>>,
}

/// What to build a suite from.
pub struct Brief<'a> {
    pub game: Game,
    pub options: &'a Options,
    pub seed: u64,
    pub solutions: &'a [Subject],
    /// For each solution's hunt.
    pub limits: Limits,
    pub stop: &'a Stop,
}

/// The tests that were hunted for, and then those of [`coverage`]. `on_hunt` is told whose turn it is.
pub fn build(brief: &Brief, on_hunt: impl Fn(usize)) -> Result<Vec<Judged>> {
    let Brief { game, options, seed, solutions, stop, .. } = *brief;
    let covering = coverage::tests(game, options, seed, stop)?;
    // A mistake in the last command must not wait for the others' hunts.
    for solution in solutions {
        let first = &covering[0].cases[..1];
        if let Some(crash) = solution.fails(Fault::Crash, first, solution.timeout / 4)? {
            solution.ensure_started(&crash)?;
        }
    }
    let mixed = Options { family: Some(MIXED.name.to_owned()), ..options.clone() };
    let boards = CaseMaker::new(game, &mixed, seed, stop)?;
    let mut found = Vec::new();
    for (index, solution) in solutions.iter().enumerate() {
        on_hunt(index);
        let failures = hunt(solution, &boards, &brief.limits, |_| ())?.failures;
        found.extend(failures.into_iter().map(|(failure, _)| Test {
            purpose: format!("found for solution {}", index + 1),
            cases: failure.cases,
        }));
        stop.check()?;
    }
    let judge = |test: Test| {
        let fault = |solution: &Subject| match solution.try_on(&test.cases, solution.timeout)? {
            Outcome::Passed(_) => Ok(None),
            Outcome::Failed(failure) => Ok(Some(failure.fault)),
        };
        Ok(Judged { faults: solutions.par_iter().map(fault).collect::<Result<_>>()?, test })
    };
    let found = fewest(found.into_iter().map(judge).collect::<Result<_>>()?);
    found.into_iter().map(Ok).chain(covering.into_iter().map(judge)).collect()
}

/// Takes the test that kills the most that are still alive, until none does; then drops any that
/// the later ones have made needless.
fn fewest(mut tests: Vec<Judged>) -> Vec<Judged> {
    let own_kills = |test: &Judged, others: &[Judged]| {
        let is_alive = |index: usize| others.iter().all(|other| other.faults[index].is_none());
        (0..test.faults.len()).filter(|&it| test.faults[it].is_some() && is_alive(it)).count()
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
        faults: kills.bytes().map(|kill| (kill == b'x').then_some(Fault::Crash)).collect(),
    };
    let chosen = fewest([".xxxx..", "xxx....", "x......", "...xxx.", "......."].map(test).into());
    assert_eq!(
        Vec::from_iter(chosen.iter().map(|judged| &judged.test.purpose)),
        ["xxx....", "...xxx."]
    );
}
