//! What every layer uses. Nothing here knows what a board is.

pub mod bits;
pub mod error;
pub mod game;
pub mod memory;
pub mod parameters;
pub mod rng;
pub mod row_col;
pub mod simd;
pub mod stop;
#[cfg(test)]
pub mod testing;
pub mod text;
pub mod verdict;
pub mod wording;
