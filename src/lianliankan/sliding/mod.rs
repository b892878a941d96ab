//! The exact search for boards whose cards slide.
//!
//! A removal can break a link here, and cards of one kind are not interchangeable, so no move is
//! safe and no card is known to be stuck. The only cut is that a position is searched once. That is
//! sound because its bytes, which also give its phase, decide all that can follow.

mod depth_first;
mod keys;
pub mod layout;
mod playouts;
pub mod policy;
mod skyline;
#[cfg(test)]
mod tests;
pub mod view;

use super::meter::{Meter, Spent};
use depth_first::DepthFirst;
use layout::{Layout, Pair};
use playouts::Playouts;
use policy::{Policy, Style};

/// The pairs to remove, in order, or `None` where it is proved that no order clears the board.
pub type Solution = Option<Vec<Pair>>;

/// From this many nodes on, turns grow slowly: many short ones follow many different playouts.
const SHORT_TURN: u64 = 200;

/// Every kind must have an even count.
///
/// Playouts and the exhaustive search take turns on growing allowances. The second starts each turn
/// at the end of the best playout, so it also wins games that were nearly won. The further the
/// playouts have come, the less likely it is that it can prove `no`, and the shorter its turns are.
pub fn solve(layout: &Layout, meter: &mut Meter) -> Result<Solution, Spent> {
    let (mut playouts, mut exhaustive) =
        (Playouts::new(layout, Style::of(layout).policy(), 0), None);
    let mut nodes: u64 = 16;
    loop {
        if let Some(line) = meter.allow(nodes, |meter| playouts.run(meter))? {
            return Ok(Some(line));
        }
        let quarters = match 100 * playouts.furthest / layout.pairs {
            ..45 => 28,
            45..72 => 10,
            _ => 3,
        };
        let search = exhaustive.get_or_insert_with(|| DepthFirst::new(layout));
        let guide = playouts.best_line();
        if let Some(solution) =
            meter.allow((nodes / 4).saturating_mul(quarters), |meter| search.run(&guide, meter))?
        {
            return Ok(solution);
        }
        nodes =
            nodes.saturating_add(if nodes < SHORT_TURN { nodes / 2 } else { nodes / SHORT_TURN });
    }
}

/// The nodes that playouts alone take to clear the board, if that is within `budget`.
pub fn nodes_to_win(layout: &Layout, policy: Policy, seed: u64, budget: u64) -> Option<u64> {
    let mut meter = Meter::new(budget);
    Playouts::new(layout, policy, seed).run(&mut meter).ok().map(|_| meter.nodes())
}
