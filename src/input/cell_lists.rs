//! The keys that list cells, as `[row, column]` from 0 in the grid as it is written.

use super::key_types::CellList;
use super::keys::Keys;
use crate::base::error::{Result, bail, ensure};
use crate::base::row_col::RowCol;
use crate::lianliankan::board::Token;
use crate::lianliankan::{Board, Cell};
use std::collections::BTreeMap;

const FILL: &str = "fill_cells";
const EMPTY: &str = "empty_cells";
const STONE: &str = "stone_cells";
const HOLES: &str = "hole_cells";
const SLIDING: &str = "sliding_stones";
const FROZEN: &str = "frozen_cells";

pub struct CellLists {
    /// The key that says what each listed cell holds.
    contents: BTreeMap<RowCol, &'static str>,
    frozen: Vec<RowCol>,
    holes: Vec<RowCol>,
    pub has_fill: bool,
    padding: usize,
}

impl CellLists {
    /// For a grid of this size, padding included.
    pub fn new(keys: &Keys, [rows, cols]: [usize; 2], padding: usize) -> Result<Self> {
        let has_fill = keys.fill_cells.is_some();
        ensure!(!has_fill || keys.grid.is_none(), Board, "it has both {FILL} and a grid; keep one");
        let (contents, frozen, holes) = Default::default();
        let mut lists = Self { contents, frozen, holes, has_fill, padding };
        let all = [
            (FILL, &keys.fill_cells),
            (EMPTY, &keys.empty_cells),
            (STONE, &keys.stone_cells),
            (SLIDING, &keys.sliding_stones),
            (FROZEN, &keys.frozen_cells),
            (HOLES, &keys.hole_cells),
        ];
        for (key, list) in all {
            for &[row, col] in list.iter().flat_map(|CellList(cells)| cells) {
                let is_within = |rings: usize| {
                    [(row, rows), (col, cols)]
                        .iter()
                        .all(|&(at, side)| (rings as i64..side as i64 - rings as i64).contains(&at))
                };
                let its_cell = format_args!("its {key} has [{row}, {col}]");
                ensure!(
                    is_within(0),
                    Board,
                    "{its_cell}, which is off its {rows}x{cols} cells; they count from 0"
                );
                ensure!(
                    key == EMPTY || is_within(padding),
                    Board,
                    "{its_cell}, which is in the padding"
                );
                let cell = (row as usize, col as usize);
                if key == FROZEN {
                    lists.frozen.push(cell);
                } else if key == HOLES {
                    lists.holes.push(cell);
                } else if let Some(other) =
                    lists.contents.insert(cell, key).filter(|&other| other != key)
                {
                    bail!(Board, "{its_cell}, and so does its {other}");
                }
            }
        }
        Ok(lists)
    }

    /// What a cell holds, if a list says so.
    pub fn token(&self, cell: RowCol) -> Option<Token> {
        self.contents.get(&cell).map(|&key| match key {
            FILL => Token::Kind("A".to_owned()),
            EMPTY => Token::Empty,
            _ => Token::Stone,
        })
    }

    /// Makes a shape leave its holes empty. A deal must do so itself, or it would lose cards in silence.
    pub fn empty_the_holes(&mut self) {
        for &cell in &self.holes {
            self.contents.entry(cell).or_insert(EMPTY);
        }
    }

    /// Freezes the cards, and loosens the stones, of a board whose padding has been cut off.
    pub fn mark(&self, board: Board) -> Result<Board> {
        let inward = |&(row, col): &RowCol| (row - self.padding, col - self.padding);
        for cell @ (row, col) in &self.frozen {
            let (inner_row, inner_col) = inward(cell);
            let has_card = board.is_loose(inner_row * board.cols() + inner_col);
            ensure!(has_card, Board, "its {FROZEN} has [{row}, {col}], which holds no card");
        }
        for cell @ (row, col) in &self.holes {
            let (inner_row, inner_col) = inward(cell);
            let is_empty = board.cell(inner_row, inner_col) == Some(Cell::Empty);
            ensure!(is_empty, Board, "its {HOLES} has [{row}, {col}], which is not empty");
        }
        let sliding =
            self.contents.iter().filter(|(_, key)| **key == SLIDING).map(|(cell, _)| inward(cell));
        board.with_frozen(self.frozen.iter().map(inward))?.with_sliding_stones(sliding)
    }
}
