//! Counts a search's work against its budget.

use crate::Stop;

/// A node is this many steps: link tests, cards placed, clauses visited. Counting steps makes a
/// node take about the same time, a few microseconds, on any size of board and in every search.
const STEPS_PER_NODE: u64 = 256;

/// The search must give up: its allowance is spent, or a stop is requested.
#[derive(Debug)]
pub struct Spent;

/// The work done on one board.
pub struct Meter<'a> {
    stop: Option<&'a Stop>,
    steps: u64,
    limit: u64,
}

impl<'a> Meter<'a> {
    pub fn new(nodes: u64) -> Self {
        Self::until(nodes, None)
    }

    pub fn until(nodes: u64, stop: Option<&'a Stop>) -> Self {
        Self { stop, steps: 0, limit: nodes.saturating_mul(STEPS_PER_NODE) }
    }

    /// Records work that has been or will be done.
    #[inline]
    pub fn add(&mut self, steps: usize) {
        self.steps += steps as u64;
    }

    /// Fails once no more work may start.
    #[inline]
    pub fn check(&self) -> Result<(), Spent> {
        if self.steps >= self.limit || self.stop.is_some_and(Stop::is_requested) {
            Err(Spent)
        } else {
            Ok(())
        }
    }

    /// Runs `search` for about `nodes` at most. `None` means that it needs more than that.
    pub fn allow<T>(
        &mut self,
        nodes: u64,
        search: impl FnOnce(&mut Self) -> Result<T, Spent>,
    ) -> Result<Option<T>, Spent> {
        let whole = self.limit;
        self.limit = whole.min(self.steps.saturating_add(nodes.saturating_mul(STEPS_PER_NODE)));
        let result = search(self);
        self.limit = whole;
        result.map(Some).or_else(|Spent| self.check().map(|()| None))
    }

    /// Whether the work has reached the limit. Steps under way at that moment may pass it.
    pub fn is_overdrawn(&self) -> bool {
        self.steps >= self.limit.max(1)
    }

    /// The nodes used, rounded up.
    pub fn nodes(&self) -> u64 {
        self.steps.min(self.limit).div_ceil(STEPS_PER_NODE)
    }
}
