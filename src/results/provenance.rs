//! Where a run's counts come from, and what limits them.

use super::stats::conditions::ConditionTally;
use super::stats::gates::Gates;
use super::stats::tally::Tally;
use crate::Game;
use crate::base::parameters::Setting;
use crate::generators::families;
use crate::lianliankan::Rules;
use crate::request::Request;
use std::collections::HashSet;

#[derive(Clone, Debug)]
pub struct Provenance {
    pub command: String,
    pub version: String,
    /// What a reader must know before citing the shares.
    pub caveats: Vec<String>,
    pub player: String,
    /// The seeds of its boards, the rules of those that generators made, and an experiment's names.
    pub seeds: Vec<u64>,
    pub rules: Vec<Rules>,
    pub varied: Vec<String>,
    pub gates: Gates,
    /// A shard has seen only part of its run's input.
    pub is_shard: bool,
    /// Whether the verdicts were taken from a file, and not worked out.
    pub takes_verdicts: bool,
}

impl Provenance {
    pub fn of(request: &Request) -> Self {
        let shard = request.shard.map(|shard| format!("This is shard {shard} of a run."));
        // Only a whole run has whole levels to hold to the gates.
        let gated = request.level_options().filter(|_| shard.is_none());
        let generators = request.generators().filter(|_| request.game() == Some(Game::LianLianKan));
        let varied = request.experiment().into_iter().flat_map(|experiment| &experiment.varied);
        Self {
            seeds: request.seed().into_iter().collect(),
            rules: generators.map(|generator| generator.options().rules).collect(),
            varied: varied.map(|variation| variation.name.clone()).collect(),
            command: request.command_line(),
            version: env!("CARGO_PKG_VERSION").to_owned(),
            gates: gated.map(Gates::of).unwrap_or_default(),
            is_shard: shard.is_some(),
            caveats: shard.into_iter().chain(sample_caveats(request)).collect(),
            player: request.task.player.show(),
            takes_verdicts: request.takes_verdicts(),
        }
    }

    /// What is wrong with the run's input as a whole, once the tally has seen all of it.
    pub fn findings_in(&self, tally: &Tally, finished: bool) -> Vec<String> {
        if !finished || self.is_shard {
            return Vec::new();
        }
        let first_condition = tally.conditions.values().next().filter(|_| tally.boards() == 0);
        let no_boards = first_condition.map(|ConditionTally { label, problem, .. }| {
            format!("no board can meet any of the conditions; for {label}: {problem}")
        });
        tally.audit.findings().into_iter().chain(no_boards).collect()
    }
}

fn sample_caveats(request: &Request) -> Vec<String> {
    if request.level_options().is_some() {
        return Vec::new();
    }
    let Some(game) = request.game() else {
        let given = "These boards were given, not drawn. The intervals mean something only if they are a random sample.";
        let taken =
            "Their verdicts were taken from the file as they stand; `boardsift check` checks them.";
        return [given]
            .into_iter()
            .chain(request.takes_verdicts().then_some(taken))
            .map(str::to_owned)
            .collect();
    };
    let used: HashSet<_> = request.generators().map(|generator| generator.family().name).collect();
    let biased = families(game).skip(1).filter(|(name, _)| used.contains(name));
    let which = if used.len() > 1 { "in some conditions, " } else { "" };
    let caveat =
        |(name, purpose)| format!("Not a uniform sample: {which}the family is {name} ({purpose}).");
    biased.map(caveat).collect()
}
