//! The options of a survey of levels, as a run stores them.

use crate::parameters::parameters;
use serde::{Deserialize, Serialize};

parameters! {
    /// What holds for all the levels of a pack.
    #[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
    #[serde(default)]
    pub struct LevelOptions {
        /// The kinds of each level that names none. It makes a shape of every grid.
        kinds: Option<usize> = None => "kinds" "N",
        /// The copies of each level that names none.
        copies: Option<usize> = None => "copies" "N",
        /// In a survey, make a finding of each level whose clearable share is lower.
        at_least: Option<f64> = None => "at-least" "SHARE",
    }
}
