//! Checking a verdict without trusting the fast solvers.
//!
//! A solver may be asked for a solution or a proof, but only a small and separate checker says
//! whether that holds. Under movement, and for Matrix, a check is a second and plain search.
//!
//! ```
//! use boardsift::check::{self, Status};
//! use boardsift::{Puzzle, Verdict};
//!
//! let puzzle = Puzzle::LianLianKan("ABCC/BADD".parse()?, Default::default());
//! let proof = check::prove(&puzzle, 1000).unwrap();
//! assert_eq!(check::verdict(&puzzle, Verdict::No, "", &proof, 1000).status, Status::Checked);
//! assert_eq!(check::verdict(&puzzle, Verdict::Yes, "", "", 1000).status, Status::Refuted);
//! # Ok::<(), boardsift::Error>(())
//! ```

mod checker;
#[cfg(test)]
mod tests;

use crate::lianliankan::{self, Board, Gravity, Meter, Move, Rules};
use crate::{Puzzle, Stop, Verdict, matrix};
use checker::{Failure, Fate, Work};

/// What became of a claim.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display)]
#[strum(serialize_all = "lowercase")]
#[non_exhaustive]
pub enum Status {
    /// The verdict is right.
    Checked,
    /// The verdict is wrong, or its evidence does not hold.
    Refuted,
    /// There is nothing to check, or the budget ran out.
    Unchecked,
}

/// A status, with its reason.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Checked {
    /// What became of the claim.
    pub status: Status,
    /// For people. The wording may change.
    pub detail: String,
}

impl Status {
    pub(crate) fn because(self, detail: impl Into<String>) -> Checked {
        Checked { status: self, detail: detail.into() }
    }
}

/// The `proof` column: evidence that a Lian Lian Kan board without movement cannot be cleared. There is
/// none for any other puzzle, or if `budget` runs out.
pub fn prove(puzzle: &Puzzle, budget: u64) -> Option<String> {
    prove_until(puzzle, budget, &Stop::new())
}

/// Whether the moves are legal in turn, and clear the board.
pub(crate) fn clears(board: &Board, rules: Rules, moves: &[Move]) -> bool {
    checker::replay(board, rules, moves).is_ok()
}

pub(crate) fn prove_until(puzzle: &Puzzle, budget: u64, stop: &Stop) -> Option<String> {
    let Puzzle::LianLianKan(board, rules @ Rules { gravity: Gravity::None, .. }) = puzzle else {
        return None;
    };
    let steps = lianliankan::proof_steps(board, *rules, &mut Meter::until(budget, Some(stop)))?;
    Some(checker::sealed(board, *rules, &steps))
}

/// Checks that the puzzle has the `claimed` verdict. `solution` and `proof` are as in those columns, or
/// empty. Each search and each proof gets `budget` nodes.
pub fn verdict(
    puzzle: &Puzzle,
    claimed: Verdict,
    solution: &str,
    proof: &str,
    budget: u64,
) -> Checked {
    Claim { verdict: claimed, solution, proof }.check(puzzle, budget, &Stop::new())
}

pub(crate) struct Claim<'a> {
    pub verdict: Verdict,
    pub solution: &'a str,
    pub proof: &'a str,
}

/// A verdict that the checker stands behind, and how it knows.
type Established = Result<(Verdict, &'static str), Failure>;

impl Claim<'_> {
    pub(crate) fn check(&self, puzzle: &Puzzle, budget: u64, stop: &Stop) -> Checked {
        let established = match puzzle {
            _ if self.verdict == Verdict::Unknown => {
                return Status::Unchecked.because("it claims no verdict");
            }
            _ if self.verdict.game() != puzzle.game() => {
                Err(Failure::Wrong(format!("that is no verdict of {}", puzzle.game().title())))
            }
            Puzzle::Matrix(board) => search_matrix(board, budget),
            Puzzle::LianLianKan(board, rules) => self
                .weigh_evidence(board, *rules, budget, stop)
                .unwrap_or_else(|| find_evidence(board, *rules, budget, stop)),
        };
        match established {
            Ok((verdict, how)) if verdict == self.verdict => Status::Checked.because(how),
            Ok((verdict, how)) => {
                Status::Refuted.because(format!("the verdict is {verdict}: {how}"))
            }
            Err(Failure::Wrong(why)) => Status::Refuted.because(why),
            Err(Failure::TooLong) => Status::Unchecked
                .because(format!("the check used up its budget of {budget} nodes, or its memory")),
            Err(Failure::NoMemory) => Status::Unchecked
                .because(format!("the check was refused memory; {}", crate::base::memory::ADVICE)),
            // A spreadsheet cuts a long cell short, and that says nothing against the verdict.
            Err(Failure::BrokenSeal) => {
                let Checked { status, detail } =
                    Self { proof: "", ..*self }.check(puzzle, budget, stop);
                status.because(format!(
                    "its proof was set aside, since its seal does not fit; {detail}"
                ))
            }
        }
    }

    /// `None` if it comes with none. If it has both sorts, both must hold, which they cannot.
    fn weigh_evidence(
        &self,
        board: &Board,
        rules: Rules,
        budget: u64,
        stop: &Stop,
    ) -> Option<Established> {
        let replayed = (!self.solution.trim().is_empty()).then(|| {
            let moves = Move::parse_line(self.solution);
            let moves =
                moves.map_err(|error| Failure::Wrong(format!("in its solution, {error}")))?;
            checker::replay(board, rules, &moves)
                .map(|()| (Verdict::Yes, "its solution clears the board"))
        });
        let verified = (!self.proof.trim().is_empty()).then(|| {
            checker::verify(board, rules, self.proof, &mut Work::new(budget, stop))
                .map(|()| (Verdict::No, "its proof holds"))
        });
        replayed.into_iter().chain(verified).reduce(Result::and)
    }
}

/// What a solver gives counts only if the checker accepts it.
fn find_evidence(board: &Board, rules: Rules, budget: u64, stop: &Stop) -> Established {
    let outcome = lianliankan::decide(board, rules, Meter::until(budget, Some(stop)), true);
    if outcome.verdict == Verdict::Yes && checker::replay(board, rules, &outcome.moves).is_ok() {
        return Ok((Verdict::Yes, "a solution was found and replayed"));
    }
    let proof = prove_until(&Puzzle::LianLianKan(board.clone(), rules), budget, stop);
    if proof.is_some_and(|proof| {
        checker::verify(board, rules, &proof, &mut Work::new(budget, stop)).is_ok()
    }) {
        return Ok((Verdict::No, "a proof was found and verified"));
    }
    Ok(match checker::is_clearable(board, rules, &mut Work::new(budget, stop))? {
        true => (Verdict::Yes, "a plain search cleared the board"),
        false => (Verdict::No, "a plain search tried every order of moves"),
    })
}

/// Each position of the runner and the agents is a node.
fn search_matrix(board: &matrix::Board, budget: u64) -> Established {
    if (64 - board.walls() as u64).pow(3) > budget {
        return Err(Failure::TooLong);
    }
    let verdict = match checker::fate(board) {
        Fate::Escapes => Verdict::Escape,
        Fate::Survives => Verdict::Trapped,
        Fate::IsCaught => Verdict::Eliminated,
    };
    Ok((verdict, "a plain search valued every position"))
}
