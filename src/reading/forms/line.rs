//! One board a line, its rows joined by `/`, as in the `board` column.

use super::input::Input;
use super::matrix;
use crate::lianliankan::Rules;
use crate::reading::Entry;
use crate::reading::lines::Fault;
use crate::text::quoted;
use crate::{Game, Puzzle};

fn fits(text: &str) -> bool {
    text.contains('/') && !text.contains(char::is_whitespace)
}

/// Rows of about one width, which a path or an address is not.
pub fn starts(text: &str) -> bool {
    let widths: Vec<usize> = text.split('/').map(crate::text::width).collect();
    let like_last = widths.iter().filter(|&width| Some(width) == widths.last()).count();
    let like_first = widths.iter().filter(|&&width| width == widths[0]).count();
    let is_column = widths.iter().all(|&width| width == 1);
    fits(text) && (is_column || widths[0] >= 2 && 2 * like_first.max(like_last) > widths.len())
}

pub fn read(input: &mut Input) -> Result<Option<Entry>, Fault> {
    let line = input.lines.next()?;
    Ok(line.map(|line| match fits(line.text()) || input.reading.format.is_some() {
        true => entry(line.text(), line.number, input.reading.game, input.rules),
        false => {
            let message = format!("found {}, expected rows joined by /", quoted(line.text()));
            Entry::invalid(None, line.number, message)
        }
    }))
}

/// Reads one board, telling its game from its looks unless that is known.
pub fn entry(text: &str, line: u64, known: Option<Game>, rules: Rules) -> Entry {
    clean(text, known)
        .map_or_else(|| any_entry(text, line, known, rules), |it| Entry::new(line, it))
}

/// The fast path: a legal Matrix board in upper case.
#[inline]
pub fn clean(text: &str, known: Option<Game>) -> Option<Puzzle> {
    matrix::read_clean_line(text).filter(|_| known != Some(Game::LianLianKan))
}

fn any_entry(text: &str, line: u64, known: Option<Game>, rules: Rules) -> Entry {
    let rows: Vec<&str> = text.split('/').collect();
    let game =
        known.unwrap_or(if matrix::resembles(&rows) { Game::Matrix } else { Game::LianLianKan });
    let could_be_cards = known.is_none() && game == Game::Matrix;
    let advice =
        if could_be_cards { "; if this is Lian Lian Kan, pass `game=lianliankan`" } else { "" };
    Entry::from_rows(game, line, &[], Puzzle::from_rows(game, rules, &rows)).with_advice(advice)
}

#[test]
fn the_fast_path_reads_what_the_plain_one_does() {
    let boards = crate::generators::Generator::new(Game::Matrix, &Default::default(), 1).unwrap();
    crate::testing::for_cases(1, 1000, |dice| {
        let mut text = boards.board(dice.bits()).unwrap().to_string().into_bytes();
        assert!(clean(str::from_utf8(&text).unwrap(), None).is_some());
        for _ in 0..dice.below(3) {
            let at = dice.below(text.len());
            text[at] = dice.pick(b".#PAM/aB");
        }
        let known = dice.pick(&[None, Some(Game::Matrix), Some(Game::LianLianKan)]);
        let [fast, plain] = [entry, any_entry].map(|read| {
            format!("{:?}", read(str::from_utf8(&text).unwrap(), 1, known, Rules::default()))
        });
        assert_eq!(fast, plain);
    });
}
