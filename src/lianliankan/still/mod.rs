//! The exact search for boards whose cards never slide.
//!
//! No one method suits every board, so they take turns on growing allowances. Everything is
//! seeded and counted in nodes: a board gets the same answer on every machine.

pub mod block;
mod crowd;
pub mod deal;
pub mod monotone;
mod pairing;
mod positions;
pub mod proof;
#[cfg(test)]
mod tests;

use super::Search;
use super::meter::{Meter, Spent};
use crowd::Crowd;
use deal::{Deal, Pair};
use monotone::StaticPosition;
use pairing::Pairing;
use positions::PositionSearch;

/// A greedy game that leaves no more cards than this is mostly mended in less than a batch takes.
const NEAR_MISS: usize = 64;
const MENDING_NODES: u64 = 16;
/// What the crowd has not decided in this many batches, it seldom will.
const BATCHES: u32 = 12;

/// The pairs to remove, in order, or `None` where it is proved that no order clears the board.
pub type Solution = Option<Vec<Pair>>;

/// Every kind of `deal` must have an even count.
///
/// A crowd of games decides most real deals. Pairing search is strong on knots. Search over
/// positions is strong where moves are few and a kind has many cards.
pub fn solve(deal: &Deal, meter: &mut Meter) -> Result<Solution, Spent> {
    let (mut greedy, mut played) = (StaticPosition::new(deal, deal.all), Vec::new());
    if greedy.play_greedily(&mut played, meter) {
        return Ok(Some(played));
    }
    let mut ruled_out = Vec::new();
    if Crowd::suits(deal) && meter.uses(Search::BitSlicedPlayouts) {
        if greedy.cards.iter().count() <= NEAR_MISS
            && let Some(solution) =
                meter.give_turn(Search::Pairing, MENDING_NODES, |meter| Pairing::new(deal, &[]).run(meter))?
        {
            return Ok(solution);
        }
        let Some(mut crowd) = Crowd::new(deal, meter) else { return Ok(None) };
        for _ in 0..BATCHES {
            meter.check()?;
            if let Some(solution) = crowd.run(meter) {
                return Ok(solution);
            }
        }
        // The crowd starts after the safe moves, and the pairing search from the deal. That is sound:
        // safe moves take whole kinds and break no link, so the other kinds' moves in any solution of
        // the deal solve the crowd's position too, with the same pairings. None of those is ruled out.
        ruled_out.extend(crowd.ruled_out());
    }
    let (mut pairing, mut positions) = (Pairing::new(deal, &ruled_out), PositionSearch::new(deal));
    let mut nodes: u64 = 1024;
    loop {
        if let Some(solution) = meter.give_turn(Search::Pairing, nodes, |meter| pairing.run(meter))? {
            return Ok(solution);
        }
        if let Some(solution) = meter.give_turn(Search::Positions, nodes / 4, |meter| positions.run(meter))? {
            return Ok(solution);
        }
        nodes = nodes.saturating_mul(2);
    }
}
