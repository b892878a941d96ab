//! `generate`, `solve` and `report` as one chain, in which the boards keep their rules.

use crate::*;

const FALLING: &str = "llk --preset onet-4 --rows 4 --cols 6 --kinds 12 --copies 2 --seed 1";
const MIXED_PACK: &str = r#"[{"name": "a, \"b\"", "rows": 2, "cols": 4, "kinds": 3, "gravity": "down"},
    {"name": "Total", "grid": ["AAB#", "B#CC"], "frozen_cells": [[0, 2]], "sliding_stones": [[1, 1]]}]"#;

/// The rules and the board of each row.
fn puzzles(table: &str) -> Vec<[String; 2]> {
    rows(table).into_iter().map(|row| [row["rules"].clone(), row["board"].clone()]).collect()
}

#[test]
fn the_default_format_loses_no_rule() {
    let place = Place::new();
    let dealt = place.run(&format!("generate {FALLING} --verdict yes --count 100")).exits(0).out;
    assert!(dealt.starts_with("game,rules,board\nlianliankan,outside gravity-left,"));
    place.pipe(&dealt, "solve - --expect yes").exits(0).says("100 boards");
    place
        .run(&format!("generate {FALLING} --format judge"))
        .says("4 6\n")
        .says("does not hold the rules");
    assert!(place.run("generate llk --rows 2 --cols 2").exits(0).out.starts_with("2 2\n"));

    let dealt = place.pipe(MIXED_PACK, "generate llk --levels - --count 3 --seed 1").exits(0).out;
    let solved = place.pipe(&dealt, "solve - --with name").exits(0).out;
    assert_eq!(
        (puzzles(&solved), column(&solved, "name")),
        (puzzles(&dealt), column(&dealt, "name"))
    );
    assert!(dealt.ends_with("lianliankan,frozen@r1c3 sliding@r2c2,AAB#/B#CC,Total\n"));
}

#[test]
fn a_folder_of_any_format_is_read_back_under_its_rules() {
    let place = Place::new();
    let direct = place.run(&format!("generate {FALLING} --count 7")).out;
    let cases = [
        ("", "007.ans"),
        ("--format csv", "boards.csv"),
        ("--format csv --per-file 3", "003.csv"),
        ("--format json --per-file 4", "002.json"),
    ];
    for (out, (flags, file)) in cases.into_iter().enumerate() {
        place.run(&format!("generate {FALLING} --count 7 {flags} --out {out}")).exits(0);
        assert!(place.path(&format!("{out}/{file}")).exists(), "{flags}");
        let [found, wanted] = [&place.run(&format!("solve {out}")).exits(0).out, &direct];
        assert_eq!(column(found, "rules"), column(wanted, "rules"));
        assert!(flags.contains("json") || puzzles(found) == puzzles(wanted));
    }
    assert_eq!(place.read("0/boardsift.rules"), "outside gravity-left\n");
    place.run("solve 0 --check").exits(0);

    place.pipe(MIXED_PACK, "generate llk --levels - --out pack").exits(0).says("boards.csv");
    place
        .pipe(MIXED_PACK, "generate llk --levels - --format judge --out no")
        .exits(2)
        .says("--format csv");
}

#[test]
fn a_rules_file_holds_for_the_files_of_its_own_folder() {
    let place = Place::new();
    place.write("in/boardsift.rules", "\u{feff}Outside\r\n");
    place.write("in/a.txt", "ABAB/CDCD\n");
    place.write("in/b.csv", "board,rules\nABAB/CDCD,\n");
    place.write(
        "in/c.json",
        r#"[{"grid": ["ABAB", "CDCD"]}, {"grid": ["ABAB", "CDCD"], "outside": false}]"#,
    );
    place.write("in/d.csv", "board,verdict\nABAB/CDCD,yes\n");
    place.write("in/sub/e.txt", "ABAB/CDCD\n");
    place.write("in/sub/e.ans", "no\n");
    let ran = place.run("solve in").exits(0);
    assert_eq!(column(&ran.out, "verdict"), "yes no yes no yes no");
    assert!(!ran.err.contains("Skipped"), "{ran:#?}");
    for command in
        ["solve in/a.txt in/boardsift.rules", "judge in/a.txt", "explain in/a.txt", "hint in/a.txt"]
    {
        place.run(command).exits(0).says("yes");
    }
    place.run("check in/d.csv").exits(0).says("1 checked");
    assert_eq!(
        column(&place.run("solve in/a.txt --gravity up").exits(0).out, "rules"),
        "outside gravity-up"
    );
    place.run("solve in/a.txt --inside").exits(1).says("--override");
    assert_eq!(place.run("judge in/a.txt --inside --override").exits(0).out, "no\n");

    place.run("solve in --out run").exits(0);
    place.write("in/boardsift.rules", "outside gravity-down");
    place.run("solve in --out run --resume").exits(2).says("has changed");
    place.write("in/boardsift.rules", "outsde");
    place.run("solve in/a.txt").exits(1).says("boardsift.rules:1: found the rule");
}

#[test]
fn a_folder_never_gets_boards_of_two_rule_sets() {
    let place = Place::new();
    let generate = |flags: &str| place.run(&format!("generate llk --seed 1 --out out {flags}"));
    generate("--count 3 --outside").exits(0);
    generate("--count 2 --force").exits(2).says("003.in has boards under other rules");
    generate("--count 3").exits(2).says("boardsift.rules, 001.ans, 002.ans, 003.ans, 001.in");
    generate("--count 2 --outside --force").exits(0).says("2 other numbered files");
    generate("--count 3 --force").exits(0);
    assert!(!place.path("out/boardsift.rules").exists());
    place.write("out/mine.txt", "ABAB/CDCD\n");
    generate("--count 3 --outside --force").exits(2).says("mine.txt");
    generate("--count 3 --outside --format csv").exits(0);

    place.run("suite llk --outside --seed 1 --out out --force").exits(2).says("mine.txt");
    place.run("suite llk --outside --seed 1 --out tests").exits(0);
    place.run("solve tests --check").exits(0);
    assert_eq!(place.read("tests/boardsift.rules"), "outside\n");
}

#[test]
fn one_solve_keeps_both_games_and_each_rule_set_apart() {
    let place = Place::new();
    place.run("generate --count 30 --seed 1 --out corpus").exits(0).says("corpus/matrix");
    place.run(&format!("generate {FALLING} --count 40 --out corpus/falling")).exits(0);
    place.run("generate --count 30").exits(2).says("name a game");
    let solved = place.run("solve corpus --check --out solved").exits(0);
    solved
        .says("Matrix: 30 boards")
        .says("Lian Lian Kan, default rules: 30 boards")
        .says("Lian Lian Kan, outside gravity-left: 40 boards");

    place.run(&format!("survey {FALLING} --count 40 --out alone")).exits(0);
    let figures = |dir: &str, group: &str, value: &str| {
        let mut summary = rows(&place.read(&format!("{dir}/summary.csv")));
        summary.retain(|row| {
            row["game"] == "lianliankan" && row["group"] == group && row["value"] == value
        });
        Vec::from_iter(
            summary.iter().map(|row| ["count", "low", "high"].map(|name| row[name].clone())),
        )
    };
    assert_eq!(figures("solved", "rules", "outside gravity-left"), figures("alone", "all", ""));
    assert_eq!(figures("solved", "rules", "").len(), 3);
    let page = place.read("solved/report.html");
    assert!(
        ["<h1>Matrix <small>", "default rules: 30", "outside gravity-left: 40"]
            .iter()
            .all(|part| page.contains(part))
    );
}

#[test]
fn a_file_of_verdicts_is_reported_without_solving() {
    let place = Place::new();
    place.run("survey llk --count 300 --seed 1 --kinds 6 --copies 2 --rows 3 --cols 4 --with cause --out run").exits(0);
    place.run("report run/verdicts.csv").exits(2).says("pass --out");
    place.run("report run/verdicts.csv --out page --by cause").exits(0).says("blocked");
    let totals = |dir: &str| {
        let summary = rows(&place.read(&format!("{dir}/summary.csv")));
        Vec::from_iter(summary.into_iter().filter(|row| row["group"] != "folder"))
    };
    assert_eq!(totals("page"), totals("run"));

    place.write("claims.csv", "board,verdict\nAB/BA,yes\nAA/BB,escape\n");
    place.run("report claims.csv --out claims").exits(1).says("claims.csv:3: found \"escape\"");
    assert_eq!(column(&place.read("claims/verdicts.csv"), "verdict"), "yes invalid");
    assert!(place.read("claims/report.html").contains("taken from the file"));
}

#[test]
fn repeated_deals_count_once_in_a_file_as_in_their_folder() {
    let place = Place::new();
    place.write("pack.csv", "rows,cols,kinds\n".to_owned() + &"4,6,12\n".repeat(20));
    place.run("survey --levels pack.csv --outside --count 100 --seed 1 --out a").exits(0);
    place
        .run("survey --levels pack.csv --outside --gravity down --count 100 --seed 1 --out b")
        .exits(0);
    for (input, out) in [("a", "again"), ("again", "once-more")] {
        place
            .run(&format!("solve {input}/verdicts.csv --out {out}"))
            .exits(0)
            .says("100 independent deals");
        let [folder, file] = ["a", out].map(|dir| rows(&place.read(&format!("{dir}/summary.csv"))));
        assert_eq!(folder[..3], file[..3]);
    }
    place.run("compare a b --out folders").exits(0);
    place.run("compare once-more/verdicts.csv b/verdicts.csv --out files").exits(0);
    place.assert_same("folders", "files", &["differences.csv"]);
}

#[test]
fn a_flipped_bit_in_compressed_rows_never_changes_them_unseen() {
    let place = Place::new();
    place.run("survey matrix --count 500 --seed 1 --compress --out run").exits(0);
    let packed = fs::read(place.path("run/verdicts.csv.zst")).unwrap();
    for at in (1..=12).map(|step| step * packed.len() / 13) {
        let mut damaged = packed.clone();
        damaged[at] ^= 4;
        place.write("run/verdicts.csv.zst", damaged);
        place.run("report run").exits(2).says("verdicts.csv.zst");
    }
}

#[test]
fn a_proof_that_was_cut_refutes_nothing() {
    let place = Place::new();
    let solved = place.pipe("ABAB/CDCD", "solve - --with proof").exits(0).out;
    let cut = &solved[..solved.len() - 5];
    place.pipe(cut, "check -").exits(0).says("checked,\"its proof was set aside");
    place.pipe(cut, "check - --outside").exits(1).says("the verdict is yes");
}

#[test]
fn a_kept_number_stays_a_number() {
    let ran = Place::new().pipe("board,id\nAA/BB,-1\nAA/BB,-1+1\n", "solve - --keep id");
    assert_eq!(column(&ran.exits(0).out, "id"), "-1 '-1+1");
}
