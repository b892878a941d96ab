//! Writes puzzles in every form, as people and their programs would. Reading must give the same
//! puzzles or a finding, and never other puzzles.

use super::{Context, NoteKind, Reader, Syntax};
use crate::Puzzle;
use crate::base::rng::SeededRng;
use crate::base::row_col::RowCol;
use crate::base::testing::{Seen, for_cases};
use crate::lianliankan::{Board, Cell, Gravity, Rules};
use serde_json::{Value, json};

const TITLES: [&str; 12] = [
    "Boards",
    "Level 1",
    "LEVELS",
    "Easy",
    "HARD",
    "My pack, v2",
    "第一关",
    "# notes",
    "Stage1",
    "and/or",
    "2026-12-31",
    "Total",
];
const NAMES: [&str; 7] = ["Pond", "Average", "Sum", "Grid", "Board", "7", "a, \"b\""];

/// A deal as numbers: 0 is empty, -1 is a stone, and the kinds are from 1 to 9.
struct Deal {
    cells: Vec<Vec<i64>>,
    rules: Rules,
    frozen: Vec<RowCol>,
}

impl Deal {
    /// One in four has a card without a partner.
    fn any(rng: &mut SeededRng, has_keys: bool) -> Self {
        let (rows, cols) = (rng.between(2, 5), rng.between(2, 6));
        let mut cells = vec![0; rows * cols];
        for pair in cells.chunks_exact_mut(2) {
            pair.fill(rng.pick(&[-1, 0, 1, 1, 2, 2, 3, 4, 9]));
        }
        cells[..2].fill(1);
        cells[0] += i64::from(rng.one_in(4));
        rng.shuffle(&mut cells);
        let is_iced = |&cell: &usize| has_keys && cells[cell] > 0 && rng.one_in(12);
        let frozen =
            (0..rows * cols).filter(is_iced).map(|cell| (cell / cols, cell % cols)).collect();
        let gravity = rng.pick(&[Gravity::None, Gravity::Down]);
        let rules = if has_keys { Rules::new(rng.one_in(2), gravity) } else { Rules::default() };
        Self { cells: cells.chunks(cols).map(<[i64]>::to_vec).collect(), rules, frozen }
    }

    fn puzzle(&self) -> Puzzle {
        let cell = |&number: &i64| match number {
            0 => Cell::Empty,
            -1 => Cell::Stone,
            kind => Cell::Card(kind as u8),
        };
        let board = Board::new(self.cells[0].len(), self.cells.iter().flatten().map(cell)).unwrap();
        Puzzle::LianLianKan(board.with_frozen(self.frozen.clone()).unwrap(), self.rules)
    }

    fn characters(&self, kinds: &[u8]) -> Vec<String> {
        let character = |&number: &i64| match number {
            0 => '*',
            -1 => '#',
            kind => char::from(kinds[kind as usize - 1]),
        };
        self.cells.iter().map(|row| row.iter().map(character).collect()).collect()
    }

    fn numbers(&self, separator: &str) -> Vec<String> {
        let row = |row: &Vec<i64>| Vec::from_iter(row.iter().map(i64::to_string)).join(separator);
        self.cells.iter().map(row).collect()
    }

    /// Its keys, other than those of its cells.
    fn keys(&self, name: &str) -> Vec<(&'static str, Value)> {
        vec![
            ("name", json!(name)),
            ("reward", json!(50)),
            ("outside", json!(self.rules.outside)),
            ("gravity", json!(self.rules.gravity.to_string())),
            ("frozen_cells", json!(self.frozen)),
        ]
    }
}

/// The key as someone else would write it. One time in forty, that is with a slip.
fn respelt(key: &str, rng: &mut SeededRng) -> String {
    let key = if key.len() > 6 && rng.one_in(40) {
        key[..3].to_owned() + &key[4..]
    } else {
        key.to_owned()
    };
    match rng.below(5) {
        0 => key.to_uppercase(),
        1 => key.replace("_c", "C"),
        2 => key[..1].to_uppercase() + &key[1..].replace('_', " ") + "?",
        _ => key,
    }
}

/// Boards of many lines, each perhaps under a title.
fn blocks(boards: Vec<Vec<String>>, rng: &mut SeededRng) -> String {
    let (has_titles, mut text) = (rng.one_in(3), String::new());
    for rows in boards {
        text.extend(has_titles.then(|| format!("{}\n", rng.pick(&TITLES))));
        text += &(rows.join("\n") + rng.pick(&["\n\n", "\n\n\n"]));
    }
    text
}

fn table(levels: Vec<Vec<(&str, Value)>>, rng: &mut SeededRng) -> String {
    let separator = rng.pick(b",;\t|");
    let mut writer = csv::WriterBuilder::new().delimiter(separator).from_writer(Vec::new());
    let mut order = Vec::from_iter(0..levels[0].len());
    rng.shuffle(&mut order);
    writer.write_record(order.iter().map(|&place| respelt(levels[0][place].0, rng))).unwrap();
    for level in &levels {
        let field = |value: &Value| value.as_str().map_or(value.to_string(), str::to_owned);
        writer.write_record(order.iter().map(|&place| field(&level[place].1))).unwrap();
    }
    String::from_utf8(writer.into_inner().unwrap()).unwrap()
}

fn object(level: Vec<(&str, Value)>, rng: &mut SeededRng) -> Value {
    level.into_iter().map(|(key, value)| (respelt(key, rng), value)).collect()
}

/// The keys that give a deal's cells, in one of the ways that a level can.
fn cell_keys(deal: &Deal, way: usize, kinds: &[u8]) -> Vec<(&'static str, Value)> {
    let size = [("rows", json!(deal.cells.len())), ("cols", json!(deal.cells[0].len()))];
    let (grid, sizes) = match way {
        0 => (json!(deal.cells), 0..0),
        1 => (json!(deal.characters(kinds)), 0..0),
        2 => (json!(deal.characters(kinds)), 1..2),
        3 => (json!(deal.cells.concat()), 1..2),
        4 => (json!(deal.numbers(",").join(";")), 0..0),
        5 => (json!(deal.characters(kinds).join(",")), 0..1),
        6 => (json!(deal.characters(kinds).concat()), 0..2),
        _ => (json!(deal.numbers(" ").join("\n")), 0..2),
    };
    [&[("grid", grid)], &size[sizes]].concat()
}

fn any_file(rng: &mut SeededRng) -> (String, Vec<Puzzle>) {
    let form = rng.below(8);
    let deals = Vec::from_iter((0..rng.between(1, 4)).map(|_| Deal::any(rng, form >= 4)));
    let (kinds, way) = (rng.pick(&[b"BCDEFGHIJ", b"123456789", b"qrstuvwxy"]), rng.below(8));
    let separator = rng.pick(&[" ", ",", ";", "\t", ", ", "|"]);
    let characters = || deals.iter().map(|deal| deal.characters(kinds));
    let mut levels = |cells: &dyn Fn(&Deal) -> Vec<(&'static str, Value)>| {
        Vec::from_iter(deals.iter().map(|deal| [cells(deal), deal.keys(rng.pick(&NAMES))].concat()))
    };
    let text = match form {
        0 => blocks(characters().collect(), rng),
        1 => blocks(deals.iter().map(|deal| deal.numbers(separator)).collect(), rng),
        2 => {
            let sized = |rows: Vec<String>| {
                [vec![format!("{} {}", rows.len(), rows[0].len())], rows].concat()
            };
            blocks(characters().map(sized).collect(), rng)
        }
        3 => characters().map(|rows| rows.join("/") + rng.pick(&["\n", "\n\n"])).collect(),
        4 => table(levels(&|deal| cell_keys(deal, way, kinds)), rng),
        5 => {
            let rows = |deal: &Deal| {
                if way < 4 { deal.characters(kinds) } else { deal.numbers(separator) }
            };
            table(levels(&|deal| vec![("board", json!(rows(deal).join("/")))]), rng)
        }
        6 => levels(&|deal| cell_keys(deal, way, kinds))
            .into_iter()
            .map(|level| format!("{}\n", object(level, rng)))
            .collect(),
        _ => {
            let levels = levels(&|deal| cell_keys(deal, way, kinds)).into_iter();
            format!("{:#}\n", Value::from_iter(levels.map(|level| object(level, rng))))
        }
    };
    let text = if rng.one_in(6) { format!("```\n{text}```\n") } else { text };
    // The last is double spacing, as a program on Windows writes it.
    let line_end = rng.pick(&["\n", "\n", "\r\n", "\r\n", "\n\n", "\r\r\n"]);
    let title = rng.one_in(3).then(|| rng.pick(&TITLES).to_owned() + rng.pick(&["\n", "\n\n"]));
    let text = (title.unwrap_or_default() + &text).replace('\n', line_end);
    (text, deals.iter().map(Deal::puzzle).collect())
}

/// The cells, with each kind named by the first cell that has it, and the rules.
fn without_names(puzzle: &Puzzle) -> String {
    let text = puzzle.to_string();
    let rename = |cell: char| {
        if cell.is_alphanumeric() { format!("{:?}", text.find(cell)) } else { cell.into() }
    };
    String::from_iter(text.chars().map(rename)) + &puzzle.rules_text()
}

#[test]
fn any_form_gives_the_same_puzzles_or_a_finding() {
    let read_whole = Seen::default();
    for_cases(1, 10_000, |rng| {
        let (text, puzzles) = any_file(rng);
        let mut reader = Reader::of_bytes(text.as_str(), Syntax::Text, &Context::default());
        let entries = Vec::from_iter(reader.by_ref());
        let read = Vec::from_iter(
            entries.iter().filter_map(|entry| entry.puzzle().ok().map(without_names)),
        );
        let written = Vec::from_iter(puzzles.iter().map(without_names));
        let has_finding = read.len() < entries.len()
            || reader.take_notes().iter().any(|note| note.kind == NoteKind::Finding);
        if has_finding {
            let mut rest = written.iter();
            assert!(
                read.iter().all(|puzzle| rest.any(|other| other == puzzle)),
                "{text}\n{entries:?}"
            );
        } else {
            assert!(read == written, "{text}\n{entries:?}");
            read_whole.add();
        }
    });
    read_whole.at_least(8500);
}
