//! Times boardsift, its reference solvers and outside programs on the same seeded boards.

use crate::{BOARDSIFT, boardsift, rounded};
use anyhow::{Result, ensure};
use boardsift::lianliankan::{Gravity, Rules};
use boardsift::tuning::{judge_input, read, reference_verdict};
use boardsift::{Puzzle, Verdict};
use serde::Serialize;
use std::fs::{self, File};
use std::path::Path;
use std::process::Command;
use std::time::{Duration, Instant};

/// A program that takes longer than this over its boards gets no figure.
const PATIENCE: Duration = Duration::from_secs(5);

const BUDGET: u64 = 2_000_000;

struct Corpus {
    name: &'static str,
    /// For `generate`.
    options: &'static str,
    /// As in the `rules` column.
    rules: &'static str,
    boards: usize,
    /// How many of them the slower programs get.
    few: usize,
    /// Whether exhaustive search finishes.
    has_reference: bool,
}

const fn corpus(
    name: &'static str,
    options: &'static str,
    rules: &'static str,
    boards: usize,
    few: usize,
) -> Corpus {
    Corpus { name, options, rules, boards, few, has_reference: false }
}

const FULL: &str = "llk --rows 10 --cols 10 --cards 100 --kinds 4";
const CORPORA: [Corpus; 13] = [
    Corpus { has_reference: true, ..corpus("scatter", "matrix", "", 2_000_000, 500) },
    Corpus { has_reference: true, ..corpus("maze", "matrix --family maze", "", 500_000, 300) },
    Corpus {
        has_reference: true,
        ..corpus("small", "llk --rows 3-5 --cols 3-5 --cards 8-12 --kinds 4", "", 500_000, 20_000)
    },
    corpus("full", FULL, "", 200_000, 2000),
    corpus("full-outside", FULL, "outside", 100_000, 5000),
    corpus("knot", "llk --family knot --rows 10 --cols 10", "", 10_000, 500),
    corpus("tight", "llk --family tight --rows 10 --cols 10", "", 1000, 200),
    corpus("shisen-8x18", "llk --preset shisen-8x18", "outside", 2000, 0),
    corpus("shisen-9x16", "llk --preset shisen-9x16", "outside", 2000, 0),
    corpus("kshisen", "llk --preset kshisen", "outside gravity-down", 1000, 0),
    corpus("onet-3", "llk --preset onet", "outside gravity-down", 300, 0),
    corpus("6x14-left", "llk --preset shisen-6x14", "outside gravity-left", 500, 0),
    corpus("onet-4", "llk --preset onet", "outside gravity-left", 20, 0),
];

#[derive(Clone)]
pub struct Peer {
    game: String,
    name: String,
    path: String,
}

impl std::str::FromStr for Peer {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let parts =
            text.split_once(':').and_then(|(game, rest)| Some((game, rest.split_once('=')?)));
        let known = parts.filter(|(game, _)| ["matrix", "inside", "outside"].contains(game));
        let (game, (name, path)) =
            known.ok_or("expected matrix:NAME=PATH, inside:NAME=PATH or outside:NAME=PATH")?;
        Ok(Self { game: game.into(), name: name.into(), path: path.into() })
    }
}

/// Times are microseconds a board. Only the solvers called in this process have a distribution.
#[derive(Default, Serialize)]
pub struct Row {
    corpus: &'static str,
    program: String,
    boards: usize,
    mean: Option<f64>,
    median: Option<f64>,
    p99: Option<f64>,
    worst: Option<f64>,
    unknown: Option<usize>,
    /// Answers that differ from the library's.
    differences: Option<usize>,
    note: &'static str,
}

pub fn measure(peers: &[Peer], scratch: &Path) -> Result<Vec<Row>> {
    let mut rows = Vec::new();
    for corpus in &CORPORA {
        eprintln!("{}", corpus.name);
        let first = rows.len();
        measure_corpus(corpus, peers, scratch, &mut rows)?;
        rows[first..].iter_mut().for_each(|row| row.corpus = corpus.name);
    }
    Ok(rows)
}

fn measure_corpus(
    corpus: &Corpus,
    peers: &[Peer],
    scratch: &Path,
    rows: &mut Vec<Row>,
) -> Result<()> {
    let rules: Rules = corpus.rules.parse()?;
    let text = boardsift(
        &format!("generate {} --seed 1 --count {} --format judge", corpus.options, corpus.boards),
        scratch,
    )?;
    let under_rules = |puzzle: Puzzle| match puzzle {
        Puzzle::LianLianKan(board, _) => Puzzle::LianLianKan(board, rules),
        other => other,
    };
    let puzzles: Vec<Puzzle> = read(text, false).flatten().map(under_rules).collect();
    let (row, verdicts) = time_each("library", &puzzles, |puzzle| puzzle.verdict(BUDGET));
    let unknown = Some(verdicts.iter().filter(|&&verdict| verdict == Verdict::Unknown).count());
    rows.push(Row { unknown, note: "solving alone; each time includes reading the clock", ..row });
    if rules.gravity != Gravity::None {
        // `judge` has no budget, and might never finish.
        return Ok(());
    }

    let is_matrix = corpus.options.starts_with("matrix");
    let kernels: &[&str] = if is_matrix { &["avx512", "avx2", "portable"] } else { &[""] };
    for kernel in kernels {
        let version =
            Command::new(BOARDSIFT).env("BOARDSIFT_SIMD", kernel).arg("--version").output()?.stdout;
        if String::from_utf8_lossy(&version).contains(kernel) {
            let mut judge = Command::new(BOARDSIFT);
            judge.env("BOARDSIFT_SIMD", kernel).args(["judge", "--threads", "1"]);
            judge.args(rules.outside.then_some("--outside"));
            let row = time_program(
                format!("boardsift {kernel}").trim(),
                &mut judge,
                &puzzles,
                &verdicts,
                scratch,
            )?;
            ensure!(
                row.differences.unwrap_or(0) == 0,
                "the program and the library differ on {}",
                corpus.name
            );
            rows.push(row);
        }
    }

    let (few, expected) = (&puzzles[..corpus.few], &verdicts[..corpus.few]);
    if corpus.has_reference {
        let (row, plain) = time_each("reference", few, reference_verdict);
        ensure!(plain == expected, "the solver and the reference differ on {}", corpus.name);
        rows.push(Row { differences: Some(0), note: "solving alone", ..row });
    }
    let game = match (is_matrix, rules.outside) {
        (true, _) => "matrix",
        (false, false) => "inside",
        (false, true) => "outside",
    };
    for peer in peers.iter().filter(|peer| peer.game == game && corpus.few > 0) {
        rows.push(time_program(&peer.name, &mut Command::new(&peer.path), few, expected, scratch)?);
    }
    Ok(())
}

fn time_each(
    name: &str,
    puzzles: &[Puzzle],
    solve: impl Fn(&Puzzle) -> Verdict,
) -> (Row, Vec<Verdict>) {
    let timed = |puzzle: &Puzzle| {
        let start = Instant::now();
        (solve(puzzle), start.elapsed().as_secs_f64() * 1e6)
    };
    let (verdicts, mut times): (Vec<Verdict>, Vec<f64>) = puzzles.iter().map(timed).unzip();
    times.sort_by(f64::total_cmp);
    let [median, p99, worst] =
        [50, 99, 100].map(|percent| Some(rounded(times[(times.len() - 1) * percent / 100], 3)));
    let mean = Some(rounded(times.iter().sum::<f64>() / times.len() as f64, 3));
    (
        Row {
            program: name.into(),
            boards: puzzles.len(),
            mean,
            median,
            p99,
            worst,
            ..Row::default()
        },
        verdicts,
    )
}

/// The whole process from start to exit, as the median of three runs.
fn time_program(
    name: &str,
    command: &mut Command,
    puzzles: &[Puzzle],
    expected: &[Verdict],
    scratch: &Path,
) -> Result<Row> {
    let (input, output) = (scratch.join("boards.in"), scratch.join("boards.out"));
    fs::write(&input, judge_input(puzzles))?;
    let row = Row {
        program: name.into(),
        boards: puzzles.len(),
        note: "whole process",
        ..Row::default()
    };
    let mut times = Vec::new();
    for _ in 0..3 {
        command.stdin(File::open(&input)?).stdout(File::create(&output)?);
        let (start, mut child) = (Instant::now(), command.spawn()?);
        while child.try_wait()?.is_none() {
            if start.elapsed() > PATIENCE {
                child.kill().and_then(|()| child.wait())?;
                return Ok(Row { note: "did not finish in 5 s", ..row });
            }
            std::thread::sleep(Duration::from_micros(200));
        }
        times.push(start.elapsed());
    }
    times.sort();
    let answers = fs::read_to_string(output)?;
    let right = answers
        .lines()
        .zip(expected)
        .filter(|(line, verdict)| line.trim_end() == verdict.judge_line())
        .count();
    let mean = rounded(times[1].as_secs_f64() * 1e6 / puzzles.len() as f64, 3);
    Ok(Row { mean: Some(mean), differences: Some(puzzles.len() - right), ..row })
}
