//! Which rules hold for a board: its own, and the flags for those that it does not name.

use super::Context;
use crate::base::error::{Result, ensure};
use crate::lianliankan::board::split_obstacles;
use crate::lianliankan::{Gravity, Holes, Rules};
use serde::{Deserialize, Serialize};

/// The file that gives the rules of its folder's boards.
pub const RULES_FILE: &str = "boardsift.rules";

/// The rules that a file, or the user, has named. `None` leaves that rule to someone else.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct NamedRules {
    pub outside: Option<bool>,
    pub gravity: Option<Gravity>,
}

impl NamedRules {
    /// What some rules name, when they are spelt as in the `rules` column: all that is not the default.
    pub fn of(rules: Rules) -> Self {
        let gravity = Some(rules.gravity).filter(|&gravity| gravity != Gravity::None);
        Self { outside: rules.outside.then_some(true), gravity }
    }

    /// What the words of a `rules` column name, given the rules that they spell.
    pub fn listed_in(words: &str, rules: Rules) -> Self {
        let lists = |name| words.split_whitespace().any(|word| word.starts_with(name));
        Self {
            outside: lists("outside").then_some(rules.outside),
            gravity: lists("gravity").then_some(rules.gravity),
        }
    }

    /// What the text of a [`RULES_FILE`] names. It is spelt as the `rules` column is.
    pub fn of_rules_file(text: &str) -> Result<Self> {
        let words = text.to_lowercase();
        let (rules, obstacles) = split_obstacles(&words)?;
        ensure!(
            obstacles.is_empty(),
            Board,
            "a folder's rules cannot have ice, sliding stones or holes"
        );
        Ok(Self::listed_in(&words, rules))
    }

    /// In the one spelling that all equal rules share.
    pub fn canonical(self) -> Self {
        Self { gravity: self.gravity.map(Gravity::canonical), ..self }
    }

    pub fn is_empty(&self) -> bool {
        *self == Self::default()
    }

    /// These, with `others` for the rules that they do not name.
    pub fn or(self, others: Self) -> Self {
        Self { outside: self.outside.or(others.outside), gravity: self.gravity.or(others.gravity) }
    }

    /// With the default for each rule that is not named.
    pub fn filled_in(self) -> Rules {
        Rules::new(self.outside.unwrap_or_default(), self.gravity.unwrap_or_default())
    }
}

/// For each rule flag, whether a board's own rule has won over it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Overruled([bool; 5]);

impl Overruled {
    const FLAGS: [&str; 5] = ["outside", "inside", "gravity", "padding", "holes"];

    #[inline]
    pub fn any(self) -> bool {
        self != Self::default()
    }

    /// The names of the flags that lost.
    pub fn flags(self) -> impl Iterator<Item = &'static str> {
        Self::FLAGS.into_iter().zip(self.0).filter_map(|(flag, lost)| lost.then_some(flag))
    }
}

/// The rules that hold for one board.
#[derive(Clone, Copy)]
pub struct Settled {
    pub rules: Rules,
    pub padding: usize,
    pub holes: Option<Holes>,
    pub overruled: Overruled,
}

/// The rules of a board that names `own`, `own_padding` and `own_holes`. Padding is room for links, so whoever
/// names some padding also names `outside`.
pub fn settle(
    own: NamedRules,
    own_padding: Option<usize>,
    own_holes: Option<Holes>,
    context: &Context,
) -> Result<Settled> {
    let (flags, overrides) = (context.rule_flags, context.overrides);
    let flag_padding = Some(context.reading.padding).filter(|&padding| padding > 0);
    let (padding, padding_lost) = choose(own_padding, flag_padding, overrides);
    let padding = padding.unwrap_or(0);
    ensure!(
        padding == 0 || own.outside != Some(false) || overrides,
        Board,
        "its padding is room for links, but its outside is false"
    );
    let own_outside = if padding > 0 { Some(true) } else { own.outside };
    let (outside, outside_lost) = choose(own_outside, flags.outside, overrides);
    let (gravity, gravity_lost) = choose(own.gravity, flags.gravity, overrides);
    let (holes, holes_lost) = choose(own_holes, context.reading.holes, overrides);
    let overruled = Overruled([
        outside_lost && outside == Some(false),
        outside_lost && outside == Some(true),
        gravity_lost,
        padding_lost,
        holes_lost,
    ]);
    Ok(Settled { rules: NamedRules { outside, gravity }.filled_in(), padding, holes, overruled })
}

/// The value that holds, and whether the flag has lost to another one.
fn choose<T: Copy + PartialEq>(
    own: Option<T>,
    flag: Option<T>,
    overrides: bool,
) -> (Option<T>, bool) {
    let chosen = if overrides { flag.or(own) } else { own.or(flag) };
    (chosen, flag.is_some() && flag != chosen)
}
