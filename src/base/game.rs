//! The games, by name.

use crate::{Error, Verdict};
use serde::{Deserialize, Serialize};
use std::fmt;
use std::str::FromStr;

/// One of the games that boardsift knows.
///
/// ```
/// assert_eq!("llk".parse(), Ok(boardsift::Game::LianLianKan));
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
pub enum Game {
    /// See [`matrix`](crate::matrix).
    Matrix,
    /// See [`lianliankan`](crate::lianliankan).
    LianLianKan,
}

impl Game {
    pub(crate) const ALL: [Self; 2] = [Self::Matrix, Self::LianLianKan];

    pub(crate) fn name(self) -> &'static str {
        self.into()
    }

    pub(crate) const fn title(self) -> &'static str {
        match self {
            Self::Matrix => "Matrix",
            Self::LianLianKan => "Lian Lian Kan",
        }
    }

    /// The verdicts that its boards can get, in the order of reports.
    pub(crate) fn verdicts(self) -> [Verdict; 3] {
        match self {
            Self::Matrix => [Verdict::Escape, Verdict::Eliminated, Verdict::Trapped],
            Self::LianLianKan => [Verdict::Yes, Verdict::No, Verdict::Unknown],
        }
    }
}

impl fmt::Display for Game {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

impl FromStr for Game {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let name = if text == "llk" { Self::LianLianKan.name() } else { text };
        let game = Self::ALL.into_iter().find(|game| game.name() == name);
        game.ok_or_else(|| {
            Error::options(format!("found the game {text:?}, expected matrix or lianliankan"))
        })
    }
}
