//! `boardsift check`.

use super::args::{self, Threads};
use super::messenger::Messenger;
use super::{Exit, say};
use crate::Stop;
use crate::lianliankan::{DEFAULT_BUDGET, Rules};
use crate::request::Settings;
use crate::run::CheckCounts;
use crate::text::grouped;
use anyhow::Result;
use std::path::PathBuf;

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  boardsift check results/runs/lianliankan-1 > checked.csv
  boardsift check claims.csv --outside

It trusts no fast solver. It replays each solution and verifies each proof, and asks for one where a
row has none. Matrix, and a no under movement, are worked out again by a plain search. The rule flags are
only for a file that has no rules column.")]
pub struct Args {
    /// Results folders, and CSV files with board and verdict columns
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// The work that each search or proof gets before its row is unchecked [default: 2e7]
    #[arg(long, value_name = "NODES", value_parser = args::count)]
    budget: Option<u64>,
    #[command(flatten)]
    threads: Threads,
}

pub fn run(args: Args, settings: &Settings, stop: &Stop) -> Result<Exit> {
    let (rules, budget) =
        (settings.rules_over(Rules::default())?, args.budget.unwrap_or(DEFAULT_BUDGET));
    let names_rules = ["outside", "inside", "gravity"].iter().any(|name| settings.has(name));
    if names_rules && args.paths.iter().any(|path| path.is_dir()) {
        say("note: a results folder is checked under its own rules, and not under those given");
    }
    let messenger = Messenger::new(stop);
    let mut engine = messenger.engine().write_to(messenger.stdout(true));
    let counts = args.threads.pool()?.install(|| engine.check(&args.paths, rules, budget, |_| ()));
    messenger.finish();
    let CheckCounts { checked, refuted, unchecked, unreadable } = counts?;
    say(format!(
        "{} checked, {} refuted, {} unchecked",
        grouped(checked),
        grouped(refuted),
        grouped(unchecked)
    ));
    Ok(Exit::finding_if(refuted + unreadable > 0))
}
