//! What a request asks of the boards that it only makes.

use crate::base::error::{Result, ensure};
use crate::base::parameters::{Setting, parameters, settings_by_name};
use crate::generators::Options;
use crate::{Game, Verdict};
use serde::{Deserialize, Serialize};

/// What is asked of boards that are only made.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct DealOptions {
    pub verdict: Option<Verdict>,
    pub unambiguous: bool,
    pub difficulty: Option<Difficulty>,
    /// Whether each level's deals are to be written in its own ids.
    #[serde(default)]
    pub keeps_values: bool,
    /// Whether no two boards may have one canonical text.
    #[serde(default)]
    pub is_unique: bool,
    /// Whether cards may be swapped to make each deal clearable.
    #[serde(default)]
    pub mend: bool,
    /// Whether each deal is written with the moves that clear it.
    #[serde(default)]
    pub writes_solutions: bool,
}

parameters! {
    /// What is written beside each board that is only made.
    pub struct DealColumns {
        /// With csv or json, write this beside each deal.
        column: Option<DealColumn> = None => "with" "COLUMN",
    }
}

#[derive(Clone, Copy, PartialEq, strum::EnumMessage, strum::IntoStaticStr, strum::VariantArray)]
#[strum(serialize_all = "lowercase")]
pub enum DealColumn {
    /// Lian Lian Kan: moves that clear it, or nothing if none are found
    Solution,
}

settings_by_name!(DealColumn);

impl DealOptions {
    /// What a generator needs of it.
    pub fn options(self) -> Options {
        let Self { verdict, unambiguous, mend, .. } = self;
        Options { verdict, unambiguous, mend, ..Options::default() }
    }

    pub(super) fn check(self, game: Game) -> Result<()> {
        self.options().check_game(game)?;
        let Some(Difficulty { first, last }) = self.difficulty else { return Ok(()) };
        let are_shares = [first, last].iter().all(|share| (0.0..=1.0).contains(share));
        ensure!(are_shares, Options, "`difficulty` is a share, from 0 to 1");
        ensure!(game == Game::LianLianKan, Options, "`difficulty` is an option of lianliankan");
        Ok(())
    }
}

/// The `stuck` shares to aim for, at the first board and at the last.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Difficulty {
    pub first: f64,
    pub last: f64,
}

impl Setting for Difficulty {
    fn parse(text: &str) -> Result<Self> {
        let (first, last) = text.split_once('-').unwrap_or((text, text));
        Ok(Self { first: f64::parse(first)?, last: f64::parse(last)? })
    }

    fn show(&self) -> String {
        format!("{}-{}", self.first, self.last)
    }
}
