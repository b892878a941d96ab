//! Boards for a running game: read or dealt on one thread, each with the way that the game writes it.

use super::deal::Dealt;
use super::unique::pick_unique;
use super::{Engine, Message, MessageKind, Request, Settings};
use crate::error::{Error, Result, bail, ensure};
use crate::lianliankan::{Board, Rules};
use crate::reading::levels::{OwnIds, deal_as_level, entries_of};
use crate::reading::single::only_entry;
use crate::reading::{Content, Context, Entry, LevelKeys, NoteKind, Part, Reading, clean_line};
use crate::{Game, Puzzle, Stop};
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

/// The most boards that are dealt into memory at once.
const MOST_BOARDS: u64 = 1_000_000;

const NO_BARE_BOARD: &str = "expected a string with one character a cell; pass numbers as arrays, and a level as an object, not as its JSON";

const NO_NUMBERS: &str = "`empty` and `stone` are for numbers; in a string, write * and #";

/// All that a level has beside its board and its rules.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Notation {
    /// The empty rings around the board, which the level's own rows and columns count too.
    pub padding: usize,
    name: Value,
    other_keys: Map<String, Value>,
    ids: Option<OwnIds>,
}

impl Notation {
    fn new(keys: &LevelKeys, ids: Option<OwnIds>) -> Self {
        let (name, other_keys) = (keys.name.clone(), keys.other_keys.clone());
        Self { padding: keys.padding, name, other_keys, ids }
    }

    /// The board, with its kinds called by their ids in reasons and pictures.
    pub fn name_kinds(&self, board: Board) -> Board {
        board.with_names(self.ids.iter().flat_map(OwnIds::names))
    }

    /// Refuses rules that its level could not be written with.
    pub fn check_rules(&self, rules: Rules) -> Result<()> {
        ensure!(
            self.padding == 0 || rules.outside,
            Options,
            "its padding is room for links, so they run `outside`"
        );
        Ok(())
    }

    /// The board as a level.
    pub fn write(self, board: &Board, rules: Rules) -> Value {
        let Self { padding, name, other_keys, ids } = self;
        let keys = LevelKeys { padding, name, other_keys, ..LevelKeys::default() };
        deal_as_level(board, rules, &keys, ids.as_ref(), None)
    }
}

impl Engine<'_> {
    /// A level, an array of rows, or a string of rows that are parted by `/` or by line ends.
    #[doc(hidden)]
    pub fn read_value(&mut self, settings: &Settings, given: Value) -> Result<(Puzzle, Notation)> {
        let context = context_with_ids(settings, &self.stop)?;
        let Context { reading, rules, .. } = &context;
        let rows = joined_rows(&given);
        let is_text = rows.is_some() && !given[0].is_array();
        let has_numbers = settings.has("empty") || settings.has("stone");
        ensure!(!(is_text && has_numbers), Options, "{NO_NUMBERS}");
        let entry = match rows.as_ref().and_then(|rows| reading.bare_board(rows, *rules)) {
            // As a level's grid, the rows of a Matrix board would pass for cards.
            Some(entry) if given.is_string() || is_matrix(&entry) => {
                if rows.is_some_and(|rows| rows.contains('0')) {
                    self.tell("read 0 in a string as a card; write * for an empty cell");
                }
                entry
            }
            None if given.is_string() => bail!(Board, "{NO_BARE_BOARD}"),
            _ => {
                let (mut entries, notes) = entries_of(vec![given], 1, &context);
                // Near its end, any game has cards of one kind only.
                let notes = notes.into_iter().filter(|note| note.kind != NoteKind::MayBeShape);
                notes.for_each(|note| self.tell(note.text));
                entries.remove(0).overridden(context.overrides)
            }
        };
        let (puzzle, notation) = with_notation(entry, reading)?;
        notation.check_rules(puzzle.rules())?;
        settings.note_on_rules(&puzzle).into_iter().for_each(|note| self.tell(note));
        Ok((puzzle, notation))
    }

    /// The one board of a text in any form.
    #[doc(hidden)]
    pub fn read_text(&mut self, settings: &Settings, text: &str) -> Result<(Puzzle, Notation)> {
        let context = context_with_ids(settings, &self.stop)?;
        let bare = context.reading.bare_board(text, context.rules).map(|it| Ok((it, Vec::new())));
        let (entry, notes) = bare.unwrap_or_else(|| only_entry(text, &context))?;
        notes.into_iter().for_each(|text| self.tell(text));
        with_notation(entry, &context.reading)
    }

    /// The boards that `generate` makes, level by level, with these levels in the place of the request's
    /// files. One that cannot be read gets a message.
    #[doc(hidden)]
    pub fn deal_values(
        &mut self,
        request: &Request,
        levels: Vec<Value>,
    ) -> Result<Vec<(Notation, Vec<Puzzle>)>> {
        let (entries, notes) = entries_of(levels, 1, &request.context(&self.stop));
        let part =
            Part { source: "levels".to_owned(), first: 1, entries, notes, ..Part::default() };
        let mut plan = self.plan_deals(request, vec![part])?;
        ensure!(
            plan.total <= MOST_BOARDS,
            Options,
            "the limit is {MOST_BOARDS} boards; lower `count`"
        );
        if request.dealing.is_some_and(|dealing| dealing.is_unique) {
            pick_unique(&mut plan, |count, hash| (0..count).map(hash).collect())?;
        }
        let mut levels = Vec::new();
        for (place, level) in plan.levels.iter().enumerate() {
            let (mut notation, mut boards, mut notes) = (None, Vec::new(), Vec::new());
            let in_level = |error: Error| level.label.iter().fold(error, Error::within);
            for index in 1..=level.count {
                let Dealt { puzzle, keys, ids, .. } =
                    plan.make(place, index, &mut notes).map_err(in_level)?;
                notation.get_or_insert_with(|| Notation::new(keys, ids.cloned()));
                boards.push(puzzle);
            }
            if let (Some(label), Some(Err(cause))) = (&level.label, &level.ids) {
                let text = format!(
                    "its deals have 0 for empty, -1 for a stone and kinds from 1, since {cause}"
                );
                notes.push(Message::new(MessageKind::Note, label, 0, &text));
            }
            notes.iter().for_each(&mut self.on_message);
            levels.push((notation.unwrap_or_default(), boards));
        }
        Ok(levels)
    }
}

/// Hands on each board of a text that has one a line, as the `board` column writes them.
pub fn read_lines(settings: &Settings, text: &str, mut take: impl FnMut(&Puzzle)) -> Result<()> {
    let Context { reading, rules, .. } = settings.request()?.context(&Stop::new());
    for (number, line) in (1..).zip(text.lines()).filter(|(_, line)| !line.trim().is_empty()) {
        if let Some(puzzle) = clean_line(line, reading.game) {
            take(&puzzle);
            continue;
        }
        // Lines with no `/` are more likely the rows of one board than boards of one row.
        let entry = reading.bare_board(line, rules).filter(|_| line.contains('/'));
        let cause = match entry.as_ref().map(Entry::puzzle) {
            Some(Ok(puzzle)) => {
                take(puzzle);
                continue;
            }
            Some(Err(invalid)) => invalid.message,
            None => "expected a board as rows joined by /".to_owned(),
        };
        bail!(Board, "line {number}: {cause}");
    }
    Ok(())
}

fn context_with_ids(settings: &Settings, stop: &Stop) -> Result<Context> {
    let mut context = settings.request()?.context(stop);
    context.keeps_ids = true;
    Ok(context)
}

fn with_notation(entry: Entry, reading: &Reading) -> Result<(Puzzle, Notation)> {
    let puzzle = entry.puzzle().map_err(|invalid| Error::board(invalid.reason()))?.clone();
    let plain = || LevelKeys { padding: reading.padding, ..LevelKeys::default() };
    let keys = entry.keys.map_or_else(plain, |keys| *keys);
    let ids = match &puzzle {
        Puzzle::LianLianKan(board, _) => Some(OwnIds::of_deal(board, &keys, reading)?),
        Puzzle::Matrix(_) => None,
    };
    Ok((puzzle, Notation::new(&keys, ids)))
}

/// The rows of a string, or of an array in which each is a string or an array of them, joined by `/`.
fn joined_rows(given: &Value) -> Option<String> {
    let text = |row: &Value| match row {
        Value::Array(cells) => cells.iter().map(Value::as_str).collect(),
        _ => row.as_str().map(str::to_owned),
    };
    let rows: Vec<String> = match given {
        Value::String(text) if text.contains("\":") => return None,
        Value::String(text) => {
            let lines = text.trim_start_matches('\u{feff}').trim().lines();
            lines.map(|line| line.trim().to_owned()).collect()
        }
        _ => given.as_array()?.iter().map(text).collect::<Option<_>>()?,
    };
    Some(rows.join("/"))
}

fn is_matrix(entry: &Entry) -> bool {
    match &entry.content {
        Content::Invalid(invalid) => invalid.game == Some(Game::Matrix),
        content => matches!(content, Content::Board(Puzzle::Matrix(_))),
    }
}
