//! `solve` and `solve_many`.

use crate::board::{Board, Pair};
use crate::input::{Puzzles, Reader, as_array, has_kind};
use crate::keywords::Keywords;
use crate::running::{Messages, interruptibly, raise};
use crate::table::Table;
use boardsift::internals::why_unknown;
use boardsift::lianliankan::{self, Cause, Solver};
use boardsift::pipeline::Command;
use boardsift::run::{Column, Engine, Job, MessageKind, Source, Task};
use boardsift::{Explanation, Puzzle, Verdict, matrix};
use pyo3::exceptions::{PyTypeError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyString};

/// A search of this many nodes is over before anyone could want to interrupt it.
const BRIEF: u64 = 5000;

/// What `solve` found.
#[pyclass(module = "boardsift", frozen, get_all)]
#[derive(Default)]
pub struct Outcome {
    /// As in the `verdict` column.
    verdict: String,
    /// For "yes", moves that clear the board, each for `Board.play` on the board as it then stands.
    moves: Vec<Pair>,
    /// For people: why it is "no" or "unknown", or how a game of Matrix goes.
    reason: String,
    /// The work of a Lian Lian Kan search.
    nodes: u64,
    /// Matrix: the runner's moves under best play, unless it is trapped.
    turns: Option<u32>,
}

#[pymethods]
impl Outcome {
    fn __repr__(&self) -> String {
        let colon = if self.reason.is_empty() { "" } else { ": " };
        format!("<Outcome {}{colon}{}>", self.verdict, self.reason)
    }
}

/// Solve one board: a string, a list of rows, a two-dimensional integer array or a `Board`.
///
/// Rules that are named here win over a `Board`'s own. Bad input raises ValueError.
#[pyfunction]
#[pyo3(signature = (board, **options))]
pub fn solve(
    py: Python,
    board: &Bound<PyAny>,
    options: Option<&Bound<PyDict>>,
) -> PyResult<Outcome> {
    let settings = Keywords::new(options).into_settings(py, "solve", Command::SolveOne)?;
    let (budget, reader) =
        (settings.task().map_err(raise)?.budget, Reader::new(settings).map_err(raise)?);
    if let Ok(name) = board.extract::<String>()
        && name.contains('.')
        && std::path::Path::new(&name).is_file()
    {
        return Err(PyValueError::new_err(format!(
            "{name} is a file, and no board; `read` takes a path"
        )));
    }
    let (board, rules) = match reader.puzzle(board).map_err(raise)? {
        Puzzle::LianLianKan(board, rules) => (board, rules),
        puzzle => {
            let told = py.detach(|| Explanation::new(&puzzle, budget));
            let turns =
                if let Puzzle::Matrix(board) = &puzzle { matrix::turns(board) } else { None };
            let (verdict, reason) = (told.verdict().to_string(), told.reason().to_owned());
            return Ok(Outcome { verdict, reason, turns, ..Outcome::default() });
        }
    };
    let mut found = py.detach(|| lianliankan::solve(&board, rules, budget.min(BRIEF)));
    if found.verdict == Verdict::Unknown && budget > BRIEF {
        found = interruptibly(py, 1, |stop| {
            let mut solver = Solver::new(budget);
            solver.stop_on(stop);
            Ok(solver.solve(&board, rules))
        })?;
    }
    let reason = match found.verdict {
        Verdict::No => Cause::of_lost(&board, rules).describe(&board),
        Verdict::Unknown => why_unknown(found.nodes, budget),
        _ => String::new(),
    };
    let moves = found.moves.iter().map(|step| (step.from, step.to)).collect();
    let (verdict, nodes) = (found.verdict.to_string(), found.nodes);
    Ok(Outcome { verdict, moves, reason, nodes, turns: None })
}

/// Solve boards on every core, and return the columns of verdicts.csv.
///
/// `boards` is any iterable of boards, or one integer array of shape (n, rows, cols). What is no
/// board gets an "invalid" row.
#[pyfunction]
#[pyo3(signature = (boards, **options))]
pub fn solve_many<'py>(
    py: Python<'py>,
    boards: &Bound<'py, PyAny>,
    options: Option<&Bound<PyDict>>,
) -> PyResult<Bound<'py, PyDict>> {
    let mut keywords = Keywords::new(options);
    let threads = keywords.threads()?;
    let settings = keywords.into_settings(py, "solve_many", Command::SolveGiven)?;
    let (task, reader) = (settings.task().map_err(raise)?, Reader::new(settings).map_err(raise)?);
    if boards.is_instance_of::<PyString>() {
        return Err(PyTypeError::new_err(
            "found one string, expected many boards; `solve` takes one, and `read` takes a path",
        ));
    }
    if let Some(array) = as_array(boards)?.filter(|array| !has_kind(array, "UO")) {
        return reader.with_array(&array, 3, |puzzles| rows(py, threads, &task, puzzles));
    }
    let (mut puzzles, mut names) = (Vec::new(), Vec::new());
    let has_names = task.columns.contains(&Column::Name) && !task.no_verdicts;
    for board in boards.try_iter()? {
        let board = py.check_signals().and(board)?;
        names.extend(
            has_names.then(|| board.cast::<Board>().ok().map(|board| board.get().name.clone())),
        );
        puzzles.push(reader.puzzle(&board));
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
    let (mut table, mut differences) =
        (Table::new(&task.header(), Vec::new()), Messages::default());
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
