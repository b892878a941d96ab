//! Works on chunks in parallel and hands on the results in input order.
//!
//! The input is a sequence of *streams* of chunks: a range of seeds, or a few files. There is no
//! reader or writer thread. Each worker in turn pulls a chunk from the earliest stream that nobody
//! else is pulling from, works on it, and passes on whatever has become ready. So a chunk stays in
//! one core's cache, and many files are read at once.

mod queue;
#[cfg(test)]
mod tests;

use crate::Stop;
use crate::base::error::{Error, Result};
use queue::{NextWork, Queue};
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

/// How often [`Sink::tick`] is called.
const TICK: Duration = Duration::from_millis(400);

/// The nanoseconds that this process has spent on the two steps that take one thread at a time:
/// pulling from a stream, and passing results on. The benchmarks read them.
pub static PULLING: AtomicU64 = AtomicU64::new(0);
pub static PASSING_ON: AtomicU64 = AtomicU64::new(0);

fn timed<T>(total: &AtomicU64, step: impl FnOnce() -> T) -> T {
    let start = Instant::now();
    let result = step();
    total.fetch_add(start.elapsed().as_nanos() as u64, Ordering::Relaxed);
    result
}

/// Where the results go.
pub trait Sink: Send {
    type Item: Send + Sync;

    /// About the memory that `item` holds while it waits its turn.
    fn bytes(item: &Self::Item) -> usize;

    /// Takes the next result in order. An error ends the batch.
    fn accept(&mut self, item: &Self::Item) -> Result<()>;

    /// Called now and then and at the end, with the results that wait behind a slower one.
    fn tick(&mut self, _waiting: &[Arc<Self::Item>]) -> Result<()> {
        Ok(())
    }
}

/// Runs `work` on every chunk, on all the threads of the current rayon pool.
///
/// Returns whether it got to the end; it does not if `stop` is requested. An error or a panic
/// requests it too, to call off the work under way.
pub fn run<S, K>(
    stop: &Stop,
    streams: impl Iterator<Item = S> + Send,
    work: impl Fn(S::Item) -> K::Item + Sync,
    sink: &mut K,
) -> Result<bool>
where
    S: Iterator + Send,
    K: Sink,
{
    let batch = &Batch {
        queue: Mutex::new(Queue::new(streams)),
        stop,
        changed: Condvar::new(),
        sink: Mutex::new(sink),
        error: Mutex::new(None),
    };
    std::thread::scope(|threads| {
        let (_working, ended) = mpsc::channel::<()>();
        threads.spawn(move || {
            let _exit = WakeOnExit(&batch.changed, stop);
            while ended.recv_timeout(TICK) == Err(RecvTimeoutError::Timeout) {
                batch.tick();
            }
        });
        rayon::scope(|workers| {
            for _ in 0..rayon::current_num_threads() {
                workers.spawn(|_| {
                    let _exit = WakeOnExit(&batch.changed, stop);
                    while batch.step(&work) {}
                });
            }
        });
    });
    batch.tick();
    let finished = lock(&batch.queue).is_finished();
    lock(&batch.error).take().map_or(Ok(finished), Err)
}

struct Batch<'a, I: Iterator, K: Sink> {
    queue: Mutex<Queue<I, K::Item>>,
    stop: &'a Stop,
    changed: Condvar,
    sink: Mutex<&'a mut K>,
    error: Mutex<Option<Error>>,
}

impl<I: Iterator<Item: Iterator>, K: Sink> Batch<'_, I, K> {
    /// Pulls one chunk and works on it. Returns false when this worker is done.
    fn step(&self, work: impl Fn(<I::Item as Iterator>::Item) -> K::Item) -> bool {
        let mut queue = lock(&self.queue);
        let (ticket, mut stream) = loop {
            match queue.claim() {
                _ if self.stop.is_requested() => return false,
                NextWork::Pull(ticket, stream) => break (ticket, stream),
                NextWork::Nothing => return false,
                NextWork::Wait => {
                    queue.sleepers += 1;
                    queue = self
                        .changed
                        .wait_timeout(queue, TICK)
                        .unwrap_or_else(PoisonError::into_inner)
                        .0;
                    queue.sleepers -= 1;
                }
            }
        };
        drop(queue);

        let chunk = timed(&PULLING, || stream.next());
        if self.stop.is_requested() {
            return false;
        }
        let stream = chunk.is_some().then_some(stream);
        self.update(|queue| queue.give_back(ticket, stream));
        if let Some(chunk) = chunk {
            let item = work(chunk);
            if self.stop.is_requested() {
                return false;
            }
            let bytes = K::bytes(&item);
            lock(&self.queue).finish(ticket, Arc::new(item), bytes);
        }
        self.pass_on();
        true
    }

    /// Gives the sink all that is ready, unless another worker is doing so.
    fn pass_on(&self) {
        let mut is_mine = false;
        while let Some(item) = self.update(|queue| queue.take_ready(is_mine)) {
            is_mine = true;
            self.with_sink(|sink| timed(&PASSING_ON, || sink.accept(&item)));
        }
    }

    fn tick(&self) {
        self.with_sink(|sink| {
            let waiting = lock(&self.queue).waiting();
            sink.tick(&waiting)
        });
    }

    /// After its first error the sink is left alone, and all work is called off.
    fn with_sink(&self, call: impl FnOnce(&mut K) -> Result<()>) {
        let mut sink = lock(&self.sink);
        let mut error = lock(&self.error);
        if error.is_none() {
            *error = call(&mut sink).inspect_err(|_| self.stop.request()).err();
        }
    }

    fn update<T>(&self, change: impl FnOnce(&mut Queue<I, K::Item>) -> T) -> T {
        let mut queue = lock(&self.queue);
        let result = change(&mut queue);
        if queue.sleepers > 0 {
            self.changed.notify_all();
        }
        result
    }
}

/// Wakes the other workers when one leaves, and stops them if it leaves by a panic.
struct WakeOnExit<'a>(&'a Condvar, &'a Stop);

impl Drop for WakeOnExit<'_> {
    fn drop(&mut self) {
        if std::thread::panicking() {
            self.1.request();
        }
        self.0.notify_all();
    }
}

/// A panic reaches the caller through the pool, so a poisoned lock need not raise another.
fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
