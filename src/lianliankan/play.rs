//! A game in play.

use super::{Board, Cell, Move, Rules, analysis, reference};
use crate::base::error::{Result, bail, ensure};
use crate::base::row_col::{PathPoint, RowCol};

/// A position and the rules that it goes on under. Only legal moves change it.
///
/// ```
/// use boardsift::lianliankan::{Move, Play, Rules};
///
/// let mut play = Play::new("A*B/B*A".parse()?, Rules::default());
/// assert_eq!(play.moves().len(), 2);
/// let link = play.play(Move::new((0, 0), (1, 2)))?;
/// assert_eq!(link.corners, [(0, 1), (1, 1)]);
/// assert_eq!(play.board().to_string(), "**B/B**");
/// # Ok::<(), boardsift::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Play {
    board: Board,
    rules: Rules,
}

/// A legal move, with the path that joins its cards.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Link {
    /// The two cards.
    pub cards: Move,
    /// Where the path turns, as (row, column) from 0; the ring outside is at -1 and at the size.
    /// No path has fewer turns, and none with as many is shorter.
    pub corners: Vec<PathPoint>,
}

impl Play {
    /// The game before its first move.
    pub fn new(board: Board, rules: Rules) -> Self {
        Self { board, rules }
    }

    /// The board as it stands.
    pub fn board(&self) -> &Board {
        &self.board
    }

    /// The rules from here on: a movement in phases starts with the one that follows the next move.
    pub fn rules(&self) -> Rules {
        self.rules
    }

    /// Every legal move, in reading order.
    pub fn moves(&self) -> Vec<Link> {
        let mut moves = analysis::openings(&self.board, self.rules);
        moves.sort_unstable_by_key(|cards| (cards.from, cards.to));
        moves.into_iter().filter_map(|cards| self.link(cards).ok()).collect()
    }

    /// Removes the two cards, thaws the ice beside them, and lets the others slide. An illegal move changes nothing.
    pub fn play(&mut self, cards: Move) -> Result<Link> {
        let link = self.link(cards)?;
        self.board = reference::play(&self.board, self.rules, cards);
        self.rules = self.rules.after_move();
        Ok(link)
    }

    fn link(&self, cards: Move) -> Result<Link> {
        let [from, to] = [cards.from, cards.to].map(|(row, col)| self.board.cell(row, col));
        let is_pair = cards.from != cards.to && from == to && matches!(from, Some(Cell::Card(_)));
        ensure!(is_pair, IllegalMove, "{cards} are not two cards of one kind");
        let is_loose = |(row, col): RowCol| self.board.is_loose(row * self.board.cols() + col);
        ensure!(
            is_loose(cards.from) && is_loose(cards.to),
            IllegalMove,
            "a card of {cards} is frozen"
        );
        match reference::link(&self.board, self.rules, cards) {
            Some(corners) => Ok(Link { cards, corners }),
            None => bail!(IllegalMove, "no path of three segments or fewer joins {cards}"),
        }
    }
}
