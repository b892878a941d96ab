use super::*;
use crate::base::rng::SeededRng;
use crate::base::testing::{Seen, for_cases};
use crate::lianliankan::board::KINDS;
use crate::lianliankan::reference;
use crate::lianliankan::testing::{any_iced_board, any_rules, with_obstacles};

const AMPLE: u64 = 1_000_000;

fn verify(board: &Board, rules: Rules, proof: &str) -> Result<(), Failure> {
    checker::verify(board, rules, proof, &mut Work::new(AMPLE, &Stop::new()))
}

/// A full board, on which the proofs are longer than on a small one.
fn any_deal(rng: &mut SeededRng) -> (Board, Rules) {
    let (rows, cols, copies) = (rng.between(2, 6), 2 * rng.between(2, 4), rng.pick(&[4, 4, 4, 6]));
    let mut cells = Vec::from_iter((0..rows * cols).map(|card| KINDS[card / copies]));
    rng.shuffle(&mut cells);
    let board = Board::from_symbols(cols, cells);
    (
        if rng.one_in(4) { with_obstacles(board, rng) } else { board },
        Rules::new(rng.one_in(5), Gravity::None),
    )
}

#[test]
fn the_checker_agrees_with_the_reference_under_every_rule() {
    for_cases(1, 1500, |rng| {
        let (board, rules) = (any_iced_board(5, 14, rng), any_rules(rng));
        let is_clearable = reference::is_clearable(&board, rules);
        assert_eq!(
            checker::is_clearable(&board, rules, &mut Work::new(AMPLE, &Stop::new())),
            Ok(is_clearable),
            "{board:?} {rules}"
        );
        let puzzle = Puzzle::LianLianKan(board, rules);
        assert_eq!(
            prove(&puzzle, AMPLE).is_some(),
            !is_clearable && rules.gravity == Gravity::None,
            "{puzzle:?}"
        );
        let statuses = [Verdict::No, Verdict::Yes]
            .map(|claimed| verdict(&puzzle, claimed, "", "", AMPLE).status);
        assert_eq!(
            [statuses[usize::from(is_clearable)], statuses[usize::from(!is_clearable)]],
            [Status::Checked, Status::Refuted]
        );
    });
}

#[test]
fn every_no_has_a_proof_that_holds_by_its_logic_alone() {
    let with_clauses = Seen::default();
    for_cases(2, 3000, |rng| {
        let (board, rules) = if rng.one_in(3) {
            (any_iced_board(7, 30, rng), Rules::default())
        } else {
            any_deal(rng)
        };
        let puzzle = Puzzle::LianLianKan(board.clone(), rules);
        if puzzle.verdict(AMPLE) == Verdict::No {
            let proof = prove(&puzzle, AMPLE).unwrap();
            assert_eq!(verify(&board, rules, &proof), Ok(()), "{puzzle:?} {proof}");
            // Without the seal, no checksum stands in for the logic.
            let steps = Vec::from_iter(proof.split(' ').skip(1));
            assert_eq!(verify(&board, rules, &steps.join(" ")), Ok(()), "{puzzle:?} {proof}");
            let unfinished = verify(&board, rules, &steps[..steps.len() - 1].join(" "));
            assert!(unfinished.is_err(), "{puzzle:?} {proof}");
            proof.contains("clause:").then(|| with_clauses.add());
        }
    });
    with_clauses.at_least(20);
}

/// Drops, doubles or swaps a step or an item, or puts another cell or sign in one.
fn mutate(steps: &mut Vec<String>, cells: usize, rng: &mut SeededRng) {
    let (at, other) = (rng.below(steps.len()), rng.below(steps.len()));
    let (word, list) = steps[at].split_once(':').unwrap();
    let (mut word, mut items) =
        (word.to_owned(), Vec::from_iter(list.split('+').map(str::to_owned)));
    let item = rng.below(items.len());
    match rng.below(7) {
        0 if steps.len() > 1 => return drop(steps.remove(at)),
        1 => return steps.swap(at, other),
        2 if items.len() > 1 => drop(items.remove(item)),
        3 => items.push(items[item].clone()),
        4 => {
            items[item] =
                items[item].strip_prefix('!').map_or(format!("!{}", items[item]), str::to_owned)
        }
        5 => word = rng.pick(&["knot", "odd"]).to_owned(),
        _ => items[item] = rng.below(cells).to_string(),
    }
    steps[at] = format!("{word}:{}", items.join("+"));
}

/// The proofs are those of lost boards, which one swap, the ring outside or a thaw makes clearable.
/// They go without their seals, so that only their logic stands in the way.
#[test]
fn no_proof_of_a_board_that_can_be_won_is_accepted() {
    let tried = Seen::default();
    for_cases(3, 1500, |rng| {
        let (lost, rules) = any_deal(rng);
        let Some(proof) = prove(&Puzzle::LianLianKan(lost.clone(), rules), AMPLE) else { return };
        for _ in 0..6 {
            let (mut cells, size) = (lost.cells().to_vec(), lost.cells().len());
            cells.swap(rng.below(size), rng.below(size));
            let (board, rules) = match rng.below(4) {
                0 => (lost.clone(), Rules::new(true, Gravity::None)),
                1 => (Board::from_symbols(lost.cols(), lost.cells().to_vec()), rules),
                _ => (lost.with_cells(cells), rules),
            };
            let outcome = lianliankan::solve(&board, rules, AMPLE);
            if outcome.verdict == Verdict::Yes {
                assert_eq!(checker::replay(&board, rules, &outcome.moves), Ok(()));
                let mut steps: Vec<String> = proof.split(' ').skip(1).map(str::to_owned).collect();
                for _ in 0..5 {
                    assert!(
                        verify(&board, rules, &steps.join(" ")).is_err(),
                        "{board:?} {rules} {steps:?}"
                    );
                    mutate(&mut steps, size, rng);
                    tried.add();
                }
            }
        }
    });
    tried.at_least(500);
}

#[test]
fn odd_counts_are_proved_on_the_board_and_in_a_pocket() {
    for board in ["AAA", "AAAAAAAAAAAAAAA#AAAAAAAAAAAAAAA"] {
        let (board, rules): (Board, _) = (board.parse().unwrap(), Rules::default());
        let proof = prove(&Puzzle::LianLianKan(board.clone(), rules), 1000).unwrap();
        assert!(proof.contains(" odd:") && verify(&board, rules, &proof).is_ok(), "{proof}");
    }
    let mixed = verify(&"AABB".parse().unwrap(), Rules::default(), "odd:0+1+2");
    assert!(format!("{mixed:?}").contains("one kind"), "{mixed:?}");
    for proof in [
        "odd:0",
        "odd:0+0+1",
        "odd:0+1",
        "knot:0+1",
        "knot:",
        "knot:9",
        "clause:!0-1",
        "clause:",
        "",
    ] {
        assert!(verify(&"AA".parse().unwrap(), Rules::default(), proof).is_err(), "{proof}");
    }
}

#[test]
fn the_checker_agrees_with_the_reference_on_matrix() {
    use crate::generators::{Generator, Options};
    use crate::matrix::reference::{Position, Values};
    let seen: [Seen; 3] = Default::default();
    for_cases(4, 300, |rng| {
        let family = Some(rng.pick(&["scatter", "maze"]).to_owned());
        let options = Options { family, ..Options::default() };
        let generator = Generator::new(crate::Game::Matrix, &options, rng.bits()).unwrap();
        let Puzzle::Matrix(board) = generator.board(1).unwrap() else { unreachable!() };
        let expected = Values::new(&board).outcome(Position::start(&board)).0;
        assert_eq!(search_matrix(&board, AMPLE).map(|(found, _)| found), Ok(expected), "{board}");
        seen[checker::fate(&board) as usize].add();
    });
    seen.iter().for_each(|seen| seen.at_least(20));
}

/// A verdict can survive a wrong slide, but a long game seldom does.
#[test]
fn the_checker_replays_the_games_of_larger_boards_under_any_movement() {
    let replayed = Seen::default();
    for_cases(5, 600, |rng| {
        let (board, rules) = (any_iced_board(9, 60, rng), any_rules(rng));
        let outcome = lianliankan::solve(&board, rules, 2000);
        if outcome.verdict == Verdict::Yes {
            assert_eq!(checker::replay(&board, rules, &outcome.moves), Ok(()), "{board:?} {rules}");
            replayed.add();
        }
    });
    replayed.at_least(200);
}
