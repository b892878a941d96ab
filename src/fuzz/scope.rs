//! The boards that a solution may be given. All that are tried, shrunk or written keep to it.

use super::trial::{Case, USUAL_BUDGET};
use crate::base::error::Result;
use crate::generators::{Options, Span};
use crate::lianliankan::board::{CONTEST_KINDS, CONTEST_SIDE};
use crate::matrix::board::SIDE;
use crate::{Game, Puzzle};

/// The squares of a Matrix board that the three pieces leave for walls and phones.
const SPARE_SQUARES: usize = SIDE * SIDE - 3;

/// Of its options, the ranges, the rules and `unambiguous` count.
#[derive(Clone, Default)]
pub struct Scope(pub Options);

impl Scope {
    /// Fails if a range belongs to the other game, or leaves the statement's limits.
    pub fn new(game: Game, options: Options) -> Result<Self> {
        options.check_game(game)?;
        for (name, span, limits) in [
            ("rows", options.rows, 2..=CONTEST_SIDE),
            ("cols", options.cols, 2..=CONTEST_SIDE),
            ("kinds", options.kinds, 1..=CONTEST_KINDS),
            ("cards", options.cards, 0..=CONTEST_SIDE * CONTEST_SIDE),
        ] {
            span.map(|span| span.within(name, limits, "the statement allows no other"))
                .transpose()?;
        }
        Ok(Self(options))
    }

    fn ranges(&self) -> [Option<Span>; 6] {
        let Options { rows, cols, walls, phones, cards, kinds, .. } = self.0;
        [rows, cols, walls, phones, cards, kinds]
    }

    pub fn has_ranges(&self) -> bool {
        self.ranges().iter().any(Option::is_some)
    }

    pub fn has_size_of(&self, puzzle: &Puzzle) -> bool {
        let facts = puzzle.facts();
        let counts = [
            Some(facts.rows),
            Some(facts.cols),
            Some(facts.walls),
            facts.phones,
            facts.cards,
            facts.kinds,
        ];
        let mut limited =
            self.ranges().into_iter().zip(counts).filter_map(|(span, count)| span.zip(count));
        limited.all(|(span, count)| (span.low..=span.high).contains(&count))
    }

    /// `None` for a board outside it, or one that we cannot decide and so cannot hold against anybody.
    pub fn case(&self, puzzle: Puzzle) -> Option<Case> {
        self.case_within(USUAL_BUDGET, puzzle)
    }

    pub fn case_within(&self, budget: u64, puzzle: Puzzle) -> Option<Case> {
        let case = Case::within(budget, Some(puzzle).filter(|puzzle| self.has_size_of(puzzle))?)?;
        let is_fair =
            || case.under_other_border(budget).is_some_and(|other| other.verdict == case.verdict);
        (!self.0.unambiguous || is_fair()).then_some(case)
    }

    /// Its options, for boards of at most this `side` and so many `cards`, as far as it has such boards.
    pub fn up_to(&self, side: usize, cards: Option<usize>) -> Options {
        let cut = |span: Option<Span>, least: usize, most: usize| {
            let span = span.unwrap_or(Span { low: least, high: most });
            Some(span.up_to(most.max(span.low)))
        };
        let cards = cards.map_or(self.0.cards, |most| cut(self.0.cards, 0, most));
        Options {
            rows: cut(self.0.rows, 2, side),
            cols: cut(self.0.cols, 2, side),
            cards,
            ..self.0.clone()
        }
    }

    /// `wanted` has one number for each range that it sets. This moves each to the nearest that is allowed.
    pub fn nearest(&self, wanted: Options) -> Options {
        let own = &self.0;
        let nearest = |number: Option<Span>, span: Option<Span>, most: usize| {
            let number = number?.low.min(most);
            Some(span.map_or(number, |span| number.clamp(span.low, span.high)))
        };
        let rows = nearest(wanted.rows, own.rows, usize::MAX);
        let cols = nearest(wanted.cols, own.cols, usize::MAX);
        let room = rows.zip(cols).map_or(0, |(rows, cols)| rows * cols / 2 * 2);
        let for_kinds = own.kinds.map_or(0, |kinds| 2 * kinds.low);
        let cards = wanted.cards.map(|cards| Span::from(cards.low.max(for_kinds)));
        let cards = nearest(cards, own.cards, room).map(|cards| cards / 2 * 2);
        let kinds = nearest(wanted.kinds, own.kinds, cards.unwrap_or(0) / 2);
        let fewest_phones = own.phones.map_or(0, |phones| phones.low);
        let walls = nearest(wanted.walls, own.walls, SPARE_SQUARES.saturating_sub(fewest_phones));
        let phones =
            nearest(wanted.phones, own.phones, SPARE_SQUARES.saturating_sub(walls.unwrap_or(0)));
        let [rows, cols, cards, walls, phones] =
            [rows, cols, cards, walls, phones].map(|number| number.map(Span::from));
        Options {
            rows,
            cols,
            cards,
            kinds: kinds.map(Span::from).or(own.kinds),
            walls,
            phones,
            ..wanted
        }
    }
}
