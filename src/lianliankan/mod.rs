//! Lian Lian Kan (POJ 2308), also known as Shisen-Sho and Onet: remove cards in linked pairs.
//!
//! ```
//! use boardsift::Verdict;
//! use boardsift::lianliankan::{self, DEFAULT_BUDGET, Gravity, Rules};
//!
//! let board = "ABA/CBC".parse()?;
//! let outcome = lianliankan::solve(&board, Rules::new(true, Gravity::Down), DEFAULT_BUDGET);
//! assert_eq!(outcome.verdict, Verdict::Yes);
//! assert_eq!(outcome.moves.len(), 3);
//! # Ok::<(), boardsift::Error>(())
//! ```

pub(crate) mod analysis;
pub(crate) mod board;
mod field;
mod mechanics;
mod memo;
pub(crate) mod mend;
mod meter;
mod movement;
mod packed;
mod play;
pub(crate) mod players;
pub(crate) mod reference;
mod rules;
pub(crate) mod search;
#[allow(missing_docs, reason = "only `tuning` shows it")]
pub(crate) mod sliding;
mod solver;
mod still;
#[cfg(test)]
pub(crate) mod testing;
#[cfg(test)]
mod tests;
mod traps;

pub use analysis::Cause;
pub use board::{Board, Cell, Holes};
pub use movement::{Gravity, Movement};
pub use play::{Link, Play};
pub use players::Player;
pub use rules::{Move, Rules};
pub use solver::Solver;

use crate::Verdict;
use crate::base::simd::Simd;
pub(crate) use mechanics::Mechanics;
pub(crate) use meter::Meter;
use meter::SearchAborted;
use packed::{Packed, Record};
pub(crate) use search::Search;
pub(crate) use still::block::Block;
use still::deal::Deal;
pub(crate) use still::proof::proof_steps;
pub(crate) use traps::Traps;

/// A budget that one board uses up in half a minute or more. Its value may change between releases.
pub const DEFAULT_BUDGET: u64 = 20_000_000;

/// The two cards of each pair among a kind's four. Pairs `p` and `5 - p` make up pairing `p`.
const PAIRS: [[usize; 2]; 6] = [[0, 1], [0, 2], [0, 3], [1, 2], [1, 3], [2, 3]];

/// What [`solve`] found.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Outcome {
    /// [`Verdict::Yes`], [`Verdict::No`], or [`Verdict::Unknown`] if the budget ran out or
    /// memory was refused. In the second case, `nodes` is below the budget.
    pub verdict: Verdict,
    /// For `Yes`, moves that clear the board. Otherwise empty.
    pub moves: Vec<Move>,
    /// The search's work. A node is a fixed amount of it, a microsecond or a few.
    pub nodes: u64,
}

/// Decides exactly whether the board can be cleared, within `budget` nodes; `u64::MAX` is no limit.
///
/// The outcome depends on the arguments alone, so long as the search gets its memory, which stays
/// under 1 GB. All the searches of a process share a cap of `BOARDSIFT_MEMORY` megabytes, 4096 by
/// default, and one that finds it reached waits for the others.
pub fn solve(board: &Board, rules: Rules, budget: u64) -> Outcome {
    decide(board, rules, Meter::new(budget), true)
}

/// The `reason` column, for a search that was not stopped. It is empty where the verdict speaks for itself.
#[inline]
pub(crate) fn reason(
    board: &Board,
    rules: Rules,
    verdict: Verdict,
    nodes: u64,
    budget: u64,
) -> String {
    match verdict {
        Verdict::No => Cause::of_lost(board, rules).describe(board),
        Verdict::Unknown => why_unknown(nodes, budget),
        _ => String::new(),
    }
}

/// Why a search that was not stopped ended with [`Verdict::Unknown`] after so many nodes.
pub(crate) fn why_unknown(nodes: u64, budget: u64) -> String {
    if nodes < budget {
        format!(
            "the search was refused memory after {nodes} nodes; {}",
            crate::base::memory::ADVICE
        )
    } else {
        format!("the search used up its budget of {budget} nodes")
    }
}

/// Like [`solve`], but faster if the moves are not wanted.
#[inline]
pub(crate) fn decide(board: &Board, rules: Rules, mut meter: Meter, with_moves: bool) -> Outcome {
    let (verdict, moves) = match find_moves(board, rules, with_moves, &mut meter) {
        // Otherwise a larger budget could change the moves or the nodes of a decided board.
        _ if meter.is_overdrawn() => (Verdict::Unknown, Vec::new()),
        Ok(Some(moves)) => (Verdict::Yes, moves),
        Ok(None) => (Verdict::No, Vec::new()),
        Err(SearchAborted) => (Verdict::Unknown, Vec::new()),
    };
    Outcome { verdict, moves, nodes: meter.nodes() }
}

#[inline]
fn find_moves(
    board: &Board,
    rules: Rules,
    with_moves: bool,
    meter: &mut Meter,
) -> Result<Option<Vec<Move>>, SearchAborted> {
    match Mechanics::of(board, rules) {
        Mechanics::Still(rules) => find_still_moves(board, rules, with_moves, meter),
        Mechanics::Thawing(_) | Mechanics::Sliding(_) if board.odd_kind().is_some() => Ok(None),
        Mechanics::Thawing(rules) => search_still(board, rules, with_moves, meter),
        Mechanics::Sliding(_) if !Traps::of(board, rules).doomed(board).is_empty() => Ok(None),
        Mechanics::Sliding(layout) => {
            let solution = sliding::solve(&layout, meter)?;
            Ok(solution.map(|pairs| pairs.into_iter().map(|pair| layout.to_move(pair)).collect()))
        }
    }
}

#[inline]
fn find_still_moves(
    board: &Board,
    rules: Rules,
    with_moves: bool,
    meter: &mut Meter,
) -> Result<Option<Vec<Move>>, SearchAborted> {
    // A solution with links inside is one with links outside too, and needs no room for the ring.
    let inside = Rules { outside: false, ..rules };
    let packed = Packed::new(board, inside);
    if packed.map_or_else(|| board.odd_kind().is_some(), |packed| packed.has_odd_kind()) {
        return Ok(None);
    }
    if let Some(packed) = packed {
        let mut record = Record::new(with_moves);
        if meter.uses(Search::PackedGreedy)
            && (0..4).any(|style| {
                Simd::chosen().run(
                    #[inline(always)]
                    || packed.clears_greedily(style, &mut record),
                )
            })
        {
            return Ok(Some(record.into_moves(inside)));
        }
        if meter.uses(Search::PackedPositions)
            && let Some(packed) = Packed::new(board, rules)
            && let Some(clearable) = packed::solve(packed, &mut record, meter)?
        {
            return Ok(clearable.then(|| record.into_moves(rules)));
        }
    }
    search_still(board, rules, with_moves, meter)
}

fn search_still(
    board: &Board,
    rules: Rules,
    with_moves: bool,
    meter: &mut Meter,
) -> Result<Option<Vec<Move>>, SearchAborted> {
    let deal = Deal::new(board, rules);
    let solution = still::solve(&deal, meter)?;
    Ok(solution.map(|pairs| {
        pairs.into_iter().filter(|_| with_moves).map(|pair| deal.to_move(pair)).collect()
    }))
}
