//! Deals boards for a running game, on one thread.

use super::Notation;
use crate::base::error::{Error, Result, ensure};
use crate::engine::deal::{NamedDeal, plan_deals};
use crate::engine::unique::pick_unique;
use crate::engine::{Engine, Message, MessageKind};
use crate::input::single;
use crate::request::Request;
use serde_json::Value;

/// The most boards that are dealt into memory at once.
const MOST_BOARDS: u64 = 1_000_000;

/// The boards that `generate` makes, level by level, with these levels in the place of the request's
/// files. One that cannot be read gets a message.
pub fn deal_values(
    engine: &mut Engine,
    request: &Request,
    levels: Vec<Value>,
) -> Result<Vec<(Notation, Vec<NamedDeal>)>> {
    let part = single::of_levels("levels".to_owned(), 1, levels, &request.context(&engine.stop));
    let mut plan = plan_deals(engine, request, vec![part])?;
    ensure!(plan.total <= MOST_BOARDS, Options, "the limit is {MOST_BOARDS} boards; lower `count`");
    if request.dealing.is_some_and(|dealing| dealing.is_unique) {
        pick_unique(&mut plan, |count, hash| (0..count).map(hash).collect())?;
    }
    let mut levels = Vec::new();
    for (place, level) in plan.levels.iter().enumerate() {
        let (mut notation, mut boards, mut notes) = (None, Vec::new(), Vec::new());
        let in_level = |error: Error| level.label.iter().fold(error, Error::within);
        for index in 1..=level.count {
            let dealt = plan.make(place, index, &mut notes).map_err(in_level)?;
            notation.get_or_insert_with(|| {
                Notation::of_deals(dealt.keys, dealt.ids.cloned(), &dealt.puzzle)
            });
            boards.push(dealt.into());
        }
        if let (Some(label), Some(Err(cause))) = (&level.label, &level.ids) {
            let text = format!(
                "its deals have 0 for empty, -1 for a stone and kinds from 1, since {cause}"
            );
            notes.push(Message::new(MessageKind::Note, label, 0, &text));
        }
        notes.iter().for_each(&mut engine.on_message);
        levels.push((notation.unwrap_or_default(), boards));
    }
    Ok(levels)
}
