//! Runs the program under test, without a shell, and leaves nothing of it behind.

use super::processes;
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

/// How a run ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum End {
    Exited(ExitStatus),
    TimedOut,
    Flooded,
}

pub struct Run {
    pub end: End,
    pub output: String,
    pub errors: String,
    pub time: Duration,
}

/// The program's streams are files with no name. So it cannot block us by reading nothing, and a
/// child of its own cannot keep us waiting by holding a pipe open.
pub fn run(words: &[OsString], input: &[u8], timeout: Duration, stop: &Stop) -> Result<Run> {
    let scratch = || tempfile::tempfile().context("cannot make a temporary file; check TMPDIR");
    let (mut stdin, stdout, stderr) = (scratch()?, scratch()?, scratch()?);
    stdin
        .write_all(input)
        .and_then(|()| stdin.rewind())
        .context("cannot write a temporary file; check TMPDIR")?;
    let mut command = Command::new(&words[0]);
    command.args(&words[1..]).stdin(stdin).stdout(stdout.try_clone()?).stderr(stderr.try_clone()?);
    let mut child = processes::Family::spawn(&mut command).with_context(|| {
        format!("cannot run {}; give the path of a program, such as ./solution, or its interpreter first", words[0].display())
    })?;

    let start = Instant::now();
    let cut_short = loop {
        if child.has_exited()? {
            break None;
        } else if stop.is_requested() {
            bail!("interrupted");
        } else if stdout.metadata()?.len().max(stderr.metadata()?.len())
            > FLOOD + input.len() as u64
        {
            break Some(End::Flooded);
        } else if start.elapsed() > timeout {
            break Some(End::TimedOut);
        }
        std::thread::sleep(
            (start.elapsed() / 8).clamp(Duration::from_micros(100), Duration::from_millis(5)),
        );
    };
    let (time, status) = (start.elapsed(), child.end()?);
    // No answer is as long as ten times its board.
    let output = start_of(stdout, 4096 + 10 * input.len() as u64)?;
    Ok(Run {
        end: cut_short.unwrap_or(End::Exited(status)),
        output,
        errors: start_of(stderr, ERRORS_KEPT)?,
        time,
    })
}

fn start_of(mut file: File, length: u64) -> Result<String> {
    let mut bytes = Vec::new();
    file.rewind()?;
    file.take(length).read_to_end(&mut bytes)?;
    Ok(String::from_utf8_lossy(&bytes).into_owned())
}
