//! The part of the page that `report --by` adds.

use super::charts::{
    BOTTOM, HEAT_RIGHT, HEIGHT, HeatCell, LEFT, RIGHT, frame, heat_cells, round, y, y_axis,
};
use crate::base::text::{grouped, percent};
use crate::results::stats::interval::Share;
use crate::results::tables::breakdown::{Breakdown, Group, natural_order};
use maud::{Markup, html};

const LISTED: usize = 200;
/// About the characters that fit along an axis.
const AXIS_CHARACTERS: usize = 48;

pub fn section(Breakdown { columns, groups }: &Breakdown) -> Markup {
    html! {
        h2 { "By " (columns.join(" and ")) }
        @for groups in groups.chunk_by(|a, b| a.game == b.game) {
            @let verdicts = groups[0].game.verdicts();
            @let occurs = |slot: &usize| groups.iter().any(|group| group.shares[*slot].count > 0);
            @if let [across, up] = &columns[..] {
                .charts {
                    @for slot in (0..3).filter(occurs) {
                        figure { figcaption { "Share of " (verdicts[slot]) " by " (across) " and " (up) } (heat_map(groups, slot, across, up)) }
                    }
                }
            } @else {
                @let slots = Vec::from_iter((0..3).filter(occurs));
                p.legend {
                    @for &slot in &slots { span { svg viewBox="0 0 26 8" width="26" height="8" { path class={ "line v" (slot) } d="M0 4H26" {} } (verdicts[slot]) } }
                }
                .charts {
                    figure { figcaption { "Share by " (columns[0]) ", with 95% bands" } (lines(groups, &slots, &columns[0])) }
                    figure { figcaption { "Boards by " (columns[0]) } (bars(groups, &slots, &columns[0])) }
                }
            }
            details open[groups.len() <= 20] {
                summary { "The counts" }
                table {
                    tr { @for column in columns { th { (column) } } th { "Boards" } @for verdict in verdicts { th { (verdict) } } }
                    @for group in groups.iter().take(LISTED) {
                        tr { @for value in &group.values { td.name { (shown(value)) } } td { (grouped(group.total)) } @for part in group.shares { td { (percent(part.share)) } } }
                    }
                }
                @if groups.len() > LISTED { p { "by.csv has the other " (grouped((groups.len() - LISTED) as u64)) "." } }
            }
        }
    }
}

fn shown(value: &str) -> &str {
    if value.is_empty() { "(none)" } else { value }
}

/// The different values of one column, in order and evenly spaced.
struct Scale<'a>(Vec<&'a str>);

impl<'a> Scale<'a> {
    fn new(groups: &'a [Group], column: usize) -> Self {
        let mut values = Vec::from_iter(groups.iter().map(|group| group.values[column].as_str()));
        values.sort_by(|a, b| natural_order(a, b));
        values.dedup();
        Self(values)
    }

    fn place(&self, value: &str) -> usize {
        self.0.partition_point(|other| natural_order(other, value).is_lt())
    }

    /// Where the middle of a place is, from 0 to 1.
    fn middle(&self, place: usize) -> f64 {
        (place as f64 + 0.5) / self.0.len() as f64
    }

    /// The places that get a label, of which there are at most `most`, with its first few characters.
    fn labels(&self, most: usize, length: usize) -> impl Iterator<Item = (f64, String)> {
        let places = (0..self.0.len()).step_by(self.0.len().div_ceil(most));
        places.map(move |place| {
            (self.middle(place), shown(self.0[place]).chars().take(length).collect())
        })
    }

    fn x_axis(&self, name: &str, right: f64) -> Markup {
        let length =
            self.0.iter().map(|value| shown(value).chars().count()).max().unwrap_or(1).min(11);
        html! {
            @for (middle, label) in self.labels(AXIS_CHARACTERS / (length + 1), length) {
                text x=(round(LEFT + (right - LEFT) * middle)) y=(BOTTOM + 17.0) text-anchor="middle" { (label) }
            }
            text x=((LEFT + right) / 2.0) y=(HEIGHT - 5.0) text-anchor="middle" { (name) }
        }
    }
}

fn lines(groups: &[Group], slots: &[usize], name: &str) -> Markup {
    let scale = Scale::new(groups, 0);
    let x = |place: usize| round(LEFT + (RIGHT - LEFT) * scale.middle(place));
    let trace = |slot: usize, of: fn(&Share) -> f64| {
        groups
            .iter()
            .enumerate()
            .map(move |(place, group)| format!("{},{} ", x(place), y(of(&group.shares[slot]))))
    };
    frame(html! {
        (y_axis(|fraction| format!("{}%", 100.0 * fraction)))
        (scale.x_axis(name, RIGHT))
        @for &slot in slots {
            g class={ "v" (slot) } {
                polygon.band points=(trace(slot, |interval| interval.low).chain(trace(slot, |interval| interval.high).rev()).collect::<String>()) {}
                polyline.line points=(trace(slot, |interval| interval.share).collect::<String>()) {}
                @for (place, group) in groups.iter().enumerate().filter(|_| groups.len() <= 32) {
                    circle.mark cx=(x(place)) cy=(y(group.shares[slot].share)) r="3" { title { (shown(&group.values[0])) ": " (percent(group.shares[slot].share)) } }
                }
            }
        }
    })
}

fn bars(groups: &[Group], slots: &[usize], name: &str) -> Markup {
    let top = groups.iter().map(|group| group.total).max().unwrap_or(1).next_multiple_of(4) as f64;
    let step = (RIGHT - LEFT) / groups.len() as f64;
    frame(html! {
        (y_axis(|fraction| super::charts::compact(top * fraction)))
        (Scale::new(groups, 0).x_axis(name, RIGHT))
        @for &slot in slots {
            @let bar = |(place, group): (usize, &Group)| {
                let height = |slots: usize| y(group.shares[..slots].iter().map(|part| part.count).sum::<u64>() as f64 / top);
                format!("M{:.2} {}V{}", LEFT + step * (place as f64 + 0.5), height(slot), height(slot + 1))
            };
            path class={ "v" (slot) } style="stroke:var(--v)" stroke-width=(format!("{:.2}", 0.8 * step)) d=(groups.iter().enumerate().map(bar).collect::<String>()) {}
        }
    })
}

fn heat_map(groups: &[Group], slot: usize, across_name: &str, up_name: &str) -> Markup {
    let [across, up] = [0, 1].map(|column| Scale::new(groups, column));
    let cell = |Group { values, total, shares, .. }: &Group| HeatCell {
        place: (across.place(&values[0]), up.place(&values[1])),
        share: shares[slot].share,
        boards: *total,
        label: format!("{}, {}", shown(&values[0]), shown(&values[1])),
    };
    let labels = html! {
        (across.x_axis(across_name, HEAT_RIGHT))
        @for (middle, label) in up.labels(12, 5) { text x=(LEFT - 4.0) y=(y(middle) + 4.0) text-anchor="end" { (label) } }
    };
    heat_cells(
        &Vec::from_iter(groups.iter().map(cell)),
        (across.0.len(), up.0.len()),
        labels,
        up_name,
    )
}
