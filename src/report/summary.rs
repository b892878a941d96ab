//! `summary.csv`.

use super::axis::Axis;
use super::interval::shares;
use super::rows::as_text;
use super::tally::{Counts, GameTally, Tally};
use crate::Game;
use anyhow::Result;
use std::collections::BTreeMap;

const HEADER: [&str; 9] =
    ["game", "group", "value", "verdict", "count", "total", "share", "low", "high"];

/// The whole file. That of an unfinished run ends with a row in the group `partial`.
pub fn to_csv(tally: &Tally, finished: bool) -> Result<Vec<u8>> {
    let mut out = csv::Writer::from_writer(Vec::new());
    out.write_record(HEADER)?;
    for game in Game::ALL.map(Some).into_iter().chain([None]) {
        let name = game.map_or("", Game::name);
        let mut groups = game
            .and_then(|game| Some(groups(game, tally.games.get(&game)?)))
            .unwrap_or_default()
            .into_iter();
        let write = |out: &mut csv::Writer<Vec<u8>>, (group, value, counts): Group| {
            game.into_iter().flat_map(|game| shares(game, counts)).try_for_each(|part| {
                let [count, total] = [part.count, counts.total()].map(|number| number.to_string());
                let [share, low, high] = [part.share, part.low, part.high].map(six_digits);
                out.write_record([
                    name,
                    group,
                    &as_text(&value),
                    part.verdict.name(),
                    &count,
                    &total,
                    &share,
                    &low,
                    &high,
                ])
            })
        };
        groups.by_ref().take(1).try_for_each(|all| write(&mut out, all))?;
        if let Some(count) = tally.invalid.get(name) {
            out.write_record([name, "all", "", "invalid", &count.to_string(), "", "", "", ""])?;
        }
        groups.try_for_each(|group| write(&mut out, group))?;
    }
    if !finished {
        out.write_record(["", "partial", "", "", &tally.boards().to_string(), "", "", "", ""])?;
    }
    Ok(out.into_inner()?)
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
    groups
}

/// A fraction with six significant digits, and never an exponent.
fn six_digits(fraction: f64) -> String {
    let rounded = format!("{fraction:.5e}");
    let exponent: i32 =
        rounded.rsplit('e').next().and_then(|digits| digits.parse().ok()).unwrap_or(0);
    if fraction == 0.0 { "0".to_owned() } else { format!("{fraction:.*}", (5 - exponent) as usize) }
}

#[cfg(test)]
mod tests {
    #[test]
    fn shares_have_six_significant_digits() {
        let written = [0.0, 1.0, 0.5, 1.0 / 3.0, 0.099_999_99, 1.234_567e-8].map(super::six_digits);
        assert_eq!(
            written,
            ["0", "1.00000", "0.500000", "0.333333", "0.100000", "0.0000000123457"]
        );
    }
}
