//! `boardsift check`.

use super::args::{self, Threads};
use super::messenger::Messenger;
use super::{Exit, say};
use crate::Stop;
use crate::base::text::grouped;
use crate::engine::batch::CheckCounts;
use crate::engine::batch::check::check_rows;
use crate::lianliankan::DEFAULT_BUDGET;
use crate::request::Settings;
use anyhow::Result;
use std::path::PathBuf;

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  boardsift check results/runs/lianliankan-1 > checked.csv
  boardsift check claims.csv --outside

It trusts no fast solver. It replays each solution and verifies each proof, and asks for one where a
row has none. Matrix, and a no under movement, are worked out again by a plain search. A rule flag fills in
for each row that does not name that rule.")]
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

pub fn run(args: Args, mut settings: Settings, stop: &Stop) -> Result<Exit> {
    args.paths.iter().for_each(|path| _ = settings.add_path(path));
    let (request, budget) = (settings.request()?, args.budget.unwrap_or(DEFAULT_BUDGET));
    let messenger = Messenger::new(stop);
    let mut engine = messenger.engine().write_to(messenger.stdout(true));
    let counts = args.threads.pool()?.install(|| check_rows(&mut engine, &request, budget, |_| ()));
    messenger.finish();
    let CheckCounts { checked, refuted, unchecked, .. } = counts?;
    say(format!(
        "{} checked, {} refuted, {} unchecked",
        grouped(checked),
        grouped(refuted),
        grouped(unchecked)
    ));
    Ok(Exit::finding_if(messenger.has_findings()))
}
