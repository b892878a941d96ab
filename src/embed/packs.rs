//! A survey in three steps, so that a page can share a pack among workers and change single levels:
//! list the levels, survey each alone, and join the surveys.

use crate::base::error::{Error, Result};
use crate::engine::Engine;
use crate::engine::pack::{Level, PackLevel, make_pack};
use crate::engine::texts::{OpenText, read, run_parts};
use crate::input::levels::{OwnIds, deal_as_level};
use crate::input::single::of_levels;
use crate::input::{Audit, Content, Context, Entry, LevelKeys, Part, Reading};
use crate::lianliankan::board::{KINDS, is_card};
use crate::lianliankan::{Board, Holes, Rules};
use crate::request::Request;
use crate::results::provenance::Provenance;
use crate::results::stats::tally::Tally;
use crate::results::summary::Summary;
use crate::results::tables::levels::row;
use crate::results::tables::value;
use crate::{Game, Puzzle};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

/// One level of a pack.
#[derive(Debug, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct ListedLevel {
    source: String,
    index: u64,
    /// Its plain form, which needs no option and no filter: a `grid` of whole rows, with one value
    /// for each of `empty`, `stone` and `fill`. It is `null` if the level could not be read.
    level: Value,
    /// In that case, the level as it was found, if there was one.
    unread: Value,
    name: Value,
    /// Why it cannot be surveyed, with the line at fault or 0.
    pub problem: Option<(u64, String)>,
}

/// The cells and the rules of a level.
struct Outline {
    board: Board,
    rules: Rules,
    is_shape: bool,
}

/// What the survey of one level found.
pub struct LevelSurvey {
    /// Its row of `levels.csv`.
    pub row: Vec<value::Value>,
    /// Lower is worse.
    pub rank: Option<[f64; 4]>,
    /// For each cell, the share of all games that got stuck with a card there. Empty if none got stuck.
    pub cards_left: Vec<f64>,
    /// The faults of its outline, in words.
    pub traps: Vec<String>,
    /// What [`join_levels`] needs of it.
    pub tally: String,
}

/// The levels of a request's files, with the request's options written into each.
pub fn list_levels(
    engine: &mut Engine,
    request: &Request,
    open: OpenText,
) -> Result<Vec<ListedLevel>> {
    let mut context = request.context(&engine.stop);
    context.purpose.keeps_ids = true;
    let parts = read(request, open, &context)?;
    // A level that has a problem may still have cells to show and to correct.
    let outline = |entry: &Entry| match &entry.content {
        Content::Board(Puzzle::LianLianKan(board, rules)) => {
            Some(Outline { board: board.clone(), rules: *rules, is_shape: false })
        }
        Content::Shape(shape) => {
            Some(Outline { board: shape.0.clone(), rules: shape.1, is_shape: true })
        }
        _ => None,
    };
    let outlines = Vec::from_iter(parts.iter().flat_map(|part| &part.entries).map(outline));
    let list = |(found, outline): (PackLevel, Option<Outline>)| {
        let level = outline.map(|outline| plain_form(&found, outline, &context.reading));
        let PackLevel { source, keys, level: content, .. } = found;
        let problem = match content {
            Level::Problem(invalid) => Some((invalid.line, invalid.message)),
            _ => None,
        };
        let (level, unread) = (level.unwrap_or_default(), keys.unread.unwrap_or_default());
        ListedLevel { source, index: keys.number, level, unread, name: keys.name, problem }
    };
    let findings = Audit::of(&parts).findings();
    let pack = make_pack(engine, parts, request)?;
    engine.report_findings(findings);
    Ok(pack.into_iter().zip(outlines).map(list).collect())
}

/// Surveys one level, in the place of the request's files.
pub fn survey_level(
    engine: &mut Engine,
    request: &Request,
    listed: ListedLevel,
) -> Result<LevelSurvey> {
    let ListedLevel { source, index, level, name, problem, .. } = listed;
    let mut context = Context::default();
    context.purpose.counts_finished = true;
    let mut part = match problem {
        None => of_levels(source, index, vec![level], &context),
        Some((line, message)) => {
            let keys = Some(Box::new(LevelKeys { name, ..LevelKeys::default() }));
            let entry = Entry { keys, ..Entry::invalid(Some(Game::LianLianKan), line, message) };
            Part { source, first: index, entries: vec![entry], ..Part::default() }
        }
    };
    // Listing the level has given its notes.
    let audit = Audit::of(std::slice::from_ref(&part));
    part.notes.clear();
    let tally = Tally { audit, ..run_parts(engine, request, vec![part])?.tally };
    let level = tally.levels.values().next().ok_or_else(|| Error::options("expected `levels`"))?;
    Ok(LevelSurvey {
        row: row(level),
        rank: level.rank(),
        cards_left: level.cards_left(),
        traps: level.traps(),
        tally: json!(tally).to_string(),
    })
}

/// The summary of a pack, from the [`LevelSurvey::tally`] of each of its levels.
pub fn join_levels(request: &Request, tallies: &[String]) -> Result<Summary> {
    let mut tally = Tally::default();
    for (ordinal, text) in (0..).zip(tallies) {
        let mut own: Tally =
            serde_json::from_str(text).map_err(|error| Error::options(error.to_string()))?;
        own.levels = own.levels.into_values().map(|level| (ordinal, level)).collect();
        tally.merge(&own);
    }
    let (provenance, solved_now) = (Provenance::of(request), tally.boards());
    Ok(Summary { tally, finished: true, provenance, dir: None, solved_now })
}

/// The text of `levels.csv`.
pub fn levels_csv(summary: &Summary) -> String {
    String::from_utf8_lossy(&value::to_csv(Summary::LEVELS_HEADER, summary.levels())).into_owned()
}

/// The command that repeats a run.
pub fn command_of(summary: &Summary) -> &str {
    &summary.provenance.command
}

fn plain_form(
    found: &PackLevel,
    Outline { board, rules, is_shape }: Outline,
    reading: &Reading,
) -> Value {
    let (mut keys, mut board) = (found.keys.clone(), board);
    let ids = match is_shape {
        true => OwnIds::of_outline(&keys, reading),
        false => OwnIds::of_deal(&board, &keys, reading),
    };
    let (ids, stock) = (ids.ok(), &found.keys.stock);
    let mut added = vec![("max_shuffles", json!(keys.max_shuffles))];
    if is_shape {
        let slot = |&cell: &u8| if is_card(cell) { KINDS[0] } else { cell };
        board = board.with_cells(board.cells().iter().map(slot).collect()).with_names([]);
        added.extend([
            (
                "fill",
                ids.as_ref().and_then(|ids| ids.of_symbol(KINDS[0]).cloned()).unwrap_or(1.into()),
            ),
            ("kinds", json!(stock.kinds)),
            ("copies", json!(stock.copies)),
            ("cards", json!(stock.cards)),
            ("counts", json!(stock.counts)),
            ("dealer", json!(stock.dealer.filter(|_| stock.counts.is_none()).map(<&str>::from))),
        ]);
    }
    added.retain(|(_, value)| !value.is_null());
    keys.other_keys.extend(added.into_iter().map(|(key, value)| (key.to_owned(), value)));
    let mut level = deal_as_level(&board, rules, &keys, ids.as_ref(), keys.difficulty);
    // It says of holes only what its author did, so that a cell which is emptied later counts as the others do.
    if let Value::Object(fields) = &mut level {
        fields.remove("holes");
        fields.extend(found.holes.map(|sort| ("holes".to_owned(), json!(sort))));
        if board.hole_cells() == board.empty_cells() {
            fields.remove("hole_cells");
        } else if Holes::are_made_by(found.holes) {
            fields.entry("hole_cells").or_insert(json!([]));
        }
    }
    level
}
