//! What makes two requests the same, however they were spelt: the resolved options, the rules, the
//! task, and a digest of the input.

use super::{Experiment, Request};
use crate::Game;
use crate::base::parameters::Parameters;
use std::collections::BTreeMap;
use xxhash_rust::xxh3::xxh3_128;

/// Named values. What is at its default is left out, so a new option changes no stored identity.
pub type Identity = BTreeMap<&'static str, String>;

/// A digest that is the same on every machine and in every release.
pub fn digest_of(bytes: &[u8]) -> String {
    format!("{:032x}", xxh3_128(bytes))
}

impl Request {
    /// What decides the sequence that its boards are taken from.
    fn origin(&self) -> Identity {
        let mut origin: Identity = self.rules.canonical().settings().collect();
        origin.extend(self.seed().map(|seed| ("seed", seed.to_string())));
        if let Ok(Some(generator)) = self.generator() {
            origin.extend(generator.resolved_options().settings());
            origin.insert("generator", generator.game().to_string());
        }
        origin.extend(self.experiment().into_iter().flat_map(Experiment::settings));
        if let Some(input) = self.input() {
            origin.extend(input.reading.settings());
            let [empty, stone] = input.reading.named_ids();
            origin.extend(empty.map(|id| ("empty", id.to_string())));
            origin.extend(stone.map(|id| ("stone", id.to_string())));
            origin
                .entry("map")
                .and_modify(|filter| *filter = filter.trim_start().replace("\r\n", "\n"));
            origin.extend(input.digest.clone().map(|digest| ("input", digest)));
            let overrides = input
                .overrides
                .map(|named| (named.outside, named.gravity.map(|gravity| gravity.canonical())));
            origin
                .extend(overrides.map(|named| ("override", serde_json::json!(named).to_string())));
            let texts =
                (!input.texts.is_empty()).then(|| serde_json::json!(input.texts).to_string());
            origin.extend(texts.map(|texts| ("text", digest_of(texts.as_bytes()))));
            origin.extend(input.takes_verdicts.then(|| ("verdicts", "taken".to_owned())));
            origin.extend(input.filtered.clone().map(|digest| ("filtered", digest)));
        }
        if let Some(levels) = self.level_options() {
            origin.extend(levels.settings().chain([("levels", true.to_string())]));
        }
        origin
    }

    pub(crate) fn identity(&self) -> Identity {
        let mut identity = self.origin();
        identity.extend(self.task.settings().filter(|(name, _)| *name != "budget"));
        identity.extend(self.run_settings());
        identity
    }

    /// The settings that no table of parameters gives. The default budget may change between
    /// releases, so it is always named, but for Matrix, which has no use for any.
    pub(super) fn run_settings(&self) -> impl Iterator<Item = (&'static str, String)> {
        let settings = [
            ("count", self.sample().map(|sample| sample.count.to_string())),
            ("seed", self.seed().map(|seed| seed.to_string())),
            ("budget", (self.game() != Some(Game::Matrix)).then(|| self.task.budget.to_string())),
            ("shard", self.shard.map(|shard| shard.to_string())),
            ("check", self.input().filter(|input| input.check).map(|_| true.to_string())),
        ];
        settings.into_iter().filter_map(|(name, value)| Some((name, value?)))
    }

    /// Whether the solver has a say in its boards, so that another version might choose others.
    pub(crate) fn has_chosen_boards(&self) -> bool {
        self.generators().any(|generator| !generator.is_by_chance())
    }
}
