//! A board as numbered cards. A position is then just the set of cards that are left.

use crate::base::bits::ones;
use crate::lianliankan::board::{MAX_SIDE, Mark, is_card};
use crate::lianliankan::field::{Field, FieldCell};
use crate::lianliankan::{Board, Gravity, Move, Rules};
use std::ops::Range;

/// Two cards of one kind.
pub type CardPair = [u16; 2];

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
    #[cfg(test)]
    pub fn without(mut self, pair: CardPair) -> Self {
        pair.into_iter().for_each(|card| self.flip(card.into()));
        self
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
    pub homes: Vec<FieldCell>,
    /// The cards of each kind.
    pub kinds: Vec<Range<usize>>,
    pub all: Cards,
    /// The rows and the columns.
    pub size: [usize; 2],
    bare: Field,
    /// For each frozen card, the cards beside it. Empty on a board without ice.
    thawers: Vec<Option<Vec<usize>>>,
}

impl Deal {
    pub fn new(board: &Board, rules: Rules) -> Self {
        assert_eq!(rules.gravity, Gravity::None, "where cards slide, a removal can break a link");
        let (cells, cols) = (board.cells(), board.cols());
        let mut counts = [0; 128];
        cells.iter().for_each(|&symbol| counts[usize::from(symbol)] += 1);
        let (mut kinds, mut next, mut total) = (Vec::new(), [0; 128], 0);
        for symbol in (0..128).filter(|&symbol| is_card(symbol as u8) && counts[symbol] > 0) {
            kinds.push(total..total + counts[symbol]);
            next[symbol] = total;
            total += counts[symbol];
        }
        let (mut homes, mut all) = (vec![FieldCell::default(); total], Cards::default());
        for (row, symbols) in cells.chunks(cols).enumerate() {
            for (col, &symbol) in symbols.iter().enumerate().filter(|&(_, &symbol)| is_card(symbol))
            {
                let card = &mut next[usize::from(symbol)];
                homes[*card] = FieldCell::new(row, col);
                all.flip(*card);
                *card += 1;
            }
        }
        let thawers = if board.has_ice() { thawers(board, &homes) } else { Vec::new() };
        Self {
            homes,
            kinds,
            all,
            size: [board.rows(), cols],
            bare: Field::bare(board, rules),
            thawers,
        }
    }

    /// The cards of which one must leave before this one can be picked, if it starts frozen.
    #[inline]
    pub fn thawers(&self, card: usize) -> Option<&[usize]> {
        self.thawers.get(card)?.as_deref()
    }

    /// The other cards of a card's kind.
    pub fn partners_of(&self, card: usize) -> impl Iterator<Item = usize> + use<> {
        let kind = self.kinds[self.kinds.partition_point(|kind| kind.end <= card)].clone();
        kind.filter(move |&other| other != card)
    }

    /// The move that takes two cards.
    pub fn to_move(&self, pair: CardPair) -> Move {
        let [a, b] = pair.map(|card| self.homes[usize::from(card)].cell());
        Move::new(a, b)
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

fn thawers(board: &Board, homes: &[FieldCell]) -> Vec<Option<Vec<usize>>> {
    let cells = Vec::from_iter(
        homes.iter().map(|home| home.cell()).map(|(row, col)| row * board.cols() + col),
    );
    let mut card_at = vec![None; board.cells().len()];
    cells.iter().enumerate().for_each(|(card, &cell)| card_at[cell] = Some(card));
    let beside = |cell: usize| board.beside(cell).filter_map(|other| card_at[other]).collect();
    cells.iter().map(|&cell| (board.mark(cell) == Mark::Frozen).then(|| beside(cell))).collect()
}
