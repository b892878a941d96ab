//! We delete or replace only what we wrote, and name the rest before `--force` touches it.

use crate::*;

const SURVEY: &str = "survey matrix --count 5 --seed 1 --out w";

/// Writes the files, runs `work`, and requires them to be as they were.
#[track_caller]
fn spares(place: &Place, files: &[&str], work: impl FnOnce()) {
    files.iter().for_each(|name| place.write(name, "mine"));
    work();
    files.iter().for_each(|name| assert_eq!(place.read(name), "mine", "{name}"));
}

#[test]
fn a_run_replaces_only_the_files_that_it_names() {
    let place = Place::new();
    let others =
        [".next/page.js", "inputs.csv", "unknown.csv", "levels.csv", "by.csv", ".lock", ".writing"];
    spares(&place, &others.map(|name| format!("w/{name}")).each_ref().map(String::as_str), || {
        place.write("w/report.html", "mine");
        place.write("w/summary.csv", "mine");
        place.run(SURVEY).exits(2).says("holds report.html, summary.csv;");
        for _ in 0..2 {
            place.run(&format!("{SURVEY} --force")).exits(0);
        }
        place.run("report w --by walls").exits(2).says("by.csv that is not ours");
    });
    place.run("report w --by walls --force").exits(0);
    place.run("report w --by phones").exits(0);
    place
        .run(SURVEY)
        .exits(2)
        .says("by.csv, report.html, run.json, summary.csv, tally.json, verdicts.csv;");
    place.run(&format!("{SURVEY} --no-verdicts")).exits(2).says("unknown.csv");
}

#[cfg(unix)]
#[test]
fn a_suite_replaces_only_its_own_tests() {
    let place = Place::new();
    let suite =
        |flags: &str| place.run(&format!("suite matrix --seed 1 --count 20 --out t {flags}"));
    spares(&place, &["t/2024.in", "t/050.in", "t/050.ans"], || {
        suite("--solution true").exits(0);
        let tests = rows(&place.read("t/kills.csv")).len();
        suite("").exits(2).says(&format!("{tests:03}.in;"));
        suite("--force").exits(0);
        let is_there = |number: usize| place.path(&format!("t/{number:03}.in")).exists();
        assert!(is_there(tests - 1) && !is_there(tests));
    });
}

#[cfg(unix)]
#[test]
fn fuzz_keeps_every_earlier_failure() {
    let place = Place::new();
    let fuzz = |program: &str| {
        place.run(&format!("fuzz matrix --seed 1 --count 5 --out bug -- {program}"))
    };
    place.write("bug/failure.in", "first");
    fuzz("true").exits(1).says("earlier/1");
    let second = place.read("bug/failure.in");
    fuzz(&format!("'{BOARDSIFT}' judge")).exits(0);
    assert_eq!(
        [place.read("bug/earlier/1/failure.in"), place.read("bug/earlier/2/failure.in")],
        ["first", &second]
    );
    assert!(!place.path("bug/failure.in").exists());
}

#[test]
fn compare_locks_its_folder() {
    let place = Place::new();
    place.run(SURVEY).exits(0);
    place.write("out/.boardsift-lock", "");
    let lock = fs::File::open(place.path("out/.boardsift-lock")).unwrap();
    lock.lock().unwrap();
    place.run("compare w w --out out").exits(2).says("another run is writing");
    drop(lock);
    place.run("compare w w --out out").exits(0);
}

/// Starts an endless survey, and stops it once it has saved some rows.
#[cfg(unix)]
fn interrupted(place: &Place, flags: &str, dir: &str) {
    let before = fs::read(place.path(&format!("{dir}/tally.json"))).ok();
    let mut child =
        place.start(&format!("survey matrix --count 1e12 --seed 1 --threads 1 --out w {flags}"));
    wait_until(|| {
        fs::read(place.path(&format!("{dir}/tally.json")))
            .ok()
            .is_some_and(|now| Some(&now) != before.as_ref() && now.len() > 1000)
    });
    signal(&child, rustix::process::Signal::INT);
    assert_eq!(child.wait().unwrap().code(), Some(130));
}

#[cfg(unix)]
#[test]
fn an_unfinished_run_says_so_and_its_breakdown_goes_when_it_goes_on() {
    let place = Place::new();
    interrupted(&place, "", "w");
    place.run("report w --by walls").exits(0);
    place.run("check w --budget 1").exits(0).says("w is unfinished");
    interrupted(&place, "--resume", "w");
    assert!(!place.path("w/by.csv").exists());
}

#[cfg(unix)]
#[test]
fn a_run_that_was_staged_under_the_old_name_goes_on() {
    let place = Place::new();
    place.run(SURVEY).exits(0);
    interrupted(&place, "--force", "w/.boardsift-next");
    fs::rename(place.path("w/.boardsift-next"), place.path("w/.next")).unwrap();
    interrupted(&place, "--resume", "w/.next");
    place.run(&format!("{SURVEY} --force")).exits(0);
    assert!(!place.path("w/.next").exists());
}
