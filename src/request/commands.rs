//! The options that each kind of request takes.

use super::LevelOptions;
use super::dealing::DealColumns;
use super::options::RunOptions;
use super::task::Task;
use crate::base::parameters::{Flag, Parameters};
use crate::generators::Options;
use crate::input::Reading;
use crate::lianliankan::Rules;

/// A kind of request. It decides which options [`Settings`](super::Settings) takes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Command {
    /// Draws boards, or deals levels, and solves them, as `boardsift survey` does.
    Survey,
    /// Solves the boards of files, as `boardsift solve` does.
    Solve,
    /// Makes boards, as `boardsift generate` does.
    Generate,
    /// Solves the caller's own boards.
    SolveGiven,
    /// Solves one board, as `boardsift explain` does.
    SolveOne,
    /// Only reads boards.
    Read,
    /// Only names rules.
    Rules,
    /// Checks the verdicts in files, as `boardsift check` does.
    Check,
}

// The headings of the help. An option of one game stands under that game's title.
const BOARDS: &str = "Boards";
const INPUT: &str = "Input";
const LEVELS: &str = "Levels";
const RESULTS: &str = "Results";

impl Command {
    /// Whether it makes boards of its own.
    pub(crate) fn draws_boards(self) -> bool {
        matches!(self, Self::Survey | Self::Generate)
    }

    /// Its options, in the order of its help.
    pub(crate) fn options(self) -> Vec<Flag> {
        let mut all = Vec::new();
        for &(heading, names) in self.run_options() {
            all.extend(RunOptions::flags(heading).filter(|flag| names.contains(&flag.name)));
        }
        all.extend(Options::flags(BOARDS).filter(|flag| match flag.name {
            // It is among the options of reading too.
            "holes" => false,
            // Mended deals are easier than others, so their shares would mislead.
            "mend" => self == Self::Generate,
            _ => self.draws_boards(),
        }));
        all.extend(Rules::flags(BOARDS));
        all.extend(RunOptions::flags(BOARDS).filter(|flag| flag.name == "inside"));
        let heading = if self.draws_boards() { LEVELS } else { INPUT };
        all.extend(Reading::flags(heading).filter(|flag| match self {
            Self::Check => ["game", "empty", "stone", "padding", "holes"].contains(&flag.name),
            _ => self != Self::Rules,
        }));
        let is_gate = |flag: &Flag| LevelOptions::GATES.contains(&flag.name);
        all.extend(
            LevelOptions::flags(LEVELS).filter(|flag| self == Self::Survey && is_gate(flag)),
        );
        all.extend(Task::flags(RESULTS).filter(|flag| match self {
            Self::Solve => true,
            Self::Survey => flag.name != "keep",
            Self::SolveGiven => !["keep", "only"].contains(&flag.name),
            Self::Generate => ["budget", "player"].contains(&flag.name),
            Self::SolveOne => flag.name == "budget",
            Self::Read | Self::Check | Self::Rules => false,
        }));
        all.extend(DealColumns::flags(RESULTS).filter(|_| self == Self::Generate));
        all
    }

    /// The names of the [`RunOptions`] that it takes, under their headings.
    fn run_options(self) -> &'static [(&'static str, &'static [&'static str])] {
        match self {
            Self::Survey => &[
                (BOARDS, &["count", "precision", "seed", "preset", "vary"]),
                (LEVELS, &["levels", "override"]),
                (RESULTS, &["compress", "shard"]),
            ],
            Self::Generate => &[
                (BOARDS, &["count", "seed", "preset", "difficulty", "unique"]),
                (LEVELS, &["levels", "reshuffle", "keep-values", "override"]),
            ],
            Self::Solve => &[(INPUT, &["override", "check"]), (RESULTS, &["compress", "shard"])],
            Self::SolveOne | Self::Read | Self::Check => &[(INPUT, &["override"])],
            Self::SolveGiven | Self::Rules => &[],
        }
    }
}
