//! Boards for a running game: read or dealt on one thread, each with the way that the game writes it.

use super::deal::Dealt;
use super::unique::pick_unique;
use super::{Engine, Message, MessageKind, Request, Settings};
use crate::error::{Error, Result, ensure};
use crate::lianliankan::{Board, Rules};
use crate::reading::levels::{OwnIds, deal_as_level};
use crate::reading::single::{self, Single};
use crate::reading::{Context, LevelKeys, Reading};
use crate::{Puzzle, Stop};
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

/// The most boards that are dealt into memory at once.
const MOST_BOARDS: u64 = 1_000_000;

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
        self.with_notation(single::of_value(given, &context)?, &context.reading)
    }

    /// The one board of a text in any form. The rules of the settings are only for a board that has none.
    #[doc(hidden)]
    pub fn read_text(&mut self, settings: &Settings, text: &str) -> Result<(Puzzle, Notation)> {
        let mut context = context_with_ids(settings, &self.stop)?;
        context.folder_rules = std::mem::take(&mut context.rule_flags);
        self.with_notation(single::of_text(text, &context)?, &context.reading)
    }

    fn with_notation(&mut self, mut read: Single, reading: &Reading) -> Result<(Puzzle, Notation)> {
        read.notes.drain(..).for_each(|text| self.tell(text));
        let plain = || LevelKeys { padding: reading.padding, ..LevelKeys::default() };
        let keys = read.entry.keys.take().map_or_else(plain, |keys| *keys);
        let puzzle = read.into_puzzle()?;
        let ids = match &puzzle {
            Puzzle::LianLianKan(board, _) => Some(OwnIds::of_deal(board, &keys, reading)?),
            Puzzle::Matrix(_) => None,
        };
        let notation = Notation::new(&keys, ids);
        notation.check_rules(puzzle.rules()).map(|()| (puzzle, notation))
    }

    /// The boards that `generate` makes, level by level, with these levels in the place of the request's
    /// files. One that cannot be read gets a message.
    #[doc(hidden)]
    pub fn deal_values(
        &mut self,
        request: &Request,
        levels: Vec<Value>,
    ) -> Result<Vec<(Notation, Vec<Puzzle>)>> {
        let part = single::of_levels("levels".to_owned(), 1, levels, &request.context(&self.stop));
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
    let context = settings.request()?.context(&Stop::new());
    for (number, line) in (1..).zip(text.lines()).filter(|(_, line)| !line.trim().is_empty()) {
        // Lines with no `/` are more likely the rows of one board than boards of one row.
        ensure!(line.contains('/'), Board, "line {number}: expected a board as rows joined by /");
        let read = single::of_line(line.trim(), &context).and_then(Single::into_puzzle);
        take(&read.map_err(|error| error.within(format_args!("line {number}")))?);
    }
    Ok(())
}

fn context_with_ids(settings: &Settings, stop: &Stop) -> Result<Context> {
    let mut context = settings.request()?.context(stop);
    context.purpose.keeps_ids = true;
    Ok(context)
}
