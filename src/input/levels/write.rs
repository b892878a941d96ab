//! Deals as levels that are read back as they were written.

use crate::base::error::{Result, bail, ensure};
use crate::base::row_col::RowCol;
use crate::input::cells::Written;
use crate::input::{ExtraIds, LevelKeys, Reading, WrittenIds};
use crate::lianliankan::board::{EMPTY, KINDS, STONE, is_card};
use crate::lianliankan::{Board, Gravity, Holes, Rules};
use serde_json::{Value, json};
use std::collections::{HashMap, HashSet};

/// A level's own value for each symbol of its boards.
#[derive(Clone, Debug, serde::Serialize, serde::Deserialize)]
pub struct OwnIds {
    by_symbol: HashMap<u8, Value>,
    extra: ExtraIds,
}

impl OwnIds {
    /// For a fixed deal, and for its shuffles.
    pub fn of_deal(board: &Board, level: &LevelKeys, reading: &Reading) -> Result<Self> {
        let id = |&symbol: &u8| {
            let name = board.name_of(symbol);
            let written = level.ids.as_ref().and_then(|ids| ids.kinds.get(&name).cloned());
            (
                symbol,
                written.unwrap_or_else(|| name.parse::<i64>().map_or(name.into(), Value::from)),
            )
        };
        Self::new(
            board.cells().iter().filter(|&&cell| is_card(cell)).map(id).collect(),
            level,
            reading,
        )
    }

    /// A shape's kinds count from 1, or by their place in its `counts`, unless it lists `values`.
    pub fn of_shape(kinds: usize, level: &LevelKeys, reading: &Reading) -> Result<Self> {
        let places: Vec<usize> = match &level.stock.counts {
            Some(counts) => (0..counts.len()).filter(|&place| counts[place] > 0).collect(),
            None => (0..kinds).collect(),
        };
        let id = |place: usize| match level.ids.as_ref().and_then(|ids| ids.listed.as_ref()) {
            None => Ok(Value::from(place + 1)),
            Some(listed) if place < listed.len() => Ok(listed[place].clone()),
            Some(_) => bail!(Board, "its values has no id for kind {}", place + 1),
        };
        let ids = KINDS.iter().zip(places).map(|(&symbol, place)| Ok((symbol, id(place)?)));
        Self::new(ids.collect::<Result<_>>()?, level, reading)
    }

    /// For a shape as it is written. Its one kind marks the cells to deal into: with the id that its grid
    /// has in the first of them, or else with the first id that is free.
    pub fn of_outline(level: &LevelKeys, reading: &Reading) -> Result<Self> {
        let written = level.ids.iter().flat_map(|ids| ids.kinds.values());
        let listed = level.ids.iter().flat_map(|ids| ids.listed.iter().flatten().take(1));
        let with_fill = |fill: Value| Self::new(HashMap::from([(KINDS[0], fill)]), level, reading);
        let mut tries =
            written.chain(listed).cloned().chain([1, 2].map(Value::from)).map(with_fill);
        tries.find(Result::is_ok).unwrap_or_else(|| with_fill(3.into()))
    }

    fn new(mut ids: HashMap<u8, Value>, level: &LevelKeys, reading: &Reading) -> Result<Self> {
        let WrittenIds { empty, stone, extra, .. } = level.ids.clone().unwrap_or_default();
        let text =
            |value: &Value| Written::of(value).map(|written| written.text()).unwrap_or_default();
        let mut taken: HashSet<String> = ids.values().map(text).collect();
        ensure!(taken.len() == ids.len(), Board, "its values has an id twice");
        let kinds = taken.clone();
        let firsts = [(EMPTY, &empty), (STONE, &stone)]
            .into_iter()
            .filter_map(|(symbol, id)| Some((symbol, id.as_ref()?)));
        for (symbol, value) in firsts.chain(extra.cells.iter().map(|(_, symbol, id)| (*symbol, id)))
        {
            taken.insert(text(value));
            if kinds.contains(&text(value)) {
                let key = if symbol == EMPTY { "empty" } else { "stone" };
                bail!(
                    Board,
                    "its {key} is {value}, and so is a kind; list other ids under the key values"
                );
            }
        }
        // What the level has no value for gets the usual one, or the next that is free.
        for (symbol, own, usual) in [(EMPTY, empty, reading.empty), (STONE, stone, reading.stone)] {
            let mut free = (0..)
                .map(|step| usual.wrapping_sub(step))
                .filter(|id| taken.insert(id.to_string()));
            ids.insert(symbol, own.unwrap_or_else(|| free.next().into()));
        }
        Ok(Self { by_symbol: ids, extra })
    }

    /// The kinds' ids as text, for [`Board::with_names`].
    pub fn names(&self) -> impl Iterator<Item = (char, String)> {
        let kinds = self.by_symbol.iter().filter(|(symbol, _)| is_card(**symbol));
        kinds.filter_map(|(&symbol, id)| Some((symbol.into(), Written::of(id)?.text())))
    }

    pub fn of_symbol(&self, symbol: u8) -> Option<&Value> {
        self.by_symbol.get(&symbol)
    }

    /// The id of the symbol in this cell, which counts the padding.
    fn in_cell(&self, cell: RowCol, symbol: u8, slides: bool) -> Option<&Value> {
        let ExtraIds { cells, sliding } = &self.extra;
        let place =
            cells.binary_search_by_key(&(cell, symbol), |(cell, symbol, _)| (*cell, *symbol));
        let as_written = place.ok().map(|place| &cells[place].2);
        as_written.or(sliding.as_ref().filter(|_| slides)).or(self.of_symbol(symbol))
    }

    /// All the ids of an empty cell or of a stone, the usual one first.
    fn all_of(&self, symbol: u8) -> Vec<Value> {
        let mut all = Vec::from_iter(self.of_symbol(symbol).cloned());
        for (_, its_symbol, id) in &self.extra.cells {
            if *its_symbol == symbol && !all.contains(id) {
                all.push(id.clone());
            }
        }
        all
    }

    /// Whether [`Board::numbers`] writes some cell of this board with another id.
    pub fn differ_from_numbers(&self, board: &Board) -> bool {
        let differs = |(symbol, number): (&u8, i64)| {
            self.by_symbol
                .get(symbol)
                .is_some_and(|id| *id != number && (is_card(*symbol) || id.is_number()))
        };
        let has_extra = self.extra.cells.iter().any(|(_, _, id)| id.is_number());
        has_extra || board.cells().iter().zip(board.numbers().concat()).any(differs)
    }
}

/// One line of JSON: the level's name, its grid with any padding, its rules, and its other keys.
/// Without `ids`, the grid has [`Board::numbers`].
pub fn json_deal(
    board: &Board,
    rules: Rules,
    level: &LevelKeys,
    ids: Option<&OwnIds>,
    aim: Option<f64>,
) -> String {
    let fields = fields_of_deal(board, rules, level, ids, aim).into_iter();
    let fields = fields.map(|(key, value)| format!("{}: {value}", Value::from(key)));
    format!("{{{}}}", Vec::from_iter(fields).join(", "))
}

/// A deal as a level, in a JSON value.
pub fn deal_as_level(
    board: &Board,
    rules: Rules,
    level: &LevelKeys,
    ids: Option<&OwnIds>,
    aim: Option<f64>,
) -> Value {
    let mut object = json!({});
    fields_of_deal(board, rules, level, ids, aim)
        .into_iter()
        .for_each(|(key, value)| object[key] = value);
    object
}

fn fields_of_deal<'a>(
    board: &Board,
    rules: Rules,
    level: &'a LevelKeys,
    ids: Option<&OwnIds>,
    aim: Option<f64>,
) -> Vec<(&'a str, Value)> {
    let (padding, grid) = (level.padding, grid_of(board, level.padding, ids));
    let listed =
        |cells: Vec<RowCol>| {
            json!((!cells.is_empty()).then(|| Vec::from_iter(
                cells.iter().map(|(row, col)| [row + padding, col + padding])
            )))
        };
    // Alone, `null` would be an absent key, unless it names empty cells that are there.
    let has_null = grid.iter().flatten().any(Value::is_null);
    let named = |symbol: u8| {
        Some(match &ids?.all_of(symbol)[..] {
            [id] if !id.is_null() || symbol == EMPTY && has_null => id.clone(),
            all => json!(all),
        })
    };
    let some = |value: Value| Some(value).filter(|value| !value.is_null());
    // Without the key, a reader would have to guess whether its empty cells are holes.
    let may_have_holes = rules.gravity != Gravity::None && board.cells().contains(&EMPTY);
    let (holes, hole_cells) = match board.holes() {
        Holes::Fill if !may_have_holes => (None, None),
        Holes::Fill if Holes::are_made_by(level.holes) => (level.holes, Some(json!([]))),
        sort => (Some(sort), some(listed(board.hole_cells()))),
    };
    let fields = [
        ("name", some(level.name.clone())),
        ("outside", Some(rules.outside.into())),
        ("gravity", Some(rules.gravity.to_string().into())),
        ("holes", holes.map(|sort| json!(sort))),
        ("padding", (padding > 0).then(|| padding.into())),
        ("difficulty", aim.map(|aim| json!((aim * 1e6).round() / 1e6))),
        ("empty", named(EMPTY)),
        ("stone", named(STONE)),
        ("grid", Some(json!(grid))),
        ("frozen_cells", some(listed(board.frozen()))),
        ("sliding_stones", some(listed(board.sliding_stones()))),
        ("hole_cells", hole_cells),
    ];
    let own = fields.into_iter().filter_map(|(key, value)| Some((key, value?)));
    own.chain(level.other_keys.iter().map(|(key, value)| (key.as_str(), value.clone()))).collect()
}

/// The rows, with their padding. Without `ids`, they have [`Board::numbers`].
fn grid_of(board: &Board, padding: usize, ids: Option<&OwnIds>) -> Vec<Vec<Value>> {
    let (numbers, sliding) = (board.numbers(), board.sliding_stones());
    let id = |row: usize, col: usize| {
        let inner = (row.wrapping_sub(padding), col.wrapping_sub(padding));
        let (symbol, number) = match inner {
            (row, col) if row < board.rows() && col < board.cols() => {
                (board.cells()[row * board.cols() + col], numbers[row][col])
            }
            _ => (EMPTY, 0),
        };
        let slides = symbol == STONE && sliding.contains(&inner);
        ids.and_then(|ids| ids.in_cell((row, col), symbol, slides).cloned())
            .unwrap_or(number.into())
    };
    let row = |row: usize| (0..board.cols() + 2 * padding).map(|col| id(row, col)).collect();
    (0..board.rows() + 2 * padding).map(row).collect()
}
