//! Flags that are made from the library's table of options, and its words in terms of them.

use super::dealing::read_mask;
use crate::parameters::{Flag, Setting};
use crate::request::{self, Settings};
use anyhow::Result;
use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use clap::parser::ValueSource;
use clap::{Arg, ArgAction, ArgMatches, Command};
use std::collections::BTreeSet;
use std::ffi::OsStr;
use std::sync::LazyLock;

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

/// Those of its flags that were given, with a mask or a filter read from its file.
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
    settings.load_filter()?;
    Ok(settings)
}

/// Lists a parameter's choices in the help, and leaves the parsing to the parameter.
#[derive(Clone)]
struct Listed(Vec<(&'static str, &'static str)>);

impl TypedValueParser for Listed {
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

fn argument(Flag { name, placeholder, heading, help, choices }: Flag) -> Arg {
    let help = replace_options(help.trim().trim_end_matches('.'), |_| true);
    let usual = help.strip_suffix(')').and_then(|help| help.rsplit_once("(default: "));
    let help = usual.map_or(help.clone(), |(text, usual)| format!("{text}[default: {usual}]"));
    let arg = Arg::new(name).long(name).help(help).help_heading(heading);
    let (path, listed) = (clap::value_parser!(std::path::PathBuf), Listed(choices));
    let action = if placeholder.ends_with("...") { ArgAction::Append } else { ArgAction::Set };
    match placeholder {
        "" => arg.action(ArgAction::SetTrue),
        "PATH" => arg.value_name("PATH").value_parser(path),
        "PATH..." => arg.value_name("PATH").value_parser(path).action(action).num_args(1..),
        _ => arg
            .value_name(placeholder)
            .value_parser(listed)
            .action(action)
            .allow_negative_numbers(true),
    }
}

/// Parses one of a setting's choices.
pub fn choice<T: Setting + Clone + Send + Sync + 'static>() -> impl TypedValueParser<Value = T> {
    Listed(T::choices()).try_map(|text| T::parse(&text))
}

/// Parses a game's name.
pub fn game() -> impl TypedValueParser<Value = crate::Game> {
    let value =
        |(name, _)| PossibleValue::new(name).aliases((name == "lianliankan").then_some("llk"));
    PossibleValuesParser::new(crate::Game::choices().into_iter().map(value))
        .try_map(|name| name.parse())
}

/// The library's words, with each option that they name spelt as its flag.
pub fn with_flags(text: &str) -> String {
    static NAMES: LazyLock<BTreeSet<String>> = LazyLock::new(|| {
        let program = super::definition();
        let flags = program.get_subcommands().flat_map(Command::get_arguments);
        flags.filter_map(Arg::get_long).map(str::to_owned).collect()
    });
    replace_options(text, |name| NAMES.contains(name))
}

fn replace_options(mut text: &str, is_option: impl Fn(&str) -> bool) -> String {
    let mut out = String::new();
    while let Some((before, rest)) = text.split_once('`') {
        let option = rest.split_once('`').filter(|(it, _)| it.split('=').take(1).all(&is_option));
        let (flag, after) = option.map_or(("`".to_owned(), rest), |(quoted, after)| {
            (format!("--{}", quoted.replacen('=', " ", 1)), after)
        });
        out.extend([before, &flag]);
        text = after;
    }
    out + text
}

#[test]
fn options_are_spelt_as_flags_and_other_text_is_kept() {
    assert_eq!(
        with_flags("a`b: pass `format=grid`, `force` or `x`"),
        "a`b: pass --format grid, --force or `x`"
    );
}
