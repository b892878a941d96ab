//! What a run found, in all.

use super::page;
use super::provenance::Provenance;
use super::stats::interval::Share;
use super::stats::levels::LevelTally;
use super::stats::tally::Tally;
use super::tables::value::Value;
use super::tables::{conditions, levels, summary};
use crate::Game;
use std::path::{Path, PathBuf};

/// The counts of a run.
#[derive(Clone, Debug)]
pub struct Summary {
    pub(crate) tally: Tally,
    pub(crate) finished: bool,
    pub(crate) provenance: Provenance,
    pub(crate) dir: Option<PathBuf>,
    /// The boards that this process solved.
    pub(crate) solved_now: u64,
}

impl Summary {
    /// The columns of `summary.csv`, and so of [`Self::rows`].
    pub const HEADER: &[&str] = &summary::HEADER;

    /// The columns of `levels.csv`, and so of [`Self::levels`].
    pub const LEVELS_HEADER: &[&str] = &levels::HEADER;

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
        self.tally.findings + self.tally.invalid_count() + self.findings_of_whole()
    }

    /// The findings that no shard can make.
    pub(crate) fn findings_of_whole(&self) -> u64 {
        (self.failed_levels().count() + self.input_findings().len()) as u64
    }

    pub(crate) fn input_findings(&self) -> Vec<String> {
        self.provenance.findings_in(&self.tally, self.finished)
    }

    /// Each verdict's part of one game's boards.
    pub fn shares(&self, game: Game) -> Vec<Share> {
        self.tally.shares(game).into()
    }

    /// The rows of `summary.csv`.
    pub fn rows(&self) -> Vec<Vec<Value>> {
        summary::rows(&self.tally, self.finished)
    }

    /// The rows of `levels.csv`; none unless it is a survey of levels.
    pub fn levels(&self) -> Vec<Vec<Value>> {
        levels::rows(&self.tally)
    }

    /// The columns of `conditions.csv`, and so of [`Self::conditions`].
    pub fn conditions_header(&self) -> Vec<&str> {
        conditions::header(&self.provenance.varied, &self.tally)
    }

    /// The rows of `conditions.csv`; none unless it is a survey with `vary`.
    pub fn conditions(&self) -> Vec<Vec<Value>> {
        conditions::rows(&self.tally)
    }

    /// The text of `report.html`.
    pub fn page(&self) -> String {
        page::render(&self.provenance, &self.tally, self.finished, None).html
    }

    /// Each gate that a level fails, in words.
    pub(crate) fn failed_levels(&self) -> impl Iterator<Item = (&LevelTally, String)> {
        let levels = self.tally.levels.values().filter(|_| self.finished);
        levels.flat_map(|level| {
            self.provenance.gates.failed_by(level).into_iter().map(move |words| (level, words))
        })
    }

    /// Where its files are, if it has a results folder.
    pub fn dir(&self) -> Option<&Path> {
        self.dir.as_deref()
    }
}
