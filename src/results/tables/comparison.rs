//! How the verdicts of the same boards differ between two runs.

use super::value::Value;
use crate::Game;
use crate::results::stats::counts::slot;
use crate::results::stats::paired::{Changes, Difference, differences};
use std::collections::BTreeMap;

/// How the verdicts of the same boards differ between two runs.
#[derive(Clone, Debug)]
pub struct Comparison {
    /// What the two are called.
    pub(crate) names: [String; 2],
    pub(crate) changes: BTreeMap<Game, Changes>,
    /// Above 1 where deals are repeated, as when the levels of a pack share them.
    pub(crate) design_effect: f64,
}

impl Comparison {
    /// The columns of `compare.csv`, and so of [`Self::counts`].
    pub const HEADER: &[&str] = &["before", "after", "count"];

    /// The columns of `differences.csv`, and so of [`Self::differences`].
    pub const DIFFERENCES_HEADER: &[&str] =
        &["verdict", "before", "after", "difference", "low", "high"];

    /// The columns of `changed.csv`.
    pub const CHANGED_HEADER: &[&str] = &["source", "index", "board", "before", "after"];

    /// The boards with each two verdicts.
    pub fn counts(&self) -> Vec<Vec<Value>> {
        let mut rows = Vec::new();
        for (game, changes) in &self.changes {
            for before in game.verdicts() {
                rows.extend(game.verdicts().map(|after| {
                    vec![
                        Value::text(before.name()),
                        Value::text(after.name()),
                        Value::Count(changes[slot(before)][slot(after)]),
                    ]
                }));
            }
        }
        rows
    }

    /// Each verdict's share before and after, and their difference with its paired 95% interval.
    pub fn differences(&self) -> Vec<Vec<Value>> {
        let row = |Difference { verdict, before, after, low, high }| {
            let numbers = [before, after, after - before, low, high].map(Value::Number);
            [&[Value::text(crate::Verdict::name(verdict))], &numbers[..]].concat()
        };
        self.changes.keys().flat_map(|&game| self.differences_in(game)).map(row).collect()
    }

    pub(crate) fn differences_in(&self, game: Game) -> [Difference; 3] {
        let design_effect = if game == Game::LianLianKan { self.design_effect } else { 1.0 };
        differences(game, &self.changes[&game], design_effect)
    }

    /// All of a game's boards, and those whose verdict changed.
    pub(crate) fn boards_in(&self, game: Game) -> [u64; 2] {
        let changes = &self.changes[&game];
        let all: u64 = changes.as_flattened().iter().sum();
        [all, all - (0..3).map(|slot| changes[slot][slot]).sum::<u64>()]
    }
}

/// A difference of shares, in percentage points and with its sign.
pub fn points(difference: f64) -> String {
    format!("{:+.2}", 100.0 * difference)
}
