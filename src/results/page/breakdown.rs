//! The charts and the table of an experiment's conditions, or of the groups that `report --by` counts.

use super::Gallery;
use super::chart::{SharePlot, listed, shown};
use crate::base::text::{counted, grouped, percent};
use crate::results::stats::tally::Tally;
use crate::results::tables::breakdown::{Breakdown, Group};
use maud::{Markup, html};

const LISTED: usize = 200;
const LISTED_PROBLEMS: usize = 20;

pub fn of_columns(breakdown: &Breakdown, gallery: &mut Gallery) -> Markup {
    section(breakdown, false, gallery)
}

pub fn of_conditions(tally: &Tally, gallery: &mut Gallery) -> Markup {
    let unmet =
        Vec::from_iter(tally.conditions.values().filter(|condition| !condition.problem.is_empty()));
    html! {
        (section(&Breakdown::of_conditions(tally), true, gallery))
        @if !unmet.is_empty() {
            details {
                summary { (counted(unmet.len() as u64, "condition")) " that no board can meet" }
                ul {
                    @for condition in unmet.iter().take(LISTED_PROBLEMS) { li { (condition.label) ": " (condition.problem) } }
                    @if unmet.len() > LISTED_PROBLEMS { li { "conditions.csv has the others." } }
                }
            }
        }
    }
}

fn section(
    Breakdown { columns, groups }: &Breakdown,
    is_planned: bool,
    gallery: &mut Gallery,
) -> Markup {
    let file = if is_planned { "conditions.csv" } else { "by.csv" };
    html! {
        h2 { "By " (listed(columns)) }
        @for own in groups.chunk_by(|a, b| a.game == b.game) {
            @let figures = SharePlot { columns, groups: own, is_planned, size: [620.0, 320.0] }.figures();
            @if own.len() < groups.len() { h3 { (own[0].game.title()) } }
            @if figures.is_empty() && own.len() > 1 { p { "These values do not suit a chart." } }
            (gallery.show(own[0].game, figures))
            details open[own.len() <= 20] {
                summary { "The counts" }
                (table(columns, &own[..own.len().min(LISTED)]))
                @if own.len() > LISTED { p { (file) " has the other " (grouped((own.len() - LISTED) as u64)) "." } }
            }
        }
    }
}

fn table(columns: &[String], groups: &[Group]) -> Markup {
    html! {
        table.counts {
            tr {
                @for column in columns { th.name { (column) } }
                th { "Boards" }
                @for verdict in groups[0].game.verdicts() { th { (verdict) } }
            }
            @for group in groups {
                tr {
                    @for value in &group.values { td.name { (shown(value)) } }
                    td { (grouped(group.total)) }
                    @for part in group.shares { td { (percent(part.share)) } }
                }
            }
        }
    }
}
