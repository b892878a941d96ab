//! Flags that are made from the library's table of options.

use super::mask::read_mask;
use crate::base::parameters::{Flag, Setting, ValueKind};
use crate::base::wording::{Mention, Wording};
use crate::engine::batch::files::load_filter;
use crate::request::{self, Settings};
use anyhow::Result;
use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use clap::parser::ValueSource;
use clap::{Arg, ArgAction, ArgMatches, Command};
use std::ffi::OsStr;

/// The kind of request whose options a subcommand has, beside those that it declares itself.
fn kind_of(subcommand: &str) -> Option<request::Command> {
    Some(match subcommand {
        "survey" => request::Command::Survey,
        "solve" => request::Command::Solve,
        "generate" => request::Command::Generate,
        "explain" | "hint" => request::Command::SolveOne,
        "judge" => request::Command::Read,
        "check" => request::Command::Check,
        "fuzz" | "suite" => request::Command::Rules,
        _ => return None,
    })
}

/// Commands that draw boards have other uses for `game` and `format`.
fn offered(kind: request::Command) -> impl Iterator<Item = Flag> {
    let is_taken = move |name| kind.draws_boards() && ["game", "format"].contains(&name);
    kind.options().into_iter().filter(move |flag| !is_taken(flag.name))
}

/// The subcommand, with a flag for each option of its request.
pub fn with_request_flags(subcommand: Command) -> Command {
    let flags = kind_of(subcommand.get_name()).into_iter().flat_map(offered);
    subcommand.args(flags.map(argument))
}

/// The subcommand's flags that were given, with a mask or a filter read from its file.
pub fn settings(subcommand: &str, matches: &ArgMatches) -> Result<Settings> {
    let Some(kind) = kind_of(subcommand) else { return Ok(Settings::new(request::Command::Rules)) };
    let mut settings = Settings::new(kind);
    let names = offered(kind).map(|flag| flag.name).chain(kind.draws_boards().then_some("game"));
    for name in names.filter(|name| matches.value_source(name) == Some(ValueSource::CommandLine)) {
        for text in matches.get_raw(name).into_iter().flatten() {
            match name {
                "mask" => settings.set(name, read_mask(text.as_ref())?.to_string())?,
                _ => settings.set(name, text)?,
            };
        }
    }
    load_filter(&mut settings)?;
    Ok(settings)
}

/// Lists a parameter's choices in the help, and leaves the parsing to the parameter.
#[derive(Clone)]
struct ChoiceParser(Vec<(&'static str, &'static str)>);

impl TypedValueParser for ChoiceParser {
    type Value = String;

    fn parse_ref(
        &self,
        command: &Command,
        arg: Option<&Arg>,
        value: &OsStr,
    ) -> Result<String, clap::Error> {
        clap::builder::StringValueParser::new().parse_ref(command, arg, value)
    }

    fn possible_values(&self) -> Option<Box<dyn Iterator<Item = PossibleValue> + '_>> {
        let value = |&(name, help): &(&'static str, &'static str)| match help {
            "" => PossibleValue::new(name),
            _ => PossibleValue::new(name).help(help),
        };
        (!self.0.is_empty()).then(|| Box::new(self.0.iter().map(value)) as Box<_>)
    }
}

fn argument(Flag { name, kind, placeholder, heading, help, choices }: Flag) -> Arg {
    let help = Wording::new(help.trim().trim_end_matches('.')).spelt(as_flag);
    let usual = help.strip_suffix(')').and_then(|help| help.rsplit_once("(default: "));
    let help = usual.map_or(help.clone(), |(text, usual)| format!("{text}[default: {usual}]"));
    let arg = Arg::new(name).long(name).help(help).help_heading(heading);
    let action = if kind.is_list() { ArgAction::Append } else { ArgAction::Set };
    let with_value = arg.clone().value_name(placeholder).action(action);
    let path = clap::value_parser!(std::path::PathBuf);
    match kind {
        ValueKind::Switch => arg.action(ArgAction::SetTrue),
        ValueKind::Path => with_value.value_parser(path),
        ValueKind::Paths => with_value.value_parser(path).num_args(1..),
        ValueKind::Text | ValueKind::List => {
            with_value.value_parser(ChoiceParser(choices)).allow_negative_numbers(true)
        }
    }
}

/// Parses one of a setting's choices.
pub fn choice<T: Setting + Clone + Send + Sync + 'static>() -> impl TypedValueParser<Value = T> {
    ChoiceParser(T::choices()).try_map(|text| T::parse(&text))
}

/// Parses a game's name.
pub fn game() -> impl TypedValueParser<Value = crate::Game> {
    let value =
        |(name, _)| PossibleValue::new(name).aliases((name == "lianliankan").then_some("llk"));
    PossibleValuesParser::new(crate::Game::choices().into_iter().map(value))
        .try_map(|name| name.parse())
}

/// How the program names an option in a message.
pub fn as_flag(Mention { name, value }: &Mention) -> String {
    match value {
        Some(value) => format!("--{name} {value}"),
        None => format!("--{name}"),
    }
}
