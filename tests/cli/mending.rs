//! Deals that are made clearable by swaps, and that come with their solutions.

use crate::*;

#[test]
fn a_mended_deal_is_its_seeds_deal_with_a_few_swaps_and_its_solution_holds() {
    let place = Place::new();
    let dealt = |flags: &str| {
        place.run(&format!("generate llk --preset onet-4 --count 20 --seed 1 {flags}")).exits(0).out
    };
    let (plain, mended) = (dealt(""), dealt("--mend --with solution"));
    assert_eq!(mended, dealt("--mend --with solution --threads 1"));
    let mut claims = "game,rules,board,verdict,solution\n".to_owned();
    for (plain, row) in rows(&plain).iter().zip(rows(&mended)) {
        let moved =
            plain["board"].chars().zip(row["board"].chars()).filter(|(a, b)| a != b).count();
        assert!(moved <= 40, "{moved}");
        claims += &format!("llk,{},{},yes,{}\n", row["rules"], row["board"], row["solution"]);
    }
    let checked = place.pipe(&claims, "check - --budget 1").exits(0).out;
    assert_eq!(column(&checked, "status"), ["checked"; 20].join(" "));
}

#[test]
fn a_fixed_deal_is_mended_only_if_it_needs_that() {
    let place = Place::new();
    place.write("deals.txt", "ABBA/CDDC\nABAB/CDCD\n");
    let mended = place.run("generate llk --levels deals.txt --mend --format csv").exits(0).out;
    assert_eq!(rows(&mended)[0]["board"], "ABBA/CDDC");
    place.pipe(&mended, "solve - --expect yes").exits(0);
}

#[test]
fn only_a_proof_says_that_no_arrangement_can_be_cleared() {
    let (place, words) = (Place::new(), "no arrangement of the cards can be cleared");
    for board in ["A#A/###", "AB/AA"] {
        for source in ["--levels - --mend", "--reshuffle - --mend", "--reshuffle - --verdict yes"] {
            place.pipe(board, &format!("generate llk {source}")).exits(1).says(words);
        }
    }
    // Only some of its deals leave the walled cell spare.
    let shape = r##"{"grid": ["11#1"], "fill": "1", "stone": "#", "kinds": 1, "cards": 2}"##;
    let dealt =
        place.pipe(shape, "generate llk --levels - --mend --count 9 --format csv").exits(0).out;
    assert_eq!(column(&dealt, "board"), ["AA#*"; 9].join(" "));
}

#[test]
fn solutions_are_written_for_any_deal_and_never_passed_on() {
    let place = Place::new();
    place.write("deals.txt", "AB/AB\nAB/BA\n");
    let baked =
        place.run("generate llk --levels deals.txt --with solution --format json").exits(0).out;
    let levels: serde_json::Value = serde_json::from_str(&baked).unwrap();
    assert_eq!(levels[0]["solution"].as_str().unwrap().split(' ').count(), 2);
    assert_eq!(levels[1]["solution"], "");
    let shuffled = place.pipe(&baked, "generate llk --reshuffle - --format json --seed 1").exits(0);
    assert!(!shuffled.out.contains("solution") && !shuffled.err.contains("solution"));
}

#[test]
fn mending_is_refused_where_it_would_mislead() {
    let place = Place::new();
    for (command, words) in [
        ("survey llk --mend", "--mend"),
        ("generate matrix --mend", "option of lianliankan"),
        ("generate llk --mend --verdict no", "would undo --verdict"),
        ("generate llk --mend --family trap", "would undo --family"),
        ("generate llk --with solution --format judge", "--format"),
    ] {
        place.run(command).exits(2).says(words);
    }
}
