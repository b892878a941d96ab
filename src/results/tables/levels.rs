//! `levels.csv`.

use super::value::Value;
use crate::results::stats::levels::LevelTally;
use crate::results::stats::tally::Tally;

pub const HEADER: [&str; 20] = [
    "source", "index", "name", "rules", "rows", "cols", "cards", "kinds", "deals", "yes", "no",
    "unknown", "share", "low", "high", "stuck", "shuffles", "problem", "dealer", "finished",
];

pub fn rows(tally: &Tally) -> Vec<Vec<Value>> {
    tally.levels.values().map(row).collect()
}

pub fn row(level: &LevelTally) -> Vec<Value> {
    let text = |text: &String| Value::text(text.clone());
    let mut row =
        vec![text(&level.source), Value::Count(level.index), text(&level.name), text(&level.rules)];
    if let Some((sizes, yes)) = level.sizes.zip(level.clearable()) {
        row.extend(sizes.map(|size| Value::Count(size as u64)));
        row.extend([level.counts.total()].into_iter().chain(level.counts.0).map(Value::Count));
        row.extend(
            [yes.share, yes.low, yes.high]
                .into_iter()
                .chain(level.games.means().into_iter().flatten())
                .map(Value::Number),
        );
    }
    row.resize(HEADER.len() - 3, Value::Empty);
    row.push(text(&level.problem));
    row.push(Value::text(level.dealer.map_or("", |(dealer, _)| dealer.into())));
    row.push(level.games.finished_share().map_or(Value::Empty, Value::Number));
    row
}
