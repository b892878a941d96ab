//! Makes boards on every thread, and hands them on in order.

use super::files::list;
use super::ordered::{self, Sink};
use crate::base::error::{ErrorKind, Result};
use crate::engine::deal::{DealPlan, Dealt, NamedDeal, plan_deals};
use crate::engine::unique::pick_unique;
use crate::engine::{Engine, Message, MessageKind, Progress, Unit};
use crate::request::Request;
use rayon::prelude::*;
use std::ops::Range;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

/// Makes the boards. A level that cannot be read or dealt gets a
/// message instead.
pub fn deal_boards(engine: &mut Engine, request: &Request) -> Result<Vec<NamedDeal>> {
    let (plan, mut boards) = (read_and_plan(engine, request)?, Vec::new());
    let named = |dealt: Vec<Dealt>| Ok(Vec::from_iter(dealt.into_iter().map(NamedDeal::from)));
    deal_out(engine, &plan, named, |_, named| {
        boards.extend_from_slice(named);
        Ok(())
    })?;
    plan.stop.check().map(|()| boards)
}

pub fn read_and_plan(engine: &mut Engine, request: &Request) -> Result<DealPlan> {
    let parts = list(engine, request, &engine.stop)?.parts()?;
    let mut plan = plan_deals(engine, request, parts)?;
    if request.dealing.is_some_and(|dealing| dealing.is_unique) {
        pick_unique(&mut plan, |count, hash| (0..count).into_par_iter().map(hash).collect())?;
    }
    Ok(plan)
}

/// Gives each few boards to `prepare` on any thread, and what that makes of them to `accept`
/// in order. Returns whether it got to the end.
pub fn deal_out<T: Send + Sync>(
    engine: &mut Engine,
    plan: &DealPlan,
    prepare: impl Fn(Vec<Dealt>) -> Result<T> + Sync,
    mut accept: impl FnMut(&mut Engine, &T) -> Result<()> + Send,
) -> Result<bool> {
    // A search that fails for one of a level's boards ends that level, and no other.
    let given_up = &Vec::from_iter(plan.levels.iter().map(|_| AtomicBool::new(false)));
    let work = |(level, indices): (usize, Range<u64>)| {
        let (count, mut notes) = (indices.end - indices.start, Vec::new());
        let indices = indices.take_while(|_| !given_up[level].load(Relaxed));
        let dealt: Result<_> = indices.map(|index| plan.make(level, index, &mut notes)).collect();
        MadeBoards { level, boards: dealt.and_then(&prepare), count, notes }
    };
    let progress = Progress { done: 0, total: Some(plan.total), unit: Unit::Boards };
    let mut dealer = DealSink { engine, plan, given_up, accept: &mut accept, progress };
    match ordered::run(&plan.stop, [plan.chunks()].into_iter(), work, &mut dealer) {
        Err(error) if error.kind() == ErrorKind::Stopped => Ok(false),
        finished => finished,
    }
}

struct MadeBoards<T> {
    level: usize,
    boards: Result<T>,
    count: u64,
    notes: Vec<Message>,
}

struct DealSink<'d, 'e, T> {
    engine: &'d mut Engine<'e>,
    plan: &'d DealPlan,
    given_up: &'d [AtomicBool],
    accept: &'d mut (dyn FnMut(&mut Engine, &T) -> Result<()> + Send),
    progress: Progress,
}

impl<T: Send + Sync> Sink for DealSink<'_, '_, T> {
    type Item = MadeBoards<T>;

    fn bytes(made: &MadeBoards<T>) -> usize {
        1024 + 128 * made.count as usize
    }

    fn accept(&mut self, MadeBoards { level, boards, count, notes }: &MadeBoards<T>) -> Result<()> {
        match (boards, &self.plan.levels[*level].label) {
            _ if self.given_up[*level].load(Relaxed) => {}
            (Ok(boards), _) => {
                (self.accept)(self.engine, boards)?;
                notes.iter().for_each(&mut self.engine.on_message);
            }
            (Err(error), Some(label)) if error.kind() == ErrorKind::NotFound => {
                self.given_up[*level].store(true, Relaxed);
                let message = Message::new(MessageKind::Invalid, label, 0, &error.to_string());
                (self.engine.on_message)(&message);
            }
            (Err(error), _) => return Err(error.clone()),
        }
        self.progress.done += count;
        (self.engine.on_progress)(&self.progress);
        Ok(())
    }
}
