//! The rules that vary between games, and a move under them.

use super::Gravity;
use crate::base::parameters::{Parameters, parameters, settings_by_text};
use crate::base::row_col::RowCol;
use crate::base::text::quoted;
use crate::{Error, ErrorKind};
use serde::{Deserialize, Serialize};
use std::fmt;
use std::str::FromStr;

parameters! {
    /// Where links may run and whether cards fall. The default is the contest's: inside, no gravity.
    ///
    /// ```
    /// use boardsift::lianliankan::{Gravity, Rules};
    ///
    /// let kshisen = Rules::new(true, Gravity::Down);
    /// assert_eq!(kshisen.to_string(), "outside gravity-down");
    /// assert_eq!("outside gravity-down".parse(), Ok(kshisen));
    /// ```
    #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
    #[serde(default)]
    pub struct Rules {
        /// Let links run around the outside of the board, as most real games do.
        outside: bool = false => "outside" "" LianLianKan,
        /// How cards slide after every move: down, up, left, right, split-x, split-y, gather-x or
        /// gather-y; within a rectangle, as down@r2c1-r7c4; in steps, as left+down; or in phases, as
        /// down/left (default: none).
        gravity: Gravity = Gravity::None => "gravity" "MOVEMENT" LianLianKan,
    }
}

settings_by_text!(Gravity);

impl Rules {
    /// Rules with these two settings.
    pub const fn new(outside: bool, gravity: Gravity) -> Self {
        Self { outside, gravity }
    }

    /// With links outside if these keep them inside, and the other way round.
    pub(crate) fn with_other_border(self) -> Self {
        Self { outside: !self.outside, ..self }
    }

    /// The rules that the game goes on under after a move.
    pub(crate) fn after_move(self) -> Self {
        Self { gravity: self.gravity.after_move(), ..self }
    }

    /// In the one spelling that all equal rules share.
    pub(crate) fn canonical(self) -> Self {
        Self { gravity: self.gravity.canonical(), ..self }
    }
}

/// What differs from the default, as in the `rules` column: a switch by its name, and any other
/// rule as `NAME-VALUE`.
impl fmt::Display for Rules {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (index, rule) in self.changed().enumerate() {
            write!(f, "{}{}", if index == 0 { "" } else { " " }, rule.name)?;
            if !rule.placeholder.is_empty() {
                write!(f, "-{}", (rule.show)(self))?;
            }
        }
        Ok(())
    }
}

impl FromStr for Rules {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let mut rules = Self::default();
        for word in text.split_whitespace() {
            let (name, value) = word.split_once('-').unwrap_or((word, "true"));
            let rule = Self::ALL.iter().find(|rule| rule.name == name).ok_or_else(|| {
                Error::options(format!(
                    "found the rule {word:?}, expected outside or gravity-MOVEMENT"
                ))
            })?;
            (rule.set)(&mut rules, &[value.as_ref()])?;
        }
        Ok(rules)
    }
}

/// The removal of two cards, each given as (row, column) from 0 on the board as it then stands.
///
/// It prints and parses as in the `solution` column, counting from 1: `r1c1-r4c3`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Move {
    /// The card that comes first in reading order.
    pub from: RowCol,
    /// The other card.
    pub to: RowCol,
}

impl Move {
    /// The move that takes the cards at these two cells, in either order.
    pub fn new(a: RowCol, b: RowCol) -> Self {
        Self { from: a.min(b), to: a.max(b) }
    }

    /// The moves of a `solution` column.
    pub(crate) fn parse_line(text: &str) -> Result<Vec<Self>, Error> {
        let words = text.split([' ', '\t', '\n', '\r', ',', ';']).filter(|word| !word.is_empty());
        words.map(str::parse).collect()
    }

    /// As in the `solution` column.
    pub(crate) fn spell_line(moves: &[Self]) -> String {
        Vec::from_iter(moves.iter().map(Self::to_string)).join(" ")
    }
}

/// The row and column, from 0, of a cell such as `r1c2`.
pub(super) fn parse_cell(text: &str) -> Option<RowCol> {
    let (row, col) = text.strip_prefix('r')?.split_once('c')?;
    let from_zero = |number: &str| number.parse::<usize>().ok()?.checked_sub(1);
    from_zero(row).zip(from_zero(col))
}

impl FromStr for Move {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let lower = text.trim().to_ascii_lowercase();
        let cells = lower.split_once('-').and_then(|(a, b)| parse_cell(a).zip(parse_cell(b)));
        let wrong = || {
            Error::new(
                ErrorKind::IllegalMove,
                format!("found {}, expected a move such as r1c1-r4c3", quoted(text)),
            )
        };
        cells.map(|(a, b)| Self::new(a, b)).ok_or_else(wrong)
    }
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [a, b, c, d] =
            [self.from.0, self.from.1, self.to.0, self.to.1].map(|at| at.saturating_add(1));
        write!(f, "r{a}c{b}-r{c}c{d}")
    }
}
