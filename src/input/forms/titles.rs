//! Lines that look like titles, and are not. A title is dropped with only a note, so nothing that
//! could change a verdict may pass for one.

use crate::base::text::quoted;
use crate::input::keys::Key;
use crate::input::lines::Line;
use crate::input::{Entry, cells};
use crate::lianliankan::{Board, Rules};

/// The keys that say nothing which a board's own rows do not.
const HARMLESS_KEYS: [&str; 9] =
    ["name", "grid", "rows", "cols", "kinds", "cards", "copies", "counts", "difficulty"];

/// The invalid entry for a line that may be a board or a rule, and so cannot be skipped.
pub fn refusal(title: &Line) -> Option<Entry> {
    let text = title.text();
    let cause = if is_board(text) {
        "which may be a board; keep to one form in a file, or remove it if it is a title"
    } else if is_row_without_cards(text) {
        "which may be a row; among numbers, write 0 for an empty cell and -1 for a stone"
    } else if is_rule(text) {
        "which may be a rule; remove it and pass that as a flag, or write the level in JSON"
    } else {
        return None;
    };
    Some(Entry::invalid(None, title.number, format!("found {}, {cause}", quoted(text))))
}

/// One row, or several joined by `/`, whose cards all pair off.
fn is_board(text: &str) -> bool {
    let pairs_off = |board: Board| board.odd_kind().is_none();
    text.contains(char::is_alphanumeric) && text.parse().is_ok_and(pairs_off)
}

/// As in `*,*,*`.
fn is_row_without_cards(text: &str) -> bool {
    let is_cell = |field: &&str| ["*", ".", "-", "#", ""].contains(field);
    cells::split(text, |_| true).is_some_and(|(_, fields)| fields.iter().all(is_cell))
}

/// As in `gravity: down`, `outside = true`, or the `rules` column.
fn is_rule(text: &str) -> bool {
    let text = text.trim_start_matches(['#', '/', ' ']).trim_end_matches([',', ';', '\t']);
    let is_key = |name| Key::named(name).is_some_and(|key| !HARMLESS_KEYS.contains(&key.name));
    text.split_once([':', '=', ',', ';', '\t']).is_some_and(|(name, _)| is_key(name))
        || text.contains("gravity-") && text.parse::<Rules>().is_ok()
}

/// The first of `lines` that reads like spaced cards, not words, and is as wide as the one below.
pub fn stray_row(lines: &[Line]) -> Option<Entry> {
    let is_word = |word: &str| word.chars().filter(|c| c.is_alphabetic()).count() >= 3;
    let is_cards = |text: &str| {
        let is_prose = text.split_whitespace().any(is_word)
            && text.contains(|c: char| c.is_lowercase() || c.is_ascii_digit());
        !is_prose && text.chars().filter(|c| c.is_alphabetic()).count() >= 2
    };
    let pair = lines.windows(2).find(|pair| {
        let [above, below] = [&pair[0], &pair[1]].map(Line::text);
        above.contains(' ')
            && pair[1].number == pair[0].number + 1
            && above.chars().count() == below.chars().count()
            && is_cards(above)
            && below.contains(char::is_alphanumeric)
    })?;
    let message = format!(
        "found {}, expected a row without spaces; write * for an empty cell",
        quoted(pair[0].text())
    );
    Some(Entry::invalid(None, pair[0].number, message))
}

/// Whether the line is more likely a position that went wrong than a title, if positions follow it.
pub fn is_broken_position(line: &Line) -> bool {
    let is_word =
        |word: &str| word.len() >= 3 && word.contains(char::is_lowercase) && !word.contains('/');
    let is_prose = line.text().contains(' ') && line.text().split_whitespace().any(is_word);
    !is_prose && (line.text().contains('/') || !line.is_utf8())
}
