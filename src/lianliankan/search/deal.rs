//! A board as numbered cards. A position is then just the set of cards that are left.

use super::field::{Field, Spot};
use crate::bits::ones;
use crate::lianliankan::board::{MAX_SIDE, STONE, is_card};
use crate::lianliankan::{Board, Gravity, Rules};
use std::ops::Range;

/// Two cards of one kind.
pub type Pair = [u16; 2];

/// A set of cards.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Cards(pub [u64; MAX_SIDE * MAX_SIDE / 64]);

impl Cards {
    #[inline]
    pub fn has(&self, card: usize) -> bool {
        self.0[card / 64] >> (card % 64) & 1 != 0
    }

    #[inline]
    pub fn flip(&mut self, card: usize) {
        self.0[card / 64] ^= 1 << (card % 64);
    }

    #[inline]
    pub fn without(mut self, pair: Pair) -> Self {
        pair.into_iter().for_each(|card| self.flip(card.into()));
        self
    }

    /// The cards that are in just one of the two sets.
    pub fn differing(&self, other: &Self) -> Self {
        Self(std::array::from_fn(|word| self.0[word] ^ other.0[word]))
    }

    #[inline]
    pub fn is_empty(&self) -> bool {
        self.0.iter().fold(0, |any, word| any | word) == 0
    }

    pub fn iter(&self) -> impl Iterator<Item = usize> {
        let words = self.0.iter().enumerate();
        words.flat_map(|(index, &word)| ones(word).map(move |bit| index * 64 + bit))
    }
}

/// The cards of one board, numbered kind by kind.
pub struct Deal {
    /// Where each card starts.
    pub homes: Vec<Spot>,
    /// The cards of each kind.
    pub kinds: Vec<Range<usize>>,
    pub all: Cards,
    bare: Field,
    /// Empty without gravity.
    pub chutes: Vec<Chute>,
    /// The chute that each card is in.
    pub chute_of: Vec<usize>,
}

/// A stretch of a line between stones or edges, listed from the end that cards slide to.
/// Cards never leave their chute or pass each other in it.
#[derive(Default)]
pub struct Chute {
    spots: Vec<Spot>,
    cards: Vec<u16>,
    /// The kind of each of `cards`.
    kinds: Vec<u8>,
    /// Whether two of them are alike. If not, there is nothing to renumber.
    has_twins: bool,
}

impl Chute {
    /// Slides its share of `cards` to the end, in `spots` and on `field`.
    pub fn settle(&self, cards: &Cards, spots: &mut [Spot], field: &mut Field) {
        let mut height = 0;
        for card in self.cards.iter().map(|&card| usize::from(card)) {
            spots[card] = self.spots[height];
            height += usize::from(cards.has(card));
        }
        for (level, &spot) in self.spots.iter().enumerate() {
            field.set(spot, level < height);
        }
    }

    /// Lets the lowest cards that show the same kinds in the same order stand for those in `cards`.
    fn renumber(&self, cards: &mut Cards) {
        if !self.has_twins {
            return;
        }
        let mut lowest = 0;
        for (&card, &kind) in self.cards.iter().zip(&self.kinds) {
            if cards.has(card.into()) {
                // This stops at `card` itself at the latest.
                while self.kinds[lowest] != kind {
                    lowest += 1;
                }
                cards.flip(card.into());
                cards.flip(self.cards[lowest].into());
                lowest += 1;
            }
        }
    }
}

impl Deal {
    pub fn new(board: &Board, rules: Rules) -> Self {
        let (cells, cols) = (board.cells(), board.cols());
        let mut counts = [0; 128];
        cells.iter().for_each(|&symbol| counts[usize::from(symbol)] += 1);
        let (mut kinds, mut next, mut total) = (Vec::new(), [0; 128], 0);
        for symbol in (0..128).filter(|&symbol| is_card(symbol as u8) && counts[symbol] > 0) {
            kinds.push(total..total + counts[symbol]);
            next[symbol] = total;
            total += counts[symbol];
        }
        let (mut homes, mut all) = (vec![Spot::default(); total], Cards::default());
        for (row, symbols) in cells.chunks(cols).enumerate() {
            for (col, &symbol) in symbols.iter().enumerate().filter(|&(_, &symbol)| is_card(symbol))
            {
                let card = &mut next[usize::from(symbol)];
                homes[*card] = Spot::new(row, col);
                all.flip(*card);
                *card += 1;
            }
        }
        let chutes = chutes(board, rules.gravity, &homes);
        let mut chute_of = vec![0; if chutes.is_empty() { 0 } else { total }];
        for (index, chute) in chutes.iter().enumerate() {
            chute.cards.iter().for_each(|&card| chute_of[usize::from(card)] = index);
        }
        Self { homes, kinds, all, bare: Field::bare(board, rules), chutes, chute_of }
    }

    pub fn has_gravity(&self) -> bool {
        !self.chutes.is_empty()
    }

    /// The position after a move, numbered so that positions which look alike are equal.
    ///
    /// Sound because, once cards have slid, the kinds in each chute and their order fix the board.
    #[inline]
    pub fn after(&self, cards: &Cards, pair: Pair) -> Cards {
        let mut cards = cards.without(pair);
        if self.has_gravity() {
            for card in pair {
                self.chutes[self.chute_of[usize::from(card)]].renumber(&mut cards);
            }
        }
        cards
    }

    /// One bit for each kind.
    pub fn every_kind(&self) -> u64 {
        (1 << self.kinds.len()) - 1
    }

    /// The field with `cards` where they started.
    pub fn field_at_home(&self, cards: &Cards) -> Field {
        let mut field = self.bare.clone();
        cards.iter().for_each(|card| field.flip(self.homes[card]));
        field
    }
}

fn chutes(board: &Board, gravity: Gravity, homes: &[Spot]) -> Vec<Chute> {
    let (rows, cols) = (board.rows(), board.cols());
    let (lines, length) = match gravity {
        Gravity::None => return Vec::new(),
        Gravity::Down | Gravity::Up => (cols, rows),
        Gravity::Left | Gravity::Right => (rows, cols),
    };
    let mut card_at = vec![None; rows * cols];
    for (card, (row, col)) in homes.iter().map(|home| home.cell()).enumerate() {
        card_at[row * cols + col] = Some(card as u16);
    }
    let mut chutes = Vec::new();
    for line in 0..lines {
        let mut chute = Chute::default();
        for height in 0..length {
            let (row, col) = match gravity {
                Gravity::Down => (rows - 1 - height, line),
                Gravity::Up => (height, line),
                Gravity::Right => (line, cols - 1 - height),
                Gravity::Left | Gravity::None => (line, height),
            };
            let symbol = board.cells()[row * cols + col];
            if symbol == STONE {
                chutes.push(std::mem::take(&mut chute));
            } else {
                chute.spots.push(Spot::new(row, col));
                if let Some(card) = card_at[row * cols + col] {
                    chute.has_twins |= chute.kinds.contains(&symbol);
                    chute.cards.push(card);
                    chute.kinds.push(symbol);
                }
            }
        }
        chutes.push(chute);
    }
    chutes
}
