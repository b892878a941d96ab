//! Levels with the same shape and rules get the same deals and the same games, so each deal is
//! worked on once. Real packs are full of such twins.

use crate::lianliankan::players::Games;
use crate::results::measures::Measures;
use crate::results::stats::levels::CardsLeft;
use std::collections::HashMap;
use std::hash::Hash;
use std::sync::{Arc, OnceLock};

/// The memory for results that wait for a later twin. Past it, deals are solved again.
const MOST_BYTES: u64 = 128 << 20;

/// What a level's deal came to.
pub struct Solved {
    pub measures: Measures,
    pub games: Games,
    pub left: CardsLeft,
}

/// A place for each of the first deals of some twins. Whoever comes to a deal first fills it.
pub type SharedDeals = Arc<[OnceLock<Solved>]>;

/// The places for a pack's levels, handed out in order.
pub struct Twins<K> {
    /// For each key, the levels that are still to come, and their places once the first has come.
    groups: HashMap<K, (usize, Option<SharedDeals>)>,
    bytes_per_deal: u64,
    deals_held: u64,
}

impl<K: Hash + Eq> Twins<K> {
    /// Twins have equal keys.
    pub fn new(keys: impl Iterator<Item = K>, bytes_per_deal: u64) -> Self {
        let mut groups = HashMap::<K, (usize, _)>::new();
        keys.for_each(|key| groups.entry(key).or_default().0 += 1);
        let bytes_per_deal = bytes_per_deal + size_of::<OnceLock<Solved>>() as u64;
        Self { groups, bytes_per_deal, deals_held: 0 }
    }

    /// For the next level, which has so many deals. `None` if it has no twin.
    pub fn next(&mut self, key: &K, deals: u64) -> Option<SharedDeals> {
        let (left, shared) = self.groups.get_mut(key)?;
        *left -= 1;
        if *left == 0 {
            return shared.take().inspect(|places| self.deals_held -= places.len() as u64);
        }
        let make = || {
            let count = deals.min(MOST_BYTES / self.bytes_per_deal - self.deals_held);
            self.deals_held += count;
            (0..count).map(|_| OnceLock::new()).collect()
        };
        Some(shared.get_or_insert_with(make).clone())
    }
}

#[test]
fn twins_share_their_places_and_the_last_one_frees_them() {
    let mut twins = Twins::new("abac".chars(), 0);
    let [a, b, again, c] = ['a', 'b', 'a', 'c'].map(|key| twins.next(&key, 5));
    assert!(b.is_none() && c.is_none() && Arc::ptr_eq(&a.unwrap(), &again.unwrap()));
    assert_eq!(twins.deals_held, 0);
}
