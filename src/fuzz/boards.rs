//! The boards that a program is tried on, small ones first.

use super::scope::Scope;
use super::slowest::Slowest;
use super::trial::{Case, USUAL_BUDGET};
use super::variants::{look_alike, mutant};
use crate::base::rng::SeededRng;
use crate::generators::{DEEP, Generator, MIXED, Options};
use crate::lianliankan::board::EMPTY;
use crate::{Error, Game, Puzzle, Stop};
use std::sync::OnceLock;
use std::time::{Duration, Instant};

/// This many boards come from the smallest size before any is larger. A slow program then shows
/// its wrong answers before it shows that it is slow.
pub const SMALL_FIRST: u64 = 500;
/// One board in this many gets an odd count, which the statement allows.
const ODD_EVERY: u64 = 20;
/// So many boards show which rule for the border a program takes.
const TELLING_BOARDS: usize = 8;
const REMEMBERED: usize = 4096;
/// The nodes for a variant. If it needs more, another one is cheaper.
const VARIANT_BUDGET: u64 = 2000;
/// Where the scope is narrow, most variants fall outside it.
const VARIANT_TRIES: usize = 8;
/// Within narrow ranges a family can search for seconds. `mixed` has others to turn to, so it gets this long for a board.
const PATIENCE: Duration = Duration::from_millis(100);

pub struct CaseMaker {
    scope: Scope,
    /// From the smallest boards to the largest.
    sizes: Vec<Generator>,
    /// Present if the family is `mixed`, and the game has the family `deep`.
    deep: Option<Generator>,
    /// The first cases, once made, since a suite tries each solution on the same ones.
    first: Vec<OnceLock<Option<Case>>>,
    other_border: OnceLock<Option<Box<Self>>>,
    stop: Stop,
}

impl CaseMaker {
    pub fn new(
        game: Game,
        scope: &Scope,
        family: &str,
        seed: u64,
        stop: &Stop,
    ) -> Result<Self, Error> {
        let generator = |options: Options, family: &str| {
            let options = Options { family: Some(family.to_owned()), ..options };
            let mut generator = Generator::new(game, &options, seed)?;
            generator.stop_on(stop.clone());
            if scope.has_ranges() {
                generator.drop_futile_families();
            }
            Ok::<_, Error>(generator)
        };
        let smaller = match game {
            Game::Matrix => Vec::new(),
            Game::LianLianKan => vec![scope.up_to(5, Some(12)), scope.up_to(6, None)],
        };
        // The scope may have no board so small.
        let mut sizes =
            Vec::from_iter(smaller.into_iter().flat_map(|small| generator(small, family)));
        sizes.push(generator(scope.0.clone(), family)?);
        let deep = generator(scope.up_to(5, None), DEEP).ok().filter(|_| family == MIXED.name);
        let (first, other_border) = (vec![OnceLock::new(); REMEMBERED], OnceLock::new());
        Ok(Self { scope: scope.clone(), sizes, deep, first, other_border, stop: stop.clone() })
    }

    /// Boards like its own, under the other rule for the border.
    pub fn under_other_border(&self) -> Option<&Self> {
        let make = || {
            let (own, rules) = (&self.sizes[0], self.scope.0.rules.with_other_border());
            let scope = Scope(Options { rules, ..self.scope.0.clone() });
            Self::new(own.game(), &scope, own.family().name, own.seed(), &self.stop)
                .ok()
                .map(Box::new)
        };
        self.other_border.get_or_init(make).as_deref()
    }

    /// A few cases that have the other verdict under the other rule for the border, as far as they turn up
    /// in this `time`. They are `mixed`, since one family alone may have none.
    pub fn telling_cases(&self, time: Duration) -> Result<Vec<Case>, Error> {
        let (own, stop) = (&self.sizes[0], self.stop.until(Instant::now() + time));
        let mixed = Self::new(own.game(), &self.scope, MIXED.name, own.seed(), &stop)?;
        let tells = |case: &Case| {
            case.under_other_border(USUAL_BUDGET).is_some_and(|other| other.verdict != case.verdict)
        };
        let indices = (1..=SMALL_FIRST).take_while(|_| !stop.is_requested());
        Ok(indices
            .filter_map(|index| mixed.make(index))
            .filter(tells)
            .take(TELLING_BOARDS)
            .collect())
    }

    /// Case number `index`, from 1. `None` if no size gave a board that we can decide.
    pub fn case(&self, index: u64) -> Option<Case> {
        match self.first.get(index as usize) {
            Some(known) => known.get_or_init(|| self.make(index)).clone(),
            None => self.make(index),
        }
    }

    pub fn has_deep_cases(&self) -> bool {
        self.deep.is_some()
    }

    /// Case number `index` of the family `deep`.
    pub fn deep_case(&self, index: u64) -> Option<Case> {
        self.scope.case(self.board(self.deep.as_ref()?, index)?)
    }

    /// Variant number `index`, of one of the `fresh` boards or of the `slowest`. Without those, it gets no
    /// more cards. `None` if it is not quickly decided, or is outside the scope.
    pub fn variant(&self, index: u64, fresh: &[Case], slowest: Option<&Slowest>) -> Option<Case> {
        let rng = &mut SeededRng::new(!self.sizes[0].seed(), index);
        let vary = |_| match slowest.filter(|_| rng.one_in(2)).and_then(|slowest| slowest.any(rng))
        {
            Some(slow) => {
                Some((0..rng.below(3)).fold(mutant(slow, rng), |parent, _| mutant(&parent, rng)))
            }
            None => {
                let original = fresh.get(rng.below(fresh.len().max(1)))?;
                Some(look_alike(&original.puzzle, slowest.is_some(), rng))
            }
        };
        let puzzle =
            (0..VARIANT_TRIES).filter_map(vary).find(|puzzle| self.scope.has_size_of(puzzle))?;
        self.scope.case_within(VARIANT_BUDGET, puzzle)
    }

    fn make(&self, index: u64) -> Option<Case> {
        let size =
            if index <= SMALL_FIRST { 0 } else { (index / 2 % self.sizes.len() as u64) as usize };
        let puzzle =
            self.sizes[size..].iter().find_map(|generator| self.board(generator, index))?;
        let odd = match &puzzle {
            Puzzle::LianLianKan(board, rules) if index.is_multiple_of(ODD_EVERY) => {
                let cell = SeededRng::new(self.sizes[0].seed(), !index).below(board.cells().len());
                let with = |symbol: u8| {
                    let mut cells = board.cells().to_vec();
                    cells[cell] = symbol;
                    Puzzle::LianLianKan(board.with_cells(cells), *rules)
                };
                // Where the number of cards is fixed, one of them changes its kind.
                let symbols =
                    [EMPTY, b'A', b'B'].into_iter().filter(|&symbol| symbol != board.cells()[cell]);
                symbols.map(with).find(|odd| self.scope.has_size_of(odd))
            }
            _ => None,
        };
        self.scope.case(odd.unwrap_or(puzzle))
    }

    fn board(&self, generator: &Generator, index: u64) -> Option<Puzzle> {
        if !self.scope.has_ranges() || self.sizes[0].family().name != MIXED.name {
            return generator.board(index).ok();
        }
        let mut hasty = generator.clone();
        hasty.stop_on(self.stop.until(Instant::now() + PATIENCE));
        hasty.board(index).ok()
    }
}
