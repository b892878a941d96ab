//! What a solver concludes about a board.

use serde::{Deserialize, Serialize};
use std::fmt;

/// The result of solving a board of either game.
///
/// ```
/// use boardsift::Verdict;
///
/// assert_eq!(Verdict::Escape.to_string(), "escape");
/// assert_eq!(Verdict::Escape.judge_line(), "You can escape.");
/// ```
#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    Hash,
    PartialOrd,
    Ord,
    Serialize,
    Deserialize,
    strum::IntoStaticStr,
)]
#[strum(serialize_all = "lowercase")]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Verdict {
    /// Matrix: the runner can force an escape.
    Escape,
    /// Matrix: the agents can force a capture.
    Eliminated,
    /// Matrix: neither side can force its win.
    Trapped,
    /// Lian Lian Kan: some order of removals clears the board.
    Yes,
    /// Lian Lian Kan: no order of removals clears the board.
    No,
    /// Lian Lian Kan: the search reached its budget first.
    Unknown,
}

impl Verdict {
    /// The one that has this name, or this line in a judge's output, in any letter case.
    pub(crate) fn named(text: &str) -> Option<Self> {
        let is_it = |verdict: &Self| {
            [verdict.name(), verdict.judge_line()]
                .iter()
                .any(|name| name.eq_ignore_ascii_case(text))
        };
        Self::PROVED.into_iter().chain([Self::Unknown]).find(is_it)
    }

    pub(crate) fn game(self) -> crate::Game {
        match self {
            Self::Escape | Self::Eliminated | Self::Trapped => crate::Game::Matrix,
            Self::Yes | Self::No | Self::Unknown => crate::Game::LianLianKan,
        }
    }

    pub(crate) const PROVED: [Self; 5] =
        [Self::Escape, Self::Eliminated, Self::Trapped, Self::Yes, Self::No];

    /// The word used in CSV files and on the command line.
    pub fn name(self) -> &'static str {
        self.into()
    }

    /// The line that the contest's judge expects, without its line end.
    pub fn judge_line(self) -> &'static str {
        match self {
            Self::Escape => "You can escape.",
            Self::Eliminated => "You are eliminated.",
            Self::Trapped => "You are trapped in the Matrix.",
            Self::Yes | Self::No | Self::Unknown => self.name(),
        }
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}
