//! A request as `run.json` holds it. These fields are part of the results format.

use super::task::Task;
use super::{
    BoardSource, DealOptions, Experiment, Input, LevelOptions, Recipe, Request, Sample, Shard,
};
use crate::lianliankan::Rules;
use serde::{Deserialize, Serialize};
use std::ops::Not;

#[derive(Serialize, Deserialize)]
pub struct StoredRequest {
    seed: Option<u64>,
    count: Option<u64>,
    generator: Option<Recipe>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    experiment: Option<Experiment>,
    input: Option<Input>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    levels: Option<LevelOptions>,
    #[serde(default, skip_serializing_if = "Not::not")]
    reshuffles: bool,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    dealing: Option<DealOptions>,
    rules: Rules,
    #[serde(flatten)]
    task: Task,
    shard: Option<Shard>,
    #[serde(default, skip_serializing_if = "Not::not")]
    compress: bool,
}

impl From<Request> for StoredRequest {
    fn from(request: Request) -> Self {
        Self {
            seed: request.seed(),
            count: request.sample().map(|sample| sample.count),
            generator: request.recipe().cloned(),
            experiment: request.experiment().cloned(),
            input: request.input().cloned(),
            levels: request.level_options().cloned(),
            reshuffles: matches!(request.source, BoardSource::Reshuffles { .. }),
            dealing: request.dealing,
            rules: request.rules,
            task: request.task,
            shard: request.shard,
            compress: request.compress,
        }
    }
}

impl TryFrom<StoredRequest> for Request {
    type Error = &'static str;

    fn try_from(stored: StoredRequest) -> Result<Self, Self::Error> {
        let StoredRequest { seed, count, dealing, rules, task, shard, compress, .. } = stored;
        let sample = count.map(|count| Sample { seed, count }).ok_or("it has no count");
        let source = match (stored.generator, stored.input, stored.levels) {
            (None, None, None) => match stored.experiment {
                Some(experiment) => BoardSource::Conditions { experiment, sample: sample? },
                None => BoardSource::Given,
            },
            (Some(recipe), None, None) => BoardSource::Generated { recipe, sample: sample? },
            (None, Some(input), None) if stored.reshuffles => {
                BoardSource::Reshuffles { input, sample: sample? }
            }
            (None, Some(input), None) => BoardSource::Files(input),
            (None, Some(input), Some(options)) => {
                BoardSource::Levels { input, options, sample: sample? }
            }
            _ => return Err("it does not have exactly one source of boards"),
        };
        Ok(Self { source, dealing, rules, task, shard, compress })
    }
}
