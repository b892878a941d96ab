//! How the series of a chart are told apart, and the key to that.

use super::axes::text_width;
use maud::{Markup, html};

/// Okabe and Ito's colours, which stay apart under every common colour blindness.
const COLOURS: [&str; 7] =
    ["#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#6b7280"];
/// So that they stay apart in black and white too.
const DASHES: [&str; 4] = ["none", "7 3", "2 3", "8 3 2 3"];
/// From violet through green to orange, for more series than there are colours.
const RAMP: [[f64; 3]; 4] =
    [[126.0, 70.0, 190.0], [20.0, 130.0, 200.0], [30.0, 165.0, 95.0], [230.0, 140.0, 0.0]];
const ROW_HEIGHT: f64 = 19.0;
const SAMPLE_WIDTH: f64 = 26.0;

#[derive(Clone)]
pub struct Pen {
    colour: String,
    dashes: &'static str,
}

impl Pen {
    /// For a verdict, in the colour that the page's tables give it.
    pub fn of_slot(slot: usize) -> Self {
        Self { colour: COLOURS[[0, 1, 6][slot]].to_owned(), dashes: DASHES[slot] }
    }

    /// For bars, which have no dashes.
    pub fn solid(self) -> Self {
        Self { dashes: DASHES[0], ..self }
    }

    /// For the series at this place among `count`.
    pub fn among(place: usize, count: usize) -> Self {
        let colour = match count <= COLOURS.len() {
            true => COLOURS[place].to_owned(),
            false => ramp(place as f64 / (count - 1) as f64),
        };
        Self { colour, dashes: DASHES[place % DASHES.len()] }
    }

    /// Within it, `currentColor` is the pen's.
    pub fn group(&self, content: Markup) -> Markup {
        html! { g.series color=(self.colour) fill="currentColor" { (content) } }
    }

    pub fn line(&self, points: &str) -> Markup {
        html! {
            polyline points=(points) fill="none" stroke="currentColor" stroke-width="2"
                stroke-dasharray=(self.dashes) stroke-linejoin="round" {}
        }
    }
}

fn ramp(fraction: f64) -> String {
    let position = fraction * (RAMP.len() - 1) as f64;
    let from = (position as usize).min(RAMP.len() - 2);
    let along = position - from as f64;
    let [red, green, blue] = [0, 1, 2]
        .map(|part| (RAMP[from][part] * (1.0 - along) + RAMP[from + 1][part] * along) as u8);
    format!("#{red:02x}{green:02x}{blue:02x}")
}

/// The key above a chart.
pub struct Legend {
    pub markup: Markup,
    pub height: f64,
}

impl Legend {
    /// The entries follow `name`, in as many rows of `width` as they need.
    pub fn new<'a>(
        name: &str,
        entries: impl Iterator<Item = (&'a str, &'a Pen)>,
        width: f64,
    ) -> Self {
        let (mut x, mut y) = (if name.is_empty() { 0.0 } else { text_width(name) + 18.0 }, 13.0);
        let mut place = |label: &str| {
            let own_width = SAMPLE_WIDTH + 5.0 + text_width(label);
            if x > 0.0 && x + own_width > width {
                (x, y) = (0.0, y + ROW_HEIGHT);
            }
            x += own_width + 12.0;
            ((x - own_width - 12.0).round(), y)
        };
        let markup = html! {
            @if !name.is_empty() { text y="13" { (name) ":" } }
            @for (label, pen) in entries {
                @let (x, y) = place(label);
                (pen.group(pen.line(&format!("{x},{0} {1},{0}", y - 4.0, x + SAMPLE_WIDTH))))
                text x=(x + SAMPLE_WIDTH + 5.0) y=(y) { (label) }
            }
        };
        Self { markup, height: if x > 0.0 { y + 11.0 } else { 0.0 } }
    }
}
