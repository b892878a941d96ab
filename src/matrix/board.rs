//! A legal Matrix board and its text.

use crate::Error;
use crate::base::bits::positions_of;
use std::fmt;
use std::str::FromStr;

/// Rows and columns of every board.
pub const SIDE: usize = 8;
/// The fewest walls that the statement allows.
pub const FEWEST_WALLS: usize = 32;
/// The characters of a board, as the statement writes them, in the order of [`Cell`].
pub const SYMBOLS: &str = ".#PAM";

/// An 8x8 board with one runner and two agents, each on a floor square of its own.
///
/// It is written as eight rows, split by line ends or `/`: `.` floor, `#` wall, `P` phone,
/// `M` runner, `A` agent. Any number of walls and phones is allowed.
///
/// ```
/// use boardsift::matrix::Board;
///
/// let text = "AA.M...P/########/########/########/########/########/########/########";
/// let board: Board = text.parse()?;
/// assert_eq!((board.walls(), board.phones()), (56, 1));
/// assert_eq!(board.to_string(), text);
/// # Ok::<(), boardsift::Error>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Board {
    /// Everything that is not a wall. The other three sets are disjoint parts of it.
    pub(crate) open: u64,
    pub(crate) phones: u64,
    pub(crate) runner: u64,
    pub(crate) agents: u64,
}

/// What a square holds at the start.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Cell {
    /// `.`
    Floor,
    /// `#`
    Wall,
    /// `P`
    Phone,
    /// `A`
    Agent,
    /// `M`
    Runner,
}

impl Board {
    /// The board with these cells, row by row.
    pub fn new(cells: [[Cell; SIDE]; SIDE]) -> Result<Self, Error> {
        let symbol = |cell: Cell| char::from(SYMBOLS.as_bytes()[cell as usize]);
        Self::from_rows(&cells.map(|row| String::from_iter(row.map(symbol))))
    }

    /// The cell at this row and column, from 0. `None` is off the board.
    pub fn cell(&self, row: usize, col: usize) -> Option<Cell> {
        Some(match self.cells().chunks(SIDE).nth(row)?.get(col)? {
            b'#' => Cell::Wall,
            b'P' => Cell::Phone,
            b'A' => Cell::Agent,
            b'M' => Cell::Runner,
            _ => Cell::Floor,
        })
    }

    /// The number of walls.
    pub fn walls(&self) -> usize {
        self.open.count_zeros() as usize
    }

    /// The number of phones.
    pub fn phones(&self) -> usize {
        self.phones.count_ones() as usize
    }

    /// The board that `cells` spell in upper case, if they spell one.
    #[inline(always)]
    pub(crate) fn from_cells(cells: &[u8; 64]) -> Option<Self> {
        let phones = positions_of(b'P', cells);
        let runner = positions_of(b'M', cells);
        let agents = positions_of(b'A', cells);
        let open = positions_of(b'.', cells) | phones | runner | agents;
        let legal = open == !positions_of(b'#', cells)
            && runner.is_power_of_two()
            && (agents & agents.wrapping_sub(1)).is_power_of_two();
        legal.then_some(Self { open, phones, runner, agents })
    }

    /// Reads rows in either case, and says what is wrong with them if they are no board.
    pub(crate) fn from_rows(rows: &[impl AsRef<str>]) -> Result<Self, Error> {
        let mut cells = Vec::with_capacity(64);
        for (index, row) in rows.iter().enumerate() {
            let row = row.as_ref();
            if let Some(stray) = row.chars().find(|&c| !is_symbol(c)) {
                let message = format!("found {stray:?}, expected one of . # P A M");
                return Err(Error::in_row(index, message));
            }
            if row.len() != SIDE {
                return Err(Error::row_width(index, row.len(), SIDE));
            }
            cells.extend(row.bytes().map(|byte| byte.to_ascii_uppercase()));
        }
        let cells: [u8; 64] = cells.try_into().map_err(|_| {
            Error::board(format!("found a board of height {}, expected {SIDE} rows", rows.len()))
        })?;
        Self::from_cells(&cells).ok_or_else(|| {
            let count = |symbol: u8| positions_of(symbol, &cells).count_ones();
            Error::board(match (count(b'M'), count(b'A')) {
                (1, 1) => "found 1 agent (A), expected 2".to_owned(),
                (1, agents) => format!("found {agents} agents (A), expected 2"),
                (runners, _) => format!("found {runners} runners (M), expected 1"),
            })
        })
    }

    /// The character of each square, row by row.
    #[inline]
    pub(crate) fn cells(&self) -> [u8; 64] {
        let mut cells = [0; 64];
        let (open, phones) = (self.open.to_le_bytes(), self.phones.to_le_bytes());
        for (index, row) in cells.as_chunks_mut::<SIDE>().0.iter_mut().enumerate() {
            let walls = u64::from_le_bytes([b'#'; SIDE]);
            let floor = BYTE_PER_BIT[usize::from(open[index])] * u64::from(b'.' - b'#');
            let phone = BYTE_PER_BIT[usize::from(phones[index])] * u64::from(b'P' - b'.');
            *row = (walls + floor + phone).to_le_bytes();
        }
        let (runner, [first, second]) = self.pieces();
        (cells[runner], cells[first], cells[second]) = (b'M', b'A', b'A');
        cells
    }

    /// The squares of the runner and of the agents.
    #[inline]
    pub(crate) fn pieces(&self) -> (usize, [usize; 2]) {
        let agents = [self.agents.trailing_zeros(), 63 - self.agents.leading_zeros()];
        (self.runner.trailing_zeros() as usize, agents.map(|square| square as usize))
    }

    /// Appends the rows, with `separator` between them.
    #[inline]
    pub(crate) fn write_rows(&self, separator: u8, out: &mut Vec<u8>) {
        let mut text = [separator; SIDE * (SIDE + 1) - 1];
        for (line, row) in text.chunks_mut(SIDE + 1).zip(self.cells().as_chunks::<SIDE>().0) {
            line[..SIDE].copy_from_slice(row);
        }
        out.extend_from_slice(&text);
    }
}

/// Whether `c` may stand on a board, in either case.
pub fn is_symbol(c: char) -> bool {
    SYMBOLS.contains(c.to_ascii_uppercase())
}

/// Entry `n` has a 1 in byte `i` where `n` has bit `i`.
const BYTE_PER_BIT: [u64; 256] = {
    let mut table = [0; 256];
    let mut n = 1;
    while n < 256 {
        table[n] = table[n / 2] << 8 | (n % 2) as u64;
        n += 1;
    }
    table
};

impl FromStr for Board {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        Self::from_rows(
            &text.split_whitespace().flat_map(|line| line.split('/')).collect::<Vec<_>>(),
        )
    }
}

/// The rows joined by `/`.
impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut text = Vec::new();
        self.write_rows(b'/', &mut text);
        f.write_str(&String::from_utf8_lossy(&text))
    }
}

impl fmt::Debug for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
