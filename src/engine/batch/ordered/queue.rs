//! The bookkeeping of a batch: who may pull what, and what is next in order.

use std::collections::VecDeque;
use std::sync::Arc;

/// The bytes of results that may wait behind a slow chunk before the other workers pause.
/// The earliest stream always has this much for itself, so the worst case is twice this.
const WINDOW: usize = 8 << 20;

/// A chunk's place in the input. It is the same on any number of threads.
#[derive(Clone, Copy, Debug, Default)]
pub struct Ticket {
    stream: usize,
    chunk: usize,
}

pub enum NextWork<S> {
    /// Pull the chunk with this ticket from this stream, and give it back.
    Pull(Ticket, S),
    Wait,
    /// Every chunk has been pulled.
    Nothing,
}

/// A stream that has been started, and its results that have not been passed on.
struct Lane<S, T> {
    /// `None` while a worker has it, and after its end.
    stream: Option<S>,
    has_ended: bool,
    /// The ticket of the first slot.
    first: Ticket,
    /// A slot for each chunk pulled; empty while that is worked on.
    slots: VecDeque<Option<(Arc<T>, usize)>>,
    bytes: usize,
}

pub struct Queue<I: Iterator, T> {
    streams: std::iter::Fuse<I>,
    /// Where the next stream starts.
    next: Ticket,
    lanes: VecDeque<Lane<I::Item, T>>,
    bytes: usize,
    /// One worker at a time passes results on.
    is_passing_on: bool,
    has_no_more_streams: bool,
    pub sleepers: usize,
}

impl<I: Iterator, T> Queue<I, T> {
    pub fn new(streams: I) -> Self {
        let (streams, lanes) = (streams.fuse(), VecDeque::new());
        Self {
            streams,
            next: Ticket::default(),
            lanes,
            bytes: 0,
            is_passing_on: false,
            has_no_more_streams: false,
            sleepers: 0,
        }
    }

    pub fn claim(&mut self) -> NextWork<I::Item> {
        let has_room = self.bytes < WINDOW;
        let open_lanes = if has_room { usize::MAX } else { 1 };
        for lane in self.lanes.iter_mut().take(open_lanes).filter(|lane| lane.bytes < WINDOW) {
            if let Some(stream) = lane.stream.take() {
                return NextWork::Pull(
                    Ticket { chunk: lane.first.chunk + lane.slots.len(), ..lane.first },
                    stream,
                );
            }
        }
        if has_room {
            if let Some(stream) = self.streams.next() {
                let first = self.next;
                self.next = Ticket { stream: first.stream + 1, chunk: 0 };
                self.lanes.push_back(Lane {
                    stream: None,
                    has_ended: false,
                    first,
                    slots: VecDeque::new(),
                    bytes: 0,
                });
                return NextWork::Pull(first, stream);
            }
            self.has_no_more_streams = true;
        }
        let all_pulled = self.has_no_more_streams && self.lanes.iter().all(|lane| lane.has_ended);
        if all_pulled { NextWork::Nothing } else { NextWork::Wait }
    }

    /// Returns the stream that gave the chunk with this ticket, or `None` if it had ended.
    pub fn give_back(&mut self, ticket: Ticket, stream: Option<I::Item>) {
        let lane = self.lane(ticket);
        lane.has_ended = stream.is_none();
        lane.slots.extend(stream.as_ref().map(|_| None));
        lane.stream = stream;
    }

    pub fn finish(&mut self, ticket: Ticket, item: Arc<T>, bytes: usize) {
        self.bytes += bytes;
        let lane = self.lane(ticket);
        lane.bytes += bytes;
        lane.slots[ticket.chunk - lane.first.chunk] = Some((item, bytes));
    }

    /// The next result in order, if it is ready. Whoever gets one must ask again with `is_mine`
    /// until there is none, and nobody else gets any meanwhile.
    pub fn take_ready(&mut self, is_mine: bool) -> Option<Arc<T>> {
        if self.is_passing_on && !is_mine {
            return None;
        }
        self.is_passing_on = false;
        while self.lanes.front().is_some_and(|lane| lane.has_ended && lane.slots.is_empty()) {
            self.lanes.pop_front();
        }
        let lane = self.lanes.front_mut()?;
        let (item, bytes) = lane.slots.front_mut()?.take()?;
        lane.slots.pop_front();
        lane.first.chunk += 1;
        lane.bytes -= bytes;
        self.bytes -= bytes;
        self.is_passing_on = true;
        Some(item)
    }

    pub fn waiting(&self) -> Vec<Arc<T>> {
        let slots = self.lanes.iter().flat_map(|lane| &lane.slots);
        slots.flatten().map(|(item, _)| item.clone()).collect()
    }

    /// Whether every result has been passed on.
    pub fn is_finished(&self) -> bool {
        self.has_no_more_streams && self.lanes.is_empty()
    }

    fn lane(&mut self, ticket: Ticket) -> &mut Lane<I::Item, T> {
        let front = self.lanes[0].first.stream;
        &mut self.lanes[ticket.stream - front]
    }
}
