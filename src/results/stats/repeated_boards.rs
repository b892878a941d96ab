//! How often the boards of some files repeat. A pack's twin levels share their deals, and a file of
//! those rows does not say so; counted as independent draws, they would give too narrow an interval.
//!
//! It keeps the boards whose hashes are the lowest, each with its count. That is a fair sample of the
//! different boards, in bounded memory, and the same wherever the input was cut. It is stored in
//! `tally.json`, so its fields are part of the results format.

use super::digest::hash_of;
use crate::Puzzle;
use crate::lianliankan::Board;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

const SAMPLE: usize = 2048;
/// The repeats that chance is allowed, in standard deviations above their mean.
const CHANCE_MARGIN: f64 = 5.0;
/// A design effect below this could come from chance alone, and would change an interval by under 5%.
const LEAST_EFFECT: f64 = 1.1;
/// These bits of a key come from the rules too. The others come from the cells alone, so the keys of one
/// deal under different rules are neighbours, and enter the sample together.
const RULE_BITS: u64 = 0xffff;

/// Which boards count as copies of each other.
#[derive(Clone, Copy)]
pub enum Copies {
    /// For a share within one set of rules.
    UnderSameRules,
    /// For a share that pools them. A deal's verdicts under two sets of rules are far from independent.
    UnderAnyRules,
}

/// `hash` covers the puzzle's rules too.
#[inline]
pub fn key_of(puzzle: &Puzzle, hash: u64) -> u64 {
    hash_of(puzzle, "") & !RULE_BITS | hash & RULE_BITS
}

/// By hash: how often a board came, and in how many ways its cells can be arranged, as a power of two.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct RepeatedBoards(#[serde(with = "super::tally::listed")] BTreeMap<u64, (u64, u16)>);

impl RepeatedBoards {
    /// `hash` is from [`key_of`].
    #[inline]
    pub fn add(&mut self, hash: u64, board: &Board) {
        if hash <= self.highest_hash() {
            self.0.entry(hash).or_insert_with(|| (0, log2_of_arrangements(board))).0 += 1;
            self.trim();
        }
    }

    /// No board with a higher hash can come into the sample any more.
    #[inline]
    pub fn highest_hash(&self) -> u64 {
        self.0
            .last_key_value()
            .filter(|_| self.0.len() >= SAMPLE)
            .map_or(u64::MAX, |(&hash, _)| hash)
    }

    pub fn merge(&mut self, other: &Self) {
        for (&hash, &(count, arrangements)) in other.0.range(..=self.highest_hash()) {
            self.0.entry(hash).or_insert((0, arrangements)).0 += count;
        }
        self.trim();
    }

    fn trim(&mut self) {
        while self.0.len() > SAMPLE {
            self.0.pop_last();
        }
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Kish's design effect among `total` boards: how many copies a board has, on average.
    ///
    /// Independent deals of a small board repeat too, and that takes nothing from them. So copies count
    /// only beyond those that a uniform dealer would give.
    pub fn design_effect(&self, total: u64, which: Copies) -> f64 {
        let ignored = match which {
            Copies::UnderSameRules => 0,
            Copies::UnderAnyRules => RULE_BITS,
        };
        let (sample, mut boards, mut copies) = (Vec::from_iter(&self.0), 0.0, 0.0);
        for alike in sample.chunk_by(|(a, _), (b, _)| *a | ignored == *b | ignored) {
            let count: u64 = alike.iter().map(|(_, (count, _))| count).sum();
            let (_, &(_, arrangements)) = alike[0];
            let (count, by_chance) =
                (count as f64, total as f64 * (-f64::from(arrangements)).exp2());
            let is_repeated = count - 1.0 > by_chance + CHANCE_MARGIN * by_chance.sqrt();
            boards += count;
            copies += count * if is_repeated { count - by_chance } else { 1.0 };
        }
        Some(copies / boards).filter(|&effect| effect >= LEAST_EFFECT).unwrap_or(1.0)
    }
}

/// The multinomial coefficient of the cards and the empty cells, rounded down to a power of two.
fn log2_of_arrangements(board: &Board) -> u16 {
    let (mut seen, mut log2) = ([0_u16; 256], 0.0);
    let cells = board.cells().iter().filter(|&&cell| cell != crate::lianliankan::board::STONE);
    for (place, &cell) in (1_u16..).zip(cells) {
        seen[usize::from(cell)] += 1;
        log2 += (f64::from(place) / f64::from(seen[usize::from(cell)])).log2();
    }
    (log2 + 1e-6) as u16
}

#[test]
fn copies_count_and_chance_does_not() {
    use crate::Game;
    use crate::generators::{Generator, Options};
    let effect = |options: &[(&str, &str)], deals: u64, copies: u64| {
        let mut named = Options::default();
        options.iter().for_each(|(name, value)| drop(named.set(name, value)));
        let generator = Generator::new(Game::LianLianKan, &named, 1).unwrap();
        let mut halves = [RepeatedBoards::default(), RepeatedBoards::default()];
        for index in 0..deals * copies {
            let puzzle = generator.board(index % deals).unwrap();
            let Puzzle::LianLianKan(board, _) = &puzzle else { unreachable!() };
            halves[usize::from(index % 7 < 3)].add(hash_of(&puzzle, ""), board);
        }
        let [mut whole, other] = halves;
        whole.merge(&other);
        whole.design_effect(deals * copies, Copies::UnderAnyRules)
    };
    let shape = |cols, kinds| [("rows", "2"), ("cols", cols), ("kinds", kinds), ("copies", "2")];
    assert_eq!(
        [
            effect(&[], 30_000, 1),
            effect(&shape("3", "3"), 5000, 1),
            effect(&shape("5", "5"), 9000, 1)
        ],
        [1.0; 3]
    );
    for deals in (20..400).step_by(20) {
        assert_eq!(effect(&shape("3", "3"), deals, 1), 1.0, "{deals} deals");
    }
    assert!((effect(&shape("10", "10"), 3000, 5) - 5.0).abs() < 1e-6);
    assert!((effect(&shape("4", "4"), 200, 20) - 20.0).abs() < 2.0);
}
