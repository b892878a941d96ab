use super::play::best_play;
use super::*;
use crate::base::rng::SeededRng;
use crate::base::simd::{Vectors, call_with_vectors};
use crate::base::testing::{Seen, for_cases, mirrored, rotated};
use crate::generators::{Generator, Options};
use crate::{Game, Puzzle};

fn from_family(family: &str, rng: &mut SeededRng) -> Board {
    let options = Options { family: Some(family.into()), ..Options::default() };
    match Generator::new(Game::Matrix, &options, rng.bits()).unwrap().board(1).unwrap() {
        Puzzle::Matrix(board) => board,
        other => panic!("{other}"),
    }
}

/// Mostly boards of the statement, and some with any number of walls and phones.
fn any_board(rng: &mut SeededRng) -> Board {
    match rng.below(200) {
        0 => from_family(rng.pick(&["long", "feint", "edge"]), rng),
        1..90 => from_family("maze", rng),
        _ => {
            let walls = if rng.one_in(25) { rng.below(56) } else { rng.between(28, 42) };
            let mut cells = [b"MAA".to_vec(), vec![b'#'; walls], vec![b'P'; rng.below(6)]].concat();
            cells.resize(64, b'.');
            rng.shuffle(&mut cells);
            Board::from_cells(&cells.try_into().unwrap()).unwrap()
        }
    }
}

/// One table of the reference answers for the board and for 19 other placings of its pieces.
fn assert_placings_agree_with_reference(mut board: Board, rng: &mut SeededRng) {
    let table = reference::Values::new(&board);
    let mut floor: Vec<usize> = crate::base::bits::ones(board.open & !board.phones).collect();
    for _ in 0..20 {
        assert_solves_as(&board, table.outcome(reference::Position::start(&board)));
        rng.shuffle(&mut floor);
        (board.runner, board.agents) = (1 << floor[0], 1 << floor[1] | 1 << floor[2]);
    }
}

fn assert_solves_as(board: &Board, (verdict, length): (Verdict, Option<u32>)) {
    assert_eq!((solve(board), turns(board)), (verdict, length), "{board}");
    let region = shortcuts::region(board);
    let trimmed = shortcuts::with_short_ends(board, region);
    let mut sweeps = Vec::new();
    for simd in Simd::available() {
        let whole = simd.solve(board, region);
        assert_eq!(whole.0, verdict, "{simd:?} on {board}");
        assert_eq!(whole.1, length.unwrap_or(whole.1), "{simd:?} on {board}");
        let (found, work) = simd.solve(&trimmed, trimmed.open);
        assert_eq!(found, verdict, "{simd:?} without dead ends on {board}");
        sweeps.push(work);
    }
    assert!(
        sweeps.iter().all(|&work| work == sweeps[0]),
        "nodes differ between kernels on {board}"
    );
}

#[test]
fn the_shortcuts_and_every_kernel_match_the_reference() {
    for_cases(1, 400, |rng| assert_placings_agree_with_reference(any_board(rng), rng));
}

/// The other tests run every kernel that is available, so one that the processor has and the program
/// overlooks would go untested. Linux has its own list of what the processor has.
#[cfg(all(target_os = "linux", target_arch = "x86_64"))]
#[test]
fn every_kernel_that_the_processor_can_run_is_available() {
    let listed = std::fs::read_to_string("/proc/cpuinfo").unwrap();
    let has =
        |flags: &str| flags.split(' ').all(|flag| listed.split_whitespace().any(|on| on == flag));
    let needs = ["sse2", "avx2 bmi1 bmi2 abm popcnt", "avx512f avx512bw avx512vl"];
    let (expected, others) =
        Simd::NAMES.split_at(needs.into_iter().take_while(|flags| has(flags)).count());
    assert_eq!(Vec::from_iter(Simd::available().into_iter().map(Simd::name)), expected);
    for name in others {
        // This goes past the harness's capture.
        let line = format!("NOT TESTED: this processor cannot run the {name} kernel\n");
        std::io::Write::write_all(&mut std::io::stderr(), line.as_bytes()).unwrap();
    }
}

#[test]
fn standoffs_match_the_reference() {
    for mut rng in (0..4).map(|case| SeededRng::new(2, case)) {
        assert_placings_agree_with_reference(from_family("standoff", &mut rng), &mut rng);
    }
}

/// The kernel is quick enough to stand in for the reference on many more boards.
#[test]
fn the_shortcuts_match_the_bare_kernel() {
    for_cases(3, 10_000, |rng| {
        let board = any_board(rng);
        assert_eq!(solve(&board), Simd::chosen().solve(&board, board.open).0, "{board}");
    });
}

/// A chase on the whole board is exact, and one at close quarters never claims too much.
#[test]
fn chases_match_the_kernel() {
    let proved: [Seen; 2] = Default::default();
    for_cases(6, 3000, |rng| {
        let board = any_board(rng);
        let region = shortcuts::region(&board);
        if board.agents & !region != 0 {
            return;
        }
        let board = shortcuts::with_short_ends(&board, region);
        let is_caught = Simd::chosen().solve(&board, board.open).0 == Verdict::Eliminated;
        let near = squares::flood(board.runner, board.open & rng.bits() | board.runner);
        let chases = [Some(Chase::of(&board)), shortcuts::close_quarters(&board, near)];
        for (chase, proved) in chases.into_iter().flatten().zip(&proved) {
            fn capture<V: Vectors>(chase: &Chase) -> Option<u32> {
                chase.capture::<V>()
            }
            let chase = &chase;
            let on =
                |simd: Simd| call_with_vectors!(simd, capture(chase: &'a Chase) -> Option<u32>);
            let sweeps = on(Simd::chosen());
            assert!(Simd::available().into_iter().all(|simd| on(simd) == sweeps), "{board}");
            assert!(is_caught || sweeps.is_none(), "{board}");
            if sweeps.is_some() {
                proved.add();
            }
        }
        if board.open.count_ones() as usize <= chase::MOST_SQUARES {
            assert_eq!(
                Chase::of(&board).capture::<crate::base::simd::Portable>().is_some(),
                is_caught,
                "{board}"
            );
        }
    });
    proved.iter().for_each(|proved| proved.at_least(100));
}

#[test]
fn rotating_or_mirroring_changes_nothing() {
    for_cases(4, 1000, |rng| {
        let board = any_board(rng);
        for image in [rotated(&board.to_string()), mirrored(&board.to_string())] {
            let image: Board = image.parse().unwrap();
            assert_eq!((solve(&image), turns(&image)), (solve(&board), turns(&board)), "{board}");
        }
    });
}

#[test]
fn best_play_is_legal_and_ends_as_the_verdict_says() {
    for_cases(5, 100, |rng| {
        let board = any_board(rng);
        let line = best_play(&board);
        for pair in line.positions.windows(2) {
            let [before, after] =
                [pair[0], pair[1]].map(|at| [at.runner, at.agents[0], at.agents[1]]);
            for piece in 0..3 {
                let moves = (piece == 0) == pair[0].runner_to_move;
                let from = 1 << before[piece];
                let reach = if moves { squares::spread(from) & board.open } else { from };
                assert_ne!(reach >> after[piece] & 1, 0, "{board}");
            }
        }
        let last = *line.positions.last().unwrap();
        let is_caught = last.agents.contains(&last.runner);
        match solve(&board) {
            Verdict::Trapped => assert_eq!(line.positions[line.repeats.unwrap()], last),
            verdict => {
                assert_eq!(is_caught, verdict == Verdict::Eliminated);
                assert!(is_caught || board.phones >> last.runner & 1 == 1);
                assert_eq!(Some(line.positions.len() as u32 / 2), turns(&board));
            }
        }
    });
}
