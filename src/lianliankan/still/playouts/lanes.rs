//! Many positions of one deal at once, one in each bit of a vector.

use crate::base::bits::ones;
use crate::base::rng::SeededRng;
use crate::lianliankan::field::{Cross, Field, FieldCell, LINES};
use crate::lianliankan::still::deal::{Cards, Deal};
use std::ops::{BitAnd, BitOr, Not};

const WORDS: usize = 4;
/// The number of lanes is the same on every machine, whatever the width of its vectors.
pub const LANES: usize = 64 * WORDS;

/// A set of lanes. The compiler turns its operations into those of the instruction set in use.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
#[repr(align(32))]
pub struct Lanes([u64; WORDS]);

impl Lanes {
    pub const NONE: Self = Self([0; WORDS]);
    pub const ALL: Self = Self([!0; WORDS]);

    pub fn only(lane: usize) -> Self {
        Self(std::array::from_fn(|word| u64::from(word == lane / 64) << (lane % 64)))
    }

    /// Each lane with a chance of one half.
    #[inline(always)]
    pub fn random(rng: &mut SeededRng) -> Self {
        Self([rng.bits(), rng.bits(), rng.bits(), rng.bits()])
    }

    #[inline(always)]
    pub fn is_empty(self) -> bool {
        self.0[0] | self.0[1] | self.0[2] | self.0[3] == 0
    }

    #[inline(always)]
    pub fn has(self, lane: usize) -> bool {
        self.0[lane / 64] >> (lane % 64) & 1 == 1
    }

    pub fn iter(self) -> impl Iterator<Item = usize> {
        (0..WORDS).flat_map(move |word| ones(self.0[word]).map(move |bit| 64 * word + bit))
    }
}

impl BitAnd for Lanes {
    type Output = Self;

    #[inline(always)]
    fn bitand(self, Self(b): Self) -> Self {
        Self([self.0[0] & b[0], self.0[1] & b[1], self.0[2] & b[2], self.0[3] & b[3]])
    }
}

impl BitOr for Lanes {
    type Output = Self;

    #[inline(always)]
    fn bitor(self, Self(b): Self) -> Self {
        Self([self.0[0] | b[0], self.0[1] | b[1], self.0[2] | b[2], self.0[3] | b[3]])
    }
}

impl Not for Lanes {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        Self([!self.0[0], !self.0[1], !self.0[2], !self.0[3]])
    }
}

/// For each column along a card's row, and each row along its column, the lanes in which it gets there.
pub type Reach = [[Lanes; LINES]; 2];

/// For each cell, the lanes in which it is empty.
pub struct LaneBoards {
    empty: Vec<Lanes>,
    /// From one cell to the next along a row, and along a column.
    steps: [usize; 2],
    /// Shows a cell as empty if it is so in some lane that matters. No other cell is ever read.
    pub some: Field,
}

impl LaneBoards {
    /// Every lane has `cards`.
    pub fn new(deal: &Deal, cards: &Cards) -> Self {
        let [rows, cols] = deal.size.map(|side| side + 4);
        let mut boards = Self {
            empty: vec![Lanes::ALL; rows * cols],
            steps: [1, cols],
            some: deal.field_at_home(cards),
        };
        cards.iter().for_each(|card| *boards.at(deal.homes[card]) = Lanes::NONE);
        boards
    }

    #[inline(always)]
    fn index(&self, spot: FieldCell) -> usize {
        usize::from(spot.row) * self.steps[1] + usize::from(spot.col)
    }

    #[inline(always)]
    pub fn at(&mut self, spot: FieldCell) -> &mut Lanes {
        let index = self.index(spot);
        &mut self.empty[index]
    }

    /// Fills in `reach` as far as the `wanted` columns and rows, which must be the cross's own.
    #[inline(always)]
    pub fn reach(&self, cross: &Cross, wanted: [u64; 2], reach: &mut Reach) {
        for (axis, own) in [(0, usize::from(cross.spot.col)), (1, usize::from(cross.spot.row))] {
            let (lines, step, start) =
                (wanted[axis] | 1 << own, self.steps[axis], self.index(cross.spot));
            let (mut onward, mut back) = (Lanes::ALL, Lanes::ALL);
            reach[axis][own] = Lanes::ALL;
            for distance in 1..lines.ilog2() as usize + 1 - own {
                onward = onward & self.empty[start + distance * step];
                reach[axis][own + distance] = onward;
            }
            for distance in 1..own + 1 - lines.trailing_zeros() as usize {
                back = back & self.empty[start - distance * step];
                reach[axis][own - distance] = back;
            }
        }
    }

    /// The lanes in which one of the `bridges` joins two spots.
    #[inline(always)]
    pub fn links(
        &self,
        [a, b]: [FieldCell; 2],
        [from, to]: [&Reach; 2],
        bridges: [u64; 2],
    ) -> Lanes {
        let mut linked = Lanes::NONE;
        for (axis, a, b) in [(0, a.row, b.row), (1, a.col, b.col)] {
            let (step, first) = (self.steps[1 - axis], usize::from(a.min(b)) + 1);
            for line in ones(bridges[axis]) {
                let (mut open, mut cell) =
                    (from[axis][line] & to[axis][line], line * self.steps[axis] + first * step);
                for _ in 1..a.abs_diff(b) {
                    open = open & self.empty[cell];
                    cell += step;
                }
                linked = linked | open;
            }
        }
        linked
    }
}
