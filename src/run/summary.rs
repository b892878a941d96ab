//! What a run found, in all.

use super::{Share, Value};
use crate::Game;
use crate::report::summary;
use crate::stats::interval::shares;
use crate::stats::tally::Tally;
use std::path::{Path, PathBuf};

/// The counts of a run.
#[derive(Clone, Debug)]
pub struct Summary {
    pub(crate) tally: Tally,
    pub(crate) finished: bool,
    pub(crate) dir: Option<PathBuf>,
    /// The boards that this process solved.
    pub(crate) solved_now: u64,
}

impl Summary {
    /// The columns of `summary.csv`, and so of [`Self::rows`].
    pub const HEADER: &[&str] = &summary::HEADER;

    /// False if the run was stopped. The counts are then those of its first boards.
    pub fn is_finished(&self) -> bool {
        self.finished
    }

    /// The boards that were solved or given up on.
    pub fn boards(&self) -> u64 {
        self.tally.boards()
    }

    /// Invalid entries, failed checks and the like.
    pub fn findings(&self) -> u64 {
        self.tally.findings + self.tally.invalid_count()
    }

    /// Each verdict's part of one game's boards.
    pub fn shares(&self, game: Game) -> Vec<Share> {
        shares(game, self.tally.games.get(&game).map(|tally| tally.all).unwrap_or_default()).into()
    }

    /// The rows of `summary.csv`.
    pub fn rows(&self) -> Vec<Vec<Value>> {
        summary::rows(&self.tally, self.finished)
    }

    /// Where its files are, if it has a results folder.
    pub fn dir(&self) -> Option<&Path> {
        self.dir.as_deref()
    }
}
