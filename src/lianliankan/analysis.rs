//! What can be said about a board beside its verdict.

use super::board::{KINDS, kind_of};
use super::meter::Meter;
use super::sliding::layout::Layout;
use super::sliding::view::View;
use super::still::deal::Deal;
use super::still::monotone::StaticPosition;
use super::{Board, Gravity, Move, Rules};
use crate::text::counted;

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

    /// A phrase for people, in the board's own names for its kinds.
    pub fn describe(&self, board: &Board) -> String {
        match self {
            &Self::OddKind(kind, count) => {
                let name = board.name_of(KINDS[usize::from(kind) % KINDS.len()]);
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
    // Nothing slides before the first move.
    let layout = Layout::new(board, Rules { gravity: Gravity::None, ..rules });
    let mut view = View::new(&layout);
    view.look(&layout.start);
    view.moves.iter().map(|&pair| layout.to_move(pair)).collect()
}
