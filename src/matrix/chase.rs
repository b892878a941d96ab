//! Proves a capture on a few squares. Nearly every board that the flood fills leave ends so.
//!
//! It finds the same greatest fixed point as the [kernel](super::kernel): the positions in which the
//! runner is never caught. But it numbers the squares, so that a set of them is two bytes, and a row
//! of the table is one vector. Lane `i` of each half belongs to the second agent on square `i`; the
//! low half has the runner's squares 0 to 7, and the high half 8 to 15.

use super::Board;
use super::squares::shifted;
use crate::base::bits::ones;
use crate::base::simd::Vectors;
use crate::base::simd::bytes::{Bytes, LANES, compiled};

/// The most squares of a chase.
pub const MOST_SQUARES: usize = LANES / 2;

/// A game on some of the squares, with the runner to move. Each set is a part of `open`.
#[derive(Clone, Copy, Debug)]
pub struct Chase {
    pub open: u64,
    pub phones: u64,
    /// The squares from which the runner can step out of the game, which counts as an escape.
    pub exits: u64,
    /// The squares that the runner may be on.
    pub runner: u64,
    /// The squares of the two agents, which may be the same.
    pub agents: [usize; 2],
}

impl Chase {
    /// The whole game. Both agents must be on `board.open`.
    #[inline(always)]
    pub fn of(board: &Board) -> Self {
        let Board { open, phones, runner, .. } = *board;
        Self { open, phones, exits: 0, runner, agents: board.pieces().1 }
    }

    /// If the runner is caught from each of its squares, the sweeps that it took to show that.
    /// `None` proves nothing: the runner may get away, or there are too many squares.
    #[inline(always)]
    pub fn capture<V: Vectors>(&self) -> Option<u32> {
        let count = self.open.count_ones() as usize;
        let fits = count <= MOST_SQUARES;
        fits.then(|| {
            compiled::<V, _>(
                #[inline(always)]
                || self.sweep::<V>(count),
            )
        })?
    }

    /// Each row uses the newest entries of the others, which only gets to the fixed point sooner.
    #[inline(always)]
    fn sweep<V: Vectors>(&self, count: usize) -> Option<u32> {
        let steps = Steps::<V>::new(self);
        let in_each_lane = |set: u64| same_set_in_each_lane::<V>(self.numbers(set));
        let (phones, exits) = (in_each_lane(self.phones), in_each_lane(self.exits));
        let lane = Bytes::<V>::new(LANE_NUMBERS);
        let start = in_each_lane(self.runner)
            & lane.equals(Bytes::splat(self.number(self.agents[1]) as u8));
        let beside_second = same_set_in_each_lane(!0 >> (16 - count))
            .and_not(Bytes::new(OWN_SQUARES))
            & lane.at_most(Bytes::splat(count as u8 - 1));

        // For each square of the first agent: the runner's squares that no agent is on, those from
        // which it is not yet known to be caught, and the same whatever step the second agent takes.
        let [mut free, mut uncaught, mut after_second] = [[Bytes::ZERO; MOST_SQUARES]; 3];
        for first in 0..count {
            let own_square = Bytes::splat(first as u8).look_up_in_halves(Bytes::new(OWN_SQUARES));
            free[first] = beside_second.and_not(own_square);
            after_second[first] = steps.move_second_agent(free[first]);
        }
        for sweeps in 1.. {
            let mut changes = Bytes::ZERO;
            // Neighbours in a row of the board come far apart, so that the processor need not wait.
            for first in (0..count).step_by(2).chain((1..count).step_by(2)) {
                let mut good = after_second[first];
                for step in &steps.targets {
                    good = good & after_second[usize::from(step[first]) % MOST_SQUARES];
                }
                uncaught[first] = (steps.spread(good | phones & free[first]) | exits) & free[first];
                let next = steps.move_second_agent(uncaught[first]);
                changes = changes | next ^ std::mem::replace(&mut after_second[first], next);
            }
            if (uncaught[self.number(self.agents[0])] & start).is_zero() {
                return Some(sweeps);
            } else if changes.is_zero() {
                break;
            }
        }
        None
    }

    /// The number of a square, which is that of the open squares before it.
    #[inline(always)]
    fn number(&self, square: usize) -> usize {
        (self.open & !(u64::MAX << (square % 64))).count_ones() as usize % MOST_SQUARES
    }

    /// The numbers of the squares in `set`.
    #[inline(always)]
    fn numbers(&self, set: u64) -> u16 {
        ones(set).fold(0, |numbers, square| numbers | 1 << self.number(square))
    }
}

/// Makes a vector's bytes from an expression of a lane's number within its half, and of that half.
macro_rules! each_lane {
    (|$lane:ident, $half:ident| $byte:expr) => {{
        let (mut bytes, mut index) = ([0; LANES], 0);
        while index < LANES {
            let ($lane, $half) = (index % MOST_SQUARES, index / MOST_SQUARES);
            bytes[index] = $byte as u8;
            index += 1;
        }
        bytes
    }};
}

const LANE_NUMBERS: [u8; LANES] = each_lane!(|lane, _half| lane);
/// In each lane, the set of the second agent's square alone.
const OWN_SQUARES: [u8; LANES] = each_lane!(|lane, half| 1_u16 << lane >> (8 * half));

#[inline(always)]
fn same_set_in_each_lane<V: Vectors>(set: u16) -> Bytes<V> {
    let in_low_half = Bytes::new(const { each_lane!(|_lane, half| (half as u8).wrapping_sub(1)) });
    in_low_half.select(Bytes::splat(set as u8), Bytes::splat((set >> 8) as u8))
}

/// The steps between a chase's squares.
struct Steps<V: Vectors> {
    /// For each direction, the square that a step leads to from each. A blocked step stays put.
    targets: [[u8; MOST_SQUARES]; 4],
    /// For the low and the high four bits of a half of a set: the squares at most one step from
    /// those, first as the byte of the same half and then as that of the other.
    reach: [[Bytes<V>; 2]; 2],
}

impl<V: Vectors> Steps<V> {
    #[inline(always)]
    fn new(chase: &Chase) -> Self {
        let mut steps = Self { targets: [[0; MOST_SQUARES]; 4], reach: [[Bytes::ZERO; 2]; 2] };
        let [has_left, has_right, has_above, has_below] = shifted(chase.open);
        for (number, square) in (0..MOST_SQUARES).zip(ones(chase.open)) {
            let step = |possible: u64, target: usize| {
                std::hint::select_unpredictable(possible >> square & 1 == 1, target, number) as u8
            };
            steps.targets[0][number] = step(has_left, number.wrapping_sub(1));
            steps.targets[1][number] = step(has_right, number + 1);
            steps.targets[2][number] = step(has_above, chase.number(square.wrapping_sub(8)));
            steps.targets[3][number] = step(has_below, chase.number(square + 8));
        }
        let mut near = Bytes::<V>::new(OWN_SQUARES);
        for targets in &steps.targets {
            near = near | Bytes::in_both_halves(targets).look_up_in_halves(Bytes::new(OWN_SQUARES));
        }
        let first_of_half = Bytes::<V>::new(const { each_lane!(|_lane, half| 8 * half) });
        for bit in 0..8 {
            // The entry for four bits has the squares near each one that is set.
            let lacks_bit =
                (Bytes::new(LANE_NUMBERS) & Bytes::splat(1 << (bit % 4))).equals(Bytes::ZERO);
            let square = (first_of_half + Bytes::splat(bit)) | lacks_bit;
            let [same, other] = &mut steps.reach[usize::from(bit / 4)];
            *same = *same | square.look_up_in_halves(near);
            *other = *other | square.look_up_in_halves(near.swap_halves());
        }
        steps
    }

    /// What the entries of `row` have in common over the second agent's steps.
    #[inline(always)]
    fn move_second_agent(&self, row: Bytes<V>) -> Bytes<V> {
        let mut common = row;
        for targets in &self.targets {
            common = common & Bytes::in_both_halves(targets).look_up_in_halves(row);
        }
        common
    }

    /// In each lane, the squares at most one step from its set.
    #[inline(always)]
    fn spread(&self, sets: Bytes<V>) -> Bytes<V> {
        let (low, high) = (sets & Bytes::splat(15), sets.shift_right(4));
        let [from_low, from_high] = &self.reach;
        let same = low.look_up_in_halves(from_low[0]) | high.look_up_in_halves(from_high[0]);
        let other = low.look_up_in_halves(from_low[1]) | high.look_up_in_halves(from_high[1]);
        same | other.swap_halves()
    }
}
