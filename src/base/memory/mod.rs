//! One cap on the memory of all the searches in a process.
//!
//! A search plans its work for [`MOST_BYTES`], whatever the cap is and whoever else is running. Where
//! the cap leaves no room, it waits. So the cap and the threads change when a board is decided, and
//! never its verdict or its nodes. Only memory that can never be had ends a search.

#[cfg(all(feature = "batch", target_os = "linux"))]
mod control_groups;

use crate::Stop;
use std::sync::{Condvar, Mutex, MutexGuard, OnceLock, PoisonError};
use std::time::Duration;

/// The variable that gives the cap in megabytes.
const VARIABLE: &str = "BOARDSIFT_MEMORY";
/// The default cap, where the process may use that much.
const USUAL_CAP: u64 = 4096 * MEGABYTE as u64;

pub const ADVICE: &str = "raise BOARDSIFT_MEMORY or the system's limit, or use fewer threads";

pub const MEGABYTE: usize = 1 << 20;
/// No search holds more.
const MOST_BYTES: usize = 928 * MEGABYTE;
/// A search that holds no more than this is not counted, so easy boards never take a lock.
const UNCOUNTED: usize = MEGABYTE;
/// What the system must still have to give after a search has grown. The rest of the program needs
/// little, but would abort without it.
const HEADROOM: usize = 16 * MEGABYTE;

/// The cap that `BOARDSIFT_MEMORY` names, in bytes, if it names one.
pub fn cap_from_environment() -> Result<Option<u64>, String> {
    let text = std::env::var(VARIABLE).unwrap_or_default();
    match text.trim().parse::<u64>() {
        _ if text.is_empty() => Ok(None),
        Ok(megabytes @ 1..) => Ok(Some(megabytes.saturating_mul(MEGABYTE as u64))),
        _ => Err(format!("{VARIABLE} is {text:?}; give a number of megabytes, such as 4096")),
    }
}

/// The default cap of a process that may use so many bytes. A quarter of them, and at least 64 MB, is
/// left for the rows, the threads and the searches that are not counted.
fn cap_within(usable: Option<u64>) -> u64 {
    let for_searches = |bytes: u64| bytes.saturating_sub((bytes / 4).max(64 * MEGABYTE as u64));
    usable.map_or(USUAL_CAP, for_searches).clamp(UNCOUNTED as u64, USUAL_CAP)
}

fn usable_memory() -> Option<u64> {
    #[cfg(all(feature = "batch", target_os = "linux"))]
    return control_groups::usable_memory("/".as_ref());
    #[cfg(not(all(feature = "batch", target_os = "linux")))]
    None
}

/// The memory that some searches share.
pub struct Pool {
    cap: u64,
    /// The most that one search may hold.
    most: usize,
    /// What each counted search holds.
    holdings: Mutex<Vec<usize>>,
    freed: Condvar,
    #[cfg(test)]
    has_waited: OnceLock<()>,
}

impl Pool {
    pub fn new(cap: u64, most: usize) -> Self {
        let most = cap.min(most as u64) as usize;
        Self {
            cap,
            most,
            holdings: Mutex::default(),
            freed: Condvar::new(),
            #[cfg(test)]
            has_waited: OnceLock::new(),
        }
    }

    #[cfg(test)]
    pub fn has_made_a_search_wait(&self) -> bool {
        self.has_waited.get().is_some()
    }

    /// The pool of this process. The program refuses a bad cap; the library takes the default.
    fn shared() -> &'static Self {
        static SHARED: OnceLock<Pool> = OnceLock::new();
        SHARED.get_or_init(|| {
            let cap = cap_from_environment()
                .ok()
                .flatten()
                .unwrap_or_else(|| cap_within(usable_memory()));
            Self::new(cap, MOST_BYTES)
        })
    }

    /// Whether the largest holder could still grow as far as any search may. That is the banker's
    /// algorithm: the largest then never waits, and when it ends another is the largest.
    fn is_safe(&self, holdings: impl Iterator<Item = usize> + Clone) -> bool {
        let total: u64 = holdings.clone().map(|bytes| bytes as u64).sum();
        total + (self.most - holdings.max().unwrap_or(0)) as u64 <= self.cap
    }

    fn lock(&self) -> MutexGuard<'_, Vec<usize>> {
        self.holdings.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// The memory of one search. It goes back to the pool when this is dropped.
#[derive(Default)]
pub struct Holding<'a> {
    bytes: usize,
    /// `None` stands for the pool of the process, until the search is large enough to need it.
    pool: Option<&'a Pool>,
}

impl<'a> Holding<'a> {
    #[cfg(test)]
    pub fn within(pool: &'a Pool) -> Self {
        Self { bytes: 0, pool: Some(pool) }
    }

    /// Waits until the pool has `more` bytes, and then calls `allocate`, which tells whether it got
    /// them. Returns false if the memory cannot be had, or if `stop` ends the wait.
    pub fn grow(
        &mut self,
        more: usize,
        stop: Option<&Stop>,
        allocate: impl FnOnce() -> bool,
    ) -> bool {
        let wanted = self.bytes.saturating_add(more);
        if wanted <= UNCOUNTED {
            self.bytes = wanted;
            return allocate();
        }
        let pool = *self.pool.get_or_insert_with(|| Pool::shared());
        if wanted > pool.most {
            return false;
        }
        let mut holdings = pool.lock();
        loop {
            let own = holdings.iter().position(|&bytes| bytes == self.bytes);
            let others = holdings.iter().enumerate().filter(|&(index, _)| Some(index) != own);
            if pool.is_safe(others.map(|(_, &bytes)| bytes).chain([wanted])) {
                break;
            }
            if stop.is_some_and(Stop::is_requested) {
                return false;
            }
            #[cfg(test)]
            pool.has_waited.get_or_init(|| ());
            let waited = pool.freed.wait_timeout(holdings, Duration::from_millis(50));
            holdings = waited.unwrap_or_else(PoisonError::into_inner).0;
        }
        self.leave(&mut holdings);
        self.bytes = wanted;
        holdings.push(wanted);
        // The lock is still held, so two searches cannot both count on the same headroom.
        system_has(more + HEADROOM) && allocate()
    }

    fn leave(&self, holdings: &mut Vec<usize>) {
        if let Some(index) = holdings.iter().position(|&bytes| bytes == self.bytes) {
            holdings.swap_remove(index);
        }
    }
}

impl Drop for Holding<'_> {
    #[inline]
    fn drop(&mut self) {
        if let Some(pool) = self.pool {
            self.leave(&mut pool.lock());
            pool.freed.notify_all();
        }
    }
}

/// Asks for the bytes and gives them back untouched, which costs no real memory.
fn system_has(bytes: usize) -> bool {
    let mut trial = Vec::<u8>::new();
    let has_them = trial.try_reserve_exact(bytes).is_ok();
    std::hint::black_box(trial);
    has_them
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::rng::SeededRng;
    use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};

    #[test]
    fn searches_that_want_more_than_the_cap_all_finish_within_it() {
        let pool = Pool::new(30 * MEGABYTE as u64, 20 * MEGABYTE);
        let (held, peak) = (AtomicUsize::new(0), AtomicUsize::new(0));
        let search = |rng: &mut SeededRng| {
            let (mut holding, steps) = (Holding::within(&pool), rng.between(1, 10));
            for _ in 0..steps {
                assert!(holding.grow(2 * MEGABYTE, None, || {
                    peak.fetch_max(held.fetch_add(2, SeqCst) + 2, SeqCst);
                    true
                }));
                std::thread::yield_now();
            }
            held.fetch_sub(2 * steps, SeqCst);
        };
        std::thread::scope(|threads| {
            for thread in 0..8 {
                let mut rng = SeededRng::new(1, thread);
                threads.spawn(move || (0..50).for_each(|_| search(&mut rng)));
            }
        });
        assert!((20..=30).contains(&peak.into_inner()));
        assert!(pool.lock().is_empty());
    }

    #[test]
    fn the_default_cap_leaves_room_under_the_limit() {
        let cap = |megabytes: Option<u64>| cap_within(megabytes.map(|count| count << 20)) >> 20;
        assert_eq!(
            [None, Some(24_000), Some(2000), Some(200), Some(32)].map(cap),
            [4096, 4096, 1500, 136, 1]
        );
    }

    #[test]
    fn a_wait_ends_with_a_stop_and_too_much_is_refused_at_once() {
        let (pool, stop) = (Pool::new(20 * MEGABYTE as u64, MOST_BYTES), Stop::new());
        let [mut first, mut second] = [(); 2].map(|()| Holding::within(&pool));
        assert!(!first.grow(21 * MEGABYTE, None, || true));
        assert!(first.grow(2 * MEGABYTE, None, || true));
        stop.request();
        assert!(!second.grow(2 * MEGABYTE, Some(&stop), || true));
        drop(first);
        assert!(second.grow(20 * MEGABYTE, Some(&stop), || true));
    }
}
