//! Rows counted by one or two of their columns: `by.csv`.

use super::value::Value;
use crate::base::error::{Result, ensure};
use crate::base::text::grouped;
use crate::results::stats::counts::{Counts, slot};
use crate::results::stats::interval::{Share, shares_with_repeats};
use crate::results::stats::levels::LevelTally;
use crate::results::stats::tally::Tally;
use crate::{Game, Verdict};
use std::cmp::Ordering;
use std::collections::{HashMap, HashSet};

const MOST_GROUPS: usize = 10_000;
const LONGEST_VALUE: usize = 2000;

/// Counts rows as they go by, in memory that grows only with the different values.
#[derive(Default)]
pub struct Counter {
    /// By the first value, the second, and the number of the game.
    counts: HashMap<String, HashMap<String, [Counts; Game::ALL.len()]>>,
    groups: usize,
}

impl Counter {
    /// With one column, the second value is empty.
    pub fn add(&mut self, [first, second]: [&str; 2], verdict: Verdict) -> Result<()> {
        if let Some(counts) = self.counts.get_mut(first).and_then(|row| row.get_mut(second)) {
            counts[verdict.game() as usize].0[slot(verdict)] += 1;
            return Ok(());
        }
        self.groups += 1;
        let most = grouped(MOST_GROUPS as u64);
        ensure!(
            self.groups <= MOST_GROUPS,
            Options,
            "found more different values to count `by` than the limit of {most}; choose other columns"
        );
        ensure!(
            first.len() + second.len() <= LONGEST_VALUE,
            Options,
            "found a value to count `by` that is longer than the limit of {LONGEST_VALUE} bytes"
        );
        self.counts.entry(first.to_owned()).or_default().entry(second.to_owned()).or_default();
        self.add([first, second], verdict)
    }

    /// `tally` is that of the run, and tells which of its deals are repeated.
    pub fn finish(self, columns: Vec<String>, tally: &Tally) -> Breakdown {
        let names: HashSet<_> = tally.levels.values().map(|level| &level.name).collect();
        let tells_level = |column: &String| {
            column == "source" || column == "name" && names.len() == tally.levels.len()
        };
        let (repeats, are_levels, mut groups) =
            (tally.repeats(), columns.iter().any(tells_level), Vec::new());
        for (first, inner) in self.counts {
            for (second, counts) in inner {
                let values = [first.clone(), second][..columns.len()].to_vec();
                let may_give = |level: &LevelTally| {
                    !are_levels
                        && columns
                            .iter()
                            .zip(&values)
                            .all(|(column, value)| level.may_give(column, value))
                };
                for (game, counts) in
                    Game::ALL.into_iter().zip(counts).filter(|(_, counted)| counted.total() > 0)
                {
                    let shares = shares_with_repeats(
                        game,
                        counts,
                        repeats.design_effect(game, counts.total(), may_give),
                    );
                    groups.push(Group {
                        values: values.clone(),
                        game,
                        total: counts.total(),
                        shares,
                    });
                }
            }
        }
        groups.sort_by(|a, b| {
            a.values
                .iter()
                .zip(&b.values)
                .fold(a.game.cmp(&b.game), |order, (a, b)| order.then_with(|| natural_order(a, b)))
        });
        Breakdown { columns, groups }
    }
}

/// Numbers by their size, and then all else by its letters.
pub fn natural_order(a: &str, b: &str) -> Ordering {
    let size = |text: &str| text.parse().unwrap_or(f64::INFINITY);
    f64::total_cmp(&size(a), &size(b)).then_with(|| a.cmp(b))
}

/// The boards of one game that agree in the columns.
#[derive(Clone, Debug)]
pub struct Group {
    pub values: Vec<String>,
    pub game: Game,
    pub total: u64,
    pub shares: [Share; 3],
}

/// A run's rows, counted by one or two of their columns.
#[derive(Clone, Debug)]
pub struct Breakdown {
    pub(crate) columns: Vec<String>,
    pub(crate) groups: Vec<Group>,
}

impl Breakdown {
    /// The columns of `by.csv`.
    pub fn header(&self) -> Vec<&str> {
        self.columns
            .iter()
            .map(String::as_str)
            .chain(["verdict", "count", "total", "share", "low", "high"])
            .collect()
    }

    /// Its rows. A column whose values are all whole numbers has counts, and any other has text.
    pub fn rows(&self) -> Vec<Vec<Value>> {
        let count =
            |text: &str| text.parse::<u64>().ok().filter(|number| number.to_string() == text);
        let has_counts = |place: usize| {
            self.groups.iter().all(|group| {
                group.values[place].is_empty() || count(&group.values[place]).is_some()
            })
        };
        let have_counts: Vec<bool> = (0..self.columns.len()).map(has_counts).collect();
        let typed = |(text, &has_counts): (&String, &bool)| {
            count(text)
                .filter(|_| has_counts)
                .map_or_else(|| Value::text(text.clone()), Value::Count)
        };
        let rows = self.groups.iter().flat_map(|group| {
            group.shares.map(|part| {
                let mut row: Vec<Value> =
                    group.values.iter().zip(&have_counts).map(typed).collect();
                row.extend([
                    Value::text(part.verdict.name()),
                    Value::Count(part.count),
                    Value::Count(group.total),
                ]);
                row.extend([part.share, part.low, part.high].map(Value::Number));
                row
            })
        });
        rows.collect()
    }
}
