//! The `boardsift` program, for packages that ship it under a launcher of their own.

mod args;
mod check;
mod compare;
mod conditions;
mod explain;
mod flags;
mod fuzz;
mod generate;
mod help;
mod hint;
mod judge;
mod judging;
mod mask;
mod messenger;
mod output;
mod progress;
mod report;
mod request;
mod retry;
mod signals;
mod solve;
mod streams;
mod suite;
mod summary;
mod survey;
mod tables;
mod validate;

use crate::Stop;
use crate::base::simd::Simd;
use crate::request::Settings;
use anyhow::Result;
use clap::{CommandFactory, FromArgMatches, Parser, Subcommand};
use std::ffi::OsString;
use std::process::ExitCode;
use std::time::Duration;
use streams::{print, say};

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
  boardsift survey --levels pack.json    how often each of a game's levels can be cleared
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
    /// Write random boards, with their rules, to files or to standard output
    Generate(generate::Args),
    /// Show why one board has its verdict
    Explain(explain::Args),
    /// List the legal moves of a position, and one that wins
    Hint(hint::Args),
    /// Join results folders or shards, or make a summary and a page from a CSV file of verdicts
    Report(report::Args),
    /// Check verdicts, solutions and proofs without trusting the solvers
    Check(check::Args),
    /// Show how the verdicts of the same boards differ between two runs
    Compare(compare::Args),
    /// Solve a finished run's unknown boards again with a larger budget
    Retry(retry::Args),
    /// Find and shrink an input on which another program is wrong, crashes or is slow
    Fuzz(fuzz::Args),
    /// Write a small set of tests that covers the statement and kills every wrong solution it can
    Suite(suite::Args),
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
    #[command(subcommand, hide = true)]
    Request(request::Action),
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

/// Runs the program with these arguments, the first being its name.
///
/// It handles signals, prints, and may end the process, so call it only as a program's last act.
pub fn main(arguments: impl IntoIterator<Item = OsString>) -> ExitCode {
    let mut stop = Stop::new();
    let result = parse(arguments).and_then(|(command, settings)| {
        let is_instant = matches!(
            command,
            Command::Explain(_) | Command::Validate(_) | Command::Completions { .. }
        );
        stop = signals::stop_on_signals(Duration::from_millis(if is_instant { 0 } else { 900 }));
        run(command, settings, &stop)
    });
    let Exit(code) = match result {
        _ if stop.is_requested() => Exit::INTERRUPTED,
        Ok(exit) => exit,
        Err(error) => {
            say(format!("error: {}", describe(&error)));
            Exit::FAILED
        }
    };
    code.into()
}

/// The error and its causes, with the library's options as flags.
fn describe(error: &anyhow::Error) -> String {
    let causes = error.chain().map(|cause| match cause.downcast_ref::<crate::Error>() {
        Some(ours) => ours.spelt(flags::as_flag),
        None => cause.to_string(),
    });
    Vec::from_iter(causes).join(": ")
}

fn definition() -> clap::Command {
    let version = format!("{} (kernel {})", env!("CARGO_PKG_VERSION"), Simd::chosen().name());
    let whole = Cli::command().version(version).mut_subcommands(flags::with_request_flags);
    whole.mut_subcommands(help::shortened)
}

fn parse(arguments: impl IntoIterator<Item = OsString>) -> Result<(Command, Settings)> {
    Simd::from_environment().map_err(anyhow::Error::msg)?;
    crate::base::memory::cap_from_environment().map_err(anyhow::Error::msg)?;
    let matches = definition().get_matches_from(arguments);
    let (name, own) = matches.subcommand().expect("a subcommand is required");
    Ok((Cli::from_arg_matches(&matches)?.command, flags::settings(name, own)?))
}

fn run(command: Command, settings: Settings, stop: &Stop) -> Result<Exit> {
    match command {
        Command::Survey(args) => survey::run(args, &settings, stop),
        Command::Solve(args) => solve::run(args, settings, stop),
        Command::Judge(args) => judge::run(args, settings, stop),
        Command::Generate(args) => generate::run(args, &settings, stop),
        Command::Explain(args) => explain::run(args, &settings),
        Command::Hint(args) => hint::run(args, settings, stop),
        Command::Report(args) => report::run(args, stop),
        Command::Check(args) => check::run(args, settings, stop),
        Command::Compare(args) => compare::run(args, stop),
        Command::Retry(args) => retry::run(args, stop),
        Command::Fuzz(args) => fuzz::run(args, &settings, stop),
        Command::Suite(args) => suite::run(args, &settings, stop),
        Command::Validate(args) => validate::run(args),
        Command::Request(action) => request::run(action, stop),
        Command::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut definition(), "boardsift", &mut script);
            print(script).map(|()| Exit::DONE)
        }
    }
}

#[test]
fn the_definition_is_consistent_and_every_help_has_an_example() {
    definition().debug_assert();
    for command in definition().get_subcommands().filter(|command| !command.is_hide_set()) {
        let help = command.get_after_help().map(ToString::to_string).unwrap_or_default();
        assert!(
            help.contains(&format!("boardsift {}", command.get_name())),
            "{}",
            command.get_name()
        );
    }
}

#[test]
fn every_short_help_fits_a_screen_and_the_long_one_has_every_flag() {
    let mut definition = definition();
    definition.build();
    for command in definition.get_subcommands_mut() {
        let (short, long) = (command.render_help().to_string(), command.render_long_help());
        assert!(short.lines().count() <= 42, "{short}");
        for flag in help::common_flags(command.get_name()).unwrap_or_default() {
            assert!(short.contains(&format!("--{flag} ")), "{flag}: {short}");
        }
        for flag in command.get_arguments().filter_map(clap::Arg::get_long) {
            assert!(long.to_string().contains(&format!("--{flag}")), "{flag}");
        }
    }
}
