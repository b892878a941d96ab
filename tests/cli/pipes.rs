//! Pipes at either end, and signals that are not meant for us.

use crate::*;
use rustix::process::Signal;
use std::io::{BufRead, BufReader, Write};

#[test]
fn judge_answers_each_board_before_the_next_is_sent() {
    let matrix = "AA.M...P\n".to_owned() + &"########\n".repeat(7);
    let talks: [&[(&str, &str)]; 6] = [
        &[("2 2\nAB\nBA\n", "no"), ("2 2\r\nAA\r\n**\r\n", "yes"), ("2 2\nAAA\nBB\n", "invalid")],
        &[
            (&format!("2\n{matrix}"), "You can escape."),
            (&format!("\n{matrix}"), "You can escape."),
        ],
        &[("AB/BA\n", "no"), ("AA/BB\n", "yes")],
        &[("AB\nBA\n\n", "no"), ("Level two\nAA\nBB\n\n", "yes")],
        &[("1,2\n2,1\n\n", "no"), ("1,1\n2,2\n\n", "yes")],
        &[("board,rules\nABAB/CDCD,\n", "no"), ("ABAB/CDCD,outside\n", "yes")],
    ];
    for (talk, threads) in talks.into_iter().zip([1, 2].into_iter().cycle()) {
        let place = Place::new();
        let mut child = place.start(&format!("judge --threads {threads}"));
        let (sender, answers) = std::sync::mpsc::channel();
        let mut lines = BufReader::new(child.stdout.take().unwrap()).lines();
        std::thread::spawn(move || lines.try_for_each(|line| sender.send(line.unwrap())));
        for (board, expected) in talk {
            // In two parts, with a pause that must not be taken for the board's end.
            for part in <[&str; 2]>::from(board.split_at(board.len() - 2)) {
                child.stdin.as_mut().unwrap().write_all(part.as_bytes()).unwrap();
                std::thread::sleep(std::time::Duration::from_millis(30));
            }
            assert_eq!(
                answers.recv_timeout(std::time::Duration::from_secs(60)).as_deref(),
                Ok(*expected),
                "{board:?}"
            );
        }
        child.wait().unwrap();
        assert_eq!(answers.iter().count(), 0);
    }
}

#[test]
fn a_run_that_waits_on_its_pipe_stops_with_a_partial_summary() {
    let place = Place::new();
    let mut child = place.start("solve - --out out");
    let mut input = child.stdin.take().unwrap();
    input.write_all("AA/BB\n".repeat(30).as_bytes()).unwrap();
    wait_until(|| {
        fs::read_to_string(place.path("out/verdicts.csv"))
            .is_ok_and(|rows| rows.contains("stdin,30,"))
    });
    signal(&child, Signal::INT);
    assert_eq!(child.wait().unwrap().code(), Some(130));
    assert!(place.read("out/summary.csv").ends_with(",partial,,,30,,,,\n"));
}

#[test]
fn an_ignored_signal_stays_ignored() {
    let script = "mkfifo in; nohup boardsift solve in --out out > /dev/null & exec 3> in
        until [ -e out/tally.json ]; do sleep 0.05; done
        kill -HUP $!; sleep 0.2; echo AA/BB >&3; exec 3>&-; wait $!";
    Place::new().shell(script).exits(0);
}

#[test]
fn a_closed_pipe_ends_only_the_work_that_was_for_its_reader() {
    let place = Place::new();
    let code = |line: &str| {
        let mut child = place.start(line);
        drop(child.stdout.take());
        child.wait().unwrap().code().unwrap()
    };
    assert_eq!(code("generate matrix --seed 1 --count 1e12"), 0);
    assert_eq!(code("survey --count 2.5e1 --out both"), 0);
    assert_eq!(rows(&place.read("both/lianliankan/verdicts.csv")).len(), 25);
    assert_eq!(code("solve both/matrix/verdicts.csv --expect escape --out gate"), 1);
    assert_eq!(code("solve both/matrix/verdicts.csv --expect escape"), 1);
    assert_eq!(code("fuzz matrix -- true"), 1);
}

#[test]
fn fuzz_spares_a_child_that_it_inherited() {
    let place = Place::new();
    place
        .shell("bash -c 'exec boardsift fuzz matrix -- true > >(tee log)'")
        .exits(1)
        .says("Wrong answer");
}
