//! Plays a deal to its end on hints. It needs no feature:
//!
//! ```text
//! cargo run --no-default-features --example hints
//! ```

use boardsift::generators::{Generator, Options};
use boardsift::lianliankan::{Cause, DEFAULT_BUDGET, Play, Solver};
use boardsift::{Error, Game, Puzzle, Verdict};

fn main() -> Result<(), Error> {
    let deals = Generator::new(Game::LianLianKan, &Options::preset("kshisen")?, 1)?;
    let Puzzle::LianLianKan(board, rules) = deals.board(1)? else {
        unreachable!("we named the game")
    };
    let (mut play, mut solver) = (Play::new(board, rules), Solver::new(DEFAULT_BUDGET));
    let verdict = loop {
        match solver.hint(&play) {
            Ok(hint) => {
                let choices = play.moves().len();
                println!("{hint} of {choices} moves, turning at {:?}", play.play(hint)?.corners);
            }
            Err(verdict) => break verdict,
        }
    };
    match verdict {
        Verdict::Yes => println!("Cleared."),
        Verdict::No => println!("Lost: {:?}", Cause::of(play.board(), play.rules())),
        _ => println!("Undecided."),
    }
    Ok(())
}
