//! The charts of what the verdict depends on, among boards whose sizes and cards were drawn or given.
//!
//! One value can limit another, as a small board cannot have many kinds. A chart by either alone would then
//! mix their effects, and can even run backwards. So the two are charted together, with a curve for
//! each value of one of them.

use super::chart::{FEW_BOARDS, Figure, SharePlot, listed};
use crate::Game;
use crate::request::task::Column;
use crate::results::stats::axis::Axis;
use crate::results::stats::counts::Counts;
use crate::results::stats::repeated_boards::Copies;
use crate::results::stats::tally::{CrossCounts, GameTally, Tally};
use crate::results::tables::breakdown::Group;
use std::collections::{BTreeMap, BTreeSet};

const MOST_CURVES: usize = 7;
const MOST_POINTS: u64 = 64;
/// Two values go together if their correlation is this many standard errors from none.
const CLEAR_CORRELATION: f64 = 3.0;

pub fn figures(game: Game, tally: &GameTally, whole: &Tally) -> Vec<Figure> {
    // Where every board has the same verdict, it depends on nothing. Where the rules differ, a chart
    // over all the boards would show their effect as that of something else.
    let verdicts = tally.all.0.iter().filter(|&&count| count > 0).count();
    if verdicts < 2 || !tally.mixed_rules().is_empty() {
        return Vec::new();
    }
    let (drawn, mut figures) = (DrawnValues::of(tally), Vec::new());
    for &axis in drawn.varying.iter().filter(|&&axis| drawn.stands_alone(axis)) {
        figures.extend(plot(game, whole, &[axis], &alone(&tally.by(axis)), &[]));
    }
    for table in tally.tables.iter().filter(|table| drawn.is_fair_pair(table.by)) {
        let others = Vec::from_iter(drawn.tied_to(table.by).map(Axis::name));
        let is_flipped = tally.by(table.by[1]).len() > tally.by(table.by[0]).len();
        let cells = table
            .cells
            .iter()
            .map(|(&(a, b), &counts)| (if is_flipped { [b, a] } else { [a, b] }, counts));
        let axes = if is_flipped { [table.by[1], table.by[0]] } else { table.by };
        figures.extend(plot(game, whole, &axes, &cells.collect(), &others));
    }
    // What a deal looks like goes with its size and its kinds.
    if drawn.varying.is_empty() {
        let openings = Axis::Extra(Column::Openings);
        for (axis, counts) in
            [(Axis::Touching, &tally.profile[0].0), (openings, &tally.by(openings))]
        {
            figures.extend(plot(game, whole, &[axis], &alone(counts), &[]));
        }
    }
    figures
}

fn alone(counts: &BTreeMap<u64, Counts>) -> BTreeMap<[u64; 2], Counts> {
    counts.iter().map(|(&value, &counts)| ([value, 0], counts)).collect()
}

/// The values that differ between a game's boards, and which of them go together.
struct DrawnValues {
    varying: Vec<Axis>,
    ties: Vec<[Axis; 2]>,
}

impl DrawnValues {
    fn of(tally: &GameTally) -> Self {
        let mut varying =
            Vec::from_iter(Axis::PARAMETERS.into_iter().filter(|&axis| tally.by(axis).len() > 1));
        let cells = |by| {
            tally.tables.iter().find(|table| table.by == by).map_or(0, |table| table.cells.len())
        };
        let sizes = cells([Axis::Cols, Axis::Rows]);
        // Full boards have as many cards as their size gives, so that is no value of its own.
        let are_full =
            [Axis::Rows, Axis::Cols].iter().all(|&side| cells([Axis::Cards, side]) <= sizes);
        let sides = varying.iter().filter(|axis| matches!(axis, Axis::Rows | Axis::Cols)).count();
        varying.retain(|&axis| axis != Axis::Cards || !are_full || sides == 2);
        // Nothing says which sizes have stones.
        let has_sizes = varying.iter().any(|axis| !matches!(axis, Axis::Walls | Axis::Phones));
        varying.retain(|&axis| axis != Axis::Walls || !has_sizes);
        let is_tie = |table: &&CrossCounts| {
            let is_size = are_full && matches!(table.by, [Axis::Cards, Axis::Rows | Axis::Cols]);
            table.by[0] != table.by[1] && !is_size && are_correlated(table)
        };
        let ties = tally.tables.iter().filter(is_tie).map(|table| table.by);
        let ties = ties.filter(|pair| pair.iter().all(|axis| varying.contains(axis))).collect();
        Self { varying, ties }
    }

    /// The other values that go with either of these.
    fn tied_to(&self, axes: [Axis; 2]) -> impl Iterator<Item = Axis> {
        let is_tied = move |other: &Axis| {
            let links =
                |tie: &[Axis; 2]| tie.contains(other) && axes.iter().any(|axis| tie.contains(axis));
            !axes.contains(other) && self.ties.iter().any(links)
        };
        self.varying.iter().copied().filter(is_tied)
    }

    fn stands_alone(&self, axis: Axis) -> bool {
        self.tied_to([axis; 2]).next().is_none()
    }

    /// Whether a chart by these two holds fixed all that they limit. A size is drawn first, then the
    /// cards, and then the kinds, so each can limit only those after it.
    fn is_fair_pair(&self, pair: [Axis; 2]) -> bool {
        let turn = |axis: Axis| [Axis::Cards, Axis::Kinds].iter().position(|&later| later == axis);
        let is_limited = |other: Axis| {
            let limits = |&own: &Axis| {
                turn(own) < turn(other) && self.tied_to([own; 2]).any(|tied| tied == other)
            };
            pair.iter().any(limits)
        };
        let is_one_value =
            matches!(pair, [Axis::Cards, Axis::Rows | Axis::Cols]) && !self.ties.contains(&pair);
        pair[0] != pair[1]
            && pair.iter().all(|axis| self.varying.contains(axis))
            && !is_one_value
            && !self.tied_to(pair).any(is_limited)
    }
}

fn are_correlated(table: &CrossCounts) -> bool {
    // In a fixed order, since the sums are rounded.
    let cells =
        BTreeMap::from_iter(table.cells.iter().map(|(&key, counts)| (key, counts.total() as f64)));
    let sum = |of: &dyn Fn(f64, f64) -> f64| {
        cells.iter().map(|(&(a, b), boards)| boards * of(a as f64, b as f64)).sum::<f64>()
    };
    let boards = sum(&|_, _| 1.0);
    let (mean_a, mean_b) = (sum(&|a, _| a) / boards, sum(&|_, b| b) / boards);
    let spreads = sum(&|a, _| (a - mean_a).powi(2)) * sum(&|_, b| (b - mean_b).powi(2));
    let correlation = sum(&|a, b| (a - mean_a) * (b - mean_b)) / spreads.sqrt();
    correlation.abs() * boards.sqrt() > CLEAR_CORRELATION
}

/// The figures by one axis or two. `others` are the values that go with those, and are not held fixed.
fn plot(
    game: Game,
    whole: &Tally,
    axes: &[Axis],
    cells: &BTreeMap<[u64; 2], Counts>,
    others: &[&str],
) -> Vec<Figure> {
    let along = BTreeSet::from_iter(cells.keys().map(|key| key[0]));
    let Some((&low, &high)) = along.first().zip(along.last()).filter(|(low, high)| low < high)
    else {
        return Vec::new();
    };
    // An even width, since cards come in pairs.
    let is_binned = along.len() as u64 > MOST_POINTS;
    let width =
        if is_binned { (high - low + 1).div_ceil(MOST_POINTS).next_multiple_of(2) } else { 1 };
    let all_held = Vec::from_iter(BTreeSet::from_iter(cells.keys().map(|key| key[1])));
    let held = Vec::from_iter(all_held.iter().step_by(all_held.len().div_ceil(MOST_CURVES)));
    let mut sums = BTreeMap::<[u64; 2], Counts>::new();
    for (&[value, other], &counts) in cells.iter().filter(|(key, _)| held.contains(&&key[1])) {
        *sums.entry([value - (value - low) % width, other]).or_default() += counts;
    }
    let group = |(values, &counts): (&[u64; 2], &Counts)| Group {
        values: values[..axes.len()].iter().map(u64::to_string).collect(),
        game,
        total: counts.total(),
        shares: whole.shares_among(game, counts, Copies::UnderAnyRules),
    };
    let groups = Vec::from_iter(sums.iter().map(group));
    if groups.iter().filter(|group| group.total >= FEW_BOARDS).count() < 2 {
        return Vec::new();
    }
    let columns = Vec::from_iter(axes.iter().map(|axis| axis.name().to_owned()));
    let notes = [
        axes[0].definition().map(str::to_owned),
        is_binned.then(|| format!("Each point has {width} values, from its own up.")),
        (held.len() < all_held.len())
            .then(|| format!("Only some values of {} are drawn.", axes[1].name())),
        (!others.is_empty())
            .then(|| format!("The boards of a point still differ in {}.", listed(others))),
    ];
    let plot =
        SharePlot { columns: &columns, groups: &groups, is_planned: false, size: [388.0, 220.0] };
    let mut figures = plot.figures();
    figures.iter_mut().for_each(|figure| figure.notes.extend(notes.iter().flatten().cloned()));
    figures
}
