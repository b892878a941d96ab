//! What makes two stored runs the same. Resuming, retrying and joining all ask here.

use super::manifest::Manifest;
use crate::base::error::{Result, ensure};
use crate::request::{Identity, digest_of};
use std::collections::BTreeSet;

impl Manifest {
    /// Its request's, and what it retries or joins.
    fn identity(&self) -> Identity {
        let mut identity = self.request.identity();
        // Such a run was given `fill` when it was opened, and its stored digests do not have that.
        identity.retain(|&name, _| name != "holes" || self.format_version >= 4);
        let joins: Vec<String> = self.joins.iter().map(Self::identity_digest).collect();
        let optional = [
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
        let oldest = self.format_version.min(stored.format_version);
        let has_digests = oldest > 1;
        let names: BTreeSet<&str> = ours.keys().chain(theirs.keys()).copied().collect();
        let difference = |name: &str| match (name, theirs.get(name), ours.get(name)) {
            (_, theirs, ours) if theirs == ours => None,
            ("input" | "first run", ..) if !has_digests => None,
            ("input", ..) => Some("it has other input".to_owned()),
            // Before format 4, giving these as their defaults changed nothing, and was not stored.
            ("empty" | "stone", theirs, ours)
                if oldest < 4 && is_default_id(name, theirs.xor(ours)) =>
            {
                None
            }
            ("holes", theirs, ours)
                if oldest < 4 && theirs.xor(ours).is_some_and(|sort| sort == "fill") =>
            {
                None
            }
            ("filtered", ..) if oldest < 3 => None,
            ("filtered", ..) => Some("its filter gave other levels".to_owned()),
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

    /// Whether pooling two whole, finished runs could count a board twice. Equal boards from two
    /// seeds are fair draws. For surveys of levels, only the levels can tell.
    pub fn repeats_boards_of(&self, other: &Self) -> bool {
        if self.has_conditions() && other.has_conditions() {
            return self.request.seed() == other.request.seed();
        } else if self.request.is_random() && other.request.is_random() {
            let [ours, theirs] = [self, other].map(|run| run.request.generator().ok().flatten());
            return ours.zip(theirs).is_some_and(|(a, b)| a.may_share_boards_with(&b));
        }
        let no_boards = crate::results::stats::digest::Digest::default().text();
        self.boards.is_some() && self.boards != no_boards && self.boards == other.boards
    }

    /// Whether a generator of any of its runs picks boards by their verdicts.
    pub(super) fn chooses_verdicts(&self) -> bool {
        let mut generators = self.runs().iter().flat_map(|run| run.request.generators());
        generators.any(|generator| generator.chooses_verdicts())
    }

    /// A retry copies its boards from its first run, whoever chose them.
    pub fn has_chosen_boards(&self) -> bool {
        self.retried_from.is_none() && self.request.has_chosen_boards()
    }
}

fn is_default_id(name: &str, id: Option<&String>) -> bool {
    matches!((name, id.map(String::as_str)), ("empty", Some("0")) | ("stone", Some("-1")))
}
