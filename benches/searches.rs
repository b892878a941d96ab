//! Regenerates `results/searches.csv`: what each search of Lian Lian Kan is worth, found by leaving
//! it out on the boards that it is for.

use boardsift::generators::{Generator, Options};
use boardsift::lianliankan::{Board, DEFAULT_BUDGET, Rules};
use boardsift::tuning::{Search, solve_without};
use boardsift::{Game, Puzzle, Verdict};
use std::error::Error;
use std::fmt::Write;
use std::time::Instant;

/// Each time is the best of so many.
const ROUNDS: usize = 3;

struct Corpus {
    name: &'static str,
    /// As `NAME=VALUE`, for the generator and the rules.
    options: &'static str,
    boards: u64,
    budget: u64,
    searches: &'static [Search],
}

/// 9x16, with four stones in the middle.
macro_rules! around_stones {
    ($gravity:literal) => {
        concat!(
            "kinds=35 copies=4 outside=true gravity=",
            $gravity,
            " mask=................/................/................/.......##......./",
            ".......##......./................/................/................/................"
        )
    };
}

const CORPORA: [Corpus; 7] = {
    use Search::*;
    [
        Corpus {
            name: "full",
            options: "rows=10 cols=10 cards=100 kinds=4",
            boards: 200_000,
            budget: DEFAULT_BUDGET,
            searches: &[PackedGreedy],
        },
        Corpus {
            name: "knot",
            options: "family=knot rows=10 cols=10",
            boards: 3000,
            budget: DEFAULT_BUDGET,
            searches: &[PackedPositions],
        },
        Corpus {
            name: "shisen-8x18",
            options: "rows=8 cols=18 kinds=36 copies=4 outside=true",
            boards: 2000,
            budget: DEFAULT_BUDGET,
            searches: &[BitSlicedPlayouts, Pairing],
        },
        Corpus {
            name: "kshisen",
            options: "rows=8 cols=18 kinds=36 copies=4 outside=true gravity=down",
            boards: 1000,
            budget: 200_000,
            searches: &[Playouts, Stacks, Skyline, Beam, SkylineSweep],
        },
        Corpus {
            name: "onet-3",
            options: "rows=9 cols=16 kinds=36 copies=4 outside=true gravity=down",
            boards: 400,
            budget: 200_000,
            searches: &[Playouts, Stacks, Skyline, Beam, SkylineSweep],
        },
        Corpus {
            name: "stones",
            options: around_stones!("down"),
            boards: 150,
            budget: DEFAULT_BUDGET,
            searches: &[DepthFirst, GridSweep],
        },
        Corpus {
            name: "stones-left",
            options: around_stones!("left"),
            boards: 6,
            budget: 3 * DEFAULT_BUDGET,
            searches: &[GridSweep],
        },
    ]
};

fn deals(corpus: &Corpus) -> Result<Vec<(Board, Rules)>, Box<dyn Error>> {
    let mut options = Options::default();
    for (name, text) in corpus.options.split(' ').filter_map(|word| word.split_once('=')) {
        assert!(options.set(name, text)? || options.rules.set(name, text)?, "{name}");
    }
    let generator = Generator::new(Game::LianLianKan, &options, 1)?;
    let deal = |index| match generator.board(index)? {
        Puzzle::LianLianKan(board, rules) => Ok((board, rules)),
        _ => Err("expected Lian Lian Kan".into()),
    };
    (1..=corpus.boards).map(deal).collect()
}

/// What solving a corpus took.
#[derive(Clone, Copy, Default)]
struct Cost {
    micros_a_board: f64,
    nodes: u64,
    unknown: usize,
}

fn measure(deals: &[(Board, Rules)], budget: u64, left_out: Option<Search>) -> Cost {
    let (start, mut cost) = (Instant::now(), Cost::default());
    for (board, rules) in deals {
        let outcome = solve_without(board, *rules, budget, left_out);
        cost.nodes += outcome.nodes;
        cost.unknown += usize::from(outcome.verdict == Verdict::Unknown);
    }
    Cost { micros_a_board: start.elapsed().as_secs_f64() * 1e6 / deals.len() as f64, ..cost }
}

fn main() -> Result<(), Box<dyn Error>> {
    let mut table = "corpus,boards,budget,left_out,micros,slowdown,nodes,unknown\n".to_owned();
    for corpus @ Corpus { name, boards, budget, searches, .. } in &CORPORA {
        let deals = deals(corpus)?;
        let cases = Vec::from_iter([None].into_iter().chain(searches.iter().copied().map(Some)));
        // The cases take turns, so that a slow spell of the machine does not fall on one alone.
        let rounds = [(); ROUNDS].map(|()| {
            Vec::from_iter(cases.iter().map(|&left_out| measure(&deals, *budget, left_out)))
        });
        let best = |case: usize| {
            rounds.iter().map(|round| round[case].micros_a_board).fold(f64::MAX, f64::min)
        };
        for (case, left_out) in cases.iter().enumerate() {
            let Cost { nodes, unknown, .. } = rounds[0][case];
            let (search, micros) = (left_out.map_or("", <&str>::from), best(case));
            let slowdown = micros / best(0);
            writeln!(
                table,
                "{name},{boards},{budget},{search},{micros:.2},{slowdown:.2},{nodes},{unknown}"
            )?;
        }
    }
    print!("{table}");
    Ok(std::fs::write(concat!(env!("CARGO_MANIFEST_DIR"), "/results/searches.csv"), table)?)
}
