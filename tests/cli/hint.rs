//! `boardsift hint`.

use crate::*;
use serde_json::{Value, json};
use std::io::{BufRead, BufReader, Write};

fn answers(ran: &Ran) -> Vec<Value> {
    ran.out.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

#[test]
fn a_lost_position_still_has_its_moves() {
    let answer = &answers(&Place::new().run("hint ABCC/BADD --json").exits(0))[0];
    assert_eq!((&answer["verdict"], &answer["hint"]), (&json!("no"), &Value::Null));
    let expected = json!([
        {"kind": "C", "from": [1, 3], "to": [1, 4], "corners": []},
        {"kind": "D", "from": [2, 3], "to": [2, 4], "corners": []},
    ]);
    assert_eq!(answer["moves"], expected);
}

#[test]
fn every_board_of_a_file_gets_the_first_move_of_its_solution() {
    let place = Place::new();
    let deals =
        "generate llk --rows 4 --cols 6 --kinds 8 --copies 2 --gravity down --seed 1 --count 20";
    place.write("deals.json", place.run(&format!("{deals} --format json")).out);
    let hints = answers(&place.run("hint deals.json --json").exits(0));
    assert_eq!(hints.len(), 20);
    assert!(
        hints.iter().any(|hint| hint["verdict"] == "yes")
            && hints.iter().any(|hint| hint["verdict"] == "no")
    );
    for (index, hint) in (1..).zip(&hints) {
        let told = &answers(&place.run(&format!("explain deals.json --json --index {index}")))[0];
        assert_eq!((&hint["verdict"], &hint["hint"]), (&told["verdict"], &told["moves"][0]));
    }
    assert_eq!(answers(&place.run("hint deals.json --json --index 3")), hints[2..3]);
}

#[test]
fn the_runner_gets_a_step_that_escapes_and_a_small_budget_gets_none() {
    let (place, walls) = (Place::new(), "/########".repeat(7));
    let answer = &answers(&place.run(&format!("hint 'AA.M.P##{walls}' --json")))[0];
    assert_eq!(answer["hint"], json!({"from": [1, 4], "to": [1, 5]}));
    assert_eq!(answer["moves"].as_array().unwrap().len(), 3);
    place.write("hard.in", place.run("generate llk --preset onet-4 --seed 1 --count 1").out);
    let ran = place.run("hint hard.in --outside --gravity left --budget 1").exits(0);
    assert!(
        ran.out.starts_with("unknown: the search used up its budget") && !ran.out.contains('*')
    );
}

#[test]
fn json_is_known_in_the_ways_that_scripts_write_it() {
    for level in [r#"["ABBA","CDDC"]"#, r#"{grid:["ABBA"]}"#, "{'grid':['ABBA']}"] {
        let place = Place::new();
        place.write("level", level);
        assert_eq!(answers(&place.run("hint level --json").exits(0))[0]["verdict"], "yes");
    }
}

#[test]
fn levels_on_a_pipe_are_answered_one_by_one() {
    let talk = [
        ("{\"version\": 2}\n", "invalid"),
        ("{\"grid\": [[1,2],[2,1]]}\n", "no"),
        (
            "// a comment\n\n{\n  \"grid\": [\"ABAB\", \"CDCD\"], /* }\n */ \"outside\": true\n}\r\n",
            "yes",
        ),
        ("{\"grid\": [[1,1],[2]]}\n", "invalid"),
        ("{\"grid\": [\"AB\"\n", "invalid"),
        ("[[1,1],[2,2]]\n", "yes"),
    ];
    let reasons = converse(&talk.map(|(level, verdict)| (level.as_bytes(), verdict)));
    assert!(reasons.contains("line 9: level 4: in row 2"), "{reasons}");
}

#[test]
fn a_bad_line_on_a_pipe_costs_only_itself() {
    let bad_lines: [&[u8]; 5] = [
        b"AB/B\n",
        b"caf\xe9\n",
        b"A\xff/BA\n",
        b"{\"grid\": [[1,1],[2\n",
        b"{\"name\": \"\xff\", \"grid\": [\"AA\"]}\n",
    ];
    for bad in bad_lines {
        for good in ["AA/BB\n", "{\"grid\": [\"AA\"]}\n"].map(str::as_bytes) {
            converse(&[(bad, "invalid"), (good, "yes"), (bad, "invalid"), (good, "yes")]);
        }
    }
}

/// Sends each position to `hint --json`, and awaits its verdict before the next. Returns the reasons.
fn converse(talk: &[(&[u8], &str)]) -> String {
    let place = Place::new();
    let mut child = place.start("hint --json");
    let (sender, lines) = std::sync::mpsc::channel();
    let mut output = BufReader::new(child.stdout.take().unwrap()).lines();
    std::thread::spawn(move || output.try_for_each(|line| sender.send(line.unwrap())));
    let mut reasons = String::new();
    for &(level, verdict) in talk {
        child.stdin.as_mut().unwrap().write_all(level).unwrap();
        let line = lines.recv_timeout(std::time::Duration::from_secs(60)).unwrap();
        let answer: Value = serde_json::from_str(&line).unwrap();
        assert_eq!(answer["verdict"], verdict, "{}", level.escape_ascii());
        reasons += answer["reason"].as_str().unwrap();
    }
    assert_eq!((child.wait().unwrap().code(), lines.iter().count()), (Some(1), 0));
    reasons
}
