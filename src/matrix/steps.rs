//! A game that is played a piece at a time: the runner, and then each of the agents.

use super::board::SIDE;
use super::reference::{Position, Values};
use super::{Board, play};
use crate::Verdict;
use crate::base::error::{Result, bail};
use crate::base::row_col::RowCol;
use std::fmt;

/// Where a piece stands and where it goes, each as a row and a column from 0. It may stay.
pub type Step = (RowCol, RowCol);

fn step(from: usize, to: usize) -> Step {
    ((from / SIDE, from % SIDE), (to / SIDE, to % SIDE))
}

/// A board and where its pieces have got to.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct MatrixPlay {
    pub(crate) board: Board,
    pub(crate) position: Position,
    /// The agent that has had its step in this turn.
    has_moved: Option<usize>,
}

impl MatrixPlay {
    /// The game before its first step.
    pub fn new(board: Board) -> Self {
        Self { position: Position::start(&board), board, has_moved: None }
    }

    /// Each legal step with the game after it. There is none once the runner is caught or on a phone.
    fn next(&self) -> Vec<(Step, Self)> {
        let (cells, Position { runner, agents, runner_to_move }) =
            (self.board.cells(), self.position);
        let is_over = agents.contains(&runner) || cells[runner] == b'P';
        let movers = if runner_to_move { vec![None] } else { vec![Some(0), Some(1)] };
        let mut next = Vec::new();
        for agent in movers
            .into_iter()
            .filter(|&mover| !is_over && (mover.is_none() || mover != self.has_moved))
        {
            let from = agent.map_or(runner, |agent| agents[agent]);
            let is_near = |to: &usize| {
                (from / SIDE).abs_diff(to / SIDE) + (from % SIDE).abs_diff(to % SIDE) <= 1
            };
            for to in (0..cells.len()).filter(is_near).filter(|&to| cells[to] != b'#') {
                let mut position =
                    Position { runner_to_move: self.has_moved.is_some(), ..self.position };
                *agent.map_or(&mut position.runner, |agent| &mut position.agents[agent]) = to;
                let has_moved = agent.filter(|_| self.has_moved.is_none());
                next.push((step(from, to), Self { position, has_moved, ..self.clone() }));
            }
        }
        next
    }

    /// The legal steps. Either agent may go first.
    pub fn steps(&self) -> Vec<Step> {
        let mut steps = Vec::from_iter(self.next().into_iter().map(|(step, _)| step));
        steps.sort_unstable();
        steps.dedup();
        steps
    }

    /// The game after a step.
    pub fn after(&self, wanted: Step) -> Result<Self> {
        match self.next().into_iter().find(|(step, _)| *step == wanted) {
            Some((_, game)) => Ok(game),
            None => bail!(IllegalMove, "that is no step of a piece whose turn it is"),
        }
    }

    /// The verdict from here on, under best play.
    pub fn verdict(&self) -> Verdict {
        self.value(&Values::new(&self.board)).0
    }

    /// A step that wins soonest for the side whose turn it is, if that side can force a win. It
    /// waits only where no other step is as good.
    pub fn hint(&self) -> Option<Step> {
        let values = Values::new(&self.board);
        let delay_if_won = |(step @ (from, to), game): (Step, Self)| {
            let (verdict, plies) = game.value(&values);
            (verdict == self.position.goal())
                .then(|| ((plies, !game.next().is_empty(), from == to), step))
        };
        let wins = self.next().into_iter().filter_map(delay_if_won);
        wins.min_by_key(|&(delay, _)| delay).map(|(_, step)| step)
    }

    /// The verdict, and the whole moves of either side that follow the one in hand.
    fn value(&self, values: &Values) -> (Verdict, u16) {
        let ends = self.next().into_iter().filter(|_| self.has_moved.is_some());
        let best_for_agents = |&(verdict, plies): &(Verdict, u16)| {
            (verdict != Verdict::Eliminated, verdict != Verdict::Trapped, plies)
        };
        let best = ends.map(|(_, game)| values.value(game.position)).min_by_key(best_for_agents);
        best.unwrap_or(values.value(self.position))
    }

    /// The position as a board of its own, if the runner moves next and no square hides anything.
    pub fn as_board(&self) -> Option<Board> {
        let board: Board = self.to_string().parse().ok()?;
        (self.position.runner_to_move && board.phones() == self.board.phones()).then_some(board)
    }

    /// The steps of a game under best play, to its end or until it repeats.
    pub fn best_steps(board: &Board) -> Vec<Step> {
        let mut steps = Vec::new();
        for turn in play::best_play(board).positions.windows(2) {
            let [before, after] = [turn[0], turn[1]];
            let first_catches = after.agents[0] == after.runner;
            let agents = (0..if first_catches { 1 } else { 2 })
                .map(|agent| step(before.agents[agent], after.agents[agent]));
            if before.runner_to_move {
                steps.push(step(before.runner, after.runner))
            } else {
                steps.extend(agents)
            }
        }
        steps
    }
}

/// As a board prints. An agent hides the runner, and either hides a phone.
impl fmt::Display for MatrixPlay {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut cells =
            self.board.cells().map(|cell| if b"AM".contains(&cell) { b'.' } else { cell });
        cells[self.position.runner] = b'M';
        self.position.agents.iter().for_each(|&agent| cells[agent] = b'A');
        f.write_str(&Vec::from_iter(cells.chunks(SIDE).map(String::from_utf8_lossy)).join("/"))
    }
}

#[test]
fn best_steps_are_legal_and_keep_the_verdict() {
    let options = crate::generators::Options { walls: Some(48.into()), ..Default::default() };
    let boards = crate::generators::Generator::new(crate::Game::Matrix, &options, 1).unwrap();
    for index in 1..=40 {
        let Ok(crate::Puzzle::Matrix(board)) = boards.board(index) else { panic!() };
        let (verdict, steps) = (super::solve(&board), MatrixPlay::best_steps(&board));
        let end = steps.into_iter().fold(MatrixPlay::new(board), |game, step| {
            assert_eq!(game.verdict(), verdict);
            game.after(step).unwrap()
        });
        assert_eq!((end.verdict(), end.steps().is_empty()), (verdict, verdict != Verdict::Trapped));
    }
}

#[test]
fn the_side_that_can_win_does_so_on_hints() {
    let boards = crate::generators::Generator::new(crate::Game::Matrix, &Default::default(), 2);
    crate::base::testing::for_cases(2, 30, |rng| {
        let board = boards.as_ref().unwrap().board(rng.below(1000) as u64);
        let Ok(crate::Puzzle::Matrix(board)) = board else { panic!() };
        let Some(turns) = super::turns(&board) else {
            return assert_eq!(MatrixPlay::new(board).hint(), None);
        };
        let (verdict, mut game) = (super::solve(&board), MatrixPlay::new(board));
        for _ in 0..3 * turns {
            let steps = game.steps();
            if !steps.is_empty() {
                let is_winners_turn = game.position.goal() == verdict;
                let step = if is_winners_turn { game.hint().unwrap() } else { rng.pick(&steps) };
                game = game.after(step).unwrap();
            }
        }
        assert_eq!((game.steps().len(), game.verdict()), (0, verdict));
    });
}
