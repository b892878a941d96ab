//! How the user says that boards are written.

use crate::Game;
use crate::base::parameters::{parameters, settings_by_name};
use crate::lianliankan::Holes;
use serde::{Deserialize, Serialize};

/// The most rings of padding.
pub const MOST_PADDING: usize = 100;

/// How a file writes its boards.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[derive(strum::EnumMessage, strum::IntoStaticStr, strum::VariantArray)]
#[strum(serialize_all = "lowercase")]
#[non_exhaustive]
pub enum Form {
    /// Levels as objects, or as arrays of rows of numbers
    Json,
    /// A CSV file with a `board` column
    Verdicts,
    /// A CSV file of levels, with `rows`, `cols` and `kinds` columns
    Levels,
    /// Rows of .#PAM, after an optional count
    Matrix,
    /// ROWS COLS, then the rows
    Sized,
    /// Rows of integers
    Numbers,
    /// One board a line, its rows joined by /
    Line,
    /// A bare rectangle of characters
    Grid,
}

impl Form {
    /// Whether boards of `game` can be written in it.
    pub(crate) fn holds(self, game: Game) -> bool {
        match self {
            Self::Verdicts | Self::Line => true,
            Self::Matrix => game == Game::Matrix,
            Self::Json | Self::Levels | Self::Sized | Self::Numbers | Self::Grid => {
                game == Game::LianLianKan
            }
        }
    }
}

settings_by_name!(Form);

parameters! {
    /// How to read files of boards.
    #[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
    #[serde(default)]
    pub struct Reading {
        /// Read every board as this game (default: told from the input).
        game: Option<Game> = None => "game" "GAME",
        /// Read every file in this form (default: told from the input).
        format: Option<Form> = None => "format" "NAME",
        /// The number that stands for an empty cell; once given, in rows of digits too (default: 0).
        empty: i64 = 0 => "empty" "N",
        /// The number that stands for a stone; once given, in rows of digits too (default: -1, unless
        /// that is empty).
        stone: i64 = -1 => "stone" "N",
        /// Cut off this many outer rings, which are only room for links and must be empty. Links
        /// may then run outside.
        padding: usize = 0 => "padding" "N" LianLianKan,
        /// What a sliding card does at a cell that its level or mask leaves empty; a level's own key wins.
        #[serde(skip_serializing_if = "Option::is_none")]
        holes: Option<Holes> = None => "holes" "NAME" LianLianKan,
        /// Run this filter, in jq's language, on each file, and take every value that it yields as a level; @FILE
        /// reads the filter from a file.
        map: Option<String> = None => "map" "FILTER",
        /// Give the filter each file as one string, whatever its type.
        raw: bool = false => "raw" "",
    }
    and {
        /// Whether `empty` was given, and whether `stone` was, even as their defaults.
        #[serde(skip_serializing_if = "names_neither")]
        pub(crate) given_ids: [bool; 2] = [false; 2],
    }
}

fn names_neither(given_ids: &[bool; 2]) -> bool {
    *given_ids == [false; 2]
}

impl Reading {
    /// The ids for an empty cell and for a stone, as far as the user has named them.
    #[inline]
    pub(crate) fn named_ids(&self) -> [Option<i64>; 2] {
        [
            (self.given_ids[0] || self.empty != 0).then_some(self.empty),
            (self.given_ids[1] || self.stone != -1).then_some(self.stone),
        ]
    }
}
