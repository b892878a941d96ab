//! Each search by itself, since in turns the first to finish hides the other.

use super::view::View;
use super::*;
use crate::dice::Dice;
use crate::lianliankan::tests::{any_board, any_movement, assert_clears};
use crate::lianliankan::{Move, Rules, reference};
use crate::testing::{Seen, for_cases};

#[test]
fn each_search_matches_exhaustive_search_under_any_movement() {
    let seen: [Seen; 3] = Default::default();
    for_cases(1, 3000, |dice| {
        let (board, rules) =
            (any_board(5, 20, dice), Rules::new(dice.one_in(3), any_movement(5, dice)));
        let (layout, meter) = (Layout::new(&board, rules), &mut Meter::new(u64::MAX));
        if layout.pairs == 0 {
            return;
        }
        let expected = reference::is_clearable(&board, rules);
        let mut exhaustive = DepthFirst::new(&layout);
        let in_slices =
            (1..).find_map(|nodes| meter.allow(nodes, |meter| exhaustive.run(meter)).unwrap());
        let mut playouts = Playouts::new(&layout, Style::of(&layout).policy(), 0);
        let won = meter.allow(300, |meter| playouts.run(meter)).unwrap();
        won.is_some().then(|| seen[2].add());
        for solution in [in_slices, won.map(Some)].into_iter().flatten() {
            assert_eq!(solution.is_some(), expected, "{board} {rules}");
            let moves: Vec<Move> =
                solution.iter().flatten().map(|&pair| layout.to_move(pair)).collect();
            expected.then(|| assert_clears(&board, rules, &moves));
        }
        seen[usize::from(expected)].add();
    });
    seen.iter().for_each(|seen| seen.at_least(50));
}

/// Keys and views keep what they can of the last position, so the order of positions must not matter.
#[test]
fn a_view_lists_the_plain_moves_whatever_it_showed_before() {
    for_cases(2, 400, |dice: &mut Dice| {
        let side = dice.pick(&[6, 6, 10, 10, 10, 32]);
        let (board, rules) =
            (any_board(side, 90, dice), Rules::new(dice.one_in(2), any_movement(side, dice)));
        let layout = Layout::new(&board, rules);
        let (mut view, mut keys) = (View::new(&layout), keys::Keys::new(&layout));
        let mut reached = vec![(keys.start.clone(), 0, board, rules)];
        for _ in 0..if side > 10 { 2 } else { 12 } {
            let (key, played, board, rules) = reached[dice.below(reached.len())].clone();
            keys.load(&key, played);
            view.look(&keys.position);
            let mut found: Vec<Move> =
                view.moves.iter().map(|&pair| layout.to_move(pair)).collect();
            found.sort_by_key(|step| (step.from, step.to));
            assert_eq!(found, Vec::from_iter(reference::moves(&board, rules)), "{board} {rules}");
            if !found.is_empty() {
                let pair = dice.pick(&view.moves);
                let mut next = key.clone();
                keys.play(&key, pair, &mut next);
                reached.push((
                    next,
                    played + 1,
                    reference::play(&board, rules, layout.to_move(pair)),
                    rules.after_move(),
                ));
            }
        }
    });
}
