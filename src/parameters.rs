//! The one place in which a parameter is named.
//!
//! [`parameters!`] declares a struct and, from the same lines, a table of its fields. The flags, the
//! settings in `run.json`, the command that repeats a run and the checks on stored runs all read
//! that table, so none of them can miss a field.

use crate::error::{Error, Result};
use crate::text::quoted;
use crate::{Game, Verdict};

/// A type that a parameter can have, with its text form.
pub trait Setting: Sized + PartialEq {
    fn parse(text: &str) -> Result<Self>;
    fn show(&self) -> String;

    /// Each word that it takes, and its meaning. Empty unless there is a list.
    fn choices() -> Vec<(&'static str, &'static str)> {
        Vec::new()
    }
}

/// One field of `T`.
pub struct Parameter<T> {
    pub name: &'static str,
    /// What stands for its value in a line of help. Empty for a switch.
    pub placeholder: &'static str,
    pub help: &'static str,
    /// The game that it belongs to, unless it suits both.
    pub game: Option<Game>,
    pub choices: fn() -> Vec<(&'static str, &'static str)>,
    pub show: fn(&T) -> String,
    pub is_same: fn(&T, &T) -> bool,
    pub set: fn(&mut T, &str) -> Result<()>,
}

/// An option as its users see it.
pub struct Flag {
    pub name: &'static str,
    /// As in [`Parameter`]. One that ends in `...` may be given many times.
    pub placeholder: &'static str,
    pub heading: &'static str,
    pub help: &'static str,
    pub choices: Vec<(&'static str, &'static str)>,
}

/// A struct that [`parameters!`] declared.
pub trait Parameters: Default + 'static {
    const ALL: &[Parameter<Self>];

    /// Each stands under the title of its game, or else under `heading`.
    fn flags(heading: &'static str) -> impl Iterator<Item = Flag> {
        Self::ALL.iter().map(
            move |&Parameter { name, placeholder, help, game, choices, .. }| {
                let heading = game.map_or(heading, Game::title);
                Flag { name, placeholder, heading, help, choices: choices() }
            },
        )
    }

    /// The parameters that differ from their defaults.
    fn changed(&self) -> impl Iterator<Item = &'static Parameter<Self>> {
        let usual = Self::default();
        Self::ALL.iter().filter(move |parameter| !(parameter.is_same)(self, &usual))
    }

    /// Their names and values.
    fn settings(&self) -> impl Iterator<Item = (&'static str, String)> {
        self.changed().map(|parameter| (parameter.name, (parameter.show)(self)))
    }
}

/// Each line is `field: Type = default => "name" "PLACEHOLDER" [Game]`, and its comment is also its
/// help. The fields after `and` are declared as parameters elsewhere.
macro_rules! parameters {
    (
        $(#[$meta:meta])*
        pub struct $type:ident {$(
            $(#[doc = $help:literal])+
            $(#[serde $serde:tt])?
            $field:ident: $kind:ty = $default:expr => $name:literal $placeholder:literal $($game:ident)?,
        )+}
        $(and {$($(#[$other_meta:meta])* $other_vis:vis $other:ident: $other_kind:ty = $other_default:expr,)+})?
    ) => {
        $(#[$meta])*
        #[non_exhaustive]
        pub struct $type {
            $($(#[doc = $help])+ $(#[serde $serde])? pub $field: $kind,)+
            $($($(#[$other_meta])* $other_vis $other: $other_kind,)+)?
        }

        impl Default for $type {
            fn default() -> Self {
                Self { $($field: $default,)+ $($($other: $other_default,)+)? }
            }
        }

        impl $crate::parameters::Parameters for $type {
            const ALL: &[$crate::parameters::Parameter<Self>] = &[$(
                $crate::parameters::Parameter {
                    name: $name,
                    placeholder: $placeholder,
                    help: concat!($($help),+),
                    game: [$(Some($crate::Game::$game),)? None][0],
                    choices: <$kind as $crate::parameters::Setting>::choices,
                    show: |it| $crate::parameters::Setting::show(&it.$field),
                    is_same: |a, b| a.$field == b.$field,
                    set: |it, text| $crate::parameters::Setting::parse(text).map(|value| it.$field = value),
                },
            )+];
        }

        impl $type {
            /// Sets an option by the name and the text that the command line takes, where a switch
            /// is `true` or `false`. Returns whether this type has an option of that name.
            pub fn set(&mut self, name: &str, text: &str) -> Result<bool, $crate::Error> {
                let all = <Self as $crate::parameters::Parameters>::ALL;
                let Some(parameter) = all.iter().find(|it| it.name == name) else { return Ok(false) };
                (parameter.set)(self, text).map_err(|error| error.within(format!("`{name}`")))?;
                Ok(true)
            }
        }
    };
}

pub(crate) use parameters;

/// Makes settings of types whose `FromStr` and `Display` are their text form.
macro_rules! settings_by_text {
    ($($kind:ty),+) => {$(
        impl $crate::parameters::Setting for $kind {
            fn parse(text: &str) -> Result<Self, $crate::Error> {
                text.parse().map_err(|error| $crate::Error::options(format!("{error}")))
            }

            fn show(&self) -> String {
                self.to_string()
            }
        }
    )+};
}

pub(crate) use settings_by_text;

settings_by_text!(bool, i64, String);

/// The one of `values` that `text` names.
pub fn one_of<T: Setting + Copy>(values: &[T], text: &str) -> Result<T> {
    values.iter().copied().find(|value| value.show() == text).ok_or_else(|| {
        let names: Vec<_> = values.iter().map(Setting::show).collect();
        Error::options(format!("found {}, expected one of {}", quoted(text), names.join(", ")))
    })
}

/// Makes settings of enums whose variants' names and comments are their choices.
macro_rules! settings_by_name {
    ($($kind:ty),+) => {$(
        impl $crate::parameters::Setting for $kind {
            fn parse(text: &str) -> Result<Self, $crate::Error> {
                $crate::parameters::one_of(<Self as strum::VariantArray>::VARIANTS, text)
            }

            fn show(&self) -> String {
                <&str>::from(self).to_owned()
            }

            fn choices() -> Vec<(&'static str, &'static str)> {
                let help = |value| strum::EnumMessage::get_documentation(value).unwrap_or_default();
                let values = <Self as strum::VariantArray>::VARIANTS;
                values.iter().map(|value| (value.into(), help(value))).collect()
            }
        }
    )+};
}

pub(crate) use settings_by_name;

impl<T: Setting> Setting for Option<T> {
    fn parse(text: &str) -> Result<Self> {
        T::parse(text).map(Some)
    }

    fn show(&self) -> String {
        self.as_ref().map(T::show).unwrap_or_default()
    }

    fn choices() -> Vec<(&'static str, &'static str)> {
        T::choices()
    }
}

/// A whole number, as people write large ones: `1000000`, `1_000_000`, `1,000,000` or `2.5e6`.
impl Setting for u64 {
    fn parse(text: &str) -> Result<Self> {
        let digits = text.replace(['_', ','], "");
        let (number, power) = digits.split_once(['e', 'E']).unwrap_or((&digits, "0"));
        let (whole, fraction) = number.split_once('.').unwrap_or((number, ""));
        // Without a power, the point of `1.000` may well be a thousands mark.
        let is_clear = number != digits || fraction.len() != 3;
        let fraction = fraction.trim_end_matches('0');
        let value = || {
            let zeros = power.parse::<u32>().ok()?.checked_sub(fraction.len() as u32)?;
            format!("{whole}{fraction}")
                .parse::<u64>()
                .ok()?
                .checked_mul(10_u64.checked_pow(zeros)?)
        };
        let value = value().filter(|_| is_clear);
        value.ok_or_else(|| Error::options("expected a whole number, such as 5000 or 2.5e9"))
    }

    fn show(&self) -> String {
        self.to_string()
    }
}

impl Setting for usize {
    fn parse(text: &str) -> Result<Self> {
        u64::parse(text).map(|number| number.try_into().unwrap_or(Self::MAX))
    }

    fn show(&self) -> String {
        self.to_string()
    }
}

/// A share, from 0 to 1.
impl Setting for f64 {
    fn parse(text: &str) -> Result<Self> {
        let share = text.parse().ok().filter(|share| (0.0..=1.0).contains(share));
        share.ok_or_else(|| Error::options("expected a share from 0 to 1, such as 0.95"))
    }

    fn show(&self) -> String {
        self.to_string()
    }
}

impl Setting for Game {
    fn parse(text: &str) -> Result<Self> {
        text.parse()
    }

    fn show(&self) -> String {
        self.to_string()
    }

    fn choices() -> Vec<(&'static str, &'static str)> {
        Self::ALL.iter().map(|game| (game.name(), "")).collect()
    }
}

/// Any verdict that can be proved.
impl Setting for Verdict {
    fn parse(text: &str) -> Result<Self> {
        one_of(&Self::PROVED, text)
    }

    fn show(&self) -> String {
        self.to_string()
    }

    fn choices() -> Vec<(&'static str, &'static str)> {
        Self::PROVED.map(|verdict| (verdict.name(), "")).into()
    }
}

#[test]
fn counts_are_read_as_people_write_them() {
    for (text, count) in [("2.5e1", 25), ("1e8", 100_000_000), ("1,500", 1500), ("1.250E+3", 1250)]
    {
        assert_eq!(u64::parse(text), Ok(count));
    }
    for text in ["2.55e1", "1.000", "1e20", "-1", "", "e3", "1e-1"] {
        assert!(u64::parse(text).is_err(), "{text}");
    }
}
