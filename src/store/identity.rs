//! What makes two runs the same, however their commands were spelt.
//!
//! Resuming, retrying and joining all ask here. The identity is the resolved options, the rules, the
//! task, and a digest of the input.

use super::manifest::Manifest;
use crate::Game;
use crate::error::{Result, ensure};
use crate::parameters::Parameters;
use std::collections::{BTreeMap, BTreeSet};
use xxhash_rust::xxh3::xxh3_128;

/// Named values. What is at its default is left out, so a new option changes no stored identity.
type Identity = BTreeMap<&'static str, String>;

/// A digest that is the same on every machine and in every release.
pub fn digest_of(bytes: &[u8]) -> String {
    format!("{:032x}", xxh3_128(bytes))
}

impl Manifest {
    /// What decides the sequence that its boards are taken from.
    fn origin(&self) -> Identity {
        let mut origin: Identity = self.rules.canonical().settings().collect();
        origin.extend(self.seed.map(|seed| ("seed", seed.to_string())));
        if let Some(generator) = self.generator() {
            origin.extend(generator.resolved_options().settings());
            origin.insert("generator", generator.game().to_string());
        }
        if let Some(input) = &self.input {
            origin.extend(input.reading.settings());
            origin.extend(input.digest.clone().map(|digest| ("input", digest)));
        }
        if let Some(levels) = &self.levels {
            origin.extend(levels.settings().chain([("levels", true.to_string())]));
        }
        origin
    }

    fn identity(&self) -> Identity {
        let mut identity = self.origin();
        identity.extend(self.task.settings());
        // The default budget may change between releases, and Matrix has no use for any.
        identity.remove("budget");
        let joins: Vec<String> = self.joins.iter().map(Self::identity_digest).collect();
        let optional = [
            ("budget", (self.game() != Some(Game::Matrix)).then(|| self.task.budget.to_string())),
            ("count", self.count.map(|count| count.to_string())),
            ("check", self.input.as_ref().filter(|input| input.check).map(|_| true.to_string())),
            ("shard", self.shard.map(|shard| shard.to_string())),
            ("first budget", self.retried_from.map(|budget| budget.to_string())),
            ("first run", self.retry_of.clone()),
            ("runs", (!joins.is_empty()).then(|| joins.join(" "))),
        ];
        identity.extend(optional.into_iter().filter_map(|(name, value)| Some((name, value?))));
        identity
    }

    pub fn identity_digest(&self) -> String {
        digest_of(&serde_json::to_vec(&self.identity()).unwrap_or_default())
    }

    /// Fails unless `stored` is the same work, and names each difference as "theirs, not ours".
    ///
    /// Format 1 has neither digest, so there the files and the first run are checked by other means.
    pub fn ensure_same_work(&self, stored: &Self) -> Result<()> {
        let (ours, theirs) = (self.identity(), stored.identity());
        let has_digests = self.format_version.min(stored.format_version) > 1;
        let names: BTreeSet<&str> = ours.keys().chain(theirs.keys()).copied().collect();
        let difference = |name: &str| match (name, theirs.get(name), ours.get(name)) {
            (_, theirs, ours) if theirs == ours => None,
            ("input" | "first run", ..) if !has_digests => None,
            ("input", ..) => Some("it has other input".to_owned()),
            ("first run" | "runs", ..) => Some("it retries another run".to_owned()),
            (_, theirs, ours) => {
                let [theirs, ours] =
                    [theirs, ours].map(|value| value.map_or("unset", String::as_str));
                Some(format!("it has {name} {theirs}, not {ours}"))
            }
        };
        let differences: Vec<String> = names.into_iter().filter_map(difference).collect();
        ensure!(differences.is_empty(), Mismatch, "{}", differences.join("; "));
        Ok(())
    }

    /// Whether pooling two whole, finished runs would count boards twice.
    pub fn repeats_boards_of(&self, other: &Self) -> bool {
        if self.seed.is_some() && other.seed.is_some() {
            // The shorter is the start of the longer. Equal boards from two seeds are fair draws.
            return self.origin() == other.origin();
        }
        let no_boards = crate::stats::digest::Digest::default().text();
        self.boards.is_some() && self.boards != no_boards && self.boards == other.boards
    }

    /// Whether the solver had a say in its boards, so that another version might choose others.
    pub fn has_chosen_boards(&self) -> bool {
        self.retried_from.is_none()
            && self.generator().is_some_and(|generator| !generator.is_by_chance())
    }
}
