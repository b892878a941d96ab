//! The parts of a request that say where its boards come from.

use crate::error::{Error, Result, ensure};
use crate::generators::{Dealer, Options};
use crate::parameters::{Parameters, Setting, parameters};
use crate::reading::{NamedRules, Reading};
use crate::stats::gates::Gates;
use crate::{Game, Verdict};
use serde::{Deserialize, Serialize, Serializer};
use std::collections::BTreeMap;
use std::path::PathBuf;

/// The game and the options of generated boards. It is stored as the settings that were made.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(into = "BTreeMap<String, String>", try_from = "BTreeMap<String, String>")]
pub struct Recipe {
    pub game: Game,
    pub options: Options,
    /// The nodes for proving a `verdict`. It is not stored, and without it the task's budget holds.
    pub budget: Option<u64>,
}

impl From<Recipe> for BTreeMap<String, String> {
    fn from(Recipe { game, options, .. }: Recipe) -> Self {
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
        Ok(Self { game, options, budget: None })
    }
}

/// The files that a run reads.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Input {
    #[serde(serialize_with = "as_texts")]
    pub paths: Vec<PathBuf>,
    #[serde(flatten)]
    pub reading: Reading,
    pub check: bool,
    /// Whether each row's own verdict is taken, and nothing is solved.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub takes_verdicts: bool,
    /// The rule flags that were given, even as their defaults.
    #[serde(default, skip_serializing_if = "NamedRules::is_empty")]
    pub rule_flags: NamedRules,
    /// Present if those win over the files' own rules.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub overrides: Option<NamedRules>,
    /// The contents of those of the paths that are no files.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub texts: BTreeMap<String, String>,
    /// Once a results folder describes them, a digest of their contents, unless one is a stream.
    pub digest: Option<String>,
    /// Likewise a digest of the levels that the filter gave, if it can give others another time.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub filtered: Option<String>,
}

/// A path that is not UTF-8 must not keep a run from being stored.
fn as_texts<S: Serializer>(paths: &[PathBuf], out: S) -> Result<S::Ok, S::Error> {
    out.collect_seq(paths.iter().map(|path| path.to_string_lossy()))
}

parameters! {
    /// What holds for all the levels of a pack.
    #[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
    #[serde(default)]
    pub struct LevelOptions {
        /// The kinds of each level that names none. It makes a shape of every grid.
        kinds: Option<usize> = None => "kinds" "N",
        /// The copies of each level that names none.
        copies: Option<usize> = None => "copies" "N",
        /// In a survey, make a finding of each level whose clearable share is lower.
        at_least: Option<f64> = None => "at-least" "SHARE",
        /// The dealer of each level that names none.
        #[serde(skip_serializing_if = "Option::is_none")]
        dealer: Option<Dealer> = None => "dealer" "NAME",
        /// In a survey, make a finding of each level whose finished share is lower.
        #[serde(skip_serializing_if = "Option::is_none")]
        min_finished: Option<f64> = None => "min-finished" "SHARE",
        /// In a survey, make a finding of each level whose stuck share is higher.
        #[serde(skip_serializing_if = "Option::is_none")]
        max_stuck: Option<f64> = None => "max-stuck" "SHARE",
    }
}

impl LevelOptions {
    /// The options that hold each level to some share.
    pub(crate) const GATES: [&str; 3] = ["at-least", "min-finished", "max-stuck"];

    pub(crate) fn gates(&self) -> Gates {
        Gates {
            at_least: self.at_least,
            min_finished: self.min_finished,
            max_stuck: self.max_stuck,
        }
    }
}

/// What is asked of boards that are only made.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct DealOptions {
    pub verdict: Option<Verdict>,
    pub unambiguous: bool,
    pub difficulty: Option<Difficulty>,
    /// Whether each board of the input is a position whose cards are dealt again.
    pub reshuffles: bool,
    /// Whether each level's deals are to be written in its own ids.
    #[serde(default)]
    pub keeps_values: bool,
    /// Whether no two boards may have one canonical text.
    #[serde(default)]
    pub is_unique: bool,
}

/// The `stuck` shares to aim for, at the first board and at the last.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Difficulty {
    pub first: f64,
    pub last: f64,
}

impl Setting for Difficulty {
    fn parse(text: &str) -> Result<Self> {
        let (first, last) = text.split_once('-').unwrap_or((text, text));
        Ok(Self { first: f64::parse(first)?, last: f64::parse(last)? })
    }

    fn show(&self) -> String {
        format!("{}-{}", self.first, self.last)
    }
}
