//! What stands in for `filter` in a build without the feature `filters`.

use super::remarks::Remarks;
use super::{Found, Syntax};
use crate::error::{Error, Result};
use crate::reading::Context;

const REFUSAL: &str = "this build of boardsift reads no `map`, YAML, TOML or XML";

pub fn check_filter(_: &str) -> Result<()> {
    Err(Error::options(REFUSAL))
}

pub fn run(
    _: &str,
    _: String,
    _: Syntax,
    _: &Context,
) -> Result<(Vec<Found>, Remarks), (u64, String)> {
    Err((0, REFUSAL.to_owned()))
}
