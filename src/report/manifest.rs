//! `run.json`: what a results folder is the result of.

use super::piece::Task;
use crate::corpus::Reading;
use crate::generators::Generator;
use crate::lianliankan::{Gravity, Rules};
use crate::text::shell_words;
use anyhow::{Context, Result, bail, ensure};
use serde::{Deserialize, Serialize};
use serde_json::Value;
use std::collections::BTreeMap;
use std::fmt;
use std::ops::Range;
use std::str::FromStr;

/// The version of the results folder's format. Every later release must open this one.
const FORMAT_VERSION: u64 = 1;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Manifest {
    pub format_version: u64,
    pub program_version: String,
    /// A command that gives the same results again.
    pub command: String,
    pub seed: Option<u64>,
    /// The boards of the whole survey, over all its shards.
    pub count: Option<u64>,
    /// The game, the family, and the options that were set.
    pub generator: Option<BTreeMap<String, String>>,
    pub input: Option<Input>,
    pub rules: Rules,
    #[serde(flatten)]
    pub task: Task,
    /// The budget of the run whose `unknown` boards this one solves again.
    pub retried_from: Option<u64>,
    pub shard: Option<Shard>,
    /// The runs that this folder joins, if it is not one run.
    pub joins: Vec<Manifest>,
    pub finished: bool,
}

/// What `solve` was given.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Input {
    pub paths: Vec<String>,
    #[serde(flatten)]
    pub reading: Reading,
    pub check: bool,
    /// For a shard, a digest of all the boards that were shared out.
    pub digest: Option<String>,
}

impl Manifest {
    fn new(rules: Rules, task: Task, shard: Option<Shard>) -> Self {
        Self {
            format_version: FORMAT_VERSION,
            program_version: env!("CARGO_PKG_VERSION").to_owned(),
            command: String::new(),
            seed: None,
            count: None,
            generator: None,
            input: None,
            rules,
            task,
            retried_from: None,
            shard,
            joins: Vec::new(),
            finished: false,
        }
    }

    pub fn of_survey(generator: &Generator, count: u64, task: Task, shard: Option<Shard>) -> Self {
        let options = generator.options();
        let named = [
            ("game", generator.game().to_string()),
            ("family", generator.family().name.to_owned()),
        ];
        let shaping = options.shaping().into_iter().map(|(name, value, _)| (name, value));
        let filter = options.verdict.map(|verdict| ("verdict", verdict.to_string()));
        let settings = named
            .into_iter()
            .chain(shaping)
            .chain(filter)
            .map(|(name, value)| (name.to_owned(), value));
        let (seed, generator) = (Some(generator.seed()), Some(settings.collect()));
        Self { seed, count: Some(count), generator, ..Self::new(options.rules, task, shard) }
            .with_command()
    }

    pub fn of_solve(input: Input, rules: Rules, task: Task, shard: Option<Shard>) -> Self {
        Self { input: Some(input), ..Self::new(rules, task, shard) }.with_command()
    }

    /// Of several different runs, which agree in rules and columns.
    pub fn of_join(runs: Vec<Self>) -> Self {
        let budget = runs.iter().map(|run| run.task.budget).max().unwrap_or(0);
        let task = Task { budget, expect: None, ..runs[0].task.clone() };
        let rules = runs
            .iter()
            .map(|run| run.rules)
            .find(|&rules| rules != Rules::default())
            .unwrap_or_default();
        Self { joins: runs, finished: true, ..Self::new(rules, task, None) }.with_command()
    }

    /// Makes it the same run with another budget. Checks against answers are not made again.
    pub fn retry_with(&mut self, budget: u64) {
        self.joins.iter_mut().for_each(|run| run.retry_with(budget));
        self.retried_from = Some(self.task.budget);
        self.task = Task { budget, expect: None, ..self.task.clone() };
        self.input.iter_mut().for_each(|input| input.check = false);
        *self = self.clone().with_command();
    }

    /// The single runs that it stands for.
    pub fn runs(&self) -> &[Self] {
        if self.joins.is_empty() { std::slice::from_ref(self) } else { &self.joins }
    }

    /// A setting of the generator.
    pub fn setting(&self, name: &str) -> Option<&str> {
        self.generator.as_ref()?.get(name).map(String::as_str)
    }

    /// Brings `command` up to date with the other fields.
    pub fn with_command(self) -> Self {
        let commands: Vec<String> =
            self.runs().iter().map(|run| shell_words(&run.words())).collect();
        Self { command: commands.join("\n"), ..self }
    }

    fn words(&self) -> Vec<String> {
        let mut words = vec!["boardsift".to_owned()];
        words.extend(
            self.setting("game")
                .map_or(vec!["solve"], |game| vec!["survey", game])
                .into_iter()
                .map(String::from),
        );
        let settings = self.generator.iter().flatten().filter(|(name, _)| *name != "game");
        let mut valued: Vec<(&str, Option<String>)> =
            settings.map(|(name, value)| (name.as_str(), Some(value.clone()))).collect();
        let columns: Vec<_> = self.task.columns.iter().map(|column| column.name()).collect();
        let can_search = self.setting("game") != Some("matrix");
        valued.extend([
            (
                "gravity",
                (self.rules.gravity != Gravity::None).then(|| self.rules.gravity.to_string()),
            ),
            ("count", self.count.map(|count| count.to_string())),
            ("seed", self.seed.map(|seed| seed.to_string())),
            ("budget", can_search.then(|| self.task.budget.to_string())),
            ("with", (!columns.is_empty()).then(|| columns.join(","))),
            ("expect", self.task.expect.map(|verdict| verdict.to_string())),
            ("shard", self.shard.map(|shard| shard.to_string())),
        ]);
        let mut switches =
            vec![("outside", self.rules.outside), ("no-verdicts", !self.task.verdicts)];
        if let Some(Input { reading, check, .. }) = &self.input {
            let usual = Reading::default();
            switches.push(("check", *check));
            valued.extend([
                ("game", reading.game.map(|game| game.to_string())),
                ("format", reading.format.map(|form| format!("{form:?}").to_lowercase())),
                ("empty", (reading.empty != usual.empty).then(|| reading.empty.to_string())),
                ("stone", (reading.stone != usual.stone).then(|| reading.stone.to_string())),
            ]);
        }
        words.extend(
            valued
                .into_iter()
                .filter_map(|(name, value)| Some([format!("--{name}"), value?]))
                .flatten(),
        );
        words.extend(
            switches.into_iter().filter(|&(_, on)| on).map(|(name, _)| format!("--{name}")),
        );
        let paths = self.input.iter().flat_map(|input| &input.paths);
        words.extend(paths.clone().any(|path| path.starts_with('-')).then(|| "--".to_owned()));
        words.extend(paths.cloned());
        words
    }

    pub fn parse(text: &[u8]) -> Result<Self> {
        let value: Value = serde_json::from_slice(text)?;
        let version = value["format_version"].as_u64().context("it has no format version")?;
        ensure!(
            version <= FORMAT_VERSION,
            "it has format version {version}, and this boardsift reads up to {FORMAT_VERSION}; use a newer boardsift"
        );
        Ok(serde_json::from_value(value)?)
    }

    /// Fails unless `other` is the same work, and names each difference as "theirs, not ours".
    pub fn ensure_same_work(&self, other: &Self) -> Result<()> {
        let work = |run: &Self| {
            serde_json::to_value(Self { command: String::new(), finished: false, ..run.clone() })
        };
        let mut differences = Vec::new();
        compare("", &work(other)?, &work(self)?, &mut differences);
        if differences.is_empty() { Ok(()) } else { bail!("{}", differences.join("; ")) }
    }
}

fn compare(name: &str, theirs: &Value, ours: &Value, differences: &mut Vec<String>) {
    if let (Some(a), Some(b)) = (theirs.as_object(), ours.as_object()) {
        let names: std::collections::BTreeSet<_> = a.keys().chain(b.keys()).collect();
        names.into_iter().for_each(|key| compare(key, &theirs[key], &ours[key], differences));
    } else if theirs != ours {
        let show =
            |value: &Value| if value.is_null() { "unset".to_owned() } else { value.to_string() };
        differences.push(format!("it has {name} {}, not {}", show(theirs), show(ours)));
    }
}

/// Part `index` of `of` equal, consecutive parts of a run.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Shard {
    pub index: u64,
    pub of: u64,
}

impl Shard {
    /// Its part of `total` boards, counted from 0. No shard is all of them.
    pub fn range(shard: Option<Self>, total: u64) -> Range<u64> {
        let Self { index, of } = shard.unwrap_or(Self { index: 1, of: 1 });
        let cut = |part: u64| (u128::from(total) * u128::from(part) / u128::from(of)) as u64;
        cut(index - 1)..cut(index)
    }
}

impl FromStr for Shard {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let numbers = text
            .split_once('/')
            .and_then(|(index, of)| Some((index.parse().ok()?, of.parse().ok()?)));
        let shard = numbers.map(|(index, of)| Self { index, of });
        shard
            .filter(|shard| (1..=shard.of).contains(&shard.index))
            .ok_or("expected I/N with I from 1 to N, such as 3/8")
    }
}

impl fmt::Display for Shard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.index, self.of)
    }
}
