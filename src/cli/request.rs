//! `boardsift request`, by which `cluster/run.py` sends runs to its workers. It is not promised.

use super::args::Threads;
use super::messenger::Messenger;
use super::output::conclude;
use super::{Exit, print};
use crate::Stop;
use crate::engine::batch::plan::RunPlan;
use crate::request::{Request, Shard};
use crate::results::folder::saved::manifest_in;
use crate::results::folder::writer::IfExists;
use anyhow::{Context, Result};
use std::path::PathBuf;

#[derive(clap::Subcommand)]
pub enum Action {
    /// Print the request of each results folder as a line of JSON, in this version's spelling
    Show { dirs: Vec<PathBuf> },
    /// Do a shard of such a request
    Run {
        request: String,
        #[arg(long)]
        shard: Shard,
        #[arg(long)]
        out: PathBuf,
        #[command(flatten)]
        threads: Threads,
    },
}

pub fn run(action: Action, stop: &Stop) -> Result<Exit> {
    match action {
        Action::Show { dirs } => {
            for dir in dirs {
                let manifest = manifest_in(&dir);
                let manifest =
                    manifest.with_context(|| format!("cannot read {}", dir.display()))?;
                print(serde_json::to_string(&manifest.request)? + "\n")?;
            }
            Ok(Exit::DONE)
        }
        Action::Run { request, shard, out, threads } => {
            let request = Request { shard: Some(shard), ..serde_json::from_str(&request)? };
            let (plan, messenger) =
                (RunPlan::new(request, Some(out), IfExists::Refuse), Messenger::new(stop));
            conclude(&threads.pool()?, &messenger, "", || plan.run(&mut messenger.engine()))
                .map(Exit::from)
        }
    }
}
