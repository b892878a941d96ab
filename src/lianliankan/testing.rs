//! What the property tests of this game share: random boards and rules, and a replay of solutions.

use super::board::{self, EMPTY, KINDS, Mark, STONE};
use super::{Board, Gravity, Move, Rules, reference};
use crate::dice::Dice;

/// A plain direction, or up to three phases of up to three steps.
pub fn any_movement(side: usize, dice: &mut Dice) -> Gravity {
    let ways = ["down", "up", "left", "right"];
    let mut text = dice.pick(&ways).to_owned();
    for index in 0..dice.below(5) {
        let [top, left, height, width] = [(); 4].map(|()| dice.between(1, side));
        let step = match dice.below(3) {
            0 => dice.pick(&["split-x", "split-y", "gather-x", "gather-y", "none"]).to_owned(),
            1 => format!(
                "{}@r{top}c{left}-r{}c{}",
                dice.pick(&ways),
                top + height - 1,
                left + width - 1
            ),
            _ => dice.pick(&ways).to_owned(),
        };
        text = if index == 0 { step } else { text + dice.pick(&["+", "/"]) + &step };
    }
    text.parse().unwrap()
}

pub fn any_rules(dice: &mut Dice) -> Rules {
    let gravity = if dice.one_in(2) { Gravity::None } else { any_movement(5, dice) };
    Rules::new(dice.one_in(2), gravity)
}

/// A board with even counts, as crowded as `most_cards` allows.
pub fn any_board(most_side: usize, most_cards: usize, dice: &mut Dice) -> Board {
    let (rows, cols) = (dice.between(1, most_side), dice.between(2, most_side));
    let pairs = (rows * cols / 2).min(most_cards / 2).saturating_sub(dice.below(3));
    let kinds = if dice.one_in(2) {
        dice.between(2, 4)
    } else {
        pairs.div_ceil(dice.between(1, 3)).min(62)
    };
    let mut cells: Vec<u8> = (0..pairs).flat_map(|_| [KINDS[dice.below(kinds)]; 2]).collect();
    let has_stones = dice.one_in(3);
    cells.resize_with(rows * cols, || if has_stones && dice.one_in(3) { STONE } else { EMPTY });
    dice.shuffle(&mut cells);
    Board::from_symbols(cols, cells)
}

/// Some of its cards frozen, and some of its stones or empty cells turned to stones that slide.
pub fn with_obstacles(board: Board, dice: &mut Dice) -> Board {
    let (mut cells, mut marks) = (board.cells().to_vec(), board.marks());
    let [ice, stones] = [(); 2].map(|()| dice.pick(&[3, 6, 12, 1000]));
    for (cell, mark) in cells.iter_mut().zip(&mut marks) {
        match board::is_card(*cell) {
            true if dice.one_in(ice) => *mark = Mark::Frozen,
            false if dice.one_in(stones) => (*cell, *mark) = (STONE, Mark::Sliding),
            _ => {}
        }
    }
    board.with_marks(cells, marks)
}

/// As [`any_board`], but one in three has obstacles.
pub fn any_iced_board(most_side: usize, most_cards: usize, dice: &mut Dice) -> Board {
    let board = any_board(most_side, most_cards, dice);
    if dice.one_in(3) { with_obstacles(board, dice) } else { board }
}

/// Replays `moves` by the plain rules.
pub fn assert_clears(start: &Board, rules: Rules, moves: &[Move]) {
    let (end, _) = moves.iter().fold((start.clone(), rules), |(board, rules), &step| {
        let kind = |(row, col): (usize, usize)| board.cells()[row * board.cols() + col];
        assert!(step.from != step.to && kind(step.from) == kind(step.to), "{step} on {board}");
        let is_loose = |(row, col): (usize, usize)| board.is_loose(row * board.cols() + col);
        assert!(is_loose(step.from) && is_loose(step.to), "{step} on {board:?}");
        assert!(
            reference::link(&board, rules, step).is_some(),
            "{step} on {board} under {rules:?}"
        );
        (reference::play(&board, rules, step), rules.after_move())
    });
    assert_eq!(end.cards(), 0, "{start} under {rules:?}");
}
