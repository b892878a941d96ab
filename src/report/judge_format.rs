//! Boards written as the contests' judges give them to a solution.

use crate::{Game, Puzzle};

impl Game {
    /// What stands before and after `count` boards in the judge's input.
    pub(crate) fn judge_frame(self, count: u64) -> (String, &'static str) {
        match self {
            Self::Matrix => (format!("{count}\n"), ""),
            Self::LianLianKan => (String::new(), "0 0\n"),
        }
    }

    /// A whole input file for the judge.
    pub(crate) fn judge_input(self, puzzles: &[Puzzle]) -> Vec<u8> {
        let (head, tail) = self.judge_frame(puzzles.len() as u64);
        let mut text = head.into_bytes();
        puzzles.iter().for_each(|puzzle| puzzle.write_for_judge(&mut text));
        text.extend_from_slice(tail.as_bytes());
        text
    }
}

impl Puzzle {
    /// Appends the board as it stands among others in the judge's input.
    pub(crate) fn write_for_judge(&self, out: &mut Vec<u8>) {
        if let Self::LianLianKan(board, _) = self {
            out.extend_from_slice(format!("{} {}\n", board.rows(), board.cols()).as_bytes());
        }
        self.write_rows(b'\n', out);
        out.extend_from_slice(if self.game() == Game::Matrix { b"\n\n" } else { b"\n" });
    }
}
