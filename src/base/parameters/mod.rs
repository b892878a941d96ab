//! The one place in which a parameter is named.
//!
//! [`parameters!`] declares a struct and, from the same lines, a table of its fields. The flags, the
//! settings in `run.json`, the command that repeats a run and the checks on stored runs all read
//! that table, so none of them can miss a field.

mod setting;

pub use setting::{Paths, Setting, ValueKind, one_of};
pub(crate) use setting::{settings_by_name, settings_by_text};

use crate::Game;
use crate::base::error::Result;
use std::ffi::OsStr;

/// One field of `T`.
pub struct Parameter<T> {
    pub name: &'static str,
    pub kind: ValueKind,
    /// What stands for its value in a line of help.
    pub placeholder: &'static str,
    pub help: &'static str,
    /// The game that it belongs to, unless it suits both.
    pub game: Option<Game>,
    pub choices: fn() -> Vec<(&'static str, &'static str)>,
    pub show: fn(&T) -> String,
    pub is_same: fn(&T, &T) -> bool,
    pub set: fn(&mut T, &[&OsStr]) -> Result<()>,
}

/// An option as its users see it.
pub struct Flag {
    pub name: &'static str,
    pub kind: ValueKind,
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
            move |&Parameter { name, kind, placeholder, help, game, choices, .. }| {
                let heading = game.map_or(heading, Game::title);
                Flag { name, kind, placeholder, heading, help, choices: choices() }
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

        impl $crate::base::parameters::Parameters for $type {
            const ALL: &[$crate::base::parameters::Parameter<Self>] = &[$(
                $crate::base::parameters::Parameter {
                    name: $name,
                    kind: <$kind as $crate::base::parameters::Setting>::KIND,
                    placeholder: $placeholder,
                    help: concat!($($help),+),
                    game: [$(Some($crate::Game::$game),)? None][0],
                    choices: <$kind as $crate::base::parameters::Setting>::choices,
                    show: |all| $crate::base::parameters::Setting::show(&all.$field),
                    is_same: |a, b| a.$field == b.$field,
                    set: |all, texts| {
                        let value = $crate::base::parameters::Setting::parse_all(texts);
                        value.map(|value| all.$field = value)
                    },
                },
            )+];
        }

        impl $type {
            #[allow(dead_code, reason = "only the public types are set by name")]
            /// Sets an option by the name and the text that the command line takes, where a switch
            /// is `true` or `false`. Returns whether this type has an option of that name.
            pub fn set(&mut self, name: &str, text: &str) -> Result<bool, $crate::Error> {
                let all = <Self as $crate::base::parameters::Parameters>::ALL;
                let Some(parameter) = all.iter().find(|known| known.name == name) else { return Ok(false) };
                (parameter.set)(self, &[text.as_ref()]).map_err(|error| error.about(name))?;
                Ok(true)
            }
        }
    };
}

pub(crate) use parameters;
