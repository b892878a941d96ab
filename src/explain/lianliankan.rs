//! A Lian Lian Kan verdict, shown by a solution or by its cause.

use super::draw::{Picture, Stroke};
use super::{Story, to_json, to_text};
use crate::Verdict;
use crate::base::row_col::{PathPoint, RowCol};
use crate::base::text::counted;
use crate::lianliankan::analysis::Cause;
use crate::lianliankan::board::KINDS;
use crate::lianliankan::reference::{link, play};
use crate::lianliankan::sliding::{layout::Layout, long_game};
use crate::lianliankan::{self, Block, Board, Mechanics, Move, Play, Rules, Traps};
use serde_json::{Value, json};

/// The most links drawn in one picture.
const LINKS_PER_FRAME: usize = 5;

pub fn cell((row, col): RowCol) -> PathPoint {
    (row as isize, col as isize)
}

pub fn tell(board: &Board, rules: Rules, budget: u64) -> (Verdict, Story) {
    let outcome = lianliankan::solve(board, rules, budget);
    let mut story = Story {
        reason: String::new(),
        start: Picture::of_cards(board),
        steps: Vec::new(),
        frames: Vec::new(),
        details: json!({ "moves": [], "marked": [], "nodes": outcome.nodes }),
    };
    match outcome.verdict {
        Verdict::Yes => show_solution(board, rules, &outcome.moves, &mut story),
        Verdict::No => show_cause(board, rules, &mut story),
        _ => {
            let advice = if outcome.nodes < budget { "" } else { "; raise `budget`" };
            story.reason = lianliankan::why_unknown(outcome.nodes, budget) + advice;
        }
    }
    (outcome.verdict, story)
}

/// Replays the moves by the plain rules, which also finds each link's corners.
fn show_solution(start: &Board, mut rules: Rules, moves: &[Move], story: &mut Story) {
    story.reason = match moves.len() {
        0 => "there is no card to remove".to_owned(),
        1 => "1 move clears the board".to_owned(),
        count => format!("{count} moves clear the board"),
    };
    let (mut board, mut listed) = (start.clone(), Vec::new());
    // The board of the last picture, and the number of its first move.
    let mut framed = (start.clone(), 1);
    let links_per_frame = match Mechanics::of(start, rules) {
        Mechanics::Still(_) | Mechanics::Thawing(_) => LINKS_PER_FRAME,
        Mechanics::Sliding(_) => 1,
    };
    for (number, &step) in (1..).zip(moves) {
        // Links share a picture while they are all open on its board.
        let is_thawed = [step.from, step.to].iter().all(|cell| !framed.0.frozen().contains(cell));
        let has_room = is_thawed && (1..links_per_frame).contains(&(number - framed.1));
        let corners = link(&board, rules, step).expect("a solution's moves are legal");
        if !has_room || link(&framed.0, rules, step).as_ref() != Some(&corners) {
            framed = (board.clone(), number);
            story.frames.push(Picture { has_ring: rules.outside, ..Picture::of_cards(&board) });
        }
        let (from, to) = (cell(step.from), cell(step.to));
        if let Some(frame) = story.frames.last_mut() {
            frame.strokes.push(Stroke {
                points: [&[from], &corners[..], &[to]].concat(),
                number: Some(number),
            });
            frame.caption = if framed.1 == number {
                format!("move {number}")
            } else {
                format!("moves {}-{number}", framed.1)
            };
        }
        let (words, json) = describe_move(&board, step, &corners);
        story.steps.push(format!("{number:>3}. {words}"));
        listed.push(json);
        (board, rules) = (play(&board, rules, step), rules.after_move());
    }
    story.details["moves"] = listed.into();
}

/// A move on this board, as a line of the text and as the JSON writes it.
pub fn describe_move(board: &Board, step: Move, corners: &[PathPoint]) -> (String, Value) {
    let kind = board.name_of(board.cells()[step.from.0 * board.cols() + step.from.1]);
    let way = match Vec::from_iter(corners.iter().copied().map(to_text)).join(" and ") {
        names if names.is_empty() => "straight".to_owned(),
        names => format!("turning at {names}"),
    };
    let [from, to] = [step.from, step.to].map(cell).map(to_json);
    let corners = Value::from_iter(corners.iter().copied().map(to_json));
    let words = format!("{kind}  {:<13}  {way}", step.to_string());
    (words, json!({ "kind": kind, "from": from, "to": to, "corners": corners }))
}

/// The moves of the longest game that a brief search finds, to where no move is left.
fn longest_game(board: &Board, rules: Rules, layout: &Layout) -> Value {
    let mut found = long_game(layout).into_iter().map(|pair| layout.to_move(pair));
    let mut game = Play::new(board.clone(), rules);
    // The search gives up as soon as it knows that it is lost, which can be before the last move.
    let next = || {
        let (before, step) =
            (game.board().clone(), found.next().or_else(|| Some(game.moves().first()?.cards))?);
        Some(describe_move(&before, step, &game.play(step).ok()?.corners).1)
    };
    std::iter::from_fn(next).collect()
}

fn show_cause(board: &Board, rules: Rules, story: &mut Story) {
    let (cause, cols) = (Cause::of_lost(board, rules), board.cols());
    story.reason = cause.describe(board);
    let traps = Traps::of(board, rules);
    let doomed = traps.doomed(board);
    let marked = match (&cause, Mechanics::of(board, rules)) {
        (&Cause::OddKind(kind, _), _) => {
            memchr::memchr_iter(KINDS[usize::from(kind)], board.cells())
                .map(|at| (at / cols, at % cols))
                .collect()
        }
        _ if !doomed.is_empty() => {
            story.reason =
                format!("the {} marked can never all leave", counted(doomed.len() as u64, "card"));
            doomed.iter().map(|cell| (cell / cols, cell % cols)).collect()
        }
        // Otherwise cards that slide block no place for good.
        (_, Mechanics::Sliding(layout)) => {
            story.details["longest_game"] = longest_game(board, rules, &layout);
            Vec::new()
        }
        (_, Mechanics::Still(rules) | Mechanics::Thawing(rules)) => {
            let Some(Block { cells, is_knot }) = Block::find(board, rules) else { return };
            let cards = counted(cells.len() as u64, "card");
            let reason = match is_knot {
                _ if cells.len() == board.cards() && cause == Cause::NoOpening => return,
                true => format!(
                    "of the {cards} marked, none can be the first to leave, whatever else has gone"
                ),
                false => format!(
                    "the {cards} marked cannot all leave, however they are paired and whatever else has gone"
                ),
            };
            story.reason = if cause == Cause::NoOpening {
                format!("{}; {reason}", story.reason)
            } else {
                reason
            };
            cells
        }
    };
    if !doomed.is_empty() {
        story.reason += &format!(": {}", traps.in_words(board).join("; "));
    }
    marked.iter().for_each(|(row, col)| story.start.tiles[row * cols + col].is_marked = true);
    story.details["marked"] = marked.into_iter().map(cell).map(to_json).collect();
}
