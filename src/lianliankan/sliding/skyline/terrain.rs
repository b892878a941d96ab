//! What stays the same through a skyline's game, and its positions as keys.

use crate::base::simd::Vectors;
use crate::base::simd::bytes::Bytes;
use crate::lianliankan::movement::{Direction, Slide};
use crate::lianliankan::sliding::layout::{Layout, PlacePair};
use crate::lianliankan::sliding::space::MoveId;
use crate::lianliankan::sliding::view::View;
use std::ops::Range;

/// A card's number. The first card of each kind comes after all the others.
pub type CardId = u8;
/// What a key has in place of a card that is gone.
pub const GONE: u8 = u8::MAX;

/// A skyline has fewer candidates than this.
pub const MOST_COUPLES: usize = 1024;

/// Two cards of one kind, the one that was dealt at the earlier place first.
#[derive(Clone, Copy, Default)]
#[repr(align(8))]
pub struct CandidatePair {
    pub cards: [CardId; 2],
    /// The stacks in which they were dealt.
    pub stacks: [u8; 2],
    /// The move that takes them.
    pub id: u16,
}

/// How the cards move.
pub enum Motion {
    /// They only fall. A key has a bit for each card that is left, but none for the first of each
    /// kind: a kind always has an even count, so the others give it away.
    Falling {
        /// The cards of each stack from the floor up.
        stacks: Vec<Vec<CardId>>,
        /// For each move, the bits of a key that it clears.
        bits: Vec<[u64; 4]>,
    },
    /// They fall, and then each level slides sideways. A key has a byte for each card: its stack
    /// and its height, or [`GONE`].
    Drifting {
        /// The bits of such a byte that hold the height, which are the low ones.
        height_bits: u8,
        /// For each stack, what fills a gap in it.
        drifts: Vec<Drift>,
    },
}

/// The cards that slide when a level has a gap in one stack: those of that level whose bytes are
/// among the `span` from `first` on. `change` is added to them.
#[derive(Clone, Copy)]
pub struct Drift {
    first: u8,
    span: u8,
    change: u8,
}

/// Skylines that play alike, and share the beam's weights.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::EnumCount, strum::VariantArray)]
pub enum Style {
    /// One direction, along the board's shorter side.
    Low,
    /// One direction, along its longer side.
    Tall,
    /// Two directions, as `up+left` or `down+split-x`: the stacks lean on the sides.
    Stairs,
    /// Two directions, as `down+gather-x`: the stacks lean on each other in the middle.
    Hill,
    /// Any of those with links inside.
    Walled,
}

pub struct Terrain<'a> {
    pub layout: &'a Layout,
    pub motion: Motion,
    pub style: Style,
    /// If two halves slide sideways, the stack of each that touches the other.
    pub seam: Range<usize>,
    /// The cards of each kind, in the order of the places where they were dealt.
    pub kinds: Vec<Vec<CardId>>,
    /// The stack in which each card was dealt.
    pub homes: Vec<u8>,
    /// By the ids of their moves. The higher two cards were dealt, the lower is their id.
    pub candidates: Vec<CandidatePair>,
    pub start: Vec<u64>,
    /// If the cards have yet to slide, the deal is no skyline. These are then the legal first
    /// moves, and the keys that they lead to.
    pub openings: Option<Vec<(MoveId, Vec<u64>)>>,
    /// For each place, one more than the number of the card that was dealt there, or 0.
    dealt: Vec<u8>,
}

impl<'a> Terrain<'a> {
    /// A quick test that every skyline passes.
    pub fn may_suit(layout: &Layout) -> bool {
        (1..128).contains(&layout.pairs)
            && !layout.has_obstacles
            && sideways_slides(layout).is_some()
    }

    /// `None` if the game is no skyline, or if its cards are too many or too much alike.
    /// Every kind must have an even count.
    pub fn new(layout: &'a Layout) -> Option<Self> {
        let sideways = sideways_slides(layout).filter(|_| Self::may_suit(layout))?;
        let places = &layout.start[..layout.size()];
        let mut counts = [0; 64];
        places.iter().filter(|&&kind| kind != 0).for_each(|&kind| counts[usize::from(kind)] += 1);
        // With many cards of a kind, candidates are many, and many keys would stand for one position.
        let candidates: usize =
            counts.iter().map(|&count: &usize| count * count.saturating_sub(1) / 2).sum();
        if candidates > 6 * layout.pairs {
            return None;
        }

        let mut kinds: Vec<Vec<CardId>> =
            counts.iter().map(|&count| Vec::with_capacity(count)).collect();
        let bits = 2 * layout.pairs - counts.iter().filter(|&&count| count > 0).count();
        let (mut dealt, mut spots) = (vec![0; places.len()], vec![(0, 0); 2 * layout.pairs]);
        let (mut next_first, mut next_other) = (bits as CardId, 0);
        for (place, &kind) in places.iter().enumerate().filter(|&(_, &kind)| kind != 0) {
            let (kind, stack) = (&mut kinds[usize::from(kind)], layout.line_of(place as u16));
            let card = if kind.is_empty() { &mut next_first } else { &mut next_other };
            spots[usize::from(*card)] = (stack as u8, (place - stack * layout.length) as u8);
            kind.push(*card);
            *card += 1;
            dealt[place] = *card;
        }
        kinds.retain(|cards| !cards.is_empty());
        let candidates = couples_from_the_top(&kinds, &spots);
        let motion = match sideways {
            [] => Motion::falling(layout, &dealt, bits, &candidates),
            slides => Motion::drifting(layout, slides)?,
        };
        let mut terrain = Self {
            layout,
            motion,
            style: style_of(layout, sideways),
            seam: match sideways {
                [_, second] => {
                    stacks_of(second).start.saturating_sub(1)..stacks_of(second).start + 1
                }
                _ => 0..0,
            },
            kinds,
            homes: spots.into_iter().map(|(stack, _)| stack).collect(),
            candidates,
            start: Vec::new(),
            openings: None,
            dealt,
        };
        terrain.start = terrain.key_of(&terrain.dealt);
        terrain.openings = (!layout.is_settled()).then(|| terrain.list_openings());
        Some(terrain)
    }

    pub fn cards(&self) -> usize {
        self.homes.len()
    }

    /// Writes the key after a legal move.
    #[inline(always)]
    pub fn play<V: Vectors>(&self, key: &[u64], played: usize, id: MoveId, child: &mut [u64]) {
        match (&self.motion, &self.openings) {
            (Motion::Falling { bits, .. }, _) => {
                for ((word, before), taken) in child.iter_mut().zip(key).zip(&bits[id as usize]) {
                    *word = before ^ taken;
                }
            }
            (_, Some(openings)) if played == 0 => {
                let opening = openings.iter().find(|(opening, _)| *opening == id);
                child.copy_from_slice(&opening.expect("the move is legal").1);
            }
            (Motion::Drifting { height_bits, drifts }, _) => {
                drift::<V>(key, self.candidates[id as usize].cards, *height_bits, drifts, child);
            }
        }
    }

    /// The places of the cards that each of these moves from the deal takes.
    pub fn to_places(&self, line: &[MoveId]) -> Vec<PlacePair> {
        let mut cards = self.dealt.clone();
        let take = |(played, &id): (usize, &MoveId)| {
            let [a, b] = self.candidates[id as usize].cards.map(|card| {
                memchr::memchr(card + 1, &cards).expect("a move takes cards that are left") as u16
            });
            self.layout.play(&mut cards, played, [a, b]);
            [a.min(b), a.max(b)]
        };
        line.iter().enumerate().map(take).collect()
    }

    fn list_openings(&self) -> Vec<(MoveId, Vec<u64>)> {
        let mut view = View::new(self.layout);
        view.generate_moves(&self.layout.start);
        let opening = |&pair: &PlacePair| {
            let taken = pair.map(|place| self.dealt[usize::from(place)] - 1);
            let candidate = self.candidates.iter().find(|candidate| candidate.cards == taken);
            let mut cards = self.dealt.clone();
            self.layout.play(&mut cards, 0, pair);
            (candidate.expect("a move takes alike cards").id.into(), self.key_of(&cards))
        };
        view.moves.iter().map(opening).collect()
    }

    /// `cards` is in the form of [`Self::dealt`].
    fn key_of(&self, cards: &[u8]) -> Vec<u64> {
        let held = cards.iter().enumerate().filter(|&(_, &card)| card != 0);
        let held = held.map(|(place, &card)| (place, usize::from(card - 1)));
        match self.motion {
            Motion::Falling { .. } => {
                let bits = self.cards() - self.kinds.len();
                set_of(held.map(|(_, card)| card), bits)[..bits.div_ceil(64)].to_vec()
            }
            Motion::Drifting { height_bits, .. } => {
                let (length, mut bytes) =
                    (self.layout.length, vec![GONE; self.cards().next_multiple_of(32)]);
                for (place, card) in held {
                    bytes[card] = ((place / length) << height_bits | (place % length)) as u8;
                }
                bytes.as_chunks().0.iter().copied().map(u64::from_le_bytes).collect()
            }
        }
    }
}

/// If every move lets whole lines fall, the slides that follow that: none, or one or two that run
/// across the lines and between them cover the board once.
fn sideways_slides(layout: &Layout) -> Option<&[Slide]> {
    let [slides] = &layout.slides[..] else { return None };
    let (fall, sideways) = slides.split_first()?;
    let cells = |slide: &Slide| slide.area[0].len() * slide.area[1].len();
    let runs_across = |slide: &Slide| {
        slide.way.is_vertical() != fall.way.is_vertical()
            && cells(slide) == stacks_of(slide).len() * layout.length
    };
    let is_covered = match sideways {
        [] => true,
        [whole] => stacks_of(whole) == (0..layout.lines),
        [first, second] => {
            let [first, second] = [first, second].map(stacks_of);
            first.start == 0 && first.end == second.start && second.end == layout.lines
        }
        _ => false,
    };
    let falls_freely = cells(fall) == layout.size() && layout.turned.stones() == 0;
    (falls_freely && is_covered && sideways.iter().all(runs_across)).then_some(sideways)
}

/// The stacks that a sideways slide runs across.
fn stacks_of(slide: &Slide) -> Range<usize> {
    slide.area[usize::from(!slide.way.is_vertical())].clone()
}

fn runs_to_first_stack(slide: &Slide) -> bool {
    matches!(slide.way, Direction::Left | Direction::Up)
}

fn style_of(layout: &Layout, sideways: &[Slide]) -> Style {
    match sideways {
        _ if !layout.rules.outside => Style::Walled,
        [] if layout.length <= layout.lines => Style::Low,
        [] => Style::Tall,
        [first, second] if !runs_to_first_stack(first) && runs_to_first_stack(second) => {
            Style::Hill
        }
        _ => Style::Stairs,
    }
}

/// `spots` has the stack and the height at which each card was dealt.
fn couples_from_the_top(kinds: &[Vec<CardId>], spots: &[(u8, u8)]) -> Vec<CandidatePair> {
    let (mut candidates, spot) =
        (Vec::with_capacity(2 * spots.len()), |card: CardId| spots[usize::from(card)]);
    for kind in kinds {
        for (index, &b) in kind.iter().enumerate() {
            candidates
                .extend(kind[..index].iter().map(|&a| [0, u8::MAX - spot(a).1 - spot(b).1, a, b]));
        }
    }
    candidates.sort_unstable_by_key(|&bytes| u32::from_be_bytes(bytes));
    let candidate = |(id, [.., a, b]): (u16, [u8; 4])| CandidatePair {
        cards: [a, b],
        stacks: [spot(a).0, spot(b).0],
        id,
    };
    (0..).zip(candidates).map(candidate).collect()
}

/// The bits of some cards in the key of a falling game, where only the first so many have `bits`.
fn set_of(cards: impl Iterator<Item = usize>, bits: usize) -> [u64; 4] {
    let mut words = [0; 4];
    cards.filter(|&card| card < bits).for_each(|card| words[card / 64] |= 1 << (card % 64));
    words
}

impl Motion {
    fn falling(layout: &Layout, dealt: &[u8], bits: usize, candidates: &[CandidatePair]) -> Self {
        let stack = |line: &[u8]| line.iter().filter_map(|card| card.checked_sub(1)).collect();
        let taken =
            |candidate: &CandidatePair| set_of(candidate.cards.into_iter().map(usize::from), bits);
        Self::Falling {
            stacks: dealt.chunks(layout.length).map(stack).collect(),
            bits: candidates.iter().map(taken).collect(),
        }
    }

    /// `None` if a byte cannot tell the places apart.
    fn drifting(layout: &Layout, slides: &[Slide]) -> Option<Self> {
        let height_bits = layout.length.next_power_of_two().ilog2() as u8;
        if ((layout.lines - 1) << height_bits) + layout.length > GONE.into() {
            return None;
        }
        let drifts = slides.iter().flat_map(|slide| {
            let (stacks, one_stack) = (stacks_of(slide), 1_u8 << height_bits);
            stacks.clone().map(move |stack| {
                let (behind, change) = if runs_to_first_stack(slide) {
                    (stack + 1..stacks.end, one_stack.wrapping_neg())
                } else {
                    (stacks.start..stack, one_stack)
                };
                let [first, span] = [behind.start, behind.len()].map(|n| (n << height_bits) as u8);
                Drift { first, span, change }
            })
        });
        Some(Self::Drifting { height_bits, drifts: drifts.collect() })
    }
}

/// Takes two cards out of a drifting game's key. The cards above each fall, which leaves a gap at the
/// top of its stack, and the level of that gap slides.
#[inline(always)]
fn drift<V: Vectors>(
    key: &[u64],
    cards: [CardId; 2],
    height_bits: u8,
    drifts: &[Drift],
    child: &mut [u64],
) {
    let (splat, heights) = (Bytes::<V>::splat, (1_u8 << height_bits) - 1);
    let spot_of = |card: CardId| (key[usize::from(card / 8)] >> (8 * (card % 8))) as u8;
    let spots = [spot_of(cards[0]), spot_of(cards[1])];
    let (vectors, _) = key.as_chunks::<4>();
    let (children, _) = child.as_chunks_mut::<4>();
    let mut gap_levels = [spots[0] & heights, spots[1] & heights];
    for (words, fallen) in vectors.iter().zip(children.iter_mut()) {
        let before = Bytes::<V>::from_words(*words);
        let (mut after, mut gone) = (before, before.equals(splat(GONE)));
        for (spot, level) in spots.into_iter().zip(&mut gap_levels) {
            let is_above = is_among(before, spot + 1, heights - (spot & heights));
            *level += is_above.and_not(before.equals(splat(GONE))).lanes().count_ones() as u8;
            (after, gone) = (after + is_above, gone | before.equals(splat(spot)));
        }
        *fallen = (after | gone).to_words();
    }
    let stacks = [usize::from(spots[0] >> height_bits), usize::from(spots[1] >> height_bits)];
    gap_levels[1] -= u8::from(stacks[0] == stacks[1]);
    for words in children {
        let fallen = Bytes::<V>::from_words(*words);
        let mut after = fallen;
        for (stack, level) in stacks.into_iter().zip(gap_levels) {
            let Drift { first, span, change } = drifts[stack];
            let slides =
                (fallen & splat(heights)).equals(splat(level)) & is_among(fallen, first, span);
            after = after + (slides & splat(change));
        }
        *words = (after | fallen.equals(splat(GONE))).to_words();
    }
}

/// The mask of the bytes that are among the `span` from `first` on.
#[inline(always)]
fn is_among<V: Vectors>(bytes: Bytes<V>, first: u8, span: u8) -> Bytes<V> {
    Bytes::ALL.and_not(Bytes::splat(span).at_most(bytes - Bytes::splat(first)))
}
