//! A line of best play, read from the reference solver's table.

use super::Board;
use super::reference::{Position, Values};
use super::squares::spread;
use crate::Verdict;

/// A game from the start to its end, or until a position comes round again.
pub struct Line {
    /// The start, then the position after each move of either side.
    pub positions: Vec<Position>,
    /// In a stand-off, the index of the earlier position that equals the last one.
    pub repeats: Option<usize>,
}

/// The winner hurries and the loser delays. In a stand-off neither slips, the agents close in,
/// and the runner keeps away from them, waiting where that is as good.
pub fn best_play(board: &Board) -> Line {
    let table = Values::new(board);
    let mut position = Position::start(board);
    let mut positions = vec![position];
    loop {
        let (verdict, plies) = table.value(position);
        if verdict != Verdict::Trapped && plies == 0 {
            return Line { positions, repeats: None };
        }
        let before = position;
        let keeps_value =
            |next: &Position| table.value(*next) == (verdict, plies.saturating_sub(1));
        let looks_natural = |next: &Position| {
            let gaps = next.agents.map(|agent| distance(board, agent, next.runner));
            let gap = if before.runner_to_move { -gaps[0].min(gaps[1]) } else { gaps[0] + gaps[1] };
            let agents_moved = (0..2).filter(|&i| next.agents[i] != before.agents[i]).count();
            (gap, agents_moved + usize::from(next.runner != before.runner))
        };
        position = (table.next(before).filter(keeps_value).min_by_key(looks_natural))
            .expect("a position has its value because of some move");
        let repeats = positions.iter().position(|&earlier| earlier == position);
        positions.push(position);
        if repeats.is_some() {
            return Line { positions, repeats };
        }
    }
}

/// Steps between two squares, or 64 if no walk joins them.
fn distance(board: &Board, from: usize, to: usize) -> i32 {
    let within = std::iter::successors(Some(1 << from), |&set| Some(spread(set) & board.open));
    within.take(64).take_while(|set| set >> to & 1 == 0).count() as i32
}
