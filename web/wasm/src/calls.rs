//! What all calls share: their flags and texts, and the form of their answers.

#[cfg(not(feature = "levels"))]
use crate::boards::dispatch;
#[cfg(feature = "levels")]
use crate::packs::dispatch;
use boardsift::pipeline::{Command, Engine, Message, MessageKind, Settings};
use boardsift::{Error, ErrorKind};
use serde::Deserialize;
use serde_json::Value;

/// JavaScript holds whole numbers exactly up to this.
const LARGEST_EXACT: u64 = (1 << 53) - 1;

pub type Answer = Result<Value, Error>;

/// Options, by the names and the texts of their flags.
#[derive(Deserialize)]
pub struct Flags(Vec<(String, String)>);

/// What is too long to put in the call: the files that its flags name, or a text of boards.
pub type Texts = Vec<Vec<u8>>;

/// The message of an error, or else an array of the value and its notes.
pub fn answer(call: &[u8], texts: Texts) -> String {
    let mut messages = Vec::new();
    let call = serde_json::from_str(&String::from_utf8_lossy(call))
        .map_err(|error| refusal(error.to_string()));
    let mut engine = Engine::new().on_message(|message: &Message| messages.push(message.clone()));
    let value = call.and_then(|call| dispatch(call, &texts, &mut engine));
    drop(engine);
    // A survey gives a level that is invalid a row, but a list of deals has no place for one.
    let (invalid, notes): (Vec<_>, Vec<_>) =
        messages.into_iter().partition(|message| message.kind == MessageKind::Invalid);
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

pub fn refusal(message: impl Into<String>) -> Error {
    Error::new(ErrorKind::Options, message)
}

impl Flags {
    /// As the program does, it refuses an option that can have no effect.
    pub fn settings(&self, command: Command) -> Result<Settings, Error> {
        let mut settings = Settings::new(command);
        for (name, text) in &self.0 {
            settings
                .set(name, text)
                .map_err(|_| refusal(format!("there is no option `{name}` here")))?;
        }
        settings.idle_option()?.map_or(Ok(settings), |complaint| Err(refusal(complaint)))
    }

    /// The one of `texts` that has this name.
    #[cfg(feature = "levels")]
    pub fn text<'t>(&self, texts: &'t Texts, name: &str) -> Option<&'t Vec<u8>> {
        let files = self.0.iter().filter(|(flag, _)| flag == "levels");
        files.zip(texts).find(|((_, file), _)| file == name).map(|(_, text)| text)
    }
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
