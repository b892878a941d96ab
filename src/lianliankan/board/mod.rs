//! A Lian Lian Kan board and its text.

mod holes;
mod obstacles;
mod written;

pub use holes::Holes;
pub use obstacles::{Mark, Obstacle, sort_of_holes, split_obstacles};
pub use written::{Token, inside_padding, is_punctuation, token};

use crate::Error;
use std::fmt;
use std::hash::{Hash, Hasher};
use std::str::FromStr;
use std::sync::Arc;

/// The most rows, and the most columns.
pub const MAX_SIDE: usize = 32;
/// The most rows and columns that the contest's statement allows.
pub const CONTEST_SIDE: usize = 10;
/// The kinds that the contest's statement allows.
pub const CONTEST_KINDS: usize = 4;
/// The symbol of every kind, in the order in which they are handed out.
pub const KINDS: &[u8; 62] = b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789";
/// The symbol of an empty cell.
pub const EMPTY: u8 = b'*';
/// The symbol of a stone.
pub const STONE: u8 = b'#';

/// A rectangle of cards, stones and empty cells, up to 32x32 and 62 kinds.
///
/// It is written as rows split by line ends or `/`. `*`, `.` and `-` are empty, `#` is a stone,
/// and any other character is a kind, except for `,` `;` `|`, quotes and brackets. Kinds other than
/// ASCII letters and digits are renamed. The text does not show which cards are
/// [frozen](Self::with_frozen), which stones slide, or which cells are [holes](Self::with_holes).
///
/// ```
/// use boardsift::lianliankan::Board;
///
/// let board: Board = "A.B\nB#A".parse()?;
/// assert_eq!((board.rows(), board.cols(), board.cards(), board.kinds()), (2, 3, 4, 2));
/// assert_eq!(board.to_string(), "A*B/B#A");
/// assert_eq!("+*@/@#+".parse(), Ok(board));
/// # Ok::<(), boardsift::Error>(())
/// ```
#[derive(Clone, Eq)]
pub struct Board {
    cols: usize,
    /// Row by row: `EMPTY`, `STONE` or one of `KINDS`.
    cells: Vec<u8>,
    /// The input's own name for each kind that had to be renamed.
    names: Option<Arc<Vec<(u8, String)>>>,
    /// A mark for each cell, unless all are [`Mark::Plain`].
    marks: Option<Arc<Vec<Mark>>>,
}

/// What a cell holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Cell {
    /// Nothing: links may cross it.
    Empty,
    /// A stone, which blocks links and never leaves.
    Stone,
    /// A card of this kind, from 0 to 61. The kinds print as `A`-`Z`, `a`-`z` and `0`-`9`.
    Card(u8),
}

impl Board {
    /// The board with these cells, row by row.
    ///
    /// ```
    /// use boardsift::lianliankan::{Board, Cell};
    ///
    /// let board = Board::new(2, [Cell::Card(0), Cell::Stone, Cell::Empty, Cell::Card(0)])?;
    /// assert_eq!((board.to_string().as_str(), board.cell(0, 1)), ("A#/*A", Some(Cell::Stone)));
    /// # Ok::<(), boardsift::Error>(())
    /// ```
    pub fn new(cols: usize, cells: impl IntoIterator<Item = Cell>) -> Result<Self, Error> {
        let symbol = |cell: Cell| match cell {
            Cell::Empty => Ok(EMPTY),
            Cell::Stone => Ok(STONE),
            Cell::Card(kind) => KINDS.get(usize::from(kind)).copied().ok_or_else(|| {
                Error::board(format!("found the kind {kind}; the last is {}", KINDS.len() - 1))
            }),
        };
        let cells = cells.into_iter().take(MAX_SIDE * MAX_SIDE + 1);
        let cells = cells.map(symbol).collect::<Result<Vec<_>, _>>()?;
        check_size(cells.len().div_ceil(cols.max(1)), cols)?;
        match cells.len() % cols {
            0 => Ok(Self::from_symbols(cols, cells)),
            rest => Err(Error::row_width(cells.len() / cols, rest, cols)),
        }
    }

    /// The cell at this row and column, from 0. `None` is off the board.
    pub fn cell(&self, row: usize, col: usize) -> Option<Cell> {
        Some(match *self.cells.chunks(self.cols).nth(row)?.get(col)? {
            EMPTY => Cell::Empty,
            STONE => Cell::Stone,
            symbol => Cell::Card(kind_of(symbol) as u8),
        })
    }

    /// The number of rows.
    pub fn rows(&self) -> usize {
        self.cells.len() / self.cols
    }

    /// The number of columns.
    pub fn cols(&self) -> usize {
        self.cols
    }

    /// The number of cards.
    pub fn cards(&self) -> usize {
        self.cells.iter().map(|&cell| u16::from(is_card(cell))).sum::<u16>().into()
    }

    /// The number of stones.
    pub fn stones(&self) -> usize {
        self.cells.iter().map(|&cell| u16::from(cell == STONE)).sum::<u16>().into()
    }

    /// The number of different kinds among the cards.
    pub fn kinds(&self) -> usize {
        let seen = self.cells.iter().fold(0, |seen, &cell| seen | KIND_BIT[usize::from(cell)]);
        seen.count_ones() as usize
    }

    /// `cells` must be whole rows of the three sorts of symbol, within the size limit.
    pub(crate) fn from_symbols(cols: usize, cells: Vec<u8>) -> Self {
        debug_assert!(
            cells.len().is_multiple_of(cols) && check_size(cells.len() / cols, cols).is_ok()
        );
        debug_assert!(cells.iter().copied().all(is_symbol));
        Self { cols, cells, names: None, marks: None }
    }

    pub(crate) fn cells(&self) -> &[u8] {
        &self.cells
    }

    /// A board of its shape, names and marks, with other contents.
    pub(crate) fn with_cells(&self, cells: Vec<u8>) -> Self {
        Self {
            names: self.names.clone(),
            marks: self.marks.clone(),
            ..Self::from_symbols(self.cols, cells)
        }
    }

    /// What the input called the kind that has this symbol.
    pub(crate) fn name_of(&self, symbol: u8) -> String {
        let renamed = self.names.iter().flat_map(|names| names.iter()).find(|(s, _)| *s == symbol);
        renamed.map_or_else(|| char::from(symbol).to_string(), |(_, name)| name.clone())
    }

    /// How often two cards of a kind lie side by side.
    pub(crate) fn touching_pairs(&self) -> usize {
        let is_pair = |(&a, &b): (&u8, &u8)| u16::from((a == b) & (a != EMPTY) & (a != STONE));
        let at_gap =
            |gap: usize| self.cells.iter().zip(&self.cells[gap..]).map(is_pair).sum::<u16>();
        let row_ends =
            self.cells[self.cols - 1..].iter().zip(&self.cells[self.cols..]).step_by(self.cols);
        usize::from(at_gap(1) + at_gap(self.cols) - row_ends.map(is_pair).sum::<u16>())
    }

    /// The first kind on the board that has an odd count, and that count.
    pub(crate) fn odd_kind(&self) -> Option<(u8, usize)> {
        let odd = self.cells.iter().fold(0, |odd, &cell| odd ^ KIND_BIT[usize::from(cell)]);
        if odd == 0 {
            return None;
        }
        let symbol = *self.cells.iter().find(|&&cell| odd & KIND_BIT[usize::from(cell)] != 0)?;
        Some((symbol, self.cells.iter().filter(|&&cell| cell == symbol).count()))
    }

    /// Appends the rows, with `separator` between them.
    pub(crate) fn write_rows(&self, separator: u8, out: &mut Vec<u8>) {
        for row in self.cells.chunks(self.cols) {
            out.extend_from_slice(row);
            out.push(separator);
        }
        out.pop();
    }
}

/// Whether the symbol is a kind's.
#[inline]
pub fn is_card(symbol: u8) -> bool {
    symbol.is_ascii_alphanumeric()
}

/// The place of a kind's symbol in [`KINDS`].
#[inline]
pub fn kind_of(symbol: u8) -> usize {
    KIND_BIT[usize::from(symbol)].trailing_zeros() as usize
}

/// Whether the byte can stand in a board as it is.
#[inline]
pub fn is_symbol(byte: u8) -> bool {
    is_card(byte) | (byte == EMPTY) | (byte == STONE)
}

/// Refuses a size outside the limits.
pub fn check_size(rows: usize, cols: usize) -> Result<(), Error> {
    if rows == 0 || cols == 0 {
        Err(Error::board(format!("found a size of {rows}x{cols}, expected at least one cell")))
    } else if rows.max(cols) > MAX_SIDE {
        Err(Error::board(format!(
            "found a size of {rows}x{cols}; the limit is {MAX_SIDE}x{MAX_SIDE}"
        )))
    } else {
        Ok(())
    }
}

/// A different bit for each kind's symbol, and none for any other byte.
const KIND_BIT: [u64; 256] = {
    let mut table = [0; 256];
    let mut kind = 0;
    while kind < KINDS.len() {
        table[KINDS[kind] as usize] = 1 << kind;
        kind += 1;
    }
    table
};

/// Boards with the same cells, ice, sliding stones and holes are equal, whatever the input called their kinds.
impl PartialEq for Board {
    fn eq(&self, other: &Self) -> bool {
        (self.cols, &self.cells, &self.marks) == (other.cols, &other.cells, &other.marks)
    }
}

impl Hash for Board {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (self.cols, &self.cells, &self.marks).hash(state);
    }
}

impl FromStr for Board {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let rows = text.trim().lines().flat_map(|line| line.trim().split('/'));
        Self::from_rows(&rows.collect::<Vec<_>>())
    }
}

/// The rows joined by `/`.
impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let rows: Vec<_> = self.cells.chunks(self.cols).map(String::from_utf8_lossy).collect();
        f.write_str(&rows.join("/"))
    }
}

impl fmt::Debug for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(format!("{self} {}", self.obstacles_text()).trim_end())
    }
}
