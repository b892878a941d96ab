//! The Lian Lian Kan families.

mod deep;
mod detour;
mod uniform;

use super::family::{Family, FamilyDescription, climb, first_of};
use super::{MIXED, Options, Span};
use crate::base::rng::SeededRng;
use crate::lianliankan::analysis::openings;
use crate::lianliankan::board::{CONTEST_KINDS, CONTEST_SIDE, EMPTY, KINDS, STONE, is_card};
use crate::lianliankan::players::lucky_games;
use crate::lianliankan::{self, Board, Meter, Rules};
use crate::{Error, Stop, Verdict};
use uniform::Uniform;

/// The family of boards that only a search shows to be lost.
pub const DEEP: &str = "deep";

/// The first is the default.
pub const FAMILIES: [Family<Setup, Board>; 8] = [
    Family {
        about: FamilyDescription {
            name: "uniform",
            purpose: "cards shuffled uniformly",
            effort: 1,
            only: None,
        },
        make: |setup, rng| Some(setup.plain.deal(rng)),
    },
    Family {
        about: FamilyDescription {
            name: "trap",
            purpose: "clearable, but greedy play fails",
            effort: 64,
            only: Some(Verdict::Yes),
        },
        make: trap,
    },
    Family {
        about: FamilyDescription {
            name: "border",
            purpose: "clearable only if links may run outside",
            effort: 64,
            only: None,
        },
        make: border,
    },
    Family {
        about: FamilyDescription {
            name: "detour",
            purpose: "needs a two-turn link that a shortest-path search misses",
            effort: 256,
            only: Some(Verdict::Yes),
        },
        make: detour::make,
    },
    Family {
        about: FamilyDescription {
            name: "knot",
            purpose: "a knot in a sea of free cards; breaks plain backtracking",
            effort: 64,
            only: None,
        },
        make: knot,
    },
    Family {
        about: FamilyDescription {
            name: "tight",
            purpose: "one or two opening moves",
            effort: 256,
            only: None,
        },
        make: tight,
    },
    Family {
        about: FamilyDescription {
            name: "extreme",
            purpose: "the least and most rows, columns, cards and kinds",
            effort: 1,
            only: None,
        },
        make: extreme,
    },
    Family {
        about: FamilyDescription {
            name: DEEP,
            purpose: "small, full and lost, though only a search shows it",
            effort: 64,
            only: Some(Verdict::No),
        },
        make: deep::make,
    },
];

/// A family passes over a candidate that takes longer than this to solve.
const NODES: u64 = 20_000;

/// The options, and dealers that keep to them while leaning different ways where they are silent.
#[derive(Clone, Debug)]
pub struct Setup {
    options: Options,
    plain: Uniform,
    /// Full boards with many kinds.
    crowded: Uniform,
    /// Full boards of the smallest sizes.
    smallest: Vec<Uniform>,
    pub stop: Stop,
}

impl Setup {
    pub fn new(options: &Options) -> Result<Self, Error> {
        let plain = Uniform::new(options)?;
        let crowded =
            Uniform::new(&Options { copies: options.copies.or(Some(2)), ..options.clone() })?;
        let has_deep =
            options.family.as_deref().is_some_and(|name| [DEEP, MIXED.name].contains(&name));
        let smallest = if has_deep { deep::dealers(options, plain.sizes()) } else { Vec::new() };
        Ok(Self { options: options.clone(), plain, crowded, smallest, stop: Stop::new() })
    }

    pub fn effort(&self) -> usize {
        self.plain.effort(self.options.rules)
    }

    pub fn outline(&self) -> Option<Board> {
        self.plain.outline()
    }

    pub fn ensure_room_for_kinds(&self) -> Result<(), Error> {
        self.plain.ensure_room_for_kinds()
    }

    fn verdict(&self, board: &Board) -> Verdict {
        self.verdict_under(self.options.rules, board)
    }

    fn verdict_under(&self, rules: Rules, board: &Board) -> Verdict {
        lianliankan::decide(board, rules, Meter::until(NODES, Some(&self.stop)), false).verdict
    }

    /// `options` with the ranges that the plain dealer draws from.
    pub fn resolved(&self, options: Options) -> Options {
        self.plain.resolved(options)
    }

    fn deal(&self, rng: &mut SeededRng) -> Board {
        if rng.one_in(2) { &self.plain } else { &self.crowded }.deal(rng)
    }

    /// Swaps two cells that can hold a card. Under a mask, both must hold one.
    fn swap(&self, board: &Board, rng: &mut SeededRng) -> Board {
        let mut cells = board.cells().to_vec();
        let [a, b] = [(); 2].map(|()| rng.below(cells.len()));
        let movable = |cell: u8| is_card(cell) || cell == EMPTY && self.options.mask.is_none();
        if movable(cells[a]) && movable(cells[b]) {
            cells.swap(a, b);
        }
        board.with_cells(cells)
    }
}

fn trap(setup: &Setup, rng: &mut SeededRng) -> Option<Board> {
    let rules = setup.options.rules;
    let is_trap = |board: &Board| {
        lucky_games(board, rules, 1, &setup.stop) == 0
            && setup.verdict(board) == Verdict::Yes
            && lucky_games(board, rules, 12, &setup.stop) <= 4
    };
    first_of(50_000, &setup.stop, || Some(setup.deal(rng)).filter(is_trap))
}

fn border(setup: &Setup, rng: &mut SeededRng) -> Option<Board> {
    let verdict = |board: &Board, outside: bool| {
        setup.verdict_under(Rules { outside, ..setup.options.rules }, board)
    };
    let decides = |board: &Board| {
        verdict(board, false) == Verdict::No && verdict(board, true) == Verdict::Yes
    };
    first_of(50_000, &setup.stop, || Some(setup.deal(rng)).filter(decides))
}

/// Every card becomes the last kind, but for a few of the other kinds near one corner.
fn knot(setup: &Setup, rng: &mut SeededRng) -> Option<Board> {
    let wanted = rng.pick(&[Verdict::Yes, Verdict::No]);
    first_of(50_000, &setup.stop, || {
        let board = setup.crowded.deal(rng);
        let (rows, cols, sea) = (board.rows(), board.cols(), board.kinds().checked_sub(1)?);
        let corner = (rng.pick(&[0, rows - 1]), rng.pick(&[0, cols - 1]));
        let (height, width) = (rng.between(2, 4), rng.between(3, 4));
        let mut cells = board.cells().to_vec();
        let mut knot = Vec::new();
        for (index, cell) in cells.iter_mut().enumerate().filter(|(_, cell)| is_card(**cell)) {
            *cell = KINDS[sea];
            if (index / cols).abs_diff(corner.0) < height
                && (index % cols).abs_diff(corner.1) < width
            {
                knot.push(index);
            }
        }
        rng.shuffle(&mut knot);
        for (number, pair) in knot.chunks_exact(2).take(rng.between(3, 6)).enumerate() {
            pair.iter().for_each(|&index| cells[index] = KINDS[number % sea.max(1)]);
        }
        let knotted = board.with_cells(cells);
        let sea_cards = knotted.cells().iter().filter(|&&cell| cell == KINDS[sea]).count();
        let fits = knotted.kinds() == board.kinds() && 3 * sea_cards >= board.cards();
        let tangled = || {
            wanted == Verdict::No || lucky_games(&knotted, setup.options.rules, 1, &setup.stop) == 0
        };
        (fits && setup.verdict(&knotted) == wanted && tangled()).then_some(knotted)
    })
}

fn tight(setup: &Setup, rng: &mut SeededRng) -> Option<Board> {
    let score = |board: &Board| match openings(board, setup.options.rules).len() as i32 {
        0 => -3,
        moves => -moves,
    };
    first_of(50, &setup.stop, || {
        climb(setup.crowded.deal(rng), 3000, -2, &setup.stop, |board| setup.swap(board, rng), score)
    })
}

fn extreme(setup: &Setup, rng: &mut SeededRng) -> Option<Board> {
    let options = &setup.options;
    first_of(1000, &setup.stop, || {
        let mut end = |asked: Option<Span>, usual: Span| {
            let span = asked.unwrap_or(usual);
            rng.pick(&[span.low, span.high])
        };
        let side = |of_mask: fn(&Board) -> usize| {
            options.mask.as_ref().map_or(Span::from(2..=CONTEST_SIDE), |mask| of_mask(mask).into())
        };
        let (rows, cols) =
            (end(options.rows, side(Board::rows)), end(options.cols, side(Board::cols)));
        let stones =
            options.mask.iter().flat_map(Board::cells).filter(|&&cell| cell == STONE).count();
        let room = (rows * cols).saturating_sub(stones) / 2 * 2;
        let fewest = end(None, Span::from(0..=2));
        let cards = end(
            options.cards.map(|cards| cards.up_to(room.max(cards.low))),
            Span::from(fewest..=room),
        );
        let kinds = end(options.kinds, Span::from(cards.min(1)..=CONTEST_KINDS.min(cards / 2)));
        let [rows, cols, cards, kinds] = [rows, cols, cards, kinds].map(|value| Some(value.into()));
        Some(Uniform::new(&Options { rows, cols, cards, kinds, ..options.clone() }).ok()?.deal(rng))
    })
}
