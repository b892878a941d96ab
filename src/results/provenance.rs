//! Where a run's counts come from, and what limits them.

use super::stats::gates::Gates;
use super::stats::tally::Tally;
use crate::base::parameters::Setting;
use crate::generators::families;
use crate::request::Request;

#[derive(Clone, Debug)]
pub struct Provenance {
    pub command: String,
    pub version: String,
    /// What a reader must know before citing the shares.
    pub caveats: Vec<String>,
    pub player: String,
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
        Self {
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
        if finished && !self.is_shard { tally.audit.findings() } else { Vec::new() }
    }
}

fn sample_caveats(request: &Request) -> Vec<String> {
    if request.level_options().is_some() {
        return Vec::new();
    }
    let Some(recipe) = request.recipe() else {
        let given = "These boards were given, not drawn. The intervals mean something only if they are a random sample.";
        let taken =
            "Their verdicts were taken from the file as they stand; `boardsift check` checks them.";
        return [given]
            .into_iter()
            .chain(request.takes_verdicts().then_some(taken))
            .map(str::to_owned)
            .collect();
    };
    let family = families(recipe.game)
        .skip(1)
        .find(|(name, _)| Some(*name) == recipe.options.family.as_deref());
    let reasons = [
        family.map(|(name, purpose)| format!("the family is {name} ({purpose})")),
        recipe
            .options
            .verdict
            .map(|verdict| format!("only boards with the verdict {verdict} were kept")),
    ];
    reasons.into_iter().flatten().map(|reason| format!("Not a uniform sample: {reason}.")).collect()
}
