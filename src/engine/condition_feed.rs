//! The conditions of an experiment as a source of boards.

use super::Progress;
use super::feed::{
    Chunk, ChunkLoader, ConditionJob, Feed, FeedStart, Streams, Stretch, chunks, generated_chunk,
};
use crate::Stop;
use crate::base::error::{ErrorKind, Result};
use crate::generators::Generator;
use crate::request::{Condition, Experiment};
use crate::results::stats::conditions::ConditionTally;
use std::sync::Arc;

/// The boards of each condition in turn. One that has a problem has no boards.
pub struct ConditionFeed {
    /// Each with its empty tally.
    conditions: Vec<(Condition, ConditionTally)>,
    seed: u64,
    count: u64,
    budget: u64,
    stop: Stop,
}

impl ConditionFeed {
    /// Finds the problems. Where boards are searched for, a condition whose first board does not turn up has one.
    pub fn new(
        experiment: &Experiment,
        (seed, count): (u64, u64),
        budget: u64,
        stop: &Stop,
    ) -> Result<Self> {
        let mut feed = Self { conditions: Vec::new(), seed, count, budget, stop: stop.clone() };
        for condition in experiment.conditions()? {
            let mut tally = ConditionTally::new(experiment.game, &condition.label);
            let tried = feed.generator(&condition, &tally).and_then(|generator| {
                (!generator.is_by_chance()).then(|| generator.board(1)).transpose()?;
                Ok(generator.chooses_verdicts())
            });
            match tried {
                Ok(is_chosen) => tally.is_chosen = is_chosen,
                Err(error) if matches!(error.kind(), ErrorKind::Options | ErrorKind::NotFound) => {
                    tally.problem = error.to_string()
                }
                Err(error) => return Err(error),
            }
            feed.conditions.push((condition, tally));
        }
        Ok(feed)
    }

    fn generator(&self, condition: &Condition, tally: &ConditionTally) -> Result<Generator> {
        let mut generator = condition.generator(tally.game, self.seed, self.budget)?;
        generator.stop_on(self.stop.clone());
        Ok(generator)
    }

    /// A problem is a chunk without boards. Every shard has it, and counting it twice adds nothing.
    fn loaders(
        &self,
        Stretch { ordinal, before, wanted }: Stretch,
        effort: usize,
    ) -> Box<dyn Iterator<Item = ChunkLoader<'_>> + Send + '_> {
        let (condition, tally) = &self.conditions[ordinal];
        let job = move || Some(ConditionJob { ordinal: ordinal as u64, tally: tally.clone() });
        let generator = self.generator(condition, tally).ok().filter(|_| tally.problem.is_empty());
        let Some(generator) = generator.map(Arc::new) else {
            let load = move || Ok(Chunk { condition: job(), ..Chunk::default() });
            return Box::new(std::iter::once_with(move || Box::new(load) as ChunkLoader));
        };
        Box::new(chunks(wanted, generator.effort() * effort).map(move |indices| {
            let generator = generator.clone();
            Box::new(move || {
                let chunk = generated_chunk(&generator, indices, before);
                Ok(Chunk { condition: job(), ..chunk.map_err(|error| error.within(&tally.label))? })
            }) as ChunkLoader
        }))
    }
}

impl Feed for ConditionFeed {
    fn streams(&mut self, start: FeedStart) -> Result<(Streams<'_>, Progress)> {
        let this = &*self;
        let size = |(_, tally): &(_, ConditionTally)| match tally.problem.is_empty() {
            true => this.count,
            false => 0,
        };
        let (stretches, progress) = start.rest_of_each(this.conditions.iter().map(size).collect());
        let loaders = stretches.flat_map(move |stretch| this.loaders(stretch, start.effort));
        Ok((Box::new(std::iter::once(Box::new(loaders) as _)), progress))
    }
}
