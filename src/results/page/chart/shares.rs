//! Shares along one column, with a curve for each value of a second, and a panel for each of a third.

use super::axes::{ShareAxis, ValueAxis, shown};
use super::curve::{Curve, Point};
use super::{Figure, Legend, Pen};
use crate::results::tables::breakdown::{
    Group, distinct_values, is_tiny, natural_order, telling_slots,
};
use maud::html;
use std::collections::HashMap;

/// Beside groups that have more boards, one with fewer than this would flood a chart with its band.
pub const FEW_BOARDS: u64 = 30;
/// Past this many words along the axis, curves or panels, a chart could not be read.
const MOST_LABELS: usize = 60;
const LONGEST_LABEL: usize = 80;
const PANELS_IN_A_ROW: usize = 3;

/// The groups of one game, by one to three columns.
pub struct SharePlot<'a> {
    pub columns: &'a [String],
    pub groups: &'a [Group],
    /// Whether the user chose the values. They then keep their order, and neighbours are always joined.
    pub is_planned: bool,
    /// The size of the plot, if it has only one panel.
    pub size: [f64; 2],
}

impl SharePlot<'_> {
    /// One for each verdict that tells something. With one column, those that suit one scale share a figure.
    /// There is none if the values are too many to label, or if it would have only one point.
    pub fn figures(&self) -> Vec<Figure> {
        let slots = telling_slots(self.groups);
        let is_alone = |&slot: &usize| self.columns.len() > 1 || is_tiny(self.groups, slot);
        let (alone, together): (Vec<usize>, Vec<usize>) = slots.into_iter().partition(is_alone);
        let sets = [&together[..]].into_iter().chain(alone.chunks(1));
        sets.filter(|slots| !slots.is_empty()).filter_map(|slots| self.figure(slots)).collect()
    }

    /// The values of a column, or one blank if there is no such column. `None` if they cannot all be labelled.
    fn values<'g>(&self, groups: &[&'g Group], column: usize) -> Option<Vec<&'g str>> {
        let mut values = distinct_values(groups.iter().copied(), column);
        if !self.is_planned {
            values.sort_by(|a, b| natural_order(a, b));
        }
        values.extend(values.is_empty().then_some(""));
        let has_scale =
            column == 0 && values.iter().all(|value| value.parse().is_ok_and(f64::is_finite));
        let are_short = values.iter().all(|value| value.chars().count() <= LONGEST_LABEL);
        (are_short && (has_scale || values.len() <= MOST_LABELS)).then_some(values)
    }

    /// The groups that can be drawn, and a note on each sort that cannot.
    ///
    /// A logarithmic axis has no place for a share of zero. Conditions are all of one size, so there
    /// the upper ends of such shares can stand in. Elsewhere those would only show where boards are few.
    fn supported(&self, slot: usize) -> (Vec<&Group>, Vec<String>) {
        let (mut groups, mut notes) = (Vec::from_iter(self.groups), Vec::new());
        let mut leave_out = |is_left_out: &dyn Fn(&Group) -> bool, note: String| {
            notes.extend(groups.iter().any(|group| is_left_out(group)).then_some(note));
            groups.retain(|group| !is_left_out(group));
        };
        if !self.is_planned
            && self.groups.iter().all(|group| group.values[0].parse::<f64>().is_ok())
        {
            let most = self.groups.iter().map(|group| group.total).max().unwrap_or(0);
            let least = FEW_BOARDS.min(most / 4);
            let note = format!("Points with fewer than {least} boards are left out.");
            leave_out(&|group| group.total < least, note);
            if is_tiny(self.groups, slot) {
                let note = "Where no board had the verdict, there is no point.".to_owned();
                leave_out(&|group| group.shares[slot].count == 0, note);
            }
        }
        (groups, notes)
    }

    fn figure(&self, slots: &[usize]) -> Option<Figure> {
        let (groups, left_out) = self.supported(slots[0]);
        let [along, held, panels] = [0, 1, 2].map(|column| self.values(&groups, column));
        let (along, held, panels) = (along?, held?, panels?);
        let verdicts = groups.get(1)?.game.verdicts().map(|verdict| verdict.name());
        let mut series: Vec<(&str, usize, Pen)> = match self.columns.len() {
            1 => slots.iter().map(|&slot| (verdicts[slot], slot, Pen::of_slot(slot))).collect(),
            _ => {
                let series = |(place, &value)| (value, slots[0], Pen::among(place, held.len()));
                held.iter().enumerate().map(series).collect()
            }
        };
        let [width, height] = if panels.len() > 1 { [260.0, 190.0] } else { self.size };
        let x_axis =
            ValueAxis::new(&self.columns[0], along, width, 12.0 + 7.0 * series.len() as f64);
        // No line joins words, so a dashed one in the legend would stand for nothing.
        if x_axis.numbers.is_none() {
            series.iter_mut().for_each(|(_, _, pen)| *pen = pen.clone().solid());
        }
        let y_axis = share_axis(&groups, slots, is_tiny(self.groups, slots[0]));
        let y_name = match slots {
            [slot] => format!("share of {}", verdicts[*slot]),
            _ => "share".to_owned(),
        };

        let places: HashMap<&str, usize> = x_axis.values.iter().copied().zip(0..).collect();
        let mut by_curve: HashMap<[&str; 2], Vec<(usize, &Group)>> = HashMap::new();
        for &group in &groups {
            let key = [1, 2].map(|column| group.values.get(column).map_or("", String::as_str));
            by_curve.entry(key).or_default().push((places[group.values[0].as_str()], group));
        }
        let longest_join = if self.is_planned { f64::INFINITY } else { longest_join(&x_axis) };
        let curve = |panel: &str, place: usize| {
            let (label, slot, pen) = &series[place];
            let own = by_curve.get(&[if self.columns.len() > 1 { label } else { "" }, panel]);
            let point = |&(place, group): &(usize, &Group)| Point::new(place, group, *slot);
            let points = own.into_iter().flatten().map(point).collect();
            let offset = 7.0 * (place as f64 - (series.len() - 1) as f64 / 2.0);
            Curve { points, pen, offset, longest_join }.draw(&x_axis, y_axis, height)
        };

        let [below, overhang] = x_axis.margins();
        let (left, above) =
            (y_axis.margin().max(overhang), if self.columns.len() > 2 { 26.0 } else { 8.0 });
        let [panel_width, panel_height] = [left + x_axis.width + 14.0, above + height + below];
        let in_a_row = if panels.len() == 4 { 2 } else { panels.len().min(PANELS_IN_A_ROW) };
        let full_width = panel_width * in_a_row as f64;
        // A single verdict is named beside the axis.
        let keyed = if self.columns.len() == 1 && series.len() == 1 { &[] } else { &series[..] };
        let entries = keyed.iter().map(|(label, _, pen)| (shown(label), pen));
        let legend =
            Legend::new(self.columns.get(1).map_or("", String::as_str), entries, full_width);
        let body = html! {
            (legend.markup)
            @for (place, panel) in panels.iter().enumerate() {
                @let x = panel_width * (place % in_a_row) as f64 + left;
                @let y = legend.height + panel_height * (place / in_a_row) as f64 + above;
                g transform={ "translate(" (x) " " (y) ")" } {
                    @if let Some(name) = self.columns.get(2) {
                        text x=(x_axis.width / 2.0) y="-9" text-anchor="middle" font-weight="bold" { (name) " = " (panel) }
                    }
                    (y_axis.draw(&y_name, x_axis.width, height))
                    (x_axis.draw(height))
                    @for place in 0..series.len() { (curve(panel, place)) }
                }
            }
        };
        let what = if let [slot] = slots { verdicts[*slot] } else { "each verdict" };
        let by = listed(self.columns);
        let notes = [notes(&groups, slots, &x_axis, y_axis), left_out].concat();
        Some(Figure {
            name: format!(
                "{} by {}",
                if slots.len() > 1 { "verdicts" } else { what },
                self.columns.join(" ")
            ),
            title: format!("Share of {what} by {by}"),
            notes,
            width: full_width,
            height: legend.height + panel_height * panels.len().div_ceil(in_a_row) as f64,
            body,
        })
    }
}

/// "a", "a and b", or "a, b and c".
pub fn listed(words: &[impl AsRef<str>]) -> String {
    let words = Vec::from_iter(words.iter().map(AsRef::as_ref));
    match &words[..] {
        [earlier @ .., last] if !earlier.is_empty() => format!("{} and {last}", earlier.join(", ")),
        _ => words.concat(),
    }
}

/// One that has room for every point and its interval.
fn share_axis(groups: &[&Group], slots: &[usize], is_tiny: bool) -> ShareAxis {
    let parts = groups.iter().flat_map(|group| slots.iter().map(|&slot| group.shares[slot]));
    let ends = parts
        .flat_map(|part| if part.has_interval { [part.low, part.high] } else { [part.share; 2] });
    let (lowest, highest) = ends
        .filter(|&end| end > 0.0)
        .fold((1.0_f64, 0.0_f64), |(lowest, highest), end| (lowest.min(end), highest.max(end)));
    if is_tiny && highest > 0.0 {
        ShareAxis::logarithmic(lowest, highest)
    } else {
        ShareAxis::linear(highest)
    }
}

/// The widest gap that a line may cross without passing over values that no board has. That is the
/// step of a regular sweep; failing one, it is 1, or 2 where all the values are even, as cards are.
fn longest_join(axis: &ValueAxis) -> f64 {
    let numbers = axis.numbers.as_deref().unwrap_or_default();
    let gaps = || numbers.windows(2).map(|pair| pair[1] - pair[0]);
    let step = 1.001 * gaps().fold(f64::INFINITY, f64::min);
    let are_all = |unit: f64| numbers.iter().all(|number| number % unit == 0.0);
    match gaps().filter(|&gap| gap <= step).count() {
        3.. => step,
        _ => [2.0, 1.0].into_iter().find(|&unit| are_all(unit)).unwrap_or(0.0),
    }
}

fn notes(groups: &[&Group], slots: &[usize], x_axis: &ValueAxis, y_axis: ShareAxis) -> Vec<String> {
    let parts = || groups.iter().flat_map(|group| slots.iter().map(|&slot| group.shares[slot]));
    let has_intervals = parts().any(|part| part.has_interval);
    let has_unknown = groups.iter().any(|group| group.unknown() > 0);
    let has_zeros =
        matches!(y_axis, ShareAxis::Logarithmic(..)) && parts().any(|part| part.count == 0);
    let notes = [
        (has_intervals && x_axis.numbers.is_some(), "Bands and bars are 95% intervals."),
        (has_intervals && x_axis.numbers.is_none(), "Bars are 95% intervals."),
        (has_intervals && has_unknown, "They allow for any verdict of the undecided boards."),
        (
            has_zeros && has_intervals,
            "A hollow triangle is the upper end where no board had the verdict.",
        ),
        (has_zeros && !has_intervals, "A share of zero is not drawn."),
    ];
    notes.into_iter().filter(|(applies, _)| *applies).map(|(_, note)| note.to_owned()).collect()
}
