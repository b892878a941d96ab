//! The page's charts, as inline SVG that takes its colours from the style sheet and so follows
//! the reader's light or dark theme.

use crate::Game;
use crate::base::text::{counted, percent};
use crate::results::stats::axis::Axis;
use crate::results::stats::counts::Counts;
use crate::results::stats::interval::{Share, shares};
use crate::results::stats::tally::CrossCounts;
use maud::{Markup, html};
use std::collections::BTreeMap;

const WIDTH: f64 = 440.0;
pub const HEIGHT: f64 = 270.0;
/// The plot's edges.
pub const LEFT: f64 = 52.0;
pub const RIGHT: f64 = WIDTH - 10.0;
pub const TOP: f64 = 12.0;
pub const BOTTOM: f64 = HEIGHT - 42.0;
/// A heat map leaves room for its scale.
pub const HEAT_RIGHT: f64 = RIGHT - 68.0;
/// The most labels along an axis.
const LABELS: usize = 10;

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
    fn new(axis: Axis, values: impl Iterator<Item = u64> + Clone, most: u64) -> Self {
        let (low, high) = (values.clone().min().unwrap_or(0), values.clone().max().unwrap_or(0));
        if high >= axis.exact_below() {
            let (first, count) = (doublings(low), (doublings(high) - doublings(low) + 1) as usize);
            return Self { axis, first, width: 1, count, is_logarithmic: true };
        }
        // Cards come in pairs, and a bin for each odd count would be empty.
        let are_pairs = axis == Axis::Cards && values.into_iter().all(|value| value % 2 == 0);
        let step = 1 + u64::from(are_pairs);
        let width = ((high - low) / step + 1).div_ceil(most) * step;
        let count = ((high - low) / width + 1) as usize;
        Self { axis, first: low, width, count, is_logarithmic: false }
    }

    fn of(&self, value: u64) -> usize {
        ((if self.is_logarithmic { doublings(value) } else { value } - self.first) / self.width)
            as usize
    }

    fn sum(&self, counts: &BTreeMap<u64, Counts>) -> BTreeMap<usize, Counts> {
        let mut sums: BTreeMap<usize, Counts> = BTreeMap::new();
        counts
            .iter()
            .for_each(|(&value, &counts)| *sums.entry(self.of(value)).or_default() += counts);
        sums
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

    fn labelled(&self) -> impl Iterator<Item = usize> {
        (0..self.count).step_by(self.count.div_ceil(LABELS))
    }

    /// Where a bin starts across the plot; add a half for its middle.
    fn x(&self, bin: f64, right: f64) -> f64 {
        round(LEFT + (right - LEFT) * bin / self.count as f64)
    }

    fn x_axis(&self, right: f64) -> Markup {
        let binned =
            self.is_logarithmic || self.width > 2 || self.width == 2 && self.axis != Axis::Cards;
        html! {
            @for bin in self.labelled() {
                text x=(self.x(bin as f64 + 0.5, right)) y=(BOTTOM + 17.0) text-anchor="middle" { (self.label(bin)) }
            }
            text x=((LEFT + right) / 2.0) y=(HEIGHT - 5.0) text-anchor="middle" { (self.axis.name()) @if binned { " (lowest of each bin)" } }
        }
    }
}

fn doublings(value: u64) -> u64 {
    u64::from(u64::BITS - value.leading_zeros())
}

pub fn round(coordinate: f64) -> f64 {
    (coordinate * 10.0).round() / 10.0
}

pub fn compact(number: f64) -> String {
    let units = [(1e12, "T"), (1e9, "G"), (1e6, "M"), (1e3, "k")];
    let (size, unit) = units.into_iter().find(|&(size, _)| number >= size).unwrap_or((1.0, ""));
    let scaled = number / size;
    format!("{}{unit}", if scaled < 10.0 { round(scaled) } else { scaled.round() })
}

/// The height on the page of a fraction of the plot's height.
pub fn y(fraction: f64) -> f64 {
    round(BOTTOM - (BOTTOM - TOP) * fraction)
}

pub fn y_axis(label: impl Fn(f64) -> String) -> Markup {
    html! {
        @for fraction in [0.0, 0.25, 0.5, 0.75, 1.0] {
            path.grid d={ "M" (LEFT) " " (y(fraction)) "H" (RIGHT) } {}
            text x=(LEFT - 6.0) y=(y(fraction) + 4.0) text-anchor="end" { (label(fraction)) }
        }
    }
}

pub fn frame(content: Markup) -> Markup {
    html! { svg.chart viewBox={ "0 0 " (WIDTH) " " (HEIGHT) } role="img" { (content) } }
}

/// A line for each verdict that occurs, in a band from the interval's low end to its high end. Where
/// the first verdict is nearly all there is, the others alone are drawn, on a scale that shows them.
pub fn shares_along(game: Game, axis: Axis, counts: &BTreeMap<u64, Counts>) -> Markup {
    let bins = Bins::new(axis, counts.keys().copied(), 64);
    let points: Vec<(usize, [Share; 3])> =
        bins.sum(counts).into_iter().map(|(bin, sum)| (bin, shares(game, sum))).collect();
    let x = |bin: usize| bins.x(bin as f64 + 0.5, RIGHT);
    let rarest = points.iter().map(|(_, shares)| 1.0 - shares[0].share).fold(0.0, f64::max);
    let top = [0.0004, 0.001, 0.004, 0.01, 0.04, 0.1, 0.2, 0.4]
        .into_iter()
        .find(|&top| top >= rarest)
        .unwrap_or(1.0);
    let y = |share: f64| y((share / top).min(1.0));
    let trace = |slot: usize, of: fn(&Share) -> f64| {
        points.iter().map(move |(bin, shares)| format!("{},{} ", x(*bin), y(of(&shares[slot]))))
    };
    frame(html! {
        (y_axis(|fraction| format!("{}%", (1e4 * top * fraction * 10.0).round() / 1e3)))
        (bins.x_axis(RIGHT))
        @for slot in (usize::from(top < 1.0)..3).filter(|&slot| points.iter().any(|(_, shares)| shares[slot].count > 0)) {
            g class={ "v" (slot) } {
                polygon.band points=(trace(slot, |s| s.low).chain(trace(slot, |s| s.high).rev()).collect::<String>()) {}
                polyline.line points=(trace(slot, |s| s.share).collect::<String>()) {}
                @for (bin, shares) in points.iter().filter(|_| points.len() <= 16) {
                    @let Share { verdict, share, low, high, .. } = shares[slot];
                    circle.mark cx=(x(*bin)) cy=(y(share)) r="3" {
                        title { (axis.name()) " " (bins.label(*bin)) ": " (verdict) " " (percent(share)) " (" (percent(low)) " to " (percent(high)) ")" }
                    }
                }
            }
        }
    })
}

/// Stacked bars of the boards with each verdict.
pub fn histogram(axis: Axis, counts: &BTreeMap<u64, Counts>) -> Markup {
    let bins = Bins::new(axis, counts.keys().copied(), 52);
    let sums = bins.sum(counts);
    let tallest = sums.values().map(Counts::total).max().unwrap_or(1) as f64;
    // The top of the axis is four round steps.
    let power = 10_f64.powf((tallest / 4.0).log10().floor().max(0.0));
    let top = [4.0, 8.0, 12.0, 20.0, 32.0]
        .map(|steps| steps * power)
        .into_iter()
        .find(|&top| top >= tallest)
        .unwrap_or(40.0 * power);
    let width = round(0.86 * (RIGHT - LEFT) / bins.count as f64);
    frame(html! {
        (y_axis(|fraction| compact(top * fraction)))
        (bins.x_axis(RIGHT))
        @for (&bin, sum) in &sums {
            @for slot in (0..3).filter(|&slot| sum.0[slot] > 0) {
                @let upper = sum.0[..=slot].iter().sum::<u64>() as f64 / top;
                @let height = round((BOTTOM - TOP) * sum.0[slot] as f64 / top).max(0.6);
                rect class={ "mark v" (slot) } x=(bins.x(bin as f64 + 0.07, RIGHT)) y=(y(upper)) width=(width) height=(height) {
                    title { (axis.name()) " " (bins.label(bin)) ": " (counted(sum.0[slot], "board")) }
                }
            }
        }
    })
}

/// The first verdict's share over two axes, on a scale from its lowest to its highest.
pub fn heat_map(table: &CrossCounts) -> Markup {
    let across = Bins::new(table.by[0], table.cells.keys().map(|key| key.0), 32);
    let up = Bins::new(table.by[1], table.cells.keys().map(|key| key.1), 32);
    let mut sums: BTreeMap<(usize, usize), Counts> = BTreeMap::new();
    table.cells.iter().for_each(|(&(a, b), &counts)| {
        *sums.entry((across.of(a), up.of(b))).or_default() += counts
    });
    let cell = |(&(a, b), sum): (&(usize, usize), &Counts)| HeatCell {
        place: (a, b),
        share: sum.0[0] as f64 / sum.total() as f64,
        boards: sum.total(),
        label: format!("{}, {}", across.label(a), up.label(b)),
    };
    let labels = html! {
        (across.x_axis(HEAT_RIGHT))
        @for bin in up.labelled() { text x=(LEFT - 6.0) y=(y((bin as f64 + 0.5) / up.count as f64) + 4.0) text-anchor="end" { (up.label(bin)) } }
    };
    heat_cells(
        &Vec::from_iter(sums.iter().map(cell)),
        (across.count, up.count),
        labels,
        up.axis.name(),
    )
}

pub struct HeatCell {
    /// Across and up.
    pub place: (usize, usize),
    pub share: f64,
    pub boards: u64,
    pub label: String,
}

/// A grid of so many places across and up, with the `labels` of its axes and the name of the upright one.
pub fn heat_cells(
    cells: &[HeatCell],
    (across, up): (usize, usize),
    labels: Markup,
    name: &str,
) -> Markup {
    let (low, high) = cells
        .iter()
        .fold((1.0_f64, 0.0_f64), |(low, high), cell| (low.min(cell.share), high.max(cell.share)));
    let (right, width, height) =
        (HEAT_RIGHT, (HEAT_RIGHT - LEFT) / across as f64, (BOTTOM - TOP) / up as f64);
    frame(html! {
        (labels)
        text transform={ "translate(12 " ((TOP + BOTTOM) / 2.0) ") rotate(-90)" } text-anchor="middle" { (name) }
        g shape-rendering="crispEdges" {
            @for HeatCell { place: (a, b), share, boards, label } in cells {
                @let fill = heat(if high > low { (share - low) / (high - low) } else { 1.0 });
                rect x=(round(LEFT + width * *a as f64)) y=(y((b + 1) as f64 / up as f64)) width=(round(width + 0.2)) height=(round(height + 0.2)) fill=(fill) {
                    title { (label) ": " (percent(*share)) " of " (counted(*boards, "board")) }
                }
            }
            @for step in (0..24).map(f64::from) {
                rect x=(right + 10.0) y=(y((step + 1.0) / 24.0)) width="10" height=((BOTTOM - TOP) / 24.0 + 0.2) fill=(heat(step / 23.0)) {}
            }
        }
        @for fraction in [0.0, 0.5, 1.0] {
            text x=(right + 24.0) y=(y(fraction) + 4.0) { (format!("{:.1}%", 100.0 * (low + (high - low) * fraction))) }
        }
    })
}

/// From dark blue through grey to yellow: brightness rises steadily, so it reads without colour.
fn heat(fraction: f64) -> String {
    const STOPS: [[f64; 3]; 3] = [[18.0, 56.0, 112.0], [128.0, 128.0, 124.0], [252.0, 226.0, 70.0]];
    let (from, along) =
        if fraction < 0.5 { (0, 2.0 * fraction) } else { (1, 2.0 * fraction - 1.0) };
    let [red, green, blue] = [0, 1, 2]
        .map(|part| (STOPS[from][part] * (1.0 - along) + STOPS[from + 1][part] * along) as u8);
    format!("#{red:02x}{green:02x}{blue:02x}")
}
