//! No deal counts twice in an interval, within a pack or across the runs that are pooled.

use crate::*;

fn overall(place: &Place, dir: &str) -> Row {
    rows(&place.read(&format!("{dir}/summary.csv"))).remove(0)
}

#[test]
fn twins_have_the_interval_of_one_level() {
    let place = Place::new();
    for (name, levels) in [("one", 1), ("many", 30)] {
        place.write(
            &format!("{name}.csv"),
            "rows,cols,kinds\n".to_owned() + &"4,4,6\n".repeat(levels),
        );
        place
            .run(&format!(
                "survey --levels {name}.csv --count 100 --seed 1 --with micros --out {name}"
            ))
            .exits(0);
    }
    let [one, many] = ["one", "many"].map(|dir| rows(&place.read(&format!("{dir}/summary.csv"))));
    for (one, many) in one.iter().zip(&many).filter(|(row, _)| row["group"] != "micros").take(12) {
        assert_eq!(
            [&one["share"], &one["low"], &one["high"]],
            [&many["share"], &many["low"], &many["high"]]
        );
    }
    assert_eq!(many[0]["total"], "3000");
    // Even the times are the same, since each deal was solved once.
    let times = column(&place.read("many/verdicts.csv"), "micros");
    let times: Vec<&str> = times.split(' ').collect();
    assert_eq!(times[..100], times[2900..]);
}

#[test]
fn runs_of_one_seed_are_pooled_only_if_they_cannot_share_a_board() {
    let place = Place::new();
    place.write("a.csv", "rows,cols,kinds\n4,4,6\n2,4,2\n");
    place.write("b.csv", "rows,cols,kinds\n2,4,2\n");
    place.write("c.csv", "rows,cols,kinds\n2,4,3\n");
    let full = "llk --rows 4 --cols 4 --copies 4 --kinds";
    let pairs = [
        ("matrix --walls 32", "matrix --walls 32-33", 2),
        ("matrix", "matrix --verdict escape", 2),
        ("--levels a.csv", "--levels b.csv", 2),
        (&format!("{full} 4"), &format!("{full} 6"), 2),
        (&format!("{full} 2"), &format!("{full} 3"), 0),
        ("matrix --phones 1", "matrix --phones 3", 0),
        ("matrix --verdict trapped", "matrix --verdict escape", 0),
        ("--levels a.csv", "--levels c.csv", 0),
    ];
    for (first, second, code) in pairs {
        for (options, out) in [(first, "x"), (second, "y")] {
            place.run(&format!("survey {options} --count 5 --seed 1 --out {out} --force")).exits(0);
        }
        place
            .run("report x y --out both --force")
            .exits(code)
            .says(["In both", "", "twice"][code as usize]);
    }
    assert!(!place.run("report x y --out both").exits(2).says("--force").err.contains("resume"));
}

#[test]
fn one_pack_under_two_seeds_is_pooled_level_by_level() {
    let place = Place::new();
    place.write("a.csv", "rows,cols,kinds\n4,4,6\n4,4,6\n");
    for seed in 1..=2 {
        place.run(&format!("survey --levels a.csv --count 50 --seed {seed} --out {seed}")).exits(0);
    }
    place.run("report 1 2 --out both").exits(0).says("100 independent deals");
    let levels = rows(&place.read("both/levels.csv"));
    assert_eq!((levels.len(), levels[0]["deals"].as_str()), (2, "100"));
    assert_eq!(overall(&place, "both")["low"], levels[0]["low"]);
    place.run("report both 2 --out again").exits(2).says("twice");
}

/// The fixture is a promise: never regenerate it.
#[cfg(unix)]
#[test]
fn a_run_whose_files_are_now_read_differently_opens_but_does_not_go_on() {
    let place = Place::new();
    place.copy("format-2-runs");
    let survey = |pack: &str| {
        format!("survey --levels {pack}.json --count 100000 --seed 1 --no-verdicts --out {pack}")
    };
    place.run("report misread").exits(0).says("partial");
    place
        .run(&format!("{} --resume", survey("misread")))
        .exits(2)
        .says("reads its files differently");
    place.run(&format!("{} --resume", survey("clean"))).exits(0).says("100,000 boards");
}
