//! The `boardsift` program.

fn main() -> std::process::ExitCode {
    boardsift::cli::main(std::env::args_os())
}
