//! Tells when a frozen card has lost its last chance to thaw.

use super::layout::{FROZEN, Layout, SLIDING_STONE};

/// Each frozen place, with the other places from which a card could come to lie beside it.
pub struct Ice(Vec<(usize, Vec<usize>)>);

impl Ice {
    /// It watches only games in which no card leaves its own chute.
    pub fn new(layout: &Layout) -> Self {
        let Some(chutes) = layout.own_chutes() else { return Self(Vec::new()) };
        let sources = |&frozen: &usize| {
            let beside = (0..layout.size()).filter(|&place| layout.are_beside(place, frozen));
            // Cards only move towards the start of their chute, and none gets past the frozen one.
            let behind = |place: usize| {
                let from_there = chutes[place].places().skip_while(move |&it| it != place);
                from_there.take_while(move |&it| it != frozen)
            };
            (frozen, beside.flat_map(behind).collect())
        };
        Self(layout.ice.iter().map(sources).collect())
    }

    /// Sound: a card thaws only when one beside it is removed, and none can be there again.
    #[inline(always)]
    pub fn dooms(&self, position: &[u8]) -> bool {
        let has_no_card = |&place: &usize| position[place] == 0 || position[place] == SLIDING_STONE;
        self.0.iter().any(|(place, sources)| {
            position[*place] & FROZEN != 0 && sources.iter().all(has_no_card)
        })
    }
}
