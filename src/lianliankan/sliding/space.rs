//! What the searches that go a layer at a time need to know of a game.

use super::layout::PlacePair;
use crate::lianliankan::meter::Meter;

/// The most positions whose moves are listed at once.
pub const LANES: usize = crate::base::simd::bytes::LANES;

/// A move, as its [`Space`] numbers it.
pub type MoveId = u32;

/// A move, and a bit for each position of a batch in which it is to be played.
#[derive(Clone, Copy, Default)]
pub struct Moves {
    pub id: MoveId,
    pub lanes: u32,
}

/// The positions of one deal, each as a *key* of some words that gives the whole position.
///
/// A *record* is a key and then one more word, its [`Origin`](super::trail::Origin). A *batch* is a
/// run of records whose positions have had the same number of moves.
pub trait Space {
    /// The most records in a batch, up to [`LANES`].
    const BATCH: usize;

    /// Does `work`, with whatever is inlined into it compiled for the best instructions.
    fn compiled<T>(work: impl FnOnce() -> T) -> T;

    /// The words in a key.
    fn width(&self) -> usize;

    /// The number of moves that clear the board.
    fn game_length(&self) -> usize;

    /// The key after these moves from the deal.
    fn key_after(&mut self, line: &[MoveId]) -> Vec<u64>;

    /// Appends the moves that a sweep must play from a batch, `played` moves into the game.
    ///
    /// A legal move may be left out only if the position after it also follows, by a move with a
    /// higher id, from another position that the sweep reaches. Then the highest of the moves into a
    /// position is never left out, so every position is still reached.
    fn list_moves(
        &mut self,
        batch: &[u64],
        played: usize,
        moves: &mut Vec<Moves>,
        meter: &mut Meter,
    );

    /// Writes the key after a move that was listed for `key` in the latest batch.
    fn play(&mut self, key: &[u64], played: usize, id: MoveId, child: &mut [u64]);

    /// The steps of work in one call of [`Self::play`].
    fn steps_to_play(&self) -> usize;

    /// The places of the cards that each of these moves from the deal takes.
    fn to_places(&self, line: &[MoveId]) -> Vec<PlacePair>;
}
