//! A named way of making boards, and the two searches that families are built from.

use crate::base::rng::SeededRng;
use crate::{Stop, Verdict};

/// What `--help` and the report page say about a family.
#[derive(Clone, Copy, Debug)]
pub struct FamilyDescription {
    pub name: &'static str,
    pub purpose: &'static str,
    /// A guess at the time to make and solve one board, out of `CHUNK_EFFORT`.
    pub effort: usize,
    /// The verdict that its boards always have, if there is one.
    pub only: Option<Verdict>,
}

impl FamilyDescription {
    /// Whether chance alone makes its boards, with no search.
    pub fn is_by_chance(&self) -> bool {
        ["scatter", "maze", "uniform"].contains(&self.name)
    }
}

/// One row of a game's table of families. `make` gives up with `None`.
pub struct Family<Setup, Board> {
    pub about: FamilyDescription,
    pub make: fn(&Setup, &mut SeededRng) -> Option<Board>,
}

/// The first of up to `tries` attempts that succeeds.
pub fn first_of<T>(tries: usize, stop: &Stop, mut attempt: impl FnMut() -> Option<T>) -> Option<T> {
    (0..tries).take_while(|_| !stop.is_requested()).find_map(|_| attempt())
}

/// Local search: keeps each small change that does not lower the score, until it reaches `goal`.
pub fn climb<T>(
    mut best: T,
    steps: usize,
    goal: i32,
    stop: &Stop,
    mut change: impl FnMut(&T) -> T,
    score: impl Fn(&T) -> i32,
) -> Option<T> {
    let mut best_score = score(&best);
    for _ in 0..steps {
        if best_score >= goal || stop.is_requested() {
            break;
        }
        let candidate = change(&best);
        let candidate_score = score(&candidate);
        if candidate_score >= best_score {
            (best, best_score) = (candidate, candidate_score);
        }
    }
    (best_score >= goal).then_some(best)
}
