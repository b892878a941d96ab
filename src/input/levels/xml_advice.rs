//! What to say about XML that holds no level: the element that is likeliest to be one, and a filter for it.

use super::advice::{KEYS_SHOWN, LEVEL};
use serde_json::Value;
use std::collections::HashMap;

/// As the filter for Tiled's JSON.
const TILED: &str = r#".. | select(.t? == "layer") | {name: .a.name, cols: .a.width, grid: (.c[] | select(.t? == "data") | if any(.c[]; .t? == "chunk") then error("turn off Infinite in Map Properties") elif .a.encoding == "csv" then .c[0] / "," | map(tonumber % 268435456) else error("save the layer as CSV") end)}"#;
/// One object of an element's attributes and of the text in each of its children.
const ALL_FIELDS: &str = "[.a, (.c[] | select(.t?) | {(.t): .c[0]})] | add";

/// `root` is an element.
pub fn no_level(root: &Value) -> String {
    if root["t"] == "map" && root["a"]["tilewidth"].is_string() {
        return format!(
            "found a Tiled map; take a level from each layer with a `map` such as '{TILED}'"
        );
    }
    let element = likeliest_level(root);
    let (tag, has_children) = (&element["t"], text_children(element).next().is_some());
    let names = Vec::from_iter(fields(element).take(KEYS_SHOWN).map(|name| format!("{name:.30}")));
    let (sort, values) = match has_children {
        true => ("fields", format!(" | {ALL_FIELDS}")),
        false => ("attributes", ".a".to_owned()),
    };
    format!(
        "found no level, but elements such as {tag}, with the {sort} [{}]; say which is which, with a `map` such as '.. | select(.t? == {tag}){values} | {LEVEL}'",
        names.join(", ")
    )
}

/// Of the elements that have fields: one that is called a level, or else one that is repeated, or else
/// the one with the most. Among equals it is the outermost.
fn likeliest_level(root: &Value) -> &Value {
    let (mut all, mut counts) = (vec![root], HashMap::<_, usize>::new());
    for next in 0.. {
        let Some(&element) = all.get(next) else { break };
        *counts.entry(element["t"].as_str()).or_default() += 1;
        all.extend(children(element));
    }
    let score = |element: &&Value| {
        let (tag, fields) = (element["t"].as_str(), fields(element).count());
        let name = tag.unwrap_or_default().to_lowercase();
        let is_called_so = ["level", "stage"].iter().any(|word| name.ends_with(word));
        let is_repeated = counts[&tag] > 1;
        (fields > 0, is_called_so, is_repeated, if is_repeated { 0 } else { fields })
    };
    all.iter().rev().copied().max_by_key(score).unwrap_or(root)
}

fn children(element: &Value) -> impl Iterator<Item = &Value> {
    element["c"].as_array().into_iter().flatten().filter(|node| node["t"].is_string())
}

/// The children that hold text and nothing else.
fn text_children(element: &Value) -> impl Iterator<Item = &Value> {
    children(element).filter(|child| child["c"][0].is_string() && children(child).next().is_none())
}

/// The names of its attributes, and of the children that hold its other values.
fn fields(element: &Value) -> impl Iterator<Item = &str> {
    let attributes = element["a"].as_object().into_iter().flatten().map(|(name, _)| name.as_str());
    attributes.chain(text_children(element).filter_map(|child| child["t"].as_str()))
}
