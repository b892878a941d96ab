//! A position, and the rules of the game in their plainest form.

use super::movement::{Line, phases};
use crate::lianliankan::{Board, Cell, Holes, Rules};
use std::ops::Range;
use std::rc::Rc;

/// What a cell holds. A card is [`CARD`] or [`FROZEN_CARD`], plus its kind as in [`Cell::Card`].
pub type Piece = u8;

pub const NOTHING: Piece = 0;
const STONE: Piece = 1;
const SLIDING_STONE: Piece = 2;
const CARD: Piece = 64;
const FROZEN_CARD: Piece = 128;

pub fn kind_of(piece: Piece) -> Option<u8> {
    (piece >= CARD).then_some(piece % CARD)
}

pub fn is_frozen(piece: Piece) -> bool {
    piece >= FROZEN_CARD
}

/// Cells are numbered from 0 in reading order.
#[derive(Clone)]
pub struct Table {
    pub pieces: Vec<Piece>,
    pub rows: usize,
    pub cols: usize,
    outside: bool,
    phases: Rc<[Vec<Line>]>,
}

/// A cell, with the rows and the columns that straight lines from it reach through empty cells. The
/// ring outside the board has -1, or the board's size.
pub struct Cross {
    row: isize,
    col: isize,
    rows: Range<isize>,
    cols: Range<isize>,
}

impl Table {
    pub fn new(board: &Board, rules: Rules) -> Self {
        let (rows, cols) = (board.rows(), board.cols());
        let (frozen, sliding) = (board.frozen(), board.sliding_stones());
        let piece = |row: usize, col: usize| match board.cell(row, col) {
            Some(Cell::Card(kind)) if frozen.contains(&(row, col)) => FROZEN_CARD + kind,
            Some(Cell::Card(kind)) => CARD + kind,
            Some(Cell::Stone) if sliding.contains(&(row, col)) => SLIDING_STONE,
            Some(Cell::Stone) => STONE,
            Some(Cell::Empty) | None => NOTHING,
        };
        let pieces = (0..rows * cols).map(|cell| piece(cell / cols, cell % cols)).collect();
        let holes = board.hole_cells();
        let is_hole = |cell: &usize| holes.contains(&(cell / cols, cell % cols));
        // A hole that stops cards cuts its line in two. One that they skip is no part of it.
        let without_holes = |line: Line| match board.holes() {
            Holes::Stop => line.split(is_hole).map(<[usize]>::to_vec).collect(),
            _ => vec![line.into_iter().filter(|cell| !is_hole(cell)).collect()],
        };
        let phases = phases(&rules.gravity.to_string(), rows, cols).into_iter();
        let phases =
            phases.map(|lines| lines.into_iter().flat_map(without_holes).collect()).collect();
        Self { pieces, rows, cols, outside: rules.outside, phases }
    }

    pub fn has_cards(&self) -> bool {
        self.pieces.iter().any(|&piece| kind_of(piece).is_some())
    }

    /// The cells of each kind that has any.
    pub fn kinds(&self) -> Vec<Vec<usize>> {
        let kind = |cell: &usize| kind_of(self.pieces[*cell]);
        let mut cards: Vec<usize> =
            (0..self.pieces.len()).filter(|cell| kind(cell).is_some()).collect();
        cards.sort_by_key(kind);
        cards.chunk_by(|a, b| kind(a) == kind(b)).map(<[usize]>::to_vec).collect()
    }

    pub fn beside(&self, cell: usize) -> impl Iterator<Item = usize> + use<> {
        let (rows, cols, row, col) = (self.rows, self.cols, cell / self.cols, cell % self.cols);
        let around = [
            (row.wrapping_sub(1), col),
            (row + 1, col),
            (row, col.wrapping_sub(1)),
            (row, col + 1),
        ];
        around
            .into_iter()
            .filter(move |&(row, col)| row < rows && col < cols)
            .map(move |(row, col)| row * cols + col)
    }

    /// Whether a link may pass this point.
    fn is_open(&self, row: isize, col: isize) -> bool {
        let (rows, cols) = (self.rows as isize, self.cols as isize);
        if (0..rows).contains(&row) && (0..cols).contains(&col) {
            self.pieces[(row * cols + col) as usize] == NOTHING
        } else {
            self.outside && (-1..=rows).contains(&row) && (-1..=cols).contains(&col)
        }
    }

    fn cross(&self, row: usize, col: usize) -> Cross {
        let (row, col) = (row as isize, col as isize);
        let reach = |down: isize, right: isize| {
            (1..).take_while(|far| self.is_open(row + far * down, col + far * right)).count()
                as isize
        };
        let (rows, cols) =
            (row - reach(-1, 0)..row + reach(1, 0) + 1, col - reach(0, -1)..col + reach(0, 1) + 1);
        Cross { row, col, rows, cols }
    }

    /// Whether a path of at most three straight segments joins two cells through empty ones.
    pub fn links(&self, a: usize, b: usize) -> bool {
        let [a, b] = [a, b].map(|cell| self.cross(cell / self.cols, cell % self.cols));
        self.joins(&a, &b)
    }

    /// The middle segment lies in some row or column, and the other two, which may have no length,
    /// run straight to that line.
    fn joins(&self, a: &Cross, b: &Cross) -> bool {
        let shared = |a: &Range<isize>, b: &Range<isize>| a.start.max(b.start)..a.end.min(b.end);
        let between = |a: isize, b: isize| a.min(b) + 1..a.max(b);
        shared(&a.rows, &b.rows).any(|row| between(a.col, b.col).all(|col| self.is_open(row, col)))
            || shared(&a.cols, &b.cols)
                .any(|col| between(a.row, b.row).all(|row| self.is_open(row, col)))
    }

    /// Why the two cells are no legal move, if they are none.
    pub fn fault_of(&self, a: usize, b: usize) -> Option<&'static str> {
        let (first, second) = (self.pieces[a], self.pieces[b]);
        if is_frozen(first) || is_frozen(second) {
            Some("takes a frozen card")
        } else if kind_of(first).is_none() || first != second || a == b {
            Some("is not two cards of one kind")
        } else {
            (!self.links(a, b)).then_some("has no link")
        }
    }

    /// Every legal move.
    pub fn moves(&self) -> Vec<[usize; 2]> {
        // Each card that is not frozen, with the place in this list of the one before it of its kind.
        let mut cards: Vec<(usize, Cross, Option<usize>)> = Vec::with_capacity(self.pieces.len());
        let (mut latest, mut moves) = ([None; CARD as usize], Vec::new());
        for (row, pieces) in self.pieces.chunks(self.cols).enumerate() {
            for (col, &piece) in pieces.iter().enumerate() {
                let Some(kind) = kind_of(piece).filter(|_| !is_frozen(piece)) else { continue };
                let (cell, cross) = (row * self.cols + col, self.cross(row, col));
                let before = latest[usize::from(kind)].replace(cards.len());
                for earlier in std::iter::successors(before, |&place| cards[place].2) {
                    let (partner, other, _) = &cards[earlier];
                    moves.extend(self.joins(other, &cross).then_some([*partner, cell]));
                }
                cards.push((cell, cross, before));
            }
        }
        moves
    }

    /// Takes two cards after `played` moves, thaws the ice beside them, and lets the rest slide.
    pub fn play(&mut self, cards: [usize; 2], played: usize) {
        for cell in cards {
            self.pieces[cell] = NOTHING;
            for other in self.beside(cell) {
                if is_frozen(self.pieces[other]) {
                    self.pieces[other] -= FROZEN_CARD - CARD;
                }
            }
        }
        let pieces = &mut self.pieces[..];
        for line in &self.phases[played % self.phases.len()] {
            let mut first_free = 0;
            for (place, &cell) in line.iter().enumerate() {
                match pieces[cell] {
                    NOTHING => {}
                    STONE | FROZEN_CARD.. => first_free = place + 1,
                    piece => {
                        pieces[cell] = NOTHING;
                        pieces[line[first_free]] = piece;
                        first_free += 1;
                    }
                }
            }
        }
    }
}
