//! Exact solvers and seeded generators for two board games: [`matrix`] (UVa 10358) and
//! [`lianliankan`] (POJ 2308, Shisen-Sho, Onet).
//!
//! ```
//! use boardsift::generators::{Generator, Options};
//! use boardsift::{Game, Verdict};
//!
//! let options = Options::default();
//! let boards = Generator::new(Game::Matrix, &options, 1)?;
//! let mut escapes = 0;
//! for index in 1..=1000 {
//!     escapes += u32::from(boards.board(index)?.verdict(options.budget) == Verdict::Escape);
//! }
//! assert!((250..350).contains(&escapes));
//! # Ok::<(), boardsift::Error>(())
//! ```
//!
//! Everything documented here keeps working in later releases. The `boardsift` program adds
//! files, threads, statistics and fuzzing on top.

#[path = "../generators/mod.rs"]
pub mod generators;
pub mod lianliankan;
pub mod matrix;

#[doc(hidden)]
pub mod cli;
#[doc(hidden)]
pub mod internals;

mod batch;
mod bits;
mod corpus;
mod dice;
mod draw;
mod error;
mod explain;
mod fuzz;
mod game;
mod report;
mod stop;
#[cfg(test)]
mod testing;
mod text;
mod verdict;

pub use error::Error;
pub use game::{Game, Puzzle};
pub use verdict::Verdict;
