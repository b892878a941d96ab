//! The Python module, on boardsift's library. The options' rules are all there.

mod board;
mod board_methods;
mod dealing;
mod input;
mod keywords;
mod running;
mod solving;
mod table;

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

#[pymodule]
mod _native {
    #[pymodule_export]
    use super::board::Board;
    #[pymodule_export]
    use super::dealing::{generate, read, survey};
    #[pymodule_export]
    use super::run_command;
    #[pymodule_export]
    use super::solving::{Outcome, solve, solve_many};

    #[pymodule_export]
    #[allow(non_upper_case_globals, reason = "Python names it so")]
    const __version__: &str = env!("CARGO_PKG_VERSION");
}
