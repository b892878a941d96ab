//! `run.json`: what a results folder is the result of.

use super::pack::LevelOptions;
use super::shard::Shard;
use crate::Game;
use crate::corpus::Reading;
use crate::error::{Error, ErrorKind, Result, ensure};
use crate::generators::{Generator, Options};
use crate::lianliankan::Rules;
use crate::parameters::Parameters;
use crate::task::Task;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use std::collections::{BTreeMap, BTreeSet};

/// The version of the results folder's format. Every later release must open this one.
pub const FORMAT_VERSION: u64 = 2;
const PROGRAM_VERSION: &str = env!("CARGO_PKG_VERSION");

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Manifest {
    pub format_version: u64,
    pub program_version: String,
    /// The other versions that solved some of its boards.
    #[serde(default)]
    pub other_versions: BTreeSet<String>,
    /// A command that gives the same results again.
    pub command: String,
    /// A digest of its [identity](super::identity), which its `tally.json` has too.
    #[serde(default)]
    pub identity: String,
    /// Once it has finished, the digest of its boards.
    #[serde(default)]
    pub boards: Option<String>,
    pub seed: Option<u64>,
    /// The boards of the whole survey, over all its shards.
    pub count: Option<u64>,
    pub generator: Option<Recipe>,
    pub input: Option<Input>,
    /// Present if the input is levels, each dealt `count` times.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub levels: Option<LevelOptions>,
    pub rules: Rules,
    #[serde(flatten)]
    pub task: Task,
    /// The budget of the run whose `unknown` boards this one solves again.
    pub retried_from: Option<u64>,
    /// A digest of that run and its results.
    #[serde(default)]
    pub retry_of: Option<String>,
    pub shard: Option<Shard>,
    /// The runs that this folder joins, if it is not one run.
    pub joins: Vec<Manifest>,
    pub finished: bool,
}

/// The game and the options of generated boards. It is stored as the settings that were made.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(into = "BTreeMap<String, String>", try_from = "BTreeMap<String, String>")]
pub struct Recipe {
    pub game: Game,
    pub options: Options,
}

impl From<Recipe> for BTreeMap<String, String> {
    fn from(Recipe { game, options }: Recipe) -> Self {
        let settings = options.settings().chain([("game", game.to_string())]);
        settings.map(|(name, value)| (name.to_owned(), value)).collect()
    }
}

impl TryFrom<BTreeMap<String, String>> for Recipe {
    type Error = Error;

    fn try_from(mut settings: BTreeMap<String, String>) -> Result<Self> {
        let (game, mut options) =
            (settings.remove("game").unwrap_or_default().parse()?, Options::default());
        for (name, value) in &settings {
            ensure!(options.set(name, value)?, Damaged, "there is no option {name:?}");
        }
        Ok(Self { game, options })
    }
}

/// The files that a run read.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Input {
    pub paths: Vec<String>,
    #[serde(flatten)]
    pub reading: Reading,
    pub check: bool,
    /// A digest of the files' contents, unless one is a stream.
    pub digest: Option<String>,
}

impl Manifest {
    /// That of a run whose boards have yet to be described.
    pub fn new(task: Task, shard: Option<Shard>) -> Self {
        Self {
            format_version: FORMAT_VERSION,
            program_version: PROGRAM_VERSION.to_owned(),
            other_versions: BTreeSet::new(),
            command: String::new(),
            identity: String::new(),
            boards: None,
            seed: None,
            count: None,
            generator: None,
            input: None,
            levels: None,
            rules: Rules::default(),
            task,
            retried_from: None,
            retry_of: None,
            shard,
            joins: Vec::new(),
            finished: false,
        }
    }

    pub fn describe_generator(&mut self, generator: &Generator, count: u64) {
        let family = Some(generator.family().name.to_owned());
        let options = Options { family, ..generator.options().clone() };
        (self.seed, self.count, self.rules) = (Some(generator.seed()), Some(count), options.rules);
        self.generator = Some(Recipe { game: generator.game(), options });
    }

    /// The generator of its boards, if they were generated.
    pub fn generator(&self) -> Option<Generator> {
        let Recipe { game, options } = self.generator.as_ref()?;
        Generator::new(*game, &Options { rules: self.rules, ..options.clone() }, self.seed?).ok()
    }

    pub fn game(&self) -> Option<Game> {
        self.generator.as_ref().map(|recipe| recipe.game)
    }

    /// Of several different runs, which agree in rules and columns.
    pub fn of_join(runs: Vec<Self>) -> Self {
        let budget = runs.iter().map(|run| run.task.budget).max().unwrap_or(0);
        let mut whole = Self::new(Task { budget, expect: None, ..runs[0].task.clone() }, None);
        let rules = runs.iter().map(|run| run.rules).find(|&rules| rules != Rules::default());
        runs.iter().for_each(|run| whole.credit(run));
        Self { joins: runs, rules: rules.unwrap_or_default(), ..whole }
    }

    /// Makes it the same run with another budget. Checks against answers are not made again.
    pub fn retry_with(&mut self, budget: u64) {
        self.joins.iter_mut().for_each(|run| run.retry_with(budget));
        self.retried_from = Some(self.task.budget);
        self.task = Task { budget, expect: None, ..self.task.clone() };
        self.input.iter_mut().for_each(|input| input.check = false);
    }

    pub fn has_levels(&self) -> bool {
        self.runs().iter().any(|run| run.levels.is_some())
    }

    /// The share that each level must reach. Only a whole run has whole levels to hold to it.
    pub fn gate(&self) -> Option<f64> {
        self.runs()[0].levels.as_ref().filter(|_| self.shard.is_none())?.at_least
    }

    /// The single runs that it stands for.
    pub fn runs(&self) -> &[Self] {
        if self.joins.is_empty() { std::slice::from_ref(self) } else { &self.joins }
    }

    /// Whether one solver made both. A new format comes with a new solver.
    pub fn has_solver_of(&self, other: &Self) -> bool {
        (self.format_version, &self.program_version)
            == (other.format_version, &other.program_version)
    }

    /// Records that the versions behind `other` solved some of its boards.
    pub fn credit(&mut self, other: &Self) {
        let own = (!self.has_solver_of(other)).then(|| other.program_version.clone());
        self.other_versions.extend(other.other_versions.iter().cloned().chain(own));
    }

    /// The same run as this version goes on with it.
    pub fn upgraded(&self) -> Self {
        let program_version = PROGRAM_VERSION.to_owned();
        let mut run = Self { format_version: FORMAT_VERSION, program_version, ..self.clone() };
        run.credit(self);
        run
    }

    /// Brings `command` and `identity` up to date with the other fields.
    pub fn sealed(mut self) -> Self {
        self.joins = self.joins.into_iter().map(Self::sealed).collect();
        Self { command: self.command_lines(), identity: self.identity_digest(), ..self }
    }

    pub fn parse(text: &[u8]) -> Result<Self> {
        let damaged = |cause: String| Error::new(ErrorKind::Damaged, cause);
        let value: Value =
            serde_json::from_slice(text).map_err(|error| damaged(error.to_string()))?;
        let version = value["format_version"]
            .as_u64()
            .ok_or_else(|| damaged("it has no format version".into()))?;
        ensure!(
            version <= FORMAT_VERSION,
            Damaged,
            "it has format version {version}, and this boardsift reads up to {FORMAT_VERSION}; use a newer boardsift"
        );
        let run: Self = serde_json::from_value(value)
            .map_err(|error| damaged(format!("it is not in format version {version}: {error}")))?;
        let has_shard = run.shard.is_none_or(|shard| (1..=shard.of).contains(&shard.index));
        ensure!(has_shard, Damaged, "its shard is out of range");
        Ok(run)
    }
}
