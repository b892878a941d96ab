//! A contest solution with a fault of your choice, to try `boardsift fuzz` on.
//!
//! ```text
//! cargo build --release --example planted
//! boardsift fuzz matrix -- target/release/examples/planted matrix depth-limit
//! ```
//!
//! The fault `none` is a right solution. A third argument adds that many milliseconds to each board.

mod lianliankan;
mod matrix;

use std::io::{self, Read};
use std::process::ExitCode;
use std::time::Duration;

fn main() -> io::Result<ExitCode> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let argument = |index: usize| arguments.get(index).map_or("", String::as_str);
    let (game, fault) = (argument(0), argument(1));
    let solve = match game {
        "matrix" if fault == "none" || matrix::FAULTS.contains(&fault) => matrix::solve_all,
        "lianliankan" if fault == "none" || lianliankan::FAULTS.contains(&fault) => {
            lianliankan::solve_all
        }
        _ => {
            eprintln!("usage: planted matrix none|{} [MILLISECONDS]", matrix::FAULTS.join("|"));
            eprintln!(
                "       planted lianliankan none|{} [MILLISECONDS]",
                lianliankan::FAULTS.join("|")
            );
            return Ok(ExitCode::from(2));
        }
    };
    let delay = Duration::from_millis(argument(2).parse().unwrap_or(0));
    let mut input = String::new();
    io::stdin().read_to_string(&mut input)?;
    let words: Vec<&str> = input.split_whitespace().collect();
    let mut output = String::new();
    solve(&words, fault, &mut |answer| {
        std::thread::sleep(delay);
        output.extend([answer, "\n"]);
    });
    print!("{output}");
    Ok(ExitCode::SUCCESS)
}
