//! `solve`, `solve_many` and `solve_files`.

use crate::arrays::as_packed;
use crate::board::Board;
use crate::input::{Puzzles, Reader, whole_puzzle};
use crate::keywords::{Keywords, add_sources};
use crate::outcome::Outcome;
use crate::running::{Messages, interruptibly, raise, run_request};
use crate::table::Table;
use boardsift::embed::{self, MatrixPlay, looks_like_file_name, reason};
use boardsift::lianliankan::{self, Solver};
use boardsift::pipeline::Command;
use boardsift::run::{Column, Engine, Job, MessageKind, Source, Task};
use boardsift::{Explanation, Puzzle, Verdict, matrix};
use pyo3::exceptions::{PyTypeError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyString};

/// A search of this many nodes is over before anyone could want to interrupt it.
const BRIEF: u64 = 5000;

/// Solve one board: a string, a list of rows, a two-dimensional integer array, a level as a
/// dict, or a `Board`.
///
/// Rules that are named here win over a `Board`'s own. A `Board` that has been proved clearable keeps its moves,
/// and needs no search. Bad input raises ValueError.
#[pyfunction]
#[pyo3(signature = (board, **options))]
#[pyo3(text_signature = "(board, *, outside=None, inside=None, gravity=None, \
    frozen_cells=None, sliding_stones=None, hole_cells=None, budget=None, game=None, format=None, \
    empty=None, stone=None, padding=None, holes=None, map=None, raw=None, override=None)")]
pub fn solve(
    py: Python,
    board: &Bound<PyAny>,
    options: Option<&Bound<PyDict>>,
) -> PyResult<Outcome> {
    let mut keywords = Keywords::new(options);
    let obstacles = keywords.obstacles()?;
    let settings = keywords.into_settings("solve", Command::SolveOne)?;
    let (budget, reader) =
        (embed::task(&settings).map_err(raise)?.budget, Reader::new(&settings).map_err(raise)?);
    if let Ok(name) = board.extract::<String>()
        && name.contains('.')
        && (looks_like_file_name(&name) || std::path::Path::new(&name).is_file())
    {
        return Err(PyValueError::new_err(format!(
            "{name} is a file's name, and read() takes those; if it is a board, give a list of its rows"
        )));
    }
    let given = reader.board(board).and_then(|board| obstacles.put_on(board)).map_err(raise)?;
    let Puzzle::LianLianKan(board, rules) = given.puzzle.clone() else {
        return Ok(py.detach(|| solve_matrix(&given)));
    };
    let briefly = || py.detach(|| lianliankan::solve(&board, rules, budget.min(BRIEF)));
    let mut found = given.proved.get().cloned().unwrap_or_else(briefly);
    if found.verdict == Verdict::Unknown && budget > BRIEF {
        found = interruptibly(py, 1, |stop| {
            let mut solver = Solver::new(budget);
            solver.stop_on(stop);
            Ok(solver.solve(&board, rules))
        })?;
    }
    if found.verdict == Verdict::Yes {
        given.proved.get_or_init(|| found.clone());
    }
    let reason = reason(&board, rules, &found, budget);
    let moves = found.moves.iter().map(|step| (step.from, step.to)).collect();
    let (verdict, nodes) = (found.verdict.to_string(), found.nodes);
    Ok(Outcome { verdict, moves, reason, nodes, turns: None })
}

/// Of a position in the middle of a turn, only the verdict is known.
fn solve_matrix(given: &Board) -> Outcome {
    let (Puzzle::Matrix(board), []) = (&given.puzzle, &given.steps[..]) else {
        let verdict = given.chase().map(|game| game.verdict().to_string());
        return Outcome { verdict: verdict.unwrap_or_default(), ..Outcome::default() };
    };
    let told = Explanation::new(&given.puzzle, 0);
    let (verdict, reason) = (told.verdict().to_string(), told.reason().to_owned());
    Outcome {
        verdict,
        reason,
        moves: MatrixPlay::best_steps(board),
        nodes: 0,
        turns: matrix::turns(board),
    }
}

/// Solve the boards in files and folders as `boardsift solve` does, and return the columns of verdicts.csv.
///
/// Files are written only if `out` names a folder.
#[pyfunction]
#[pyo3(signature = (paths, **options))]
#[pyo3(text_signature = "(paths, *, outside=None, inside=None, gravity=None, override=None, \
    budget=None, columns=None, player=None, games=None, max_shuffles=None, \
    no_verdicts=None, only=None, expect=None, keep=None, check=None, game=None, format=None, \
    empty=None, stone=None, padding=None, holes=None, map=None, raw=None, out=None, force=None, \
    resume=None, shard=None, compress=None, threads=None)")]
pub fn solve_files<'py>(
    py: Python<'py>,
    paths: &Bound<PyAny>,
    options: Option<&Bound<PyDict>>,
) -> PyResult<Bound<'py, PyDict>> {
    let mut keywords = Keywords::new(options);
    let (threads, destination) = (keywords.threads()?, keywords.destination()?);
    let mut settings = keywords.into_settings("solve_files", Command::Solve)?;
    add_sources(paths, &mut settings)?;
    run_request(py, threads, &settings, &destination, true)?.rows.into_dict(py)
}

/// Solve boards on every core, and return the columns of verdicts.csv.
///
/// `boards` is any iterable of boards, or one integer array of shape (n, rows, cols). What is no
/// board gets an "invalid" row.
#[pyfunction]
#[pyo3(signature = (boards, **options))]
#[pyo3(text_signature = "(boards, *, outside=None, inside=None, gravity=None, budget=None, \
    columns=None, player=None, games=None, max_shuffles=None, no_verdicts=None, \
    expect=None, game=None, format=None, empty=None, stone=None, padding=None, holes=None, map=None, \
    raw=None, threads=None)")]
pub fn solve_many<'py>(
    py: Python<'py>,
    boards: &Bound<'py, PyAny>,
    options: Option<&Bound<PyDict>>,
) -> PyResult<Bound<'py, PyDict>> {
    let mut keywords = Keywords::new(options);
    let threads = keywords.threads()?;
    let settings = keywords.into_settings("solve_many", Command::SolveGiven)?;
    let (task, reader) =
        (embed::task(&settings).map_err(raise)?, Reader::new(&settings).map_err(raise)?);
    if boards.is_instance_of::<PyString>() {
        return Err(PyTypeError::new_err(
            "found one string, expected many boards; solve() takes one, and read() takes a path",
        ));
    }
    // Iterating over a table or a level gives the names in it, which would pass for boards of one row.
    let has_key =
        |key| boards.cast::<PyDict>().is_ok_and(|level| level.contains(key).unwrap_or(false));
    if boards.hasattr("columns")? || has_key("board") || has_key("grid") {
        return Err(PyTypeError::new_err(
            "found a table or one level, expected many boards; solve_files() solves a CSV file under its rules",
        ));
    }
    if let Some(array) = as_packed(boards)? {
        return reader.with_array(&array, 3, |puzzles| rows(py, threads, &task, puzzles));
    }
    let (mut puzzles, mut names) = (Vec::new(), Vec::new());
    let has_names = task.columns.contains(&Column::Name) && !task.no_verdicts;
    for board in boards.try_iter()? {
        let board = reader.board(&py.check_signals().and(board)?);
        names.extend(has_names.then(|| {
            board.as_ref().ok().map(|board| board.name.clone()).filter(|name| !name.is_empty())
        }));
        puzzles.push(board.and_then(|board| whole_puzzle(&board).map(drop).map(|()| board.puzzle)));
    }
    let columns = rows(py, threads, &task, Box::new(puzzles.into_iter()))?;
    has_names.then(|| columns.set_item("name", names)).transpose().map(|_| columns)
}

fn rows<'py>(
    py: Python<'py>,
    threads: usize,
    task: &Task,
    puzzles: Puzzles,
) -> PyResult<Bound<'py, PyDict>> {
    let (mut table, mut differences) = (Table::of_task(task), Messages::default());
    interruptibly(py, threads, |stop| {
        let mut job = Job::new(Source::boards(puzzles));
        job.task = task.clone();
        let engine = Engine::new().stop_on(stop).on_row(|row| table.push(row.values()));
        // An invalid board has its row, and needs no warning.
        engine
            .on_message(|message| {
                differences.keep_if(message.kind == MessageKind::Difference, message)
            })
            .run(job)
    })?;
    differences.warn(py)?;
    table.into_dict(py)
}
