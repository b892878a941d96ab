//! Learns the beam's weights from its own games. `examples/train.rs` chooses the deals.
//!
//! A beam is run on each deal. In each of its layers, the ancestors of its last layer should have
//! outranked the rest, so a softmax over a few positions of that layer is fitted to pick them.

use super::Skyline;
use super::beam::Beam;
use super::terrain::{Style, Terrain};
use super::value::{Appraiser, Feature, Notes, STAGES, Weights};
use crate::base::bits::ones;
use crate::base::rng::SeededRng;
use crate::base::simd::bytes::Bytes;
use crate::base::simd::{Simd, VectorWork, Vectors};
use crate::lianliankan::meter::Meter;
use crate::lianliankan::sliding::layout::Layout;
use crate::lianliankan::sliding::space::{LANES, Space};
use rustc_hash::FxHashSet;
use strum::EnumCount;

/// A weight of 1 in the softmax is so much in a table.
const SCALE: f32 = 48.0;
/// A sample has so many *contests*, each of one ancestor and then some other positions.
const CONTESTS: usize = 4;
const RIVALS: usize = LANES / CONTESTS - 1;
/// The last layers of a lost beam were doomed already, and teach nothing.
const HORIZON: usize = 6;
const ENTRIES: usize = 16 * Feature::COUNT;

/// A batch of positions from one layer.
struct Sample {
    deal: usize,
    played: usize,
    records: Vec<u64>,
}

/// What a round of training came to.
#[derive(Debug)]
pub struct Round {
    /// The share of the deals that the beam won, before it learned from them.
    pub won: f64,
    /// The mean cross-entropy of a contest. Guessing gives 2.08.
    pub loss: f64,
}

/// The weights of one style, as they are learned.
pub struct Trainer {
    weights: [[f32; ENTRIES]; STAGES],
    /// AdaGrad's sum of squared gradients for each weight.
    squares: [[f32; ENTRIES]; STAGES],
    rng: SeededRng,
}

impl Default for Trainer {
    /// It knows only that moves are good to have.
    fn default() -> Self {
        let mut weights = [0.0; ENTRIES];
        (0..16).for_each(|moves| {
            weights[16 * Feature::Mobility as usize + moves] = 0.2 * (moves as f32 - 8.0)
        });
        Self {
            weights: [weights; STAGES],
            squares: [[30.0; ENTRIES]; STAGES],
            rng: SeededRng::new(0, 0),
        }
    }
}

struct Training<'a> {
    trainer: &'a mut Trainer,
    terrains: &'a [Terrain<'a>],
    width: usize,
    rate: f32,
}

impl VectorWork for Training<'_> {
    type Output = Round;

    fn run<V: Vectors>(self) -> Round {
        self.trainer.train_on::<V>(self.terrains, self.width, self.rate)
    }
}

impl Trainer {
    /// Runs a beam of this width on each deal, all of which must be skylines of `style`, and learns from them.
    pub fn train(&mut self, style: Style, deals: &[Layout], width: usize, rate: f32) -> Round {
        let terrain = |deal| Terrain::new(deal).filter(|terrain| terrain.style == style);
        let terrains: Option<Vec<_>> = deals.iter().map(terrain).collect();
        let terrains = terrains.expect("the deals are of this style");
        Simd::chosen().with_vectors(Training { trainer: self, terrains: &terrains, width, rate })
    }

    /// This style's part of `weights.bin`.
    pub fn to_bytes(&self) -> Vec<u8> {
        self.rounded().as_flattened().as_flattened().to_vec()
    }

    fn rounded(&self) -> Weights {
        let entry = |weight: f32| (weight * SCALE).round() as i8 as u8;
        self.weights.map(|stage| {
            std::array::from_fn(|table| {
                std::array::from_fn(|index| entry(stage[16 * table + index]))
            })
        })
    }

    fn train_on<V: Vectors>(&mut self, terrains: &[Terrain], width: usize, rate: f32) -> Round {
        let mut skylines: Vec<Skyline<V>> = terrains.iter().map(Skyline::new).collect();
        let (weights, mut samples, mut wins) = (self.rounded(), Vec::new(), 0);
        for (deal, skyline) in skylines.iter_mut().enumerate() {
            let (mut beam, mut layers) = (Beam::new(skyline, &weights), Vec::new());
            beam.width = 16 * width;
            let line =
                beam.run(skyline, &mut Meter::new(u64::MAX), |layer| layers.push(layer.to_vec()));
            let is_won = matches!(line, Ok(Some(_)));
            wins += usize::from(is_won);
            let drawn = self.draw_samples(skyline, &layers, is_won);
            samples.extend(drawn.into_iter().map(|(played, records)| Sample {
                deal,
                played,
                records,
            }));
        }
        self.rng.shuffle(&mut samples);
        let (mut notes, mut loss) = (Notes::new(), 0.0);
        for Sample { deal, played, records } in &samples {
            let (skyline, mut features) = (&mut skylines[*deal], Features(Vec::new()));
            Skyline::<V>::compiled(
                #[inline(always)]
                || skyline.appraise(records, &mut notes, &mut features, &mut Vec::new()),
            );
            loss += self.step(played * STAGES / skyline.game_length(), &features.0, rate);
        }
        Round {
            won: wins as f64 / terrains.len() as f64,
            loss: loss / (CONTESTS * samples.len()) as f64,
        }
    }

    /// Goes back through a beam's layers, and gives a sample of each that has a lesson.
    fn draw_samples<V: Vectors>(
        &mut self,
        skyline: &mut Skyline<V>,
        layers: &[Vec<u64>],
        is_won: bool,
    ) -> Vec<(usize, Vec<u64>)> {
        let (width, last) = (skyline.width(), layers.len() - 1);
        let mut ancestors: FxHashSet<&[u64]> =
            layers[last].chunks(width + 1).map(|record| &record[..width]).collect();
        let (mut samples, mut moves, mut child) = (Vec::new(), Vec::new(), vec![0; width]);
        for played in (2..last).rev() {
            let (mut good, mut bad) = (Vec::new(), Vec::new());
            for batch in layers[played].chunks(LANES * (width + 1)) {
                let (records, mut leads_on) = (Vec::from_iter(batch.chunks(width + 1)), 0_u32);
                Skyline::<V>::compiled(
                    #[inline(always)]
                    || {
                        skyline.list_legal_moves(batch, played, &mut moves);
                        for moves in moves.drain(..) {
                            for lane in ones((moves.lanes & !leads_on).into()) {
                                skyline.play(&records[lane][..width], played, moves.id, &mut child);
                                leads_on |= u32::from(ancestors.contains(&child[..])) << lane;
                            }
                        }
                    },
                );
                for (lane, record) in records.into_iter().enumerate() {
                    if leads_on >> lane & 1 == 1 { &mut good } else { &mut bad }.push(record);
                }
            }
            ancestors = good.iter().map(|record| &record[..width]).collect();
            if bad.len() >= good.len().max(RIVALS) && (is_won || last - played >= HORIZON) {
                let lanes =
                    (0..LANES).map(|lane| if lane % (RIVALS + 1) == 0 { &good } else { &bad });
                samples.push((
                    played,
                    lanes.flat_map(|records| self.rng.pick(records)).copied().collect(),
                ));
            }
        }
        samples
    }

    /// One step of gradient descent on one sample. Returns its loss.
    fn step(&mut self, stage: usize, features: &[(Feature, [u8; LANES])], rate: f32) -> f64 {
        // Each table gets a last entry of 0 for the lanes to which its feature does not apply.
        let mut padded = [[0.0_f32; 17]; Feature::COUNT];
        for (table, weights) in padded.iter_mut().zip(self.weights[stage].chunks(16)) {
            table[..16].copy_from_slice(weights);
        }
        let mut values = [0.0; LANES];
        for (feature, entries) in features {
            for (value, &entry) in values.iter_mut().zip(entries) {
                *value += padded[*feature as usize][usize::from(entry.min(16))];
            }
        }
        let (mut errors, mut loss) = ([0.0; LANES], 0.0);
        for (values, errors) in values.chunks(RIVALS + 1).zip(errors.chunks_mut(RIVALS + 1)) {
            let top = values.iter().copied().fold(f32::MIN, f32::max);
            let total: f32 = values.iter().map(|value| (value - top).exp()).sum();
            errors
                .iter_mut()
                .zip(values)
                .for_each(|(error, value)| *error = -(value - top).exp() / total);
            errors[0] += 1.0;
            loss += f64::from(total.ln() + top - values[0]);
        }
        // Four copies, so that lanes with the same entry do not wait for each other.
        let mut gradients = [[[0.0_f32; 4]; 17]; Feature::COUNT];
        for (feature, entries) in features {
            for (lane, (error, &entry)) in errors.iter().zip(entries).enumerate() {
                gradients[*feature as usize][usize::from(entry.min(16))][lane % 4] += error;
            }
        }
        let gradients =
            gradients.iter().flat_map(|table| &table[..16]).map(|parts| parts.iter().sum::<f32>());
        for ((weight, square), gradient) in
            self.weights[stage].iter_mut().zip(&mut self.squares[stage]).zip(gradients)
        {
            *square += gradient * gradient;
            *weight += rate * gradient / square.sqrt();
        }
        loss
    }
}

/// The features of a batch. One that is the same in every lane cancels out of a softmax, and is left out.
#[derive(Clone)]
struct Features(Vec<(Feature, [u8; LANES])>);

impl<V: Vectors> Appraiser<V> for Features {
    #[inline(always)]
    fn feature(&mut self, feature: Feature, entries: Bytes<V>) {
        if entries.0 != [entries.0[0]; LANES] {
            self.0.push((feature, entries.0));
        }
    }
}
