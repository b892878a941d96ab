//! Small pieces of text for people, which every command uses.

use indicatif::HumanCount;
use std::io::Write;

/// Prints a line on standard error. There is nowhere to report that failing.
pub fn say(text: impl std::fmt::Display) {
    let _ = std::io::stderr().write_all(format!("{text}\n").as_bytes());
}

/// "1 board", "2,000 boards".
pub fn counted(count: u64, noun: &str) -> String {
    format!("{} {noun}{}", HumanCount(count), if count == 1 { "" } else { "s" })
}

/// A command line that a POSIX shell splits into exactly these words.
pub fn shell_words(words: &[impl AsRef<str>]) -> String {
    let quote = |word: &str| {
        shlex::Quoter::new().allow_nul(true).quote(word).unwrap_or_default().into_owned()
    };
    words.iter().map(|word| quote(word.as_ref())).collect::<Vec<_>>().join(" ")
}
