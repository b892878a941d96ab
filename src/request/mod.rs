//! One value that says what a run does.
//!
//! Drivers put their users' words into [`Settings`], which knows the defaults and the conflicts, and
//! get a [`Request`]. That is what the engine runs and what `run.json` stores.

mod board_flags;
mod command_line;
mod commands;
mod dealing;
mod experiment;
mod identity;
mod options;
pub mod precision;
mod settings;
mod shard;
mod source;
mod stored;
pub mod task;
mod variation;

pub use commands::Command;
pub use dealing::{DealOptions, Difficulty};
pub use experiment::{CONDITION_COLUMN, Condition, Experiment};
pub use identity::{Identity, digest_of};
pub use settings::Settings;
pub use shard::Shard;
pub use source::{BoardSource, Input, LevelOptions, Recipe, Sample};
pub use variation::MOST_CONDITIONS;

use crate::base::error::{Error, Result, ensure};
use crate::generators::{Generator, Options};
use crate::input::{Context, Purpose};
use crate::lianliankan::{Holes, Rules};
use crate::{Game, Stop};
use serde::{Deserialize, Serialize};
use stored::StoredRequest;
use task::{Column, Task};

/// What a run does, with every default filled in. [`Settings`] makes one, and it can be sent to
/// another process as JSON.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(into = "StoredRequest", try_from = "StoredRequest")]
pub struct Request {
    pub(crate) source: BoardSource,
    /// The rules of the boards that have none of their own.
    pub(crate) rules: Rules,
    pub(crate) task: Task,
    /// Present if the boards are only to be made, and not solved.
    pub(crate) dealing: Option<DealOptions>,
    pub(crate) shard: Option<Shard>,
    /// Whether its folder's rows are compressed. That is no part of its identity.
    pub(crate) compress: bool,
}

impl Request {
    /// With the default task, for all the boards.
    pub(crate) fn new(source: BoardSource, rules: Rules) -> Self {
        Self { source, rules, ..Self::default() }
    }

    /// For the generator's boards from 1 to `count`.
    pub(crate) fn of_generator(generator: &Generator, count: u64) -> Self {
        let family = Some(generator.family().name.to_owned());
        let options = Options { family, ..generator.options().clone() };
        let (rules, budget) = (options.rules, Some(options.budget));
        let recipe = Recipe { game: generator.game(), options, budget };
        let sample = Sample { seed: Some(generator.seed()), count };
        Self::new(BoardSource::Generated { recipe, sample }, rules)
    }

    /// How its boards are made, if a generator makes them.
    pub(crate) fn recipe(&self) -> Option<&Recipe> {
        match &self.source {
            BoardSource::Generated { recipe, .. } => Some(recipe),
            _ => None,
        }
    }

    pub(crate) fn experiment(&self) -> Option<&Experiment> {
        match &self.source {
            BoardSource::Conditions { experiment, .. } => Some(experiment),
            _ => None,
        }
    }

    /// The game of its boards, if generators make them.
    pub(crate) fn game(&self) -> Option<Game> {
        let of_experiment = self.experiment().map(|experiment| experiment.game);
        self.recipe().map(|recipe| recipe.game).or(of_experiment)
    }

    /// The files that it reads, if any.
    pub(crate) fn input(&self) -> Option<&Input> {
        self.source.input()
    }

    /// Present if its input is levels to deal.
    pub(crate) fn level_options(&self) -> Option<&LevelOptions> {
        match &self.source {
            BoardSource::Levels { options, .. } => Some(options),
            _ => None,
        }
    }

    /// Present if it draws boards.
    pub(crate) fn sample(&self) -> Option<Sample> {
        self.source.sample()
    }

    pub(crate) fn is_random(&self) -> bool {
        self.sample().is_some()
    }

    pub(crate) fn seed(&self) -> Option<u64> {
        self.sample()?.seed
    }

    /// It changes nothing where no boards are drawn.
    pub(crate) fn set_seed(&mut self, seed: Option<u64>) {
        if let Some(sample) = self.source.sample_mut() {
            sample.seed = seed;
        }
    }

    /// Where it keeps the flag `holes`, if it deals levels or into a mask.
    pub(crate) fn holes_mut(&mut self) -> Option<&mut Option<Holes>> {
        match &mut self.source {
            BoardSource::Levels { input, .. } => Some(&mut input.reading.holes),
            BoardSource::Generated { recipe: Recipe { options, .. }, .. } => {
                options.mask.is_some().then_some(&mut options.holes)
            }
            _ => None,
        }
    }

    pub(crate) fn takes_verdicts(&self) -> bool {
        self.input().is_some_and(|input| input.takes_verdicts)
    }

    pub(crate) fn seed_and_count(&self) -> Result<(u64, u64)> {
        let both = self.sample().and_then(|sample| Some((sample.seed?, sample.count)));
        both.ok_or_else(|| Error::options("random boards need a `seed`"))
    }

    /// The generator of its boards, if they are generated.
    pub(crate) fn generator(&self) -> Result<Option<Generator>> {
        let Some(Recipe { game, options, budget }) = self.recipe() else { return Ok(None) };
        let (rules, budget) = (self.rules, budget.unwrap_or(self.task.budget));
        let options = Options { rules, budget, ..options.clone() };
        Generator::new(*game, &options, self.seed_and_count()?.0).map(Some)
    }

    /// Its generator, or that of each condition that boards can meet.
    pub(crate) fn generators(&self) -> impl Iterator<Item = Generator> {
        let (seed, budget) = (self.seed().unwrap_or(0), self.task.budget);
        let of_conditions = self.experiment().into_iter().flat_map(move |experiment| {
            let conditions = experiment.conditions().into_iter().flatten();
            conditions.flat_map(move |condition| condition.generator(experiment.game, seed, budget))
        });
        self.generator().into_iter().flatten().chain(of_conditions)
    }

    /// What holds for every text that it reads.
    pub(crate) fn context(&self, stop: &Stop) -> Context {
        let no_input = Input::default();
        let Input { reading, rule_flags, overrides, .. } = self.input().unwrap_or(&no_input);
        let mut context = Context::new(reading.clone(), self.rules, stop.clone());
        context.rule_flags = overrides.unwrap_or(*rule_flags).or(context.rule_flags);
        context.overrides = overrides.is_some();
        let levels = self.level_options();
        context.purpose = Purpose {
            deals_every_grid: levels.is_some_and(|levels| levels.kinds.is_some()),
            is_mid_game: self.input().is_some_and(|input| input.is_mid_game),
            makes_deals: self.dealing.is_some(),
            counts_finished: self.dealing.is_none()
                && (levels.is_some() || self.task.columns.contains(&Column::Finished)),
            keeps_ids: self.dealing.is_some(),
            writes_own_ids: self.dealing.is_some_and(|dealing| dealing.keeps_values),
            reads_verdicts: self.takes_verdicts(),
            takes_verdicts: self.takes_verdicts(),
            ..Purpose::default()
        };
        context.keep.clone_from(&self.task.keep);
        context
    }

    /// Refuses what contradicts itself, however the request was made.
    pub(crate) fn checked(mut self) -> Result<Self> {
        // Where nothing is solved, the input's own `cause` or `nodes` may be kept.
        if !self.takes_verdicts() {
            self.task = self.task.checked()?;
        }
        self.input().map_or(Ok(()), |input| input.reading.check())?;
        if let Some(dealing) = self.dealing {
            dealing.check(self.game().unwrap_or(Game::LianLianKan))?;
        } else if let BoardSource::Levels { sample, .. } = self.source {
            ensure!(sample.count > 0, Options, "`count` must be at least 1");
        }
        Ok(self)
    }
}
