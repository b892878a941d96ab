//! The functions by which a filter gets jq's answer, where jaq's own would differ in silence.

use super::guard::Guarded;
use jaq_core::native::{self, Fun, bome, v};
use jaq_core::{Error, RunPtr};
use jaq_json::{Num, Val, ValR};
use std::collections::BTreeMap;
use std::rc::Rc;

/// Each takes the place of jaq's definition of that name.
pub const DEFINITIONS: &str = include_str!("like_jq.jq");

/// Paths may be no longer than values may be deep.
const LONGEST_PATH: usize = 1000;

pub fn functions() -> impl Iterator<Item = Fun<Guarded>> {
    let functions: [native::Filter<RunPtr<Guarded>>; 7] = [
        ("_truncated", v(0), |(_, value)| bome(Ok(truncated(value)))),
        ("_not_a_number", v(0), |_| bome(Ok(f64::NAN.into()))),
        ("_infinity", v(0), |_| bome(Ok(f64::INFINITY.into()))),
        ("_whole", v(0), |(_, value)| bome(Ok(whole(value)))),
        ("_parse_number", v(0), |(_, text)| bome(parse_number(&text))),
        ("_divide", v(2), |(mut context, _)| {
            let (divisor, dividend) = (context.pop_var(), context.pop_var());
            bome(divide(dividend, divisor))
        }),
        ("_delete", v(1), |(mut context, value)| bome(delete(value, &context.pop_var()))),
    ];
    functions.into_iter().map(native::run::<Guarded>)
}

/// jq has one sort of number, so a result without a fraction is an integer.
fn whole(value: Val) -> Val {
    match value {
        Val::Num(Num::Float(number)) if number.fract() == 0.0 && number.abs() < 1e15 => {
            Val::Num(Num::from_integral(number as i64))
        }
        other => other,
    }
}

fn truncated(value: Val) -> Val {
    let number = matches!(value, Val::Num(Num::Float(_) | Num::Dec(_)))
        .then(|| value.to_string().parse::<f64>().ok());
    number.flatten().map_or(value, |number| whole(number.trunc().into()))
}

fn divide(dividend: Val, divisor: Val) -> ValR {
    if matches!(dividend, Val::Num(_)) && divisor == Val::from(0_isize) {
        return Err(Error::str(format_args!("{dividend} cannot be divided by zero")));
    }
    (dividend / divisor).map(whole)
}

/// jaq's own yields a value for each number in the text, and so none for a blank.
fn parse_number(value: &Val) -> ValR {
    let refuse = || Error::str(format_args!("cannot parse {value} as a number"));
    let Val::TStr(bytes) = value else { return Err(refuse()) };
    let text = str::from_utf8(bytes).map_err(|_| refuse())?.trim();
    let fraction = || text.parse::<f64>().ok().filter(|number| number.is_finite()).map(Num::Float);
    let number = Num::from_str_radix(text, 10).filter(|_| !text.contains('_')).or_else(fraction);
    number.map(|number| whole(Val::Num(number))).ok_or_else(refuse)
}

fn delete(value: Val, paths: &Val) -> ValR {
    let steps = |path: &Val| match path {
        Val::Arr(steps) if steps.len() <= LONGEST_PATH => Ok(steps.clone()),
        other => Err(Error::typ(other.clone(), "path")),
    };
    let paths = steps_of_all(paths)?.iter().map(steps).collect::<Result<Vec<_>, _>>()?;
    Ok(without(value, paths.iter().map(|steps| steps.as_slice()).collect())?.unwrap_or_default())
}

fn steps_of_all(paths: &Val) -> Result<&[Val], Error<Val>> {
    match paths {
        Val::Arr(paths) => Ok(paths),
        other => Err(Error::typ(other.clone(), "array")),
    }
}

/// The value without what the paths lead to, or `None` if one of them leads to the value itself.
/// Every path counts in the value as it was, and what is left keeps its order.
fn without(value: Val, paths: Vec<&[Val]>) -> Result<Option<Val>, Error<Val>> {
    if paths.iter().any(|path| path.is_empty()) {
        return Ok(None);
    }
    let mut below = BTreeMap::<Val, Vec<&[Val]>>::new();
    for path in paths {
        for step in steps_into(&value, path)? {
            below.entry(step).or_default().push(&path[1..]);
        }
    }
    let mut rest_of = |step: &Val, part: Val| match below.remove(step) {
        Some(paths) => without(part, paths).transpose(),
        None => Some(Ok(part)),
    };
    Ok(Some(match value {
        Val::Arr(items) => {
            let items = Rc::unwrap_or_clone(items).into_iter().enumerate();
            items.filter_map(|(index, item)| rest_of(&index.into(), item)).collect::<ValR>()?
        }
        Val::Obj(fields) => {
            let fields = Rc::unwrap_or_clone(fields).into_iter();
            let kept = fields
                .filter_map(|(key, field)| Some(rest_of(&key, field)?.map(|rest| (key, rest))));
            Val::obj(kept.collect::<Result<_, _>>()?)
        }
        other => other,
    }))
}

/// The keys, or the indices from the start, that the first step of a path stands for.
fn steps_into(value: &Val, path: &[Val]) -> Result<Vec<Val>, Error<Val>> {
    let index = |step: &Val, length: usize| match whole(step.clone()) {
        Val::Num(Num::Int(index)) => Ok(if index < 0 { index + length as isize } else { index }),
        other => Err(Error::index(value.clone(), other)),
    };
    match (value, &path[0]) {
        (Val::Null, _) => Ok(Vec::new()),
        (Val::Obj(_), key) => Ok(vec![key.clone()]),
        (Val::Arr(items), Val::Obj(slice)) if path.len() == 1 => {
            let end = |name: &str, usual: usize| {
                let given = slice.get(&Val::from(name.to_owned())).filter(|end| **end != Val::Null);
                given.map_or(Ok(usual as isize), |end| index(end, items.len()))
            };
            let (from, to) = (end("start", 0)?.max(0), end("end", items.len())?);
            Ok((from..to.min(items.len() as isize)).map(Val::from).collect())
        }
        (Val::Arr(items), step) => Ok(vec![index(step, items.len())?.into()]),
        (_, step) => Err(Error::index(value.clone(), step.clone())),
    }
}
