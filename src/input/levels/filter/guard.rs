//! The limits on a filter's steps, its recursion and the values that it builds, and the functions
//! that it gets beside jaq's.

use super::deep_stack::FILTER_STACK;
use crate::input::Context;
use crate::input::levels::documents::read_json;
use crate::input::levels::json;
use crate::input::levels::unity::from_hex;
use jaq_core::box_iter::box_once;
use jaq_core::data::{DataT, HasLut};
use jaq_core::native::{self, Fun, bome, v};
use jaq_core::{Bind, Cv, Error, Exn, Lut, RunPtr, ValX};
use jaq_json::{Num, Val};
use std::cell::Cell;

/// The steps that a filter may take, and the further ones for each byte of its file.
const STEPS: u64 = 100_000_000;
const STEPS_PER_BYTE: u64 = 1000;
/// Each item that goes into an array counts as this many steps, for the memory that it takes.
const STEPS_PER_ITEM: u64 = 8;
const MOST_ITEMS: usize = 10_000_000;
const LONGEST_TEXT: usize = 256 << 20;
/// Freeing a value recurses as deeply as it nests.
const DEEPEST: usize = 1000;
/// The numbers and other values in all that it yields for one file.
const MOST_OUTPUT: i64 = 25_000_000;
/// Looking through every new value would take quadratic time. So each one earns the right to look
/// at a few nested ones, and a long look is paid off before the next.
const LOOKS_PER_VALUE: i64 = 16;
const LONGEST_LOOK: i64 = 1 << 18;

const TOO_LARGE: &str = "builds a value that is too large";

/// What a filter has left.
pub struct Limits {
    context: Context,
    stack_base: usize,
    steps: Cell<u64>,
    looks: Cell<i64>,
    output: Cell<i64>,
    pub cause_of_halt: Cell<Option<String>>,
}

/// The filter's view of its limits. jaq asks it for the program at every step.
#[derive(Clone)]
pub struct Guard<'a> {
    pub lut: &'a Lut<Guarded>,
    pub limits: &'a Limits,
}

pub struct Guarded;

/// What unwinds a filter that has met a limit between two steps, where it cannot be told to halt.
pub struct Abandoned(pub &'static str);

impl DataT for Guarded {
    type V<'a> = Val;
    type Data<'a> = Guard<'a>;
}

impl<'a> HasLut<'a, Guarded> for Guard<'a> {
    fn lut(&self) -> &'a Lut<Guarded> {
        self.limits.spend(1);
        self.lut
    }
}

#[inline(never)]
fn stack_position() -> usize {
    let local = 0_u8;
    std::ptr::from_ref(std::hint::black_box(&local)).addr()
}

impl Limits {
    pub fn new(file_bytes: usize, context: &Context) -> Self {
        Self {
            context: context.clone(),
            stack_base: stack_position(),
            steps: Cell::new(STEPS + STEPS_PER_BYTE * file_bytes as u64),
            looks: Cell::new(0),
            output: Cell::new(MOST_OUTPUT),
            cause_of_halt: Cell::new(None),
        }
    }

    fn spend(&self, steps: u64) {
        let cause = match self.steps.replace(self.steps.get().saturating_sub(steps)) {
            _ if self.context.stop.is_requested() => "was stopped",
            _ if self.stack_base.abs_diff(stack_position()) > FILTER_STACK => {
                "calls itself too deeply"
            }
            0 => "does not seem to end",
            _ => return,
        };
        // Where nothing unwinds, as in WebAssembly, only a panic's message can carry the cause.
        if cfg!(panic = "abort") {
            panic!("the filter {cause}");
        }
        std::panic::resume_unwind(Box::new(Abandoned(cause)))
    }

    /// Unlike an error, a halt cannot be caught by `try`.
    fn halt<'a>(&self, cause: impl Into<String>) -> ValX<'a, Val> {
        self.cause_of_halt.set(Some(cause.into()));
        Err(Exn::halt(1))
    }

    fn check<'a>(&self, value: Val) -> ValX<'a, Val> {
        match &value {
            Val::Arr(items) if items.len() > MOST_ITEMS => return self.halt(TOO_LARGE),
            Val::TStr(text) | Val::BStr(text) if text.len() > LONGEST_TEXT => {
                return self.halt(TOO_LARGE);
            }
            Val::Arr(_) | Val::Obj(_) => {}
            _ => return Ok(value),
        }
        let (looks, mut room) = (self.looks.get().min(0) + LOOKS_PER_VALUE, LONGEST_LOOK);
        if looks > 0 && !is_shallow(&value, 0, &mut room) {
            return self.halt("nests a value too deeply");
        }
        self.looks.set(looks - (LONGEST_LOOK - room));
        Ok(value)
    }

    /// Fails, with words that follow "the filter", once it has yielded too much.
    pub fn count_output(&self, value: &Val) -> Result<(), String> {
        let mut room = self.output.get();
        let is_shallow = is_shallow(value, 0, &mut room);
        self.output.set(room);
        match room {
            _ if !is_shallow => Err("yields a value that is nested too deeply".to_owned()),
            ..0 => Err(format!("yields more than the limit of {MOST_OUTPUT} values")),
            _ => Ok(()),
        }
    }
}

/// Looks through a value while there is `room`, which each part of it takes from.
fn is_shallow(value: &Val, depth: usize, room: &mut i64) -> bool {
    *room -= 1;
    let mut parts: Box<dyn Iterator<Item = &Val>> = match value {
        Val::Arr(items) => Box::new(items.iter()),
        Val::Obj(fields) => Box::new(fields.iter().flat_map(|(key, value)| [key, value])),
        Val::TStr(text) | Val::BStr(text) => {
            *room -= text.len() as i64 / 32;
            return true;
        }
        _ => return true,
    };
    let ending = parts.find_map(|part| match *room {
        _ if depth >= DEEPEST => Some(false),
        ..0 => Some(true),
        _ => (!is_shallow(part, depth + 1, room)).then_some(false),
    });
    ending.unwrap_or(true)
}

/// The functions with a `_` are for the rewritten filter.
pub fn functions() -> impl Iterator<Item = Fun<Guarded>> {
    let functions: [native::Filter<RunPtr<Guarded>>; 7] =
        [
            ("_check", v(0), |(context, value)| box_once(context.data().limits.check(value))),
            ("_collect", [Bind::Fun(())].into(), |call| box_once(collect(call))),
            ("_check_product", v(2), |call| box_once(check_product(call))),
            ("now", v(0), |(context, _)| bome(Ok(context.data().limits.context.now().into()))),
            ("halt_error", v(0), |(context, value)| {
                let limits = context.data().limits;
                let said = limits.count_output(&value).map(|()| json::key_text(&value));
                box_once(limits.halt(format!(
                    "halted with an error: {:.160}",
                    said.unwrap_or_default().trim()
                )))
            }),
            ("fromhex", v(1), |(mut context, run)| {
                bome(from_hex(&run, &context.pop_var()).map_err(Error::str))
            }),
            ("fromjson5", v(0), |(_, text)| {
                bome(match text {
                    Val::TStr(_) => {
                        read_json(1, &json::key_text(&text), |_| true).map_err(|(line, cause)| {
                            Error::str(format!("{cause}, in line {line} of the text"))
                        })
                    }
                    _ => Err(Error::typ(text, "string")),
                })
            }),
        ];
    functions.into_iter().map(native::run::<Guarded>)
}

fn collect<'a>((mut context, input): Cv<'a, Guarded>) -> ValX<'a, Val> {
    let (limits, (filter, its_context)) = (context.data().limits, context.pop_fun());
    let items = filter.run((its_context, input)).inspect(|_| limits.spend(STEPS_PER_ITEM));
    limits.check(items.take(MOST_ITEMS + 1).collect::<Result<Val, _>>()?)
}

/// Text times a number is that text repeated.
fn check_product<'a>((mut context, _): Cv<'a, Guarded>) -> ValX<'a, Val> {
    let length = match [context.pop_var(), context.pop_var()] {
        [Val::TStr(text) | Val::BStr(text), Val::Num(times)]
        | [Val::Num(times), Val::TStr(text) | Val::BStr(text)] => match times {
            Num::Int(times) => text.len().saturating_mul(times.max(0) as usize),
            Num::BigInt(_) => usize::MAX,
            _ => 0,
        },
        _ => 0,
    };
    if length > LONGEST_TEXT { context.data().limits.halt(TOO_LARGE) } else { Ok(Val::Null) }
}
