//! A small set of cards that shows why a board is lost.

use super::deal::{Cards, Deal};
use super::monotone::StaticPosition;
use crate::Verdict;
use crate::dice::Dice;
use crate::lianliankan::board::is_card;
use crate::lianliankan::meter::Meter;
use crate::lianliankan::{Board, Rules, decide};

/// Shrinking ends at a set that cannot lose one more part. Other orders often end at a smaller one.
const ORDERS: u64 = 12;
/// The nodes that may be spent on each trial of a smaller board, and on all of them.
const TRIAL_NODES: u64 = 20_000;
const NODES: u64 = 2_000_000;

/// Cells whose cards can never all leave, even with every other card out of their way.
#[derive(Debug, PartialEq, Eq)]
pub enum Block {
    /// None of them can be the first of them to leave.
    Knot(Vec<(usize, usize)>),
    /// All the cards of some kinds, which no pairing clears.
    Kinds(Vec<(usize, usize)>),
}

impl Block {
    /// The smallest that is found on a lost board without gravity.
    pub fn find(board: &Board, rules: Rules) -> Self {
        let smallest = |cells: &mut dyn FnMut(u64) -> Vec<(usize, usize)>| {
            (0..ORDERS).map(cells).min_by_key(Vec::len).unwrap_or_default()
        };
        let (deal, mut spent) = (Deal::new(board, rules), 0);
        let knot = smallest(&mut |order| knot(&deal, &mut Dice::new(0, order)));
        let kinds =
            smallest(&mut |order| lost_kinds(board, rules, &mut Dice::new(1, order), &mut spent));
        if knot.is_empty() || kinds.len() < knot.len() {
            Self::Kinds(kinds)
        } else {
            Self::Knot(knot)
        }
    }

    pub fn cells(&self) -> &[(usize, usize)] {
        let (Self::Knot(cells) | Self::Kinds(cells)) = self;
        cells
    }
}

/// Sound as the relaxed closure is: a card that is taken away by hand only frees the others.
fn knot(deal: &Deal, dice: &mut Dice) -> Vec<(usize, usize)> {
    let dissolved = |mut at: StaticPosition<'_>| {
        at.dissolve(|_, _| true, &Cards::default(), &mut Meter::new(u64::MAX));
        at.cards
    };
    let mut stuck = dissolved(StaticPosition::new(deal, deal.all));
    let mut order: Vec<usize> = stuck.iter().collect();
    dice.shuffle(&mut order);
    for card in order {
        if stuck.has(card) {
            let mut trial = StaticPosition::new(deal, stuck);
            trial.flip(card);
            stuck = Some(dissolved(trial)).filter(|rest| !rest.is_empty()).unwrap_or(stuck);
        }
    }
    let mut cells: Vec<_> = stuck.iter().map(|card| deal.homes[card].cell()).collect();
    cells.sort_unstable();
    cells
}

/// Sound because a solution of the whole board, less the other kinds' moves, would clear these.
fn lost_kinds(
    board: &Board,
    rules: Rules,
    dice: &mut Dice,
    spent: &mut u64,
) -> Vec<(usize, usize)> {
    let mut kinds: Vec<u8> =
        (0..128).filter(|&symbol| is_card(symbol) && board.cells().contains(&symbol)).collect();
    dice.shuffle(&mut kinds);
    let mut lost = board.clone();
    for kind in kinds {
        let trial = lost.without_cards(memchr::memchr_iter(kind, lost.cells()));
        let outcome =
            decide(&trial, rules, Meter::new(TRIAL_NODES.min(NODES.saturating_sub(*spent))), false);
        *spent += outcome.nodes;
        if outcome.verdict == Verdict::No {
            lost = trial;
        }
    }
    let cards = (0..lost.cells().len()).filter(|&cell| is_card(lost.cells()[cell]));
    cards.map(|cell| (cell / lost.cols(), cell % lost.cols())).collect()
}

#[test]
fn a_block_is_stuck_by_the_plain_rules() {
    use crate::lianliankan::{Gravity, reference, tests::any_iced_board};
    use crate::testing::{Seen, for_cases};
    let seen = [Seen::default(), Seen::default()];
    for_cases(1, 2500, |dice| {
        let (board, rules) =
            (any_iced_board(5, 20, dice), Rules::new(dice.one_in(4), Gravity::None));
        if crate::Puzzle::LianLianKan(board.clone(), rules).verdict(u64::MAX) == Verdict::No {
            let (block, cols) = (Block::find(&board, rules), board.cols());
            let is_kept = |cell: usize| {
                !is_card(board.cells()[cell]) || block.cells().contains(&(cell / cols, cell % cols))
            };
            let alone =
                board.without_cards((0..board.cells().len()).filter(|&cell| !is_kept(cell)));
            let mut ways_out = reference::pairs(&board).filter(|pair| {
                block.cells().contains(&pair.from) || block.cells().contains(&pair.to)
            });
            match block {
                Block::Knot(_) => assert!(
                    alone.cards() > 0
                        && ways_out.all(|pair| [pair.from, pair.to]
                            .iter()
                            .any(|cell| alone.frozen().contains(cell))
                            || reference::link(&alone, rules, pair).is_none()),
                    "{board}"
                ),
                Block::Kinds(_) => assert!(!reference::is_clearable(&alone, rules), "{board}"),
            }
            seen[usize::from(matches!(block, Block::Knot(_)))].add();
        }
    });
    seen.iter().for_each(|seen| seen.at_least(5));
}
