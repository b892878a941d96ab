//! `boardsift fuzz`.

use super::judging::{JudgeArgs, megabytes, peak};
use super::{Exit, print, progress, say};
use crate::Stop;
use crate::base::text::{counted, quoted, shell_words};
use crate::engine::{Progress, Unit};
use crate::explain::Explanation;
use crate::fuzz::{self, CaseMaker, End, Failure, Fault, Guardian, Hunt, Subject, WALL};
use crate::lianliankan::DEFAULT_BUDGET;
use crate::request::Settings;
use anyhow::{Context, Result, ensure};
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::{fs, io};

/// Every name that a failure's files can have, without their extensions.
const STEMS: [&str; 6] = [
    "failure",
    "failure-border",
    "failure-wrong",
    "failure-crash",
    "failure-time",
    "failure-memory",
];

/// A run that ends by the clock with fewer boards than this gets a note.
const FEW_BOARDS: u64 = 200;

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  boardsift fuzz matrix -- ./solution
  boardsift fuzz lianliankan --family knot --time 30 -- python3 solution.py")]
pub struct Args {
    /// Go on after a failure, and keep one case of each outcome: wrong, crash, time and memory
    #[arg(long)]
    keep_going: bool,
    /// Where to write failure.in and failure.ans. Those of an earlier run are moved to earlier/N/ there [default: results/runs/fuzz-GAME-SEED]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    #[command(flatten)]
    judge: JudgeArgs,
    /// The program and its arguments; it is run without a shell
    #[arg(last = true, required = true, value_name = "PROGRAM")]
    program: Vec<OsString>,
}

pub fn run(args: Args, settings: &Settings, stop: &Stop) -> Result<Exit> {
    let scope = args.judge.scope(settings)?;
    let (game, seed) = (args.judge.game, args.judge.seed());
    let boards = CaseMaker::new(game, &scope, &args.judge.family, seed, stop)?;
    let (subject, limits) =
        (args.judge.subject(args.program, &scope, stop), args.judge.limits(args.keep_going));
    let usual_dir = || Path::new("results").join("runs").join(format!("fuzz-{game}-{seed}"));
    let dir = args.out.unwrap_or_else(usual_dir);
    // The folder is made only if there is something to put in it.
    let nearest = dir.ancestors().find(|path| path.exists()).unwrap_or(Path::new("."));
    tempfile::tempfile_in(nearest)
        .with_context(|| format!("cannot write in {}; choose another --out", dir.display()))?;
    let (pool, guardian) = (args.judge.threads.pool()?, Guardian::new());
    let bar = progress::bar(&Progress { done: 0, total: args.judge.count, unit: Unit::Boards });
    let hunted =
        pool.install(|| fuzz::hunt(&subject, &boards, &limits, |passed| bar.set_position(passed)));
    bar.finish_and_clear();
    drop(guardian);
    let Hunt { passed, failures, ambiguity, wavers } = hunted?;
    let is_only_ambiguity = ambiguity.is_some() && failures.is_empty();
    // What holds under either rule for the border comes first.
    let (contrary, under_either): (Vec<_>, Vec<_>) =
        failures.into_iter().partition(|(failure, _)| failure.fault == Fault::OtherBorder);
    let failures = [under_either, Vec::from_iter(ambiguity), contrary].concat();
    ensure!(
        passed > 0 || !failures.is_empty() || stop.is_requested(),
        "no board was tried; choose another --family, widen any ranges, or raise --time"
    );

    let stem = |place: usize| {
        let failure: &Failure = &failures[place].0;
        let is_ambiguity = failure.fault == Fault::OtherBorder && !is_contrary(failure, &subject);
        match (place, args.keep_going) {
            (0, false) => STEMS[0].to_owned(),
            _ if is_ambiguity && failures.len() > 1 => STEMS[1].to_owned(),
            _ => format!("failure-{}", failure.fault.outcome()),
        }
    };
    let named = failures.iter().enumerate().map(|(place, (failure, _))| (stem(place), failure));
    let first = failures.first().map(|(first, _)| (STEMS[0].to_owned(), first));
    let written = keep(&dir, &subject, named.chain(first));
    let report = |(place, (failure, passed)): (usize, &(_, _))| {
        describe(&subject, failure, *passed, wavers, &dir.join(stem(place)))
    };
    print(Vec::from_iter(failures.iter().enumerate().map(report)).join("\n"))?;
    let (boards, peak) = (counted(passed, "board"), peak(&subject));
    if is_only_ambiguity && !stop.is_requested() {
        print(format!(
            "\nThat is all that was found: under its own rule for the border, it passed the rest of {boards}.\n"
        ))?;
    }
    if stop.is_requested() {
        say(format!("Interrupted, after {boards} passed."));
    } else if failures.is_empty() {
        print(format!("No failure in {boards}.\nPeak memory: {peak}.\n"))?;
        if passed < FEW_BOARDS && args.judge.count.is_none() {
            say("note: so few boards show little; if the program is slow to start, raise --time");
        }
    } else {
        say(format!("Peak memory: {peak}."));
    }
    written.with_context(|| format!("cannot write in {}", dir.display()))?;
    Ok(Exit::finding_if(!failures.is_empty()))
}

/// Writes the files of these failures in `dir`, and moves those of an earlier run out of the way.
fn keep<'a>(
    dir: &Path,
    subject: &Subject,
    mut failures: impl Iterator<Item = (String, &'a Failure)>,
) -> io::Result<()> {
    let earlier = STEMS
        .iter()
        .flat_map(|stem| ["in", "ans"].map(|extension| dir.join(stem).with_extension(extension)));
    let earlier = Vec::from_iter(earlier.filter(|path| path.exists()));
    if !earlier.is_empty() {
        let mut places = (1_u64..).map(|number| dir.join("earlier").join(number.to_string()));
        let place = places.find(|place| place.symlink_metadata().is_err()).unwrap_or_default();
        fs::create_dir_all(&place)?;
        for path in earlier {
            fs::rename(&path, place.join(path.file_name().unwrap_or_default()))?;
        }
        say(format!("Moved the failure of an earlier run to {}", place.display()));
    }
    failures.try_for_each(|(stem, failure)| {
        fs::create_dir_all(dir)?;
        fs::write(dir.join(&stem).with_extension("in"), subject.input(&failure.cases))?;
        fs::write(dir.join(&stem).with_extension("ans"), fuzz::answers(&failure.cases))
    })
}

/// Whether its boards have the program's own rule for the border, and not the one that was asked for.
fn is_contrary(failure: &Failure, subject: &Subject) -> bool {
    failure.cases[failure.culprit].puzzle.rules() != subject.scope.0.rules
}

/// A program `wavers` if it keeps to neither rule for the border. `files` is a path without an extension.
fn describe(
    subject: &Subject,
    failure: &Failure,
    passed: u64,
    wavers: bool,
    files: &Path,
) -> String {
    let headline = match (failure.fault, failure.end) {
        (Fault::Crash, End::Exited(status)) => format!("Crash ({status})"),
        (_, End::Hung) => {
            // Only Linux shows whether a program that has not ended is running.
            let state = if cfg!(target_os = "linux") { "asleep" } else { "not finished" };
            format!("Time-out ({state} after {} s)", (WALL * subject.timeout).as_secs_f64())
        }
        (_, End::TimedOut) => {
            format!("Time-out (over {} s of CPU time)", subject.timeout.as_secs_f64())
        }
        (Fault::Memory, _) => {
            format!("Too much memory ({} or more)", megabytes(failure.cost.memory))
        }
        (Fault::Flood, _) => "Wrong answer: a flood of output".to_owned(),
        _ => "Wrong answer".to_owned(),
    };
    let (headline, passed) = (console::style(headline).bold(), counted(passed, "board"));
    let mut text = format!("{headline}, after {passed} passed.\n");
    if failure.cases.len() > 1 {
        let is_blank = failure.answers.first().is_some_and(String::is_empty);
        let question = if is_blank {
            "The judge wants no blank line between answers."
        } else {
            "Is some state not reset?"
        };
        let (number, count) = (failure.culprit + 1, failure.cases.len());
        text += &format!(
            "It shows on board {number} of these {count}, and not on that board alone. {question}\n"
        );
    }
    text +=
        &format!("\n{}\n\n", String::from_utf8_lossy(&subject.input(&failure.cases)).trim_end());

    let case = &failure.cases[failure.culprit];
    let theirs: Vec<String> = failure.answers.iter().map(|line| quoted(line)).collect();
    let theirs = if theirs.is_empty() { "nothing".to_owned() } else { theirs.join(", then ") };
    text +=
        &format!("Right answer: {}\nThe program:  {theirs}\n", quoted(case.verdict.judge_line()));
    let errors = failure.errors.lines().filter(|_| failure.fault == Fault::Crash);
    for line in errors.filter(|line| !line.is_empty()).take(5) {
        text += &format!("Its stderr:   {}\n", line.replace(char::is_control, " "));
    }
    if failure.fault == Fault::OtherBorder {
        text += match case.puzzle.rules().outside {
            _ if is_contrary(failure, subject) => {
                "\nThis answer is wrong under that other rule. So whichever rule the judge has, one of the two answers is wrong.\n"
            }
            _ if wavers => {
                "\nThat answer would be right under the other rule for the border, but the program does not keep to that rule either.\n"
            }
            false => {
                "\nThat answer is right if links may run outside the board. The statement does not say, and accepted solutions differ.\nIf the program means to allow it, pass --outside.\n"
            }
            true => {
                "\nThat answer is right if links stay inside the board. If the program means that, leave out --outside.\n"
            }
        };
    }
    let story = Explanation::new(&case.puzzle, DEFAULT_BUDGET).to_text(console::colors_enabled());
    let program =
        shell_words(&Vec::from_iter(subject.words.iter().map(|word| word.to_string_lossy())));
    let [input, answers] = ["in", "ans"]
        .map(|extension| shell_words(&[files.with_extension(extension).to_string_lossy()]));
    format!(
        "{text}\n{story}\nThe right answers are in {answers}. To replay:\n  {program} < {input}\n"
    )
}
