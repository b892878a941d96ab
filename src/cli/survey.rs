//! `boardsift survey`.

use super::args::Threads;
use super::messenger::Messenger;
use super::output::{OutArgs, conclude};
use super::{Exit, flags, print, say};
use crate::base::text::counted;
use crate::engine::batch::plan::RunPlan;
use crate::request::{Request, Settings};
use crate::{Game, Stop};
use anyhow::Result;
use std::path::Path;

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  boardsift survey
  boardsift survey matrix --walls 32-56 --count 1e8 --no-verdicts
  boardsift survey lianliankan --preset shisen-8x18 --precision 0.01 --out 8x18
  boardsift survey lianliankan --cols 10 --copies 2 --vary kinds=10-30:2 --vary rows=6-8
  boardsift survey --levels chapters/ --outside --map '.[] | {name: .id, grid: .map, kinds: .icons}'

Results go to results/runs/GAME-SEED unless --out says otherwise.")]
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
    if settings.has("precision") {
        say(count_in_words(&plans[0].request));
    }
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

/// A small `--precision` can ask for more boards than anyone would wait for.
fn count_in_words(request: &Request) -> String {
    let count = request.sample().map_or(0, |sample| sample.count);
    let each = match request.experiment() {
        Some(experiment) => {
            let conditions: usize =
                experiment.varied.iter().map(|each| each.values.len()).product();
            format!(" for each of {}", counted(conditions as u64, "condition"))
        }
        None if request.level_options().is_some() => " for each shape".to_owned(),
        None => String::new(),
    };
    format!("That precision takes {}{each}.", counted(count, "board"))
}
