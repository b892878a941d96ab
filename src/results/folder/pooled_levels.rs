//! The levels of the folders that are being joined.

use super::saved::Saved;
use crate::base::error::{Result, bail};
use crate::results::stats::levels::LevelTally;
use std::collections::HashMap;
use std::path::PathBuf;

#[derive(Default)]
pub struct PooledLevels {
    /// The levels seen so far, by seed and outline.
    dealt: HashMap<(u64, String), Vec<Seen>>,
    /// By their ids: the levels of the joined folder, each with its place there.
    joined: HashMap<String, Vec<(LevelTally, u64)>>,
    count: u64,
}

struct Seen {
    level: LevelTally,
    dir: PathBuf,
    is_in_shard: bool,
}

impl PooledLevels {
    /// Fails if an earlier folder, other than a fellow shard, has some of this one's deals.
    pub fn check(&mut self, Saved { dir, manifest, state }: &Saved) -> Result<()> {
        let is_shard = manifest.request.shard.is_some();
        let run_seeds = Vec::from_iter(manifest.runs().iter().filter_map(|run| run.request.seed()));
        let mut new = Vec::new();
        for level in state.tally.levels.values().filter(|level| level.counts.total() > 0) {
            for &seed in level.draws.as_ref().map_or(&run_seeds, |draws| &draws.seeds) {
                let key = (seed, level.board.clone());
                let clashes =
                    |seen: &&Seen| !(is_shard && seen.is_in_shard) && seen.level.is_dealt_as(level);
                if let Some(seen) = self.dealt.get(&key).into_iter().flatten().find(clashes) {
                    bail!(
                        Mismatch,
                        "cannot join {} and {}: {} and {} have the same boards, which would count twice; leave one out, or give it another `seed`",
                        seen.dir.display(),
                        dir.display(),
                        seen.level.label(),
                        level.label()
                    );
                }
                new.push((key, level));
            }
        }
        for (key, level) in new {
            let known = self.dealt.entry(key).or_default();
            if !known.iter().any(|seen| seen.level.is_dealt_as(level)) {
                known.push(Seen { level: level.clone(), dir: dir.clone(), is_in_shard: is_shard });
            }
        }
        Ok(())
    }

    /// Gives the folder's levels their places in the joined one. A level that is there already, from
    /// another shard or under another seed, keeps its place, so that their counts add up.
    pub fn renumber(&mut self, saved: &mut Saved) {
        let place = |level: LevelTally| {
            let known = self.joined.entry(level.id()).or_default();
            let is_same = |(other, _): &&(LevelTally, u64)| {
                other.is_dealt_as(&level)
                    && (&other.name, &other.rules) == (&level.name, &level.rules)
            };
            let place = known.iter().find(is_same).map(|&(_, place)| place).unwrap_or_else(|| {
                known.push((level.clone(), self.count));
                self.count += 1;
                self.count - 1
            });
            (place, level)
        };
        let levels = std::mem::take(&mut saved.state.tally.levels);
        saved.state.tally.levels = levels.into_values().map(place).collect();
    }
}
