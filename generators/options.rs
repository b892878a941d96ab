//! What can be asked of a generator.

use super::{Dealer, Span};
use crate::base::error::{Result, bail};
use crate::base::parameters::{Parameter, Parameters, parameters, settings_by_text};
use crate::lianliankan::{Board, DEFAULT_BUDGET, Holes, Rules};
use crate::{Game, Verdict};

parameters! {
    /// How to make boards. Each field is the command-line flag of the same name, and `None` is its
    /// default. Start from [`Options::default`] or [`Options::preset`] and set what you need.
    #[derive(Clone, Debug, PartialEq, Eq)]
    pub struct Options {
        /// How boards are made (default: scatter or uniform).
        family: Option<String> = None => "family" "NAME",
        /// Keep only boards that are proved to have this verdict.
        verdict: Option<Verdict> = None => "verdict" "VERDICT",
        /// Walls, as a number or a range drawn for each board; at least 32 (default: 32-40; in a
        /// maze, 32).
        walls: Option<Span> = None => "walls" "RANGE" Matrix,
        /// Phones (default: 1-4).
        phones: Option<Span> = None => "phones" "RANGE" Matrix,
        /// Rows, as a number or a range drawn for each board; up to 32 (default: 2-10).
        rows: Option<Span> = None => "rows" "RANGE" LianLianKan,
        /// Columns (default: 2-10).
        cols: Option<Span> = None => "cols" "RANGE" LianLianKan,
        /// Kinds; up to 62 (default: 1-4; with `copies` or `mask`, 4).
        kinds: Option<Span> = None => "kinds" "RANGE" LianLianKan,
        /// Cards; always even (default: any fill; with `copies` or `mask`, a full board).
        cards: Option<Span> = None => "cards" "RANGE" LianLianKan,
        /// Deal this many cards of a kind at a time (default: 2).
        copies: Option<usize> = None => "copies" "N" LianLianKan,
        /// How each kind is chosen; a level's own key wins (default: even with `copies`, a preset or
        /// levels, and otherwise covering).
        dealer: Option<Dealer> = None => "dealer" "NAME" LianLianKan,
        /// A shape to deal into. Its stones stay. Its cards, if it has any, mark the cells to fill;
        /// otherwise every empty cell is filled.
        mask: Option<Board> = None => "mask" "FILE" LianLianKan,
        /// What a sliding card does at a cell that the mask leaves empty.
        holes: Option<Holes> = None => "holes" "NAME" LianLianKan,
        /// Make each deal clearable by swapping a few cards. It is far quicker than `verdict=yes`, and its
        /// deals are easier. With both, a deal is mended only once the `budget` is spent.
        mend: bool = false => "mend" "" LianLianKan,
        /// Keep only boards whose verdict is the same with links inside and outside.
        unambiguous: bool = false => "unambiguous" "" LianLianKan,
    }
    and {
        /// Lian Lian Kan: the rules that the boards are played under.
        pub rules: Rules = Rules::default(),
        /// The nodes that proving one board's `verdict` may take.
        pub budget: u64 = DEFAULT_BUDGET,
    }
}

settings_by_text!(Board);

impl Options {
    pub(super) fn dealer_in_use(&self) -> Dealer {
        self.dealer.unwrap_or(if self.copies.is_some() { Dealer::Even } else { Dealer::Covering })
    }

    /// Refuses what belongs to another game, and what mending would undo.
    pub(crate) fn check_game(&self, game: Game) -> Result<()> {
        fn owned<T>(parameter: &Parameter<T>) -> Option<(&'static str, Game)> {
            Some((parameter.name, parameter.game?))
        }
        let mut set =
            self.changed().filter_map(owned).chain(self.rules.changed().filter_map(owned));
        let problem = if let Some((name, owner)) = set.find(|&(_, owner)| owner != game) {
            format!("`{name}` is an option of {owner}, not of {game}")
        } else if let Some(verdict) =
            self.verdict.filter(|verdict| !game.verdicts().contains(verdict))
        {
            let verdicts = game.verdicts().map(Verdict::name).join(", ");
            format!("{verdict} is no verdict of {game}, which has {verdicts}")
        } else {
            return self.check_mending();
        };
        bail!(Options, "{problem}; leave it out or name the other game")
    }

    fn check_mending(&self) -> Result<()> {
        let undone = [
            ("verdict", self.verdict.is_some_and(|verdict| verdict != Verdict::Yes)),
            ("unambiguous", self.unambiguous),
            ("family", self.family.as_ref().is_some_and(|name| name != "uniform")),
        ];
        match undone.iter().find(|(_, is_asked)| self.mend && *is_asked) {
            Some((name, _)) => {
                bail!(Options, "`mend` swaps cards, which would undo `{name}`; leave one out")
            }
            None => Ok(()),
        }
    }
}
