//! From a call as JSON to its answer as JSON.

#[cfg(not(feature = "levels"))]
use crate::boards::dispatch;
use crate::calls::{Texts, refusal};
#[cfg(feature = "levels")]
use crate::packs::dispatch;
use boardsift::pipeline::{Engine, Message, MessageKind};
use serde_json::Value;

/// JavaScript holds whole numbers exactly up to this.
const LARGEST_EXACT: u64 = (1 << 53) - 1;

/// The message of an error, or else an array of the value and its notes.
pub fn answer(call: &[u8], texts: Texts) -> String {
    let mut messages = Vec::new();
    let call = serde_json::from_str(&String::from_utf8_lossy(call))
        .map_err(|error| refusal(error.to_string()));
    let mut engine = Engine::new().on_message(|message: &Message| messages.push(message.clone()));
    let value = call.and_then(|call| dispatch(call, &texts, &mut engine));
    drop(engine);
    // A survey gives a level that is invalid a row, but a list of deals has no place for any finding.
    let is_fault = |message: &Message| match message.kind {
        MessageKind::Finding => cfg!(not(feature = "levels")),
        kind => kind == MessageKind::Invalid,
    };
    let (invalid, notes): (Vec<_>, Vec<_>) = messages.into_iter().partition(is_fault);
    let answer = match (value, invalid.first().filter(|_| cfg!(not(feature = "levels")))) {
        (Err(error), _) => error.to_string().into(),
        (_, Some(invalid)) => invalid.text.as_str().into(),
        (Ok(mut value), None) => {
            quote_large_numbers(&mut value);
            let notes = Value::from_iter(notes.into_iter().map(|note| note.text));
            Value::from(vec![value, notes])
        }
    };
    answer.to_string()
}

/// As text, an id keeps every digit, and is read back as the same number.
fn quote_large_numbers(value: &mut Value) {
    match value {
        Value::Array(items) => items.iter_mut().for_each(quote_large_numbers),
        Value::Object(fields) => fields.values_mut().for_each(quote_large_numbers),
        Value::Number(number) => {
            let size = number.as_u64().or(number.as_i64().map(i64::unsigned_abs));
            if size > Some(LARGEST_EXACT) {
                *value = number.to_string().into();
            }
        }
        _ => {}
    }
}
