//! Options as a user gave them, and the one step from those to a request.

use super::board_flags::BoardFlags;
use super::dealing::DealColumns;
use super::options::RunOptions;
use super::precision::count_for;
use super::task::{Column, Task};
use super::{
    BoardSource, CONDITION_COLUMN, Command, DealOptions, Experiment, Input, LevelOptions, Request,
    Sample,
};
use crate::base::error::{Result, bail, ensure};
use crate::base::parameters::Parameters;
use crate::generators::{Generator, Options};
use crate::input::{NamedRules, Reading};
use crate::lianliankan::Rules;
use crate::{Game, Verdict};
use std::collections::BTreeMap;
use std::ffi::{OsStr, OsString};
use std::path::PathBuf;

/// The options of one command, by the names and the texts that its flags take.
#[derive(Clone, Debug)]
pub struct Settings {
    command: Command,
    given: Vec<(&'static str, OsString)>,
    paths: Vec<PathBuf>,
    texts: BTreeMap<String, String>,
    is_mid_game: bool,
}

impl Settings {
    /// With every option at its default.
    pub fn new(command: Command) -> Self {
        Self {
            command,
            given: Vec::new(),
            paths: Vec::new(),
            texts: BTreeMap::new(),
            is_mid_game: false,
        }
    }

    /// Gives an option its text, which for a switch is `true` or `false`. Paths and columns add to
    /// the earlier ones. It fails only if the command has no option of that name.
    pub fn set(&mut self, name: &str, text: impl Into<OsString>) -> Result<&mut Self> {
        let Some(flag) = self.command.options().into_iter().find(|flag| flag.name == name) else {
            bail!(Options, "there is no option {name:?} here")
        };
        self.given.retain(|(earlier, _)| flag.kind.is_list() || *earlier != name);
        self.given.push((flag.name, text.into()));
        Ok(self)
    }

    /// Adds a file for [`Command::Solve`] to read.
    pub fn add_path(&mut self, path: impl Into<PathBuf>) -> &mut Self {
        self.paths.push(path.into());
        self
    }

    /// Makes the path `name` stand for this text, and for no file.
    pub(crate) fn provide(&mut self, name: &str, text: String) -> &mut Self {
        self.texts.insert(name.to_owned(), text);
        self
    }

    /// Says that the boards to read are positions in mid-game.
    pub(crate) fn read_mid_game(&mut self) -> &mut Self {
        self.is_mid_game = true;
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
        let (run, task) = (self.over(RunOptions::default())?, self.task()?);
        self.refuse_idle_options(&run, &task)?;
        let Options { verdict, unambiguous, mend, .. } = self.over(Options::default())?;
        let RunOptions { difficulty, keeps_values, is_unique, seed, shard, compress, .. } = run;
        let dealing = (self.command == Command::Generate).then_some(DealOptions {
            verdict,
            unambiguous,
            difficulty,
            keeps_values,
            is_unique,
            mend,
            writes_solutions: self.command == Command::Generate
                && self.over(DealColumns::default())?.column.is_some(),
        });
        let mut requests = match self.command.draws_boards() {
            true if !self.has_levels() => self.of_generators(&run, task.budget)?,
            true => vec![Request::new(self.levels(&run)?, self.rules_over(Rules::default())?)],
            false => {
                let files = BoardSource::Files(self.input(&run, self.paths.clone())?);
                vec![Request::new(files, self.rules_over(Rules::default())?)]
            }
        };
        ensure_verdicts_occur(&task.only, &requests)?;
        requests.iter_mut().for_each(|request| request.set_seed(seed));
        let finish = |request| Request { task: task.clone(), dealing, shard, compress, ..request };
        requests.into_iter().map(finish).map(Request::checked).collect()
    }

    /// Fails on the first option that can have no effect.
    fn refuse_idle_options(&self, run: &RunOptions, task: &Task) -> Result<()> {
        let is_shut_in = self.rule_flags()?.outside == Some(false) && self.reading()?.padding > 0;
        ensure!(!is_shut_in, Options, "`padding` lets links run outside; leave out `inside`");
        let deals_anew = ["kinds", "copies", "dealer"].iter().any(|name| self.has(name));
        ensure!(
            run.reshuffle.is_empty() || !deals_anew,
            Options,
            "`reshuffle` keeps the cards; leave out `kinds`, `copies` and `dealer`"
        );
        let compresses_nothing = run.compress && task.no_verdicts;
        ensure!(!compresses_nothing, Options, "`no-verdicts` leaves no rows to `compress`");
        ensure!(
            !self.has("games") || task.has_games(),
            Options,
            "each level gets `count` games; `games` is for `with=stuck`"
        );
        ensure!(run.count != Some(0), Options, "`count` must be at least 1");
        Ok(())
    }

    /// The rules that were given, even as their defaults.
    fn rule_flags(&self) -> Result<NamedRules> {
        let rules = self.rules_over(Rules::default())?;
        let names_border = self.has("outside") || self.is_on("inside");
        Ok(NamedRules {
            outside: names_border.then_some(rules.outside),
            gravity: self.has("gravity").then_some(rules.gravity),
        })
    }

    /// `rules`, changed by those that were named.
    pub(crate) fn rules_over(&self, rules: Rules) -> Result<Rules> {
        let inside = self.is_on("inside");
        ensure!(!inside || !self.is_on("outside"), Options, "give `inside` or `outside`, not both");
        self.over(Rules { outside: rules.outside && !inside, ..rules })
    }

    fn reading(&self) -> Result<Reading> {
        let reading = self.over(Reading::default())?;
        // Where boards are drawn, `game` names what to draw.
        let game = reading.game.filter(|_| !self.command.draws_boards());
        Ok(Reading { game, given_ids: [self.has("empty"), self.has("stone")], ..reading })
    }

    pub(crate) fn task(&self) -> Result<Task> {
        let mut task = self.over(Task::default())?;
        // There, `with` names what is written beside a deal.
        task.columns.retain(|_| self.command != Command::Generate);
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
        task.keep.extend(self.has("vary").then(|| CONDITION_COLUMN.to_owned()));
        Ok(task)
    }

    fn input(&self, run: &RunOptions, paths: Vec<PathBuf>) -> Result<Input> {
        let (reading, rule_flags) = (self.reading()?, self.rule_flags()?);
        ensure!(
            !run.overrides
                || !rule_flags.is_empty()
                || reading.padding > 0
                || reading.holes.is_some(),
            Options,
            "`override` needs a rule: `outside`, `inside`, `gravity`, `holes` or `padding`"
        );
        Ok(Input {
            paths,
            reading,
            check: run.check,
            rule_flags,
            overrides: run.overrides.then_some(rule_flags),
            texts: self.texts.clone(),
            is_mid_game: self.is_mid_game || !run.reshuffle.is_empty(),
            ..Input::default()
        })
    }

    fn levels(&self, run: &RunOptions) -> Result<BoardSource> {
        let is_matrix = self.game()? == Some(Game::Matrix);
        ensure!(!is_matrix, Options, "levels belong to lianliankan, not to matrix");
        let has_both = self.has("levels") && self.has("reshuffle");
        ensure!(!has_both, Options, "give `levels` or `reshuffle`, not both");
        ensure!(!self.has("vary"), Options, "give `levels` or `vary`, not both");
        let advice = "leave out `preset`, and pass its `outside` or `gravity`";
        ensure!(!self.has("preset"), Options, "levels have their own sizes; {advice}");
        for name in self.given_among::<Options>().filter(|&name| name != "holes") {
            if ["verdict", "unambiguous", "mend"].contains(&name) {
                let deals = self.command == Command::Generate;
                ensure!(deals, Options, "a survey of levels takes every deal; leave out `{name}`");
            } else if !self.given_among::<LevelOptions>().any(|known| known == name) {
                bail!(Options, "levels have their own shapes; leave out `{name}`");
            }
        }
        let sample = Sample { seed: None, count: self.count(run, 1000, 1)? };
        Ok(if run.reshuffle.is_empty() {
            let options = self.over(LevelOptions::default())?;
            BoardSource::Levels { input: self.input(run, run.levels.0.clone())?, options, sample }
        } else {
            BoardSource::Reshuffles { input: self.input(run, run.reshuffle.clone())?, sample }
        })
    }

    fn of_generators(&self, run: &RunOptions, budget: u64) -> Result<Vec<Request>> {
        let gate = LevelOptions::GATES
            .into_iter()
            .chain(["keep-values", "override"])
            .filter(|name| self.has(name));
        if let Some(name) =
            self.given_among::<Reading>().chain(gate).find(|name| !["game", "holes"].contains(name))
        {
            bail!(Options, "`{name}` is for levels; pass `levels` too");
        }
        let (flags, count) = (self.board_flags(), self.count(run, 100_000, 10)?);
        let options = Options { budget, ..flags.options()? };
        if !run.varied.is_empty() {
            let experiment = Experiment::new(self.game()?, flags, run.varied.clone())?;
            let source =
                BoardSource::Conditions { experiment, sample: Sample { seed: None, count } };
            return Ok(vec![Request::new(source, Rules::default())]);
        }
        let games = match self.game()? {
            Some(game) => vec![game],
            None if self.has("difficulty") => vec![Game::LianLianKan],
            None => games_for(&options),
        };
        let request = |game| Ok(Request::of_generator(&Generator::new(game, &options, 0)?, count));
        games.into_iter().map(request).collect()
    }

    fn board_flags(&self) -> BoardFlags {
        let is_about_boards = |name: &str| {
            ["preset", "inside"].contains(&name)
                || self
                    .given_among::<Options>()
                    .chain(self.given_among::<Rules>())
                    .any(|own| own == name)
        };
        let given = self.given.iter().filter(|(name, _)| is_about_boards(name));
        BoardFlags(
            given.map(|(name, text)| (name.to_string(), text.to_string_lossy().into())).collect(),
        )
    }

    /// The count that was given or asked for, or else the default of this command.
    fn count(&self, run: &RunOptions, to_survey: u64, to_generate: u64) -> Result<u64> {
        match (run.count, run.precision) {
            (Some(_), Some(_)) => bail!(Options, "give `count` or `precision`, not both"),
            (_, Some(half_width @ 1e-9..=0.5)) => Ok(count_for(half_width)),
            (_, Some(_)) => {
                bail!(Options, "`precision` is from 1e-9 to 0.5, such as 0.001")
            }
            (count, None) if self.command == Command::Generate => Ok(count.unwrap_or(to_generate)),
            (count, None) => Ok(count.unwrap_or(to_survey)),
        }
    }

    fn game(&self) -> Result<Option<Game>> {
        Ok(self.over(Reading::default())?.game)
    }

    fn has_levels(&self) -> bool {
        self.has("levels") || self.has("reshuffle")
    }

    pub(crate) fn has(&self, name: &str) -> bool {
        self.given.iter().any(|(given, _)| *given == name)
    }

    /// Whether a switch was given, and as true.
    fn is_on(&self, name: &str) -> bool {
        self.texts(name) == ["true"]
    }

    /// What an option was given as: one text at most, unless it is a list.
    pub(crate) fn texts(&self, name: &str) -> Vec<&OsStr> {
        let given = self.given.iter().filter(|(given, _)| *given == name);
        given.map(|(_, text)| text.as_os_str()).collect()
    }

    fn given_among<T: Parameters>(&self) -> impl Iterator<Item = &'static str> {
        T::ALL.iter().map(|parameter| parameter.name).filter(|name| self.has(name))
    }

    /// `base`, changed by the options that were given.
    fn over<T: Parameters>(&self, mut base: T) -> Result<T> {
        for parameter in T::ALL.iter().filter(|parameter| self.has(parameter.name)) {
            (parameter.set)(&mut base, &self.texts(parameter.name))
                .map_err(|error| error.about(parameter.name))?;
        }
        Ok(base)
    }
}

/// The games that the options suit. If none does, the first, whose generator will say why.
fn games_for(options: &Options) -> Vec<Game> {
    let suits = |&game: &Game| options.check_names(game).is_ok();
    let games: Vec<Game> = Game::ALL.into_iter().filter(suits).collect();
    if games.is_empty() { Game::ALL[..1].to_vec() } else { games }
}

/// Refuses a verdict that belongs to none of the games that the requests draw.
fn ensure_verdicts_occur(verdicts: &[Verdict], requests: &[Request]) -> Result<()> {
    for verdict in verdicts.iter().filter(|&&verdict| verdict != Verdict::Unknown) {
        let may_occur = |request: &Request| {
            let game = request.game().or(request.is_random().then_some(Game::LianLianKan));
            game.is_none_or(|game| game == verdict.game())
        };
        let occurs = requests.iter().any(may_occur);
        ensure!(occurs, Options, "`only` names {verdict}, a verdict of the other game");
    }
    Ok(())
}
