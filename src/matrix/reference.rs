//! The plain solver: retrograde analysis over every position, with no shortcut.
//!
//! The fast paths are tested against it, and `explain` reads best play from its table.

use super::Board;
use crate::Verdict;
use std::collections::VecDeque;

/// Where the pieces stand, as squares 0 to 63, and who moves next.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Position {
    /// The runner's square.
    pub runner: usize,
    /// The agents' squares.
    pub agents: [usize; 2],
    /// True if the runner moves next, false if the agents do.
    pub runner_to_move: bool,
}

impl Position {
    /// The position in which the game on `board` starts.
    pub fn start(board: &Board) -> Self {
        let (runner, agents) = board.pieces();
        Self { runner, agents, runner_to_move: true }
    }

    fn index(self) -> usize {
        let squares = (self.runner * 64 + self.agents[0]) * 64 + self.agents[1];
        squares * 2 + usize::from(self.runner_to_move)
    }

    /// The verdict that the side to move is playing for.
    pub fn goal(self) -> Verdict {
        if self.runner_to_move { Verdict::Escape } else { Verdict::Eliminated }
    }
}

/// The value of every position on one board.
pub struct Table {
    steps: Vec<Vec<usize>>,
    /// The verdict, and the moves of either side until the game ends under best play.
    values: Vec<(Verdict, u16)>,
}

impl Table {
    /// Works backwards from the finished games, shortest first.
    pub fn new(board: &Board) -> Self {
        let cells = board.cells();
        let open: Vec<usize> = (0..64).filter(|&square| cells[square] != b'#').collect();
        let near = |a: usize, b: usize| (a / 8).abs_diff(b / 8) + (a % 8).abs_diff(b % 8) <= 1;
        let steps = (0..64).map(|a| open.iter().copied().filter(|&b| near(a, b)).collect());
        let mut table =
            Self { steps: steps.collect(), values: vec![(Verdict::Trapped, 0); 2 << 18] };

        let mut settled = VecDeque::new();
        let mut choices_left = vec![0_u8; table.values.len()];
        for &runner in &open {
            for agents in open.iter().flat_map(|&a| open.iter().map(move |&b| [a, b])) {
                for runner_to_move in [true, false] {
                    let position = Position { runner, agents, runner_to_move };
                    let end = if agents.contains(&runner) {
                        Verdict::Eliminated
                    } else if cells[runner] == b'P' {
                        Verdict::Escape
                    } else {
                        choices_left[position.index()] = table.next(position).count() as u8;
                        continue;
                    };
                    table.values[position.index()] = (end, 0);
                    settled.push_back(position);
                }
            }
        }

        let mut earlier = Vec::new();
        while let Some(position) = settled.pop_front() {
            let (verdict, plies) = table.value(position);
            // Steps are reversible, so a side's last move is undone by one of its moves.
            let runner_to_move = !position.runner_to_move;
            earlier.extend(table.next(Position { runner_to_move, ..position }));
            for before in earlier.drain(..).map(|moved| Position { runner_to_move, ..moved }) {
                if table.value(before).0 == Verdict::Trapped {
                    choices_left[before.index()] -= 1;
                    if verdict == before.goal() || choices_left[before.index()] == 0 {
                        table.values[before.index()] = (verdict, plies + 1);
                        settled.push_back(before);
                    }
                }
            }
        }
        table
    }

    /// The verdict of `position`, and the moves of either side left in a game that ends.
    pub fn value(&self, position: Position) -> (Verdict, u16) {
        self.values[position.index()]
    }

    /// The positions after each move of the side to move, staying put included.
    pub fn next(&self, position: Position) -> impl Iterator<Item = Position> {
        let Position { runner, agents: [a, b], runner_to_move } = position;
        let steps = move |square: usize, moves: bool| {
            self.steps[square].iter().copied().filter(move |&to| moves || to == square)
        };
        steps(runner, runner_to_move).flat_map(move |runner| {
            steps(a, !runner_to_move).flat_map(move |a| {
                steps(b, !runner_to_move).map(move |b| Position {
                    runner,
                    agents: [a, b],
                    runner_to_move: !runner_to_move,
                })
            })
        })
    }
}

/// The verdict, and the runner's moves in a game that ends.
pub fn solve(board: &Board) -> (Verdict, Option<u32>) {
    let (verdict, plies) = Table::new(board).value(Position::start(board));
    (verdict, (verdict != Verdict::Trapped).then(|| u32::from(plies).div_ceil(2)))
}
