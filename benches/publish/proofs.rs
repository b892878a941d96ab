//! Proves and checks every `no` of some corpora, and times that beside solving them.

use crate::rounded;
use anyhow::Result;
use boardsift::check::{self, Status};
use boardsift::generators::{Generator, Options};
use boardsift::lianliankan::DEFAULT_BUDGET;
use boardsift::{Game, Verdict};
use rayon::prelude::*;
use serde::Serialize;
use std::time::Instant;

/// Times are seconds, added up over the threads.
#[derive(Serialize)]
pub struct Row {
    corpus: &'static str,
    boards: u64,
    no: usize,
    checked: usize,
    solving: f64,
    proving: f64,
    checking: f64,
    median_bytes: usize,
    most_bytes: usize,
}

fn timed<T>(work: impl FnOnce() -> T) -> (T, f64) {
    let start = Instant::now();
    (work(), start.elapsed().as_secs_f64())
}

pub fn measure() -> Result<Vec<Row>> {
    let corpora =
        [("contest", Options::default(), 1_000_000), ("onet", Options::preset("onet")?, 100_000)];
    let measure = |(corpus, options, boards): (&'static str, Options, u64)| {
        let generator = Generator::new(Game::LianLianKan, &options, 1)?;
        let puzzles =
            (1..=boards).map(|index| generator.board(index)).collect::<Result<Vec<_>, _>>()?;
        let solved: Vec<_> =
            puzzles.par_iter().map(|puzzle| timed(|| puzzle.verdict(DEFAULT_BUDGET))).collect();
        let lost =
            puzzles.par_iter().zip(&solved).filter(|(_, (verdict, _))| *verdict == Verdict::No);
        let proofs = lost.map(|(puzzle, _)| {
            let (proof, proving) =
                timed(|| check::prove(puzzle, DEFAULT_BUDGET).unwrap_or_default());
            let (found, checking) =
                timed(|| check::verdict(puzzle, Verdict::No, "", &proof, DEFAULT_BUDGET));
            (proof.len(), !proof.is_empty() && found.status == Status::Checked, proving, checking)
        });
        let mut proofs: Vec<_> = proofs.collect();
        proofs.sort_by_key(|proof| proof.0);
        Ok(Row {
            corpus,
            boards,
            no: proofs.len(),
            checked: proofs.iter().filter(|proof| proof.1).count(),
            solving: rounded(solved.iter().map(|timed| timed.1).sum(), 3),
            proving: rounded(proofs.iter().map(|proof| proof.2).sum(), 3),
            checking: rounded(proofs.iter().map(|proof| proof.3).sum(), 3),
            median_bytes: proofs[proofs.len() / 2].0,
            most_bytes: proofs[proofs.len() - 1].0,
        })
    };
    corpora.into_iter().map(measure).collect()
}
