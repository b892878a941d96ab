//! An input has one reading, or none: whatever could change a verdict is read, or is a finding.

use crate::*;

/// Solves each text with the flags, and checks its verdicts, its exit code and what is said about it.
#[track_caller]
fn check(flags: &str, cases: &[(&str, &str, &str)]) {
    for (text, verdicts, words) in cases {
        let ran = Place::new().pipe(text, &format!("solve - {flags}"));
        assert_eq!(column(&ran.out, "verdict"), *verdicts, "{text}\n{ran:#?}");
        ran.exits(verdicts.contains("invalid").into()).says(words);
    }
}

/// Surveys the levels, and returns `levels.csv` too.
fn survey(levels: &str, flags: &str) -> (Ran, String) {
    let place = Place::new();
    place.write("levels", levels);
    let ran = place.run(&format!("survey --levels levels --count 20 --seed 1 --out out {flags}"));
    (ran, place.read("out/levels.csv"))
}

#[test]
fn two_spellings_of_one_number_are_not_taken_for_one_id() {
    check(
        "",
        &[
            (r#"{"grid": [["01", "1"], ["2", "2"]]}"#, "invalid", "which are one number"),
            (r#"{"grid": ["01", "1", "2", "2"], "rows": 2, "cols": 2}"#, "invalid", ""),
            (r#"{"grid": [["01", "01"], ["2", 2]]}"#, "yes", ""),
        ],
    );
}

#[test]
fn a_second_id_of_a_stone_or_an_empty_cell_is_kept_and_may_be_no_kind() {
    let generate = "generate llk --levels - --format json --keep-values --seed 1";
    let level =
        r#"{"grid": [[1,8,1,0],[2,9,2,-2]], "stone": [8,9], "empty": [0,-2], "outside": true}"#;
    let dealt = Place::new().pipe(level, generate).exits(0).out;
    assert!(
        dealt.contains(r#""empty": [0,-2], "stone": [8,9], "grid": [[1,8,1,0],[2,9,2,-2]]"#),
        "{dealt}"
    );
    let shape = r#"{"grid": [[1,8,1],[1,2,1]], "stone": [8,2], "kinds": 2, "outside": true}"#;
    Place::new().pipe(shape, generate).says("its stone is 2, and so is a kind");
}

#[test]
fn boards_are_neither_joined_nor_dropped() {
    check(
        "",
        &[
            ("Boards\nAB/BA\nAB/BA", "no no", "skipped the title"),
            ("1 2\n1 3\n\n2 3\n4 4", "no no", ""),
            ("1 2\n\n1 3\n\n2 3\n\n4 4\n\n", "yes", ""),
            ("1 1\n\n2 2\n\n\n\n1 2\n\n2 1\n", "yes no", ""),
            ("AA\n\nBB\n\n\n\nAB\n\nBA\n", "yes no", ""),
            ("1 2 3\n\n1 2 3\n4 4 0\n", "invalid no", "a single row"),
            ("2 2\n1 1\n3 3\n", "invalid", "may be the size"),
            ("HARD\nABBA\nCDDC\n", "invalid", "may be a title"),
            ("AB\nCCDD\nEEFF\n", "invalid", "width 2"),
            ("ABAB\nAA/BB\n", "invalid yes", "may be a board"),
            ("gravity: down\nABAB\nCDCD\n", "invalid no", "may be a rule"),
            ("AB/B A\nAA/BB\n", "invalid yes", "expected rows joined by /"),
            ("1 1/2 2\nAB/BA\n", "yes no", ""),
            ("*,*,*,*\n1,2,1,2\n3,4,3,4\n", "invalid no", "may be a row"),
            ("| name | board |\n|---|:-:|\n| x | AB/BA |\n", "no", ""),
            (",A,B\n1,5,5\n2,6,6\n", "invalid", "numbers of columns or rows"),
            ("My pack\n----\nABAB\nCDCD\n", "invalid", "underline"),
            ("1,2,,\n1,3,,\n,,,\n2,3,5,5\n4,4,6,6\n", "invalid", "part two levels"),
            ("AB/B\nAA/BB\nAB/BA\n", "invalid yes no", "width 1"),
            ("{\"grid\": [[1,\n{\"grid\": [\"AA\"]}\nAB/BA\n", "invalid yes no", "bad JSON"),
            (
                "My level:\n```json\n{\"grid\": [\"AA\",\n\"BB\"]}\n```\n",
                "yes",
                "skipped the title",
            ),
        ],
    );
}

#[test]
fn punctuation_is_never_a_kind() {
    check(
        "",
        &[
            ("board\n\"1,1/2,2/3,3\"", "yes", ""),
            ("board\n1;1/2;2\n", "yes", ""),
            ("board\n1,1/2,2/3,3", "invalid", "put quotes"),
            ("| 1 | 1 |\n| 2 | 2 |\n", "yes", ""),
            ("A(\nA(\n", "invalid", "never a card"),
            ("2 2\n''\nAA\n", "invalid", "never a card"),
            (r#"{"grid": ["AB|", "|BA"]}"#, "invalid", "never a card"),
            (r#"{"grid": [["A", ","], ["A", ","]]}"#, "invalid", "never a card"),
            (r#"{"grid": ["AA|", "|BB"], "stone": "|"}"#, "yes", ""),
            (r#"{"grid": ["1_12", "1_12"]}"#, "invalid", "_ among digits"),
        ],
    );
}

#[test]
fn empty_and_stone_hold_for_every_form() {
    let forms = [
        "120/192/000",
        "120\n192\n000\n",
        "3 3\n120\n192\n000\n3 3\n120\n192\n000\n",
        "1 2 0\n1 9 2\n0 0 0\n",
        "board\n120/192/000",
        "name,grid\na,120/192/000",
        r#"{"grid": ["120", "192", "000"]}"#,
    ];
    for text in forms {
        let ran = Place::new().pipe(text, "solve - --empty 0 --stone 9").exits(0);
        assert!(rows(&ran.out).iter().all(|row| row["board"] == "12*/1#2/***"), "{ran:#?}");
        assert!(!ran.err.contains("note"), "{ran:#?}");
    }
    let (_, levels) = survey("0110\n1111\n", "--kinds 1 --empty 0");
    assert_eq!(column(&levels, "cards"), "6");
}

#[test]
fn ids_that_could_be_empty_must_be_named() {
    let ring =
        r#"{"grid":[[-1,-1,-1,-1,-1,-1],[-1,0,1,2,2,-1],[-1,1,0,3,3,-1],[-1,-1,-1,-1,-1,-1]]}"#;
    let as_text = "-1 -1 -1 -1 -1 -1\n-1 0 1 2 2 -1\n-1 1 0 3 3 -1\n-1 -1 -1 -1 -1 -1\n";
    let (nulls, blanks) = (r#"{"grid":[[0,1,null],[1,0,null]]}"#, "0,,1\n1,,0\n");
    for flags in ["", "--outside"] {
        check(flags, &[(ring, "invalid", "border of -1"), (as_text, "invalid", "border of -1")]);
    }
    check("", &[(nulls, "invalid", "0 may be a kind"), (blanks, "invalid", "0 may be a kind")]);
    check("--empty -1", &[(ring, "no", ""), (as_text, "no", ""), (nulls, "no", "")]);
    check("--stone -1", &[(ring, "yes", ""), (as_text, "yes", "")]);
    check("--empty 0", &[(nulls, "yes", "")]);
    check("", &[(&ring.replace('}', r#","empty":-1}"#), "no", "")]);
}

#[test]
fn a_key_is_known_by_its_letters_and_read_by_its_type() {
    let with = |keys: &str| format!(r#"{{"grid":["AA","BB"],{keys}}}"#);
    check(
        "",
        &[
            (&with(r#""frozenCells":[[0,0],[1,0]]"#), "no", ""),
            (&with(r#""frozen_cells":[0,1]"#), "invalid", "expected an array of [row, column]"),
            (&with(r#""gravty":"down""#), "invalid", "a slip for gravity"),
            (&with(r#""gravty":"down","gravity":"up""#), "yes", r#"not read: "gravty""#),
            (&with(r#""count":1,"value":2"#), "yes", r#"not read: "count", "value""#),
            (&with(r#""rules":"frozen@r1c1+r2c1""#), "no", ""),
            (&with(r#""rules":"outsde""#), "invalid", "found the rule"),
            (&with(r#""rules":["outside"]"#), "invalid", "found the rule"),
            ("board,Outside?\nABAB/CDCD,yes", "yes", ""),
            ("board,gravty\nAA/BB,down", "invalid", "a slip for gravity"),
            ("board,frozen_cells\nAA/BB,\"[[0,0],[1,0]]\"", "no", ""),
            ("board,rules,outside\nAA/BB,outside,false", "invalid", "disagree"),
            ("board,cols\n110,4\n0110,4\n", "invalid yes", "its cols is 4"),
            ("board\n110\n22-Nov\nTBD\n1122\n", "invalid invalid invalid yes", "a spreadsheet"),
        ],
    );
    let shape = r#"{"rows":2,"cols":2,"kinds":2,"dealer":"randon"}"#;
    survey(shape, "").0.exits(1).says("expected even, random or covering");
    let table = "grid,Max Shuffles\nAB/BA,0\n";
    survey(table, "--min-finished 0.5").0.exits(1).says("finished");
}

#[test]
fn a_key_that_has_no_effect_cannot_matter() {
    let deal = r#"{"grid":["AA","BB"],"dealer":"Bob","difficulty":"hard","max_shuffles":"many"}"#;
    check("", &[(deal, "yes", r#"not read: "dealer", "difficulty", "max_shuffles""#)]);
    check("--with finished", &[(deal, "invalid", "its max_shuffles is")]);
    survey(r#"{"rows":2,"cols":2,"kinds":2,"difficulty":"hard"}"#, "").0.exits(0);
    Place::new().pipe(deal, "generate llk --levels -").exits(1).says("its difficulty is");
}

#[test]
fn a_level_whose_cells_are_not_read_is_no_rectangle() {
    let layouts = [
        "[[0,1]]",
        r#"[{"x":0}]"#,
        r#"{"mask":[[1]]}"#,
        "[1,1,0,0,1,1]",
        r#"["110","011"]"#,
        r#""110011""#,
        "110011",
    ];
    let level = |value| format!(r#"{{"rows":2,"cols":3,"kinds":1,"other":{value}}}"#);
    for layout in layouts {
        survey(&level(layout), "").0.exits(1).says(r#"its key "other" may hold its cells"#);
    }
    for harmless in ["[1,2,3]", r#""forest""#, r#"{"gold":5}"#, "[]"] {
        survey(&level(harmless), "").0.exits(0).says(r#"not read: "other""#);
    }
}

#[test]
fn only_a_last_row_of_sums_is_skipped() {
    let table = |rows: &str| survey(&format!("name,rows,cols,kinds\n{rows}"), "--at-least 0");
    let names = |rows: &str, code| {
        let (ran, levels) = table(rows);
        ran.exits(code);
        column(&levels, "name")
    };
    assert_eq!(names("Easy,4,4,2\nAverage,4,6,12\nHard,6,8,3\n", 0), "Easy Average Hard");
    assert_eq!(names("Sum,2,2,1\nMean,2,2,1\nTotal,4,4,2\n,,,\n", 0), "Sum Mean");
    assert_eq!(names("a,2,2,1\nTotal,2,4,1\n", 1), "a ");
    assert_eq!(names("a,2,2,1\nTotal,2,2,1\nb,2,2,1\n", 1), "a  b");
}

#[test]
fn a_flag_fills_in_each_rule_that_a_board_does_not_name() {
    let place = Place::new();
    let rules = |text: &str, flags: &str, code| {
        column(&place.pipe(text, &format!("solve - {flags}")).exits(code).out, "rules")
    };
    let table = "board,rules\nAA/BB,gravity-up\nAA/BB,\n";
    assert_eq!(
        rules(table, "--outside --gravity left", 0),
        "outside gravity-up outside gravity-left"
    );
    assert_eq!(rules(table, "--gravity left --override", 0), "gravity-left gravity-left");
    place.pipe(table, "solve - --gravity left").says("rules of its own");

    let claim = "board,verdict,rules\nABAB/CDCD,no,\n";
    assert_eq!(column(&place.pipe(claim, "check -").exits(0).out, "status"), "checked");
    assert_eq!(column(&place.pipe(claim, "check - --outside").exits(1).out, "status"), "refuted");
}

#[test]
fn a_flag_that_every_board_overrules_is_a_finding() {
    let place = Place::new();
    place.write("a.csv", "board,verdict,rules\nAA/BB,yes,outside\nAA/CC,yes,outside\n");
    let commands = [
        "solve a.csv",
        "judge a.csv",
        "hint a.csv",
        "explain a.csv",
        "check a.csv",
        "survey --levels a.csv",
        "generate llk --format json --levels a.csv",
    ];
    for command in commands {
        place.run(&format!("{command} --inside")).exits(1).says("pass --override");
        place.run(&format!("{command} --inside --override")).exits(0);
        place.run(&format!("{command} --outside")).exits(0);
    }
    place.write("b.txt", "AA/BB\n");
    place.run("solve a.csv b.txt --inside").exits(0);
    for shard in [1, 2] {
        place.run(&format!("solve a.csv --inside --shard {shard}/2 --out parts/{shard}")).exits(0);
    }
    place.run("report parts --out whole").exits(1).says("pass --override");
}

#[test]
fn a_key_that_a_filter_never_fills_is_a_finding() {
    let place = Place::new();
    place.write("a.json", r#"{"map": ["AA", "BB"]}"#);
    place.write("b.json", r#"{"map": ["AA", "BB"], "fall": "down"}"#);
    let filter = "--map '{grid: .map, gravity: .fall, name: .title, empty: .nothing}'";
    place.run(&format!("solve a.json {filter}")).exits(1).says("gives gravity as null");
    place.run(&format!("survey --levels a.json {filter}")).exits(1).says("gives gravity as null");
    place.run(&format!("solve a.json b.json {filter}")).exits(0);
}

#[test]
fn the_report_repeats_the_note_on_unread_keys() {
    let place = Place::new();
    place.write("a.json", r#"{"grid": ["AA", "BB"], "ice<": 1}"#);
    for command in ["solve", "survey --levels"] {
        place.run(&format!("{command} a.json --out out --force")).exits(0);
        place.run("report out").exits(0);
        assert!(place.read("out/report.html").contains("not read: &quot;ice&lt;&quot;"));
    }
}

#[test]
fn check_reads_what_solve_does() {
    let place = Place::new();
    let status = |text: &str| column(&place.pipe(text, "check -").out, "status");
    assert_eq!(status("board,verdict,rules\nAAAA#A/AA#AAA,yes,gravity-down\n"), "checked");
    assert_eq!(status("board,verdict\n1122,yes\nA1A1,no\nABA,no\n"), "checked checked checked");
    assert_eq!(status("board,verdict,frozen_cells\nAA/BB,yes,\"[[0,0],[1,0]]\"\n"), "refuted");

    place.write("a.json", r#"{"grid": ["****", "*AA*", "****"], "padding": 1}"#);
    place.run("solve a.json --keep padding,grid --out kept").exits(0);
    place.run("check kept kept/verdicts.csv").exits(0).says("2 checked");
}

#[test]
fn a_workbook_is_told_to_be_saved_as_csv() {
    let place = Place::new();
    place.write("levels.xlsx", b"PK\x03\x04\0\0");
    place.run("solve levels.xlsx").exits(1).says("save it as CSV");
    place.run("check levels.xlsx").exits(2).says("save it as CSV");
}

#[test]
fn a_header_of_many_blank_columns_costs_nothing() {
    let table = format!("name,rows,cols,kinds{}\n{}", ",".repeat(16_380), "a,2,2,1\n".repeat(7000));
    let place = Place::new();
    place.write("a.csv", table);
    for flags in ["", "--map '.[]'"] {
        let ran = place.run(&format!("generate llk --levels a.csv --seed 1 {flags}")).exits(0);
        assert_eq!(ran.out.matches("2 2\n").count(), 7000);
    }
}

/// Each file has the output of a released version, and `expected.csv` what that version read in it.
#[test]
fn what_earlier_releases_wrote_is_read_as_it_was() {
    let (place, expected) =
        (Place::new(), fs::read_to_string(data("written/expected.csv")).unwrap());
    for file in rows(&expected).chunk_by(|a, b| a["source"] == b["source"]) {
        let name = &file[0]["source"];
        // The page's pack has shapes too, which only a survey deals.
        let command =
            if name.starts_with("page") { "survey --count 3 --seed 1 --levels" } else { "solve" };
        place.run(&format!("{command} DATA/written/{name} --out {name}")).exits(0);
        let solved = place.read(&format!("{name}/verdicts.csv"));
        let show = |row: &Row| ["rules", "board", "verdict"].map(|name| row[name].clone());
        assert_eq!(
            Vec::from_iter(rows(&solved).iter().map(show)),
            Vec::from_iter(file.iter().map(show))
        );
    }
}
