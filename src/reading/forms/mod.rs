//! The plain forms that boards are written in, one to a file.

pub mod detect;
mod exports;
pub mod grid;
pub mod input;
pub mod line;
pub mod matrix;
pub mod numbers;
pub mod sized;
pub mod verdicts;
