//! `check`, on our own folders and on other people's claims.

use crate::*;

#[test]
fn folders_of_every_release_are_checked() {
    let place = Place::new();
    place.run("survey llk --rows 4 --cols 6 --kinds 6 --copies 4 --count 200 --seed 1 --with proof,solution --compress --out new").exits(0);
    let checked = place.run("check new").exits(0).says("200 checked").out;
    assert!(
        checked.starts_with("source,index,verdict,status,detail\nnew/verdicts.csv.zst,1,")
            && checked.contains("its proof holds")
    );
    for row in rows(&place.run("check DATA/format-1 DATA/format-2").exits(0).out) {
        let claims_nothing = ["unknown", "invalid"].contains(&row["verdict"].as_str());
        assert_eq!(row["status"], if claims_nothing { "unchecked" } else { "checked" }, "{row:?}");
    }
    place.run("survey matrix --count 5 --no-verdicts --out bare").exits(0);
    place.run("check new bare").exits(2).says("no rows");
}

#[test]
fn wrong_verdicts_and_evidence_that_does_not_hold_are_refuted() {
    let matrix = "AA.M...P/########/########/########/########/########/########/########";
    let cases = [
        ("AABB,,YES,r1c1-r1c2 r1c4-r1c3,", "checked"),
        ("AABB,,yes,r1c1-r1c2,", "refuted"),
        ("ABBA,,yes,r1c1-r1c4 r1c2-r1c3,", "refuted"),
        ("AABB,frozen@r1c3,yes,r1c3-r1c4 r1c1-r1c2,", "refuted"),
        ("AABB,,yes,r1c1-r9c9,", "refuted"),
        ("AABB,,no,,", "refuted"),
        ("AB/BA,,no,,knot:0+1+2+3", "checked"),
        ("AB/BA,,no,,knot:0+1+2", "refuted"),
        ("AB/BA,gravity-down,no,,knot:0+1+2+3", "refuted"),
        ("AB/BA,gravity-down,no,,", "checked"),
        ("AB/BA,,yes,,", "refuted"),
        ("AB/BA,,escape,,", "refuted"),
        ("AB/BA,,unknown,,", "unchecked"),
        ("AB/BA,,perhaps,,", "unchecked"),
        (&format!("{matrix},,escape,,"), "checked"),
        (&format!("{matrix},,trapped,,"), "refuted"),
    ];
    let place = Place::new();
    place.write(
        "a.csv",
        "board,rules,verdict,solution,proof\n".to_owned() + &cases.map(|case| case.0).join("\n"),
    );
    let ran = place
        .run("check a.csv")
        .exits(1)
        .says("a.csv:4: row 3 is refuted: move 1, r1c1-r1c4, has no link");
    assert_eq!(column(&ran.out, "status"), cases.map(|case| case.1).join(" "));

    place.pipe("board,verdict\nABAB/CDCD,yes", "check - --outside").exits(0).says("1 checked");
    place
        .pipe("board,verdict\nABCCDDEE/BAFFGGHH,no", "check - --gravity up --budget 1")
        .exits(0)
        .says("1 unchecked");
    place.pipe("board,answer\nAA/BB,yes", "check -").exits(2).says("no column named verdict");
}
