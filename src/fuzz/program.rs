//! Runs the program under test, without a shell, and leaves nothing of it behind.

use super::processes::{Family, Usage};
use crate::Stop;
use anyhow::{Context, Result, bail};
use std::ffi::OsString;
use std::fs::File;
use std::io::{Read, Seek, Write};
use std::process::{Command, ExitStatus};
use std::time::{Duration, Instant};

/// A program that writes this much more than its input to either stream is stopped.
const FLOOD: u64 = 32 << 20;
/// How much of its standard error is kept.
const ERRORS_KEPT: u64 = 600;

/// The stack of a program whose memory has no limit.
const USUAL_STACK: u64 = 256 << 20;

/// The wall limit is this many times the limit on CPU time.
pub const WALL: u32 = 3;
/// How often the program's children are looked at too.
const THOROUGH_LOOK: Duration = Duration::from_millis(40);

/// How a run ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum End {
    Exited(ExitStatus),
    /// It used too much CPU time.
    TimedOut,
    /// At the wall limit it had CPU time left, and was not seen to be using it.
    Hung,
    OutOfMemory,
    Flooded,
}

pub struct Run {
    pub end: End,
    pub output: String,
    pub errors: String,
    pub cost: Cost,
}

/// What one run took.
#[derive(Clone, Copy, Debug, Default)]
pub struct Cost {
    pub cpu: Duration,
    /// Its CPU time, or its share of the wall limit if that is more.
    pub time: Duration,
    /// Its peak, in bytes; 0 if it ended too soon to tell.
    pub memory: u64,
}

impl Cost {
    /// A look at a program that is still being loaded finds less than this, and no running one does.
    const LEAST_MEMORY: u64 = 256 << 10;

    fn of(usage: Usage, wall: Duration) -> Self {
        let memory = if usage.memory < Self::LEAST_MEMORY { 0 } else { usage.memory };
        Self { cpu: usage.cpu, time: usage.cpu.max(wall / WALL), memory }
    }
}

/// What one run may take.
#[derive(Clone, Copy)]
pub struct Limits {
    pub cpu: Duration,
    pub memory: Option<u64>,
}

impl Limits {
    /// Judges let the stack take all the memory that is allowed. Each new thread may set aside
    /// as much, which fails if it is more than the machine has, so it stops at 2 GB.
    fn stack(self) -> u64 {
        self.memory.unwrap_or(USUAL_STACK).min(2 << 30)
    }

    /// Some systems tell a program's CPU time only once it has ended. So one that was cut short as
    /// hung may turn out to have been busy.
    fn end_of(self, cut_short: Option<End>, usage: Usage) -> Option<End> {
        cut_short.filter(|&end| end != End::Hung).or(self.passed_by(usage)).or(cut_short)
    }

    fn passed_by(self, usage: Usage) -> Option<End> {
        let is_too_large = self.memory.is_some_and(|limit| usage.memory > limit);
        is_too_large.then_some(End::OutOfMemory).or((usage.cpu > self.cpu).then_some(End::TimedOut))
    }
}

/// The program's streams are files with no name. So it cannot block us by reading nothing, and a
/// child of its own cannot keep us waiting by holding a pipe open.
pub fn run(words: &[OsString], input: &[u8], limits: Limits, stop: &Stop) -> Result<Run> {
    let scratch = || tempfile::tempfile().context("cannot make a temporary file; check TMPDIR");
    let (mut stdin, stdout, stderr) = (scratch()?, scratch()?, scratch()?);
    stdin
        .write_all(input)
        .and_then(|()| stdin.rewind())
        .context("cannot write a temporary file; check TMPDIR")?;
    let mut command = Command::new(&words[0]);
    command.args(&words[1..]).stdin(stdin).stdout(stdout.try_clone()?).stderr(stderr.try_clone()?);
    let mut child = Family::spawn(&mut command, limits.stack()).with_context(|| {
        format!("cannot run {}; give the path of a program, such as ./solution, or its interpreter first, as a word of its own", words[0].display())
    })?;

    let (start, mut usage, mut next_look) = (Instant::now(), Usage::default(), THOROUGH_LOOK);
    let cut_short = loop {
        let is_late = start.elapsed() > WALL * limits.cpu;
        let is_thorough = is_late || start.elapsed() > next_look;
        next_look = if is_thorough { start.elapsed() + THOROUGH_LOOK } else { next_look };
        usage = usage.or(child.usage(is_thorough));
        if child.has_exited()? {
            break None;
        } else if stop.is_requested() {
            bail!("interrupted");
        } else if stdout.metadata()?.len().max(stderr.metadata()?.len())
            > FLOOD + input.len() as u64
        {
            break Some(End::Flooded);
        } else if let Some(end) = limits.passed_by(usage) {
            break Some(end);
        } else if is_late && !usage.is_busy {
            // A program that only waits for a core is left to use up its CPU time.
            break Some(End::Hung);
        }
        std::thread::sleep(
            (start.elapsed() / 8).clamp(Duration::from_micros(100), Duration::from_millis(5)),
        );
    };
    let (wall, (status, at_end)) = (start.elapsed(), child.end()?);
    let usage = usage.or(at_end);
    // No answer is as long as ten times its board.
    let output = start_of(stdout, 4096 + 10 * input.len() as u64)?;
    Ok(Run {
        end: limits.end_of(cut_short, usage).unwrap_or(End::Exited(status)),
        output,
        errors: start_of(stderr, ERRORS_KEPT)?,
        cost: Cost::of(usage, wall),
    })
}

fn start_of(mut file: File, length: u64) -> Result<String> {
    let mut bytes = Vec::new();
    file.rewind()?;
    file.take(length).read_to_end(&mut bytes)?;
    Ok(String::from_utf8_lossy(&bytes).into_owned())
}

#[test]
fn cpu_time_that_is_known_only_at_the_end_still_counts_and_a_glimpse_of_memory_does_not() {
    let limits = Limits { cpu: Duration::from_secs(1), memory: None };
    let usage =
        |seconds, memory| Usage { cpu: Duration::from_secs(seconds), memory, is_busy: false };
    assert_eq!(limits.end_of(Some(End::Hung), usage(3, 0)), Some(End::TimedOut));
    assert_eq!(limits.end_of(Some(End::Hung), usage(0, 0)), Some(End::Hung));
    assert_eq!(
        [4096, 1 << 20].map(|bytes| Cost::of(usage(0, bytes), Duration::ZERO).memory),
        [0, 1 << 20]
    );
}
