//! The exact search for boards whose cards slide.
//!
//! A removal can break a link here, and cards of one kind are not interchangeable, so no move is
//! safe and no card is known to be stuck. The only cut is that a position is searched once. That is
//! sound because its bytes, which also give its phase, decide all that can follow.

mod best_first;
mod depth_first;
pub mod layout;
pub mod score;
#[cfg(test)]
mod tests;
pub mod view;

use super::meter::{Meter, Spent};
use best_first::BestFirst;
use depth_first::DepthFirst;
use layout::{Layout, Pair};

/// The pairs to remove, in order, or `None` where it is proved that no order clears the board.
pub type Solution = Option<Vec<Pair>>;

/// Every kind must have an even count.
///
/// The two searches take turns on growing allowances. The score knows four cards of a kind, and
/// boards with more have so many moves that plain play soon clears them.
pub fn solve(layout: &Layout, meter: &mut Meter) -> Result<Solution, Spent> {
    let (mut plain, mut guided) = (DepthFirst::new(layout), None);
    let share = if layout.pairs > 2 * layout.turned.kinds() { 1 } else { 32 };
    let mut nodes = (layout.pairs * (layout.size() + 128) / 256) as u64 + 4;
    loop {
        if let Some(solution) = meter.allow(nodes, |meter| plain.run(meter))? {
            return Ok(solution);
        }
        let search = guided.get_or_insert_with(|| BestFirst::new(layout));
        if let Some(solution) =
            meter.allow(nodes.saturating_mul(share), |meter| search.run(meter))?
        {
            return Ok(solution);
        }
        nodes = nodes.saturating_mul(2);
    }
}
