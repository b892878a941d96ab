//! Where a request's boards come from.

use super::Experiment;
use crate::Game;
use crate::base::error::{Error, Result, ensure};
use crate::base::parameters::{Parameters, parameters};
use crate::generators::{Dealer, Options};
use crate::input::{NamedRules, Reading};
use serde::{Deserialize, Serialize, Serializer};
use std::collections::BTreeMap;
use std::path::PathBuf;

#[derive(Clone, Debug, Default)]
pub enum BoardSource {
    /// The caller hands them over, or they are those of the runs that a folder joins.
    #[default]
    Given,
    Generated {
        recipe: Recipe,
        sample: Sample,
    },
    /// The sample is that of each condition.
    Conditions {
        experiment: Experiment,
        sample: Sample,
    },
    Files(Input),
    /// Deals of each shape in the files, and each fixed deal as it is.
    Levels {
        input: Input,
        options: LevelOptions,
        sample: Sample,
    },
    /// Each position in the files, with its own cards dealt again.
    Reshuffles {
        input: Input,
        sample: Sample,
    },
}

/// Which random boards are drawn.
#[derive(Clone, Copy, Debug)]
pub struct Sample {
    /// `None` until the driver has chosen one.
    pub seed: Option<u64>,
    /// The boards of the generator, or of each shape or condition, over all shards.
    pub count: u64,
}

impl BoardSource {
    pub fn input(&self) -> Option<&Input> {
        match self {
            Self::Files(input) | Self::Levels { input, .. } | Self::Reshuffles { input, .. } => {
                Some(input)
            }
            Self::Given | Self::Generated { .. } | Self::Conditions { .. } => None,
        }
    }

    pub fn input_mut(&mut self) -> Option<&mut Input> {
        match self {
            Self::Files(input) | Self::Levels { input, .. } | Self::Reshuffles { input, .. } => {
                Some(input)
            }
            Self::Given | Self::Generated { .. } | Self::Conditions { .. } => None,
        }
    }

    pub fn sample(&self) -> Option<Sample> {
        match self {
            Self::Generated { sample, .. }
            | Self::Conditions { sample, .. }
            | Self::Levels { sample, .. }
            | Self::Reshuffles { sample, .. } => Some(*sample),
            Self::Given | Self::Files(_) => None,
        }
    }

    pub fn sample_mut(&mut self) -> Option<&mut Sample> {
        match self {
            Self::Generated { sample, .. }
            | Self::Conditions { sample, .. }
            | Self::Levels { sample, .. }
            | Self::Reshuffles { sample, .. } => Some(sample),
            Self::Given | Self::Files(_) => None,
        }
    }
}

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
    /// Whether they hold positions in mid-game.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub is_mid_game: bool,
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
    /// A digest of the levels that the filter gave, if it can give others another time.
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
}
