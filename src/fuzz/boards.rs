//! The boards that a program is tried on, small ones first.

use super::slowest::Slowest;
use super::trial::Case;
use super::variants::{look_alike, mutant};
use crate::base::rng::SeededRng;
use crate::generators::{Generator, Options, Span};
use crate::lianliankan::board::{EMPTY, is_card};
use crate::{Error, Game, Puzzle, Stop};
use std::sync::OnceLock;

/// This many boards come from the smallest size before any is larger. A slow program then shows
/// its wrong answers before it shows that it is slow.
pub const SMALL_FIRST: u64 = 500;
/// One board in this many gets an odd count, which the statement allows.
const ODD_EVERY: u64 = 20;
const REMEMBERED: usize = 4096;
/// The nodes for a variant. If it needs more, another one is cheaper.
const VARIANT_BUDGET: u64 = 2000;

pub struct CaseMaker {
    /// From the smallest boards to the largest.
    sizes: Vec<Generator>,
    /// The first cases, once made, since a suite tries each solution on the same ones.
    first: Vec<OnceLock<Option<Case>>>,
}

impl CaseMaker {
    pub fn new(game: Game, options: &Options, seed: u64, stop: &Stop) -> Result<Self, Error> {
        let up_to = |side: usize, cards: Option<Span>| {
            let side = Some(Span::from(2..=side));
            Options { rows: side, cols: side, cards, ..options.clone() }
        };
        let smaller = match game {
            Game::Matrix => Vec::new(),
            Game::LianLianKan => vec![up_to(5, Some(Span::from(0..=12))), up_to(6, None)],
        };
        let sizes =
            smaller.iter().chain([options]).map(|options| Generator::new(game, options, seed));
        let mut sizes: Vec<Generator> = sizes.collect::<Result<_, _>>()?;
        sizes.iter_mut().for_each(|generator| generator.stop_on(stop.clone()));
        Ok(Self { sizes, first: vec![OnceLock::new(); REMEMBERED] })
    }

    /// Case number `index`, from 1. `None` if no size gave a board that we can decide.
    pub fn case(&self, index: u64) -> Option<Case> {
        match self.first.get(index as usize) {
            Some(known) => known.get_or_init(|| self.make(index)).clone(),
            None => self.make(index),
        }
    }

    /// Variant number `index`, of one of the `fresh` boards or of the `slowest`. Without those, it gets no
    /// more cards. `None` if it is not quickly decided, or is ambiguous and must not be.
    pub fn variant(&self, index: u64, fresh: &[Case], slowest: Option<&Slowest>) -> Option<Case> {
        let rng = &mut SeededRng::new(!self.sizes[0].seed(), index);
        let puzzle = match slowest.filter(|_| rng.one_in(2)).and_then(|slowest| slowest.any(rng)) {
            Some(slow) => {
                (0..rng.below(3)).fold(mutant(slow, rng), |parent, _| mutant(&parent, rng))
            }
            None => {
                let original = fresh.get(rng.below(fresh.len().max(1)))?;
                look_alike(&original.puzzle, slowest.is_some(), rng)
            }
        };
        Case::within(VARIANT_BUDGET, puzzle, self.sizes[0].options().unambiguous)
    }

    fn make(&self, index: u64) -> Option<Case> {
        let size =
            if index <= SMALL_FIRST { 0 } else { (index / 2 % self.sizes.len() as u64) as usize };
        let puzzle = self.sizes[size..].iter().find_map(|generator| generator.board(index).ok())?;
        let puzzle = match puzzle {
            Puzzle::LianLianKan(board, rules) if index.is_multiple_of(ODD_EVERY) => {
                let mut cells = board.cells().to_vec();
                let cell = SeededRng::new(self.sizes[0].seed(), !index).below(cells.len());
                cells[cell] = if is_card(cells[cell]) { EMPTY } else { b'A' };
                Puzzle::LianLianKan(board.with_cells(cells), rules)
            }
            puzzle => puzzle,
        };
        Case::new(puzzle, self.sizes[0].options().unambiguous)
    }
}
