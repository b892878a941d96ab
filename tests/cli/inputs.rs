//! `solve` on files and folders as people keep them.

use crate::*;
use std::io::Write;

fn gzip(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

#[test]
fn each_sample_gives_its_expected_result() {
    for case in rows(&fs::read_to_string(data("inputs/expected.csv")).unwrap()) {
        let ran =
            Place::new().run(&format!("solve DATA/inputs/{} {}", case["file"], case["flags"]));
        assert_eq!(column(&ran.out, "verdict"), case["verdicts"], "{case:?}");
        for name in ["cards", "walls"].into_iter().filter(|name| !case[*name].is_empty()) {
            assert_eq!(rows(&ran.out)[0][name], case[name], "{case:?}");
        }
        ran.exits(case["exit"].parse().unwrap());
    }
}

#[test]
fn messages_name_the_file_the_line_and_the_cause() {
    let cases = [
        ("matrix-short-row.in", ":14: found a row of width 7, expected 8"),
        ("matrix-one-agent.in", ":2: found 1 agent (A), expected 2"),
        ("matrix-wrong-count.in", ":1: the count is 2 but 3 boards follow"),
        ("matrix-title.txt", ":1: note: skipped the title"),
        ("llk-missing-row.in", ":1: 6 rows were promised and 5 found"),
        ("too-large.in", ":1: found a size of 100000x100000; the limit is 32x32"),
        ("empty.in", ": the file holds no boards"),
    ];
    for (file, words) in cases {
        Place::new().run(&format!("solve DATA/inputs/{file}")).says(&format!("{file}{words}"));
    }
    let ran = Place::new().run("judge DATA/inputs/llk-missing-row.in").exits(1);
    assert_eq!(ran.out, "invalid\nno\nyes\n");
}

#[cfg(target_os = "linux")]
#[test]
fn a_real_folder_is_read_in_order_and_junk_costs_only_itself() {
    use std::os::unix::{ffi::OsStrExt, fs::symlink};
    let place = Place::new();
    let packed = gzip("AB\nBA\n".repeat(9).as_bytes());
    place.write("in/a/level.TXT", "AA\nBB\n");
    place.write("in/a-b.lvl.zst", zstd::encode_all(&b"AB\nBA\n"[..], 1).unwrap());
    place.write("in/binary", b"\x7fELF\0\0");
    place.write("in/cut.in.GZ", &packed[..packed.len() - 10]);
    place.write("in/matrix.in", fs::read(data("inputs/matrix-packed.in")).unwrap());
    ["in/.hidden.in", "in/.git/x.in", "in/a/level.ans", "in/picture.png"]
        .iter()
        .for_each(|name| place.write(name, "AB\nBA\n"));
    fs::write(place.path("in").join(std::ffi::OsStr::from_bytes(b"n\xff.in")), "AA\n**\n").unwrap();
    symlink("nowhere", place.path("in/link.in")).unwrap();
    symlink(".", place.path("in/loop")).unwrap();
    place.run("survey matrix --count 5 --out in/results").exits(0);

    let ran = place.run("solve in").exits(1).says("Skipped").says("binary data").says("not UTF-8");
    assert_eq!(
        column(&ran.out, "verdict"),
        "yes no invalid invalid invalid escape trapped eliminated invalid"
    );
    place.run("solve in/results").exits(2).says("name its verdicts.csv");
    place.run("solve in/loop/a").exits(0);
}

#[test]
fn a_missing_path_or_a_folder_without_boards_is_an_error() {
    let place = Place::new();
    place.write("notes/readme.txt", "Some words about nothing.\n");
    fs::create_dir(place.path("empty")).unwrap();
    ["missing", "empty", "notes"]
        .iter()
        .for_each(|path| drop(place.run(&format!("solve {path}")).exits(2).says(path)));
}

#[test]
fn limits_are_refused_by_name() {
    let place = Place::new();
    let kinds: Vec<String> =
        (1..=64).map(|kind| format!("{kind}{}", if kind % 8 == 0 { "\n" } else { "," })).collect();
    let cases = [
        ("long.txt", "A".repeat((1 << 20) + 1), "1 MiB"),
        ("big.json", format!("[[1],{}[1]]", " ".repeat(17 << 20)), "16 MiB"),
        ("deep.json", "[".repeat(1000), "limit of 128"),
        ("kinds.csv", kinds.concat(), "62 kinds"),
        ("tall.txt", "AA\n".repeat(1000), "32x32"),
        (
            "count.in",
            "1000000000\n".to_owned()
                + &fs::read_to_string(data("inputs/matrix-no-count.txt")).unwrap(),
            "3 boards follow",
        ),
    ];
    for (name, text, words) in cases {
        place.write(name, text);
        place.run(&format!("solve {name}")).exits(1).says(words);
    }
}

#[test]
fn messages_are_capped_and_rows_are_not() {
    let ran = Place::new().pipe(&"2 2\nAAA\nBB\n".repeat(500), "solve -").exits(1).says("480 more");
    assert!(
        ran.err.lines().count() < 30
            && rows(&ran.out).iter().all(|row| row["reason"].contains("width 3"))
    );
    assert_eq!(rows(&ran.out).len(), 500);
}

#[test]
fn flags_settle_what_the_text_cannot() {
    let place = Place::new();
    let cards = "A......A\n##....##\n";
    place.pipe(cards, "solve -").exits(1).says("--format grid");
    assert_eq!(column(&place.pipe(cards, "solve - --format grid").exits(0).out, "verdict"), "yes");
    assert_eq!(
        column(
            &place.pipe("0 -1 0\n9 9 9\n", "solve - --empty -1 --stone 9").exits(0).out,
            "board"
        ),
        "0*0/###"
    );
}

#[test]
fn check_and_expect_list_each_difference() {
    let place = Place::new();
    place.write("t/1.in", "2 2\nAB\nBA\n2 2\nAA\n**\n0 0\n");
    place.run("solve t --check").exits(1).says("no .ans or .out");
    place.write("t/1.out", "no \r\nyes\r\n\r\n");
    place.run("solve t --check").exits(0);
    place.write("t/1.ans", "yes\n");
    place
        .run("solve t --check")
        .exits(1)
        .says("board 1 is no")
        .says("AB/BA")
        .says("no line for it");
    place.write("t/1.ans", "no\nyes\nyes\n");
    place.run("solve t --check").exits(1).says("more answers");
    place
        .run("solve t --expect yes")
        .exits(1)
        .says("1.in:1: board 1 is no (there is no opening move), but yes was expected");
}

#[cfg(unix)]
#[test]
fn names_stay_text_and_inputs_stay_whole() {
    let place = Place::new();
    place.write("=a,\"<b>\n/1.txt", "AA\n**\n");
    place.write("@c/2.txt", "not a board at all");
    place.shell("boardsift solve * --out out").exits(1);
    assert_eq!(column(&place.read("out/verdicts.csv"), "source"), "'=a,\"<b>\n/1.txt '@c/2.txt");
    assert!(
        place.read("out/summary.csv").contains("\"'=a,")
            && !place.read("out/report.html").contains("\"<b>")
    );
    place.run("solve out/verdicts.csv --out out --force").exits(2).says("is an input");
    place.shell("boardsift solve . > rows.csv").exits(1);
    assert_eq!(rows(&place.read("rows.csv")).len(), 2);
}

#[test]
fn verdicts_are_solved_again_under_their_own_rules_even_from_a_spreadsheet() {
    let place = Place::new();
    place.run("survey llk --rows 3 --cols 4 --kinds 4 --outside --gravity left --count 300 --seed 1 --out run").exits(0);
    let first = place.read("run/verdicts.csv");
    place.write(
        "saved.csv",
        format!("\u{feff}sep=;\r\n{};;;\r\n", first.replace(',', ";").replace('\n', "\r\n")),
    );
    let again = place.run("solve saved.csv").exits(0).out;
    ["rules", "verdict", "board"]
        .iter()
        .for_each(|name| assert_eq!(column(&again, name), column(&first, name)));
}

#[test]
fn doubtful_readings_and_skipped_types_are_named() {
    let place = Place::new();
    place.write("in/zeros.txt", "110\n220\n");
    place.write("in/commas.csv", "3,1,\n4,2,\n3,1,\n4,2,\n");
    place.write("in/other.map", "AB\nBA\n");
    let ran = place
        .run("solve in")
        .exits(0)
        .says("0 as a kind")
        .says("ignored the blanks")
        .says("(.map)");
    assert_eq!(column(&ran.out, "verdict"), "no yes");
    place.run("explain in/zeros.txt").exits(0).says("0 as a kind");

    let ran = place.pipe("ABAB\nAA/BB\n", "solve - --format line").exits(0);
    assert_eq!(column(&ran.out, "verdict"), "no yes");
    let ran = place.run("generate llk --mask 0110/1111 --kinds 1 --count 1").exits(0);
    assert_eq!(ran.out, "2 4\n*AA*\nAAAA\n0 0\n");
}

#[test]
fn gzip_may_be_padded_with_zeros_but_not_with_junk() {
    let (place, member) = (Place::new(), gzip(b"AB/BA\n"));
    place.write("padded.gz", [&member[..], &member, &[0; 20_000]].concat());
    assert_eq!(place.run("judge padded.gz").exits(0).out, "no\nno\n");
    place.write("junk.gz", [&member[..], b"\0\0 what follows is no member"].concat());
    place.run("judge junk.gz").exits(1);
}

#[test]
fn a_blank_row_among_blank_cells_gets_a_note() {
    Place::new().pipe("7,,7\n,,\n1,,1\n", "judge").exits(0).says("a row of blanks as empty cells");
}

/// A packed file is read by one thread, line by line where need be, so it is the reference.
#[test]
fn a_large_file_that_is_read_in_blocks_gives_the_same_rows_and_messages() {
    let place = Place::new();
    let faults = [("", ""), ("\n", "\n\n"), ("A", "?"), ("\n", " \r\n"), ("\n", "\n12 12\n")];
    for (game, line_end) in [("matrix", "\n"), ("matrix", "\r\n"), ("llk", "\n")] {
        let clean = place
            .run(&format!("generate {game} --count 40000 --seed 1"))
            .out
            .replace('\n', line_end);
        let stretches = clean
            .as_bytes()
            .chunks(clean.len() / 5 + 1)
            .map(|bytes| str::from_utf8(bytes).unwrap());
        let text: String =
            stretches.zip(faults).map(|(text, (from, to))| text.replacen(from, to, 1)).collect();
        place.write("big", &text);
        place.write("big.gz", gzip(text.as_bytes()));
        let plain = place.run("solve big.gz");
        let messages = |ran: &Ran| {
            ran.err
                .replace("big.gz", "big")
                .lines()
                .filter(|line| line.starts_with("big"))
                .collect::<String>()
        };
        for threads in [1, 4] {
            let ran = place.run(&format!("solve big --threads {threads}")).exits(plain.code);
            assert!(ran.out == plain.out.replace("big.gz,", "big,"), "{game}");
            assert_eq!(messages(&ran), messages(&plain));
        }
    }
}

/// `pzstd` starts its files with a frame to skip, whose first byte is the letter P.
#[test]
fn a_large_packed_file_is_never_read_as_plain_text() {
    let place = Place::new();
    let plain = place.run("generate matrix --count 4e4 --seed 1").exits(0).out;
    let packed = zstd::encode_all(plain.as_bytes(), 1).unwrap();
    let length = (packed.len() as u32).to_le_bytes();
    assert!(packed.len() > 500_000, "it is too small to be read in blocks");
    place.write("boards.in.zst", [b"P\x2a\x4d\x18\x04\0\0\0", &length[..], &packed].concat());
    let answers = place.run("judge boards.in.zst").exits(0).out;
    assert!(answers.lines().count() == 40_000 && answers == place.pipe(&plain, "judge").out);
}
