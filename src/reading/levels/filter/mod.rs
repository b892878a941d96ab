//! Runs a filter on a file. The language is jq's, as the crate jaq implements it.

mod compile;
mod guard;
mod rewrite;

use super::remarks::Remarks;
use super::{DOCUMENT_BYTES, Found, Syntax, keys};
use crate::error::{Error, Result};
use crate::reading::Context;
use crate::{Stop, deep_stack};
use compile::compile;
use guard::{Abandoned, Guard, Guarded, Limits};
use jaq_core::{Ctx, Vars};

const MOST_LEVELS: usize = 100_000;
const SAME_ERRORS: usize = 2000;

/// The line at fault, or 0, and the cause.
type Refusal = (u64, String);

pub fn check_filter(code: &str) -> Result<()> {
    compile_without(code, &[])
        .map_err(|cause| Error::options(format!("`map` is no jq filter: {cause}")))
}

/// Whether a filter that compiles can give other levels at another time or on another machine.
pub fn depends_on_surroundings(code: &str) -> bool {
    compile_without(code, &["env", "now", "localtime", "strflocaltime"]).is_err()
}

fn compile_without(code: &str, functions: &'static [&str]) -> Result<(), String> {
    let (room, code) = (deep_stack::room_for(&[code])?, code.to_owned());
    on_deep_stack(room, &Stop::new(), move || compile(&code, functions).map(drop))?
}

/// Does `work`, and says why if it was abandoned.
fn on_deep_stack<T: Send + 'static>(
    room: usize,
    stop: &Stop,
    work: impl FnOnce() -> T + Send + 'static,
) -> Result<T, String> {
    deep_stack::run(room, stop, work)?.map_err(|panic| {
        format!("the filter {}", panic.downcast_ref().map_or("failed", |Abandoned(cause)| cause))
    })
}

/// The levels that the filter yields. An error in it takes the place of one.
pub fn run(
    code: &str,
    text: String,
    syntax: Syntax,
    context: &Context,
) -> Result<(Vec<Found>, Remarks), Refusal> {
    if text.len() > DOCUMENT_BYTES {
        let limit = DOCUMENT_BYTES >> 20;
        return Err((0, format!("a filter takes files up to the limit of {limit} MiB")));
    }
    // A filter that parses a Tiled map for itself must keep working.
    let wants_text = syntax == Syntax::Tiled && code.trim_start().starts_with("fromjson");
    let syntax = if wants_text { Syntax::Text } else { syntax };
    let room = deep_stack::room_for(&[code, &text]).map_err(|cause| (0, cause))?;
    let (code, own_context) = (code.to_owned(), context.clone());
    let work = move || {
        let mut remarks = Remarks::default();
        levels(&code, &text, syntax, &own_context, &mut remarks).map(|found| (found, remarks))
    };
    on_deep_stack(room, &context.stop, work).map_err(|cause| (0, cause))?
}

fn levels(
    code: &str,
    text: &str,
    syntax: Syntax,
    context: &Context,
    remarks: &mut Remarks,
) -> Result<Vec<Found>, Refusal> {
    let filter = compile(code, &[]).map_err(|cause| (0, cause))?;
    let limits = Limits::new(text.len(), context);
    let (mut found, mut count) = (Vec::new(), 0);
    for document in syntax.documents(text, remarks) {
        let (line, document) = match document {
            Err((line, cause)) if matches!(syntax, Syntax::JsonLines | Syntax::Table) => {
                found.push((line, Err(cause)));
                continue;
            }
            document => document?,
        };
        let guard = Guard { lut: &filter.lut, limits: &limits };
        for yielded in filter.id.run((Ctx::<Guarded>::new(guard, Vars::new([])), document)) {
            match yielded.map_err(|exception| exception.get_err()) {
                Ok(value) => {
                    limits
                        .count_output(&value)
                        .map_err(|cause| (0, format!("the filter {cause}")))?;
                    let levels = keys::levels_in(&value, line, remarks);
                    found.extend(levels.into_iter().map(|level| (line, Ok(level))));
                }
                Err(Ok(error)) => {
                    let error = error.into_val();
                    let text = limits.count_output(&error).map(|()| error.to_string());
                    let text = text.unwrap_or_else(|cause| format!("it {cause}"));
                    found.push((line, Err(format!("the filter failed: {text:.160}"))));
                }
                Err(Err(halt)) => {
                    let code = halt.get_halt().ok().filter(|&code| code != 0);
                    let with_code = code.map(|code| format!("halted with the code {code}"));
                    let cause = limits.cause_of_halt.take().or(with_code);
                    found.extend(cause.map(|cause| (line, Err(format!("the filter {cause}")))));
                    return Ok(found);
                }
            }
            // Some errors, such as those of `fromjson`, come again for ever.
            if let [.., first] = &found[..found.len().saturating_sub(SAME_ERRORS)]
                && first.1.is_err()
                && found.iter().rev().take(SAME_ERRORS).all(|later| later == first)
            {
                found.truncate(found.len() - SAME_ERRORS);
                break;
            }
            count += 1;
            if count > MOST_LEVELS {
                let limit = format!("the limit of {MOST_LEVELS} levels");
                return Err((0, format!("the filter yields more than {limit}")));
            }
        }
    }
    Ok(found)
}
