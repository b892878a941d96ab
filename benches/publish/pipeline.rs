//! Whole commands on one core and on two: time, serial share and peak memory. It needs Linux.

use crate::{boardsift, rounded};
use anyhow::{Context, Result, ensure};
use serde::Serialize;
use std::fs::{self, File};
use std::path::Path;
use std::process::{Command, ExitCode, Stdio};
use std::time::Instant;

/// As the first argument, this makes the benchmark act as boardsift and then report on itself.
pub const PROBE: &str = "probe";
/// Each command is run this often on each number of cores, or until it has taken this many seconds.
/// It is always run twice, since the first run may find its files out of the cache.
const RUNS: usize = 5;
const PATIENCE: f64 = 8.0;

/// Each command, and the boards that it solves or the games that it plays.
const COMMANDS: [(&str, u64); 18] = [
    ("judge huge.in", 3_000_000),
    ("solve huge.in", 3_000_000),
    ("solve small", 100_000),
    ("solve rows/verdicts.csv", 1_000_000),
    ("compare rows rows", 1_000_000),
    ("check chases", 10_000),
    ("check deals", 1000),
    ("survey matrix --count 3e6 --seed 1 --out out", 3_000_000),
    ("survey matrix --count 3e6 --seed 1 --out out --compress", 3_000_000),
    ("survey matrix --count 1 --seed 1 --out out", 1),
    ("survey matrix --count 1e7 --seed 1 --out out --no-verdicts", 10_000_000),
    ("survey llk --count 1e6 --seed 1 --out out", 1_000_000),
    ("survey llk --preset shisen-8x18 --count 2000 --seed 1 --out out --no-verdicts", 2000),
    ("survey llk --preset onet-1 --count 10 --games 1000 --budget 0 --seed 1 --out out", 10_000),
    ("survey llk --preset onet-3 --count 10 --games 1000 --budget 0 --seed 1 --out out", 10_000),
    ("survey --levels 100.json --seed 1 --out out", 100_000),
    ("survey --levels 100.json --count 50 --seed 1 --out out", 5000),
    ("survey --levels 1000.json --count 50 --seed 1 --out out", 50_000),
];

#[derive(Serialize)]
pub struct Row {
    command: &'static str,
    /// Microseconds a board, or a game.
    one_core: f64,
    two_cores: f64,
    speed_up: f64,
    /// Shares of the time on one core. One thread at a time writes, and one reads any one file.
    reading: f64,
    writing: f64,
    peak_mb: f64,
}

/// Runs the command line in this process, and leaves its measurements in a file.
pub fn probe() -> Result<ExitCode> {
    let code = boardsift::cli::main(std::env::args_os().skip(1));
    let status = fs::read_to_string("/proc/self/status")?;
    let peak = status
        .lines()
        .find_map(|line| line.strip_prefix("VmHWM:")?.split_whitespace().next()?.parse().ok());
    let [reading, writing] = boardsift::tuning::serial_seconds();
    fs::write(PROBE, serde_json::to_vec(&[reading, writing, peak.context("no peak memory")?])?)?;
    Ok(code)
}

pub fn measure(scratch: &Path) -> Result<Vec<Row>> {
    fs::write(
        scratch.join("huge.in"),
        boardsift("generate matrix --count 3e6 --seed 1", scratch)?,
    )?;
    boardsift("generate matrix --count 1e5 --seed 1 --out small", scratch)?;
    boardsift("survey matrix --count 1e6 --seed 1 --out rows", scratch)?;
    boardsift("survey matrix --count 1e4 --seed 1 --out chases", scratch)?;
    boardsift("survey llk --preset kshisen --count 1000 --seed 1 --out deals", scratch)?;
    for count in [100, 1000] {
        // Each has its own `max_shuffles`, so that none is the twin of another.
        let shape = |index: usize| serde_json::json!({ "rows": 8, "cols": 10, "kinds": 10 + index % 11, "copies": 4, "outside": true, "max_shuffles": index });
        fs::write(
            scratch.join(format!("{count}.json")),
            serde_json::to_vec(&Vec::from_iter((0..count).map(shape)))?,
        )?;
    }
    Command::new("sync").status()?;
    let measure = |(command, boards): (&'static str, u64)| {
        eprintln!("{command}");
        // The fastest of several runs is the one least disturbed by the rest of the machine.
        let mut best = [[f64::MAX; 4]; 2];
        let start = Instant::now();
        let rounds =
            (0..RUNS).take_while(|&round| round < 2 || start.elapsed().as_secs_f64() < PATIENCE);
        for (slot, cores) in rounds.flat_map(|_| ["0", "0,1"].into_iter().enumerate()) {
            let run = run(command, cores, scratch)?;
            best[slot] = if run[0] < best[slot][0] { run } else { best[slot] };
        }
        let [[one, reading, writing, _], [two, _, _, peak_kb]] = best;
        let [one_core, two_cores] =
            [one, two].map(|seconds| rounded(seconds * 1e6 / boards as f64, 3));
        let [reading, writing] = [reading, writing].map(|seconds| rounded(seconds / one, 4));
        Ok(Row {
            command,
            one_core,
            two_cores,
            speed_up: rounded(one / two, 2),
            reading,
            writing,
            peak_mb: rounded(peak_kb / 1024.0, 1),
        })
    };
    COMMANDS.into_iter().map(measure).collect()
}

/// Seconds in all, reading and writing, and the peak memory in kB. Standard output is a file.
fn run(command: &str, cores: &str, scratch: &Path) -> Result<[f64; 4]> {
    let _ = (fs::remove_dir_all(scratch.join("out")), fs::remove_file(scratch.join("stdout")));
    let mut pinned = Command::new("taskset");
    pinned.args(["-c", cores]).arg(std::env::current_exe()?).arg(PROBE).args(command.split(' '));
    pinned.current_dir(scratch).stdout(File::create(scratch.join("stdout"))?).stderr(Stdio::null());
    let start = Instant::now();
    ensure!(pinned.status().context("cannot run taskset")?.success(), "{command} failed");
    let seconds = start.elapsed().as_secs_f64();
    let [reading, writing, peak]: [f64; 3] =
        serde_json::from_slice(&fs::read(scratch.join(PROBE))?)?;
    Ok([seconds, reading, writing, peak])
}
