//! Verifies evidence about Lian Lian Kan boards. It stands apart: it imports boards and rules, and
//! nothing from any solver. `docs/proofs.md` has the format of a proof, and why it is sound.

mod clauses;
mod games;
mod proof;
mod table;

pub use games::{is_clearable, replay};
pub use proof::{sealed, verify};

use crate::Stop;

/// Why some evidence was not accepted.
#[derive(Debug, PartialEq, Eq)]
pub enum Failure {
    Wrong(String),
    /// The work ran out, or a stop was requested, before that was known.
    TooLong,
}

/// The work that is left, in steps of which a node of a budget has 100.
pub struct Work<'a> {
    steps: u64,
    stop: &'a Stop,
}

impl<'a> Work<'a> {
    /// The steps of a link test.
    const LINK: usize = 50;

    pub fn new(nodes: u64, stop: &'a Stop) -> Self {
        Self { steps: nodes.saturating_mul(100), stop }
    }

    fn spend(&mut self, steps: usize) -> Result<(), Failure> {
        let left = self.steps.checked_sub(steps as u64).filter(|_| !self.stop.is_requested());
        left.map(|left| self.steps = left).ok_or(Failure::TooLong)
    }
}
