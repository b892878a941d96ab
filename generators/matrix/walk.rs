//! Small changes to a Matrix board, and random walks from stored boards of a rare sort.

use super::random::one_of;
use crate::bits::ones;
use crate::dice::Dice;
use crate::matrix::Board;
use crate::matrix::squares::spread;

const STEPS: usize = 300;

/// `file` has one a line.
pub fn boards_in(file: &str) -> impl Iterator<Item = Board> {
    file.lines().filter_map(|line| line.parse().ok())
}

/// One of the file's boards, turned or mirrored.
pub fn any_image_in(file: &str, dice: &mut Dice) -> Board {
    any_image(&dice.pick(&Vec::from_iter(boards_in(file))), dice)
}

/// The board, turned or mirrored.
pub fn any_image(board: &Board, dice: &mut Dice) -> Board {
    let (flips, is_turned) = (dice.pick(&[0, 7, 56, 63]), dice.one_in(2));
    let turned = |square: usize| if is_turned { square % 8 * 8 + square / 8 } else { square };
    let [open, phones, runner, agents] = [board.open, board.phones, board.runner, board.agents]
        .map(|set| ones(set).map(|square| 1 << (turned(square) ^ flips)).sum());
    Board { open, phones, runner, agents }
}

/// Makes each of many small changes that leads to a board which it `keeps`.
pub fn walk(start: Board, dice: &mut Dice, keeps: impl Fn(&Board) -> bool) -> Board {
    (0..STEPS).fold(start, |board, _| Some(nudge(&board, dice)).filter(&keeps).unwrap_or(board))
}

/// Moves one wall, phone or piece to a plain floor square.
pub fn nudge(board: &Board, dice: &mut Dice) -> Board {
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
