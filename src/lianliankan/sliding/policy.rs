//! How playouts choose their moves and learn: one row of whole numbers for each style of movement.
//!
//! `examples/fit.rs` fits the rows on generated deals, and prints them. They only steer the search
//! for a solution, so no verdict rests on them.

use super::layout::{Layout, PlacePair};
use super::view::View;
use crate::base::bits::same_bytes;
use crate::lianliankan::movement::Direction;
use std::ops::Index;

/// What each number of a [`Policy`] is for. Up to `Needed` they are costs, beside noise of 0 to 255.
#[derive(Clone, Copy, strum::EnumCount)]
pub enum Knob {
    /// The move leaves cards of its kind, and so commits them to each other.
    Commits,
    /// It does, but those can be taken at once too.
    Completes,
    /// Its cards are neighbours in one line, or neighbours across two, or apart in one.
    Along,
    Across,
    Apart,
    /// For each card: the cards in its line, and those that will slide after it.
    Height,
    Depth,
    /// It is the last of its line, or the first.
    Top,
    Bottom,
    /// Its line is at the edge, and how far from the edge it is.
    Edge,
    Inward,
    /// How much fuller its line is than the emptier neighbour, and than the fuller one.
    Peak,
    Valley,
    /// The alike cards that the slide brings side by side, parts, and closes up.
    Joins,
    Parts,
    Closes,
    /// How badly its line, and the card itself, have been needed.
    Digs,
    Needed,
    /// What a pairing is blamed when its kind is left stuck, and the 256ths of blame that fade.
    Blame,
    Forgiveness,
    /// What a card gains in need while the best game leaves it, and the 256ths of need that fade.
    Need,
    Relief,
    /// The chances in 256 that a game starts afresh, starts late, or undoes a pairing that got stuck.
    Afresh,
    Late,
    Undo,
    /// How much worse than the best game one may be, and still take its place.
    Tolerance,
    /// The most noise that a spell of games may add, and the chance in 256 that it forgets all.
    Heat,
    Restart,
}

pub const KNOBS: usize = <Knob as strum::EnumCount>::COUNT;

#[derive(Clone, Copy, Debug)]
pub struct Policy(pub [i32; KNOBS]);

#[rustfmt::skip]
const FITTED: [[i32; KNOBS]; 5] = [
    [289, -789, 264, 7, 124, 28, 39, -255, -73, 25, -29, -25, 27, -135, 138, -446, 51, 13, 8, 18, 378, 11, 6, 231, 239, 33, 327, 11], // Short
    [-202, 155, 586, 121, 19, 71, 90, 108, 183, 258, -83, -49, 50, -11, 328, -346, 52, -125, 13, 16, 441, 19, 11, 204, 237, 80, 471, 4], // Long
    [85, -845, 326, 365, 94, 6, -6, -212, 51, 102, -42, -112, 81, -50, 48, -196, 19, -50, 9, 45, 839, 21, 17, 180, 247, 12, 186, 5], // Gathering
    [40, -514, 58, -78, -75, 19, 33, -16, 70, 20, -23, -45, 28, -25, 98, -264, -27, 67, 25, 51, 256, 29, 30, 143, 176, 13, 446, 20], // TwoWays
    [100, -300, 100, 100, 0, 15, 0, 0, 0, 0, 0, 0, 0, 0, 0, -100, 10, -20, 10, 40, 300, 16, 20, 150, 200, 30, 80, 8], // Other
];

/// Movements that play alike share a policy.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Style {
    /// One direction, along the board's shorter side.
    Short,
    /// One direction, along its longer side.
    Long,
    /// Two halves that close.
    Gathering,
    /// One direction and then another across it, as `up+left` or `down+gather-x`.
    TwoWays,
    Other,
}

impl Style {
    pub fn of(layout: &Layout) -> Self {
        let [slides] = &layout.slides[..] else { return Self::Other };
        match slides.iter().map(|slide| slide.way).collect::<Vec<_>>()[..] {
            [_] if layout.length <= layout.lines => Self::Short,
            [_] => Self::Long,
            [Direction::Right, Direction::Left] | [Direction::Down, Direction::Up] => {
                Self::Gathering
            }
            [first, .., last] if first.is_vertical() != last.is_vertical() => Self::TwoWays,
            _ => Self::Other,
        }
    }

    pub fn policy(self) -> Policy {
        Policy(FITTED[self as usize])
    }
}

impl Index<Knob> for Policy {
    type Output = i32;

    #[inline(always)]
    fn index(&self, knob: Knob) -> &i32 {
        &self.0[knob as usize]
    }
}

impl Policy {
    /// The part of a move's cost that follows from where its cards lie. `view` has looked at `position`.
    #[inline(always)]
    pub fn cost_of_places(&self, view: &View, position: &[u8], pair: PlacePair) -> i32 {
        let Layout { lines, length, .. } = *view.layout;
        let [first, second] = [view.layout.line_of(pair[0]), view.layout.line_of(pair[1])];
        let gap = usize::from(pair[1] - pair[0]);
        let mut cost = self[if gap == 1 { Knob::Along } else { Knob::Apart }]
            * i32::from(first == second)
            + self[Knob::Across] * i32::from(gap == length);
        let count = |cards: u64| cards.count_ones() as i32;
        for (place, line, partners_line) in [(pair[0], first, second), (pair[1], second, first)] {
            let (place, start, cards) = (usize::from(place), line * length, view.cards[line]);
            let (above, inward) = (cards & !1 << (place - start), line.min(lines - 1 - line));
            let mut slopes = [count(cards); 2];
            for (slope, other) in slopes.iter_mut().zip([line.wrapping_sub(1), line + 1]) {
                if other < lines {
                    // Two lines that both slide stay much as they were to each other.
                    let (theirs, slid) = (
                        &position[other * length..],
                        if other == partners_line { 0 } else { above },
                    );
                    *slope -= count(view.cards[other]);
                    cost += self[Knob::Joins]
                        * count(slid >> 1 & same_bytes(&position[start + 1..], theirs, length));
                    cost += self[Knob::Parts]
                        * count(slid & same_bytes(&position[start..], theirs, length));
                }
            }
            let is_bottom = place == start;
            let closes = !is_bottom
                & (above != 0)
                & (position[place.saturating_sub(1)] == position[place + 1]);
            cost += self[Knob::Height] * count(cards)
                + self[Knob::Depth] * count(above)
                + self[Knob::Top] * i32::from(above == 0)
                + self[Knob::Bottom] * i32::from(is_bottom)
                + self[Knob::Edge] * i32::from(inward == 0)
                + self[Knob::Inward] * inward as i32
                + self[Knob::Peak] * slopes[0].max(slopes[1]).clamp(-3, 3)
                + self[Knob::Valley] * slopes[0].min(slopes[1]).clamp(-3, 3)
                + self[Knob::Closes] * i32::from(closes);
        }
        cost
    }
}
