//! Options as a user gave them, and the one step from those to a request.

use super::{Command, DealOptions, Input, LevelOptions, Request};
use crate::Game;
use crate::error::{Result, bail, ensure};
use crate::generators::{Generator, Options, families};
use crate::lianliankan::Rules;
use crate::parameters::{Parameters, Setting};
use crate::reading::{NamedRules, Reading};
use crate::stats::interval::Share;
use crate::task::{Column, Task};
use std::collections::BTreeMap;
use std::ffi::OsString;
use std::path::PathBuf;

/// The options of one command, by the names and the texts that its flags take.
#[derive(Clone, Debug)]
pub struct Settings {
    command: Command,
    given: Vec<(&'static str, OsString)>,
    paths: Vec<PathBuf>,
    texts: BTreeMap<String, String>,
}

impl Settings {
    /// With every option at its default.
    pub fn new(command: Command) -> Self {
        Self { command, given: Vec::new(), paths: Vec::new(), texts: BTreeMap::new() }
    }

    /// Gives an option its text, which for a switch is `true` or `false`. Paths and columns add to
    /// the earlier ones. It fails only if the command has no option of that name.
    pub fn set(&mut self, name: &str, text: impl Into<OsString>) -> Result<&mut Self> {
        let Some(flag) = self.command.options().into_iter().find(|flag| flag.name == name) else {
            bail!(Options, "there is no option {name:?} here")
        };
        let is_list = flag.placeholder.ends_with("...") || flag.placeholder == "PATH";
        self.given.retain(|(earlier, _)| is_list || *earlier != name);
        self.given.push((flag.name, text.into()));
        Ok(self)
    }

    /// Adds a file for [`Command::Solve`] to read.
    pub fn add_path(&mut self, path: impl Into<PathBuf>) -> &mut Self {
        self.paths.push(path.into());
        self
    }

    /// Makes the path `name` stand for this text, and for no file.
    #[doc(hidden)]
    pub fn provide(&mut self, name: &str, text: String) -> &mut Self {
        self.texts.insert(name.to_owned(), text);
        self
    }

    /// The request that they make. It fails, with the cause, if they contradict each other.
    pub fn request(&self) -> Result<Request> {
        let mut requests = self.requests()?;
        ensure!(requests.len() == 1, Options, "name a `game`, or `levels`");
        Ok(requests.remove(0))
    }

    /// A survey that names no game has a request for each game that its options suit.
    pub(crate) fn requests(&self) -> Result<Vec<Request>> {
        self.refuse_idle_options()?;
        let (seed, shard, task) = (self.value("seed")?, self.value("shard")?, self.task()?);
        let (difficulty, reshuffles) = (self.value("difficulty")?, self.has("reshuffle"));
        let Options { verdict, unambiguous, .. } = self.over(Options::default())?;
        let dealing = DealOptions {
            verdict,
            unambiguous,
            difficulty,
            reshuffles,
            keeps_values: self.is_on("keep-values")?,
            is_unique: self.is_on("unique")?,
        };
        let dealing = (self.command == Command::Generate).then_some(dealing);
        let sources = match self.command.draws_boards() {
            true if self.has_levels() => vec![self.of_levels()?],
            true => self.of_generators(task.budget)?,
            false => vec![self.of_files(self.paths.clone())?],
        };
        let compress = self.is_on("compress")?;
        let finish = |source| {
            Request { seed, shard, dealing, compress, task: task.clone(), ..source }.checked()
        };
        sources.into_iter().map(finish).collect()
    }

    /// Fails on the first option that can have no effect.
    fn refuse_idle_options(&self) -> Result<()> {
        let is_shut_in = self.rule_flags()?.outside == Some(false) && self.reading()?.padding > 0;
        ensure!(!is_shut_in, Options, "`padding` lets links run outside; leave out `inside`");
        let deals_anew = ["kinds", "copies", "dealer"].iter().any(|name| self.has(name));
        ensure!(
            !(self.has("reshuffle") && deals_anew),
            Options,
            "`reshuffle` keeps the cards; leave out `kinds`, `copies` and `dealer`"
        );
        let compresses_nothing = self.is_on("compress")? && self.is_on("no-verdicts")?;
        ensure!(!compresses_nothing, Options, "`no-verdicts` leaves no rows to `compress`");
        ensure!(
            !self.has("games") || self.task()?.has_games(),
            Options,
            "each level gets `count` games; `games` is for `with=stuck`"
        );
        ensure!(self.value("count")? != Some(0_u64), Options, "`count` must be at least 1");
        Ok(())
    }

    fn rule_flags(&self) -> Result<NamedRules> {
        let inside = self.is_on("inside")?.then_some(false);
        Ok(NamedRules {
            outside: inside.or(self.value("outside")?),
            gravity: self.value("gravity")?,
        })
    }

    /// `rules`, changed by those that were named.
    #[doc(hidden)]
    pub fn rules_over(&self, rules: Rules) -> Result<Rules> {
        let inside = self.is_on("inside")?;
        let has_both = inside && self.is_on("outside")?;
        ensure!(!has_both, Options, "give `inside` or `outside`, not both");
        self.over(Rules { outside: rules.outside && !inside, ..rules })
    }

    #[doc(hidden)]
    pub fn reading(&self) -> Result<Reading> {
        let reading = self.over(Reading::default())?;
        // There, `game` names what to draw.
        let game = reading.game.filter(|_| !self.command.draws_boards());
        Ok(Reading { game, given_ids: [self.has("empty"), self.has("stone")], ..reading })
    }

    #[doc(hidden)]
    pub fn task(&self) -> Result<Task> {
        let mut task = self.over(Task::default())?;
        if self.has("max-shuffles")
            && !self.has_levels()
            && !task.columns.contains(&Column::Finished)
        {
            task.columns.push(Column::Finished);
        }
        // Naming a player asks for its columns, unless it has levels to play anyway.
        if (self.has("player") || self.has("games")) && !task.has_games() && !self.has_levels() {
            task.columns.extend([Column::Stuck, Column::Shuffles]);
        }
        Ok(task)
    }

    pub(crate) fn of_files(&self, paths: Vec<PathBuf>) -> Result<Request> {
        self.refuse_idle_options()?;
        let (reading, check) = (self.reading()?, self.is_on("check")?);
        let rule_flags = self.rule_flags()?;
        let overrides = self.is_on("override")?.then_some(rule_flags);
        ensure!(
            overrides.is_none() || !rule_flags.is_empty() || reading.padding > 0,
            Options,
            "`override` needs a rule: `outside`, `inside`, `gravity` or `padding`"
        );
        let input = Input {
            paths,
            reading,
            check,
            rule_flags,
            overrides,
            texts: self.texts.clone(),
            ..Input::default()
        };
        let rules = self.rules_over(Rules::default())?;
        Ok(Request { input: Some(input), rules, ..Request::default() })
    }

    fn of_levels(&self) -> Result<Request> {
        let is_matrix = self.value("game")? == Some(Game::Matrix);
        ensure!(!is_matrix, Options, "levels belong to lianliankan, not to matrix");
        let has_both = self.has("levels") && self.has("reshuffle");
        ensure!(!has_both, Options, "give `levels` or `reshuffle`, not both");
        let advice = "leave out `preset`, and pass its `outside` or `gravity`";
        ensure!(!self.has("preset"), Options, "levels have their own sizes; {advice}");
        for name in self.given_among::<Options>() {
            if ["verdict", "unambiguous"].contains(&name) {
                let deals = self.command == Command::Generate;
                ensure!(deals, Options, "a survey of levels takes every deal; leave out `{name}`");
            } else if !self.given_among::<LevelOptions>().any(|known| known == name) {
                bail!(Options, "levels have their own shapes; leave out `{name}`");
            }
        }
        let paths = self.texts("levels").chain(self.texts("reshuffle")).map(PathBuf::from);
        let (levels, count) =
            (Some(self.over(LevelOptions::default())?), Some(self.count(1000, 1)?));
        Ok(Request { levels, count, ..self.of_files(paths.collect())? })
    }

    fn of_generators(&self, budget: u64) -> Result<Vec<Request>> {
        let gate = LevelOptions::GATES
            .into_iter()
            .chain(["keep-values", "override"])
            .filter(|name| self.has(name));
        if let Some(name) = self.given_among::<Reading>().chain(gate).find(|&name| name != "game") {
            bail!(Options, "`{name}` is for levels; pass `levels` too");
        }
        let preset = self.text("preset").map(|name| Options::preset(&name));
        let mut base = preset.transpose()?.unwrap_or_default();
        if self.has("mask") {
            (base.rows, base.cols) = (None, None);
        }
        let options = self.over(Options { rules: self.rules_over(base.rules)?, budget, ..base })?;
        let games = match self.value("game")? {
            Some(game) => vec![game],
            None if self.has("difficulty") => vec![Game::LianLianKan],
            None => games_for(&options),
        };
        let count = self.count(100_000, 10)?;
        let request = |game| Ok(Request::of_generator(&Generator::new(game, &options, 0)?, count));
        games.into_iter().map(request).collect()
    }

    /// The count that was given or asked for, or else the default of this command.
    fn count(&self, to_survey: u64, to_generate: u64) -> Result<u64> {
        let precision = self.text("precision").map(|text| text.parse().unwrap_or(f64::NAN));
        match (self.value("count")?, precision) {
            (Some(_), Some(_)) => bail!(Options, "give `count` or `precision`, not both"),
            (_, Some(half_width @ 1e-9..=0.5)) => Ok(Share::count_for(half_width)),
            (_, Some(_)) => {
                bail!(Options, "`precision` is from 1e-9 to 0.5, such as 0.001")
            }
            (count, None) if self.command == Command::Generate => Ok(count.unwrap_or(to_generate)),
            (count, None) => Ok(count.unwrap_or(to_survey)),
        }
    }

    fn has_levels(&self) -> bool {
        self.has("levels") || self.has("reshuffle")
    }

    #[doc(hidden)]
    pub fn has(&self, name: &str) -> bool {
        self.texts(name).next().is_some()
    }

    fn texts(&self, name: &str) -> impl Iterator<Item = &OsString> {
        self.given.iter().filter(move |(given, _)| *given == name).map(|(_, text)| text)
    }

    /// The texts of a list are joined by commas.
    pub(crate) fn text(&self, name: &str) -> Option<String> {
        let texts = self.texts(name).map(|text| text.to_string_lossy().into_owned());
        texts.reduce(|list, text| list + "," + &text)
    }

    fn value<T: Setting>(&self, name: &str) -> Result<Option<T>> {
        let value = self.text(name).map(|text| T::parse(&text)).transpose();
        value.map_err(|error| error.within(format_args!("`{name}`")))
    }

    #[doc(hidden)]
    pub fn is_on(&self, name: &str) -> Result<bool> {
        Ok(self.value(name)? == Some(true))
    }

    fn given_among<T: Parameters>(&self) -> impl Iterator<Item = &'static str> {
        T::ALL.iter().map(|parameter| parameter.name).filter(|name| self.has(name))
    }

    /// `base`, changed by the options that were given.
    fn over<T: Parameters>(&self, mut base: T) -> Result<T> {
        for parameter in T::ALL {
            let set = self.text(parameter.name).map(|text| (parameter.set)(&mut base, &text));
            set.transpose().map_err(|error| error.within(format_args!("`{}`", parameter.name)))?;
        }
        Ok(base)
    }
}

/// The games that the options suit. If none does, the first, whose generator will say why.
fn games_for(options: &Options) -> Vec<Game> {
    let has_family = |game: Game| {
        options.family.as_ref().is_none_or(|name| families(game).any(|(family, _)| family == name))
    };
    let suits = |&game: &Game| options.check_game(game).is_ok() && has_family(game);
    let games: Vec<Game> = Game::ALL.into_iter().filter(suits).collect();
    if games.is_empty() { Game::ALL[..1].to_vec() } else { games }
}
