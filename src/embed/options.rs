//! What a binding needs to know of options.

use crate::base::error::Result;
use crate::base::wording::{Mention, Wording};
use crate::request::task::Task;
use crate::request::{Command, Settings};

/// The names of a command's options.
pub fn option_names(command: Command) -> Vec<&'static str> {
    command.options().into_iter().map(|flag| flag.name).collect()
}

/// Makes the path `name` stand for this text, and for no file.
pub fn provide_text(settings: &mut Settings, name: &str, text: String) {
    settings.provide(name, text);
}

/// What the settings ask to be worked out for each board.
pub fn task(settings: &Settings) -> Result<Task> {
    settings.task()?.checked()
}

/// A note or a level's problem, with each option that it names as `spell` writes it.
pub fn spelt(message: &str, spell: impl Fn(&Mention) -> String) -> String {
    Wording::new(message).spelt(spell)
}
