//! `boardsift survey`.

use super::args::Threads;
use super::messenger::Messenger;
use super::output::{OutArgs, conclude};
use super::{Exit, dealing, flags, print, say};
use crate::engine::batch::plan::RunPlan;
use crate::request::Settings;
use crate::{Game, Stop};
use anyhow::Result;
use std::path::Path;

#[derive(clap::Args)]
#[command(after_help = dealing::help("\
\x20 boardsift survey
  boardsift survey matrix --walls 32-56 --count 1e8 --no-verdicts
  boardsift survey lianliankan --preset shisen-8x18 --precision 0.01 --out 8x18
  boardsift survey --levels chapters/ --outside --map '.[] | {name: .id, grid: .map, kinds: .icons}'

Results go to results/runs/GAME-SEED unless --out says otherwise."))]
pub struct Args {
    /// The game [default: each game that the options suit, in a folder of its own]
    #[arg(value_parser = flags::game())]
    game: Option<Game>,
    #[command(flatten)]
    threads: Threads,
    #[command(flatten)]
    output: OutArgs,
}

pub fn run(Args { threads, output, .. }: Args, settings: &Settings, stop: &Stop) -> Result<Exit> {
    let mut destination = output.if_exists.destination(output.out);
    destination.usual_parent = Some(Path::new("results").join("runs"));
    let (plans, pool) = (destination.plans(settings)?, threads.pool()?);
    let chosen_seed = plans[0].request.seed().filter(|_| !settings.has("seed"));
    // Every folder is checked before any work.
    let opener = Messenger::new(stop);
    let open = |plan: RunPlan<'static>| plan.open(&mut opener.engine());
    let runs = pool.install(|| plans.into_iter().map(open).collect::<Result<Vec<_>, _>>())?;
    opener.finish();
    let mut resume = output.if_exists.how_to_resume().to_owned();
    if let Some(seed) = chosen_seed {
        say(format!("Seed {seed}"));
        resume = format!("--seed {seed} {resume}");
    }
    let mut findings = 0;
    for (index, run) in
        runs.into_iter().enumerate().take_while(|(index, _)| *index == 0 || !stop.is_requested())
    {
        print(if index == 0 { "" } else { "\n" })?;
        let messenger = Messenger::new(stop);
        findings += conclude(&pool, &messenger, &resume, || run.finish(&mut messenger.engine()))?
            .findings();
    }
    Ok(Exit::finding_if(findings > 0))
}
