//! A position, and the rules of the game in their plainest form.

use crate::lianliankan::{Board, Cell, Rules};

/// What a cell holds. The kinds are those of [`Cell::Card`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Piece {
    Nothing,
    Stone,
    SlidingStone,
    Card(u8),
    FrozenCard(u8),
}

impl Piece {
    pub fn kind(self) -> Option<u8> {
        if let Self::Card(kind) | Self::FrozenCard(kind) = self { Some(kind) } else { None }
    }
}

/// Cells are numbered from 0 in reading order.
#[derive(Clone)]
pub struct Table {
    pub pieces: Vec<Piece>,
    pub rows: usize,
    pub cols: usize,
    outside: bool,
    /// For each phase of the movement, the lines that slide, each from the end that it slides to.
    phases: std::rc::Rc<[Vec<Vec<usize>>]>,
}

impl Table {
    pub fn new(board: &Board, rules: Rules) -> Self {
        let (rows, cols) = (board.rows(), board.cols());
        let (frozen, sliding) = (board.frozen(), board.sliding_stones());
        let piece = |at: (usize, usize)| match board.cell(at.0, at.1) {
            Some(Cell::Card(kind)) if frozen.contains(&at) => Piece::FrozenCard(kind),
            Some(Cell::Card(kind)) => Piece::Card(kind),
            Some(Cell::Stone) if sliding.contains(&at) => Piece::SlidingStone,
            Some(Cell::Stone) => Piece::Stone,
            Some(Cell::Empty) | None => Piece::Nothing,
        };
        let pieces = (0..rows * cols).map(|cell| piece((cell / cols, cell % cols))).collect();
        let phases = rules.gravity.phases(rows, cols).into_iter().map(|slides| {
            let lines = slides.iter().flat_map(|slide| slide.lines());
            lines.map(|line| line.map(|(row, col)| row * cols + col).collect()).collect()
        });
        Self { pieces, rows, cols, outside: rules.outside, phases: phases.collect() }
    }

    pub fn has_cards(&self) -> bool {
        self.pieces.iter().any(|piece| piece.kind().is_some())
    }

    /// The cells of each kind that has any.
    pub fn kinds(&self) -> Vec<Vec<usize>> {
        let kind = |cell: &usize| self.pieces[*cell].kind();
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

    /// Whether a path of at most three straight segments joins two cells through empty ones.
    ///
    /// The middle segment lies in some row or column, and the other two, which may have no length,
    /// run straight to that line.
    pub fn links(&self, a: usize, b: usize) -> bool {
        let [from, to] =
            [a, b].map(|cell| ((cell / self.cols) as isize, (cell % self.cols) as isize));
        let (rows, cols, ring) =
            (self.rows as isize, self.cols as isize, isize::from(self.outside));
        let is_open = |at: (isize, isize)| {
            let is_on_board = (0..rows).contains(&at.0) && (0..cols).contains(&at.1);
            !is_on_board
                || at == from
                || at == to
                || self.pieces[(at.0 * cols + at.1) as usize] == Piece::Nothing
        };
        let is_clear = |mut at: (isize, isize), end: (isize, isize)| {
            while at != end && is_open(at) {
                at = (at.0 + (end.0 - at.0).signum(), at.1 + (end.1 - at.1).signum());
            }
            is_open(at)
        };
        let by_way_of = |first, second| {
            is_clear(from, first) && is_clear(to, second) && is_clear(first, second)
        };
        (-ring..rows + ring).any(|row| by_way_of((row, from.1), (row, to.1)))
            || (-ring..cols + ring).any(|col| by_way_of((from.0, col), (to.0, col)))
    }

    /// Why the two cells are no legal move, if they are none.
    pub fn fault_of(&self, a: usize, b: usize) -> Option<&'static str> {
        match (self.pieces[a], self.pieces[b]) {
            (Piece::Card(first), Piece::Card(second)) if first == second && a != b => {
                (!self.links(a, b)).then_some("has no link")
            }
            (Piece::FrozenCard(_), _) | (_, Piece::FrozenCard(_)) => Some("takes a frozen card"),
            _ => Some("is not two cards of one kind"),
        }
    }

    /// Takes two cards after `played` moves, thaws the ice beside them, and lets the rest slide.
    pub fn play(&mut self, cards: [usize; 2], played: usize) {
        for cell in cards {
            self.pieces[cell] = Piece::Nothing;
            for other in self.beside(cell) {
                if let Piece::FrozenCard(kind) = self.pieces[other] {
                    self.pieces[other] = Piece::Card(kind);
                }
            }
        }
        for line in &self.phases[played % self.phases.len()] {
            let mut first_free = 0;
            for (place, &cell) in line.iter().enumerate() {
                match self.pieces[cell] {
                    Piece::Nothing => {}
                    Piece::Stone | Piece::FrozenCard(_) => first_free = place + 1,
                    Piece::Card(_) | Piece::SlidingStone => {
                        self.pieces.swap(cell, line[first_free]);
                        first_free += 1;
                    }
                }
            }
        }
    }
}
