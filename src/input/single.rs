//! Boards that a caller has in memory: as text, as numbers, or as values.

use super::cells::Written;
use super::content::keyless_entry;
use super::forms::{line, matrix};
use super::levels::{Found, check_filter, level};
use super::notes::Notes;
use super::{Audit, Context, Entry, MOST_PADDING, Note, NoteKind, Part, Reader, Reading, Syntax};
use crate::base::error::{Error, Result, bail, ensure};
use crate::lianliankan::{Board, Rules};
use crate::{Game, Puzzle, Stop};
use serde_json::Value;

impl Reading {
    /// Refuses options that contradict each other, and a filter that does not compile.
    pub fn check(&self) -> Result<(), Error> {
        let Self { game, format, empty, stone, .. } = *self;
        ensure!(
            stone != empty || self.named_ids()[1].is_none(),
            Options,
            "`empty` and `stone` are both {empty}; give each its own number"
        );
        ensure!(
            game.zip(format).is_none_or(|(game, form)| form.holds(game)),
            Options,
            "that `format` does not hold that `game`; leave one out"
        );
        ensure!(self.padding <= MOST_PADDING, Options, "the limit of `padding` is {MOST_PADDING}");
        ensure!(self.map.is_some() || !self.raw, Options, "`raw` is for a filter; pass `map` too");
        self.map.as_deref().map_or(Ok(()), check_filter)
    }

    /// The one board that `text` holds, as rows joined by `/` or in any form of a file.
    pub fn parse(&self, text: &str, rules: Rules) -> Result<Puzzle> {
        self.check()?;
        of_text(text, &Context::new(self.clone(), rules, Stop::new()))?.into_puzzle()
    }

    /// The Lian Lian Kan board with these numbers, row by row.
    pub fn parse_numbers(&self, cols: usize, numbers: &[i64], rules: Rules) -> Result<Puzzle> {
        of_numbers(cols, numbers, &Context::new(self.clone(), rules, Stop::new()))
    }
}

/// One valid board, and the notes on it.
pub struct Single {
    pub entry: Entry,
    pub notes: Vec<String>,
}

impl Single {
    /// A caller that gets one board has no place for a finding, so here that is an error.
    fn new(entry: Entry, notes: Vec<Note>) -> Result<Self> {
        entry.puzzle().map_err(|invalid| Error::board(invalid.reason()))?;
        if let Some(finding) = notes.iter().find(|note| note.kind == NoteKind::Finding) {
            bail!(Board, "{}", finding.text);
        }
        if let Some(finding) = Audit::of_entries([&entry]).findings().first() {
            bail!(Options, "{finding}");
        }
        // Near its end, any game has cards of one kind only.
        let notes = notes.into_iter().filter(|note| note.kind != NoteKind::MayBeShape);
        Ok(Self { entry, notes: notes.map(|note| note.text).collect() })
    }

    /// For an entry that `read` makes, with the notes that it adds.
    fn read_by(read: impl FnOnce(&mut Notes) -> Entry) -> Result<Self> {
        let mut notes = Notes::default();
        let entry = read(&mut notes);
        notes.sum_up();
        Self::new(entry, notes.take())
    }

    pub fn into_puzzle(self) -> Result<Puzzle> {
        self.entry.into_puzzle().map_err(|invalid| Error::board(invalid.reason()))
    }
}

/// Rows joined by `/`, or the text of a file that has one board.
pub fn of_text(text: &str, context: &Context) -> Result<Single> {
    let Reading { format, map, .. } = &context.reading;
    let bare = text.trim();
    let is_line =
        line::fits(bare) || !bare.contains([',', ';']) && !bare.contains(char::is_whitespace);
    if format.is_none() && map.is_none() && is_line && !bare.starts_with(['[', '{']) {
        return of_line(bare, context);
    }
    let mut entries = Reader::of_bytes(text, Syntax::Text, context);
    let first = entries.next().ok_or_else(|| Error::board("the text holds no board"))?;
    let is_alone = first.puzzle().is_err() || entries.next().is_none();
    ensure!(is_alone, Board, "the text holds more than one board");
    Single::new(first, entries.take_all_notes())
}

/// Rows joined by `/`.
#[inline]
pub fn of_line(text: &str, context: &Context) -> Result<Single> {
    match line::clean(text, context) {
        Some(puzzle) => Ok(Single { entry: Entry::new(0, puzzle), notes: Vec::new() }),
        None => Single::read_by(|notes| line::entry(text, 0, context, notes)),
    }
}

/// A level, an array of rows, or a string of rows that are parted by `/` or by line ends.
pub fn of_value(given: Value, context: &Context) -> Result<Single> {
    if let Value::String(text) = &given {
        let lines = text.trim_start_matches('\u{feff}').trim().lines().map(str::trim);
        let rows = Vec::from_iter(lines).join("/");
        ensure!(
            !rows.contains([' ', '"']),
            Board,
            "expected a string with one character a cell; pass numbers as arrays, and a level as an object, not as its JSON"
        );
        return of_line(&rows, context);
    }
    if let Some((cols, numbers)) =
        rectangle_of_numbers(&given).filter(|_| !context.purpose.keeps_ids)
    {
        let entry = Entry::new(0, of_numbers(cols, &numbers, context)?);
        return Ok(Single { entry, notes: Vec::new() });
    }
    match matrix_rows(&given, context.reading.game) {
        Some(rows) => of_line(&rows.join("/"), context),
        None => {
            let is_matrix = context.reading.game == Some(Game::Matrix);
            ensure!(!is_matrix, Board, "a Matrix board is written in rows of characters");
            Single::read_by(|notes| level::entry(Found::of_value(0, given), 1, context, notes))
        }
    }
}

/// The width and the cells of an array whose rows are arrays of integers, all of one length.
fn rectangle_of_numbers(given: &Value) -> Option<(usize, Vec<i64>)> {
    let (cols, mut numbers) = (given[0].as_array()?.len(), Vec::new());
    for row in given.as_array()? {
        for cell in row.as_array().filter(|row| row.len() == cols)? {
            numbers.push(cell.as_i64()?);
        }
    }
    Some((cols, numbers))
}

/// The rows of an array, if they are Matrix's. As a level's grid, they would pass for cards.
fn matrix_rows(given: &Value, known: Option<Game>) -> Option<Vec<String>> {
    let text = |row: &Value| match row {
        Value::Array(cells) => cells.iter().map(Value::as_str).collect(),
        _ => row.as_str().map(str::to_owned),
    };
    let rows: Vec<String> = given.as_array()?.iter().map(text).collect::<Option<_>>()?;
    known.map_or_else(|| matrix::resembles(&rows), |game| game == Game::Matrix).then_some(rows)
}

/// The Lian Lian Kan board with these numbers, row by row.
pub fn of_numbers(cols: usize, numbers: &[i64], context: &Context) -> Result<Puzzle> {
    let Reading { game, empty, stone, padding, .. } = context.reading;
    ensure!(
        game != Some(Game::Matrix),
        Board,
        "a Matrix board is written in characters, not numbers"
    );
    // The fast path: with no border of -1, and no id that has flip bits, there is one reading.
    let has_one_reading =
        numbers.first() != Some(&-1) && numbers.iter().all(|&number| number < 1 << 28);
    if let Some(rules) = context.keyless_rules().filter(|_| padding == 0 && has_one_reading) {
        let board = Board::from_numbers(cols, numbers, [empty, stone])?;
        return Ok(Puzzle::LianLianKan(board, rules));
    }
    let row = |row: &[i64]| row.iter().copied().map(Written::Number).collect();
    let rows = numbers.chunks(cols.max(1)).map(row).collect();
    Single::read_by(|notes| keyless_entry(rows, 0, |_| None, context, notes))?.into_puzzle()
}

/// The levels that these values are, numbered from `first`.
pub fn of_levels(source: String, first: u64, levels: Vec<Value>, context: &Context) -> Part {
    let mut notes = Notes::default();
    let entry =
        |(number, level)| level::entry(Found::of_value(0, level), number, context, &mut notes);
    let entries = (first..).zip(levels).map(entry).collect();
    notes.sum_up();
    Part { source, first, entries, notes: notes.take(), ..Part::default() }
}

#[test]
fn numbers_are_read_as_their_text_is() {
    crate::base::testing::for_cases(1, 1000, |rng| {
        let (cols, most) = (rng.between(3, 9), rng.pick(&[2, 9, 40]));
        let (empty, format) = (rng.pick(&[0, 5]), Some(super::Form::Numbers));
        let reading = Reading { empty, format, ..Reading::default() };
        let count = cols * rng.between(2, 9);
        let mut numbers = Vec::from_iter((0..count).map(|_| rng.below(most) as i64 - 1));
        if rng.one_in(4) {
            let is_border =
                |cell: &usize| *cell < cols || cell + cols >= count || (cell + 1) % cols < 2;
            (0..count).filter(is_border).for_each(|cell| numbers[cell] = -1);
        }
        let row = |row: &[i64]| Vec::from_iter(row.iter().map(i64::to_string)).join(",");
        let text = Vec::from_iter(numbers.chunks(cols).map(row)).join("\n");
        assert_eq!(
            reading.parse_numbers(cols, &numbers, Rules::default()).ok(),
            reading.parse(&text, Rules::default()).ok()
        );
    });
}
