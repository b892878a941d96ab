//! `boardsift retry`.

use super::Exit;
use super::args::{self, Threads};
use super::output::{EarlierArgs, conclude};
use crate::batch::progress::Unit;
use crate::corpus::is_same_path;
use crate::report::folder::Folder;
use crate::report::join;
use crate::report::recorder::Recorder;
use crate::report::retry::{self, Stretches};
use crate::report::saved::Saved;
use crate::text::say;
use anyhow::{Result, ensure};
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
    earlier: EarlierArgs,
    #[command(flatten)]
    threads: Threads,
}

pub fn run(args: Args) -> Result<Exit> {
    let found = join::find(std::slice::from_ref(&args.dir))?;
    if let [.., inner] = &found[..] {
        ensure!(
            *inner == args.dir,
            "that holds other results folders; name one, such as {}",
            inner.display()
        );
    }
    let first = Saved::read(&args.dir)?;
    first.ensure_finished()?;
    let (mut manifest, budget) = (first.manifest.clone(), first.manifest.task.budget);
    ensure!(args.budget > budget, "that run had a budget of {budget}; give a larger --budget");
    ensure!(
        !is_same_path(&args.dir, &args.out),
        "{} is the input; choose another --out",
        args.out.display()
    );
    ensure!(
        manifest.runs().iter().all(|run| run.setting("verdict").is_none()),
        "with --verdict the budget chose the boards, and none is unknown; run survey again with the larger --budget"
    );
    if manifest.task.expect.is_some() || manifest.input.as_ref().is_some_and(|input| input.check) {
        say(
            "note: --check and --expect are not applied again; for that, run solve with the larger --budget",
        );
    }
    let (stretches, pool) = (Stretches::new(&first)?, args.threads.pool()?);

    manifest.retry_with(args.budget);
    let (folder, saved) = Folder::open(&args.out, &manifest, args.earlier.choice())?;
    let mut tally = first.state.tally;
    let progress = (Unit::Boards, Some(tally.unknown_count()));
    tally.forget_unknown();
    tally.findings = 0;
    let recorder = Recorder::to_folder(folder, saved.map(|saved| saved.state), tally)?;
    let ending = recorder.run(&pool, progress, [stretches].into_iter(), |stretch| {
        retry::work(&manifest.task, stretch)
    })?;
    conclude(&ending, Some(&args.out), pool.current_num_threads(), args.earlier.how_to_resume())
}
