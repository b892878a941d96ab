//! Runs a filter on a file. The language is jq's, as the crate jaq implements it.

mod compile;
pub(super) mod deep_stack;
mod guard;
mod like_jq;
mod rewrite;

use super::{DOCUMENT_BYTES, Found, Syntax, json};
use crate::Stop;
use crate::base::error::{Error, Result};
use crate::input::Context;
use crate::input::keys::Key;
use crate::input::lines::Rest;
use crate::input::notes::Notes;
use compile::compile;
use guard::{Abandoned, Guard, Guarded, Limits};
use jaq_core::{Ctx, Vars};
use jaq_json::Val;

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

/// The levels that the context's filter yields, or without one the file's documents themselves. An
/// error in the filter takes the place of one level.
pub fn run(file: Rest, syntax: Syntax, context: &Context) -> Result<(Vec<Found>, Notes), Refusal> {
    if file.text.len() > DOCUMENT_BYTES {
        let limit = DOCUMENT_BYTES >> 20;
        return Err((0, format!("a filter takes files up to the limit of {limit} MiB")));
    }
    let code = context.reading.map.clone().unwrap_or_else(|| ".".to_owned());
    let room = deep_stack::room_for(&[&code, &file.text]).map_err(|cause| (0, cause))?;
    let own_context = context.clone();
    let work = move || {
        let mut notes = Notes::default();
        levels(&code, &file, syntax, &own_context, &mut notes).map(|found| (found, notes))
    };
    on_deep_stack(room, &context.stop, work).map_err(|cause| (0, cause))?
}

fn levels(
    code: &str,
    file: &Rest,
    syntax: Syntax,
    context: &Context,
    notes: &mut Notes,
) -> Result<Vec<Found>, Refusal> {
    let filter = compile(code, &[]).map_err(|cause| (0, cause))?;
    let limits = Limits::new(file.text.len(), context);
    // The user's filter may read any key.
    let is_mapped = context.reading.map.is_some();
    let can_matter: fn(&str) -> bool =
        if is_mapped { |_| true } else { |key| Key::named(key).is_some() };
    let mut documents = syntax.documents(file, can_matter, notes);
    if syntax == Syntax::Xml && !is_mapped {
        // Its declaration and its comments would each be told to be no level.
        let is_element = |node: &Val| json::to_json(node)["t"].is_string();
        documents.retain(|document| document.as_ref().map_or(true, |(_, node)| is_element(node)));
    }
    let (mut found, mut count) = (Vec::new(), 0);
    for document in documents {
        let (line, document) = match document {
            Err((line, cause)) if matches!(syntax, Syntax::JsonLines | Syntax::Table) => {
                found.push(Found::fault(line, cause));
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
                    found.extend(Found::all_in(&value, line));
                }
                Err(Ok(error)) => {
                    let error = error.into_val();
                    let text = limits.count_output(&error).map(|()| error.to_string());
                    let text = text.unwrap_or_else(|cause| format!("it {cause}"));
                    found.push(Found::fault(line, format!("the filter failed: {text:.160}")));
                }
                Err(Err(halt)) => {
                    let code = halt.get_halt().ok().filter(|&code| code != 0);
                    let with_code = code.map(|code| format!("halted with the code {code}"));
                    let cause = limits.cause_of_halt.take().or(with_code);
                    found.extend(
                        cause.map(|cause| Found::fault(line, format!("the filter {cause}"))),
                    );
                    return Ok(found);
                }
            }
            // Some errors, such as those of `fromjson`, come again for ever.
            if let [.., first] = &found[..found.len().saturating_sub(SAME_ERRORS)]
                && first.is_fault()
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
