//! What to work out for each board.

use crate::Verdict;
use crate::base::error::{Result, ensure};
use crate::base::parameters::{Parameters, Setting, ValueKind, parameters, settings_by_name};
use crate::base::text::quoted;
use crate::input::USUAL_COLUMNS;
use crate::lianliankan::{DEFAULT_BUDGET, Player};
use serde::{Deserialize, Serialize};
use std::collections::BTreeSet;

parameters! {
    /// What a run works out for each board.
    #[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
    #[serde(default)]
    pub struct Task {
        /// The search that one Lian Lian Kan board gets before it is unknown; a node takes a
        /// microsecond or so (default: 2e7).
        budget: u64 = DEFAULT_BUDGET => "budget" "NODES",
        /// Extra columns, which cost time.
        columns: Vec<Column> = Vec::new() => "with" "COLUMN,...",
        /// Who plays the games behind stuck, shuffles and finished (default: near).
        player: Player = Player::Near => "player" "NAME",
        /// The games on each board behind stuck, shuffles and finished (default: 100).
        games: u64 = 100 => "games" "N",
        /// The shuffles within which a game counts as finished; a level's own key wins (default: any).
        #[serde(skip_serializing_if = "Option::is_none")]
        max_shuffles: Option<u64> = None => "max-shuffles" "N",
        /// Copy these columns of a CSV file, or keys of a level, into each row.
        #[serde(skip_serializing_if = "Vec::is_empty")]
        keep: Vec<String> = Vec::new() => "keep" "NAME,...",
        /// Keep only the statistics, and the rows of unknown boards.
        #[serde(rename = "verdicts", with = "negated")]
        no_verdicts: bool = false => "no-verdicts" "",
        /// Write only the rows of these verdicts, and of unknown and invalid boards. The totals count
        /// every board.
        #[serde(skip_serializing_if = "Vec::is_empty")]
        only: Vec<Verdict> = Vec::new() => "only" "VERDICT,...",
        /// Make a finding of any board that has another verdict.
        expect: Option<Verdict> = None => "expect" "VERDICT",
    }
}

/// `run.json` says whether there are verdicts, and the flag whether there are none.
mod negated {
    use serde::{Deserialize, Deserializer, Serializer};

    pub fn serialize<S: Serializer>(value: &bool, out: S) -> Result<S::Ok, S::Error> {
        out.serialize_bool(!value)
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(input: D) -> Result<bool, D::Error> {
        bool::deserialize(input).map(|value| !value)
    }
}

impl Task {
    /// How many times as long a board takes with its columns as without, roughly.
    pub(crate) fn effort(&self) -> usize {
        if self.columns.contains(&Column::Luck) || self.has_games() { 128 } else { 1 }
    }

    /// Whether a board with this verdict gets a row.
    #[inline]
    pub(crate) fn has_row_for(&self, verdict: Verdict) -> bool {
        self.has_every_row() || verdict == Verdict::Unknown || self.only.contains(&verdict)
    }

    #[inline]
    pub(crate) fn has_every_row(&self) -> bool {
        !self.no_verdicts && self.only.is_empty()
    }

    /// Whether a player plays each board.
    pub(crate) fn has_games(&self) -> bool {
        self.columns
            .iter()
            .any(|column| matches!(column, Column::Stuck | Column::Shuffles | Column::Finished))
    }

    /// An option in which the two tasks differ, if that keeps their rows and tallies from being pooled.
    pub(crate) fn option_against_pooling(&self, other: &Self) -> Option<&'static str> {
        let alike = Self { budget: self.budget, expect: self.expect, ..other.clone() };
        Self::ALL.iter().find(|option| !(option.is_same)(self, &alike)).map(|option| option.name)
    }

    pub(crate) fn distinct_columns(&self) -> Vec<Column> {
        let is_first =
            |&(index, column): &(usize, &Column)| !self.columns[..index].contains(column);
        self.columns.iter().enumerate().filter(is_first).map(|(_, &column)| column).collect()
    }

    /// Refuses what cannot be done, and keeps each column once.
    pub(crate) fn checked(mut self) -> Result<Self> {
        ensure!(self.games > 0, Options, "`games` must be at least 1");
        let has_both = self.no_verdicts && !self.only.is_empty();
        ensure!(!has_both, Options, "give `only` or `no-verdicts`, not both");
        self.columns = self.distinct_columns();
        for (index, name) in self.keep.iter().enumerate() {
            let is_same = |other: &str| other.eq_ignore_ascii_case(name);
            let is_ours = USUAL_COLUMNS
                .into_iter()
                .chain(Column::choices().into_iter().map(|choice| choice.0))
                .any(is_same);
            let advice =
                if is_same("name") { "pass `with=name`" } else { "rename it in the input" };
            ensure!(
                !is_ours,
                Options,
                "`keep` cannot take {}, which is one of our columns; {advice}",
                quoted(name)
            );
            ensure!(
                !self.keep[..index].iter().any(|earlier| is_same(earlier)),
                Options,
                "`keep` names {} twice",
                quoted(name)
            );
        }
        Ok(self)
    }
}

/// A column that costs time, and so is written only on request.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[derive(strum::EnumMessage, strum::IntoStaticStr, strum::VariantArray)]
#[strum(serialize_all = "lowercase")]
#[non_exhaustive]
pub enum Column {
    /// Matrix: the runner's moves under best play
    Turns,
    /// Lian Lian Kan: moves that clear the board
    Solution,
    /// Lian Lian Kan: the number of legal first moves
    Openings,
    /// Lian Lian Kan: the share of 100 seeded random games that clear the board
    Luck,
    /// Lian Lian Kan: the share of a player's games that needed a shuffle
    Stuck,
    /// Lian Lian Kan: the mean number of shuffles in those games
    Shuffles,
    /// A level's name
    Name,
    /// The solver's work, the same on every machine
    Nodes,
    /// The solver's time in microseconds
    Micros,
    /// Lian Lian Kan: the share of a player's games that clear the board within the shuffles allowed
    Finished,
    /// Lian Lian Kan: for a no, one of odd, no-opening, blocked and exhausted
    Cause,
    /// The same text for boards that differ only by the names of kinds and a symmetry of the rules
    Canonical,
    /// Lian Lian Kan: for a no without movement, evidence that boardsift check can verify
    Proof,
}

settings_by_name!(Column);

impl Setting for Vec<Column> {
    const KIND: ValueKind = ValueKind::List;

    fn parse(text: &str) -> Result<Self> {
        text.split(',').map(str::trim).filter(|name| !name.is_empty()).map(Column::parse).collect()
    }

    fn show(&self) -> String {
        self.iter().map(|column| column.name()).collect::<Vec<_>>().join(",")
    }

    fn choices() -> Vec<(&'static str, &'static str)> {
        Column::choices()
    }
}

/// In one order, whichever way they were listed.
impl Setting for Vec<Verdict> {
    const KIND: ValueKind = ValueKind::List;

    fn parse(text: &str) -> Result<Self> {
        // Invalid and unknown boards always get their rows, so naming either asks for no more.
        let verdict = |word: &str| match word.trim() {
            "invalid" | "unknown" => Ok(Verdict::Unknown),
            word => <Verdict as Setting>::parse(word),
        };
        Ok(text.split(',').map(verdict).collect::<Result<BTreeSet<_>>>()?.into_iter().collect())
    }

    fn show(&self) -> String {
        Vec::from_iter(self.iter().map(|verdict| verdict.name())).join(",")
    }
}

impl Setting for Vec<String> {
    const KIND: ValueKind = ValueKind::List;

    fn parse(text: &str) -> Result<Self> {
        Ok(text
            .split(',')
            .map(str::trim)
            .filter(|name| !name.is_empty())
            .map(str::to_owned)
            .collect())
    }

    fn show(&self) -> String {
        self.join(",")
    }
}

impl Column {
    pub(crate) fn name(self) -> &'static str {
        self.into()
    }

    /// One of its numbers as the files write it. Shares and means are counted in hundredths.
    pub(crate) fn show_number(self, number: u64) -> String {
        match self {
            Self::Luck | Self::Stuck | Self::Shuffles | Self::Finished => {
                format!("{:.2}", number as f64 / 100.0)
            }
            _ => number.to_string(),
        }
    }
}
