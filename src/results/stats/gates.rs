//! The shares that each level of a pack is held to.

use super::levels::LevelTally;
use crate::base::text::percent;
use crate::request::LevelOptions;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Gates {
    pub at_least: Option<f64>,
    pub min_finished: Option<f64>,
    pub max_stuck: Option<f64>,
}

impl Gates {
    pub fn of(&LevelOptions { at_least, min_finished, max_stuck, .. }: &LevelOptions) -> Self {
        Self { at_least, min_finished, max_stuck }
    }

    /// A phrase for each that the level fails.
    pub fn failed_by(&self, level: &LevelTally) -> Vec<String> {
        let checks = [
            (
                level.clearable().map(|yes| yes.share),
                self.at_least,
                "of its deals are proved clearable",
                "under",
            ),
            (level.games.finished_share(), self.min_finished, "of its games are finished", "under"),
            (
                level.games.means().map(|[stuck, _]| stuck),
                self.max_stuck,
                "of its games get stuck",
                "over",
            ),
        ];
        let failure = |(share, gate, what, side): (Option<f64>, Option<f64>, &str, &str)| {
            let (share, gate) = share.zip(gate)?;
            let fails = if side == "under" { share < gate } else { share > gate };
            fails.then(|| format!("{} {what}, which is {side} {}", percent(share), percent(gate)))
        };
        checks.into_iter().filter_map(failure).collect()
    }
}
