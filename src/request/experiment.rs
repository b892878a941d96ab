//! A survey of each combination of some options' values.

use super::board_flags::BoardFlags;
use super::variation::{Variation, ensure_few_enough};
use crate::Game;
use crate::base::error::{Result, ensure};
use crate::base::parameters::Setting;
use crate::generators::{Generator, Options};
use serde::{Deserialize, Serialize};

/// The column of `verdicts.csv` that has each board's [label](Condition::label).
pub const CONDITION_COLUMN: &str = "condition";
/// A figure has room for an axis, its curves and its panels.
const MOST_NAMES: usize = 3;

/// It is stored in `run.json`, so its fields are part of the results format.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Experiment {
    pub game: Game,
    /// What holds in every condition.
    pub fixed: BoardFlags,
    pub varied: Vec<Variation>,
}

/// One combination of the varied values.
pub struct Condition {
    /// As in `kinds=12 gravity=down`.
    pub label: String,
    /// Those of the plain survey that has the same boards.
    pub options: Options,
    /// Whether the kinds were asked for, and are not just a default or a preset's.
    names_kinds: bool,
}

impl Experiment {
    /// `game` is the one that was named, if any. It fails on what is wrong whatever the other values
    /// are, such as an unknown preset.
    pub fn new(game: Option<Game>, fixed: BoardFlags, varied: Vec<Variation>) -> Result<Self> {
        ensure!(varied.len() <= MOST_NAMES, Options, "give `vary` at most {MOST_NAMES} times");
        for (place, Variation { name, .. }) in varied.iter().enumerate() {
            let is_repeated = varied[..place].iter().any(|earlier| earlier.name == *name);
            ensure!(!is_repeated, Options, "`vary` names {name} twice; list its values once");
            for flag in [name.as_str()].into_iter().chain((name == "outside").then_some("inside")) {
                ensure!(!fixed.has(flag), Options, "`vary` sets {name}; leave out `{flag}`");
            }
        }
        let conditions = conditions(&fixed, &varied).map_err(|error| error.about("vary"))?;
        let check =
            |game| conditions.iter().try_for_each(|condition| condition.options.check_names(game));
        let suited = || Game::ALL.into_iter().find(|&game| check(game).is_ok());
        let game = game.or_else(suited).unwrap_or(Game::LianLianKan);
        check(game).map(|()| Self { game, fixed, varied })
    }

    /// In the order of nested loops, with the first name outermost.
    pub fn conditions(&self) -> Result<Vec<Condition>> {
        conditions(&self.fixed, &self.varied)
    }

    /// Its flags, with all the variations under the one name `vary`.
    pub fn settings(&self) -> [(&'static str, String); 3] {
        let fixed = self.fixed.0.iter().map(|(name, text)| format!("{name}={text}"));
        let fixed = Vec::from_iter(fixed).join(" ");
        [("generator", self.game.to_string()), ("options", fixed), ("vary", self.varied.show())]
    }
}

fn conditions(fixed: &BoardFlags, varied: &[Variation]) -> Result<Vec<Condition>> {
    let counts = varied.iter().map(|variation| variation.values.len());
    ensure_few_enough(counts.fold(1, usize::saturating_mul))?;
    let mut combinations = vec![(Vec::new(), fixed.clone())];
    for Variation { name, values } in varied {
        let with_each_value = |(words, flags): (Vec<String>, BoardFlags)| {
            values.iter().map(move |value| {
                let (mut words, mut flags) = (words.clone(), flags.clone());
                words.push(format!("{name}={value}"));
                flags.0.insert(name.clone(), value.clone());
                (words, flags)
            })
        };
        combinations = combinations.into_iter().flat_map(with_each_value).collect();
    }
    let condition = |(words, flags): (Vec<String>, BoardFlags)| {
        let (label, names_kinds) = (words.join(" "), flags.has("kinds"));
        Ok(Condition { label, options: flags.options()?, names_kinds })
    };
    combinations.into_iter().map(condition).collect()
}

impl Condition {
    /// It fails with the condition's problem if no board can meet it. A plain survey gives a small board
    /// fewer kinds than were asked for; here that would put its share at the wrong place on a curve.
    pub fn generator(&self, game: Game, seed: u64, budget: u64) -> Result<Generator> {
        let generator = Generator::new(game, &Options { budget, ..self.options.clone() }, seed)?;
        generator.ensure_holes_are_named()?;
        if self.names_kinds {
            generator.ensure_room_for_kinds()?;
        }
        Ok(generator)
    }
}
