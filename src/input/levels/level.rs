//! One level, as a deal or a shape.

use super::found::{Body, Found};
use super::{advice, rows};
use crate::base::error::{Error, Result, bail, ensure};
use crate::base::text::quoted;
use crate::generators::Stock;
use crate::input::cells::{Written, of_row};
use crate::input::content::{Draft, Made};
use crate::input::key_types::{Counts, Grid, Name, Share, spelt_out};
use crate::input::keys::{Sorted, has_letters_of, repeated};
use crate::input::legend::Legend;
use crate::input::notes::Notes;
use crate::input::{Content, Context, Entry, LevelKeys, NoteKind};
use crate::lianliankan::Move;
use crate::{Game, Puzzle};
use serde_json::Value;

/// How the words of a `rules` column start.
const RULE_WORDS: [&str; 5] = ["outs", "grav", "frozen", "sliding", "holes-"];

/// The entry of the level with this number in its file.
pub fn entry(found: Found, number: u64, context: &Context, notes: &mut Notes) -> Entry {
    let Found { line, body, repeated, is_listed } = found;
    let (is_bare, mut fields) = match body {
        Body::Fields(fields) => (false, fields),
        Body::Rows(rows) => (true, vec![("grid".to_owned(), rows)]),
        Body::Fault { message, is_meant } => {
            let keys = LevelKeys { number, ..LevelKeys::default() };
            let game = is_meant.then_some(Game::LianLianKan);
            let entry = Entry::invalid(game, line, format!("{}: {message}", keys.label()));
            return Entry { keys: Some(Box::new(keys)), ..entry };
        }
    };
    let as_found = |fields: &[(String, Value)]| Value::Object(fields.iter().cloned().collect());
    let written = context.purpose.keeps_ids.then(|| as_found(&fields));
    let kept = kept_values(&fields, &repeated, context, notes);
    let (rules_text, solution) = (take_rules(&mut fields), take_solution(&mut fields));
    let mut level = Sorted::new(fields.iter().cloned());
    repeated.iter().for_each(|name| level.add_repeated(name));
    let mut keys = LevelKeys {
        number,
        solution,
        kept: kept.clone().unwrap_or_default(),
        ..level_keys(&level)
    };
    let label = keys.label();
    if !["grid", "rows", "cols"].iter().any(|key| level.has(key)) {
        let advice = advice::no_level(&as_found(&fields), is_listed, context.reading.map.is_some());
        keys.unread = written;
        return Entry { keys: Some(Box::new(keys)), ..Entry::invalid(None, line, advice) };
    }

    let is_shape = context.purpose.deals_every_grid
        || !level.has("grid")
        || ["kinds", "counts", "fill"].iter().any(|key| level.has(key));
    keys.null_keys =
        context.reading.map.is_some().then(|| level.null_keys(is_shape, context.purpose));
    let entry = match kept.and_then(|_| make(&level, rules_text.as_deref(), is_shape, context)) {
        Ok(mut made) => {
            let is_kept = |name: &str| context.keep.iter().any(|kept| has_letters_of(name, kept));
            level
                .unread()
                .filter(|name| !is_kept(name))
                .for_each(|name| notes.add_unread_key(name));
            if level.is_null("grid") && !level.has("fill_cells") {
                notes.add_about(
                    &label,
                    NoteKind::Plain,
                    line,
                    "its grid is null, so it is a full rectangle",
                );
            }
            if !is_bare
                && matches!(&made.content, Content::Board(Puzzle::LianLianKan(board, _)) if board.kinds() == 1)
            {
                let text = "its cards are all of one kind, so it may be a shape; if so, give it the key kinds";
                notes.add_about(&label, NoteKind::MayBeShape, line, text);
            }
            (keys.padding, keys.holes, keys.ids) = (made.padding, made.holes, made.ids.take());
            keys.lists_holes = made.lists_holes;
            made.into_entry(line, &label, notes)
        }
        Err(error) => {
            keys.unread = written;
            let place = error.row().map(|row| format!("in row {}, ", row + 1)).unwrap_or_default();
            Entry::invalid(Some(Game::LianLianKan), line, format!("{label}: {place}{error}"))
        }
    };
    Entry { keys: Some(Box::new(keys)), ..entry }
}

/// What the level's keys say beside its cells and its rules.
pub fn level_keys(level: &Sorted) -> LevelKeys {
    let keys = &level.keys;
    LevelKeys {
        name: keys.name.as_ref().map(|Name(name)| name.clone()).unwrap_or_default(),
        stock: Stock {
            kinds: keys.kinds,
            copies: keys.copies,
            cards: keys.cards,
            counts: keys.counts.as_ref().map(|Counts(counts)| counts.clone()),
            dealer: keys.dealer,
        },
        difficulty: keys.difficulty.as_ref().map(|Share(share)| *share),
        max_shuffles: keys.max_shuffles.map(|count| count as u64),
        other_keys: level.passed_on(),
        ..LevelKeys::default()
    }
}

/// The text of each key that the run keeps. The exact spelling goes before any other.
fn kept_values(
    fields: &[(String, Value)],
    twice: &[String],
    context: &Context,
    notes: &mut Notes,
) -> Result<Vec<String>> {
    let mut value_of = |kept: &String| {
        let has_exact = fields.iter().any(|(name, _)| name == kept);
        let is_meant =
            |name: &String| if has_exact { name == kept } else { has_letters_of(name, kept) };
        let mut values = fields.iter().filter(|(name, _)| is_meant(name)).map(|(_, value)| value);
        let Some(value) = values.next() else { return Ok(String::new()) };
        notes.keys_not_found.retain(|other| other != kept);
        let is_clear = values.all(|other| other == value) && !twice.iter().any(is_meant);
        ensure!(is_clear, Board, "{}", repeated(kept));
        Ok(match value {
            Value::Null => String::new(),
            Value::String(text) => text.clone(),
            other => other.to_string(),
        })
    };
    context.keep.iter().map(&mut value_of).collect()
}

/// Takes out a key `rules` that speaks of ours, be it well spelt or not. Games have their own uses for the word.
fn take_rules(fields: &mut Vec<(String, Value)>) -> Option<String> {
    let is_ours = |(name, value): &(String, Value)| {
        has_letters_of(name, "rules")
            && RULE_WORDS.iter().any(|word| value.to_string().to_lowercase().contains(word))
    };
    let (_, value) = fields.remove(fields.iter().position(is_ours)?);
    Some(value.as_str().map_or_else(|| value.to_string(), str::to_owned))
}

/// Takes out a key `solution` that is spelt as our column is. It holds for one deal, so it is never passed on.
fn take_solution(fields: &mut Vec<(String, Value)>) -> Vec<Move> {
    let ours = |(place, (name, value)): (usize, &(String, Value))| {
        let text = value.as_str().filter(|_| has_letters_of(name, "solution"))?;
        Some((place, Move::parse_line(text).ok()?))
    };
    let Some((place, moves)) = fields.iter().enumerate().find_map(ours) else { return Vec::new() };
    fields.remove(place);
    moves
}

fn make(
    level: &Sorted,
    rules_text: Option<&str>,
    is_shape: bool,
    context: &Context,
) -> Result<Made> {
    if let Some(fault) = level.fault(is_shape, context.purpose) {
        bail!(Board, "{fault}");
    }
    let keys = &level.keys;
    let has_both = keys.dealer.is_some() && keys.counts.is_some();
    ensure!(!has_both, Board, "its counts leave nothing for its dealer to choose; keep one");
    if keys.grid.is_none() && keys.fill_cells.is_none() {
        check_for_unread_layout(level, context)?;
    }
    let legend = Legend::new(level, &context.reading, is_shape);
    let rows =
        keys.grid.as_ref().map(|Grid(grid)| rows::of_grid(grid, [keys.rows, keys.cols], &legend));
    Draft { level, rows: rows.transpose()?, rules_text, is_shape }.make(context)
}

/// A level that has its cells under a key of its own must not pass for a full rectangle.
fn check_for_unread_layout(level: &Sorted, context: &Context) -> Result<()> {
    let Some((rows, cols)) = level.keys.rows.zip(level.keys.cols) else { return Ok(()) };
    let rings = 2 * level.keys.padding.unwrap_or(context.reading.padding).min(rows);
    let sizes =
        [0, rings].map(|cut| rows.saturating_sub(cut).saturating_mul(cols.saturating_sub(cut)));
    match level.others.iter().find(|(_, value)| may_be_layout(value, sizes)) {
        None => Ok(()),
        Some((name, _)) => Err(Error::board(format!(
            "its key {} may hold its cells, and is not read; make that its grid or one of its lists, or drop it, with a `map`",
            quoted(name)
        ))),
    }
}

/// Whether the value holds lists or objects in a list, or an item for each cell. `sizes` are the
/// numbers of cells with the padding and without it.
fn may_be_layout(value: &Value, sizes: [usize; 2]) -> bool {
    let cells_in = |row: &str| of_row(row, |_| false).unwrap_or_default();
    match &*spelt_out(value) {
        Value::Object(fields) => fields.values().any(|field| may_be_layout(field, sizes)),
        Value::Array(items) => {
            let in_rows =
                items.iter().filter_map(Value::as_str).map(|row| cells_in(row).len()).sum();
            items.iter().any(|item| item.is_array() || item.is_object())
                || !items.is_empty()
                    && (sizes.contains(&items.len()) || items.len() > 1 && sizes.contains(&in_rows))
        }
        Value::String(text) => {
            let cells = Vec::from_iter(text.split(['/', '\n']).flat_map(cells_in));
            // A word or an id may have that many letters by chance, but then few of them are alike.
            let different =
                std::collections::HashSet::<String>::from_iter(cells.iter().map(Written::text));
            let is_parted = text.contains(['/', '\n', ',', ';'])
                || matches!(cells.first(), Some(Written::Number(_)));
            !cells.is_empty() && sizes.contains(&cells.len()) && (is_parted || different.len() <= 3)
        }
        Value::Number(digits) if sizes[1] > 4 => may_be_layout(&digits.to_string().into(), sizes),
        _ => false,
    }
}
