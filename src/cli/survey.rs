//! `boardsift survey`.

use super::args::{self, Threads};
use super::dealing::{self, DealArgs};
use super::messenger::Messenger;
use super::output::{OutArgs, conclude};
use super::{Exit, flags, print, say};
use crate::generators::{Generator, Options, families};
use crate::parameters::Setting;
use crate::run::{IfExists, Share, Source};
use crate::store::saved::Saved;
use crate::{Game, Stop, dice};
use anyhow::{Result, ensure};
use std::path::{Path, PathBuf};

/// What stands for the game in the name of a folder.
const LEVELS: &str = "levels";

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
    /// The number of boards [default: 100000; with --levels, 1000 deals of each shape]
    #[arg(long, value_name = "N", value_parser = args::positive)]
    count: Option<u64>,
    /// Instead of --count: enough boards for 95% intervals of at most this half-width, such as 0.001
    #[arg(long, value_name = "SHARE", conflicts_with = "count", value_parser = half_width)]
    precision: Option<f64>,
    /// Make a finding of each level whose clearable share is lower
    #[arg(long, value_name = "SHARE", requires = "levels", value_parser = |text: &str| f64::parse(text), help_heading = "Levels")]
    at_least: Option<f64>,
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

pub fn run(args: Args, stop: &Stop) -> Result<Exit> {
    let Args { game, count, precision, at_least, threads, mut deal, output } = args;
    let (count, is_seeded) = (precision.map(Share::count_for).or(count), deal.seed.is_some());
    let folders = Folders { output: &output, is_shared: game.is_none() && deal.levels.is_empty() };
    let (seed, jobs) = if deal.levels.is_empty() {
        let options = deal.options(output.task.get()?.budget)?;
        let games = game.map_or_else(|| games_for(&options), |game| vec![game]);
        let seed = folders.seed(deal.seed, games[0].name())?;
        let job = |&game: &Game| {
            let source =
                Source::generated(Generator::new(game, &options, seed)?, count.unwrap_or(100_000));
            output.job(source, Some(folders.dir(game.name(), seed)))
        };
        (seed, games.iter().map(job).collect::<Result<Vec<_>>>()?)
    } else {
        let (seed, paths) = (folders.seed(deal.seed, LEVELS)?, deal.levels.clone());
        let (files, mut levels, options) = deal.pack(game, paths)?;
        ensure!(
            options.verdict.is_none() && !options.unambiguous,
            "a survey of levels takes every deal; leave out --verdict and --unambiguous"
        );
        levels.at_least = at_least;
        let mut job = output.job(
            Source::levels(files, levels, count.unwrap_or(1000), seed),
            Some(folders.dir(LEVELS, seed)),
        )?;
        // Each level has its games anyway, so naming a player asks for no column.
        job.task = output.task.get()?;
        ensure!(
            output.task.text("games").is_none() || job.task.has_games(),
            "each level gets --count games; --games is for --with stuck"
        );
        (seed, vec![job])
    };
    let pool = threads.pool()?;
    // Every folder is checked before any work.
    let opener = Messenger::new(stop);
    let open = |job| opener.engine().open(job);
    let runs = pool.install(|| jobs.into_iter().map(open).collect::<Result<Vec<_>, _>>())?;
    opener.finish();
    let mut resume = output.if_exists.how_to_resume().to_owned();
    if !is_seeded {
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

/// Where a survey's results go.
struct Folders<'a> {
    output: &'a OutArgs,
    /// Whether `--out` holds a folder for each game.
    is_shared: bool,
}

impl Folders<'_> {
    /// The seed that was given, or that of the run to resume, or a fresh one.
    fn seed(&self, given: Option<u64>, name: &str) -> Result<u64> {
        if let Some(seed) = given {
            return Ok(seed);
        }
        if self.output.if_exists.choice() == IfExists::Resume {
            ensure!(
                self.output.out.is_some(),
                "--resume needs the --seed or the --out of the run to go on with"
            );
            if let Some(seed) =
                Saved::latest(&self.dir(name, 0))?.and_then(|saved| saved.manifest.seed)
            {
                return Ok(seed);
            }
        }
        ensure!(self.output.shard.is_none(), "--shard needs a --seed, the same for every shard");
        Ok(dice::fresh_seed())
    }

    fn dir(&self, name: &str, seed: u64) -> PathBuf {
        let shard = self
            .output
            .shard
            .map_or_else(String::new, |shard| format!("-shard-{}-of-{}", shard.index, shard.of));
        match &self.output.out {
            Some(dir) if self.is_shared => dir.join(name),
            Some(dir) => dir.clone(),
            None => Path::new("results").join("runs").join(format!("{name}-{seed}{shard}")),
        }
    }
}
