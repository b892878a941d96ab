//! Matrix boards made by chance alone. What a seed gives here must never change.

use crate::base::bits::ones;
use crate::base::rng::SeededRng;
use crate::generators::{Options, Span};
use crate::matrix::Board;
use crate::matrix::board::FEWEST_WALLS;
use crate::matrix::squares::{beside_two, spread};
use crate::{Error, Stop};

/// The squares that are not taken by the runner and the two agents.
const SPARE: usize = 64 - 3;
const SCATTER_WALLS: Span = Span { low: FEWEST_WALLS, high: 40 };
const MAZE_WALLS: Span = Span { low: FEWEST_WALLS, high: FEWEST_WALLS };

/// How many walls and phones a board may have.
#[derive(Clone, Debug)]
pub struct Setup {
    walls: Option<Span>,
    phones: Span,
    /// No number of phones was asked for.
    pub phones_are_free: bool,
    pub stop: Stop,
}

impl Setup {
    pub fn new(options: &Options) -> Result<Self, Error> {
        let why = "the statement asks for at least 32 walls, and three squares hold the pieces";
        let walls = options
            .walls
            .map(|walls| walls.within("walls", FEWEST_WALLS..=SPARE, why))
            .transpose()?;
        let room = SPARE - walls.map_or(FEWEST_WALLS, |walls| walls.low);
        let phones = options.phones.unwrap_or(Span::from(room.min(1)..=4));
        phones.up_to(room.max(phones.low)).within("phones", 0..=room, "the walls leave no room")?;
        Ok(Self { walls, phones, phones_are_free: options.phones.is_none(), stop: Stop::new() })
    }

    /// `options` with the ranges that `scatter`, or else `maze`, draws from.
    pub fn resolved(&self, is_scatter: bool, options: Options) -> Options {
        let walls = self.walls(if is_scatter { SCATTER_WALLS } else { MAZE_WALLS });
        Options {
            walls: Some(walls),
            phones: Some(self.phones.up_to(SPARE - walls.low)),
            ..options
        }
    }

    /// Whether the board has the walls and phones that were asked for.
    pub fn allows(&self, board: &Board) -> bool {
        let has = |span: Span, count: usize| (span.low..=span.high).contains(&count);
        self.walls.is_none_or(|walls| has(walls, board.walls()))
            && (self.phones_are_free || has(self.phones, board.phones()))
    }

    #[inline]
    fn walls(&self, usual: Span) -> Span {
        self.walls.unwrap_or(usual).up_to(SPARE - self.phones.low)
    }

    /// Walls first, then as many phones as were asked for and fit.
    #[inline]
    fn draw(&self, usual_walls: Span, rng: &mut SeededRng) -> (usize, usize) {
        let walls = self.walls(usual_walls).draw(rng);
        (walls, self.phones.up_to(SPARE - walls).draw(rng))
    }
}

/// Every arrangement of the drawn numbers of walls and phones is equally likely.
#[inline]
pub fn scatter(setup: &Setup, rng: &mut SeededRng) -> Board {
    let (walls, phones) = setup.draw(SCATTER_WALLS, rng);
    // Random bits are about half walls. Adding or removing random squares until the count is
    // right treats all squares alike, so the result is uniform.
    let mut open = rng.bits();
    let mut squares = Squares::new(rng);
    let count = open.count_zeros() as usize;
    open ^= squares.take(count.abs_diff(walls), if count < walls { open } else { !open });
    place_pieces(open, phones, squares)
}

/// Connected floor grown square by square, seldom closing a loop.
pub fn maze(setup: &Setup, rng: &mut SeededRng) -> Board {
    let (walls, phones) = setup.draw(MAZE_WALLS, rng);
    let mut squares = Squares::new(rng);
    let mut open = squares.take(1, !0);
    for _ in 1..64 - walls {
        let rim = spread(open) & !open;
        let corridors = rim & !beside_two(open);
        let loops_allowed = corridors == 0 || squares.next() < 16;
        open |= squares.take(1, if loops_allowed { rim } else { corridors });
    }
    place_pieces(open, phones, squares)
}

#[inline]
fn place_pieces(open: u64, phones: usize, mut squares: Squares) -> Board {
    let runner = squares.take(1, open);
    let agents = squares.take(2, open & !runner);
    Board { open, runner, agents, phones: squares.take(phones, open & !(runner | agents)) }
}

/// One random square of `set`, or none if it is empty.
pub fn one_of(set: u64, rng: &mut SeededRng) -> u64 {
    ones(set).nth(rng.below(set.count_ones() as usize)).map_or(0, |square| 1 << square)
}

/// Random squares, ten from each random word.
struct Squares<'a> {
    rng: &'a mut SeededRng,
    /// The unused bits, below a single marker bit.
    bits: u64,
}

impl<'a> Squares<'a> {
    #[inline]
    fn new(rng: &'a mut SeededRng) -> Self {
        Self { rng, bits: 1 }
    }

    #[inline]
    fn next(&mut self) -> u64 {
        if self.bits == 1 {
            self.bits = self.rng.bits() >> 4 | 1 << 60;
        }
        let square = self.bits & 63;
        self.bits >>= 6;
        square
    }

    /// `count` different squares of `set`, which must have that many.
    #[inline]
    fn take(&mut self, mut count: usize, set: u64) -> u64 {
        let mut rest = set;
        while count > 0 {
            let square = self.next();
            count -= (rest >> square & 1) as usize;
            rest &= !(1 << square);
        }
        set ^ rest
    }
}
