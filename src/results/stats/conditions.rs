//! The counts of one condition of an experiment. They are stored in `tally.json`.

use super::counts::Counts;
use super::interval::{Share, shares};
use crate::Game;
use crate::lianliankan::players::Games;
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct ConditionTally {
    pub game: Game,
    /// As in `kinds=12 gravity=down`. No value has a space in it.
    pub label: String,
    /// Why no board can meet it; otherwise empty.
    pub problem: String,
    /// Whether its boards were chosen by their verdicts.
    pub is_chosen: bool,
    pub counts: Counts,
    /// A player's games, by the verdict of their board.
    pub games: [Games; 3],
}

impl ConditionTally {
    pub fn new(game: Game, label: &str) -> Self {
        let (problem, is_chosen, counts, games) = Default::default();
        Self { game, label: label.to_owned(), problem, is_chosen, counts, games }
    }

    /// Each varied name, with its value here.
    pub fn settings(&self) -> impl Iterator<Item = (&str, &str)> {
        self.label.split(' ').filter_map(|word| word.split_once('='))
    }

    pub fn values(&self) -> Vec<String> {
        self.settings().map(|(_, value)| value.to_owned()).collect()
    }

    pub fn shares(&self) -> [Share; 3] {
        let parts = shares(self.game, self.counts);
        if self.is_chosen { parts.map(Share::without_interval) } else { parts }
    }

    /// Adds more of the same condition's boards.
    pub fn merge(&mut self, more: &Self) {
        self.counts += more.counts;
        self.games.iter_mut().zip(more.games).for_each(|(own, more)| *own += more);
    }
}
