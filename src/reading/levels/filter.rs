//! Runs a jq filter on a file, within limits, since a filter can loop or recurse for ever.

use super::json::to_json;
use super::{DOCUMENT_BYTES, Found, Syntax};
use crate::Stop;
use crate::deep_stack::{self, FILTER_STACK};
use crate::error::{Error, Result};
use crate::text::quoted;
use jaq_core::data::{DataT, HasLut};
use jaq_core::load::{self, Arena, File, Loader};
use jaq_core::{Compiler, Ctx, Filter, Lut, Vars};
use jaq_json::Val;
use std::cell::Cell;

const MOST_LEVELS: usize = 100_000;
const SAME_ERRORS: usize = 2000;
/// The steps that a filter may take, and the further ones for each byte of its file.
const STEPS: u64 = 100_000_000;
const STEPS_PER_BYTE: u64 = 1000;

/// The filter's view of its limits. jaq asks it for the program at every step.
#[derive(Clone)]
struct Guard<'a> {
    lut: &'a Lut<Guarded>,
    stop: &'a Stop,
    steps: &'a Cell<u64>,
    stack_base: usize,
}

struct Guarded;

/// What unwinds a filter that has met a limit.
struct Abandoned(&'static str);

impl DataT for Guarded {
    type V<'a> = Val;
    type Data<'a> = Guard<'a>;
}

impl<'a> HasLut<'a, Guarded> for Guard<'a> {
    fn lut(&self) -> &'a Lut<Guarded> {
        let cause = match self.steps.replace(self.steps.get().saturating_sub(1)) {
            _ if self.stop.is_requested() => "was stopped",
            _ if self.stack_base.abs_diff(stack_position()) > FILTER_STACK => {
                "calls itself too deeply"
            }
            0 => "does not seem to end",
            _ => return self.lut,
        };
        std::panic::resume_unwind(Box::new(Abandoned(cause)))
    }
}

#[inline(never)]
fn stack_position() -> usize {
    let local = 0_u8;
    std::ptr::from_ref(std::hint::black_box(&local)).addr()
}

fn compile(code: &str) -> Result<Filter<Guarded>, String> {
    let at = |expected: &str, rest: &str| match rest {
        "" => format!("expected {expected} at its end"),
        _ => format!("expected {expected} at {}", quoted(rest)),
    };
    let unreadable = |(_, error): (_, load::Error<&str>)| match error {
        load::Error::Io(_) => Some("it cannot import modules".to_owned()),
        load::Error::Lex(errors) => errors.first().map(|(it, rest)| at(it.as_str(), rest)),
        load::Error::Parse(errors) => errors.first().map(|(it, rest)| at(it.as_str(), rest)),
    };
    let definitions = jaq_core::defs().chain(jaq_std::defs()).chain(jaq_json::defs());
    let (loader, arena) = (Loader::new(definitions), Arena::default());
    let modules = loader.load(&arena, File { code, path: () });
    let modules =
        modules.map_err(|all| all.into_iter().find_map(unreadable).unwrap_or_default())?;
    let functions = jaq_core::funs().chain(jaq_std::funs()).chain(jaq_json::funs());
    Compiler::default().with_funs(functions).compile(modules).map_err(|errors| {
        let first = errors.iter().flat_map(|(_, undefined)| undefined).take(1);
        first
            .map(|(name, what)| format!("there is no {} {}", what.as_str(), quoted(name)))
            .collect()
    })
}

pub fn check_filter(code: &str) -> Result<()> {
    let checked = with_stack(code, || compile(code).map(drop)).and_then(|compiled| compiled);
    checked.map_err(|cause| Error::options(format!("`map` is no jq filter: {cause}")))
}

/// Does `work` with room for the nesting of `text`, and says why if it was abandoned.
fn with_stack<T: Send>(text: &str, work: impl FnOnce() -> T + Send) -> Result<T, String> {
    deep_stack::run(text, work)?.map_err(|panic| {
        format!("the filter {}", panic.downcast_ref().map_or("failed", |Abandoned(cause)| cause))
    })
}

/// What the filter yields. An error in it takes the place of one level.
pub fn run(
    code: &str,
    text: &str,
    syntax: Syntax,
    stop: &Stop,
) -> Result<Vec<Found>, (u64, String)> {
    if text.len() > DOCUMENT_BYTES {
        let limit = DOCUMENT_BYTES >> 20;
        return Err((0, format!("a filter takes files up to the limit of {limit} MiB")));
    }
    let work = || {
        let filter = compile(code).map_err(|cause| (0, cause))?;
        let steps = Cell::new(STEPS + STEPS_PER_BYTE * text.len() as u64);
        let guard = Guard { lut: &filter.lut, stop, steps: &steps, stack_base: stack_position() };
        let mut found = Vec::new();
        for document in syntax.documents(text) {
            let (line, document) = match document {
                Err((line, cause)) if matches!(syntax, Syntax::JsonLines | Syntax::Table) => {
                    found.push((line, Err(cause)));
                    continue;
                }
                document => document?,
            };
            let context = Ctx::<Guarded>::new(guard.clone(), Vars::new([]));
            for yielded in filter.id.run((context, document)) {
                let level = match yielded.map_err(|exception| exception.get_err()) {
                    Ok(value) => Ok(to_json(&value, 0)),
                    Err(Ok(error)) => Err(format!("the filter failed: {:.160}", error.to_string())),
                    Err(Err(_)) => return Ok(found),
                };
                found.push((line, level));
                // Some errors, such as those of `fromjson`, come again for ever.
                if let [.., first] = &found[..found.len().saturating_sub(SAME_ERRORS)]
                    && first.1.is_err()
                    && found.iter().rev().take(SAME_ERRORS).all(|later| later == first)
                {
                    found.truncate(found.len() - SAME_ERRORS);
                    break;
                }
                if found.len() > MOST_LEVELS {
                    let limit = format!("the limit of {MOST_LEVELS} levels");
                    return Err((0, format!("the filter yields more than {limit}")));
                }
            }
        }
        Ok(found)
    };
    with_stack(&[code, text].concat(), work).map_err(|cause| (0, cause))?
}
