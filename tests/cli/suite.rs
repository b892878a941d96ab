//! `suite` against planted faults.

use crate::fuzz::planted;
use crate::*;

#[test]
fn a_suite_kills_every_planted_fault_and_says_so_truly() {
    let faults = [
        ("matrix", "none depth-40 plain-race agents-never-wait rows-wrap stale-phones"),
        (
            "lianliankan",
            "none greedy one-turn three-turns visits-once links-outside stale-answer assumes-even small-array",
        ),
    ];
    for (game, faults) in faults {
        let (place, planted) = (Place::new(), planted());
        // The plain searches take for ever on the largest boards.
        let timeout = if game == "matrix" { 60.0 } else { 0.3 };
        let commands: Vec<String> =
            faults.split(' ').map(|fault| format!("{planted} {game} {fault}")).collect();
        let mut suite = place
            .command(&format!("suite {game} --seed 1 --count 200 --timeout {timeout} --out out"));
        suite.args(commands.iter().map(|command| format!("--solution={command}")));
        finish(suite, "").exits(0).says("Solution 1 survives").says("found for solution");
        let kills = rows(&place.read("out/kills.csv"));
        assert!(kills.len() <= 20 * commands.len());
        for command in &commands {
            assert_eq!(
                kills.iter().all(|row| &row["solution"] != command || row["outcome"] == "pass"),
                command.ends_with("none"),
                "{command}"
            );
        }
        for row in kills.iter().filter(|row| row["outcome"] != "time") {
            let (input, ran) = (
                format!("out/{}", row["test"]),
                place.shell(&format!("{} < out/{}", row["solution"], row["test"])),
            );
            let outcome = if ran.code != 0 {
                "crash"
            } else if ran.out == place.read(&input.replace(".in", ".ans")) {
                "pass"
            } else {
                "wrong"
            };
            assert_eq!(outcome, row["outcome"], "{row:?}");
            row["solution"]
                .ends_with("none")
                .then(|| place.run(&format!("validate {game} {input}")).exits(0));
        }
    }
}

#[test]
fn with_no_solution_it_covers_the_statement() {
    let place = Place::new();
    place.run("suite llk --seed 1 --unambiguous --out cards").exits(0).says("family knot");
    let cards = place.run("solve cards --check --outside").exits(0).out;
    let has =
        |table: &str, name: &str, value: &str| rows(table).iter().any(|row| row[name] == value);
    assert!(
        [("cards", "0"), ("cards", "1"), ("cards", "100"), ("rows", "2"), ("verdict", "yes")]
            .iter()
            .all(|(name, value)| has(&cards, name, value))
    );
    place.run("suite matrix --seed 1 --out cards").exits(2).says("--force");
    place.run("suite matrix --seed 1 --out cards --force").exits(0);
    let chases = place.run("solve cards --check").exits(0).out;
    assert!(
        [("walls", "32"), ("walls", "61"), ("phones", "29"), ("verdict", "trapped")]
            .iter()
            .all(|(name, value)| has(&chases, name, value))
    );
}

#[test]
fn a_solution_that_cannot_start_is_an_error_and_one_that_crashes_is_killed() {
    for command in ["./missing", "sh missing.sh", "sh -c ./missing", "\"unclosed"] {
        Place::new()
            .run(&format!("suite llk --count 1 --out out --solution '{command}'"))
            .exits(2)
            .says("cannot");
    }
    let place = Place::new();
    place.write("java.sh", "echo \"at $1.main(Main.java:5)\" >&2; exit 1");
    place
        .run("suite llk --count 1 --out out --solution 'sh java.sh app.Main'")
        .exits(0)
        .says("is killed");
}
