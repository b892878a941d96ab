//! Boards that were chosen by their verdicts. Their shares estimate nothing, so they get no interval.

use crate::Verdict;
use crate::base::text::{counted, grouped};
use serde::{Deserialize, Serialize};
use std::collections::BTreeSet;

/// It is stored in `tally.json`. It is all empty where a family did the choosing, or an earlier format.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Selection {
    /// What the option `verdict` asked for.
    pub verdicts: BTreeSet<Verdict>,
    /// The boards that it kept, and the candidates that it tried for them.
    pub kept: u64,
    pub tries: u64,
}

impl Selection {
    pub fn merge(&mut self, more: &Self) {
        self.verdicts.extend(&more.verdicts);
        self.kept += more.kept;
        self.tries += more.tries;
    }

    pub fn in_words(&self) -> String {
        let verdicts = Vec::from_iter(self.verdicts.iter().map(|verdict| verdict.name()));
        let choice = match self.tries {
            0 => "The boards were chosen by their verdicts".to_owned(),
            tries => format!(
                "Only boards with the verdict {} were kept: {} of {} tried",
                verdicts.join(" or "),
                grouped(self.kept),
                counted(tries, "board")
            ),
        };
        format!("{choice}. Such a share has no interval.")
    }
}
