//! Filters: what they are given, what they can do, and where they are stopped.

use crate::*;

/// Runs the filter that a message suggests.
fn with_suggested_filter(place: &Place, file: &str, flags: &str) -> Ran {
    let refusal = place.run(&format!("solve {file}")).exits(1).err;
    assert!(!refusal.contains("note:"), "{refusal}");
    place.write("suggested.jq", refusal.split('\'').nth(1).unwrap());
    place.run(&format!("solve {file} {flags} --map @suggested.jq"))
}

#[test]
fn scripts_and_tiled_maps_get_one_hint_that_works() {
    let place = Place::new();
    let script = "// Levels\nexport const LEVELS = [\n  { name: 'a', grid: [\n[1,1,2,2,5,5],\n[3,3,4,4,6,6],\n] },\n];\n";
    place.write("levels.js", script);
    let solved = with_suggested_filter(&place, "levels.js", "--raw").exits(0).out;
    assert_eq!(column(&solved, "board"), "112255/334466");

    let layer = |data: &str| format!(r#"{{"type":"tilelayer","width":2,"data":{data}}}"#);
    let layers =
        [&layer("[1,2147483649,0,0]"), r#"{"type":"objectgroup"}"#, &layer(r#""AQAAAA==""#)];
    place.write("map.tmj", format!(r#"{{"tilewidth":8,"layers":[{}]}}"#, layers.join(",")));
    let solved = with_suggested_filter(&place, "map.tmj", "").exits(1).says("as CSV").out;
    assert_eq!(column(&solved, "board"), "11/** ");
}

#[test]
fn toml_may_have_dates() {
    let place = Place::new();
    place.write("a.toml", "made = 2026-01-02\ngrid = ['AA']\n");
    let solved = place.run("solve a.toml --with name --map '{grid, name: .made}'").exits(0).out;
    assert_eq!(column(&solved, "name"), "2026-01-02");
}

#[test]
fn a_filter_that_halts_or_runs_away_is_a_finding() {
    let place = Place::new();
    place.write("a.json", r#"{"grid": ["AA"]}"#);
    let cases = [
        (r#"., ("bad" | halt_error)"#, "halted with an error: bad"),
        ("., try halt_error(0)", "halted with an error"),
        ("., halt(3)", "the code 3"),
        ("[range(1e9)]", "too large"),
        ("0 | until(false; [.])", "too deeply"),
        ("def f: {a: .} | f; f", "too deeply"),
        ("reduce range(99) as $_ ([0]; . + .)", "too large"),
        (r#""x" * 10000000000"#, "too large"),
    ];
    for (filter, words) in cases {
        place.run(&format!("solve a.json --map '{filter}'")).exits(1).says(words);
    }
    place.run("solve a.json --map '., halt'").exits(0);
}

/// What the filter gives, as JSON, or `error`.
fn value_of(filter: &str) -> String {
    let place = Place::new();
    place.write(
        "a.jq",
        format!(r#"{{grid: ["AA"], name: (try ({filter} | tojson) catch "error")}}"#),
    );
    column(
        &place.pipe("null", "solve - --format json --with name --map @a.jq").exits(0).out,
        "name",
    )
}

/// The values are those of jq 1.8.
#[test]
fn a_filter_gets_the_answers_of_jq() {
    let cases = [
        (r#"["1", "", "2"] | map(tonumber)"#, "error"),
        (r#""1 2" | tonumber"#, "error"),
        (r#"["007", "-3", "2.5", "1e2"] | map(tonumber + 0)"#, "[7,-3,2.5,100]"),
        (
            r#"[{name: "a", value: 1}, {key: "b", value: false}] | from_entries"#,
            r#"{"a":1,"b":false}"#,
        ),
        (r#"[{id: "a", value: 1}] | from_entries"#, "error"),
        (r#"{a: 1} | with_entries({name: "b", value})"#, r#"{"b":1}"#),
        (r#"[1, null, "a"] | join(",")"#, r#""1,,a""#),
        (r#"[] | join(",")"#, r#""""#),
        (r#"[[1]] | join(",")"#, "error"),
        ("[0,1,2,3] | del(.[0,2])", "[1,3]"),
        ("[0,1,2,3,4] | del(.[-1], .[1:3], .[0], .[9])", "[3]"),
        ("[[0,1],[2,3]] | delpaths([[0], [1,0]])", "[[3]]"),
        ("{a: 1, b: 2, c: 3} | del(.a) | [.[]]", "[2,3]"),
        ("[(1,2) + (10,20)]", "[11,12,21,22]"),
        ("[(1,2) * (10,20)]", "[10,20,20,40]"),
        ("1 / 0", "error"),
        ("[5.5 % 2, -5 % 3]", "[1,-2]"),
        (r#"["[1]", ""] | map(fromjson)"#, "error"),
        (r#""1 2" | fromjson"#, "error"),
        ("[1,2] | [has(-1), has(1), has(2)]", "[false,true,false]"),
        ("[1,2] | map_values(., .)", "[1,2]"),
        (r#"[10 / 2, "\(10 / 2) \(2.5 * 2) \(1 / 4)"]"#, r#"[5,"5 5 0.25"]"#),
        ("[1, [2, [3]]] | [flatten(0), flatten(1)]", "[[1,[2,[3]]],[1,2,[3]]]"),
    ];
    for (filter, value) in cases {
        assert_eq!(value_of(filter), value, "{filter}");
    }
}

#[test]
fn the_manual_is_right_about_what_still_differs_from_jq() {
    assert_eq!(value_of("[2.5 * 2]"), "[5.0]");
    assert_eq!(value_of(r#"{"1": 5} | .[1]"#), "null");
    assert_eq!(value_of("[reduce 1 as $x (0; 1, 2)]"), "[1,2]");
    assert_eq!(value_of(r#""a\n" | test("a$")"#), "false");
    assert_eq!(value_of(r#"["\(1,2)\(3,4)"]"#), r#"["13","14","23","24"]"#);
}

#[test]
fn shards_to_which_a_filter_gave_other_levels_are_not_joined() {
    let place = Place::new();
    place.write("a.json", "null");
    for command in ["survey --count 4 --seed 1 --levels", "solve"] {
        for (out, shard, cards) in [("one", 1, "AABB"), ("two", 2, "AABB"), ("other", 2, "ABAB")] {
            let filter = "range(2) | {grid: [env.CARDS]}";
            let line =
                format!("{command} a.json --map '{filter}' --shard {shard}/2 --out {out} --force");
            let mut command = place.command(&line);
            command.env("CARDS", cards);
            finish(command, "").exits(0);
        }
        place.run("report one other --out both --force").exits(2).says("gave other levels");
        place.run("report one two --out both --force").exits(0);
    }
}
