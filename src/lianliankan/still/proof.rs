//! Writes the steps of a proof, in the format of `docs/proofs.md`.

use super::deal::{Cards, Deal};
use super::pairing::refutation::{Step, refute};
use crate::lianliankan::meter::Meter;
use crate::lianliankan::{Board, Rules};

/// `None` if the board can be cleared, or if the meter runs out. Its cards must not move.
pub fn proof_steps(board: &Board, rules: Rules, meter: &mut Meter) -> Option<String> {
    let deal = Deal::new(board, rules);
    let cell = |card: usize| {
        let (row, col) = deal.homes[card].cell();
        row * board.cols() + col
    };
    let list = |word: &str, cards: &mut dyn Iterator<Item = usize>| {
        let mut cells = Vec::from_iter(cards.map(cell));
        cells.sort_unstable();
        format!("{word}:{}", Vec::from_iter(cells.iter().map(usize::to_string)).join("+"))
    };
    if let Some(cards) = odd_set(&deal, board.stones() > 0, meter) {
        return Some(list("odd", &mut cards.into_iter()));
    }
    let write = |step: Step| match step {
        Step::Knot(cards) => list("knot", &mut cards.iter()),
        Step::Clause(literals) => {
            let literal = |([a, b], holds): ([usize; 2], bool)| {
                format!("{}{}-{}", if holds { "" } else { "!" }, cell(a), cell(b))
            };
            format!("clause:{}", Vec::from_iter(literals.into_iter().map(literal)).join("+"))
        }
    };
    Some(Vec::from_iter(refute(&deal, deal.all, meter).ok()??.into_iter().map(write)).join(" "))
}

/// An odd number of cards of one kind, which can link to no other card of it. Clauses alone would
/// take very long to find that out.
fn odd_set(deal: &Deal, has_stones: bool, meter: &mut Meter) -> Option<Vec<usize>> {
    if let Some(kind) = deal.kinds.iter().find(|kind| kind.len() % 2 == 1) {
        return Some(kind.clone().collect());
    }
    let bare = deal.field_at_home(&Cards::default());
    for kind in deal.kinds.iter().filter(|_| has_stones) {
        let mut others: Vec<usize> = kind.clone().collect();
        while let Some(first) = others.pop() {
            let (mut group, mut next) = (vec![first], 0);
            while let Some(&card) = group.get(next) {
                let cross = bare.cross(deal.homes[card]);
                meter.add(others.len());
                group.extend(
                    others.extract_if(.., |other| {
                        bare.joins(&cross, &bare.cross(deal.homes[*other]))
                    }),
                );
                next += 1;
            }
            if group.len() % 2 == 1 {
                return Some(group);
            }
        }
    }
    None
}
