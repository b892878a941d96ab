//! Small pieces of text for people.

/// "2,000".
pub fn grouped(number: u64) -> String {
    match number {
        0..1000 => number.to_string(),
        _ => format!("{},{:03}", grouped(number / 1000), number % 1000),
    }
}

/// "1 board", "2,000 boards".
pub fn counted(count: u64, noun: &str) -> String {
    format!("{} {noun}{}", grouped(count), if count == 1 { "" } else { "s" })
}

/// The start of some text from the input, safe to print.
pub fn quoted(text: &str) -> String {
    let start: String = text.chars().take(40).collect();
    format!("{start:?}{}", if start.len() < text.len() { "..." } else { "" })
}

/// A share as a percentage, with enough decimals to tell it from none and from all.
#[cfg(feature = "pipeline")]
pub fn percent(share: f64) -> String {
    let margin = 100.0 * share.min(1.0 - share);
    let decimals = if margin > 0.0 { (-margin.log10().floor()).clamp(2.0, 7.0) } else { 2.0 };
    format!("{:.*}%", decimals as usize, 100.0 * share)
}

/// A command line that a POSIX shell splits into exactly these words.
#[cfg(feature = "pipeline")]
pub fn shell_words(words: &[impl AsRef<str>]) -> String {
    let quote = |word: &str| {
        shlex::Quoter::new().allow_nul(true).quote(word).unwrap_or_default().into_owned()
    };
    words.iter().map(|word| quote(word.as_ref())).collect::<Vec<_>>().join(" ")
}

/// The characters of `text` as people see them: an emoji with its modifiers is one.
pub fn characters(text: &str) -> impl Iterator<Item = &str> {
    unicode_segmentation::UnicodeSegmentation::graphemes(text, true)
}

/// The number of [`characters`] in one line.
#[inline]
pub fn width(text: &str) -> usize {
    if text.is_ascii() { text.len() } else { characters(text).count() }
}

/// What a spreadsheet takes for the start of a formula. CSV files put a `'` before such text.
pub const FORMULA_STARTS: [char; 6] = ['=', '+', '-', '@', '\t', '\r'];

/// A field of a CSV file, without that mark.
pub fn without_mark(field: &str) -> &str {
    field.strip_prefix('\'').filter(|text| text.starts_with(FORMULA_STARTS)).unwrap_or(field)
}

/// Without the characters that steer a terminal, or that turn the text after them round. Line ends
/// and tabs stay.
pub fn printable(text: &str) -> String {
    let steers = |c: char| {
        c.is_control() && !"\n\t".contains(c)
            || matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
    };
    text.replace(steers, "\u{fffd}")
}

/// The [`printable`] text, on one line.
pub fn printable_line(text: &str) -> String {
    printable(text).replace(['\n', '\t'], " ")
}

/// A `rules` column as a heading.
#[cfg(feature = "pipeline")]
pub fn rules_in_words(rules: &str) -> &str {
    if rules.is_empty() { "default rules" } else { rules }
}
