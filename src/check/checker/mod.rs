//! Verifies evidence, and searches where there is none. It stands apart: it takes boards and rules,
//! and nothing from any solver, as `tests/checker.rs` shows.
//! `docs/proofs.md` has the format of a proof, and why it is sound.

mod clauses;
mod games;
mod matrix;
mod movement;
mod proof;
mod table;

pub use games::{is_clearable, replay};
pub use matrix::{Fate, fate};
pub use proof::{sealed, verify};

use crate::Stop;
use crate::base::memory::{Holding, MEGABYTE};

/// Why some evidence was not accepted.
#[derive(Debug, PartialEq, Eq)]
pub enum Failure {
    Wrong(String),
    /// The work ran out, or a stop was requested, before that was known.
    TooLong,
    /// The memory for a search was refused.
    NoMemory,
    /// A proof was cut or changed after it was sealed, or is for another board.
    BrokenSeal,
}

/// The work that is left, in steps of which a node of a budget has 100.
pub struct Work<'a> {
    steps: u64,
    stop: &'a Stop,
    /// It counts against the one cap on all searches, in whole megabytes.
    memory: Holding<'static>,
    megabytes: usize,
}

impl<'a> Work<'a> {
    /// The steps of a link test.
    const LINK: usize = 50;

    pub fn new(nodes: u64, stop: &'a Stop) -> Self {
        Self { steps: nodes.saturating_mul(100), stop, memory: Holding::default(), megabytes: 0 }
    }

    /// Waits until the cap leaves room for so many bytes in all.
    fn hold(&mut self, bytes: usize) -> Result<(), Failure> {
        let more = bytes.div_ceil(MEGABYTE).saturating_sub(self.megabytes);
        self.megabytes += more;
        let has_room = more == 0 || self.memory.grow(more * MEGABYTE, Some(self.stop), || true);
        if has_room { Ok(()) } else { Err(Failure::NoMemory) }
    }

    fn spend(&mut self, steps: usize) -> Result<(), Failure> {
        let left = self.steps.checked_sub(steps as u64).filter(|_| !self.stop.is_requested());
        left.map(|left| self.steps = left).ok_or(Failure::TooLong)
    }
}
