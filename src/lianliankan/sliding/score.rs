//! How promising a position is: a sum of weights, one for each feature that it has.
//!
//! `examples/fit.rs` fits the weights on generated deals, and writes `weights.bin`. They are whole
//! numbers, so that a search takes the same course on every machine.

use super::layout::Layout;
use super::view::View;
use crate::bits::{BYTE_PER_BIT, ones};
use crate::lianliankan::board::MAX_SIDE;
use crate::lianliankan::movement::Way;

/// Where each group of features starts. The first two have a half for a kind's last two cards.
/// Two cards of a kind, by the cover of each.
const COVERS: usize = 0;
/// Two cards of a kind, by the way from one to the other.
const OFFSETS: usize = COVERS + 2 * 64 * 64;
/// A line's cards, by its distance from the edge.
const HEIGHTS: usize = OFFSETS + 2 * 1024;
/// How much fuller a line is than its two neighbours.
const SLOPES: usize = HEIGHTS + 4 * 33;
/// The number of moves between neighbours, and of others.
const MOBILITY: usize = SLOPES + 13 * 13;
/// The pairs that are left. It only helps the fitting.
const PROGRESS: usize = MOBILITY + 12 * 16;
const FEATURES: usize = PROGRESS + 128;

/// A game has other weights for each so many pairs that are left.
const PAIRS_PER_STAGE: usize = 15;
const STAGES: usize = 5;
/// The weights for one [`Style`].
pub const WEIGHTS: usize = STAGES * FEATURES;

/// Movements that play alike share their weights.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Style {
    /// One direction, along the board's shorter side.
    Short,
    /// One direction, along its longer side.
    Long,
    /// Two halves that close.
    Gathering,
    Other,
}

impl Style {
    pub fn of(layout: &Layout) -> Self {
        match &layout.rules.gravity.phases(layout.turned.rows(), layout.turned.cols())[..] {
            [slides] => match &slides[..] {
                [_] if layout.length <= layout.lines => Self::Short,
                [_] => Self::Long,
                [a, b]
                    if matches!((a.way, b.way), (Way::Right, Way::Left) | (Way::Down, Way::Up)) =>
                {
                    Self::Gathering
                }
                _ => Self::Other,
            },
            _ => Self::Other,
        }
    }
}

#[derive(Clone, Copy)]
pub struct Weights(&'static [[u8; FEATURES]]);

impl Weights {
    pub fn fitted(layout: &Layout) -> Self {
        let (stages, _) = include_bytes!("weights.bin").as_chunks();
        Self(&stages[Style::of(layout) as usize * STAGES..][..STAGES])
    }

    /// `view` must have looked at the position, in which `left` pairs are left.
    #[inline(always)]
    pub fn score(self, view: &View, position: &[u8], left: usize) -> i32 {
        let (weights, mut sum) = (&self.0[stage(left)], 0);
        features(
            view,
            position,
            left,
            #[inline(always)]
            |feature| sum += i32::from(weights[feature] as i8),
        );
        sum
    }
}

/// The weights that [`Weights::score`] would add up, for fitting them.
pub fn list_weights(view: &View, position: &[u8], left: usize, out: &mut Vec<u32>) {
    out.clear();
    features(view, position, left, |feature| out.push((stage(left) * FEATURES + feature) as u32));
}

#[inline(always)]
fn stage(left: usize) -> usize {
    (left / PAIRS_PER_STAGE).min(STAGES - 1)
}

#[inline(always)]
fn features(view: &View, position: &[u8], left: usize, mut visit: impl FnMut(usize)) {
    let Layout { lines, length, .. } = *view.layout;
    // For each kind, its last four cards: a cover and a place in each 16 bits. A cover is never 0.
    let mut kinds = [0_u64; 64];
    let covers = covers(view);
    for line in 0..lines {
        for height in ones(view.cards[line]) {
            let kind = &mut kinds[usize::from(position[line * length + height] % 64)];
            let place = line * MAX_SIDE + height;
            *kind =
                *kind << 16 | u64::from(covers.as_flattened()[place % 1024]) << 10 | place as u64;
        }
    }
    let mut pair = |is_last: usize, a: u64, b: u64| {
        visit(COVERS + (is_last << 12) + (a >> 4 & 0xfc0 | b >> 10 & 63) as usize);
        visit(OFFSETS + (is_last << 10) + (b.wrapping_sub(a) & 1023) as usize);
    };
    for &cards in &kinds[1..=view.layout.last_kind] {
        let (a, b, c, d) = (cards >> 48, cards >> 32, cards >> 16, cards);
        if a != 0 {
            pair(0, a, b);
            pair(0, a, c);
            pair(0, a, d);
            pair(0, b, c);
            pair(0, b, d);
            pair(0, c, d);
        } else if c != 0 {
            pair(1, c, d);
        }
    }
    let height = |line: usize| view.cards.get(line).map_or(0, |cards| cards.count_ones() as usize);
    for line in 0..lines {
        let slope = |other: usize| (height(line) + 6).saturating_sub(height(other)).min(12);
        visit(HEIGHTS + 33 * line.min(lines - 1 - line).min(3) + height(line));
        visit(SLOPES + 13 * slope(line.wrapping_sub(1)) + slope(line + 1));
    }
    visit(MOBILITY + 16 * view.neighbours.min(11) + (view.moves.len() - view.neighbours).min(15));
    visit(PROGRESS + left.min(127));
}

/// For each place, six bits on how well a card there is covered: along its line, and from the sides.
#[inline(always)]
fn covers(view: &View) -> [[u8; MAX_SIDE]; MAX_SIDE] {
    let (Layout { lines, length, .. }, cards) = (view.layout, &view.cards);
    // The places with at least one card, and with at least two, in the lines after each.
    let mut after = [(0, 0); MAX_SIDE];
    for line in (1..*lines).rev() {
        let (one, two) = after[line];
        after[line - 1] = (one | cards[line], two | one & cards[line]);
    }
    let (mut covers, mut before) = ([[0; MAX_SIDE]; MAX_SIDE], (0, 0));
    for line in 0..*lines {
        let (own, after, [open_before, open_after]) =
            (cards[line], after[line], view.open_beside(line));
        // From the sides: 0 buried, 1 and 2 behind one card, 3 and 4 beside a gap, 5 to 7 in the open.
        let outer = !(before.0 & after.0);
        let gap = !outer & (open_before | open_after);
        let near = !(outer | gap);
        let sides = [
            !before.0 | gap & open_before | near & !before.1,
            !after.0 | gap & open_before | near & before.1 & !after.1,
            outer | gap & !open_before,
        ];
        // Along the line: 1 buried, 2 to 5 under none to three cards, 6 and 7 over none or one.
        let top = if own == 0 { 0 } else { 1 << own.ilog2() };
        let (bottom, high) = (own & own.wrapping_neg(), top | top >> 1);
        let low = (bottom | bottom << 1) & !top & !(top >> 1 & !bottom);
        let (high, middle) = (high & !low, (top >> 2 | top >> 3) & !low);
        let along = [!(top | top >> 2 & middle | bottom & low), high | low, middle | low];
        let planes = [sides, along];
        for (index, bytes) in
            covers[line].as_chunks_mut::<8>().0.iter_mut().enumerate().take(length.div_ceil(8))
        {
            let spread = |cover: u64, plane: &u64| {
                cover << 1 | BYTE_PER_BIT[(plane >> (8 * index)) as usize % 256]
            };
            *bytes = planes.as_flattened().iter().rev().fold(0, spread).to_le_bytes();
        }
        before = (before.0 | own, before.1 | before.0 & own);
    }
    covers
}
