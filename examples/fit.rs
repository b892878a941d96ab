//! Fits the weights that guide the search under gravity, on generated deals, and rewrites
//! `src/lianliankan/sliding/weights.bin`. Name some styles to fit only those.
//!
//! ```text
//! cargo run --release --example fit
//! ```
//!
//! A position's value is how long best play lasts from it, from 0 for stuck to 1 for never. The
//! method is temporal-difference learning: play each deal by the values so far, and then move each
//! position's value towards that of the next. A game that is stuck goes on after a shuffle, so
//! that the late stages are met as often as the early ones.

use boardsift::generators::{Generator, Options};
use boardsift::internals::score::{Style, WEIGHTS, list_weights};
use boardsift::internals::{Dice, Layout, View, shuffle_until_free};
use boardsift::{Game, Puzzle};
use rayon::prelude::*;
use std::error::Error;

const FILE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/src/lianliankan/sliding/weights.bin");
const SEED: u64 = 0x5eed_f17;
/// A weight of 1 in the file is this small a part of a logit.
const SCALE: f32 = 200.0;

/// The presets and movements that each style is fitted on, in turn.
const COURSES: [(Style, &[(&str, &str)]); 4] = [
    (Style::Short, &[("shisen-9x16", "down"), ("shisen-8x18", "down"), ("shisen-9x16", "down")]),
    (
        Style::Long,
        &[
            ("shisen-9x16", "left"),
            ("shisen-6x14", "left"),
            ("shisen-9x16", "left"),
            ("shisen-8x18", "left"),
        ],
    ),
    (
        Style::Gathering,
        &[("shisen-9x16", "gather-x"), ("shisen-8x18", "gather-x"), ("shisen-9x16", "gather-y")],
    ),
    (
        Style::Other,
        &[
            ("shisen-9x16", "left+down"),
            ("shisen-9x16", "split-x"),
            ("shisen-9x16", "down+left"),
            ("shisen-9x16", "down/left/up/right"),
        ],
    ),
];

fn knob(name: &str, usual: f32) -> f32 {
    std::env::var(name).map_or(usual, |t| t.parse().unwrap())
}

fn main() -> Result<(), Box<dyn Error + Send + Sync>> {
    let named: Vec<String> = std::env::args().skip(1).collect();
    let is_wanted = |style: &Style| named.is_empty() || named.contains(&format!("{style:?}"));
    let fitted = COURSES
        .par_iter()
        .filter(|(style, _)| is_wanted(style))
        .map(|(style, course)| Ok((*style, fit(course)?)));
    let fitted: Vec<(Style, Vec<f32>)> = fitted.collect::<Result<_, boardsift::Error>>()?;
    let mut file = std::fs::read(FILE)?;
    file.resize(COURSES.len() * WEIGHTS, 0);
    for (style, weights) in fitted {
        let bytes = file[style as usize * WEIGHTS..].iter_mut();
        bytes.zip(weights).for_each(|(byte, weight)| *byte = (weight * SCALE).round() as i8 as u8);
    }
    Ok(std::fs::write(FILE, file)?)
}

fn fit(course: &[(&str, &str)]) -> Result<Vec<f32>, boardsift::Error> {
    let generator = |&(preset, movement): &(&str, &str)| {
        let mut options = Options::preset(preset)?;
        options.rules.gravity = movement.parse()?;
        Generator::new(Game::LianLianKan, &options, SEED)
    };
    let generators = course.iter().map(generator).collect::<Result<Vec<_>, _>>()?;
    let mut model = Model {
        weights: vec![0.0; WEIGHTS],
        dice: Dice::new(SEED, 0),
        rate: 0.0,
        keep: knob("KEEP", 0.97),
        lambda: knob("LAMBDA", 0.5),
    };
    let (deals, rate) = (knob("DEALS", 1e5) as u64, knob("RATE", 0.004));
    let (mut shuffles, mut clean) = (0, 0);
    for (index, generator) in (1..=deals).zip(generators.iter().cycle()) {
        let Puzzle::LianLianKan(board, rules) = generator.board(index)? else { continue };
        model.rate = rate * (1.02 - index as f32 / deals as f32).powi(2);
        let count = model.learn_from(&Layout::new(&board, rules));
        (shuffles, clean) = (shuffles + count, clean + u32::from(count == 0));
        if index % (deals / 10) == 0 {
            let mean = |sum: &mut u32| f64::from(std::mem::take(sum)) / (deals / 10) as f64;
            eprintln!(
                "{}: {index} deals, {:.3} shuffles a game, {:.3} without",
                course[0].1,
                mean(&mut shuffles),
                mean(&mut clean)
            );
        }
    }
    Ok(model.weights)
}

struct Model {
    weights: Vec<f32>,
    dice: Dice,
    rate: f32,
    keep: f32,
    lambda: f32,
}

impl Model {
    fn logit(&self, features: &[u32]) -> f32 {
        features.iter().map(|&feature| self.weights[feature as usize]).sum()
    }

    /// Plays one deal, and returns the shuffles that it took.
    fn learn_from(&mut self, layout: &Layout) -> u32 {
        let (mut view, mut position) = (View::new(layout), layout.start.clone());
        let (mut line, mut features, mut shuffles) = (Vec::new(), Vec::new(), 0);
        for played in 0..layout.pairs {
            view.look(&position);
            if view.moves.is_empty() {
                self.learn(&mut line, 0.0);
                shuffles += 1;
                if !shuffle_until_free(&mut view, &mut position, &mut self.dice) {
                    return shuffles;
                }
            }
            let mut best = (f32::NEG_INFINITY, position.clone(), Vec::new());
            let mut child = position.clone();
            for pair in view.moves.clone() {
                child.copy_from_slice(&position);
                layout.play(&mut child, played, pair);
                view.look(&child);
                list_weights(&view, &child, layout.pairs - played - 1, &mut features);
                let logit = if view.moves.is_empty() { f32::MIN } else { self.logit(&features) };
                if logit > best.0 {
                    best.0 = logit;
                    best.1.copy_from_slice(&child);
                    std::mem::swap(&mut best.2, &mut features);
                }
            }
            position = best.1;
            line.extend((best.0 > f32::MIN).then_some(best.2));
        }
        self.learn(&mut line, 1.0);
        shuffles
    }

    /// Uses up the features of a line of positions, after whose last move the value was `end`.
    fn learn(&mut self, line: &mut Vec<Vec<u32>>, end: f32) {
        let mut later = end;
        for features in line.drain(..).rev() {
            let target = 1.0 - self.keep + self.keep * later;
            let value = 1.0 / (1.0 + (-self.logit(&features)).exp());
            features.iter().for_each(|&feature| {
                self.weights[feature as usize] += self.rate * (target - value)
            });
            later = self.lambda * target + (1.0 - self.lambda) * value;
        }
    }
}
