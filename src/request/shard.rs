//! One of the parts that a run can be cut into.

use crate::Error;
use serde::{Deserialize, Serialize};
use std::fmt;
use std::ops::Range;
use std::str::FromStr;

/// One of the equal, consecutive parts of a run. It is written as `3/8`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "Unchecked")]
pub struct Shard {
    pub(crate) index: u64,
    pub(crate) of: u64,
}

#[derive(Deserialize)]
struct Unchecked {
    index: u64,
    of: u64,
}

impl TryFrom<Unchecked> for Shard {
    type Error = Error;

    fn try_from(Unchecked { index, of }: Unchecked) -> Result<Self, Error> {
        format!("{index}/{of}").parse().map_err(|_| Error::options("its shard is out of range"))
    }
}

crate::base::parameters::settings_by_text!(Shard);

impl Shard {
    /// Its part of `total` boards, counted from 0. No shard is all of them.
    pub(crate) fn range(shard: Option<Self>, total: u64) -> Range<u64> {
        let Self { index, of } = shard.unwrap_or(Self { index: 1, of: 1 });
        let cut = |part: u64| (u128::from(total) * u128::from(part) / u128::from(of)) as u64;
        cut(index - 1)..cut(index)
    }
}

impl FromStr for Shard {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let numbers = text
            .split_once('/')
            .and_then(|(index, of)| Some((index.parse().ok()?, of.parse().ok()?)));
        let shard = numbers.map(|(index, of)| Self { index, of });
        shard
            .filter(|shard| (1..=shard.of).contains(&shard.index))
            .ok_or_else(|| Error::options("expected I/N with I from 1 to N, such as 3/8"))
    }
}

impl fmt::Display for Shard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.index, self.of)
    }
}
