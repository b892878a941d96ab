//! The cards that are to blame for a lost board.

use super::deal::{Cards, Deal};
use super::monotone::StaticPosition;
use super::pairing::refutation::{Step, refute};
use crate::base::rng::SeededRng;
use crate::base::row_col::RowCol;
use crate::lianliankan::meter::{Meter, SearchAborted};
use crate::lianliankan::{Board, Rules};

/// Dropping cards in another order often ends at a smaller set.
const ORDERS: u64 = 6;
const NODES: u64 = 5_000_000;

/// Cells whose cards can never all leave, however they are paired and with every other card out of
/// their way. Without any one of them, the rest could.
#[derive(Debug)]
pub struct Block {
    pub cells: Vec<RowCol>,
    /// Whether none of them can even be the first of them to leave.
    pub is_knot: bool,
}

impl Block {
    /// The smallest that is found on a lost board with even counts and no movement, unless that takes too long.
    pub fn find(board: &Board, rules: Rules) -> Option<Self> {
        let (deal, meter) = (Deal::new(board, rules), &mut Meter::new(NODES));
        let start = blamed(&deal, deal.all, meter).ok()??;
        let sets = (0..ORDERS)
            .map_while(|order| shrunk(&deal, start, &mut SeededRng::new(0, order), meter).ok());
        let cards = sets.min_by_key(|cards| cards.iter().count())?;
        let mut rest = StaticPosition::new(&deal, cards);
        rest.dissolve(|_, _| true, &Cards::default(), meter);
        let mut cells: Vec<_> = cards.iter().map(|card| deal.homes[card].cell()).collect();
        cells.sort_unstable();
        Some(Self { cells, is_knot: rest.cards == cards })
    }
}

/// If the cards cannot all leave, those of them that the reasons for that mention, which cannot either.
fn blamed(deal: &Deal, cards: Cards, meter: &mut Meter) -> Result<Option<Cards>, SearchAborted> {
    meter.check()?;
    let union = |all: Cards, step: Step| match step {
        Step::Knot(knot) => Cards(std::array::from_fn(|word| all.0[word] | knot.0[word])),
        Step::Clause(_) => all,
    };
    Ok(refute(deal, cards, meter)?.map(|steps| steps.into_iter().fold(Cards::default(), union)))
}

/// Each card is tried once. That is enough: if the rest can leave without it, so can any part of the rest.
fn shrunk(
    deal: &Deal,
    mut cards: Cards,
    rng: &mut SeededRng,
    meter: &mut Meter,
) -> Result<Cards, SearchAborted> {
    let mut order: Vec<usize> = cards.iter().collect();
    rng.shuffle(&mut order);
    for card in order {
        if cards.has(card) {
            let mut fewer = cards;
            fewer.flip(card);
            cards = blamed(deal, fewer, meter)?.unwrap_or(cards);
        }
    }
    Ok(cards)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::testing::{Seen, for_cases};
    use crate::lianliankan::board::is_card;
    use crate::lianliankan::testing::any_iced_board;
    use crate::lianliankan::{Gravity, Move, reference};

    /// Whether the cards in `left` can all leave by the plain rules, given the partners in `taken`.
    fn can_leave(board: &Board, rules: Rules, left: &[RowCol], taken: &[Move]) -> bool {
        let number = |(row, col): RowCol| row * board.cols() + col;
        let is_gone = |cell: &usize| {
            is_card(board.cells()[*cell]) && left.iter().all(|&left| number(left) != *cell)
        };
        let alone = board.without_cards((0..board.cells().len()).filter(is_gone));
        let is_thawed = |cell| {
            board.is_loose(number(cell))
                || board.beside(number(cell)).any(|beside| is_gone(&beside))
        };
        let is_single = |cell| taken.iter().all(|pair| pair.from != cell && pair.to != cell);
        let frees = |pair: &Move| {
            let ends = [pair.from, pair.to];
            ends.iter().any(|cell| left.contains(cell))
                && ends.into_iter().all(|cell| is_single(cell) && is_thawed(cell))
                && reference::link(&alone, rules, *pair).is_some()
        };
        left.is_empty()
            || reference::pairs(board).filter(frees).any(|pair| {
                let rest = Vec::from_iter(
                    left.iter().copied().filter(|&cell| cell != pair.from && cell != pair.to),
                );
                can_leave(board, rules, &rest, &[taken, &[pair]].concat())
            })
    }

    #[test]
    fn a_block_is_stuck_and_no_card_can_be_dropped_from_it() {
        let seen = [Seen::default(), Seen::default()];
        let check = |board: Board, rules: Rules| {
            let Some(Block { cells, is_knot }) = Block::find(&board, rules) else {
                return assert_eq!(
                    crate::Puzzle::LianLianKan(board, rules).verdict(u64::MAX),
                    crate::Verdict::Yes
                );
            };
            assert!(!can_leave(&board, rules, &cells, &[]), "{board:?} {rules}");
            for dropped in 0..cells.len() {
                assert!(
                    can_leave(
                        &board,
                        rules,
                        &[&cells[..dropped], &cells[dropped + 1..]].concat(),
                        &[]
                    ),
                    "{board:?} {rules}"
                );
            }
            seen[usize::from(is_knot)].add();
        };
        for_cases(1, 2000, |rng| {
            check(any_iced_board(5, 16, rng), Rules::new(rng.one_in(4), Gravity::None))
        });
        // On this one, it matters that the first card is tried too.
        let rare = "AA/#B/#*/#B".parse::<Board>().unwrap().with_frozen([(0, 0), (1, 1)]).unwrap();
        check(rare, Rules::default());
        seen.iter().for_each(|seen| seen.at_least(5));
    }
}
