//! Cells to deal into, and the cards that go there. What a seed gives here must never change.

use super::Dealer;
use crate::base::error::{Result, bail, ensure};
use crate::base::rng::SeededRng;
use crate::lianliankan::Board;
use crate::lianliankan::board::{EMPTY, KINDS, Mark, is_card};
use xxhash_rust::xxh3::xxh3_64_with_seed;

/// The cards that a level asks for.
#[derive(Clone, Debug, Default, serde::Serialize)]
pub struct Stock {
    pub kinds: Option<usize>,
    pub copies: Option<usize>,
    pub cards: Option<usize>,
    pub counts: Option<Vec<usize>>,
    pub dealer: Option<Dealer>,
}

/// A level that is dealt afresh for each game.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Shape {
    /// Its cards mark the cells to deal into.
    outline: Board,
    /// One symbol for each cell that is dealt into. Spare cells have an empty one.
    cards: Vec<u8>,
    /// Present if the cards' kinds are drawn anew for each deal.
    draw: Option<Draw>,
    /// Whether frozen cards stay as they are, as in a shuffle.
    keeps_frozen: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
struct Draw {
    dealer: Dealer,
    kinds: usize,
    copies: usize,
}

impl Shape {
    /// Fails with the cause if the cards do not suit the cells.
    pub fn new(outline: &Board, stock: &Stock) -> Result<Self> {
        let room = outline.cards();
        ensure!(room > 0, Board, "it has no cell to deal into; name their value with the key fill");
        let (mut cards, draw) = match &stock.counts {
            Some(counts) => (by_counts(counts, room)?, None),
            None => by_kinds(stock, room)?,
        };
        let (count, frozen) = (cards.len(), outline.frozen().len());
        ensure!(frozen <= count, Board, "its frozen_cells need {frozen} cards, and it has {count}");
        cards.resize(room, EMPTY);
        let cells = outline.cells().iter().map(|&cell| if is_card(cell) { KINDS[0] } else { cell });
        let outline = outline.with_cells(cells.collect()).with_names([]);
        Ok(Self { outline, cards, draw, keeps_frozen: false })
    }

    /// A position's own loose cards, over their own cells.
    pub fn of_position(board: &Board) -> Self {
        let loose = (0..board.cells().len()).filter(|&cell| board.is_loose(cell));
        let cards = loose.map(|cell| board.cells()[cell]).collect();
        Self { outline: board.clone(), cards, draw: None, keeps_frozen: true }
    }

    /// All a deal's cards, over their own cells.
    pub fn of_deal(board: &Board) -> Self {
        let cards = board.cells().iter().copied().filter(|&cell| is_card(cell)).collect();
        Self { outline: board.clone(), cards, draw: None, keeps_frozen: false }
    }

    pub fn outline(&self) -> &Board {
        &self.outline
    }

    pub fn keeps_frozen(&self) -> bool {
        self.keeps_frozen
    }

    /// The cards of a deal, and the kinds that they are drawn from.
    pub fn cards_and_kinds(&self) -> [usize; 2] {
        let cards = || self.cards.iter().filter(|&&card| card != EMPTY);
        let kinds = || cards().collect::<std::collections::HashSet<_>>().len();
        [cards().count(), self.draw.map_or_else(kinds, |draw| draw.kinds)]
    }

    /// The seed of its deals, so that shapes which are nearly alike do not share their luck.
    pub fn seed(&self, seed: u64) -> u64 {
        let mut bytes = [self.outline.cells(), &self.cards, &[self.outline.cols() as u8]].concat();
        bytes.extend(self.draw.iter().flat_map(|draw| [draw.dealer as u8, draw.kinds as u8]));
        xxh3_64_with_seed(&bytes, seed)
    }

    /// Equal for shapes that get the same deals.
    pub fn digest(&self) -> u64 {
        self.seed(0)
    }

    /// Every arrangement that has a card in each frozen cell is equally likely.
    pub fn deal(&self, rng: &mut SeededRng) -> Board {
        let (outline, mut cards) = (&self.outline, self.cards.clone());
        let count = cards.iter().position(|&card| card == EMPTY).unwrap_or(cards.len());
        if let Some(Draw { dealer, kinds, copies }) = self.draw {
            for (turn, alike) in cards[..count].chunks_mut(copies).enumerate() {
                alike.fill(KINDS[dealer.kind(turn, kinds, rng)]);
            }
        }
        let mut cells = outline.cells().to_vec();
        let (frozen, mut open): (Vec<usize>, Vec<usize>) = (0..cells.len())
            .filter(|&cell| is_card(cells[cell]))
            .partition(|&cell| outline.mark(cell) == Mark::Frozen);
        // The frozen cells are served first, so that no spare cell is among them.
        let served = if self.keeps_frozen { 0 } else { frozen.len() };
        rng.shuffle(&mut cards[..if served > 0 { count } else { 0 }]);
        rng.shuffle(&mut cards[served..]);
        open.splice(..0, frozen.into_iter().take(served));
        open.into_iter().zip(cards).for_each(|(cell, card)| cells[cell] = card);
        outline.with_cells(cells)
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

fn by_kinds(stock: &Stock, room: usize) -> Result<(Vec<u8>, Option<Draw>)> {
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
    let (dealer, turns) = (stock.dealer.unwrap_or(Dealer::Even), cards.div_ceil(copies));
    check(cards, if dealer == Dealer::Random { kinds } else { kinds.min(turns) }, room)?;
    let is_drawn = dealer == Dealer::Random || dealer == Dealer::Covering && turns > kinds;
    let in_turn = (0..cards).map(|card| KINDS[card / copies % kinds]).collect();
    Ok((in_turn, is_drawn.then_some(Draw { dealer, kinds, copies })))
}

fn check(cards: usize, kinds: usize, room: usize) -> Result<()> {
    ensure!((1..=room).contains(&cards), Board, "cannot deal {cards} cards into {room} cells");
    ensure!(kinds <= KINDS.len(), Board, "found {kinds} kinds; the limit is {}", KINDS.len());
    Ok(())
}
