//! Pictures of boards, drawn as SVG or on a terminal.

pub mod svg;
#[cfg(feature = "cli")]
pub mod terminal;

use crate::base::row_col::PathPoint;
use crate::lianliankan::board::{EMPTY, Mark, STONE, kind_of};
use crate::matrix::board::SIDE;
use crate::matrix::reference::Position;
use crate::{Puzzle, lianliankan, matrix};

/// What a cell looks like.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Look {
    Floor,
    Hole,
    Wall,
    SlidingStone,
    Phone,
    Runner,
    Agent,
    /// A card, with its kind's number.
    Card(usize),
}

#[derive(Clone, Debug)]
pub struct Tile {
    pub look: Look,
    pub label: String,
    pub is_marked: bool,
    pub is_frozen: bool,
    /// How strongly it is shaded, from 0 to 1.
    pub shade: f64,
}

/// A line from the middle of one cell to another, by way of its corners.
#[derive(Clone, Debug)]
pub struct Stroke {
    pub points: Vec<PathPoint>,
    /// The number of the move, if it is to be shown.
    pub number: Option<usize>,
}

/// A board of either game, ready to draw.
#[derive(Clone, Debug)]
pub struct Picture {
    pub cols: usize,
    pub tiles: Vec<Tile>,
    pub strokes: Vec<Stroke>,
    /// Leave room for strokes around the board.
    pub has_ring: bool,
    pub caption: String,
}

impl Picture {
    pub fn of(puzzle: &Puzzle) -> Self {
        match puzzle {
            Puzzle::Matrix(board) => Self::of_position(board, Position::start(board)),
            Puzzle::LianLianKan(board, _) => Self::of_cards(board),
        }
    }

    /// A Matrix board with its pieces moved. A square that they share is marked.
    pub fn of_position(board: &matrix::Board, Position { runner, agents, .. }: Position) -> Self {
        let tile = |(square, symbol): (usize, u8)| {
            let (look, label) = match symbol {
                _ if agents.contains(&square) => (Look::Agent, "A"),
                _ if runner == square => (Look::Runner, "M"),
                b'#' => (Look::Wall, "#"),
                b'P' => (Look::Phone, "P"),
                _ => (Look::Floor, "."),
            };
            let is_marked = runner == square && (look == Look::Agent || symbol == b'P');
            Tile { look, label: label.to_owned(), is_marked, is_frozen: false, shade: 0.0 }
        };
        Self::new(SIDE, board.cells().into_iter().enumerate().map(tile).collect())
    }

    /// Cards carry the input's own names.
    pub fn of_cards(board: &lianliankan::Board) -> Self {
        let tile = |(&symbol, mark): (&u8, Mark)| {
            let (look, label) = match symbol {
                EMPTY if mark != Mark::Plain => (Look::Hole, "_".to_owned()),
                EMPTY => (Look::Floor, ".".to_owned()),
                STONE if mark == Mark::Sliding => (Look::SlidingStone, "%".to_owned()),
                STONE => (Look::Wall, "#".to_owned()),
                _ => (Look::Card(kind_of(symbol)), board.name_of(symbol)),
            };
            Tile { look, label, is_marked: false, is_frozen: mark == Mark::Frozen, shade: 0.0 }
        };
        Self::new(board.cols(), board.cells().iter().zip(board.marks()).map(tile).collect())
    }

    fn new(cols: usize, tiles: Vec<Tile>) -> Self {
        Self { cols, tiles, strokes: Vec::new(), has_ring: false, caption: String::new() }
    }

    /// Draws every card alike, as the cells of a shape are.
    pub fn without_kinds(mut self) -> Self {
        for tile in self.tiles.iter_mut().filter(|tile| matches!(tile.look, Look::Card(_))) {
            (tile.look, tile.label) = (Look::Card(0), String::new());
        }
        self
    }

    pub fn rows(&self) -> usize {
        self.tiles.len() / self.cols
    }
}
