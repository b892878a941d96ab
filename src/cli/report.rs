//! `boardsift report`.

use super::Exit;
use super::messenger::Messenger;
use super::output::conclude;
use crate::Stop;
use crate::corpus::is_same_path;
use crate::run::IfExists;
use crate::store::join;
use anyhow::{Result, ensure};
use std::path::PathBuf;

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  boardsift report shards/* --out whole
  boardsift report results/runs/matrix-1")]
pub struct Args {
    /// Results folders, in any order, or folders that hold them
    #[arg(required = true, value_name = "DIR")]
    dirs: Vec<PathBuf>,
    /// The joined folder to write [default: rebuild one folder's summary and page in place]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// Replace results that are already there
    #[arg(long)]
    force: bool,
}

pub fn run(args: Args, stop: &Stop) -> Result<Exit> {
    let dirs = join::find(&args.dirs)?;
    let out = args.out.filter(|out| !matches!(&dirs[..], [dir] if is_same_path(out, dir)));
    ensure!(out.is_some() || dirs.len() == 1, "joining {} folders needs an --out", dirs.len());
    let if_exists = if args.force { IfExists::Replace } else { IfExists::Refuse };
    let (messenger, pool) =
        (Messenger::new(stop), rayon::ThreadPoolBuilder::new().num_threads(1).build()?);
    let summary = conclude(&pool, &messenger, "--resume", || match &out {
        Some(out) => messenger.engine().join(&dirs, out, if_exists),
        None => messenger.engine().report(&dirs[0]),
    })?;
    // What the runs found was their finding, but no shard can judge a whole level.
    Ok(Exit::finding_if(summary.failed_levels().next().is_some()))
}
