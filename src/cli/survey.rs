//! `boardsift survey`.

use super::args::{self, Budget, Threads};
use super::dealing::{self, DealArgs};
use super::output::{OutArgs, conclude};
use super::{Exit, print};
use crate::batch::progress::Unit;
use crate::corpus::{Entry, Part};
use crate::generators::{Generator, Options, families};
use crate::report::folder::{Earlier, Folder};
use crate::report::interval::count_for;
use crate::report::manifest::{Manifest, Shard};
use crate::report::measure::Column;
use crate::report::piece::{Piece, Task};
use crate::report::recorder::Recorder;
use crate::report::saved::Saved;
use crate::report::tally::Tally;
use crate::text::say;
use crate::{Game, dice, stop};
use anyhow::{Result, ensure};
use std::ops::Range;
use std::path::{Path, PathBuf};

#[derive(clap::Args)]
#[command(after_help = dealing::help("\
\x20 boardsift survey
  boardsift survey matrix --walls 32-56 --count 1e8 --no-verdicts
  boardsift survey lianliankan --preset shisen-8x18 --precision 0.01 --out 8x18

Results go to results/runs/GAME-SEED unless --out says otherwise."))]
pub struct Args {
    /// The game [default: each game that the options suit, in a folder of its own]
    #[arg(value_parser = args::game())]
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
    budget: Budget,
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

pub fn run(args: Args) -> Result<Exit> {
    let options = args.deal.options(args.budget.nodes)?;
    let games = args.game.map_or_else(|| games_for(&options), |game| vec![game]);
    let seed = args.seed(games[0])?;
    let generators = games
        .iter()
        .map(|&game| Generator::new(game, &options, seed))
        .collect::<Result<Vec<_>, _>>()?;
    let count = args.precision.map_or(args.count, count_for);
    let (task, shard, pool) =
        (args.output.task(args.budget.nodes), args.output.shard, args.threads.pool()?);

    // Every folder is checked before any work.
    let mut runs = Vec::new();
    for generator in &generators {
        let dir = args.dir(generator.game(), seed);
        let manifest = Manifest::of_survey(generator, count, task.clone(), shard);
        let (folder, saved) = Folder::open(&dir, &manifest, args.output.earlier.choice())?;
        runs.push((
            generator,
            dir,
            Recorder::to_folder(folder, saved.map(|saved| saved.state), Tally::default())?,
        ));
    }
    let mut resume = args.output.earlier.how_to_resume().to_owned();
    if args.deal.seed.is_none() {
        say(format!("Seed {seed}"));
        resume = format!("--seed {seed} {resume}");
    }
    let boards = Shard::range(shard, count);
    for (index, (generator, dir, recorder)) in
        runs.into_iter().enumerate().take_while(|(index, _)| *index == 0 || !stop::requested())
    {
        let chunks =
            dealing::chunks(boards.clone(), generator.effort() * Column::effort(&task.columns));
        let progress = (Unit::Boards, Some(boards.end - boards.start));
        let ending = recorder.run(&pool, progress, [chunks].into_iter(), |indices| {
            work(generator, &task, indices)
        })?;
        print(if index == 0 { "" } else { "\n" })?;
        conclude(&ending, Some(&dir), pool.current_num_threads(), &resume)?;
    }
    Ok(Exit::DONE)
}

/// The games that the options suit. If none does, the first, whose generator will say why.
fn games_for(options: &Options) -> Vec<Game> {
    let has_family = |game: Game| {
        options
            .family
            .as_ref()
            .is_none_or(|name| families(game).iter().any(|family| family.name == name))
    };
    let games: Vec<Game> = Game::ALL
        .into_iter()
        .filter(|&game| options.check_game(game).is_ok() && has_family(game))
        .collect();
    if games.is_empty() { Game::ALL[..1].to_vec() } else { games }
}

fn work(generator: &Generator, task: &Task, indices: Range<u64>) -> Piece {
    let count = indices.end - indices.start;
    let (source, entries) =
        (format!("seed:{}", generator.seed()), Vec::with_capacity(count as usize));
    let mut part = Part { source, first: indices.start, entries, ..Part::default() };
    for index in indices {
        match generator.board(index) {
            Ok(puzzle) => part.entries.push(Entry { line: 0, content: Ok(puzzle) }),
            Err(error) => return Piece { failure: Some(error.to_string()), ..Piece::default() },
        }
    }
    task.run(&[part], count)
}

impl Args {
    /// The seed that was given, or that of the run to resume, or a fresh one.
    fn seed(&self, game: Game) -> Result<u64> {
        if let Some(seed) = self.deal.seed {
            return Ok(seed);
        }
        if self.output.earlier.choice() == Earlier::Resume {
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
