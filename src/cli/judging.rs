//! The options of the commands that run other people's solutions.

use super::args::{self, Threads};
use super::{flags, say};
use crate::fuzz::{Comparison, Limits, Scope, Subject};
use crate::generators::{MIXED, Options, Span};
use crate::lianliankan::Rules;
use crate::request::Settings;
use crate::{Game, Stop};
use anyhow::Result;
use std::ffi::OsString;
use std::sync::atomic::Ordering;
use std::time::Duration;

const USUAL_TIME: Duration = Duration::from_secs(10);
pub const MB: u64 = 1 << 20;

#[derive(clap::Args)]
pub struct JudgeArgs {
    /// The game
    #[arg(value_parser = flags::game())]
    pub game: Game,
    /// Look for a solution's fault for this long, and shrink it for as long again [default: 10, or no limit with --count]
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    time: Option<Duration>,
    /// Try a solution on at most this many boards
    #[arg(long, value_name = "N", value_parser = args::positive)]
    pub count: Option<u64>,
    /// The CPU time for one run, children included; one that is asleep gets three times that [default: the judge's, 4 for Matrix and 1 for Lian Lian Kan]
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    timeout: Option<Duration>,
    /// Blame a run whose peak memory is higher; its stack may take as much [default: only report it]
    #[arg(long, value_name = "MB", value_parser = args::positive)]
    memory: Option<u64>,
    /// How the output is compared with the right answers
    #[arg(long, value_enum, value_name = "HOW", default_value_t)]
    compare: Comparison,
    /// How the boards to try are made; see the list below
    #[arg(long, value_name = "NAME", default_value = MIXED.name)]
    pub family: String,
    /// The seed of the boards [default: a fresh one, which is printed]
    #[arg(long, value_name = "S")]
    seed: Option<u64>,
    /// Use only boards with so many walls, as a number or a range
    #[arg(long, value_name = "RANGE", help_heading = Game::Matrix.title())]
    walls: Option<Span>,
    /// Use only boards with so many phones
    #[arg(long, value_name = "RANGE", help_heading = Game::Matrix.title())]
    phones: Option<Span>,
    /// Use only boards with so many rows, as a number or a range within 2-10
    #[arg(long, value_name = "RANGE", help_heading = Game::LianLianKan.title())]
    rows: Option<Span>,
    /// Use only boards with so many columns
    #[arg(long, value_name = "RANGE", help_heading = Game::LianLianKan.title())]
    cols: Option<Span>,
    /// Use only boards with so many kinds; up to 4
    #[arg(long, value_name = "RANGE", help_heading = Game::LianLianKan.title())]
    kinds: Option<Span>,
    /// Use only boards with so many cards
    #[arg(long, value_name = "RANGE", help_heading = Game::LianLianKan.title())]
    cards: Option<Span>,
    /// Use only boards whose verdict is the same with links inside and outside
    #[arg(long, help_heading = Game::LianLianKan.title())]
    unambiguous: bool,
    #[command(flatten)]
    pub threads: Threads,
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.parse().ok().filter(|seconds| (0.001..=1e8).contains(seconds));
    seconds
        .map(Duration::from_secs_f64)
        .ok_or("expected a positive number of seconds, such as 5 or 0.5")
}

impl JudgeArgs {
    pub fn scope(&self, settings: &Settings) -> Result<Scope> {
        let Self { walls, phones, rows, cols, kinds, cards, unambiguous, .. } = *self;
        let rules = settings.rules_over(Rules::default())?;
        let options = Options {
            walls,
            phones,
            rows,
            cols,
            kinds,
            cards,
            unambiguous,
            rules,
            ..Options::default()
        };
        Ok(Scope::new(self.game, options)?)
    }

    /// The seed that was given, or a fresh one, which is printed.
    pub fn seed(&self) -> u64 {
        let seed = self.seed.unwrap_or_else(crate::base::rng::fresh_seed);
        self.seed.is_none().then(|| say(format!("Seed {seed}")));
        seed
    }

    pub fn limits(&self, keep_going: bool) -> Limits {
        let time = self.time.or(self.count.is_none().then_some(USUAL_TIME));
        let (boards, shrinking) = (self.count.unwrap_or(u64::MAX), time.unwrap_or(6 * USUAL_TIME));
        Limits { boards, time, shrinking, keep_going }
    }

    pub fn subject(&self, words: Vec<OsString>, scope: &Scope, stop: &Stop) -> Subject {
        let judges_limit = Duration::from_secs(if self.game == Game::Matrix { 4 } else { 1 });
        Subject {
            game: self.game,
            words,
            timeout: self.timeout.unwrap_or(judges_limit),
            memory: self.memory.map(|limit| limit.saturating_mul(MB)),
            scope: scope.clone(),
            comparison: self.compare,
            stop: stop.clone(),
            peak: 0.into(),
        }
    }
}

pub fn megabytes(bytes: u64) -> String {
    format!("{:.1} MB", bytes as f64 / MB as f64)
}

/// The most memory that any of its runs has taken.
pub fn peak(subject: &Subject) -> String {
    match subject.peak.load(Ordering::Relaxed) {
        0 => "too brief to measure".to_owned(),
        bytes => megabytes(bytes),
    }
}
