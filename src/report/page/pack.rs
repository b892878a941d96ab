//! The page of a pack of levels: its problems, its curve, its worst levels, and then all of them.

use super::Method;
use crate::draw::{Picture, svg};
use crate::stats::levels::{LevelTally, worst_first};
use crate::stats::tally::Tally;
use crate::text::{counted, grouped};
use maud::{Markup, html};

const WORST: usize = 6;
const PROBLEMS: usize = 50;
/// Past this, only `levels.csv` has every level.
const LISTED: usize = 5000;
/// The list is folded into groups of this many.
const GROUP: usize = 100;
/// The curve's plot.
const LEFT: f64 = 48.0;
const RIGHT: f64 = 930.0;
const TOP: f64 = 10.0;
const BOTTOM: f64 = 250.0;

fn percent(share: f64) -> String {
    match 100.0 * share {
        percent if percent > 0.0 && percent < 0.1 => "<0.1%".to_owned(),
        percent if percent > 99.9 && percent < 100.0 => ">99.9%".to_owned(),
        percent => format!("{percent:.1}%"),
    }
}

fn title(level: &LevelTally) -> String {
    if level.name.is_empty() { level.id() } else { level.name.clone() }
}

pub fn sections(method: &Method, tally: &Tally) -> Markup {
    let levels: Vec<&LevelTally> = tally.levels.values().collect();
    let problems: Vec<_> = levels.iter().filter(|level| !level.problem.is_empty()).collect();
    let is_short = |level: &LevelTally| {
        level.clearable().zip(method.gate).is_some_and(|(yes, gate)| yes.share < gate)
    };
    let count = |is_counted: &dyn Fn(&LevelTally) -> bool| {
        grouped(levels.iter().filter(|level| is_counted(level)).count() as u64)
    };
    let mut worst = worst_first(levels.iter().copied());
    worst.retain(|level| level.games.stuck > 0 || level.counts.0[0] < level.counts.total());
    html! {
        p {
            (counted(tally.boards(), "deal")) " solved. A level's clearable share is the part of its deals that perfect play clears. "
            "Stuck is the part of its games in which the " (method.player) " player, who does not look ahead, needed a shuffle."
        }
        ul.figures {
            li { b { (count(&|level| !level.problem.is_empty())) } " could not be read or dealt" }
            @if let Some(gate) = method.gate { li { b { (count(&is_short)) } " are under " (percent(gate)) " clearable" } }
            li { b { (count(&|level| level.counts.0[1] > 0)) } " have deals that cannot be cleared" }
            @if tally.unknown_count() > 0 { li { b { (count(&|level| level.counts.0[2] > 0)) } " have undecided deals" } }
        }
        @if !problems.is_empty() {
            h2 { "Problems" }
            table.levels {
                @for level in problems.iter().take(PROBLEMS) { tr { (name_cell(level)) td.name { (level.problem) } } }
            }
            @if problems.len() > PROBLEMS { p { "levels.csv has the other " (problems.len() - PROBLEMS) "." } }
        }
        @if !worst.is_empty() {
            h2 { "The worst levels" }
            .cards { @for level in worst.iter().take(WORST) { (card(level, is_short(level))) } }
        }
        @if levels.len() > 1 { h2 { "Difficulty along the pack" } (curve(&levels)) }
        h2 { "Every level" }
        @for (group, members) in levels[..levels.len().min(LISTED)].chunks(GROUP).enumerate() {
            details open[levels.len() <= GROUP] {
                summary { "Levels " (group * GROUP + 1) " to " (group * GROUP + members.len()) }
                table.levels {
                    tr { th { "#" } th {} th.name { "Level" } th.name { "Size and rules" } th { "Clearable" } th { "95% interval" } th { "Stuck" } th { "Shuffles" } }
                    @for (offset, level) in members.iter().enumerate() { (row(group * GROUP + offset + 1, level, is_short(level))) }
                }
            }
        }
        @if levels.len() > LISTED { p { "levels.csv has the other " (grouped((levels.len() - LISTED) as u64)) "." } }
    }
}

fn name_cell(level: &LevelTally) -> Markup {
    html! { td.name { b { (title(level)) } @if !level.name.is_empty() { br; small { (level.id()) } } } }
}

fn picture(level: &LevelTally, side: usize) -> Markup {
    html! { @if let Ok(board) = level.board.parse() { (svg::thumbnail(&Picture::of_cards(&board), side)) } }
}

fn sizes(level: &LevelTally) -> Markup {
    html! {
        @if let Some([rows, cols, cards, kinds]) = level.sizes {
            (rows) "×" (cols) ", " (counted(cards as u64, "card")) ", " (counted(kinds as u64, "kind"))
            br; small { @if !level.is_shape { "fixed deal; " } @if level.rules.is_empty() { "inside" } (level.rules) }
        }
    }
}

fn card(level: &LevelTally, is_short: bool) -> Markup {
    html! {
        figure.short[is_short] {
            (picture(level, 150))
            figcaption {
                b { (title(level)) } br;
                @if let Some(yes) = level.clearable() {
                    b { (percent(yes.share)) } " clearable " @if yes.low < yes.high { small { "(" (percent(yes.low)) " to " (percent(yes.high)) ")" } } br;
                }
                @if let Some([stuck, _]) = level.games.means() { b { (percent(stuck)) } " stuck" br; }
                (sizes(level))
            }
        }
    }
}

fn row(number: usize, level: &LevelTally, is_short: bool) -> Markup {
    let bar = |slot: u8, share: f64| html! { (percent(share)) div class={ "meter v" (slot) } style={ "width:" (format!("{:.0}%", 100.0 * share)) } {} };
    html! {
        tr.short[is_short] {
            td { (number) } td { (picture(level, 56)) } (name_cell(level))
            @if let Some((yes, [stuck, shuffles])) = level.clearable().zip(level.games.means()) {
                td.name { (sizes(level)) }
                td { (bar(0, yes.share)) }
                td { @if yes.low < yes.high { (percent(yes.low)) " to " (percent(yes.high)) } @else { "exact" } }
                td { (bar(1, stuck)) }
                td { (format!("{shuffles:.2}")) }
            } @else {
                td.name colspan="5" { (level.problem) }
            }
        }
    }
}

/// A dot for each level, and a line through the means of a few neighbours where there are many.
fn curve(levels: &[&LevelTally]) -> Markup {
    let x = |place: f64| LEFT + (RIGHT - LEFT) * (place + 0.5) / levels.len() as f64;
    let y = |share: f64| BOTTOM - (BOTTOM - TOP) * share;
    let series: [fn(&LevelTally) -> Option<f64>; 2] =
        [|level| Some(level.clearable()?.share), |level| Some(level.games.means()?[0])];
    let span = if levels.len() > 80 { levels.len().div_ceil(50) } else { 1 };
    let step = [1, 2, 5, 10, 20, 50, 100, 200, 500, 1000]
        .into_iter()
        .find(|step| levels.len() <= 12 * step)
        .unwrap_or(levels.len() / 10);
    html! {
        p.legend {
            @for (slot, name) in ["clearable", "stuck"].iter().enumerate() {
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
                    @for &(place, share) in points.iter().step_by(levels.len().div_ceil(LISTED)) {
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
