//! A release may correct how some files are read. Two readings must never meet in one run, so what
//! another release has begun is read again, and compared with the digest of its boards.

use super::files::list;
use crate::base::error::{Result, ensure};
use crate::engine::Engine;
use crate::engine::feed::{Feed, FeedStart};
use crate::engine::source::feed_for;
use crate::results::folder::inputs::Inputs;
use crate::results::folder::manifest::Manifest;
use crate::results::folder::saved::Saved;
use crate::results::stats::digest::Digest;

/// Whether another version read its files.
fn was_read_by_another(run: &Manifest) -> bool {
    run.request.input().is_some() && !run.has_solver_of(&Manifest::new(Default::default()))
}

/// Fails unless `feed` starts with the boards that the run has done.
pub fn ensure_read_alike(saved: &Saved, feed: &mut dyn Feed) -> Result<()> {
    let Saved { dir, manifest, state } = saved;
    if !was_read_by_another(manifest) || state.tally.digest == Digest::unknown() {
        return Ok(());
    }
    let (streams, _) =
        feed.streams(FeedStart { shard: manifest.request.shard, done: 0, effort: 1 })?;
    let (mut digest, mut left) = (Digest::default(), state.tally.entries());
    let mut loaders = streams.flatten();
    while left > 0
        && let Some(load) = loaders.next()
    {
        for entry in load()?
            .parts
            .iter()
            .flat_map(|part| &part.entries)
            .take(left.try_into().unwrap_or(usize::MAX))
        {
            if let Ok(puzzle) = entry.puzzle() {
                digest.add(puzzle, &puzzle.spelt_with(puzzle.rules().canonical()));
            }
            left -= 1;
        }
    }
    ensure!(
        digest == state.tally.digest && left == 0,
        Mismatch,
        "boardsift {} began {}, and this version reads its files differently; finish it with that version, or start again with `force`",
        manifest.program_version,
        dir.display()
    );
    Ok(())
}

/// Checks the shards that another version ran, if this one ran others and the files are at hand.
pub fn ensure_shards_read_alike(engine: &Engine, dirs: &[std::path::PathBuf]) -> Result<()> {
    let shards =
        dirs.iter().filter_map(|dir| Some((dir, crate::results::folder::saved::manifest_in(dir)?)));
    let shards =
        shards.filter(|(_, run)| run.request.shard.is_some() && run.retried_from.is_none());
    let (others, own): (Vec<_>, Vec<_>) = shards.partition(|(_, run)| was_read_by_another(run));
    for (dir, Manifest { request, .. }) in others.into_iter().filter(|_| !own.is_empty()) {
        let Ok(files) = list(engine, &request, &engine.stop) else { continue };
        let (stored, found) =
            (Inputs::read(dir)?, Inputs::of(&files.listing.files, files.plan.check));
        if stored.is_some_and(|stored| found.difference_from(&stored).is_none()) {
            let mut feed = match request.is_random() {
                true => feed_for(&mut Engine::new(), &request, &engine.stop, || files.parts())?,
                false => Box::new(files),
            };
            ensure_read_alike(&Saved::read(dir)?, &mut *feed)
                .map_err(|error| error.within("cannot join"))?;
        }
    }
    Ok(())
}
