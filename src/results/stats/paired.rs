//! The difference between two shares of the same boards, with its 95% interval.
//!
//! It is method 10 of Newcombe (1998), "Improved confidence intervals for the difference between
//! binomial proportions based on paired data", Statistics in Medicine 17, 2635-2650: two Wilson
//! intervals, combined by the correlation between the two outcomes.

use super::counts::slot;
use super::interval::wilson_of;
use crate::{Game, Verdict};

/// Boards by their verdict before, and then by their verdict after.
pub type Changes = [[u64; 3]; 3];

/// How much one verdict's share has grown.
#[derive(Clone, Copy, Debug)]
pub struct Difference {
    pub verdict: Verdict,
    pub before: f64,
    pub after: f64,
    /// Each end takes every `unknown` board in the way that moves it furthest.
    pub low: f64,
    pub high: f64,
}

/// The boards are worth one independent draw for every `design_effect` of them.
pub fn differences(game: Game, changes: &Changes, design_effect: f64) -> [Difference; 3] {
    game.verdicts().map(|verdict| {
        let surely = |found: Verdict| found == verdict;
        let possibly = |found: Verdict| found == verdict || found == Verdict::Unknown;
        let table = |before: &dyn Fn(Verdict) -> bool, after: &dyn Fn(Verdict) -> bool| {
            let mut table = [[0.0; 2]; 2];
            for (from, to) in
                game.verdicts().into_iter().flat_map(|from| game.verdicts().map(|to| (from, to)))
            {
                table[usize::from(!after(to))][usize::from(!before(from))] +=
                    changes[slot(from)][slot(to)] as f64 / design_effect;
            }
            table
        };
        let [[both, gained], [lost, neither]] = table(&surely, &surely);
        let total = (both + gained + lost + neither).max(f64::MIN_POSITIVE);
        let (low, high) =
            (interval(table(&possibly, &surely)).0, interval(table(&surely, &possibly)).1);
        Difference {
            verdict,
            before: (both + lost) / total,
            after: (both + gained) / total,
            low,
            high,
        }
    })
}

/// For the first share less the second. The letters are the paper's.
fn interval([[e, f], [g, h]]: [[f64; 2]; 2]) -> (f64, f64) {
    let n = e + f + g + h;
    let [(below_1, above_1), (below_2, above_2)] = [e + f, e + g].map(|count| {
        let (low, high) = wilson_of(count, n);
        (count / n - low, high - count / n)
    });
    let (margins, product) = ((e + f) * (g + h) * (e + g) * (f + h), e * h - f * g);
    let corrected = if product > 0.0 { (product - n / 2.0).max(0.0) } else { product };
    let phi = if margins > 0.0 { corrected / margins.sqrt() } else { 0.0 };
    let combined = |a: f64, b: f64| (a * a - 2.0 * phi * a * b + b * b).max(0.0).sqrt();
    ((f - g) / n - combined(below_1, above_2), (f - g) / n + combined(above_1, below_2))
}

#[cfg(test)]
mod tests {
    use super::*;

    /// From the paper's table III.
    #[test]
    fn intervals_match_published_values() {
        let cases = [
            ([[36, 12], [2, 0]], 0.0569, 0.3404),
            ([[20, 12], [2, 16]], 0.0562, 0.3292),
            ([[18, 12], [2, 18]], 0.0562, 0.3290),
            ([[36, 14], [0, 0]], 0.1528, 0.4167),
        ];
        for (table, low, high) in cases {
            let found = interval(table.map(|row: [u8; 2]| row.map(f64::from)));
            assert!(
                (found.0 - low).abs() < 1e-4 && (found.1 - high).abs() < 1e-4,
                "{table:?}: {found:?}"
            );
        }
    }

    #[test]
    fn undecided_boards_widen_it_both_ways() {
        let yes = |changes| differences(Game::LianLianKan, &changes, 1.0)[0];
        let decided = yes([[20, 2, 0], [12, 16, 0], [0; 3]]);
        assert_eq!((decided.low, decided.high), interval([[20.0, 12.0], [2.0, 16.0]]));
        let open = yes([[20, 2, 0], [12, 11, 0], [0, 0, 5]]);
        assert_eq!(
            [open.low, open.high],
            [interval([[20.0, 12.0], [7.0, 11.0]]).0, interval([[20.0, 17.0], [2.0, 11.0]]).1]
        );
    }
}
