//! The command line: one file for each command. This is not part of the library's interface.

mod args;
mod dealing;
mod explain;
mod fuzz;
mod generate;
mod judge;
mod output;
mod report;
mod retry;
mod solve;
mod survey;
mod validate;

use crate::matrix::kernel::Simd;
use crate::stop;
use crate::text::say;
use anyhow::{Context, Result};
use clap::{CommandFactory, FromArgMatches, Parser, Subcommand};
use std::ffi::OsString;
use std::io::{self, Write};
use std::process::ExitCode;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

/// Generate, solve and summarise boards of Matrix (UVa 10358) and Lian Lian Kan (POJ 2308, Shisen-Sho, Onet)
#[derive(Parser)]
#[command(
    name = "boardsift",
    bin_name = "boardsift",
    max_term_width = 100,
    after_help = "\
Examples:
  boardsift survey                       solve 100,000 random boards of each game
  boardsift solve levels/ --outside      a CSV row for every board in a folder
  boardsift fuzz matrix -- ./solution    look for a board that a program gets wrong

Exit codes: 0 done, 1 done with a finding, 2 could not do the job, 130 interrupted"
)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Generate random boards, solve them in parallel, and write a results folder
    Survey(survey::Args),
    /// Solve files and folders of boards
    Solve(solve::Args),
    /// Answer a contest's input with exactly the judge's lines
    Judge(judge::Args),
    /// Write random boards in the judge's format
    Generate(generate::Args),
    /// Show why one board has its verdict
    Explain(explain::Args),
    /// Join results folders or shards, and rebuild their summary and page
    Report(report::Args),
    /// Solve a finished run's unknown boards again with a larger budget
    Retry(retry::Args),
    /// Find and shrink an input on which another program is wrong, crashes or is slow
    Fuzz(fuzz::Args),
    /// Check a file against the contest's statement, byte for byte
    Validate(validate::Args),
    /// Write a shell's completions
    #[command(
        after_help = "Example:\n  boardsift completions bash > ~/.local/share/bash-completion/completions/boardsift"
    )]
    Completions {
        /// The shell to write them for
        shell: clap_complete::Shell,
    },
}

/// How a command that did its job exits.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Exit(u8);

impl Exit {
    const DONE: Self = Self(0);
    const FINDING: Self = Self(1);
    const FAILED: Self = Self(2);
    const INTERRUPTED: Self = Self(130);

    fn finding_if(found: bool) -> Self {
        if found { Self::FINDING } else { Self::DONE }
    }
}

static INTERRUPTED: AtomicBool = AtomicBool::new(false);

/// Runs the program with these arguments, the first being its name.
pub fn main(arguments: impl IntoIterator<Item = OsString>) -> ExitCode {
    let result = run(arguments);
    let is_closed_pipe = |error: &anyhow::Error| {
        error
            .downcast_ref::<io::Error>()
            .is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe)
    };
    let Exit(code) = match result {
        _ if INTERRUPTED.load(Ordering::SeqCst) => Exit::INTERRUPTED,
        Ok(exit) => exit,
        Err(error) if is_closed_pipe(&error) => Exit::DONE,
        Err(error) => {
            say(format!("error: {error:#}"));
            Exit::FAILED
        }
    };
    code.into()
}

fn run(arguments: impl IntoIterator<Item = OsString>) -> Result<Exit> {
    let simd = Simd::from_environment().map_err(anyhow::Error::msg)?;
    let version = format!("{} (kernel {})", env!("CARGO_PKG_VERSION"), simd.name());
    let mut definition = Cli::command().version(version);
    let matches =
        definition.try_get_matches_from_mut(arguments).unwrap_or_else(|error| error.exit());
    let command = Cli::from_arg_matches(&matches)?.command;
    on_interrupt(match command {
        Command::Explain(_) | Command::Validate(_) | Command::Completions { .. } => Duration::ZERO,
        _ => Duration::from_millis(900),
    });
    match command {
        Command::Survey(args) => survey::run(args),
        Command::Solve(args) => solve::run(args),
        Command::Judge(args) => judge::run(args),
        Command::Generate(args) => generate::run(args),
        Command::Explain(args) => explain::run(args),
        Command::Report(args) => report::run(args),
        Command::Retry(args) => retry::run(args),
        Command::Fuzz(args) => fuzz::run(args),
        Command::Validate(args) => validate::run(args),
        Command::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut definition, "boardsift", &mut script);
            print(script).map(|()| Exit::DONE)
        }
    }
}

/// Ctrl-C and SIGTERM ask the work to stop. If it has not after `grace`, as when it waits for
/// input, the process ends anyway; results folders are built to survive that.
fn on_interrupt(grace: Duration) {
    // This fails only where a handler is set already, as in benchmarks that call `main` again.
    let _ = ctrlc::set_handler(move || {
        INTERRUPTED.store(true, Ordering::SeqCst);
        stop::request();
        std::thread::sleep(grace);
        std::process::exit(Exit::INTERRUPTED.0.into());
    });
}

/// Writes to standard output. Unlike `print!`, it reports a closed pipe instead of panicking.
fn print(text: impl AsRef<[u8]>) -> Result<()> {
    let mut out = io::stdout().lock();
    out.write_all(text.as_ref())
        .and_then(|()| out.flush())
        .context("cannot write to standard output")
}

#[test]
fn the_definition_is_consistent_and_every_help_has_an_example() {
    Cli::command().debug_assert();
    for command in Cli::command().get_subcommands() {
        let help = command.get_after_help().map(ToString::to_string).unwrap_or_default();
        assert!(
            help.contains(&format!("boardsift {}", command.get_name())),
            "{}",
            command.get_name()
        );
    }
}
