//! From a board's cells and keys to its content. Every form and every driver comes this way.

use super::cell_lists::CellLists;
use super::cells::{self, Written};
use super::holes::{own_sort, with_holes};
use super::key_types::CellList;
use super::keys::Sorted;
use super::legend::Legend;
use super::levels::ids::written_ids;
use super::notes::Notes;
use super::rules::{Overruled, Settled, settle};
use super::{Content, Context, Entry, MOST_PADDING, NamedRules, NoteKind, WrittenIds};
use crate::base::error::{Error, Result, bail, ensure};
use crate::lianliankan::board::{
    Mark, Obstacle, STONE, Token, check_size, inside_padding, is_symbol, sort_of_holes,
    split_obstacles,
};
use crate::lianliankan::{Board, Holes};
use crate::{Game, Puzzle};
use std::collections::BTreeSet;

/// A Lian Lian Kan board as some form has found it.
pub struct Draft<'a> {
    pub level: &'a Sorted,
    /// `None` for a level that gives only its size.
    pub rows: Option<Vec<Vec<Written>>>,
    /// The words of its `rules` column, if it has one.
    pub rules_text: Option<&'a str>,
    pub is_shape: bool,
}

/// What a draft comes to.
pub struct Made {
    pub content: Content,
    pub padding: usize,
    pub overruled: Overruled,
    pub holes: Option<Holes>,
    pub lists_holes: bool,
    /// Present if the run keeps them.
    pub ids: Option<WrittenIds>,
    /// The defaults that it is worth telling of.
    pub notes: Vec<&'static str>,
}

impl Draft<'_> {
    /// An error that lies in one row has that row's number.
    pub fn make(self, context: &Context) -> Result<Made> {
        let (listed, obstacles) = self.listed_rules()?;
        let listed_holes = sort_of_holes(obstacles.iter().map(|&(mark, _)| mark));
        let own_holes = own_sort(&self.level.keys, listed_holes)?;
        let Settled { rules, padding, holes, overruled } =
            settle(self.own_rules(listed, context)?, self.own_padding()?, own_holes, context)?;
        // A `rules` column names every hole that there is.
        let holes = holes.or(self.rules_text.map(|_| Holes::Fill));
        let rows = self.rows.as_deref().unwrap_or_default();
        let legend = Legend::new(self.level, &context.reading, self.is_shape).for_cells(rows);
        let (board, notes) = match &self.rows {
            Some(rows) => (
                self.board_of_rows(rows, padding, &legend)?,
                legend.defaults_applied(rows).collect(),
            ),
            None => (self.board_of_size(padding)?, Vec::new()),
        };
        let board = with_listed_obstacles(board, &obstacles, padding)?;
        let lists_holes = listed_holes.is_some() || self.level.keys.hole_cells.is_some();
        let board = with_holes(board, holes, &self.level.keys, padding, context)?;
        let content = match self.is_shape {
            true => Content::Shape(Box::new((board, rules))),
            false => Content::Board(Puzzle::LianLianKan(board, rules)),
        };
        let ids = context.purpose.keeps_ids.then(|| written_ids(&self.level.keys, rows, &legend));
        Ok(Made { content, padding, overruled, holes, lists_holes, ids, notes })
    }

    fn listed_rules(&self) -> Result<(NamedRules, Vec<Obstacle>)> {
        let words = self.rules_text.unwrap_or_default().to_lowercase();
        let (rules, obstacles) = split_obstacles(&words)?;
        let keys = &self.level.keys;
        for (mark, keyed) in [
            (Mark::Frozen, &keys.frozen_cells),
            (Mark::Sliding, &keys.sliding_stones),
            (Mark::Hole(Holes::Stop), &keys.hole_cells),
            (Mark::Hole(Holes::Skip), &keys.hole_cells),
        ] {
            let listed = obstacles.iter().filter(|(its_mark, _)| *its_mark == mark);
            let listed =
                BTreeSet::from_iter(listed.map(|&(_, (row, col))| [row as i64, col as i64]));
            let agrees = |CellList(cells): &CellList| listed == cells.iter().copied().collect();
            let agree = listed.is_empty() || keyed.as_ref().is_none_or(agrees);
            ensure!(agree, Board, "its rules and one of its lists name different cells; keep one");
        }
        Ok((NamedRules::listed_in(&words, rules), obstacles))
    }

    fn own_rules(&self, listed: NamedRules, context: &Context) -> Result<NamedRules> {
        let keys = &self.level.keys;
        let keyed = NamedRules { outside: keys.outside, gravity: keys.gravity.flatten() };
        let agree = keyed.or(listed) == listed.or(keyed);
        ensure!(agree, Board, "its rules disagree with its outside or its gravity; keep one");
        let of_folder =
            if self.rules_text.is_some() { NamedRules::default() } else { context.folder_rules };
        Ok(keyed.or(listed).or(of_folder))
    }

    fn own_padding(&self) -> Result<Option<usize>> {
        match self.level.keys.padding {
            Some(padding) if padding > MOST_PADDING => {
                bail!(Board, "its padding is {padding}; the limit is {MOST_PADDING}")
            }
            padding => Ok(padding),
        }
    }

    fn cell_lists(&self, size: [usize; 2], padding: usize) -> Result<CellLists> {
        let mut lists = CellLists::new(&self.level.keys, size, padding)?;
        if self.is_shape {
            lists.empty_the_holes();
        }
        Ok(lists)
    }

    fn board_of_size(&self, padding: usize) -> Result<Board> {
        let keys = &self.level.keys;
        let (Some(rows), Some(cols)) = (keys.rows, keys.cols) else {
            bail!(Board, "without a grid it needs both rows and cols")
        };
        check_size(rows.saturating_sub(2 * padding), cols.saturating_sub(2 * padding))?;
        let lists = self.cell_lists([rows, cols], padding)?;
        let unlisted = if lists.has_fill { Token::Empty } else { Token::Kind("A".to_owned()) };
        let token = |cell| lists.token(cell).unwrap_or_else(|| unlisted.clone());
        let row = |row| Vec::from_iter((padding..cols - padding).map(|col| token((row, col))));
        lists.mark(Board::from_tokens(&Vec::from_iter((padding..rows - padding).map(row)))?)
    }

    fn board_of_rows(
        &self,
        rows: &[Vec<Written>],
        padding: usize,
        legend: &Legend,
    ) -> Result<Board> {
        let keys = &self.level.keys;
        let outer = [rows.len(), rows.iter().map(Vec::len).max().unwrap_or(0)];
        let inner = outer.map(|side| side.saturating_sub(2 * padding).max(side.min(1)));
        check_size(inner[0], inner[1])?;
        let lists = self.cell_lists(outer, padding)?;
        let tokens_of = |(row, cells): (usize, &Vec<Written>)| {
            let token =
                |(col, cell)| lists.token((row, col)).map_or_else(|| legend.token(cell), Ok);
            let tokens: Result<Vec<_>, _> = cells.iter().enumerate().map(token).collect();
            tokens.map_err(|why| Error::in_row(row, why))
        };
        let tokens = rows.iter().enumerate().map(tokens_of).collect::<Result<Vec<_>>>()?;
        if let Some(ambiguity) = legend.ambiguity(rows) {
            bail!(Board, "{ambiguity}");
        }
        let board = Board::from_tokens(&inside_padding(&tokens, padding, &Token::Empty)?)?;
        for (axis, (name, said)) in
            [("rows", keys.rows), ("cols", keys.cols)].into_iter().enumerate()
        {
            if let Some(said) = said.filter(|&said| said != outer[axis] && said != inner[axis]) {
                bail!(Board, "its {name} is {said}, but its grid has {}", outer[axis]);
            }
        }
        lists.mark(board)
    }
}

/// Adds the ice, the sliding stones and the holes of a `rules` column, whose cells count the padding too.
fn with_listed_obstacles(board: Board, obstacles: &[Obstacle], padding: usize) -> Result<Board> {
    let inward = |&(mark, (row, col)): &Obstacle| {
        let cell = row.checked_sub(padding).zip(col.checked_sub(padding));
        cell.map(|cell| (mark, cell))
            .ok_or_else(|| Error::board("its rules list a cell of the padding"))
    };
    board.with_obstacles(&obstacles.iter().map(inward).collect::<Result<Vec<_>>>()?)
}

impl Made {
    /// Its entry, which has no keys yet. `label` names a level in the notes, or is empty.
    pub fn into_entry(self, line: u64, label: &str, notes: &mut Notes) -> Entry {
        for text in self.notes {
            notes.add_about(label, NoteKind::Plain, line, text);
        }
        if self.overruled.any() {
            let text = "the board has rules of its own, which win over those given; `override` changes that";
            notes.add_about(label, NoteKind::Plain, line, text);
        }
        let Self { content, overruled, holes, .. } = self;
        Entry { line, content, overruled, holes, claim: None, keys: None }
    }
}

/// The entry of a board that has no keys. `line_of` gives the line of each row, for a fault in it.
pub fn keyless_entry(
    rows: Vec<Vec<Written>>,
    line: u64,
    line_of: impl Fn(usize) -> Option<u64>,
    context: &Context,
    notes: &mut Notes,
) -> Entry {
    let is_shape = context.purpose.deals_every_grid;
    let draft = Draft { level: &Sorted::default(), rows: Some(rows), rules_text: None, is_shape };
    match draft.make(context) {
        Ok(made) => made.into_entry(line, "", notes),
        Err(error) => Entry::of_error(Game::LianLianKan, line, line_of, &error),
    }
}

/// The entry of keyless rows that have one character a cell.
pub fn entry_of_characters(
    rows: &[impl AsRef<str>],
    line: u64,
    line_of: impl Fn(usize) -> Option<u64>,
    context: &Context,
    notes: &mut Notes,
) -> Entry {
    if let Some((board, rules)) =
        clean_board(rows.iter().map(AsRef::as_ref)).zip(context.verbatim_rules())
    {
        return Entry::new(line, Puzzle::LianLianKan(board, rules));
    }
    let cells = rows.iter().map(|row| cells::by_character(row.as_ref())).collect();
    keyless_entry(cells, line, line_of, context, notes)
}

/// The fast path: a rectangle of the very symbols that boards print as, which needs no note.
#[inline]
pub fn clean_board<'a>(rows: impl Iterator<Item = &'a str>) -> Option<Board> {
    let (mut cells, mut cols, mut height) = (Vec::new(), None, 0);
    for row in rows {
        if *cols.get_or_insert(row.len()) != row.len() {
            return None;
        }
        cells.extend_from_slice(row.as_bytes());
        height += 1;
    }
    let is_clean = check_size(height, cols?).is_ok() && are_clean(&cells);
    is_clean.then(|| Board::from_symbols(cols.unwrap_or(1), cells))
}

/// Whether each byte is a symbol, and they are not digits alone with a 0 among them.
#[inline]
pub fn are_clean(cells: &[u8]) -> bool {
    let are_symbols = cells.iter().fold(true, |so_far, &cell| so_far & is_symbol(cell));
    let needs_note = || {
        cells.iter().all(|&cell| cell.is_ascii_digit() || cell == STONE) && cells.contains(&b'0')
    };
    are_symbols && !needs_note()
}
