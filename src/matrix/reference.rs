//! The plain solver: retrograde analysis over every position, with no shortcut.
//!
//! The fast paths are tested against it, and `explain` reads best play from its table.

use super::Board;
use crate::Verdict;
use std::collections::VecDeque;

/// Where the pieces stand, as squares 0 to 63, and who moves next.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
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

    /// The verdict that the side to move is playing for.
    pub fn goal(self) -> Verdict {
        if self.runner_to_move { Verdict::Escape } else { Verdict::Eliminated }
    }
}

/// The value of every position on one board.
pub struct Values {
    /// For each open square: its number among them, and the squares one move away, itself included.
    numbers: [usize; 64],
    steps: Vec<Vec<usize>>,
    open: usize,
    /// The verdict, and the moves of either side until the game ends under best play.
    values: Vec<(Verdict, u16)>,
}

impl Values {
    /// Works backwards from the finished games, shortest first.
    pub fn new(board: &Board) -> Self {
        let cells = board.cells();
        let open: Vec<usize> = (0..64).filter(|&square| cells[square] != b'#').collect();
        let near = |a: usize, b: usize| (a / 8).abs_diff(b / 8) + (a % 8).abs_diff(b % 8) <= 1;
        let mut table = Self {
            numbers: std::array::from_fn(|square| open.partition_point(|&other| other < square)),
            steps: (0..64)
                .map(|a| open.iter().copied().filter(|&b| near(a, b)).collect())
                .collect(),
            open: open.len(),
            values: vec![(Verdict::Trapped, 0); 2 * open.len().pow(3)],
        };

        let mut settled = VecDeque::new();
        let mut choices_left = vec![0; table.values.len()];
        for &runner in &open {
            for &a in &open {
                for &b in &open {
                    let [own, first, second] =
                        [runner, a, b].map(|square| table.steps[square].len() as u8);
                    for (runner_to_move, choices) in [(true, own), (false, first * second)] {
                        let position = Position { runner, agents: [a, b], runner_to_move };
                        let (index, is_caught) =
                            (table.index(position), runner == a || runner == b);
                        choices_left[index] = choices;
                        if is_caught || cells[runner] == b'P' {
                            table.values[index].0 =
                                if is_caught { Verdict::Eliminated } else { Verdict::Escape };
                            settled.push_back(position);
                        }
                    }
                }
            }
        }

        let mut values = std::mem::take(&mut table.values);
        while let Some(position) = settled.pop_front() {
            let (verdict, plies) = values[table.index(position)];
            // Steps are reversible, so a side's last move is undone by one of its moves.
            let runner_to_move = !position.runner_to_move;
            table.for_each_move(Position { runner_to_move, ..position }, |before| {
                let index = table.index(before);
                if values[index].0 == Verdict::Trapped {
                    choices_left[index] -= 1;
                    if verdict == before.goal() || choices_left[index] == 0 {
                        values[index] = (verdict, plies + 1);
                        settled.push_back(before);
                    }
                }
            });
        }
        Self { values, ..table }
    }

    /// The verdict of `position`, and the moves of either side left in a game that ends.
    pub fn value(&self, position: Position) -> (Verdict, u16) {
        self.values[self.index(position)]
    }

    /// The verdict with the runner to move, and its moves in a game that ends.
    pub fn outcome(&self, position: Position) -> (Verdict, Option<u32>) {
        let (verdict, plies) = self.value(position);
        (verdict, (verdict != Verdict::Trapped).then(|| u32::from(plies).div_ceil(2)))
    }

    /// The positions after each move of the side to move, staying put included.
    pub fn next(&self, position: Position) -> impl Iterator<Item = Position> {
        let mut next = Vec::new();
        self.for_each_move(position, |moved| {
            next.push(Position { runner_to_move: !moved.runner_to_move, ..moved })
        });
        next.into_iter()
    }

    /// Moves the pieces of the side to move in every way, without passing the turn.
    fn for_each_move(&self, position: Position, mut visit: impl FnMut(Position)) {
        if position.runner_to_move {
            self.steps[position.runner]
                .iter()
                .for_each(|&runner| visit(Position { runner, ..position }));
        } else {
            for &a in &self.steps[position.agents[0]] {
                self.steps[position.agents[1]]
                    .iter()
                    .for_each(|&b| visit(Position { agents: [a, b], ..position }));
            }
        }
    }

    fn index(&self, Position { runner, agents: [a, b], runner_to_move }: Position) -> usize {
        let squares =
            (self.numbers[runner] * self.open + self.numbers[a]) * self.open + self.numbers[b];
        2 * squares + usize::from(runner_to_move)
    }
}
