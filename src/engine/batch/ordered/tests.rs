use super::*;
use std::sync::atomic::AtomicUsize;

/// Collects numbers, each of which claims to take 100 kB.
#[derive(Default)]
struct Collector(Vec<usize>);

impl Sink for Collector {
    type Item = usize;

    fn bytes(_: &usize) -> usize {
        100_000
    }

    fn accept(&mut self, &item: &usize) -> Result<()> {
        self.0.push(item);
        Ok(())
    }
}

fn pool(threads: usize) -> rayon::ThreadPool {
    rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap()
}

fn collect(threads: usize) -> Vec<usize> {
    let streams = [0..0, 0..700, 700..701, 701..701, 701..1000].into_iter();
    let work = |number: usize| {
        std::thread::sleep(Duration::from_micros(if number.is_multiple_of(97) { 3000 } else { 0 }));
        number
    };
    let mut sink = Collector::default();
    assert!(pool(threads).install(|| run(&Stop::new(), streams, work, &mut sink)).unwrap());
    sink.0
}

#[test]
fn results_keep_their_order_on_any_thread_count() {
    for threads in [1, 2, 3, 16] {
        assert_eq!(collect(threads), Vec::from_iter(0..1000));
    }
}

#[test]
fn others_work_on_past_a_slow_chunk_until_the_window_is_full() {
    let started = AtomicUsize::new(0);
    let work = |number: usize| {
        started.fetch_add(1, Ordering::SeqCst);
        // The first chunk lasts until 8 MB of others are done, and then a little longer.
        while number == 0 && started.load(Ordering::SeqCst) < 80 {
            std::thread::yield_now();
        }
        std::thread::sleep(Duration::from_millis(if number == 0 { 100 } else { 0 }));
        started.load(Ordering::SeqCst)
    };
    let mut sink = Collector::default();
    pool(3).install(|| run(&Stop::new(), std::iter::once(0..1000), work, &mut sink)).unwrap();
    assert!((80..100).contains(&sink.0[0]), "{} chunks were started", sink.0[0]);
}
