//! What a researcher asks of a corpus: comparing, counting by columns, repeats, own columns, compression.

use crate::*;

#[test]
fn the_same_deals_are_compared_under_other_rules() {
    let place = Place::new();
    place.write("a.csv", "board,rules\nABAB/CDCD,outside\nAA/BB,outside\nnot a board,\nABA/CBC,outside gravity-down\n");
    place.run("solve a.csv --out a").exits(1);
    place.run("solve a.csv --override").exits(2).says("needs a rule");
    place.run("solve a.csv --override --inside --out b").exits(1);
    assert_eq!(column(&place.read("b/verdicts.csv"), "rules"), "   gravity-down");
    assert!(place.read("b/run.json").contains("--inside --override"));
    place.run("compare a b/verdicts.csv --out c").exits(0).says("1 of 3 boards changed");
    assert_eq!(
        place.read("c/changed.csv"),
        "source,index,board,before,after\na.csv,1,ABAB/CDCD,yes,no\n"
    );
    assert!(place.read("c/compare.csv").starts_with("before,after,count\nyes,yes,2\nyes,no,1\n"));
    assert_eq!(rows(&place.read("c/differences.csv"))[0]["difference"], "-0.333333");
    place.run("compare a b --out c").exits(2).says("--force");
    place.run("compare a b --out a").exits(2).says("holds a run");
    for (other, words) in [
        ("AA/BB,yes", "differ in row 1"),
        ("ABAB/CDCD,no", "ends before row 2"),
        ("ABAB/CDCD,maybe", "x.csv:2: "),
    ] {
        place.write("x.csv", format!("board,verdict\n{other}\n"));
        place.run("compare a x.csv").exits(2).says(words);
    }
    place.run("compare DATA/format-1 DATA/format-1").exits(0).says("0 of");
}

#[test]
fn rows_are_counted_by_any_of_their_columns() {
    let place = Place::new();
    place.write("a.csv", "board,Batch\nAB/BA,10\nAB/AA,9\nABCC/BADD,10\nAA/BB,<b>\n");
    place.run("solve a.csv --with cause --keep batch --out a").exits(0);
    assert_eq!(column(&place.read("a/verdicts.csv"), "cause"), "no-opening odd blocked ");
    place.run("report a --by batch").exits(0);
    let counts = place.read("a/by.csv");
    assert!(counts.starts_with("batch,verdict,count,total,share,low,high\n9,yes,0,1,"), "{counts}");
    assert_eq!(column(&counts, "count"), "0 1 0 0 2 0 1 0 0");
    place.run("report a --by cause,batch").exits(0).says("no-opening  10");
    assert!(
        place.read("a/report.html").contains("by cause and batch")
            && !place.read("a/report.html").contains("><b><")
    );
    place.run("report a --by turns").exits(2).says("--with turns");
    place.run("survey matrix --count 11000 --out many").exits(0);
    place.run("report many --by index").exits(2).says("limit of 10,000");
    place.run("survey matrix --count 9 --no-verdicts --out bare").exits(0);
    place.run("report bare --by walls").exits(2).says("no rows");
    place.run("report DATA/format-2 --out old --by source").exits(1).says("chapter.json#3");
}

#[test]
fn own_columns_and_keys_are_copied_as_text() {
    let place = Place::new();
    place.write("a.csv", "id,grid,label\n1.50,AA/BB,\"=1,2\"\n");
    place.write(
        "b.json",
        r#"{"grid": ["ABCD", "DCBA"], "ID": 7, "label": [1], "gravity": "down", "outside": true}"#,
    );
    let ran =
        place.run("solve a.csv b.json --keep id,label --with nodes --budget 0 --out a").exits(0);
    place.run("retry a --budget 1e5 --out b").exits(0);
    for dir in ["a", "b"] {
        let text = place.read(&format!("{dir}/verdicts.csv"));
        assert_eq!([column(&text, "id"), column(&text, "label")], ["1.50 7", "'=1,2 [1]"]);
    }
    assert!(!ran.err.contains("note") && place.read("a/verdicts.csv").contains(",unknown,"));
    place.run("solve b.json --keep lable").says("it has no column or key \"lable\"");
    place.run("solve b.json --keep Verdict").exits(2).says("one of our columns");
}

#[test]
fn unique_boards_are_the_first_different_ones_until_they_run_out() {
    let (place, options) =
        (Place::new(), "generate llk --rows 2 --cols 3 --kinds 3 --copies 2 --seed 2");
    let canonical = |options: &str| {
        column(
            &place.pipe(&place.run(options).exits(0).out, "solve - --with canonical").out,
            "canonical",
        )
    };
    let mut different: Vec<String> = Vec::new();
    for text in canonical(&format!("{options} --count 300")).split(' ') {
        different.extend((!different.iter().any(|seen| seen == text)).then(|| text.to_owned()));
    }
    // The 15 ways to pair six cells fall into 8 classes under the rectangle's symmetries.
    assert_eq!(different.len(), 8);
    assert_eq!(canonical(&format!("{options} --count 8 --unique")), different.join(" "));
    place.run(&format!("{options} --count 1e12 --unique")).exits(2).says("only 8 different boards");
}

#[test]
fn compressed_rows_are_the_same_rows_for_every_command() {
    let place = Place::new();
    let unpacked = |dir: &str| {
        zstd::decode_all(fs::File::open(place.path(dir).join("verdicts.csv.zst")).unwrap()).unwrap()
    };
    let survey = "survey llk --rows 2-4 --cols 4 --gravity down --count 1500 --seed 1";
    place.run(&format!("{survey} --budget 1e5 --out plain")).exits(0);
    place.run(&format!("{survey} --budget 1 --shard 1/2 --compress --out shards/1")).exits(0);
    place.run(&format!("{survey} --budget 1 --shard 2/2 --out shards/2")).exits(0);
    place.run("report shards --out quick --by rows").exits(0);
    place.run("retry quick --budget 1e5 --out slow").exits(0).says("verdicts.csv.zst");
    assert!(unpacked("slow") == place.read("plain/verdicts.csv").as_bytes());
    place.run("compare plain slow").exits(0).says("0 of 1,500");
    for (flag, dir) in [("", "large"), ("--compress", "packed")] {
        place.run(&format!("survey matrix --count 5000 --seed 1 {flag} --out {dir}")).exits(0);
    }
    assert!(unpacked("packed") == place.read("large/verdicts.csv").as_bytes());
    assert!(
        3 * fs::metadata(place.path("packed/verdicts.csv.zst")).unwrap().len()
            < unpacked("packed").len() as u64
    );
    place.run("survey matrix --count 5 --out packed --force").exits(0);
    assert!(!place.path("packed/verdicts.csv.zst").exists());
}

#[test]
fn explain_draws_each_link_on_the_board_as_it_then_stands() {
    let told = Place::new().run("explain 'ABBA/****' --json").exits(0).out;
    let told: serde_json::Value = serde_json::from_str(&told).unwrap();
    let mut game =
        boardsift::lianliankan::Play::new("ABBA/****".parse().unwrap(), Default::default());
    for step in told["moves"].as_array().unwrap() {
        let cell = |cell: &serde_json::Value| format!("r{}c{}", cell[0], cell[1]);
        let link =
            game.play(format!("{}-{}", cell(&step["from"]), cell(&step["to"])).parse().unwrap());
        assert_eq!(step["corners"].as_array().unwrap().len(), link.unwrap().corners.len());
    }
    assert_eq!(game.board().cards(), 0);
}

#[test]
fn a_board_that_is_lost_under_gravity_comes_with_its_longest_game() {
    let told = Place::new().run("explain CCEE/DD##/AB##/BA## --gravity down --json").exits(0).out;
    let told: serde_json::Value = serde_json::from_str(&told).unwrap();
    assert_eq!(
        (&told["verdict"], told["longest_game"].as_array().unwrap().len()),
        (&"no".into(), 3)
    );
}
