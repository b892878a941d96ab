//! Cells that links cross and no card enters. They keep a level in its shape when cards slide.

use super::obstacles::sort_of_holes;
use super::{Board, EMPTY, Mark, is_card};
use crate::base::error::{Result, ensure};
use crate::base::row_col::RowCol;
use crate::lianliankan::Gravity;
use serde::{Deserialize, Serialize};
use std::collections::BTreeSet;

/// What a sliding card does at a cell that its level leaves empty.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[derive(strum::Display, strum::EnumMessage, strum::IntoStaticStr, strum::VariantArray)]
#[strum(serialize_all = "lowercase")]
#[non_exhaustive]
pub enum Holes {
    /// A card stops before such a cell
    Stop,
    /// A card passes over it, to the next cell of its line
    Skip,
    /// A card slides into it, so there are no holes
    Fill,
}

crate::base::parameters::settings_by_name!(Holes);

impl Holes {
    /// Whether this choice makes holes of empty cells.
    pub(crate) fn are_made_by(choice: Option<Self>) -> bool {
        choice.is_some_and(|sort| sort != Self::Fill)
    }
}

impl Board {
    /// Makes holes of the empty cells at these rows and columns, from 0, in place of any that it had.
    ///
    /// ```
    /// use boardsift::lianliankan::{Board, Gravity, Holes, Move, Play, Rules};
    ///
    /// let after_a_move = |holes| {
    ///     let board = "AA*BB".parse::<Board>()?.with_holes(holes, [(0, 2)])?;
    ///     let mut play = Play::new(board, Rules::new(false, Gravity::Left));
    ///     play.play(Move::new((0, 0), (0, 1)))?;
    ///     Ok::<_, boardsift::Error>(play.board().to_string())
    /// };
    /// assert_eq!(after_a_move(Holes::Stop)?, "***BB");
    /// assert_eq!(after_a_move(Holes::Skip)?, "BB***");
    /// # Ok::<(), boardsift::Error>(())
    /// ```
    pub fn with_holes(self, sort: Holes, cells: impl IntoIterator<Item = RowCol>) -> Result<Self> {
        let plain = |mark| if matches!(mark, Mark::Hole(_)) { Mark::Plain } else { mark };
        let filled =
            self.with_marks(self.cells.clone(), self.marks().into_iter().map(plain).collect());
        filled.with_mark(Mark::Hole(sort), cells.into_iter().filter(|_| sort != Holes::Fill))
    }

    /// The sort of its holes, which is [`Holes::Fill`] if it has none.
    pub fn holes(&self) -> Holes {
        sort_of_holes(self.marks.iter().flat_map(|marks| marks.iter().copied()))
            .unwrap_or(Holes::Fill)
    }

    /// The rows and columns of its holes, in reading order.
    pub fn hole_cells(&self) -> Vec<RowCol> {
        self.marked(Mark::Hole(self.holes()))
    }

    pub(crate) fn empty_cells(&self) -> Vec<RowCol> {
        let empty = (0..self.cells.len()).filter(|&cell| self.cells[cell] == EMPTY);
        empty.map(|cell| (cell / self.cols, cell % self.cols)).collect()
    }

    /// Whether a piece might yet enter a cell that is empty after a move. If not, it makes no difference
    /// which of those cells are holes.
    ///
    /// Where each cell has one way to slide, and slides after every move, all pieces come to rest ahead of
    /// the cells that they could enter. Only ice that thaws can then free a piece behind such a cell.
    pub(crate) fn may_refill_cells(&self, gravity: Gravity) -> bool {
        let phases = gravity.phases(self.rows(), self.cols);
        let slides = phases.concat();
        let cells = Vec::from_iter(slides.iter().flat_map(|slide| slide.lines().flatten()));
        let has_one_way = phases.len() == 1 && BTreeSet::from_iter(&cells).len() == cells.len();
        let has_ice = !self.frozen().is_empty();
        !cells.is_empty() && (has_ice || !has_one_way)
    }

    /// Fails if a card could slide into one of its empty cells, so that its level must say whether it does.
    ///
    /// The first piece ever to enter such a cell comes from the cell behind it, which was not empty.
    pub(crate) fn ensure_holes_make_no_difference(&self, gravity: Gravity) -> Result<()> {
        let index = |(row, col): RowCol| row * self.cols + col;
        let slides = |cell| is_card(self.cells[cell]) || self.mark(cell) == Mark::Sliding;
        for slide in gravity.phases(self.rows(), self.cols).concat() {
            for line in slide.lines().map(Vec::from_iter) {
                for (&gap @ (row, col), &behind) in line.iter().zip(line.iter().skip(1)) {
                    ensure!(
                        self.cells[index(gap)] != EMPTY || !slides(index(behind)),
                        Board,
                        "a card could slide into r{}c{}, which it leaves empty; say with `holes` whether cards stop before such a cell, skip it or fill it",
                        row + 1,
                        col + 1
                    );
                }
            }
        }
        Ok(())
    }
}

#[test]
fn where_no_cell_is_refilled_the_emptied_ones_may_as_well_be_holes() {
    use crate::base::testing::{Seen, for_cases};
    use crate::lianliankan::testing::{any_board, any_rules, with_obstacles};
    use crate::lianliankan::{Gravity, reference};

    let [safe, misread] = [(); 2].map(|()| Seen::default());
    for_cases(47, 20_000, |rng| {
        let (start, rules) = (with_obstacles(any_board(5, 12, rng), rng), any_rules(rng));
        let Some(first) = reference::moves(&start, rules).next() else { return };
        let (board, rules) = (reference::play(&start, rules, first), rules.after_move());
        if board.holes() == Holes::Fill || rules.gravity == Gravity::None {
            return;
        }
        let all_holes = board.clone().with_holes(board.holes(), board.empty_cells()).unwrap();
        let is_alike = reference::moves(&board, rules).all(|step| {
            let [real, read] = [&board, &all_holes].map(|from| reference::play(from, rules, step));
            real.cells() == read.cells()
        });
        if !board.may_refill_cells(rules.gravity) {
            assert!(is_alike, "{board:?} under {rules:?}");
            safe.add();
        } else if !is_alike {
            misread.add();
        }
    });
    safe.at_least(500);
    misread.at_least(100);
}
