//! Positions as short keys, which are what the searches store.
//!
//! Where every card stays in its own chute, and so never passes another, a key is the set of the
//! cards that are left, and then a word for those that are still frozen. Otherwise it is the position's bytes. Either way a key gives the whole
//! position, and none but the cleared board can have a key of zeros.

use super::layout::{Chute, FROZEN, Layout, PlacePair};
use crate::base::bits::ones;

/// Unpacks one key at a time, and makes the keys that follow from it.
pub struct Keys<'a> {
    layout: &'a Layout,
    /// The words in a key.
    pub width: usize,
    pub start: Vec<u64>,
    /// The position of the key that was last loaded, and the moves that led to it.
    pub position: Vec<u8>,
    played: usize,
    cards: Option<CardSets>,
    scratch: Vec<u8>,
}

/// A bit for each place of each chute, which stands for the card that was dealt there.
struct CardSets {
    /// For each bit, its card's kind, and its chute with the chute's first bit.
    kinds: Vec<u8>,
    chutes: Vec<(Chute, u16)>,
    /// For each place, the bit of the card that was dealt there, and of the one that is there now.
    dealt: Vec<u16>,
    bits: Vec<u16>,
    /// The key that the position shows, unless the cards are as dealt and have yet to slide.
    shown: Vec<u64>,
    is_settled: bool,
    ice: Option<IceWord>,
}

/// The last word of a key, with a bit for each of [`Layout::ice`].
struct IceWord {
    /// For each place, the bits that a removal there clears.
    thawed_from: Vec<u64>,
    /// For each bit, the bit of its card.
    cards: Vec<usize>,
    shown: u64,
}

impl<'a> Keys<'a> {
    pub fn new(layout: &'a Layout) -> Self {
        // With many cards of a kind, many sets would look alike, and each would be searched.
        let chutes =
            layout.own_chutes().filter(|_| layout.has_small_kinds() && layout.ice.len() < 64);
        let cards = chutes.map(|chutes| CardSets::new(layout, chutes));
        let start: Vec<u64> = match &cards {
            Some(cards) => {
                cards.shown.iter().copied().chain(cards.ice.as_ref().map(|ice| ice.shown)).collect()
            }
            None => words(&layout.start).take(layout.size().div_ceil(8)).collect(),
        };
        let position = layout.start.clone();
        Self {
            layout,
            width: start.len(),
            start,
            scratch: position.clone(),
            position,
            played: 0,
            cards,
        }
    }

    #[inline(always)]
    pub fn load(&mut self, key: &[u64], played: usize) {
        self.played = played;
        match &mut self.cards {
            Some(cards) if played > 0 => cards.lay_out(key, &mut self.position),
            Some(cards) => {
                self.position.copy_from_slice(&self.layout.start);
                cards.bits.copy_from_slice(&cards.dealt);
                cards.is_settled = false;
            }
            None => self
                .position
                .as_chunks_mut()
                .0
                .iter_mut()
                .zip(key)
                .for_each(|(bytes, word)| *bytes = word.to_le_bytes()),
        }
    }

    /// Writes the key after a move from the `loaded` one.
    #[inline(always)]
    pub fn play(&mut self, loaded: &[u64], pair: PlacePair, key: &mut [u64]) {
        if let Some(cards) = &self.cards {
            let bits = pair.map(|place| usize::from(cards.bits[usize::from(place)]));
            // Words are copied one by one, since they are too few for a call to `memcpy` to pay.
            let mut index = 0;
            while index < key.len() {
                let gone = |bit: usize| u64::from(bit / 64 == index) << (bit % 64);
                key[index] = loaded[index] & !(gone(bits[0]) | gone(bits[1]));
                index += 1;
            }
            if let Some(IceWord { thawed_from, .. }) = &cards.ice {
                key[index - 1] &=
                    !(thawed_from[usize::from(pair[0])] | thawed_from[usize::from(pair[1])]);
            }
        } else {
            self.scratch.copy_from_slice(&self.position);
            self.layout.play(&mut self.scratch, self.played, pair);
            key.iter_mut().zip(words(&self.scratch)).for_each(|(slot, word)| *slot = word);
        }
    }

    /// The steps of work in one call of [`Self::play`].
    #[inline(always)]
    pub fn steps_to_play(&self) -> usize {
        if self.cards.is_some() { 2 } else { self.layout.size() / 2 }
    }

    pub fn are_card_sets(&self) -> bool {
        self.cards.is_some()
    }

    /// The key that was last loaded, if it is a set of cards that have settled.
    #[inline(always)]
    pub fn settled_cards(&self) -> Option<&[u64]> {
        self.cards.as_ref().filter(|cards| cards.is_settled).map(|cards| &cards.shown[..])
    }

    /// More than any number that [`Self::card`] gives.
    pub fn card_numbers(&self) -> usize {
        self.cards.as_ref().map_or(self.layout.size(), |cards| cards.kinds.len())
    }

    /// A number for the card at a place. It follows the card where that is known.
    #[inline(always)]
    pub fn card(&self, place: u16) -> u16 {
        self.cards.as_ref().map_or(place, |cards| cards.bits[usize::from(place)])
    }
}

fn words(bytes: &[u8]) -> impl Iterator<Item = u64> {
    bytes.as_chunks().0.iter().copied().map(u64::from_le_bytes)
}

impl CardSets {
    fn new(layout: &Layout, own_chutes: &[Chute]) -> Self {
        let (mut kinds, mut chutes, mut dealt) = (Vec::new(), Vec::new(), vec![0; layout.size()]);
        let firsts = own_chutes
            .iter()
            .enumerate()
            .filter(|(place, chute)| chute.places().next() == Some(*place));
        for (_, &chute) in firsts {
            // A chute's bits lie in one word.
            if kinds.len() % 64 + chute.places().len() > 64 {
                kinds.resize(kinds.len().next_multiple_of(64), 0);
            }
            let first = kinds.len() as u16;
            chutes.resize(kinds.len(), Default::default());
            for place in chute.places() {
                dealt[place] = kinds.len() as u16;
                kinds.push(layout.start[place]);
                chutes.push((chute, first));
            }
        }
        let word =
            |kinds: &[u8]| kinds.iter().rev().fold(0, |set, &kind| set << 1 | u64::from(kind != 0));
        let thawed_from = |place: usize| {
            layout
                .ice
                .iter()
                .rev()
                .fold(0, |set, &ice| set << 1 | u64::from(layout.are_beside(place, ice)))
        };
        let ice = (!layout.ice.is_empty()).then(|| IceWord {
            thawed_from: (0..layout.size()).map(thawed_from).collect(),
            cards: layout.ice.iter().map(|&place| dealt[place].into()).collect(),
            shown: (1 << layout.ice.len()) - 1,
        });
        Self {
            ice,
            shown: kinds.chunks(64).map(word).collect(),
            kinds,
            chutes,
            bits: dealt.clone(),
            dealt,
            is_settled: false,
        }
    }

    /// Only the chutes whose cards differ from those shown are written.
    #[inline(always)]
    fn lay_out(&mut self, key: &[u64], position: &mut [u8]) {
        if let Some(ice) = &mut self.ice {
            let frozen = key[key.len() - 1];
            for card in
                ones(frozen ^ std::mem::replace(&mut ice.shown, frozen)).map(|bit| ice.cards[bit])
            {
                self.kinds[card] ^= FROZEN;
                // Its chute must be written again, so it is made to differ from the key.
                self.shown[card / 64] = self.shown[card / 64] & !(1 << (card % 64))
                    | !key[card / 64] & 1 << (card % 64);
            }
        }
        let (was_settled, bits) =
            (std::mem::replace(&mut self.is_settled, true), &mut self.bits[..]);
        for (index, (&word, shown)) in key.iter().zip(&mut self.shown).enumerate() {
            let mut changed = word ^ std::mem::replace(shown, word);
            if !was_settled {
                changed = self.kinds[64 * index..]
                    .iter()
                    .take(64)
                    .rev()
                    .fold(0, |set, &kind| set << 1 | u64::from(kind != 0));
            }
            while changed != 0 {
                let (chute, first) = self.chutes[64 * index + changed.trailing_zeros() as usize];
                let kinds = &self.kinds[first.into()..][..chute.length.into()];
                let cards = DealtCards { chute, kinds, first, left: word >> (first % 64) };
                match chute.holes {
                    0 => cards.lay_out(position, bits),
                    _ => cards.lay_out_past_holes(position, bits),
                }
                changed &= !(((1 << chute.length) - 1) << (first % 64));
            }
        }
    }
}

/// The cards that were dealt into one chute.
struct DealtCards<'a> {
    chute: Chute,
    kinds: &'a [u8],
    /// The first one's bit in a key.
    first: u16,
    /// From its lowest bit on, which of them are left.
    left: u64,
}

impl DealtCards<'_> {
    /// Writes the kind and the bit of each card that is left, where it comes to rest.
    #[inline(always)]
    fn lay_out(self, position: &mut [u8], bits: &mut [u16]) {
        let Self { chute, kinds, first, mut left } = self;
        let mut free = usize::from(chute.start);
        for ((place, &kind), bit) in chute.places().zip(kinds).zip(first..) {
            let is_left = (left & 1) as u8;
            position[place] = 0;
            free = if kind & FROZEN == 0 { free } else { place };
            (position[free], bits[free]) = (kind * is_left, bit);
            free = free.wrapping_add_signed(isize::from(chute.step) * isize::from(is_left));
            left >>= 1;
        }
    }

    #[inline(always)]
    fn lay_out_past_holes(self, position: &mut [u8], bits: &mut [u16]) {
        let Self { chute, kinds, first, left } = self;
        let mut free = chute.floor();
        chute.places().for_each(|place| position[place] = 0);
        for index in ones(left & chute.floor()) {
            free &= if kinds[index] & FROZEN == 0 { !0 } else { !0 << index };
            let place = chute.place(free.trailing_zeros() as usize);
            (position[place], bits[place]) = (kinds[index], first + index as u16);
            free &= free - 1;
        }
    }
}
