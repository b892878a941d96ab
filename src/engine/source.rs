//! Chooses the feed that gives a request's boards.

use super::Engine;
use super::condition_feed::ConditionFeed;
use super::feed::{Feed, GeneratedFeed};
use super::level_feed::LevelFeed;
use super::pack::make_pack;
use crate::Stop;
use crate::base::error::{Result, ensure};
use crate::input::{Audit, Part};
use crate::request::Request;
use crate::request::task::Column;

/// The boards of a request, whose input is had by calling `read`.
pub fn feed_for(
    engine: &mut Engine,
    request: &Request,
    stop: &Stop,
    read: impl FnOnce() -> Result<Vec<Part>>,
) -> Result<Box<dyn Feed>> {
    if !request.is_random() {
        ensure!(request.shard.is_none(), Options, "`shard` needs files or a generator");
        return Ok(Box::new(read()?));
    }
    let (seed, count) = request.seed_and_count()?;
    if let Some(experiment) = request.experiment() {
        let feed = ConditionFeed::new(experiment, (seed, count), request.task.budget, stop)?;
        return Ok(Box::new(feed));
    }
    Ok(match request.generator()? {
        Some(mut generator) => {
            generator.ensure_holes_are_named()?;
            generator.stop_on(stop.clone());
            Box::new(GeneratedFeed { generator, count })
        }
        None => {
            let has_solutions = request
                .task
                .columns
                .iter()
                .any(|column| matches!(column, Column::Solution | Column::Proof));
            let parts = read()?;
            Box::new(LevelFeed {
                audit: Audit::of(&parts),
                pack: make_pack(engine, parts, request)?,
                count,
                seed,
                has_solutions,
            })
        }
    })
}
