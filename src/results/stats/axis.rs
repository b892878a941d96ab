//! The quantities that boards are counted by. Their names are part of the results format.

use crate::Game;
use crate::puzzle::Facts;
use crate::request::task::Column;
use serde::{Deserialize, Serialize};

/// Something that boards are counted by.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Axis {
    Walls,
    Phones,
    Rows,
    Cols,
    Cards,
    Kinds,
    Touching,
    #[serde(untagged)]
    Extra(Column),
}

impl Axis {
    pub const PARAMETERS: [Self; 6] =
        [Self::Walls, Self::Phones, Self::Rows, Self::Cols, Self::Cards, Self::Kinds];

    /// What still differs between deals of one size.
    pub const PROFILE: [Self; 2] = [Self::Touching, Self::Extra(Column::Nodes)];

    pub fn name(self) -> &'static str {
        match self {
            Self::Walls => "walls",
            Self::Phones => "phones",
            Self::Rows => "rows",
            Self::Cols => "cols",
            Self::Cards => "cards",
            Self::Kinds => "kinds",
            Self::Touching => "touching pairs",
            Self::Extra(column) => column.name(),
        }
    }

    /// What its name means, where a reader could not guess.
    pub fn definition(self) -> Option<&'static str> {
        match self {
            Self::Touching => Some("A touching pair is two cards of one kind that share a side."),
            Self::Extra(Column::Nodes) => Some("A node is one step of the solver's search."),
            _ => None,
        }
    }

    /// The pairs whose joint counts are kept. Counting by everything at once would not be bounded.
    pub fn pairs(game: Game) -> &'static [[Self; 2]] {
        use Axis::{Cards, Cols, Kinds, Phones, Rows, Walls};
        match game {
            Game::Matrix => &[[Walls, Phones]],
            Game::LianLianKan => &[
                [Cols, Rows],
                [Cards, Kinds],
                [Cards, Rows],
                [Cards, Cols],
                [Rows, Kinds],
                [Cols, Kinds],
                [Walls, Walls],
            ],
        }
    }

    #[inline]
    pub fn of(self, facts: &Facts) -> u64 {
        let value = match self {
            Self::Walls => Some(facts.walls),
            Self::Phones => facts.phones,
            Self::Rows => Some(facts.rows),
            Self::Cols => Some(facts.cols),
            Self::Cards => facts.cards,
            Self::Kinds => facts.kinds,
            Self::Touching | Self::Extra(_) => None,
        };
        value.unwrap_or(0) as u64
    }

    /// From here on, values are counted in ranges from one power of two to the next.
    pub fn exact_below(self) -> u64 {
        match self {
            Self::Extra(Column::Nodes | Column::Micros) => 2,
            Self::Extra(Column::Shuffles) => 1 << 16,
            _ => 2048,
        }
    }

    pub fn bucket(self, value: u64) -> u64 {
        if value < self.exact_below() { value } else { 1 << value.ilog2() }
    }

    /// A counted value as reports write it.
    pub fn show(self, value: u64) -> String {
        match self {
            _ if value >= self.exact_below() => format!("{value}-{}", value + (value - 1)),
            Self::Extra(column) => column.show_number(value),
            _ => value.to_string(),
        }
    }
}
