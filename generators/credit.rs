//! Narrow options leave some families no board, and their searches can take seconds to give up.

use std::sync::atomic::{AtomicI32, Ordering};

/// How well each of a game's families has done under one set of options.
#[derive(Debug)]
pub struct Credit(Vec<AtomicI32>);

impl Credit {
    /// A family is dropped once it has given up twice more than it has made a board.
    #[cfg(any(test, feature = "cli"))]
    pub fn new(families: usize) -> Self {
        Self((0..families).map(|_| AtomicI32::new(2)).collect())
    }

    /// What `make` gives, unless the family has been dropped.
    pub fn spend<T>(&self, family: usize, make: impl FnOnce() -> Option<T>) -> Option<T> {
        let credit = &self.0[family];
        if credit.load(Ordering::Relaxed) <= 0 {
            return None;
        }
        let made = make();
        credit.fetch_add(if made.is_some() { 1 } else { -1 }, Ordering::Relaxed);
        made
    }
}

#[test]
fn a_family_that_keeps_giving_up_is_asked_no_more() {
    let (credit, mut calls) = (Credit::new(2), [0, 0]);
    for turn in 0..10 {
        for family in [0, 1] {
            credit.spend(family, || {
                calls[family] += 1;
                (family == 1 && turn % 2 == 1).then_some(())
            });
        }
    }
    assert_eq!(calls, [2, 10]);
}
