//! One board a line, its rows joined by `/`, as in the `board` column.

use super::matrix;
use crate::base::error::{Error, Result};
use crate::base::text::quoted;
use crate::input::cells::{self, Written};
use crate::input::content::{clean_board, keyless_entry};
use crate::input::notes::Notes;
use crate::input::{Context, Entry};
use crate::{Game, Puzzle};

/// Whether it is a board of this form, be it a broken one.
pub fn fits(text: &str) -> bool {
    let are_numbers = || text.split(['/', ' ']).all(|word| cells::integer(word).is_some());
    text.contains('/') && (!text.contains(char::is_whitespace) || are_numbers())
}

/// Rows of about one width, which a path or an address is not.
pub fn starts(text: &str) -> bool {
    let widths: Vec<usize> = text.split('/').map(crate::base::text::width).collect();
    let like_last = widths.iter().filter(|&width| Some(width) == widths.last()).count();
    let like_first = widths.iter().filter(|&&width| width == widths[0]).count();
    let is_column = widths.iter().all(|&width| width == 1);
    fits(text) && (is_column || widths[0] >= 2 && 2 * like_first.max(like_last) > widths.len())
}

pub fn rows(text: &str) -> Vec<&str> {
    text.split('/').collect()
}

/// Reads one board, telling its game from its looks unless that is known.
pub fn entry(text: &str, line: u64, context: &Context, notes: &mut Notes) -> Entry {
    match clean(text, context) {
        Some(puzzle) => Entry::new(line, puzzle),
        None => plain_entry(text, line, context, notes),
    }
}

/// The fast path: a legal board in the symbols that it prints as.
#[inline]
pub fn clean(text: &str, context: &Context) -> Option<Puzzle> {
    clean_matrix(text, context.reading.game).or_else(|| {
        let puzzle = Puzzle::LianLianKan(clean_board(text.split('/'))?, context.verbatim_rules()?);
        (!is_matrix(text, context.reading.game)).then_some(puzzle)
    })
}

#[inline]
pub fn clean_matrix(text: &str, known: Option<Game>) -> Option<Puzzle> {
    matrix::read_clean_line(text).filter(|_| known != Some(Game::LianLianKan))
}

fn is_matrix(text: &str, known: Option<Game>) -> bool {
    known.map_or_else(|| matrix::resembles(&rows(text)), |game| game == Game::Matrix)
}

fn plain_entry(text: &str, line: u64, context: &Context, notes: &mut Notes) -> Entry {
    if is_matrix(text, context.reading.game) {
        return matrix_entry(text, line, context.reading.game);
    }
    match cells(text) {
        Ok(cells) => keyless_entry(cells, line, |_| None, context, notes),
        Err(error) => Entry::of_error(Game::LianLianKan, line, |_| None, &error),
    }
}

pub fn matrix_entry(text: &str, line: u64, known: Option<Game>) -> Entry {
    let advice =
        if known.is_none() { "; if this is Lian Lian Kan, pass `game=lianliankan`" } else { "" };
    match crate::matrix::Board::from_rows(&rows(text)) {
        Ok(board) => Entry::new(line, Puzzle::Matrix(board)),
        Err(error) => Entry::of_error(Game::Matrix, line, |_| None, &error).with_advice(advice),
    }
}

/// The cells of a Lian Lian Kan board, each a character or a number.
pub fn cells(text: &str) -> Result<Vec<Vec<Written>>> {
    let row = |row: &str| {
        let cells = cells::of_row(row, |_| false).map_err(Error::board)?;
        match cells.iter().find(|cell| cell.is_word()) {
            Some(word) => Err(Error::board(format!(
                "found {}, expected a character or a number",
                quoted(&word.text())
            ))),
            None => Ok(cells),
        }
    };
    text.split('/').map(row).collect()
}

#[test]
fn the_fast_path_reads_what_the_plain_one_does() {
    let generators = Game::ALL
        .map(|game| crate::generators::Generator::new(game, &Default::default(), 1).unwrap());
    crate::base::testing::for_cases(1, 2000, |rng| {
        let mut context = Context::default();
        let mut text = generators[rng.below(2)].board(rng.bits()).unwrap().to_string().into_bytes();
        for _ in 0..rng.below(3) {
            let at = rng.below(text.len());
            text[at] = rng.pick(b".#PAM/aB0,");
        }
        context.reading.game = rng.pick(&[None, Some(Game::Matrix), Some(Game::LianLianKan)]);
        context.reading.given_ids = [rng.one_in(4), false];
        let [fast, plain] = [entry, plain_entry].map(|read| {
            let mut notes = Notes::default();
            let entry = read(str::from_utf8(&text).unwrap(), 1, &context, &mut notes);
            format!("{entry:?} {:?}", notes.take())
        });
        assert_eq!(fast, plain);
    });
}
