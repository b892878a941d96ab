//! The tables that `report --by` and `compare` print.

use crate::base::text::{counted, grouped, percent, printable_line};
use crate::results::tables::breakdown::Breakdown;
use crate::results::tables::comparison::{Comparison, points};
use console::{Alignment, measure_text_width, pad_str};

/// The first `names` columns are set to the left, and the others to the right.
pub fn aligned(rows: &[Vec<String>], names: usize) -> String {
    let width =
        |place: usize| rows.iter().map(|row| measure_text_width(&row[place])).max().unwrap_or(0);
    let widths: Vec<usize> = (0..rows[0].len()).map(width).collect();
    let line = |row: &Vec<String>| {
        let side = |place: usize| if place < names { Alignment::Left } else { Alignment::Right };
        let cells = row
            .iter()
            .enumerate()
            .map(|(place, cell)| pad_str(cell, widths[place], side(place), None));
        format!("  {}\n", Vec::from_iter(cells).join("  "))
    };
    rows.iter().map(line).collect()
}

pub fn breakdown(Breakdown { columns, groups }: &Breakdown) -> String {
    let mut text = String::new();
    for groups in groups.chunk_by(|a, b| a.game == b.game) {
        let game = groups[0].game;
        let names = columns.iter().map(|name| printable_line(name)).chain(["boards".to_owned()]);
        let mut rows =
            vec![names.chain(game.verdicts().map(|verdict| verdict.to_string())).collect()];
        rows.extend(groups.iter().map(|group| {
            let values = group.values.iter().map(|value| {
                if value.is_empty() { "(none)".to_owned() } else { printable_line(value) }
            });
            values
                .chain([grouped(group.total)])
                .chain(group.shares.map(|part| percent(part.share)))
                .collect()
        }));
        let boards = counted(groups.iter().map(|group| group.total).sum(), "board");
        text += &format!("{}: {boards}\n{}", game.title(), aligned(&rows, columns.len()));
    }
    text
}

pub fn comparison(comparison: &Comparison) -> String {
    let mut text = String::new();
    for (&game, changes) in &comparison.changes {
        let ([all, changed], names) =
            (comparison.boards_in(game), game.verdicts().map(|verdict| verdict.to_string()));
        let mut counts = vec![[&["before \\ after".to_owned()], &names[..]].concat()];
        counts.extend(
            names
                .iter()
                .zip(changes)
                .map(|(name, row)| [std::slice::from_ref(name), &row.map(grouped)].concat()),
        );
        let mut shares = vec![
            ["verdict", "before", "after", "points", "95% interval"].map(str::to_owned).to_vec(),
        ];
        shares.extend(comparison.differences_in(game).map(|difference| {
            let interval = format!("{} to {}", points(difference.low), points(difference.high));
            vec![
                difference.verdict.to_string(),
                percent(difference.before),
                percent(difference.after),
                points(difference.after - difference.before),
                interval,
            ]
        }));
        let (title, all, changed) = (game.title(), counted(all, "board"), grouped(changed));
        text += &format!(
            "{title}: {changed} of {all} changed\n{}\n{}",
            aligned(&counts, 1),
            aligned(&shares, 1)
        );
    }
    text
}
