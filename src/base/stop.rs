//! The means to cancel work from another thread.

use super::error::{Result, ensure};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Instant;

/// A request to stop, shared by its clones. Searches and runs that were given it end soon after.
///
/// ```
/// let stop = boardsift::Stop::new();
/// stop.clone().request();
/// assert!(stop.is_requested());
/// ```
#[derive(Clone, Debug, Default)]
pub struct Stop {
    flag: Arc<AtomicBool>,
    parent: Option<Arc<Stop>>,
    deadline: Option<Instant>,
}

impl Stop {
    /// A stop that has not been requested.
    pub fn new() -> Self {
        Self::default()
    }

    /// Asks the work to end. This cannot be taken back.
    pub fn request(&self) {
        self.flag.store(true, Ordering::SeqCst);
    }

    /// Whether it has been requested.
    #[inline]
    pub fn is_requested(&self) -> bool {
        self.flag.load(Ordering::SeqCst)
            || self.parent.as_ref().is_some_and(|parent| parent.is_requested())
            || self.deadline.is_some_and(|deadline| Instant::now() >= deadline)
    }

    /// Fails if it has been requested.
    pub(crate) fn check(&self) -> Result<()> {
        ensure!(!self.is_requested(), Stopped, "stopped before it was done");
        Ok(())
    }

    /// A stop that follows this one, and can also be requested alone.
    pub(crate) fn child(&self) -> Self {
        Self { flag: Arc::default(), parent: Some(Arc::new(self.clone())), deadline: None }
    }

    /// A stop that follows this one, and also counts as requested from the `deadline` on.
    #[cfg(feature = "cli")]
    pub(crate) fn until(&self, deadline: Instant) -> Self {
        Self { deadline: Some(deadline), ..self.child() }
    }

    /// Whether it was itself requested, and does not just follow another.
    pub(crate) fn is_own_request(&self) -> bool {
        self.flag.load(Ordering::SeqCst)
    }

    /// The flag itself, for a signal handler to set.
    pub(crate) fn flag(&self) -> Arc<AtomicBool> {
        self.flag.clone()
    }
}
