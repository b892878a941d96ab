//! What the ids in a grid stand for: a level's `empty`, `stone` and `fill`, the flags, and the defaults.

use super::Reading;
use super::cells::Written;
use super::key_types::Ids;
use super::keys::Sorted;
use crate::base::text::quoted;
use crate::lianliankan::board::{self, Token};

pub struct Legend<'a> {
    /// The texts of the ids that the level's own keys name.
    empty: Option<Vec<String>>,
    stone: Option<Vec<String>>,
    fill: Option<Vec<String>>,
    level: &'a Sorted,
    reading: &'a Reading,
    pub is_shape: bool,
}

impl<'a> Legend<'a> {
    pub fn new(level: &'a Sorted, reading: &'a Reading, is_shape: bool) -> Self {
        let texts =
            |Ids(ids): &Ids| ids.iter().filter_map(Written::of).map(|id| id.text()).collect();
        let keys = &level.keys;
        let [empty, stone, fill] =
            [&keys.empty, &keys.stone, &keys.fill].map(|ids| ids.as_ref().map(texts));
        Self { empty, stone, fill, level, reading, is_shape }
    }

    /// A key that is `null` is an absent one, as a filter gives it for a field that a level lacks.
    /// But beside cells that are `null` too, an `empty` of `null` names those.
    pub fn for_cells(mut self, rows: &[Vec<Written>]) -> Self {
        if self.level.is_null("empty") && has(rows, &Written::Blank) {
            self.empty = Some(vec![String::new()]);
        }
        self
    }

    /// Whether the level's own keys name the id with this text.
    pub fn is_named(&self, text: &str) -> bool {
        self.keys_naming(text) != [false; 3]
    }

    fn keys_naming(&self, text: &str) -> [bool; 3] {
        [&self.empty, &self.stone, &self.fill].map(|ids| ids.iter().flatten().any(|id| id == text))
    }

    pub fn token(&self, cell: &Written) -> Result<Token, String> {
        let (text, slot) = (cell.text(), || Token::Kind("A".to_owned()));
        match self.keys_naming(&text) {
            [true, false, false] => Ok(Token::Empty),
            [false, true, false] => Ok(Token::Stone),
            [false, false, true] => Ok(slot()),
            [false, false, false] => match self.usual_token(cell)? {
                Token::Empty if self.empty.is_none() || text.is_empty() => Ok(Token::Empty),
                Token::Stone if self.stone.is_none() => Ok(Token::Stone),
                _ if self.fill.is_some() => Err(format!(
                    "found {}, which is none of its empty, stone and fill",
                    quoted(&text)
                )),
                _ if self.is_shape => Ok(slot()),
                _ => Ok(Token::Kind(text)),
            },
            _ => Err(format!("{} is more than one of its empty, stone and fill", quoted(&text))),
        }
    }

    /// What a cell is without the level's keys. The flags hold for a digit among characters only
    /// if they were given.
    fn usual_token(&self, cell: &Written) -> Result<Token, String> {
        let (number, [empty, stone]) = match cell {
            Written::Blank => return Ok(Token::Empty),
            Written::Number(number) => {
                (*number, [self.reading.empty, self.reading.stone].map(Some))
            }
            Written::Text(text) => match text.parse() {
                Ok(digit) => (digit, self.reading.named_ids()),
                Err(_) => return board::token(text),
            },
        };
        Ok(match Some(number) {
            id if id == empty => Token::Empty,
            id if id == stone => Token::Stone,
            _ => Token::Kind(cell.text()),
        })
    }

    /// Why these cells have more than one reading, if they do.
    pub fn ambiguity(&self, rows: &[Vec<Written>]) -> Option<&'static str> {
        let [empty_flag, stone_flag] = self.reading.named_ids().map(|id| id.is_some());
        let names_one = self.empty.is_some() || self.stone.is_some() || empty_flag || stone_flag;
        let names_both = self.empty.is_some() && self.stone.is_some();
        let is_open_deal = !self.is_shape && !names_one;
        let is_flipped = |cell: &Written| has_flip_bits(cell) && !self.is_named(&cell.text());
        let tells_ids_apart = if self.is_shape { self.stone.is_some() } else { !names_both };
        let has_zero = has(rows, &Written::Number(0));
        if is_open_deal && has_zero && has(rows, &Written::Blank) {
            Some(
                "found both 0 and blank or null cells, so 0 may be a kind; say which is empty, with `empty` or the key empty",
            )
        } else if is_open_deal && has_zero && !self.level.has("outside") && has_border_of(rows, -1)
        {
            Some(
                "found a border of -1 around cells of 0, so -1 may be the empty cell; say which it is, with `empty=-1` or `stone=-1`, or the key of that name",
            )
        } else if !self.is_shape && !names_both && self.has_text_among_numbers(rows) {
            Some(
                "found text among its numbers, which may be no kind; give it both the keys empty and stone",
            )
        } else if tells_ids_apart && rows.iter().flatten().any(is_flipped) {
            Some(
                "found an id with Tiled's flip bits, which would pass for another tile; take each % 268435456 in a `map`",
            )
        } else if !names_both && is_parted_by_underscores(rows) && !self.is_named("_") {
            Some(
                "found _ among digits, which may part them or be a cell; part numbers by commas, or name _ under the key empty",
            )
        } else {
            None
        }
    }

    /// A word, or a letter that has no partner, is more likely a wall or a slip than a card.
    fn has_text_among_numbers(&self, rows: &[Vec<Written>]) -> bool {
        let cells = || rows.iter().flatten();
        let is_doubtful = |cell: &Written| {
            matches!(cell, Written::Text(_))
                && matches!(self.token(cell), Ok(Token::Kind(_)))
                && (cell.is_word() || cells().filter(|other| *other == cell).count() % 2 == 1)
        };
        let has_numbered_kind = cells().any(|cell| matches!(cell, Written::Number(1..)));
        has_numbered_kind && cells().any(is_doubtful)
    }

    /// A note on each default that decides these cells, where someone could expect otherwise.
    pub fn defaults_applied(&self, rows: &[Vec<Written>]) -> impl Iterator<Item = &'static str> {
        let zero_is_open = self.empty.is_none() && !self.is_named("0");
        let is_digit_or_stone =
            |cell: &Written| cell.text().chars().all(|c| c.is_ascii_digit() || c == '#');
        let notes = [
            (
                zero_is_open
                    && self.reading.named_ids() == [None; 2]
                    && has(rows, &Written::Text("0".to_owned()))
                    && rows.iter().flatten().all(is_digit_or_stone),
                "read 0 as a kind, as it is in any row of characters; if it is empty, pass `empty=0`",
            ),
            (
                zero_is_open
                    && self.reading.empty == 0
                    && self.level.is_null("empty")
                    && has(rows, &Written::Number(0)),
                "its empty is null but no cell is, so read 0 as empty; if 0 is a kind, make its empty [null]",
            ),
            (
                self.level.is_null("stone") && !self.is_named("") && has(rows, &Written::Blank),
                "read null cells as empty; if they are stones, make its stone [null]",
            ),
        ];
        notes.into_iter().filter_map(|(applies, note)| applies.then_some(note))
    }
}

fn has(rows: &[Vec<Written>], cell: &Written) -> bool {
    rows.iter().any(|row| row.contains(cell))
}

fn has_border_of(rows: &[Vec<Written>], id: i64) -> bool {
    let is_id = |cell: &Written| *cell == Written::Number(id);
    let ends = rows.iter().flat_map(|row| row.first().into_iter().chain(row.last()));
    rows.first().into_iter().chain(rows.last()).flatten().chain(ends).all(is_id)
}

/// Tiled keeps how a tile is flipped in the top four of its id's 32 bits.
fn has_flip_bits(cell: &Written) -> bool {
    matches!(cell, Written::Number(id) if matches!(id >> 28, 1..16) && id & 0xfff_0000 == 0)
}

fn is_parted_by_underscores(rows: &[Vec<Written>]) -> bool {
    let is_parted = |row: &Vec<Written>| {
        let text = String::from_iter(row.iter().map(Written::text));
        text.contains('_') && text.split('_').all(|number| number.parse::<i64>().is_ok())
    };
    rows.iter().all(is_parted)
}
