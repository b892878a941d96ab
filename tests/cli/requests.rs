//! The pipeline without files against the program, and the rules of a request.

use crate::*;
use boardsift::ErrorKind;
use boardsift::pipeline::{self, Engine, Request, Settings};

/// `options` are `NAME=TEXT`, or a switch's name.
fn request(command: pipeline::Command, options: &str) -> Result<Request, boardsift::Error> {
    let mut settings = Settings::new(command);
    for option in options.split_whitespace() {
        match option.split_once('=').unwrap_or((option, "true")) {
            ("path", path) => settings.add_path(path),
            (name, text) => settings.set(name, text)?,
        };
    }
    settings.request()
}

#[test]
fn texts_in_memory_give_the_programs_rows_and_page() {
    use pipeline::Command::{Solve, Survey};
    let texts = [
        (
            "pack.yaml",
            "- {name: One, rows: 3, cols: 4, kinds: 3}\n- {grid: [AB, BA]}\n- {rows: 1}\n",
        ),
        ("boards.txt", "A title\nAB\nBA\n\nAAB\nCC\n\nAA\nBB\n"),
    ];
    let place = Place::new();
    texts.iter().for_each(|(name, text)| place.write(name, text));
    let cases = [
        (
            Survey,
            "survey",
            "levels=pack.yaml count=40 seed=1 gravity=up+left with=name at-least=0.9",
        ),
        (Survey, "survey", "game=matrix count=3000 seed=2 shard=2/3 walls=40 with=turns"),
        (Survey, "survey", "game=llk preset=shisen-6x14 inside count=20 seed=3 games=7"),
        (Solve, "solve", "path=boards.txt outside with=luck,solution"),
    ];
    for (command, word, options) in cases {
        let flags = format!(" {options}").replace(' ', " --");
        let flags = flags.replace("--game=", "").replace("--path=", "");
        let ran = place.run(&format!("{word} {flags} --force --out run"));
        // It must survive being sent.
        let sent = serde_json::to_string(&request(command, options).unwrap()).unwrap();
        let (request, mut csv) = (serde_json::from_str(&sent).unwrap(), Vec::new());
        let summary = Engine::new().write_to(&mut csv).run_texts(&request, &texts).unwrap();
        assert_eq!(String::from_utf8(csv).unwrap(), place.read("run/verdicts.csv"), "{options}");
        assert!(summary.page() == place.read("run/report.html"), "{options}");
        assert_eq!(i32::from(summary.findings() > 0), ran.code, "{options}");
    }
}

#[test]
fn options_that_contradict_each_other_are_refused_by_name() {
    let cases = [
        ("game=matrix count=5 precision=0.1", "`count` or `precision`"),
        ("game=matrix count=0", "`count` must be at least 1"),
        ("game=llk inside outside", "`inside` or `outside`"),
        ("game=llk padding=1", "`padding` is for levels"),
        ("game=llk at-least=0.5", "`at-least` is for levels"),
        ("levels=pack.csv rows=4", "leave out `rows`"),
        ("levels=pack.csv verdict=yes", "leave out `verdict`"),
        ("levels=pack.csv game=matrix", "belong to lianliankan"),
        ("seed=1", "name a `game`"),
        ("game=llk check", "no option \"check\""),
    ];
    for (options, words) in cases {
        let error = request(pipeline::Command::Survey, options).unwrap_err();
        assert!(error.kind() == ErrorKind::Options && error.to_string().contains(words), "{error}");
    }
}

#[test]
fn an_error_keeps_what_the_system_said() {
    let missing = Place::new().path("missing.in");
    let error = Engine::new().read(boardsift::run::Files::new([missing])).unwrap_err();
    assert_eq!(
        (error.kind(), error.io_kind()),
        (ErrorKind::Io, Some(std::io::ErrorKind::NotFound))
    );
}
