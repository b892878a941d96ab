//! The Matrix families.

mod random;
mod walk;

pub use random::Setup;
pub use walk::{any_image, nudge};

use super::family::{Family, FamilyDescription, climb, first_of};
use crate::Verdict;
use crate::base::bits::ones;
use crate::base::rng::SeededRng;
use crate::matrix::reference::{Position, Values};
use crate::matrix::shortcuts::{Race, race, region};
use crate::matrix::squares::{NOT_LEFT, NOT_RIGHT, spread};
use crate::matrix::{self, Board};
use random::{maze, scatter};
use walk::{any_image_in, boards_in, walk};

/// The first is the default.
pub const FAMILIES: [Family<Setup, Board>; 6] = [
    Family {
        about: FamilyDescription {
            name: "scatter",
            purpose: "walls placed uniformly",
            effort: 1,
            only: None,
        },
        make: |setup, rng| Some(scatter(setup, rng)),
    },
    Family {
        about: FamilyDescription {
            name: "maze",
            purpose: "connected floor, mostly corridors",
            effort: 1,
            only: None,
        },
        make: |setup, rng| Some(maze(setup, rng)),
    },
    Family {
        about: FamilyDescription {
            name: "long",
            purpose: "games of 25 turns to over 40; breaks depth limits",
            effort: 512,
            only: None,
        },
        make: long,
    },
    Family {
        about: FamilyDescription {
            name: "feint",
            purpose: "escapes that no plain race finds",
            effort: 128,
            only: Some(Verdict::Escape),
        },
        make: feint,
    },
    Family {
        about: FamilyDescription {
            name: "standoff",
            purpose: "trapped though both agents can reach the runner",
            effort: 512,
            only: Some(Verdict::Trapped),
        },
        make: standoff,
    },
    Family {
        about: FamilyDescription {
            name: "edge",
            purpose: "agents by phones, forced waits, no phone, walled-in pieces, open row ends",
            effort: 128,
            only: None,
        },
        make: edge,
    },
];

const LONG_GAME: i32 = 25;

/// Captures of over 40 turns take too long to find, so `examples/long_games.rs` has found these.
const LONG_GAMES: &str = include_str!("long_games.txt");
/// Each took [`fresh_standoff`] most of a second. Any boards of the family would do.
const STANDOFFS: &str = include_str!("standoffs.txt");

fn long(setup: &Setup, rng: &mut SeededRng) -> Option<Board> {
    let escapes = rng.one_in(2);
    if !escapes
        && !rng.one_in(3)
        && let Some(board) =
            first_of(4, &setup.stop, || Some(marathon(rng)).filter(|board| setup.allows(board)))
    {
        return Some(board);
    }
    let length = |board: &Board| match race(board) {
        Race::Won(turns) if escapes => turns as i32,
        Race::Lost(_) if !escapes && matrix::solve(board) == Verdict::Eliminated => {
            matrix::turns(board).map_or(0, |turns| turns as i32)
        }
        _ => 0,
    };
    first_of(100, &setup.stop, || {
        let board = climb(
            maze(setup, rng),
            6000,
            LONG_GAME,
            &setup.stop,
            |board| nudge(board, rng),
            length,
        )?;
        // A feint may be quicker than the race.
        (matrix::turns(&board)? as i32 >= LONG_GAME).then_some(board)
    })
}

/// The longest of the starting points.
pub fn longest_game() -> Board {
    boards_in(LONG_GAMES).max_by_key(matrix::turns).expect("the file has boards")
}

/// A starting point, after a random walk among captures that are nearly as long.
fn marathon(rng: &mut SeededRng) -> Board {
    let start = any_image_in(LONG_GAMES, rng);
    let fewest = matrix::turns(&start).map(|turns| turns - rng.pick(&[0, 1, 3, 8]));
    walk(start, rng, |next| {
        matrix::solve(next) == Verdict::Eliminated && matrix::turns(next) >= fewest
    })
}

fn feint(setup: &Setup, rng: &mut SeededRng) -> Option<Board> {
    let is_feint = |board: &Board| {
        matches!(race(board), Race::Lost(_)) && matrix::solve(board) == Verdict::Escape
    };
    first_of(1_000_000, &setup.stop, || Some(maze(setup, rng)).filter(is_feint))
}

/// Most come from a walk among standoffs, and a few from a new search.
fn standoff(setup: &Setup, rng: &mut SeededRng) -> Option<Board> {
    let is_standoff = |board: &Board| {
        board.agents & !region(board) == 0 && matrix::solve(board) == Verdict::Trapped
    };
    let tries = if rng.one_in(32) { 0 } else { 16 };
    match first_of(tries, &setup.stop, || {
        Some(any_image_in(STANDOFFS, rng)).filter(|board| setup.allows(board))
    }) {
        Some(start) => Some(walk(start, rng, is_standoff)),
        None => fresh_standoff(setup, rng),
    }
}

/// Wanders among captures on floors with loops, until the agents cannot afford one.
fn fresh_standoff(setup: &Setup, rng: &mut SeededRng) -> Option<Board> {
    let score = |board: &Board| match loops(board) {
        _ if board.agents & !region(board) != 0 => -2,
        0 => -1,
        loops => match matrix::solve_counting(board) {
            (Verdict::Trapped, _) => i32::MAX,
            (Verdict::Eliminated, sweeps) => sweeps.min(1) as i32 * (1 + loops.min(2)),
            _ => 0,
        },
    };
    first_of(1000, &setup.stop, || {
        climb(maze(setup, rng), 2000, i32::MAX, &setup.stop, |board| nudge(board, rng), score)
    })
}

/// The independent cycles of the runner's region, less those that are just a block of four squares.
fn loops(board: &Board) -> i32 {
    let floor = region(board);
    let (across, down) = (floor & floor << 1 & NOT_LEFT, floor & floor << 8);
    let [squares, across, down, blocks] =
        [floor, across, down, across & across << 8].map(u64::count_ones);
    (across + down + 1 - squares - blocks) as i32
}

fn edge(setup: &Setup, rng: &mut SeededRng) -> Option<Board> {
    let cases: [fn(&Board) -> bool; 7] = [
        |board| spread(board.agents) & board.phones & spread(spread(board.runner)) != 0,
        |board| spread(board.runner) & board.agents != 0,
        must_wait,
        |board| region(board) & board.phones == 0 && region(board) & board.agents != 0,
        |board| region(board) == board.runner,
        |board| spread(board.agents) & board.open == board.agents,
        // A program that steps off the end of a row onto the next finds a way that is not there.
        |board| {
            let floor = region(board);
            ((floor & !NOT_RIGHT) << 1 | (floor & !NOT_LEFT) >> 1)
                & !floor
                & (board.phones | board.agents)
                != 0
        },
    ];
    first_of(20, &setup.stop, || {
        let case = rng.pick(&cases);
        let phoneless = setup.phones_are_free && rng.one_in(6);
        first_of(2000, &setup.stop, || {
            let board = if rng.one_in(2) { scatter(setup, rng) } else { maze(setup, rng) };
            Some(if phoneless { Board { phones: 0, ..board } } else { board }).filter(case)
        })
    })
}

/// Whether the runner could step, but only staying put keeps it from being caught.
fn must_wait(board: &Board) -> bool {
    let steps = spread(board.runner) & board.open & !board.runner;
    // A cheap sign first: every step ends beside an agent, or where the game would start lost.
    let looks_bad = |runner: u64| {
        runner & spread(board.agents) != 0
            || runner & board.phones == 0
                && matrix::solve(&Board { runner, ..*board }) == Verdict::Eliminated
    };
    if steps == 0
        || !ones(steps).all(|step| looks_bad(1 << step))
        || matrix::solve(board) == Verdict::Eliminated
    {
        return false;
    }
    let (table, start) = (Values::new(board), Position::start(board));
    table
        .next(start)
        .all(|next| next.runner == start.runner || table.value(next).0 == Verdict::Eliminated)
}
