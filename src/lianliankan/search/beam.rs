//! Beam search: a quick way to solutions under gravity, where nothing can be pruned soundly.

use super::Solution;
use super::deal::{Cards, Deal, Pair};
use super::finder::MoveFinder;
use crate::dice::Dice;
use crate::lianliankan::meter::{Meter, Spent};
use rustc_hash::FxHashSet;
use std::cmp::Reverse;

/// Wider beams would pass the memory limit on the largest boards.
pub const WIDEST: usize = 1 << 14;
/// The moves tried from one position. Where there are more, almost any will do.
const MOST_MOVES: usize = 32;

/// How a position was reached: from which one of the layer before, and by which move.
type Step = (u32, Pair);

/// Plays move by move, keeping the `width` positions that leave the most moves.
///
/// Returns `None` if that fails after dropping some position. If it fails without, it has seen
/// every position there is, and the board is lost.
pub fn run(deal: &Deal, width: usize, meter: &mut Meter) -> Result<Option<Solution>, Spent> {
    let mut finder = MoveFinder::new(deal);
    let mut dice = Dice::new(1, width as u64);
    let mut layer = vec![deal.all];
    let mut history: Vec<Vec<Step>> = Vec::new();
    let (mut moves, mut replies) = (Vec::new(), Vec::new());
    let mut seen: FxHashSet<Cards> = FxHashSet::default();
    let mut exhaustive = true;
    while layer.first().is_some_and(|cards| !cards.is_empty()) {
        let mut children: Vec<(Reverse<usize>, u64, Step)> = Vec::new();
        seen.clear();
        for (parent, cards) in layer.iter().enumerate() {
            moves.clear();
            finder.list_moves(cards, &mut moves, meter);
            if moves.len() > MOST_MOVES {
                dice.shuffle(&mut moves);
                moves.truncate(MOST_MOVES);
                exhaustive = false;
            }
            for &pair in &moves {
                meter.check()?;
                let child = deal.after(cards, pair);
                if seen.insert(child) {
                    replies.clear();
                    finder.list_moves(&child, &mut replies, meter);
                    if !replies.is_empty() || child.is_empty() {
                        children.push((Reverse(replies.len()), dice.bits(), (parent as u32, pair)));
                    }
                }
            }
        }
        children.sort_unstable();
        exhaustive &= children.len() <= width;
        let steps: Vec<Step> = children.iter().take(width).map(|&(_, _, step)| step).collect();
        layer =
            steps.iter().map(|&(parent, pair)| deal.after(&layer[parent as usize], pair)).collect();
        history.push(steps);
    }
    Ok(if layer.is_empty() { exhaustive.then_some(None) } else { Some(Some(trace_back(&history))) })
}

/// The moves that led to the first position of the last layer.
fn trace_back(history: &[Vec<Step>]) -> Vec<Pair> {
    let mut index = 0;
    let mut line = Vec::new();
    for steps in history.iter().rev() {
        let (parent, pair) = steps[index];
        line.push(pair);
        index = parent as usize;
    }
    line.reverse();
    line
}
