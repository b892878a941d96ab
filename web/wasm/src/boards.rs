//! The calls behind `boardsift`. `src/calls.ts` has the same list, with their answers.

use crate::caller::Caller;
use crate::calls::{Answer, Flags, Texts, refusal};
use crate::position::{
    Cell, Position, State, inner_cell, link_json, own_cell, puzzle_of, step_json,
};
use boardsift::embed::{self, BoardReader, MatrixPlay, NamedDeal, Notation, ReadBoard, reason};
use boardsift::lianliankan::{self, Move, Play};
use boardsift::pipeline::{Command, Engine};
use boardsift::{Error, ErrorKind, Explanation, Puzzle, Verdict};
use serde::Deserialize;
use serde_json::{Value, json};

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Call {
    Read(Flags, Value),
    WithRules(Flags, Position, Notation),
    Write(Position, Notation),
    CheckMidGame(Position, Notation),
    Moves(Position, Notation),
    Play(Position, Notation, Cell, Cell),
    Solve(Flags, Position, Notation),
    Explain(Flags, Position, Notation),
    MatrixHint(Position),
    Verdicts(Flags, Vec<Position>),
    Generate(Flags, Vec<Value>),
}

pub fn dispatch(call: Call, texts: &Texts, caller: &Caller) -> Answer {
    let text = texts.first().and_then(|bytes| str::from_utf8(bytes).ok());
    match call {
        Call::Read(flags, given) => read(caller, flags, given),
        Call::WithRules(flags, position, notation) => with_rules(flags, position, &notation),
        Call::Write(position, notation) => write(position, notation),
        Call::CheckMidGame(position, notation) => check_mid_game(position, &notation),
        Call::Moves(position, notation) => moves(position, &notation),
        Call::Play(position, notation, from, to) => play(position, &notation, from, to),
        Call::Solve(flags, position, notation) => solve(flags, position, &notation),
        Call::Explain(flags, position, notation) => explain(flags, position, &notation),
        Call::MatrixHint(position) => matrix_hint(position),
        Call::Verdicts(flags, positions) => verdicts(flags, positions, text),
        Call::Generate(flags, levels) => generate(&mut caller.engine(), flags, levels),
    }
}

fn read(caller: &Caller, flags: Flags, given: Value) -> Answer {
    let reader = BoardReader::new(&flags.settings(Command::Read)?)?.keeping_notation();
    let ReadBoard { puzzle, solution, notation, notes, .. } = reader.value(given)?;
    caller.tell(&notes);
    Ok(json!([Position::with_solution(&puzzle, &solution), notation]))
}

fn with_rules(flags: Flags, position: Position, notation: &Notation) -> Answer {
    let reader = BoardReader::new(&flags.settings(Command::Read)?)?;
    let Some(puzzle) = position.puzzle()? else { return Ok(json!(position)) };
    let puzzle = reader.again(&puzzle, notation)?;
    notation.check_rules(puzzle.rules())?;
    Ok(json!(Position::with_solution(&puzzle, &position.solution_of(&puzzle))))
}

fn write(position: Position, notation: Notation) -> Answer {
    let State::Cards(play) = position.state()? else {
        return Err(refusal("only Lian Lian Kan has levels"));
    };
    Ok(notation.write(play.board(), play.rules(), &position.solution_of(&puzzle_of(&play))))
}

fn check_mid_game(position: Position, notation: &Notation) -> Answer {
    if let Some(Puzzle::LianLianKan(board, rules)) = position.puzzle()? {
        notation.check_mid_game(&board, rules)?;
    }
    Ok(Value::Null)
}

fn moves(position: Position, notation: &Notation) -> Answer {
    Ok(match position.state()? {
        State::Cards(play) => play.moves().iter().map(|link| link_json(link, notation)).collect(),
        State::Chase(game) => game.steps().into_iter().map(step_json).collect(),
    })
}

fn play(position: Position, notation: &Notation, from: Cell, to: Cell) -> Answer {
    Ok(json!(match position.state()? {
        State::Chase(game) => position.after_step((from, to), &game.after((from, to))?),
        State::Cards(mut play) => {
            let cards = Move::new(inner_cell(from, notation)?, inner_cell(to, notation)?);
            let solution = position.solution_of(&puzzle_of(&play));
            // The library's words count cells from 1, and from inside the padding.
            let own_cells = format!("[{}, {}] and [{}, {}]", from.0, from.1, to.0, to.1);
            play.play(cards).map_err(|error| {
                let words = error.to_string().replace(&cards.to_string(), &own_cells);
                Error::new(ErrorKind::IllegalMove, words)
            })?;
            Position::with_solution(
                &puzzle_of(&play),
                solution.strip_prefix(&[cards]).unwrap_or_default(),
            )
        }
    }))
}

/// Only for Lian Lian Kan. The moves and the reason of a game of Matrix take a thousand times as
/// long as its verdict, so they are left to [`explain`]. The answer has the position too, with any
/// solution that was found.
fn solve(flags: Flags, position: Position, notation: &Notation) -> Answer {
    let budget = embed::task(&flags.settings(Command::SolveOne)?)?.budget;
    let State::Cards(mut play) = position.state()? else {
        return Err(refusal("expected Lian Lian Kan"));
    };
    let puzzle = puzzle_of(&play);
    let known = position.solution_of(&puzzle);
    let outcome = match known.is_empty() {
        true => lianliankan::solve(play.board(), play.rules(), budget),
        false => embed::outcome_of(known),
    };
    let reason = reason(&notation.name_kinds(play.board().clone()), play.rules(), &outcome, budget);
    let solved = Position::with_solution(&puzzle, &outcome.moves);
    let moves = line(&mut play, outcome.moves, notation)?;
    let told = json!({ "verdict": outcome.verdict, "moves": moves, "reason": reason, "nodes": outcome.nodes });
    Ok(json!([told, solved]))
}

/// Plays the moves, to find their paths.
fn line(play: &mut Play, moves: Vec<Move>, notation: &Notation) -> Answer {
    moves.into_iter().map(|cards| Ok(link_json(&play.play(cards)?, notation))).collect()
}

fn explain(flags: Flags, position: Position, notation: &Notation) -> Answer {
    let budget = embed::task(&flags.settings(Command::SolveOne)?)?.budget;
    let puzzle = match position.puzzle()? {
        Some(Puzzle::LianLianKan(board, rules)) => {
            Puzzle::LianLianKan(notation.name_kinds(board), rules)
        }
        Some(other) => other,
        None => {
            return Err(refusal(
                "a game of Matrix is explained from the runner's turn, with each piece on a square of its own",
            ));
        }
    };
    let explanation = Explanation::new(&puzzle, budget);
    let told = embed::explanation_details(&explanation);
    // The details count cells from 1.
    let own = |cell: &Value| {
        let [row, col] = [0, 1].map(|axis| cell[axis].as_i64().unwrap_or_default() as isize - 1);
        own_cell((row, col), notation)
    };
    let all_own = |cells: &Value| Value::from_iter(cells.as_array().into_iter().flatten().map(own));
    let link = |told: &Value| json!({ "from": own(&told["from"]), "to": own(&told["to"]), "corners": all_own(&told["corners"]) });
    let links = |told: &Value| Value::from_iter(told.as_array().into_iter().flatten().map(link));
    let moves: Value = match &puzzle {
        Puzzle::Matrix(board) => MatrixPlay::best_steps(board).into_iter().map(step_json).collect(),
        _ => links(&told["moves"]),
    };
    Ok(json!({
        "verdict": explanation.verdict(),
        "moves": moves,
        "reason": explanation.reason(),
        "nodes": told["nodes"].as_u64().unwrap_or_default(),
        "marked": all_own(&told["marked"]),
        "longestGame": links(&told["longest_game"]),
    }))
}

fn matrix_hint(position: Position) -> Answer {
    Ok(match position.state()? {
        State::Chase(game) => game.hint().map(step_json).unwrap_or_default(),
        State::Cards(_) => Value::Null,
    })
}

/// Of the positions, or of the boards in the text. They come as one string of words, which is
/// far quicker to pass than an array.
fn verdicts(flags: Flags, positions: Vec<Position>, text: Option<&str>) -> Answer {
    let settings = flags.settings(Command::SolveOne)?;
    let (budget, mut words) = (embed::task(&settings)?.budget, String::new());
    let mut add = |verdict: Verdict| words.extend([verdict.into(), " "]);
    for position in positions {
        if let Some(puzzle) = position.puzzle()? {
            let is_proved = !position.solution_of(&puzzle).is_empty();
            add(if is_proved { Verdict::Yes } else { puzzle.verdict(budget) });
        } else if let State::Chase(game) = position.state()? {
            add(game.verdict());
        }
    }
    if let Some(text) = text {
        BoardReader::new(&settings)?.lines(text, |puzzle| add(puzzle.verdict(budget)))?;
    }
    Ok(words.into())
}

fn generate(engine: &mut Engine, flags: Flags, levels: Vec<Value>) -> Answer {
    let levels =
        embed::deal_values(engine, &flags.settings(Command::Generate)?.request()?, levels)?;
    let level = |(notation, boards): (Notation, Vec<NamedDeal>)| {
        let position =
            |deal: &NamedDeal| json!(Position::with_solution(&deal.puzzle, &deal.solution));
        let positions = Value::from_iter(boards.iter().map(position));
        Value::from(vec![json!(notation), positions])
    };
    Ok(levels.into_iter().map(level).collect())
}
