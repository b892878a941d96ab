//! Any game with movement as a [`Space`]: its positions are laid out and looked at one at a time.

use super::keys::Keys;
use super::layout::{Layout, PlacePair};
use super::space::{MoveId, Moves, Space};
use super::view::View;
use crate::base::simd::Simd;
use crate::lianliankan::meter::Meter;

/// A move's id is its two places.
pub struct Grid<'a> {
    keys: Keys<'a>,
    view: View<'a>,
}

impl<'a> Grid<'a> {
    pub fn new(layout: &'a Layout) -> Self {
        Self { keys: Keys::new(layout), view: View::for_search(layout) }
    }
}

#[inline(always)]
fn id_of([a, b]: PlacePair) -> MoveId {
    u32::from(a) << 16 | u32::from(b)
}

#[inline(always)]
fn places_of(id: MoveId) -> PlacePair {
    [(id >> 16) as u16, id as u16]
}

impl Space for Grid<'_> {
    const BATCH: usize = 1;

    #[inline(always)]
    fn compiled<T>(work: impl FnOnce() -> T) -> T {
        Simd::chosen().run(work)
    }

    #[inline(always)]
    fn width(&self) -> usize {
        self.keys.width
    }

    #[inline(always)]
    fn game_length(&self) -> usize {
        self.view.layout.pairs
    }

    fn key_after(&mut self, line: &[MoveId]) -> Vec<u64> {
        let (mut key, mut next) = (self.keys.start.clone(), self.keys.start.clone());
        for (played, &id) in line.iter().enumerate() {
            self.keys.load(&key, played);
            self.keys.play(&key, places_of(id), &mut next);
            std::mem::swap(&mut key, &mut next);
        }
        key
    }

    #[inline(always)]
    fn list_moves(
        &mut self,
        batch: &[u64],
        played: usize,
        moves: &mut Vec<Moves>,
        meter: &mut Meter,
    ) {
        self.keys.load(&batch[..self.keys.width], played);
        meter.add(self.view.generate_moves_of_key(&self.keys, usize::MAX));
        moves.extend(self.view.moves.iter().map(|&pair| Moves { id: id_of(pair), lanes: 1 }));
    }

    #[inline(always)]
    fn play(&mut self, key: &[u64], _played: usize, id: MoveId, child: &mut [u64]) {
        self.keys.play(key, places_of(id), child);
    }

    #[inline(always)]
    fn steps_to_play(&self) -> usize {
        self.keys.steps_to_play()
    }

    fn to_places(&self, line: &[MoveId]) -> Vec<PlacePair> {
        line.iter().copied().map(places_of).collect()
    }
}
