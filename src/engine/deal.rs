//! Makes boards without solving them: from a generator, a pack's shapes, or positions to shuffle.

use super::feed::chunks;
use super::pack::{Level, PackLevel, make_pack};
use super::{Engine, Message, MessageKind};
use crate::base::error::{Result, bail};
use crate::base::rng::scramble;
use crate::generators::{Drawn, Generator, Options, Shape};
use crate::input::levels::OwnIds;
use crate::input::{Audit, LevelKeys, Part};
use crate::lianliankan::mend::ensure_even_counts;
use crate::lianliankan::{Move, Player, Rules};
use crate::puzzle::CHUNK_EFFORT;
use crate::request::{BoardSource, DealOptions, Difficulty, Request};
use crate::{Puzzle, Stop, Verdict};
use std::collections::HashMap;
use std::ops::Range;

/// A deal that misses its difficulty by more than this gets a note.
const NOTABLE_MISS: f64 = 0.05;

/// A board that has been made.
pub struct Dealt<'a> {
    pub puzzle: Puzzle,
    /// Moves that clear it, if any were found in making it.
    pub solution: Vec<Move>,
    /// Its place among all the boards that were planned, from 1.
    pub number: u64,
    pub keys: &'a LevelKeys,
    /// The ids of its level, if it has one that can be written in them.
    pub ids: Option<&'a OwnIds>,
    /// The difficulty that it was made for.
    pub aim: Option<f64>,
}

/// A board that is handed to a caller.
#[derive(Clone)]
pub struct NamedDeal {
    /// The board, with its rules.
    pub puzzle: Puzzle,
    /// Its level's name, or nothing.
    pub name: String,
    /// Moves that clear it, if any were found in making it.
    pub solution: Vec<Move>,
}

impl From<Dealt<'_>> for NamedDeal {
    fn from(Dealt { puzzle, solution, keys, .. }: Dealt) -> Self {
        Self { puzzle, name: keys.name(), solution }
    }
}

/// The boards that come from one generator or level.
pub struct LevelDeals {
    /// What messages call the level; `None` for a plain generator.
    pub label: Option<String>,
    keys: LevelKeys,
    /// The ids of a level, or why its deals cannot be written in them.
    pub ids: Option<Result<OwnIds>>,
    maker: Maker,
    /// The boards of the plan that come before these, and the number of these.
    before: u64,
    pub count: u64,
    /// For each of them, which of its maker's boards it is. Empty if they are simply the first ones.
    pub picks: Vec<u64>,
}

enum Maker {
    Generator(Box<Generator>),
    Fixed(Drawn),
}

/// The boards that a request asks for, once its input has been read.
pub struct DealPlan {
    pub levels: Vec<LevelDeals>,
    /// The boards of all of them.
    pub total: u64,
    difficulty: Option<Difficulty>,
    player: Player,
    pub stop: Stop,
}

impl DealPlan {
    /// The rules that all its boards have, unless those differ, or some board has obstacles.
    pub fn common_rules(&self) -> Option<Rules> {
        let mut all = self.levels.iter().map(|level| match &level.maker {
            Maker::Generator(generator) => {
                (!generator.has_obstacles()).then(|| generator.options().rules)
            }
            Maker::Fixed(Drawn { puzzle, .. }) => (!puzzle.has_obstacles()).then(|| puzzle.rules()),
        });
        let first = all.next().unwrap_or(Some(Rules::default()))?;
        all.all(|rules| rules == Some(first)).then_some(first)
    }

    /// Each few boards, as a place in [`Self::levels`] and indices for [`Self::make`].
    pub fn chunks(&self) -> impl Iterator<Item = (usize, Range<u64>)> + Send {
        self.levels.iter().enumerate().flat_map(|(place, level)| {
            let effort = self.effort(level);
            chunks(0..level.count, effort).map(move |indices| (place, indices))
        })
    }

    /// One of a level's boards, counted from 1. One that misses its difficulty adds a note.
    pub fn make(&self, place: usize, index: u64, notes: &mut Vec<Message>) -> Result<Dealt<'_>> {
        let pick = self.levels[place].picks.get(index as usize - 1).copied();
        self.make_from(place, index, pick.unwrap_or(index), notes)
    }

    /// A level's board number `index`, made as its maker's board number `pick`.
    pub fn make_from(
        &self,
        place: usize,
        index: u64,
        pick: u64,
        notes: &mut Vec<Message>,
    ) -> Result<Dealt<'_>> {
        let level = &self.levels[place];
        let number = level.before + index;
        let (Drawn { puzzle, solution }, aim) = match (&level.maker, self.aim(level, number)) {
            (Maker::Fixed(drawn), _) => (drawn.clone(), None),
            (Maker::Generator(generator), None) => (generator.draw(pick, &mut 0)?, None),
            (Maker::Generator(generator), Some(aim)) => {
                let (drawn, stuck) = generator.board_near(pick, aim, self.player)?;
                if (stuck - aim).abs() > NOTABLE_MISS {
                    let label = level.label.clone().unwrap_or_else(|| format!("board {number}"));
                    let text = format!(
                        "a difficulty of {aim:.2} is out of reach; the nearest found is {stuck:.2}"
                    );
                    notes.push(Message::new(MessageKind::Note, &label, 0, &text));
                }
                (drawn, Some(aim))
            }
        };
        let ids = level.ids.as_ref().and_then(|ids| ids.as_ref().ok());
        Ok(Dealt { puzzle, solution, number, keys: &level.keys, ids, aim })
    }

    /// A guess at the time that one of a level's boards takes, out of [`CHUNK_EFFORT`].
    pub fn effort(&self, level: &LevelDeals) -> usize {
        match (&level.maker, self.aim(level, 1)) {
            (Maker::Generator(generator), None) => generator.effort(),
            _ => CHUNK_EFFORT,
        }
    }

    pub fn aim(&self, level: &LevelDeals, number: u64) -> Option<f64> {
        let along = |Difficulty { first, last }| {
            first + (last - first) * (number - 1) as f64 / (self.total.max(2) - 1) as f64
        };
        level.keys.difficulty.or(self.difficulty.map(along))
    }

    fn add(
        &mut self,
        label: Option<String>,
        keys: LevelKeys,
        ids: Option<Result<OwnIds>>,
        mut maker: Maker,
        count: u64,
    ) {
        let count = match &mut maker {
            Maker::Generator(generator) => {
                generator.stop_on(self.stop.clone());
                count
            }
            Maker::Fixed(_) => 1,
        };
        self.levels.push(LevelDeals {
            label,
            keys,
            ids,
            maker,
            before: self.total,
            count,
            picks: Vec::new(),
        });
        self.total = self.total.saturating_add(count);
    }
}

/// `parts` are the request's input. A level that cannot be dealt gets a message, and no boards.
pub fn plan_deals(engine: &mut Engine, request: &Request, parts: Vec<Part>) -> Result<DealPlan> {
    let dealing = request.dealing.unwrap_or_default();
    let DealOptions { verdict, mend, difficulty, keeps_values, .. } = dealing;
    let ((seed, count), task, stop) =
        (request.seed_and_count()?, &request.task, engine.stop.child());
    let mut plan = DealPlan { levels: Vec::new(), total: 0, difficulty, player: task.player, stop };
    if let Some(generator) = request.generator()? {
        generator.ensure_holes_are_named()?;
        plan.add(None, LevelKeys::default(), None, Maker::Generator(Box::new(generator)), count);
        return Ok(plan);
    }
    let options = Options { budget: task.budget, ..dealing.options() };
    let reading = request.input().map(|input| input.reading.clone()).unwrap_or_default();
    let reshuffles = matches!(request.source, BoardSource::Reshuffles { .. });
    let mut earlier_alike = HashMap::new();
    let findings = Audit::of(&parts).findings();
    let pack = make_pack(engine, parts, request)?;
    engine.report_findings(findings);
    for PackLevel { source, line, keys, level, .. } in pack {
        let label = keys.label();
        let refuse =
            |cause| Message::new(MessageKind::Invalid, &source, line, &format!("{label}: {cause}"));
        let (ids, digest) = match &level {
            Level::Problem(invalid) => {
                (engine.on_message)(&Message::invalid(&source, invalid));
                continue;
            }
            Level::Deal(board, _) => {
                (OwnIds::of_deal(board, &keys, &reading), Shape::of_position(board).digest())
            }
            Level::Shape(shape, _) => {
                (OwnIds::of_shape(shape.cards_and_kinds()[1], &keys, &reading), shape.digest())
            }
        };
        // Deals that are chosen are meant to be shipped, so levels of one shape must not share them.
        let is_chosen =
            verdict.is_some() || mend || difficulty.is_some() || keys.difficulty.is_some();
        let earlier: &mut u64 = earlier_alike.entry(digest).or_default();
        let seed = if is_chosen && *earlier > 0 { scramble(seed) ^ *earlier } else { seed };
        *earlier += 1;
        let maker = match &ids {
            Err(error) if keeps_values => Err(error.to_string()),
            _ => maker(level, reshuffles, &options, seed, &plan.stop),
        };
        match maker.map_err(refuse) {
            Ok(maker) => {
                plan.add(Some(format!("{source}: {label}")), keys, Some(ids), maker, count)
            }
            Err(message) => (engine.on_message)(&message),
        }
    }
    plan.stop.check().map(|()| plan)
}

/// Fails with the reason why the level cannot be dealt as asked.
fn maker(
    level: Level,
    reshuffles: bool,
    options: &Options,
    seed: u64,
    stop: &Stop,
) -> Result<Maker, String> {
    let generator = |shape, rules| {
        Box::new(Generator::of_shape(shape, Options { rules, ..options.clone() }, seed))
    };
    match level {
        Level::Problem(invalid) => Err(invalid.message),
        Level::Shape(..) if reshuffles => {
            Err("it is a shape, so it has no cards to shuffle".into())
        }
        Level::Shape(shape, rules) => Ok(Maker::Generator(generator(shape, rules))),
        Level::Deal(board, rules) if reshuffles => {
            if options.verdict == Some(Verdict::Yes) || options.mend {
                ensure_even_counts(&board, rules).map_err(|error| error.to_string())?;
            }
            Ok(Maker::Generator(generator(Shape::of_position(&board), rules)))
        }
        Level::Deal(board, rules) => {
            let mut judge = generator(Shape::of_deal(&board), rules);
            judge.stop_on(stop.clone());
            let drawn = fixed_deal(&judge, Puzzle::LianLianKan(board, rules));
            drawn.map(Maker::Fixed).map_err(|error| error.to_string())
        }
    }
}

/// Fails unless the deal is, or can be made, as the options of `judge` ask.
fn fixed_deal(judge: &Generator, puzzle: Puzzle) -> Result<Drawn> {
    if judge.options().mend {
        return judge.mended_if_needed(puzzle);
    }
    match judge.trial(&puzzle, u64::MAX)?.solution {
        Some(solution) => Ok(Drawn { puzzle, solution }),
        None => bail!(
            NotFound,
            "it is a fixed deal, and is not proved to have the verdict that was asked for"
        ),
    }
}
