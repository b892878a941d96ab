//! Stacked bars of the boards with each value of a column.

use super::axes::{grid, round, round_step};
use super::{Figure, Legend, Pen};
use crate::Game;
use crate::base::text::counted;
use crate::results::stats::axis::Axis;
use crate::results::stats::counts::Counts;
use maud::html;
use std::collections::BTreeMap;

const LEFT: f64 = 62.0;
const WIDTH: f64 = 388.0;
const HEIGHT: f64 = 210.0;
const MOST_BINS: u64 = 52;
const MOST_LABELS: usize = 9;

/// Equal bins that cover the values on one axis.
struct Bins {
    axis: Axis,
    first: u64,
    width: u64,
    count: usize,
    /// Whether a bin is a doubling, rather than `width` values.
    is_logarithmic: bool,
}

impl Bins {
    fn new(axis: Axis, low: u64, high: u64) -> Self {
        if high >= axis.exact_below() {
            let (first, count) = (doublings(low), (doublings(high) - doublings(low) + 1) as usize);
            return Self { axis, first, width: 1, count, is_logarithmic: true };
        }
        let width = (high - low + 1).div_ceil(MOST_BINS);
        let count = ((high - low) / width + 1) as usize;
        Self { axis, first: low, width, count, is_logarithmic: false }
    }

    fn of(&self, value: u64) -> usize {
        let position = if self.is_logarithmic { doublings(value) } else { value };
        ((position - self.first) / self.width) as usize
    }

    /// The bin's lowest value.
    fn label(&self, bin: usize) -> String {
        let start = self.first + bin as u64 * self.width;
        if self.is_logarithmic {
            compact(((1_u128 << start) / 2) as f64)
        } else {
            self.axis.show(start)
        }
    }

    /// Where a bin starts across the plot; add a half for its middle.
    fn x(&self, bin: f64) -> f64 {
        round(WIDTH * bin / self.count as f64)
    }
}

fn doublings(value: u64) -> u64 {
    u64::from(u64::BITS - value.leading_zeros())
}

fn compact(number: f64) -> String {
    let units = [(1e12, "T"), (1e9, "G"), (1e6, "M"), (1e3, "k")];
    let (size, unit) = units.into_iter().find(|&(size, _)| number >= size).unwrap_or((1.0, ""));
    let scaled = number / size;
    format!("{}{unit}", if scaled < 10.0 { round(scaled) } else { scaled.round() })
}

/// `None` if nearly all the boards are in one bin.
pub fn histogram(game: Game, axis: Axis, counts: &BTreeMap<u64, Counts>) -> Option<Figure> {
    let (&low, &high) =
        counts.keys().next().zip(counts.keys().last()).filter(|(low, high)| low < high)?;
    let (bins, mut sums) = (Bins::new(axis, low, high), BTreeMap::<usize, Counts>::new());
    counts.iter().for_each(|(&value, &counts)| *sums.entry(bins.of(value)).or_default() += counts);
    let tallest = sums.values().map(Counts::total).max()? as f64;
    if tallest > 0.98 * sums.values().map(Counts::total).sum::<u64>() as f64 {
        return None;
    }
    let step = round_step((tallest / 5.0).max(1.0));
    let steps = (tallest / step).ceil();
    let tick = |count: u32| (f64::from(count) / steps, compact(f64::from(count) * step));
    let height_of = |boards: u64| round(HEIGHT * boards as f64 / (steps * step));
    let slots = (0..3).filter(|&slot| sums.values().any(|sum| sum.0[slot] > 0));
    let series = Vec::from_iter(slots.map(|slot| (slot, Pen::of_slot(slot).solid())));
    let entries = series.iter().map(|(slot, pen)| (game.verdicts()[*slot].name(), pen));
    let legend = Legend::new("", entries, LEFT + WIDTH);
    let body = html! {
        (legend.markup)
        g transform={ "translate(" (LEFT) " " (legend.height + 6.0) ")" } {
            (grid(&Vec::from_iter((0..=steps as u32).map(tick)), WIDTH, HEIGHT))
            text transform={ "translate(" (12.0 - LEFT) " " (HEIGHT / 2.0) ") rotate(-90)" } text-anchor="middle" { "boards" }
            @for bin in (0..bins.count).step_by(bins.count.div_ceil(MOST_LABELS)) {
                text x=(bins.x(bin as f64 + 0.5)) y=(HEIGHT + 18.0) text-anchor="middle" { (bins.label(bin)) }
            }
            text x=(WIDTH / 2.0) y=(HEIGHT + 37.0) text-anchor="middle" {
                (axis.name()) @if bins.is_logarithmic || bins.width > 1 { " (lowest of each bin)" }
            }
            @for &(slot, ref pen) in &series {
                (pen.group(html! {
                    @for (&bin, sum) in sums.iter().filter(|(_, sum)| sum.0[slot] > 0) {
                        rect x=(bins.x(bin as f64 + 0.07)) y=(round(HEIGHT - height_of(sum.0[..=slot].iter().sum())))
                            width=(bins.x(0.86)) height=(height_of(sum.0[slot]).max(0.6)) {
                            title { (axis.name()) " " (bins.label(bin)) ": " (counted(sum.0[slot], "board")) }
                        }
                    }
                }))
            }
        }
    };
    Some(Figure {
        name: format!("boards by {}", axis.name()),
        title: format!("Boards by {}", axis.name()),
        notes: axis.definition().map(str::to_owned).into_iter().collect(),
        width: LEFT + WIDTH + 14.0,
        height: legend.height + HEIGHT + 48.0,
        body,
    })
}
