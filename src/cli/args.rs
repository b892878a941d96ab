//! The options that several commands share.

use crate::base::parameters::Setting;
use anyhow::{Context, Result, ensure};
use rayon::{ThreadPool, ThreadPoolBuilder};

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
    /// Threads to use; no verdict or row depends on it. Their searches share up to 4096 MB, or
    /// as many megabytes as the variable BOARDSIFT_MEMORY says [default: every core]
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
