//! The options that several commands share.

use super::flags::Flags;
use crate::corpus::{Output, read_text};
use crate::lianliankan::{DEFAULT_BUDGET, Rules};
use crate::parameters::Setting;
use crate::run::{Files, Reading};
use anyhow::{Context, Result, ensure};
use rayon::{ThreadPool, ThreadPoolBuilder};
use std::path::PathBuf;

pub fn count(text: &str) -> Result<u64> {
    Ok(u64::parse(text)?)
}

pub fn positive(text: &str) -> Result<u64> {
    let count = count(text)?;
    ensure!(count > 0, "expected at least 1");
    Ok(count)
}

#[derive(clap::Args)]
pub struct Threads {
    /// Threads to use; no verdict or row depends on it. Their searches share 4096 MB, or as many
    /// megabytes as the variable BOARDSIFT_MEMORY says [default: every core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
}

impl Threads {
    pub fn pool(&self) -> Result<ThreadPool> {
        let builder = ThreadPoolBuilder::new()
            .stack_size(8 << 20)
            .num_threads(self.threads.map_or(0, usize::from));
        builder.build().context("cannot start the threads; lower --threads")
    }
}

#[derive(clap::Args)]
pub struct Budget {
    /// The search that one Lian Lian Kan board gets before it is unknown; a node takes a microsecond or so
    #[arg(long = "budget", value_name = "NODES", default_value_t = DEFAULT_BUDGET, value_parser = count)]
    pub nodes: u64,
}

#[derive(clap::Args)]
pub struct RuleArgs {
    #[command(flatten)]
    rules: Flags<Rules>,
    /// Keep links inside, as the published POJ solution does; the statement does not say [default]
    #[arg(long, conflicts_with = "outside", help_heading = crate::Game::LianLianKan.title())]
    inside: bool,
}

impl RuleArgs {
    /// `base`, changed by the flags that were given.
    pub fn over(&self, base: Rules) -> Result<Rules> {
        Ok(self.rules.over(Rules { outside: base.outside && !self.inside, ..base })?)
    }
}

#[derive(clap::Args)]
#[command(next_help_heading = "Input")]
pub struct ReadArgs {
    #[command(flatten)]
    reading: Flags<Reading>,
    #[command(flatten)]
    rules: RuleArgs,
}

impl ReadArgs {
    pub fn files(self, paths: Vec<PathBuf>) -> Result<Files> {
        files(self.reading, &self.rules, paths)
    }
}

pub fn files<const FOR_LEVELS: bool>(
    mut flags: Flags<Reading, FOR_LEVELS>,
    rules: &RuleArgs,
    paths: Vec<PathBuf>,
) -> Result<Files> {
    flags.resolve("map", |filter| match filter.strip_prefix('@') {
        Some(path) => {
            read_text(path.as_ref()).with_context(|| format!("cannot read the filter in {path}"))
        }
        None => Ok(filter.trim_start().to_owned()),
    })?;
    let reading = flags.get()?;
    ensure!(
        !rules.inside || reading.padding == 0,
        "--padding lets links run outside; leave out --inside"
    );
    let rules = rules.over(Rules::default())?;
    reading.check()?;
    let Reading { empty, stone, .. } = reading;
    ensure!(
        flags.text("stone").is_none() || stone != empty,
        "--empty and --stone are both {empty}; give each its own number"
    );
    let output = same_file::Handle::stdout().ok().and_then(Output::new);
    Ok(Files { reading, rules, output, ..Files::new(paths) })
}
