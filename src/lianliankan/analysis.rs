//! What can be said about a board beside its verdict.

use super::board::{KINDS, kind_of};
use super::meter::Meter;
use super::sliding::layout::Layout;
use super::sliding::view::View;
use super::still::deal::Deal;
use super::still::monotone::StaticPosition;
use super::{Board, Gravity, Mechanics, Move, Rules, Traps, decide};
use crate::Verdict;
use crate::base::row_col::RowCol;
use crate::base::text::counted;

/// Why a board cannot be cleared.
///
/// ```
/// use boardsift::lianliankan::{Cause, Rules};
///
/// assert_eq!(Cause::of(&"AB/BA".parse()?, Rules::default()), Cause::NoOpening);
/// assert_eq!(Cause::of(&"AA/BB".parse()?, Rules::default()), Cause::Clearable);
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
    Deadlock(Vec<RowCol>),
    /// There is no short cause: every way was tried.
    Exhausted,
    /// There is no cause, for the board can be cleared.
    Clearable,
    /// There is no short cause, and the search was refused the memory to tell more.
    Undecided,
}

impl Cause {
    /// The shortest cause. Where there is no short one, this searches as [`solve`](super::solve)
    /// does, with no budget.
    pub fn of(board: &Board, rules: Rules) -> Self {
        match Self::of_lost(board, rules) {
            _ if board.cards() == 0 => Self::Clearable,
            Self::Exhausted => match decide(board, rules, Meter::new(u64::MAX), false).verdict {
                Verdict::Yes => Self::Clearable,
                Verdict::No => Self::Exhausted,
                _ => Self::Undecided,
            },
            short => short,
        }
    }

    /// The cause, found with no search, for a board whose verdict is known to be [`Verdict::No`].
    pub fn of_lost(board: &Board, rules: Rules) -> Self {
        if let Some((symbol, count)) = board.odd_kind() {
            return Self::OddKind(kind_of(symbol) as u8, count);
        }
        if openings(board, rules).is_empty() {
            return Self::NoOpening;
        }
        let mut cells: Vec<_> = match Mechanics::of(board, rules) {
            Mechanics::Still(rules) | Mechanics::Thawing(rules) => {
                let deal = Deal::new(board, rules);
                let stuck =
                    StaticPosition::new(&deal, deal.all).deadlocked(&mut Meter::new(u64::MAX));
                stuck.iter().map(|card| deal.homes[card].cell()).collect()
            }
            Mechanics::Sliding(_) => {
                let doomed = Traps::of(board, rules).doomed(board).into_iter();
                doomed.map(|cell| (cell / board.cols(), cell % board.cols())).collect()
            }
        };
        cells.sort_unstable();
        if cells.is_empty() { Self::Exhausted } else { Self::Deadlock(cells) }
    }

    /// The word in the `cause` column, which never changes. Empty for a board that is not lost.
    pub(crate) fn word(&self) -> &'static str {
        match self {
            Self::OddKind(..) => "odd",
            Self::NoOpening => "no-opening",
            Self::Deadlock(_) => "blocked",
            Self::Exhausted => "exhausted",
            Self::Clearable | Self::Undecided => "",
        }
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
            Self::Clearable => "it can be cleared".to_owned(),
            Self::Undecided => "the search was refused memory".to_owned(),
        }
    }
}

/// The legal first moves.
pub fn openings(board: &Board, rules: Rules) -> Vec<Move> {
    // Nothing slides before the first move.
    let layout = Layout::new(board, Rules { gravity: Gravity::None, ..rules });
    let mut view = View::new(&layout);
    view.generate_moves(&layout.start);
    view.moves.iter().map(|&pair| layout.to_move(pair)).collect()
}
