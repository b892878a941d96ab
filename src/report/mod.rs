//! Results as CSV and as a page.

pub mod levels;
pub mod page;
pub mod rows;
pub mod summary;
pub mod value;
