//! What holds for every text of a run.

use super::{NamedRules, Reading};
use crate::Stop;
use crate::lianliankan::{Holes, Rules};
use std::sync::{Arc, OnceLock};
use std::time::UNIX_EPOCH;

#[derive(Clone, Default)]
pub struct Context {
    pub reading: Reading,
    /// The rules that the user named. Each fills in for the boards that do not name it.
    pub rule_flags: NamedRules,
    /// Whether those flags win over a board's own rules too.
    pub overrides: bool,
    /// The rules of a board that names none, before any flag: those of its folder.
    pub folder_rules: NamedRules,
    pub purpose: Purpose,
    /// The columns or keys whose values each entry keeps.
    pub keep: Vec<String>,
    pub stop: Stop,
    now: Arc<OnceLock<f64>>,
}

/// What the run does with its input, which decides the keys that can matter to it.
#[derive(Clone, Copy, Default)]
pub struct Purpose {
    /// The flag `kinds` makes a shape of every grid.
    pub deals_every_grid: bool,
    /// It takes positions in mid-game, whose empty cells need not be holes.
    pub is_mid_game: bool,
    /// It makes deals, and so aims at each level's `difficulty`.
    pub makes_deals: bool,
    /// It counts the games that are finished within a level's `max_shuffles`.
    pub counts_finished: bool,
    /// Its entries keep the ids that their cells were written with.
    pub keeps_ids: bool,
    /// It writes deals in those ids, and so in a shape's `values`.
    pub writes_own_ids: bool,
    /// Each row of a CSV file claims a verdict for its board.
    pub reads_verdicts: bool,
    /// It takes those claims for the truth, and solves nothing.
    pub takes_verdicts: bool,
    /// It asks the reader for each row's kept fields, so an entry need not have copies of them.
    pub borrows_kept_fields: bool,
    /// The rows are those of a results folder, so their columns after `board` are only results and copies.
    pub reads_results: bool,
}

impl Context {
    pub fn new(reading: Reading, rules: Rules, stop: Stop) -> Self {
        Self { reading, rule_flags: NamedRules::of(rules), stop, ..Self::default() }
    }

    /// For the files of a folder that has these rules.
    pub fn in_folder(&self, folder_rules: NamedRules) -> Self {
        Self { folder_rules, ..self.clone() }
    }

    /// As [`Self::keyless_rules`], if no option changes what a board's characters say. Only then may a
    /// fast path take them as they stand.
    #[inline]
    pub fn verbatim_rules(&self) -> Option<Rules> {
        let changes_cells = self.reading.padding > 0
            || self.reading.named_ids() != [None; 2]
            || self.purpose.deals_every_grid;
        self.keyless_rules().filter(|_| !changes_cells)
    }

    /// The rules of a board that has no keys and no padding, unless its folder overrules a flag or
    /// its empty cells are holes.
    #[inline]
    pub fn keyless_rules(&self) -> Option<Rules> {
        let rules = self.rule_flags.or(self.folder_rules);
        let obeys_flags = self.overrides || rules == self.folder_rules.or(self.rule_flags);
        (obeys_flags && !Holes::are_made_by(self.reading.holes)).then(|| rules.filled_in())
    }

    /// The seconds since 1970, as a filter sees them. They stand still, so that a file which is read
    /// twice gives the same levels. Without a clock they are 0.
    pub fn now(&self) -> f64 {
        let has_clock = !cfg!(all(target_family = "wasm", target_os = "unknown"));
        let read = || has_clock.then(|| UNIX_EPOCH.elapsed().ok()).flatten().unwrap_or_default();
        *self.now.get_or_init(|| read().as_secs_f64())
    }
}
