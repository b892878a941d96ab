//! The tests that every suite has: each family, each verdict, and the extremes of the scope.

use super::scope::Scope;
use super::trial::{Case, Test};
use crate::generators::{Generator, MIXED, Options, families, longest_game};
use crate::lianliankan::board::{EMPTY, is_card};
use crate::{Error, Game, Puzzle, Stop};
use rayon::prelude::*;

/// A family's test has up to this many boards with each verdict, out of its first few.
const PER_VERDICT: usize = 2;
const CANDIDATES: u64 = 40;

/// Boards at the limits, as options of the default family.
const MATRIX_EXTREMES: [&str; 6] = [
    "walls=32 phones=1",
    "walls=32 phones=29",
    "walls=32 phones=0",
    "walls=60 phones=1",
    "walls=61 phones=0",
    "family=maze walls=58 phones=1",
];
const CARD_EXTREMES: [&str; 8] = [
    "rows=2 cols=2 cards=0",
    "rows=2 cols=2 cards=4 kinds=1",
    "rows=2 cols=2 cards=4 kinds=2 verdict=no",
    "rows=2 cols=10 cards=20 kinds=4",
    "rows=10 cols=2 cards=20 kinds=4",
    "rows=10 cols=10 cards=0",
    "rows=10 cols=10 cards=100 kinds=1",
    "rows=10 cols=10 cards=100 kinds=4",
];

pub fn tests(game: Game, scope: &Scope, seed: u64, stop: &Stop) -> Result<Vec<Test>, Error> {
    let generator = |options: Options| {
        let mut generator = Generator::new(game, &options, seed).ok()?;
        generator.stop_on(stop.clone());
        Some(generator)
    };
    // A family can take seconds to give up, so one whose first board fails is asked for no more.
    let of_family = |name: &str| {
        let generator = generator(Options { family: Some(name.to_owned()), ..scope.0.clone() })?;
        (!scope.has_ranges() || generator.board(1).is_ok()).then_some(generator)
    };
    let case = |puzzle: Puzzle| scope.case(puzzle);
    let mut tests = Vec::new();
    // A family that the options rule out has no test.
    for (name, generator) in families(game)
        .filter(|&(name, _)| name != MIXED.name)
        .filter_map(|(name, _)| Some((name, of_family(name)?)))
    {
        let has_one_verdict = generator.family().only.is_some();
        let found: Vec<Case> = (1..=if has_one_verdict { PER_VERDICT as u64 } else { CANDIDATES })
            .into_par_iter()
            .filter_map(|index| case(generator.board(index).ok()?))
            .collect();
        let is_early = |&index: &usize| {
            found[..index].iter().filter(|case| case.verdict == found[index].verdict).count()
                < PER_VERDICT
        };
        tests.push(Test {
            purpose: format!("family {name}"),
            cases: (0..found.len()).filter(is_early).map(|index| found[index].clone()).collect(),
        });
    }
    let settings: &[&str] = if game == Game::Matrix { &MATRIX_EXTREMES } else { &CARD_EXTREMES };
    let mut extremes = Vec::new();
    for settings in settings {
        let mut options = Options {
            rules: scope.0.rules,
            unambiguous: scope.0.unambiguous,
            ..Options::default()
        };
        for (name, value) in settings.split(' ').filter_map(|setting| setting.split_once('=')) {
            options.set(name, value)?;
        }
        // The scope may have no such board, or make two extremes one.
        let board = generator(scope.nearest(options)).and_then(|generator| generator.board(1).ok());
        extremes.extend(board.filter(|board| !extremes.contains(board)));
    }
    let odd: Vec<Puzzle> = extremes
        .iter()
        .enumerate()
        .filter_map(|(index, puzzle)| with_odd_count(puzzle, index % 2 == 1))
        .collect();
    extremes.extend((game == Game::Matrix).then(longest_game).map(Puzzle::Matrix));
    for (purpose, boards) in [("extremes", extremes), ("odd counts", odd)] {
        tests.push(Test {
            purpose: purpose.to_owned(),
            cases: boards.into_iter().filter_map(case).collect(),
        });
    }
    tests.retain(|test| !test.cases.is_empty());
    stop.check().map(|()| tests)
}

/// With its first cell filled or emptied; or, if it `keeps_total`, with that card of another kind.
fn with_odd_count(puzzle: &Puzzle, keeps_total: bool) -> Option<Puzzle> {
    let Puzzle::LianLianKan(board, rules) = puzzle else { return None };
    let mut cells = board.cells().to_vec();
    cells[0] = match cells[0] {
        card if is_card(card) && !keeps_total => EMPTY,
        b'A' => b'B',
        _ => b'A',
    };
    Some(Puzzle::LianLianKan(board.with_cells(cells), *rules))
}
