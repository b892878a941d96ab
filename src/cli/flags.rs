//! Flags that are made from the library's tables of parameters, and its words in terms of them.

use crate::error::Result;
use crate::parameters::{Parameter, Parameters, Setting};
use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use clap::{Arg, ArgAction, ArgMatches, Command};
use std::collections::BTreeSet;
use std::ffi::OsStr;
use std::sync::LazyLock;

/// A flag for each parameter of `T`, and the values of those that were given. Commands that deal
/// from levels have other uses for `game` and `format`, and leave those out.
pub struct Flags<T: 'static, const FOR_LEVELS: bool = false>(
    pub Vec<(&'static Parameter<T>, String)>,
);

impl<T: Parameters, const FOR_LEVELS: bool> Flags<T, FOR_LEVELS> {
    fn offered() -> impl Iterator<Item = &'static Parameter<T>> {
        T::ALL
            .iter()
            .filter(|parameter| !FOR_LEVELS || !["game", "format"].contains(&parameter.name))
    }

    /// `base`, changed by the flags that were given.
    pub fn over(&self, mut base: T) -> Result<T> {
        for (parameter, text) in &self.0 {
            (parameter.set)(&mut base, text)
                .map_err(|error| error.within(format!("`{}`", parameter.name)))?;
        }
        Ok(base)
    }

    pub fn get(&self) -> Result<T> {
        self.over(T::default())
    }

    /// The text that was given for one of them.
    pub fn text(&self, name: &str) -> Option<&str> {
        self.0.iter().rfind(|(parameter, _)| parameter.name == name).map(|(_, text)| text.as_str())
    }

    /// Puts `read` of its text in the place of a flag's text, as where that names a file.
    pub fn resolve(
        &mut self,
        name: &str,
        read: impl Fn(&str) -> anyhow::Result<String>,
    ) -> anyhow::Result<()> {
        let mut given = self.0.iter_mut().filter(|(parameter, _)| parameter.name == name);
        given.try_for_each(|(_, text)| read(text).map(|contents| *text = contents))
    }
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

fn flag<T>(parameter: &Parameter<T>) -> Arg {
    let help = replace_options(parameter.help.trim().trim_end_matches('.'), |_| true);
    let help = match help
        .rsplit_once("(default: ")
        .and_then(|(text, usual)| Some((text, usual.strip_suffix(')')?)))
    {
        Some((text, usual)) => format!("{text}[default: {usual}]"),
        None => help,
    };
    let mut arg = Arg::new(parameter.name).long(parameter.name).help(help);
    if let Some(game) = parameter.game {
        arg = arg.help_heading(game.title());
    }
    match parameter.placeholder {
        "" => arg.action(ArgAction::SetTrue),
        placeholder => arg
            .value_name(placeholder)
            .action(if placeholder.ends_with(",...") { ArgAction::Append } else { ArgAction::Set })
            .allow_negative_numbers(true)
            .value_parser(Listed((parameter.choices)())),
    }
}

impl<T: Parameters, const FOR_LEVELS: bool> clap::Args for Flags<T, FOR_LEVELS> {
    fn augment_args(command: Command) -> Command {
        command.args(Self::offered().map(flag))
    }

    fn augment_args_for_update(command: Command) -> Command {
        Self::augment_args(command)
    }
}

impl<T: Parameters, const FOR_LEVELS: bool> clap::FromArgMatches for Flags<T, FOR_LEVELS> {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        let given = |parameter: &'static Parameter<T>| {
            let text = match parameter.placeholder {
                "" => matches.get_flag(parameter.name).then(|| true.to_string())?,
                _ => matches
                    .get_many::<String>(parameter.name)?
                    .cloned()
                    .collect::<Vec<_>>()
                    .join(","),
            };
            Some((parameter, text))
        };
        Ok(Self(Self::offered().filter_map(given).collect()))
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        Self::from_arg_matches(matches).map(|flags| *self = flags)
    }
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
        let option = rest
            .split_once('`')
            .filter(|(quoted, _)| is_option(quoted.split('=').next().unwrap_or(quoted)));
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
