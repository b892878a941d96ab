//! Picks boards of which no two have the same canonical text.

use super::deal::DealPlan;
use crate::base::error::{ErrorKind, Result, bail};
use crate::base::text::counted;
use std::collections::HashSet;
use xxhash_rust::xxh3::xxh3_128;

/// The most candidates that are made at once.
const BATCH: u64 = 1 << 14;
/// The search ends after this many repeats in a row for each board that it has found. If even one
/// board is left, and is as likely as the others, it is missed once in 500 million times.
const REPEATS_PER_BOARD: u64 = 20;
/// Some boards are far rarer than others, so it also spends at least this much effort.
const LEAST_EFFORT: u64 = 200_000;

/// Works out a hash for each number below a count, on one thread or on many.
pub type HashAll = fn(usize, &(dyn Fn(usize) -> Result<u128> + Sync)) -> Result<Vec<u128>>;

/// Gives each level the first boards of its maker that are new. Only hashes are kept: two boards
/// whose hashes collide count as the same, which costs one of them and lets no repeat through.
pub fn pick_unique(plan: &mut DealPlan, hash_all: HashAll) -> Result<()> {
    let mut seen = HashSet::new();
    for place in 0..plan.levels.len() {
        plan.levels[place].picks = picks_for(plan, place, &mut seen, hash_all)?;
    }
    Ok(())
}

fn picks_for(
    plan: &DealPlan,
    place: usize,
    seen: &mut HashSet<u128>,
    hash_all: HashAll,
) -> Result<Vec<u64>> {
    let level = &plan.levels[place];
    let (mut picks, mut open, mut tried, mut repeats) = (Vec::new(), Vec::new(), 0, 0);
    while !open.is_empty() || (picks.len() as u64) < level.count {
        // A board's place can decide its difficulty, so each place waits for a board of its own.
        let more = (level.count - picks.len() as u64).min(BATCH - open.len() as u64) as usize;
        open.extend(picks.len()..picks.len() + more);
        picks.resize(picks.len() + more, 0);
        let hash = |offset: usize| {
            plan.stop.check()?;
            let dealt = plan.make_from(
                place,
                open[offset] as u64 + 1,
                tried + 1 + offset as u64,
                &mut Vec::new(),
            )?;
            Ok(xxh3_128(dealt.puzzle.canonical().as_bytes()))
        };
        let hashes = match hash_all(open.len(), &hash) {
            // Dealing will say that this level fails, and go on with the others.
            Err(error) if error.kind() == ErrorKind::NotFound && tried == 0 => {
                return Ok(Vec::new());
            }
            hashes => hashes?,
        };
        for (slot, hash) in std::mem::take(&mut open).into_iter().zip(hashes) {
            tried += 1;
            if seen.insert(hash) {
                (picks[slot], repeats) = (tried, 0);
            } else {
                repeats += 1;
                open.push(slot);
            }
        }
        let found = (picks.len() - open.len()) as u64;
        if repeats > (REPEATS_PER_BOARD * found).max(LEAST_EFFORT / plan.effort(level) as u64) {
            let label = level.label.as_ref().map(|label| format!("{label}: ")).unwrap_or_default();
            let (found, wanted) = (counted(found, "different board"), level.count);
            bail!(
                NotFound,
                "{label}only {found} turned up, not {wanted}; lower `count`, or leave out `unique`"
            );
        }
    }
    if plan.aim(level, 1).is_none() {
        picks.sort_unstable();
    }
    Ok(picks)
}
