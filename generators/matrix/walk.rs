//! Small changes to a Matrix board, and random walks from stored boards of a rare sort.

use super::random::one_of;
use crate::base::bits::ones;
use crate::base::rng::SeededRng;
use crate::matrix::Board;
use crate::matrix::squares::spread;

const STEPS: usize = 300;

/// `file` has one a line.
pub fn boards_in(file: &str) -> impl Iterator<Item = Board> {
    file.lines().filter_map(|line| line.parse().ok())
}

/// One of the file's boards, turned or mirrored.
pub fn any_image_in(file: &str, rng: &mut SeededRng) -> Board {
    any_image(&rng.pick(&Vec::from_iter(boards_in(file))), rng)
}

/// The board, turned or mirrored.
pub fn any_image(board: &Board, rng: &mut SeededRng) -> Board {
    let (flips, is_turned) = (rng.pick(&[0, 7, 56, 63]), rng.one_in(2));
    let turned = |square: usize| if is_turned { square % 8 * 8 + square / 8 } else { square };
    let [open, phones, runner, agents] = [board.open, board.phones, board.runner, board.agents]
        .map(|set| ones(set).map(|square| 1 << (turned(square) ^ flips)).sum());
    Board { open, phones, runner, agents }
}

/// Makes each of many small changes that leads to a board which it `keeps`.
pub fn walk(start: Board, rng: &mut SeededRng, keeps: impl Fn(&Board) -> bool) -> Board {
    (0..STEPS).fold(start, |board, _| Some(nudge(&board, rng)).filter(&keeps).unwrap_or(board))
}

/// Moves one wall, phone or piece to a plain floor square.
pub fn nudge(board: &Board, rng: &mut SeededRng) -> Board {
    let mut next = *board;
    let to = one_of(board.open & !(board.phones | board.runner | board.agents), rng);
    let (set, from) = match rng.below(8) {
        0 => (&mut next.runner, board.runner),
        1 => (&mut next.agents, board.agents),
        2 => (&mut next.phones, board.phones),
        _ => (&mut next.open, spread(board.open) & !board.open),
    };
    if from != 0 && to != 0 {
        *set ^= one_of(from, rng) | to;
    }
    next
}
