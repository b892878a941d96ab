//! Level files as people, games and spreadsheets write them: each is read as it was meant, or the
//! doubt is named.

use crate::*;

/// Solves each text, and checks its rules and boards and what is said about it.
#[track_caller]
fn check(extension: &str, cases: &[(&str, &str, &str)]) {
    let place = Place::new();
    for (text, boards, words) in cases {
        place.write(&format!("a.{extension}"), text);
        let ran = place.run(&format!("solve a.{extension}"));
        let show = |row: Row| match row["verdict"].as_str() {
            "invalid" => "invalid".to_owned(),
            _ => format!("{} {}", row["rules"], row["board"]).trim().to_owned(),
        };
        let found = Vec::from_iter(rows(&ran.out).into_iter().map(show)).join(", ");
        assert_eq!(found, *boards, "{text}\n{ran:#?}");
        assert!(!words.is_empty() || !ran.err.contains("note:"), "{text}\n{ran:#?}");
        ran.says(words);
    }
}

#[test]
fn no_key_is_dropped_in_silence() {
    check(
        "json",
        &[
            (r#"{"grid":["ABAB","CDCD"],"Outside":true}"#, "outside ABAB/CDCD", ""),
            (r#"{" GRID":["AB"],"gravity ":"down"}"#, "gravity-down AB", ""),
            (r#"{"grid":["AB"],"outside":false,"Outside":true}"#, "invalid", "appears twice"),
            (r#"{"grid":["AB"],"outside":true,"Outside":true}"#, "outside AB", ""),
            (r#"{"grid":["AB"],"Difficulty":"hard"}"#, "AB", r#"not read: "difficulty""#),
            (
                r#"[{"grid":["AB"],"rocks":1},{"grid":["AB"],"ice":1}]"#,
                "AB, AB",
                r#""ice", "rocks";"#,
            ),
            (r#"{"grid":["AB"],"outside":false,"outside":true}"#, "invalid", "appears twice"),
            (r#"{"grid":["AB"],"Outside":true,"OUTSIDE":false}"#, "invalid", "appears twice"),
        ],
    );
    check(
        "yaml",
        &[
            (
                "- &a {grid: [AB], outside: true}\n- <<: *a\n  grid: [CD]",
                "outside AB, outside CD",
                "",
            ),
            (
                "- &a {grid: [AB]}\n- &b {grid: [CD], gravity: up}\n- <<: [*a, *b]",
                "AB, gravity-up CD, gravity-up AB",
                "",
            ),
            (
                "grid: [AB]\noutside: no\noutside: yes",
                "invalid",
                "a.yaml:3: \"outside\" appears twice",
            ),
        ],
    );
    check(
        "csv",
        &[
            ("grid,outside,outside\nAB/BA,false,true", "invalid", "appears twice"),
            ("grid,outside,OUTSIDE\nAB/BA,false,true", "invalid", "appears twice"),
            ("board,board\nAA/BB,AB/BA", "invalid", "appears twice"),
            ("board,Outside,gravity\nAB/BA,TRUE,down", "outside gravity-down AB/BA", ""),
            ("board,padding\n****/*AB*/****,1", "outside AB", ""),
            ("board,note,note\nAB/BA,a,b", "AB/BA", r#"not read: "note""#),
        ],
    );
}

#[test]
fn null_and_zero_mean_what_the_level_says() {
    check(
        "json",
        &[
            (r#"{"grid":[[0,1,2,null],[1,0,2,null]],"empty":null}"#, "012*/102*", ""),
            (r#"{"grid":[[0,1,2,null],[1,0,2,null]]}"#, "invalid", "0 may be a kind"),
            (r#"{"grid":[[0,1],[1,0]],"empty":null}"#, "*1/1*", "make its empty [null]"),
            (r#"{"grid":[[0,1],[1,0]],"empty":[null]}"#, "01/10", ""),
            (r#"{"grid":[[1,null,1]],"stone":null}"#, "1*1", "make its stone [null]"),
        ],
    );
}

#[test]
fn lists_and_rows_are_never_taken_for_cards() {
    check(
        "json",
        &[
            (r#"{"grid":"AABB,CCDD","rows":2}"#, "AABB/CCDD", ""),
            (r#"{"grid":"AABB|CCDD","cols":4}"#, "AABB/CCDD", ""),
            (r#"{"grid":"AABB,CCDD"}"#, "invalid", "if each value is a whole row"),
            (r#"{"grid":["[1,1]","[2,2]"]}"#, "11/22", ""),
            (r#"{"grid":"{{1,1},{2,2}}","cols":2}"#, "invalid", "write a list as JSON"),
            (r#"{"grid":[10,10,11,11],"rows":2,"cols":2}"#, "AA/BB", ""),
            (r#"{"grid":[[1,NaN]]}"#, "invalid", "text among its numbers"),
            (r#"{"grid":[[2147483649,1]]}"#, "invalid", "flip bits"),
        ],
    );
    check(
        "yaml",
        &[
            ("rows: 2\ngrid:\n- 1122\n- 3344", "1122/3344", ""),
            ("rows: 2\ncols: 4\nempty: 0\ngrid: [1001, 0220]", "1**1/*22*", ""),
            ("empty: 0\ngrid: [0220, 1001]", "*22*/1**1", ""),
            ("cols: 2\ngrid: [11, 22]", "invalid", "a row or one cell"),
        ],
    );
    check(
        "csv",
        &[
            ("rows,cols,grid\n2,4,\"[[1,1,2,2],[3,3,4,4]]\"", "1122/3344", ""),
            ("grid,empty,stone\n\"[[1,8,7,2,9,6]]\",\"[7,8]\",9 6", "1**2##", ""),
        ],
    );
}

#[test]
fn titles_totals_and_stray_quotes_cost_no_level() {
    for header in ["name,grid", "name,board"] {
        let table = format!("{header}\na,AA/BB\nb,AB/BA\n");
        let titled = ["Levels\n", "My pack,,,,,\n,,,,,\n", "01/02/2026\n\nv2,\n"]
            .map(|title| (title.to_owned() + &table, "AA/BB, AB/BA", "skipped the title"));
        let others = [
            (format!("sep=,\n{table}"), "AA/BB, AB/BA", ""),
            (format!("sep=;\n{}", table.replace(',', ";")), "AA/BB, AB/BA", ""),
            (format!("{table}Total,\n"), "AA/BB, AB/BA", "a row of totals"),
            (table.replace("a,A", "\"a,A"), "invalid, AB/BA", "a.csv:2: "),
            (
                table.replace("a,A", "\"a,A").replace("b,A", "\"b\",A"),
                "invalid, AB/BA",
                "never closed",
            ),
            (table.replace("a,A", "\"a\nz\",A"), "AA/BB, AB/BA", ""),
        ];
        let cases = titled.iter().chain(&others);
        check(
            "csv",
            &Vec::from_iter(cases.map(|(text, boards, words)| (&**text, *boards, *words))),
        );
    }
    let place = Place::new();
    assert_eq!(
        column(&place.pipe("board,Name\nAA/BB,Pond", "solve - --with name").out, "name"),
        "Pond"
    );
    place.write("a.csv", "Pack,v2\nname,h,w,n\nSum,2,4,1\nb,2,2,1\nTotal,4,6,2\n");
    let dealt =
        place.run("generate llk --levels a.csv --map '.[] | {rows: .h, cols: .w, kinds: .n}'");
    assert_eq!(dealt.exits(0).out, "2 4\nAAAA\nAAAA\n2 2\nAA\nAA\n0 0\n");
}

#[test]
fn what_would_take_gigabytes_is_refused_and_a_long_line_is_not() {
    let step = |n: u8| format!("k{n}: &k{n} [{}]\n", format!("*k{},", n - 1).repeat(10));
    let aliases = "k0: &k0 [1, 1]\n".to_owned() + &String::from_iter((1..10).map(step));
    check("yaml", &[(&aliases, "invalid", "its aliases stand for more")]);
    let padded = r#"{"rows":2000002,"cols":2000002,"kinds":1,"padding":1000000}"#;
    check("json", &[(padded, "invalid", "the limit is 100")]);
    let long = format!(r#"[{{"name":"{}","grid":["AA"]}}]"#, "x".repeat(1 << 20));
    assert_eq!(Place::new().pipe(&long, "judge").exits(0).out, "yes\n");
}

#[test]
fn control_characters_reach_neither_the_page_nor_the_messages() {
    let place = Place::new();
    place.write("a.json", r#"[{"name":"\u001b[2J\u009b\u202e","grid":["AB"],"\u001b":1}]"#);
    let ran = place.run("survey --levels a.json --at-least 1 --out out").exits(1);
    let shown = [ran.out, ran.err, place.read("out/report.html")].concat();
    assert!(!shown.contains(['\u{1b}', '\u{9b}', '\u{202e}']));
}

#[test]
fn a_board_may_start_with_a_row_of_dots() {
    let place = Place::new();
    place.run("explain ../AB/BA").exits(0).says("Lian Lian Kan 3x2");
    place.run("explain ../missing/file").exits(2).says("cannot open");
}

#[test]
fn a_board_may_end_as_the_name_of_a_file_does() {
    let place = Place::new();
    place.run("explain INA./A.IN").exits(0).says("Lian Lian Kan 2x4");
    place.run("explain levels/01.txt").exits(2).says("cannot open");
}
