//! What the property tests share.

use super::rng::SeededRng;
use rayon::prelude::*;
use std::sync::atomic::{AtomicU64, Ordering};

/// Runs `check` on `usual` seeded cases, or on as many as `BOARDSIFT_CASES` says.
pub fn for_cases(seed: u64, usual: u64, check: impl Fn(&mut SeededRng) + Sync) {
    let cases = std::env::var("BOARDSIFT_CASES").map_or(usual, |text| text.parse().unwrap());
    (0..cases).into_par_iter().for_each(|case| check(&mut SeededRng::new(seed, case)));
}

/// The rows of `board`, joined by `/`, turned a quarter clockwise.
pub fn rotated(board: &str) -> String {
    let rows: Vec<&[u8]> = board.split('/').map(str::as_bytes).collect();
    let turned =
        (0..rows[0].len()).map(|col| rows.iter().rev().map(|row| row[col] as char).collect());
    turned.collect::<Vec<String>>().join("/")
}

/// The rows of `board`, with left and right exchanged.
pub fn mirrored(board: &str) -> String {
    board.split('/').map(|row| row.chars().rev().collect()).collect::<Vec<String>>().join("/")
}

/// Counts the cases in which a test got as far as its claim.
#[derive(Default)]
pub struct Seen(AtomicU64);

impl Seen {
    pub fn add(&self) {
        self.0.fetch_add(1, Ordering::Relaxed);
    }

    #[track_caller]
    pub fn at_least(&self, cases: u64) {
        let seen = self.0.load(Ordering::Relaxed);
        assert!(seen >= cases, "only {seen} cases were checked, expected {cases}");
    }
}
