//! The two axes of a plot. The plot's top left corner is at 0, 0.

use maud::{Markup, html};

/// A generous guess, since the reader's font is not known.
pub fn text_width(text: &str) -> f64 {
    text.chars().map(|c| if c.is_ascii() { 7.0 } else { 13.0 }).sum()
}

pub fn round(coordinate: f64) -> f64 {
    (coordinate * 10.0).round() / 10.0
}

/// The smallest of 1, 2 and 5 times a power of ten that is at least `least`.
pub fn round_step(least: f64) -> f64 {
    let power = 10_f64.powf(least.log10().floor());
    [1.0, 2.0, 5.0]
        .into_iter()
        .map(|digit| digit * power)
        .find(|&step| step >= least)
        .unwrap_or(10.0 * power)
}

/// Without the traces that binary fractions leave.
fn plain(number: f64) -> String {
    format!("{number:.9}").trim_end_matches('0').trim_end_matches('.').to_owned()
}

/// A line across the plot for each tick, which is a fraction of the height and its label.
pub fn grid(ticks: &[(f64, String)], width: f64, height: f64) -> Markup {
    html! {
        @for (fraction, label) in ticks {
            @let y = round(height * (1.0 - fraction));
            path.grid d={ "M0 " (y) "H" (width) } stroke="#dde1e6" {}
            text x="-6" y=(y + 4.0) text-anchor="end" { (label) }
        }
    }
}

/// The upright axis of a chart of shares.
#[derive(Clone, Copy)]
pub enum ShareAxis {
    /// From 0 to this share.
    Linear(f64),
    /// From one of these powers of ten to the other.
    Logarithmic(i32, i32),
}

impl ShareAxis {
    pub fn linear(highest: f64) -> Self {
        Self::Linear([0.1, 0.2, 0.4].into_iter().find(|&top| top >= highest).unwrap_or(1.0))
    }

    pub fn logarithmic(lowest: f64, highest: f64) -> Self {
        let top = highest.log10().ceil() as i32;
        Self::Logarithmic((lowest.log10().floor() as i32).min(top - 1), top)
    }

    /// How far up a share lies, from 0 to 1.
    pub fn fraction(self, share: f64) -> f64 {
        let fraction = match self {
            Self::Linear(top) => share / top,
            Self::Logarithmic(low, high) => {
                (share.log10() - f64::from(low)) / f64::from(high - low)
            }
        };
        fraction.clamp(0.0, 1.0)
    }

    fn ticks(self) -> Vec<(f64, String)> {
        let shares = match self {
            Self::Linear(top) => {
                Vec::from_iter((0..=4).map(|quarter| top * f64::from(quarter) / 4.0))
            }
            Self::Logarithmic(low, high) => (low..=high).map(|power| 10_f64.powi(power)).collect(),
        };
        shares.into_iter().map(|share| (self.fraction(share), plain(100.0 * share) + "%")).collect()
    }

    /// The room that it needs left of the plot.
    pub fn margin(self) -> f64 {
        self.ticks().iter().map(|(_, label)| text_width(label)).fold(0.0, f64::max) + 34.0
    }

    pub fn draw(self, name: &str, width: f64, height: f64) -> Markup {
        let scale = if matches!(self, Self::Logarithmic(..)) { " (log scale)" } else { "" };
        html! {
            (grid(&self.ticks(), width, height))
            text transform={ "translate(" (12.0 - self.margin()) " " (height / 2.0) ") rotate(-90)" } text-anchor="middle" {
                (name) (scale)
            }
        }
    }
}

/// The axis along the foot of a plot.
pub struct ValueAxis<'a> {
    pub name: &'a str,
    /// In their order along it.
    pub values: Vec<&'a str>,
    /// Present if they are all numbers, which then lie to scale.
    pub numbers: Option<Vec<f64>>,
    pub width: f64,
}

impl<'a> ValueAxis<'a> {
    /// Words keep their order, and widen the axis until each has `room`.
    pub fn new(name: &'a str, mut values: Vec<&'a str>, width: f64, room: f64) -> Self {
        let number = |value: &&str| value.parse().ok().filter(|number: &f64| number.is_finite());
        if values.iter().all(|value| number(value).is_some()) {
            values.sort_by(|a, b| {
                number(a).partial_cmp(&number(b)).unwrap_or(std::cmp::Ordering::Equal)
            });
        }
        let numbers: Option<Vec<f64>> = values.iter().map(number).collect();
        let width = if numbers.is_some() { width } else { width.max(room * values.len() as f64) };
        Self { name, values, numbers, width }
    }

    /// Where the value at this place lies.
    pub fn x(&self, place: usize) -> f64 {
        match &self.numbers {
            Some(numbers) => self.x_of_number(numbers, numbers[place]),
            None => self.width * (place as f64 + 0.5) / self.values.len() as f64,
        }
    }

    fn x_of_number(&self, numbers: &[f64], number: f64) -> f64 {
        let (low, high) = (numbers[0], numbers[numbers.len() - 1]);
        self.width * if high > low { 0.04 + 0.92 * (number - low) / (high - low) } else { 0.5 }
    }

    fn longest_label(&self) -> f64 {
        self.values.iter().map(|value| text_width(shown(value))).fold(0.0, f64::max)
    }

    fn is_slanted(&self) -> bool {
        self.numbers.is_none() && self.longest_label() + 6.0 > self.width / self.values.len() as f64
    }

    /// The room that its labels need below the plot, and at most left of it.
    pub fn margins(&self) -> [f64; 2] {
        let slant = if self.is_slanted() { (0.72 * self.longest_label()).ceil() } else { 0.0 };
        let overhang =
            |(place, value): (usize, &&str)| 0.72 * text_width(shown(value)) - self.x(place);
        let overhangs = self.values.iter().enumerate().map(overhang).filter(|_| self.is_slanted());
        [42.0 + slant, overhangs.fold(0.0, f64::max).ceil() + 8.0]
    }

    /// Every word gets a label. So does every number if they all fit, and otherwise round ones do.
    fn labels(&self) -> Vec<(f64, String)> {
        let room = self.longest_label() + 6.0;
        let all_fit = (1..self.values.len()).all(|place| self.x(place) - self.x(place - 1) >= room);
        let Some(numbers) = self.numbers.as_ref().filter(|_| !all_fit) else {
            let label = |(place, value): (usize, &&str)| (self.x(place), shown(value).to_owned());
            return self.values.iter().enumerate().map(label).collect();
        };
        let (low, high) = (numbers[0], numbers[numbers.len() - 1]);
        let step = round_step((high - low).max(1e-9) * (room + 14.0) / self.width);
        let ticks = (0..50).map(|count| ((low / step).ceil() + f64::from(count)) * step);
        let ticks = ticks.take_while(|&tick| tick <= high + step * 1e-6);
        ticks.map(|tick| (self.x_of_number(numbers, tick), plain(tick))).collect()
    }

    /// Under a plot of this height.
    pub fn draw(&self, height: f64) -> Markup {
        let is_slanted = self.is_slanted();
        html! {
            @for (x, label) in self.labels() {
                path.grid d={ "M" (round(x)) " " (height) "v4" } stroke="#9ba4b0" {}
                @if is_slanted {
                    text transform={ "translate(" (round(x + 4.0)) " " (height + 14.0) ") rotate(-45)" } text-anchor="end" { (label) }
                } @else {
                    text x=(round(x)) y=(height + 18.0) text-anchor="middle" { (label) }
                }
            }
            text x=(self.width / 2.0) y=(height + self.margins()[0] - 5.0) text-anchor="middle" { (self.name) }
        }
    }
}

/// A value as a label.
pub fn shown(value: &str) -> &str {
    if value.is_empty() { "(none)" } else { value }
}
