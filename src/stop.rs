//! The process-wide request to stop, which searches and batches poll.
//!
//! Only the binary's signal handler and a failed batch set it, so a library user never meets it.

use std::sync::atomic::{AtomicBool, Ordering};

static REQUESTED: AtomicBool = AtomicBool::new(false);

/// Asks all work to end soon. Whatever finishes after this may be cut short, and must be dropped.
pub fn request() {
    REQUESTED.store(true, Ordering::SeqCst);
}

/// Whether a stop has been requested.
#[inline]
pub fn requested() -> bool {
    REQUESTED.load(Ordering::SeqCst)
}
