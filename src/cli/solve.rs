//! `boardsift solve`.

use super::Exit;
use super::args::Threads;
use super::messenger::Messenger;
use super::output::{OutArgs, conclude};
use crate::Stop;
use crate::input::files::types_read;
use crate::request::Settings;
use anyhow::{Result, ensure};
use std::path::PathBuf;

#[derive(clap::Args)]
#[command(after_help = format!("\
Examples:
  boardsift solve levels/ --outside > verdicts.csv
  boardsift solve levels/ --outside --gravity down --expect yes
  boardsift solve tests/ --check --out checked

In a folder, {} are read, also as .gz or .zst.", types_read(false)))]
pub struct Args {
    /// Files, folders, or - for standard input
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,
    #[command(flatten)]
    threads: Threads,
    #[command(flatten)]
    output: OutArgs,
}

pub fn run(args: Args, mut settings: Settings, stop: &Stop) -> Result<Exit> {
    args.paths.iter().for_each(|path| _ = settings.add_path(path));
    let plan = args.output.if_exists.destination(args.output.out).plans(&settings)?.remove(0);
    let messenger = Messenger::new(stop);
    let mut engine = messenger.engine();
    if plan.out.is_none() {
        engine = engine.write_to(
            messenger.stdout(settings.has("check") || plan.request.task.expect.is_some()),
        );
    }
    let resume = args.output.if_exists.how_to_resume();
    let summary = conclude(&args.threads.pool()?, &messenger, resume, || plan.run(&mut engine))?;
    let saw_a_game =
        summary.boards() > 0 || summary.tally.invalid.keys().any(|game| !game.is_empty());
    let saw_all = summary.finished && !settings.has("shard");
    let is_empty = saw_all && !saw_a_game && args.paths.iter().all(|path| path.is_dir());
    ensure!(!is_empty, "no boards in {}; check the path", args.paths[0].display());
    Ok(summary.into())
}
