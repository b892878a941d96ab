//! One option of an experiment, and the values that it takes in turn.

use crate::base::error::{Error, Result, bail, ensure};
use crate::base::parameters::{Setting, ValueKind};
use crate::base::text::{grouped, quoted};
use serde::{Deserialize, Serialize};
use std::collections::HashSet;
use std::ffi::OsStr;
use std::fmt;

/// The most combinations that an experiment may have.
pub const MOST_CONDITIONS: usize = 10_000;

const TAKE_NUMBERS: [&str; 7] = ["rows", "cols", "kinds", "cards", "copies", "walls", "phones"];
const TAKE_WORDS: [&str; 5] = ["dealer", "outside", "gravity", "preset", "family"];

/// It is written as `kinds=10-50:2` or `gravity=none,down`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Variation {
    pub name: String,
    /// Each once, in the order given, and without spaces.
    pub values: Vec<String>,
}

impl Variation {
    fn parse(text: &str) -> Result<Self> {
        let text = String::from_iter(text.split_whitespace());
        let Some((name, list)) = text.split_once('=') else {
            bail!(Options, "found {}, expected NAME=VALUES, such as rows=6-10", quoted(&text))
        };
        let (mut values, mut seen) = (Vec::new(), HashSet::new());
        for item in list.split(',') {
            ensure!(!item.is_empty(), Options, "{} lacks a value", quoted(&text));
            let more = match name {
                _ if TAKE_NUMBERS.contains(&name) => numbers(item)?,
                _ if TAKE_WORDS.contains(&name) => vec![item.to_owned()],
                _ => {
                    let names = [&TAKE_NUMBERS[..], &TAKE_WORDS].concat().join(", ");
                    bail!(Options, "found the name {}, expected one of {names}", quoted(name))
                }
            };
            values.extend(more.into_iter().filter(|value| seen.insert(value.clone())));
            ensure_few_enough(values.len())?;
        }
        Ok(Self { name: name.to_owned(), values })
    }
}

/// The numbers of `6`, `6-10` or `10-50:5`.
fn numbers(item: &str) -> Result<Vec<String>> {
    let (range, step) = item.split_once(':').unwrap_or((item, "1"));
    let (low, high) = range.split_once('-').unwrap_or((range, range));
    match [low, high, step].map(str::parse::<usize>) {
        [Ok(low), Ok(high), Ok(step @ 1..)] if low <= high => {
            ensure_few_enough(((high - low) / step).saturating_add(1))?;
            Ok((low..=high).step_by(step).map(|number| number.to_string()).collect())
        }
        _ => Err(Error::options(format!(
            "found {}, expected a number, a rising range such as 6-10, or 10-50:5 for every fifth",
            quoted(item)
        ))),
    }
}

pub fn ensure_few_enough(conditions: usize) -> Result<()> {
    let most = grouped(MOST_CONDITIONS as u64);
    ensure!(conditions <= MOST_CONDITIONS, Options, "that makes over {most} conditions, the limit");
    Ok(())
}

/// Three or more evenly rising numbers are written as a range.
impl fmt::Display for Variation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { name, values } = self;
        let numbers: Option<Vec<usize>> = values.iter().map(|value| value.parse().ok()).collect();
        if let Some(all @ [first, second, .., last]) = numbers.as_deref()
            && let Some(step) = second.checked_sub(*first)
            && all.windows(2).all(|pair| pair[1].checked_sub(pair[0]) == Some(step))
        {
            let step = if step == 1 { String::new() } else { format!(":{step}") };
            return write!(f, "{name}={first}-{last}{step}");
        }
        write!(f, "{name}={}", values.join(","))
    }
}

impl Setting for Vec<Variation> {
    const KIND: ValueKind = ValueKind::List;

    fn parse(text: &str) -> Result<Self> {
        Ok(vec![Variation::parse(text)?])
    }

    fn parse_all(texts: &[&OsStr]) -> Result<Self> {
        texts.iter().map(|text| Variation::parse(&text.to_string_lossy())).collect()
    }

    fn show(&self) -> String {
        Vec::from_iter(self.iter().map(Variation::to_string)).join(" ")
    }
}

#[test]
fn values_are_lists_and_ranges() {
    let values = |text| Variation::parse(text).map(|found| found.values.join(" "));
    assert_eq!(values("kinds=10-21:5, 4,10").unwrap(), "10 15 20 4");
    assert_eq!(values("gravity=none,split-x,left + down").unwrap(), "none split-x left+down");
    for text in ["kinds=10-50:2", "rows=6-10", "rows=3,2,1", "rows=2,4", "dealer=even,random"] {
        assert_eq!(Variation::parse(text).unwrap().to_string(), text);
    }
    let huge = format!("rows=0-{}", usize::MAX);
    for text in ["rows", "rows=", "rows=4-2", "rows=2-4:0", "rows=a", "seed=1", "rows=1,", &huge] {
        assert!(values(text).is_err(), "{text}");
    }
}
