//! Each search by itself, since in the portfolio the first to finish hides the others.

use super::deal::Cards;
use super::finder::MoveFinder;
use super::memo::Memo;
use super::*;
use crate::lianliankan::tests::{any_board, any_rules, assert_clears};
use crate::lianliankan::{Board, Gravity, Rules, reference};
use crate::testing::{Seen, for_cases};

/// Whether each search that suits the rules clears the board. Solutions are replayed.
fn findings(board: &Board, rules: Rules) -> Vec<bool> {
    let (deal, meter) = (Deal::new(board, rules), &mut Meter::new(u64::MAX));
    let mut solutions = Vec::new();
    solutions.extend(meter.allow(20_000, |meter| PositionSearch::new(&deal).run(meter)).unwrap());
    if board.cards() <= 20 {
        solutions.extend(
            [1, 4096].map(|width| beam::run(&deal, width, meter).unwrap()).into_iter().flatten(),
        );
    }
    if rules.gravity == Gravity::None {
        // In slices, as the portfolio runs it.
        let mut pairing = Pairing::new(&deal);
        solutions
            .extend((0..10_000).find_map(|_| meter.allow(3, |meter| pairing.run(meter)).unwrap()));
    }
    solutions
        .iter()
        .flatten()
        .for_each(|pairs| assert_clears(board, rules, &MoveFinder::new(&deal).moves(pairs)));
    solutions.iter().map(Option::is_some).collect()
}

#[test]
fn each_search_matches_exhaustive_search() {
    for_cases(1, 2000, |dice| {
        let (board, rules) = (any_board(5, 18, dice), any_rules(dice));
        let (found, expected) = (findings(&board, rules), reference::is_clearable(&board, rules));
        assert!(
            found.len() >= 2 && found.iter().all(|&it| it == expected),
            "{board} {rules:?}: {found:?}"
        );
    });
}

#[test]
fn clause_learning_matches_search_over_positions_on_larger_boards() {
    let compared = [Seen::default(), Seen::default()];
    for_cases(2, 400, |dice| {
        let (rows, cols, copies) =
            (dice.between(5, 8), 2 * dice.between(3, 5), dice.pick(&[4, 4, 6, 8]));
        let kinds = (0..rows * cols).map(|card| crate::lianliankan::board::KINDS[card / copies]);
        let mut cells: Vec<u8> = kinds.collect();
        dice.shuffle(&mut cells);
        let (board, rules) =
            (Board::from_symbols(cols, cells), Rules::new(dice.one_in(3), Gravity::None));
        let found = findings(&board, rules);
        assert!(
            !found.is_empty() && found.iter().all(|&it| it == found[0]),
            "{board} {rules:?}: {found:?}"
        );
        if found.len() == 2 {
            compared[usize::from(found[0])].add();
        }
    });
    compared[0].at_least(15);
    compared[1].at_least(250);
}

/// A finder keeps what it can of the last position, so the order of positions must not matter.
#[test]
fn a_table_lists_the_plain_moves_whatever_it_showed_before() {
    for_cases(3, 300, |dice| {
        let (board, rules) = (any_board(10, 90, dice), any_rules(dice));
        let deal = Deal::new(&board, rules);
        let (mut finder, mut reached) =
            (MoveFinder::new(&deal), vec![(deal.all, board, Vec::new())]);
        for _ in 0..12 {
            let (cards, board, line) = reached[dice.below(reached.len())].clone();
            let mut pairs = Vec::new();
            finder.list_moves(&cards, &mut pairs, &mut Meter::new(u64::MAX));
            let extended = |pair| [&line[..], &[pair]].concat();
            let last_move =
                |&pair: &Pair| MoveFinder::new(&deal).moves(&extended(pair))[line.len()];
            let found: Vec<_> = pairs.iter().map(last_move).collect();
            let expected: Vec<_> = reference::moves(&board, rules).collect();
            assert!(
                found.len() == expected.len() && expected.iter().all(|it| found.contains(it)),
                "{board} {rules:?}: {found:?}"
            );
            if !pairs.is_empty() {
                let pick = dice.below(pairs.len());
                let next = reference::play(&board, rules, found[pick]);
                reached.push((deal.after(&cards, pairs[pick]), next, extended(pairs[pick])));
            }
        }
    });
}

#[test]
fn the_memo_never_claims_a_position_that_it_was_not_given() {
    let mut memo = Memo::new(130);
    let position = |number: u64| {
        let mut cards = Cards::default();
        (cards.0[0], cards.0[2]) = (number / 4 + 1, number % 4);
        cards
    };
    (0..20_000).step_by(2).for_each(|number| memo.insert(&position(number)));
    let (given, others): (Vec<u64>, Vec<u64>) =
        (0..20_000).filter(|&n| memo.contains(&position(n))).partition(|n| n % 2 == 0);
    assert!(others.is_empty() && given.len() > 9000, "{} remembered", given.len());
}
