use super::analysis::{Cause, openings};
use super::board::{EMPTY, KINDS, STONE};
use super::field::{Field, FieldCell};
use super::players::lucky_games;
use super::sliding::layout::Layout;
use super::sliding::view::View;
use super::testing::{any_board, any_rules, assert_clears, with_obstacles};
use super::*;
use crate::base::memory::{Holding, MEGABYTE, Pool};
use crate::base::rng::SeededRng;
use crate::base::row_col::RowCol;
use crate::base::testing::{Seen, for_cases, mirrored, rotated};
use std::collections::HashSet;

const INSIDE: Rules = Rules::new(false, Gravity::None);
const OUTSIDE: Rules = Rules::new(true, Gravity::None);

/// Solves with no budget, and replays any solution.
fn verdict(board: &Board, rules: Rules) -> Verdict {
    let outcome = solve(board, rules, u64::MAX);
    if outcome.verdict == Verdict::Yes {
        assert_clears(board, rules, &outcome.moves);
    }
    outcome.verdict
}

fn verdict_of(board: &str, rules: Rules) -> Verdict {
    verdict(&board.parse().unwrap(), rules)
}

/// Whether the plain rules bear out the cause of a lost board, whose counts are even.
fn is_true_of(cause: &Cause, board: &Board, rules: Rules) -> bool {
    let has_opening = reference::moves(board, rules).next().is_some();
    match cause {
        Cause::NoOpening => !has_opening,
        Cause::Exhausted => has_opening,
        Cause::Deadlock(cells) => has_opening && fewest_left(board, rules, cells) >= cells.len(),
        _ => false,
    }
}

/// The fewest cards that any game leaves. Where no card moves, only those on `cells` count.
fn fewest_left(board: &Board, rules: Rules, cells: &[RowCol]) -> usize {
    let (mut seen, mut open) = (HashSet::new(), vec![(board.clone(), rules)]);
    let mut fewest = usize::MAX;
    while let Some((board, rules)) = open.pop() {
        let holds_card =
            |&&(row, col): &&RowCol| matches!(board.cell(row, col), Some(Cell::Card(_)));
        let is_still = rules.gravity == Gravity::None;
        fewest = fewest.min(if is_still {
            cells.iter().filter(holds_card).count()
        } else {
            board.cards()
        });
        for step in reference::moves(&board, rules) {
            let next = (reference::play(&board, rules, step), rules.after_move());
            if seen.insert(next.clone()) {
                open.push(next);
            }
        }
    }
    fewest
}

#[test]
fn leaving_out_a_search_changes_no_verdict() {
    let decided = Seen::default();
    for_cases(10, 1500, |rng| {
        let (board, rules) = (any_board(7, 36, rng), any_rules(rng));
        let left_out = Some(rng.pick(<Search as strum::VariantArray>::VARIANTS));
        let found = decide(&board, rules, Meter::new(3000).without(left_out), false).verdict;
        if found != Verdict::Unknown {
            assert_eq!(found, verdict(&board, rules), "{board} {rules} {left_out:?}");
            decided.add();
        }
    });
    decided.at_least(1300);
}

#[test]
fn a_search_waits_for_memory_and_then_finds_what_it_would_have() {
    let options = crate::generators::Options::preset("onet-4").unwrap();
    let generator = crate::generators::Generator::new(crate::Game::LianLianKan, &options, 1);
    let mut deals = (1..).map(|index| generator.as_ref().unwrap().board(index).unwrap());
    let hard = deals.find(|deal| deal.verdict(100_000) == Verdict::Unknown);
    let Some(crate::Puzzle::LianLianKan(board, rules)) = hard else { unreachable!() };
    let pool = Pool::new(64 * MEGABYTE as u64, 64 * MEGABYTE);
    let mut other_search = Holding::within(&pool);
    assert!(other_search.grow(2 * MEGABYTE, None, || true));
    let meter = Meter::new(100_000).within(&pool);
    let found = std::thread::scope(|threads| {
        let search = threads.spawn(|| decide(&board, rules, meter, true));
        while !pool.has_made_a_search_wait() {
            assert!(!search.is_finished(), "it never waited");
            std::thread::yield_now();
        }
        drop(other_search);
        search.join().unwrap()
    });
    assert_eq!(found, solve(&board, rules, 100_000));
}

#[test]
fn the_solver_matches_exhaustive_search_under_every_rule() {
    for_cases(1, 3000, |rng| {
        let (board, rules) = (any_board(5, 20, rng), any_rules(rng));
        let expected =
            if reference::is_clearable(&board, rules) { Verdict::Yes } else { Verdict::No };
        assert_eq!(verdict(&board, rules), expected, "{board} under {rules:?}");
        let cause = Cause::of(&board, rules);
        if expected == Verdict::Yes {
            assert_eq!(cause, Cause::Clearable, "{board} under {rules:?}");
        } else {
            let wins = lucky_games(&board, rules, 3, &crate::Stop::new());
            assert_eq!(wins, 0, "{board} under {rules:?}");
            assert!(is_true_of(&cause, &board, rules), "{cause:?} for {board} under {rules:?}");
        }
    });
}

#[test]
fn the_solver_matches_exhaustive_search_with_ice_and_sliding_stones() {
    let changed = [Seen::default(), Seen::default()];
    for_cases(9, 3000, |rng| {
        let (board, rules) = (with_obstacles(any_board(5, 14, rng), rng), any_rules(rng));
        let is_clearable = reference::is_clearable(&board, rules);
        assert_eq!(verdict(&board, rules) == Verdict::Yes, is_clearable, "{board:?} {rules}");
        let wins = lucky_games(&board, rules, 2, &crate::Stop::new());
        assert!(is_clearable || wins == 0, "{board:?} {rules}");
        let plain = Board::from_symbols(board.cols(), board.cells().to_vec());
        if (verdict(&plain, rules) == Verdict::Yes) != is_clearable {
            changed[usize::from(is_clearable)].add();
        }
    });
    changed[0].at_least(200);
    changed[1].at_least(2);
}

#[test]
fn the_link_tests_match_a_walk_over_every_two_cells() {
    let packed_cases = Seen::default();
    for_cases(2, 60, |rng| {
        let (rows, cols) = rng.pick(&[(3, 32), (32, 2), (10, 10), (9, 8), (5, 5), (1, 9)]);
        let (rules, crowding) = (Rules::new(rng.one_in(2), Gravity::None), rng.between(2, 8));
        let cells = (0..rows * cols).map(|_| if rng.one_in(crowding) { STONE } else { EMPTY });
        let stones = Board::from_symbols(cols, cells.collect());
        for (a, b) in (0..rows * cols).flat_map(|b| (0..b).map(move |a| (a, b))) {
            let mut cells = stones.cells().to_vec();
            (cells[a], cells[b]) = (b'A', b'A');
            let (board, pair) =
                (stones.with_cells(cells), Move::new((a / cols, a % cols), (b / cols, b % cols)));
            let expected = reference::link(&board, rules, pair).is_some();
            let [from, to] = [pair.from, pair.to].map(|(row, col)| FieldCell::new(row, col));
            assert_eq!(
                Field::bare(&board, rules).links(from, to),
                expected,
                "{board} under {rules:?}"
            );
            assert_eq!(
                openings(&board, rules).len(),
                usize::from(expected),
                "{board} under {rules:?}"
            );
            if let Some(packed) = Packed::new(&board, rules) {
                assert_eq!(packed.clears_greedily(0, &mut Record::new(false)), expected, "{board}");
                packed_cases.add();
            }
        }
    });
    packed_cases.at_least(10_000);
}

/// Mid-sized boards are beyond the reference, but the two families of search are independent.
#[test]
fn the_packed_path_matches_the_general_search() {
    let decided = [Seen::default(), Seen::default()];
    for_cases(3, 3000, |rng| {
        let (board, rules) = (any_board(8, 40, rng), Rules::new(rng.one_in(4), Gravity::None));
        let (mut record, meter) = (Record::new(true), &mut Meter::new(u64::MAX));
        let Some(packed) = Packed::new(&board, rules) else { return };
        let Some(clearable) = packed::solve(packed, &mut record, meter).unwrap() else { return };
        let general = still::solve(&Deal::new(&board, rules), meter).unwrap();
        assert_eq!(clearable, general.is_some(), "{board} under {rules:?}");
        if clearable {
            assert_clears(&board, rules, &record.into_moves(rules));
        }
        decided[usize::from(clearable)].add();
    });
    decided[0].at_least(20);
    decided[1].at_least(1000);
}

#[test]
fn rotating_mirroring_or_relabelling_changes_nothing() {
    for_cases(4, 600, |rng| {
        let rules = any_rules(rng);
        let board = if rules.gravity == Gravity::None {
            any_board(9, 60, rng)
        } else {
            any_board(5, 20, rng)
        };
        let (text, expected) = (board.to_string(), verdict(&board, rules));
        let [turned, flipped] = match rules.gravity {
            Gravity::None => [Gravity::None; 2],
            Gravity::Down => [Gravity::Left, Gravity::Down],
            Gravity::Left => [Gravity::Up, Gravity::Right],
            Gravity::Up => [Gravity::Right, Gravity::Up],
            Gravity::Right => [Gravity::Down, Gravity::Left],
            Gravity::Other(_) => return,
        };
        assert_eq!(
            verdict_of(&rotated(&text), Rules::new(rules.outside, turned)),
            expected,
            "{board}"
        );
        assert_eq!(
            verdict_of(&mirrored(&text), Rules::new(rules.outside, flipped)),
            expected,
            "{board}"
        );
        let mut names = *KINDS;
        rng.shuffle(&mut names);
        let renamed = board
            .cells()
            .iter()
            .map(|&cell| memchr::memchr(cell, KINDS).map_or(cell, |kind| names[kind]));
        assert_eq!(verdict(&board.with_cells(renamed.collect()), rules), expected, "{board}");
    });
}

impl super::sliding::layout::Piece for Option<RowCol> {
    fn thawed(self) -> Self {
        self
    }
}

/// Plays a game on cards that have no kinds yet, and gives each pair one as it leaves.
fn built_from_a_solution(
    rows: usize,
    cols: usize,
    kinds: usize,
    rules: Rules,
    rng: &mut SeededRng,
) -> Board {
    let blank = Board::from_symbols(cols, vec![b'A'; rows * cols]);
    let layout = Layout::new(&blank, rules);
    let (mut view, mut position, mut cells) =
        (View::new(&layout), layout.start.clone(), vec![0; rows * cols]);
    let mut homes: Vec<_> = (0..rows * cols).map(|place| Some(layout.cell(place))).collect();
    for played in 0..layout.pairs {
        view.generate_moves(&position);
        let pair = rng.pick(&view.moves);
        for (row, col) in pair.map(|place| homes[usize::from(place)].unwrap()) {
            cells[row * cols + col] = KINDS[played / 2 % kinds];
        }
        layout.play(&mut position, played, pair);
        layout.play(&mut homes, played, pair);
    }
    blank.with_cells(cells)
}

#[test]
fn boards_built_from_a_solution_are_cleared() {
    let sizes = [(10, 10, 4), (8, 18, 36), (9, 16, 36), (16, 30, 42), (32, 32, 62)];
    for (case, (rows, cols, kinds)) in (0..).zip(sizes) {
        for rules in
            [INSIDE, OUTSIDE, Rules::new(true, Gravity::Down), Rules::new(false, Gravity::Left)]
        {
            let board =
                built_from_a_solution(rows, cols, kinds, rules, &mut SeededRng::new(5, case));
            let outcome = solve(&board, rules, DEFAULT_BUDGET / 100);
            assert_eq!(outcome.verdict, Verdict::Yes, "{board} under {rules:?}");
            assert_clears(&board, rules, &outcome.moves);
        }
    }
}

#[test]
fn a_spent_budget_is_unknown_and_never_no() {
    let unknown = Seen::default();
    for_cases(6, 500, |rng| {
        let (board, rules, budget) = (any_board(6, 24, rng), any_rules(rng), rng.below(4) as u64);
        let outcome = solve(&board, rules, budget);
        assert!(outcome.nodes <= budget);
        match outcome.verdict {
            Verdict::Unknown => unknown.add(),
            decided => assert_eq!(decided, verdict(&board, rules), "{board} under {rules:?}"),
        }
    });
    unknown.at_least(20);
}

#[test]
fn a_move_may_exist_only_after_cards_fall() {
    assert_eq!(verdict_of("BCA/DAC/DB*", INSIDE), Verdict::No);
    assert_eq!(verdict_of("BCA/DAC/DB*", Rules::new(false, Gravity::Down)), Verdict::Yes);
}

#[test]
fn under_gravity_positions_that_look_alike_are_searched_once() {
    let board = "AAAAAA/AAAAAA/AAAAAA/AAAAAA/BCAAAA/CBAAAA".parse().unwrap();
    assert_eq!(solve(&board, Rules::new(false, Gravity::Down), 1_000_000).verdict, Verdict::No);
}

#[test]
fn cards_do_not_fall_before_the_first_move() {
    assert_eq!(verdict_of("AB/BA/*#", Rules::new(false, Gravity::Down)), Verdict::No);
}

#[test]
fn a_link_is_found_from_a_kinds_later_cards() {
    let board = "ABA/BAA".parse().unwrap();
    assert!(openings(&board, INSIDE).iter().all(|opening| opening.from != (0, 0)));
    assert_eq!(verdict(&board, INSIDE), Verdict::Yes);
}

#[test]
fn a_deal_that_is_solvable_when_still_may_not_be_under_gravity() {
    assert_eq!(verdict_of("DAD/CBB/AC*", INSIDE), Verdict::Yes);
    assert_eq!(verdict_of("DAD/CBB/AC*", Rules::new(false, Gravity::Down)), Verdict::No);
}

#[test]
fn taking_a_neighbour_is_no_safe_shortcut() {
    assert_eq!(verdict_of("ABB/BAB", OUTSIDE), Verdict::Yes);
    // What is left after the two cards of the last column.
    assert_eq!(verdict_of("AB*/BA*", OUTSIDE), Verdict::No);
}

#[test]
fn a_link_need_not_be_the_shortest_path() {
    assert_eq!(verdict_of("B***/DA**/*CDB/**AC", INSIDE), Verdict::Yes);
}

#[test]
fn a_game_lists_the_plain_moves_refuses_others_and_ends_on_hints() {
    let cleared = Seen::default();
    for_cases(7, 200, |rng| {
        let (board, rules) = (any_board(5, 20, rng), any_rules(rng));
        let cells = (0..board.rows()).flat_map(|row| (0..board.cols()).map(move |col| (row, col)));
        let cells = cells.map(|(row, col)| board.cell(row, col).unwrap());
        assert_eq!(Board::new(board.cols(), cells).as_ref(), Ok(&board));
        let (mut play, mut solver) = (Play::new(board.clone(), rules), Solver::new(u64::MAX));
        let end = loop {
            let legal: Vec<Move> = reference::moves(play.board(), play.rules()).collect();
            assert_eq!(Vec::from_iter(play.moves().iter().map(|link| link.cards)), legal);
            let any = Move::new((rng.below(6), rng.below(6)), (rng.below(6), rng.below(6)));
            let refusal = play.clone().play(any).err().map(|error| error.kind());
            assert_eq!(refusal, (!legal.contains(&any)).then_some(crate::ErrorKind::IllegalMove));
            match solver.hint(&play) {
                Ok(hint) => drop(play.play(hint).unwrap()),
                Err(verdict) => break verdict,
            }
        };
        assert_eq!(
            (end == Verdict::Yes, play.board().cards() == 0),
            (reference::is_clearable(&board, rules), end == Verdict::Yes)
        );
        (end == Verdict::Yes).then(|| cleared.add());
    });
    cleared.at_least(50);
}

#[test]
fn a_stopped_solver_gives_up_and_can_be_used_again() {
    let (board, rules) = ("BCA/DAC/DB*".parse().unwrap(), Rules::new(false, Gravity::Down));
    let (mut solver, stop) = (Solver::new(u64::MAX), crate::Stop::new());
    solver.stop_on(stop.clone());
    stop.request();
    assert_eq!(solver.solve(&board, rules).verdict, Verdict::Unknown);
    solver.stop_on(crate::Stop::new());
    assert_eq!(solver.solve(&board, rules), solve(&board, rules, u64::MAX));
}

#[test]
fn each_movement_slides_as_the_manual_says() {
    let after = |movement: &str, moves: &[Move]| {
        let mut play = Play::new(
            "XX*A*/*B#*C/D**YY".parse().unwrap(),
            Rules::new(false, movement.parse().unwrap()),
        );
        moves.iter().for_each(|&step| drop(play.play(step).unwrap()));
        play.board().to_string()
    };
    let cases = [
        ("split-x", "****A/B*#*C/D**YY"),
        ("gather-x", "**A**/*B#C*/*DYY*"),
        ("split-y", "***A*/**#*C/DB*YY"),
        ("gather-y", "***A*/DB#YC/****Y"),
        ("left@r1c3-r9c9", "**A**/*B#C*/D*YY*"),
        ("left+down", "A****/B*#**/DYYC*"),
        ("down+left", "*****/**#AC/DBYY*"),
    ];
    let first = Move::new((0, 0), (0, 1));
    cases
        .iter()
        .for_each(|(movement, board)| assert_eq!(after(movement, &[first]), *board, "{movement}"));
    assert_eq!(after("none/up", &[first, Move::new((2, 3), (2, 4))]), "DB*AC/**#**/*****");
}

#[test]
fn giants_that_almost_any_play_clears_take_little_search() {
    for (side, kinds, gravity) in
        [(22, 2, Gravity::Down), (32, 1, Gravity::Down), (30, 3, Gravity::Left)]
    {
        let mut cells: Vec<u8> = (0..side * side).map(|card| KINDS[card / 2 % kinds]).collect();
        SeededRng::new(8, 0).shuffle(&mut cells);
        let outcome = solve(&Board::from_symbols(side, cells), Rules::new(false, gravity), 5000);
        assert_eq!(outcome.verdict, Verdict::Yes);
    }
}
