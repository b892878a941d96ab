//! Beam search for a win: a sweep that keeps only the most promising positions of each layer.
//! A win proves `yes`; a loss proves nothing.
//!
//! After each loss the beam is a little wider, and has learned some [`Lessons`].

use super::Skyline;
use super::lessons::Lessons;
use super::value::{Notes, STAGES, Value, Weights};
use crate::base::bits::ones;
use crate::base::memory::MEGABYTE;
use crate::base::rng::SeededRng;
use crate::base::simd::Vectors;
use crate::lianliankan::meter::{Meter, SearchAborted};
use crate::lianliankan::sliding::layers::Layers;
use crate::lianliankan::sliding::layout::PlacePair;
use crate::lianliankan::sliding::space::{LANES, Moves, Space};
use crate::lianliankan::sliding::trail::{Origin, ROOT, Trail};

/// The children of so many positions about fill one batch.
const FIRST_WIDTH: usize = 4;
/// Values get noise below this, so that no two beams take the same course.
const NOISE: u64 = 64;
/// The most that the kept records of one layer take. All their children take some ten times as much.
const MOST_BYTES: usize = MEGABYTE;
/// The value of a position without a move.
const STUCK: i32 = i32::MIN;

pub struct Beam<'a, V: Vectors> {
    weights: &'a Weights,
    notes: Box<Notes<V>>,
    layers: Layers,
    trail: Trail,
    /// The moves of the layer in hand, and where those of each of its batches end.
    moves: Vec<Moves>,
    ends: Vec<usize>,
    /// The values of its positions, in their order, and a copy to select from.
    values: Vec<i32>,
    sorted: Vec<i32>,
    /// In sixteenths of a position.
    pub(super) width: usize,
    lessons: Lessons,
    rng: SeededRng,
    /// The most moves that any beam has made.
    pub furthest: usize,
}

impl<'a, V: Vectors> Beam<'a, V> {
    pub fn new(skyline: &Skyline<V>, weights: &'a Weights) -> Self {
        Self {
            weights,
            notes: Notes::new(),
            layers: Layers::new(skyline.width()),
            trail: Trail::default(),
            moves: Vec::new(),
            ends: Vec::new(),
            values: Vec::new(),
            sorted: Vec::new(),
            width: 16 * FIRST_WIDTH,
            lessons: Lessons::default(),
            rng: SeededRng::new(0, 0),
            furthest: 0,
        }
    }

    /// Runs one beam from the deal, and learns from it if it is lost. `watch` sees the records of each
    /// layer.
    pub fn run(
        &mut self,
        skyline: &mut Skyline<V>,
        meter: &mut Meter,
        mut watch: impl FnMut(&[u64]),
    ) -> Result<Option<Vec<PlacePair>>, SearchAborted> {
        self.trail.clear();
        self.layers.start_from(&skyline.terrain.start, meter)?;
        for played in 0..skyline.game_length() {
            watch(self.layers.records(0..self.layers.closed()));
            let children = Skyline::<V>::compiled(
                #[inline(always)]
                || {
                    self.appraise_layer(skyline, played, meter)?;
                    self.expand_best(skyline, played, meter)
                },
            )?;
            if children == 0 {
                self.furthest = self.furthest.max(played);
                self.lessons.learn(skyline.terrain, &skyline.batch);
                let most = 16 * MOST_BYTES / (8 * skyline.width() + 8);
                self.width = most.min(self.width + self.width / 7);
                return Ok(None);
            }
        }
        let origin = Origin::of(self.layers.records(0..1));
        let mut line = self.trail.line_to(origin.mark());
        line.push(origin.last_move());
        Ok(Some(skyline.to_places(&line)))
    }

    #[inline(always)]
    fn appraise_layer(
        &mut self,
        skyline: &mut Skyline<V>,
        played: usize,
        meter: &mut Meter,
    ) -> Result<(), SearchAborted> {
        let (size, stride) = (self.layers.closed(), skyline.width() + 1);
        let tables = &self.weights[played * STAGES / skyline.game_length()];
        self.moves.clear();
        self.ends.clear();
        self.values.clear();
        meter.reserve(&mut self.values, size)?;
        let mut first_sum = None;
        for batch in self.layers.records(0..size).chunks(LANES * stride) {
            meter.check()?;
            meter.reserve(&mut self.moves, skyline.terrain.candidates.len())?;
            let (first, mut value) = (self.moves.len(), Value::new(tables, &self.lessons));
            meter.add(if size <= self.width / 16 {
                skyline.list_legal_moves(batch, played, &mut self.moves)
            } else {
                skyline.appraise(batch, &mut self.notes, &mut value, &mut self.moves)
            });
            self.ends.push(self.moves.len());
            let can_move = self.moves[first..].iter().fold(0, |any, moves| any | moves.lanes);
            // Sums wrap round, but those of one layer are close to each other.
            let sums = value.sums.to_array();
            let first_sum = *first_sum.get_or_insert(sums[0]);
            for (lane, sum) in sums.iter().enumerate().take(batch.len() / stride) {
                let sum = i32::from(sum.wrapping_sub(first_sum));
                let sum = sum + (self.rng.bits() % NOISE) as i32;
                self.values.push(if can_move >> lane & 1 == 1 { sum } else { STUCK });
            }
        }
        Ok(())
    }

    /// Replaces the layer by the children of its best positions, and returns their number.
    #[inline(always)]
    fn expand_best(
        &mut self,
        skyline: &mut Skyline<V>,
        played: usize,
        meter: &mut Meter,
    ) -> Result<usize, SearchAborted> {
        let (size, width) = (self.values.len(), self.width / 16);
        // The positions above the bar are kept, and the first few that are level with it.
        let (mut bar, mut level) = (STUCK, 0);
        if size > width {
            self.sorted.clear();
            meter.reserve(&mut self.sorted, size)?;
            self.sorted.extend(&self.values);
            let (_, &mut best_dropped, kept) = self.sorted.select_nth_unstable(size - width - 1);
            (bar, level) =
                (best_dropped, kept.iter().filter(|&&value| value == best_dropped).count());
        }
        meter.add(32 + 2 * size);
        self.layers.reserve_for(2 * size.min(width), meter)?;
        let mut start = 0;
        for (batch, (values, &end)) in self.values.chunks(LANES).zip(&self.ends).enumerate() {
            let (mut kept, mut marks, first) = (0, [ROOT; LANES], batch * LANES);
            for (lane, &value) in values.iter().enumerate() {
                let is_tie = value == bar && level > 0;
                level -= usize::from(is_tie);
                kept |= u32::from((value > bar) | is_tie) << lane;
            }
            for lane in ones(kept.into()).filter(|_| played > 0) {
                let origin = Origin::of(self.layers.records(first + lane..first + lane + 1));
                marks[lane % LANES] = self.trail.enter(origin, meter)?;
            }
            let (moves, mut count) = (&mut self.moves[std::mem::replace(&mut start, end)..end], 0);
            for index in 0..moves.len() {
                moves[count] = Moves { lanes: moves[index].lanes & kept, ..moves[index] };
                count += usize::from(moves[count].lanes != 0);
            }
            self.layers.add_children(skyline, (first, played), &marks, &moves[..count], meter)?;
        }
        self.layers.close(0..size, meter)
    }
}
