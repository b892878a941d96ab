//! What JavaScript is told beside an answer, and in which words.

use boardsift::Mention;
use boardsift::embed;
use boardsift::pipeline::{Engine, Message, MessageKind};
use std::collections::BTreeMap;
use std::sync::Mutex;

/// The other side of one call.
pub struct Caller {
    /// What its users call some options, by their names in JavaScript.
    labels: BTreeMap<String, String>,
    messages: Mutex<Vec<(MessageKind, String)>>,
}

impl Caller {
    pub fn new(labels: BTreeMap<String, String>) -> Self {
        Self { labels, messages: Mutex::default() }
    }

    /// An engine whose messages are kept for the caller.
    pub fn engine(&self) -> Engine<'_> {
        Engine::new().on_message(|message: &Message| {
            self.keep(message.kind, message.spelt(|option| self.spell(option)));
        })
    }

    /// Keeps the notes on how one board was read.
    pub fn tell(&self, notes: &[String]) {
        for note in notes {
            self.keep(MessageKind::Note, embed::spelt(note, |option| self.spell(option)));
        }
    }

    fn keep(&self, kind: MessageKind, text: String) {
        self.messages.lock().expect("there is one thread").push((kind, text));
    }

    pub fn take_messages(&self) -> Vec<(MessageKind, String)> {
        std::mem::take(&mut self.messages.lock().expect("there is one thread"))
    }

    /// How a message names an option.
    pub fn spell(&self, option: &Mention) -> String {
        let name = in_camel_case(&option.name);
        match (self.labels.get(&name), &option.value) {
            (Some(label), None) => format!("“{label}”"),
            (Some(label), Some(value)) => format!("“{label}: {value}”"),
            (None, None) => format!("`{name}`"),
            (None, Some(value)) => format!("`{name}: {value}`"),
        }
    }
}

/// An option's name in JavaScript, given that of its flag.
pub fn in_camel_case(flag: &str) -> String {
    let mut words = flag.split('-');
    let first = words.next().unwrap_or_default().to_owned();
    words.fold(first, |name, word| name + &word[..1].to_uppercase() + &word[1..])
}
