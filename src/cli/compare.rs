//! `boardsift compare`.

use super::messenger::Messenger;
use super::{Exit, print, tables};
use crate::Stop;
use crate::results::folder::writer::IfExists;
use anyhow::Result;
use std::path::PathBuf;

#[derive(clap::Args)]
#[command(after_help = "\
Example:
  boardsift survey lianliankan --preset shisen-6x14 --count 5000 --out still
  boardsift solve still/verdicts.csv --override --gravity left --out sliding
  boardsift compare still sliding --out difference")]
pub struct Args {
    /// A results folder, or a CSV file with board and verdict columns
    #[arg(value_name = "A")]
    before: PathBuf,
    /// Another, with the same boards in the same order
    #[arg(value_name = "B")]
    after: PathBuf,
    /// Write compare.csv, differences.csv, changed.csv and a page in this folder
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// Replace those files if they are already there
    #[arg(long, requires = "out")]
    force: bool,
}

pub fn run(Args { before, after, out, force }: Args, stop: &Stop) -> Result<Exit> {
    let if_exists = if force { IfExists::Replace } else { IfExists::Refuse };
    let comparison =
        Messenger::new(stop).engine().compare(&before, &after, out.as_deref(), if_exists)?;
    let files = out.map(|dir| {
        format!("In {}: compare.csv, differences.csv, changed.csv, report.html\n", dir.display())
    });
    print(tables::comparison(&comparison) + &files.unwrap_or_default()).map(|()| Exit::DONE)
}
