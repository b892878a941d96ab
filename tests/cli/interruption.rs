//! Signals, full disks, and resuming after them.

use crate::*;
use rustix::process::Signal;

const FILES: [&str; 3] = ["summary.csv", "report.html", "run.json"];

fn size(place: &Place, name: &str) -> u64 {
    place.path(name).metadata().map_or(0, |metadata| metadata.len())
}

/// The boards that a run's last checkpoint counts.
fn saved_boards(place: &Place, dir: &str) -> u64 {
    let text = fs::read_to_string(place.path(&format!("{dir}/tally.json"))).unwrap_or_default();
    let tally: serde_json::Value = serde_json::from_str(&text).unwrap_or_default();
    let games = tally["games"].as_object().into_iter().flat_map(|games| games.values());
    games
        .flat_map(|game| game["all"].as_array().unwrap())
        .map(|count| count.as_u64().unwrap())
        .sum()
}

/// Stops the run by varied signals, at its start and after it has saved more work, and finishes it.
fn survives_kills(place: &Place, run: &str) {
    place.run(&format!("{run} --out plain")).exits(0);
    let (all, resume) = (saved_boards(place, "plain"), format!("{run} --out cut --resume"));
    let written = || size(place, "cut/verdicts.csv") + size(place, "cut/unknown.csv");
    let signals = [Signal::KILL, Signal::INT, Signal::KILL, Signal::TERM, Signal::KILL];
    let mut kept = Vec::new();
    for (round, kind) in signals.into_iter().enumerate() {
        let (before, mut child) =
            (written(), place.start(&format!("{resume} --threads {}", 1 + round % 3)));
        let saved = saved_boards(place, "cut");
        wait_until(|| {
            round == 0
                || written() > before + 200
                || saved_boards(place, "cut") > saved
                || saved == all
        });
        signal(&child, kind);
        child.wait().unwrap();
        kept.push(saved_boards(place, "cut"));
    }
    // A run that started again would have lost what the one before had saved.
    assert!(kept.is_sorted() && (1..all).contains(&kept[1]), "{kept:?} of {all}");
    // A mark on a saved row shows that the last process keeps the rows too.
    let rows = ["cut/verdicts.csv", "cut/unknown.csv"]
        .into_iter()
        .find(|name| size(place, name) > 0)
        .unwrap();
    place.write(rows, place.read(rows).replacen("source", "SOURCE", 1));
    place.run(&resume).exits(0);
    assert!(place.read(rows).starts_with("SOURCE"));
    place.write(rows, place.read(rows).replacen("SOURCE", "source", 1));
    place.assert_same("plain", "cut", &FILES);
}

#[test]
fn a_survey_survives_kills() {
    let place = Place::new();
    survives_kills(&place, "survey matrix --count 400000 --seed 1 --with turns");
    place.assert_same("plain", "cut", &["verdicts.csv"]);
}

#[test]
fn a_compressed_survey_goes_on_from_its_last_checkpoint() {
    let (place, run) = (
        Place::new(),
        "survey matrix --count 150000 --seed 1 --with turns --compress --resume --out",
    );
    let mut child = place.start(&format!("{run} cut --threads 1"));
    wait_until(|| size(&place, "cut/verdicts.csv.zst") > 0);
    signal(&child, Signal::INT);
    assert_eq!(child.wait().unwrap().code(), Some(130));
    let path = place.path("cut/verdicts.csv.zst");
    fs::write(&path, [fs::read(&path).unwrap(), b"half a frame".to_vec()].concat()).unwrap();
    let [cut, plain] = ["cut", "plain"].map(|dir| {
        place.run(&format!("{run} {dir}")).exits(0);
        zstd::decode_all(fs::File::open(place.path(dir).join("verdicts.csv.zst")).unwrap()).unwrap()
    });
    assert!(cut == plain);
}

#[test]
fn a_survey_without_verdicts_survives_kills() {
    let place = Place::new();
    survives_kills(
        &place,
        "survey llk --preset kshisen --budget 2000 --count 1000 --seed 1 --no-verdicts",
    );
    place.assert_same("plain", "cut", &["unknown.csv"]);
}

#[test]
fn solving_files_survives_kills() {
    let place = Place::new();
    place.run("generate llk --count 100000 --per-file 7000 --seed 1 --out in").exits(0);
    survives_kills(&place, "solve in --check --with openings");
    place.assert_same("plain", "cut", &["verdicts.csv"]);
}

#[test]
fn an_interrupt_leaves_whole_rows_and_a_partial_summary() {
    let (place, run) = (Place::new(), "survey matrix --count 1e12 --out out");
    let mut child = place.start(run);
    wait_until(|| size(&place, "out/verdicts.csv") > 0);
    place.run(&format!("{run} --force")).exits(2).says("another run");
    signal(&child, Signal::INT);
    assert_eq!(child.wait().unwrap().code(), Some(130));
    let last = rows(&place.read("out/summary.csv")).pop().unwrap();
    assert_eq!(
        [&last["group"], &last["count"]],
        ["partial", &rows(&place.read("out/verdicts.csv")).len().to_string()]
    );
    place
        .run("survey matrix --count 1e12 --walls 40 --out out --resume")
        .exits(2)
        .says("walls 32-40, not 40");
}

#[test]
fn work_done_behind_a_slow_board_is_kept_and_a_hard_search_stops() {
    let place = Place::new();
    let easy = place.run("generate llk --preset shisen-8x18 --count 3000 --seed 1").out;
    place.write("in/2.in", easy);
    // Millions of nodes leave this deal undecided.
    place.write("in/1.csv", fs::read(data("slow.csv")).unwrap());
    let mut child = place.start("solve in --outside --budget 1e15 --threads 2 --out out");
    wait_until(|| {
        fs::read_to_string(place.path("out/tally.json")).is_ok_and(|text| text.contains("2.in,17,"))
    });
    signal(&child, Signal::TERM);
    assert_eq!(child.wait().unwrap().code(), Some(130));
    assert!(place.read("out/report.html").contains("Partial"));

    place.write("in/2.in", "2 2\nAA\n**\n");
    place
        .run("solve in --outside --budget 1e15 --out out --resume")
        .exits(2)
        .says("2.in has changed");
}

/// A limit on the size of files stands in for a full disk.
#[test]
fn a_full_disk_spares_earlier_results_and_can_be_resumed() {
    let (place, run) = (Place::new(), "survey matrix --count 30000 --seed 2");
    place.run("survey matrix --count 10 --seed 1 --out out").exits(0);
    let earlier = place.read("out/verdicts.csv");
    place
        .shell(&format!("trap '' XFSZ; ulimit -f 1000; boardsift {run} --out out --force"))
        .exits(2)
        .says("--resume");
    assert_eq!(place.read("out/verdicts.csv"), earlier);
    place.run(&format!("{run} --out out --resume")).exits(0);
    place.run(&format!("{run} --out plain")).exits(0);
    place.assert_same("plain", "out", &[&FILES[..], &["verdicts.csv"]].concat());
}
