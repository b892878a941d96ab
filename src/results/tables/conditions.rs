//! `conditions.csv`.

use super::breakdown::{SHARE_COLUMNS, share_fields};
use super::value::Value;
use crate::lianliankan::players::Games;
use crate::results::stats::conditions::ConditionTally;
use crate::results::stats::tally::Tally;

const PLAYER_COLUMNS: [&str; 3] = ["stuck", "shuffles", "finished"];

fn has_player(tally: &Tally) -> bool {
    tally.games.values().any(|game| game.played().played > 0)
}

/// `varied` has the experiment's names. A player's columns are there if one has played.
pub fn header<'a>(varied: &'a [String], tally: &Tally) -> Vec<&'a str> {
    let of_player = PLAYER_COLUMNS.into_iter().filter(|_| has_player(tally));
    let names = varied.iter().map(String::as_str);
    names.chain(SHARE_COLUMNS).chain(["problem"]).chain(of_player).collect()
}

/// A row for each verdict of each condition, or one row for its problem.
pub fn rows(tally: &Tally) -> Vec<Vec<Value>> {
    let player_columns = if has_player(tally) { PLAYER_COLUMNS.len() } else { 0 };
    let mut rows = Vec::new();
    for condition in tally.conditions.values() {
        let typed = |value: String| value.parse().map_or(Value::text(value), Value::Count);
        let values = Vec::from_iter(condition.values().into_iter().map(typed));
        let problem = [Value::text(condition.problem.clone())];
        let of_player = &player_fields(condition)[..player_columns];
        let shares = match condition.problem.is_empty() {
            true => {
                condition.shares().map(|part| share_fields(part, condition.counts.total())).into()
            }
            false => vec![SHARE_COLUMNS.map(|_| Value::Empty)],
        };
        rows.extend(shares.iter().map(|share| [&values[..], share, &problem, of_player].concat()));
    }
    rows
}

fn player_fields(condition: &ConditionTally) -> [Value; 3] {
    let games: Games = condition.games.into_iter().sum();
    let [stuck, shuffles] = games.means().map_or([None; 2], |means| means.map(Some));
    [stuck, shuffles, games.finished_share()].map(|mean| mean.map_or(Value::Empty, Value::Number))
}
