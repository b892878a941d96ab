//! The options of the commands that write results, and what they print at the end.

use super::{Exit, print};
use crate::report::folder::Earlier;
use crate::report::manifest::Shard;
use crate::report::measure::Column;
use crate::report::piece::Task;
use crate::report::recorder::Ending;
use crate::report::saved::{FILES, STAGING, TALLY};
use crate::report::terminal;
use crate::text::{counted, say};
use anyhow::Result;
use std::path::{Path, PathBuf};

#[derive(clap::Args)]
pub struct EarlierArgs {
    /// Replace results that are already there, once the new ones are ready
    #[arg(long, conflicts_with = "resume")]
    force: bool,
    /// Go on with an interrupted run that had the same options
    #[arg(long)]
    resume: bool,
}

impl EarlierArgs {
    pub fn choice(&self) -> Earlier {
        match (self.force, self.resume) {
            (true, _) => Earlier::Replace,
            (_, true) => Earlier::Resume,
            _ => Earlier::Refuse,
        }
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
    /// Extra columns, which cost time
    #[arg(long, value_name = "COLUMN,...", value_delimiter = ',')]
    with: Vec<Column>,
    /// Keep only the statistics, and the rows of unknown boards
    #[arg(long)]
    no_verdicts: bool,
    /// Do only part I of N; `report` joins the parts
    #[arg(long, value_name = "I/N")]
    pub shard: Option<Shard>,
    #[command(flatten)]
    pub earlier: EarlierArgs,
}

impl OutArgs {
    pub fn task(&self, budget: u64) -> Task {
        let firsts = self
            .with
            .iter()
            .enumerate()
            .filter(|&(index, column)| !self.with[..index].contains(column));
        Task {
            budget,
            columns: firsts.map(|(_, &column)| column).collect(),
            verdicts: !self.no_verdicts,
            expect: None,
        }
    }
}

/// Prints a run's summary: on standard output, unless the rows went there.
pub fn conclude(ending: &Ending, dir: Option<&Path>, threads: usize, resume: &str) -> Result<Exit> {
    let Ending { tally, finished, pace } = ending;
    let colour =
        if dir.is_some() { console::colors_enabled() } else { console::colors_enabled_stderr() };
    let mut text = terminal::summary(tally, *finished, colour);
    if pace.0 > 0 {
        text += &terminal::pace(*pace, threads);
    }
    match dir {
        Some(dir) => {
            // An unfinished run does not displace earlier results.
            let staged = dir.join(STAGING);
            let dir = if !finished && staged.exists() { &staged } else { dir };
            let files: Vec<&str> = FILES
                .into_iter()
                .filter(|name| *name != TALLY && dir.join(name).exists())
                .collect();
            print(format!("{text}In {}: {}\n", dir.display(), files.join(", ")))?;
        }
        None => say(text.trim_end()),
    }
    if tally.unknown_count() > 0 {
        let advice = if dir.is_some() {
            "`boardsift retry` solves them again with a larger --budget"
        } else {
            "raise --budget to decide them"
        };
        say(format!("{} unknown; {advice}", counted(tally.unknown_count(), "board")));
    }
    let findings = tally.findings + tally.invalid_count();
    if findings > 0 {
        say(counted(findings, "finding"));
    }
    if !finished && dir.is_some() {
        say(format!(
            "Interrupted, so the results are partial. To go on, repeat the run's command with {resume}."
        ));
    }
    Ok(Exit::finding_if(findings > 0))
}
