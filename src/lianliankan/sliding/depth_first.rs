//! Depth-first search over every position, which is what proves `no`.

use super::Solution;
use super::keys::Keys;
use super::layout::{Layout, Pair};
use super::view::{MANY_MOVES, View};
use crate::dice::Dice;
use crate::lianliankan::memo::Memo;
use crate::lianliankan::meter::{Meter, Spent};
use crate::simd::Simd;

/// Each run starts again in a new order, but what was proved lost stays proved.
pub struct DepthFirst<'a> {
    view: View<'a>,
    keys: Keys<'a>,
    lost: Memo,
    dice: Dice,
    line: Vec<Pair>,
    /// The untried moves of every position along the line, each with the key that it leads to.
    untried: Vec<Pair>,
    stack: Vec<u64>,
}

impl<'a> DepthFirst<'a> {
    pub fn new(layout: &'a Layout) -> Self {
        let (view, keys, dice) = (View::new(layout), Keys::new(layout), Dice::new(0, 0));
        Self {
            view,
            lost: Memo::new(keys.width),
            keys,
            dice,
            line: Vec::new(),
            untried: Vec::new(),
            stack: Vec::new(),
        }
    }

    pub fn run(&mut self, meter: &mut Meter) -> Result<Solution, Spent> {
        self.line.clear();
        self.untried = vec![Pair::default()];
        self.stack.clone_from(&self.keys.start);
        Ok(self.wins(meter)?.then(|| self.line.clone()))
    }

    /// Searches the last key on the stack. On success `line` holds the whole solution.
    fn wins(&mut self, meter: &mut Meter) -> Result<bool, Spent> {
        if self.line.len() == self.view.layout.pairs {
            return Ok(true);
        }
        meter.check()?;
        let (first, width) = (self.untried.len(), self.keys.width);
        // Where there are many moves, a few are tried before the rest take up memory.
        for is_hasty in [true, false] {
            let has_all = Simd::chosen().run(
                #[inline(always)]
                || self.push_children(is_hasty, meter),
            );
            while self.untried.len() > first {
                self.line.push(self.untried[self.untried.len() - 1]);
                if self.wins(meter)? {
                    return Ok(true);
                }
                self.line.pop();
                self.untried.pop();
                self.stack.truncate(self.untried.len() * width);
            }
            if has_all {
                break;
            }
        }
        self.lost.insert(&self.stack[(first - 1) * width..]);
        Ok(false)
    }

    /// Stacks the children of the last key that are not known to be lost. Returns whether no move
    /// was left out.
    #[inline(always)]
    fn push_children(&mut self, is_hasty: bool, meter: &mut Meter) -> bool {
        let Self { view, keys, lost, stack, .. } = self;
        let (width, end) = (keys.width, stack.len());
        keys.load(&stack[end - width..], self.line.len());
        meter.add(view.list_neighbours(&keys.position));
        if !is_hasty || view.moves.len() < MANY_MOVES {
            meter.add(view.add_distant(&keys.position));
        }
        let has_all = !is_hasty || view.moves.len() < MANY_MOVES;
        view.keep_few(if has_all { usize::MAX } else { 2 }, &mut self.dice);
        self.dice.shuffle(&mut view.moves);
        meter.add(view.moves.len() * (8 + width));

        stack.resize(end + view.moves.len() * width, 0);
        let (own, children) = stack[end - width..].split_at_mut(width);
        for (index, &pair) in view.moves.iter().enumerate() {
            let child = &mut children[index * width..][..width];
            keys.play(own, pair, child);
            lost.expect(child);
        }
        let mut kept = 0;
        for (index, &pair) in view.moves.iter().enumerate() {
            if !lost.contains(&children[index * width..]) {
                (0..width).for_each(|word| children[kept + word] = children[index * width + word]);
                self.untried.push(pair);
                kept += width;
            }
        }
        stack.truncate(end + kept);
        has_all
    }
}
