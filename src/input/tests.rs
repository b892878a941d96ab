use super::*;
use crate::base::rng::SeededRng;
use crate::base::testing::for_cases;
use crate::generators::{Generator, Options};
use crate::{Game, Puzzle};
use std::io::Read;

/// Each entry as its board, or as `!` and the line at fault.
fn read(text: &str) -> Vec<String> {
    show(Reader::of_bytes(text, Syntax::Text, &Context::default()))
}

fn show(entries: impl Iterator<Item = Entry>) -> Vec<String> {
    entries
        .map(|entry| {
            entry.puzzle().map_or_else(|bad| format!("!{}", bad.line), |puzzle| puzzle.to_string())
        })
        .collect()
}

fn any_puzzles(rng: &mut SeededRng) -> Vec<Puzzle> {
    let game = rng.pick(&Game::ALL);
    let large = Options {
        rows: Some((2..=32).into()),
        cols: Some((2..=32).into()),
        kinds: Some((1..=62).into()),
        ..Options::default()
    };
    let options =
        if game == Game::LianLianKan && rng.one_in(4) { large } else { Options::default() };
    let generator = Generator::new(game, &options, rng.bits()).unwrap();
    (1..=rng.between(1, 5)).map(|index| generator.board(index as u64).unwrap()).collect()
}

/// The boards in one of the forms that can hold them.
fn any_text(puzzles: &[Puzzle], rng: &mut SeededRng) -> String {
    let lines: Vec<String> = puzzles.iter().map(Puzzle::to_string).collect();
    let judge = String::from_utf8(puzzles[0].game().judge_input(puzzles)).unwrap();
    let text = match rng.below(6) {
        0 => format!(
            "game,board\n{}",
            lines.iter().map(|line| format!("{},{line}\n", puzzles[0].game())).collect::<String>()
        ),
        1 => judge.replace("\n\n", "\n"),
        2 => judge.replace('\n', "\n\n"),
        3 => judge.replace('\n', " \u{a0}\n\t"),
        _ => judge,
    };
    text.replace('\n', rng.pick(&["\n", "\n", "\r\n", "\r"]))
}

/// Hands out one byte at a time, so that no fast path ever has a whole board at hand.
struct Trickle(std::vec::IntoIter<u8>);

impl Read for Trickle {
    fn read(&mut self, buffer: &mut [u8]) -> std::io::Result<usize> {
        Ok(self.0.next().map(|byte| buffer[0] = byte).into_iter().count())
    }
}

fn read_slowly(bytes: &[u8]) -> Vec<String> {
    let bytes = Box::new(Trickle(Vec::from(bytes).into_iter()));
    show(Reader::new(bytes, Syntax::Text, &Context::default()))
}

#[test]
fn writing_then_reading_gives_the_boards_back() {
    for_cases(1, 2000, |rng| {
        let puzzles = any_puzzles(rng);
        let text = any_text(&puzzles, rng);
        assert_eq!(read(&text), Vec::from_iter(puzzles.iter().map(Puzzle::to_string)), "{text:?}");
    });
}

#[test]
fn damaged_input_never_panics_and_the_fast_paths_agree_with_the_plain_ones() {
    for_cases(2, 4000, |rng| {
        let mut bytes = any_text(&any_puzzles(rng), rng).into_bytes();
        for _ in 0..rng.between(1, 4) {
            let (at, byte) =
                (rng.below(bytes.len()), rng.pick(b"\n\n\r \t,;/\"[019AMP#.*-\xff\xc3\0"));
            match rng.below(4) {
                0 => bytes[at] = byte,
                1 => bytes.insert(at, byte),
                _ => drop(bytes.drain(at + 1..bytes.len().min(at + rng.between(1, 12)))),
            }
        }
        let whole = Box::new(std::io::Cursor::new(bytes.clone()));
        let fast = Reader::new(whole, Syntax::Text, &Context::default());
        assert_eq!(show(fast), read_slowly(&bytes), "{:?}", String::from_utf8_lossy(&bytes));
        for &format in <Form as strum::VariantArray>::VARIANTS {
            let reading = Reading { format: Some(format), ..Reading::default() };
            let context = Context::new(reading, Default::default(), Default::default());
            assert!(Reader::of_bytes(&*bytes, Syntax::Text, &context).count() <= bytes.len());
        }
    });
}

#[test]
fn a_damaged_matrix_board_is_never_read_as_cards_and_costs_only_itself() {
    for_cases(3, 3000, |rng| {
        let generator = Generator::new(Game::Matrix, &Options::default(), rng.bits()).unwrap();
        let good: Vec<String> =
            (1..=3).map(|index| generator.board(index).unwrap().to_string()).collect();
        let (hit, row, mut boards) = (rng.below(3), rng.below(8), good.clone());
        let mut rows: Vec<String> = boards[hit].split('/').map(String::from).collect();
        match rng.below(5) {
            0 => drop(rows.remove(row)),
            1 => rows.insert(row, "########".into()),
            2 => rows[row].replace_range(3..4, rng.pick(&["x", "*", "", "##", " ", "0"])),
            3 => rows.iter_mut().for_each(|row| *row = row.replace('.', "-")),
            _ => rows.iter_mut().for_each(|row| *row = row.replace('#', "X")),
        }
        boards[hit] = rows.join("/");
        let text = format!("{}{}", rng.pick(&["", "3\n"]), boards.join("\n\n").replace('/', "\n"));
        let found = read(&text);
        assert_eq!(found.len(), 3, "{text}");
        assert!(found[hit].starts_with('!'), "{text}");
        assert!((0..3).all(|index| index == hit || found[index] == good[index]), "{text}");
    });
}

#[test]
fn each_form_is_told_from_its_text() {
    let cases: &[(&str, &[&str])] = &[
        ("AB\nBA\n\nC.\n-C\n", &["AB/BA", "C*/*C"]),
        ("Level one\nAB\nBA\n\nLevel two\nCC\n##\n", &["AB/BA", "CC/##"]),
        ("Level1\nAB\nBA\n", &["AB/BA"]),
        ("```text\nAB\nBA\n```\n", &["AB/BA"]),
        ("🍎🍐\nA🍎\n🍐A\n", &["BC/AB/CA"]),
        ("AB/BA\nA*/*A\n", &["AB/BA", "A*/*A"]),
        ("Easy\n1,2\n2,1\n", &["12/21"]),
        ("sep=;\n1;2\n2;1\n", &["12/21"]),
        ("2 3\n1 2 0\n2 1 0\n", &["12*/21*"]),
        ("Level 1\n1 1 0\n2 2 0\nLevel 2\n1 2 0\n2 1 0\n", &["11*/22*", "12*/21*"]),
        ("board,note\nAA/BB,7\" tablet\nAB/BA,x\n", &["AA/BB", "AB/BA"]),
        ("2 2\nAA\n**\n0 02 2\nAB\nBA\n0 0", &["AA/**", "AB/BA"]),
        ("🍎❤\u{fe0f}\n❤\u{fe0f}🍎\n", &["AB/BA"]),
        ("0 0\n", &[]),
        ("col1,col2\n1,2\n2,1\n", &["12/21"]),
        ("👍🏽👍\n👍👍🏽\n\n❤\u{fe0f}🇫🇷\n🇫🇷❤\n", &["AB/BA", "AB/BA"]),
        ("2 2\n👍🏽👍\n👍👍🏽\n", &["AB/BA"]),
        ("~~~\nAB\nBA\n~~~\n", &["AB/BA"]),
        ("~~~text\nABB\nCCA\n~~~\n\n~~~\nABB\nCCA\n~~~\n", &["ABB/CCA", "ABB/CCA"]),
        ("AA~\n~~~\n", &["AAB/BBB"]),
        ("~~~\nAA~\n", &["BBB/AAB"]),
        (
            "a b\nThe title\nThe title\nThe title\nThe title\nThe title\nThe title\nThe title\nThe title\nAB\nBA\n",
            &["AB/BA"],
        ),
        ("7,8,7,8\n5,6,5,6\n,,,\n1,2,1,2\n3,4,3,4\n,,,\n", &["7878/5656", "1212/3434"]),
        ("1\t2\n2\t1\n\t\n3\t4\n4\t3\n", &["12/21", "34/43"]),
        ("7,,7\n,,\n1,1,\n", &["7*7/***/11*"]),
        ("A/B/A/B\nAA/BB\n", &["A/B/A/B", "AA/BB"]),
        ("######\n#ABBA#\n#CDDC#\n######\n", &["######/#ABBA#/#CDDC#/######"]),
        ("........\n.BC..CB.\n", &["********/*BC**CB*"]),
        ("LEVEL 1\nABBA###\nCDDC###\n", &["ABBA###/CDDC###"]),
        ("3,1,\n1,3,\n", &["31/13"]),
        ("3,1,\n0,0,\n1,3\n", &["31/**/13"]),
        ("Level,\n,\n3,1\n1,3\n,\n", &["31/13"]),
        (",,,\n,1,1,\n,,,\n", &["****/*11*/****"]),
        ("sep=;\nLevel 1;\n1;2\n2;1\n", &["12/21"]),
        ("3,,\n,3,\n", &["3**/*3*"]),
        ("0,1,2\n1,3,3\n2,4,4\n", &["*12/133/244"]),
        ("2 2\n11\n22\n", &["11/22"]),
        ("2 2\n1 1\n", &["22/11"]),
        ("2 2 AB BA 2 2 ** ** 0 0", &["AB/BA", "**/**"]),
        ("2 2\nABBA\n", &["AB/BA"]),
        ("0 0\n2 2\nAA\n**\n0 0\n", &["AA/**"]),
        ("1\t\t12\n\t\t\n\t12\t1\n", &["1*A/***/*A1"]),
        ("\"1\";\"2,0\"\n\"2E+00\";\"1\"\n", &["12/21"]),
        ("1 2\n\n2 1\n\n0 0\n", &["12/21/**"]),
        ("Level 1\n1 1\n2 2\nLevel 2\n3 3\n4 4\n\n5 5\n6 6\n", &["11/22", "33/44", "55/66"]),
        ("source;BOARD;game\nx;AB/BA;lianliankan\n;;\n\"a;\nb\";AA/**;\n", &["AB/BA", "AA/**"]),
    ];
    for (text, expected) in cases {
        assert_eq!(read(text), *expected, "{text:?}");
    }
}

#[test]
fn a_fault_names_its_line_and_spares_the_next_board() {
    let cases: &[(&str, &[&str])] = &[
        ("ABC\nBA\nCAB\n\nAA\n**\n", &["!2", "AA/**"]),
        ("2 2\nAB\nBAA\n2 2\nAA\n**\n", &["!3", "AA/**"]),
        ("2 2\nAB\nBA\nAA\n2 2\nAA\n**\n", &["!1", "AA/**"]),
        ("A,B,B,A\nC,D,D,C\n", &["!1"]),
        ("AAB\nCCDD\nEEFF\n", &["!1"]),
        ("Easy\nABBA\nCDDC\n", &["!1"]),
        ("1 1 2\nl O O\n4 4 2\n", &["!2"]),
        ("rows,board\n2,22-Nov\n1,AA\n", &["!2", "AA"]),
        ("33 2\nAB\n2 2\nAA\n**\n", &["!1", "AA/**"]),
        ("1,x,2\n1,2,0\n\n3,3\n0,0\n", &["!1", "33/**"]),
        ("1 2 3\n1 2\n3 0 0\n", &["!2"]),
        ("2 2\nAA\n**\n0 0\nSample Output\nyes\n", &["AA/**", "!5"]),
        ("Some notes on the levels.\nNothing more.\n", &["!0"]),
        ("AB\n\0\n", &["!2"]),
        ("A  B\nB  A\nCCDD\nEEFF\n", &["!1", "CCDD/EEFF"]),
        ("A B C\nB A C\n\n1 1\n2 2\n", &["!1", "11/22"]),
        ("A B\nA B\n", &["!1"]),
        ("level,w,h,types\n1,4,4,1\n2,6,6,2\n", &["!1"]),
        (
            "[\n{grid: [[1,1]]},\n{grid: [[1 1]]}, // \"{\n{\"grid\": [\"AA\"]},\n",
            &["11", "!3", "AA", "!4"],
        ),
        ("0,1,2,3\n1,1,2,2\n3,3,4,4\n", &["!1"]),
        (",0,1\n0,5,6\n1,6,5\n", &["!1"]),
    ];
    for (text, expected) in cases {
        assert_eq!(read(text), *expected, "{text:?}");
    }
}

#[test]
fn a_fence_is_known_wherever_the_reads_of_its_text_end() {
    for (fenced, board) in [("~~~\nABB\nCCA\n~~~\n", "ABB/CCA"), ("~~~\nAA~\n", "BBB/AAB")] {
        for text in ["\n", "\r\n", "\r"].map(|line_end| fenced.replace('\n', line_end)) {
            assert_eq!(read_slowly(text.as_bytes()), [board], "{text:?}");
            for blank_lines in 4070..4100 {
                assert_eq!(read(&("\n".repeat(blank_lines) + &text)), [board], "{blank_lines}");
            }
        }
    }
}

#[test]
fn the_replacement_character_is_text_and_a_bad_byte_is_not() {
    let table = |name: &[u8]| read_slowly(&[b"name,rows,cols,grid\n", name, b",1,2,AA\n"].concat());
    assert_eq!([table("\u{fffd}".as_bytes()), table(b"\xff")], [["AA"], ["!2"]]);
}
