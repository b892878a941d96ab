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

#[test]
fn a_backtracker_with_a_memo_is_killed_by_boards_that_are_slow_for_it() {
    let place = Place::new();
    let suite = "suite llk --unambiguous --family extreme --seed 1 --time 2 --timeout 0.2";
    let solution = format!("{} lianliankan backtracks", planted());
    let mut command = place.command(&format!("{suite} --out out"));
    command.arg(format!("--solution={solution}"));
    finish(command, "").exits(0).says("Solution 1 is killed");
    let kills = rows(&place.read("out/kills.csv"));
    let slow = kills.iter().find(|row| row["outcome"] == "time").unwrap();
    assert!(
        slow["seconds"].parse::<f64>().unwrap() >= 0.2
            && slow["megabytes"].parse::<f64>().unwrap() > 0.0
    );
    assert!(kills.iter().all(|row| ["pass", "time"].contains(&row["outcome"].as_str())));
}

#[test]
fn accepted_solutions_must_pass_and_existing_tests_spare_a_hunt() {
    let (place, planted) = (Place::new(), planted());
    place.write("data/sample/1.in", "2 2\r\nAB\r\nBA\r\n0 0\r\n");
    place.write("data/sample/1.ans", "no\n");
    place.write("data/secret/none.in", "0 0\n");
    place.write("yes.sh", "grep -v '^0' | grep ' ' | sed 's/.*/yes/'");
    place.write("right.sh", format!("exec {planted} lianliankan none"));
    place.write("outside.sh", format!("exec {planted} lianliankan links-outside"));
    let suite = "suite llk --seed 1 --count 1 --timeout 60 --out out --force --tests data";
    let ran = place.run(&format!(
        "{suite} --solution 'sh yes.sh' --accepted 'sh right.sh' --accepted 'sh outside.sh'"
    ));
    let ran =
        ran.exits(1).says("is killed by data/sample/1.in").says("passes every test: sh right.sh");
    let ran = ran.says("(wrong): sh outside.sh").says("--unambiguous");
    assert!(
        !ran.out.contains("found for solution") && ran.out.matches("--unambiguous").count() == 1
    );
    let kills = place.read("out/kills.csv");
    assert!(
        kills.starts_with(
            "test,solution,outcome,seconds,megabytes\ndata/sample/1.in,sh yes.sh,wrong,0."
        ),
        "{kills}"
    );
    assert!(kills.contains("data/secret/none.in,sh right.sh,pass,"));

    place.run("suite llk --out out --force --tests out").exits(2).says("would replace");
    place.run("suite matrix --out other --tests data").exits(2).says("data/sample/1.in:1");
    place.write("data/sample/1.ans", "yes\n");
    place.run(suite).exits(2).says("1.ans: answer 1 is");
    place.run("suite llk --family knit --out other").exits(2).says("choose from");
}

#[test]
fn an_accepted_solution_is_hunted_too() {
    let (place, accepted) =
        (Place::new(), format!("{} lianliankan outside-misses-deep", planted()));
    let mut suite = place
        .command("suite llk --seed 1 --rows 3-4 --cols 3-4 --count 1e6 --timeout 60 --out out");
    suite.arg(format!("--accepted={accepted}"));
    finish(suite, "").exits(1).says("found for accepted 1").says("accepted solution fails 001.in");
    place.run("solve out/001.in --check --outside").exits(0);
}
