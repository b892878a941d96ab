//! Cells that links cross and no card enters.

use crate::*;

const RING: &str =
    r#"{"grid": ["1111", "1**1", "1111"], "kinds": 5, "outside": true, "gravity": "down"}"#;

#[test]
fn holes_change_verdicts_and_travel_with_their_rows() {
    let place = Place::new();
    place.write("a.txt", "AEDF/F*CB/GB*E/GDAC\nDCB/A*A/CDB\nAA/BB\n");
    let solve = |flags: &str| {
        place.run(&format!("solve a.txt --outside --gravity down {flags}")).exits(0).out
    };
    assert_eq!(column(&solve(""), "verdict"), "yes no yes");
    assert_eq!(solve("--holes fill"), solve(""));
    for sort in ["stop", "skip"] {
        let solved = solve(&format!("--holes {sort} --with solution"));
        assert_eq!(column(&solved, "verdict"), "no yes yes");
        assert_eq!(
            rows(&solved)[0]["rules"],
            format!("outside gravity-down holes-{sort}@r2c2+r3c3")
        );
        assert_eq!(rows(&solved)[2]["rules"], "outside gravity-down");
        place.write("rows.csv", solved);
        assert_eq!(
            column(&place.run("check rows.csv").exits(0).out, "status"),
            "checked checked checked"
        );
        let turned = place.run("solve rows.csv --override --gravity up").exits(0).out;
        assert_eq!(rows(&turned)[1]["rules"], format!("outside gravity-up holes-{sort}@r2c2"));
        let filled = place.run("solve rows.csv --override --holes fill").exits(0).out;
        assert_eq!(column(&filled, "verdict"), "yes no yes");
    }
}

#[test]
fn a_level_must_say_whether_cards_enter_its_gaps() {
    let place = Place::new();
    place.write("ring.json", RING);
    place.write("ring.txt", "1111\n1**1\n1111\n");
    place.run("survey --levels ring.json --count 9 --out a").exits(1).says("r2c2").says("--holes");
    place.run("generate llk --levels ring.json").exits(1).says("--holes");
    for command in ["survey", "generate"] {
        place
            .run(&format!("{command} llk --mask ring.txt --gravity left"))
            .exits(2)
            .says("--holes");
    }
    assert!(!place.path("results/runs").read_dir().is_ok_and(|mut runs| runs.next().is_some()));
    // No card is above these gaps, and a stone is no card.
    place.write("safe.json", r##"{"grid": ["*#11", "1*11"], "fill": "1", "empty": "*", "stone": "#", "counts": [4], "gravity": "down"}"##);
    place.run("generate llk --levels safe.json").exits(0);
    place.run("survey llk --mask ring.txt --holes stop --count 9 --out b").exits(0);
    place.run("survey llk --cards 8 --holes stop").exits(2).says("--mask");
}

#[test]
fn deals_keep_the_holes_of_their_shape_and_spare_cells_are_none() {
    let place = Place::new();
    place.write(
        "ring.json",
        RING.replace("\"kinds\": 5", "\"kinds\": 4, \"cards\": 8, \"padding\": 0"),
    );
    place.write("ring.txt", "1111\n1**1\n1111\n");
    for source in ["--levels ring.json", "--mask ring.txt --cards 8 --outside --gravity down"] {
        for (sort, words) in [("skip", " holes-skip@r2c2+r2c3"), ("fill", "")] {
            for format in ["json", "csv"] {
                let words_of_command =
                    format!("generate llk {source} --holes {sort} --count 3 --format {format}");
                place.write(&format!("dealt.{format}"), place.run(&words_of_command).exits(0).out);
                place
                    .run(&format!("survey --levels dealt.{format} --count 2 --out s --force"))
                    .exits(0);
                for row in rows(&place.read("s/verdicts.csv")) {
                    assert_eq!(row["rules"], format!("outside gravity-down{words}"));
                }
            }
        }
    }
}

#[test]
fn a_position_in_mid_game_lists_its_holes() {
    let place = Place::new();
    place.write("bare.json", r#"{"grid": ["A*B*", "B**A"], "gravity": "left", "holes": "stop"}"#);
    place.run("hint bare.json").says("hole_cells");
    place.run("generate llk --reshuffle bare.json").exits(1).says("hole_cells");
    place.write("listed.json", r#"{"grid": ["******", "*A*B**", "*B**A*", "******"], "padding": 1, "gravity": "left", "holes": "stop", "hole_cells": [[1, 2]]}"#);
    place.run("hint listed.json").exits(0).says("yes");
    place
        .run("generate llk --reshuffle listed.json --format json")
        .exits(0)
        .says(r#""hole_cells": [[1,2]]"#);
    place.run("explain listed.json").says("_ a hole");
}

#[test]
fn a_wrong_list_of_holes_is_refused() {
    for (keys, words) in [
        (r#""hole_cells": [[0, 1]]"#, "stop or skip"),
        (r#""holes": "fill", "hole_cells": [[0, 1]]"#, "stop or skip"),
        (r#""holes": "stop", "hole_cells": [[0, 0]]"#, "[0, 0], which is not empty"),
        (r#""holes": "stop", "hole_cells": [[0, 3]]"#, "off its 1x3"),
        (r#""holes": "halt""#, "expected stop, skip or fill"),
        (r#""holes": "stop", "rules": "holes-skip@r1c2""#, "disagree"),
    ] {
        Place::new()
            .pipe(&format!(r#"{{"grid": ["A*A"], {keys}}}"#), "solve -")
            .exits(1)
            .says(words);
    }
}

#[test]
fn a_rectangle_is_split_at_its_own_middle() {
    use boardsift::lianliankan::{Move, Play, Rules};
    let after = |gravity: &str| {
        let mut play =
            Play::new("AA*BC*D".parse().unwrap(), Rules::new(false, gravity.parse().unwrap()));
        play.play(Move::new((0, 0), (0, 1))).unwrap();
        play.board().to_string()
    };
    assert_eq!([after("split-x@r1c3-r1c6"), after("gather-x@r1c4-r1c99")], ["**B**CD", "***BCD*"]);
}

#[test]
fn runs_of_shaped_levels_from_before_there_were_holes_go_on_as_they_began() {
    let place = Place::new();
    place.copy("format-3-runs");
    for (out, source) in
        [("levels", "--levels ring.json"), ("mask", "llk --mask ring.txt --kinds 5 --gravity down")]
    {
        let survey = format!("survey {source} --count 100000 --seed 1 --no-verdicts");
        assert!(place.read(&format!("{out}/summary.csv")).contains("partial"));
        place.run(&format!("{survey} --out {out} --resume")).exits(0);
        place.run(&format!("{survey} --out fresh --force --holes fill")).exits(0);
        assert_eq!(place.read(&format!("{out}/summary.csv")), place.read("fresh/summary.csv"));
    }
}
