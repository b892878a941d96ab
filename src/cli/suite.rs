//! `boardsift suite`.

use super::judging::{JudgeArgs, USUAL_TIME, peak, seconds};
use super::{Exit, args, print, say};
use crate::corpus::test_files::numbered_files;
use crate::fuzz::suite::{self, Brief, Judged};
use crate::fuzz::{self, Fault, Guardian, Limits, Subject};
use crate::report::value::{Value, to_csv};
use crate::store::saved::KILLS;
use crate::text::counted;
use crate::{Game, Stop, dice};
use anyhow::{Context, Result, ensure};
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::time::Duration;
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
    /// Look for each solution's fault for this long, and shrink it for as long again [default: 10, or no limit with --count]
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    time: Option<Duration>,
    /// Try each solution on at most this many boards
    #[arg(long, value_name = "N", value_parser = args::positive)]
    count: Option<u64>,
    /// Replace the numbered files that are already there
    #[arg(long)]
    force: bool,
    #[command(flatten)]
    judge: JudgeArgs,
}

pub fn run(args: Args, stop: &Stop) -> Result<Exit> {
    let (dir, seed) = (&args.out, args.judge.seed.unwrap_or_else(dice::fresh_seed));
    let cannot_write = || format!("cannot write in {}; choose another --out", dir.display());
    let subject = |command: &String| Ok(args.judge.subject(words(command)?, stop));
    let (options, solutions) =
        (args.judge.options()?, args.solutions.iter().map(subject).collect::<Result<Vec<_>>>()?);
    let earlier =
        fs::create_dir_all(dir).and_then(|()| numbered_files(dir)).with_context(cannot_write)?;
    ensure!(
        args.force || earlier.is_empty() && !dir.join(KILLS).exists(),
        "{} holds tests already; pass --force to replace them, or another --out",
        dir.display()
    );
    if args.judge.seed.is_none() {
        say(format!("Seed {seed}"));
    }
    let time = args.time.or(args.count.is_none().then_some(USUAL_TIME));
    let limits = Limits {
        boards: args.count.unwrap_or(u64::MAX),
        time,
        shrinking: time.unwrap_or(6 * USUAL_TIME),
        keep_going: false,
    };
    let brief = Brief {
        game: args.judge.game,
        options: &options,
        seed,
        solutions: &solutions,
        limits,
        stop,
    };
    let (pool, guardian) = (args.judge.threads.pool()?, Guardian::new());
    let built = pool.install(|| {
        suite::build(&brief, |index| {
            say(format!("Solution {} of {}: {}", index + 1, solutions.len(), args.solutions[index]))
        })
    });
    drop(guardian);
    let tests = built.inspect_err(|_| {
        if stop.is_requested() {
            say("Interrupted, so no test was written.");
        }
    })?;
    earlier
        .iter()
        .try_for_each(fs::remove_file)
        .and_then(|()| write(dir, args.judge.game, &tests, &args.solutions))
        .with_context(cannot_write)?;
    print(
        describe(&tests, &args.solutions, &solutions)
            + &format!(
                "Wrote {} and {KILLS} to {}\n",
                counted(tests.len() as u64, "test"),
                dir.display()
            ),
    )?;
    Ok(Exit::DONE)
}

fn words(command: &str) -> Result<Vec<OsString>> {
    // On Windows a backslash belongs to a path.
    let words =
        shlex::split(&if cfg!(windows) { command.replace('\\', "/") } else { command.to_owned() })
            .filter(|words| !words.is_empty());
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
        fs::write(
            &path,
            game.judge_input(&Vec::from_iter(test.cases.iter().map(|case| case.puzzle.clone()))),
        )?;
        fs::write(path.with_extension("ans"), fuzz::answers(&test.cases))?;
        let row = |(command, fault): (&String, &Option<Fault>)| {
            [name(index), command.clone(), fault.map_or("pass", Fault::outcome).to_owned()]
                .map(Value::text)
                .to_vec()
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
        let kills = Some(kills.collect::<Vec<_>>().join(", "))
            .filter(|kills| !kills.is_empty())
            .map(|kills| format!("kills {kills}"));
        let line = format!(
            "{}  {:9} {:22} {}",
            name(index),
            counted(test.cases.len() as u64, "board"),
            test.purpose,
            kills.unwrap_or_default()
        );
        text.extend([line.trim_end(), "\n"]);
    }
    for (index, (command, solution)) in commands.iter().zip(solutions).enumerate() {
        let killer = tests.iter().position(|test| test.faults[index].is_some());
        let fate =
            killer.map_or("survives".to_owned(), |test| format!("is killed by {}", name(test)));
        text += &format!(
            "Solution {} {fate}: {command} (peak memory: {})\n",
            index + 1,
            peak(solution)
        );
    }
    text
}
