//! Dealers, cells by list, ice, sliding stones and shuffles, and levels given back as they came.

use crate::*;
use serde_json::{Value, json};

/// The deals of `generate --format json` with these options, for the levels on standard input.
fn dealt(levels: &Value, options: &str) -> (Vec<Value>, Ran) {
    let ran = Place::new()
        .pipe(&levels.to_string(), &format!("generate llk --seed 1 --format json {options} -"));
    (serde_json::from_str(&ran.out).unwrap(), ran)
}

fn cells(deal: &Value) -> Vec<Value> {
    deal["grid"]
        .as_array()
        .unwrap()
        .iter()
        .flat_map(|row| row.as_array().unwrap().clone())
        .collect()
}

#[test]
fn each_dealer_draws_its_kinds_as_it_says() {
    let place = Place::new();
    // Four pairs of three kinds have all three always, or 36 times in 81, and at most 4 cards of one if even.
    for (dealer, with_all) in [("even", 1.0), ("covering", 1.0), ("random", 36.0 / 81.0)] {
        place.write("a.csv", format!("rows,cols,kinds,dealer\n2,4,3,{dealer}\n"));
        let sources = [
            "--levels a.csv --dealer random".to_owned(),
            format!("llk --rows 2 --cols 4 --kinds 3 --copies 2 --dealer {dealer}"),
        ];
        for source in sources {
            place.run(&format!("survey {source} --count 2000 --seed 1 --out out --force")).exits(0);
            let deals = rows(&place.read("out/verdicts.csv"));
            let share = |is_it: &dyn Fn(&Row) -> bool| {
                deals.iter().filter(|deal| is_it(deal)).count() as f64 / 2000.0
            };
            assert!((share(&|row| row["kinds"] == "3") - with_all).abs() < 0.05, "{source}");
            let doubles_first = share(&|row| row["board"].matches('A').count() == 4);
            assert_eq!(doubles_first == 1.0, dealer == "even", "{source}");
        }
    }
    let pack = json!([{"rows": 2, "cols": 2, "kinds": 2, "dealer": "Bob"}, {"rows": 2, "cols": 2, "counts": [4]},
        {"rows": 2, "cols": 2, "counts": [4], "dealer": "even"}]);
    place
        .pipe(&pack.to_string(), "survey --levels - --count 1 --out p")
        .exits(1)
        .says("its dealer is \"Bob\"")
        .says("nothing for its dealer");
    assert_eq!(column(&place.read("p/levels.csv"), "dealer"), "  ");
    place
        .pipe(r#"{"rows": 2, "cols": 2, "kinds": 2}"#, "survey --levels - --count 1 --out q")
        .exits(0);
    assert!(place.read("q/report.html").contains("<b>even</b> was assumed"));
}

#[test]
fn listed_cells_count_in_the_grid_as_written() {
    let level = json!({"rows": 4, "cols": 5, "padding": 1, "kinds": 1, "fill_cells": [[1, 1], [2, 3]],
        "stone_cells": [[1, 2]], "sliding_stones": [[2, 1]], "frozen_cells": [[2, 3]]});
    let (deals, ran) = dealt(&level, "--levels");
    assert_eq!(
        [&deals[0]["frozen_cells"], &deals[0]["sliding_stones"]],
        [&json!([[2, 3]]), &json!([[2, 1]])]
    );
    let row = rows(&Place::new().pipe(&ran.out, "solve -").out).remove(0);
    assert_eq!(
        [&row["board"], &row["rules"], &row["walls"]],
        ["1#*/#*1", "outside frozen@r2c3 sliding@r2c1", "2"]
    );

    let faults = [
        (json!({"empty_cells": [[0, 4]]}), "its empty_cells has [0, 4], which is off"),
        (json!({"empty_cells": [[0, 0]], "stone_cells": [[0, 0]]}), "so does its empty_cells"),
        (json!({"frozen_cells": [[0, 2]]}), "its frozen_cells has [0, 2], which holds no card"),
        (json!({"fill_cells": [[0, 0]]}), "both fill_cells and a grid"),
        (json!({"frozen_cells": 3}), "its frozen_cells is 3"),
    ];
    for (mut level, words) in faults {
        level["grid"] = json!(["AB.B"]);
        Place::new()
            .pipe(&json!([level, {"grid": ["AA"]}]).to_string(), "solve -")
            .says(words)
            .says(",yes,");
    }
}

#[test]
fn a_row_holds_its_obstacles_for_every_command_that_reads_it() {
    let place = Place::new();
    let level = json!({"rows": 4, "cols": 5, "kinds": 8, "cards": 16, "gravity": "down", "outside": true, "max_shuffles": 0,
        "frozen_cells": [[1, 1], [2, 3]], "sliding_stones": [[0, 2]]});
    place.write("a.json", level.to_string());
    for (out, budget) in [("plain", "1e6"), ("quick", "1")] {
        place.run(&format!("survey --levels a.json --count 60 --seed 1 --with finished --budget {budget} --out {out}")).exits(0);
    }
    place.run("retry quick --budget 1e6 --out slow").exits(0);
    place.assert_same("plain", "slow", &["verdicts.csv", "levels.csv"]);
    let (first, again) =
        (place.read("plain/verdicts.csv"), place.run("solve plain/verdicts.csv").exits(0).out);
    assert!(first.contains(",no,") && place.read("quick/verdicts.csv").contains(",unknown,"));
    for name in ["rules", "board", "verdict"] {
        assert_eq!(column(&first, name), column(&again, name));
    }
}

#[test]
fn a_level_that_needs_a_shuffle_is_told_from_one_that_none_can_free() {
    let place = Place::new();
    let pack = json!([{"grid": ["AB", "BA"]}, {"grid": ["AB", "BA"], "max_shuffles": 0},
        {"grid": ["111111", "11#111", "1#1#11", "11#111"], "kinds": 2}]);
    place.write("a.json", pack.to_string());
    let survey = "survey --levels a.json --count 20 --seed 1 --out out --force";
    place.run(&format!("{survey} --min-finished 0.5")).exits(1).says("2 findings");
    assert_eq!(column(&place.read("out/levels.csv"), "finished"), "1.00000 0 0");
    assert!(place.read("out/report.html").contains("r3c3 is walled in"));
    let tally: Value = serde_json::from_str(&place.read("out/tally.json")).unwrap();
    assert_eq!(tally["levels"][2][1]["left"][1]["cells"][14], 20);
    place
        .run(&format!("{survey} --max-stuck 0.9"))
        .exits(1)
        .says("get stuck, which is over 90.00%");
    assert_eq!(column(&place.pipe("AB/BA", "solve - --max-shuffles 0").out, "finished"), "0.00");

    place.run("explain 111111/11#111/1#1#11/11#111 --gravity down").says("r3c3 is walled in");
    let iced = json!({"grid": ["A.A"], "frozen_cells": [[0, 0]]}).to_string();
    place.pipe(&iced, "explain -").says("the ice at r1c1 can never thaw").says("{A}");
}

#[test]
fn levels_come_back_in_their_own_ids() {
    let deal = json!({"grid": [[0, 5, 7, -1], [5, 0, 7, 9]], "empty": -1, "stone": [9, 8]});
    dealt(&deal, "--levels").1.says("--keep-values");
    let words =
        json!({"grid": [["cat", null, "5"], ["5", "rock", "cat"]], "empty": null, "stone": "rock"});
    for level in [deal, words] {
        let (kept, ran) = dealt(&level, "--keep-values --levels");
        assert_eq!(
            [&kept[0]["grid"], &kept[0]["empty"]],
            [&level["grid"], &level["empty"]],
            "{ran:?}"
        );
        let sorted = |level: &Value| {
            let mut cells = Vec::from_iter(cells(level).iter().map(Value::to_string));
            cells.sort();
            cells
        };
        assert_eq!(sorted(&dealt(&level, "--keep-values --reshuffle").0[0]), sorted(&level));
    }
    let shapes = json!([{"rows": 1, "cols": 2, "counts": [0, 2]}, {"rows": 1, "cols": 2, "kinds": 1, "values": ["x"]},
        {"grid": [[1, 1, 1, 1, 2]], "stone": 2, "kinds": 2}]);
    let (deals, ran) = dealt(&shapes, "--keep-values --levels");
    assert_eq!(
        Vec::from_iter(deals.iter().map(|deal| deal["grid"].clone())),
        [json!([[2, 2]]), json!([["x", "x"]])]
    );
    ran.exits(1).says("its stone is 2, and so is a kind");
}

#[test]
fn a_shuffle_leaves_ice_alone_and_chosen_deals_differ_between_twins() {
    let position = json!({"grid": [[1, 2, 3, 4], [4, 3, 2, 1]], "frozen_cells": [[0, 1]]});
    let (shuffles, _) = dealt(&position, "--count 20 --reshuffle");
    assert!(
        shuffles.iter().all(|deal| deal["grid"][0][1] == 2)
            && shuffles.iter().any(|deal| deal["grid"][0][0] != 1)
    );
    let shape = json!({"rows": 4, "cols": 4, "kinds": 4});
    for (options, are_alike) in [("", true), ("--verdict yes", false), ("--difficulty 0.1", false)]
    {
        let (deals, _) = dealt(&json!([shape, shape, shape]), &format!("{options} --levels"));
        assert_eq!([deals[0] == deals[1], deals[1] == deals[2]], [are_alike; 2]);
    }
}
