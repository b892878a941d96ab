//! Depth-first search in a random order. It is quick where almost any play wins, and it needs no
//! more memory than it is given.

use super::Solution;
use super::layout::{Layout, Pair};
use super::view::View;
use crate::dice::Dice;
use crate::lianliankan::memo::Memo;
use crate::lianliankan::meter::{Meter, Spent};

/// Each run starts again in a new order, but what was proved lost stays proved.
pub struct DepthFirst<'a> {
    view: View<'a>,
    lost: Memo,
    dice: Dice,
    /// The moves from the start, the positions that they lead through, and the untried moves of those.
    line: Vec<Pair>,
    positions: Vec<u8>,
    untried: Vec<Pair>,
}

impl<'a> DepthFirst<'a> {
    pub fn new(layout: &'a Layout) -> Self {
        let (view, lost, dice) = (View::new(layout), Memo::new(layout.size()), Dice::new(0, 0));
        Self { view, lost, dice, line: Vec::new(), positions: Vec::new(), untried: Vec::new() }
    }

    pub fn run(&mut self, meter: &mut Meter) -> Result<Solution, Spent> {
        self.line.clear();
        self.untried.clear();
        self.positions.clone_from(&self.view.layout.start);
        Ok(self.wins(meter)?.then(|| self.line.clone()))
    }

    /// Searches the last of `positions`. On success `line` holds the whole solution.
    fn wins(&mut self, meter: &mut Meter) -> Result<bool, Spent> {
        let layout = self.view.layout;
        let (played, width) = (self.line.len(), layout.start.len());
        let here = played * width..(played + 1) * width;
        if played == layout.pairs {
            return Ok(true);
        }
        meter.add(32);
        if self.lost.contains(&self.positions[here.clone()]) {
            return Ok(false);
        }
        meter.check()?;
        // Neighbours come first, because on a large board the other moves are dear to list.
        for is_distant in [false, true] {
            meter.add(self.view.list_neighbours(&self.positions[here.clone()]));
            if is_distant {
                self.view.moves.clear();
                meter.add(self.view.add_distant(&self.positions[here.clone()]));
            }
            let first = self.untried.len();
            self.untried.extend_from_slice(&self.view.moves);
            while self.untried.len() > first {
                let pair =
                    self.untried.swap_remove(self.dice.between(first, self.untried.len() - 1));
                self.positions.extend_from_within(here.clone());
                layout.play(&mut self.positions[here.end..], played, pair);
                self.line.push(pair);
                if self.wins(meter)? {
                    return Ok(true);
                }
                self.line.pop();
                self.positions.truncate(here.end);
            }
        }
        self.lost.insert(&self.positions[here]);
        Ok(false)
    }
}
