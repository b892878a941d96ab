//! The fast path for contest boards: up to four kinds, no gravity, each kind in one `u128`.
//!
//! ```text
//!   0   1 ..   9 | 10      The spare column is never open, so that a shift by 1
//!  11  12 ..  20 | 21      cannot wrap round the end of a row. A shift by 11 moves
//!      ..        |         along a column. With outside links the ring takes up
//! 110 111 .. 119 | 120     the first and last of the rows and columns in use.
//! ```

mod greedy;
mod rays;
mod search;

pub use search::solve;

use super::board::{CONTEST_KINDS, EMPTY, STONE};
use super::{Board, Gravity, Move, Rules};
use crate::base::bits::positions_of;

const STRIDE: usize = 11;

/// A position.
#[derive(Clone, Copy)]
pub struct Packed {
    kinds: [u128; CONTEST_KINDS],
    /// The cells that a link may cross.
    empty: u128,
}

impl Packed {
    /// `None` if the board or the rules do not fit.
    #[inline]
    pub fn new(board: &Board, rules: Rules) -> Option<Self> {
        // No `..`, so that a new rule does not compile until it has been thought about here.
        let Rules { outside, gravity } = rules;
        let ring = usize::from(outside);
        let (rows, cols) = (board.rows() + 2 * ring, board.cols() + 2 * ring);
        if gravity != Gravity::None || rows > STRIDE || cols >= STRIDE {
            return None;
        }
        let mut cells = [[STONE; 64]; 2];
        let flat = cells.as_flattened_mut();
        if outside {
            flat.chunks_mut(STRIDE).take(rows).for_each(|row| row[..cols].fill(EMPTY));
        }
        for (index, row) in board.cells().chunks_exact(board.cols()).enumerate() {
            flat[(index + ring) * STRIDE + ring..][..row.len()].copy_from_slice(row);
        }
        let set_of = |symbol: u8| {
            let [low, high] = [&cells[0], &cells[1]].map(|half| positions_of(symbol, half));
            u128::from(high) << 64 | u128::from(low)
        };
        let empty = set_of(EMPTY);
        let mut cards = !(empty | set_of(STONE));
        let mut kinds = [0; CONTEST_KINDS];
        for kind in &mut kinds {
            if cards != 0 {
                *kind = set_of(cells.as_flattened()[cards.trailing_zeros() as usize]);
                cards &= !*kind;
            }
        }
        (cards == 0).then_some(Self { kinds, empty })
    }

    /// Whether some kind has an odd count.
    pub fn has_odd_kind(&self) -> bool {
        self.kinds.iter().any(|kind| kind.count_ones() % 2 == 1)
    }

    #[inline]
    fn cards(&self) -> u128 {
        self.kinds.iter().fold(0, |cards, kind| cards | kind)
    }

    #[inline]
    fn remove(&mut self, kind: usize, cards: u128) {
        self.kinds[kind] &= !cards;
        self.empty |= cards;
    }
}

/// The moves played so far, kept only when the caller wants the solution.
pub struct Record(Option<Vec<[u32; 2]>>);

impl Record {
    pub fn new(wanted: bool) -> Self {
        Self(wanted.then(Vec::new))
    }

    /// Notes a move from each cell of `firsts` to the cell in the same rank of `seconds`.
    #[inline]
    fn push(&mut self, firsts: u128, seconds: u128) {
        if let Some(moves) = &mut self.0 {
            let pairs = singles(firsts).zip(singles(seconds));
            moves.extend(pairs.map(|(a, b)| [a.trailing_zeros(), b.trailing_zeros()]));
        }
    }

    /// Runs `attempt`, and forgets its moves unless it succeeds.
    #[inline]
    fn keep_if(&mut self, attempt: impl FnOnce(&mut Self) -> bool) -> bool {
        let mark = self.mark();
        let succeeded = attempt(self);
        if !succeeded {
            self.rewind(mark);
        }
        succeeded
    }

    fn mark(&self) -> usize {
        self.0.as_ref().map_or(0, Vec::len)
    }

    fn rewind(&mut self, mark: usize) {
        self.0.iter_mut().for_each(|moves| moves.truncate(mark));
    }

    pub fn into_moves(self, rules: Rules) -> Vec<Move> {
        let ring = usize::from(rules.outside);
        let cell = |bit: u32| (bit as usize / STRIDE - ring, bit as usize % STRIDE - ring);
        self.0.into_iter().flatten().map(|[a, b]| Move::new(cell(a), cell(b))).collect()
    }
}

#[inline]
fn lowest(set: u128) -> u128 {
    set & set.wrapping_neg()
}

/// Each cell of `set` as a set of its own.
#[inline]
fn singles(mut set: u128) -> impl Iterator<Item = u128> {
    std::iter::from_fn(move || {
        let single = lowest(set);
        set ^= single;
        (single != 0).then_some(single)
    })
}
