//! Results as CSV and as a page, and boards as a judge's input.

pub mod breakdown;
pub mod comparison;
mod judge_format;
pub mod levels;
pub mod page;
pub mod rows;
pub mod summary;
pub mod value;
