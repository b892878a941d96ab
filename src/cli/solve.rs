//! `boardsift solve`.

use super::Exit;
use super::args::{ReadArgs, Threads};
use super::messenger::Messenger;
use super::output::{OutArgs, conclude};
use crate::Stop;
use crate::corpus::types_read;
use crate::run::{Files, Source};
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
    /// Compare with the .ans or .out file beside each file
    #[arg(long)]
    check: bool,
    #[command(flatten)]
    threads: Threads,
    #[command(flatten)]
    input: ReadArgs,
    #[command(flatten)]
    output: OutArgs,
}

pub fn run(args: Args, stop: &Stop) -> Result<Exit> {
    let files = Files { check: args.check, ..args.input.files(args.paths.clone())? };
    let job = args.output.job(Source::files(files), args.output.out.clone())?;
    let messenger = Messenger::new(stop);
    let mut engine = messenger.engine();
    if job.out.is_none() {
        engine = engine.write_to(messenger.stdout(args.check || job.task.expect.is_some()));
    }
    let resume = args.output.if_exists.how_to_resume();
    let summary = conclude(&args.threads.pool()?, &messenger, resume, || engine.run(job))?;
    let saw_a_game =
        summary.boards() > 0 || summary.tally.invalid.keys().any(|game| !game.is_empty());
    ensure!(
        saw_a_game
            || !summary.finished
            || args.output.shard.is_some()
            || !args.paths.iter().all(|path| path.is_dir()),
        "no boards in {}; check the path",
        args.paths[0].display()
    );
    Ok(summary.into())
}
