//! `judge`, `generate`, `validate` and `explain`.

use crate::*;

#[test]
fn judge_gives_the_known_answers_with_every_kernel() {
    let (place, mut corpora) = (Place::new(), 0);
    for entry in walkdir::WalkDir::new(data("corpora")).into_iter().map(Result::unwrap) {
        let path = entry.path();
        if path.extension().is_none_or(|extension| extension != "in") {
            continue;
        }
        corpora += 1;
        let rules = path.parent().unwrap().file_name().unwrap().to_str().unwrap();
        let outside = if rules.contains("outside") { "--outside" } else { "" };
        let gravity = rules.split_once("gravity-").map_or("none", |(_, way)| way);
        for kernel in ["portable", "avx2", "avx512"] {
            let mut command = place.command(&format!("judge {outside} --gravity {gravity}"));
            command.env("BOARDSIFT_SIMD", kernel);
            let ran = finish(command, &fs::read_to_string(path).unwrap()).exits(0);
            assert_eq!(
                ran.out,
                fs::read_to_string(path.with_extension("ans")).unwrap(),
                "{path:?}"
            );
        }
    }
    assert_eq!(corpora, 9);
}

#[test]
fn turns_match_the_known_ones() {
    for name in ["rare", "roomy"] {
        let ran =
            Place::new().run(&format!("solve DATA/corpora/matrix/{name}.in --with turns")).exits(0);
        let found: String = rows(&ran.out)
            .iter()
            .map(|row| format!("{},{}\n", row["verdict"], row["turns"]))
            .collect();
        assert_eq!(
            found,
            fs::read_to_string(data(&format!("corpora/matrix/{name}.turns"))).unwrap()
        );
    }
}

#[test]
fn the_version_names_the_kernel_and_a_bad_cap_is_refused() {
    let place = Place::new();
    for (cap, code, words) in [("portable", 0, "portable"), ("sse9", 2, "BOARDSIFT_SIMD")] {
        let mut command = place.command("--version");
        command.env("BOARDSIFT_SIMD", cap);
        finish(command, "").exits(code).says(words);
    }
    place.run("completions bash").exits(0).says("survey");
}

/// These files are a promise: never regenerate them.
#[test]
fn a_seed_gives_the_same_boards_for_ever() {
    let cases = [
        ("scatter", "matrix"),
        ("maze", "matrix --family maze"),
        ("sweep", "matrix --walls 32-61 --phones 0-9"),
        ("uniform", "lianliankan"),
        ("shisen-6x14", "lianliankan --preset shisen-6x14"),
        ("shapes", "lianliankan --levels DATA/levels/table.csv"),
        ("mask", "lianliankan --mask '#.../....' --cards 2-6 --kinds 1-3"),
    ];
    for (name, options) in cases {
        let ran = Place::new()
            .run(&format!("generate {options} --seed 2026 --count 12 --format judge"))
            .exits(0);
        assert_eq!(
            ran.out,
            fs::read_to_string(data(&format!("golden/{name}.in"))).unwrap(),
            "{name}"
        );
    }
}

#[test]
fn impossible_options_are_refused_with_the_reason() {
    let cases = [
        ("matrix --walls 31", "at least 32"),
        ("matrix --walls 60 --phones 2", "no room"),
        ("matrix --rows 4", "--rows is an option of lianliankan"),
        ("matrix --family knot", "choose from scatter"),
        ("llk --rows 2 --cols 2 --cards 6", "6 cards into 4 cells"),
        ("llk --cards 7", "even"),
        ("llk --copies 3", "pairs"),
        ("llk --rows 33", "32"),
        ("llk --kinds 63", "62"),
        ("llk --family trap --verdict no", "never no"),
        ("llk --verdict escape", "no verdict of"),
        ("llk --rows 2 --cols 2 --kinds 1 --verdict no --count 1", "no board with the verdict no"),
    ];
    for (options, words) in cases {
        assert_eq!(Place::new().run(&format!("generate {options}")).exits(2).says(words).out, "");
    }
}

#[test]
fn generated_files_are_valid_checked_and_never_overwritten_unasked() {
    let place = Place::new();
    for game in ["matrix", "llk"] {
        let generate = format!("generate {game} --count 7 --per-file 3 --out {game}");
        place.run(&generate).exits(0).says("Seed");
        assert_eq!(fs::read_dir(place.path(game)).unwrap().count(), 6);
        place.run(&format!("validate {game} {game}/003.in --kattis")).exits(42).says("1 board");
        assert_eq!(rows(&place.run(&format!("solve {game} --check")).exits(0).out).len(), 7);
        place.run(&generate).exits(2).says("--force");
        place.run(&format!("{generate} --force")).exits(0);
    }
}

#[test]
fn validate_names_the_first_violation() {
    let board = "AAM.....\n........\n........\n........\n########\n########\n########\n########\n";
    let cases = [
        ("matrix", format!("1\n{board}"), "stdin:10: found the end of the file"),
        ("matrix", format!("1\n{}\n", board.replacen('#', ".", 1)), "31 walls"),
        ("matrix", format!("01\n{board}\n"), "stdin:1:"),
        ("matrix", format!("1\n{board}\n\n"), "stdin:11: found more text"),
        ("llk", "2 2\r\nAA\r\n**\r\n0 0\r\n".into(), "CRLF"),
        ("llk", "2 2\nAA\nEE\n0 0\n".into(), "stdin:3:"),
        ("llk", "1 2\nAA\n0 0\n".into(), "from 2 to 10"),
        ("llk", "2 2\nAA \n**\n0 0\n".into(), "stdin:2:"),
        ("llk", "2 2\nAA\n**\n0 0".into(), "expected a line end"),
    ];
    let place = Place::new();
    place.pipe(&format!("1\n{board}\n"), "validate matrix").exits(0);
    for (game, text, words) in cases {
        place.pipe(&text, &format!("validate {game}")).exits(1).says(words);
        place.pipe(&text, &format!("validate {game} --kattis")).exits(43);
    }
}

#[test]
fn explain_gives_moves_with_corners_or_a_cause() {
    let place = Place::new();
    let json = |line: &str| {
        serde_json::from_str::<serde_json::Value>(&place.run(line).exits(0).out).unwrap()
    };
    assert_eq!(
        json("explain 'A#A/###' --outside --json")["moves"][0]["corners"],
        serde_json::json!([[0, 1], [0, 3]])
    );
    assert_eq!(json("explain ABCC/BADD --json")["marked"].as_array().unwrap().len(), 4);
    place.run("explain AB/BA").exits(0).says("no opening move");
    place
        .run("explain DATA/inputs/level-odd-kind.txt")
        .exits(0)
        .says("kind 17 appears 3 times")
        .says("[17]");
    let standoff = json("explain DATA/inputs/matrix-packed.in --index 2 --json");
    let play = standoff["play"].as_array().unwrap();
    assert_eq!(play.last(), play.get(standoff["repeats"].as_u64().unwrap() as usize));
    place.run("explain DATA/inputs/matrix-packed.in --index 4").exits(2).says("the last is 3");
    place.run("explain DATA/inputs/matrix-one-agent.in").exits(1).says("1 agent");
    place.run("explain levels/one.in").exits(2).says("cannot open");
}

#[test]
fn a_picture_escapes_names_and_spares_its_input() {
    let place = Place::new();
    place.write("level", "<&\n<&\n");
    place.run("explain level --svg level").exits(2).says("is the input");
    place.run("explain level --svg level.svg").exits(0);
    assert!(
        place.read("level.svg").contains(">&lt;</text>")
            && place.read("level.svg").contains(">&amp;</text>")
    );
}

#[test]
fn validate_takes_many_files() {
    let place = Place::new();
    place.write("bad.in", "2 2\nAA\nB.\n0 0\n");
    place.write("good.in", "2 2\nAA\nBB\n0 0\n");
    place.run("validate llk bad.in good.in").exits(1).says("bad.in:3").says("good.in: valid");
    place.run("validate llk good.in good.in --kattis").exits(42);
}
