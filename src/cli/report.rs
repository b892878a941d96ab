//! `boardsift report`.

use super::messenger::Messenger;
use super::output::conclude;
use super::{Exit, print, tables};
use crate::Stop;
use crate::engine::batch::report;
use crate::results::folder::writer::IfExists;
use anyhow::Result;
use std::path::PathBuf;

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  boardsift report shards/* --out whole
  boardsift report verdicts.csv --out page
  boardsift report results/runs/matrix-1
  boardsift report results/runs/matrix-1 --by walls,phones")]
pub struct Args {
    /// Results folders, in any order, or folders that hold them; or CSV files with board and verdict columns
    #[arg(required = true, value_name = "PATH")]
    dirs: Vec<PathBuf>,
    /// The folder to write [default: rebuild one folder's summary and page in place]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// Count the rows by one or two of their columns, into by.csv and onto the page
    #[arg(long, value_name = "COLUMN[,COLUMN]", value_delimiter = ',')]
    by: Vec<String>,
    /// Replace results that are already there
    #[arg(long)]
    force: bool,
}

pub fn run(args: Args, stop: &Stop) -> Result<Exit> {
    let if_exists = if args.force { IfExists::Replace } else { IfExists::Refuse };
    let (messenger, pool) =
        (Messenger::new(stop), rayon::ThreadPoolBuilder::new().num_threads(1).build()?);
    let report = || {
        report::report(
            &mut messenger.engine(),
            &args.dirs,
            args.out.as_deref(),
            if_exists,
            &args.by,
        )
    };
    let summary = if args.by.is_empty() {
        conclude(&pool, &messenger, "--resume", report)?
    } else {
        let summary = report()?;
        let dir = summary.dir().expect("a report has a folder");
        let breakdown = report::count_by(dir, &args.by, if_exists, stop)?;
        let partial =
            if summary.is_finished() { "" } else { "Partial: this run has not finished.\n" };
        print(format!(
            "{}{partial}In {}: by.csv, report.html, figures/\n",
            tables::breakdown(&breakdown),
            dir.display()
        ))?;
        summary
    };
    // What the runs found was their finding, but no shard can judge a whole level.
    let has_read_files = !args.dirs.iter().any(|path| path.is_dir());
    Ok(Exit::finding_if(
        if has_read_files { summary.findings() } else { summary.findings_of_whole() } > 0,
    ))
}
