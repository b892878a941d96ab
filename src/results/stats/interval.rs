//! Shares with 95% Wilson score intervals.

use super::counts::{Counts, slot};
use crate::request::precision::{self, Z};
use crate::{Game, Verdict};

/// One verdict's part of some boards.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Share {
    /// The verdict.
    pub verdict: Verdict,
    /// The boards that have it.
    pub count: u64,
    /// Their part of all the boards, from 0 to 1.
    pub share: f64,
    /// The low end of the 95% Wilson interval. It counts every `unknown` board against the verdict.
    pub low: f64,
    /// The high end, which counts every `unknown` board for it.
    pub high: f64,
    /// False for boards that were chosen by their verdicts, or that come from several conditions of an
    /// experiment. `low` and `high` are then 0 and 1.
    pub has_interval: bool,
}

/// The share of each of the game's verdicts. Of no boards, each is 0 and anything is possible.
pub fn shares(game: Game, counts: Counts) -> [Share; 3] {
    shares_with_repeats(game, counts, 1.0)
}

/// The shares among boards that are worth only one independent draw for every `design_effect` of them.
pub fn shares_with_repeats(game: Game, counts: Counts, design_effect: f64) -> [Share; 3] {
    let total = counts.total();
    let interval =
        |count: u64| wilson_of(count as f64 / design_effect, total as f64 / design_effect);
    let unknown = if game.verdicts().contains(&Verdict::Unknown) {
        counts.0[slot(Verdict::Unknown)]
    } else {
        0
    };
    game.verdicts().map(|verdict| {
        let count = counts.0[slot(verdict)];
        let at_most = if verdict == Verdict::Unknown { count } else { count + unknown };
        let share = count as f64 / total.max(1) as f64;
        let (low, high) = (interval(count).0, interval(at_most).1);
        Share { verdict, count, share, low, high, has_interval: true }
    })
}

/// For `k` out of `n`.
pub fn wilson_of(k: f64, n: f64) -> (f64, f64) {
    let centre = (k + Z * Z / 2.0) / (n + Z * Z);
    let half_width = Z * (k * (n - k) / n + Z * Z / 4.0).sqrt() / (n + Z * Z);
    // The ends are exact, where rounding would leave a trace.
    let low = if k == 0.0 { 0.0 } else { centre - half_width };
    let high = if k == n { 1.0 } else { centre + half_width };
    (low, high)
}

impl Share {
    pub(crate) fn without_interval(self) -> Self {
        Self { low: 0.0, high: 1.0, has_interval: false, ..self }
    }

    /// The fewest boards whose interval is at most `half_width` either way, whatever the share.
    pub fn count_for(half_width: f64) -> u64 {
        precision::count_for(half_width)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn wilson(count: u64, total: u64) -> (f64, f64) {
        wilson_of(count as f64, total as f64)
    }

    /// The four examples of Newcombe (1998), Statistics in Medicine 17, 857-872, and one at n.
    #[test]
    fn intervals_match_published_values() {
        let cases = [
            (81, 263, 0.2553, 0.3662),
            (15, 148, 0.0624, 0.1605),
            (0, 20, 0.0, 0.1611),
            (1, 29, 0.0061, 0.1718),
            (20, 20, 0.8389, 1.0),
        ];
        for (count, total, low, high) in cases {
            let found = wilson(count, total);
            assert!(
                (found.0 - low).abs() < 5e-5 && (found.1 - high).abs() < 5e-5,
                "{count}/{total}: {found:?}"
            );
        }
        assert_eq!((wilson(0, 20).0, wilson(20, 20).1, wilson(0, 0)), (0.0, 1.0, (0.0, 1.0)));
    }

    #[test]
    fn unknown_boards_count_both_ways() {
        let [yes, no, unknown] = shares(Game::LianLianKan, Counts([70, 20, 10]));
        assert_eq!((yes.low, yes.high), (wilson(70, 100).0, wilson(80, 100).1));
        assert_eq!((no.low, no.high), (wilson(20, 100).0, wilson(30, 100).1));
        assert_eq!((unknown.low, unknown.high), wilson(10, 100));
        let [escape, ..] = shares(Game::Matrix, Counts([70, 20, 10]));
        assert_eq!((escape.low, escape.high), wilson(70, 100));
    }

    #[test]
    fn the_count_for_a_precision_is_just_enough() {
        let half_width = |n: u64| (wilson(n / 2, n).1 - wilson(n / 2, n).0) / 2.0;
        for wanted in [0.05, 0.01, 0.001] {
            let count = Share::count_for(wanted);
            assert!(half_width(count) <= wanted && half_width(count - 2) > wanted);
        }
    }
}
