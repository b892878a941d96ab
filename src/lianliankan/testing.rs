//! What the property tests of this game share: random boards and rules, and a replay of solutions.

use super::board::{self, EMPTY, KINDS, Mark, STONE};
use super::{Board, Gravity, Holes, Move, Rules, reference};
use crate::base::rng::SeededRng;
use crate::base::row_col::RowCol;

const HALVES: [&str; 4] = ["split-x", "split-y", "gather-x", "gather-y"];

/// A plain direction, or up to three phases of up to three steps.
pub fn any_movement(side: usize, rng: &mut SeededRng) -> Gravity {
    let ways = ["down", "up", "left", "right"];
    let mut text = rng.pick(&ways).to_owned();
    for index in 0..rng.below(5) {
        let [top, left, height, width] = [(); 4].map(|()| rng.between(1, side));
        let step = match rng.below(3) {
            0 => rng.pick(&[&HALVES[..], &["none"]].concat()).to_owned(),
            1 => format!(
                "{}@r{top}c{left}-r{}c{}",
                rng.pick(&[ways, HALVES].concat()),
                top + height - 1,
                left + width - 1
            ),
            _ => rng.pick(&ways).to_owned(),
        };
        text = if index == 0 { step } else { text + rng.pick(&["+", "/"]) + &step };
    }
    text.parse().unwrap()
}

pub fn any_rules(rng: &mut SeededRng) -> Rules {
    let gravity = if rng.one_in(2) { Gravity::None } else { any_movement(5, rng) };
    Rules::new(rng.one_in(2), gravity)
}

/// A board with even counts, as crowded as `most_cards` allows.
pub fn any_board(most_side: usize, most_cards: usize, rng: &mut SeededRng) -> Board {
    let (rows, cols) = (rng.between(1, most_side), rng.between(2, most_side));
    let pairs = (rows * cols / 2).min(most_cards / 2).saturating_sub(rng.below(3));
    let kinds =
        if rng.one_in(2) { rng.between(2, 4) } else { pairs.div_ceil(rng.between(1, 3)).min(62) };
    let mut cells: Vec<u8> = (0..pairs).flat_map(|_| [KINDS[rng.below(kinds)]; 2]).collect();
    let has_stones = rng.one_in(3);
    cells.resize_with(rows * cols, || if has_stones && rng.one_in(3) { STONE } else { EMPTY });
    rng.shuffle(&mut cells);
    Board::from_symbols(cols, cells)
}

/// Some of its cards frozen, and some of its other cells turned to holes, or to stones that slide.
pub fn with_obstacles(board: Board, rng: &mut SeededRng) -> Board {
    let (mut cells, mut marks) = (board.cells().to_vec(), board.marks());
    let [ice, stones] = [(); 2].map(|()| rng.pick(&[3, 6, 12, 1000]));
    let (hole, holes) =
        (Mark::Hole(rng.pick(&[Holes::Stop, Holes::Skip])), rng.pick(&[1, 2, 1000]));
    for (cell, mark) in cells.iter_mut().zip(&mut marks) {
        match board::is_card(*cell) {
            true if rng.one_in(ice) => *mark = Mark::Frozen,
            false if rng.one_in(stones) => (*cell, *mark) = (STONE, Mark::Sliding),
            false if rng.one_in(holes) => (*cell, *mark) = (EMPTY, hole),
            _ => {}
        }
    }
    board.with_marks(cells, marks)
}

/// As [`any_board`], but one in three has obstacles.
pub fn any_iced_board(most_side: usize, most_cards: usize, rng: &mut SeededRng) -> Board {
    let board = any_board(most_side, most_cards, rng);
    if rng.one_in(3) { with_obstacles(board, rng) } else { board }
}

/// Replays `moves` by the plain rules.
pub fn assert_clears(start: &Board, rules: Rules, moves: &[Move]) {
    let (end, _) = moves.iter().fold((start.clone(), rules), |(board, rules), &step| {
        let kind = |(row, col): RowCol| board.cells()[row * board.cols() + col];
        assert!(step.from != step.to && kind(step.from) == kind(step.to), "{step} on {board}");
        let is_loose = |(row, col): RowCol| board.is_loose(row * board.cols() + col);
        assert!(is_loose(step.from) && is_loose(step.to), "{step} on {board:?}");
        assert!(
            reference::link(&board, rules, step).is_some(),
            "{step} on {board} under {rules:?}"
        );
        (reference::play(&board, rules, step), rules.after_move())
    });
    assert_eq!(end.cards(), 0, "{start} under {rules:?}");
}
