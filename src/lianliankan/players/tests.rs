use super::*;
use crate::base::testing::{Seen, for_cases};
use crate::lianliankan::testing::{any_iced_board, any_rules};
use crate::lianliankan::{Move, reference};
use std::collections::{HashMap, HashSet};

/// Every different way to put the board's cards on the cells that they hold.
fn arrangements(board: &Board) -> HashSet<Board> {
    let held: Vec<usize> = (0..board.cells().len()).filter(|&cell| board.is_loose(cell)).collect();
    (1..held.len()).fold(HashSet::from([board.clone()]), |boards, last| {
        let swapped = |board: &Board, other: usize| {
            let mut cells = board.cells().to_vec();
            cells.swap(held[last], other);
            board.with_cells(cells)
        };
        boards
            .iter()
            .flat_map(|board| held[..=last].iter().map(|&other| swapped(board, other)))
            .collect()
    })
}

/// The chance of getting stuck and the expected shuffles, by the plain rules.
fn exact(
    player: Player,
    board: &Board,
    rules: Rules,
    known: &mut HashMap<Board, [f64; 2]>,
) -> [f64; 2] {
    if let Some(&figures) = known.get(board).or((board.cards() == 0).then_some(&[0.0; 2])) {
        return figures;
    }
    let has_move = |board: &Board| reference::moves(board, rules).next().is_some();
    let figures = if has_move(board) {
        let weight = |Move { from, to }: Move| match player {
            Player::Near => ((from.0.abs_diff(to.0) + from.1.abs_diff(to.1)) as f64).powi(-2),
            Player::Random => 1.0,
        };
        let total: f64 = reference::moves(board, rules).map(weight).sum();
        reference::moves(board, rules).fold([0.0; 2], |sum, step| {
            let after =
                exact(player, &reference::play(board, rules, step), rules.after_move(), known);
            [0, 1].map(|figure| sum[figure] + after[figure] * weight(step) / total)
        })
    } else {
        let freed: Vec<Board> = arrangements(board).into_iter().filter(has_move).collect();
        let later: f64 = freed.iter().map(|board| exact(player, board, rules, known)[1]).sum();
        [1.0, 1.0 + later / freed.len().max(1) as f64]
    };
    *known.entry(board.clone()).or_insert(figures)
}

#[test]
fn the_figures_match_exact_values_on_small_boards() {
    let (uncertain, unlike) = (Seen::default(), Seen::default());
    for_cases(1, 250, |rng| {
        let (board, rules) = (any_iced_board(4, 10, rng), any_rules(rng));
        if board.kinds() > 3 {
            return;
        }
        let [near, random] = [Player::Near, Player::Random].map(|player| {
            let expected = exact(player, &board, rules, &mut HashMap::new());
            let games = if expected[0].fract() == 0.0 { 400 } else { 20_000 };
            let found = player
                .play(&board, rules, Series { count: games, ..Series::default() }, &Stop::new())
                .means()
                .unwrap();
            // Five standard deviations.
            let is_close = |figure: usize| {
                (found[figure] - expected[figure]).abs()
                    < [2.5, 4.0][figure] / (games as f64).sqrt()
            };
            assert!(
                is_close(0) && is_close(1),
                "{player:?} on {board} {rules}: {found:?}, not {expected:?}"
            );
            expected[0]
        });
        (0.05..0.95).contains(&near).then(|| uncertain.add());
        ((near - random).abs() > 0.04).then(|| unlike.add());
    });
    uncertain.at_least(8);
    unlike.at_least(4);
}

#[test]
fn a_game_is_finished_if_it_is_cleared_within_the_shuffles_allowed() {
    let play = |board: &str, max_shuffles| {
        let series = Series { count: 5, seed: 0, max_shuffles };
        let games =
            Player::Near.play(&board.parse().unwrap(), Rules::default(), series, &Stop::new());
        [games.stuck, games.shuffles, games.finished, games.unfinished]
    };
    assert_eq!([play("A#A", None), play("AAB", None), play("AB/BA", Some(0))], [[5, 5, 0, 5]; 3]);
    assert_eq!([play("AB/BA", None), play("AB/BA", Some(1))], [[5, 5, 5, 0]; 2]);
}
