//! A board as a flat array of bytes, turned so that its first slide runs towards the start of each line.
//!
//! So every direction is searched as its mirror image is, and the lines are those that cards slide along.

use crate::base::bits::ones;
use crate::base::row_col::RowCol;
use crate::lianliankan::board::{EMPTY, MAX_SIDE, Mark, STONE, is_card, kind_of};
use crate::lianliankan::movement::{Direction, Slide};
use crate::lianliankan::{Board, Holes, Move, Rules};

/// The places of two cards, the lower first.
pub type PlacePair = [u16; 2];

/// Bytes after the last line, so that a whole vector can be read at any place and a line beyond it.
const SLACK: usize = 2 * MAX_SIDE;

/// In a position, the byte of a stone that slides, and the bit that a frozen card has beside its kind.
pub const SLIDING_STONE: u8 = 63;
pub const FROZEN: u8 = 64;

/// What a position has at a place: its byte, or any other label that moves with the cards.
pub trait Piece: Copy + Default + Eq {
    fn thawed(self) -> Self;
}

impl Piece for u8 {
    #[inline(always)]
    fn thawed(self) -> Self {
        self & !FROZEN
    }
}

/// A stretch of cells between stones, edges or holes that stop cards, from the end that its cards slide to.
#[derive(Clone, Copy, Default)]
pub struct Chute {
    pub start: u16,
    pub step: i16,
    pub length: u16,
    /// A bit for each of its places that is a hole, which cards skip.
    pub holes: u32,
}

impl Chute {
    #[inline(always)]
    pub fn places(self) -> impl ExactSizeIterator<Item = usize> {
        (0..usize::from(self.length)).map(move |index| self.place(index))
    }

    #[inline(always)]
    pub fn place(self, index: usize) -> usize {
        usize::from(self.start).wrapping_add_signed(index as isize * isize::from(self.step))
    }

    /// A bit for each of its places that can hold a card.
    #[inline(always)]
    pub fn floor(self) -> u64 {
        ((1 << self.length) - 1) & !u64::from(self.holes)
    }

    #[inline(always)]
    fn settle<T: Copy + Default + Eq>(self, cells: &mut [T]) {
        let mut free = usize::from(self.start);
        for place in self.places() {
            let cell = std::mem::take(&mut cells[place]);
            cells[free] = cell;
            free = free
                .wrapping_add_signed(isize::from(self.step) * isize::from(cell != T::default()));
        }
    }

    /// Cards slide past any holes. A frozen card stays where it is, and those behind it come to rest on it.
    #[inline(always)]
    fn settle_among_obstacles<T: Piece>(self, cells: &mut [T]) {
        let mut free = self.floor();
        for index in ones(self.floor()) {
            let cell = std::mem::take(&mut cells[self.place(index)]);
            free &= if cell.thawed() == cell { !0 } else { !0 << index };
            cells[self.place(free.trailing_zeros() as usize)] = cell;
            free &= free - u64::from(cell != T::default());
        }
    }
}

/// What stays the same through a game. A *position* is a byte for each place, line by line: a
/// card's kind from 1, `SLIDING_STONE` or 0. Its number of cards tells the moves made, and so the phase.
pub struct Layout {
    pub lines: usize,
    pub length: usize,
    pub rules: Rules,
    /// The board as it has been turned, with a row for each line, and without the stones that slide.
    pub turned: Board,
    /// The position as dealt, with slack after it.
    pub start: Vec<u8>,
    pub pairs: usize,
    pub has_obstacles: bool,
    /// The places of the cards that start frozen.
    pub ice: Vec<usize>,
    /// Whether cards slide with no ice to rest on and no hole to skip.
    slides_plainly: bool,
    /// What slides in each phase, on the board as it was given.
    pub(crate) slides: Vec<Vec<Slide>>,
    /// The row and column of each place.
    cells: Vec<RowCol>,
    line_of: Vec<u8>,
    phases: Vec<Vec<Chute>>,
    /// Each place's chute, if there is one phase and its chutes share no place.
    own_chutes: Option<Vec<Chute>>,
}

impl Layout {
    pub fn new(board: &Board, rules: Rules) -> Self {
        let (rows, cols) = (board.rows(), board.cols());
        let slides = rules.gravity.phases(rows, cols);
        let way = slides.iter().flatten().next().map_or(Direction::Left, |slide| slide.way);
        let (lines, length) = if way.is_vertical() { (cols, rows) } else { (rows, cols) };
        let whole = Slide { way, area: [0..rows, 0..cols] };
        let cells: Vec<_> = whole.lines().flatten().collect();
        let mut places = vec![0; cells.len()];
        (0..).zip(&cells).for_each(|(place, (row, col))| places[row * cols + col] = place);

        let contents = |&(row, col): &RowCol| {
            let (symbol, mark) = (board.cells()[row * cols + col], board.mark(row * cols + col));
            let kind = if is_card(symbol) { kind_of(symbol) as u8 + 1 } else { 0 };
            match mark {
                Mark::Plain | Mark::Hole(_) => (symbol, kind),
                Mark::Frozen => (symbol, kind | FROZEN),
                Mark::Sliding => (EMPTY, SLIDING_STONE),
            }
        };
        let (symbols, mut start): (Vec<u8>, Vec<u8>) = cells.iter().map(contents).unzip();
        start.extend([0; SLACK]);
        let phases = Vec::from_iter(slides.iter().map(|slides| chutes(board, slides, &places)));
        Self {
            lines,
            length,
            rules,
            line_of: (0..cells.len()).map(|place| (place / length) as u8).collect(),
            has_obstacles: board.has_obstacles(),
            slides_plainly: !board.has_ice() && board.holes() != Holes::Skip,
            ice: (0..cells.len()).filter(|&place| start[place] & FROZEN != 0).collect(),
            start,
            pairs: board.cards() / 2,
            turned: Board::from_symbols(length, symbols),
            own_chutes: own_chutes(&phases, cells.len()),
            slides,
            cells,
            phases,
        }
    }

    /// The number of places.
    #[inline]
    pub fn size(&self) -> usize {
        self.cells.len()
    }

    #[inline(always)]
    pub fn line_of(&self, place: u16) -> usize {
        usize::from(self.line_of[usize::from(place)]) % MAX_SIDE
    }

    /// Each place's chute, if no card ever leaves its own.
    pub fn own_chutes(&self) -> Option<&[Chute]> {
        self.own_chutes.as_deref()
    }

    /// Whether the kinds have no more than four cards each, on average.
    pub fn has_small_kinds(&self) -> bool {
        self.pairs <= 2 * self.turned.kinds()
    }

    /// Whether some card can ever slide.
    pub fn has_movement(&self) -> bool {
        self.phases.iter().any(|chutes| !chutes.is_empty())
    }

    /// Whether the cards were dealt where no phase would move them.
    pub fn is_settled(&self) -> bool {
        let has_no_gap =
            |chute: &Chute| chute.places().is_sorted_by_key(|place| self.start[place] == 0);
        self.phases.iter().flatten().all(has_no_gap)
    }

    /// Removes two cards after `played` moves, and lets the others slide. Any other marks on the
    /// cards can be moved alike.
    #[inline(always)]
    pub fn play<T: Piece>(&self, position: &mut [T], played: usize, pair: PlacePair) {
        let places = pair.map(usize::from);
        places.into_iter().for_each(|place| position[place] = T::default());
        match &self.own_chutes {
            _ if !self.slides_plainly => self.thaw_and_settle(position, played, places),
            // The first move settled every chute, and only these two have changed.
            Some(chutes) if played > 0 => {
                chutes[places[0]].settle(position);
                chutes[places[1]].settle(position);
            }
            _ => {
                for chute in &self.phases[played % self.phases.len()] {
                    chute.settle(position);
                }
            }
        }
    }

    #[inline(always)]
    fn thaw_and_settle<T: Piece>(&self, position: &mut [T], played: usize, emptied: [usize; 2]) {
        let own_chutes = self.own_chutes.as_ref().filter(|_| played > 0);
        // Only a chute that has lost a card or its ice can change, and none settles before all thaw.
        let (mut changed, mut count) = ([emptied[0]; 10], 2);
        changed[1] = emptied[1];
        for &place in &self.ice {
            if position[place].thawed() != position[place]
                && emptied.iter().any(|&gap| self.are_beside(gap, place))
            {
                (position[place], changed[count], count) =
                    (position[place].thawed(), place, count + 1);
            }
        }
        match own_chutes {
            Some(chutes) => changed[..count]
                .iter()
                .for_each(|&place| chutes[place].settle_among_obstacles(position)),
            None => self.phases[played % self.phases.len()]
                .iter()
                .for_each(|chute| chute.settle_among_obstacles(position)),
        }
    }

    #[inline(always)]
    pub fn are_beside(&self, a: usize, b: usize) -> bool {
        a.abs_diff(b) == self.length || a.abs_diff(b) == 1 && self.line_of[a] == self.line_of[b]
    }

    pub fn to_move(&self, pair: PlacePair) -> Move {
        let [a, b] = pair.map(|place| self.cell(place.into()));
        Move::new(a, b)
    }

    /// The row and column of a place on the board as it was given.
    pub fn cell(&self, place: usize) -> RowCol {
        self.cells[place]
    }
}

/// The chutes of one phase in which something can slide. `places` has the place of each cell, in reading order.
fn chutes(board: &Board, slides: &[Slide], places: &[u16]) -> Vec<Chute> {
    let stops_cards = |&cell: &usize| match board.mark(cell) {
        Mark::Plain => board.cells()[cell] == STONE,
        mark => mark == Mark::Hole(Holes::Stop),
    };
    let is_skipped = |cell: usize| u32::from(board.mark(cell) == Mark::Hole(Holes::Skip));
    let mut chutes = Vec::new();
    for line in slides.iter().flat_map(Slide::lines) {
        let line = Vec::from_iter(line.map(|(row, col)| row * board.cols() + col));
        for stretch in line.split(stops_cards) {
            let holes = stretch.iter().rev().fold(0, |holes, &cell| holes << 1 | is_skipped(cell));
            if stretch.len() - holes.count_ones() as usize > 1 {
                let [start, next] = [places[stretch[0]], places[stretch[1]]];
                let (step, length) = (next as i16 - start as i16, stretch.len() as u16);
                chutes.push(Chute { start, step, length, holes });
            }
        }
    }
    chutes
}

fn own_chutes(phases: &[Vec<Chute>], size: usize) -> Option<Vec<Chute>> {
    let [chutes] = phases else { return None };
    let mut own: Vec<_> =
        (0..size as u16).map(|start| Chute { start, step: 1, length: 1, holes: 0 }).collect();
    for &chute in chutes {
        for place in chute.places() {
            if std::mem::replace(&mut own[place], chute).length > 1 {
                return None;
            }
        }
    }
    Some(own)
}

/// Whether the byte of a position is a card that may be picked.
#[inline(always)]
pub fn is_loose(byte: u8) -> bool {
    (1..SLIDING_STONE).contains(&byte)
}
