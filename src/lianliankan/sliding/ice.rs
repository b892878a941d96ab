//! Ice that could miss its chance to thaw.
//!
//! A frozen card with a card behind it always thaws, since that card comes to rest on it. One with
//! none must be thawed before the cards beside it have slid away.

use super::layout::{FROZEN, Layout, PlacePair, SLIDING_STONE};

/// The frozen cards of a game in which no card leaves its own chute. Other games have none here.
pub struct Ice(Vec<Frozen>);

struct Frozen {
    place: usize,
    /// For each place beside it: that place, and then those from which a card could slide there.
    sources: Vec<Vec<usize>>,
}

/// A frozen card that only the few cards now beside it can thaw.
pub struct AtRisk {
    place: usize,
    /// The lines of those cards. Any other move in such a line takes its card away.
    lines: u64,
}

#[inline(always)]
fn has_card(byte: u8) -> bool {
    byte != 0 && byte != SLIDING_STONE
}

impl Ice {
    pub fn new(layout: &Layout) -> Self {
        let Some(chutes) = layout.own_chutes() else { return Self(Vec::new()) };
        let frozen = |&place: &usize| {
            // Cards only move towards the start of their chute, and none gets past the frozen one.
            let sources = |beside: usize| {
                let from_there = chutes[beside].places().skip_while(|&on_way| on_way != beside);
                from_there.take_while(|&on_way| on_way != place).collect()
            };
            let beside = (0..layout.size()).filter(|&other| layout.are_beside(other, place));
            Frozen { place, sources: beside.map(sources).collect() }
        };
        let has_card_behind = |frozen: &Frozen| {
            let mut behind =
                chutes[frozen.place].places().skip_while(|&other| other != frozen.place).skip(1);
            behind.next().is_some_and(|next| has_card(layout.start[next]))
        };
        Self(layout.ice.iter().map(frozen).filter(|frozen| !has_card_behind(frozen)).collect())
    }

    #[inline(always)]
    fn still_frozen(&self, position: &[u8]) -> impl Iterator<Item = &Frozen> {
        self.0.iter().filter(|frozen| position[frozen.place] & FROZEN != 0)
    }

    /// Sound: a card thaws only when one beside it is removed, and none can be there again.
    #[inline(always)]
    pub fn dooms(&self, position: &[u8]) -> bool {
        self.still_frozen(position)
            .any(|frozen| !frozen.sources.iter().flatten().any(|&place| has_card(position[place])))
    }

    #[inline(always)]
    pub fn list_risks(&self, layout: &Layout, position: &[u8], risks: &mut Vec<AtRisk>) {
        risks.clear();
        for Frozen { place, sources } in self.still_frozen(position) {
            let has_spare =
                |source: &Vec<usize>| source.get(1).is_some_and(|&next| has_card(position[next]));
            if !sources.iter().any(has_spare) {
                let beside = sources
                    .iter()
                    .map(|source| source[0])
                    .filter(|&source| has_card(position[source]));
                risks.push(AtRisk {
                    place: *place,
                    lines: beside
                        .fold(0, |lines, source| lines | 1 << layout.line_of(source as u16)),
                });
            }
        }
    }
}

impl AtRisk {
    #[inline(always)]
    pub fn is_thawed_by(&self, layout: &Layout, pair: PlacePair) -> bool {
        pair.iter().any(|&place| layout.are_beside(place.into(), self.place))
    }

    /// How many of its chances it has before a move that does not thaw it, and how many after.
    #[inline(always)]
    pub fn chances(&self, layout: &Layout, pair: PlacePair) -> [u32; 2] {
        let disturbed = 1 << layout.line_of(pair[0]) | 1 << layout.line_of(pair[1]);
        [self.lines, self.lines & !disturbed].map(u64::count_ones)
    }
}
