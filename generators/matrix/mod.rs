//! The Matrix families.

mod random;

pub use random::Setup;

use super::family::{About, Family, climb, first_of};
use crate::Verdict;
use crate::bits::ones;
use crate::dice::Dice;
use crate::matrix::reference::{Position, Values};
use crate::matrix::shortcuts::{Race, race, region};
use crate::matrix::squares::{NOT_LEFT, NOT_RIGHT, spread};
use crate::matrix::{self, Board};
use random::{maze, one_of, scatter};

/// The first is the default.
pub const FAMILIES: [Family<Setup, Board>; 6] = [
    Family {
        about: About { name: "scatter", purpose: "walls placed uniformly", effort: 1, only: None },
        make: |setup, dice| Some(scatter(setup, dice)),
    },
    Family {
        about: About {
            name: "maze",
            purpose: "connected floor, mostly corridors",
            effort: 1,
            only: None,
        },
        make: |setup, dice| Some(maze(setup, dice)),
    },
    Family {
        about: About {
            name: "long",
            purpose: "games of 25 turns to over 40; breaks depth limits",
            effort: 512,
            only: None,
        },
        make: long,
    },
    Family {
        about: About {
            name: "feint",
            purpose: "escapes that no plain race finds",
            effort: 128,
            only: Some(Verdict::Escape),
        },
        make: feint,
    },
    Family {
        about: About {
            name: "standoff",
            purpose: "trapped though both agents can reach the runner",
            effort: 512,
            only: Some(Verdict::Trapped),
        },
        make: standoff,
    },
    Family {
        about: About {
            name: "edge",
            purpose: "agents by phones, forced waits, no phone, walled-in pieces, open row ends",
            effort: 128,
            only: None,
        },
        make: edge,
    },
];

const LONG_GAME: i32 = 25;

fn long(setup: &Setup, dice: &mut Dice) -> Option<Board> {
    let escapes = dice.one_in(2);
    if !escapes
        && !dice.one_in(3)
        && let Some(board) =
            first_of(4, &setup.stop, || Some(marathon(dice)).filter(|board| setup.allows(board)))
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
            maze(setup, dice),
            6000,
            LONG_GAME,
            &setup.stop,
            |board| nudge(board, dice),
            length,
        )?;
        // A feint may be quicker than the race.
        (matrix::turns(&board)? as i32 >= LONG_GAME).then_some(board)
    })
}

/// Captures of over 40 turns take too long to find, so `examples/long_games.rs` has found these.
fn starting_points() -> impl Iterator<Item = Board> {
    include_str!("long_games.txt").lines().filter_map(|line| line.parse().ok())
}

/// The longest of them.
pub fn longest_game() -> Board {
    starting_points().max_by_key(matrix::turns).expect("the file has boards")
}

/// A starting point, turned or mirrored, after a random walk among captures that are nearly as long.
fn marathon(dice: &mut Dice) -> Board {
    let start = dice.pick(&Vec::from_iter(starting_points()));
    let (flips, is_turned) = (dice.pick(&[0, 7, 56, 63]), dice.one_in(2));
    let image = |set: u64| {
        ones(set)
            .map(|square| {
                1 << (if is_turned { square % 8 * 8 + square / 8 } else { square } ^ flips)
            })
            .sum()
    };
    let mut board = Board {
        open: image(start.open),
        phones: image(start.phones),
        runner: image(start.runner),
        agents: image(start.agents),
    };
    let fewest = matrix::turns(&board).map(|turns| turns - dice.pick(&[0, 1, 3, 8]));
    for _ in 0..300 {
        let next = nudge(&board, dice);
        if matrix::solve(&next) == Verdict::Eliminated && matrix::turns(&next) >= fewest {
            board = next;
        }
    }
    board
}

fn feint(setup: &Setup, dice: &mut Dice) -> Option<Board> {
    let is_feint = |board: &Board| {
        matches!(race(board), Race::Lost(_)) && matrix::solve(board) == Verdict::Escape
    };
    first_of(1_000_000, &setup.stop, || Some(maze(setup, dice)).filter(is_feint))
}

/// Wanders among captures on floors with loops, until the agents cannot afford one.
fn standoff(setup: &Setup, dice: &mut Dice) -> Option<Board> {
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
        climb(maze(setup, dice), 2000, i32::MAX, &setup.stop, |board| nudge(board, dice), score)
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

fn edge(setup: &Setup, dice: &mut Dice) -> Option<Board> {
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
        let case = dice.pick(&cases);
        let phoneless = setup.phones_are_free && dice.one_in(6);
        first_of(2000, &setup.stop, || {
            let board = if dice.one_in(2) { scatter(setup, dice) } else { maze(setup, dice) };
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

/// Moves one wall, phone or piece to a plain floor square.
fn nudge(board: &Board, dice: &mut Dice) -> Board {
    let mut next = *board;
    let to = one_of(board.open & !(board.phones | board.runner | board.agents), dice);
    let (set, from) = match dice.below(8) {
        0 => (&mut next.runner, board.runner),
        1 => (&mut next.agents, board.agents),
        2 => (&mut next.phones, board.phones),
        _ => (&mut next.open, spread(board.open) & !board.open),
    };
    if from != 0 && to != 0 {
        *set ^= one_of(from, dice) | to;
    }
    next
}
