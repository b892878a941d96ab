//! `survey --vary`, and `--only`.

use crate::*;

const SIZES: &str = "survey llk --cols 4 --copies 2 --vary kinds=3-7:2 --vary rows=3,4 --seed 5";
const FILES: [&str; 4] = ["verdicts.csv", "conditions.csv", "summary.csv", "report.html"];

#[test]
fn a_condition_has_the_rows_and_the_shares_of_its_plain_survey() {
    let place = Place::new();
    let (fixed, varied) = (
        "--rows 3 --count 60 --seed 2 --with cause",
        "--vary gravity=none,down --vary preset=onet,shisen-6x14 --vary cols=2-3",
    );
    place
        .run(&format!("survey {fixed} {varied} --out all"))
        .exits(0)
        .says("480 boards in 8 conditions");
    let (all, conditions) = (place.read("all/verdicts.csv"), place.read("all/conditions.csv"));
    assert!(conditions.starts_with(
        "gravity,preset,cols,verdict,count,total,share,low,high,problem\nnone,onet,2,yes,"
    ));
    for condition in rows(&conditions).chunks(3) {
        let [gravity, preset, cols] = ["gravity", "preset", "cols"].map(|name| &condition[0][name]);
        let flags = format!("--gravity {gravity} --preset {preset} --cols {cols}");
        place.run(&format!("survey llk {fixed} {flags} --out plain --force")).exits(0);
        let label = format!(",gravity={gravity} preset={preset} cols={cols}");
        let own = Vec::from_iter(all.lines().filter_map(|line| line.strip_suffix(&label)));
        assert_eq!(own, Vec::from_iter(place.read("plain/verdicts.csv").lines().skip(1)));
        for (ours, plain) in condition.iter().zip(rows(&place.read("plain/summary.csv"))) {
            assert!(
                ["verdict", "count", "total", "share", "low", "high"]
                    .iter()
                    .all(|&name| ours[name] == plain[name])
            );
        }
    }
}

#[test]
fn there_is_no_interval_across_conditions() {
    let place = Place::new();
    place.run("survey llk --vary outside=false,true --count 50 --seed 1 --out a").exits(0);
    assert_eq!(column(&place.read("a/summary.csv"), "low").trim(), "");
    place.run("report a --by game").exits(0);
    assert_eq!(column(&place.read("a/by.csv"), "high").trim(), "");
    place.run("report a --by rules").exits(0);
    assert_eq!(
        column(&place.read("a/by.csv"), "low"),
        column(&place.read("a/conditions.csv"), "low")
    );
}

#[test]
fn a_condition_that_no_board_can_meet_has_a_problem() {
    let place = Place::new();
    place.run(&format!("{SIZES} --count 9 --out a")).exits(0).says("No board can meet 1 condition");
    let table = place.read("a/conditions.csv");
    assert!(
        table
            .contains("\n7,3,,,,,,,\"12 cards, dealt 2 at a time, cannot have 7 kinds\"\n7,4,yes,"),
        "{table}"
    );
    assert_eq!(rows(&place.read("a/verdicts.csv")).len(), 45);
    place.run("survey matrix --vary walls=30-32 --count 9 --out b").exits(0).says("2 conditions");
    place.run("survey matrix --vary walls=30,31 --out c").exits(1).says("any of the conditions");
    place
        .run("survey llk --family trap --verdict no --vary rows=3,4 --out d")
        .exits(1)
        .says("never no");
}

#[test]
fn a_slip_is_refused_before_any_work() {
    let place = Place::new();
    for (flags, words) in [
        ("llk --vary rows=2,3 --rows 4", "leave out --rows"),
        ("llk --vary outside=false,true --inside", "leave out --inside"),
        ("llk --vary rows=2 --vary rows=3", "rows twice"),
        ("llk --vary gravity=none,sideways", "found the movement"),
        ("llk --vary preset=onet,onnet", "no preset \"onnet\""),
        ("llk --vary family=uniform,maze", "no family \"maze\""),
        ("matrix --vary rows=2,3", "an option of lianliankan"),
        ("llk --vary rows=1-32 --vary cols=1-32 --vary kinds=1-10", "10,000 conditions"),
        ("llk --vary rows=2 --vary cols=2 --vary kinds=2 --vary cards=4", "at most 3"),
        ("--levels DATA/levels.csv --vary rows=2", "--levels or --vary"),
        ("matrix --only no", "the other game"),
        ("llk --only no --no-verdicts", "not both"),
    ] {
        place.run(&format!("survey {flags} --out a")).exits(2).says(words);
        assert!(!place.path("a").exists(), "{flags}");
    }
}

#[test]
fn shards_retries_and_its_own_command_give_the_same_experiment() {
    let (place, survey) = (Place::new(), format!("{SIZES} --gravity left --count 70 --games 3"));
    place.run(&format!("{survey} --budget 1e5 --out plain")).exits(0);
    for part in 1..=4 {
        place.run(&format!("{survey} --budget 1 --shard {part}/4 --out shards/{part}")).exits(0);
    }
    place.run("report shards --out quick").exits(0).says("unknown");
    place.run("retry quick --budget 1e5 --out slow").exits(0);
    place.assert_same("plain", "slow", &FILES[..3]);
    assert!(rows(&place.read("slow/conditions.csv"))[0]["stuck"].parse::<f64>().is_ok());

    let run: serde_json::Value = serde_json::from_str(&place.read("plain/run.json")).unwrap();
    let command = run["command"].as_str().unwrap().strip_prefix("boardsift ").unwrap();
    place.run(&format!("{command} --out again")).exits(0);
    place.assert_same("plain", "again", &FILES);
    let other = survey.replace("rows=3,4", "rows=3-5");
    place.run(&format!("{other} --budget 1e5 --out plain --resume")).exits(2).says("it has vary");
}

#[test]
fn experiments_are_pooled_only_over_seeds() {
    let place = Place::new();
    for (flags, dir) in [
        ("--seed 1", "a"),
        ("--seed 2", "b"),
        ("--seed 1 --count 7", "c"),
        ("--seed 3 --phones 1", "d"),
    ] {
        let count = if dir == "c" { "" } else { "--count 20" };
        place
            .run(&format!("survey matrix --vary walls=32,40 {flags} {count} --out {dir}"))
            .exits(0);
    }
    place.run("report a b --out both").exits(0);
    assert_eq!(column(&place.read("both/conditions.csv"), "total"), "40 40 40 40 40 40");
    place.run("report a c --out no").exits(2).says("count twice");
    place.run("report a d --out no").exits(2).says("conditions differ");
}

#[cfg(unix)]
#[test]
fn an_experiment_that_was_stopped_goes_on() {
    let place = Place::new();
    let survey =
        "survey matrix --vary walls=31-34 --count 1e5 --seed 1 --only eliminated --compress";
    let mut child = place.start(&format!("{survey} --threads 1 --out cut"));
    wait_until(|| place.path("cut/tally.json").exists());
    signal(&child, rustix::process::Signal::INT);
    child.wait().unwrap();
    place.run(&format!("{survey} --out cut --resume")).exits(0);
    place.run(&format!("{survey} --out whole")).exits(0);
    place.assert_same("cut", "whole", &FILES[1..]);
    let unpacked = |dir: &str| {
        zstd::decode_all(fs::File::open(place.path(dir).join("verdicts.csv.zst")).unwrap()).unwrap()
    };
    assert!(unpacked("cut") == unpacked("whole"));
}

#[test]
fn the_count_for_a_precision_is_said() {
    let place = Place::new();
    let ran = place.run("survey matrix --vary phones=1,2 --precision 0.1 --out a").exits(0);
    assert!(ran.err.contains("93 boards for each of 2 conditions"), "{ran:?}");
    assert_eq!(rows(&place.read("a/verdicts.csv")).len(), 186);
}

#[test]
fn only_some_verdicts_get_rows_and_nothing_counts_those() {
    let place = Place::new();
    let survey = "survey llk --rows 3 --cols 4 --copies 2 --gravity down --count 400 --seed 1";
    place.run(&format!("{survey} --out all")).exits(0);
    place.run(&format!("{survey} --only no --budget 1 --out quick")).exits(0);
    place.run("retry quick --budget 2e7 --out lost").exits(0);
    place.assert_same("all", "lost", &["summary.csv"]);
    let mut lost = rows(&place.read("all/verdicts.csv"));
    lost.retain(|row| row["verdict"] == "no");
    assert!(lost.len() > 3 && lost == rows(&place.read("lost/verdicts.csv")));
    for command in [
        "report lost --by rows",
        "report lost/verdicts.csv --out x",
        "compare lost lost",
        "compare all lost/verdicts.csv",
    ] {
        place.run(command).exits(2).says("only some of its boards");
    }
    place.run("check lost").exits(0);
    let listed = place.pipe("AB/BA\nAA/BB\nAB/B\n", "solve - --only no").exits(1).says("2 boards");
    assert_eq!(column(&listed.out, "verdict"), "no invalid");
}

#[test]
fn rows_that_their_verdicts_chose_get_no_interval_when_they_are_read_again() {
    let place = Place::new();
    let survey = "survey llk --rows 3 --cols 4 --copies 2 --count 200 --seed 1 --force --out first";
    for (flags, command, has_interval) in [
        ("", "solve first/verdicts.csv", true),
        ("--only no", "solve first/verdicts.csv", false),
        ("--only no --compress", "solve first/verdicts.csv.zst", false),
        ("--verdict no", "report first/verdicts.csv", false),
    ] {
        place.run(&format!("{survey} {flags}")).exits(0);
        place.run(&format!("{command} --force --out again")).exits(0);
        let summary = rows(&place.read("again/summary.csv"));
        assert_eq!(summary.iter().any(|row| !row["low"].is_empty()), has_interval, "{flags}");
    }
}

#[test]
fn rows_with_one_deal_under_several_rules_count_it_once_where_they_are_pooled() {
    let (place, deals) =
        (Place::new(), "llk --rows 4 --cols 6 --kinds 10 --copies 2 --count 500 --seed 1");
    place.run(&format!("survey {deals} --vary gravity=none,down,up,left --out all")).exits(0);
    place.run(&format!("survey {deals} --gravity down --out down")).exits(0);
    place.run("report all/verdicts.csv --out pooled").exits(0);
    let width = |folder: &str, value: &str| {
        let summary = rows(&place.read(&format!("{folder}/summary.csv")));
        let row =
            summary.iter().find(|row| row["value"] == value && row["verdict"] == "yes").unwrap();
        row["high"].parse::<f64>().unwrap() - row["low"].parse::<f64>().unwrap()
    };
    assert_eq!(width("pooled", "gravity-down"), width("down", ""));
    assert!((width("pooled", "") / width("down", "") - 1.0).abs() < 0.1);
}
