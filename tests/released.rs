//! A program written against release 0.1.0. It must compile and pass unchanged in every later one.

use boardsift::generators::{Generator, Options, Span};
use boardsift::lianliankan::{self, DEFAULT_BUDGET, Gravity, Move, Outcome, Rules};
use boardsift::{Error, Game, Puzzle, Verdict, matrix};
use std::fmt::{Debug, Display};
use std::hash::Hash;
use std::panic::{RefUnwindSafe, UnwindSafe};
use std::str::FromStr;

const KSHISEN: Rules = Rules::new(true, Gravity::Down);

fn plain<T: Clone + Debug + Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + 'static>() {}
fn value<T: Eq + Hash + Display + FromStr<Err = Error>>() {}
fn stored<T: Copy + serde::Serialize + serde::de::DeserializeOwned>() {}
fn ordered<T: Ord + Hash + Display>() {}

#[test]
fn the_types_have_their_traits() {
    plain::<(Error, Game, Puzzle, Verdict, Generator, Options, Span, Outcome, Move, Rules, Gravity)>(
    );
    plain::<(matrix::Board, lianliankan::Board)>();
    let _ = [
        value::<Game>,
        value::<Rules>,
        value::<Gravity>,
        value::<matrix::Board>,
        value::<lianliankan::Board>,
    ];
    let _ = [
        stored::<Game>,
        stored::<Verdict>,
        stored::<Rules>,
        stored::<Gravity>,
        ordered::<Game>,
        ordered::<Verdict>,
    ];
    let text = r#"{"outside":true,"gravity":"down"}"#;
    assert_eq!(serde_json::to_string(&KSHISEN).unwrap(), text);
    assert!(matches!(serde_json::from_str(text), Ok(KSHISEN)));
    assert_eq!(
        serde_json::to_string(&(Game::LianLianKan, Verdict::Yes)).unwrap(),
        r#"["lianliankan","yes"]"#
    );
}

#[test]
fn the_functions_give_their_results() -> Result<(), Box<dyn std::error::Error>> {
    let board: lianliankan::Board = "ABA/CBC".parse()?;
    assert_eq!(
        [board.rows(), board.cols(), board.cards(), board.stones(), board.kinds()],
        [2, 3, 6, 0, 3]
    );
    let Outcome { verdict, moves, nodes, .. } = lianliankan::solve(&board, KSHISEN, DEFAULT_BUDGET);
    let Move { from, to, .. } = moves[0];
    assert!(verdict == Verdict::Yes && moves.len() == 3 && from < to && nodes <= DEFAULT_BUDGET);
    assert_eq!("AB/C".parse::<lianliankan::Board>().unwrap_err().row(), Some(1));

    let board: matrix::Board =
        "AA.M...P/########/########/########/########/########/########/########".parse()?;
    assert_eq!((matrix::solve(&board), matrix::turns(&board)), (Verdict::Escape, Some(4)));
    assert_eq!(
        (board.walls(), board.phones(), Puzzle::Matrix(board).game()),
        (56, 1, Game::Matrix)
    );
    assert_eq!(
        (Verdict::Escape.name(), Verdict::Escape.judge_line()),
        ("escape", "You can escape.")
    );

    let mut options = Options::preset("kshisen")?;
    let Options {
        family: None,
        verdict: None,
        walls: None,
        phones: None,
        cards: None,
        mask: None,
        ..
    } = options
    else {
        panic!("{options:?}")
    };
    (options.rows, options.cols, options.kinds) =
        (Some(2.into()), Some((4..=4).into()), Some("2".parse()?));
    (options.copies, options.budget, options.rules.gravity) = (Some(2), 1000, Gravity::Left);
    let Puzzle::LianLianKan(board, rules) =
        Generator::new(Game::LianLianKan, &options, 1)?.board(1)?
    else {
        panic!()
    };
    assert_eq!((board.cards(), rules.to_string().as_str()), (8, "outside gravity-left"));
    assert_ne!(Puzzle::LianLianKan(board, rules).verdict(options.budget), Verdict::Unknown);
    Ok(())
}
