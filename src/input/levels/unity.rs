//! Unity's text assets. They are YAML, but for the line that starts each document, and for arrays of
//! numbers, which are one run of hexadecimal digits that YAML may take for a number.

use super::yaml;
use jaq_json::{Map, Num, Val};
use saphyr_parser::{Event, Parser, ScalarStyle};

/// More than any key of an asset is indented.
const DEEP_INDENT: usize = 128;

/// The documents, or the line at fault and the cause. `can_matter` tells the keys that must not be
/// repeated with another value.
pub fn read(text: &str, can_matter: fn(&str) -> bool) -> Result<Vec<Val>, (u64, String)> {
    let text = as_yaml(text);
    yaml::inspect(&text, can_matter)?;
    // The items of each sequence or mapping that has not ended yet, and below them the documents.
    let mut open = vec![Vec::new()];
    for (event, span) in Parser::new_from_str(&text).map_while(Result::ok) {
        let value = match event {
            Event::SequenceStart(..) | Event::MappingStart(..) => {
                open.push(Vec::new());
                continue;
            }
            Event::SequenceEnd => open.pop().into_iter().flatten().collect(),
            Event::MappingEnd => mapping(&open.pop().unwrap_or_default()),
            Event::Scalar(text, ScalarStyle::Plain, ..) => plain_scalar(&text),
            Event::Scalar(text, ..) => text.into_owned().into(),
            Event::Alias(_) => {
                return Err((
                    span.start.line() as u64,
                    "found an alias, which Unity never writes".into(),
                ));
            }
            _ => continue,
        };
        open.last_mut().into_iter().for_each(|items| items.push(value.clone()));
    }
    Ok(open.concat())
}

/// With the same lines. Unity's tags are declared for its first document alone, and it does not indent the
/// quote that ends a text after a line break.
fn as_yaml(text: &str) -> String {
    let line = |line: &str| match line.trim_end() {
        start if start.starts_with("--- !u!") => "---\n".to_owned(),
        "'" | "\"" => format!("{:DEEP_INDENT$}{line}\n", ""),
        _ => format!("{line}\n"),
    };
    text.lines().map(line).collect()
}

fn mapping(keys_and_values: &[Val]) -> Val {
    let pairs = keys_and_values.as_chunks().0.iter().cloned();
    Val::obj(Map::from_iter(pairs.map(|[key, value]| (key, value))))
}

/// It is a number only if that still shows each digit as it was written.
fn plain_scalar(text: &str) -> Val {
    let integer = Num::from_str_radix(text, 10).filter(|number| number.to_string() == text);
    let has_fraction = || {
        text.contains(['.', '-', '+']) && text.parse::<f64>().is_ok_and(|number| number.is_finite())
    };
    match integer {
        Some(number) => Val::Num(number),
        None if has_fraction() => text.parse::<f64>().unwrap_or_default().into(),
        None if ["", "~"].contains(&text) => Val::Null,
        None => text.to_owned().into(),
    }
}

/// The little-endian signed integers, of so many `bytes` each, that a run of hexadecimal digits holds.
/// Unity leaves an empty array blank, which is `null`.
pub fn from_hex(run: &Val, bytes: &Val) -> Result<Val, String> {
    let Val::Num(Num::Int(bytes @ 1..=8)) = *bytes else {
        return Err(format!("fromhex takes from 1 to 8 bytes for each number, not {bytes}"));
    };
    let text = match run {
        Val::Null => String::new(),
        Val::TStr(text) => String::from_utf8_lossy(text).into_owned(),
        Val::Num(Num::Float(_)) => {
            return Err(format!("{run} has lost its digits, so quote it in the file"));
        }
        other => other.to_string(),
    };
    let digits: Option<Vec<u32>> = text.chars().map(|digit| digit.to_digit(16)).collect();
    let digits =
        digits.ok_or_else(|| format!("fromhex takes hexadecimal digits, not {text:.40}"))?;
    let (width, spare_bits) = (2 * bytes as usize, 64 - 8 * bytes as u32);
    if !digits.len().is_multiple_of(width) {
        return Err(format!("{} digits are no whole numbers of {bytes} bytes", digits.len()));
    }
    let integer = |digits: &[u32]| {
        let bytes = digits.chunks(2).rev().map(|pair| i64::from(pair[0] << 4 | pair[1]));
        let bits = bytes.fold(0, |bits, byte| bits << 8 | byte);
        Val::Num(Num::from_integral(bits << spare_bits >> spare_bits))
    };
    Ok(digits.chunks(width).map(integer).collect())
}
