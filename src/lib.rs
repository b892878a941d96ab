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
//! | Feature | Adds |
//! |---|---|
//! | none | Boards, rules, solving, generating, explaining and checking, with no files, threads or C |
//! | `pipeline` | The module `pipeline`: reading text and levels, rows, statistics and the page, likewise |
//! | `filters` | Levels through a jq filter, and in YAML, TOML and XML, likewise |
//! | `batch` | The module `run`: the same with files, threads and results folders |
//! | `cli`, the default | The `boardsift` program |
//!
//! Everything documented here keeps working in later releases.

// The lower layers have helpers that only the layers above them call.
#![cfg_attr(not(feature = "cli"), allow(dead_code, unused_imports))]

pub mod check;
#[path = "../generators/mod.rs"]
pub mod generators;
pub mod lianliankan;
pub mod matrix;

mod bits;
mod canonical;
mod checker;
mod dice;
mod draw;
mod error;
mod explain;
mod game;
mod memory;
mod parameters;
mod simd;
mod stop;
mod symmetry;
#[cfg(test)]
mod testing;
mod text;
mod verdict;

#[doc(hidden)]
pub mod internals;
pub use internals as tuning;

#[cfg(feature = "filters")]
mod deep_stack;
#[cfg(feature = "pipeline")]
#[doc(hidden)]
pub mod embed;
#[cfg(feature = "pipeline")]
pub mod pipeline;
#[cfg(feature = "pipeline")]
mod reading;
#[cfg(feature = "pipeline")]
mod report;
#[cfg(feature = "pipeline")]
mod request;
#[cfg(feature = "pipeline")]
mod stats;
#[cfg(feature = "pipeline")]
mod task;

#[cfg(feature = "batch")]
mod corpus;
#[cfg(feature = "batch")]
mod ordered;
#[cfg(feature = "batch")]
pub mod run;
#[cfg(feature = "batch")]
mod store;

#[cfg(feature = "cli")]
pub mod cli;
#[cfg(feature = "cli")]
mod fuzz;

pub use error::{Error, ErrorKind};
pub use explain::Explanation;
pub use game::{Game, Puzzle};
pub use stop::Stop;
pub use verdict::Verdict;
