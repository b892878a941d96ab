//! The counts of one level of a pack. They are stored in `tally.json`.

use super::counts::Counts;
use super::interval::{Share, shares};
use crate::base::text::quoted;
use crate::generators::Dealer;
use crate::lianliankan::Traps;
use crate::lianliankan::players::Games;
use crate::{Game, Puzzle};
use serde::{Deserialize, Serialize};

/// A level, and what its deals came to.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct LevelTally {
    /// Its file, and its number there.
    pub source: String,
    pub index: u64,
    pub name: String,
    pub rules: String,
    /// The deal, or a shape's outline.
    pub board: String,
    pub is_shape: bool,
    /// Its rows, columns, cards and kinds, unless it has a problem.
    pub sizes: Option<[usize; 4]>,
    pub problem: String,
    pub counts: Counts,
    pub games: Games,
    /// Format 2 does not say.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub draws: Option<Draws>,
    /// That of a shape without `counts`, and whether it is only the default.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub dealer: Option<(Dealer, bool)>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub max_shuffles: Option<u64>,
    /// Of the games that got stuck, on deals that are `yes` and on deals that are `no`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub left: Option<[CardsLeft; 2]>,
}

/// Where some games had cards when they first got stuck.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct CardsLeft {
    pub games: u64,
    /// For each cell, how many of them.
    pub cells: Vec<u64>,
}

impl CardsLeft {
    pub fn add(&mut self, more: &Self) {
        self.games += more.games;
        self.cells.resize(self.cells.len().max(more.cells.len()), 0);
        self.cells.iter_mut().zip(&more.cells).for_each(|(own, more)| *own += more);
    }
}

/// What decides a level's deals, beside its outline.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Draws {
    /// A digest of the cards that a shape is dealt.
    pub stock: u64,
    /// The seeds of the runs that it pools.
    pub seeds: Vec<u64>,
}

impl LevelTally {
    /// The `source` of its deals' rows.
    pub fn id(&self) -> String {
        format!("{}#{}", self.source, self.index)
    }

    /// What messages call it.
    pub fn label(&self) -> String {
        if self.name.is_empty() {
            self.id()
        } else {
            format!("{} {}", self.id(), quoted(&self.name))
        }
    }

    /// Whether some of its deals may have this value in this column, or group of the summary.
    pub fn may_give(&self, column: &str, value: &str) -> bool {
        let [rows, cols, cards, kinds] = self.sizes.unwrap_or_default();
        match column {
            "size" => value == format!("{rows}x{cols}"),
            "rows" => value.parse() == Ok(rows),
            "cols" => value.parse() == Ok(cols),
            "cards" => value.parse() == Ok(cards),
            "kinds" => {
                value.parse() == Ok(kinds) || matches!(self.dealer, Some((Dealer::Random, _)))
            }
            "walls" => value.parse() == Ok(self.board.matches('#').count()),
            _ => true,
        }
    }

    /// Adds more of the same level's deals.
    pub fn merge(&mut self, more: &Self) {
        self.counts += more.counts;
        self.games += more.games;
        self.dealer = self.dealer.or(more.dealer);
        if let Some((own, more)) = self.draws.as_mut().zip(more.draws.as_ref()) {
            let new = Vec::from_iter(more.seeds.iter().filter(|seed| !own.seeds.contains(seed)));
            own.seeds.extend(new);
        }
        for (slot, more) in more.left.iter().flatten().enumerate() {
            self.left.get_or_insert_default()[slot].add(more);
        }
    }

    /// Whether the two would get the same boards from one seed, as far as they say.
    pub fn is_dealt_as(&self, other: &Self) -> bool {
        let stocks = self.draws.as_ref().zip(other.draws.as_ref());
        (&self.board, self.sizes, self.is_shape) == (&other.board, other.sizes, other.is_shape)
            && stocks.is_none_or(|(own, theirs)| own.stock == theirs.stock)
    }

    /// The share of `yes`, once there is a deal. A fixed deal is no sample, so only an `unknown`
    /// leaves room for doubt.
    pub fn clearable(&self) -> Option<Share> {
        let [yes, _, unknown] = shares(Game::LianLianKan, self.counts);
        let exact = Share { low: yes.share, high: yes.share + unknown.share, ..yes };
        (self.counts.total() > 0).then_some(if self.is_shape { yes } else { exact })
    }

    /// Its deal, or a shape's outline.
    pub fn puzzle(&self) -> Option<Puzzle> {
        Puzzle::from_columns(Game::LianLianKan, &self.rules, &self.board).ok()
    }

    /// The faults of its outline, in words.
    pub fn traps(&self) -> Vec<String> {
        let Some(Puzzle::LianLianKan(board, rules)) = self.puzzle() else { return Vec::new() };
        Traps::of(&board, rules).in_words(&board)
    }

    /// For each cell, the share of all games that got stuck with a card there. A game on an undecided deal
    /// counts as not stuck. Empty if no game got stuck.
    pub fn cards_left(&self) -> Vec<f64> {
        let mut all = CardsLeft::default();
        self.left.iter().flatten().for_each(|left| all.add(left));
        all.cells.iter().map(|&games| games as f64 / self.games.played.max(1) as f64).collect()
    }

    /// Lower is worse: the shares that are finished and clearable, and then how often and how badly
    /// a player gets stuck.
    pub fn rank(&self) -> Option<[f64; 4]> {
        let [stuck, shuffles] = self.games.means().unwrap_or_default();
        Some([
            self.games.finished_share().unwrap_or(1.0),
            self.clearable()?.share,
            -stuck,
            -shuffles,
        ])
    }
}

/// The levels that have deals, the worst first.
pub fn worst_first<'a>(levels: impl Iterator<Item = &'a LevelTally>) -> Vec<&'a LevelTally> {
    let mut ranked: Vec<_> = levels.filter_map(|level| Some((level.rank()?, level))).collect();
    ranked.sort_by(|a, b| a.0.partial_cmp(&b.0).unwrap_or(std::cmp::Ordering::Equal));
    ranked.into_iter().map(|(_, level)| level).collect()
}
