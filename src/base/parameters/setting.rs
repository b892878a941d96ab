//! The text form of each type that an option can have.

use crate::base::error::{Error, Result};
use crate::base::text::quoted;
use crate::{Game, Verdict};
use std::ffi::OsStr;
use std::path::PathBuf;

/// A type that a parameter can have, with its text form.
pub trait Setting: Sized + PartialEq {
    const KIND: ValueKind = ValueKind::Text;

    fn parse(text: &str) -> Result<Self>;
    fn show(&self) -> String;

    /// Parses all the texts that an option was given. Those of a list are joined by commas.
    fn parse_all(texts: &[&OsStr]) -> Result<Self> {
        Self::parse(&Vec::from_iter(texts.iter().map(|text| text.to_string_lossy())).join(","))
    }

    /// Each word that it takes, and its meaning. Empty unless there is a list.
    fn choices() -> Vec<(&'static str, &'static str)> {
        Vec::new()
    }
}

/// How an option's values are given.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum ValueKind {
    /// On the command line it has no value.
    Switch,
    /// If it is given twice, the later text wins.
    Text,
    /// Each time that it is given adds to the list.
    List,
    /// Each time that it is given adds a path.
    Path,
    /// Each time that it is given adds any number of paths.
    Paths,
}

impl ValueKind {
    pub fn is_list(self) -> bool {
        !matches!(self, Self::Switch | Self::Text)
    }
}

/// Makes settings of types whose `FromStr` and `Display` are their text form.
macro_rules! settings_by_text {
    ($($kind:ty),+) => {$(
        impl $crate::base::parameters::Setting for $kind {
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

settings_by_text!(i64, String);

impl Setting for bool {
    const KIND: ValueKind = ValueKind::Switch;

    fn parse(text: &str) -> Result<Self> {
        text.parse().map_err(|_| Error::options("expected true or false"))
    }

    fn show(&self) -> String {
        self.to_string()
    }
}

impl Setting for Vec<PathBuf> {
    const KIND: ValueKind = ValueKind::Path;

    fn parse(text: &str) -> Result<Self> {
        Ok(vec![text.into()])
    }

    fn parse_all(texts: &[&OsStr]) -> Result<Self> {
        Ok(texts.iter().map(PathBuf::from).collect())
    }

    fn show(&self) -> String {
        Vec::from_iter(self.iter().map(|path| path.to_string_lossy())).join(" ")
    }
}

/// Paths, of which one flag takes any number.
#[derive(Default, PartialEq)]
pub struct Paths(pub Vec<PathBuf>);

impl Setting for Paths {
    const KIND: ValueKind = ValueKind::Paths;

    fn parse(text: &str) -> Result<Self> {
        Vec::<PathBuf>::parse(text).map(Self)
    }

    fn parse_all(texts: &[&OsStr]) -> Result<Self> {
        Vec::<PathBuf>::parse_all(texts).map(Self)
    }

    fn show(&self) -> String {
        self.0.show()
    }
}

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
        impl $crate::base::parameters::Setting for $kind {
            fn parse(text: &str) -> Result<Self, $crate::Error> {
                $crate::base::parameters::one_of(<Self as strum::VariantArray>::VARIANTS, text)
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
