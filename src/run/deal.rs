//! Makes boards on every thread, and hands them on in order.

use super::{Engine, Files, LevelOptions, Message, MessageKind, Progress, Unit};
use crate::Puzzle;
use crate::error::{ErrorKind, Result};
use crate::generators::{Generator, Options};
use crate::lianliankan::Player;
use crate::ordered::{self, Sink};
use crate::pipeline::deal::{DealPlan, Dealt};
use crate::pipeline::unique::pick_unique;
use crate::request::{DealOptions, Difficulty, Request, Settings};
use rayon::prelude::*;
use std::ops::Range;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

/// Boards to make.
#[non_exhaustive]
pub struct Dealing {
    request: Request,
    /// The boards of the generator, or of each shape.
    pub count: u64,
    /// The `stuck` shares to aim for, from the first board to the last. A level's own wins.
    pub difficulty: Option<(f64, f64)>,
    /// Who gets stuck.
    pub player: Player,
}

impl Dealing {
    /// The generator's boards from 1 to `count`.
    pub fn generated(generator: Generator, count: u64) -> Self {
        Self::of(Request::of_generator(&generator, count))
    }

    /// A deal of each shape in the files; a fixed deal is kept as it is. Of `options`, only
    /// `verdict`, `unambiguous` and `budget` count.
    pub fn levels(files: Files, levels: LevelOptions, options: &Options, seed: u64) -> Self {
        let Options { verdict, unambiguous, budget, .. } = *options;
        let mut request = files.into_levels(levels, 1, seed);
        request.dealing = Some(DealOptions { verdict, unambiguous, ..DealOptions::default() });
        request.task.budget = budget;
        Self::of(request)
    }

    /// Each position in the files, with its own cards dealt again over its own cells.
    pub fn reshuffled(files: Files, options: &Options, seed: u64) -> Self {
        let mut dealing = Self::levels(files, LevelOptions::default(), options, seed);
        dealing.request.dealing.get_or_insert_default().reshuffles = true;
        dealing
    }

    /// The seed of its boards.
    #[doc(hidden)]
    pub fn seed(&self) -> u64 {
        self.request.seed.unwrap_or_default()
    }

    fn of(request: Request) -> Self {
        let difficulty = request.dealing.and_then(|it| it.difficulty).map(|it| (it.first, it.last));
        Self { count: request.count.unwrap_or(1), difficulty, player: request.task.player, request }
    }

    pub(crate) fn into_request(self) -> Result<Request> {
        let Self { mut request, count, difficulty, player } = self;
        let difficulty = difficulty.map(|(first, last)| Difficulty { first, last });
        request.dealing.get_or_insert_default().difficulty = difficulty;
        (request.count, request.task.player) = (Some(count), player);
        request.checked()
    }
}

impl Settings {
    /// The boards that they ask for. Without a seed, they get a fresh one.
    #[doc(hidden)]
    pub fn dealing(&self) -> Result<Dealing> {
        let mut request = self.request()?;
        request.seed.get_or_insert_with(crate::dice::fresh_seed);
        Ok(Dealing::of(request))
    }
}

impl Engine<'_> {
    /// Makes the boards, each with its level's name. A level that cannot be read or dealt gets a
    /// message instead.
    pub fn deal(&mut self, dealing: Dealing) -> Result<Vec<(Puzzle, String)>> {
        let (plan, mut boards) = (self.read_and_plan(&dealing.into_request()?)?, Vec::new());
        let named = |dealt: Vec<Dealt>| {
            Ok(Vec::from_iter(dealt.into_iter().map(|dealt| (dealt.puzzle, dealt.keys.name()))))
        };
        self.deal_out(&plan, named, |_, named| {
            boards.extend_from_slice(named);
            Ok(())
        })?;
        plan.stop.check().map(|()| boards)
    }

    pub(crate) fn read_and_plan(&mut self, request: &Request) -> Result<DealPlan> {
        let parts = self.list(request, &self.stop)?.parts()?;
        let mut plan = self.plan_deals(request, parts)?;
        if request.dealing.is_some_and(|dealing| dealing.is_unique) {
            pick_unique(&mut plan, |count, hash| (0..count).into_par_iter().map(hash).collect())?;
        }
        Ok(plan)
    }

    /// Gives each few boards to `prepare` on any thread, and what that makes of them to `accept`
    /// in order. Returns whether it got to the end.
    pub(crate) fn deal_out<T: Send + Sync>(
        &mut self,
        plan: &DealPlan,
        prepare: impl Fn(Vec<Dealt>) -> Result<T> + Sync,
        mut accept: impl FnMut(&mut Engine, &T) -> Result<()> + Send,
    ) -> Result<bool> {
        // A search that fails for one of a level's boards ends that level, and no other.
        let given_up = &Vec::from_iter(plan.levels.iter().map(|_| AtomicBool::new(false)));
        let work = |(level, indices): (usize, Range<u64>)| {
            let (count, mut notes) = (indices.end - indices.start, Vec::new());
            let indices = indices.take_while(|_| !given_up[level].load(Relaxed));
            let dealt: Result<_> =
                indices.map(|index| plan.make(level, index, &mut notes)).collect();
            Made { level, boards: dealt.and_then(&prepare), count, notes }
        };
        let progress = Progress { done: 0, total: Some(plan.total), unit: Unit::Boards };
        let mut dealer = Dealer { engine: self, plan, given_up, accept: &mut accept, progress };
        match ordered::run(&plan.stop, [plan.chunks()].into_iter(), work, &mut dealer) {
            Err(error) if error.kind() == ErrorKind::Stopped => Ok(false),
            finished => finished,
        }
    }
}

struct Made<T> {
    level: usize,
    boards: Result<T>,
    count: u64,
    notes: Vec<Message>,
}

struct Dealer<'d, 'e, T> {
    engine: &'d mut Engine<'e>,
    plan: &'d DealPlan,
    given_up: &'d [AtomicBool],
    accept: &'d mut (dyn FnMut(&mut Engine, &T) -> Result<()> + Send),
    progress: Progress,
}

impl<T: Send + Sync> Sink for Dealer<'_, '_, T> {
    type Item = Made<T>;

    fn bytes(made: &Made<T>) -> usize {
        1024 + 128 * made.count as usize
    }

    fn accept(&mut self, Made { level, boards, count, notes }: &Made<T>) -> Result<()> {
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
