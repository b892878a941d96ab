//! What a page is about: its title, and the sizes, rules and seed of its boards.

use super::chart::listed;
use crate::Game;
use crate::base::text::counted;
use crate::lianliankan::{Gravity, Rules};
use crate::results::provenance::Provenance;
use crate::results::stats::axis::Axis;
use crate::results::stats::tally::{GameTally, Tally};

/// More movements or seeds than this are only counted.
const MOST_NAMED: usize = 4;

pub fn title(tally: &Tally) -> String {
    let games = listed(&Vec::from_iter(tally.games.keys().map(|game| game.title())));
    let boards = counted(tally.boards(), "board");
    match [tally.levels.len(), tally.conditions.len()].map(|count| count as u64) {
        [levels, _] if levels > 0 => counted(levels, "level"),
        _ if games.is_empty() => boards,
        [_, 0] => format!("{games}: {boards}"),
        [_, conditions] => format!("{games}: {boards} in {}", counted(conditions, "condition")),
    }
}

/// As in "6–10 rows, 10 columns, 60–100 cards, 25 kinds; links outside, no gravity; seed 1".
pub fn setting(game: Game, provenance: &Provenance, whole: &Tally) -> String {
    let Some(tally) = whole.games.get(&game) else { return String::new() };
    let of_levels = whole.levels.values().filter_map(|level| Some(level.puzzle()?.rules()));
    let of_files = tally.rule_sets.keys().filter_map(|text| text.parse().ok());
    let rules = provenance.rules.iter().copied().chain(of_levels).chain(of_files);
    let rules = if game == Game::LianLianKan {
        rules_in_words(&Vec::from_iter(rules))
    } else {
        String::new()
    };
    let seeds = match &provenance.seeds[..] {
        [] => String::new(),
        [seed] => format!("seed {seed}"),
        seeds if seeds.len() > MOST_NAMED => counted(seeds.len() as u64, "seed"),
        seeds => format!("seeds {}", listed(&Vec::from_iter(seeds.iter().map(u64::to_string)))),
    };
    let parts = [sizes(game, tally), rules, seeds].into_iter().filter(|part| !part.is_empty());
    Vec::from_iter(parts).join("; ")
}

fn sizes(game: Game, tally: &GameTally) -> String {
    let walls = if game == Game::Matrix { "wall" } else { "stone" };
    let nouns = [
        (Axis::Rows, "row"),
        (Axis::Cols, "column"),
        (Axis::Cards, "card"),
        (Axis::Kinds, "kind"),
        (Axis::Walls, walls),
        (Axis::Phones, "phone"),
    ];
    let range = |(axis, noun): (Axis, &str)| {
        let counts = tally.by(axis);
        match (*counts.keys().next()?, *counts.keys().last()?) {
            (_, 0) if noun == "stone" => None,
            (low, high) if low == high => Some(counted(low, noun)),
            (low, high) => Some(format!("{low}–{}", counted(high, noun))),
        }
    };
    Vec::from_iter(nouns.into_iter().filter_map(range)).join(", ")
}

fn rules_in_words(all: &[Rules]) -> String {
    let links = match [false, true].map(|outside| all.iter().any(|rules| rules.outside == outside))
    {
        [false, false] => return String::new(),
        [true, false] => "inside",
        [false, true] => "outside",
        [true, true] => "inside or outside",
    };
    let mut movements: Vec<Gravity> = Vec::new();
    for Rules { gravity, .. } in all {
        if movements.len() <= MOST_NAMED && !movements.contains(gravity) {
            movements.push(*gravity);
        }
    }
    let gravity = match &movements[..] {
        [Gravity::None] => "no gravity".to_owned(),
        many if many.len() > MOST_NAMED => "many movements".to_owned(),
        few => {
            format!("gravity {}", Vec::from_iter(few.iter().map(Gravity::to_string)).join(" or "))
        }
    };
    format!("links {links}, {gravity}")
}
