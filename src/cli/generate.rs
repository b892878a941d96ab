//! `boardsift generate`.

use super::args::{self, Budget, Threads};
use super::dealing::{self, DealArgs};
use super::messenger::Messenger;
use super::{Exit, flags, print, say};
use crate::corpus::json_deal;
use crate::corpus::test_files::TestFiles;
use crate::error::{OrIo, Result, ensure};
use crate::generators::{Generator, Options};
use crate::lianliankan::{Player, Rules};
use crate::parameters::Setting;
use crate::run::{Dealing, Dealt};
use crate::text::counted;
use crate::{Game, Puzzle, Stop, Verdict, dice};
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
    /// The number of boards [default: 10; with --levels or --reshuffle, 1 of each]
    #[arg(long, value_name = "N", value_parser = args::positive)]
    count: Option<u64>,
    /// How to write them
    #[arg(long, value_name = "NAME", default_value = "judge")]
    format: Format,
    /// Aim at this share of games in which a player gets stuck; 0.1-0.9 rises from the first board to the last
    #[arg(long, value_name = "SHARE", value_parser = shares, help_heading = Game::LianLianKan.title())]
    difficulty: Option<(f64, f64)>,
    /// Who gets stuck: near or random
    #[arg(long, value_name = "NAME", default_value = "near", value_parser = |text: &str| Player::parse(text), help_heading = Game::LianLianKan.title())]
    player: Player,
    /// Deal each position's own cards again over its own cells
    #[arg(long, value_name = "FILE", conflicts_with_all = ["levels", "kinds", "copies"], help_heading = "Levels")]
    reshuffle: Option<PathBuf>,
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
    #[command(flatten)]
    budget: Budget,
    #[command(flatten)]
    deal: DealArgs,
}

fn shares(text: &str) -> Result<(f64, f64)> {
    let (first, last) = text.split_once('-').unwrap_or((text, text));
    Ok((f64::parse(first)?, f64::parse(last)?))
}

pub fn run(args: Args, stop: &Stop) -> anyhow::Result<Exit> {
    let Args {
        game,
        count,
        format,
        difficulty,
        player,
        reshuffle,
        out,
        per_file,
        force,
        threads,
        budget,
        deal,
    } = args;
    let (seed, is_seeded) = (deal.seed.unwrap_or_else(dice::fresh_seed), deal.seed.is_some());
    anyhow::ensure!(
        format == Format::Judge || game == Game::LianLianKan,
        "--format json is for lianliankan"
    );
    anyhow::ensure!(
        format == Format::Judge || out.is_none(),
        "--format json writes one array to standard output; leave out --out"
    );
    // Rules on the command line are at hand for the next command in a pipe.
    let is_kept = out.is_some() || !deal.levels.is_empty();
    let (mut dealing, options) = dealing(game, deal, reshuffle, (seed, budget.nodes))?;
    (dealing.count, dealing.difficulty, dealing.player) =
        (count.unwrap_or(dealing.count), difficulty, player);

    let (messenger, pool) = (Messenger::new(stop), threads.pool()?);
    let mut engine = messenger.engine();
    let plan = pool.install(|| engine.plan(dealing))?;
    let total = plan.boards();
    let mut files =
        out.as_deref().map(|dir| TestFiles::new(dir, game, total, per_file, force)).transpose()?;
    if !is_seeded {
        say(format!("Seed {seed}"));
    }
    if let Some((dir, files)) =
        out.as_ref().zip(files.as_ref()).filter(|(_, files)| files.others > 0)
    {
        say(format!(
            "note: {} keeps {} from before",
            dir.display(),
            counted(files.others, "other numbered file")
        ));
    }
    // The head waits for the first board, so that a failure to find one prints nothing.
    let (mut head, tail) =
        if format == Format::Json { ("[".to_owned(), "\n]\n") } else { game.judge_frame(total) };
    let (answers, mut has_rules, mut written) =
        (files.is_some().then_some((&options, &messenger.stop)), false, 0);
    let write = |boards: &Boards| {
        (has_rules, written) = (has_rules || boards.has_rules, written + boards.ends.len() as u64);
        let Some(files) = &mut files else {
            let mut out = messenger.stdout(false);
            // The first level has no comma before it.
            let text = &boards.text[usize::from(format == Format::Json && !head.is_empty())..];
            let written = out
                .write_all(std::mem::take(&mut head).as_bytes())
                .and_then(|()| out.write_all(text));
            return written.or_io(|| "cannot write to standard output".to_owned());
        };
        let starts = [0].into_iter().chain(boards.ends.iter().map(|&(end, _)| end));
        starts
            .zip(&boards.ends)
            .try_for_each(|(start, &(end, verdict))| files.add(&boards.text[start..end], verdict))
    };
    let finished =
        pool.install(|| engine.deal_out(&plan, |dealt| to_text(&dealt, format, answers), write));
    messenger.finish();
    match (finished?, out) {
        _ if stop.is_requested() => say("Interrupted, so only the first boards were written."),
        (false, _) => {}
        (true, None) => print(head + tail)?,
        (true, Some(dir)) => {
            files.iter_mut().try_for_each(TestFiles::finish)?;
            let files = counted(written.div_ceil(per_file), "pair");
            say(format!(
                "Wrote {} to {} as {files} of .in and .ans files",
                counted(written, "board"),
                dir.display()
            ));
        }
    }
    if has_rules && format == Format::Judge && is_kept {
        say(
            "note: this format does not hold the rules; give them to solve too, or pass --format json",
        );
    }
    Ok(Exit::finding_if(messenger.has_findings()))
}

fn dealing(
    game: Game,
    mut deal: DealArgs,
    reshuffle: Option<PathBuf>,
    (seed, budget): (u64, u64),
) -> anyhow::Result<(Dealing, Options)> {
    let paths: Vec<PathBuf> = deal.levels.iter().chain(&reshuffle).cloned().collect();
    if paths.is_empty() {
        let options = deal.options(budget)?;
        return Ok((Dealing::generated(Generator::new(game, &options, seed)?, 10), options));
    }
    let (files, levels, options) = deal.pack(Some(game), paths)?;
    let options = Options { budget, ..options };
    let dealing = match reshuffle {
        Some(_) => Dealing::reshuffled(files, &options, seed),
        None => Dealing::levels(files, levels, &options, seed),
    };
    Ok((dealing, options))
}

/// Some boards as text.
#[derive(Default)]
struct Boards {
    text: Vec<u8>,
    /// Where each ends in `text`, and its verdict, if answers are wanted.
    ends: Vec<(usize, Verdict)>,
    /// Whether some have rules that are not the default.
    has_rules: bool,
}

fn to_text(dealt: &[Dealt], format: Format, answers: Option<(&Options, &Stop)>) -> Result<Boards> {
    let mut boards = Boards::default();
    for Dealt { puzzle, number, level, aim } in dealt {
        match puzzle {
            Puzzle::LianLianKan(board, rules) if format == Format::Json => {
                boards
                    .text
                    .extend(format!(",\n  {}", json_deal(board, *rules, level, *aim)).bytes());
            }
            _ => puzzle.write_for_judge(&mut boards.text),
        }
        boards.has_rules |= puzzle.rules() != Rules::default();
        if let Some((options, stop)) = answers {
            let verdict = match options.verdict {
                Some(verdict) => verdict,
                None => puzzle.try_verdict(options.budget, stop)?.0,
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
