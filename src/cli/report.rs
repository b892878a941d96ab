//! `boardsift report`.

use super::Exit;
use super::output::conclude;
use crate::corpus::is_same_path;
use crate::report::folder::{self, Earlier};
use crate::report::join;
use crate::report::recorder::Ending;
use crate::report::saved::Saved;
use anyhow::{Result, ensure};
use std::path::{Path, PathBuf};
use std::time::Duration;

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

pub fn run(args: Args) -> Result<Exit> {
    let dirs = join::find(&args.dirs)?;
    let is_out = |dir: &Path| args.out.as_ref().is_none_or(|out| is_same_path(out, dir));
    let (dir, tally, finished) = match (&args.out, &dirs[..]) {
        (_, [dir]) if is_out(dir) => {
            let saved = Saved::read(dir)?;
            folder::refresh(&saved)?;
            (dir, saved.state.tally, saved.manifest.finished)
        }
        (None, _) => anyhow::bail!("joining {} folders needs an --out", dirs.len()),
        (Some(out), _) => {
            ensure!(
                !dirs.iter().any(|dir| is_out(dir)),
                "{} is one of the inputs; choose another --out",
                out.display()
            );
            (
                out,
                join::join(
                    &dirs,
                    out,
                    if args.force { Earlier::Replace } else { Earlier::Refuse },
                )?,
                true,
            )
        }
    };
    // What the runs found was their finding, not this command's.
    conclude(&Ending { tally, finished, pace: (0, Duration::ZERO) }, Some(dir), 0, "--resume")
        .map(|_| Exit::DONE)
}
