//! Exact counts of verdicts, in memory that does not grow with the number of boards.
//!
//! A tally is stored in `tally.json`, so its fields are part of the results format.

use super::axis::Axis;
use super::conditions::ConditionTally;
use super::counts::{Counts, slot};
use super::digest::Digest;
use super::interval::{Share, shares_with_repeats};
use super::levels::LevelTally;
use super::repeated_boards::{Copies, RepeatedBoards};
use super::repeats::Repeats;
use super::selection::Selection;
use crate::input::Audit;
use crate::lianliankan::players::Games;
use crate::puzzle::Facts;
use crate::request::task::Column;
use crate::results::measures::Measures;
use crate::{Game, Puzzle, Verdict};
use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};
use std::cmp::Reverse;
use std::collections::BTreeMap;

/// The examples kept of each verdict, and of the hardest boards.
const EXAMPLES: usize = 3;
const LISTED_INVALID: usize = 20;

/// Counts by two axes, or by one if they are the same.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct CrossCounts {
    pub by: [Axis; 2],
    #[serde(with = "listed")]
    pub cells: FxHashMap<(u64, u64), Counts>,
}

/// Maps are stored as sorted lists, since JSON's keys can only be text.
pub(super) mod listed {
    use serde::{Deserialize, Deserializer, Serialize, Serializer};
    use std::collections::BTreeMap;

    pub fn serialize<'a, K: Ord + Serialize, V: Serialize, M, S: Serializer>(
        map: &'a M,
        out: S,
    ) -> Result<S::Ok, S::Error>
    where
        &'a M: IntoIterator<Item = (K, V)>,
    {
        out.collect_seq(BTreeMap::from_iter(map))
    }

    pub fn deserialize<
        'de,
        K: Deserialize<'de>,
        V: Deserialize<'de>,
        M: FromIterator<(K, V)>,
        D: Deserializer<'de>,
    >(
        input: D,
    ) -> Result<M, D::Error> {
        Ok(Vec::deserialize(input)?.into_iter().collect())
    }
}

/// Counts by one axis.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Spread(#[serde(with = "listed")] pub BTreeMap<u64, Counts>);

/// A board kept to be shown.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Example {
    pub source: String,
    pub index: u64,
    pub rules: String,
    pub board: String,
    pub verdict: Verdict,
    pub nodes: u64,
}

/// The counts of one game.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct GameTally {
    pub all: Counts,
    pub tables: Vec<CrossCounts>,
    pub folders: BTreeMap<String, Counts>,
    /// The first boards with each verdict.
    pub examples: [Vec<Example>; 3],
    /// Most nodes first, and the earlier of equals.
    pub hardest: Vec<Example>,
    /// A player's games, by the verdict of their board.
    #[serde(default)]
    pub games: [Games; 3],
    /// For the page alone: Lian Lian Kan boards by each of [`Axis::PROFILE`].
    #[serde(default)]
    pub profile: [Spread; 2],
    /// For boards that were read: the counts under each set of rules, without ice and sliding stones.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub rule_sets: BTreeMap<String, Counts>,
    /// For boards that were read: how often they repeat.
    #[serde(default, skip_serializing_if = "RepeatedBoards::is_empty")]
    pub repeated: RepeatedBoards,
}

impl GameTally {
    pub fn new(game: Game, columns: &[Column]) -> Self {
        let extras = columns.iter().map(|&column| [Axis::Extra(column); 2]);
        let tables = Axis::pairs(game)
            .iter()
            .copied()
            .chain(extras)
            .map(|by| CrossCounts { by, cells: FxHashMap::default() });
        Self { tables: tables.collect(), ..Self::default() }
    }

    /// Counts a board measured with the columns that this tally was made for.
    #[inline]
    pub fn add(
        &mut self,
        source: &str,
        index: u64,
        puzzle: &Puzzle,
        facts: &Facts,
        measures: &Measures,
    ) {
        let &Measures { verdict, nodes, .. } = measures;
        let slot = slot(verdict);
        self.all.0[slot] += 1;
        self.games[slot] += measures.games;
        if let Puzzle::LianLianKan(board, _) = puzzle {
            let values = [board.touching_pairs() as u64, Axis::PROFILE[1].bucket(nodes)];
            self.profile
                .iter_mut()
                .zip(values)
                .for_each(|(Spread(counts), value)| counts.entry(value).or_default().0[slot] += 1);
        }
        let first_extra = self.tables.len() - measures.numbers.len();
        let (pairs, extras) = self.tables.split_at_mut(first_extra);
        for CrossCounts { by: [x, y], cells } in pairs {
            cells.entry((x.of(facts), y.of(facts))).or_default().0[slot] += 1;
        }
        for (table, number) in extras.iter_mut().zip(&measures.numbers) {
            if let Some(value) = number.map(|number| table.by[0].bucket(number)) {
                table.cells.entry((value, value)).or_default().0[slot] += 1;
            }
        }
        let example = || {
            let (rules, board) = (puzzle.rules_text(), puzzle.to_string());
            Example { source: source.to_owned(), index, rules, board, verdict, nodes }
        };
        if self.examples[slot].len() < EXAMPLES {
            self.examples[slot].push(example());
        }
        if self.is_among_hardest(nodes) {
            self.add_hard(example());
        }
    }

    /// The counts under each set of rules, if there are several. A run that an earlier format began
    /// has not counted all its boards so, and then there are none.
    pub fn mixed_rules(&self) -> Vec<(&str, Counts)> {
        let is_whole = self.rule_sets.values().map(Counts::total).sum::<u64>() == self.all.total();
        let all = self.rule_sets.iter().map(|(rules, &counts)| (rules.as_str(), counts));
        all.filter(|_| is_whole && self.rule_sets.len() > 1).collect()
    }

    /// All of a player's games.
    pub fn played(&self) -> Games {
        self.games.into_iter().sum()
    }

    /// The counts by one axis; empty if it does not apply.
    pub fn by(&self, axis: Axis) -> BTreeMap<u64, Counts> {
        let mut sums: BTreeMap<u64, Counts> = BTreeMap::new();
        if let Some(table) = self.tables.iter().find(|table| table.by.contains(&axis)) {
            for (&(x, y), &counts) in &table.cells {
                *sums.entry(if table.by[0] == axis { x } else { y }).or_default() += counts;
            }
        }
        sums
    }

    /// The extra columns that have numbers.
    pub fn extras(&self) -> impl Iterator<Item = Axis> {
        let filled = self.tables.iter().filter(|table| !table.cells.is_empty());
        filled.map(|table| table.by[0]).filter(|axis| matches!(axis, Axis::Extra(_)))
    }

    #[inline]
    fn is_among_hardest(&self, nodes: u64) -> bool {
        nodes > self.hardest.get(EXAMPLES - 1).map_or(0, |easiest| easiest.nodes)
    }

    fn add_hard(&mut self, example: Example) {
        self.hardest.push(example);
        self.hardest.sort_by_key(|example| Reverse(example.nodes));
        self.hardest.truncate(EXAMPLES);
    }

    fn merge(&mut self, later: &Self) {
        self.all += later.all;
        self.games.iter_mut().zip(later.games).for_each(|(own, more)| *own += more);
        for table in &later.tables {
            match self.tables.iter_mut().find(|own| own.by == table.by) {
                Some(own) => table
                    .cells
                    .iter()
                    .for_each(|(&key, &counts)| *own.cells.entry(key).or_default() += counts),
                None => self.tables.push(table.clone()),
            }
        }
        for (Spread(own), Spread(more)) in self.profile.iter_mut().zip(&later.profile) {
            more.iter().for_each(|(&value, &counts)| *own.entry(value).or_default() += counts);
        }
        for (folder, &counts) in &later.folders {
            *self.folders.entry(folder.clone()).or_default() += counts;
        }
        for (rules, &counts) in &later.rule_sets {
            *self.rule_sets.entry(rules.clone()).or_default() += counts;
        }
        self.repeated.merge(&later.repeated);
        for (own, more) in self.examples.iter_mut().zip(&later.examples) {
            own.extend(more.iter().take(EXAMPLES.saturating_sub(own.len())).cloned());
        }
        for example in &later.hardest {
            if self.is_among_hardest(example.nodes) {
                self.add_hard(example.clone());
            }
        }
    }
}

/// The counts of a run, or of any stretch of one.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Tally {
    pub games: BTreeMap<Game, GameTally>,
    /// Invalid entries by the name of their game, which is empty where that is not known.
    pub invalid: BTreeMap<String, u64>,
    /// The messages of the first few.
    pub first_invalid: Vec<String>,
    /// Failed checks, and other findings that are no invalid entry.
    pub findings: u64,
    #[serde(default = "Digest::unknown")]
    pub digest: Digest,
    /// In a survey of levels, each by its place in the pack.
    #[serde(default, with = "listed", skip_serializing_if = "BTreeMap::is_empty")]
    pub levels: BTreeMap<u64, LevelTally>,
    #[serde(default, skip_serializing_if = "Audit::is_empty")]
    pub audit: Audit,
    /// In an experiment, each by its place there.
    #[serde(default, with = "listed", skip_serializing_if = "BTreeMap::is_empty")]
    pub conditions: BTreeMap<u64, ConditionTally>,
    /// Present if some boards were chosen by their verdicts.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub selection: Option<Selection>,
}

impl Tally {
    /// How far its boards are copies of each other.
    pub fn repeats(&self, which: Copies) -> Repeats<'_> {
        let deals = self.games.get(&Game::LianLianKan);
        let of_boards =
            deals.map_or(1.0, |deals| deals.repeated.design_effect(deals.all.total(), which));
        Repeats::new(&self.levels, of_boards)
    }

    pub fn add_invalid(&mut self, game: Option<Game>, message: &str) {
        *self.invalid.entry(game.map_or("", Game::name).to_owned()).or_default() += 1;
        if self.first_invalid.len() < LISTED_INVALID {
            self.first_invalid.push(message.to_owned());
        }
    }

    /// Adds the stretch that follows this one. The result does not depend on where the cuts were.
    pub fn merge(&mut self, later: &Self) {
        for (&game, counts) in &later.games {
            self.games.entry(game).or_default().merge(counts);
        }
        for (game, count) in &later.invalid {
            *self.invalid.entry(game.clone()).or_default() += count;
        }
        let room = LISTED_INVALID.saturating_sub(self.first_invalid.len());
        self.first_invalid.extend(later.first_invalid.iter().take(room).cloned());
        self.findings += later.findings;
        self.digest.merge(later.digest);
        self.audit.merge(&later.audit);
        for (&ordinal, level) in &later.levels {
            self.levels
                .entry(ordinal)
                .and_modify(|own| own.merge(level))
                .or_insert_with(|| level.clone());
        }
        for (&ordinal, condition) in &later.conditions {
            self.conditions
                .entry(ordinal)
                .and_modify(|own| own.merge(condition))
                .or_insert_with(|| condition.clone());
        }
        if let Some(more) = &later.selection {
            self.selection.get_or_insert_default().merge(more);
        }
    }

    /// Takes out the `unknown` boards, so that they can be counted again.
    pub fn forget_unknown(&mut self) {
        let Some(game) = self.games.get_mut(&Game::LianLianKan) else { return };
        let slot = slot(Verdict::Unknown);
        let cells = game.tables.iter_mut().flat_map(|table| table.cells.values_mut());
        cells
            .chain(game.folders.values_mut())
            .chain(game.rule_sets.values_mut())
            .chain(game.profile.iter_mut().flat_map(|spread| spread.0.values_mut()))
            .chain(self.levels.values_mut().map(|level| &mut level.counts))
            .chain(self.conditions.values_mut().map(|condition| &mut condition.counts))
            .chain([&mut game.all])
            .for_each(|counts| counts.0[slot] = 0);
        game.tables.iter_mut().for_each(|table| table.cells.retain(|_, counts| counts.total() > 0));
        game.profile.iter_mut().for_each(|spread| spread.0.retain(|_, counts| counts.total() > 0));
        game.examples[slot].clear();
        game.games[slot] = Games::default();
        self.conditions.values_mut().for_each(|condition| condition.games[slot] = Games::default());
        game.hardest.retain(|example| example.verdict != Verdict::Unknown);
    }

    /// Each verdict's part of one game's boards.
    pub fn shares(&self, game: Game) -> [Share; 3] {
        let counts = self.games.get(&game).map(|tally| tally.all).unwrap_or_default();
        self.shares_among(game, counts, Copies::UnderAnyRules)
    }

    /// Each verdict's part of some of one game's boards.
    pub fn shares_among(&self, game: Game, counts: Counts, which: Copies) -> [Share; 3] {
        self.shares_worth(
            game,
            counts,
            self.repeats(which).design_effect(game, counts.total(), |_| true),
        )
    }

    /// The shares among some of its boards, of which every `design_effect` are worth one draw.
    ///
    /// Conditions share their seed, and some their very deals, so no interval holds across them.
    pub fn shares_worth(&self, game: Game, counts: Counts, design_effect: f64) -> [Share; 3] {
        let parts = shares_with_repeats(game, counts, design_effect);
        let has_intervals = self.selection.is_none() && self.conditions.is_empty();
        if has_intervals { parts } else { parts.map(Share::without_interval) }
    }

    /// The boards that were solved or given up on.
    pub fn boards(&self) -> u64 {
        self.games.values().map(|game| game.all.total()).sum()
    }

    /// The boards and the invalid entries: all that takes a place in the input.
    pub fn entries(&self) -> u64 {
        self.boards() + self.invalid_count()
    }

    pub fn invalid_count(&self) -> u64 {
        self.invalid.values().sum()
    }

    pub fn unknown_count(&self) -> u64 {
        self.games.get(&Game::LianLianKan).map_or(0, |game| game.all.0[slot(Verdict::Unknown)])
    }

    /// About the memory that it holds.
    pub fn bytes(&self) -> usize {
        let tables = self.games.values().flat_map(|game| &game.tables);
        2048 * (1 + self.levels.len())
            + tables.map(|table| 64 + 48 * table.cells.capacity()).sum::<usize>()
    }
}
