//! One value that says what a run does.
//!
//! Drivers put their users' words into [`Settings`], which knows the defaults and the conflicts, and
//! get a [`Request`]. That is what the engine runs and what `run.json` stores, so its fields are part
//! of the results format.

mod commands;
mod identity;
mod method;
mod parts;
mod settings;
mod shard;

pub use commands::Command;
pub use identity::{Identity, digest_of};
pub use parts::{DealOptions, Difficulty, Input, LevelOptions, Recipe};
pub use settings::Settings;
pub use shard::Shard;

use crate::error::{Error, Result, ensure};
use crate::generators::{Generator, Options};
use crate::lianliankan::Rules;
use crate::reading::{Context, Purpose};
use crate::stats::gates::Gates;
use crate::task::{Column, Task};
use crate::{Game, Stop};
use serde::{Deserialize, Serialize};

/// What a run does, with every default filled in. [`Settings`] makes one, and it can be sent to
/// another process as JSON.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Request {
    pub(crate) seed: Option<u64>,
    /// The boards of the generator, or of each shape, over all shards.
    pub(crate) count: Option<u64>,
    pub(crate) generator: Option<Recipe>,
    pub(crate) input: Option<Input>,
    /// Present if the input is levels to deal.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) levels: Option<LevelOptions>,
    /// Present if the boards are only to be made, and not solved.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) dealing: Option<DealOptions>,
    pub(crate) rules: Rules,
    #[serde(flatten)]
    pub(crate) task: Task,
    pub(crate) shard: Option<Shard>,
    /// Whether its folder's rows are compressed. That is no part of its identity.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub(crate) compress: bool,
}

impl Request {
    /// For the generator's boards from 1 to `count`.
    pub(crate) fn of_generator(generator: &Generator, count: u64) -> Self {
        let family = Some(generator.family().name.to_owned());
        let options = Options { family, ..generator.options().clone() };
        let (seed, rules, budget) = (Some(generator.seed()), options.rules, Some(options.budget));
        let generator = Some(Recipe { game: generator.game(), options, budget });
        Self { seed, count: Some(count), rules, generator, ..Self::default() }
    }

    /// The game of its boards, if a generator makes them.
    pub(crate) fn game(&self) -> Option<Game> {
        self.generator.as_ref().map(|recipe| recipe.game)
    }

    /// Whether it draws boards, and so needs a seed and a count.
    pub(crate) fn is_random(&self) -> bool {
        self.generator.is_some() || self.levels.is_some()
    }

    pub(crate) fn takes_verdicts(&self) -> bool {
        self.input.as_ref().is_some_and(|input| input.takes_verdicts)
    }

    pub(crate) fn seed_and_count(&self) -> Result<(u64, u64)> {
        self.seed.zip(self.count).ok_or_else(|| Error::options("random boards need a `seed`"))
    }

    /// The generator of its boards, if they are generated.
    pub(crate) fn generator(&self) -> Result<Option<Generator>> {
        let Some(Recipe { game, options, budget }) = &self.generator else { return Ok(None) };
        let (rules, budget) = (self.rules, budget.unwrap_or(self.task.budget));
        let options = Options { rules, budget, ..options.clone() };
        Generator::new(*game, &options, self.seed_and_count()?.0).map(Some)
    }

    /// Only a whole run has whole levels to hold to them.
    pub(crate) fn gates(&self) -> Gates {
        self.levels
            .as_ref()
            .filter(|_| self.shard.is_none())
            .map(LevelOptions::gates)
            .unwrap_or_default()
    }

    /// What holds for every text that it reads.
    pub(crate) fn context(&self, stop: &Stop) -> Context {
        let no_input = Input::default();
        let Input { reading, rule_flags, overrides, .. } = self.input.as_ref().unwrap_or(&no_input);
        let mut context = Context::new(reading.clone(), self.rules, stop.clone());
        context.rule_flags = overrides.unwrap_or(*rule_flags).or(context.rule_flags);
        context.overrides = overrides.is_some();
        context.purpose = Purpose {
            deals_every_grid: self.levels.as_ref().is_some_and(|levels| levels.kinds.is_some()),
            makes_deals: self.dealing.is_some(),
            counts_finished: self.dealing.is_none()
                && (self.levels.is_some() || self.task.columns.contains(&Column::Finished)),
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
        self.input.iter().try_for_each(|input| input.reading.check())?;
        if let Some(DealOptions { verdict, difficulty, .. }) = self.dealing {
            let game = self.game().unwrap_or(Game::LianLianKan);
            Options { verdict, ..Options::default() }.check_game(game)?;
            let mut shares = difficulty.into_iter().flat_map(|it| [it.first, it.last]);
            let are_shares = shares.all(|share| (0.0..=1.0).contains(&share));
            ensure!(are_shares, Options, "`difficulty` is a share, from 0 to 1");
            let suits_game = difficulty.is_none() || game == Game::LianLianKan;
            ensure!(suits_game, Options, "`difficulty` is an option of lianliankan");
        } else if self.levels.is_some() {
            ensure!(self.count != Some(0), Options, "`count` must be at least 1");
        }
        Ok(self)
    }
}
