//! The options of the commands that write results, and what they print at the end.

use super::messenger::Messenger;
use super::streams::{print, say};
use super::{Exit, summary};
use crate::base::text::counted;
use crate::engine::batch::destination::Destination;
use crate::results::folder::figures;
use crate::results::folder::saved::{self, BY, TALLY};
use crate::results::summary::Summary;
use anyhow::Result;
use rayon::ThreadPool;
use std::path::PathBuf;
use std::time::Instant;

#[derive(clap::Args)]
pub struct IfExistsArgs {
    /// Replace results that are already there; finished ones stay until the new ones are ready
    #[arg(long)]
    force: bool,
    /// Go on with an interrupted run that had the same options
    #[arg(long)]
    resume: bool,
}

impl IfExistsArgs {
    pub fn destination(&self, out: Option<PathBuf>) -> Destination {
        Destination { out, usual_parent: None, force: self.force, resume: self.resume }
    }

    /// What must change in this command for it to go on after an interruption.
    pub fn how_to_resume(&self) -> &'static str {
        if self.force { "--resume in place of --force" } else { "--resume" }
    }
}

#[derive(clap::Args)]
#[command(next_help_heading = "Results")]
pub struct OutArgs {
    /// The results folder to write
    #[arg(long, value_name = "DIR")]
    pub out: Option<PathBuf>,
    #[command(flatten)]
    pub if_exists: IfExistsArgs,
}

/// Does `run` on the pool, and prints its summary: on standard output, unless the rows went there.
pub fn conclude(
    pool: &ThreadPool,
    messenger: &Messenger,
    resume: &str,
    run: impl FnOnce() -> crate::base::error::Result<Summary> + Send,
) -> Result<Summary> {
    let start = Instant::now();
    let ended = pool.install(run);
    messenger.finish();
    let ended = ended?;
    let Summary { tally, finished, dir, solved_now, .. } = &ended;
    let colour =
        if dir.is_some() { console::colors_enabled() } else { console::colors_enabled_stderr() };
    let mut text = summary::table(tally, *finished, colour);
    if *solved_now > 0 {
        text += &summary::pace(*solved_now, start.elapsed(), pool.current_num_threads());
    }
    match dir {
        Some(dir) => {
            let mut files = saved::files_in(dir);
            files.retain(|name| ![TALLY, BY].contains(name));
            files.extend(figures::has_own(dir).then_some("figures/"));
            print(format!("{text}In {}: {}\n", dir.display(), files.join(", ")))?;
        }
        // The reader of the rows has gone, and wants no more.
        None if !finished && messenger.stop.is_own_request() => return Ok(ended),
        None => say(text.trim_end()),
    }
    summary::hard_deals(tally).filter(|_| *solved_now > 0).into_iter().for_each(say);
    if tally.unknown_count() > 0 {
        let advice = match dir {
            Some(_) => "`boardsift retry` solves them again with a larger --budget",
            None => "raise --budget to decide them",
        };
        say(format!("{} unknown; {advice}", counted(tally.unknown_count(), "board")));
    }
    if ended.findings() > 0 {
        say(counted(ended.findings(), "finding"));
    }
    if !finished && dir.is_some() {
        say(format!(
            "Interrupted, so the results are partial. To go on, repeat the run's command with {resume}."
        ));
    }
    Ok(ended)
}

impl From<Summary> for Exit {
    fn from(summary: Summary) -> Self {
        Self::finding_if(summary.findings() > 0)
    }
}
