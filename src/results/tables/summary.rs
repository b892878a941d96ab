//! `summary.csv`.

use super::breakdown::share_fields;
use super::value::Value;
use crate::Game;
use crate::results::stats::axis::Axis;
use crate::results::stats::counts::Counts;
use crate::results::stats::levels::LevelTally;
use crate::results::stats::repeated_boards::Copies;
use crate::results::stats::repeats::Repeats;
use crate::results::stats::tally::{GameTally, Tally};
use std::collections::BTreeMap;

pub const HEADER: [&str; 9] =
    ["game", "group", "value", "verdict", "count", "total", "share", "low", "high"];

/// The rows of an unfinished run end with one in the group `partial`.
pub fn rows(tally: &Tally, finished: bool) -> Vec<Vec<Value>> {
    let count_alone = |words: [&'static str; 4], count: u64| {
        let mut row = Vec::from(words.map(Value::text));
        row.push(Value::Count(count));
        row.resize(HEADER.len(), Value::Empty);
        row
    };
    let invalid = |game: &'static str| {
        tally.invalid.get(game).map(|&count| count_alone([game, "all", "", "invalid"], count))
    };
    let [same, any] =
        [Copies::UnderSameRules, Copies::UnderAnyRules].map(|which| tally.repeats(which));
    let mut rows = Vec::new();
    for game in Game::ALL {
        let groups = tally.games.get(&game).map(|tally| groups(game, tally)).unwrap_or_default();
        let mut groups = groups.into_iter().map(|group| {
            let repeats = if group.0 == "rules" { &same } else { &any };
            share_rows(game, group, tally, repeats)
        });
        rows.extend(groups.next().into_iter().flatten());
        rows.extend(invalid(game.name()));
        rows.extend(groups.flatten());
    }
    rows.extend(invalid(""));
    rows.extend((!finished).then(|| count_alone(["", "partial", "", ""], tally.boards())));
    rows
}

fn share_rows(
    game: Game,
    (group, value, counts): Group,
    tally: &Tally,
    repeats: &Repeats,
) -> [Vec<Value>; 3] {
    let may_give = |level: &LevelTally| level.may_give(group, &value);
    let design_effect = repeats.design_effect(game, counts.total(), may_give);
    let words = [game.name(), group, &value].map(|word| Value::text(word.to_owned()));
    let row = |part| [&words[..], &share_fields(part, counts.total())].concat();
    tally.shares_worth(game, counts, design_effect).map(row)
}

type Group = (&'static str, String, Counts);

fn groups(game: Game, tally: &GameTally) -> Vec<Group> {
    let by = |axis: Axis| {
        tally
            .by(axis)
            .into_iter()
            .map(move |(value, counts)| (axis.name(), axis.show(value), counts))
    };
    let mut groups = vec![("all", String::new(), tally.all)];
    if game == Game::Matrix || tally.by(Axis::Walls).keys().any(|&stones| stones > 0) {
        groups.extend(by(Axis::Walls));
    }
    groups.extend(by(Axis::Phones));
    let sizes = tally
        .tables
        .iter()
        .filter(|table| table.by == [Axis::Cols, Axis::Rows])
        .flat_map(|table| &table.cells);
    let sizes: BTreeMap<_, _> =
        sizes.map(|(&(cols, rows), &counts)| ((rows, cols), counts)).collect();
    groups.extend(
        sizes.into_iter().map(|((rows, cols), counts)| ("size", format!("{rows}x{cols}"), counts)),
    );
    groups.extend(by(Axis::Cards).chain(by(Axis::Kinds)));
    groups.extend(tally.folders.iter().map(|(folder, &counts)| ("folder", folder.clone(), counts)));
    groups.extend(tally.extras().flat_map(by));
    groups.extend(
        tally.mixed_rules().into_iter().map(|(rules, counts)| ("rules", rules.to_owned(), counts)),
    );
    groups
}
