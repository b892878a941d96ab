//! Cells to deal into, and the cards that go there. What a seed gives here must never change.

use crate::dice::Dice;
use crate::error::{Result, bail, ensure};
use crate::lianliankan::Board;
use crate::lianliankan::board::{EMPTY, KINDS, is_card};
use xxhash_rust::xxh3::xxh3_64_with_seed;

/// The cards that a level asks for.
#[derive(Clone, Debug, Default, serde::Serialize)]
pub struct Stock {
    pub kinds: Option<usize>,
    pub copies: Option<usize>,
    pub cards: Option<usize>,
    pub counts: Option<Vec<usize>>,
}

/// A level that is dealt afresh for each game.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Shape {
    /// Its cards mark the cells to deal into.
    outline: Board,
    /// One symbol for each of those cells, in order. Spare cells have an empty one.
    cards: Vec<u8>,
}

impl Shape {
    /// Fails with the cause if the cards do not suit the cells.
    pub fn new(outline: &Board, stock: &Stock) -> Result<Self> {
        let room = outline.cards();
        ensure!(room > 0, Board, "it has no cell to deal into; name their value with the key fill");
        let mut cards = match &stock.counts {
            Some(counts) => by_counts(counts, room)?,
            None => by_kinds(stock, room)?,
        };
        cards.resize(room, EMPTY);
        let cells = outline.cells().iter().map(|&cell| if is_card(cell) { KINDS[0] } else { cell });
        Ok(Self { outline: Board::from_symbols(outline.cols(), cells.collect()), cards })
    }

    /// A position's own cards, over its own cells.
    pub fn of_position(board: &Board) -> Self {
        Self {
            outline: board.clone(),
            cards: board.cells().iter().copied().filter(|&cell| is_card(cell)).collect(),
        }
    }

    pub fn outline(&self) -> &Board {
        &self.outline
    }

    /// The seed of its deals, so that shapes which are nearly alike do not share their luck.
    pub fn seed(&self, seed: u64) -> u64 {
        xxh3_64_with_seed(
            &[self.outline.cells(), &self.cards, &[self.outline.cols() as u8]].concat(),
            seed,
        )
    }

    /// Equal for shapes that get the same deals.
    pub fn digest(&self) -> u64 {
        self.seed(0)
    }

    /// Every arrangement is equally likely.
    pub fn deal(&self, dice: &mut Dice) -> Board {
        let (mut cells, mut cards) = (self.outline.cells().to_vec(), self.cards.clone());
        dice.shuffle(&mut cards);
        cells
            .iter_mut()
            .filter(|cell| is_card(**cell))
            .zip(cards)
            .for_each(|(cell, card)| *cell = card);
        self.outline.with_cells(cells)
    }
}

fn by_counts(counts: &[usize], room: usize) -> Result<Vec<u8>> {
    let counts: Vec<usize> = counts.iter().copied().filter(|&count| count > 0).collect();
    if let Some(odd) = counts.iter().find(|&&count| count % 2 == 1) {
        bail!(Board, "found a count of {odd}; cards leave in pairs, so each must be even");
    }
    check(
        counts.iter().fold(0, |sum: usize, &count| sum.saturating_add(count)),
        counts.len(),
        room,
    )?;
    Ok(counts
        .iter()
        .zip(KINDS)
        .flat_map(|(&count, &kind)| std::iter::repeat_n(kind, count))
        .collect())
}

fn by_kinds(stock: &Stock, room: usize) -> Result<Vec<u8>> {
    let (cards, copies) = (stock.cards.unwrap_or(room), stock.copies.unwrap_or(2));
    let Some(kinds @ 1..) = stock.kinds else {
        bail!(
            Board,
            "a shape needs at least one kind; give it the key kinds or counts, or pass `kinds`"
        )
    };
    ensure!(
        copies > 0 && copies % 2 == 0,
        Board,
        "cannot deal {copies} copies at a time: cards leave in pairs"
    );
    ensure!(
        stock.cards.is_some() || room.is_multiple_of(2),
        Board,
        "it has {room} cells, an odd number; give it the key cards or counts"
    );
    ensure!(cards % 2 == 0, Board, "cannot deal {cards} cards: they leave in pairs");
    check(cards, kinds.min(cards.div_ceil(copies)), room)?;
    Ok((0..cards).map(|card| KINDS[card / copies % kinds]).collect())
}

fn check(cards: usize, kinds: usize, room: usize) -> Result<()> {
    ensure!((1..=room).contains(&cards), Board, "cannot deal {cards} cards into {room} cells");
    ensure!(kinds <= KINDS.len(), Board, "found {kinds} kinds; the limit is {}", KINDS.len());
    Ok(())
}
