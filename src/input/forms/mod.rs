//! The forms that boards are written in, one to a file.

pub mod board_table;
pub mod detect;
mod exports;
pub mod grid;
pub mod input;
pub mod level_table;
pub mod line;
pub mod matrix;
pub mod numbers;
pub mod sized;
pub mod spacing;
pub mod stream;
mod titles;
