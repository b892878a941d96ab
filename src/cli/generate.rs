//! `boardsift generate`.

use super::args::{self, Threads};
use super::messenger::Messenger;
use super::{Exit, dealing, flags, print, say};
use crate::corpus::test_files::TestFiles;
use crate::error::{OrIo, Result, ensure};
use crate::lianliankan::Rules;
use crate::pipeline::deal::Dealt;
use crate::reading::levels::json_deal;
use crate::request::{Request, Settings};
use crate::text::counted;
use crate::{Game, Puzzle, Stop, Verdict};
use std::io::Write;
use std::path::PathBuf;

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum Format {
    /// The contest's input
    Judge,
    /// Lian Lian Kan: one array of levels, each with its rules
    Json,
}

#[derive(clap::Args)]
#[command(after_help = dealing::help("\
\x20 boardsift generate matrix --family long --count 5
  boardsift generate lianliankan --preset kshisen --verdict yes --count 50 --out levels
  boardsift generate lianliankan --levels pack.json --verdict yes --difficulty 0.1-0.6 --format json
  boardsift generate matrix --family mixed --count 600 --per-file 30 --out data/secret"))]
pub struct Args {
    /// The game
    #[arg(value_parser = flags::game())]
    game: Game,
    /// How to write them
    #[arg(long, value_name = "NAME", default_value = "judge")]
    format: Format,
    /// Write numbered .in and .ans files in this folder, not to standard output
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// The boards in each file
    #[arg(long, value_name = "N", default_value_t = 1, requires = "out", value_parser = args::positive)]
    per_file: u64,
    /// Overwrite numbered files that are already there
    #[arg(long, requires = "out")]
    force: bool,
    #[command(flatten)]
    threads: Threads,
}

pub fn run(args: Args, settings: &Settings, stop: &Stop) -> anyhow::Result<Exit> {
    let Args { game, format, out, per_file, force, threads } = args;
    if format == Format::Json && game != Game::LianLianKan {
        anyhow::bail!("--format json is for lianliankan");
    } else if format == Format::Json && out.is_some() {
        anyhow::bail!("--format json writes one array to standard output; leave out --out");
    } else if format != Format::Json && settings.has("keep-values") {
        anyhow::bail!("only --format json can keep a level's values; pass that too");
    }
    // Rules on the command line are at hand for the next command in a pipe.
    let is_kept = out.is_some() || settings.has("levels") || settings.has("reshuffle");
    let request = settings.dealing()?.into_request()?;
    let (messenger, pool) = (Messenger::new(stop), threads.pool()?);
    let mut engine = messenger.engine();
    let plan = pool.install(|| engine.read_and_plan(&request))?;
    let total = plan.total;
    let mut files =
        out.as_deref().map(|dir| TestFiles::new(dir, game, total, per_file, force)).transpose()?;
    if let Some(seed) = request.seed.filter(|_| !settings.has("seed")) {
        say(format!("Seed {seed}"));
    }
    if let (Some(dir), Some(TestFiles { others: others @ 1.., .. })) = (&out, &files) {
        let others = counted(*others, "other numbered file");
        say(format!("note: {} keeps {others} from before", dir.display()));
    }
    // The head waits for the first board, so that a failure to find one prints nothing.
    let (mut head, tail) =
        if format == Format::Json { ("[".to_owned(), "\n]\n") } else { game.judge_frame(total) };
    let keeps_values = settings.has("keep-values");
    let mut has_other_ids = false;
    let (answers, mut has_rules, mut written) =
        (files.is_some().then_some((&request, &messenger.stop)), false, 0);
    let write = |boards: &Printed| {
        (has_rules, written) = (has_rules || boards.has_rules, written + boards.ends.len() as u64);
        has_other_ids |= boards.has_other_ids;
        let Some(files) = &mut files else {
            let mut out = messenger.stdout(false);
            // The first level has no comma before it.
            let text = &boards.text[usize::from(format == Format::Json && !head.is_empty())..];
            let written = out
                .write_all(std::mem::take(&mut head).as_bytes())
                .and_then(|()| out.write_all(text));
            return written.or_io(|| "cannot write to standard output");
        };
        let starts = [0].into_iter().chain(boards.ends.iter().map(|&(end, _)| end));
        starts
            .zip(&boards.ends)
            .try_for_each(|(start, &(end, verdict))| files.add(&boards.text[start..end], verdict))
    };
    let finished = pool.install(|| {
        engine.deal_out(&plan, |dealt| to_text(&dealt, format, keeps_values, answers), write)
    });
    messenger.finish();
    match (finished?, out) {
        _ if stop.is_requested() => say("Interrupted, so only the first boards were written."),
        (false, _) => {}
        (true, None) => print(head + tail)?,
        (true, Some(dir)) => {
            files.iter_mut().try_for_each(TestFiles::finish)?;
            let (boards, pairs) =
                (counted(written, "board"), counted(written.div_ceil(per_file), "pair"));
            say(format!("Wrote {boards} to {} as {pairs} of .in and .ans files", dir.display()));
        }
    }
    if has_rules && format == Format::Judge && is_kept {
        say(
            "note: this format does not hold the rules; give them to solve too, or pass --format json",
        );
    }
    if has_other_ids {
        say(
            "note: some cells are written with other ids than their levels have; --keep-values keeps those",
        );
    }
    Ok(Exit::finding_if(messenger.has_findings()))
}

/// Some boards as text.
#[derive(Default)]
struct Printed {
    text: Vec<u8>,
    /// Where each ends in `text`, and its verdict, if answers are wanted.
    ends: Vec<(usize, Verdict)>,
    /// Whether some have rules that are not the default.
    has_rules: bool,
    has_other_ids: bool,
}

fn to_text(
    dealt: &[Dealt],
    format: Format,
    keeps_values: bool,
    answers: Option<(&Request, &Stop)>,
) -> Result<Printed> {
    let mut boards = Printed::default();
    for Dealt { puzzle, number, keys, ids, aim } in dealt {
        match puzzle {
            Puzzle::LianLianKan(board, rules) if format == Format::Json => {
                let level = json_deal(board, *rules, keys, ids.filter(|_| keeps_values), *aim);
                boards.text.extend(format!(",\n  {level}").bytes());
                boards.has_other_ids |=
                    !keeps_values && ids.is_some_and(|ids| ids.differ_from_numbers(board));
            }
            _ => puzzle.write_for_judge(&mut boards.text),
        }
        boards.has_rules |= puzzle.rules() != Rules::default() || puzzle.has_obstacles();
        if let Some((request, stop)) = answers {
            let verdict = match request.dealing.and_then(|dealing| dealing.verdict) {
                Some(verdict) => verdict,
                None => puzzle.try_verdict(request.task.budget, stop)?.0,
            };
            ensure!(
                verdict != Verdict::Unknown,
                NotFound,
                "board {number} is undecided, so it has no answer; raise --budget, or pass --verdict yes"
            );
            boards.ends.push((boards.text.len(), verdict));
        }
    }
    Ok(boards)
}
