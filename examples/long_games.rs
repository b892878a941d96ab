//! Finds the starting points of the longest games in the `long` family, by simulated annealing on
//! the number of turns.
//!
//! ```text
//! cargo run --release --example long_games > generators/matrix/long_games.txt
//! ```

use boardsift::generators::{Generator, Options};
use boardsift::internals::Dice;
use boardsift::{Error, Game, Verdict, matrix};
use rayon::prelude::*;

const RUNS: u64 = 48;
const STEPS: u32 = 600_000;
const FEWEST_TURNS: u32 = 41;

fn main() -> Result<(), Error> {
    let mut options = Options::default();
    options.family = Some("maze".to_owned());
    let mazes = Generator::new(Game::Matrix, &options, 1)?;
    let run = |index: u64| {
        Ok(anneal(mazes.board(index)?.to_string().into_bytes(), &mut Dice::new(1, index)))
    };
    let found: Vec<_> = (1..=RUNS).into_par_iter().map(run).collect::<Result<_, Error>>()?;
    for (turns, board) in found {
        eprintln!("{turns}");
        if turns >= FEWEST_TURNS {
            println!("{}", String::from_utf8_lossy(&board));
        }
    }
    Ok(())
}

/// The length of a capture; 0 for any other game, and for a board that the statement forbids.
fn turns(text: &[u8]) -> u32 {
    let board = String::from_utf8_lossy(text).parse::<matrix::Board>().ok();
    let is_capture = |board: &matrix::Board| {
        board.walls() >= 32 && board.phones() > 0 && matrix::solve(board) == Verdict::Eliminated
    };
    board.filter(is_capture).and_then(|board| matrix::turns(&board)).unwrap_or(0)
}

fn anneal(mut board: Vec<u8>, dice: &mut Dice) -> (u32, Vec<u8>) {
    let mut length = turns(&board);
    let mut best = (length, board.clone());
    for step in 0..STEPS {
        let mut next = board.clone();
        for _ in 0..dice.between(1, 2) {
            let [a, b] = [(); 2].map(|()| dice.below(64)).map(|square| square + square / 8);
            match next[a] {
                b'#' | b'.' | b'P' if dice.one_in(3) => next[a] = dice.pick(b"#..P"),
                _ => next.swap(a, b),
            }
        }
        // A loss of one turn is taken at first one time in two, and in the end one in five.
        let odds = 2 + (4 * step / STEPS) as usize;
        let found = turns(&next);
        if (found..length).all(|_| dice.one_in(odds)) && (found > 0 || length == 0) {
            (board, length) = (next, found);
        }
        if length > best.0 {
            best = (length, board.clone());
        }
    }
    best
}
