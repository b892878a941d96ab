//! What can be said about a board beside its verdict.

use super::board::{KINDS, kind_of};
use super::meter::Meter;
use super::search::deal::Deal;
use super::search::finder::MoveFinder;
use super::search::monotone::StaticPosition;
use super::{Board, Gravity, Move, Rules};
use crate::Stop;
use crate::dice::Dice;
use crate::text::counted;

/// The random games behind the `luck` column.
pub const PLAYOUTS: u32 = 100;

/// Why a board cannot be cleared.
///
/// ```
/// use boardsift::lianliankan::{Cause, Rules};
///
/// assert_eq!(Cause::of(&"AB/BA".parse()?, Rules::default()), Cause::NoOpening);
/// # Ok::<(), boardsift::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Cause {
    /// This kind, as in [`Cell::Card`](super::Cell::Card), has this odd count.
    OddKind(u8, usize),
    /// No two cards link.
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
            return Self::OddKind(kind_of(symbol) as u8, count);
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
    pub(crate) fn describe(&self, board: &Board) -> String {
        match self {
            &Self::OddKind(kind, count) => {
                let name = board.name_of(KINDS[usize::from(kind)]);
                format!("kind {name} appears {}", counted(count as u64, "time"))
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
pub fn lucky_games(board: &Board, rules: Rules, playouts: u32, stop: &Stop) -> u32 {
    let deal = Deal::new(board, rules);
    let (mut finder, mut meter) = (MoveFinder::new(&deal), Meter::new(u64::MAX));
    let (mut dice, mut moves) = (Dice::new(0, 0), Vec::new());
    let mut clears = || {
        let mut cards = deal.all;
        loop {
            moves.clear();
            finder.list_moves(&cards, &mut moves, &mut meter);
            if moves.is_empty() || stop.is_requested() {
                return cards.is_empty();
            }
            cards = cards.without(dice.pick(&moves));
        }
    };
    (0..playouts).map(|_| u32::from(clears())).sum()
}
