//! The exact search for boards whose cards never slide.
//!
//! Greedy play comes first, then many playouts at once, and then a search over pairings, which is
//! complete. Everything is seeded and counted in nodes: a board gets the same answer on every machine.

pub mod block;
pub mod deal;
pub mod monotone;
mod pairing;
mod playouts;
#[cfg(test)]
mod positions;
pub mod proof;
#[cfg(test)]
mod tests;

use super::Search;
use super::meter::{Meter, SearchAborted};
use deal::{CardPair, Deal};
use monotone::StaticPosition;
use pairing::Pairing;
use playouts::BitSlicedPlayouts;

/// A greedy game that leaves no more cards than this is mostly mended in less than a batch takes.
const NEAR_MISS: usize = 64;
const MENDING_NODES: u64 = 16;
/// What the playouts have not decided in this many batches, they seldom will.
const BATCHES: u32 = 12;

/// The pairs to remove, in order, or `None` where it is proved that no order clears the board.
pub type Solution = Option<Vec<CardPair>>;

/// Every kind of `deal` must have an even count.
///
/// Bit-sliced playouts decide most real deals. The pairing search is strong on knots.
pub fn solve(deal: &Deal, meter: &mut Meter) -> Result<Solution, SearchAborted> {
    let (mut greedy, mut played) = (StaticPosition::new(deal, deal.all), Vec::new());
    if greedy.play_greedily(&mut played, meter) {
        return Ok(Some(played));
    }
    let mut ruled_out = Vec::new();
    if BitSlicedPlayouts::suits(deal) && meter.uses(Search::BitSlicedPlayouts) {
        if greedy.cards.iter().count() <= NEAR_MISS
            && let Some(solution) = meter.give_turn(Search::Pairing, MENDING_NODES, |meter| {
                Pairing::new(deal, &[]).run(meter)
            })?
        {
            return Ok(solution);
        }
        let Some(mut playouts) = BitSlicedPlayouts::new(deal, meter) else { return Ok(None) };
        for _ in 0..BATCHES {
            meter.check()?;
            if let Some(solution) = playouts.run(meter) {
                return Ok(solution);
            }
        }
        // The playouts start after the safe moves, and the pairing search from the deal. That is sound:
        // safe moves take whole kinds and break no link, so the other kinds' moves in any solution of
        // the deal solve the playouts' position too, with the same pairings. None of those is ruled out.
        ruled_out.extend(playouts.ruled_out());
    }
    if !meter.uses(Search::Pairing) {
        return Err(SearchAborted);
    }
    Pairing::new(deal, &ruled_out).run(meter)
}
