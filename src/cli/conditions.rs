//! The table of an experiment that is printed at the end of its run.

use super::tables::aligned;
use crate::base::text::{counted, percent};
use crate::base::wording::Wording;
use crate::results::stats::tally::Tally;
use crate::results::tables::breakdown::{Breakdown, Group, distinct_values, telling_slots};
use std::collections::HashMap;

/// A larger table is left to `conditions.csv`.
const MOST_LINES: usize = 150;
const MOST_COLUMNS: usize = 12;

pub fn table(tally: &Tally) -> String {
    let Breakdown { columns, groups } = Breakdown::of_conditions(tally);
    let shares = match &columns[..] {
        _ if groups.is_empty() => Some(String::new()),
        [name] => Some(by_one_name(name, &groups)),
        _ => telling_slots(&groups)
            .into_iter()
            .map(|slot| crossed(&columns, &groups, slot))
            .collect(),
    };
    let shares = shares.filter(|text| text.lines().count() <= MOST_LINES);
    let mut text =
        shares.unwrap_or_else(|| "  The table is too large for a terminal.\n".to_owned());
    let unmet =
        Vec::from_iter(tally.conditions.values().filter(|condition| !condition.problem.is_empty()));
    if let Some(first) = unmet.first() {
        let problem = Wording::new(&first.problem).spelt(super::flags::as_flag);
        let (count, label) = (counted(unmet.len() as u64, "condition"), &first.label);
        text += &format!("No board can meet {count}. For {label}: {problem}.\n");
    }
    text
}

/// Every verdict's share, and the interval of the most telling one.
fn by_one_name(name: &str, groups: &[Group]) -> String {
    let (verdicts, slot) = (groups[0].game.verdicts(), telling_slots(groups)[0]);
    let mut heading = vec![name.to_owned()];
    heading.extend(verdicts.map(|verdict| verdict.to_string()));
    heading.push(format!("95% interval of {}", verdicts[slot]));
    let row = |Group { values, shares, .. }: &Group| {
        let interval = format!("{} - {}", percent(shares[slot].low), percent(shares[slot].high));
        let interval = if shares[slot].has_interval { interval } else { "none".to_owned() };
        [&values[..], &shares.map(|part| percent(part.share)), &[interval]].concat()
    };
    aligned(&Vec::from_iter([heading].into_iter().chain(groups.iter().map(row))), 1)
}

/// One verdict's share, with a line for each value of the first name and a column for each of the second.
/// `None` if those columns are too many.
fn crossed(names: &[String], groups: &[Group], slot: usize) -> Option<String> {
    let [down, across, mut blocks] = [0, 1, 2].map(|column| distinct_values(groups, column));
    if across.len() > MOST_COLUMNS {
        return None;
    }
    blocks.extend(blocks.is_empty().then_some(""));
    let key = |group| [0, 1, 2].map(|column| value_of(group, column));
    let shares: HashMap<_, _> =
        groups.iter().map(|group| (key(group), group.shares[slot])).collect();
    let block = |&third: &&str| {
        let corner = format!("{} \\ {}", names[0], names[1]);
        let mut rows = vec![Vec::from_iter(
            [corner].into_iter().chain(across.iter().map(|value| value.to_string())),
        )];
        for &first in &down {
            let cell = |&second: &&str| {
                shares
                    .get(&[first, second, third])
                    .map_or("-".to_owned(), |part| percent(part.share))
            };
            rows.push([first.to_owned()].into_iter().chain(across.iter().map(cell)).collect());
        }
        let held = names.get(2).map(|name| format!(", with {name}={third}")).unwrap_or_default();
        format!("Share of {}{held}:\n{}", groups[0].shares[slot].verdict, aligned(&rows, 1))
    };
    let margins = shares.values().filter(|part| part.has_interval);
    let widest =
        margins.map(|part| (part.share - part.low).max(part.high - part.share)).reduce(f64::max);
    let margin = widest.map(|widest| {
        format!("  Each 95% interval reaches at most {:.2} points either way.\n", 100.0 * widest)
    });
    Some(String::from_iter(blocks.iter().map(block).chain(margin)))
}

fn value_of(group: &Group, column: usize) -> &str {
    group.values.get(column).map_or("", String::as_str)
}
