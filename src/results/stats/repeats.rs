//! Levels of one shape get the same deals, so a pack's boards are not all independent draws.
//!
//! A deal that `w` levels have is one draw of weight `w`. A share of such draws varies as much as
//! one of `(Σw)² / Σw²` plain draws does (Kish, Survey Sampling, 1965). The design effect is the
//! number of boards over that. It is exact for levels with the same rules, and too high for others.

use super::levels::LevelTally;
use crate::Game;
use std::collections::{BTreeMap, HashMap};

/// The levels of a pack, gathered by the deals that they have in common.
pub struct Repeats<'a> {
    levels: Vec<TwinGroup<'a>>,
    /// The design effect of boards that were read, and so belong to no level.
    of_boards: f64,
}

struct TwinGroup<'a> {
    first: &'a LevelTally,
    /// `Σw`, `Σw²` and the largest `w`.
    boards: f64,
    squares: f64,
    heaviest: f64,
}

impl<'a> Repeats<'a> {
    pub fn new(levels: &'a BTreeMap<u64, LevelTally>, of_boards: f64) -> Self {
        let dealt = || levels.values().filter(|level| level.counts.total() > 0);
        // A tally of format 2 does not record its draws. There, levels that agree in all else are taken to be twins.
        let has_draws = dealt().all(|level| level.draws.is_some());
        let (mut places, mut groups) = (HashMap::new(), Vec::new());
        for level in dealt() {
            let draws = level.draws.as_ref().filter(|_| has_draws && level.is_shape);
            let key = (
                &level.board,
                level.sizes,
                level.is_shape,
                draws,
                (!has_draws).then_some(&level.rules),
            );
            let place = *places.entry(key).or_insert_with(|| {
                groups.push((level, Vec::new()));
                groups.len() - 1
            });
            groups[place].1.push(level.counts.total() as f64);
        }
        let all: Vec<_> =
            groups.into_iter().map(|(first, deals)| TwinGroup::new(first, deals)).collect();
        let levels = if all.iter().any(|alike| alike.heaviest > 1.0) { all } else { Vec::new() };
        Self { levels, of_boards }
    }

    /// For `total` boards, which come from the levels that `may_give` them. If those have other
    /// boards too, it is the most that any choice among them could come to.
    pub fn design_effect(
        &self,
        game: Game,
        total: u64,
        may_give: impl Fn(&LevelTally) -> bool,
    ) -> f64 {
        if game != Game::LianLianKan {
            return 1.0;
        }
        let (mut boards, mut squares, mut heaviest) = (0.0, 0.0, self.of_boards);
        for alike in self.levels.iter().filter(|alike| may_give(alike.first)) {
            (boards, squares) = (boards + alike.boards, squares + alike.squares);
            heaviest = heaviest.max(alike.heaviest);
        }
        if total > 0 && boards == total as f64 {
            squares / boards
        } else {
            heaviest.min(total.max(1) as f64)
        }
    }
}

impl<'a> TwinGroup<'a> {
    /// `deals` has each level's number of them.
    fn new(first: &'a LevelTally, mut deals: Vec<f64>) -> Self {
        let boards: f64 = deals.iter().sum();
        if !first.is_shape {
            return Self { first, boards, squares: boards * boards, heaviest: boards };
        }
        // A level with fewer deals has the first ones of a level with more. Each of its deals raises
        // that deal's weight from `w` to `w + 1`, and so the square by `2w + 1`.
        deals.sort_by(|a, b| b.total_cmp(a));
        let squares = deals.iter().enumerate().map(|(w, deals)| (2 * w + 1) as f64 * deals).sum();
        Self { first, boards, squares, heaviest: deals.len() as f64 }
    }
}
