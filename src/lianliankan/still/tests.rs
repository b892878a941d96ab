//! Each search by itself, since in the portfolio the first to finish hides the others.

use super::positions::PositionSearch;
use super::*;
use crate::base::testing::{Seen, for_cases};
use crate::lianliankan::board::KINDS;
use crate::lianliankan::testing::{any_iced_board, assert_clears, with_obstacles};
use crate::lianliankan::{Board, Gravity, Move, Rules, reference};

/// Whether each search clears the board. Solutions are replayed.
fn findings(board: &Board, rules: Rules) -> Vec<bool> {
    let (deal, meter) = (Deal::new(board, rules), &mut Meter::new(u64::MAX));
    let mut solutions = Vec::new();
    solutions.extend(meter.allow(20_000, |meter| PositionSearch::new(&deal).run(meter)).unwrap());
    // In slices, as the portfolio runs it.
    let mut ruled_out = Vec::new();
    if BitSlicedPlayouts::suits(&deal) {
        let mut playouts = BitSlicedPlayouts::new(&deal, meter);
        let found = (0..3)
            .find_map(|_| playouts.as_mut().map_or(Some(None), |playouts| playouts.run(meter)));
        ruled_out.extend(
            playouts.iter().flat_map(BitSlicedPlayouts::ruled_out).filter(|_| found != Some(None)),
        );
        solutions.extend(found);
    }
    let mut pairing = Pairing::new(&deal, &ruled_out);
    solutions.extend((0..10_000).find_map(|_| meter.allow(3, |meter| pairing.run(meter)).unwrap()));
    solutions.iter().flatten().for_each(|pairs| {
        assert_clears(board, rules, &Vec::from_iter(pairs.iter().map(|&pair| deal.to_move(pair))))
    });
    solutions.iter().map(Option::is_some).collect()
}

#[test]
fn each_search_matches_exhaustive_search() {
    for_cases(1, 2000, |rng| {
        let (board, rules) = (any_iced_board(5, 18, rng), Rules::new(rng.one_in(2), Gravity::None));
        let (found, expected) = (findings(&board, rules), reference::is_clearable(&board, rules));
        assert!(
            found.len() >= 2 && found.iter().all(|&is_clearable| is_clearable == expected),
            "{board} {rules:?}: {found:?}"
        );
    });
}

#[test]
fn clause_learning_matches_search_over_positions_on_larger_boards() {
    let compared = [Seen::default(), Seen::default()];
    for_cases(2, 400, |rng| {
        let (rows, cols, copies) =
            (rng.between(5, 8), 2 * rng.between(3, 5), rng.pick(&[4, 4, 6, 8]));
        let kinds = (0..rows * cols).map(|card| KINDS[card / copies]);
        let mut cells: Vec<u8> = kinds.collect();
        rng.shuffle(&mut cells);
        let (board, rules) =
            (Board::from_symbols(cols, cells), Rules::new(rng.one_in(3), Gravity::None));
        let board = if rng.one_in(5) { with_obstacles(board, rng) } else { board };
        let found = findings(&board, rules);
        assert!(
            !found.is_empty() && found.iter().all(|&is_clearable| is_clearable == found[0]),
            "{board} {rules:?}: {found:?}"
        );
        if found.len() >= 2 {
            compared[usize::from(found[0])].add();
        }
    });
    compared[0].at_least(15);
    compared[1].at_least(220);
}

/// Whether some solution takes these two cards together, by the plain rules. The deal's other two
/// cards of their kind then go together too, so giving the two a kind of their own asks just that.
fn is_in_a_solution(board: &Board, rules: Rules, pair: Move) -> bool {
    let mut cells = board.cells().to_vec();
    [pair.from, pair.to].into_iter().for_each(|(row, col)| cells[row * board.cols() + col] = b'z');
    reference::is_clearable(&board.with_cells(cells), rules)
}

#[test]
fn no_solution_has_a_pairing_that_a_probe_rules_out() {
    let (ruled_out, after_safe_moves) = (Seen::default(), Seen::default());
    for_cases(3, 3000, |rng| {
        let (rows, cols) = rng.pick(&[(2, 6), (3, 4), (2, 8), (4, 4), (4, 5)]);
        let mut cells = Vec::from_iter((0..rows * cols).map(|card| KINDS[card / 4]));
        rng.shuffle(&mut cells);
        let (board, rules) = (Board::from_symbols(cols, cells), Rules::default());
        let board = if rng.one_in(5) { with_obstacles(board, rng) } else { board };
        let (deal, meter) = (Deal::new(&board, rules), &mut Meter::new(u64::MAX));
        let Some(mut playouts) = BitSlicedPlayouts::new(&deal, meter) else { return };
        let has_opening = playouts.probe_only(meter);
        for pair in playouts.ruled_out().map(|pair| deal.to_move(pair)) {
            assert!(!is_in_a_solution(&board, rules, pair), "{pair} of {board}");
            if reference::is_clearable(&board, rules) {
                ruled_out.add();
                has_opening.then(|| after_safe_moves.add());
            }
        }
    });
    ruled_out.at_least(300);
    after_safe_moves.at_least(10);
}
