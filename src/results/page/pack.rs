//! The page of a pack of levels: its problems, its curve, its worst levels, and then all of them.

use super::Gallery;
use super::level_curve::{curve, percent, title};
use crate::Game;
use crate::base::text::{counted, grouped};
use crate::explain::draw::{Picture, svg};
use crate::generators::Dealer;
use crate::results::provenance::Provenance;
use crate::results::stats::gates::Gates;
use crate::results::stats::levels::{LevelTally, worst_first};
use crate::results::stats::tally::Tally;
use maud::{Markup, html};

const WORST: usize = 6;
/// The most faults of its outline that are named for a level.
const TRAPS: usize = 3;
const PROBLEMS: usize = 50;
/// Past this, only `levels.csv` has every level.
const LISTED: usize = 5000;
/// The list is folded into groups of this many.
const GROUP: usize = 100;

pub fn sections(provenance: &Provenance, tally: &Tally, gallery: &mut Gallery) -> Markup {
    let levels: Vec<&LevelTally> = tally.levels.values().collect();
    let problems: Vec<_> = levels.iter().filter(|level| !level.problem.is_empty()).collect();
    let is_short = |level: &LevelTally| !provenance.gates.failed_by(level).is_empty();
    let count = |is_counted: &dyn Fn(&LevelTally) -> bool| {
        grouped(levels.iter().filter(|level| is_counted(level)).count() as u64)
    };
    let mut worst = worst_first(levels.iter().copied());
    worst.retain(|level| level.games.stuck > 0 || level.counts.0[0] < level.counts.total());
    html! {
        p {
            (counted(tally.boards(), "deal")) " solved. A level's clearable share is the part of its deals that perfect play clears. "
            "Stuck is the part of its games in which the " (provenance.player) " player, who does not look ahead, needed a shuffle. "
            "Finished is the part in which that player cleared the board, "
            @if levels.iter().any(|level| level.max_shuffles.is_some()) { "within the shuffles that the level allows." } @else { "with any number of shuffles." }
        }
        (dealers(&levels))
        ul.figures {
            li { b { (count(&|level| !level.problem.is_empty())) } " could not be read or dealt" }
            @if provenance.gates != Gates::default() { li { b { (count(&is_short)) } " fail a gate" } }
            li { b { (count(&|level| level.games.unfinished > 0)) } " have games that were not finished" }
            li { b { (count(&|level| level.counts.0[1] > 0)) } " have deals that cannot be cleared" }
            @if tally.unknown_count() > 0 { li { b { (count(&|level| level.counts.0[2] > 0)) } " have undecided deals" } }
        }
        @if !problems.is_empty() {
            h2 { "Problems" }
            table.levels {
                @for level in problems.iter().take(PROBLEMS) { tr { (name_cell(level)) td.name { (level.problem) } } }
            }
            @if problems.len() > PROBLEMS { p { "levels.csv has the other " (problems.len() - PROBLEMS) "." } }
        }
        @if !worst.is_empty() {
            h2 { "The worst levels" }
            p { "The redder a cell, the more of all games got stuck with a card still there. Dark squares are stones, dark discs are stones that slide, and diamonds are ice." }
            .cards { @for level in worst.iter().take(WORST) { (card(level, provenance)) } }
        }
        @if levels.len() > 1 { h2 { "Difficulty along the pack" } (gallery.show(Game::LianLianKan, vec![curve(&levels)])) }
        h2 { "Every level" }
        @for (group, members) in levels[..levels.len().min(LISTED)].chunks(GROUP).enumerate() {
            details open[levels.len() <= GROUP] {
                summary { "Levels " (group * GROUP + 1) " to " (group * GROUP + members.len()) }
                table.levels {
                    tr { th { "#" } th {} th.name { "Level" } th.name { "Size and rules" } th { "Clearable" } th { "95% interval" } th { "Stuck" } th { "Shuffles" } th { "Finished" } }
                    @for (offset, level) in members.iter().enumerate() { (row(group * GROUP + offset + 1, level, is_short(level))) }
                }
            }
        }
        @if levels.len() > LISTED { p { "levels.csv has the other " (grouped((levels.len() - LISTED) as u64)) "." } }
    }
}

fn name_cell(level: &LevelTally) -> Markup {
    html! { td.name { b { (title(level)) } @if !level.name.is_empty() { br; small { (level.id()) } } } }
}

/// Says how the shapes were dealt, since little else moves their shares as much.
fn dealers(levels: &[&LevelTally]) -> Markup {
    let count = |dealer| levels.iter().filter(|level| level.dealer == Some(dealer)).count() as u64;
    let named = [Dealer::Even, Dealer::Random, Dealer::Covering]
        .map(|dealer| (<&str>::from(dealer), count((dealer, false))));
    html! {
        @for (name, count) in named.into_iter().filter(|&(_, count)| count > 0) {
            p { "The dealer " b { (name) } " dealt " (counted(count, "level")) "." }
        }
        @if let assumed @ 1.. = count((Dealer::Even, true)) {
            p.caveat {
                "The dealer " b { "even" } " was assumed for " (counted(assumed, "level")) ": cards go round the kinds in turn. "
                "Many games pick each pair's kind at random, and their deals are often far easier. If yours does, pass --dealer random."
            }
        }
    }
}

/// Shaded by where its games got stuck, if it `is_weak`.
fn picture(level: &LevelTally, side: usize, is_weak: bool) -> Markup {
    let Some(mut picture) = level.puzzle().as_ref().map(Picture::of) else { return html! {} };
    let shades = if is_weak { level.cards_left() } else { Vec::new() };
    if !shades.is_empty() {
        picture = picture.without_kinds();
        picture.tiles.iter_mut().zip(shades).for_each(|(tile, shade)| tile.shade = shade);
    }
    svg::thumbnail(&picture, side)
}

fn traps(level: &LevelTally) -> Markup {
    html! { @for words in level.traps().iter().take(TRAPS) { p.trap { (words) } } }
}

fn sizes(level: &LevelTally) -> Markup {
    // The picture shows the obstacles.
    let rules = level.puzzle().map(|puzzle| puzzle.rules().to_string()).unwrap_or_default();
    html! {
        @if let Some([rows, cols, cards, kinds]) = level.sizes {
            (rows) "×" (cols) ", " (counted(cards as u64, "card")) ", " (counted(kinds as u64, "kind"))
            br; small { @if !level.is_shape { "fixed deal; " } (if rules.is_empty() { "inside" } else { &rules })
                @if let Some((dealer, _)) = level.dealer { "; dealer " (<&str>::from(dealer)) }
                @if let Some(most) = level.max_shuffles { "; at most " (counted(most, "shuffle")) }
            }
        }
    }
}

fn card(level: &LevelTally, provenance: &Provenance) -> Markup {
    html! {
        figure.short[!provenance.gates.failed_by(level).is_empty()] {
            (picture(level, 150, true))
            figcaption {
                b { (title(level)) } br;
                @if let Some(yes) = level.clearable() {
                    b { (percent(yes.share)) } " clearable " @if yes.low < yes.high { small { "(" (percent(yes.low)) " to " (percent(yes.high)) ")" } } br;
                }
                @if let Some([stuck, _]) = level.games.means() { b { (percent(stuck)) } " stuck" br; }
                @if let Some(share) = level.games.finished_share() { b { (percent(share)) } " finished" br; }
                (sizes(level)) (traps(level))
            }
        }
    }
}

fn row(number: usize, level: &LevelTally, is_short: bool) -> Markup {
    let is_weak =
        is_short || level.games.unfinished > 0 || 10 * level.counts.0[1] > level.counts.total();
    let bar = |slot: u8, share: f64| html! { (percent(share)) div class={ "meter v" (slot) } style={ "width:" (format!("{:.0}%", 100.0 * share)) } {} };
    html! {
        tr.short[is_short] {
            td { (number) } td { (picture(level, 56, is_weak)) } (name_cell(level))
            @if let Some((yes, [stuck, shuffles])) = level.clearable().zip(level.games.means()) {
                td.name { (sizes(level)) (traps(level)) }
                td { (bar(0, yes.share)) }
                td { @if yes.low < yes.high { (percent(yes.low)) " to " (percent(yes.high)) } @else { "exact" } }
                td { (bar(1, stuck)) }
                td { (format!("{shuffles:.2}")) }
                td { @if let Some(share) = level.games.finished_share() { (bar(2, share)) } }
            } @else {
                td.name colspan="6" { (level.problem) }
            }
        }
    }
}
