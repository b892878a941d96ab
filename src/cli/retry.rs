//! `boardsift retry`.

use super::Exit;
use super::args::{self, Threads};
use super::messenger::Messenger;
use super::output::{IfExistsArgs, conclude};
use crate::Stop;
use anyhow::Result;
use std::path::PathBuf;

#[derive(clap::Args)]
#[command(after_help = "\
Example:
  boardsift retry kshisen --budget 1e9 --out kshisen-longer

The new folder has the rows and totals that the whole run would have had with the larger budget.")]
pub struct Args {
    /// A finished results folder; it is left as it is
    dir: PathBuf,
    /// The larger budget
    #[arg(long, value_name = "NODES", value_parser = args::count)]
    budget: u64,
    /// The results folder to write
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    #[command(flatten)]
    if_exists: IfExistsArgs,
    #[command(flatten)]
    threads: Threads,
}

pub fn run(args: Args, stop: &Stop) -> Result<Exit> {
    let messenger = Messenger::new(stop);
    let if_exists = args.if_exists.destination(None).if_exists()?;
    let retry = || messenger.engine().retry(&args.dir, args.budget, &args.out, if_exists);
    conclude(&args.threads.pool()?, &messenger, args.if_exists.how_to_resume(), retry)
        .map(Exit::from)
}
