//! Deals that are proved clearable beside those that are mended, and holes beside stones. All on one thread.

use crate::{boardsift, rounded};
use anyhow::{Context, Result};
use serde::Serialize;
use std::collections::HashMap;
use std::fs;
use std::path::Path;
use std::time::Instant;

const PRESETS: [&str; 3] = ["onet", "onet-3", "onet-4"];
const DEALS: usize = 200;
const GAMES: usize = 50;
const SHAPES: usize = 500;

#[derive(Serialize)]
pub struct Row {
    deals: String,
    way: &'static str,
    milliseconds: f64,
    /// Half the cells in which a deal differs from the uniform one that it was made of.
    swaps: Option<f64>,
    /// Those of the `near` player, in a game.
    shuffles: Option<f64>,
}

pub fn measure(scratch: &Path) -> Result<Vec<Row>> {
    let mut rows = Vec::new();
    for preset in PRESETS {
        for (way, flags) in [("proved", "--verdict yes"), ("mended", "--mend")] {
            rows.push(clearable_deals(preset, way, flags, scratch)?);
        }
    }
    let shapes = gaps_of_shapes(scratch)?;
    let gaps = [
        ("stones", "stone_cells", "fill"),
        ("stop", "hole_cells", "stop"),
        ("skip", "hole_cells", "skip"),
    ];
    for (way, key, holes) in gaps {
        let level = |gaps| serde_json::json!({ "rows": 8, "cols": 10, "kinds": 18, "copies": 4, "outside": true, "gravity": "down", "holes": holes, key: gaps });
        fs::write(
            scratch.join("gaps.json"),
            serde_json::to_vec(&Vec::from_iter(shapes.iter().map(level)))?,
        )?;
        fs::write(
            scratch.join("gaps.csv"),
            boardsift("generate llk --levels gaps.json --seed 1", scratch)?,
        )?;
        let (_, milliseconds) = timed("solve gaps.csv --budget 1e6", SHAPES, scratch)?;
        rows.push(Row {
            deals: "8x10 with gaps, solved".into(),
            way,
            milliseconds,
            swaps: None,
            shuffles: None,
        });
    }
    Ok(rows)
}

/// For each shape, a tenth of the cells of an 8x10 board, drawn uniformly.
fn gaps_of_shapes(scratch: &Path) -> Result<Vec<Vec<[usize; 2]>>> {
    let command = format!(
        "generate llk --rows 8 --cols 10 --cards 72 --count {SHAPES} --seed 1 --format csv"
    );
    // A row of the text has 11 characters, with the `/` after it.
    let gaps =
        |board: &String| board.match_indices('*').map(|(at, _)| [at / 11, at % 11]).collect();
    Ok(column(&boardsift(&command, scratch)?, "board")?.iter().map(gaps).collect())
}

fn clearable_deals(preset: &str, way: &'static str, flags: &str, scratch: &Path) -> Result<Row> {
    let command = format!("generate llk --preset {preset} --count {DEALS} --seed 1");
    let (dealt, milliseconds) = timed(&format!("{command} {flags}"), DEALS, scratch)?;
    let uniform = column(&boardsift(&command, scratch)?, "board")?.concat();
    let changed = uniform
        .bytes()
        .zip(column(&dealt, "board")?.concat().bytes())
        .filter(|(a, b)| a != b)
        .count();
    let swaps = (way == "mended").then(|| rounded(changed as f64 / 2.0 / DEALS as f64, 1));
    fs::write(scratch.join("dealt.csv"), dealt)?;
    let played = boardsift(&format!("solve dealt.csv --budget 0 --games {GAMES}"), scratch)?;
    let shuffles = column(&played, "shuffles")?
        .iter()
        .map(|mean| mean.parse::<f64>())
        .sum::<Result<f64, _>>()?;
    let shuffles = Some(rounded(shuffles / DEALS as f64, 2));
    Ok(Row { deals: preset.to_owned(), way, milliseconds, swaps, shuffles })
}

/// What the command prints, and the milliseconds that it takes for each of its deals.
fn timed(command: &str, deals: usize, scratch: &Path) -> Result<(Vec<u8>, f64)> {
    let start = Instant::now();
    let printed = boardsift(&format!("{command} --threads 1"), scratch)?;
    Ok((printed, rounded(start.elapsed().as_secs_f64() * 1e3 / deals as f64, 3)))
}

fn column(table: &[u8], name: &str) -> Result<Vec<String>> {
    let rows = csv::Reader::from_reader(table).into_deserialize::<HashMap<String, String>>();
    rows.map(|row| row?.remove(name).context("no such column")).collect()
}
