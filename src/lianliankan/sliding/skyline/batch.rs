//! Up to 32 positions of a skyline, unpacked into vectors with a lane for each position.

use super::terrain::{CandidatePair, CardId, GONE, Motion, Terrain};
use crate::base::simd::Vectors;
use crate::base::simd::bytes::{Bytes, compiled};
use crate::lianliankan::board::MAX_SIDE;
use crate::lianliankan::sliding::space::LANES;

/// A height or a distance that never comes down to 0.
pub const NEVER: u8 = 100;

/// Where one card lies. In a lane where it is gone, this means nothing.
#[derive(Clone, Copy)]
pub struct Card<V: Vectors> {
    pub stack: Bytes<V>,
    /// The cards under it, and those on top of it.
    pub height: Bytes<V>,
    pub depth: Bytes<V>,
    /// The cards that must leave the stack at its left before that side is open, and likewise right.
    pub left: Bytes<V>,
    pub right: Bytes<V>,
}

/// Its arrays have an entry for every byte, so that a card's number needs no check.
pub struct Batch<V: Vectors> {
    /// For each card, the mask of the lanes in which it is gone, and the lanes in which it is left.
    pub gone: [Bytes<V>; 256],
    pub left_in: [u32; 256],
    /// The height of each stack, from index 1. The border stands at either end.
    pub stacks: [Bytes<V>; MAX_SIDE + 2],
    /// If cards only fall: the height of each, from which the rest follows at once.
    heights: [Bytes<V>; 256],
    /// If cards only fall: for each two stacks, the highest of those between them.
    barriers: [Bytes<V>; MAX_SIDE * MAX_SIDE / 2],
    /// If cards drift: where each lies.
    cards: Vec<Card<V>>,
}

impl<V: Vectors> Batch<V> {
    pub fn new(terrain: &Terrain) -> Box<Self> {
        let border = if terrain.layout.rules.outside { 0 } else { NEVER };
        Box::new(Self {
            gone: [Bytes::ZERO; _],
            left_in: [0; _],
            stacks: [Bytes::new([border; LANES]); _],
            heights: [Bytes::ZERO; _],
            barriers: [Bytes::ZERO; _],
            cards: Vec::new(),
        })
    }

    /// Unpacks the keys of some records, which must have settled. Returns the steps that this took.
    #[inline(never)]
    pub fn load(&mut self, terrain: &Terrain, records: &[u64]) -> usize {
        compiled::<V, _>(
            #[inline(always)]
            || match &terrain.motion {
                Motion::Falling { stacks, .. } => self.stack_up(terrain, stacks, records),
                &Motion::Drifting { height_bits, .. } => {
                    self.spread_out(terrain, height_bits, records)
                }
            },
        )
    }

    /// Fills in [`Self::left_in`], for the records that were loaded.
    #[inline(always)]
    pub fn note_lanes(&mut self, terrain: &Terrain, records: &[u64]) {
        let used = u32::MAX >> (LANES - records.len() / (terrain.start.len() + 1));
        for (lanes, gone) in self.left_in.iter_mut().zip(&self.gone[..terrain.cards()]) {
            *lanes = !gone.lanes() & used;
        }
    }

    /// For each card, the lanes in which it has an open side, if cards only fall.
    #[inline(always)]
    pub fn exposed_in(&self, stacks: &[Vec<CardId>]) -> [u32; 256] {
        let mut exposed_in = [0; 256];
        for (cards, around) in stacks.iter().zip(self.stacks.windows(3)) {
            // Heights are lowered by one, so that the floor wraps round and counts as open too.
            let lowest_open = around[0]
                .min(around[2])
                .min(around[1] + Bytes::ALL)
                .saturating_sub(Bytes::splat(1));
            for card in cards.iter().copied().map(usize::from) {
                exposed_in[card] = lowest_open.at_most(self.heights[card] + Bytes::ALL).lanes()
                    & self.left_in[card];
            }
        }
        exposed_in
    }

    /// Unpacks keys that have a bit for each card.
    #[inline(always)]
    fn stack_up(&mut self, terrain: &Terrain, stacks: &[Vec<CardId>], records: &[u64]) -> usize {
        let (stride, bits) = (terrain.start.len() + 1, terrain.cards() - terrain.kinds.len());
        for (index, cards) in self.gone[..bits.next_multiple_of(8)].chunks_mut(128).enumerate() {
            let bytes = key_bytes(records, stride, index);
            for (cards, &byte) in cards.as_chunks_mut::<8>().0.iter_mut().zip(&bytes) {
                for (bit, gone) in cards.iter_mut().enumerate() {
                    *gone = (byte & Bytes::splat(1 << bit)).equals(Bytes::ZERO);
                }
            }
        }
        for kind in &terrain.kinds {
            let gone = |card: &CardId| self.gone[usize::from(*card)];
            self.gone[usize::from(kind[0])] = match &kind[1..] {
                [a, b, c] => gone(a) ^ gone(b) ^ gone(c),
                others => others.iter().fold(
                    Bytes::ZERO,
                    #[inline(always)]
                    |is_odd, card| is_odd ^ gone(card),
                ),
            };
        }
        let one = Bytes::splat(1);
        for (top, stack) in self.stacks[1..].iter_mut().zip(stacks) {
            let mut height = Bytes::ZERO;
            for &card in stack {
                let (card, gone) = (usize::from(card), self.gone[usize::from(card)]);
                self.heights[card] = height;
                height = height + one.and_not(gone);
            }
            *top = height;
        }
        for last in 2..stacks.len() {
            let (mut highest, first) = (Bytes::ZERO, barrier_index(0, last));
            let barriers = self.barriers[first..first + last - 1].iter_mut();
            for (barrier, &height) in barriers.zip(&self.stacks[2..=last]).rev() {
                highest = highest.max(height);
                *barrier = highest;
            }
        }
        32 + terrain.cards() * 2 / 3
    }

    /// Unpacks keys that have a byte for each card.
    #[inline(always)]
    fn spread_out(&mut self, terrain: &Terrain, height_bits: u8, records: &[u64]) -> usize {
        let (lines, stride, zero) = (terrain.layout.lines, terrain.start.len() + 1, Bytes::ZERO);
        self.cards.resize(
            terrain.cards(),
            Card { stack: zero, height: zero, depth: zero, left: zero, right: zero },
        );
        let (cards, stacks) = (&mut self.cards[..], &mut self.stacks[..lines + 2]);
        for (index, cards) in cards.chunks_mut(16).enumerate() {
            for ((card, spot), number) in
                cards.iter_mut().zip(&key_bytes(records, stride, index)).zip(16 * index..)
            {
                let gone = spot.equals(Bytes::splat(GONE));
                self.gone[number % 256] = gone;
                card.stack = spot.shift_right(height_bits) | gone;
                card.height = *spot & Bytes::splat((1 << height_bits) - 1);
            }
        }
        // Masks count as -1 here and below. Four stacks are counted at once, to save loads.
        for (index, heights) in stacks[1..=lines].chunks_mut(4).enumerate() {
            let (mut counts, first) = ([zero; 4], Bytes::splat(4 * index as u8));
            for card in cards.iter() {
                let stack = card.stack - first;
                for (offset, count) in counts.iter_mut().enumerate() {
                    *count = *count - stack.equals(Bytes::splat(offset as u8));
                }
            }
            heights.copy_from_slice(&counts[..heights.len()]);
        }
        let mut looked_at = 0;
        for (card, gone) in cards.iter_mut().zip(&self.gone) {
            if gone.lanes() == u32::MAX {
                continue;
            }
            let ([mut left, mut own, mut right], mut countdown) = ([zero; 3], card.stack);
            for heights in stacks.windows(3) {
                let is_in = countdown.equals(zero);
                left = left | is_in & heights[0];
                own = own | is_in & heights[1];
                right = right | is_in & heights[2];
                countdown = countdown + Bytes::ALL;
            }
            *card = Card::among(card.stack, card.height, [left, own, right]);
            looked_at += 1;
        }
        2 * terrain.cards() + looked_at * lines / 4
    }

    /// Where a card lies, if cards only fall and it was dealt in this stack.
    #[inline(always)]
    pub fn fallen(&self, card: CardId, stack: u8) -> Card<V> {
        let around = &self.stacks[usize::from(stack) % MAX_SIDE..][..3];
        Card::among(
            Bytes::splat(stack),
            self.heights[usize::from(card)],
            [around[0], around[1], around[2]],
        )
    }

    /// Where a card lies, if cards drift.
    #[inline(always)]
    pub fn drifted(&self, card: CardId) -> Card<V> {
        self.cards[usize::from(card)]
    }

    #[inline(always)]
    pub fn card(&self, terrain: &Terrain, card: CardId) -> Card<V> {
        match terrain.motion {
            Motion::Falling { .. } => self.fallen(card, terrain.homes[usize::from(card)]),
            Motion::Drifting { .. } => self.drifted(card),
        }
    }

    /// The lanes in which both cards are left.
    #[inline(always)]
    pub fn lanes_with(&self, CandidatePair { cards: [a, b], .. }: CandidatePair) -> u32 {
        self.left_in[usize::from(a)] & self.left_in[usize::from(b)]
    }

    /// If cards only fall, the highest stack between those of a candidate. There must be one.
    #[inline(always)]
    pub fn barrier(&self, CandidatePair { stacks: [a, b], .. }: CandidatePair) -> Bytes<V> {
        self.barriers[barrier_index(a.into(), b.into()) % self.barriers.len()]
    }
}

#[inline(always)]
fn barrier_index(first: usize, last: usize) -> usize {
    last * last / 2 + first
}

/// Bytes `16 * index` and on of the records' keys. Spare lanes repeat the last record, and a key of
/// an odd width is read with its origin.
#[inline(always)]
fn key_bytes<V: Vectors>(records: &[u64], stride: usize, index: usize) -> [Bytes<V>; 16] {
    let last = records.len() - stride;
    Bytes::transpose(
        #[inline(always)]
        |lane| {
            *records[last.min(lane * stride) + 2 * index..]
                .first_chunk()
                .expect("it is in the record")
        },
    )
}

impl<V: Vectors> Card<V> {
    /// From the heights of the stack at its left, its own, and the one at its right.
    #[inline(always)]
    fn among(stack: Bytes<V>, height: Bytes<V>, [left, own, right]: [Bytes<V>; 3]) -> Self {
        let depth = own - height + Bytes::ALL;
        Self {
            stack,
            height,
            depth,
            left: left.saturating_sub(height),
            right: right.saturating_sub(height),
        }
    }

    /// `yes` in the lanes of `mask`, and `no` in the others.
    #[inline(always)]
    pub fn select(mask: Bytes<V>, yes: Self, no: Self) -> Self {
        Self {
            stack: mask.select(yes.stack, no.stack),
            height: mask.select(yes.height, no.height),
            depth: mask.select(yes.depth, no.depth),
            left: mask.select(yes.left, no.left),
            right: mask.select(yes.right, no.right),
        }
    }
}
