//! A run is known by what it solved, however its command was spelt and whichever version began it.

use crate::*;

const HARD: &str = "llk --rows 6 --cols 8 --kinds 12 --copies 4 --count 200";

#[test]
fn a_retry_is_not_resumed_on_another_first_run() {
    let place = Place::new();
    let solve = |seed: u64| {
        place.write("in", place.run(&format!("generate {HARD} --seed {seed}")).out);
        place.run("solve in --budget 1 --out quick --force").exits(0);
    };
    solve(1);
    place.run("retry quick --budget 1e6 --out slow").exits(0);
    place.run("retry quick --budget 1e6 --out slow --resume").exits(0);
    solve(2);
    place.run("retry quick --budget 1e6 --out slow --resume").exits(2).says("another run");
}

#[test]
fn the_same_boards_are_never_pooled_twice_and_other_boards_are() {
    let place = Place::new();
    place.write("lv/1.txt", "AB\nBA\n");
    place.write("copy/other.txt", "AB/BA\n");
    let twins = [
        (
            "survey matrix --seed 1 --count 9",
            "survey matrix --seed 1 --count 20 --phones 1-4 --walls 32-40 --family scatter",
        ),
        (
            "survey llk --seed 1 --count 9 --preset onet",
            "survey llk --seed 1 --count 9 --rows 9 --cols 16 --kinds 36 --copies 4 --outside",
        ),
        ("solve lv", "solve ./lv/"),
        ("solve lv", "solve copy"),
        ("solve lv", "solve lv copy"),
    ];
    for (first, second) in twins {
        place.run(&format!("{first} --out a --force")).exits(0);
        place.run(&format!("{second} --out b --force")).exits(0);
        place.run("report a b --out both").exits(2).says("twice");
    }
    for (input, dir) in [("AB/BA", "x"), ("AA/BB", "y"), ("AB\nBA", "z")] {
        place.pipe(input, &format!("solve - --out {dir}")).exits(0);
    }
    place.run("report x y --out both").exits(0).says("2 boards");
    place.run("report x z --out twice").exits(2).says("twice");
    place.run("solve ./lv/ --out a --resume").exits(0);
}

#[test]
fn files_that_are_cut_or_swapped_are_refused() {
    let (place, run) = (Place::new(), "survey matrix --count 50");
    (1..=2).for_each(|seed| drop(place.run(&format!("{run} --seed {seed} --out {seed}")).exits(0)));
    place.write("1/verdicts.csv", &place.read("1/verdicts.csv")[..500]);
    place.run(&format!("{run} --seed 1 --out 1 --resume")).exits(2).says("shorter");
    place.write("2/tally.json", place.read("1/tally.json"));
    place.run("report 2").exits(2).says("another run");
}

#[test]
fn a_retry_of_joined_surveys_has_the_groups_of_the_plain_ones() {
    let place = Place::new();
    for (dir, budget) in [("quick", "1"), ("plain", "1e6")] {
        (1..=2).for_each(|seed| {
            drop(
                place.run(&format!(
                    "survey {HARD} --seed {seed} --budget {budget} --out {dir}s/{seed}"
                )),
            )
        });
        place.run(&format!("report {dir}s --out {dir}")).exits(0);
    }
    assert!(place.read("quick/verdicts.csv").contains(",unknown,"));
    place.run("retry quick --budget 1e6 --out slow").exits(0);
    place.assert_same("plain", "slow", &["verdicts.csv", "summary.csv"]);
}

/// The fixture is a promise: never regenerate it.
#[test]
fn unfinished_runs_of_format_1_go_on_unless_the_solver_chose_their_boards() {
    let place = Place::new();
    place.copy("format-1-runs");
    let survey =
        "survey llk --rows 6 --cols 10 --kinds 15 --copies 4 --gravity down --count 400 --seed 1";
    place.run(&format!("{survey} --out plain")).exits(0);
    let kept = place.read("unfinished/verdicts.csv");
    place
        .run(&format!("{survey} --out unfinished --resume"))
        .exits(0)
        .says("kept from boardsift 0.1.0");
    assert!(place.read("unfinished/verdicts.csv").starts_with(&kept) && kept.lines().count() > 20);
    place.assert_same("plain", "unfinished", &["summary.csv"]);
    place.run(&format!("{survey} --shard 2/2 --out second")).exits(0);
    place.run("report first-shard second --out joined").exits(0).says("0.1.0");
    place.assert_same("plain", "joined", &["summary.csv"]);
    place.run("report chosen").exits(0).says("partial");
    place
        .run(&format!("{survey} --verdict yes --out chosen --resume"))
        .exits(2)
        .says("chose its boards");
}
