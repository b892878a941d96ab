//! Counts a search's work against its budget, and its memory against the cap.

use super::Search;
use crate::Stop;
use crate::base::memory::Holding;

/// A node is this many steps: link tests, cards placed, clauses visited. Counting steps makes a
/// node take about the same time, a microsecond or so, on any size of board and in every search.
const STEPS_PER_NODE: u64 = 256;

/// The search must give up: its allowance is spent, memory is refused, or a stop is requested.
#[derive(Debug)]
pub struct SearchAborted;

/// The work done on one board.
pub struct Meter<'a> {
    stop: Option<&'a Stop>,
    steps: u64,
    limit: u64,
    memory: Holding<'a>,
    is_refused: bool,
    left_out: Option<Search>,
}

impl<'a> Meter<'a> {
    pub fn new(nodes: u64) -> Self {
        Self::until(nodes, None)
    }

    pub fn until(nodes: u64, stop: Option<&'a Stop>) -> Self {
        let limit = nodes.saturating_mul(STEPS_PER_NODE);
        Self {
            stop,
            steps: 0,
            limit,
            memory: Holding::default(),
            is_refused: false,
            left_out: None,
        }
    }

    #[cfg(test)]
    pub fn within(self, pool: &'a crate::base::memory::Pool) -> Self {
        Self { memory: Holding::within(pool), ..self }
    }

    /// Gives one search no work at all.
    pub fn without(self, left_out: Option<Search>) -> Self {
        Self { left_out, ..self }
    }

    /// Whether this search may have any work.
    #[inline]
    pub fn uses(&self, search: Search) -> bool {
        self.left_out != Some(search)
    }

    /// Makes room in `items` for `more` of them, waiting for its turn if memory is short.
    ///
    /// The memory counts until the board is done, so a search should reuse its vectors.
    #[inline(always)]
    pub fn reserve<T>(&mut self, items: &mut Vec<T>, more: usize) -> Result<(), SearchAborted> {
        if items.capacity() - items.len() >= more { Ok(()) } else { self.enlarge(items, more) }
    }

    #[cold]
    fn enlarge<T>(&mut self, items: &mut Vec<T>, more: usize) -> Result<(), SearchAborted> {
        // Small vectors double. Large ones grow by an eighth, so that little is held in vain.
        let had = items.capacity();
        let capacity = (items.len() + more).max(had + had.min(1 << 14).max(had / 8));
        let bytes = (capacity - had).saturating_mul(size_of::<T>());
        self.grow(bytes, || items.try_reserve_exact(capacity - items.len()).is_ok())
    }

    /// As [`Self::reserve`], for `bytes` that the search will allocate by itself.
    pub fn set_aside(&mut self, bytes: usize) -> Result<(), SearchAborted> {
        self.grow(bytes, || true)
    }

    fn grow(&mut self, bytes: usize, allocate: impl FnOnce() -> bool) -> Result<(), SearchAborted> {
        self.is_refused |= !self.memory.grow(bytes, self.stop, allocate);
        if self.is_refused { Err(SearchAborted) } else { Ok(()) }
    }

    /// Records work that has been or will be done.
    #[inline]
    pub fn add(&mut self, steps: usize) {
        self.steps += steps as u64;
    }

    /// Fails once no more work may start.
    #[inline]
    pub fn check(&self) -> Result<(), SearchAborted> {
        if self.steps >= self.limit || self.stop.is_some_and(Stop::is_requested) {
            Err(SearchAborted)
        } else {
            Ok(())
        }
    }

    /// Gives a search its turn, as [`Self::allow`] does, unless it is left out.
    pub fn give_turn<T>(
        &mut self,
        search: Search,
        nodes: u64,
        run: impl FnOnce(&mut Self) -> Result<T, SearchAborted>,
    ) -> Result<Option<T>, SearchAborted> {
        if self.uses(search) { self.allow(nodes, run) } else { self.check().map(|()| None) }
    }

    /// Runs a search for about `nodes` at most. `None` means that it needs more than that.
    pub fn allow<T>(
        &mut self,
        nodes: u64,
        run: impl FnOnce(&mut Self) -> Result<T, SearchAborted>,
    ) -> Result<Option<T>, SearchAborted> {
        let whole = self.limit;
        self.limit = whole.min(self.steps.saturating_add(nodes.saturating_mul(STEPS_PER_NODE)));
        let result = run(self);
        self.limit = whole;
        match result {
            Ok(found) => Ok(Some(found)),
            Err(SearchAborted) if self.is_refused => Err(SearchAborted),
            Err(SearchAborted) => self.check().map(|()| None),
        }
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
