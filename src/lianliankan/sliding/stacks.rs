//! Lists the moves of one position almost without branches, for playouts of the usual game: one
//! direction, no stones, links outside, and at most four cards of a kind.
//!
//! Once the cards have settled, each line is a stack with a free *shaft* above it, and the ring adds
//! a shaft at either side. So a link that turns does it in a shaft, above all the stacks, or below
//! them. Give each card the set of those that it can enter:
//!
//! ```text
//!   . . . .     A: every shaft, and above
//!   . A . .     B: the ring at its side, its own shaft, and above
//!   B C . D     C: the shaft to its right
//!   E F G H     F: below
//! ```
//!
//! Two cards link exactly if they are neighbours or their sets meet.

use super::keys::Keys;
use super::layout::{Layout, PlacePair};
use crate::base::bits::ones;
use crate::lianliankan::PAIRS;
use crate::lianliankan::board::{KINDS, MAX_SIDE};

/// The compiler keeps so many sets in one vector.
const WIDTH: usize = 8;
type Vector = [u32; WIDTH];

/// The bits of a set. Each line's shaft has the bit of its number.
const RING_BEFORE: u32 = 1 << 28;
const RING_AFTER: u32 = 1 << 29;
const ABOVE: u32 = 1 << 30;
const BELOW: u32 = 1 << 31;

/// A *spot* is `MAX_SIDE * line + height`. A card that is gone has this one, far from every line.
const NOWHERE: u32 = (MAX_SIDE * MAX_SIDE - 1) as u32;

/// What it keeps from one position to the next.
pub struct Stacks {
    length: usize,
    stacks: Vec<Stack>,
    /// Kinds come in groups of [`WIDTH`]. Each group has a vector for its kinds' first cards, one
    /// for their second cards, and so on. A *slot* is an index into all of them.
    spots: Vec<[Vector; 4]>,
    /// For each of the [`PAIRS`], how far apart its spots are when its cards are neighbours.
    gaps: Vec<[Vector; 6]>,
    /// The set of a card at each spot.
    sets_at: Box<[[Vector; MAX_SIDE / WIDTH]; MAX_SIDE]>,
}

struct Stack {
    /// The bit in a key of its lowest place.
    first: usize,
    /// The slot of the card dealt at each height, and which of those cards `spots` shows as left.
    slots: [u8; MAX_SIDE],
    left: u64,
    height: u32,
}

impl Stacks {
    /// `None` for any other game. `keys` must show the position as dealt.
    pub fn new(layout: &Layout, keys: &Keys) -> Option<Self> {
        let Layout { lines, length, .. } = *layout;
        let is_stack = |line: usize| {
            let places = line * length..(line + 1) * length;
            layout.own_chutes().is_some_and(|chutes| chutes[places.start].places().eq(places))
        };
        let fits = lines <= RING_BEFORE.ilog2() as usize && (0..lines).all(is_stack);
        if !(fits && layout.rules.outside && keys.are_card_sets() && !layout.has_obstacles) {
            return None;
        }
        // For each kind, its number of cards and the line of each. Cards never leave their line
        // or pass each other, so the later of two always has the higher spot.
        let (mut kinds, mut stacks) = ([(0, [0; 4]); KINDS.len()], Vec::with_capacity(lines));
        for (line, dealt) in layout.start.chunks(length).take(lines).enumerate() {
            // The last slot belongs to no kind, and takes the writes for empty places.
            let mut slots = [u8::MAX; MAX_SIDE];
            for (slot, &kind) in slots.iter_mut().zip(dealt).filter(|&(_, &kind)| kind != 0) {
                let kind = usize::from(kind - 1);
                let (count, lines) = &mut kinds[kind];
                *lines.get_mut(*count)? = line;
                *slot = ((kind / WIDTH * 4 + *count) * WIDTH + kind % WIDTH) as u8;
                *count += 1;
            }
            let first = keys.card((line * length) as u16).into();
            stacks.push(Stack { first, slots, left: 0, height: 0 });
        }
        let gap = |kind: usize, [a, b]: [usize; 2]| match kinds.get(kind) {
            Some(&(count, lines)) if b < count && lines[b] == lines[a] => 1,
            Some(&(count, lines)) if b < count && lines[b] == lines[a] + 1 => MAX_SIDE as u32,
            _ => u32::MAX,
        };
        let firsts = (0..=kinds.iter().rposition(|&(count, _)| count > 0)?).step_by(WIDTH);
        let gaps = firsts.map(|first| PAIRS.map(|pair| from_fn(|lane| gap(first + lane, pair))));
        Some(Self {
            length,
            stacks,
            spots: vec![[[NOWHERE; WIDTH]; 4]; 64 / WIDTH],
            gaps: gaps.collect(),
            sets_at: Box::default(),
        })
    }

    /// Appends the moves of the settled position whose key this is, and writes each line's places
    /// that hold a card. Returns the steps that this took.
    #[inline(always)]
    pub fn generate_moves(
        &mut self,
        key: &[u64],
        cards: &mut [u64],
        moves: &mut Vec<PlacePair>,
    ) -> usize {
        self.stack_up(key);
        let mut heights = 1_u64;
        for (set, stack) in cards.iter_mut().zip(&self.stacks) {
            *set = (1 << stack.height) - 1;
            heights |= *set;
        }
        let bands = heights.ilog2() as usize / WIDTH + 1;
        for band in 0..bands {
            self.find_sets(band);
        }

        let sets_at = self.sets_at.as_flattened().as_flattened();
        for (spots, gaps) in self.spots.iter().zip(&self.gaps) {
            let mut sets = [[0; WIDTH]; 4];
            for (set, &spot) in sets.as_flattened_mut().iter_mut().zip(spots.as_flattened()) {
                *set = sets_at[(spot & NOWHERE) as usize];
            }
            for bit in ones(linked_pairs(spots, &sets, gaps)) {
                let place = |card: usize| {
                    let spot = spots[card][bit / 8] as usize;
                    (spot / MAX_SIDE * self.length + spot % MAX_SIDE) as u16
                };
                let [a, b] = PAIRS[bit % 8];
                moves.push([place(a), place(b)]);
            }
        }
        32 + self.stacks.len() * bands + 16 * self.gaps.len() + moves.len()
    }

    /// Brings the spots up to date, in the lines that have changed.
    #[inline(always)]
    fn stack_up(&mut self, key: &[u64]) {
        let places = (1 << self.length) - 1;
        let left = |stack: &Stack| key[stack.first / 64] >> (stack.first % 64) & places;
        let changes = self.stacks.iter().rev().map(|stack| u64::from(left(stack) != stack.left));
        let spots = &mut self.spots.as_flattened_mut().as_flattened_mut()[..256];
        for line in ones(changes.fold(0, |lines, has_changed| lines << 1 | has_changed)) {
            let stack = &mut self.stacks[line];
            stack.left = left(stack);
            stack.height = stack.left.count_ones();
            let (mut free, mut left) = ((line * MAX_SIDE) as u32, stack.left as u32);
            for &slot in &stack.slots[..self.length] {
                spots[usize::from(slot)] = free | NOWHERE & (left & 1).wrapping_sub(1);
                (free, left) = (free + (left & 1), left >> 1);
            }
        }
    }

    /// Fills in `sets_at` for one band of [`WIDTH`] heights.
    #[inline(always)]
    fn find_sets(&mut self, band: usize) {
        let heights: Vector = from_fn(|lane| (band * WIDTH + lane) as u32);
        let all_if = |condition: bool| 0_u32.wrapping_sub(condition.into());
        // What a card sees past a stack, if it sees `beyond` from there.
        let past = |beyond: Vector, line: usize, stack: &Stack| -> Vector {
            from_fn(|lane| (beyond[lane] | 1 << line) & all_if(heights[lane] >= stack.height))
        };
        let mut before = [RING_BEFORE; WIDTH];
        for (line, (stack, sets)) in self.stacks.iter().zip(self.sets_at.iter_mut()).enumerate() {
            sets[band] = from_fn(|lane| {
                before[lane]
                    | (ABOVE | 1 << line) & all_if(heights[lane] + 1 == stack.height)
                    | BELOW & all_if(heights[lane] == 0)
            });
            before = past(before, line, stack);
        }
        let mut after = [RING_AFTER; WIDTH];
        for (line, (stack, sets)) in
            self.stacks.iter().zip(self.sets_at.iter_mut()).enumerate().rev()
        {
            sets[band] = from_fn(|lane| sets[band][lane] | after[lane]);
            after = past(after, line, stack);
        }
    }
}

/// A byte for each kind of a group, with a bit for each of its [`PAIRS`] that links.
#[inline(always)]
fn linked_pairs(spots: &[Vector; 4], sets: &[Vector; 4], gaps: &[Vector; 6]) -> u64 {
    let mut linked = [0_u32; WIDTH];
    for (pair, [a, b]) in PAIRS.into_iter().enumerate() {
        for lane in 0..WIDTH {
            let are_neighbours = spots[b][lane].wrapping_sub(spots[a][lane]) == gaps[pair][lane];
            let meet = sets[a][lane] & sets[b][lane] != 0;
            linked[lane] |= u32::from(are_neighbours | meet) << pair;
        }
    }
    u64::from_le_bytes(from_fn(|lane| linked[lane] as u8))
}

/// As `std::array::from_fn`, which a build for size would not inline, and so could not make vectors of.
#[inline(always)]
fn from_fn<T: Copy + Default, const N: usize>(of_lane: impl Fn(usize) -> T) -> [T; N] {
    let mut lanes = [T::default(); N];
    for (lane, value) in lanes.iter_mut().enumerate() {
        *value = of_lane(lane);
    }
    lanes
}
