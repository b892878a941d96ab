//! `boardsift fuzz`.

use super::args::{self, RuleArgs, Threads};
use super::{Exit, dealing, flags, print, progress, say};
use crate::explain::Explanation;
use crate::fuzz::{self, Boards, End, Failure, Fault, Limits, Subject};
use crate::generators::{MIXED, Options};
use crate::lianliankan::{DEFAULT_BUDGET, Rules};
use crate::run::{Progress, Unit};
use crate::text::{counted, quoted, shell_words};
use crate::{Game, Stop, dice};
use anyhow::{Context, Result, ensure};
use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};
use std::time::Duration;

const USUAL_TIME: Duration = Duration::from_secs(10);

#[derive(clap::Args)]
#[command(after_help = dealing::help("\
\x20 boardsift fuzz matrix -- ./solution
  boardsift fuzz lianliankan --family knot --time 30 -- python3 solution.py"))]
pub struct Args {
    /// The game
    #[arg(value_parser = flags::game())]
    game: Game,
    /// The program and its arguments; it is run without a shell
    #[arg(last = true, required = true, value_name = "PROGRAM")]
    program: Vec<OsString>,
    /// Look for this long, and shrink for as long again [default: 10, or no limit with --count]
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    time: Option<Duration>,
    /// Stop after this many boards
    #[arg(long, value_name = "N", value_parser = args::positive)]
    count: Option<u64>,
    /// The limit for one run [default: the judge's, 4 for Matrix and 1 for Lian Lian Kan]
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    timeout: Option<Duration>,
    /// The seed of the boards [default: a fresh one, which is printed]
    #[arg(long, value_name = "S")]
    seed: Option<u64>,
    /// How boards are made; see the list below
    #[arg(long, value_name = "NAME", default_value = MIXED.name)]
    family: String,
    /// Where to write failure.in and failure.ans [default: results/runs/fuzz-GAME-SEED]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    #[command(flatten)]
    threads: Threads,
    #[command(flatten)]
    rules: RuleArgs,
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.parse().ok().filter(|seconds| (0.001..=1e8).contains(seconds));
    seconds
        .map(Duration::from_secs_f64)
        .ok_or("expected a positive number of seconds, such as 5 or 0.5")
}

pub fn run(args: Args, stop: &Stop) -> Result<Exit> {
    let (game, seed) = (args.game, args.seed.unwrap_or_else(dice::fresh_seed));
    let options = Options {
        family: Some(args.family),
        rules: args.rules.over(Rules::default())?,
        ..Options::default()
    };
    let boards = Boards::new(game, &options, seed, stop)?;
    let judges_limit = Duration::from_secs(if game == Game::Matrix { 4 } else { 1 });
    let subject = Subject {
        game,
        words: args.program,
        timeout: args.timeout.unwrap_or(judges_limit),
        stop: stop.clone(),
    };
    let time = args.time.or(args.count.is_none().then_some(USUAL_TIME));
    let limits = Limits {
        boards: args.count.unwrap_or(u64::MAX),
        time,
        shrinking: time.unwrap_or(6 * USUAL_TIME),
    };

    let dir = args
        .out
        .unwrap_or_else(|| Path::new("results").join("runs").join(format!("fuzz-{game}-{seed}")));
    // The folder is made only if there is something to put in it.
    let nearest = dir.ancestors().find(|path| path.exists()).unwrap_or(Path::new("."));
    tempfile::tempfile_in(nearest)
        .with_context(|| format!("cannot write in {}; choose another --out", dir.display()))?;
    if args.seed.is_none() {
        say(format!("Seed {seed}"));
    }

    let bar = progress::bar(&Progress { done: 0, total: args.count, unit: Unit::Boards });
    let hunted = args
        .threads
        .pool()?
        .install(|| fuzz::hunt(&subject, &boards, &limits, |passed| bar.set_position(passed)));
    bar.finish_and_clear();
    match hunted? {
        (passed, None) => {
            ensure!(passed > 0, "no board was tried; raise --time or choose another --family");
            print(format!("No failure in {}.\n", counted(passed, "board"))).map(|()| Exit::DONE)
        }
        (passed, Some(failure)) => {
            let answers: String =
                failure.cases.iter().flat_map(|case| [case.verdict.judge_line(), "\n"]).collect();
            let written = fs::create_dir_all(&dir)
                .and_then(|()| fs::write(dir.join("failure.in"), subject.input(&failure.cases)))
                .and_then(|()| fs::write(dir.join("failure.ans"), answers));
            print(describe(&subject, &failure, passed, &dir))?;
            written
                .with_context(|| format!("cannot write in {}", dir.display()))
                .map(|()| Exit::FINDING)
        }
    }
}

fn describe(subject: &Subject, failure: &Failure, passed: u64, dir: &Path) -> String {
    let headline = match (failure.fault, failure.end) {
        (Fault::Crash, End::Exited(status)) => format!("Crash ({status})"),
        (Fault::TimeOut, _) => format!("Time-out (over {} s)", subject.timeout.as_secs_f64()),
        (Fault::Flood, _) => "Wrong answer: a flood of output".to_owned(),
        _ => "Wrong answer".to_owned(),
    };
    let mut text = format!(
        "{}, after {} passed.\n",
        console::style(headline).bold(),
        counted(passed, "board")
    );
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
    text += &format!("Right answer: {}\n", quoted(case.verdict.judge_line()));
    text += &format!(
        "The program:  {}\n",
        if theirs.is_empty() { "nothing".to_owned() } else { theirs.join(", then ") }
    );
    for line in failure
        .errors
        .lines()
        .filter(|line| failure.fault == Fault::Crash && !line.is_empty())
        .take(5)
    {
        text += &format!("Its stderr:   {}\n", line.replace(char::is_control, " "));
    }
    if failure.fault == Fault::OtherBorder {
        text += match case.puzzle.rules().outside {
            false => {
                "\nThat answer is right if links may run outside the board. The statement does not say, and accepted solutions differ.\nIf the program means to allow it, pass --outside.\n"
            }
            true => {
                "\nThat answer is right if links stay inside the board. If the program means that, leave out --outside.\n"
            }
        };
    }
    text += &format!(
        "\n{}\n",
        Explanation::new(&case.puzzle, DEFAULT_BUDGET).to_text(console::colors_enabled())
    );

    let program: Vec<_> = subject.words.iter().map(|word| word.to_string_lossy()).collect();
    let [input, answers] =
        ["failure.in", "failure.ans"].map(|name| shell_words(&[dir.join(name).to_string_lossy()]));
    text + &format!(
        "The right answers are in {answers}. To replay:\n  {} < {input}\n",
        shell_words(&program)
    )
}
