//! What can be asked of a generator.

use super::Span;
use crate::lianliankan::{Board, DEFAULT_BUDGET, Rules};
use crate::{Error, Game, Verdict};

/// How to make boards. Each field is the command-line flag of the same name, and `None` is its
/// default. Start from [`Options::default`] or [`Options::preset`] and set what you need.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Options {
    /// The name of a family; by default `scatter` or `uniform`.
    pub family: Option<String>,
    /// Keep only boards that are proved to have this verdict.
    pub verdict: Option<Verdict>,
    /// Matrix: walls, at least 32.
    pub walls: Option<Span>,
    /// Matrix: phones.
    pub phones: Option<Span>,
    /// Lian Lian Kan: rows.
    pub rows: Option<Span>,
    /// Lian Lian Kan: columns.
    pub cols: Option<Span>,
    /// Lian Lian Kan: kinds.
    pub kinds: Option<Span>,
    /// Lian Lian Kan: cards. With `copies` or `mask` the default is a full board.
    pub cards: Option<Span>,
    /// Lian Lian Kan: deal this many cards at a time, going round the kinds.
    pub copies: Option<usize>,
    /// Lian Lian Kan: a shape to deal into. Its stones stay. Its cards, if it has any, mark the
    /// cells to fill; otherwise every empty cell is filled.
    pub mask: Option<Board>,
    /// Lian Lian Kan: the rules that the boards are played under.
    pub rules: Rules,
    /// The nodes that proving one board's `verdict` may take.
    pub budget: u64,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            family: None,
            verdict: None,
            walls: None,
            phones: None,
            rows: None,
            cols: None,
            kinds: None,
            cards: None,
            copies: None,
            mask: None,
            rules: Rules::default(),
            budget: DEFAULT_BUDGET,
        }
    }
}

impl Options {
    /// The options that shape the boards and are set: each one's name, value and game.
    pub(crate) fn shaping(&self) -> Vec<(&'static str, String, Game)> {
        let span = |span: Option<Span>| span.map(|span| span.to_string());
        let all = [
            ("walls", span(self.walls), Game::Matrix),
            ("phones", span(self.phones), Game::Matrix),
            ("rows", span(self.rows), Game::LianLianKan),
            ("cols", span(self.cols), Game::LianLianKan),
            ("kinds", span(self.kinds), Game::LianLianKan),
            ("cards", span(self.cards), Game::LianLianKan),
            ("copies", span(self.copies.map(Span::from)), Game::LianLianKan),
            ("mask", self.mask.as_ref().map(Board::to_string), Game::LianLianKan),
        ];
        all.into_iter().filter_map(|(name, value, game)| Some((name, value?, game))).collect()
    }

    /// Refuses what belongs to another game.
    pub(crate) fn check_game(&self, game: Game) -> Result<(), Error> {
        let foreign = self.shaping().into_iter().find(|&(_, _, owner)| owner != game);
        let problem = if let Some((name, _, owner)) = foreign {
            format!("--{name} is an option of {owner}, not of {game}")
        } else if game == Game::Matrix && self.rules != Rules::default() {
            "--outside and --gravity are rules of lianliankan, not of matrix".to_owned()
        } else if let Some(verdict) =
            self.verdict.filter(|verdict| !game.verdicts().contains(verdict))
        {
            let verdicts = game.verdicts().map(Verdict::name).join(", ");
            format!("{verdict} is no verdict of {game}, which has {verdicts}")
        } else {
            return Ok(());
        };
        Err(Error::new(format!("{problem}; leave it out or name the other game")))
    }
}
