//! Gives the program some boards and judges what it does.

use super::program::{self, End, Limits, Run};
use crate::lianliankan::{DEFAULT_BUDGET, Rules};
use crate::{Game, Puzzle, Stop, Verdict};
use anyhow::{Result, ensure};
use std::ffi::OsString;
use std::path::Path;
use std::sync::RwLock;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Duration;

/// A board and its proved verdict.
#[derive(Clone, Debug)]
pub struct Case {
    pub puzzle: Puzzle,
    pub verdict: Verdict,
}

impl Case {
    /// `None` for a board that we cannot decide, and so cannot hold against anybody. One that
    /// must be `unambiguous` has the same verdict under the other rule for the border.
    pub fn new(puzzle: Puzzle, unambiguous: bool) -> Option<Self> {
        let case = Self { verdict: puzzle.verdict(DEFAULT_BUDGET / 50), puzzle };
        let is_fair =
            || !unambiguous || case.is_right_under_other_border(case.verdict.judge_line());
        (case.verdict != Verdict::Unknown && is_fair()).then_some(case)
    }

    fn is_right_under_other_border(&self, answer: &str) -> bool {
        let Puzzle::LianLianKan(board, rules) = &self.puzzle else { return false };
        let other = Puzzle::LianLianKan(board.clone(), Rules::new(!rules.outside, rules.gravity));
        Case::new(other, false).is_some_and(|other| other.verdict.judge_line() == answer)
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
    Memory,
}

impl Fault {
    /// Its word in `kills.csv` and in the names of files.
    pub fn outcome(self) -> &'static str {
        match self {
            Self::WrongAnswer | Self::OtherBorder | Self::Flood => "wrong",
            Self::Crash => "crash",
            Self::TimeOut => "time",
            Self::Memory => "memory",
        }
    }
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
    pub memory: u64,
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
    /// The limit on its memory, in bytes.
    pub memory: Option<u64>,
    pub unambiguous: bool,
    pub stop: Stop,
    /// The most memory that any run has taken.
    pub peak: AtomicU64,
}

/// Every run holds this: for reading, or for writing if it must be alone.
static MACHINE: RwLock<()> = RwLock::new(());

impl Subject {
    pub fn input(&self, cases: &[Case]) -> Vec<u8> {
        self.game.judge_input(&cases.iter().map(|case| case.puzzle.clone()).collect::<Vec<_>>())
    }

    /// A time-out under the real limit counts only if it happens again with no other run beside it.
    fn run(&self, input: &[u8], timeout: Duration) -> Result<Run> {
        let limits = Limits { cpu: timeout, memory: self.memory };
        let once = || program::run(&self.words, input, limits, &self.stop);
        let shared = MACHINE.read();
        let mut run = once()?;
        drop(shared);
        if matches!(run.end, End::TimedOut | End::Hung) && timeout == self.timeout {
            let _alone = MACHINE.write();
            run = once()?;
        }
        self.peak.fetch_max(run.memory, Ordering::Relaxed);
        Ok(run)
    }

    /// Line ends and trailing spaces are ignored. `cases` must not be empty.
    pub fn try_on(&self, cases: &[Case], timeout: Duration) -> Result<Outcome> {
        let run = self.run(&self.input(cases), timeout)?;
        let output = run.output.replace("\r\n", "\n");
        let lines: Vec<&str> =
            output.trim_end().split_terminator(['\n', '\r']).map(str::trim_end).collect();
        let is_right = |(case, line): &(&Case, &&str)| case.verdict.judge_line() == **line;
        let right = cases.iter().zip(&lines).take_while(is_right).count();
        let fault = match run.end {
            End::TimedOut | End::Hung => Fault::TimeOut,
            End::OutOfMemory => Fault::Memory,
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
        let (cases, Run { end, errors, memory, .. }) = (cases.to_vec(), run);
        Ok(Outcome::Failed(Failure { fault, cases, culprit, answers, end, errors, memory }))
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

    /// A shell or an interpreter does start, and then says that it cannot find the program. That
    /// is a mistake in the command, and no board is to blame.
    pub fn ensure_started(&self, failure: &Failure) -> Result<()> {
        let (End::Exited(status), Fault::Crash) = (failure.end, failure.fault) else {
            return Ok(());
        };
        let errors = failure.errors.trim();
        let words: Vec<_> = self.words.iter().map(|word| word.to_string_lossy()).collect();
        // A stack trace also names a class such as `app.Main`, but goes on with its method.
        let is_named = |word: &str| {
            let mut names = errors.split(|c: char| c.is_whitespace() || "'\":".contains(c));
            names.any(|name| name.ends_with(word))
        };
        let is_missing_file = |word: &str| {
            Path::new(word).extension().is_some() && !Path::new(word).exists() && is_named(word)
        };
        let has_shell_refused = matches!(status.code(), Some(126 | 127)) && !errors.is_empty();
        ensure!(
            !has_shell_refused && !words[1..].iter().any(|word| is_missing_file(word)),
            "cannot run {}: {}",
            words.join(" "),
            errors.replace(char::is_control, " ")
        );
        Ok(())
    }
}

/// The judge's lines for some boards.
pub fn answers(cases: &[Case]) -> String {
    cases.iter().flat_map(|case| [case.verdict.judge_line(), "\n"]).collect()
}
