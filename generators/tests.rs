use super::*;
use crate::base::testing::Seen;
use crate::lianliankan::{Gravity, Rules};
use crate::matrix::shortcuts::{Race, race, region};
use crate::matrix::turns;
use std::collections::BTreeSet;

fn boards(game: Game, options: &Options, count: u64) -> Vec<Puzzle> {
    let generator = Generator::new(game, options, 1).unwrap();
    (1..=count).map(|index| generator.board(index).unwrap()).collect()
}

fn family(name: &str) -> Options {
    Options { family: Some(name.into()), ..Options::default() }
}

fn values(puzzles: &[Puzzle], of: impl Fn(&crate::puzzle::Facts) -> usize) -> Vec<usize> {
    puzzles.iter().map(|puzzle| of(&puzzle.facts())).collect::<BTreeSet<_>>().into_iter().collect()
}

#[test]
fn every_family_is_valid_varied_and_repeatable() {
    for game in Game::ALL {
        for about in about_families(game) {
            let puzzles = boards(game, &family(about.name), 12);
            #[cfg(feature = "batch")]
            assert!(
                crate::input::files::strict::validate(game, &game.judge_input(&puzzles)[..])
                    .is_ok(),
                "{}",
                about.name
            );
            assert!(
                puzzles.iter().map(Puzzle::to_string).collect::<BTreeSet<_>>().len() > 8,
                "{}",
                about.name
            );
            assert_eq!(boards(game, &family(about.name), 2), puzzles[..2]);
            for puzzle in &puzzles {
                assert!(about.only.is_none_or(|only| puzzle.verdict(u64::MAX) == only), "{puzzle}");
                assert!(
                    !matches!(puzzle, Puzzle::LianLianKan(board, _) if board.odd_kind().is_some())
                );
            }
        }
    }
}

#[test]
fn the_matrix_families_are_what_they_say() {
    let of = |name: &str| {
        boards(Game::Matrix, &family(name), 10)
            .into_iter()
            .map(|puzzle| puzzle.to_string().parse().unwrap())
    };
    assert!(of("long").all(|board| turns(&board) >= Some(25)));
    assert_eq!(
        of("long").map(|board| crate::matrix::solve(&board)).collect::<BTreeSet<_>>().len(),
        2
    );
    let long: BTreeSet<String> =
        boards(Game::Matrix, &family("long"), 60).iter().map(Puzzle::to_string).collect();
    assert!(long.iter().filter(|board| turns(&board.parse().unwrap()) > Some(40)).count() >= 6);
    assert!(of("feint").all(|board| matches!(race(&board), Race::Lost(_))));
    assert!(of("standoff").all(|board| board.agents & !region(&board) == 0));
    let floors = of("standoff").map(|board| board.open);
    assert!(floors.collect::<BTreeSet<_>>().len() > 8);
    assert!(of("maze").all(|board| region(&board) == board.open && board.walls() == 32));
}

#[test]
fn the_card_families_are_what_they_say() {
    use crate::lianliankan::analysis::openings;
    use crate::lianliankan::players::lucky_games;
    use crate::lianliankan::{Board, reference, solve};
    let of = |name: &str| {
        boards(Game::LianLianKan, &family(name), 10)
            .into_iter()
            .map(|puzzle| puzzle.to_string().parse::<Board>().unwrap())
    };
    let (inside, outside) = (Rules::default(), Rules::new(true, Gravity::None));
    assert!(of("trap").all(|board| lucky_games(&board, inside, 1, &Stop::new()) == 0));
    assert!(of("tight").all(|board| (1..=2).contains(&openings(&board, inside).len())));
    assert!(
        of("border").all(|board| solve(&board, inside, u64::MAX).verdict
            != solve(&board, outside, u64::MAX).verdict)
    );
    let turns_twice = |board: &Board| {
        reference::moves(board, inside)
            .all(|step| reference::link(board, inside, step).unwrap().len() == 2)
    };
    assert!(of("detour").all(|board| turns_twice(&board)));
    let is_deep = |board: &Board| {
        let cause = crate::lianliankan::Cause::of(board, inside);
        board.cards() == board.cells().len() && cause == crate::lianliankan::Cause::Exhausted
    };
    assert!(of("deep").all(|board| is_deep(&board)) && of("deep").any(|board| board.cards() == 12));
}

#[test]
fn mixed_is_balanced_over_verdicts() {
    for game in Game::ALL {
        let puzzles = boards(game, &family("mixed"), 30);
        for verdict in game.verdicts().into_iter().filter(|&verdict| verdict != Verdict::Unknown) {
            assert!(
                puzzles.iter().filter(|puzzle| puzzle.verdict(u64::MAX) == verdict).count() >= 8,
                "{verdict}"
            );
        }
    }
}

#[test]
fn the_defaults_cover_the_statement() {
    let matrix = boards(Game::Matrix, &Options::default(), 3000);
    assert_eq!(values(&matrix, |facts| facts.walls), Vec::from_iter(32..=40));
    assert_eq!(values(&matrix, |facts| facts.phones.unwrap()), [1, 2, 3, 4]);
    let cards = boards(Game::LianLianKan, &Options::default(), 50_000);
    assert_eq!(values(&cards, |facts| facts.rows), Vec::from_iter(2..=10));
    assert_eq!(values(&cards, |facts| facts.kinds.unwrap()), [1, 2, 3, 4]);
    assert_eq!(values(&cards, |facts| facts.cards.unwrap()), Vec::from_iter((2..=100).step_by(2)));
}

#[test]
fn scatter_favours_no_square() {
    let (count, mut walls, mut runners) = (64_000, [0_u32; 64], [0_u32; 64]);
    for puzzle in boards(Game::Matrix, &Options::default(), count) {
        for (square, cell) in puzzle.to_string().replace('/', "").bytes().enumerate() {
            walls[square] += u32::from(cell == b'#');
            runners[square] += u32::from(cell == b'M');
        }
    }
    // Five standard deviations.
    assert!(walls.iter().all(|count| count.abs_diff(36_000) < 630), "{walls:?}");
    assert!(runners.iter().all(|count| count.abs_diff(1000) < 160), "{runners:?}");
}

#[test]
fn a_mask_keeps_its_stones_and_its_marked_shape() {
    for (mask, shape) in [("#.../...#", "#xxx/xxx#"), ("#XX./.XX#", "#xx*/*xx#")] {
        let options = Options { mask: Some(mask.parse().unwrap()), ..Options::default() };
        for puzzle in boards(Game::LianLianKan, &options, 20) {
            assert_eq!(puzzle.to_string().replace(char::is_alphabetic, "x"), shape);
        }
    }
}

#[test]
fn a_wanted_verdict_holds_under_the_same_rules() {
    let small = Options {
        rows: Some(4.into()),
        cols: Some(4.into()),
        kinds: Some(6.into()),
        copies: Some(2),
        ..Options::default()
    };
    let options =
        Options { verdict: Some(Verdict::Yes), rules: Rules::new(true, Gravity::Down), ..small };
    for puzzle in boards(Game::LianLianKan, &options, 30) {
        let Puzzle::LianLianKan(board, rules) = puzzle else { panic!("{puzzle}") };
        assert!(crate::lianliankan::reference::is_clearable(&board, rules));
    }
}

#[test]
fn an_unambiguous_board_has_one_verdict_under_both_border_rules() {
    for puzzle in boards(Game::LianLianKan, &Options { unambiguous: true, ..family("mixed") }, 40) {
        let outside = Puzzle::LianLianKan(
            puzzle.to_string().parse().unwrap(),
            Rules::new(true, Gravity::None),
        );
        assert_eq!(puzzle.verdict(u64::MAX), outside.verdict(u64::MAX), "{puzzle}");
    }
}

#[test]
fn any_options_are_refused_or_met() {
    let met = [Seen::default(), Seen::default()];
    crate::base::testing::for_cases(1, 3000, |rng| {
        let mut span = |most: usize| {
            rng.one_in(2).then(|| Span { low: rng.below(most), high: rng.below(most + 2) })
        };
        let matrix = Options { walls: span(64), phones: span(34), ..Options::default() };
        let cards = Options {
            rows: span(6),
            cols: span(34),
            kinds: span(8),
            cards: span(30),
            ..Options::default()
        };
        let cards = Options { copies: rng.one_in(3).then(|| rng.below(7)), ..cards };
        let has = |span: Option<Span>, value: usize| {
            span.is_none_or(|span| (span.low..=span.high).contains(&value))
        };
        for (game, options) in [(Game::Matrix, matrix), (Game::LianLianKan, cards)] {
            let Ok(generator) = Generator::new(game, &options, 1) else { continue };
            met[game as usize].add();
            let resolved = Generator::new(game, &generator.resolved_options(), 1).unwrap();
            assert_eq!(resolved.board(7), generator.board(7), "{options:?}");
            let facts = generator.board(rng.bits()).unwrap().facts();
            let [phones, cards, kinds] =
                [facts.phones, facts.cards, facts.kinds].map(Option::unwrap_or_default);
            assert!(has(options.walls, facts.walls) && has(options.phones, phones), "{options:?}");
            assert!(has(options.rows, facts.rows) && has(options.cols, facts.cols), "{options:?}");
            assert!(
                has(options.cards, cards)
                    && (options.copies.is_some() || has(options.kinds, kinds)),
                "{options:?}"
            );
        }
    });
    met.iter().for_each(|met| met.at_least(200));
}
