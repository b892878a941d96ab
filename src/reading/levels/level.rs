//! One level's object, as a deal or a shape.

use super::advice::keys_of;
use super::fields::{Fields, counts, dealer, share, switch};
use super::remarks::Remarks;
use super::{grid, keys};
use crate::error::{Error, Result, bail, ensure};
use crate::generators::Stock;
use crate::lianliankan::Rules;
use crate::reading::{Content, Context, Entry, LevelKeys, MOST_PADDING, NoteKind};
use crate::text::quoted;
use crate::{Game, Puzzle};
use serde_json::Value;

/// Keys that are read, and also go as they are into the deals that are made of a level.
const PASSED_ON: [&str; 3] = ["dealer", "max_shuffles", "values"];

/// Whether it is meant as a level, be it a good one or not.
pub fn is_level(value: &Value) -> bool {
    value[0].is_array()
        || value[0].is_string()
        || ["grid", "rows", "cols"].iter().any(|&key| !value[key].is_null())
}

/// The entry of the level on this line and with this number.
pub fn entry(
    found: Result<Value, String>,
    (line, number): (u64, u64),
    context: &Context,
    notes: &mut Remarks,
) -> Entry {
    let (mut keys, mut remarks) = (LevelKeys { number, ..LevelKeys::default() }, Vec::new());
    for name in &context.keep {
        let fields = || found.iter().filter_map(Value::as_object).flatten();
        let field = fields()
            .find(|(key, _)| *key == name)
            .or_else(|| fields().find(|(key, _)| is_alike(key, name)));
        notes.keys_not_found.retain(|other| other != name || field.is_none());
        let value = field.map(|(_, value)| value).filter(|value| !value.is_null());
        keys.kept.push(
            value
                .map(|it| it.as_str().map_or_else(|| it.to_string(), str::to_owned))
                .unwrap_or_default(),
        );
    }
    let is_bare = found.as_ref().is_ok_and(Value::is_array);
    let written = found.as_ref().ok().filter(|_| context.keeps_ids).cloned();
    let content = found
        .map(|value| if is_bare { Value::from_iter([("grid", value)]) } else { value })
        .map_err(Error::board)
        .and_then(|value| read(value, context, &mut keys, &mut remarks));
    keys.unread = written.filter(|_| content.is_err());
    let label = keys.label();
    remarks.iter().for_each(|text| notes.of_level(NoteKind::Remark, line, &label, text));
    let unread = keys.other_keys.iter().filter(|(key, value)| {
        !keys::is_read(key, value) && !context.keep.iter().any(|it| is_alike(key, it))
    });
    unread.for_each(|(key, _)| notes.unread_key(key, keys::resembled(key)));
    if let Ok(Content::Board(Puzzle::LianLianKan(board, _))) = &content
        && board.kinds() == 1
        && !is_bare
    {
        let text =
            "its cards are all of one kind, so it may be a shape; if so, give it the key kinds";
        notes.of_level(NoteKind::MayBeShape, line, &label, text);
    }
    let refuse = |error| Entry::invalid(Some(Game::LianLianKan), line, format!("{label}: {error}"));
    let content = content.unwrap_or_else(|error| refuse(error).content);
    Entry { line, content, keys: Some(Box::new(keys)) }
}

fn is_alike(key: &str, name: &str) -> bool {
    key.trim().eq_ignore_ascii_case(name)
}

/// Fills in `keys` as far as it gets, so that even a level that fails has its name.
fn read(
    mut value: Value,
    context: &Context,
    keys: &mut LevelKeys,
    remarks: &mut Vec<&str>,
) -> Result<Content> {
    if !value.is_object() {
        bail!(Board, "found {}, expected an object", quoted(&value.to_string()))
    }
    let name = |name: &Value| (name.is_string() || name.is_number()).then(|| name.clone());
    keys.name = Fields(&value).get("name", "text or a number", name)?.unwrap_or_default();
    if !is_level(&value) {
        let found = Some(keys_of(&value)).filter(|keys| !keys.is_empty());
        let found = found.map_or("no keys".to_owned(), |keys| format!("the keys {keys}"));
        bail!(Board, "found {found}, expected grid, or rows and cols");
    }
    value.as_object_mut().expect("it is an object").retain(|key, value| {
        let is_read = keys::is_read(key, value);
        if !is_read || PASSED_ON.contains(&key.as_str()) {
            keys.other_keys.insert(key.clone(), value.clone());
        }
        is_read
    });
    let fields = Fields(&value);
    keys.max_shuffles = fields.count("max_shuffles")?.map(|count| count as u64);
    keys.difficulty = fields.get("difficulty", "the share of games to get stuck, from 0 to 1; if it means something else, drop it with a `map`", share)?;
    let padding = fields.count("padding")?.unwrap_or(context.reading.padding);
    ensure!(
        padding <= MOST_PADDING,
        Board,
        "its padding is {padding}; the limit is {MOST_PADDING}"
    );
    keys.padding = padding;
    keys.stock = Stock {
        kinds: fields.count("kinds")?,
        copies: fields.count("copies")?,
        cards: fields.count("cards")?,
        counts: fields.get("counts", "an array of whole numbers", counts)?,
        dealer: dealer(&value["dealer"]),
    };
    let has_both = keys.stock.dealer.is_some() && keys.stock.counts.is_some();
    ensure!(!has_both, Board, "its counts leave nothing for its dealer to choose; keep one");
    let rules = rules(&fields, context.rules, keys.padding)?;
    let is_shape = value["grid"].is_null()
        || ["kinds", "counts", "fill"].iter().any(|&key| !value[key].is_null());
    let board = grid::board(&fields, context, is_shape, keys, remarks)?;
    Ok(match is_shape {
        true => Content::Shape(Box::new((board, rules))),
        false => Content::Board(Puzzle::LianLianKan(board, rules)),
    })
}

fn rules(fields: &Fields, flags: Rules, padding: usize) -> Result<Rules> {
    let outside = fields.get("outside", "true or false", switch)?;
    let is_shut_in = outside == Some(false) && padding > 0;
    ensure!(!is_shut_in, Board, "its padding is room for links, but its outside is false");
    let gravity = fields.get("gravity", "text such as \"down\"", Value::as_str)?;
    let gravity = gravity.filter(|text| !text.is_empty()).map(str::parse).transpose()?;
    Ok(Rules::new(
        outside.unwrap_or(flags.outside || padding > 0),
        gravity.unwrap_or(flags.gravity),
    ))
}
