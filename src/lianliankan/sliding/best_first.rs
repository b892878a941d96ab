//! Cyclic best-first search: a queue of positions for each number of moves made, and a round that
//! takes the most promising position from each in turn.
//!
//! The score only orders the work. Every position that has a move is queued unless the very same
//! one has been, so empty queues prove that the board is lost.

use super::Solution;
use super::layout::{Layout, Pair};
use super::score::Weights;
use super::view::View;
use crate::lianliankan::meter::{Meter, Spent};
use crate::simd::Simd;
use rustc_hash::FxHashMap;
use std::collections::BinaryHeap;
use xxhash_rust::xxh3::xxh3_64;

/// The memory at which the search is given up.
const MOST_BYTES: usize = 400 << 20;
/// What a node takes beside its position: itself, its place in a queue and its entry in `seen`.
const NODE_BYTES: usize = 48;
/// Positions are kept at every so many moves. The others are played again from those.
const KEPT_EVERY: usize = 4;

/// A position, as the move that first led to it.
#[derive(Clone, Copy, Default)]
struct Node {
    parent: u32,
    pair: Pair,
    /// Where it starts in `kept`, if it is there.
    kept_at: u32,
}

/// A search that can be run a little at a time.
pub struct BestFirst<'a> {
    view: View<'a>,
    weights: Weights,
    nodes: Vec<Node>,
    kept: Vec<u8>,
    /// Scores and nodes, by the number of moves made.
    queues: Vec<BinaryHeap<(i32, u32)>>,
    queued: usize,
    /// The queue whose turn it is.
    played: usize,
    /// The first node with each hash and number of moves. A hit is only a hint.
    seen: FxHashMap<u64, u32>,
    /// The position in hand, a child of it, and one that may be the same as that child.
    scratch: [Vec<u8>; 3],
    moves: Vec<Pair>,
}

impl<'a> BestFirst<'a> {
    /// The board must have cards.
    pub fn new(layout: &'a Layout) -> Self {
        let mut queues = vec![BinaryHeap::new(); layout.pairs];
        queues[0].push((0, 0));
        Self {
            view: View::new(layout),
            weights: Weights::fitted(layout),
            nodes: vec![Node::default()],
            kept: Vec::new(),
            queues,
            queued: 1,
            played: 0,
            seen: FxHashMap::default(),
            scratch: std::array::from_fn(|_| layout.start.clone()),
            moves: Vec::new(),
        }
    }

    pub fn is_full(&self) -> bool {
        NODE_BYTES * self.nodes.len() + self.kept.len() > MOST_BYTES
    }

    /// It also gives up, as if its allowance were spent, when it [is full](Self::is_full).
    pub fn run(&mut self, meter: &mut Meter) -> Result<Solution, Spent> {
        while self.queued > 0 {
            meter.check()?;
            if self.is_full() {
                return Err(Spent);
            }
            while self.queues[self.played].is_empty() {
                self.played = (self.played + 1) % self.queues.len();
            }
            let (_, node) = self.queues[self.played].pop().unwrap_or_default();
            self.queued -= 1;
            if let Some(last) = Simd::chosen().run(
                #[inline(always)]
                || self.expand(node, meter),
            ) {
                return Ok(Some([self.line_to(node), vec![last]].concat()));
            }
            self.played = (self.played + 1) % self.queues.len();
        }
        Ok(None)
    }

    /// Queues the children of a node. Returns the move that clears the board, if it has one.
    #[inline(always)]
    fn expand(&mut self, parent: u32, meter: &mut Meter) -> Option<Pair> {
        let (layout, played) = (self.view.layout, self.played);
        let (size, [here, child, twin]) = (layout.size(), &mut self.scratch);
        restore(layout, (&self.nodes, &self.kept), parent, played, here);
        if played.is_multiple_of(KEPT_EVERY) {
            self.nodes[parent as usize].kept_at = self.kept.len() as u32;
            self.kept.extend_from_slice(&here[..size]);
        }
        meter.add(64 + self.view.look(here));
        std::mem::swap(&mut self.moves, &mut self.view.moves);
        if played + 1 == layout.pairs {
            return self.moves.first().copied();
        }
        for &pair in &self.moves {
            meter.add(48);
            child[..size].copy_from_slice(&here[..size]);
            layout.play(child, played, pair);
            let hash = xxh3_64(&child[..size]) << 10 | played as u64;
            if let Some(&node) = self.seen.get(&hash) {
                restore(layout, (&self.nodes, &self.kept), node, played + 1, twin);
                if twin[..size] == child[..size] {
                    continue;
                }
            }
            meter.add(self.view.look(child));
            if !self.view.moves.is_empty() {
                let (node, left) = (self.nodes.len() as u32, layout.pairs - played - 1);
                meter.add(2 * left);
                self.nodes.push(Node { parent, pair, kept_at: 0 });
                self.seen.entry(hash).or_insert(node);
                self.queues[played + 1].push((self.weights.score(&self.view, child, left), node));
                self.queued += 1;
            }
        }
        None
    }

    fn line_to(&self, mut node: u32) -> Vec<Pair> {
        let mut line = Vec::new();
        while node != 0 {
            line.push(self.nodes[node as usize].pair);
            node = self.nodes[node as usize].parent;
        }
        line.reverse();
        line
    }
}

/// Writes the position of `node`, which is `played` moves in. Its ancestors have all been expanded.
#[inline(always)]
fn restore(
    layout: &Layout,
    (nodes, kept): (&[Node], &[u8]),
    mut node: u32,
    played: usize,
    out: &mut [u8],
) {
    let (size, mut line) = (layout.size(), [Pair::default(); KEPT_EVERY]);
    let Some(before) = played.checked_sub(1) else { return out.copy_from_slice(&layout.start) };
    let (base, line) = (before - before % KEPT_EVERY, &mut line[..=before % KEPT_EVERY]);
    for pair in line.iter_mut().rev() {
        (*pair, node) = (nodes[node as usize].pair, nodes[node as usize].parent);
    }
    out[..size].copy_from_slice(&kept[nodes[node as usize].kept_at as usize..][..size]);
    for (played, &pair) in (base..).zip(&*line) {
        layout.play(out, played, pair);
    }
}
