//! `report.html`: one page that needs no network and no script, and does not grow with the corpus.

mod breakdown;
mod causes;
mod chart;
pub mod comparison;
mod heading;
mod level_curve;
mod pack;
mod verdicts;

use super::provenance::Provenance;
use super::stats::tally::Tally;
use super::tables::breakdown::Breakdown;
use crate::Game;
use crate::base::text::{grouped, printable};
use crate::explain::draw::svg;
use chart::Figure;
use maud::{DOCTYPE, Markup, PreEscaped, html};

const STYLE: &str = include_str!("style.css");

pub struct Page {
    pub html: String,
    /// Each of its charts: the name for its file, and an SVG that stands alone.
    pub figures: Vec<(String, String)>,
}

/// Collects the charts as the page shows them.
#[derive(Default)]
struct Gallery(Vec<(Game, Figure)>);

impl Gallery {
    fn show(&mut self, game: Game, figures: Vec<Figure>) -> Markup {
        let markup = html! { .charts { @for figure in &figures { (figure.inline()) } } };
        self.0.extend(figures.into_iter().map(|figure| (game, figure)));
        markup
    }
}

pub fn render(
    provenance: &Provenance,
    tally: &Tally,
    finished: bool,
    breakdown: Option<&Breakdown>,
) -> Page {
    let (mut gallery, has_both_games) = (Gallery::default(), tally.games.len() > 1);
    let setting = |game| heading::setting(game, provenance, tally);
    let body = html! {
        @if !finished { p.caveat { "Partial: this run has not finished." } }
        @for caveat in &provenance.caveats { p.caveat { (caveat) } }
        @if let Some(selection) = &tally.selection { p.caveat { (selection.in_words()) } }
        @for finding in provenance.findings_in(tally, finished) { p.caveat { "A finding: " (finding) "." } }
        @if let Some(note) = tally.audit.note() { p.caveat { "Note: " (note) "." } }
        @if let Some(breakdown) = breakdown { (breakdown::of_columns(breakdown, &mut gallery)) }
        @if !tally.levels.is_empty() {
            (pack::sections(provenance, tally, &mut gallery))
        } @else if !tally.conditions.is_empty() {
            (breakdown::of_conditions(tally, &mut gallery))
        } @else {
            @for (&game, counts) in &tally.games {
                @if has_both_games { (heading(game.title(), &setting(game))) }
                (verdicts::section(game, counts, tally, &mut gallery))
            }
            @if tally.invalid_count() > 0 { (invalid_section(tally)) }
        }
        (method(provenance, tally))
    };
    let only_game = tally.games.keys().next().filter(|_| !has_both_games);
    let html = document(
        &heading::title(tally),
        &only_game.copied().map(setting).unwrap_or_default(),
        body,
    );
    let file = |(game, figure): (Game, Figure)| {
        let prefix = if has_both_games { format!("{game}-") } else { String::new() };
        (prefix + &figure.file_stem(), figure.standalone(game.title(), &setting(game)))
    };
    Page { html, figures: gallery.0.into_iter().map(file).collect() }
}

fn heading(title: &str, setting: &str) -> Markup {
    html! { h1 { (title) @if !setting.is_empty() { " " small { (setting) } } } }
}

fn document(title: &str, setting: &str, body: Markup) -> String {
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
                (heading(title, setting))
                (body)
            }
        }
    };
    printable(&page.into_string().replace("\r\n", "\n"))
}

fn method(provenance: &Provenance, tally: &Tally) -> Markup {
    html! {
        h2 { "Method" }
        p { "This repeats the run, with boardsift " (provenance.version) ":" }
        pre { (provenance.command) }
        p {
            @if !provenance.takes_verdicts { "Verdicts are exact. " }
            "Intervals are 95% Wilson score intervals. Where a search used up its budget, "
            "the lower end counts each such board against the verdict and the upper end counts it for the verdict. "
            @if tally.conditions.is_empty() {
                "All the counts are in summary.csv."
            } @else {
                "Each condition has the boards of the plain survey with its options and this seed. Conditions that differ "
                "only in their rules share their deals, so there is no interval across conditions. All the counts are in conditions.csv."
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
