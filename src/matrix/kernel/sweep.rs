//! The fixed-point algorithm, written once for every vector width.
//!
//! A set `S` of positions with the runner to move is a table with a row for one agent's square and
//! a column for the other's; each entry is the set of the runner's squares. A position is in
//! `F(S)` if the runner has a step to a square without an agent that is a phone, or after which
//! every reply of the agents leads into `S`. `F` is monotone, and after `k` sweeps:
//!
//! - from the full set, `S` holds the positions in which the runner is not caught within `k` turns;
//! - from the empty set, it holds those in which the runner escapes within `k` turns.
//!
//! One agent's move is an AND of rows. The other's is the same after a transposition, which need
//! not be undone because the table is symmetric. The runner's move is four shifts.

use super::lanes::Lanes;
use crate::Verdict;
use crate::base::bits::ones;
use crate::matrix::Board;
use crate::matrix::squares::{NOT_LEFT, NOT_RIGHT, shifted};

/// Solves in a table of `N` rows, which must be enough for the region and the agents.
#[inline(always)]
pub fn solve<V: Lanes<W>, const W: usize, const N: usize>(
    board: &Board,
    region: u64,
) -> (Verdict, u32) {
    Arena::<N>::new(board, region).solve::<V, W>()
}

/// Where a row of an `N`-row table starts, in entries.
#[derive(Clone, Copy)]
struct Row<const N: usize>(u16);

impl<const N: usize> Row<N> {
    #[inline(always)]
    fn new(row: usize) -> Self {
        Self((row.min(N - 1) * N) as u16)
    }
}

#[repr(align(64))]
struct PositionSet<const N: usize>([[u64; N]; N]);

impl<const N: usize> PositionSet<N> {
    /// Block `block` of the AND of the rows that an agent can move to.
    #[inline(always)]
    fn after_moves<V: Lanes<W>, const W: usize>(&self, rows: &[Row<N>; 5], block: usize) -> V {
        let mut common = V::splat(!0);
        for &Row(start) in rows {
            let start = usize::from(start);
            // SAFETY: `Row::new` makes only the starts of whole rows.
            let row = unsafe { self.0.as_flattened().get_unchecked(start..start + N) };
            common = common.and(V::load(&row.as_chunks().0[block]));
        }
        common
    }
}

/// The board, with the agents' squares numbered. A spare row is an agent that is out of play.
struct Arena<const N: usize> {
    /// The rows that an agent can move to from each row; a blocked direction repeats the row.
    moves: [[Row<N>; 5]; N],
    /// The region without the square of each row.
    free: [u64; N],
    phones: u64,
    runner: u64,
    /// The rows of the agents at the start.
    start: [usize; 2],
}

impl<const N: usize> Arena<N> {
    #[inline(always)]
    fn new(board: &Board, region: u64) -> Self {
        let mut moves = std::array::from_fn(|row| [Row::new(row); 5]);
        let phones = board.phones & region;
        let mut free = [region; N];
        let mut row_of = [0; 64];
        for (row, square) in ones(region | board.agents).enumerate() {
            row_of[square] = row as u8;
            free[row] &= !(1 << square);
        }
        // Rows are numbered in reading order, so a square's left neighbour has the row before it.
        let [after_left, _, below_top, _] = shifted(region);
        for square in ones(region & after_left) {
            let row = usize::from(row_of[square]);
            (moves[row][0], moves[row - 1][1]) = (Row::new(row - 1), Row::new(row));
        }
        for square in ones(region & below_top) {
            let (row, above) = (usize::from(row_of[square]), usize::from(row_of[square - 8]));
            (moves[row][2], moves[above][3]) = (Row::new(above), Row::new(row));
        }
        let start = board.pieces().1.map(|square| usize::from(row_of[square]));
        Self { moves, free, phones, runner: board.runner, start }
    }

    #[inline(always)]
    fn solve<V: Lanes<W>, const W: usize>(&self) -> (Verdict, u32) {
        let (mut set, mut halfway) = (PositionSet([[0; N]; N]), PositionSet([[0; N]; N]));
        let mut sweeps = 0;
        // Captures come first: among the boards that get this far, they are the most common.
        for verdict in [Verdict::Eliminated, Verdict::Escape] {
            let escaping = verdict == Verdict::Escape;
            if escaping && self.phones == 0 {
                break;
            }
            for (row, &free) in set.0.iter_mut().zip(&self.free) {
                for (entry, &other) in row.iter_mut().zip(&self.free) {
                    *entry = if escaping { 0 } else { free & other };
                }
            }
            sweeps = 0;
            let mut changed = true;
            while changed {
                sweeps += 1;
                self.move_one_agent::<V, W>(&set, &mut halfway);
                changed = self.move_other_agent_and_runner::<V, W>(&halfway, &mut set);
                if (set.0[self.start[0]][self.start[1]] & self.runner != 0) == escaping {
                    return (verdict, sweeps);
                }
            }
        }
        (Verdict::Trapped, sweeps)
    }

    /// Leaves the result transposed.
    #[inline(always)]
    fn move_one_agent<V: Lanes<W>, const W: usize>(
        &self,
        set: &PositionSet<N>,
        out: &mut PositionSet<N>,
    ) {
        for (down, moves) in self.moves.as_chunks::<W>().0.iter().enumerate() {
            for across in 0..N / W {
                let mut block = [V::splat(0); W];
                for i in 0..W {
                    block[i] = set.after_moves(&moves[i], across);
                }
                for (i, column) in V::transpose(block).into_iter().enumerate() {
                    out.0[across * W + i].as_chunks_mut().0[down] = column.store();
                }
            }
        }
    }

    /// Finishes the sweep, and tells whether `set` changed.
    #[inline(always)]
    fn move_other_agent_and_runner<V: Lanes<W>, const W: usize>(
        &self,
        halfway: &PositionSet<N>,
        set: &mut PositionSet<N>,
    ) -> bool {
        let (not_left, not_right) = (V::splat(NOT_LEFT), V::splat(NOT_RIGHT));
        let phones = V::splat(self.phones);
        let mut changes = V::splat(0);
        for row in 0..N {
            let (moves, row_free) = (&self.moves[row], V::splat(self.free[row]));
            for (block, entries) in set.0[row].as_chunks_mut().0.iter_mut().enumerate() {
                let free = row_free.and(V::load(&self.free.as_chunks().0[block]));
                let good = halfway.after_moves::<V, W>(moves, block).or(phones.and(free));
                let [right, left, down, up] = good.shifts();
                let sideways = right.and(not_left).or(left.and(not_right));
                let next = good.or(sideways).or(down).or(up).and(free);
                changes = changes.or(next.xor(V::load(entries)));
                *entries = next.store();
            }
        }
        changes.store().iter().fold(0, |any, lane| any | lane) != 0
    }
}
