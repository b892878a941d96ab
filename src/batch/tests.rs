use super::*;
use std::sync::atomic::AtomicUsize;

/// Collects numbers, each of which claims to take 100 kB.
#[derive(Default)]
struct Collector(Vec<(Ticket, usize)>);

impl Sink for Collector {
    type Item = usize;

    fn bytes(_: &usize) -> usize {
        100_000
    }

    fn accept(&mut self, ticket: Ticket, &item: &usize) -> Result<()> {
        self.0.push((ticket, item));
        Ok(())
    }
}

fn pool(threads: usize) -> ThreadPool {
    rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap()
}

fn collect(threads: usize, after: Option<Ticket>) -> Vec<(Ticket, usize)> {
    let streams = [0..0, 0..700, 700..701, 701..701, 701..1000].into_iter();
    let work = |_, number: usize| {
        std::thread::sleep(Duration::from_micros(if number.is_multiple_of(97) { 3000 } else { 0 }));
        number
    };
    let mut sink = Collector::default();
    assert!(run(&pool(threads), streams, after, work, &mut sink).unwrap());
    sink.0
}

#[test]
fn results_keep_their_order_and_tickets_on_any_thread_count() {
    let plain = collect(1, None);
    assert!(plain.iter().map(|&(_, number)| number).eq(0..1000));
    [2, 3, 16].into_iter().for_each(|threads| assert_eq!(collect(threads, None), plain));
}

#[test]
fn a_batch_goes_on_after_any_ticket() {
    let plain = collect(1, None);
    for done in [0, 350, 699, 700, 999] {
        assert_eq!(collect(3, Some(plain[done].0)), plain[done + 1..]);
    }
}

#[test]
fn others_work_on_past_a_slow_chunk_until_the_window_is_full() {
    let started = AtomicUsize::new(0);
    let work = |_, number: usize| {
        started.fetch_add(1, Ordering::SeqCst);
        // The first chunk lasts until 8 MB of others are done, and then a little longer.
        while number == 0 && started.load(Ordering::SeqCst) < 80 {
            std::thread::yield_now();
        }
        std::thread::sleep(Duration::from_millis(if number == 0 { 100 } else { 0 }));
        started.load(Ordering::SeqCst)
    };
    let mut sink = Collector::default();
    run(&pool(3), std::iter::once(0..1000), None, work, &mut sink).unwrap();
    assert!((80..100).contains(&sink.0[0].1), "{} chunks were started", sink.0[0].1);
}
