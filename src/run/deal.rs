//! Makes boards in order, without solving them: from a generator, a pack's shapes, or positions.

use super::feed::chunks;
use super::files::{Files, Listed};
use super::pack::{Content, PackLevel};
use super::{Engine, LevelOptions, Message, MessageKind, Progress, Unit};
use crate::corpus::Level;
use crate::error::{ErrorKind, Result, ensure};
use crate::game::CHUNK_EFFORT;
use crate::generators::{Generator, Options, Shape};
use crate::lianliankan::{Cause, Player};
use crate::ordered::{self, Sink};
use crate::{Game, Puzzle, Stop, Verdict};
use std::ops::Range;
use std::sync::atomic::{AtomicBool, Ordering};

/// A deal that misses its difficulty by more than this gets a note.
const NOTABLE_MISS: f64 = 0.05;

/// Boards to make.
#[non_exhaustive]
pub struct Dealing {
    origin: Origin,
    /// The boards of the generator, or of each shape.
    pub count: u64,
    /// The `stuck` shares to aim for, from the first board to the last. A level's own wins.
    pub difficulty: Option<(f64, f64)>,
    /// Who gets stuck.
    pub player: Player,
}

enum Origin {
    Generated(Generator),
    /// Without options for levels, each board is a position to shuffle.
    Files(Box<Files>, Option<LevelOptions>, Options, u64),
}

impl Dealing {
    /// The generator's boards from 1 to `count`.
    pub fn generated(generator: Generator, count: u64) -> Self {
        Self::of(Origin::Generated(generator), count)
    }

    /// A deal of each shape in the files; a fixed deal is kept as it is. Of `options`, only
    /// `verdict`, `unambiguous` and `budget` count.
    pub fn levels(files: Files, levels: LevelOptions, options: &Options, seed: u64) -> Self {
        Self::of(Origin::Files(Box::new(files), Some(levels), options.clone(), seed), 1)
    }

    /// Each position in the files, with its own cards dealt again over its own cells.
    pub fn reshuffled(files: Files, options: &Options, seed: u64) -> Self {
        Self::of(Origin::Files(Box::new(files), None, options.clone(), seed), 1)
    }

    fn of(origin: Origin, count: u64) -> Self {
        Self { origin, count, difficulty: None, player: Player::default() }
    }
}

/// A board that has been made.
pub struct Dealt<'a> {
    pub puzzle: Puzzle,
    /// Its place among all the boards that were planned, from 1.
    pub number: u64,
    pub level: &'a Level,
    pub aim: Option<f64>,
}

/// The boards that come from one generator or level.
struct Lot {
    /// What messages call it; empty for a plain generator.
    label: String,
    level: Level,
    maker: Maker,
    /// Whether a search for one of its boards has failed, which ends it and no other lot.
    is_given_up: AtomicBool,
}

enum Maker {
    Generator(Box<Generator>),
    Fixed(Puzzle),
}

/// A dealing whose files have been read.
pub struct Plan {
    lots: Vec<Lot>,
    count: u64,
    difficulty: Option<(f64, f64)>,
    player: Player,
    stop: Stop,
}

impl Plan {
    pub fn boards(&self) -> u64 {
        self.lots.iter().fold(0, |sum: u64, lot| sum.saturating_add(self.count_of(lot)))
    }

    fn count_of(&self, lot: &Lot) -> u64 {
        if matches!(lot.maker, Maker::Fixed(_)) { 1 } else { self.count }
    }

    fn aim(&self, lot: &Lot, number: u64, total: u64) -> Option<f64> {
        let along = |(first, last): (f64, f64)| {
            first + (last - first) * (number - 1) as f64 / (total.max(2) - 1) as f64
        };
        lot.level.difficulty.or(self.difficulty.map(along))
    }

    fn make<'a>(
        &self,
        lot: &'a Lot,
        (before, total): (u64, u64),
        indices: Range<u64>,
        notes: &mut Vec<Message>,
    ) -> Result<Vec<Dealt<'a>>> {
        let deal = |index: u64| {
            let number = before + index;
            let (puzzle, aim) = match (&lot.maker, self.aim(lot, number, total)) {
                (Maker::Fixed(puzzle), _) => (puzzle.clone(), None),
                (Maker::Generator(generator), None) => (generator.board(index)?, None),
                (Maker::Generator(generator), Some(aim)) => {
                    let (puzzle, stuck) = generator.board_near(index, aim, self.player)?;
                    if (stuck - aim).abs() > NOTABLE_MISS {
                        let text = format!(
                            "a difficulty of {aim:.2} is out of reach; the nearest found is {stuck:.2}"
                        );
                        let label = if lot.label.is_empty() {
                            format!("board {number}")
                        } else {
                            lot.label.clone()
                        };
                        notes.push(Message::new(MessageKind::Note, &label, 0, &text));
                    }
                    (puzzle, Some(aim))
                }
            };
            Ok(Dealt { puzzle, number, level: &lot.level, aim })
        };
        indices.map(deal).collect()
    }
}

impl Engine<'_> {
    /// Makes the boards, each with its level's name. A level that cannot be read or dealt gets a
    /// message instead.
    pub fn deal(&mut self, dealing: Dealing) -> Result<Vec<(Puzzle, String)>> {
        let (plan, mut boards) = (self.plan(dealing)?, Vec::new());
        let puzzles = |dealt: Vec<Dealt>| {
            Ok(Vec::from_iter(dealt.into_iter().map(|dealt| (dealt.puzzle, dealt.level.name()))))
        };
        self.deal_out(&plan, puzzles, |puzzles| {
            boards.extend_from_slice(puzzles);
            Ok(())
        })?;
        plan.stop.check().map(|()| boards)
    }

    pub(crate) fn plan(
        &mut self,
        Dealing { origin, count, difficulty, player }: Dealing,
    ) -> Result<Plan> {
        let is_share = |share: f64| (0.0..=1.0).contains(&share);
        ensure!(
            difficulty.is_none_or(|(first, last)| is_share(first) && is_share(last)),
            Options,
            "`difficulty` is a share, from 0 to 1"
        );
        let stop = self.stop.child();
        let mut lots = match origin {
            Origin::Generated(generator) => {
                ensure!(
                    difficulty.is_none() || generator.game() == Game::LianLianKan,
                    Options,
                    "`difficulty` is an option of lianliankan"
                );
                vec![Lot {
                    label: String::new(),
                    level: Level::default(),
                    maker: Maker::Generator(Box::new(generator)),
                    is_given_up: false.into(),
                }]
            }
            Origin::Files(files, levels, options, seed) => {
                options.check_game(Game::LianLianKan)?;
                let pack = self
                    .read_pack(&Listed::new(*files, &stop)?, &levels.clone().unwrap_or_default())?;
                let lots = pack
                    .into_iter()
                    .map(|level| lot(level, levels.is_none(), &options, seed, &stop));
                let lots: Vec<_> =
                    lots.filter_map(|lot| lot.inspect_err(&mut self.on_message).ok()).collect();
                stop.check().map(|()| lots)?
            }
        };
        for lot in &mut lots {
            if let Maker::Generator(generator) = &mut lot.maker {
                generator.stop_on(stop.clone());
            }
        }
        Ok(Plan { lots, count, difficulty, player, stop })
    }

    /// Gives each few boards to `prepare` on any thread, and what that makes of them to `accept`
    /// in order. Returns whether it got to the end.
    pub(crate) fn deal_out<'p, T: Send + Sync>(
        &mut self,
        plan: &'p Plan,
        prepare: impl Fn(Vec<Dealt>) -> Result<T> + Sync,
        accept: impl FnMut(&T) -> Result<()> + Send,
    ) -> Result<bool> {
        let (total, mut dealt) = (plan.boards(), 0_u64);
        let orders = plan.lots.iter().flat_map(move |lot| {
            let (before, count) = (dealt, plan.count_of(lot));
            dealt = dealt.saturating_add(count);
            let effort = match &lot.maker {
                Maker::Generator(generator) if plan.aim(lot, 1, total).is_none() => {
                    generator.effort()
                }
                _ => CHUNK_EFFORT,
            };
            chunks(0..count, effort).map(move |indices| (lot, before, indices))
        });
        let work = |(lot, before, indices): (&'p Lot, u64, Range<u64>)| {
            let (count, mut notes) = (indices.end - indices.start, Vec::new());
            let indices = if lot.is_given_up.load(Ordering::Relaxed) { 0..0 } else { indices };
            let made = plan.make(lot, (before, total), indices, &mut notes).and_then(&prepare);
            Made { made, count, notes, lot }
        };
        let progress = Progress { done: 0, total: Some(total), unit: Unit::Boards };
        let finished = ordered::run(
            &plan.stop,
            [orders].into_iter(),
            work,
            &mut Dealer { engine: self, accept, progress, made: Default::default() },
        );
        finished.or_else(
            |error| if error.kind() == ErrorKind::Stopped { Ok(false) } else { Err(error) },
        )
    }
}

/// Fails with the finding that takes its place.
fn lot(
    found: PackLevel,
    reshuffles: bool,
    options: &Options,
    seed: u64,
    stop: &Stop,
) -> Result<Lot, Message> {
    let PackLevel { source, index, line, level, content } = found;
    let (content, rules) = content.map_err(|invalid| Message::invalid(&source, &invalid))?;
    let of_shape = |shape| Generator::of_shape(shape, Options { rules, ..options.clone() }, seed);
    let wants_yes = options.verdict == Some(Verdict::Yes);
    let maker = match content {
        Content::Shape(_) if reshuffles => {
            Err("it is a shape, so it has no cards to shuffle".to_owned())
        }
        Content::Shape(shape) => Ok(Maker::Generator(Box::new(of_shape(shape)))),
        Content::Deal(board) if reshuffles && wants_yes && board.odd_kind().is_some() => {
            Err(format!(
                "no shuffle can be cleared, since {}",
                Cause::of(&board, rules).describe(&board)
            ))
        }
        Content::Deal(board) if reshuffles => {
            Ok(Maker::Generator(Box::new(of_shape(Shape::of_position(&board)))))
        }
        Content::Deal(board) => {
            let mut judge = of_shape(Shape::of_position(&board));
            judge.stop_on(stop.clone());
            let puzzle = Puzzle::LianLianKan(board, rules);
            match judge.is_wanted(&puzzle, u64::MAX) {
                Ok((true, _)) => Ok(Maker::Fixed(puzzle)),
                Ok(_) => Err(
                    "it is a fixed deal, and is not proved to have the verdict that was asked for"
                        .to_owned(),
                ),
                Err(error) => Err(error.to_string()),
            }
        }
    };
    let label = level.label(index);
    let maker = maker.map_err(|cause| {
        Message::new(MessageKind::Invalid, &source, line, &format!("{label}: {cause}"))
    })?;
    Ok(Lot { label: format!("{source}: {label}"), level, maker, is_given_up: false.into() })
}

struct Made<'a, T> {
    lot: &'a Lot,
    made: Result<T>,
    count: u64,
    notes: Vec<Message>,
}

struct Dealer<'d, 'e, 'p, T, F> {
    engine: &'d mut Engine<'e>,
    accept: F,
    progress: Progress,
    made: std::marker::PhantomData<fn(Made<'p, T>)>,
}

impl<'p, T: Send + Sync, F: FnMut(&T) -> Result<()> + Send> Sink for Dealer<'_, '_, 'p, T, F> {
    type Item = Made<'p, T>;

    fn bytes(made: &Made<T>) -> usize {
        1024 + 128 * made.count as usize
    }

    fn accept(&mut self, Made { made, count, notes, lot }: &Made<T>) -> Result<()> {
        match made {
            _ if lot.is_given_up.load(Ordering::Relaxed) => {}
            Ok(made) => {
                (self.accept)(made)?;
                notes.iter().for_each(&mut self.engine.on_message);
            }
            Err(error) if error.kind() == ErrorKind::NotFound && !lot.label.is_empty() => {
                lot.is_given_up.store(true, Ordering::Relaxed);
                (self.engine.on_message)(&Message::new(
                    MessageKind::Invalid,
                    &lot.label,
                    0,
                    &error.to_string(),
                ));
            }
            Err(error) => return Err(error.clone()),
        }
        self.progress.done += count;
        (self.engine.on_progress)(&self.progress);
        Ok(())
    }
}
