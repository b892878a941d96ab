//! Gives the program some boards and judges what it does.

use super::output::Comparison;
use super::program::{self, Cost, End, Limits, Run};
use super::scope::Scope;
use crate::lianliankan::DEFAULT_BUDGET;
use crate::{Game, Puzzle, Stop, Verdict};
use anyhow::{Result, ensure};
use std::ffi::OsString;
use std::path::Path;
use std::sync::RwLock;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Duration;

pub const USUAL_BUDGET: u64 = DEFAULT_BUDGET / 50;

/// A board and its proved verdict.
#[derive(Clone, Debug)]
pub struct Case {
    pub puzzle: Puzzle,
    pub verdict: Verdict,
}

impl Case {
    /// Solves the board within a budget of nodes. `None` if that does not decide it.
    pub fn within(budget: u64, puzzle: Puzzle) -> Option<Self> {
        Some(Self { verdict: puzzle.verdict(budget), puzzle })
            .filter(|case| case.verdict != Verdict::Unknown)
    }

    /// The same board, where links may run outside if here they may not, or the other way round.
    pub fn under_other_border(&self, budget: u64) -> Option<Self> {
        let Puzzle::LianLianKan(board, rules) = &self.puzzle else { return None };
        Self::within(budget, Puzzle::LianLianKan(board.clone(), rules.with_other_border()))
    }
}

/// One input file.
pub struct Test {
    /// What it is for, or its path if it is the user's own.
    pub purpose: String,
    pub cases: Vec<Case>,
}

/// The sort of a failure. Shrinking never trades one for another.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fault {
    WrongAnswer,
    /// Wrong answers that are all right under the other rule for the border.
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
    pub cost: Cost,
}

pub enum Outcome {
    Passed(Cost),
    Failed(Failure),
}

impl Outcome {
    pub fn fault(&self) -> Option<Fault> {
        if let Self::Failed(failure) = self { Some(failure.fault) } else { None }
    }

    pub fn cost(&self) -> Cost {
        let (Self::Passed(cost) | Self::Failed(Failure { cost, .. })) = self;
        *cost
    }
}

/// The program under test.
pub struct Subject {
    pub game: Game,
    pub words: Vec<OsString>,
    pub timeout: Duration,
    /// The limit on its memory, in bytes.
    pub memory: Option<u64>,
    pub scope: Scope,
    pub comparison: Comparison,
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
        self.peak.fetch_max(run.cost.memory, Ordering::Relaxed);
        Ok(run)
    }

    pub fn try_on(&self, cases: &[Case], timeout: Duration) -> Result<Outcome> {
        self.try_on_input(&self.input(cases), cases, timeout)
    }

    /// `input` spells out the `cases`.
    pub fn try_on_input(&self, input: &[u8], cases: &[Case], timeout: Duration) -> Result<Outcome> {
        let run = self.run(input, timeout)?;
        let lines = self.comparison.answers(&run.output);
        let is_right = |(case, line): &(&Case, &String)| case.verdict.judge_line() == *line;
        let right = cases.iter().zip(&lines).take_while(is_right).count();
        let fits_other_border = |(case, line): (&Case, &String)| {
            case.under_other_border(USUAL_BUDGET)
                .is_some_and(|other| other.verdict.judge_line() == line)
        };
        let mut wrong = cases.iter().zip(&lines).filter(|answer| !is_right(answer));
        let fault = match run.end {
            End::TimedOut | End::Hung => Fault::TimeOut,
            End::OutOfMemory => Fault::Memory,
            End::Flooded => Fault::Flood,
            End::Exited(status) if !status.success() => Fault::Crash,
            End::Exited(_) if right == cases.len() && right == lines.len() => {
                return Ok(Outcome::Passed(run.cost));
            }
            End::Exited(_) if cases.len() == lines.len() && wrong.all(fits_other_border) => {
                Fault::OtherBorder
            }
            End::Exited(_) => Fault::WrongAnswer,
        };
        let culprit = right.min(cases.len().saturating_sub(1));
        let shown = if culprit + 1 == cases.len() { 3 } else { 1 };
        let answers = lines.into_iter().skip(culprit).take(shown).collect();
        let (cases, Run { end, errors, cost, .. }) = (cases.to_vec(), run);
        Ok(Outcome::Failed(Failure { fault, cases, culprit, answers, end, errors, cost }))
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
