//! The fast path for a small file that holds a judge's input, cleanly written, and nothing else.

use super::forms::{matrix, sized};
use super::{Context, Entry, Reading};
use crate::Game;

/// The entries that a [`Reader`](super::Reader) would give for this whole text, with no note. `None`
/// leaves the text to that reader.
pub fn clean_entries(text: &[u8], context: &Context) -> Option<Vec<Entry>> {
    let Reading { game, format: None, map: None, .. } = context.reading else { return None };
    let rules = context.verbatim_rules().filter(|_| context.keep.is_empty())?;
    let (mut entries, mut rest, mut line) = (Vec::with_capacity(1), text, 1);
    let digits = text.iter().take_while(|byte| byte.is_ascii_digit()).count();
    if let (1 | 2, [b'\n', boards @ ..]) = (digits, &text[digits..]) {
        (rest, line) = (boards, 2);
        while let Some((puzzle, length, lines)) = matrix::read_clean(rest) {
            entries.push(Entry::new(line, puzzle));
            (rest, line) = (&rest[length..], line + lines as u64);
        }
        let is_counted = str::from_utf8(&text[..digits]).ok()?.parse() == Ok(entries.len());
        let is_whole = rest.is_empty() && is_counted && !entries.is_empty();
        return (is_whole && game != Some(Game::LianLianKan)).then_some(entries);
    }
    while let Some((puzzle, length, lines)) = sized::read_clean(rest, rules) {
        entries.push(Entry::new(line, puzzle));
        (rest, line) = (&rest[length..], line + lines as u64);
    }
    // A header above a row of digits may be a level of numbers.
    let first_row = text.split(|&byte| byte == b'\n').nth(1)?;
    let is_whole = rest == b"0 0\n" && first_row.iter().any(u8::is_ascii_alphabetic);
    (is_whole && game != Some(Game::Matrix)).then_some(entries)
}

#[test]
fn the_fast_path_reads_what_the_reader_does() {
    use super::{Reader, Syntax};
    use crate::generators::{Generator, Options};
    use crate::lianliankan::testing::any_board;
    let taken: [crate::base::testing::Seen; 2] = Default::default();
    crate::base::testing::for_cases(1, 3000, |rng| {
        let game = rng.pick(&Game::ALL);
        let generator = Generator::new(Game::Matrix, &Options::default(), rng.bits()).unwrap();
        let puzzles = Vec::from_iter((1..=rng.between(1, 3)).map(|index| match game {
            Game::Matrix => generator.board(index as u64).unwrap(),
            _ => crate::Puzzle::LianLianKan(any_board(9, 80, rng), Default::default()),
        }));
        let boards =
            puzzles.iter().map(|puzzle| (puzzle.size(), puzzle.to_string().replace('/', "\n")));
        let mut text = match game {
            Game::Matrix => {
                format!("{}\n", puzzles.len())
                    + &String::from_iter(boards.map(|(_, rows)| rows + "\n\n"))
            }
            _ => {
                String::from_iter(
                    boards.map(|([rows, cols], text)| format!("{rows} {cols}\n{text}\n")),
                ) + "0 0\n"
            }
        }
        .into_bytes();
        if rng.one_in(2) {
            let place = rng.below(text.len());
            text[place] = rng.pick(b"0123 \n.#*MAPa-,");
        }
        let mut context = Context::default();
        context.reading.game = rng.pick(&[None, None, Some(Game::Matrix), Some(Game::LianLianKan)]);
        context.rule_flags.outside = rng.pick(&[None, Some(true)]);
        context.folder_rules.outside = rng.pick(&[None, None, Some(false)]);
        let Some(fast) = clean_entries(&text, &context) else { return };
        let mut reader = Reader::of_bytes(text.clone(), Syntax::Text, &context);
        let plain = Vec::from_iter(reader.by_ref());
        let shown = String::from_utf8_lossy(&text);
        assert_eq!(format!("{fast:?}"), format!("{plain:?}"), "{shown}");
        assert!(reader.take_all_notes().is_empty(), "{shown}");
        taken[game as usize].add();
    });
    taken.iter().for_each(|taken| taken.at_least(300));
}
