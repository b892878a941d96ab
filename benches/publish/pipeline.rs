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
const RUNS: usize = 15;

/// Each command, and the boards that it solves.
const COMMANDS: [(&str, u64); 10] = [
    ("judge huge.in", 3_000_000),
    ("solve huge.in", 3_000_000),
    ("solve small", 100_000),
    ("survey matrix --count 3e6 --seed 1 --out out", 3_000_000),
    ("survey matrix --count 1 --seed 1 --out out", 1),
    ("survey matrix --count 1e7 --seed 1 --out out --no-verdicts", 10_000_000),
    ("survey llk --count 1e6 --seed 1 --out out", 1_000_000),
    ("survey llk --count 1 --seed 1 --out out", 1),
    ("survey llk --count 1e7 --seed 1 --out out --no-verdicts", 10_000_000),
    ("survey llk --preset shisen-8x18 --count 2000 --seed 1 --out out --no-verdicts", 2000),
];

#[derive(Serialize)]
pub struct Row {
    command: &'static str,
    /// Microseconds a board.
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
    let [reading, writing] = boardsift::internals::serial_seconds();
    fs::write(PROBE, serde_json::to_vec(&[reading, writing, peak.context("no peak memory")?])?)?;
    Ok(code)
}

pub fn measure(scratch: &Path) -> Result<Vec<Row>> {
    fs::write(
        scratch.join("huge.in"),
        boardsift("generate matrix --count 3e6 --seed 1", scratch)?,
    )?;
    boardsift("generate matrix --count 1e5 --seed 1 --out small", scratch)?;
    Command::new("sync").status()?;
    let measure = |(command, boards): (&'static str, u64)| {
        eprintln!("{command}");
        // The fastest of several runs is the one least disturbed by the rest of the machine.
        let mut best = [[f64::MAX; 4]; 2];
        for (slot, cores) in ["0", "0,1"].into_iter().enumerate().cycle().take(2 * RUNS) {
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
