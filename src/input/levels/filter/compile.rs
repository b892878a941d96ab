//! From a filter's text to a program that runs under a guard.

use super::guard::{self, Guarded};
use super::like_jq;
use super::rewrite::guarded;
use crate::base::text::quoted;
use jaq_core::load::parse::Def;
use jaq_core::load::{self, Arena, File, Loader};
use jaq_core::{Compiler, Filter};

/// What comes before jaq's own definitions, which use it.
const FIRST: &str = "
    def null: [][0];
    def range($from; $to; $by): _range($from; $to; $by) | .;
    def _times(f; g): g as $g | f as $f | _check_product($f; $g) | $f * $g;
    def _over(f; g): g as $g | f as $f | _divide($f; $g);
    def _modulo(f; g): g as $g | f as $f | ($f | _truncated) % ($g | _truncated);
    def has($key): _has($key) and (. >= {} or $key >= 0);
    def fromjson:
        [limit(2; _fromjson)] | if length == 1 then .[0] else \"expected one value of JSON\" | error_empty end;";
/// What comes after them.
const LAST: &str = "def halt_error($code): halt_error;";

/// The functions that are `left_out` count as unknown.
pub fn compile(code: &str, left_out: &[&str]) -> Result<Filter<Guarded>, String> {
    let at = |expected: &str, rest: &str| match rest {
        "" => format!("expected {expected} at its end"),
        _ => format!("expected {expected} at {}", quoted(rest)),
    };
    let unreadable = |(_, error): (_, load::Error<&str>)| match error {
        load::Error::Io(_) => Some("it cannot import modules".to_owned()),
        load::Error::Lex(errors) => errors.first().map(|(what, rest)| at(what.as_str(), rest)),
        load::Error::Parse(errors) => errors.first().map(|(what, rest)| at(what.as_str(), rest)),
    };
    let own = |text| load::parse(text, |parser| parser.defs()).unwrap_or_default();
    let standard = jaq_core::defs().chain(jaq_std::defs()).chain(jaq_json::defs());
    let standard = standard.filter(|definition| definition.name != "halt_error");
    let mut mended: Vec<Def<&str>> = own(like_jq::DEFINITIONS);
    let standard = standard.map(|theirs| {
        let is_alike =
            |ours: &Def<&str>| (ours.name, ours.args.len()) == (theirs.name, theirs.args.len());
        mended.iter().position(is_alike).map_or(theirs, |place| mended.remove(place))
    });
    // jaq loads only text, so the rewritten filter goes in as a definition. Text that is no
    // term goes in as it is, to get jaq's account of what is wrong.
    let main = load::parse(code, |parser| parser.term());
    let code = if main.is_some() { "_main" } else { code };
    let main = main.map(|body| Def { name: "_main", args: Vec::new(), body });
    let mut definitions: Vec<Def<&str>> = standard.chain(own(LAST)).collect();
    definitions.extend(main);
    for definition in &mut definitions {
        guarded(&mut definition.body);
    }
    let (loader, arena) =
        (Loader::new(own(FIRST).into_iter().chain(definitions)), Arena::default());
    let modules = loader.load(&arena, File { code, path: () });
    let modules =
        modules.map_err(|all| all.into_iter().find_map(unreadable).unwrap_or_default())?;

    let standard = jaq_core::funs().chain(jaq_std::funs()).chain(jaq_json::funs());
    let standard = standard.filter(|(name, ..)| *name != "now");
    let renamed = standard.map(|(name, args, run)| (hidden_name(name), args, run));
    let functions = renamed
        .chain(guard::functions())
        .chain(like_jq::functions())
        .filter(|(name, ..)| !left_out.contains(name));
    Compiler::default().with_funs(functions).compile(modules).map_err(|errors| {
        let first = errors.iter().flat_map(|(_, undefined)| undefined).take(1);
        first
            .map(|(name, what)| format!("there is no {} {}", what.as_str(), quoted(name)))
            .collect()
    })
}

/// The name that one of jaq's functions gets, if [`FIRST`] has a definition in its place.
fn hidden_name(name: &str) -> &str {
    ["_range", "_has", "_fromjson"].into_iter().find(|hidden| hidden[1..] == *name).unwrap_or(name)
}
