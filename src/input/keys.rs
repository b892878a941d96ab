//! The one table of a level's keys, and the names that pass for them.
//!
//! The keys of a JSON object and the columns of a CSV row both come here as names with values.

use super::Purpose;
use super::key_types::{CellList, Counts, Grid, Ids, KeyType, Name, Share};
use crate::base::text::quoted;
use crate::generators::Dealer;
use crate::lianliankan::{Gravity, Holes};
use serde_json::{Map, Value};

/// Each line is `key: Type => Effect`. It declares [`Keys`] and [`KEYS`].
macro_rules! level_keys {
    ($($key:ident: $type:ty => $effect:ident,)+) => {
        /// The keys of one level, each with its type. `None` is a key that is absent, or `null`.
        #[derive(Default)]
        pub struct Keys {
            $(pub $key: Option<$type>,)+
        }

        const KEYS: &[Key] = &[$(Key {
            name: stringify!($key),
            effect: Effect::$effect,
            set: |keys, value| KeyType::read(value).map(|read| keys.$key = Some(read)),
        },)+];
    };
}

level_keys! {
    name: Name => Always,
    grid: Grid => Always,
    rows: usize => Always,
    cols: usize => Always,
    empty: Ids => Always,
    stone: Ids => Always,
    fill: Ids => Always,
    kinds: usize => Always,
    counts: Counts => Always,
    copies: usize => OnShapes,
    cards: usize => OnShapes,
    dealer: Dealer => OnShapes,
    outside: bool => Always,
    gravity: Option<Gravity> => Always,
    holes: Option<Holes> => Always,
    padding: usize => Always,
    fill_cells: CellList => Always,
    empty_cells: CellList => Always,
    stone_cells: CellList => Always,
    hole_cells: CellList => Always,
    sliding_stones: CellList => Always,
    frozen_cells: CellList => Always,
    max_shuffles: usize => OnFinished,
    values: Ids => OnOwnIds,
    difficulty: Share => OnDealing,
}

/// Keys that are read, and also go as they are into the deals that are made of a level.
const PASSED_ON: [&str; 3] = ["dealer", "max_shuffles", "values"];
/// Common names that are one edit from a key, and mean something else.
const NO_SLIPS: [&str; 2] = ["count", "value"];
/// A shorter key is one edit from too many ordinary words.
const SHORTEST_WITH_SLIPS: usize = 6;
const DROP_IT: &str = "if it means something else, drop it with a `map`";

pub struct Key {
    pub name: &'static str,
    effect: Effect,
    set: fn(&mut Keys, &Value) -> Result<(), String>,
}

/// When a key can change a result. Where it cannot, a fault in it only leaves it unread.
#[derive(Clone, Copy)]
enum Effect {
    Always,
    OnShapes,
    OnFinished,
    OnOwnIds,
    OnDealing,
}

impl Key {
    /// The key that has the letters of `name`, as `frozen_cells` has those of `Frozen Cells`.
    pub fn named(name: &str) -> Option<&'static Self> {
        let exact = KEYS.iter().find(|key| key.name == name);
        exact.or_else(|| KEYS.iter().find(|key| has_letters_of(name, key.name)))
    }

    /// The keys of which `name` may be a slip of the finger.
    pub fn near(name: &str) -> impl Iterator<Item = &'static Self> {
        let typed = Vec::from_iter(letters(name).take(32));
        let is_common = NO_SLIPS.iter().any(|common| has_letters_of(name, common));
        KEYS.iter().filter(move |key| {
            let ours = Vec::from_iter(letters(key.name));
            !is_common && ours.len() >= SHORTEST_WITH_SLIPS && is_one_edit_apart(&typed, &ours)
        })
    }

    pub fn matters(&self, is_shape: bool, purpose: Purpose) -> bool {
        match self.effect {
            Effect::Always => true,
            Effect::OnShapes => is_shape,
            Effect::OnFinished => purpose.counts_finished,
            Effect::OnOwnIds => is_shape && purpose.writes_own_ids,
            Effect::OnDealing => purpose.makes_deals,
        }
    }
}

fn letters(name: &str) -> impl Iterator<Item = char> {
    name.chars().filter(|character| character.is_alphanumeric()).flat_map(char::to_lowercase)
}

/// Whether two names differ only in letter case, spaces and punctuation.
pub fn has_letters_of(name: &str, other: &str) -> bool {
    name == other || letters(other).next().is_some() && letters(name).eq(letters(other))
}

/// Whether one letter was added, dropped or changed, or two neighbours were swapped.
fn is_one_edit_apart(typed: &[char], meant: &[char]) -> bool {
    let alike = typed.iter().zip(meant).take_while(|(a, b)| a == b).count();
    match (&typed[alike..], &meant[alike..]) {
        ([], []) => false,
        ([a, b, typed @ ..], [c, d, meant @ ..]) if (a, b, typed) == (d, c, meant) => true,
        (typed, meant) => {
            let [typed_rest, meant_rest] = [typed, meant].map(|rest| rest.get(1..));
            typed_rest == meant_rest || typed_rest == Some(meant) || meant_rest == Some(typed)
        }
    }
}

/// A level's names and values, sorted into those that are ours and the rest.
#[derive(Default)]
pub struct Sorted {
    pub keys: Keys,
    /// Each key of ours that the level has, be it `null` or faulty.
    present: Vec<(&'static Key, Value)>,
    /// The keys of ours that could not be read, each with the cause.
    faults: Vec<(&'static Key, String)>,
    /// The names that are none of ours.
    pub others: Map<String, Value>,
}

impl Sorted {
    pub fn new(fields: impl IntoIterator<Item = (String, Value)>) -> Self {
        let mut sorted = Self::default();
        for (name, value) in fields {
            match Key::named(&name) {
                Some(key) => sorted.add(key, value),
                None => drop(sorted.others.insert(name, value)),
            }
        }
        for name in sorted.others.keys() {
            if let Some(key) = Key::near(name).find(|key| sorted.value_of(key.name).is_none()) {
                let slip =
                    format!("found the key {}, which may be a slip for {}", quoted(name), key.name);
                sorted.faults.push((key, format!("{slip}; correct it, or {DROP_IT}")));
            }
        }
        sorted
    }

    fn add(&mut self, key: &'static Key, value: Value) {
        if let Some(earlier) = self.value_of(key.name) {
            if *earlier != value {
                self.add_repeated(key.name);
            }
            return;
        }
        if !value.is_null()
            && let Err(why) = (key.set)(&mut self.keys, &value)
        {
            let found = format!("its {} is {:.60}", key.name, value.to_string());
            self.faults.push((key, format!("{found}{why}; {DROP_IT}")));
        }
        self.present.push((key, value));
    }

    /// Records that a name came twice, with different values.
    pub fn add_repeated(&mut self, name: &str) {
        self.faults.extend(Key::named(name).map(|key| (key, repeated(key.name))));
    }

    fn value_of(&self, name: &str) -> Option<&Value> {
        self.present.iter().find(|(key, _)| key.name == name).map(|(_, value)| value)
    }

    /// Whether the level has this key, with a value that is not `null`.
    pub fn has(&self, name: &str) -> bool {
        self.value_of(name).is_some_and(|value| !value.is_null())
    }

    pub fn is_null(&self, name: &str) -> bool {
        self.value_of(name).is_some_and(Value::is_null)
    }

    /// The keys that are `null`, and whose absence can change a result.
    pub fn null_keys(&self, is_shape: bool, purpose: Purpose) -> Vec<&'static str> {
        let matters =
            |key: &Key| key.matters(is_shape, purpose) && !["name", "empty"].contains(&key.name);
        let null = self.present.iter().filter(|(key, value)| value.is_null() && matters(key));
        null.map(|(key, _)| key.name).collect()
    }

    /// The first fault that can change a result.
    pub fn fault(&self, is_shape: bool, purpose: Purpose) -> Option<&str> {
        let fault = self.faults.iter().find(|(key, _)| key.matters(is_shape, purpose));
        fault.map(|(_, message)| message.as_str())
    }

    /// The names that are not read: the others, and those of ours that are faulty.
    pub fn unread(&self) -> impl Iterator<Item = &str> {
        let faulty = self.faults.iter().map(|(key, _)| key.name).filter(|name| self.has(name));
        self.others.keys().map(String::as_str).chain(faulty.map(|name| name as &str))
    }

    /// The keys that go into the deals that are made of the level.
    pub fn passed_on(&self) -> Map<String, Value> {
        let is_faulty = |name| self.faults.iter().any(|(key, _)| key.name == name);
        let ours = self
            .present
            .iter()
            .filter(|(key, _)| PASSED_ON.contains(&key.name) || is_faulty(key.name));
        let ours = ours.map(|(key, value)| (key.name.to_owned(), value.clone()));
        self.others.clone().into_iter().chain(ours).collect()
    }
}

/// The cause for a name that came twice.
pub fn repeated(name: &str) -> String {
    format!("{} appears twice, with different values; keep one", quoted(name))
}

#[test]
fn a_slip_is_one_edit_or_swap_from_a_long_key() {
    let near = |name| Key::near(name).next().map(|key| key.name);
    for name in ["gravty", "Gravitty", "gravitx", "rgavity", "graviyt", "ravity"] {
        assert_eq!(near(name), Some("gravity"), "{name}");
    }
    for name in ["gravity", "grvty", "kind", "row", "count", "Value", "reward", ""] {
        assert_eq!(near(name), None, "{name}");
    }
}
