//! How a game writes its own boards.

use crate::Puzzle;
use crate::base::error::{Result, ensure};
use crate::input::levels::{OwnIds, deal_as_level};
use crate::input::{LevelKeys, unlisted_holes};
use crate::lianliankan::{Board, Holes, Move, Rules};
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

/// All that a level has beside its board and its rules.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Notation {
    /// The empty rings around the board, which the level's own rows and columns count too.
    pub padding: usize,
    holes: Option<Holes>,
    /// Whether its holes were listed, or are those of a fresh deal.
    knows_holes: bool,
    name: Value,
    other_keys: Map<String, Value>,
    ids: Option<OwnIds>,
}

impl Notation {
    pub(super) fn new(keys: &LevelKeys, ids: Option<OwnIds>) -> Self {
        let (name, other_keys) = (keys.name.clone(), keys.other_keys.clone());
        let LevelKeys { padding, holes, lists_holes: knows_holes, .. } = *keys;
        Self { padding, holes, knows_holes, name, other_keys, ids }
    }

    /// For the deals of a level, of which `deal` is one.
    pub(super) fn of_deals(keys: &LevelKeys, ids: Option<OwnIds>, deal: &Puzzle) -> Self {
        let knows_holes =
            matches!(deal, Puzzle::LianLianKan(board, _) if board.holes() != Holes::Fill);
        Self { knows_holes, ..Self::new(keys, ids) }
    }

    /// A hint or a shuffle may be asked of a grid that was copied from a game in play. This fails if its
    /// emptied cells would then have been read as holes, and cards would slide otherwise for that.
    pub fn check_mid_game(&self, board: &Board, rules: Rules) -> Result<()> {
        let has_guessed = !self.knows_holes && board.holes() != Holes::Fill;
        match has_guessed && board.may_refill_cells(rules.gravity) {
            true => Err(unlisted_holes()),
            false => Ok(()),
        }
    }

    /// The board, with its kinds called by their ids in reasons and pictures.
    pub fn name_kinds(&self, board: Board) -> Board {
        board.with_names(self.ids.iter().flat_map(OwnIds::names))
    }

    /// Whether its level has said which cells are holes, so that no cell that was emptied since is one.
    pub fn has_settled_holes(&self) -> bool {
        Holes::are_made_by(self.holes)
    }

    /// Refuses rules that its level could not be written with.
    pub fn check_rules(&self, rules: Rules) -> Result<()> {
        ensure!(
            self.padding == 0 || rules.outside,
            Options,
            "its padding is room for links, so they run `outside`"
        );
        Ok(())
    }

    /// The board as a level, with any moves that clear it, unless its game has its own use for that key.
    pub fn write(self, board: &Board, rules: Rules, solution: &[Move]) -> Value {
        let Self { padding, holes, name, mut other_keys, ids, .. } = self;
        if !solution.is_empty() {
            other_keys.entry("solution").or_insert_with(|| Move::spell_line(solution).into());
        }
        let keys = LevelKeys { padding, holes, name, other_keys, ..LevelKeys::default() };
        deal_as_level(board, rules, &keys, ids.as_ref(), None)
    }
}
