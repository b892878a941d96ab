//! A pack of levels: read whole, each as a deal, a shape or a problem.

use super::{Engine, Message};
use crate::base::error::{Result, bail};
use crate::generators::Shape;
use crate::input::{Content, Entry, Invalid, LevelKeys, Part};
use crate::lianliankan::{Board, Holes, Rules};
use crate::request::{Input, Request};
use crate::{Game, Puzzle};
use std::collections::HashSet;

/// One level of a pack, with where it was found.
pub struct PackLevel {
    pub source: String,
    pub line: u64,
    pub keys: LevelKeys,
    /// What it, or a flag, says that cards do at its empty cells.
    pub holes: Option<Holes>,
    pub level: Level,
}

pub enum Level {
    /// It is the same in every game.
    Deal(Board, Rules),
    /// It is dealt afresh for each game.
    Shape(Shape, Rules),
    Problem(Invalid),
}

impl Level {
    /// A board of any form is a level too.
    fn new(content: Content, line: u64, keys: &LevelKeys) -> Self {
        let problem =
            |message| Self::Problem(Invalid { game: Some(Game::LianLianKan), line, message });
        let (outline, rules) = match content {
            Content::Shape(shape) => *shape,
            Content::Board(Puzzle::LianLianKan(board, rules)) => return Self::Deal(board, rules),
            Content::Board(_) => {
                return problem("found a Matrix board, expected a level".to_owned());
            }
            Content::Invalid(invalid) => return Self::Problem(*invalid),
        };
        match Shape::new(&outline, &keys.stock) {
            Ok(shape) => Self::Shape(shape, rules),
            Err(error) => problem(format!("{}: {error}", keys.label())),
        }
    }

    /// For a level that does not say whether its empty cells are holes. It is a problem if that matters.
    fn without_word_on_holes(self, line: u64, keys: &LevelKeys) -> Self {
        let checked = match &self {
            Self::Deal(board, rules) => board.ensure_holes_make_no_difference(rules.gravity),
            Self::Shape(shape, rules) => {
                shape.outline().ensure_holes_make_no_difference(rules.gravity)
            }
            Self::Problem(_) => Ok(()),
        };
        let Err(error) = checked else { return self };
        let message = format!("{}: {error}", keys.label());
        Self::Problem(Invalid { game: Some(Game::LianLianKan), line, message })
    }
}

/// The levels of all that the request has read, in order. Fails if there is none.
pub fn make_pack(
    engine: &mut Engine,
    parts: Vec<Part>,
    request: &Request,
) -> Result<Vec<PackLevel>> {
    let options = request.level_options().cloned().unwrap_or_default();
    let Input { reading, is_mid_game, .. } = request.input().cloned().unwrap_or_default();
    let padding = reading.padding;
    let (mut pack, mut seen) = (Vec::new(), HashSet::new());
    for Part { source, first, entries, notes, .. } in parts {
        notes.iter().for_each(|note| (engine.on_message)(&Message::note(&source, note)));
        for (number, Entry { line, content, keys, holes, .. }) in (first..).zip(entries) {
            let keys = keys.map_or(LevelKeys { padding, ..LevelKeys::default() }, |keys| *keys);
            let max_shuffles = keys.max_shuffles.or(request.task.max_shuffles);
            let mut keys = LevelKeys { number, max_shuffles, ..keys };
            keys.stock.kinds = keys.stock.kinds.or(options.kinds);
            keys.stock.copies = keys.stock.copies.or(options.copies);
            keys.stock.dealer = keys.stock.dealer.or(options.dealer);
            // A file that is named twice still has each level once.
            if seen.insert((source.clone(), number)) {
                let (mut level, holes) =
                    (Level::new(content, line, &keys), holes.or(reading.holes));
                if holes.is_none() && !is_mid_game {
                    level = level.without_word_on_holes(line, &keys);
                }
                pack.push(PackLevel { source: source.clone(), line, keys, holes, level });
            }
        }
    }
    let is_no_level =
        |found: &PackLevel| matches!(found.level, Level::Problem(Invalid { game: None, .. }));
    match pack.first().filter(|_| pack.iter().all(is_no_level)) {
        Some(PackLevel { source, level: Level::Problem(invalid), .. }) => {
            bail!(Board, "{}", Message::invalid(source, invalid).text)
        }
        _ if pack.is_empty() => bail!(Board, "the input holds no level"),
        _ => Ok(pack),
    }
}
