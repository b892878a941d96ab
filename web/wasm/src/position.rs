//! A game in play, as JavaScript holds it between calls.

use boardsift::embed::{MatrixPlay, Notation, from_columns, replayed, spell_solution};
use boardsift::lianliankan::{Link, Move, Play};
use boardsift::{Error, ErrorKind, Game, Puzzle};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

/// A row and a column from 0, in the grid as its level writes it.
pub type Cell = (usize, usize);

/// The `game`, `board` and `rules` columns. A game of Matrix that no board can hold, because the agents
/// are to move or two things share a square, also has the last board that could, and the steps since.
/// The last is the `solution` column, if moves that clear it are known.
#[derive(Serialize, Deserialize)]
pub struct Position(
    Game,
    String,
    String,
    Option<(String, Vec<(Cell, Cell)>)>,
    #[serde(default)] String,
);

pub fn puzzle_of(play: &Play) -> Puzzle {
    Puzzle::LianLianKan(play.board().clone(), play.rules())
}

pub enum State {
    Cards(Play),
    Chase(MatrixPlay),
}

impl Position {
    pub fn of(puzzle: &Puzzle) -> Self {
        Self::with_solution(puzzle, &[])
    }

    pub fn with_solution(puzzle: &Puzzle, solution: &[Move]) -> Self {
        Self(puzzle.game(), puzzle.to_string(), puzzle.rules_text(), None, spell_solution(solution))
    }

    /// Its moves, if they clear this puzzle. JavaScript may have had them from anywhere.
    pub fn solution_of(&self, puzzle: &Puzzle) -> Vec<Move> {
        replayed(puzzle, &self.4)
    }

    /// `None` in the middle of a turn of Matrix.
    pub fn puzzle(&self) -> Result<Option<Puzzle>, Error> {
        let Self(game, board, rules, None, _) = self else { return Ok(None) };
        from_columns(*game, rules, board).map(Some)
    }

    pub fn state(&self) -> Result<State, Error> {
        if let Some(Puzzle::LianLianKan(board, rules)) = self.puzzle()? {
            return Ok(State::Cards(Play::new(board, rules)));
        }
        let (start, steps) = self.3.clone().unwrap_or((self.1.clone(), Vec::new()));
        let start = MatrixPlay::new(start.parse()?);
        steps.into_iter().try_fold(start, |game, step| game.after(step)).map(State::Chase)
    }

    /// The position that `step` led to from this one, given the game after it.
    pub fn after_step(self, step: (Cell, Cell), game: &MatrixPlay) -> Self {
        if let Some(board) = game.as_board() {
            return Self::of(&Puzzle::Matrix(board));
        }
        let (start, mut steps) = self.3.unwrap_or((self.1, Vec::new()));
        steps.push(step);
        Self(Game::Matrix, game.to_string(), self.2, Some((start, steps)), String::new())
    }
}

/// The library counts cells from inside the padding, and a game from its own grid's corner.
pub fn inner_cell((row, col): Cell, notation: &Notation) -> Result<Cell, Error> {
    let inner = row.checked_sub(notation.padding).zip(col.checked_sub(notation.padding));
    inner.ok_or_else(|| Error::new(ErrorKind::IllegalMove, "that cell is in the padding"))
}

pub fn own_cell((row, col): (isize, isize), notation: &Notation) -> Value {
    json!([row, col].map(|at| at + notation.padding as isize))
}

pub fn link_json(link: &Link, notation: &Notation) -> Value {
    let [from, to] =
        [link.cards.from, link.cards.to].map(|(row, col)| (row as isize, col as isize));
    let own = |cell| own_cell(cell, notation);
    let corners = Value::from_iter(link.corners.iter().copied().map(own));
    json!({ "from": own(from), "to": own(to), "corners": corners })
}

pub fn step_json((from, to): (Cell, Cell)) -> Value {
    json!({ "from": from, "to": to, "corners": [] })
}
