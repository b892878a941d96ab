//! Packs of levels: reading, surveying and dealing them.

use crate::*;
use serde_json::{Value, json};

const PACK: &str = r#"[
  // A shape, a fixed deal, a mistake and a table of counts.
  {"name": "=ring", "grid": [".XX.", "X##X", ".XX."], "kinds": 3, "outside": true, "seconds": 60},
  {"name": 7, "grid": [[0,0,0,0], [0,1,2,0], [0,2,1,0], [0,0,0,0]], "padding": 1},
  {"name": "<odd>", "rows": 3, "cols": 3, "kinds": 2},
  {"rows": 2, "cols": 3, "counts": [2, 2], "gravity": "left/down"},
]"#;

fn with_pack() -> Place {
    let place = Place::new();
    place.write("pack.json", PACK);
    place
}

#[test]
fn each_sample_pack_gives_its_expected_levels() {
    let expected = rows(&fs::read_to_string(data("levels/expected.csv")).unwrap());
    for pack in expected.chunk_by(|a, b| a["path"] == b["path"]) {
        let (place, path) = (Place::new(), data("levels").join(&pack[0]["path"]));
        let mut command =
            place.command("survey --count 2000 --seed 1 --holes fill --out out --levels");
        let filter = Some(path.with_extension("jq")).filter(|filter| filter.exists());
        command.arg(path).args(filter.map(|filter| format!("--map=@{}", filter.display())));
        finish(command, "").exits(pack.iter().any(|level| !level["problem"].is_empty()).into());
        let found = rows(&place.read("out/levels.csv"));
        assert_eq!(found.len(), pack.len());
        for (found, wanted) in found.iter().zip(pack) {
            assert_eq!(found["problem"].is_empty(), wanted["problem"].is_empty(), "{found:?}");
            ["name", "rules", "rows", "cols", "cards", "kinds"]
                .iter()
                .for_each(|&key| assert_eq!(found[key], wanted[key], "{found:?}"));
            let share = |row: &Row| row["share"].parse().unwrap_or(0.0_f64);
            assert!((share(found) - share(wanted)).abs() < 0.045, "{found:?}");
        }
    }
}

#[test]
fn a_problem_costs_one_level_and_names_stay_text() {
    let place = with_pack();
    let ran =
        place.run("survey --levels pack.json --count 50 --seed 1 --with name --out out").exits(1);
    ran.says("pack.json:5: level 3, \"<odd>\": it has 9 cells");
    let levels = place.read("out/levels.csv");
    assert_eq!(
        [column(&levels, "name"), column(&levels, "deals")],
        ["'=ring 7 <odd> ", "50 1  50"]
    );
    assert_eq!([&rows(&levels)[1]["high"], &rows(&levels)[1]["stuck"]], ["0", "1.00000"]);
    let deals = rows(&place.read("out/verdicts.csv"));
    assert_eq!(
        [&deals[49]["source"], &deals[49]["index"], &deals[49]["name"]],
        ["pack.json#1", "50", "'=ring"]
    );
    assert!(
        place.read("out/report.html").contains("&lt;odd&gt;")
            && !place.read("out/report.html").contains("<odd>")
    );

    let solved = place.run("solve pack.json --with name").exits(1).says("--levels").out;
    assert_eq!(
        [column(&solved, "verdict"), column(&solved, "line")],
        ["invalid no invalid invalid", "3 4 5 6"]
    );
    assert_eq!(rows(&solved)[2]["name"], "<odd>");
}

#[test]
fn a_survey_of_levels_is_an_ordinary_run() {
    let (place, files) = (with_pack(), ["levels.csv", "verdicts.csv", "summary.csv"]);
    place.write("more.csv", "Rows,Cols,Kinds,Gravity\n4,6,8,down\n");
    let survey =
        "survey --levels pack.json more.csv --count 120 --seed 1 --with name --at-least 0.5";
    place
        .run(&format!("{survey} --budget 1e6 --threads 3 --out plain"))
        .exits(1)
        .says("#2 \"7\": 0.00% of its deals");
    for shard in 1..=3 {
        place.run(&format!(
            "{survey} --budget 1e6 --threads 1 --shard {shard}/3 --out shards/{shard}"
        ));
    }
    place.run("report shards --out joined").exits(1).says("under 50.00%");
    place.assert_same("plain", "joined", &[&files[..], &["report.html", "run.json"]].concat());
    place.run(&format!("{survey} --budget 2 --out quick")).says("unknown;");
    place.run("retry quick --budget 1e6 --out slow").exits(1);
    place.assert_same("plain", "slow", &files);
    place
        .run(&format!("{survey} --budget 1e6 --out plain --resume --kinds 2"))
        .exits(2)
        .says("kinds");

    // Other levels before it change none of a level's deals.
    place.run("survey --levels more.csv --count 120 --seed 1 --at-least 0.1 --out alone").exits(0);
    assert!(
        column(&place.read("plain/verdicts.csv"), "board")
            .ends_with(&column(&place.read("alone/verdicts.csv"), "board"))
    );
}

#[test]
fn a_users_own_levels_csv_is_never_taken_for_results() {
    let place = Place::new();
    place.write("levels.csv", "1,1\n2,2\n");
    (0..2).for_each(|_| drop(place.run("solve . --out . --force").exits(0).says("1 board")));
    place.run("survey --levels levels.csv --out . --force").exits(2).says("is an input");
    assert_eq!(place.read("levels.csv"), "1,1\n2,2\n");
}

#[test]
fn what_holds_no_level_is_refused_with_a_filter_to_start_from() {
    let place = Place::new();
    place.write(
        "game.json",
        r#"{"version": 2, "data": {"stages": [{"w": 4, "h": 2, "icons": 2}]}}"#,
    );
    place.write("sizes.csv", "stage,w,h,icons\n1,4,2,2\n2,4,1,1\n");
    place.write("game.toml", "[[stage]]\nw = 4\nh = 2\n");
    place
        .run("survey --levels game.json")
        .exits(2)
        .says("h, icons, w")
        .says("--map such as '.data.stages[] |");
    place.run("solve sizes.csv").exits(1).says("a table under the header");
    place.run("solve game.toml").exits(1).says(".stage[]");
    assert!(!place.path("results").exists());
    let filters = [
        ("sizes.csv", ".[]"),
        ("game.toml", ".stage[]"),
        ("game.json --raw", "fromjson.data.stages[]"),
    ];
    for (file, path) in filters {
        let ran = place
            .run(&format!(
                "generate llk --kinds 1 --levels {file} --map '{path} | {{rows: .h, cols: .w}}'"
            ))
            .exits(0);
        assert!(ran.out.starts_with("2 4\nAAAA\nAAAA\n"));
    }
    place.run("solve game.json --map '.[] |'").exits(2).says("no jq filter");
    place.run("solve game.json --map 'def f: 1 + f; f'").exits(1).says("too deeply");
    place.run("solve game.json --map 'repeat({rows: 1})'").exits(1).says("limit of 100000");
    place.write("deep.xml", "<a>".repeat(100_000));
    place.run("solve deep.xml --map .").exits(1).says("bad XML");
}

#[test]
fn a_dealt_pack_is_read_back_with_its_rules_and_keys() {
    let place = with_pack();
    let dealt = place
        .run("generate llk --levels pack.json --count 3 --seed 1 --verdict yes --format json")
        .exits(1)
        .says("fixed deal")
        .out;
    let levels: Value = serde_json::from_str(&dealt).unwrap();
    assert_eq!(
        [&levels[0]["name"], &levels[0]["seconds"], &levels[0]["grid"][1][1]],
        [&json!("=ring"), &json!(60), &json!(-1)]
    );
    let solved = place.pipe(&dealt, "solve - --expect yes").exits(0).out;
    assert_eq!(
        column(&solved, "rules"),
        ["outside "; 3].concat() + &["gravity-left/down"; 3].join(" ")
    );

    place.write("stuck.csv", "0,0,0,0\n0,17,40,0\n0,40,17,0\n0,0,0,0\n");
    let freed = place
        .run("generate llk --reshuffle stuck.csv --padding 1 --verdict yes --format json")
        .exits(0)
        .out;
    let mut cells: Vec<i64> = serde_json::from_value::<Vec<Vec<i64>>>(
        serde_json::from_str::<Value>(&freed).unwrap()[0]["grid"].take(),
    )
    .unwrap()
    .concat();
    cells.sort_unstable();
    assert_eq!(cells, [&[0; 12][..], &[17, 17, 40, 40]].concat());
    assert_eq!(place.pipe(&freed, "judge").exits(0).out, "yes\n");
}

#[test]
fn deals_follow_a_difficulty_curve_or_say_that_they_cannot() {
    let place = Place::new();
    let dealt = place.run("generate llk --rows 4 --cols 6 --kinds 6 --copies 4 --seed 1 --verdict yes --difficulty 0.1-0.7 --count 4 --format json");
    let measured =
        rows(&place.pipe(&dealt.exits(0).out, "solve - --games 2000 --expect yes").exits(0).out);
    for (row, aim) in measured.iter().zip([0.1, 0.3, 0.5, 0.7]) {
        assert!((row["stuck"].parse::<f64>().unwrap() - aim).abs() < 0.07, "{row:?}");
    }
    assert_eq!(measured.len(), 4);
    place
        .run("generate llk --rows 2 --cols 2 --kinds 1 --difficulty 0.5 --count 1")
        .exits(0)
        .says("the nearest found is 0.00");
}

#[test]
fn rows_and_lists_are_read_as_they_were_meant() {
    let place = Place::new();
    place.write("rows.json", r#"[null, {"grid": ["1,,2", "2,,1"]}, {"grid": ["A,B,", "B,A,"]}, {"grid": "1 0 1/2 2 0"}]"#);
    assert_eq!(
        column(&place.run("solve rows.json").exits(1).out, "board"),
        " 1*2/2*1 AB/BA 1*1/22*"
    );
    place.write("ragged.csv", "name,rows,cols,kinds\nok,2,2,1\nbad, one,2,2,1\nlast,2,2,1\n");
    for map in ["", "--map .[]"] {
        place
            .run(&format!("survey --levels ragged.csv {map} --count 1 --out out --force"))
            .exits(1)
            .says("ragged.csv:3: ")
            .says("2 boards");
    }
}

#[test]
fn a_level_that_cannot_be_dealt_costs_only_itself() {
    let place = Place::new();
    place.write(
        "pack.jsonl",
        "{grid: ['A#A'], kinds: 1}\n{rows: 34, cols: 34, kinds: 4, padding: 1}\n",
    );
    let generate = "generate llk --levels pack.jsonl --verdict yes --unambiguous --count 2";
    let dealt = place
        .run(&format!("{generate} --format json"))
        .exits(1)
        .says("level 1: no arrangement")
        .out;
    assert_eq!(place.pipe(&dealt, "judge").exits(0).out, "yes\nyes\n");
    place.run(&format!("{generate} --out out --per-file 3")).exits(1).says("Wrote 2 boards");
    place.run("solve out --expect yes").exits(0).says("2 boards");
}

#[test]
fn exports_are_read_or_refused_with_their_cause() {
    let place = Place::new();
    let cases: [(&str, &[u8], &str, &str); 11] = [
        ("nan.json", br#"{"grid": ["AA"], "padding": NaN}"#, "", "NaN"),
        ("endless.json", br#"{"grid": ["AA"], "padding": -Infinity}"#, "", "Infinity"),
        ("untimed.json", br#"{"grid": ["AA"], "seconds": Infinity}"#, "", ",yes,"),
        ("bars.json", br#"{"grid": ["1|1|0", "2|0|2"]}"#, "", "11*/2*2"),
        ("flat.json", br#"{"grid": "1,1,0|2,0,2"}"#, "", "11*/2*2"),
        ("mask.csv", b"rows,cols,grid,empty\n2,2,0110,0\n", "", "*1/1*"),
        (
            "titled.csv",
            b"Levels,\nid,cells\n007,AA/BB\n",
            "--with name --map '.[] | {name: .id, grid: .cells}'",
            "AA/BB,007",
        ),
        (
            "gbk.csv",
            b"name,rows,cols,kinds\n\xba\xa3,2,2,1\n",
            "",
            "gbk.csv:2: level 1: found bytes that are not UTF-8",
        ),
        ("typed.csv", b"stage,h,w\nint,int,int\n1,2,2\n", "", "a table under the header"),
        ("comma.js", b"[[1,1],]", "--map fromjson", "the filter failed"),
        (
            "a.xml",
            b"<?xml version=\"1.0\"?>\n<all>\n<stage w=\"2\"/></all>",
            "",
            "\"stage\", with the attributes [w]",
        ),
    ];
    for (name, text, flags, words) in cases {
        place.write(name, text);
        assert_eq!(rows(&place.run(&format!("solve {name} {flags}")).says(words).out).len(), 1);
    }
}
