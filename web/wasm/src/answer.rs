//! From a call as JSON to its answer as JSON.

#[cfg(not(feature = "levels"))]
use crate::boards::dispatch;
use crate::caller::{Caller, in_camel_case};
use crate::calls::Texts;
#[cfg(feature = "levels")]
use crate::packs::dispatch;
use boardsift::pipeline::MessageKind;
use serde_json::{Value, json};

/// JavaScript holds whole numbers exactly up to this.
const LARGEST_EXACT: u64 = (1 << 53) - 1;

/// `call` has the call and the labels of options. The answer is an array of the value and its
/// notes, or else an object with an error's `message` and its `option`.
pub fn answer(call: &[u8], texts: Texts) -> String {
    let (call, labels) = match serde_json::from_str(&String::from_utf8_lossy(call)) {
        Ok(parsed) => parsed,
        Err(error) => return json!({ "message": error.to_string() }).to_string(),
    };
    let caller = Caller::new(labels);
    let value = dispatch(call, &texts, &caller);
    // A survey gives a level that is invalid a row, but a list of deals has no place for any finding.
    let is_fault = |(kind, _): &(MessageKind, String)| match kind {
        MessageKind::Finding => cfg!(not(feature = "levels")),
        kind => *kind == MessageKind::Invalid,
    };
    let (faults, notes): (Vec<_>, Vec<_>) = caller.take_messages().into_iter().partition(is_fault);
    let answer = match (value, faults.first().filter(|_| cfg!(not(feature = "levels")))) {
        (Err(error), _) => json!({
            "message": error.spelt(|option| caller.spell(option)),
            "option": error.option().map(in_camel_case),
        }),
        (_, Some((_, text))) => json!({ "message": text }),
        (Ok(mut value), None) => {
            quote_large_numbers(&mut value);
            Value::from(vec![value, notes.into_iter().map(|(_, text)| text).collect()])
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
