//! The exact search for boards whose cards slide.
//!
//! A removal can break a link here, and cards of one kind are not interchangeable, so no move is
//! safe and no card is known to be stuck. A [`Sweep`] proves `no` by reaching every position. It
//! takes turns with searches for a win: [`Playouts`], which win most deals at once, and then a
//! [`Beam`] for a skyline or [`DepthFirst`] for any other game.

mod depth_first;
mod grid;
mod ice;
mod keys;
mod layers;
pub mod layout;
mod playouts;
pub mod policy;
pub mod skyline;
mod space;
mod stacks;
mod sweep;
#[cfg(test)]
mod tests;
mod trail;
pub mod view;

use super::Search;
use super::meter::{Meter, SearchAborted};
use crate::base::simd::{Simd, VectorWork, Vectors};
use depth_first::DepthFirst;
use grid::Grid;
use layout::{Layout, PlacePair};
use playouts::Playouts;
use policy::{Policy, Style};
use skyline::Skyline;
use skyline::beam::Beam;
use skyline::terrain::Terrain;
use sweep::{Sweep, SweepMemory};

/// The pairs to remove, in order, or `None` where it is proved that no order clears the board.
pub type Solution = Option<Vec<PlacePair>>;

/// The nodes of the playouts' first turn.
const FIRST_TURN: u64 = 16;
/// From this many nodes on, their turns grow slowly: many short ones follow many different playouts.
const SHORT_TURN: u64 = 200;
/// A skyline is worth setting up after so many nodes.
const SKYLINE_FROM: u64 = 60;
/// After so many nodes, the growth of a sweep's layers tells how long it will take.
const GROWTH_TELLS_FROM: u64 = 50_000;
/// Low stacks are lost late in the game, which playouts try again more cheaply than a beam does.
/// But a deal that they have not won in so many nodes is a hard one, and there the beam is better.
const LOW_IS_HARD_FROM: u64 = 15_000;
/// Where each position must be laid out, a sweep is only a little quicker than [`DepthFirst`], which
/// also finds wins. So it joins in after the first of these numbers of nodes if the deal looks lost,
/// and otherwise after the second, when the other's table is full.
const GRID_SWEEP_FROM: [u64; 2] = [100_000, 10_000_000];

/// Every kind must have an even count.
pub fn solve(layout: &Layout, meter: &mut Meter) -> Result<Solution, SearchAborted> {
    let mut playouts = Playouts::new(layout, Style::of(layout).policy(), 0);
    if !meter.uses(Search::Stacks) {
        playouts.forgo_stacks();
    }
    let first_turn = if Terrain::may_suit(layout) { SKYLINE_FROM } else { FIRST_TURN };
    if let Some(line) =
        meter.give_turn(Search::Playouts, first_turn, |meter| playouts.run(meter))?
    {
        return Ok(Some(line));
    }
    match Terrain::new(layout).filter(|_| meter.uses(Search::Skyline)) {
        Some(terrain) => Simd::chosen().with_vectors(SolveSkyline(&terrain, playouts, meter)),
        None => solve_grid(layout, playouts, meter),
    }
}

struct SolveSkyline<'a, 'm>(&'a Terrain<'a>, Playouts<'a>, &'a mut Meter<'m>);

impl VectorWork for SolveSkyline<'_, '_> {
    type Output = Result<Solution, SearchAborted>;

    fn run<V: Vectors>(self) -> Self::Output {
        solve_skyline::<V>(self.0, self.1, self.2)
    }
}

fn solve_skyline<V: Vectors>(
    terrain: &Terrain,
    mut playouts: Playouts,
    meter: &mut Meter,
) -> Result<Solution, SearchAborted> {
    let mut skyline = Skyline::<V>::new(terrain);
    let mut sweep = Sweep::new(&mut skyline, SweepMemory::USUAL, meter)?;
    let mut beam = Beam::new(&skyline, skyline::trained(terrain.style));
    let is_low = terrain.style == skyline::Style::Low;
    let (mut turn, mut beam_nodes_due) = (SKYLINE_FROM, 0);
    loop {
        let start = meter.nodes();
        let beam_quarters = match (is_low, start) {
            (true, ..1000) | (false, ..400) => 0,
            (true, ..LOW_IS_HARD_FROM) => 2,
            _ => 16,
        };
        beam_nodes_due += (turn * beam_quarters / 4) as i64;
        // A beam cannot pause, so it runs into debt and sits out the next turns.
        while beam_nodes_due > 0 && meter.uses(Search::Beam) {
            let before = meter.nodes();
            if let Some(line) = beam.run(&mut skyline, meter, |_| ())? {
                return Ok(Some(line));
            }
            beam_nodes_due -= (meter.nodes() - before) as i64;
        }
        let reach = 100 * beam.furthest.max(playouts.furthest) / terrain.layout.pairs;
        let share = sweep_sixteenths(is_low, reach, sweep.growth(), start);
        let nodes = (turn + meter.nodes() - start) * share / 16;
        if let Some(solution) =
            meter.give_turn(Search::SkylineSweep, nodes, |meter| sweep.run(&mut skyline, meter))?
        {
            return Ok(solution);
        }
        turn = next_turn_budget(turn);
        if let Some(line) = meter.give_turn(Search::Playouts, turn, |meter| playouts.run(meter))? {
            return Ok(Some(line));
        }
    }
}

/// The work that a skyline's sweep gets, in sixteenths of that of the searches for a win. `reach` is
/// the per cent of the deal that their best game has cleared, and `growth` is [`Sweep::growth`].
fn sweep_sixteenths(is_low: bool, reach: usize, growth: u64, nodes_so_far: u64) -> u64 {
    // The further a game can last, the more positions there are, and the likelier a win is. Growth
    // tells more, but only once the layers are large.
    match (reach, growth) {
        (_, 0) => 256,
        (..50, _) if is_low => 32,
        (..78, _) if is_low => 8,
        (..50, _) if nodes_so_far < GROWTH_TELLS_FROM => 64,
        (..78, _) if nodes_so_far < GROWTH_TELLS_FROM => 32,
        (..78, ..180) => 256,
        (..78, ..290) => 32,
        (..78, _) => 4,
        (_, ..180) if !is_low && nodes_so_far >= GROWTH_TELLS_FROM => 16,
        _ => 2,
    }
}

fn solve_grid(
    layout: &Layout,
    mut playouts: Playouts,
    meter: &mut Meter,
) -> Result<Solution, SearchAborted> {
    let (mut depth_first, mut sweep, mut turn) = (DepthFirst::new(layout), None, FIRST_TURN);
    loop {
        // As for a skyline, but here the playouts are the main search for a win.
        let (quarters, sweep_from) = match 100 * playouts.furthest / layout.pairs.max(1) {
            ..45 => (28, GRID_SWEEP_FROM[0]),
            45..72 => (10, GRID_SWEEP_FROM[1]),
            _ => (3, GRID_SWEEP_FROM[1]),
        };
        let has_sweep = meter.nodes() >= sweep_from || !meter.uses(Search::DepthFirst);
        let sweeps_quarters =
            if has_sweep && meter.uses(Search::GridSweep) { quarters - 2 } else { 0 };
        let (guide, nodes) = (playouts.best_line(), turn / 4 * (quarters - sweeps_quarters));
        if let Some(solution) =
            meter.give_turn(Search::DepthFirst, nodes, |meter| depth_first.run(&guide, meter))?
        {
            return Ok(solution);
        }
        if sweeps_quarters > 0 {
            let (sweep, grid) = match &mut sweep {
                Some(started) => started,
                none => {
                    let mut grid = Grid::new(layout);
                    none.insert((Sweep::new(&mut grid, SweepMemory::USUAL, meter)?, grid))
                }
            };
            if let Some(solution) =
                meter.give_turn(Search::GridSweep, turn / 4 * sweeps_quarters, |meter| {
                    sweep.run(grid, meter)
                })?
            {
                return Ok(solution);
            }
        }
        turn = next_turn_budget(turn);
        if let Some(line) = meter.give_turn(Search::Playouts, turn, |meter| playouts.run(meter))? {
            return Ok(Some(line));
        }
    }
}

/// The nodes of the playouts' next turn.
fn next_turn_budget(turn: u64) -> u64 {
    turn + if turn < SHORT_TURN { turn / 2 } else { turn / SHORT_TURN }
}

/// The nodes that playouts alone take to clear the board, if that is within `budget`.
pub fn nodes_to_win(layout: &Layout, policy: Policy, seed: u64, budget: u64) -> Option<u64> {
    let mut meter = Meter::new(budget);
    Playouts::new(layout, policy, seed).run(&mut meter).ok().map(|_| meter.nodes())
}

/// The longest game that playouts find in a few milliseconds. Every kind must have an even count.
pub(crate) fn long_game(layout: &Layout) -> Vec<PlacePair> {
    const TURNS: usize = 200;
    let (mut playouts, mut meter) =
        (Playouts::new(layout, Style::of(layout).policy(), 0), Meter::new(u64::MAX));
    let turn = |_| {
        let won = meter.give_turn(Search::Playouts, SKYLINE_FROM, |meter| playouts.run(meter));
        won.ok().flatten().unwrap_or_else(|| playouts.best_line())
    };
    (0..TURNS).map(turn).max_by_key(Vec::len).unwrap_or_default()
}
