//! Each search by itself, since in turns the first to finish hides the other.

use super::keys::Keys;
use super::skyline::tests::any_skyline;
use super::space::Space;
use super::stacks::Stacks;
use super::view::View;
use super::*;
use crate::base::rng::SeededRng;
use crate::base::simd::{Vectors, call_with_vectors};
use crate::base::testing::{Seen, for_cases};
use crate::lianliankan::board::{EMPTY, is_card};
use crate::lianliankan::testing::{any_iced_board, any_movement, assert_clears};
use crate::lianliankan::{Board, Gravity, Move, Rules, reference};

#[test]
fn depth_first_and_playouts_match_exhaustive_search_under_any_movement() {
    let seen: [Seen; 3] = Default::default();
    for_cases(1, 3000, |rng| {
        let (board, rules) =
            (any_iced_board(5, 20, rng), Rules::new(rng.one_in(3), any_movement(5, rng)));
        let (layout, meter) = (Layout::new(&board, rules), &mut Meter::new(u64::MAX));
        if layout.pairs == 0 {
            return;
        }
        let expected = reference::is_clearable(&board, rules);
        let mut playouts = Playouts::new(&layout, Style::of(&layout).policy(), 0);
        let won = meter.allow(300, |meter| playouts.run(meter)).unwrap();
        won.is_some().then(|| seen[2].add());
        let (mut exhaustive, guide) = (DepthFirst::new(&layout), playouts.best_line());
        // Boards this small seldom have many moves.
        exhaustive.many_moves = rng.pick(&[2, 4, exhaustive.many_moves]);
        let in_slices = (1..).find_map(|nodes| {
            let guide = &guide[..rng.below(guide.len() + 1)];
            meter.allow(nodes, |meter| exhaustive.run(guide, meter)).unwrap()
        });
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

/// A sweep that is run in slices. Two times in three it is short of memory, or of marks.
fn sweep(space: &mut impl Space, rng: &mut SeededRng) -> Solution {
    let cramped = [
        SweepMemory { bytes: rng.below(2000), ..SweepMemory::USUAL },
        SweepMemory { bytes: 4000, marks: rng.below(9) },
    ];
    let (room, meter) =
        (rng.pick(&[SweepMemory::USUAL, cramped[0], cramped[1]]), &mut Meter::new(u64::MAX));
    let mut sweep = Sweep::new(space, room, meter).unwrap();
    (1..).find_map(|nodes| meter.allow(nodes, |meter| sweep.run(space, meter)).unwrap()).unwrap()
}

/// Counts the case under its verdict.
fn assert_is_right(solution: Solution, board: &Board, layout: &Layout, seen: &[Seen; 2]) {
    let (rules, expected) = (layout.rules, reference::is_clearable(board, layout.rules));
    assert_eq!(solution.is_some(), expected, "{board} {rules}");
    if let Some(line) = solution {
        assert_clears(
            board,
            rules,
            &Vec::from_iter(line.into_iter().map(|pair| layout.to_move(pair))),
        );
    }
    seen[usize::from(expected)].add();
}

#[test]
fn a_sweep_matches_exhaustive_search_under_any_movement() {
    let seen = Default::default();
    for_cases(4, 2000, |rng| {
        let (board, rules) =
            (any_iced_board(5, 16, rng), Rules::new(rng.one_in(3), any_movement(5, rng)));
        let layout = Layout::new(&board, rules);
        if layout.pairs > 0 {
            assert_is_right(sweep(&mut Grid::new(&layout), rng), &board, &layout, &seen);
        }
    });
    seen.iter().for_each(|seen| seen.at_least(50));
}

#[test]
fn a_sweep_of_a_skyline_matches_exhaustive_search() {
    let seen = Default::default();
    for_cases(5, 2000, |rng| {
        let (board, rules) = any_skyline(5, 20, rng);
        // Most deals this small are won unless links stay inside.
        let rules = Rules { outside: rng.one_in(4), ..rules };
        let layout = Layout::new(&board, rules);
        let Some(terrain) = &Terrain::new(&layout) else { return };
        fn sweep_skyline<V: Vectors>(terrain: &Terrain, rng: &mut SeededRng) -> Solution {
            sweep(&mut Skyline::<V>::new(terrain), rng)
        }
        let solution = call_with_vectors!(
            rng.pick(&Simd::available()),
            sweep_skyline(terrain: &'a Terrain<'a>, rng: &'a mut SeededRng) -> Solution
        );
        assert_is_right(solution, &board, &layout, &seen);
    });
    seen.iter().for_each(|seen| seen.at_least(50));
}

/// Keys and views keep what they can of the last position, so the order of positions must not
/// matter. Each step looks at one that has been reached, most often the latest.
fn assert_lists_plain_moves(board: Board, rules: Rules, steps: usize, rng: &mut SeededRng) {
    let layout = Layout::new(&board, rules);
    let mut keys = Keys::new(&layout);
    let mut view = View::of_keys(&layout, &keys);
    let mut reached = vec![(keys.start.clone(), 0, board, rules)];
    for _ in 0..steps {
        let index = if rng.one_in(8) { rng.below(reached.len()) } else { reached.len() - 1 };
        let (key, played, board, rules) = reached[index].clone();
        keys.load(&key, played);
        match board.has_ice() {
            // A search is shown no move where ice is bound to stay.
            true => view.generate_moves(&keys.position),
            false => drop(view.generate_moves_of_key(&keys, usize::MAX)),
        }
        let mut found: Vec<Move> = view.moves.iter().map(|&pair| layout.to_move(pair)).collect();
        found.sort_by_key(|step| (step.from, step.to));
        assert_eq!(found, Vec::from_iter(reference::moves(&board, rules)), "{board} {rules}");
        if !found.is_empty() {
            let (pair, mut next) = (rng.pick(&view.moves), key.clone());
            keys.play(&key, pair, &mut next);
            let board = reference::play(&board, rules, layout.to_move(pair));
            reached.push((next, played + 1, board, rules.after_move()));
        }
    }
}

#[test]
fn a_view_lists_the_plain_moves_whatever_it_showed_before() {
    for_cases(2, 400, |rng| {
        let side = rng.pick(&[6, 6, 10, 10, 10, 32]);
        let (board, rules) =
            (any_iced_board(side, 90, rng), Rules::new(rng.one_in(2), any_movement(side, rng)));
        assert_lists_plain_moves(board, rules, if side > 10 { 2 } else { 12 }, rng);
    });
}

#[test]
fn stacks_list_the_plain_moves() {
    let seen = Seen::default();
    for_cases(3, 150, |rng| {
        let most = rng.pick(&[4, 9, 16, 32]);
        let (rows, cols) = (rng.between(2, most), rng.between(2, most));
        let mut cells = Vec::new();
        for kind in (b'0'..=b'z').filter(u8::is_ascii_alphanumeric).filter(|&kind| is_card(kind)) {
            let copies = rng.pick(&[2, 4, 4, 4]);
            if cells.len() + copies <= rows * cols {
                cells.extend([kind; 4].iter().take(copies));
            }
        }
        cells.resize(rows * cols, EMPTY);
        rng.shuffle(&mut cells);
        let way = rng.pick(&[Gravity::Down, Gravity::Up, Gravity::Left, Gravity::Right]);
        let (board, rules) = (Board::from_symbols(cols, cells), Rules::new(true, way));
        let layout = Layout::new(&board, rules);
        Stacks::new(&layout, &Keys::new(&layout)).inspect(|_| seen.add());
        assert_lists_plain_moves(board, rules, 60, rng);
    });
    seen.at_least(120);
}
