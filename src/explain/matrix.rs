//! A Matrix verdict, shown by a line of best play.

use super::draw::{Picture, Stroke};
use super::{Story, to_json, to_text};
use crate::Verdict;
use crate::matrix::play::best_play;
use crate::matrix::reference::Position;
use crate::matrix::shortcuts::{Race, race, region};
use crate::matrix::{self, Board};
use serde_json::{Value, json};

fn cell(square: usize) -> (isize, isize) {
    (square as isize / 8, square as isize % 8)
}

fn pieces(position: &Position) -> [usize; 3] {
    [position.runner, position.agents[0], position.agents[1]]
}

pub fn tell(board: &Board) -> (Verdict, Story) {
    let (verdict, line) = (matrix::solve(board), best_play(board));
    // The start, and the position after each turn. The last turn may end with the runner's move.
    let ends_of_turns = line.positions[1..].chunks(2).filter_map(<[Position]>::last);
    let turns: Vec<&Position> = [&line.positions[0]].into_iter().chain(ends_of_turns).collect();
    let repeats = line.repeats.map(|ply| ply / 2);

    let start = Picture::of_position(board, *turns[0]);
    let (mut steps, mut frames) =
        (Vec::new(), vec![Picture { caption: "start".to_owned(), ..start.clone() }]);
    for (number, pair) in (1..).zip(turns.windows(2)) {
        let moves: Vec<(usize, usize)> = pieces(pair[0]).into_iter().zip(pieces(pair[1])).collect();
        let say = |&(from, to): &(usize, usize)| {
            if from == to { "waits".to_owned() } else { format!("to {}", to_text(cell(to))) }
        };
        let mut step = format!("{number:>3}. runner {}", say(&moves[0]));
        if pair[1].runner_to_move {
            step += &format!("; one agent {}, the other {}", say(&moves[1]), say(&moves[2]));
        }
        steps.push(step);
        let strokes = moves
            .iter()
            .map(|&(from, to)| Stroke { points: vec![cell(from), cell(to)], number: None });
        frames.push(Picture {
            caption: format!("turn {number}"),
            strokes: strokes.collect(),
            ..Picture::of_position(board, *pair[1])
        });
    }
    steps.extend(repeats.map(|turn| format!("     and so on, from turn {} again", turn + 1)));

    let length = matrix::turns(board);
    let play = turns.iter().map(|at| json!({ "runner": to_json(cell(at.runner)), "agents": at.agents.map(|agent| to_json(cell(agent))) }));
    let details = json!({ "turns": length, "play": Value::from_iter(play), "repeats": repeats });
    (
        verdict,
        Story {
            reason: reason(board, verdict, length.unwrap_or(0)),
            start,
            steps,
            frames,
            details,
        },
    )
}

fn reason(board: &Board, verdict: Verdict, turns: u32) -> String {
    let in_reach = |squares: u64| region(board) & squares != 0;
    match (verdict, race(board)) {
        (Verdict::Escape, Race::Won(_)) => {
            format!("the runner reaches a phone on turn {turns}, whatever the agents do")
        }
        (Verdict::Escape, Race::Lost(_)) => format!(
            "the runner loses every plain race, but a feint reaches a phone by turn {turns}"
        ),
        (Verdict::Eliminated, _) => {
            format!("the agents catch the runner by turn {turns}, whatever it does")
        }
        _ if !in_reach(board.agents) => {
            "the runner can reach no phone, and no agent can reach the runner".to_owned()
        }
        _ if !in_reach(board.phones) => {
            "the runner can reach no phone, but can keep out of reach for ever".to_owned()
        }
        _ => "the agents can guard the phones, but cannot also catch the runner".to_owned(),
    }
}
