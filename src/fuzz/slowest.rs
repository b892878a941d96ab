//! The boards on which a program has spent most CPU time. Their mutants are likely to be slower still.

use super::trial::{Case, Failure, Outcome, Subject};
use crate::Puzzle;
use crate::base::rng::SeededRng;
use anyhow::Result;
use std::cmp::Reverse;
use std::time::Duration;

const KEPT: usize = 6;

/// The slowest is first.
#[derive(Default)]
pub struct Slowest(Vec<(Duration, Puzzle)>);

impl Slowest {
    pub fn any(&self, rng: &mut SeededRng) -> Option<&Puzzle> {
        (!self.0.is_empty()).then(|| &self.0[rng.below(self.0.len())].1)
    }

    /// Finds the slowest board of a batch that passed in the time `whole`, and keeps it if it is among
    /// the slowest yet. Only whole runs can be timed, so it goes by halves, and a run's `start_up` time
    /// tells what the second half takes from what the first does. Returns any failure on the way.
    pub fn add_from(
        &mut self,
        mut cases: &[Case],
        mut whole: Duration,
        start_up: Duration,
        subject: &Subject,
    ) -> Result<Option<Failure>> {
        loop {
            let (first, second) = cases.split_at(cases.len().div_ceil(2));
            let time = match subject.try_on(first, subject.timeout)? {
                Outcome::Passed(cost) => cost.cpu,
                Outcome::Failed(failure) => return Ok(Some(failure)),
            };
            if second.is_empty() {
                // The lesser of two measures, since noise only ever adds.
                self.keep(time.min(whole), &first[0].puzzle);
                return Ok(None);
            }
            let rest = (whole + start_up).saturating_sub(time);
            (cases, whole) = if time >= rest { (first, time) } else { (second, rest) };
        }
    }

    fn keep(&mut self, time: Duration, puzzle: &Puzzle) {
        self.0.retain(|(_, known)| known != puzzle);
        self.0.push((time, puzzle.clone()));
        self.0.sort_by_key(|&(time, _)| Reverse(time));
        self.0.truncate(KEPT);
    }
}

#[cfg(unix)]
#[test]
fn the_board_that_takes_the_time_is_found_wherever_it_stands() {
    let script = r"tr -d '\n' | awk '/DD/ { for (i = 0; i < 3e6; i++); } { while (sub(/2 2/, _)) print ANSWER }' ANSWER=yes";
    let subject = Subject {
        game: crate::Game::LianLianKan,
        words: ["sh", "-c", script].map(Into::into).into(),
        timeout: Duration::from_secs(60),
        memory: None,
        scope: Default::default(),
        comparison: Default::default(),
        stop: crate::Stop::new(),
        peak: 0.into(),
    };
    let case = |board: &str| {
        subject.scope.case(Puzzle::LianLianKan(board.parse().unwrap(), Default::default())).unwrap()
    };
    let cpu = |cases: &[Case]| subject.try_on(cases, subject.timeout).unwrap().cost().cpu;
    for place in [0, 4, 6] {
        let (mut cases, mut slowest) = (vec![case("AA/BB"); 7], Slowest::default());
        cases[place] = case("DD/AA");
        let failure = slowest.add_from(&cases, cpu(&cases), Duration::ZERO, &subject).unwrap();
        assert!(failure.is_none(), "{failure:?}");
        assert_eq!(slowest.any(&mut SeededRng::new(1, 1)), Some(&cases[place].puzzle));
    }
}
