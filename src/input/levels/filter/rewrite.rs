//! Makes a filter pass each value that it builds through the guard, and do its sums as jq does.

use jaq_core::load::lex::StrPart;
use jaq_core::load::parse::{BinaryOp, Pattern, Term};
use jaq_core::ops::Math;
use jaq_core::path::Part;

pub fn guarded(term: &mut Term<&str>) {
    parts(term).into_iter().for_each(guarded);
    let builds_value = match term {
        Term::Obj(fields) => !fields.is_empty(),
        Term::Str(_, parts) => parts.iter().any(|part| matches!(part, StrPart::Term(_))),
        Term::BinOp(_, operator, _) => matches!(
            operator,
            BinaryOp::Math(Math::Add)
                | BinaryOp::Assign
                | BinaryOp::Update
                | BinaryOp::UpdateMath(_)
        ),
        _ => false,
    };
    *term = match like_jq(std::mem::take(term)) {
        Term::Arr(Some(items)) => Term::Call("_collect", vec![*items]),
        Term::BinOp(left, BinaryOp::Math(Math::Mul), right) => {
            Term::Call("_times", vec![*left, *right])
        }
        built if builds_value => piped_to(built, "_check"),
        other => other,
    };
}

fn piped_to<'s>(term: Term<&'s str>, function: &'s str) -> Term<&'s str> {
    Term::BinOp(term.into(), BinaryOp::Pipe(None), Term::Call(function, Vec::new()).into())
}

/// jq refuses to divide by zero, writes a whole number without a fraction, and runs through an
/// operator's left values for each of its right ones.
fn like_jq(term: Term<&str>) -> Term<&str> {
    let is_one_value = |term: &Term<&str>| matches!(term, Term::Id | Term::Num(_) | Term::Var(_));
    match term {
        Term::BinOp(left, BinaryOp::Math(Math::Rem), right) => {
            Term::Call("_modulo", vec![*left, *right])
        }
        Term::BinOp(left, BinaryOp::Math(Math::Div), right) => {
            Term::Call("_over", vec![*left, *right])
        }
        Term::BinOp(
            left,
            operator @ (BinaryOp::Math(Math::Add | Math::Sub) | BinaryOp::Cmp(_)),
            right,
        ) if !is_one_value(&left) && !is_one_value(&right) => {
            let with_right = Term::BinOp(left, operator, Term::Var("$_right").into());
            Term::BinOp(right, BinaryOp::Pipe(Some(Pattern::Var("$_right"))), with_right.into())
        }
        Term::Str(format, parts) => {
            let whole = |part| match part {
                StrPart::Term(inner) => StrPart::Term(piped_to(inner, "_whole")),
                text => text,
            };
            Term::Str(format, parts.into_iter().map(whole).collect())
        }
        other => other,
    }
}

/// The terms directly inside one.
fn parts<'t, 's>(term: &'t mut Term<&'s str>) -> Vec<&'t mut Term<&'s str>> {
    match term {
        Term::Id | Term::Recurse | Term::Num(_) | Term::Break(_) | Term::Var(_) => Vec::new(),
        Term::Str(_, parts) => {
            let term =
                |part: &'t mut _| if let StrPart::Term(inner) = part { Some(inner) } else { None };
            parts.iter_mut().filter_map(term).collect()
        }
        Term::Arr(items) => items.as_deref_mut().into_iter().collect(),
        Term::Obj(fields) => {
            fields.iter_mut().flat_map(|(key, value)| [key].into_iter().chain(value)).collect()
        }
        Term::Neg(inner) | Term::Label(_, inner) => vec![inner],
        Term::BinOp(left, _, right) => vec![left, right],
        Term::Fold(_, items, _, steps) => steps.iter_mut().chain([&mut **items]).collect(),
        Term::TryCatch(body, handler) => {
            handler.iter_mut().chain([body]).map(Box::as_mut).collect()
        }
        Term::IfThenElse(branches, otherwise) => {
            let branches = branches.iter_mut().flat_map(|(test, then)| [test, then]);
            branches.chain(otherwise.as_deref_mut()).collect()
        }
        Term::Def(definitions, rest) => definitions
            .iter_mut()
            .map(|definition| &mut definition.body)
            .chain([&mut **rest])
            .collect(),
        Term::Call(_, arguments) => arguments.iter_mut().collect(),
        Term::Path(start, path) => {
            let indices = path.0.iter_mut().flat_map(|(part, _)| match part {
                Part::Index(index) => [Some(index), None],
                Part::Range(from, to) => [from.as_mut(), to.as_mut()],
            });
            indices.flatten().chain([&mut **start]).collect()
        }
    }
}
