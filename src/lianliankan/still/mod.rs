//! The exact search for boards whose cards never slide.
//!
//! No one method suits every board, so they take turns on growing allowances. Everything is
//! seeded and counted in nodes: a board gets the same answer on every machine.

pub mod block;
pub mod deal;
pub mod monotone;
mod pairing;
mod positions;
#[cfg(test)]
mod tests;

use super::meter::{Meter, Spent};
use deal::{Deal, Pair};
use monotone::StaticPosition;
use pairing::Pairing;
use positions::PositionSearch;

/// The pairs to remove, in order, or `None` where it is proved that no order clears the board.
pub type Solution = Option<Vec<Pair>>;

/// Every kind of `deal` must have an even count.
///
/// Pairing search is strong on knots. Search over positions is strong where moves are few and
/// a kind has many cards.
pub fn solve(deal: &Deal, meter: &mut Meter) -> Result<Solution, Spent> {
    let mut played = Vec::with_capacity(deal.homes.len() / 2);
    if StaticPosition::new(deal, deal.all).play_greedily(&mut played, meter) {
        return Ok(Some(played));
    }
    let (mut pairing, mut positions) = (Pairing::new(deal), PositionSearch::new(deal));
    let mut nodes: u64 = 1024;
    loop {
        if let Some(solution) = meter.allow(nodes, |meter| pairing.run(meter))? {
            return Ok(solution);
        }
        if let Some(solution) = meter.allow(nodes / 4, |meter| positions.run(meter))? {
            return Ok(solution);
        }
        nodes = nodes.saturating_mul(2);
    }
}
