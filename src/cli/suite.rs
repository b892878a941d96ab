//! `boardsift suite`.

use super::judging::{JudgeArgs, peak};
use super::{Exit, print, say};
use crate::corpus::test_files::numbered_files;
use crate::fuzz::suite::{self, Brief, Judged};
use crate::fuzz::{self, Fault, Guardian, Subject};
use crate::report::value::{Value, to_csv};
use crate::request::Settings;
use crate::store::saved::KILLS;
use crate::text::counted;
use crate::{Game, Stop};
use anyhow::{Context, Result, ensure};
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::{fs, io};

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  boardsift suite matrix --out data/secret
  boardsift suite lianliankan --unambiguous --out tests --solution ./right --solution 'python3 greedy.py'

A solution that survives is named, and is no finding.")]
pub struct Args {
    /// The folder for the numbered .in and .ans files, and kills.csv
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    /// A solution to kill if it can be; it is split as a shell would, and run without one
    #[arg(long = "solution", value_name = "COMMAND")]
    solutions: Vec<String>,
    /// Replace the numbered files that are already there
    #[arg(long)]
    force: bool,
    #[command(flatten)]
    judge: JudgeArgs,
}

pub fn run(args: Args, settings: &Settings, stop: &Stop) -> Result<Exit> {
    let (dir, game) = (&args.out, args.judge.game);
    let cannot_write = || format!("cannot write in {}; choose another --out", dir.display());
    let subject = |command: &String| Ok(args.judge.subject(words(command)?, stop));
    let (options, solutions) = (
        args.judge.options(settings)?,
        args.solutions.iter().map(subject).collect::<Result<Vec<_>>>()?,
    );
    let earlier =
        fs::create_dir_all(dir).and_then(|()| numbered_files(dir)).with_context(cannot_write)?;
    ensure!(
        args.force || earlier.is_empty() && !dir.join(KILLS).exists(),
        "{} holds tests already; pass --force to replace them, or another --out",
        dir.display()
    );
    let (seed, limits) = (args.judge.seed(), args.judge.limits(false));
    let brief = Brief { game, options: &options, seed, solutions: &solutions, limits, stop };
    let (pool, guardian) = (args.judge.threads.pool()?, Guardian::new());
    let on_hunt = |index: usize| {
        say(format!("Solution {} of {}: {}", index + 1, solutions.len(), args.solutions[index]));
    };
    let built = pool.install(|| suite::build(&brief, on_hunt));
    drop(guardian);
    if built.is_err() && stop.is_requested() {
        say("Interrupted, so no test was written.");
    }
    let tests = built?;
    earlier.iter().try_for_each(fs::remove_file).with_context(cannot_write)?;
    write(dir, game, &tests, &args.solutions).with_context(cannot_write)?;
    let (text, count) =
        (describe(&tests, &args.solutions, &solutions), counted(tests.len() as u64, "test"));
    print(format!("{text}Wrote {count} and {KILLS} to {}\n", dir.display()))?;
    Ok(Exit::DONE)
}

fn words(command: &str) -> Result<Vec<OsString>> {
    // On Windows a backslash belongs to a path.
    let text = if cfg!(windows) { command.replace('\\', "/") } else { command.to_owned() };
    let words = shlex::split(&text).filter(|words| !words.is_empty());
    let words = words.with_context(|| {
        format!("cannot split the --solution {command:?} into words; check its quotes")
    })?;
    Ok(words.into_iter().map(OsString::from).collect())
}

fn name(index: usize) -> String {
    format!("{:03}.in", index + 1)
}

fn write(dir: &Path, game: Game, tests: &[Judged], commands: &[String]) -> io::Result<()> {
    let mut rows = Vec::new();
    for (index, Judged { test, faults }) in tests.iter().enumerate() {
        let path = dir.join(name(index));
        let puzzles = Vec::from_iter(test.cases.iter().map(|case| case.puzzle.clone()));
        fs::write(&path, game.judge_input(&puzzles))?;
        fs::write(path.with_extension("ans"), fuzz::answers(&test.cases))?;
        let row = |(command, fault): (&String, &Option<Fault>)| {
            let outcome = fault.map_or("pass", Fault::outcome).to_owned();
            [name(index), command.clone(), outcome].map(Value::text).to_vec()
        };
        rows.extend(commands.iter().zip(faults).map(row));
    }
    fs::write(dir.join(KILLS), to_csv(&["test", "solution", "outcome"], rows))
}

fn describe(tests: &[Judged], commands: &[String], solutions: &[Subject]) -> String {
    let mut text = String::new();
    for (index, Judged { test, faults }) in tests.iter().enumerate() {
        let kills = (1..).zip(faults).filter_map(|(number, fault)| {
            Some(format!("{number} ({})", fault.as_ref()?.outcome()))
        });
        let kills = kills.reduce(|list, kill| list + ", " + &kill).map(|it| format!("kills {it}"));
        let (boards, kills) =
            (counted(test.cases.len() as u64, "board"), kills.unwrap_or_default());
        let line = format!("{}  {boards:9} {:22} {kills}", name(index), test.purpose);
        text.extend([line.trim_end(), "\n"]);
    }
    for (index, (command, solution)) in commands.iter().zip(solutions).enumerate() {
        let killer = tests.iter().position(|test| test.faults[index].is_some());
        let fate =
            killer.map_or("survives".to_owned(), |test| format!("is killed by {}", name(test)));
        let (number, peak) = (index + 1, peak(solution));
        text += &format!("Solution {number} {fate}: {command} (peak memory: {peak})\n");
    }
    text
}
