//! New boards from old ones. A searched board takes milliseconds to make, and a variant microseconds.
//!
//! Each is valid under the statement if the old one is. Its verdict may differ, so it is solved afresh.

use crate::base::bits::ones;
use crate::base::rng::SeededRng;
use crate::generators::{any_image, nudge};
use crate::lianliankan::Board;
use crate::lianliankan::board::{CONTEST_KINDS, CONTEST_SIDE, EMPTY, KINDS, is_card, kind_of};
use crate::matrix::board::FEWEST_WALLS;
use crate::matrix::squares::spread;
use crate::puzzle::symmetry::Symmetry;
use crate::{Puzzle, matrix};

/// The board mirrored or turned, and mostly renamed, padded or changed a little as well.
/// If it `may_grow`, it can get more cards, or give way to a [`tangle`].
pub fn look_alike(puzzle: &Puzzle, may_grow: bool, rng: &mut SeededRng) -> Puzzle {
    match puzzle {
        Puzzle::Matrix(board) => {
            let image = any_image(board, rng);
            Puzzle::Matrix((0..rng.below(3)).fold(image, |board, _| nudge(&board, rng)))
        }
        Puzzle::LianLianKan(_, rules) if may_grow && rng.one_in(3) => {
            Puzzle::LianLianKan(tangle(rng), *rules)
        }
        Puzzle::LianLianKan(board, rules) => {
            let mut board = turned_and_renamed(board, rng);
            if rng.one_in(3) {
                board = with_a_card_moved(&board, rng);
            }
            if may_grow && rng.one_in(2) {
                board = padded(&board, any_kind(rng), rng);
            } else if rng.one_in(2) {
                board = padded(&board, EMPTY, rng);
            }
            Puzzle::LianLianKan(board, *rules)
        }
    }
}

/// The board after one change, which leaves most of what made a program slow on it.
pub fn mutant(puzzle: &Puzzle, rng: &mut SeededRng) -> Puzzle {
    match puzzle {
        Puzzle::Matrix(board) if rng.one_in(3) => Puzzle::Matrix(with_a_wall_fewer(board, rng)),
        Puzzle::Matrix(board) => Puzzle::Matrix(nudge(board, rng)),
        Puzzle::LianLianKan(board, rules) => {
            let changed = match rng.below(8) {
                0 => turned_and_renamed(board, rng),
                1 => padded(board, any_kind(rng), rng),
                2 | 3 => with_a_pair_replaced(board, rng),
                _ => with_a_card_moved(board, rng),
            };
            Puzzle::LianLianKan(changed, *rules)
        }
    }
}

fn with_a_wall_fewer(board: &matrix::Board, rng: &mut SeededRng) -> matrix::Board {
    let walls = Vec::from_iter(ones(spread(board.open) & !board.open));
    if board.walls() <= FEWEST_WALLS || walls.is_empty() {
        return *board;
    }
    matrix::Board { open: board.open | 1 << rng.pick(&walls), ..*board }
}

/// A few pairs close together, in a sea of one other kind. Whatever goes wrong among the few,
/// a backtracker meets again after every way to clear the sea. The family `knot` searches for such
/// boards; these are drawn blindly, so they are cheap and come in every form.
fn tangle(rng: &mut SeededRng) -> Board {
    let [(rows, tangled_rows), (cols, tangled_cols)] = [(); 2].map(|()| {
        let (side, span) = (rng.between(CONTEST_SIDE / 2, CONTEST_SIDE), rng.pick(&[3, 3, 4]));
        let start = rng.between(0, side - span);
        (side, start..start + span)
    });
    let mut kinds = KINDS[..CONTEST_KINDS].to_vec();
    rng.shuffle(&mut kinds);
    let (sea, others) = (kinds[0], &kinds[1..]);
    let (mut inside, outside): (Vec<usize>, Vec<usize>) = (0..rows * cols).partition(|cell| {
        tangled_rows.contains(&(cell / cols)) && tangled_cols.contains(&(cell % cols))
    });
    rng.shuffle(&mut inside);
    let mut cells = vec![sea; rows * cols];
    for (pair, &kind) in inside.chunks_exact(2).zip(others.iter().cycle()).take(rng.between(3, 5)) {
        (cells[pair[0]], cells[pair[1]]) = (kind, kind);
    }
    if cells.len() % 2 == 1 {
        cells[rng.pick(&outside)] = EMPTY;
    }
    Board::from_symbols(cols, cells)
}

fn any_kind(rng: &mut SeededRng) -> u8 {
    rng.pick(&KINDS[..CONTEST_KINDS])
}

fn turned_and_renamed(board: &Board, rng: &mut SeededRng) -> Board {
    let (symmetry, size) =
        (rng.pick(&Vec::from_iter(Symmetry::all())), (board.rows(), board.cols()));
    let mut names = KINDS[..CONTEST_KINDS].to_vec();
    rng.shuffle(&mut names);
    let renamed = |cell: u8| if is_card(cell) { names[kind_of(cell)] } else { cell };
    let cells = symmetry.applied_to(board.cells(), size).into_iter().map(renamed).collect();
    Board::from_symbols(symmetry.swap(size).1, cells)
}

/// The board in a larger one, whose new cells hold `fill`. One stays empty if that keeps a count even.
fn padded(board: &Board, fill: u8, rng: &mut SeededRng) -> Board {
    let [(rows, top), (cols, left)] = [board.rows(), board.cols()].map(|side| {
        let extra = rng.between(0, CONTEST_SIDE - side);
        let anywhere = rng.between(0, extra);
        (side + extra, rng.pick(&[0, extra, anywhere]))
    });
    let mut cells = vec![None; rows * cols];
    for (row, line) in board.cells().chunks(board.cols()).enumerate() {
        let places = &mut cells[(top + row) * cols + left..];
        places.iter_mut().zip(line).for_each(|(place, &cell)| *place = Some(cell));
    }
    let new = Vec::from_iter((0..cells.len()).filter(|&cell| cells[cell].is_none()));
    if new.len() % 2 == 1 {
        cells[rng.pick(&new)] = Some(EMPTY);
    }
    Board::from_symbols(cols, cells.into_iter().map(|cell| cell.unwrap_or(fill)).collect())
}

/// The cells that hold one symbol, in any order. Each symbol is as likely as another, so that
/// the few cards of a knot are chosen as often as the many around it.
fn cells_of_any_symbol(board: &Board, rng: &mut SeededRng) -> Vec<usize> {
    let cells = board.cells();
    let mut symbols = [&KINDS[..CONTEST_KINDS], &[EMPTY]].concat();
    symbols.retain(|symbol| cells.contains(symbol));
    let symbol = rng.pick(&symbols);
    let mut chosen = Vec::from_iter((0..cells.len()).filter(|&cell| cells[cell] == symbol));
    rng.shuffle(&mut chosen);
    chosen
}

/// Swaps a cell with one that is at most two rows and two columns away.
fn with_a_card_moved(board: &Board, rng: &mut SeededRng) -> Board {
    let (from, cols) = (cells_of_any_symbol(board, rng)[0], board.cols());
    let mut near =
        |at: usize, side: usize| rng.between(at.saturating_sub(2), (at + 2).min(side - 1));
    let to = near(from / cols, board.rows()) * cols + near(from % cols, cols);
    let mut cells = board.cells().to_vec();
    cells.swap(from, to);
    board.with_cells(cells)
}

/// Puts a pair of any kind into two cells that are alike.
fn with_a_pair_replaced(board: &Board, rng: &mut SeededRng) -> Board {
    let mut cells = board.cells().to_vec();
    if let [first, second, ..] = cells_of_any_symbol(board, rng)[..] {
        let kind = any_kind(rng);
        (cells[first], cells[second]) = (kind, kind);
    }
    board.with_cells(cells)
}

#[test]
fn variants_keep_to_the_statement_and_keep_counts_even() {
    use crate::generators::{Generator, Options};

    for game in [crate::Game::Matrix, crate::Game::LianLianKan] {
        let boards = Generator::new(game, &Options::default(), 1).unwrap();
        crate::base::testing::for_cases(1, 200, |rng| {
            let first = boards.board(rng.bits()).unwrap();
            let mut line = vec![look_alike(&first, false, rng), look_alike(&first, true, rng)];
            (1..8).for_each(|last| line.push(mutant(&line[last], rng)));
            assert!(
                crate::input::files::strict::validate(game, &game.judge_input(&line)[..]).is_ok(),
                "{line:?}"
            );
            if let (Puzzle::LianLianKan(first, _), Puzzle::LianLianKan(no_larger, _)) =
                (&first, &line[0])
            {
                assert_eq!(first.cards(), no_larger.cards());
            }
            let is_odd = |puzzle: &Puzzle| matches!(puzzle, Puzzle::LianLianKan(board, _) if board.odd_kind().is_some());
            assert!(!line.iter().any(is_odd), "{line:?}");
        });
    }
}
