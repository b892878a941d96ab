//! Criterion benchmarks of each stage. Every one checks its answers first.

#![allow(missing_docs, reason = "criterion_group! defines a public function")]

use boardsift::generators::{Generator, Options};
use boardsift::tuning::{judge_input, read, reference_verdict};
use boardsift::{Game, Puzzle, Verdict};
use criterion::{BatchSize, Criterion, Throughput, criterion_group, criterion_main};
use std::hint::black_box;

/// Each corpus's name, game, options, and number of boards.
fn corpora() -> Vec<(&'static str, Game, Options, u64)> {
    let with = |change: fn(&mut Options)| {
        let mut options = Options::default();
        change(&mut options);
        options
    };
    let preset = |name: &str| Options::preset(name).expect("it is a preset");
    let full = with(|options| {
        (options.rows, options.cols, options.copies) = (Some(10.into()), Some(10.into()), Some(2))
    });
    vec![
        ("scatter", Game::Matrix, Options::default(), 20_000),
        ("maze", Game::Matrix, with(|options| options.family = Some("maze".into())), 20_000),
        ("small", Game::LianLianKan, with(|options| options.cards = Some((6..=12).into())), 5000),
        ("full", Game::LianLianKan, full, 5000),
        ("knot", Game::LianLianKan, with(|options| options.family = Some("knot".into())), 1000),
        ("shisen-8x18", Game::LianLianKan, preset("shisen-8x18"), 50),
        ("kshisen", Game::LianLianKan, preset("kshisen"), 10),
    ]
}

fn stages(criterion: &mut Criterion) {
    for (name, game, options, count) in corpora() {
        let generator = Generator::new(game, &options, 1).expect("the options are valid");
        let generate = || {
            (1..=count)
                .map(|index| generator.board(index).expect("it turns up"))
                .collect::<Vec<Puzzle>>()
        };
        let solve = |puzzles: &[Puzzle]| {
            puzzles.iter().map(|puzzle| puzzle.verdict(u64::MAX)).collect::<Vec<Verdict>>()
        };
        let puzzles = generate();
        let text = judge_input(&puzzles);
        let written = |puzzle: &Puzzle| puzzle.to_string();
        assert!(
            read(text.clone(), false)
                .flatten()
                .map(|puzzle| written(&puzzle))
                .eq(puzzles.iter().map(written))
        );

        let mut group = criterion.benchmark_group(name);
        group.sample_size(10).throughput(Throughput::Elements(count));
        group.bench_function("generate", |bench| bench.iter(generate));
        group.bench_function("parse", |bench| {
            bench.iter_batched(
                || text.clone(),
                |text| read(text, false).map(black_box).count(),
                BatchSize::LargeInput,
            );
        });
        group.bench_function("solve", |bench| bench.iter(|| solve(&puzzles)));
        if game == Game::Matrix || name == "small" {
            let few = &puzzles[..50];
            let plainly = || few.iter().map(reference_verdict).collect::<Vec<Verdict>>();
            assert_eq!(plainly(), solve(few));
            group
                .throughput(Throughput::Elements(50))
                .bench_function("reference", |bench| bench.iter(plainly));
        }
        group.finish();
    }
}

fn pipeline(criterion: &mut Criterion) {
    let dir = tempfile::tempdir().expect("there is a temporary folder");
    let mut group = criterion.benchmark_group("survey");
    group.sample_size(10).throughput(Throughput::Elements(200_000));
    for game in ["matrix", "lianliankan"] {
        let mut survey = std::process::Command::new(env!("CARGO_BIN_EXE_boardsift"));
        survey
            .args(["survey", game, "--count", "200000", "--seed", "1", "--force", "--out"])
            .arg(dir.path());
        group.bench_function(game, |bench| {
            bench.iter(|| assert!(survey.output().is_ok_and(|run| run.status.success())))
        });
    }
    group.finish();
}

criterion_group!(benches, stages, pipeline);
criterion_main!(benches);
