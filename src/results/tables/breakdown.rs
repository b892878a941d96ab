//! Rows counted by one or two of their columns: `by.csv`.

use super::value::Value;
use crate::base::error::{Result, ensure};
use crate::base::text::grouped;
use crate::results::stats::conditions::ConditionTally;
use crate::results::stats::counts::{Counts, slot};
use crate::results::stats::interval::{Share, shares};
use crate::results::stats::levels::LevelTally;
use crate::results::stats::repeated_boards::Copies;
use crate::results::stats::tally::Tally;
use crate::{Game, Verdict};
use std::cmp::Ordering;
use std::collections::{HashMap, HashSet};

const MOST_GROUPS: usize = 10_000;
const LONGEST_VALUE: usize = 2000;

/// The columns that follow a group's own, here and in `conditions.csv`.
pub const SHARE_COLUMNS: [&str; 6] = ["verdict", "count", "total", "share", "low", "high"];

/// The fields of those columns, for one verdict's part of `total` boards.
pub fn share_fields(part: Share, total: u64) -> [Value; 6] {
    let end = |end: f64| if part.has_interval { Value::Number(end) } else { Value::Empty };
    let (verdict, share) = (Value::text(part.verdict.name()), Value::Number(part.share));
    [verdict, Value::Count(part.count), Value::Count(total), share, end(part.low), end(part.high)]
}

/// Counts rows as they go by, in memory that grows only with the different values.
#[derive(Default)]
pub struct Counter {
    /// By the first value and the second.
    cells: HashMap<String, HashMap<String, Cell>>,
    groups: usize,
}

struct Cell {
    /// By the number of the game.
    counts: [Counts; Game::ALL.len()],
    /// The label of the condition that all its rows have, unless they have several.
    condition: Option<String>,
}

impl Counter {
    /// With one column, the second value is empty. So is `condition` outside an experiment.
    pub fn add(
        &mut self,
        [first, second]: [&str; 2],
        verdict: Verdict,
        condition: &str,
    ) -> Result<()> {
        if let Some(cell) = self.cells.get_mut(first).and_then(|row| row.get_mut(second)) {
            cell.counts[verdict.game() as usize].0[slot(verdict)] += 1;
            cell.condition.take_if(|own| own != condition);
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
        let cell = Cell { counts: Default::default(), condition: Some(condition.to_owned()) };
        self.cells.entry(first.to_owned()).or_default().insert(second.to_owned(), cell);
        self.add([first, second], verdict, condition)
    }

    /// `tally` is that of the run, and tells which of its deals are repeated.
    pub fn finish(self, columns: Vec<String>, tally: &Tally) -> Breakdown {
        let names: HashSet<_> = tally.levels.values().map(|level| &level.name).collect();
        let tells_level = |column: &String| {
            column == "source" || column == "name" && names.len() == tally.levels.len()
        };
        let tells_rules = columns.iter().any(|column| column == "rules");
        let copies = if tells_rules { Copies::UnderSameRules } else { Copies::UnderAnyRules };
        let (repeats, are_levels, mut groups) =
            (tally.repeats(copies), columns.iter().any(tells_level), Vec::new());
        let conditions: HashMap<_, _> =
            tally.conditions.values().map(|condition| (&condition.label, condition)).collect();
        for (first, inner) in self.cells {
            for (second, Cell { counts, condition }) in inner {
                let values = [first.clone(), second][..columns.len()].to_vec();
                let may_give = |level: &LevelTally| {
                    let mut pairs = columns.iter().zip(&values);
                    !are_levels && pairs.all(|(column, value)| level.may_give(column, value))
                };
                let condition = condition.and_then(|label| conditions.get(&label));
                for (game, counts) in Game::ALL.into_iter().zip(counts) {
                    let total = counts.total();
                    let shares = match condition {
                        _ if total == 0 => continue,
                        Some(condition) if !condition.is_chosen => shares(game, counts),
                        _ => tally.shares_worth(
                            game,
                            counts,
                            repeats.design_effect(game, total, may_give),
                        ),
                    };
                    groups.push(Group { values: values.clone(), game, total, shares });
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

/// Numbers by their size, then sizes such as `6x10` by their rows and columns, and then all else by its letters.
pub fn natural_order(a: &str, b: &str) -> Ordering {
    let number = |text: &str| text.parse().unwrap_or(f64::INFINITY);
    let size = |text: &str| {
        let sides = text.split_once('x').map(|(rows, cols)| (rows.parse(), cols.parse()));
        if let Some((Ok(rows), Ok(cols))) = sides { [rows, cols] } else { [u64::MAX; 2] }
    };
    f64::total_cmp(&number(a), &number(b)).then_with(|| (size(a), a).cmp(&(size(b), b)))
}

/// The boards of one game that agree in the columns.
#[derive(Clone, Debug)]
pub struct Group {
    pub values: Vec<String>,
    pub game: Game,
    pub total: u64,
    pub shares: [Share; 3],
}

impl Group {
    /// Its undecided boards.
    pub fn unknown(&self) -> u64 {
        self.shares
            .iter()
            .find(|part| part.verdict == Verdict::Unknown)
            .map_or(0, |part| part.count)
    }
}

/// The different values that the groups have in one column, in the order in which they first come.
pub fn distinct_values<'a>(
    groups: impl IntoIterator<Item = &'a Group>,
    column: usize,
) -> Vec<&'a str> {
    let mut seen = HashSet::new();
    let values = groups.into_iter().filter_map(|group| group.values.get(column));
    values.map(String::as_str).filter(|value| seen.insert(*value)).collect()
}

/// The verdicts whose shares say something that the others do not, by their slots. Of `yes` and `no`
/// one is enough: `no` where it is [tiny](is_tiny), since `yes` would then hide it.
pub fn telling_slots(groups: &[Group]) -> Vec<usize> {
    let occurs = |slot: &usize| groups.iter().any(|group| group.shares[*slot].count > 0);
    let Some(Game::LianLianKan) = groups.first().map(|group| group.game) else {
        return (0..3).filter(occurs).collect();
    };
    let [yes, no, unknown] = [Verdict::Yes, Verdict::No, Verdict::Unknown].map(slot);
    [if is_tiny(groups, no) { no } else { yes }]
        .into_iter()
        .chain(Some(unknown).filter(occurs))
        .collect()
}

/// Whether a verdict occurs, but has under a twentieth of the boards in three quarters of the groups.
pub fn is_tiny(groups: &[Group], slot: usize) -> bool {
    let shares = || groups.iter().map(|group| group.shares[slot].share);
    shares().any(|share| share > 0.0)
        && 4 * shares().filter(|&share| share < 0.05).count() >= 3 * groups.len()
}

/// A run's rows, counted by one or two of their columns.
#[derive(Clone, Debug)]
pub struct Breakdown {
    pub(crate) columns: Vec<String>,
    pub(crate) groups: Vec<Group>,
}

impl Breakdown {
    /// A group for each condition of an experiment that has boards, in their order.
    pub(crate) fn of_conditions(tally: &Tally) -> Self {
        let names = tally.conditions.values().take(1).flat_map(ConditionTally::settings);
        let group = |condition: &ConditionTally| Group {
            values: condition.values(),
            game: condition.game,
            total: condition.counts.total(),
            shares: condition.shares(),
        };
        Self {
            columns: names.map(|(name, _)| name.to_owned()).collect(),
            groups: tally.conditions.values().map(group).filter(|group| group.total > 0).collect(),
        }
    }

    /// The columns of `by.csv`.
    pub fn header(&self) -> Vec<&str> {
        self.columns.iter().map(String::as_str).chain(SHARE_COLUMNS).collect()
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
                let values = group.values.iter().zip(&have_counts).map(typed);
                values.chain(share_fields(part, group.total)).collect()
            })
        });
        rows.collect()
    }
}
