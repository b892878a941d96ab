//! `boardsift solve`.

use super::Exit;
use super::args::{self, Budget, ReadArgs, Threads};
use super::output::{OutArgs, conclude};
use crate::Verdict;
use crate::batch::progress::Unit;
use crate::corpus::{Chunk, Listing, Plan, STDIN, Shares, types_read};
use crate::report::folder::{Earlier, Folder};
use crate::report::inputs;
use crate::report::manifest::{Input, Manifest, Shard};
use crate::report::measure::Column;
use crate::report::piece::Task;
use crate::report::recorder::Recorder;
use crate::report::saved::RESULTS;
use crate::report::tally::Tally;
use crate::stop;
use crate::text::{counted, say};
use anyhow::{Result, ensure};
use std::path::{Path, PathBuf};

/// With more files than this, progress is counted in files, which spares asking each for its size.
const MANY_FILES: usize = 1000;
/// How many of the skipped extensions are named.
const TYPES_SHOWN: usize = 12;

#[derive(clap::Args)]
#[command(after_help = format!("\
Examples:
  boardsift solve levels/ --outside > verdicts.csv
  boardsift solve levels/ --outside --gravity down --expect yes
  boardsift solve tests/ --check --out checked

In a folder, {} are read, also as .gz or .zst.", types_read()))]
pub struct Args {
    /// Files, folders, or - for standard input
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// Compare with the .ans or .out file beside each file
    #[arg(long)]
    check: bool,
    /// Fail if any board has another verdict
    #[arg(long, value_name = "VERDICT", value_parser = args::verdict())]
    expect: Option<Verdict>,
    #[command(flatten)]
    threads: Threads,
    #[command(flatten)]
    budget: Budget,
    #[command(flatten)]
    input: ReadArgs,
    #[command(flatten)]
    output: OutArgs,
}

pub fn run(args: Args) -> Result<Exit> {
    let pool = args.threads.pool()?;
    let task = Task { expect: args.expect, ..args.output.task(args.budget.nodes) };
    let plan =
        Plan { check: args.check, effort: Column::effort(&task.columns), ..args.input.plan()? };
    let (out, shard, earlier) =
        (args.output.out.as_deref(), args.output.shard, args.output.earlier.choice());
    args.check_combination()?;

    let listing = pool.install(|| Listing::new(&args.paths, RESULTS))?;
    if let Some(dir) = out {
        inputs::ensure_outside(&listing.files, dir)?;
    }
    let shares = shard.map(|_| pool.install(|| Shares::count(&listing, plan)));
    ensure!(!stop::requested(), "interrupted");
    let recorder = match out {
        None => Recorder::to_stdout(&task)?,
        Some(dir) => {
            let paths = args.paths.iter().map(|path| path.to_string_lossy().into_owned()).collect();
            let input = Input {
                paths,
                reading: plan.reading,
                check: args.check,
                digest: shares.as_ref().map(Shares::digest),
            };
            let (folder, saved) = Folder::open(
                dir,
                &Manifest::of_solve(input, plan.rules, task.clone(), shard),
                earlier,
            )?;
            pool.install(|| inputs::record(&listing.files, &folder, saved.is_some()))?;
            Recorder::to_folder(folder, saved.map(|saved| saved.state), Tally::default())?
        }
    };

    let wanted = shares.as_ref().map(|shares| (shares, Shard::range(shard, shares.total())));
    let progress = match &wanted {
        Some((_, boards)) => (Unit::Boards, Some(boards.end - boards.start)),
        None if listing.files.len() > MANY_FILES => (Unit::Files, Some(listing.files.len() as u64)),
        None => (Unit::Bytes, listing.bytes()),
    };
    let work = |chunk: Chunk| {
        let entries = chunk.parts.iter().map(|part| part.entries.len() as u64);
        let done = match progress.0 {
            Unit::Boards => entries.sum(),
            Unit::Files => chunk.files,
            Unit::Bytes => chunk.bytes,
        };
        task.run(&chunk.parts, done)
    };
    let ending = recorder.run(&pool, progress, listing.streams(plan, wanted), work)?;

    if listing.skipped > 0 {
        let types = listing.other_types.iter().take(TYPES_SHOWN);
        let types: Vec<_> = types.map(|name| format!(".{}", name.escape_debug())).collect();
        say(format!(
            "Skipped {}: hidden, results, links to folders, or of another type{}",
            counted(listing.skipped as u64, "file"),
            if types.is_empty() { String::new() } else { format!(" ({})", types.join(" ")) }
        ));
    }
    let exit =
        conclude(&ending, out, pool.current_num_threads(), args.output.earlier.how_to_resume())?;
    let saw_a_game =
        ending.tally.boards() > 0 || ending.tally.invalid.keys().any(|game| !game.is_empty());
    let is_folder = |path: &PathBuf| path.is_dir();
    ensure!(
        saw_a_game || shard.is_some() || !args.paths.iter().all(is_folder),
        "no boards in {}; check the path",
        args.paths[0].display()
    );
    Ok(exit)
}

impl Args {
    fn check_combination(&self) -> Result<()> {
        let resumes = self.output.earlier.choice() == Earlier::Resume;
        ensure!(
            !resumes || self.output.out.is_some(),
            "--resume needs the --out of the run to go on with"
        );
        let reads_twice = resumes || self.output.shard.is_some();
        let is_stream = |path: &PathBuf| {
            path == Path::new(STDIN)
                || path.metadata().is_ok_and(|it| !it.is_file() && !it.is_dir())
        };
        let needs_files = (reads_twice || self.check) && self.paths.iter().any(is_stream);
        ensure!(
            !needs_files,
            "--check, --resume and --shard need files, not a stream; save the input first"
        );
        Ok(())
    }
}
