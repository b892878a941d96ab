//! Values every position of a game of Matrix, by repeating one turn until nothing changes.

use crate::matrix::{Board, Cell};

const SIDE: usize = 8;

/// Squares, one bit each, in reading order.
type Squares = u64;

/// What the runner can force.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fate {
    Escapes,
    Survives,
    IsCaught,
}

/// A board's open squares are numbered from 0, in reading order.
struct Maze {
    open: Squares,
    phones: Squares,
    /// By number: the square itself, and the numbers of the squares one move away. Staying put fills
    /// the places of the moves that are blocked.
    squares: Vec<Squares>,
    moves: Vec<[usize; 5]>,
}

pub fn fate(board: &Board) -> Fate {
    let holding = |cell: Cell| {
        let squares = (0..SIDE * SIDE).filter(|at| board.cell(at / SIDE, at % SIDE) == Some(cell));
        squares.fold(0, |set: Squares, at| set | 1 << at)
    };
    let maze = Maze::new(!holding(Cell::Wall), holding(Cell::Phone));
    let agents = Vec::from_iter(maze.numbers_of(holding(Cell::Agent)));
    let is_among = |good: Vec<Squares>| {
        good[agents[0] * maze.squares.len() + agents[1]] & holding(Cell::Runner) != 0
    };
    // From no squares, the turns add those from which a phone is reached in so many moves. From all
    // squares, they take away those from which the runner is caught in so many.
    if is_among(maze.fixed_point(0)) {
        Fate::Escapes
    } else if is_among(maze.fixed_point(maze.open)) {
        Fate::Survives
    } else {
        Fate::IsCaught
    }
}

impl Maze {
    fn new(open: Squares, phones: Squares) -> Self {
        let squares = (0..SIDE * SIDE).map(|at| 1 << at).filter(|square| open & square != 0);
        let mut maze = Self { open, phones, squares: squares.collect(), moves: Vec::new() };
        for (number, &square) in maze.squares.iter().enumerate() {
            let mut moves = [number; 5];
            moves.iter_mut().zip(maze.numbers_of(near(square))).for_each(|(place, to)| *place = to);
            maze.moves.push(moves);
        }
        maze
    }

    fn numbers_of(&self, set: Squares) -> impl Iterator<Item = usize> {
        (0..self.squares.len()).filter(move |&number| self.squares[number] & set != 0)
    }

    /// For each two squares of the agents, the squares that are *good* for the runner to move from.
    /// A square is good if some move reaches a phone, or stays good whatever both agents then do.
    fn fixed_point(&self, start: Squares) -> Vec<Squares> {
        let count = self.squares.len();
        let free =
            |first: usize, second: usize| self.open & !(self.squares[first] | self.squares[second]);
        let mut good =
            Vec::from_iter((0..count * count).map(|at| start & free(at / count, at % count)));
        // The squares that stay good whatever the first agent does.
        let mut after_first = vec![0; count];
        let mut has_changed = true;
        while std::mem::take(&mut has_changed) {
            for (first, moves) in self.moves.iter().enumerate() {
                after_first.fill(Squares::MAX);
                for row in moves.map(|to| &good[to * count..][..count]) {
                    after_first.iter_mut().zip(row).for_each(|(kept, good)| *kept &= good);
                }
                for (second, moves) in self.moves.iter().enumerate() {
                    let after_both =
                        moves.iter().fold(Squares::MAX, |kept, &to| kept & after_first[to]);
                    let free = free(first, second);
                    let now = near((after_both | self.phones) & free) & free;
                    has_changed |= std::mem::replace(&mut good[first * count + second], now) != now;
                }
            }
        }
        good
    }
}

/// The squares at most one step from these, walls or not.
fn near(set: Squares) -> Squares {
    const FIRST_COLUMN: Squares = 0x0101_0101_0101_0101;
    set | set << SIDE | set >> SIDE | set << 1 & !FIRST_COLUMN | (set & !FIRST_COLUMN) >> 1
}
