//! The two games behind one face. Everything above this folder handles a [`Puzzle`] of either.

mod canonical;
pub mod symmetry;

use crate::lianliankan::board::{CONTEST_KINDS, CONTEST_SIDE};
use crate::lianliankan::{self, Gravity, Meter, Outcome, Rules};
use crate::matrix::board::SIDE;
use crate::{Error, Game, Stop, Verdict, matrix};
use std::fmt;

/// The effort of a chunk of work: about a thousand of the quickest boards, or one of the slowest.
pub(crate) const CHUNK_EFFORT: usize = 1024;

/// A board of either game, with the rules to play it under. It prints as its rows joined by `/`.
///
/// ```
/// use boardsift::lianliankan::{DEFAULT_BUDGET, Rules};
/// use boardsift::{Puzzle, Verdict};
///
/// let puzzle = Puzzle::LianLianKan("AB/BA".parse()?, Rules::default());
/// assert_eq!(puzzle.verdict(DEFAULT_BUDGET), Verdict::No);
/// # Ok::<(), boardsift::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Puzzle {
    /// A Matrix board.
    Matrix(matrix::Board),
    /// A Lian Lian Kan board.
    LianLianKan(lianliankan::Board, Rules),
}

/// What reports say about a board before it is solved. `None` does not apply to its game.
#[derive(Clone, Copy)]
pub(crate) struct Facts {
    pub rows: usize,
    pub cols: usize,
    /// Stones count as walls.
    pub walls: usize,
    pub phones: Option<usize>,
    pub cards: Option<usize>,
    pub kinds: Option<usize>,
}

impl Puzzle {
    /// The game that it belongs to.
    pub fn game(&self) -> Game {
        match self {
            Self::Matrix(_) => Game::Matrix,
            Self::LianLianKan(..) => Game::LianLianKan,
        }
    }

    /// Solves it within `budget` nodes. Matrix needs none.
    #[inline]
    pub fn verdict(&self, budget: u64) -> Verdict {
        self.verdict_and_nodes(budget, None).0
    }

    #[inline]
    pub(crate) fn verdict_and_nodes(&self, budget: u64, stop: Option<&Stop>) -> (Verdict, u64) {
        match self {
            Self::Matrix(board) => {
                let (verdict, sweeps) = matrix::solve_counting(board);
                (verdict, sweeps.into())
            }
            Self::LianLianKan(board, rules) => {
                let outcome = lianliankan::decide(board, *rules, Meter::until(budget, stop), false);
                (outcome.verdict, outcome.nodes)
            }
        }
    }

    /// Solves it for a caller that has no place to say that memory was refused. Matrix gives no moves.
    #[inline]
    pub(crate) fn try_solve(
        &self,
        budget: u64,
        stop: &Stop,
        with_moves: bool,
    ) -> Result<Outcome, Error> {
        let found = match self {
            Self::Matrix(board) => {
                let (verdict, sweeps) = matrix::solve_counting(board);
                return Ok(Outcome { verdict, moves: Vec::new(), nodes: sweeps.into() });
            }
            Self::LianLianKan(board, rules) => {
                lianliankan::decide(board, *rules, Meter::until(budget, Some(stop)), with_moves)
            }
        };
        if found.verdict == Verdict::Unknown && found.nodes < budget && !stop.is_requested() {
            let why = lianliankan::why_unknown(found.nodes, budget);
            return Err(Error::new(crate::ErrorKind::Memory, why));
        }
        Ok(found)
    }

    pub(crate) fn from_rows(
        game: Game,
        rules: Rules,
        rows: &[impl AsRef<str>],
    ) -> Result<Self, Error> {
        Ok(match game {
            Game::Matrix => Self::Matrix(matrix::Board::from_rows(rows)?),
            Game::LianLianKan => Self::LianLianKan(lianliankan::Board::from_rows(rows)?, rules),
        })
    }

    /// Reads what `Display` and [`Self::rules_text`] write.
    pub(crate) fn from_columns(game: Game, rules: &str, board: &str) -> Result<Self, Error> {
        let (rules, obstacles) = lianliankan::board::split_obstacles(rules)?;
        Ok(match Self::from_rows(game, rules, &board.split('/').collect::<Vec<_>>())? {
            Self::LianLianKan(board, _) => {
                Self::LianLianKan(board.with_obstacles(&obstacles)?, rules)
            }
            other => other,
        })
    }

    /// As in the `rules` column: its [rules](Self::rules), and then any ice, sliding stones and holes.
    pub fn rules_text(&self) -> String {
        self.spelt_with(self.rules())
    }

    /// The `rules` column, given the text of its rules.
    pub(crate) fn spelt_with(&self, rules: impl fmt::Display) -> String {
        match self {
            Self::Matrix(_) => rules.to_string(),
            Self::LianLianKan(board, _) => board.rules_text(rules),
        }
    }

    #[inline]
    pub(crate) fn has_obstacles(&self) -> bool {
        matches!(self, Self::LianLianKan(board, _) if board.has_obstacles())
    }

    /// The rules that it is played under. Matrix has no variants, so its are always the default.
    #[inline]
    pub fn rules(&self) -> Rules {
        match self {
            Self::Matrix(_) => Rules::default(),
            Self::LianLianKan(_, rules) => *rules,
        }
    }

    /// Its rows and its columns.
    #[inline]
    pub(crate) fn size(&self) -> [usize; 2] {
        match self {
            Self::Matrix(_) => [SIDE; 2],
            Self::LianLianKan(board, _) => [board.rows(), board.cols()],
        }
    }

    #[inline]
    pub(crate) fn facts(&self) -> Facts {
        match self {
            Self::Matrix(board) => Facts {
                rows: SIDE,
                cols: SIDE,
                walls: board.walls(),
                phones: Some(board.phones()),
                cards: None,
                kinds: None,
            },
            Self::LianLianKan(board, _) => Facts {
                rows: board.rows(),
                cols: board.cols(),
                walls: board.stones(),
                phones: None,
                cards: Some(board.cards()),
                kinds: Some(board.kinds()),
            },
        }
    }

    /// A guess at the time to solve it, out of [`CHUNK_EFFORT`].
    #[inline]
    pub(crate) fn effort(&self) -> usize {
        match self {
            Self::Matrix(_) => 1,
            Self::LianLianKan(board, rules) => {
                effort_of_deal(board.cells().len(), board.kinds(), *rules)
            }
        }
    }

    /// Appends the rows, with `separator` between them.
    #[inline]
    pub(crate) fn write_rows(&self, separator: u8, out: &mut Vec<u8>) {
        match self {
            Self::Matrix(board) => board.write_rows(separator, out),
            Self::LianLianKan(board, _) => board.write_rows(separator, out),
        }
    }
}

/// [`Puzzle::effort`] for any Lian Lian Kan board with this many cells and kinds.
pub(crate) fn effort_of_deal(cells: usize, kinds: usize, rules: Rules) -> usize {
    let contest = cells <= CONTEST_SIDE * CONTEST_SIDE && kinds <= CONTEST_KINDS;
    match rules.gravity {
        Gravity::None if contest => 1,
        _ if cells <= 36 => 16,
        Gravity::None => 64,
        _ if contest => 64,
        _ => CHUNK_EFFORT,
    }
}

impl fmt::Display for Puzzle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Matrix(board) => board.fmt(f),
            Self::LianLianKan(board, _) => board.fmt(f),
        }
    }
}
