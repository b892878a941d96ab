//! Messages that name options, which each driver spells in its own way.
//!
//! In the library's source, a message names an option in backticks, with or without a value:
//! `` "pass `force` or `format=csv`" ``.

use std::fmt;

/// An option that a message names.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Mention {
    /// The name of its flag, without the dashes before it.
    pub name: String,
    /// The value that the message suggests for it.
    pub value: Option<String>,
}

impl Mention {
    /// `None` unless the text is an option's name, with or without `=VALUE`.
    fn parse(text: &str) -> Option<Self> {
        let (name, value) = match text.split_once('=') {
            Some((name, value)) => (name, Some(value.to_owned())),
            None => (text, None),
        };
        let is_word = |word: &str| !word.is_empty() && word.bytes().all(|b| b.is_ascii_lowercase());
        name.split('-').all(is_word).then(|| Self { name: name.to_owned(), value })
    }
}

impl fmt::Display for Mention {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.value {
            Some(value) => write!(f, "`{}={value}`", self.name),
            None => write!(f, "`{}`", self.name),
        }
    }
}

/// A message, as its text and the options that it names.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Wording(Vec<Piece>);

#[derive(Clone, Debug, PartialEq, Eq)]
enum Piece {
    Text(String),
    Option(Mention),
}

impl Wording {
    /// What stands in double quotes is the user's text, and names no option.
    pub fn new(message: &str) -> Self {
        let (mut pieces, mut text_start, mut is_quoted) = (Vec::new(), 0, false);
        let mut characters = message.char_indices();
        while let Some((at, character)) = characters.next() {
            match character {
                '"' => is_quoted = !is_quoted,
                '\\' if is_quoted => _ = characters.next(),
                '`' if !is_quoted && at >= text_start => {
                    let Some((inner, _)) = message[at + 1..].split_once('`') else { break };
                    let Some(mention) = Mention::parse(inner) else { continue };
                    pieces.push(Piece::Text(message[text_start..at].to_owned()));
                    pieces.push(Piece::Option(mention));
                    text_start = at + inner.len() + 2;
                }
                _ => {}
            }
        }
        pieces.push(Piece::Text(message[text_start..].to_owned()));
        Self(pieces)
    }

    /// With text before it that is never respelt, such as a file's name.
    pub fn after(mut self, text: String) -> Self {
        self.0.insert(0, Piece::Text(text));
        self
    }

    /// With the option that it is about before it.
    pub fn about(self, name: &str) -> Self {
        let mut wording = self.after(": ".to_owned());
        wording.0.insert(0, Piece::Option(Mention { name: name.to_owned(), value: None }));
        wording
    }

    pub fn first_option(&self) -> Option<&str> {
        self.0.iter().find_map(|piece| match piece {
            Piece::Option(mention) => Some(mention.name.as_str()),
            Piece::Text(_) => None,
        })
    }

    /// The message, with each option as `spell` writes it.
    pub fn spelt(&self, spell: impl Fn(&Mention) -> String) -> String {
        let pieces = self.0.iter().map(|piece| match piece {
            Piece::Text(text) => text.clone(),
            Piece::Option(mention) => spell(mention),
        });
        pieces.collect()
    }
}

impl fmt::Display for Wording {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.spelt(Mention::to_string))
    }
}

#[test]
fn options_are_spelt_and_the_users_text_is_kept() {
    let message =
        r#"found "a\"`rows`", so run `boardsift check`, or pass `format=grid` or `per-file`"#;
    let wording = Wording::new(message).about("kinds").after("`out`.txt: ".to_owned());
    assert_eq!(wording.to_string(), format!("`out`.txt: `kinds`: {message}"));
    assert_eq!(wording.first_option(), Some("kinds"));
    assert_eq!(
        wording.spelt(|mention| mention.name.to_uppercase()),
        r#"`out`.txt: KINDS: found "a\"`rows`", so run `boardsift check`, or pass FORMAT or PER-FILE"#
    );
}
