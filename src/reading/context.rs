//! What holds for every text of a run.

use super::{Overrides, Reading};
use crate::Stop;
use crate::lianliankan::Rules;
use std::sync::{Arc, OnceLock};
use std::time::UNIX_EPOCH;

#[derive(Clone, Default)]
pub struct Context {
    pub reading: Reading,
    /// Those of the boards that have none of their own.
    pub rules: Rules,
    pub stop: Stop,
    /// Whether levels keep the values that their cells were written with.
    pub keeps_ids: bool,
    /// The columns or keys whose values each entry keeps.
    pub keep: Vec<String>,
    /// Whether each row of a CSV file claims a verdict for its board.
    pub has_verdicts: bool,
    pub overrides: Option<Overrides>,
    now: Arc<OnceLock<f64>>,
}

impl Context {
    pub fn new(reading: Reading, rules: Rules, stop: Stop) -> Self {
        Self { reading, rules, stop, ..Self::default() }
    }

    /// The seconds since 1970, as a filter sees them. They stand still, so that a file which is read
    /// twice gives the same levels. Without a clock they are 0.
    pub fn now(&self) -> f64 {
        let has_clock = !cfg!(all(target_family = "wasm", target_os = "unknown"));
        let read = || has_clock.then(|| UNIX_EPOCH.elapsed().ok()).flatten().unwrap_or_default();
        *self.now.get_or_init(|| read().as_secs_f64())
    }
}
