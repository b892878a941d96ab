//! `boardsift suite`.

use super::judging::{JudgeArgs, MB, peak};
use super::{Exit, print, say};
use crate::base::text::counted;
use crate::fuzz::suite::{self, Grade, Judged, Suite, SuitePlan};
use crate::fuzz::{self, Fault, Guardian, Subject, existing};
use crate::input::RULES_FILE;
use crate::input::files::is_same_path;
use crate::input::files::rules_file::RulesChange;
use crate::lianliankan::Rules;
use crate::request::Settings;
use crate::results::folder::saved::{KILLS, has_own_kills};
use crate::results::replacing::ensure_may_replace;
use crate::results::tables::value::{Value, to_csv};
use crate::{Game, Stop};
use anyhow::{Context, Result, ensure};
use std::collections::HashSet;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::{fs, io};

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  boardsift suite matrix --out data/secret
  boardsift suite lianliankan --unambiguous --out tests --accepted ./right --solution 'python3 greedy.py'

A solution that survives is named, and is no finding.")]
pub struct Args {
    /// The folder for the numbered .in and .ans files, and kills.csv
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    /// A solution to kill if it can be; it is split as a shell would, and run without one
    #[arg(long = "solution", value_name = "COMMAND")]
    solutions: Vec<String>,
    /// A solution that should have no fault; it is hunted too, and if it fails a test, the exit code is 1
    #[arg(long, value_name = "COMMAND")]
    accepted: Vec<String>,
    /// Grade the solutions on these existing tests too, and hunt only for those that survive them
    #[arg(long, value_name = "DIR")]
    tests: Option<PathBuf>,
    /// Replace the tests of an earlier suite, and any file with the name of a new one
    #[arg(long)]
    force: bool,
    #[command(flatten)]
    judge: JudgeArgs,
}

pub fn run(args: Args, settings: &Settings, stop: &Stop) -> Result<Exit> {
    let (dir, game, to_kill) = (&args.out, args.judge.game, args.solutions.len());
    let cannot_write = || format!("cannot write in {}; choose another --out", dir.display());
    let scope = args.judge.scope(settings)?;
    let commands = [&args.solutions[..], &args.accepted].concat();
    let subject = |command: &String| Ok(args.judge.subject(words(command)?, &scope, stop));
    let solutions = commands.iter().map(subject).collect::<Result<Vec<_>>>()?;
    let context = settings.request()?.context(stop);
    let existing = args.tests.as_ref().map(|tests| existing::read(tests, game, &context));
    let existing = existing.transpose()?.unwrap_or_default();
    let most_tests = commands.len() + suite::most_covering_tests(game);
    let (in_the_way, _) = room_for(most_tests, dir, game, scope.0.rules)?;
    ensure!(
        !existing
            .iter()
            .any(|test| in_the_way.iter().any(|name| is_same_path(&dir.join(name), &test.path))),
        "the new tests would replace those of --tests in {}; choose another --out",
        dir.display()
    );
    ensure_may_replace(dir, &in_the_way, args.force, "")?;
    fs::create_dir_all(dir).with_context(cannot_write)?;
    let (seed, limits, family) = (args.judge.seed(), args.judge.limits(false), &args.judge.family);
    let brief = SuitePlan {
        game,
        scope: &scope,
        family,
        seed,
        solutions: &solutions,
        to_kill,
        limits,
        stop,
    };
    let (pool, guardian) = (args.judge.threads.pool()?, Guardian::new());
    let on_hunt = |index: usize| match index.checked_sub(to_kill) {
        None => say(format!("Solution {} of {to_kill}: {}", index + 1, commands[index])),
        Some(place) => {
            say(format!("Accepted {} of {}: {}", place + 1, args.accepted.len(), commands[index]))
        }
    };
    let built = pool.install(|| suite::build(&brief, existing, on_hunt));
    drop(guardian);
    if built.is_err() && stop.is_requested() {
        say("Interrupted, so no test was written.");
    }
    let suite = built?;
    let (in_the_way, rules_change) = room_for(suite.new.len(), dir, game, scope.0.rules)?;
    let tests = in_the_way.iter().filter(|name| *name != RULES_FILE);
    tests.map(|name| dir.join(name)).try_for_each(fs::remove_file).with_context(cannot_write)?;
    rules_change.map(RulesChange::apply).transpose()?;
    write(dir, game, &suite, &commands).with_context(cannot_write)?;
    let (mut text, tests) = (list(&suite, to_kill), named(&suite));
    for (index, (command, solution)) in commands.iter().zip(&solutions).enumerate() {
        text += &fate(&tests, index, index >= to_kill, command, solution);
    }
    let count = counted(suite.new.len() as u64, "test");
    print(format!("{text}Wrote {count} and {KILLS} to {}\n", dir.display()))?;
    let fails = |accepted: usize| tests.iter().any(|(_, test)| test.kills(accepted));
    Ok(Exit::finding_if((to_kill..commands.len()).any(fails)))
}

/// The files in `dir` that so many new tests take the place of, and the change to its rules file.
/// A suite replaces the files with the new tests' names, and the tests that an earlier suite has listed.
fn room_for(
    tests: usize,
    dir: &Path,
    game: Game,
    rules: Rules,
) -> Result<(Vec<String>, Option<RulesChange>)> {
    let kills = has_own_kills(dir).then(|| csv::Reader::from_path(dir.join(KILLS))).transpose()?;
    let rows = kills.into_iter().flat_map(|kills| kills.into_records().flatten());
    let listed = HashSet::<String>::from_iter(rows.filter_map(|row| row.get(0).map(str::to_owned)));
    let earlier = (0..).map(name).take_while(|test| listed.contains(test)).count();
    let pairs =
        (0..tests.max(earlier)).flat_map(|index| [name(index), name(index).replace(".in", ".ans")]);
    let mut names =
        Vec::from_iter(pairs.chain([KILLS.to_owned()]).filter(|name| dir.join(name).exists()));
    let is_replaced = |name: &str| names.iter().any(|other| other == name);
    let change = (game == Game::LianLianKan).then(|| RulesChange::to(rules, dir, is_replaced));
    let change = change.transpose()?.flatten();
    names.extend(change.as_ref().and_then(RulesChange::replaced));
    Ok((names, change))
}

fn words(command: &str) -> Result<Vec<OsString>> {
    // On Windows a backslash belongs to a path.
    let text = if cfg!(windows) { command.replace('\\', "/") } else { command.to_owned() };
    let words = shlex::split(&text).filter(|words| !words.is_empty());
    let words = words.with_context(|| {
        format!("cannot split the command {command:?} into words; check its quotes")
    })?;
    Ok(words.into_iter().map(OsString::from).collect())
}

fn name(index: usize) -> String {
    format!("{:03}.in", index + 1)
}

/// Every test, under the path of an existing one or the name of a new one.
fn named(suite: &Suite) -> Vec<(String, &Judged)> {
    let existing = suite.existing.iter().map(|judged| (judged.test.purpose.clone(), judged));
    existing.chain(suite.new.iter().enumerate().map(|(index, test)| (name(index), test))).collect()
}

fn write(dir: &Path, game: Game, suite: &Suite, commands: &[String]) -> io::Result<()> {
    for (index, Judged { test, .. }) in suite.new.iter().enumerate() {
        let path = dir.join(name(index));
        let puzzles = Vec::from_iter(test.cases.iter().map(|case| case.puzzle.clone()));
        fs::write(&path, game.judge_input(&puzzles))?;
        fs::write(path.with_extension("ans"), fuzz::answers(&test.cases))?;
    }
    let mut rows = Vec::new();
    for (name, judged) in named(suite) {
        rows.extend(commands.iter().zip(&judged.grades).map(|(command, Grade { fault, cost })| {
            let outcome = fault.map_or("pass", Fault::outcome).to_owned();
            let seconds = format!("{:.3}", cost.cpu.as_secs_f64());
            let megabytes =
                (cost.memory > 0).then(|| format!("{:.1}", cost.memory as f64 / MB as f64));
            [name.clone(), command.clone(), outcome, seconds, megabytes.unwrap_or_default()]
                .map(Value::text)
                .to_vec()
        }));
    }
    fs::write(
        dir.join(KILLS),
        to_csv(&["test", "solution", "outcome", "seconds", "megabytes"], rows),
    )
}

/// A line for each new test, with those of the first `to_kill` solutions that it kills.
fn list(suite: &Suite, to_kill: usize) -> String {
    let mut text = String::new();
    for (index, Judged { test, grades }) in suite.new.iter().enumerate() {
        let kills = (1..=to_kill)
            .zip(grades)
            .filter_map(|(number, grade)| Some(format!("{number} ({})", grade.fault?.outcome())));
        let kills = kills
            .reduce(|list, kill| list + ", " + &kill)
            .map(|number| format!("kills solution {number}"));
        let (boards, kills) =
            (counted(test.cases.len() as u64, "board"), kills.unwrap_or_default());
        let line = format!("{}  {boards:9} {:22} {kills}", name(index), test.purpose);
        text.extend([line.trim_end(), "\n"]);
    }
    text
}

/// What became of solution number `index`, from 0.
fn fate(
    tests: &[(String, &Judged)],
    index: usize,
    is_accepted: bool,
    command: &str,
    solution: &Subject,
) -> String {
    let faults = Vec::from_iter(
        tests.iter().filter_map(|(name, test)| Some((name, test.grades[index].fault?))),
    );
    let under_either_border = faults.iter().find(|(_, fault)| *fault != Fault::OtherBorder);
    let fate = match (under_either_border.or(faults.first()), is_accepted) {
        (None, false) => format!("Solution {} survives", index + 1),
        (Some((test, _)), false) => format!("Solution {} is killed by {test}", index + 1),
        (None, true) => "The accepted solution passes every test".to_owned(),
        (Some((test, fault)), true) => {
            format!("The accepted solution fails {test} ({})", fault.outcome())
        }
    };
    let is_border = !faults.is_empty() && under_either_border.is_none();
    let hint = "  It fails only on boards whose verdict depends on whether links may run outside. The statement\n  does not say, and accepted solutions differ. --unambiguous leaves such boards out of the new tests.\n";
    format!(
        "{fate}: {command} (peak memory: {})\n{}",
        peak(solution),
        if is_border { hint } else { "" }
    )
}
