//! A CSV file with a `board` column, such as a `verdicts.csv` that a spreadsheet has saved again.

use super::input::Input;
use super::{level_table, line, matrix};
use crate::base::error::{Error, Result, bail, ensure};
use crate::base::text::{quoted, without_mark};
use crate::input::content::{Draft, clean_board};
use crate::input::keys::{Key, Sorted, has_letters_of, repeated};
use crate::input::levels::level::level_keys;
use crate::input::lines::{Fault, NOT_UTF8};
use crate::input::notes::Notes;
use crate::input::table::{BOARD, CsvTable, Row};
use crate::input::{Content, Context, DERIVED_COLUMNS, Entry, LevelKeys, USUAL_COLUMNS};
use crate::lianliankan::Board;
use crate::{Game, Puzzle, Verdict};

/// Columns that only describe a board, its place or its verdict.
const IDLE_COLUMNS: [&str; 7] =
    ["kinds", "cards", "counts", "index", "proof", "solution", "verdict"];
/// The keys that the fast path knows.
const SIMPLE_KEYS: [&str; 3] = ["rows", "cols", "name"];

pub struct BoardTable {
    table: CsvTable,
    columns: Columns,
    /// The `rules` field of the last row that was read the plain way, and what it came to.
    last_rules: Option<(String, Entry)>,
}

/// The places of the columns. A name that is repeated has more than one.
struct Columns {
    board: Vec<usize>,
    game: Vec<usize>,
    rules: Vec<usize>,
    verdict: Vec<usize>,
    /// The columns that are keys of a level, or slips for one.
    keys: Vec<usize>,
    /// The places of each column that the run keeps.
    kept: Vec<Vec<usize>>,
    /// The place of each of the [`SIMPLE_KEYS`], if no other key is there and no column is repeated.
    simple: Option<[Option<usize>; 3]>,
}

impl Columns {
    /// It tells `notes` of the columns that are not read.
    fn of(table: &CsvTable, context: &Context, notes: &mut Notes) -> Self {
        let header = table.header();
        let is_ours = header.iter().take(USUAL_COLUMNS.len()).eq(USUAL_COLUMNS);
        let kept_places = |name: &String| {
            let places = table.places_of(name);
            let exact =
                Vec::from_iter(places.iter().copied().filter(|&place| header[place] == *name));
            if exact.is_empty() { places } else { exact }
        };
        let kept = Vec::from_iter(context.keep.iter().map(kept_places));
        let missing = context.keep.iter().zip(&kept).filter(|(_, places)| places.is_empty());
        notes.keys_not_found = missing.map(|(name, _)| name.clone()).collect();
        if context.purpose.takes_verdicts {
            notes.keys_not_found.retain(|name| !DERIVED_COLUMNS.contains(&name.as_str()));
        }

        // `keep` may have copied the keys of a padded level, or its grid, beside the bare board.
        let has_copies = context.purpose.reads_results
            || is_ours
                && ["padding", "grid", "fill"].iter().any(|key| !table.places_of(key).is_empty());
        let [board, game, rules, verdict] =
            [BOARD, "game", "rules", "verdict"].map(|name| table.places_of(name));
        let mut keys = Vec::new();
        for (place, name) in header.iter().enumerate().filter(|(_, name)| !name.is_empty()) {
            let is_idle = IDLE_COLUMNS.iter().any(|idle| has_letters_of(name, idle));
            let is_copy = has_copies && place >= USUAL_COLUMNS.len() && name != "name";
            if is_idle
                || is_copy
                || [&board, &game, &rules].iter().any(|read| read.contains(&place))
            {
                continue;
            }
            if Key::named(name).is_some() || Key::near(name).next().is_some() {
                keys.push(place);
            } else if !is_ours && !kept.iter().any(|places| places.contains(&place)) {
                notes.add_unread_key(name);
            }
        }
        notes.name_unread_keys();

        let simple = SIMPLE_KEYS
            .map(|key| keys.iter().copied().find(|&place| has_letters_of(&header[place], key)));
        let is_simple = simple.iter().flatten().count() == keys.len()
            && [&board, &game, &rules].into_iter().chain(&kept).all(|places| places.len() <= 1);
        Self { board, game, rules, verdict, keys, kept, simple: is_simple.then_some(simple) }
    }
}

impl BoardTable {
    pub fn new(table: CsvTable, line: u64, input: &mut Input) -> Result<Self, Fault> {
        let columns = Columns::of(&table, &input.context, &mut input.notes);
        let lacks = |name: &str| {
            Err(Fault { line, message: format!("found no column named {name} in the header") })
        };
        if columns.board.is_empty() {
            return lacks(BOARD);
        } else if input.context.purpose.reads_verdicts && columns.verdict.is_empty() {
            return lacks("verdict");
        }
        Ok(Self { table, columns, last_rules: None })
    }

    /// Every row that is invalid has keys. A fault of the whole file has none.
    pub fn read(&mut self, input: &mut Input) -> Result<Option<Entry>, Fault> {
        let entry = self.read_row(input)?;
        Ok(if input.context.purpose.takes_verdicts {
            entry.map(|entry| self.with_claim(entry))
        } else {
            entry
        })
    }

    /// A kept field of the row in hand, whose entry has no keys.
    #[inline]
    pub fn kept_field(&self, place: usize) -> &str {
        self.columns.kept[place]
            .first()
            .map_or("", |&column| without_mark(self.table.field(column)))
    }

    /// The entry of the row in hand, which must have a verdict of its board's game.
    fn with_claim(&self, entry: Entry) -> Entry {
        let Ok(game) = entry.puzzle().map(Puzzle::game) else { return entry };
        let claim = self.field(&self.columns.verdict, false).and_then(|word| {
            let wrong = || {
                Error::board(format!(
                    "found {}, expected a verdict of {}",
                    quoted(word),
                    game.title()
                ))
            };
            Verdict::named(word).filter(|verdict| verdict.game() == game).ok_or_else(wrong)
        });
        match claim {
            Ok(verdict) => Entry { claim: Some(verdict), ..entry },
            Err(error) => Entry {
                keys: entry.keys,
                ..Entry::invalid(Some(game), entry.line, error.to_string())
            },
        }
    }

    fn read_row(&mut self, input: &mut Input) -> Result<Option<Entry>, Fault> {
        loop {
            let (line, read) = match self.table.next(&mut input.lines, &mut input.notes)? {
                None => return Ok(None),
                Some(Row::Header) => {
                    self.columns = Columns::of(&self.table, &input.context, &mut input.notes);
                    self.last_rules = None;
                    continue;
                }
                Some(Row::Invalid { line, message }) => (line, Err(Error::board(message))),
                Some(Row::Fields { line, is_damaged }) => {
                    if !is_damaged && let Some(entry) = self.clean_entry(line, &input.context) {
                        return Ok(Some(entry));
                    }
                    (line, self.plain_entry(line, is_damaged, input))
                }
            };
            let refuse = |error: Error| Entry {
                keys: Some(Box::default()),
                ..Entry::invalid(None, line, error.to_string())
            };
            return Ok(Some(read.unwrap_or_else(refuse)));
        }
    }

    /// The fast path: a board in the symbols that it prints as, under the rules of the row before it.
    fn clean_entry(&self, line: u64, context: &Context) -> Option<Entry> {
        let [rows, cols, name] = self.columns.simple?;
        let field = |places: &[usize]| places.first().map_or("", |&place| self.table.field(place));
        let text = Some(field(&self.columns.board))
            .filter(|text| text.bytes().any(|byte| byte == b'/'))?;
        let game = match field(&self.columns.game) {
            "" => context.reading.game,
            name => Some(name.parse().ok()?),
        };
        let entry = match line::clean_matrix(text, game) {
            Some(puzzle) => Entry::new(line, puzzle),
            None => {
                let (rules_text, last) = self.last_rules.as_ref()?;
                let is_cards = game.map_or_else(
                    || !matrix::resembles(&line::rows(text)),
                    |game| game == Game::LianLianKan,
                );
                context
                    .verbatim_rules()
                    .filter(|_| is_cards && rules_text == field(&self.columns.rules))?;
                let puzzle =
                    Puzzle::LianLianKan(clean_board(text.split('/'))?, last.puzzle().ok()?.rules());
                Entry { overruled: last.overruled, holes: last.holes, ..Entry::new(line, puzzle) }
            }
        };
        let facts = entry.puzzle().ok()?.size();
        let agrees = |(place, found): (Option<usize>, usize)| {
            place
                .map(|place| self.table.field(place))
                .is_none_or(|said| said.is_empty() || said.parse() == Ok(found))
        };
        if ![rows, cols].into_iter().zip(facts).all(agrees) {
            return None;
        }
        let name =
            name.map(|place| without_mark(self.table.field(place))).filter(|name| !name.is_empty());
        let copies_kept = !self.columns.kept.is_empty() && !context.purpose.borrows_kept_fields;
        let keys = (name.is_some() || copies_kept).then(|| {
            let kept =
                self.columns.kept.iter().map(|places| without_mark(field(places)).to_owned());
            Box::new(LevelKeys { name: name.into(), kept: kept.collect(), ..LevelKeys::default() })
        });
        Some(Entry { keys, ..entry })
    }

    /// The field of a column that may be repeated.
    fn field(&self, places: &[usize], is_damaged: bool) -> Result<&str> {
        let mut filled =
            places.iter().map(|&place| self.table.field(place)).filter(|field| !field.is_empty());
        let field = filled.next().unwrap_or_default();
        ensure!(
            filled.all(|other| other == field),
            Board,
            "{}",
            repeated(&self.table.header()[places[0]])
        );
        ensure!(!is_damaged || !field.contains(char::REPLACEMENT_CHARACTER), Board, "{NOT_UTF8}");
        Ok(without_mark(field))
    }

    fn plain_entry(&mut self, line: u64, is_damaged: bool, input: &mut Input) -> Result<Entry> {
        let (context, field) = (&input.context, |places: &[usize]| self.field(places, is_damaged));
        let mut fields = Vec::new();
        for &place in &self.columns.keys {
            let (name, text) = (&self.table.header()[place], field(&[place])?);
            fields.extend(
                (!text.is_empty()).then(|| (name.clone(), level_table::value(name, text, &[]))),
            );
        }
        let level = Sorted::new(fields);
        let kept = self.columns.kept.iter().map(|places| field(places).map(str::to_owned));
        let mut keys = LevelKeys {
            kept: kept.collect::<Result<_>>()?,
            other_keys: Default::default(),
            ..level_keys(&level)
        };
        let rules_text = field(&self.columns.rules)?;
        let claim = Verdict::named(field(&self.columns.verdict).unwrap_or_default());
        let row = BoardRow {
            text: field(&self.columns.board)?,
            rules_text: (!self.columns.rules.is_empty()).then_some(rules_text),
            claim,
            level: &level,
        };
        let game = match field(&self.columns.game)? {
            "" => context.reading.game,
            name => Some(name.to_lowercase().parse()?),
        };
        level.unread().for_each(|name| input.notes.add_unread_key(name));
        let entry = match row.check(context) {
            Err(error) => Entry::invalid(game, line, error.to_string()),
            Ok(()) if row.game(game) == Game::Matrix => row.matrix_entry(line, game),
            Ok(()) => match row.draft(context).and_then(|draft| draft.make(context)) {
                Ok(mut made) => {
                    (keys.padding, keys.ids) = (made.padding, made.ids.take());
                    made.into_entry(line, "", &mut input.notes)
                }
                Err(error) => Entry::of_error(Game::LianLianKan, line, |_| None, &error),
            },
        };
        if matches!(&entry.content, Content::Board(puzzle @ Puzzle::LianLianKan(..)) if !puzzle.has_obstacles())
        {
            self.last_rules = Some((rules_text.to_owned(), entry.clone()));
        }
        Ok(Entry { keys: Some(Box::new(keys)), ..entry })
    }
}

/// What one row says of its board.
struct BoardRow<'a> {
    text: &'a str,
    /// `None` if its file has no such column.
    rules_text: Option<&'a str>,
    claim: Option<Verdict>,
    level: &'a Sorted,
}

impl<'a> BoardRow<'a> {
    fn is_shape(&self, context: &Context) -> bool {
        context.purpose.deals_every_grid || self.level.has("fill")
    }

    fn check(&self, context: &Context) -> Result<()> {
        ensure!(!self.text.is_empty(), Board, "the row has no board");
        if let Some(fault) = self.level.fault(self.is_shape(context), context.purpose) {
            bail!(Board, "{fault}");
        }
        for other in ["grid", "fill_cells"] {
            ensure!(!self.level.has(other), Board, "it has both a board and {other}; keep one");
        }
        ensure!(
            self.text.contains('/') || self.is_one_row(),
            Board,
            "found {}, expected rows joined by /; a spreadsheet may have changed it, and if not, give it cols",
            quoted(self.text)
        );
        Ok(())
    }

    /// A spreadsheet turns `11/22` into a date, and `0110` into 110. So text without a `/` is a board
    /// only if its size, its pairs or a verdict on it vouch for that.
    fn is_one_row(&self) -> bool {
        let is_digit = |character: char| character.is_ascii_digit();
        let may_be_number = self.text.starts_with(is_digit) || self.text.ends_with(is_digit);
        let pairs_off = self.text.parse::<Board>().is_ok_and(|board| board.odd_kind().is_none());
        let has_size = self.level.has("cols") || self.level.has("rows") && !may_be_number;
        has_size || pairs_off || self.claim.is_some() && !may_be_number
    }

    /// Rules, or a verdict of Lian Lian Kan, tell cards that only look a little like Matrix.
    fn game(&self, named: Option<Game>) -> Game {
        let shows_cards = self.rules_text.is_some_and(|words| !words.is_empty())
            || ["outside", "gravity", "frozen_cells"].iter().any(|key| self.level.has(key))
            || self.claim.is_some_and(|verdict| verdict.game() == Game::LianLianKan);
        let rows = line::rows(self.text);
        let is_matrix =
            if shows_cards { matrix::has_pieces(&rows) } else { matrix::resembles(&rows) };
        named.unwrap_or(if is_matrix { Game::Matrix } else { Game::LianLianKan })
    }

    fn matrix_entry(&self, line: u64, named: Option<Game>) -> Entry {
        let entry = line::matrix_entry(self.text, line, named);
        let said = [self.level.keys.rows, self.level.keys.cols];
        match entry.puzzle() {
            Ok(puzzle)
                if said
                    .iter()
                    .zip(puzzle.size())
                    .any(|(said, side)| said.is_some_and(|said| said != side)) =>
            {
                Entry::invalid(
                    Some(Game::Matrix),
                    line,
                    "its rows or its cols disagree with its board",
                )
            }
            _ => entry,
        }
    }

    fn draft(&self, context: &Context) -> Result<Draft<'a>> {
        let rows = Some(line::cells(self.text)?);
        Ok(Draft {
            level: self.level,
            rows,
            rules_text: self.rules_text,
            is_shape: self.is_shape(context),
        })
    }
}

#[test]
fn the_fast_path_reads_what_the_plain_one_does() {
    use crate::input::{Reader, Syntax};
    use crate::lianliankan::Gravity;
    const CHASE: &str = "AA.M...P/########/########/########/########/########/########/########";
    crate::base::testing::for_cases(1, 300, |rng| {
        let mut context = Context::default();
        context.rule_flags.outside = rng.pick(&[None, Some(true), Some(false)]);
        context.rule_flags.gravity = rng.pick(&[None, Some(Gravity::Up)]);
        (context.overrides, context.keep) = (rng.one_in(3), vec!["id".to_owned()]);
        let mut row = || {
            let game = rng.pick(&["", "", "matrix", "lianliankan", "LLK"]);
            let rules = rng.pick(&["", "", "outside", "gravity-down", "frozen@r1c1"]);
            let board =
                rng.pick(&["AB/BA", "AA/BB", "A./.A", "10/01", "AB/B", "A#A/#A#/A#A", CHASE]);
            format!("{game},{rules},{board},{},a,7,\n", rng.pick(&["", "2", "8"]))
        };
        let rows = String::from_iter((0..20).map(|_| row()));
        // A column of some key, even a blank one, keeps the fast path out.
        let [fast, plain] = ["", "padding"].map(|last| {
            let text = format!("game,rules,board,cols,name,id,{last}\n{rows}");
            let show = |entry: Entry| {
                let kept = entry.keys.as_ref().map(|keys| keys.kept.clone());
                format!("{:?} {:?} {} {kept:?}", entry.content, entry.overruled, entry.name())
            };
            Vec::from_iter(Reader::of_bytes(text, Syntax::Text, &context).map(show))
        });
        assert_eq!(fast, plain);
    });
}
