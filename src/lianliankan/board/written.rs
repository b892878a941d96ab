//! Boards as people and games write them: with their own names for the kinds, and with padding.

use super::{Board, EMPTY, KINDS, STONE, check_size, is_card, is_symbol, kind_of};
use crate::Error;
use crate::base::text::{characters, width};

/// A cell as some input wrote it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Token {
    Empty,
    Stone,
    Kind(String),
}

impl Board {
    /// Reads rows of one character a cell.
    pub(crate) fn from_rows(rows: &[impl AsRef<str>]) -> Result<Self, Error> {
        let cols = check_shape(rows.iter().map(|row| width(row.as_ref())))?;
        let cells: Vec<u8> = rows.iter().flat_map(|row| row.as_ref().bytes()).collect();
        if cells.iter().copied().all(is_symbol) {
            return Ok(Self::from_symbols(cols, cells));
        }
        let tokens = rows.iter().enumerate().map(|(index, row)| {
            characters(row.as_ref())
                .map(|c| token(c).map_err(|why| Error::in_row(index, why)))
                .collect()
        });
        Self::from_tokens(&tokens.collect::<Result<Vec<_>, _>>()?)
    }

    /// Builds a board from cells of any name, renaming kinds in order of appearance.
    pub(crate) fn from_tokens(rows: &[Vec<Token>]) -> Result<Self, Error> {
        let cols = check_shape(rows.iter().map(Vec::len))?;
        let own_symbol = |token: &Token| match token {
            Token::Empty => Some(EMPTY),
            Token::Stone => Some(STONE),
            Token::Kind(name) => name.bytes().next().filter(|&c| name.len() == 1 && is_card(c)),
        };
        let taken: Vec<u8> = rows.iter().flatten().filter_map(own_symbol).collect();
        let mut spare = KINDS.iter().copied().filter(|symbol| !taken.contains(symbol));
        let mut names: Vec<(u8, String)> = Vec::new();
        let mut cells = Vec::new();
        for (index, token) in rows.iter().flatten().enumerate() {
            cells.extend(own_symbol(token));
            let (Token::Kind(name), None) = (token, own_symbol(token)) else { continue };
            if let Some((symbol, _)) = names.iter().find(|(_, known)| known == name) {
                cells.push(*symbol);
            } else {
                let too_many = || format!("found more than {} kinds, the limit", KINDS.len());
                let symbol = spare.next().ok_or_else(|| Error::in_row(index / cols, too_many()))?;
                names.push((symbol, name.clone()));
                cells.push(symbol);
            }
        }
        Ok(Self { cols, cells, names: (!names.is_empty()).then(|| names.into()), marks: None })
    }

    /// Reads numbers row by row, as [`Self::from_tokens`] reads their digits.
    pub(crate) fn from_numbers(
        cols: usize,
        numbers: &[i64],
        [empty, stone]: [i64; 2],
    ) -> Result<Self, Error> {
        let symbol = |&number: &i64| match number {
            _ if number == empty => EMPTY,
            _ if number == stone => STONE,
            0..10 => b'0' + number as u8,
            _ => 0,
        };
        check_size(numbers.len().div_ceil(cols.max(1)), cols)?;
        let cells: Vec<u8> = numbers.iter().map(symbol).collect();
        if cells.len().is_multiple_of(cols) && !cells.contains(&0) {
            return Ok(Self::from_symbols(cols, cells));
        }
        let token = |number: &i64| match symbol(number) {
            EMPTY => Token::Empty,
            STONE => Token::Stone,
            _ => Token::Kind(number.to_string()),
        };
        Self::from_tokens(&Vec::from_iter(
            numbers.chunks(cols).map(|row| row.iter().map(token).collect()),
        ))
    }

    /// The rows as a game would store them: 0 is empty, -1 is a stone, and kinds count from 1. If
    /// the input called them all by such numbers, they keep those.
    pub fn numbers(&self) -> Vec<Vec<i64>> {
        let own_number = |symbol: u8| match self
            .names
            .iter()
            .flat_map(|names| names.iter())
            .find(|named| named.0 == symbol)
        {
            Some((_, name)) => name.parse::<i64>().ok().filter(|&number| number > 0),
            None => matches!(symbol, b'1'..=b'9').then(|| i64::from(symbol - b'0')),
        };
        let has_numbers =
            self.cells.iter().all(|&cell| !is_card(cell) || own_number(cell).is_some());
        let number = |&cell: &u8| match cell {
            EMPTY => 0,
            STONE => -1,
            _ => {
                has_numbers.then(|| own_number(cell)).flatten().unwrap_or(kind_of(cell) as i64 + 1)
            }
        };
        self.cells.chunks(self.cols).map(|row| row.iter().map(number).collect()).collect()
    }

    /// What the input called each kind that had to be renamed, by the character that it prints as.
    pub fn names(&self) -> Vec<(char, String)> {
        self.names
            .iter()
            .flat_map(|names| names.iter())
            .map(|(symbol, name)| (char::from(*symbol), name.clone()))
            .collect()
    }

    /// A copy with these [`names`](Self::names), which pictures and reasons then use.
    pub fn with_names(self, names: impl IntoIterator<Item = (char, String)>) -> Self {
        let names =
            names.into_iter().filter_map(|(symbol, name)| Some((u8::try_from(symbol).ok()?, name)));
        Self { names: Some(Vec::from_iter(names).into()), ..self }
    }
}

/// The rows without their outer `rings`, which must be `empty`.
pub fn inside_padding<T: Clone + PartialEq>(
    rows: &[impl AsRef<[T]>],
    rings: usize,
    empty: &T,
) -> Result<Vec<Vec<T>>, Error> {
    let (height, width) = (rows.len(), common_width(rows.iter().map(|row| row.as_ref().len()))?);
    if rings >= height.min(width).div_ceil(2) {
        return Err(Error::board(format!(
            "a padding of {rings} leaves nothing of {height}x{width} cells"
        )));
    }
    let (kept_rows, kept_cols) = (rings..height - rings, rings..width - rings);
    for (row, cells) in rows.iter().enumerate() {
        let is_stray = |&col: &usize| {
            !(kept_rows.contains(&row) && kept_cols.contains(&col)) && cells.as_ref()[col] != *empty
        };
        if let Some(col) = (0..width).find(is_stray) {
            return Err(Error::in_row(
                row,
                format!("r{}c{} is in the padding, and so must be empty", row + 1, col + 1),
            ));
        }
    }
    Ok(rows[kept_rows].iter().map(|row| row.as_ref()[kept_cols.clone()].to_vec()).collect())
}

/// The width of rows that form a rectangle within the limits.
fn check_shape(widths: impl ExactSizeIterator<Item = usize>) -> Result<usize, Error> {
    let (rows, cols) = (widths.len(), common_width(widths)?);
    check_size(rows, cols).map(|()| cols)
}

/// The odd row out takes the blame.
fn common_width(widths: impl Iterator<Item = usize>) -> Result<usize, Error> {
    let widths: Vec<usize> = widths.collect();
    let cols = match widths[..] {
        [_, second, third, ..] if second == third => second,
        _ => widths.first().copied().unwrap_or(0),
    };
    match widths.iter().position(|&width| width != cols) {
        Some(row) => Err(Error::row_width(row, widths[row], cols)),
        None => Ok(cols),
    }
}

/// The cell that one character stands for.
pub fn token(character: &str) -> Result<Token, String> {
    // A variation selector only chooses how a character is drawn, so the card is the same without it.
    let name = character.replace(['\u{fe0e}', '\u{fe0f}'], "");
    match name.as_str() {
        "*" | "." | "-" => Ok(Token::Empty),
        "#" => Ok(Token::Stone),
        _ if name.contains(char::REPLACEMENT_CHARACTER) => {
            Err("found bytes that are not UTF-8; save it as UTF-8".into())
        }
        _ if name.is_empty() || name.contains(|c: char| c.is_whitespace() || c.is_control()) => {
            Err(format!("found {character:?} inside a row, expected a card, * or #"))
        }
        _ if name.chars().all(is_punctuation) => Err(format!(
            "found {character:?}, which is never a card; write * for an empty cell and # for a stone"
        )),
        _ => Ok(Token::Kind(name)),
    }
}

/// Whether the character parts or encloses cells, and so is never a kind.
pub fn is_punctuation(character: char) -> bool {
    ",;/|\"'`()[]{}\u{2018}\u{2019}\u{201c}\u{201d}\u{ff0c}\u{ff1b}".contains(character)
}
