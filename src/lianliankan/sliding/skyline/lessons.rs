//! What lost beams teach about one deal.
//!
//! A card that they leave grows more *needed*, and counts against any position that still holds it.
//! Two that they leave as the last of their kind are *blamed*, which counts against any position in
//! which they are so. Whatever blocks the board then comes to be dug out sooner, or paired otherwise.

use super::batch::Batch;
use super::terrain::{MOST_COUPLES, Terrain};
use crate::base::simd::Vectors;

/// What one loss adds to need and to blame, and the 256ths of each that last until the next.
const NEED: (u32, u32) = (4 * 256, 180);
const BLAME: (u32, u32) = (20, 200);

pub struct Lessons {
    /// By card, in 256ths.
    exact_need: [u32; 256],
    pub need: [u8; 256],
    /// By the id of the candidate.
    pub blame: [u8; MOST_COUPLES],
}

impl Default for Lessons {
    fn default() -> Self {
        Self { exact_need: [0; _], need: [0; _], blame: [0; _] }
    }
}

impl Lessons {
    /// `stuck` shows positions in which a beam ended.
    pub fn learn<V: Vectors>(&mut self, terrain: &Terrain, stuck: &Batch<V>) {
        let positions = stuck.left_in.iter().fold(0, |any, lanes| any | lanes).count_ones().max(1);
        let updated = |old: u32, (gain, lasting): (u32, u32), lanes: u32| {
            old * lasting / 256 + gain * lanes.count_ones() / positions
        };
        let mut has_more_than_two = [0; 256];
        for kind in &terrain.kinds {
            let [mut one, mut two, mut three] = [0; 3];
            for card in kind.iter().copied().map(usize::from) {
                let lanes = stuck.left_in[card];
                [one, two, three] = [one | lanes, two | one & lanes, three | two & lanes];
                self.exact_need[card] = updated(self.exact_need[card], NEED, lanes);
                self.need[card] = ((self.exact_need[card] + 128) / 256) as u8;
            }
            kind.iter().for_each(|&card| has_more_than_two[usize::from(card)] = three);
        }
        for (blame, &candidate) in self.blame.iter_mut().zip(&terrain.candidates) {
            let lanes =
                stuck.lanes_with(candidate) & !has_more_than_two[usize::from(candidate.cards[0])];
            *blame = updated((*blame).into(), BLAME, lanes) as u8;
        }
    }
}
