//! `boardsift generate`.

use super::args::{self, Threads};
use super::messenger::Messenger;
use super::{Exit, flags, say};
use crate::engine::batch::corpus::{CorpusOutput, plan_corpora, write_corpus};
use crate::request::Settings;
use crate::results::corpus::board_format::BoardFormat;
use crate::{Game, Stop};
use anyhow::Result;
use std::path::PathBuf;

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  boardsift generate --count 1000 --out corpus
  boardsift generate matrix --family long --count 5
  boardsift generate lianliankan --preset kshisen --verdict yes --count 50 --out corpus/kshisen
  boardsift generate lianliankan --levels pack.json --verdict yes --difficulty 0.1-0.6 --format json
  boardsift generate matrix --family mixed --count 600 --per-file 30 --out data/secret")]
pub struct Args {
    /// The game [default: each game that the options suit, in a folder of its own]
    #[arg(value_parser = flags::game())]
    game: Option<Game>,
    /// How to write them [default: judge where that loses no rule, and otherwise csv]
    #[arg(long, value_name = "NAME", value_parser = flags::choice::<BoardFormat>())]
    format: Option<BoardFormat>,
    /// Write files in this folder, with boardsift.rules if they need it, and not to standard output
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// The boards in each file [default: 1 for judge, and otherwise all]
    #[arg(long, value_name = "N", requires = "out", value_parser = args::positive)]
    per_file: Option<u64>,
    /// Replace files that are already there
    #[arg(long, requires = "out")]
    force: bool,
    #[command(flatten)]
    threads: Threads,
}

pub fn run(args: Args, settings: &Settings, stop: &Stop) -> Result<Exit> {
    let Args { format, out, per_file, force, threads, .. } = args;
    let (output, pool) = (CorpusOutput { format, out, per_file, force }, threads.pool()?);
    let planner = Messenger::new(stop);
    let corpora = pool.install(|| plan_corpora(&mut planner.engine(), settings, &output))?;
    planner.finish();
    if !settings.has("seed") {
        say(format!("Seed {}", corpora[0].seed()));
    }
    let mut has_findings = planner.has_findings();
    for corpus in corpora {
        let messenger = planner.for_next_part();
        let mut engine = messenger.engine().write_to(messenger.stdout(false));
        let written = pool.install(|| write_corpus(&mut engine, corpus, None));
        messenger.finish();
        has_findings |= messenger.has_findings();
        if !written? {
            stop.is_requested().then(|| say("Interrupted, so only the first boards were written."));
            break;
        }
    }
    Ok(Exit::finding_if(has_findings))
}
