//! The shares of a pack's levels, in their order.

use crate::results::stats::levels::LevelTally;
use maud::{Markup, html};

const MOST_DOTS: usize = 5000;
/// The curve's plot.
const LEFT: f64 = 48.0;
const RIGHT: f64 = 930.0;
const TOP: f64 = 10.0;
const BOTTOM: f64 = 250.0;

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
pub fn curve(levels: &[&LevelTally]) -> Markup {
    let x = |place: f64| LEFT + (RIGHT - LEFT) * (place + 0.5) / levels.len() as f64;
    let y = |share: f64| BOTTOM - (BOTTOM - TOP) * share;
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
    html! {
        p.legend {
            @for (slot, name) in ["clearable", "stuck", "finished"].iter().enumerate() {
                span { svg viewBox="0 0 26 8" width="26" height="8" { path class={ "line v" (slot) } d="M0 4H26" {} } (name) }
            }
            @if span > 1 { span { "Each dot is a level; the lines are means of " (span) "." } }
        }
        svg.chart viewBox="0 0 940 292" role="img" {
            @for share in [0.0, 0.25, 0.5, 0.75, 1.0] {
                path.grid d={ "M" (LEFT) " " (y(share)) "H" (RIGHT) } {}
                text x=(LEFT - 6.0) y=(y(share) + 4.0) text-anchor="end" { (100.0 * share) "%" }
            }
            @for number in (step..=levels.len()).step_by(step) {
                text x=(format!("{:.1}", x(number as f64 - 1.0))) y=(BOTTOM + 18.0) text-anchor="middle" { (number) }
            }
            text x=((LEFT + RIGHT) / 2.0) y="288" text-anchor="middle" { "level, in the pack's order" }
            @for (slot, share_of) in series.iter().enumerate() {
                @let points: Vec<(usize, f64)> = levels.iter().enumerate().filter_map(|(place, level)| Some((place, share_of(level)?))).collect();
                @let mean = |part: &[(usize, f64)]| {
                    let (places, shares) = part.iter().fold((0.0, 0.0), |sum, &(place, share)| (sum.0 + place as f64, sum.1 + share));
                    format!("{:.1},{:.1} ", x(places / part.len() as f64), y(shares / part.len() as f64))
                };
                g class={ "v" (slot) } {
                    @for &(place, share) in points.iter().step_by(levels.len().div_ceil(MOST_DOTS)) {
                        circle.mark.faint[span > 1] cx=(format!("{:.1}", x(place as f64))) cy=(format!("{:.1}", y(share))) r=(if span > 1 { 2 } else { 3 }) {
                            title { (title(levels[place])) ": " (percent(share)) }
                        }
                    }
                    polyline.line points=(points.chunks(span).map(mean).collect::<String>()) {}
                }
            }
        }
    }
}
