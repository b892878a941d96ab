//! Depth-first search back from the end of the best playout, for games that are no skyline.
//!
//! It wins games that were nearly won, which a sweep is slow to do: a position that can be won has
//! wide layers after it. It is exhaustive too, and so settles small boards before a sweep is set up.

use super::Solution;
use super::keys::Keys;
use super::layout::{Layout, PlacePair};
use super::view::{MANY_MOVES, View};
use crate::base::memory::MEGABYTE;
use crate::base::rng::SeededRng;
use crate::base::simd::Simd;
use crate::lianliankan::memo::{Bucket, Memo};
use crate::lianliankan::meter::{Meter, SearchAborted};

/// Each run starts again in a new order, but what was proved lost stays proved.
pub struct DepthFirst<'a> {
    /// Where there are this many moves, a few are tried before the rest take up memory.
    pub many_moves: usize,
    view: View<'a>,
    keys: Keys<'a>,
    lost: Memo,
    rng: SeededRng,
    line: Vec<PlacePair>,
    /// The moves that the first descent has yet to follow, the next one last.
    guide: Vec<PlacePair>,
    /// The untried moves of every position along the line, each with the key that it leads to.
    untried: Vec<PlacePair>,
    stack: Vec<u64>,
    buckets: Vec<Bucket>,
}

impl<'a> DepthFirst<'a> {
    pub fn new(layout: &'a Layout) -> Self {
        let (keys, rng) = (Keys::new(layout), SeededRng::new(0, 0));
        Self {
            many_moves: MANY_MOVES,
            view: View::of_keys(layout, &keys),
            lost: Memo::new(keys.width, 256 * MEGABYTE),
            keys,
            rng,
            line: Vec::new(),
            guide: Vec::new(),
            untried: Vec::new(),
            stack: Vec::new(),
            buckets: Vec::new(),
        }
    }

    /// It follows `guide` as far as that is not known to be lost, and searches back from there.
    pub fn run(
        &mut self,
        guide: &[PlacePair],
        meter: &mut Meter,
    ) -> Result<Solution, SearchAborted> {
        self.guide.clear();
        self.guide.extend(guide.iter().rev());
        self.line.clear();
        self.untried = vec![PlacePair::default()];
        self.stack.clone_from(&self.keys.start);
        Ok(self.wins(meter)?.then(|| self.line.clone()))
    }

    /// Searches the last key on the stack. On success `line` holds the whole solution.
    fn wins(&mut self, meter: &mut Meter) -> Result<bool, SearchAborted> {
        if self.line.len() == self.view.layout.pairs {
            return Ok(true);
        }
        meter.check()?;
        let (first, width) = (self.untried.len(), self.keys.width);
        for is_hasty in [true, false] {
            let has_all = Simd::chosen().run(
                #[inline(always)]
                || self.push_children(is_hasty, meter),
            )?;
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
        self.lost.insert(&self.stack[(first - 1) * width..], meter)?;
        Ok(false)
    }

    /// Stacks the children of the last key that are not known to be lost. Returns whether no move
    /// was left out.
    #[inline(always)]
    fn push_children(&mut self, is_hasty: bool, meter: &mut Meter) -> Result<bool, SearchAborted> {
        let Self { view, keys, lost, stack, buckets, .. } = self;
        let (width, end) = (keys.width, stack.len());
        keys.load(&stack[end - width..], self.line.len());
        let enough = if is_hasty { self.many_moves } else { usize::MAX };
        meter.add(view.generate_moves_of_key(keys, enough));
        let has_all = view.moves.len() < enough;
        view.keep_few(if has_all { usize::MAX } else { 2 }, &mut self.rng);
        self.rng.shuffle(&mut view.moves);
        // The last move is tried first.
        let guided = self.guide.pop();
        if let Some(index) = view.moves.iter().position(|&pair| Some(pair) == guided) {
            let last = view.moves.len() - 1;
            view.moves.swap(index, last);
        }
        meter.add(view.moves.len() * (6 + width + keys.steps_to_play()));

        meter.reserve(stack, view.moves.len() * width)?;
        stack.resize(end + view.moves.len() * width, 0);
        let (own, children) = stack[end - width..].split_at_mut(width);
        for (index, &pair) in view.moves.iter().enumerate() {
            let child = &mut children[index * width..][..width];
            keys.play(own, pair, child);
            buckets.push(lost.bucket(child));
        }
        let mut kept = 0;
        for (index, (&pair, bucket)) in view.moves.iter().zip(buckets.drain(..)).enumerate() {
            if !lost.has_in(bucket, &children[index * width..]) {
                (0..width).for_each(|word| children[kept + word] = children[index * width + word]);
                self.untried.push(pair);
                kept += width;
            }
        }
        stack.truncate(end + kept);
        if self.untried.last() != guided.as_ref() {
            self.guide.clear();
        }
        Ok(has_all)
    }
}
