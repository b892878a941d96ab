//! The shares of a pack's levels, in their order.

use super::chart::{Figure, Legend, Pen, ShareAxis, round};
use crate::results::stats::levels::LevelTally;
use maud::html;

const MOST_DOTS: usize = 5000;
/// The size of the plot.
const WIDTH: f64 = 860.0;
const HEIGHT: f64 = 240.0;

pub fn percent(share: f64) -> String {
    match 100.0 * share {
        percent if percent > 0.0 && percent < 0.1 => "<0.1%".to_owned(),
        percent if percent > 99.9 && percent < 100.0 => ">99.9%".to_owned(),
        percent => format!("{percent:.1}%"),
    }
}

pub fn title(level: &LevelTally) -> String {
    if level.name.is_empty() { level.id() } else { level.name.clone() }
}

/// A dot for each level, and a line through the means of a few neighbours where there are many.
pub fn curve(levels: &[&LevelTally]) -> Figure {
    let x = |place: f64| round(WIDTH * (place + 0.5) / levels.len() as f64);
    let y = |share: f64| round(HEIGHT * (1.0 - share));
    let series: [fn(&LevelTally) -> Option<f64>; 3] = [
        |level| Some(level.clearable()?.share),
        |level| Some(level.games.means()?[0]),
        |level| level.games.finished_share(),
    ];
    let span = if levels.len() > 80 { levels.len().div_ceil(50) } else { 1 };
    let step = [1, 2, 5, 10, 20, 50, 100, 200, 500, 1000]
        .into_iter()
        .find(|step| levels.len() <= 12 * step)
        .unwrap_or(levels.len() / 10);
    let (axis, pens) = (ShareAxis::linear(1.0), [0, 1, 2].map(Pen::of_slot));
    let legend = Legend::new("", ["clearable", "stuck", "finished"].into_iter().zip(&pens), WIDTH);
    let mean = |part: &[(usize, f64)]| {
        let (places, shares) = part
            .iter()
            .fold((0.0, 0.0), |sum, &(place, share)| (sum.0 + place as f64, sum.1 + share));
        format!("{},{} ", x(places / part.len() as f64), y(shares / part.len() as f64))
    };
    let (radius, opacity) = if span > 1 { (2, 0.35) } else { (3, 1.0) };
    let body = html! {
        (legend.markup)
        g transform={ "translate(" (axis.margin()) " " (legend.height + 8.0) ")" } {
            (axis.draw("share", WIDTH, HEIGHT))
            @for number in (step..=levels.len()).step_by(step) {
                text x=(x(number as f64 - 1.0)) y=(HEIGHT + 18.0) text-anchor="middle" { (number) }
            }
            text x=(WIDTH / 2.0) y=(HEIGHT + 37.0) text-anchor="middle" { "level, in the pack's order" }
            @for (share_of, pen) in series.iter().zip(&pens) {
                @let points: Vec<(usize, f64)> = levels.iter().enumerate().filter_map(|(place, level)| Some((place, share_of(level)?))).collect();
                (pen.group(html! {
                    @for &(place, share) in points.iter().step_by(levels.len().div_ceil(MOST_DOTS)) {
                        circle cx=(x(place as f64)) cy=(y(share)) r=(radius) opacity=(opacity) {
                            title { (title(levels[place])) ": " (percent(share)) }
                        }
                    }
                    (pen.line(&String::from_iter(points.chunks(span).map(mean))))
                }))
            }
        }
    };
    Figure {
        name: "levels".to_owned(),
        title: "Clearable, stuck and finished, level by level".to_owned(),
        notes: Vec::from_iter(
            (span > 1).then(|| format!("Each dot is a level; the lines are means of {span}.")),
        ),
        width: axis.margin() + WIDTH + 14.0,
        height: legend.height + HEIGHT + 50.0,
        body,
    }
}
