//! The part of the page for one game's boards: their verdicts, what those depend on, and examples.

use super::chart::histogram;
use super::{Gallery, causes};
use crate::base::text::{counted, grouped, percent, rules_in_words};
use crate::explain::draw::{Picture, svg};
use crate::request::task::Column;
use crate::results::stats::axis::Axis;
use crate::results::stats::counts::slot;
use crate::results::stats::interval::Share;
use crate::results::stats::repeated_boards::Copies;
use crate::results::stats::tally::{Example, GameTally, Tally};
use crate::{Game, Puzzle};
use maud::{Markup, html};

const LISTED_FOLDERS: usize = 15;
const LISTED_RULE_SETS: usize = 30;

pub fn section(game: Game, tally: &GameTally, whole: &Tally, gallery: &mut Gallery) -> Markup {
    let mut rule_sets = tally.mixed_rules();
    rule_sets.sort_by_key(|(_, counts)| std::cmp::Reverse(counts.total()));
    let causes = causes::figures(game, tally, whole);
    let nodes = Axis::Extra(Column::Nodes);
    let of_nodes =
        tally.extras().all(|axis| axis != nodes).then(|| (nodes, tally.profile[1].0.clone()));
    let spreads = of_nodes.into_iter().chain(tally.extras().map(|axis| (axis, tally.by(axis))));
    let spreads =
        Vec::from_iter(spreads.filter_map(|(axis, counts)| histogram(game, axis, &counts)));
    html! {
        h2 { "Verdicts" }
        @if rule_sets.is_empty() { (verdict_table(whole.shares(game))) }
        @for &(rules, counts) in rule_sets.iter().take(LISTED_RULE_SETS) {
            h3 { (rules_in_words(rules)) ": " (counted(counts.total(), "board")) }
            (verdict_table(whole.shares_among(game, counts, Copies::UnderSameRules)))
        }
        @if rule_sets.len() > LISTED_RULE_SETS { p { "The smaller rule sets are in summary.csv." } }
        @if let Some(words) = tally.played().in_words() { p { (words) } }
        @if !causes.is_empty() { h2 { "What the verdict depends on" } (gallery.show(game, causes)) }
        @if !spreads.is_empty() { h2 { "How the boards differ" } (gallery.show(game, spreads)) }
        @if tally.folders.len() > 1 { (folder_table(game, tally)) }
        h2 { "Examples" }
        @for verdict in game.verdicts() { (examples(game, verdict.name(), &tally.examples[slot(verdict)])) }
        (examples(game, "the hardest for the solver", &tally.hardest))
    }
}

fn verdict_table(shares: [Share; 3]) -> Markup {
    let has_intervals = shares[0].has_interval;
    html! {
        table.verdicts {
            tr { th { "Verdict" } th { "Boards" } th { "Share" } @if has_intervals { th { "95% interval" } } th.bar {} }
            @for (slot, part) in shares.iter().enumerate() {
                tr {
                    td { (part.verdict) }
                    td { (grouped(part.count)) }
                    td { b { (percent(part.share)) } }
                    @if has_intervals { td { (percent(part.low)) " to " (percent(part.high)) } }
                    td.bar { div class={ "v" (slot) } style={ "width:" (percent(part.share)) } {} }
                }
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

fn examples(game: Game, heading: &str, examples: &[Example]) -> Markup {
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
