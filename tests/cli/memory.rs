//! The cap on the memory of searches, and what happens where memory is refused.

use crate::*;

const HARD: &str = "lianliankan --preset onet-4 --count 4 --seed 1";

#[test]
fn a_tight_cap_changes_no_row() {
    let place = Place::new();
    for (out, cap, threads) in [("roomy", 4096, 1), ("tight", 64, 4)] {
        let flags = format!("--budget 1e5 --with nodes --threads {threads} --out {out}");
        place.shell(&format!("BOARDSIFT_MEMORY={cap} boardsift survey {HARD} {flags}")).exits(0);
    }
    place.assert_same("roomy", "tight", &["verdicts.csv"]);
    assert!(place.read("tight/verdicts.csv").contains("used up its budget of 100000 nodes"));
}

#[test]
fn refused_memory_is_a_reason_in_a_row_and_an_error_where_an_answer_is_due() {
    let (place, rules) = (Place::new(), "--outside --gravity left");
    place.write("hard.in", place.run(&format!("generate {HARD}")).exits(0).out);
    let run = |line: &str| place.shell(&format!("BOARDSIFT_MEMORY=1 boardsift {line}"));
    let rows = rows(&run(&format!("solve hard.in {rules}")).exits(0).out);
    let unknown = rows.iter().position(|row| row["verdict"] == "unknown").unwrap();
    assert!(rows[unknown]["reason"].contains("refused memory"), "{rows:?}");
    run(&format!("explain {} {rules}", rows[unknown]["board"])).says("refused memory");
    let judged = run(&format!("judge hard.in {rules}")).exits(2).says("refused memory");
    let judged = judged.says(&format!("hard.in:{}", rows[unknown]["line"]));
    assert_eq!(judged.out.lines().count(), unknown);
    place.shell("BOARDSIFT_MEMORY=1GB boardsift judge").exits(2).says("a number of megabytes");
}

#[cfg(target_os = "linux")]
#[test]
fn a_limit_of_the_system_ends_searches_and_not_the_run() {
    let place = Place::new();
    place
        .shell(&format!("ulimit -v 70000; boardsift survey {HARD} --threads 2 --out run"))
        .exits(0);
    assert!(place.read("run/verdicts.csv").contains("refused memory"));
}

#[test]
fn the_searches_of_a_check_count_against_the_cap() {
    let place = Place::new();
    place.write(
        "a.csv",
        "board,rules,verdict\nABEEFFGGHHII/BAJJKKLLMMNN/##OOPPQQRRSS,gravity-up,no\n",
    );
    place.run("check a.csv").exits(0).says("1 checked");
    place.shell("BOARDSIFT_MEMORY=1 boardsift check a.csv").exits(0).says("was refused memory");
}
