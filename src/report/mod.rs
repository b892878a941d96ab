//! Results as CSV and as a page, and boards as a judge's input.

pub mod board_format;
pub mod breakdown;
pub mod comparison;
pub mod levels;
pub mod page;
pub mod rows;
pub mod summary;
pub mod value;
