//! Results as CSV and as a page, and boards as a judge's input.

mod judge_format;
pub mod levels;
pub mod page;
pub mod rows;
pub mod summary;
pub mod value;
