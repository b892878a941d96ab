//! Movements, padding and players, through every command that takes rules.

use crate::*;

#[test]
fn known_boards_get_their_verdicts_under_their_own_movements() {
    let known = fs::read_to_string(data("movement.csv")).unwrap();
    let ran = Place::new().run("solve DATA/movement.csv").exits(0);
    assert_eq!(column(&ran.out, "verdict"), column(&known, "expected"));
    assert_eq!(column(&ran.out, "rules"), column(&known, "rules"));
}

#[test]
fn a_stored_run_keeps_its_movement_however_that_is_spelt() {
    let (place, survey) =
        (Place::new(), "survey llk --rows 4 --cols 5 --kinds 7 --copies 2 --count 200 --seed 1");
    place.run(&format!("{survey} --gravity split-x/up --budget 1e6 --out plain")).exits(0);
    place
        .run(&format!("{survey} --gravity split-x/up --budget 2 --out quick"))
        .exits(0)
        .says("unknown;");
    place.run("retry quick --budget 1e6 --out slow").exits(0);
    place.assert_same("plain", "slow", &["verdicts.csv"]);
    place
        .run(&format!("{survey} --gravity split-x+none/up+up --budget 2 --out quick --resume"))
        .exits(0);
    place
        .run(&format!("{survey} --gravity up/split-x --budget 2 --out quick --resume"))
        .exits(2)
        .says("gravity");
    place.run("judge --gravity sideways").exits(2).says("down@r2c1-r7c4");
}

#[test]
fn padding_is_cut_off_and_must_be_empty() {
    let (place, padded) = (Place::new(), "******/*ABAB*/*CDCD*/******\n");
    let found = rows(&place.pipe(padded, "solve - --padding 1 --gravity left").exits(0).out);
    assert_eq!([&found[0]["board"], &found[0]["rules"]], ["ABAB/CDCD", "outside gravity-left"]);
    place.pipe(padded, "explain - --padding 1").exits(0).says("r1c1-r1c3");
    place.pipe(padded, "judge --padding 2").exits(1).says("leaves nothing");
    place.pipe("****/AAB*/**B*/****", "judge --padding 1").exits(1).says("r2c1 is in the padding");
}

#[test]
fn players_give_the_same_bytes_on_any_number_of_threads() {
    let place = Place::new();
    for threads in [1, 3] {
        let survey = "survey llk --rows 4 --cols 6 --kinds 6 --copies 4 --gravity gather-x --count 300 --seed 1";
        place
            .run(&format!("{survey} --games 40 --threads {threads} --out {threads}"))
            .exits(0)
            .says("12,000 games");
    }
    place.assert_same("1", "3", &["verdicts.csv", "summary.csv"]);
    assert!(
        ["stuck", "shuffles"]
            .iter()
            .all(|group| place.read("1/summary.csv").contains(&format!(",{group},1.00,no,")))
    );
    let ran =
        place.pipe("AA/BB\nAB/BA\n", "solve - --with stuck,shuffles --player random").exits(0);
    assert_eq!(
        [column(&ran.out, "stuck"), column(&ran.out, "shuffles")],
        ["0.00 1.00", "0.00 1.00"]
    );
}
