//! What stands in for `filter` in a build without the feature `filters`.

use super::{Found, Syntax};
use crate::base::error::{Error, Result};
use crate::input::Context;
use crate::input::lines::Rest;
use crate::input::notes::Notes;

const REFUSAL: &str = "this build of boardsift reads no `map`, YAML, TOML or XML";

pub fn check_filter(_: &str) -> Result<()> {
    Err(Error::options(REFUSAL))
}

pub fn run(_: Rest, _: Syntax, _: &Context) -> Result<(Vec<Found>, Notes), (u64, String)> {
    Err((0, REFUSAL.to_owned()))
}
