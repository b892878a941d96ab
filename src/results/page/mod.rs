//! `report.html`: one page that needs no network and no script, and does not grow with the corpus.

mod breakdown;
mod charts;
pub mod comparison;
mod curve;
mod pack;

use super::provenance::Provenance;
use super::stats::axis::Axis;
use super::stats::counts::{Counts, slot};
use super::stats::interval::Share;
use super::stats::tally::{Example, GameTally, Tally};
use super::tables::breakdown::Breakdown;
use crate::base::text::{counted, grouped, percent, printable, rules_in_words};
use crate::explain::draw::{Picture, svg};
use crate::request::task::Column;
use crate::{Game, Puzzle};
use maud::{DOCTYPE, Markup, PreEscaped, html};

const STYLE: &str = include_str!("style.css");
const LISTED_FOLDERS: usize = 15;
const LISTED_RULE_SETS: usize = 30;
const HEAT_MAPS: usize = 2;

pub fn render(
    provenance: &Provenance,
    tally: &Tally,
    finished: bool,
    breakdown: Option<&Breakdown>,
) -> String {
    let games: Vec<&str> = tally.games.keys().map(|game| game.title()).collect();
    let title = match (tally.levels.len() as u64, counted(tally.boards(), "board")) {
        (0, boards) if games.is_empty() => boards,
        (0, boards) => format!("{}: {boards}", games.join(" and ")),
        (levels, _) => counted(levels, "level"),
    };
    let body = html! {
        @if !finished { p.caveat { "Partial: this run has not finished." } }
        @for caveat in &provenance.caveats { p.caveat { (caveat) } }
        @for finding in provenance.findings_in(tally, finished) { p.caveat { "A finding: " (finding) "." } }
        @if let Some(note) = tally.audit.note() { p.caveat { "Note: " (note) "." } }
        @if let Some(breakdown) = breakdown { (breakdown::section(breakdown)) }
        @if !tally.levels.is_empty() { (pack::sections(provenance, tally)) }
        @for (&game, counts) in tally.games.iter().filter(|_| tally.levels.is_empty()) {
            @if games.len() > 1 { h1 { (game.title()) } }
            (game_section(game, counts, tally))
        }
        @if tally.invalid_count() > 0 && tally.levels.is_empty() { (invalid_section(tally)) }
        h2 { "Method" }
        p { "This repeats the run, with boardsift " (provenance.version) ":" }
        pre { (provenance.command) }
        p {
            @if !provenance.takes_verdicts { "Verdicts are exact. " }
            "Intervals are 95% Wilson score intervals. Where a search used up its budget, "
            "the lower end counts each such board against the verdict and the upper end counts it for the verdict. "
            "All the counts are in summary.csv."
        }
    };
    page(&title, body)
}

fn page(title: &str, body: Markup) -> String {
    let page = html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                title { (title) " | boardsift" }
                style { (PreEscaped(STYLE)) (PreEscaped(svg::STYLE)) }
            }
            body {
                h1 { (title) }
                (body)
            }
        }
    };
    printable(&page.into_string().replace("\r\n", "\n"))
}

fn game_section(game: Game, tally: &GameTally, whole: &Tally) -> Markup {
    let mut rule_sets = tally.mixed_rules();
    rule_sets.sort_by_key(|(_, counts)| std::cmp::Reverse(counts.total()));
    // Where every board has the same verdict, it depends on nothing. Where the rules differ, a chart
    // over all the boards would show their effect as that of something else.
    let is_mixed =
        tally.all.0.iter().filter(|&&count| count > 0).count() > 1 && rule_sets.is_empty();
    let varies = |axis: &Axis| is_mixed && tally.by(*axis).len() > 1;
    let profile = Axis::PROFILE
        .into_iter()
        .zip(tally.profile.clone().map(|spread| spread.0))
        .filter(|(axis, _)| tally.extras().all(|extra| extra != *axis));
    let mut spread: Vec<_> =
        profile.chain(tally.extras().map(|axis| (axis, tally.by(axis)))).collect();
    spread.retain(|(_, counts)| counts.len() > 1);
    let mut varied: Vec<_> =
        Axis::PARAMETERS.into_iter().filter(varies).map(|axis| (axis, tally.by(axis))).collect();
    let is_cause =
        |axis: Axis| is_mixed && matches!(axis, Axis::Touching | Axis::Extra(Column::Openings));
    varied.extend(spread.iter().filter(|(axis, _)| is_cause(*axis)).cloned());
    let crossed = tally
        .tables
        .iter()
        .filter(|table| table.by[0] != table.by[1] && table.by.iter().all(varies));
    let verdicts = game.verdicts();
    html! {
        h2 { "Verdicts" }
        @if rule_sets.is_empty() { (verdict_table(whole.shares(game))) }
        @for &(rules, counts) in rule_sets.iter().take(LISTED_RULE_SETS) {
            h3 { (rules_in_words(rules)) ": " (counted(counts.total(), "board")) }
            (verdict_table(whole.shares_among(game, counts)))
        }
        @if rule_sets.len() > LISTED_RULE_SETS { p { "The smaller rule sets are in summary.csv." } }
        @if let Some(words) = tally.played().in_words() { p { (words) } }
        @if !varied.is_empty() {
            h2 { "What the verdict depends on" }
            (legend(game, tally.all))
            .charts {
                @for (axis, counts) in &varied {
                    figure { figcaption { "Share by " (axis.name()) ", with 95% bands" } (charts::shares_along(game, *axis, counts)) }
                }
                @for table in crossed.take(HEAT_MAPS) {
                    figure {
                        figcaption { "Share of " (verdicts[0]) " by " (table.by[0].name()) " and " (table.by[1].name()) }
                        (charts::heat_map(table))
                    }
                }
            }
        }
        @if !spread.is_empty() {
            h2 { "How the boards differ" }
            (legend(game, tally.all))
            .charts {
                @for (axis, counts) in &spread {
                    figure { figcaption { "Boards by " (axis.name()) } (charts::histogram(*axis, counts)) }
                }
            }
        }
        @if tally.folders.len() > 1 { (folder_table(game, tally)) }
        h2 { "Examples" }
        @for verdict in verdicts { (gallery(game, verdict.name(), &tally.examples[slot(verdict)])) }
        (gallery(game, "the hardest for the solver", &tally.hardest))
    }
}

fn verdict_table(shares: [Share; 3]) -> Markup {
    html! {
        table.verdicts {
            tr { th { "Verdict" } th { "Boards" } th { "Share" } th { "95% interval" } th.bar {} }
            @for (slot, part) in shares.iter().enumerate() {
                tr {
                    td { (part.verdict) }
                    td { (grouped(part.count)) }
                    td { b { (percent(part.share)) } }
                    td { (percent(part.low)) " to " (percent(part.high)) }
                    td.bar { div class={ "v" (slot) } style={ "width:" (percent(part.share)) } {} }
                }
            }
        }
    }
}

fn legend(game: Game, counts: Counts) -> Markup {
    html! {
        p.legend {
            @for (slot, verdict) in game.verdicts().iter().enumerate().filter(|&(slot, _)| counts.0[slot] > 0) {
                span { svg viewBox="0 0 26 8" width="26" height="8" { path class={ "line v" (slot) } d="M0 4H26" {} } (verdict) }
            }
        }
    }
}

fn folder_table(game: Game, tally: &GameTally) -> Markup {
    let mut folders: Vec<_> = tally.folders.iter().collect();
    folders.sort_by_key(|(_, counts)| std::cmp::Reverse(counts.total()));
    html! {
        h2 { @if folders.len() > LISTED_FOLDERS { "The largest folders" } @else { "Folders" } }
        table {
            tr { th { "Folder" } @for verdict in game.verdicts() { th { (verdict) } } }
            @for (folder, counts) in folders.iter().take(LISTED_FOLDERS) {
                tr { td.name { (folder) } @for count in counts.0 { td { (grouped(count)) } } }
            }
        }
    }
}

fn gallery(game: Game, heading: &str, examples: &[Example]) -> Markup {
    html! {
        @if !examples.is_empty() {
            h3 { (heading) }
            .boards {
                @for example in examples {
                    @if let Ok(puzzle) = Puzzle::from_columns(game, &example.rules, &example.board) {
                        figure {
                            (svg::inline(&Picture::of(&puzzle)))
                            figcaption {
                                (example.source) ", board " (example.index) ": " (example.verdict)
                                @if !example.rules.is_empty() { " (" (example.rules) ")" }
                                @if example.nodes > 0 { ", " (counted(example.nodes, "node")) }
                            }
                        }
                    }
                }
            }
        }
    }
}

fn invalid_section(tally: &Tally) -> Markup {
    let more = tally.invalid_count().saturating_sub(tally.first_invalid.len() as u64);
    html! {
        h2 { "Invalid input" }
        p { "These are left out of every share." }
        ul {
            @for message in &tally.first_invalid { li.name { (message) } }
            @if more > 0 { li { "and " (grouped(more)) " more" } }
        }
    }
}
