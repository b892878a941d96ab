//! The options that several commands share.

use crate::corpus::{Form, Plan, Reading};
use crate::lianliankan::{DEFAULT_BUDGET, Gravity, Rules};
use crate::{Game, Verdict};
use anyhow::{Context, Result, ensure};
use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use rayon::{ThreadPool, ThreadPoolBuilder};

/// Parses one of `values` by the name that `describe` gives it.
fn one_of<T>(values: Vec<T>, describe: fn(T) -> PossibleValue) -> impl TypedValueParser<Value = T>
where
    T: Copy + Send + Sync + 'static,
{
    let parser = PossibleValuesParser::new(values.iter().map(|&value| describe(value)));
    parser.try_map(move |name| {
        values.iter().copied().find(|&value| describe(value).matches(&name, false)).ok_or("unknown")
    })
}

pub fn game() -> impl TypedValueParser<Value = Game> {
    one_of(Game::ALL.into(), |game| {
        PossibleValue::new(game.name()).aliases((game == Game::LianLianKan).then_some("llk"))
    })
}

/// Any verdict that can be proved.
pub fn verdict() -> impl TypedValueParser<Value = Verdict> {
    let verdicts = Game::ALL
        .into_iter()
        .flat_map(Game::verdicts)
        .filter(|&verdict| verdict != Verdict::Unknown);
    one_of(verdicts.collect(), |verdict| PossibleValue::new(verdict.name()))
}

/// A whole number, as people write large ones: `1000000`, `1_000_000`, `1,000,000` or `1e6`.
pub fn count(text: &str) -> Result<u64, &'static str> {
    let digits = text.replace(['_', ','], "");
    let (number, power) = digits.split_once(['e', 'E']).unwrap_or((&digits, "0"));
    let value =
        || number.parse::<u64>().ok()?.checked_mul(10_u64.checked_pow(power.parse().ok()?)?);
    value().ok_or("expected a whole number, such as 5000 or 1e9")
}

pub fn positive(text: &str) -> Result<u64, &'static str> {
    count(text).and_then(|count| if count == 0 { Err("expected at least 1") } else { Ok(count) })
}

#[derive(clap::Args)]
pub struct Threads {
    /// Threads to use; the output never depends on it [default: every core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
}

impl Threads {
    pub fn pool(&self) -> Result<ThreadPool> {
        // Searches recurse once for each move of a game, up to 512 deep.
        let builder = ThreadPoolBuilder::new()
            .stack_size(8 << 20)
            .num_threads(self.threads.map_or(0, usize::from));
        builder.build().context("cannot start the threads; lower --threads")
    }
}

#[derive(clap::Args)]
pub struct Budget {
    /// Search one Lian Lian Kan board gets before it is unknown; a node takes 1 to 3 microseconds
    #[arg(long = "budget", value_name = "NODES", default_value_t = DEFAULT_BUDGET, value_parser = count)]
    pub nodes: u64,
}

#[derive(clap::Args)]
#[command(next_help_heading = "Lian Lian Kan rules")]
pub struct RuleArgs {
    /// Let links run around the outside of the board, as most real games do
    #[arg(long, conflicts_with = "inside")]
    outside: bool,
    /// Keep links inside, as the published POJ solution does; the statement does not say [default]
    #[arg(long)]
    inside: bool,
    /// Where cards slide after every move [default: none]
    #[arg(long, value_name = "DIRECTION", value_parser = one_of(Gravity::ALL.into(), |way| way.name().into()))]
    gravity: Option<Gravity>,
}

impl RuleArgs {
    /// `base`, changed by the flags that were given.
    pub fn over(&self, base: Rules) -> Rules {
        Rules::new(
            self.outside || base.outside && !self.inside,
            self.gravity.unwrap_or(base.gravity),
        )
    }
}

#[derive(clap::Args)]
#[command(next_help_heading = "Input")]
pub struct ReadArgs {
    /// Read every board as this game [default: told from the input]
    #[arg(long, value_parser = game())]
    game: Option<Game>,
    /// Read every file in this form [default: told from the input]
    #[arg(long, value_name = "NAME")]
    format: Option<Form>,
    /// The number that stands for an empty cell
    #[arg(long, value_name = "N", default_value_t = Reading::default().empty, allow_negative_numbers = true)]
    empty: i64,
    /// The number that stands for a stone [default: -1]
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    stone: Option<i64>,
    #[command(flatten)]
    rules: RuleArgs,
}

impl ReadArgs {
    pub fn plan(&self) -> Result<Plan> {
        let &Self { game, format, empty, stone, .. } = self;
        ensure!(
            stone != Some(empty),
            "--empty and --stone are both {empty}; give each its own number"
        );
        ensure!(
            game.zip(format).is_none_or(|(game, form)| form.holds(game)),
            "that --format does not hold that --game; leave one out"
        );
        let reading =
            Reading { game, format, empty, stone: stone.unwrap_or(Reading::default().stone) };
        Ok(Plan { reading, rules: self.rules.over(Rules::default()), check: false, effort: 1 })
    }
}
