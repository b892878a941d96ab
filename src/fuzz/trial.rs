//! Gives the program some boards and judges what it does.

use super::program::{self, End};
use crate::lianliankan::{DEFAULT_BUDGET, Rules};
use crate::{Game, Puzzle, Stop, Verdict};
use anyhow::Result;
use std::ffi::OsString;
use std::time::Duration;

/// A board and its proved verdict.
#[derive(Clone, Debug)]
pub struct Case {
    pub puzzle: Puzzle,
    pub verdict: Verdict,
}

impl Case {
    /// `None` for a board that we cannot decide, and so cannot hold against anybody.
    pub fn new(puzzle: Puzzle) -> Option<Self> {
        let verdict = puzzle.verdict(DEFAULT_BUDGET / 50);
        (verdict != Verdict::Unknown).then_some(Self { puzzle, verdict })
    }

    fn is_right_under_other_border(&self, answer: &str) -> bool {
        let Puzzle::LianLianKan(board, rules) = &self.puzzle else { return false };
        let other = Puzzle::LianLianKan(board.clone(), Rules::new(!rules.outside, rules.gravity));
        Case::new(other).is_some_and(|other| other.verdict.judge_line() == answer)
    }
}

/// The sort of a failure. Shrinking never trades one for another.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fault {
    WrongAnswer,
    /// A wrong answer that is right under the other rule for the border.
    OtherBorder,
    Crash,
    TimeOut,
    Flood,
}

/// An input on which the program failed.
#[derive(Clone, Debug)]
pub struct Failure {
    pub fault: Fault,
    pub cases: Vec<Case>,
    /// The first case without its right answer, or else the last.
    pub culprit: usize,
    /// What the program wrote from that case's line on.
    pub answers: Vec<String>,
    pub end: End,
    pub errors: String,
}

pub enum Outcome {
    Passed(Duration),
    Failed(Failure),
}

/// The program under test.
pub struct Subject {
    pub game: Game,
    pub words: Vec<OsString>,
    pub timeout: Duration,
    pub stop: Stop,
}

impl Subject {
    pub fn input(&self, cases: &[Case]) -> Vec<u8> {
        self.game.judge_input(&cases.iter().map(|case| case.puzzle.clone()).collect::<Vec<_>>())
    }

    /// Line ends and trailing spaces are ignored. `cases` must not be empty.
    pub fn try_on(&self, cases: &[Case], timeout: Duration) -> Result<Outcome> {
        let run = program::run(&self.words, &self.input(cases), timeout, &self.stop)?;
        let output = run.output.replace("\r\n", "\n");
        let lines: Vec<&str> =
            output.trim_end().split_terminator(['\n', '\r']).map(str::trim_end).collect();
        let right = cases
            .iter()
            .zip(&lines)
            .take_while(|(case, line)| case.verdict.judge_line() == **line)
            .count();
        let fault = match run.end {
            End::TimedOut => Fault::TimeOut,
            End::Flooded => Fault::Flood,
            End::Exited(status) if !status.success() => Fault::Crash,
            End::Exited(_) if right == cases.len() && right == lines.len() => {
                return Ok(Outcome::Passed(run.time));
            }
            End::Exited(_) => match (cases.get(right), lines.get(right)) {
                (Some(case), Some(answer)) if case.is_right_under_other_border(answer) => {
                    Fault::OtherBorder
                }
                _ => Fault::WrongAnswer,
            },
        };
        let culprit = right.min(cases.len() - 1);
        let shown = if culprit + 1 == cases.len() { 3 } else { 1 };
        let answers = lines.iter().skip(culprit).take(shown).map(|&line| line.to_owned()).collect();
        Ok(Outcome::Failed(Failure {
            fault,
            cases: cases.to_vec(),
            culprit,
            answers,
            end: run.end,
            errors: run.errors,
        }))
    }

    /// The failure on `cases`, if there is one of this sort.
    pub fn fails(
        &self,
        fault: Fault,
        cases: &[Case],
        timeout: Duration,
    ) -> Result<Option<Failure>> {
        Ok(match self.try_on(cases, timeout)? {
            Outcome::Failed(failure) if failure.fault == fault => Some(failure),
            _ => None,
        })
    }
}
