//! A value as a parser gives it, with the keys that it repeats, which an object alone would hide.

use jaq_json::{Map, Val};
use serde::de::{self, Deserialize, DeserializeSeed, Deserializer, IntoDeserializer, Visitor};
use std::fmt;

/// The most that JSON may nest.
pub const DEEPEST: usize = 128;

pub struct Parsed {
    pub value: Val,
    /// Each key that came again with another value, and the number of objects around its own.
    pub repeated_keys: Vec<(String, usize)>,
}

impl Parsed {
    /// The repeated keys of the outermost objects.
    pub fn repeated_top_keys(&self) -> Vec<String> {
        let top = self.repeated_keys.iter().filter(|(_, objects)| *objects == 0);
        top.map(|(key, _)| key.clone()).collect()
    }
}

impl<'de> Deserialize<'de> for Parsed {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        let mut repeated_keys = Vec::new();
        let value = Builder { repeated_keys: &mut repeated_keys, depth: 0, objects: 0 }
            .deserialize(input)?;
        Ok(Self { value, repeated_keys })
    }
}

struct Builder<'a> {
    repeated_keys: &'a mut Vec<(String, usize)>,
    /// The arrays and objects around the value, and the objects alone.
    depth: usize,
    objects: usize,
}

impl Builder<'_> {
    fn inner(&mut self) -> Builder<'_> {
        Builder { repeated_keys: self.repeated_keys, depth: self.depth + 1, objects: self.objects }
    }
}

impl<'de> DeserializeSeed<'de> for Builder<'_> {
    type Value = Val;

    fn deserialize<D: Deserializer<'de>>(self, input: D) -> Result<Val, D::Error> {
        if self.depth > DEEPEST {
            return Err(de::Error::custom(format!("it is nested past the limit of {DEEPEST}")));
        }
        input.deserialize_any(self)
    }
}

/// jaq makes its own values of these.
macro_rules! scalars {
    ($($method:ident: $type:ty),*) => {$(
        fn $method<E: de::Error>(self, value: $type) -> Result<Val, E> {
            Val::deserialize(value.into_deserializer())
        }
    )*};
}

impl<'de> Visitor<'de> for Builder<'_> {
    type Value = Val;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("any value")
    }

    scalars!(visit_bool: bool, visit_f64: f64, visit_str: &str);
    scalars!(visit_i64: i64, visit_u64: u64, visit_i128: i128, visit_u128: u128);

    fn visit_unit<E>(self) -> Result<Val, E> {
        Ok(Val::Null)
    }

    fn visit_seq<A: de::SeqAccess<'de>>(mut self, mut items: A) -> Result<Val, A::Error> {
        std::iter::from_fn(|| items.next_element_seed(self.inner()).transpose()).collect()
    }

    fn visit_map<A: de::MapAccess<'de>>(mut self, mut entries: A) -> Result<Val, A::Error> {
        let mut object = Map::default();
        while let Some(key) = entries.next_key::<String>()? {
            let inner = Builder { objects: self.objects + 1, ..self.inner() };
            let value = entries.next_value_seed(inner)?;
            if object.insert(key.clone().into(), value.clone()).is_some_and(|first| first != value)
            {
                self.repeated_keys.push((key, self.objects));
            }
        }
        Ok(Val::obj(object))
    }
}
