//! Regenerates `benchmarks.csv`, `dealing.csv`, `pipeline.csv` and `proofs.csv` in `results/`.

mod dealing;
mod pipeline;
mod proofs;
mod solvers;

use anyhow::{Context, Result, ensure};
use clap::Parser;
use std::path::Path;
use std::process::{Command, ExitCode};

const BOARDSIFT: &str = env!("CARGO_BIN_EXE_boardsift");

#[derive(Parser)]
struct Args {
    /// An outside solution to time too; GAME is matrix, inside or outside
    #[arg(long, value_name = "GAME:NAME=PATH")]
    peer: Vec<solvers::Peer>,
    /// Write only this table
    #[arg(long, value_parser = ["benchmarks", "dealing", "pipeline", "proofs"])]
    only: Option<String>,
    /// Cargo passes this
    #[arg(long, hide = true)]
    bench: bool,
}

fn main() -> Result<ExitCode> {
    if std::env::args().nth(1).as_deref() == Some(pipeline::PROBE) {
        return pipeline::probe();
    }
    let args = Args::parse();
    let (scratch, results) =
        (tempfile::tempdir()?, Path::new(env!("CARGO_MANIFEST_DIR")).join("results"));
    let is_wanted = |table: &str| args.only.as_deref().is_none_or(|only| only == table);
    if is_wanted("benchmarks") {
        write(&results.join("benchmarks.csv"), &solvers::measure(&args.peer, scratch.path())?)?;
    }
    if is_wanted("dealing") {
        write(&results.join("dealing.csv"), &dealing::measure(scratch.path())?)?;
    }
    if is_wanted("pipeline") {
        write(&results.join("pipeline.csv"), &pipeline::measure(scratch.path())?)?;
    }
    if is_wanted("proofs") {
        write(&results.join("proofs.csv"), &proofs::measure()?)?;
    }
    Ok(ExitCode::SUCCESS)
}

fn write(path: &Path, rows: &[impl serde::Serialize]) -> Result<()> {
    let mut table = csv::Writer::from_path(path)?;
    rows.iter().try_for_each(|row| table.serialize(row))?;
    table.flush()?;
    print!("{}", std::fs::read_to_string(path)?);
    Ok(())
}

/// What boardsift prints for these arguments, which are split at spaces.
fn boardsift(arguments: &str, dir: &Path) -> Result<Vec<u8>> {
    let run = Command::new(BOARDSIFT)
        .args(arguments.split_whitespace())
        .current_dir(dir)
        .output()
        .context("cannot run boardsift")?;
    ensure!(
        run.status.success(),
        "boardsift {arguments}: {}",
        String::from_utf8_lossy(&run.stderr)
    );
    Ok(run.stdout)
}

fn rounded(number: f64, decimals: i32) -> f64 {
    (number * 10_f64.powi(decimals)).round() / 10_f64.powi(decimals)
}
