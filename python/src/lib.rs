//! The Python module, on boardsift's library. The options' rules are all there.

mod arrays;
mod board;
mod board_methods;
mod dealing;
mod input;
mod keywords;
mod outcome;
mod results;
mod running;
mod solving;
mod table;

use boardsift::pipeline::Command;
use pyo3::prelude::*;
use std::ffi::OsString;
use std::process::ExitCode;

/// Run the `boardsift` command in this process, and return its exit code. It takes over the
/// process's signals, so call it only as a last act.
#[pyfunction]
fn run_command(py: Python, arguments: Vec<OsString>) -> u8 {
    let code = py.detach(|| boardsift::cli::main(arguments));
    (0..=u8::MAX).find(|&number| ExitCode::from(number) == code).unwrap_or(2)
}

/// The flags behind a function's keywords. The tests hold its signature to them.
#[pyfunction]
fn option_names(function: &str) -> Vec<&'static str> {
    boardsift::embed::option_names(match function {
        "solve" => Command::SolveOne,
        "solve_many" => Command::SolveGiven,
        "solve_files" => Command::Solve,
        "generate" => Command::Generate,
        "survey" => Command::Survey,
        "check" => Command::Check,
        _ => Command::Read,
    })
}

#[pymodule]
mod _native {
    #[pymodule_export]
    use super::board::Board;
    #[pymodule_export]
    use super::dealing::{generate, read, survey};
    #[pymodule_export]
    use super::results::{check, check_verdict, compare, report};
    #[pymodule_export]
    use super::run_command;
    #[pymodule_export]
    use super::solving::{solve, solve_files, solve_many};
    #[pymodule_export]
    use super::{arrays::from_array, arrays::to_array, option_names, outcome::Outcome};

    #[pymodule_export]
    #[allow(non_upper_case_globals, reason = "Python names it so")]
    const __version__: &str = env!("CARGO_PKG_VERSION");
}
