//! Results folders: their contents, shards, joining, retrying, and the stored format.

use crate::*;

const ALL: [&str; 4] = ["verdicts.csv", "summary.csv", "report.html", "run.json"];
const DEALS: &str = "survey llk --rows 6 --cols 8 --kinds 12 --copies 4 --count 400 --seed 1";

#[test]
fn a_bare_survey_does_both_games() {
    let place = Place::new();
    place
        .run("survey --seed 5 --count 50")
        .exits(0)
        .says("Matrix: 50 boards")
        .says("Lian Lian Kan: 50 boards");
    assert_eq!(rows(&place.read("results/runs/lianliankan-5/verdicts.csv")).len(), 50);
    place.run("survey --seed 5 --count 50").exits(2).says("--force");
    place.run("survey --seed 5 --count 60 --force").exits(0);
    assert_eq!(rows(&place.read("results/runs/matrix-5/verdicts.csv")).len(), 60);
}

#[test]
fn the_bytes_do_not_depend_on_threads_and_the_boards_are_those_of_generate() {
    for game in ["matrix", "llk"] {
        let place = Place::new();
        for threads in [1, 5] {
            place.run(&format!("survey {game} --count 6000 --seed 3 --with turns,solution,nodes --threads {threads} --out {threads}")).exits(0);
        }
        place.assert_same("1", "5", &ALL);
        let solved = place
            .pipe(&place.run(&format!("generate {game} --count 6000 --seed 3")).out, "solve -")
            .exits(0);
        assert_eq!(column(&solved.out, "board"), column(&place.read("1/verdicts.csv"), "board"));
    }
}

#[test]
fn the_summary_counts_the_rows() {
    let place = Place::new();
    place
        .run("solve DATA/corpora DATA/inputs/empty.in --with turns,openings --budget 50 --out out")
        .exits(1);
    let (boards, summary) =
        (rows(&place.read("out/verdicts.csv")), rows(&place.read("out/summary.csv")));
    for line in &summary {
        let value = |board: &Row| match line["group"].as_str() {
            "all" => String::new(),
            "size" => format!("{}x{}", board["rows"], board["cols"]),
            "folder" => Path::new(&board["source"]).parent().unwrap().display().to_string(),
            name => board[name].clone(),
        };
        let group: Vec<&Row> = boards
            .iter()
            .filter(|board| board["game"] == line["game"] && value(board) == line["value"])
            .collect();
        assert_eq!(
            group.iter().filter(|board| board["verdict"] == line["verdict"]).count().to_string(),
            line["count"],
            "{line:?}"
        );
        assert!(
            line["verdict"] == "invalid" || line["total"] == group.len().to_string(),
            "{line:?}"
        );
    }
    let mut groups: Vec<&str> = summary.iter().map(|line| line["group"].as_str()).collect();
    groups.dedup();
    assert_eq!(
        groups.join(" "),
        "all walls phones folder turns all walls size cards kinds folder openings all"
    );
}

#[test]
fn extra_columns_describe_the_board() {
    let ran = Place::new()
        .pipe("AA/**\nAB/BA\nABB/BAB\n", "solve - --outside --with solution,openings,luck")
        .exits(0);
    assert_eq!(column(&ran.out, "openings"), "1 0 3");
    let found = rows(&ran.out);
    assert_eq!(
        [&found[0]["solution"], &found[0]["luck"], &found[1]["luck"]],
        ["r1c1-r1c2", "1.00", "0.00"]
    );
    assert!((0.05..0.95).contains(&found[2]["luck"].parse::<f64>().unwrap()));
}

#[test]
fn precision_picks_the_count_and_the_page_stands_alone() {
    let place = Place::new();
    place
        .run("survey matrix --family maze --precision 0.01 --no-verdicts --out out")
        .exits(0)
        .says("9,600 boards");
    let page = place.read("out/report.html");
    assert!(
        page.contains("Not a uniform sample")
            && page.contains("--count 9600")
            && !place.path("out/verdicts.csv").exists()
    );
    assert!(!["<script", "http", "src=", "href="].iter().any(|text| page.contains(text)));
}

#[test]
fn shards_join_into_the_plain_run() {
    let runs = [
        "survey matrix --count 5000 --seed 1 --with turns",
        "solve DATA/inputs DATA/corpora/matrix",
        "solve DATA/inputs/matrix-wrong-count.in",
    ];
    for run in runs {
        let place = Place::new();
        place.run(&format!("{run} --out plain"));
        (1..=4).for_each(|shard| {
            assert!(place.run(&format!("{run} --shard {shard}/4 --out s{shard}")).code < 2)
        });
        place.run("report s3 s1 s4 s2 --out joined").exits(0);
        place.assert_same("plain", "joined", &[&ALL[..], &["tally.json"]].concat());
    }
}

#[test]
fn shards_that_do_not_make_a_run_are_refused() {
    let place = Place::new();
    for (dir, options) in [
        ("a", "1 --shard 1/2"),
        ("b", "1 --shard 2/2"),
        ("seed", "2 --shard 2/2"),
        ("third", "1 --shard 2/3"),
        ("whole", "1"),
    ] {
        place.run(&format!("survey matrix --count 10 --out {dir} --seed {options}")).exits(0);
    }
    let cases = [
        ("a", "missing (2/2)"),
        ("a b b", "twice"),
        ("a seed", "seed 2, not 1"),
        ("a third", "one of 3"),
        ("a b whole", "same boards"),
    ];
    for (dirs, words) in cases {
        place.run(&format!("report {dirs} --out joined")).exits(2).says(words);
    }
    place.write(
        "b/run.json",
        place.read("b/run.json").replace("\"finished\": true", "\"finished\": false"),
    );
    place.run("report a b --out joined").exits(2).says("unfinished");
    place.run("survey matrix --shard 1/2").exits(2).says("--seed");
    assert!(!place.path("joined").exists());
}

#[test]
fn report_pools_runs_and_needs_no_rows() {
    let place = Place::new();
    (1..=2).for_each(|seed| {
        drop(place.run(&format!("survey matrix --count 100 --seed {seed} --out {seed}")).exits(0))
    });
    place.run("report 1 2 --out both").exits(0).says("200 boards");
    assert_eq!(rows(&place.read("both/verdicts.csv")).len(), 200);
    fs::remove_file(place.path("1/verdicts.csv")).unwrap();
    place.run("report 1 --out again").exits(0);
    place.assert_same("1", "again", &ALL[1..]);
}

#[test]
fn retrying_equals_a_run_with_the_larger_budget() {
    for (flag, files) in [("", &ALL[..2]), ("--no-verdicts", &ALL[1..2])] {
        let place = Place::new();
        place
            .run(&format!("{DEALS} {flag} --budget 4 --with nodes --out first"))
            .exits(0)
            .says("unknown; ");
        place.run(&format!("{DEALS} {flag} --budget 1e6 --with nodes --out plain")).exits(0);
        place.run("retry first --budget 4 --out second").exits(2).says("larger");
        place.run("retry first --budget 1e6 --out second").exits(0);
        place.assert_same("plain", "second", files);
    }
}

#[test]
fn retry_keeps_the_boards_and_says_what_it_cannot_do() {
    let place = Place::new();
    let mixed = "survey llk --family mixed --gravity down --count 6 --seed 1";
    place.run(&format!("{mixed} --budget 1 --out first")).exits(0);
    place.run(&format!("{mixed} --budget 1e5 --out plain")).exits(0);
    place.run("retry first --budget 1e5 --out second").exits(0);
    place.assert_same("plain", "second", &ALL[..2]);

    place.run("survey llk --verdict yes --count 3 --budget 99 --out chosen").exits(0);
    place.run("retry chosen --budget 1e5 --out third").exits(2).says("chose the boards");
    place.run("survey --count 3 --out both").exits(0);
    place.run("retry both --budget 1e9 --out third").exits(2).says("name one");
    place.run("solve first/verdicts.csv --budget 1 --expect yes --out gate").exits(1);
    place.run("retry gate --budget 1e5 --out third").exits(0).says("not applied again");
}

/// The fixtures are a promise: never regenerate them.
#[test]
fn a_folder_of_format_2_opens_and_is_retried() {
    let place = Place::new();
    place.run("report DATA/format-2 --out again").exits(1).says("under 80.00%");
    for file in ["verdicts.csv", "summary.csv", "levels.csv"] {
        let [now, then] = [place.path("again"), data("format-2")]
            .map(|dir| fs::read_to_string(dir.join(file)).unwrap());
        // Later releases add columns at the end.
        assert!(now.lines().zip(then.lines()).all(|(now, then)| now.starts_with(then)), "{file}");
        assert_eq!(now.lines().count(), then.lines().count());
    }
    place.run("retry DATA/format-2 --budget 1e6 --out retried").exits(1);
    assert_eq!(column(&place.read("retried/levels.csv"), "unknown").trim(), "0 0 0");
    assert!(place.read("again/verdicts.csv").contains(",unknown,"));
}

#[test]
fn a_folder_of_format_3_opens_and_is_checked_and_retried() {
    let place = Place::new();
    place.run("report DATA/format-3 --out again").exits(0);
    for file in ["summary.csv", "levels.csv"] {
        let [now, then] = [place.path("again"), data("format-3")]
            .map(|dir| fs::read_to_string(dir.join(file)).unwrap());
        assert!(now.lines().zip(then.lines()).all(|(now, then)| now.starts_with(then)), "{file}");
        assert_eq!(now.lines().count(), then.lines().count());
    }
    place.run("check DATA/format-3").exits(0);
    place.run("retry DATA/format-3 --budget 1e6 --out retried").exits(0);
    assert_ne!(column(&place.read("again/levels.csv"), "unknown").trim(), "0 0 0");
    assert_eq!(column(&place.read("retried/levels.csv"), "unknown").trim(), "0 0 0");
}

#[test]
fn folders_of_format_4_open_and_are_checked_and_retried() {
    for (name, table) in [("experiment", "conditions.csv"), ("holes", "levels.csv")] {
        let (place, folder) = (Place::new(), format!("format-4/{name}"));
        place.run(&format!("report DATA/{folder} --out again")).exits(0);
        for file in ["verdicts.csv", "summary.csv", table] {
            let then = fs::read_to_string(data(&folder).join(file)).unwrap();
            assert_eq!(place.read(&format!("again/{file}")), then, "{file}");
        }
        place.run(&format!("check DATA/{folder}")).exits(0);
        place.run(&format!("retry DATA/{folder} --budget 1e6 --out retried")).exits(0);
        assert!(place.read("again/verdicts.csv").contains(",unknown,"));
        assert!(!place.read("retried/verdicts.csv").contains(",unknown,"));
    }
}

#[test]
fn a_folder_of_format_1_opens_and_a_newer_one_is_refused() {
    let place = Place::new();
    place.run("report DATA/format-1 --out again").exits(0);
    for file in ["verdicts.csv", "summary.csv"] {
        assert_eq!(
            place.read(&format!("again/{file}")),
            fs::read_to_string(data("format-1").join(file)).unwrap()
        );
    }
    place.run("retry DATA/format-1 --budget 1e6 --out retried").exits(1);
    assert!(
        !place.read("retried/verdicts.csv").contains(",unknown,")
            && place.read("again/verdicts.csv").contains(",unknown,")
    );
    place.write("again/run.json", "{\"format_version\": 4}");
    place.run("report again").exits(2).says("format version 4");
}
