//! Finds the starting points of the longest games in the `long` family, by simulated annealing on
//! the number of turns.
//!
//! ```text
//! cargo run --release --example long_games > generators/matrix/long_games.txt
//! ```

use boardsift::generators::{Generator, Options};
use boardsift::tuning::SeededRng;
use boardsift::{Error, Game, Verdict, matrix};
use rayon::prelude::*;

const RUNS: usize = 16;
const STEPS: u32 = 400_000;
const FEWEST_TURNS: u32 = 41;

fn main() -> Result<(), Error> {
    let mut options = Options::default();
    options.family = Some("maze".to_owned());
    let mazes = Generator::new(Game::Matrix, &options, 1)?;
    let mazes = (1..).filter_map(|index| Some(mazes.board(index).ok()?.to_string().into_bytes()));
    let starts: Vec<_> = (1..).zip(mazes.filter(|maze| turns(maze) > 0)).take(RUNS).collect();
    let found: Vec<_> = starts
        .into_par_iter()
        .map(|(run, maze)| anneal(maze, &mut SeededRng::new(1, run)))
        .collect();
    eprintln!("The runs reached {:?} turns.", Vec::from_iter(found.iter().map(|(turns, _)| turns)));
    for (_, board) in found.iter().filter(|(turns, _)| *turns >= FEWEST_TURNS) {
        println!("{}", String::from_utf8_lossy(board));
    }
    Ok(())
}

/// The length of a capture; 0 for any other game, and for a board that the statement forbids.
///
/// A floor without a loop gets 0 too, or every run would end in a corridor of 29 turns.
fn turns(text: &[u8]) -> u32 {
    let is_floor = |at: usize| text.get(at).is_some_and(|cell| !b"#/".contains(cell));
    // By Euler's formula, steps less squares less blocks of four are the loops less the pieces.
    let loops = (0..text.len()).filter(|&at| is_floor(at)).map(|at| {
        let [right, below, across] = [1, 9, 10].map(|step| is_floor(at + step));
        i32::from(right) + i32::from(below) - 1 - i32::from(right && below && across)
    });
    if loops.sum::<i32>() < 0 {
        return 0;
    }
    let board = String::from_utf8_lossy(text).parse::<matrix::Board>().ok();
    let is_capture = |board: &matrix::Board| {
        board.walls() >= 32 && board.phones() > 0 && matrix::solve(board) == Verdict::Eliminated
    };
    board.filter(is_capture).and_then(|board| matrix::turns(&board)).unwrap_or(0)
}

fn anneal(mut board: Vec<u8>, rng: &mut SeededRng) -> (u32, Vec<u8>) {
    let mut length = turns(&board);
    let mut best = (length, board.clone());
    for step in 0..STEPS {
        let mut next = board.clone();
        for _ in 0..rng.between(1, 2) {
            let [a, b] = [(); 2].map(|()| rng.below(64)).map(|square| square + square / 8);
            match next[a] {
                b'#' | b'.' | b'P' if rng.one_in(3) => next[a] = rng.pick(b"#..P"),
                _ => next.swap(a, b),
            }
        }
        // The chance in a hundred that the loss of one turn is taken falls as the run goes on.
        let chance = (50 - 25 * step / STEPS) as usize;
        let found = turns(&next);
        if found > 0 && (found..length).all(|_| rng.below(100) < chance) {
            (board, length) = (next, found);
        }
        if length > best.0 {
            best = (length, board.clone());
        }
    }
    best
}
