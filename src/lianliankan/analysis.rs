//! What can be said about a board beside its verdict.

use super::meter::Meter;
use super::search::deal::Deal;
use super::search::monotone::StaticPosition;
use super::search::finder::MoveFinder;
use super::{Board, Gravity, Move, Rules};
use crate::dice::Dice;
use crate::stop;

/// The random games behind the `luck` column.
pub const PLAYOUTS: u32 = 100;

/// Why a board cannot be cleared.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Cause {
    /// The kind with this symbol has this odd count.
    OddKind(u8, usize),
    NoOpening,
    /// The cards at these rows and columns can never be freed.
    Deadlock(Vec<(usize, usize)>),
    /// There is no short cause: every way was tried.
    Exhausted,
}

impl Cause {
    /// The shortest cause for a board that is known to be lost.
    pub fn of(board: &Board, rules: Rules) -> Self {
        if let Some((symbol, count)) = board.odd_kind() {
            return Self::OddKind(symbol, count);
        }
        if openings(board, rules).is_empty() {
            return Self::NoOpening;
        }
        if rules.gravity != Gravity::None {
            return Self::Exhausted;
        }
        let deal = Deal::new(board, rules);
        let stuck = StaticPosition::new(&deal, deal.all).deadlocked(&mut Meter::new(u64::MAX));
        let mut cells: Vec<_> = stuck.iter().map(|card| deal.homes[card].cell()).collect();
        cells.sort_unstable();
        if cells.is_empty() { Self::Exhausted } else { Self::Deadlock(cells) }
    }

    /// A phrase in the input's own names.
    pub fn describe(&self, board: &Board) -> String {
        match self {
            Self::OddKind(symbol, 1) => format!("kind {} appears 1 time", board.name_of(*symbol)),
            Self::OddKind(symbol, n) => {
                format!("kind {} appears {n} times", board.name_of(*symbol))
            }
            Self::NoOpening => "there is no opening move".to_owned(),
            Self::Deadlock(cells) if cells.len() == 1 => "1 card can never be freed".to_owned(),
            Self::Deadlock(cells) => format!("{} cards can never be freed", cells.len()),
            Self::Exhausted => "an exhaustive search found no way to clear it".to_owned(),
        }
    }
}

/// The legal first moves.
pub fn openings(board: &Board, rules: Rules) -> Vec<Move> {
    let (deal, mut moves) = (Deal::new(board, rules), Vec::new());
    MoveFinder::new(&deal).list_moves(&deal.all, &mut moves, &mut Meter::new(u64::MAX));
    let cell = |card: u16| deal.homes[usize::from(card)].cell();
    moves.into_iter().map(|[a, b]| Move::new(cell(a), cell(b))).collect()
}

/// How many of `playouts` games clear the board when each move is drawn uniformly from the legal
/// ones. The seed is fixed, so the figure belongs to the board.
pub fn lucky_games(board: &Board, rules: Rules, playouts: u32) -> u32 {
    let deal = Deal::new(board, rules);
    let (mut finder, mut meter) = (MoveFinder::new(&deal), Meter::new(u64::MAX));
    let (mut dice, mut moves) = (Dice::new(0, 0), Vec::new());
    let mut clears = || {
        let mut cards = deal.all;
        loop {
            moves.clear();
            finder.list_moves(&cards, &mut moves, &mut meter);
            if moves.is_empty() || stop::requested() {
                return cards.is_empty();
            }
            cards = cards.without(dice.pick(&moves));
        }
    };
    (0..playouts).map(|_| u32::from(clears())).sum()
}
