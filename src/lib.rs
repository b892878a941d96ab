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

// Each layer imports only those that stand before it here, as `tests/layers.rs` checks.
mod base;

pub mod lianliankan;
pub mod matrix;

mod puzzle;

pub mod check;
mod explain;
#[path = "../generators/mod.rs"]
pub mod generators;

#[cfg(feature = "pipeline")]
mod input;

#[cfg(feature = "pipeline")]
mod request;

#[cfg(feature = "pipeline")]
mod results;

#[cfg(feature = "pipeline")]
mod engine;

#[cfg(feature = "pipeline")]
pub mod pipeline;
#[cfg(feature = "batch")]
pub mod run;

#[cfg(feature = "pipeline")]
#[doc(hidden)]
pub mod embed;
#[doc(hidden)]
pub mod tuning;

#[cfg(feature = "cli")]
mod fuzz;

#[cfg(feature = "cli")]
pub mod cli;

pub use base::error::{Error, ErrorKind};
pub use base::game::Game;
pub use base::stop::Stop;
pub use base::verdict::Verdict;
pub use base::wording::Mention;
pub use explain::Explanation;
pub use puzzle::Puzzle;
