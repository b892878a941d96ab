//! Brings a results folder of format 1 up to date, in memory.
//!
//! Format 1 has no identity and no digest of its boards. The digest is taken from the rows where
//! they are at hand, and the tally is held against all else that the folder says.

use super::saved::Saved;
use crate::base::error::Result;
use crate::request::Shard;
use crate::results::stats::counts::{Counts, slot};
use crate::results::stats::digest::Digest;
use crate::results::tables::rows::StoredRow;
use crate::{Game, Verdict};

/// Returns whether the tally can be the run's own.
pub fn migrate(saved: &mut Saved) -> Result<bool> {
    if !saved.state.run.is_empty() || !has_own_boards(saved) {
        return Ok(false);
    }
    saved.state.resume.iter_mut().for_each(|resume| resume.ahead.clear());
    let run = &saved.manifest;
    // A survey is known by its options, and an unfinished retry counts rows that it has yet to copy.
    let needs_digest =
        run.request.recipe().is_none() && (run.finished || run.retried_from.is_none());
    let Some(Ok(records)) =
        (needs_digest && !run.request.task.no_verdicts && saved.state.bytes > 0)
            .then(|| saved.records())
    else {
        return Ok(true);
    };
    let (mut digest, mut counts) = (Digest::default(), [Counts::default(); Game::ALL.len()]);
    for record in records {
        let record = record?;
        let row = StoredRow(&record);
        let Some(puzzle) = row.puzzle() else { continue };
        let is_named = |verdict: &Verdict| verdict.name() == row.get("verdict");
        let Some(verdict) = puzzle.game().verdicts().into_iter().find(is_named) else {
            return Ok(false);
        };
        counts[puzzle.game() as usize].0[slot(verdict)] += 1;
        digest.add(&puzzle, row.get("rules"));
    }
    let tally = &mut saved.state.tally;
    tally.digest = digest;
    saved.manifest.boards = digest.text().filter(|_| saved.manifest.finished);
    Ok(Game::ALL.map(|game| tally.games.get(&game).map(|counted| counted.all).unwrap_or_default())
        == counts)
}

/// Whether the tally has a survey's number of boards, and examples that its generator gives.
fn has_own_boards(Saved { manifest, state, .. }: &Saved) -> bool {
    let tallies = || state.tally.games.values();
    let mut examples = tallies().flat_map(|tally| tally.examples.iter().flatten());
    let Ok(Some(generator)) = manifest.request.generator() else {
        let is_generated = |source: &str| {
            source.strip_prefix("seed:").is_some_and(|seed| seed.parse::<u64>().is_ok())
        };
        return !manifest.joins.is_empty()
            || !examples.any(|example| is_generated(&example.source));
    };
    let boards = Shard::range(
        manifest.request.shard,
        manifest.request.sample().map_or(0, |sample| sample.count),
    );
    let has_all = !manifest.finished || state.tally.boards() == boards.end - boards.start;
    has_all
        && examples.all(|example| {
            let is_dealt = || {
                generator.board(example.index).is_ok_and(|dealt| dealt.to_string() == example.board)
            };
            example.source == format!("seed:{}", generator.seed())
                && example.rules == manifest.request.rules.to_string()
                && boards.contains(&example.index.wrapping_sub(1))
                && (!generator.is_by_chance() || is_dealt())
        })
}
