//! The options that each kind of request takes.

use super::LevelOptions;
use crate::Game;
use crate::generators::{Options, presets};
use crate::lianliankan::Rules;
use crate::parameters::{Flag, Parameters};
use crate::reading::Reading;
use crate::task::Task;

/// A kind of request.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Command {
    /// Draws boards, or deals levels, and solves them, as `boardsift survey` does.
    Survey,
    /// Solves the boards of files, as `boardsift solve` does.
    Solve,
    /// Makes boards, and does not solve them.
    #[doc(hidden)]
    Generate,
    /// Solves the caller's own boards.
    #[doc(hidden)]
    SolveGiven,
    /// Solves one board.
    #[doc(hidden)]
    SolveOne,
    /// Only reads boards.
    #[doc(hidden)]
    Read,
    /// Checks the verdicts in files.
    #[doc(hidden)]
    Check,
    /// Only names rules.
    #[doc(hidden)]
    Rules,
}

const BOARDS: &str = "Boards";
const CARDS: &str = Game::LianLianKan.title();
const INPUT: &str = "Input";
const LEVELS: &str = "Levels";
const RESULTS: &str = "Results";

/// The options that are no field of a struct: each one's commands, name, placeholder, heading and help.
#[rustfmt::skip]
const OTHERS: [(&[Command], &str, &str, &str, &str); 14] = {
    use Command::{Check, Generate, Read, Solve, SolveOne, Survey};
    [
        (&[Survey], "count", "N", BOARDS, "The number of boards (default: 100000; with `levels`, 1000 deals of each shape)"),
        (&[Generate], "count", "N", BOARDS, "The number of boards (default: 10; with `levels` or `reshuffle`, 1 of each)"),
        (&[Survey], "precision", "SHARE", BOARDS, "Instead of `count`: enough boards for the overall 95% intervals to have at most this half-width, such as 0.001"),
        (&[Survey, Generate], "seed", "S", BOARDS, "Board i depends on this, the options and i alone (default: a fresh one, which is printed)"),
        (&[Survey, Generate], "preset", "NAME", CARDS, "A real game's size, cards and rules; other flags override it"),
        (&[Generate], "difficulty", "SHARE", CARDS, "Aim at this share of games in which a player gets stuck; 0.1-0.9 rises from the first board to the last"),
        (&[Survey, Generate], "levels", "PATH...", LEVELS, "Deal a game's own levels, from these files and folders"),
        (&[Generate], "reshuffle", "PATH", LEVELS, "Deal each position's own cards again over its own cells"),
        (&[Generate], "keep-values", "", LEVELS, "With `format=json`, write each cell with the id that its level has for it"),
        (&[Generate], "unique", "", BOARDS, "Give no two boards that differ only by the names of their kinds and a symmetry of the rules"),
        (&[Survey, Generate, Solve, SolveOne, Read, Check], "override", "", INPUT, "Let the rules that are given here win over the files' own"),
        (&[Survey, Solve], "compress", "", RESULTS, "Write verdicts.csv.zst in place of verdicts.csv"),
        (&[Solve], "check", "", INPUT, "Compare with the .ans or .out file beside each file"),
        (&[Survey, Solve], "shard", "I/N", RESULTS, "Do only part I of N; boardsift report joins the parts"),
    ]
};

impl Command {
    /// Whether it makes boards of its own.
    pub(crate) fn draws_boards(self) -> bool {
        matches!(self, Self::Survey | Self::Generate)
    }

    /// Its options, in the order of its help.
    pub(crate) fn options(self) -> Vec<Flag> {
        let others = OTHERS.iter().filter(|(commands, ..)| commands.contains(&self));
        let other = |&(_, name, placeholder, heading, help): &(_, _, _, _, _)| {
            let choices = presets().filter(|_| name == "preset").map(|it| (it, "")).collect();
            Flag { name, placeholder, heading, help, choices }
        };
        let help = "Keep links inside, as the published POJ solution does; the statement does not say. It is the default";
        let inside =
            Flag { name: "inside", placeholder: "", heading: CARDS, help, choices: Vec::new() };
        let mut all: Vec<Flag> = others.map(other).collect();
        all.extend(Options::flags(BOARDS).filter(|_| self.draws_boards()));
        all.extend(Rules::flags(CARDS).chain([inside]));
        let heading = if self.draws_boards() { LEVELS } else { INPUT };
        all.extend(Reading::flags(heading).filter(|flag| match self {
            Self::Check => ["game", "empty", "stone", "padding"].contains(&flag.name),
            _ => self != Self::Rules,
        }));
        let has_gate =
            |flag: &Flag| self == Self::Survey && LevelOptions::GATES.contains(&flag.name);
        all.extend(LevelOptions::flags(LEVELS).filter(has_gate));
        all.extend(Task::flags(RESULTS).filter(|flag| match self {
            Self::Solve => true,
            Self::Survey | Self::SolveGiven => flag.name != "keep",
            Self::Generate => ["budget", "player"].contains(&flag.name),
            Self::SolveOne => flag.name == "budget",
            Self::Read | Self::Check | Self::Rules => false,
        }));
        all
    }
}
