//! What all calls share: their flags and their texts.

use boardsift::pipeline::{Command, Settings};
use boardsift::{Error, ErrorKind};
use serde::Deserialize;
use serde_json::Value;

pub type Answer = Result<Value, Error>;

/// Options, by the names and the texts of their flags.
#[derive(Deserialize)]
pub struct Flags(Vec<(String, String)>);

/// What is too long to put in the call: the files that its flags name, or a text of boards.
pub type Texts = Vec<Vec<u8>>;

pub fn refusal(message: impl Into<String>) -> Error {
    Error::new(ErrorKind::Options, message)
}

impl Flags {
    pub fn settings(&self, command: Command) -> Result<Settings, Error> {
        let mut settings = Settings::new(command);
        for (name, text) in &self.0 {
            settings
                .set(name, text)
                .map_err(|_| refusal(format!("there is no option `{name}` here")))?;
        }
        Ok(settings)
    }

    /// The one of `texts` that has this name.
    #[cfg(feature = "levels")]
    pub fn text<'t>(&self, texts: &'t Texts, name: &str) -> Option<&'t Vec<u8>> {
        let files = self.0.iter().filter(|(flag, _)| flag == "levels");
        files.zip(texts).find(|((_, file), _)| file == name).map(|(_, text)| text)
    }
}
