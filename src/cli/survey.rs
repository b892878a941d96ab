//! `boardsift survey`.

use super::args::{self, Threads};
use super::dealing::{self, DealArgs};
use super::messenger::Messenger;
use super::output::{OutArgs, conclude};
use super::{Exit, flags, print, say};
use crate::generators::{Generator, Options, families};
use crate::run::{IfExists, Source};
use crate::stats::interval::count_for;
use crate::store::saved::Saved;
use crate::{Game, Stop, dice};
use anyhow::{Result, ensure};
use std::path::{Path, PathBuf};

#[derive(clap::Args)]
#[command(after_help = dealing::help("\
\x20 boardsift survey
  boardsift survey matrix --walls 32-56 --count 1e8 --no-verdicts
  boardsift survey lianliankan --preset shisen-8x18 --precision 0.01 --out 8x18

Results go to results/runs/GAME-SEED unless --out says otherwise."))]
pub struct Args {
    /// The game [default: each game that the options suit, in a folder of its own]
    #[arg(value_parser = flags::game())]
    game: Option<Game>,
    /// The number of boards
    #[arg(long, value_name = "N", default_value_t = 100_000, value_parser = args::positive)]
    count: u64,
    /// Instead of --count: enough boards for 95% intervals of at most this half-width, such as 0.001
    #[arg(long, value_name = "SHARE", conflicts_with = "count", value_parser = half_width)]
    precision: Option<f64>,
    #[command(flatten)]
    threads: Threads,
    #[command(flatten)]
    deal: DealArgs,
    #[command(flatten)]
    output: OutArgs,
}

fn half_width(text: &str) -> Result<f64, &'static str> {
    text.parse()
        .ok()
        .filter(|share| (1e-9..=0.5).contains(share))
        .ok_or("expected a share from 1e-9 to 0.5, such as 0.001")
}

pub fn run(mut args: Args, stop: &Stop) -> Result<Exit> {
    let options = args.deal.options(args.output.task.get()?.budget)?;
    let games = args.game.map_or_else(|| games_for(&options), |game| vec![game]);
    let (seed, count) = (args.seed(games[0])?, args.precision.map_or(args.count, count_for));
    let job = |&game: &Game| {
        let source = Source::generated(Generator::new(game, &options, seed)?, count);
        args.output.job(source, Some(args.dir(game, seed)))
    };
    let (jobs, pool) = (games.iter().map(job).collect::<Result<Vec<_>>>()?, args.threads.pool()?);
    // Every folder is checked before any work.
    let open = |job| Messenger::new(stop).engine().open(job);
    let runs = pool.install(|| jobs.into_iter().map(open).collect::<Result<Vec<_>, _>>())?;
    let mut resume = args.output.if_exists.how_to_resume().to_owned();
    if args.deal.seed.is_none() {
        say(format!("Seed {seed}"));
        resume = format!("--seed {seed} {resume}");
    }
    let mut findings = 0;
    for (index, run) in
        runs.into_iter().enumerate().take_while(|(index, _)| *index == 0 || !stop.is_requested())
    {
        print(if index == 0 { "" } else { "\n" })?;
        let messenger = Messenger::new(stop);
        findings +=
            conclude(&pool, &messenger, &resume, || messenger.engine().finish(run))?.findings();
    }
    Ok(Exit::finding_if(findings > 0))
}

/// The games that the options suit. If none does, the first, whose generator will say why.
fn games_for(options: &Options) -> Vec<Game> {
    let has_family = |game: Game| {
        options.family.as_ref().is_none_or(|name| families(game).any(|(family, _)| family == name))
    };
    let games: Vec<Game> = Game::ALL
        .into_iter()
        .filter(|&game| options.check_game(game).is_ok() && has_family(game))
        .collect();
    if games.is_empty() { Game::ALL[..1].to_vec() } else { games }
}

impl Args {
    /// The seed that was given, or that of the run to resume, or a fresh one.
    fn seed(&self, game: Game) -> Result<u64> {
        if let Some(seed) = self.deal.seed {
            return Ok(seed);
        }
        if self.output.if_exists.choice() == IfExists::Resume {
            ensure!(
                self.output.out.is_some(),
                "--resume needs the --seed or the --out of the run to go on with"
            );
            if let Some(seed) =
                Saved::latest(&self.dir(game, 0))?.and_then(|saved| saved.manifest.seed)
            {
                return Ok(seed);
            }
        }
        ensure!(self.output.shard.is_none(), "--shard needs a --seed, the same for every shard");
        Ok(dice::fresh_seed())
    }

    fn dir(&self, game: Game, seed: u64) -> PathBuf {
        let shard = self
            .output
            .shard
            .map_or_else(String::new, |shard| format!("-shard-{}-of-{}", shard.index, shard.of));
        match (&self.output.out, self.game) {
            (Some(dir), Some(_)) => dir.clone(),
            (Some(dir), None) => dir.join(game.name()),
            (None, _) => Path::new("results").join("runs").join(format!("{game}-{seed}{shard}")),
        }
    }
}
